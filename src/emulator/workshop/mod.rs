//! Editing the rooms of a Willy game, and keeping the edits in its memory through loads and
//! rewinds.

pub mod commands;
mod editing;
mod kept;

pub use editing::{Workshop, no_such_room};
