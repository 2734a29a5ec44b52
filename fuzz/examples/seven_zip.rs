//! 7z archives, with the checksums that guard their directory made right.

#![no_main]

use orangery::internals::media::archive::{Entry, SEVEN_ZIP};
use orangery_fuzz::accepted;

const ROOM: usize = 1 << 20;

// The input is the length of the packed files, those, and the directory.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&length, body)) = bytes.split_first() else { return };
    let Some(directory) = body.get(length.into()..) else { return };
    let place = [u64::from(length), directory.len() as u64].map(u64::to_le_bytes);
    let start = [place.as_flattened(), &crc32fast::hash(directory).to_le_bytes()].concat();
    let checksum = crc32fast::hash(&start).to_le_bytes();
    let file = [&b"7z\xBC\xAF\x27\x1C\0\x04"[..], &checksum, &start, body].concat();
    if let Some(archive) = accepted((SEVEN_ZIP.unpack)(&file, ROOM)) {
        assert!(archive.entries.iter().map(Entry::size).sum::<usize>() <= ROOM);
    }
});
