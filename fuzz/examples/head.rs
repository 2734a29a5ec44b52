//! A stored position on a tape, then the tape.

#![no_main]

use orangery::internals::systems::spectrum::formats::tape::{Head, Tape};
use orangery_fuzz::play;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut rest = bytes;
    let Ok(head) = ciborium::from_reader::<Head, _>(&mut rest) else { return };
    if let Ok(tape) = Tape::parse(rest.into()) {
        play(&tape, head, 40);
    }
});
