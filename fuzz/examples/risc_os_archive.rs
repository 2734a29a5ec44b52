//! Spark, ArcFS and Squash.

#![no_main]

use orangery::internals::{
    media::{archive::Entry, tree::Tree},
    systems::archimedes::formats::{archives::CONTAINERS, files},
};
use orangery_fuzz::{accepted, check_line};

const ROOM: usize = 1 << 20;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for container in CONTAINERS.iter().filter(|container| (container.recognises)(bytes)) {
        let Some(archive) = accepted((container.unpack)(bytes, ROOM)) else { continue };
        assert!(archive.entries.iter().map(Entry::size).sum::<usize>() <= ROOM);
        archive.warnings.iter().for_each(check_line);
        let admitted = files::admit(&Tree::gather(&archive.entries).0).0;
        assert!(files::admit(&admitted).0 == admitted);
    }
});
