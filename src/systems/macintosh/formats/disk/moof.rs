//! MOOF, Applesauce's image of a disk's bit cells or flux reversals.
//!
//! Flux timings are rounded to whole cells.

use super::track::{MAX_CELLS, TRACKS, Track};
use crate::media::{FormatError, reader::Reader};

pub const SIGNATURE: &[u8; 8] = b"MOOF\xFF\n\r\n";
const HEADER: usize = 12;
const BLOCK: usize = 512;
const NO_TRACK: u8 = 0xFF;
/// In the flux stream's ticks of 125 ns.
const CELL_TICKS: u8 = 16;

pub struct Moof {
    pub double_sided: bool,
    pub locked: bool,
    /// One for each of [`TRACKS`].
    pub tracks: Vec<Track>,
}

pub fn checksum_is_wrong(file: &[u8]) -> bool {
    let Some((header, rest)) = file.split_at_checked(HEADER) else { return false };
    ![[0; 4], crc32fast::hash(rest).to_le_bytes()].iter().any(|sum| header[8..] == *sum)
}

fn chunk<'a>(file: &'a [u8], name: &str, length: usize) -> Result<Option<&'a [u8]>, FormatError> {
    let mut reader = Reader::new(file);
    reader.take(HEADER)?;
    while reader.remaining() >= 8 {
        let (found, size) = (reader.take(4)?, reader.u32()? as usize);
        let body = reader.take(size)?;
        if found == name.as_bytes() {
            let short = || FormatError(format!("its {name} chunk is too short"));
            return body.get(..length).map(Some).ok_or_else(short);
        }
    }
    Ok(None)
}

/// A track's blocks, and its length in cells or in bytes of flux.
fn entry<'a>(file: &'a [u8], table: &[u8], index: u8) -> Option<(&'a [u8], usize)> {
    let mut reader = Reader::new(table.get(8 * usize::from(index)..)?);
    let [first, count] = reader.words().ok()?.map(usize::from);
    Some((file.get(first * BLOCK..(first + count) * BLOCK)?, reader.u32().ok()? as usize))
}

/// Each byte is the time to the next reversal, but 255 runs on into the next byte.
fn from_flux(flux: &[u8]) -> Option<Track> {
    let (mut cells, mut ticks) = (Vec::new(), 0);
    for &byte in flux {
        ticks += usize::from(byte);
        if byte != 255 {
            let width = usize::from(CELL_TICKS);
            let count = ((std::mem::take(&mut ticks) + width / 2) / width).max(1);
            if cells.len() + count > MAX_CELLS {
                return None;
            }
            cells.extend((1..=count).map(|cell| cell == count));
        }
    }
    Track::from_cells(&cells)
}

pub fn read(file: &[u8]) -> Result<Moof, FormatError> {
    let required = |name, length| {
        chunk(file, name, length)?.ok_or_else(|| FormatError(format!("it has no {name} chunk")))
    };
    let (info, map) = (required("INFO", 5)?, required("TMAP", TRACKS)?);
    let table = required("TRKS", 8 * TRACKS)?;
    let flux_map = chunk(file, "FLUX", TRACKS).ok().flatten().unwrap_or(&[NO_TRACK; TRACKS]);
    if !matches!(info[1], 1 | 2) {
        return Err(FormatError::new("only MOOF images of 400K and 800K disks can be read"));
    }
    let track = |number: usize| match (flux_map[number], map[number]) {
        (NO_TRACK, NO_TRACK) => Some(Track::unformatted(number)),
        (NO_TRACK, index) => match entry(file, table, index)? {
            (_, 0) => Some(Track::unformatted(number)),
            (bytes, cells) => Track::new(bytes.get(..cells.div_ceil(8))?.into(), cells),
        },
        (index, _) => {
            let (bytes, length) = entry(file, table, index)?;
            from_flux(bytes.get(..length).filter(|_| length <= MAX_CELLS)?)
        }
    };
    let damaged = |number| FormatError(format!("its track {} is damaged", number / 2));
    let tracks = (0..TRACKS).map(|number| track(number).ok_or_else(|| damaged(number)));
    let tracks = tracks.collect::<Result<_, _>>()?;
    Ok(Moof { double_sided: info[1] == 2, locked: info[2] == 1, tracks })
}

pub fn write(moof: &Moof) -> Vec<u8> {
    // The header, INFO, TMAP and the table of tracks fill three blocks exactly.
    const FIRST_BLOCK: usize = 3;
    let (mut map, mut table, mut blocks) = (vec![NO_TRACK; TRACKS], Vec::new(), Vec::new());
    let mut largest = 0;
    for (place, track) in map.iter_mut().zip(&moof.tracks) {
        if track.bytes().iter().any(|&byte| byte != 0) {
            let count = track.bytes().len().div_ceil(BLOCK) as u16;
            *place = (table.len() / 8) as u8;
            table.extend(((FIRST_BLOCK + blocks.len() / BLOCK) as u16).to_le_bytes());
            table.extend(count.to_le_bytes());
            table.extend((track.cell_count() as u32).to_le_bytes());
            blocks.extend_from_slice(track.bytes());
            blocks.resize(blocks.len().next_multiple_of(BLOCK), 0);
            largest = count.max(largest);
        }
    }
    table.resize(8 * TRACKS, 0);
    let mut info = vec![1, 1 + u8::from(moof.double_sided), moof.locked.into(), 0, CELL_TICKS];
    info.extend(format!("{:32}\0", "Orangery").bytes().chain(largest.to_le_bytes()));
    info.resize(60, 0);
    let mut body = Vec::new();
    for (name, chunk) in [(b"INFO", info), (b"TMAP", map), (b"TRKS", [table, blocks].concat())] {
        body.extend([name, &(chunk.len() as u32).to_le_bytes(), &chunk[..]].concat());
    }
    [SIGNATURE, &crc32fast::hash(&body).to_le_bytes()[..], &body].concat()
}
