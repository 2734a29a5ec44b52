//! FDI, of the UKV emulator: every track's IDs, each with flags and the place of its data.

use super::{Disk, Kind, check_geometry, in_track, recorded};
use crate::media::{
    FormatError,
    reader::Reader,
    track::{Density, Flaw, Sector, Track, sector_size},
};

const SIGNATURE: &[u8] = b"FDI";
const HEADER_SIZE: usize = 14;
/// A zero in the header, which serves as an empty description.
const NO_TEXT: u16 = 12;

/// A sector's flags have a bit for each sector size at which the data's CRC is right.
const VALID_CRC_SIZES: u8 = 0x3F;
const NO_DATA: u8 = 0x40;
const DELETED: u8 = 0x80;

/// The signature is short, so the count of sides has to fit too.
pub fn has_signature(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE) && matches!(bytes.get(6..8), Some([1 | 2, 0]))
}

pub fn read(bytes: &[u8]) -> Result<Disk, FormatError> {
    let mut reader = Reader::new(bytes);
    if !reader.take(4)?.starts_with(SIGNATURE) {
        return Err(FormatError::new("it does not start with FDI"));
    }
    let [cylinders, sides, _text, data, extra] = reader.words()?.map(usize::from);
    check_geometry(cylinders, sides)?;
    reader.take(extra)?;
    let data = bytes.get(data..).unwrap_or_default();
    let track = |number| read_track(&mut reader, data).map_err(in_track(number, sides));
    let tracks: Vec<_> = (0..cylinders * sides).map(track).collect::<Result<_, _>>()?;
    Ok(Disk::of_sides(Kind::Fdi, sides, tracks))
}

fn read_track(reader: &mut Reader, data: &[u8]) -> Result<Track, FormatError> {
    let (start, [_, _, count]) = (reader.u32()? as usize, reader.array()?);
    let sector = |_| {
        let (id, flags, offset) = (reader.array()?, reader.u8()?, usize::from(reader.u16()?));
        let stored = data.get(start.saturating_add(offset)..).unwrap_or_default();
        let (flaw, data) = match (flags & NO_DATA, flags & VALID_CRC_SIZES) {
            (NO_DATA, _) => (Some(Flaw::NoData), &[][..]),
            // A sector that runs into the next has no right CRC, and need not be all there.
            (_, 0) => (Some(Flaw::DataCrc), &stored[..sector_size(id).min(stored.len())]),
            _ => (None, Reader::new(stored).take(sector_size(id))?),
        };
        Ok(Sector { id, is_deleted: flags & DELETED != 0, flaw, data })
    };
    recorded(Density::Double, (0..count).map(sector).collect::<Result<Vec<_>, FormatError>>()?)
}

/// An ID with a wrong CRC becomes one with no data, which is as unreadable.
pub fn write(disk: &Disk) -> Vec<u8> {
    let entries: usize = disk.image_order().map(|(.., it)| 1 + it.sectors().count()).sum();
    let data_start = HEADER_SIZE + 7 * entries;
    let base = data_start.min(u16::MAX.into());
    let fields = [disk.cylinders() as u16, disk.shape.sides() as u16, NO_TEXT, base as u16, 0];
    let mut headers = [SIGNATURE, &[0], fields.map(u16::to_le_bytes).as_flattened()].concat();
    let mut data = Vec::new();
    for (.., track) in disk.image_order() {
        let start = data.len();
        headers.extend(((data_start - base + start) as u32).to_le_bytes());
        headers.extend([0, 0, track.sectors().count() as u8]);
        for sector @ Sector { id, is_deleted, flaw, .. } in track.sectors() {
            let flags = match flaw {
                None => 1 << (id[3] & 3),
                Some(Flaw::DataCrc) => 0,
                Some(Flaw::IdCrc | Flaw::NoData) => NO_DATA,
            };
            headers.extend(id.into_iter().chain([flags | (DELETED * u8::from(is_deleted))]));
            headers.extend(((data.len() - start) as u16).to_le_bytes());
            let end = data.len() + if flags == NO_DATA { 0 } else { sector_size(id) };
            data.extend(sector.reading(0));
            data.resize(end, 0);
        }
    }
    [headers, data].concat()
}
