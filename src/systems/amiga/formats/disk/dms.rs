//! Disk Masher archives. The `xdms` crate unpacks them, once they are known to be safe for it.

use xdms::{DiskType, DmsArchive, Error, Info};

use super::{CYLINDER_BYTES, DISK_BYTES, DiskError, listed};

pub const MAGIC: &[u8] = b"DMS!";
const HEADER_BYTES: usize = 56;
const RECORD_HEADER_BYTES: usize = 20;
/// Every cylinder twice over, with room for banners.
const MAX_RECORDS: usize = 200;
/// Records this small are advertisements.
const MAX_BANNER_BYTES: usize = 2048;
const HEAVY_1: u8 = 5;
const HEAVY_2: u8 = 6;
const NEW_TREES: u8 = 2;

/// One packed cylinder, or a banner.
struct Record<'a> {
    cylinder: usize,
    unpacked_bytes: usize,
    flags: u8,
    mode: u8,
    /// With its header.
    bytes: &'a [u8],
}

impl Record<'_> {
    fn is_data(&self) -> bool {
        self.cylinder < DISK_BYTES / CYLINDER_BYTES && self.unpacked_bytes > MAX_BANNER_BYTES
    }

    /// `xdms` takes on trust the Huffman trees that a "heavy" record begins with.
    fn has_valid_trees(&self) -> bool {
        if !matches!(self.mode, HEAVY_1 | HEAVY_2) || self.flags & NEW_TREES == 0 {
            return true;
        }
        let packed = &self.bytes[RECORD_HEADER_BYTES..];
        let mut bits = packed.iter().flat_map(|byte| (0..8).rev().map(move |n| byte >> n & 1));
        let mut read =
            |count| (0..count).fold(0, |value, _| value << 1 | u32::from(bits.next().unwrap_or(0)));
        let distances = if self.mode == HEAVY_2 { 15 } else { 14 };
        [(9, 5, 510), (5, 4, distances)].into_iter().all(|(count_bits, length_bits, symbols)| {
            match read(count_bits) {
                0 => read(count_bits) < symbols,
                count => (0..count).all(|_| read(length_bits) <= 28),
            }
        })
    }
}

/// The disk's sectors, and what is missing from them.
pub fn unpack(bytes: &[u8]) -> Result<(Vec<u8>, Vec<DiskError>), DiskError> {
    let info = Info::try_from(bytes).map_err(explain)?;
    if info.disk_type == DiskType::Fms {
        return Err(explain(Error::Fms));
    } else if info.info.encrypted() {
        return Err(explain(Error::PasswordRequired));
    } else if info.info.hd() {
        return Err(DiskError::Unsupported(
            "a DMS archive of a high-density disk is not supported",
        ));
    }
    let (header, body) = bytes.split_at(HEADER_BYTES);
    let (mut records, is_cut_short) = records(body)?;
    records.retain(Record::is_data);
    check(&records)?;
    let (sectors, lost) = cylinders(header, &records)?;
    let Some(last) = records.iter().map(|record| record.cylinder).max() else {
        return Err(damaged(if is_cut_short { "it is cut short" } else { "it holds no tracks" }));
    };
    let mut faults = Vec::new();
    if !lost.is_empty() {
        faults.push(damaged(format!("{} cannot be unpacked", listed("cylinder", &lost))));
    }
    // An archive may hold only part of a disk, if its header says so.
    if last < usize::from(info.last_track).min(79) {
        let how = if is_cut_short { "is cut short" } else { "ends" };
        faults.push(damaged(format!("it {how} after cylinder {last}")));
    }
    if lost.len() == records.len() { Err(faults.swap_remove(0)) } else { Ok((sectors, faults)) }
}

/// The whole records, and whether part of another follows.
fn records(mut rest: &[u8]) -> Result<(Vec<Record<'_>>, bool), DiskError> {
    let mut records = Vec::new();
    while rest.starts_with(b"TR") {
        if records.len() == MAX_RECORDS {
            return Err(damaged("it holds more tracks than a disk does"));
        }
        let Some(header) = rest.get(..RECORD_HEADER_BYTES) else { break };
        let word = |at: usize| usize::from(u16::from_be_bytes([header[at], header[at + 1]]));
        let Some(bytes) = rest.split_off(..RECORD_HEADER_BYTES + word(6)) else { break };
        let (flags, mode) = (header[12], header[13]);
        records.push(Record { cylinder: word(2), unpacked_bytes: word(10), flags, mode, bytes });
    }
    Ok((records, rest.starts_with(b"TR")))
}

fn check(records: &[Record]) -> Result<(), DiskError> {
    // The two modes share their trees, and trees left by one can make the other loop for ever.
    if [HEAVY_1, HEAVY_2].iter().all(|&mode| records.iter().any(|record| record.mode == mode)) {
        return Err(damaged("it mixes both heavy packing modes"));
    }
    if records.first().is_some_and(|record| record.unpacked_bytes != CYLINDER_BYTES) {
        return Err(DiskError::Unsupported("this DMS archive is not of an 880K Amiga disk"));
    }
    Ok(())
}

/// The disk's sectors, and the cylinders that are damaged. After each of those, unpacking starts
/// afresh, so a later one that refers back to it is lost too.
fn cylinders(header: &[u8], mut records: &[Record]) -> Result<(Vec<u8>, Vec<usize>), DiskError> {
    let (mut sectors, mut lost) = (vec![0; DISK_BYTES], Vec::new());
    while !records.is_empty() {
        let is_safe = |it: &&Record| it.unpacked_bytes == CYLINDER_BYTES && it.has_valid_trees();
        let safe = records.iter().take_while(is_safe).map(|record| record.bytes);
        let archive = [header].into_iter().chain(safe).collect::<Vec<_>>().concat();
        let unpacked = std::panic::catch_unwind(|| {
            let mut unpacked = Vec::new();
            // Where it stops shows which record was at fault.
            _ = DmsArchive::read(&archive[..]).and_then(|mut it| it.unpack_to(&mut unpacked));
            unpacked
        });
        let unpacked = unpacked.map_err(|_| damaged("its packed data makes no sense"))?;
        for (record, data) in records.iter().zip(unpacked.chunks_exact(CYLINDER_BYTES)) {
            sectors[record.cylinder * CYLINDER_BYTES..][..CYLINDER_BYTES].copy_from_slice(data);
        }
        records = &records[unpacked.len() / CYLINDER_BYTES..];
        lost.extend(records.split_off_first().map(|record| record.cylinder));
    }
    Ok((sectors, lost))
}

fn explain(error: Error) -> DiskError {
    match error {
        Error::PasswordRequired => DiskError::Unsupported("this DMS archive needs a password"),
        Error::Fms => DiskError::Unsupported("this DMS archive holds files, not a disk"),
        Error::Truncated => damaged("it is cut short"),
        other => damaged(other.to_string()),
    }
}

fn damaged(cause: impl Into<String>) -> DiskError {
    DiskError::Damaged { format: "DMS archive", cause: cause.into() }
}
