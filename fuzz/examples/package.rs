//! The packages that `roms add` looks into.

#![no_main]

use std::io::Cursor;

use orangery::internals::media::package;
use orangery_fuzz::accepted;

const MAX_WANTED: u64 = 1 << 16;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A CD image has nothing in its first 32K.
    for file in [bytes, &[&[0; 32 << 10], bytes].concat()] {
        let members = package::members(&mut Cursor::new(file), &|_, size| size <= MAX_WANTED);
        for member in members.and_then(accepted).unwrap_or_default() {
            assert!(member.size() as u64 <= MAX_WANTED);
        }
    }
});
