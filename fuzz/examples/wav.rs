//! WAV: the input is all that follows the signature.

#![no_main]

use orangery::internals::systems::spectrum::formats::tape::{Format, Head, Tape};
use orangery_fuzz::{accepted, play};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = [b"RIFF\0\0\0\0WAVE", bytes].concat();
    if let Some(tape) = accepted(Tape::parse(file.into())) {
        play(&tape, Head::default(), 100);
        accepted(tape.write(Format::Tap));
    }
});
