//! The disks of the +3 and of TR-DOS in every format, and their catalogues.

#![no_main]

use orangery::internals::{
    media::Floppy,
    systems::spectrum::formats::disk::{Disk, Format, plus3dos::Directory, trdos::Catalogue},
};
use orangery_fuzz::accepted;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for format in Format::ALL {
        let Some((disk, _)) = accepted(Disk::read(format, bytes)) else { continue };
        _ = (Directory::of(&disk), Catalogue::of(&disk), disk.write("scl"));
        if let Some(track) = disk.tracks().first() {
            assert_eq!(track.read(0, 1, 8192).len(), 8192);
        }
        let own = if disk.shape.is_for_plus3() { Format::Dsk } else { Format::Trd };
        let count = |disk: &Disk| disk.tracks().iter().flat_map(|it| it.sectors()).count();
        if let Ok((again, _)) = Disk::read(own, &disk.to_file()) {
            assert_eq!(count(&again), count(&disk));
        }
    }
});
