//! Amiga programs started through the command line, on the AROS ROM of Debian's fs-uae.

#[path = "../common/mod.rs"]
mod common;
mod corpus;
mod crashes;
mod fonts;
mod game;
mod hangs;
mod launching;
mod maths;
mod patches;
mod player;
mod programs;
mod roms;
mod screen;
mod swaps;
