//! Writing disks, programs and folders as ADF, ADZ and HDF.

use super::formats::{
    amigados::{self, Volume},
    disk::Disk,
    hard_disk::Layout,
};
use crate::{
    media::{
        FormatError, Medium, Written,
        tree::{self, Entry, Tree},
        zlib,
    },
    system::{Content, Found},
};

pub const OUTPUTS: &[&str] = &["adf", "adz", "hdf"];

pub fn conversions(content: &Content) -> &'static str {
    match content {
        Content::Medium(Medium::HardDisk(_)) => "a hard disk converts to .hdf or a folder",
        Content::Medium(_) => "a disk converts to .adf, .adz or a folder",
        _ => "an Amiga program converts to .adf, .adz or .hdf",
    }
}

pub fn convert(found: &Found, extension: &str) -> Result<Option<Written>, FormatError> {
    let mut warnings = Vec::new();
    let is_hard = extension == "hdf";
    let write = |files| {
        let volume = Volume::new(&found.title(), files);
        if is_hard { Ok(volume.write_hard_disk().to_vec()) } else { volume.write() }
    };
    let image = match &found.content {
        Content::Medium(Medium::HardDisk(disk))
            if is_hard && !Layout::of(disk.base()).partitions.is_empty() =>
        {
            disk.to_vec()
        }
        Content::Medium(medium) if !is_hard && let Some(disk) = medium.downcast::<Disk>() => {
            disk.to_adf()
        }
        Content::Files(files) => {
            let (files, left_out) = amigados::admit(files);
            warnings.extend(tree::left_out(&left_out));
            write(files)?
        }
        Content::Program(bytes) if amigados::is_hunk_file(bytes) => {
            let mut files = Tree::default();
            let added = amigados::add(&mut files, &found.name, Entry::file(bytes.clone()));
            added.map_err(|refusal| FormatError::new(refusal.to_string()))?;
            write(files)?
        }
        _ => return Ok(None),
    };
    let bytes = if extension == "adz" { zlib::gzip(&image) } else { image };
    Ok(Some(Written { bytes, warnings }))
}
