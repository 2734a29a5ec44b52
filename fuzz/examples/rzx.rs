//! RZX recordings.

#![no_main]

use orangery::internals::systems::spectrum::formats::rzx::{Part, Recording};
use orangery_fuzz::{accepted, check_line};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(recording) = accepted(Recording::parse(bytes.into())) else { return };
    check_line(recording.creator());
    assert!(matches!(recording.parts()[0], Part::Snapshot(_)));
    for part in recording.parts() {
        if let Part::Input(block) = part {
            assert_eq!((0..).map_while(|index| block.frame(index)).count(), block.len());
        }
    }
});
