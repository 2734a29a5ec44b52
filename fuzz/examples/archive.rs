//! ZIP, LhA and 7z archives, and gzip.

#![no_main]

use orangery::internals::media::archive;
use orangery_fuzz::accepted;

const ROOM: usize = 1 << 20;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(gunzipped) = accepted(archive::gunzip_within(bytes, ROOM)) {
        assert!(gunzipped.bytes.len() <= ROOM);
    }
    for container in archive::CONTAINERS {
        if let Some(archive) = accepted((container.unpack)(bytes, ROOM)) {
            assert!(archive.entries.iter().map(archive::Entry::size).sum::<usize>() <= ROOM);
        }
    }
});
