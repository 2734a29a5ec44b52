//! Extended ADF: a table of tracks, each either sectors or raw MFM cells.

use std::collections::BTreeMap;

use super::{DISK_BYTES, Disk, DiskError, MAX_TRACKS, TRACK_BYTES, listed, mfm};

pub const MAGIC: &[u8] = b"UAE-1ADF";
pub const OLD_MAGIC: &[u8] = b"UAE--ADF";
const HEADER_BYTES: usize = 12;
const ENTRY_BYTES: usize = 12;
const SECTORS: u32 = 0;
const RAW: u32 = 1;

/// A track as a table lists it.
enum Track<'a> {
    Sectors(&'a [u8]),
    Raw(Vec<u8>),
    Unknown,
}

pub fn parse(bytes: &[u8]) -> Result<(Disk, Vec<DiskError>), DiskError> {
    let (header, rest) = bytes.split_at_checked(HEADER_BYTES).ok_or_else(cut_short)?;
    let count = usize::from(u16::from_be_bytes([header[10], header[11]]));
    if count > MAX_TRACKS {
        return Err(damaged("it holds more tracks than a disk does"));
    }
    let (table, mut rest) = rest.split_at_checked(count * ENTRY_BYTES).ok_or_else(cut_short)?;
    let tracks = table.chunks_exact(ENTRY_BYTES).map_while(|entry| {
        let [kind, room, bits] = [0, 1, 2].map(|n| u32::from_be_bytes(entry.as_chunks().0[n]));
        let data = rest.split_off(..room as usize)?;
        Some(match (kind & 0xFFFF, data.get(..bits.div_ceil(8) as usize)) {
            (SECTORS, _) => Track::Sectors(data),
            (RAW, Some(cells)) => Track::Raw(cells.to_vec()),
            _ => Track::Unknown,
        })
    });
    assemble(count, tracks)
}

/// The old table has a sync word and a length for each track. A raw track's cells follow its sync
/// word, and a track of sectors has none.
pub fn parse_old(bytes: &[u8]) -> Result<(Disk, Vec<DiskError>), DiskError> {
    const COUNT: usize = DISK_BYTES / TRACK_BYTES;
    let (table, mut rest) =
        bytes[OLD_MAGIC.len()..].split_at_checked(4 * COUNT).ok_or_else(cut_short)?;
    let tracks = table.chunks_exact(4).map_while(|entry| {
        let (sync, length) = (&entry[..2], u16::from_be_bytes([entry[2], entry[3]]));
        let data = rest.split_off(..usize::from(length))?;
        Some(if sync == [0, 0] { Track::Sectors(data) } else { Track::Raw([sync, data].concat()) })
    });
    let (disk, mut faults) = assemble(COUNT, tracks)?;
    faults.push(DiskError::OldExtended);
    Ok((disk, faults))
}

/// `tracks` ends early in a file that is cut short.
fn assemble<'a>(
    count: usize,
    tracks: impl Iterator<Item = Track<'a>>,
) -> Result<(Disk, Vec<DiskError>), DiskError> {
    let tracks: Vec<_> = tracks.collect();
    let is_high =
        |track: &Track| matches!(track, Track::Sectors(it) if it.len() >= 2 * TRACK_BYTES);
    let density = if tracks.iter().any(is_high) { 2 } else { 1 };
    let mut sectors = vec![0; density * DISK_BYTES.max(count.next_multiple_of(2) * TRACK_BYTES)];
    let places = sectors.chunks_exact_mut(density * TRACK_BYTES);
    let (mut raw_tracks, mut unknown, mut present) = (BTreeMap::new(), Vec::new(), 0);
    for (number, (track, place)) in tracks.into_iter().zip(places).enumerate() {
        present += 1;
        match track {
            Track::Sectors(data) if data.len() >= place.len() => {
                place.copy_from_slice(&data[..place.len()]);
            }
            Track::Sectors([]) => {}
            Track::Raw(cells) if cells.len() <= density * mfm::MAX_TURN_BYTES => {
                mfm::decode_track(number as u8, &cells, place);
                raw_tracks.insert(number, cells.into());
            }
            _ => unknown.push(number),
        }
    }
    let mut faults = Vec::new();
    if !unknown.is_empty() {
        faults.push(damaged(&format!("the type of {} is unknown", listed("track", &unknown))));
    }
    if present < count {
        faults.push(damaged(&format!("it is cut short at track {present}")));
    }
    if present == unknown.len() && !faults.is_empty() {
        return Err(faults.swap_remove(0));
    }
    Ok((Disk { sectors: sectors.into(), raw_tracks }, faults))
}

pub fn write(disk: &Disk) -> Vec<u8> {
    let tracks = disk.sectors.chunks_exact(disk.track_bytes());
    let mut file = [MAGIC, &(tracks.len() as u32).to_be_bytes()].concat();
    let mut body = Vec::new();
    for (track, sectors) in tracks.enumerate() {
        let raw = disk.raw_tracks.get(&track);
        let (kind, data) = raw.map_or((SECTORS, sectors), |cells| (RAW, cells));
        let size = data.len() as u32;
        file.extend([kind, size, 8 * size].into_iter().flat_map(u32::to_be_bytes));
        body.extend_from_slice(data);
    }
    file.append(&mut body);
    file
}

fn cut_short() -> DiskError {
    damaged("it is cut short")
}

fn damaged(cause: &str) -> DiskError {
    DiskError::Damaged { format: "extended ADF", cause: cause.into() }
}
