//! Teledisk's TD0: tracks of sectors, each with its runs packed. The source is Dave Dunfield's notes.
//!
//! Not read: images that are compressed as a whole, which start with `td`.

use super::{Disk, Kind, MAX_CYLINDERS, check_geometry, in_track, recorded};
use crate::media::{
    FormatError,
    reader::Reader,
    track::{Density, Flaw, Id, Sector, Track, full_size},
};

const HEADER_SIZE: usize = 12;
const HAS_COMMENT: u8 = 0x80;
const END: u8 = 0xFF;
const MAX_SIZE_CODE: u8 = 6;

// A sector's flags.
const CRC_ERROR: u8 = 0x02;
const DELETED: u8 = 0x04;
const UNALLOCATED: u8 = 0x10;
const NO_DATA: u8 = 0x20;
const NO_ID: u8 = 0x40;

/// The signature is two letters, so the header's CRC has to fit too.
pub fn has_signature(bytes: &[u8]) -> bool {
    const CRC: crc::Crc<u16> = crc::Crc::<u16>::new(&crc::CRC_16_TELEDISK);
    bytes.first_chunk::<HEADER_SIZE>().is_some_and(|[header @ .., low, high]| {
        header[..2].eq_ignore_ascii_case(b"TD")
            && CRC.checksum(header) == u16::from_le_bytes([*low, *high])
    })
}

pub fn read(bytes: &[u8]) -> Result<Disk, FormatError> {
    let mut reader = Reader::new(bytes);
    match reader.array::<HEADER_SIZE>()? {
        _ if !has_signature(bytes) => return Err(FormatError::new("its header is damaged")),
        [b't', ..] => return Err(FormatError::new("Teledisk's advanced compression is not read")),
        [.., stepping, _, _, _, _] if stepping & HAS_COMMENT != 0 => {
            let [_crc, length] = reader.words()?;
            reader.take(6 + usize::from(length))?;
        }
        _ => {}
    }
    let mut tracks = Vec::new();
    for _ in 0..2 * MAX_CYLINDERS {
        let Some(count) = reader.u8().ok().filter(|&count| count != END) else { break };
        let [cylinder, side, _crc] = reader.array()?.map(usize::from);
        check_geometry(cylinder + 1, 2)?;
        let number = 2 * cylinder + side % 2;
        tracks.resize(tracks.len().max(number + 1), Track::default());
        tracks[number] = read_track(&mut reader, count).map_err(in_track(number, 2))?;
    }
    Ok(Disk::of_sides(Kind::Fdi, 2, tracks))
}

fn read_track(reader: &mut Reader, count: u8) -> Result<Track, FormatError> {
    let mut sectors: Vec<(Id, u8, Vec<u8>)> = Vec::new();
    for _ in 0..count {
        let [id @ .., flags, _crc] = reader.array::<6>()?;
        let data = match flags & (UNALLOCATED | NO_DATA) {
            _ if id[3] > MAX_SIZE_CODE => Vec::new(),
            0 => {
                let length = reader.u16()?;
                unpack(reader.section(length.into())?, full_size(id[3]))?
            }
            UNALLOCATED => vec![0; full_size(id[3])],
            _ => Vec::new(),
        };
        sectors.extend((flags & NO_ID == 0).then_some((id, flags, data)));
    }
    let sectors = sectors.iter().map(|&(id, flags, ref data)| {
        let flaw = (flags & CRC_ERROR != 0).then_some(Flaw::DataCrc);
        let flaw = if data.is_empty() { Some(Flaw::NoData) } else { flaw };
        Sector { id, is_deleted: flags & DELETED != 0, flaw, data }
    });
    recorded(Density::Double, sectors)
}

fn unpack(mut reader: Reader, size: usize) -> Result<Vec<u8>, FormatError> {
    let (method, mut data) = (reader.u8()?, Vec::new());
    while data.len() < size {
        let (length, repeats) = match method {
            0 => (size, 1),
            1 => (2, reader.u16()?.into()),
            2 => match reader.array()?.map(usize::from) {
                [0, length] => (length, 1),
                [pairs, repeats] => (2 * pairs, repeats),
            },
            _ => return Err(FormatError(format!("sector encoding {method} is unknown"))),
        };
        let run = reader.take(length)?.iter().cycle();
        data.extend(run.take((length * repeats).min(size - data.len())));
    }
    Ok(data)
}
