//! Amiga floppy disks: ADF, extended ADF and DMS.

mod dms;
mod extended;
pub mod mfm;
#[cfg(test)]
mod tests;

use std::{collections::BTreeMap, fmt, sync::Arc};

pub const SECTOR_BYTES: usize = 512;
pub const SECTORS_PER_TRACK: usize = 11;
pub const TRACK_BYTES: usize = SECTORS_PER_TRACK * SECTOR_BYTES;
const CYLINDER_BYTES: usize = 2 * TRACK_BYTES;
/// A standard disk: 80 cylinders, 880K.
pub const DISK_BYTES: usize = 80 * CYLINDER_BYTES;
/// A drive's head reaches 84 cylinders, each with two tracks.
pub const MAX_TRACKS: usize = 168;
/// Some copiers pad an image to a round size.
const MAX_PADDED_BYTES: usize = 1 << 20;

/// A double-density disk, or a high-density one, whose tracks hold twice as much.
#[derive(Clone, PartialEq, Eq)]
pub struct Disk {
    /// Whole cylinders, 80 to 84 of them, in order.
    pub sectors: Arc<[u8]>,
    /// The MFM cells of each track that is not in AmigaDOS's format, by track number.
    raw_tracks: BTreeMap<usize, Arc<[u8]>>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DiskError {
    #[error("the disk image is cut short: it has {0} bytes, and an Amiga disk has {DISK_BYTES}")]
    Short(usize),
    #[error("the disk image has {0} bytes, which is not 80 to 84 cylinders of an Amiga floppy")]
    Size(usize),
    #[error("the {format} is damaged: {cause}")]
    Damaged { format: &'static str, cause: String },
    #[error("it is an extended ADF of the old kind, which does not keep the gaps of its tracks")]
    OldExtended,
    #[error("{0}")]
    Unsupported(&'static str),
}

impl Disk {
    /// Whether these bytes look like an Amiga disk, even a damaged one.
    pub fn recognises(bytes: &[u8]) -> bool {
        let signed =
            [dms::MAGIC, extended::MAGIC, extended::OLD_MAGIC].iter().any(|m| bytes.starts_with(m));
        signed || has_boot_block(bytes) || check_size(bytes.len()).is_ok()
    }

    /// As much of the disk as the file has, and what is odd or damaged. Lost tracks hold zeros.
    pub fn salvage(bytes: &[u8]) -> Result<(Self, Vec<DiskError>), DiskError> {
        if bytes.starts_with(dms::MAGIC) {
            let (sectors, faults) = dms::unpack(bytes)?;
            Ok((Self::from_sectors(sectors)?, faults))
        } else if bytes.starts_with(extended::MAGIC) {
            extended::parse(bytes)
        } else if bytes.starts_with(extended::OLD_MAGIC) {
            extended::parse_old(bytes)
        } else if let Err(fault) = check_size(bytes.len()) {
            let Some(size) = intended_size(bytes) else { return Err(fault) };
            let mut sectors = bytes.to_vec();
            sectors.resize(size, 0);
            Ok((Self::from_sectors(sectors)?, vec![fault]))
        } else {
            Ok((Self::from_sectors(bytes)?, Vec::new()))
        }
    }

    /// Refuses a file that has any fault.
    #[cfg(any(test, feature = "internals"))]
    pub fn parse(bytes: &[u8]) -> Result<Self, DiskError> {
        let (disk, faults) = Self::salvage(bytes)?;
        faults.into_iter().next().map_or(Ok(disk), Err)
    }

    pub fn from_sectors(sectors: impl Into<Arc<[u8]>>) -> Result<Self, DiskError> {
        let sectors = sectors.into();
        check_size(sectors.len())?;
        Ok(Self { sectors, raw_tracks: BTreeMap::new() })
    }

    pub fn is_high_density(&self) -> bool {
        density(self.sectors.len()) == 2
    }

    fn track_bytes(&self) -> usize {
        TRACK_BYTES << u8::from(self.is_high_density())
    }

    /// The disk as a file: a plain ADF, or an extended one if a track is in a format of its own.
    pub fn to_adf(&self) -> Vec<u8> {
        if self.raw_tracks.is_empty() { self.sectors.to_vec() } else { extended::write(self) }
    }

    pub fn raw_tracks(&self) -> impl Iterator<Item = (usize, &Arc<[u8]>)> {
        self.raw_tracks.iter().map(|(&track, cells)| (track, cells))
    }

    /// Fills `cells` with one turn of `track` (twice the cylinder, plus the side).
    pub fn read_track(&self, track: usize, cells: &mut Vec<u8>) {
        cells.clear();
        if let Some(raw) = self.raw_tracks.get(&track) {
            cells.extend_from_slice(raw);
        } else if let Some(data) = self.sectors.chunks_exact(self.track_bytes()).nth(track) {
            mfm::encode_track(track as u8, data, cells);
        }
        if cells.is_empty() {
            cells.resize(mfm::TURN_BYTES << u8::from(self.is_high_density()), 0);
        }
    }

    /// This disk with other cells on some tracks. Those whose sectors are all valid become
    /// sectors again.
    pub fn with_tracks<'a>(&self, tracks: impl Iterator<Item = (usize, &'a Arc<[u8]>)>) -> Self {
        let mut sectors = self.sectors.to_vec();
        let (mut raw_tracks, size) = (self.raw_tracks.clone(), self.track_bytes());
        for (track, cells) in tracks.filter(|&(track, _)| track < MAX_TRACKS) {
            sectors.resize(sectors.len().max((track / 2 + 1) * 2 * size), 0);
            let data = &mut sectors[track * size..][..size];
            if mfm::decode_track(track as u8, cells, data) == size / SECTOR_BYTES {
                raw_tracks.remove(&track);
            } else {
                raw_tracks.insert(track, cells.clone());
            }
        }
        Self { sectors: sectors.into(), raw_tracks }
    }
}

impl fmt::Debug for Disk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Disk(CRC {:08x})", crc32fast::hash(&self.to_adf()))
    }
}

fn has_boot_block(bytes: &[u8]) -> bool {
    matches!(bytes, [b'D', b'O', b'S', 0..=7, ..])
}

/// The size of the disk that a plain image of the wrong size stands for. An image that ends in
/// the middle of a track, with much of the disk to come, is a failed copy.
fn intended_size(image: &[u8]) -> Option<usize> {
    let density = density(image.len());
    let size = image.len() / density;
    let whole_tracks = (size / TRACK_BYTES).next_multiple_of(2) * TRACK_BYTES;
    let is_usable = match size {
        ..DISK_BYTES => {
            has_boot_block(image) && (size.is_multiple_of(TRACK_BYTES) || size > DISK_BYTES / 4 * 3)
        }
        _ => size <= MAX_TRACKS * TRACK_BYTES || has_boot_block(image) && size <= MAX_PADDED_BYTES,
    };
    is_usable.then_some(density * whole_tracks.clamp(DISK_BYTES, MAX_TRACKS * TRACK_BYTES))
}

/// 2 for an image that is large enough to be of a high-density disk, and otherwise 1.
fn density(size: usize) -> usize {
    if size < 2 * DISK_BYTES { 1 } else { 2 }
}

fn check_size(size: usize) -> Result<(), DiskError> {
    let density = density(size);
    if size < DISK_BYTES {
        Err(DiskError::Short(size))
    } else if size > density * MAX_TRACKS * TRACK_BYTES
        || !size.is_multiple_of(density * CYLINDER_BYTES)
    {
        Err(DiskError::Size(size))
    } else {
        Ok(())
    }
}

/// `track 3`, `tracks 3, 5 to 9`.
fn listed(noun: &str, numbers: &[usize]) -> String {
    let runs = numbers.chunk_by(|one, next| one + 1 == *next).map(|run| match run {
        [first, .., last] => format!("{first} to {last}"),
        _ => run[0].to_string(),
    });
    let plural = if numbers.len() == 1 { "" } else { "s" };
    format!("{noun}{plural} {}", runs.collect::<Vec<_>>().join(", "))
}
