//! ADFS images, and our own images of tracks.

#![no_main]

use orangery::internals::{media::Floppy, systems::archimedes::formats::disc::Disc};
use orangery_fuzz::accepted;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(disc) = accepted(Disc::parse(bytes)) else { return };
    disc.is_bootable();
    if let Some(track) = disc.tracks().first() {
        assert_eq!(track.raw_bytes().len(), track.density().track_bytes());
    }
    let again = Disc::parse(&Disc::from_tracks(disc.tracks().to_vec()).to_file()).unwrap();
    assert_eq!(again.tracks().len(), disc.tracks().len());
});
