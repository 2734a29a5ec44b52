//! TAP, TZX, PZX and CSW: reading, listing and playing.

#![no_main]

use orangery::internals::systems::spectrum::formats::tape::{Head, Tape};
use orangery_fuzz::{accepted, check_line, play};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(tape) = accepted(Tape::parse(bytes.into())) else { return };
    tape.warnings().iter().for_each(check_line);
    for block in tape.blocks() {
        check_line(block);
        block.notes().iter().for_each(|note| check_line(note.label.clone() + &note.text));
    }
    for block in 0..tape.blocks().len().min(8) {
        play(&tape, Head::at_block(block), 40);
    }
});
