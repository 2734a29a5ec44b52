//! What checksums keep `macintosh_archive` from reaching: the directories of StuffIt and Compact Pro, and
//! their methods of compression. The first byte says what the rest is.

#![no_main]

use crc::{CRC_16_ARC, Crc};
use orangery::internals::systems::macintosh::formats::CONTAINERS;
use orangery_fuzz::accepted;

const CRC: Crc<u16> = Crc::<u16>::new(&CRC_16_ARC);
/// What each fork is said to hold.
const SIZE: u32 = 4000;

/// Puts right the checksum of each 112 bytes, as if none had forks.
fn stuffit(headers: &[u8], forks: &[u8]) -> Vec<u8> {
    let mut archive = b"SIT!\0\x01\xFF\xFF\xFF\xFFrLau\x01\0\0\0\0\0\0\0".to_vec();
    for header in headers.chunks_exact(112) {
        archive.extend([&header[..110], &CRC.checksum(&header[..110]).to_be_bytes()].concat());
    }
    [&archive, forks].concat()
}

/// Puts right the checksum of whatever begins as a header does.
fn stuffit5(entries: &[u8]) -> Vec<u8> {
    let mut archive =
        [b"StuffIt (c)1997", &[0; 77][..], &[0, 9, 0, 0, 0, 100, 0, 0], entries].concat();
    for start in 100..archive.len() {
        if let [0xA5, 0xA5, 0xA5, 0xA5, _, _, 0, length @ 48..=255, ..] = archive[start..]
            && let Some(header) = archive[start..].get_mut(..length.into())
        {
            header[32..34].fill(0);
            let checksum = CRC.checksum(header);
            header[32..34].copy_from_slice(&checksum.to_be_bytes());
        }
    }
    archive
}

fn compact_pro(forks: &[u8], count: u8, items: &[u8]) -> Vec<u8> {
    let directory = [&[0, count, 0], items].concat();
    let [start, checksum] =
        [8 + forks.len() as u32, !crc32fast::hash(&directory)].map(u32::to_be_bytes);
    [&[1, 1, 0, 0], &start[..], forks, &checksum, &directory].concat()
}

fn archive(kind: u8, bytes: &[u8]) -> Vec<u8> {
    let sizes = [0, SIZE, 0, bytes.len() as u32].map(u32::to_be_bytes).concat();
    match kind % 21 {
        method @ ..16 => stuffit(&[&[0, method], &[0; 82][..], &sizes, &[0; 12]].concat(), bytes),
        16 => stuffit(bytes, &[]),
        17 => stuffit5(bytes),
        has_lzh @ (18 | 19) => {
            let item = [&[0, 1, 0, 0, 0, 8], &[0; 23][..], &[4 * (has_lzh - 18)], &sizes].concat();
            compact_pro(bytes, 1, &item)
        }
        // Items with no names: a folder has 3 bytes, and a file 46.
        _ => {
            let item = |bytes: &[u8]| match bytes[0] & 0x80 {
                0 => [&[0], &bytes[1..]].concat(),
                _ => vec![0x80, 0, bytes[2]],
            };
            let items: Vec<_> = bytes.chunks_exact(46).take(255).map(item).collect();
            compact_pro(bytes, items.len() as u8, &items.concat())
        }
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&kind, bytes)) = bytes.split_first() else { return };
    let archive = archive(kind, bytes);
    let container = CONTAINERS.iter().find(|container| (container.recognises)(&archive));
    accepted((container.expect("its checksums are right").unpack)(&archive, 1 << 20));
});
