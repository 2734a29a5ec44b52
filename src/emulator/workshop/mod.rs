//! Editing the rooms of a Willy game, and keeping the edits in its memory whatever becomes of that.

mod bench;
pub mod commands;
mod kept;

pub use bench::Workshop;
