//! Apple's group code for 3.5-inch disks, in which three bytes of data take four on the disk.
//!
//! A sector is an address field and a data field, each after a run of ten-cell sync bytes. Its
//! data are scrambled with the three running sums that are also its checksum.

use super::track::{Track, cells_on, sectors_on};

pub const TAG_BYTES: usize = 12;
pub const DATA_BYTES: usize = 512;
/// The tag, then the data.
pub type Sector = [u8; TAG_BYTES + DATA_BYTES];

/// The disk byte for each value of six bits.
const CODES: [u8; 64] = [
    0x96, 0x97, 0x9A, 0x9B, 0x9D, 0x9E, 0x9F, 0xA6, 0xA7, 0xAB, 0xAC, 0xAD, 0xAE, 0xAF, 0xB2, 0xB3,
    0xB4, 0xB5, 0xB6, 0xB7, 0xB9, 0xBA, 0xBB, 0xBC, 0xBD, 0xBE, 0xBF, 0xCB, 0xCD, 0xCE, 0xCF, 0xD3,
    0xD6, 0xD7, 0xD9, 0xDA, 0xDB, 0xDC, 0xDD, 0xDE, 0xDF, 0xE5, 0xE6, 0xE7, 0xE9, 0xEA, 0xEB, 0xEC,
    0xED, 0xEE, 0xEF, 0xF2, 0xF3, 0xF4, 0xF5, 0xF6, 0xF7, 0xF9, 0xFA, 0xFB, 0xFC, 0xFD, 0xFE, 0xFF,
];
const ADDRESS_MARK: [u8; 3] = [0xD5, 0xAA, 0x96];
const DATA_MARK: [u8; 3] = [0xD5, 0xAA, 0xAD];
const FIELD_END: [u8; 3] = [0xDE, 0xAA, 0xFF];
/// A sector's 699 disk bytes, and the four of its checksum.
const CODED_SECTOR: usize = 703;
/// In the last value of an address, whose low bits give the interleave.
const DOUBLE_SIDED: u8 = 0x20;
const INTERLEAVE: u8 = 2;
/// The most disk bytes between an address mark and its data mark.
const MAX_GAP: usize = 64;

/// What could be read from a track.
pub struct Decoded {
    /// By their numbers.
    pub sectors: Vec<Option<Sector>>,
    /// What the addresses say, if there are any.
    pub double_sided: Option<bool>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    ToDisk,
    FromDisk,
}

/// Scrambles or unscrambles in place, and returns the checksum.
fn scramble(sector: &mut Sector, direction: Direction) -> [u8; 3] {
    let mut sums = [0_u8; 3];
    for group in sector.chunks_mut(3) {
        sums[2] = sums[2].rotate_left(1);
        let mut carry = sums[2] & 1 != 0;
        for (index, byte) in group.iter_mut().enumerate() {
            let changed = *byte ^ sums[(index + 2) % 3];
            let plain = if direction == Direction::ToDisk { *byte } else { changed };
            (sums[index], carry) = sums[index].carrying_add(plain, carry);
            *byte = changed;
        }
    }
    sums
}

/// Up to three bytes as values of six bits: first all their top bits, then the rest of each.
fn split(group: &[u8]) -> impl Iterator<Item = u8> {
    let tops = group.iter().zip([4, 2, 0]).map(|(byte, shift)| byte >> 6 << shift).sum();
    [tops].into_iter().chain(group.iter().map(|byte| byte & 0x3F))
}

fn join(values: &[u8]) -> impl Iterator<Item = u8> {
    values[1..].iter().zip([2, 4, 6]).map(|(low, shift)| values[0] << shift & 0xC0 | low)
}

fn address(track: usize, sector: u8, format: u8) -> [u8; 5] {
    let (cylinder, side) = (track as u8 / 2, track as u8 % 2);
    let (low, high) = (cylinder & 0x3F, side << 5 | cylinder >> 6);
    [low, sector, high, format, low ^ sector ^ high ^ format]
}

#[derive(Default)]
struct Cells(Vec<bool>);

impl Cells {
    fn bytes(&mut self, bytes: impl IntoIterator<Item = u8>) {
        for byte in bytes {
            self.0.extend([7, 6, 5, 4, 3, 2, 1, 0].map(|bit| byte >> bit & 1 != 0));
        }
    }

    fn field(&mut self, syncs: usize, mark: [u8; 3], values: impl IntoIterator<Item = u8>) {
        self.0.extend(sync_cells().take(10 * syncs));
        self.bytes(mark);
        self.bytes(values.into_iter().map(|value| CODES[usize::from(value)]));
        self.bytes(FIELD_END);
    }
}

fn sync_cells() -> impl Iterator<Item = bool> {
    (0..10).map(|cell| cell < 8).cycle()
}

/// A track as the ROM would format and fill it.
pub fn encode(track: usize, double_sided: bool, sector: impl Fn(usize) -> Sector) -> Track {
    let format = INTERLEAVE | if double_sided { DOUBLE_SIDED } else { 0 };
    let (count, mut cells) = (sectors_on(track), Cells::default());
    for place in 0..count {
        let number = place / 2 + place % 2 * count.div_ceil(2);
        let mut bytes = sector(number);
        let checksum = scramble(&mut bytes, Direction::ToDisk);
        let values = bytes.chunks(3).chain([&checksum[..]]).flat_map(split);
        cells.field(36, ADDRESS_MARK, address(track, number as u8, format));
        cells.field(6, DATA_MARK, [number as u8].into_iter().chain(values));
    }
    cells.0.extend(sync_cells().take(cells_on(track) - cells.0.len()));
    Track::from_cells(&cells.0).expect("one turn is a track's length")
}

fn values(disk_bytes: &[u8], count: usize) -> Option<Vec<u8>> {
    let value = |byte| CODES.binary_search(byte).ok().map(|value| value as u8);
    disk_bytes.get(..count)?.iter().map(value).collect()
}

/// The data field that begins soon after the start of `disk_bytes`.
fn data_field(disk_bytes: &[u8]) -> Option<Sector> {
    let mark = disk_bytes.windows(3).take(MAX_GAP).position(|bytes| bytes == DATA_MARK)?;
    let values = values(&disk_bytes[mark + 3..], 1 + CODED_SECTOR)?;
    let (data, checksum) = values[1..].split_at(CODED_SECTOR - 4);
    let mut sector: Sector = data.chunks(4).flat_map(join).collect::<Vec<_>>().try_into().ok()?;
    join(checksum).eq(scramble(&mut sector, Direction::FromDisk)).then_some(sector)
}

pub fn decode(track: usize, cells: &Track) -> Decoded {
    let mut decoded = Decoded { sectors: vec![None; sectors_on(track)], double_sided: None };
    let bytes = cells.disk_bytes();
    for (at, _) in bytes.windows(3).enumerate().filter(|(_, mark)| *mark == ADDRESS_MARK) {
        let rest = &bytes[at + 3..];
        let found = values(rest, 5).filter(|found| *found == address(track, found[1], found[3]));
        let Some(found) = found else { continue };
        decoded.double_sided = Some(found[3] & DOUBLE_SIDED != 0);
        if let Some(sector @ None) = decoded.sectors.get_mut(usize::from(found[1])) {
            *sector = data_field(rest);
        }
    }
    decoded
}
