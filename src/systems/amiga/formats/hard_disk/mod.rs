//! Hard disk images (HDF): one plain volume, or partitions that a Rigid Disk Block lists.
//!
//! The table's layout is that of `devices/hardblocks.h`. File systems and drivers that it carries
//! are not loaded.

#[cfg(test)]
pub mod tests;

use std::ops::Range;

use super::{
    amigados::{self, Volume},
    disk::{DISK_BYTES, SECTOR_BYTES as BLOCK},
};
use crate::{
    media::{FormatError, HardDisk, MEGABYTE, Medium},
    system::{Confidence, Format, Naming, Rank, Reading},
};

pub const FORMAT: Format =
    Format { extensions: &["hdf", "hdz", "hdd"], rank: Rank::TapeOrDisk, sniff, read };

/// A unit's number is ten times its drive plus its partition, so a drive has at most ten.
pub const MAX_PARTITIONS: usize = 10;
/// The priority of a partition that is never booted from.
pub const NEVER_BOOTS: i8 = i8::MIN;
/// The table begins in one of this many blocks.
const TABLE_PLACES: usize = 16;
const END_OF_LIST: u32 = u32::MAX;
const OLD_FILE_SYSTEM: u32 = u32::from_be_bytes(*b"DOS\0");
/// A plain image may end with a part of a cylinder, which moves its middle by up to this.
const MAX_ROOT_SHIFT: usize = 2048;

/// The numbers of the longs in a Rigid Disk Block and in a partition's block.
mod long {
    pub const SUMMED: usize = 1;
    pub const PARTITION_LIST: usize = 7;
    pub const NEXT: usize = 4;
    pub const FLAGS: usize = 5;
    pub const NAME: usize = 9;
    pub const ENVIRONMENT: usize = 32;
}
const BOOTABLE: u32 = 1;
const NO_MOUNT: u32 = 2;

/// The numbers of the longs in AmigaDOS's `DosEnvec`.
mod de {
    pub const TABLE_SIZE: usize = 0;
    pub const SIZE_BLOCK: usize = 1;
    pub const SURFACES: usize = 3;
    pub const SECTORS_PER_BLOCK: usize = 4;
    pub const BLOCKS_PER_TRACK: usize = 5;
    pub const RESERVED: usize = 6;
    pub const LOW_CYLINDER: usize = 9;
    pub const HIGH_CYLINDER: usize = 10;
    pub const BOOT_PRIORITY: usize = 15;
    pub const DOS_TYPE: usize = 16;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Partition {
    /// The table's name for its device.
    name: Option<String>,
    /// Whole cylinders, at least one, all within the image.
    pub bytes: Range<usize>,
    pub surfaces: u32,
    pub sectors_per_track: u32,
    sectors_per_block: u32,
    reserved: u32,
    dos_type: u32,
    pub boot_priority: i8,
}

/// What a hard disk is divided into. Programs reach only its partitions, so this never changes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    pub partitions: Vec<Partition>,
    /// Why any others cannot be mounted, a line each.
    pub faults: Vec<String>,
}

impl Layout {
    pub fn of(image: &[u8]) -> Self {
        match table(image) {
            Some(table) => Self::listed(image, long(table, long::PARTITION_LIST)),
            None => Self { partitions: Vec::from_iter(plain(image)), faults: Vec::new() },
        }
    }

    fn listed(image: &[u8], mut next: u32) -> Self {
        let (mut layout, mut seen) = (Self::default(), Vec::new());
        while next != END_OF_LIST {
            let block = table_block(image, next as usize, b"PART");
            let Some(block) = block.filter(|_| !seen.contains(&next)) else {
                layout.faults.push("the partition table is damaged".into());
                break;
            };
            if seen.len() == MAX_PARTITIONS {
                layout.faults.push(format!("only {MAX_PARTITIONS} partitions are mounted"));
                break;
            }
            seen.push(std::mem::replace(&mut next, long(block, long::NEXT)));
            match Partition::parse(block, image.len()) {
                _ if long(block, long::FLAGS) & NO_MOUNT != 0 => {}
                Ok(partition) => layout.partitions.push(partition),
                Err(fault) => layout.faults.push(format!("partition {} {fault}", seen.len())),
            }
        }
        layout
    }

    /// The number of the partition that the disk boots from, or else of its first.
    pub fn main(&self) -> Option<usize> {
        (0..self.partitions.len()).rev().max_by_key(|&it| self.partitions[it].boot_priority)
    }

    /// What AmigaDOS calls a partition. Only the first drive's keep the names in their table, as
    /// any two disks may have the same.
    pub fn device(&self, drive: u8, number: usize) -> String {
        let own = self.partitions[number].name.clone().filter(|_| drive == 0);
        own.unwrap_or_else(|| unnamed_device(drive, number))
    }
}

/// `DH` and the number of the partition's unit.
pub fn unnamed_device(drive: u8, partition: usize) -> String {
    format!("DH{}", usize::from(drive) * MAX_PARTITIONS + partition)
}

impl Partition {
    fn parse(block: &[u8; BLOCK], image_size: usize) -> Result<Self, &'static str> {
        let field = |number| long(block, long::ENVIRONMENT + number);
        let has = |number| field(de::TABLE_SIZE) as usize >= number;
        let dos_type = if has(de::DOS_TYPE) { field(de::DOS_TYPE) } else { OLD_FILE_SYSTEM };
        if !matches!(dos_type.to_be_bytes(), [b'D', b'O', b'S', 0..=5]) {
            return Err("has a file system that is in no Amiga 500's ROM");
        }
        let (surfaces, sectors_per_track) = (field(de::SURFACES), field(de::BLOCKS_PER_TRACK));
        let cylinder = u128::from(surfaces) * u128::from(sectors_per_track) * BLOCK as u128;
        let start = u128::from(field(de::LOW_CYLINDER)).saturating_mul(cylinder);
        let end = (u128::from(field(de::HIGH_CYLINDER)) + 1).saturating_mul(cylinder);
        if start >= end || field(de::SIZE_BLOCK) as usize != BLOCK / 4 {
            return Err("has an impossible size");
        } else if end > image_size as u128 {
            return Err("ends beyond the image, which may be cut short");
        } else if start == 0 {
            return Err("lies over the partition table");
        }
        let (length, name) = block[4 * long::NAME..][..32].split_at(1);
        let name: String = name.iter().take(length[0].into()).copied().map(char::from).collect();
        let priority = if has(de::BOOT_PRIORITY) { field(de::BOOT_PRIORITY) } else { 0 };
        let is_bootable = long(block, long::FLAGS) & BOOTABLE != 0;
        Ok(Self {
            name: Some(amigados::legal_name(&name)),
            bytes: start as usize..end as usize,
            surfaces,
            sectors_per_track,
            sectors_per_block: field(de::SECTORS_PER_BLOCK).max(1),
            reserved: field(de::RESERVED),
            dos_type,
            boot_priority: if is_bootable { priority as i8 } else { NEVER_BOOTS },
        })
    }

    pub fn sectors(&self) -> u32 {
        (self.bytes.len() / BLOCK) as u32
    }

    pub fn cylinders(&self) -> u32 {
        self.sectors() / self.surfaces / self.sectors_per_track
    }

    /// Its `DosEnvec`, for a unit that holds nothing else.
    pub fn environment(&self) -> [u32; de::DOS_TYPE + 1] {
        const BUFFERS: u32 = 30;
        const MEMF_PUBLIC: u32 = 1;
        const ANY: u32 = 0x7FFF_FFFE;
        [
            de::DOS_TYPE as u32,
            BLOCK as u32 / 4,
            0,
            self.surfaces,
            self.sectors_per_block,
            self.sectors_per_track,
            self.reserved,
            0,
            0,
            0,
            self.cylinders() - 1,
            BUFFERS,
            MEMF_PUBLIC,
            ANY,
            ANY,
            i32::from(self.boot_priority).cast_unsigned(),
            self.dos_type,
        ]
    }

    pub fn volume(&self, disk: &HardDisk) -> Result<Volume, amigados::Error> {
        let count = self.sectors() as usize;
        let block = |number| disk.sector(self.bytes.start / BLOCK + number);
        Volume::read_blocks(&block, count, (count - 1).midpoint(self.reserved as usize))
    }
}

/// The volume of the disk's [main](Layout::main) partition.
pub fn volume(disk: &HardDisk) -> Result<Volume, amigados::Error> {
    let layout = Layout::of(disk.base());
    layout.partitions[layout.main().ok_or(amigados::Error::NotDos)?].volume(disk)
}

/// Whether the system would boot from it, and find something to do.
pub fn is_bootable(disk: &HardDisk) -> bool {
    Layout::of(disk.base()).partitions.iter().any(|it| it.boot_priority != NEVER_BOOTS)
        && volume(disk).is_ok_and(|volume| volume.files.file("S/Startup-Sequence").is_some())
}

/// An image with no table does not say how large its volume is, but the root is in the middle.
/// One that is blank is taken to have UAE's usual 32 sectors in a cylinder.
fn plain(image: &[u8]) -> Option<Partition> {
    const RESERVED: u32 = 2;
    const USUAL_TRACK: usize = 32;
    let blocks: &[[u8; BLOCK]] = image.as_chunks().0;
    let (dos_type, count) = if blocks.get(..TABLE_PLACES)?.as_flattened().iter().all(|&it| it == 0)
    {
        (OLD_FILE_SYSTEM, blocks.len() / USUAL_TRACK * USUAL_TRACK)
    } else {
        let mut middle = (0..=blocks.len().div_ceil(2)).rev().take(MAX_ROOT_SHIFT);
        let root = middle.find(|&number| amigados::is_root(&blocks[number]))?;
        (long(&blocks[0], 0), blocks.len().min(2 * root))
    };
    (count > 0 && dos_type >> 8 == OLD_FILE_SYSTEM >> 8).then(|| Partition {
        name: None,
        bytes: 0..count * BLOCK,
        surfaces: 1,
        sectors_per_track: 1 << (count | USUAL_TRACK).trailing_zeros(),
        sectors_per_block: 1,
        reserved: RESERVED,
        dos_type,
        boot_priority: 0,
    })
}

fn table(image: &[u8]) -> Option<&[u8; BLOCK]> {
    (0..TABLE_PLACES).find_map(|number| table_block(image, number, b"RDSK"))
}

/// Windows overwrites one long of a disk's first block, so the checksum may be off by that long.
fn table_block<'a>(image: &'a [u8], number: usize, kind: &[u8; 4]) -> Option<&'a [u8; BLOCK]> {
    const WINDOWS_MARK: usize = 0xDC / 4;
    let block = image.as_chunks().0.get(number).filter(|block| block.starts_with(kind))?;
    let summed = (long(block, long::SUMMED) as usize).clamp(long::ENVIRONMENT, BLOCK / 4);
    let sum = (0..summed).map(|number| long(block, number)).fold(0, u32::wrapping_add);
    (sum == 0 || number == 0 && sum == long(block, WINDOWS_MARK)).then_some(block)
}

fn long(block: &[u8; BLOCK], number: usize) -> u32 {
    u32::from_be_bytes(block.as_chunks().0[number])
}

fn sniff(file: &[u8], naming: Naming) -> Option<Confidence> {
    let volume = file.starts_with(b"DOS").then(|| plain(file)).flatten();
    // A floppy's image may have extra cylinders or padding, but its volume has the usual size.
    let may_be_floppy = |it: &Partition| file.len() <= MEGABYTE || it.bytes.len() == 2 * DISK_BYTES;
    if table(file).is_some() {
        Some(Confidence::Signature)
    } else if volume.is_some_and(|it| naming == Naming::ThisFormat || !may_be_floppy(&it)) {
        Some(Confidence::Likely)
    } else {
        naming.confidence()
    }
}

fn read(file: &[u8]) -> Result<Reading, FormatError> {
    let Layout { partitions, faults } = Layout::of(file);
    if partitions.is_empty() {
        let otherwise = match table(file) {
            Some(_) => "its table lists no partition",
            None if file.starts_with(b"DOS") => "it is cut short, or its root directory is damaged",
            None => "it has neither an Amiga's partition table nor an AmigaDOS volume",
        };
        let cause = faults.first().map_or(otherwise, String::as_str);
        return Err(FormatError(format!("not a usable hard disk: {cause}")));
    }
    Ok(Reading::medium("HDF", Medium::HardDisk(HardDisk::new(file)), &faults))
}
