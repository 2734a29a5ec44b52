//! AmigaDOS volumes, icons and executables.
//!
//! The input is laid over the disk from its root block on, and each block's checksum is put right.

#![no_main]

use orangery::internals::systems::amiga::formats::{
    amigados::{self, Icon, Volume},
    disk::{DISK_BYTES, SECTOR_BYTES},
};
use orangery_fuzz::{accepted, check_line};

const CHECKSUM: std::ops::Range<usize> = 20..24;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = (Icon::read(bytes), amigados::is_executable(bytes), amigados::is_bootable(bytes));
    let mut sectors = vec![0; DISK_BYTES];
    sectors[..4].copy_from_slice(&[b'D', b'O', b'S', bytes.len() as u8 % 8]);
    let blocks = sectors[DISK_BYTES / 2..].chunks_mut(SECTOR_BYTES);
    for (block, given) in blocks.zip(bytes.chunks(SECTOR_BYTES)) {
        block[..given.len()].copy_from_slice(given);
        block[CHECKSUM].fill(0);
        let longs = block.as_chunks().0.iter().map(|&long| u32::from_be_bytes(long));
        let checksum = longs.fold(0, u32::wrapping_sub);
        block[CHECKSUM].copy_from_slice(&checksum.to_be_bytes());
    }
    let Some(volume) = accepted(Volume::read(&sectors)) else { return };
    volume.damage.iter().for_each(check_line);
    amigados::programs(&volume.files).iter().for_each(|program| check_line(&program.path));
    for (path, _) in volume.files.host_files() {
        assert!(path.split('/').all(|part| !["", ".", ".."].contains(&part)), "{path}");
    }
    accepted(volume.write());
});
