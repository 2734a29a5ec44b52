//! The program as scripts run it, without a window.
//!
//! These tests are one executable, so that they are linked once and keep every core busy.

mod amiga;
mod archimedes;
mod cheats;
mod commands;
mod common;
mod debugger;
mod formats;
mod lost_work;
mod macintosh;
mod odd_files;
mod spectrum;
mod states;
mod stored;
mod tapes;
mod training;
mod workshop;
