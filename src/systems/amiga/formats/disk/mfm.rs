//! AmigaDOS's track format, as the cells that pass under the head.
//!
//! Every data bit follows a clock bit, which is set between two zeros. A field is stored as its odd
//! bits and then its even bits, so that the blitter can do the coding.

use super::{SECTOR_BYTES, SECTORS_PER_TRACK};

/// One turn at 300 rpm holds this many bytes of cells, when each lasts seven PAL colour clocks.
pub const TURN_BYTES: usize = 12_668;
/// Longer than any copy protection's long track. A high-density disk turns at half the speed, and
/// has twice as much of each.
pub const MAX_TURN_BYTES: usize = 16_384;

/// It breaks the clock rule, so no data can look like it.
const SYNC: u16 = 0x4489;
const DATA_BITS: u8 = 0x55;
const LABEL_BYTES: usize = 16;
/// The cells of a sector's number and label.
const HEADER_CELLS: usize = 2 * (4 + LABEL_BYTES);
/// After the sync words: the header, two checksums and the data.
const BODY_CELLS: usize = HEADER_CELLS + 16 + 2 * SECTOR_BYTES;
/// Two zero bytes and two sync words come first.
const SECTOR_CELLS: usize = 8 + BODY_CELLS;

/// Appends one turn: the gap, then eleven sectors, or twice that.
pub fn encode_track(track: u8, data: &[u8], cells: &mut Vec<u8>) {
    const TRAILER: usize = 4;
    let sectors = data.len() / SECTOR_BYTES;
    let turn = TURN_BYTES * sectors / SECTORS_PER_TRACK;
    push_field(cells, &vec![0; (turn - sectors * SECTOR_CELLS - TRAILER) / 2]);
    for (sector, data) in (0..).zip(data.chunks_exact(SECTOR_BYTES)) {
        let number = [0xFF, track, sector, sectors as u8 - sector];
        push_field(cells, &[0; 2]);
        cells.extend([SYNC.to_be_bytes(); 2].as_flattened());
        push_field(cells, &number);
        push_field(cells, &[0; LABEL_BYTES]);
        push_field(cells, &checksum(&number));
        push_field(cells, &checksum(data));
        push_field(cells, data);
    }
    push_field(cells, &[0; TRAILER / 2]);
}

fn push_field(cells: &mut Vec<u8>, field: &[u8]) {
    let mut previous = cells.last().copied().unwrap_or(0);
    for shift in [1, 0] {
        cells.extend(field.iter().map(|byte| {
            let data = byte >> shift & DATA_BITS;
            let clocks = !(data << 1 | data >> 1 | previous << 7) & !DATA_BITS;
            previous = data;
            data | clocks
        }));
    }
}

/// The exclusive or of the field's longs, as coded.
fn checksum(field: &[u8]) -> [u8; 4] {
    let sum = field.as_chunks().0.iter().fold(0, |sum, &long| sum ^ u32::from_be_bytes(long));
    ((sum ^ sum >> 1) & 0x5555_5555).to_be_bytes()
}

/// Copies each valid sector of `track` to its place in `data`, and returns how many there are.
/// A sector may begin at any cell, and run on past the index.
pub fn decode_track(track: u8, cells: &[u8], data: &mut [u8]) -> usize {
    let byte_at = |cell: usize| {
        let pair = [cell / 8, cell / 8 + 1].map(|index| cells[index % cells.len()]);
        (u16::from_be_bytes(pair) << (cell % 8) >> 8) as u8
    };
    let word_at = |cell| u16::from_be_bytes([byte_at(cell), byte_at(cell + 8)]);
    let (mut found, mut cell) = (0_u32, 0);
    while cell < 8 * cells.len() {
        if word_at(cell) == SYNC && word_at(cell + 16) != SYNC {
            let body = std::array::from_fn(|index| byte_at(cell + 16 + 8 * index));
            if let Some((sector, bytes)) = decode_sector(track, &body)
                && let Some(place) = data.as_chunks_mut().0.get_mut(sector)
            {
                *place = bytes;
                found |= 1 << sector;
                cell += 8 * BODY_CELLS;
            }
        }
        cell += 1;
    }
    found.count_ones() as usize
}

fn decode_sector(track: u8, body: &[u8; BODY_CELLS]) -> Option<(usize, [u8; SECTOR_BYTES])> {
    let number: [u8; 4] = field(body);
    let label: [u8; LABEL_BYTES] = field(&body[8..]);
    let data = field(&body[HEADER_CELLS + 16..]);
    let sector = usize::from(number[2]);
    let is_valid = number[1] == track
        && field(&body[HEADER_CELLS..]) == checksum(&[&number[..], &label].concat())
        && field(&body[HEADER_CELLS + 8..]) == checksum(&data);
    is_valid.then_some((sector, data))
}

fn field<const BYTES: usize>(cells: &[u8]) -> [u8; BYTES] {
    std::array::from_fn(|index| (cells[index] & DATA_BITS) << 1 | cells[BYTES + index] & DATA_BITS)
}
