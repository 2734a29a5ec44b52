//! The Macintosh's raw, DiskCopy and MOOF images, and the GCR cells of a track.

#![no_main]

use orangery::internals::{
    system::{Content, Naming},
    systems::macintosh::formats::disk::{
        self, Disk, gcr,
        track::{TRACKS, Track},
    },
};
use orangery_fuzz::accepted;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(cells) = Track::new(bytes.into(), 8 * bytes.len()) {
        gcr::decode(0, &cells);
    }
    (disk::FORMAT.sniff)(bytes, Naming::Nothing);
    let Some(Content::Medium(medium)) = accepted(disk::read(bytes)).map(|it| it.content) else {
        return;
    };
    match medium.downcast::<Disk>() {
        Some(floppy) => {
            let number = bytes.len() % TRACKS;
            gcr::decode(number, floppy.track(number));
        }
        None => assert!(disk::volume(&medium).is_some_and(|volume| volume.len() <= bytes.len())),
    }
});
