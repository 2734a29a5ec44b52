//! The map and the directories of an ADFS disc.

#![no_main]

use orangery::internals::systems::archimedes::formats::{adfs, disc::Disc};
use orangery_fuzz::{accepted, check_line};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(disc) = accepted(Disc::parse(bytes)) else { return };
    let (Some(format), Some(volume)) = (disc.format, accepted(adfs::read(&disc))) else { return };
    volume.damage.iter().for_each(check_line);
    if let Some(image) = accepted(adfs::write(format, &volume.name, &volume.files)) {
        let again = adfs::read(&Disc::parse(&image).unwrap()).unwrap();
        assert!(again.files.has_same_bytes(&volume.files));
    }
});
