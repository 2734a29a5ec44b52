//! Disk images: raw, DiskCopy 4.2 and MOOF.
//!
//! One of 400K or 800K becomes a floppy with real tracks. No drive of ours could read any other
//! size, so those become hard disks.

pub mod diskcopy;
mod floppy;
pub mod gcr;
mod moof;
pub mod partitions;
#[cfg(test)]
mod tests;
pub mod track;

use std::sync::Arc;

pub use floppy::{Disk, SIDE_BYTES};

pub use super::volume::BLOCK;
use super::{
    fields::{long, word},
    hfs, mfs,
    volume::MASTER_BLOCK,
};
use crate::{
    media::{Blob, FormatError, HardDisk, Medium},
    system::{Confidence, Format, Naming, Rank, Reading},
};

/// Transfers by XMODEM and the like pad a file by less than this.
const MAX_PADDING: usize = 1024;

pub const FORMAT: Format = Format {
    extensions: &["dsk", "img", "image", "dc42", "diskcopy", "moof", "hfv", "hfs", "hda", "dart"],
    rank: Rank::TapeOrDisk,
    sniff,
    read,
};

/// Whether block 2 begins as an HFS or an MFS volume's does, with a sane allocation block size.
fn has_volume(image: &[u8]) -> bool {
    image.get(MASTER_BLOCK..MASTER_BLOCK + BLOCK).is_some_and(|header| {
        let allocation = long(header, 20);
        matches!(word(header, 0), hfs::SIGNATURE | mfs::SIGNATURE)
            && allocation != 0
            && allocation.is_multiple_of(BLOCK as u32)
    })
}

/// DART begins with a kind of compression, a kind of disk, and that disk's size in K.
fn is_dart(file: &[u8]) -> bool {
    matches!(
        file,
        [0..=2, 1..=3, 0x01, 0x90, ..]
            | [0..=2, 1..=3, 0x03, 0x20, ..]
            | [0..=2, 16, 0x05, 0xA0, ..]
    )
}

fn sniff(file: &[u8], naming: Naming) -> Option<Confidence> {
    let has_floppy_size = [SIDE_BYTES, 2 * SIDE_BYTES].contains(&file.len());
    if file.starts_with(moof::SIGNATURE) {
        Some(Confidence::Signature)
    } else if diskcopy::has_header(file)
        || has_volume(file)
        || partitions::find(file).is_some()
        || has_floppy_size && file.starts_with(b"LK")
    {
        Some(Confidence::Likely)
    } else {
        naming.confidence().or((has_floppy_size || is_dart(file)).then_some(Confidence::Faint))
    }
}

pub fn read(file: &[u8]) -> Result<Reading, FormatError> {
    if file.starts_with(moof::SIGNATURE) {
        let disk = Disk::parse(file.into()).map_err(|error| error.within("MOOF"))?;
        let warning = moof::checksum_is_wrong(file).then(|| "the image's checksum is wrong".into());
        Ok(Reading::medium("MOOF", Medium::Floppy(Arc::new(disk)), warning.as_slice()))
    } else if diskcopy::has_header(file) {
        let parts = diskcopy::parts(file)?;
        let medium = match Disk::parse(file[..parts.tags.end].into()) {
            Ok(disk) => Medium::Floppy(Arc::new(disk)),
            Err(_) => Medium::HardDisk(HardDisk::new(&file[parts.data.clone()])),
        };
        Ok(Reading::medium("DiskCopy 4.2", medium, &diskcopy::warnings(file, &parts)))
    } else {
        Ok(Reading::medium("raw", medium(raw_image(file)?), &[]))
    }
}

/// The image without any padding.
fn raw_image(file: &[u8]) -> Result<&[u8], FormatError> {
    let fits = |size: &usize| (*size..size + MAX_PADDING).contains(&file.len());
    if let Some(size) = [SIDE_BYTES, 2 * SIDE_BYTES].into_iter().find(fits) {
        return Ok(&file[..size]);
    }
    let remedy = "which cannot be read; convert it to a raw or DiskCopy 4.2 image";
    if partitions::find(file).is_some() || has_volume(file) && volume_size(file) <= file.len() {
        Ok(&file[..file.len() / BLOCK * BLOCK])
    } else if has_volume(file) {
        Err(FormatError(format!("it is cut short, or it is an NDIF (Disk Copy 6) image, {remedy}")))
    } else if is_dart(file) {
        Err(FormatError(format!("it is a DART image, {remedy}")))
    } else {
        Err(FormatError(format!(
            "it holds no Macintosh volume; it may be an NDIF (Disk Copy 6) image, {remedy}"
        )))
    }
}

/// Where a volume's last allocation block ends. HFS and MFS keep these fields alike.
fn volume_size(image: &[u8]) -> usize {
    let master = &image[MASTER_BLOCK..];
    let [start, count] = [28, 18].map(|at| u64::from(word(master, at)));
    let end = start * BLOCK as u64 + count * u64::from(long(master, 20));
    end.try_into().unwrap_or(usize::MAX)
}

/// A floppy if the image has a floppy's size, and otherwise a hard disk.
pub fn medium(image: &[u8]) -> Medium {
    let image = Blob::from(image);
    match Disk::from_sectors(image.clone()) {
        Ok(disk) => Medium::Floppy(Arc::new(disk)),
        Err(_) => Medium::HardDisk(HardDisk::new(image)),
    }
}

/// The bytes of the volume that is on a floppy or a hard disk.
pub fn volume(medium: &Medium) -> Option<Vec<u8>> {
    let Medium::HardDisk(disk) = medium else {
        return Some(medium.downcast::<Disk>()?.sectors());
    };
    let (range, mut image) = (partitions::volume(disk), disk.to_vec());
    image.truncate(range.end);
    image.drain(..range.start);
    Some(image)
}
