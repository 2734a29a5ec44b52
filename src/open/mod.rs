//! The way from a file to a started game. Nothing here disturbs the game that is running.
//!
//! A [`Source`] is a file that has been read and identified. The [`Opener`] picks one of its parts
//! and a model, finds the ROMs, and either gives the medium to a new machine or hands a bare
//! program to `program`, which boots a system for it.

mod battery;
pub mod companions;
mod fits;
mod folder;
mod game;
pub mod identify;
mod kept;
pub mod library;
pub mod missing;
mod opener;
mod options;
mod playlist;
mod program;
mod recording;
pub mod roms;
mod setup;
mod sides;
mod source;
pub mod system_disks;
pub mod writes;

pub use battery::Battery;
pub use fits::RememberedFit;
pub use game::{Arrival, Game, Opened, Session};
pub use kept::KeptDisk;
pub use opener::{Opener, Opening};
pub use options::{BootCacheOptions, CheatOptions, Options, ProgramOptions};
pub use program::Booting;
pub use setup::{Occasion, switch_action};
pub use sides::Side;
pub use source::{
    Origin, Source, built_in_program, built_in_programs, pick, read_cheats, read_state,
};
