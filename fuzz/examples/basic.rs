//! Listing a Spectrum's BASIC program, and turning a pasted line into keywords.

#![no_main]

use orangery::internals::systems::spectrum::formats::basic;
use orangery_fuzz::check_line;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    basic::list(bytes).iter().for_each(check_line);
    _ = (basic::pages_behind_rom(bytes), basic::knows_128k_basic(bytes), basic::tokenise(bytes));
});
