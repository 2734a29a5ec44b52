//! Cheats and training aids, through the command line.

mod corpus;
mod engines;
mod own;
mod state_text;
mod timing;
mod toggles;

use crate::common::{Sandbox, tap_with_code};

/// A sandbox with `game.tap`, which loads `code` at 32768 and calls it.
fn with_game(code: &[u8]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game.tap", tap_with_code(code));
    sandbox
}

/// Memory from 32768 on, with each piece at its address and zeros between.
fn image(pieces: &[(u16, &[u8])]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for &(address, piece) in pieces {
        bytes.resize(usize::from(address - 0x8000), 0);
        bytes.extend(piece);
    }
    bytes
}

/// `JR` to itself.
const STOP: &[u8] = &[0x18, 0xFE];
