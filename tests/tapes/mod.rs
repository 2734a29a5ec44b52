//! A program loads what it has saved, and gets its next side or disk when it asks.

mod corpus;
mod disks;
mod saving;
mod sides;

use crate::common::project_file;

/// One of the programs in `roms-test/spectrum`.
fn own_tape(name: &str) -> Vec<u8> {
    std::fs::read(project_file(&format!("roms-test/spectrum/{name}.tap"))).unwrap()
}

fn until(text: &str) -> String {
    format!("until text {text:?} max 3000")
}
