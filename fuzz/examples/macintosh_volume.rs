//! HFS and MFS volumes, resource forks, and the disk in a ROM.

#![no_main]

use orangery::internals::systems::macintosh::formats::{
    hfs, resources::Resources, rom_disk, volume::Volume,
};
use orangery_fuzz::{accepted, check_line};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = (Resources(bytes).get(*b"CODE", 0), rom_disk::read(bytes));
    let Some(volume) = accepted(Volume::read(bytes)) else { return };
    volume.damage.iter().for_each(check_line);
    for (path, _) in volume.files.host_files() {
        assert!(path.split('/').all(|part| !["", ".", ".."].contains(&part)), "{path}");
    }
    let image = hfs::write(&volume, hfs::size_for(&volume.files, 0)).unwrap();
    let again = Volume::read(&image).unwrap();
    assert!(again.files.has_same_bytes(&hfs::legal_tree(&volume.files).0));
});
