//! Any file, under a name that its length picks.

#![no_main]

use orangery::internals::open::identify::identify;
use orangery_fuzz::{accepted, check_line};

const NAMES: [&str; 7] = ["a", "a.tap", "a.z80", "a.scr", "a.pok", "a.adf", "a.tzx.gz"];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(all) = accepted(identify(NAMES[bytes.len() % NAMES.len()], bytes)) else { return };
    assert!(!all.is_empty());
    all.iter().flat_map(|found| found.warnings.iter().chain([&found.name])).for_each(check_line);
});
