//! SCL and Hobeta, which hold TR-DOS files without a disk. Reading one puts them on an empty disk.
//!
//! An SCL has the files' headers, then their sectors, then a checksum. A Hobeta file has one
//! header, a checksum of that header, and the file's sectors.

use super::{
    Disk, trd,
    trdos::{self, Catalogue, Header, MAX_FILES, SECTOR_SIZE},
};
use crate::media::{FormatError, Written, reader::Reader};

pub const SIGNATURE: &[u8] = b"SINCLAIR";
const HOBETA_HEADER: usize = 17;

fn sum(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0, |sum, &byte| sum.wrapping_add(byte.into()))
}

pub fn read(bytes: &[u8], warnings: &mut Vec<String>) -> Result<Disk, FormatError> {
    let mut reader = Reader::new(bytes);
    if reader.take(SIGNATURE.len())? != SIGNATURE {
        return Err(FormatError::new("it does not start with SINCLAIR"));
    }
    let count = usize::from(reader.u8()?);
    if count > MAX_FILES {
        return Err(FormatError(format!("it has more than TR-DOS's limit of {MAX_FILES} files")));
    }
    let files: Vec<_> = (0..count).map(|_| reader.array().map(Header)).collect::<Result<_, _>>()?;
    let data = reader.take(files.iter().map(Header::sectors).sum::<usize>() * SECTOR_SIZE)?;
    let summed = &bytes[..reader.position()];
    if reader.u32().is_ok_and(|stored| stored != sum(summed)) {
        warnings.push("its checksum is wrong".to_owned());
    }
    on_a_disk(&files, data)
}

fn on_a_disk(files: &[Header], data: &[u8]) -> Result<Disk, FormatError> {
    trd::read(&[&trdos::first_track(files), data].concat())
}

pub fn is_hobeta(bytes: &[u8]) -> bool {
    let Some(&[header @ .., low, high]) = bytes.first_chunk::<HOBETA_HEADER>() else {
        return false;
    };
    u16::from_le_bytes([low, high]) == (257 * sum(&header) + 105) as u16 && has_its_length(bytes)
}

/// Writers differ in which of two bytes counts the sectors.
fn has_its_length(hobeta: &[u8]) -> bool {
    hobeta.split_at_checked(HOBETA_HEADER).is_some_and(|(header, data)| {
        (1..=usize::from(header[13].max(header[14]))).contains(&data.len().div_ceil(SECTOR_SIZE))
    })
}

pub fn read_hobeta(bytes: &[u8]) -> Result<Disk, FormatError> {
    if !has_its_length(bytes) {
        return Err(FormatError::new("it does not have the length that its header gives"));
    }
    let (mut header, data) = (Header(Reader::new(bytes).array()?), &bytes[HOBETA_HEADER..]);
    header.0[13] = data.len().div_ceil(SECTOR_SIZE) as u8;
    on_a_disk(&[header], data)
}

pub fn write(disk: &Disk) -> Result<Written, FormatError> {
    let catalogue = Catalogue::of(disk).filter(|catalogue| !catalogue.files.is_empty());
    let files = catalogue.ok_or_else(|| FormatError::new("it has no TR-DOS files"))?.files;
    let (image, mut bytes) = (trd::write(disk), [SIGNATURE, &[files.len() as u8]].concat());
    bytes.extend(files.iter().flat_map(|(header, _)| header.0));
    for (header, first) in &files {
        let sectors = image.bytes.iter().skip(first * SECTOR_SIZE).chain(std::iter::repeat(&0));
        bytes.extend(sectors.take(header.sectors() * SECTOR_SIZE));
    }
    bytes.extend(sum(&bytes).to_le_bytes());
    Ok(Written { bytes, warnings: image.warnings })
}
