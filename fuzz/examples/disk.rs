//! ADF, extended ADF, ADZ and DMS, and the MFM cells of a track.

#![no_main]

use orangery::internals::systems::amiga::formats::disk::{Disk, MAX_TRACKS, TRACK_BYTES, mfm};
use orangery_fuzz::accepted;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    mfm::decode_track(0, bytes, &mut [0; TRACK_BYTES]);
    let Some((disk, _)) = accepted(Disk::salvage(bytes)) else { return };
    let mut cells = Vec::new();
    disk.read_track(bytes.len() % MAX_TRACKS, &mut cells);
    assert!(!cells.is_empty());
    assert!(Disk::parse(&disk.to_adf()).is_ok());
});
