//! Orangery runs old programs unchanged on exact models of their machines.
//!
//! This library is the emulator without its window. With `default-features = false` it needs no
//! system library. Whatever a script of `orangery run` can do, [`Emulator::execute`] can.
//!
//! ```
//! use orangery::{Emulator, Options};
//!
//! // Load a tape, and play until its main loop runs.
//! let mut game = Emulator::open("demo", Options::default())?;
//! game.execute(r#"until text "ENTER to play"; key enter"#)?;
//! game.run_until_pc(32771, 1000)?;
//!
//! // Nine lives.
//! game.poke(32774, 9)?;
//! game.run_frames(50)?;
//! assert_eq!(game.frame().width(), 320);
//!
//! # let folder = tempfile::tempdir().unwrap();
//! # let file = folder.path().join("nine-lives.state");
//! game.save(&file)?;
//! assert_eq!(Emulator::open(&file, Options::default())?.peek(32774)?, 9);
//! # Ok::<(), orangery::Error>(())
//! ```

#![cfg_attr(not(feature = "internals"), warn(missing_docs))]
// What only a host calls is left in without it; the default build finds what is truly dead.
#![cfg_attr(not(feature = "desktop"), allow(dead_code, unused_imports))]

mod api;
mod audio;
mod cheats;
mod chips;
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub mod cli;
mod clock;
mod command;
mod cpu;
mod debugger;
#[cfg(all(feature = "desktop", not(target_family = "wasm")))]
mod desktop;
mod emulator;
mod games;
#[cfg(not(target_family = "wasm"))]
mod headless;
mod input;
mod library;
mod machine;
mod media;
mod open;
mod rewind;
mod state;
mod steering;
mod store;
mod system;
mod systems;
mod ui;
mod video;
#[cfg(all(feature = "web", target_family = "wasm"))]
mod web;

pub use api::{Emulator, Error, ErrorKind, Options};
pub use audio::{SAMPLE_RATE, Sample};
pub use video::{Frame, Rgb};

/// Private modules, opened to the benchmarks and fuzz targets. Not part of the stable API.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    macro_rules! open {
        ($($name:ident),*) => { $(pub mod $name { pub use crate::$name::*; })* };
    }
    open!(
        audio, clock, command, cpu, debugger, games, input, library, machine, media, open, rewind,
        state, store, system, systems, ui, video
    );
}

/// Makes a property test try the same cases on every run.
#[cfg(test)]
fn seeded_proptest() -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
