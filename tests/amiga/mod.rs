//! The Amiga as its users run it, mostly on the AROS ROM of Debian's fs-uae.

mod corpus;
mod crashes;
mod disks;
mod fonts;
mod hangs;
mod launching;
mod machines;
mod maths;
mod mines;
mod patches;
mod player;
pub mod programs;
mod roms;
mod screen;
mod swaps;
