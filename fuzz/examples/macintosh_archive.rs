//! MacBinary, BinHex, AppleSingle, StuffIt and Compact Pro.

#![no_main]

use orangery::internals::{media::archive::Entry, systems::macintosh::formats::CONTAINERS};
use orangery_fuzz::{accepted, check_line};

const ROOM: usize = 1 << 20;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for container in CONTAINERS.iter().filter(|container| (container.recognises)(bytes)) {
        if let Some(archive) = accepted((container.unpack)(bytes, ROOM)) {
            assert!(archive.entries.iter().map(Entry::size).sum::<usize>() <= ROOM);
            archive.warnings.iter().for_each(check_line);
        }
    }
});
