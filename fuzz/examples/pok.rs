//! POK files: whatever is read is written, and read back.

#![no_main]

use orangery::internals::media::pok;
use orangery_fuzz::{accepted, check_line};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(trainers) = accepted(pok::parse(bytes)) else { return };
    trainers.iter().for_each(|trainer| check_line(&trainer.name));
    assert_eq!(pok::parse(pok::write(&trainers).as_bytes()), Ok(trainers));
});
