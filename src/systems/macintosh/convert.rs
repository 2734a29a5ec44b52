//! What `orangery convert` makes of Macintosh files and disks.

use super::{
    Family,
    formats::{
        binhex, disk,
        finder::FinderInfo,
        hfs, macbinary, stuffit, text,
        volume::{self, Volume},
    },
    launcher::{self, system::System},
};
use crate::{
    media::{
        FormatError, Medium, Written,
        tree::{self, Entry, Tree, split_path},
    },
    system::{Content, Found, Launcher, System as _},
};

pub const OUTPUTS: &[&str] = &["dsk", "img", "hfs", "image", "dc42", "moof", "sit", "hqx", "bin"];

/// What is left free on a volume that is too large for a floppy.
const SPARE: usize = 256 * 1024;

pub fn conversions(content: &Content) -> &'static str {
    match content {
        Content::Rom(_) => "a ROM converts to no other format",
        _ => {
            "Macintosh files and disks convert to .dsk, .image, .moof, .sit, .hqx, .bin, .zip or a folder"
        }
    }
}

/// `None` unless `extension` is one of [`OUTPUTS`], and there are files or a Macintosh disk to convert.
pub fn convert(found: &Found, extension: &str) -> Result<Option<Written>, FormatError> {
    let is_archive = matches!(extension, "sit" | "hqx" | "bin");
    let is_own = found.system.is_some_and(|system| system.name() == Family.name());
    let (title, mut warnings) = (found.title(), Vec::new());
    let bytes = match &found.content {
        _ if !OUTPUTS.contains(&extension) => return Ok(None),
        Content::Files(files) => {
            let (files, refused) = launcher::Starter.admit(files);
            warnings.extend(tree::left_out(&refused));
            if is_archive {
                write_archive(&title, &files, extension)
            } else {
                write_disk(&title, &disk::medium(&write_volume(&title, files)?), extension)?
            }
        }
        Content::Medium(medium) if is_own && medium.is_disk() && is_archive => {
            let volume = launcher::read(medium)?;
            warnings.extend(volume.damage);
            write_archive(&volume.name, &volume.files, extension)
        }
        Content::Medium(medium) if is_own && medium.is_disk() => {
            write_disk(&title, medium, extension)?
        }
        _ => return Ok(None),
    };
    Ok(Some(Written { bytes, warnings }))
}

/// An 800K disk if the files fit on one. It boots if a System is among them.
fn write_volume(name: &str, files: Tree) -> Result<Vec<u8>, FormatError> {
    let fits_floppy = hfs::size_for(&files, 0) == 2 * disk::SIDE_BYTES;
    let size = hfs::size_for(&files, if fits_floppy { 0 } else { SPARE });
    let system = System::find(&files);
    let boot_blocks = system.as_ref().and_then(System::boot_blocks).unwrap_or_default();
    let system_folder = system.map(|system| system.folder().to_owned());
    hfs::write(&Volume { boot_blocks, system_folder, ..Volume::new(name, files) }, size)
}

fn write_disk(name: &str, medium: &Medium, extension: &str) -> Result<Vec<u8>, FormatError> {
    const LARGE_FLOPPIES: [usize; 2] = [720 * 1024, 1440 * 1024];
    let name = text::encode_name(name, volume::MAX_NAME);
    let image = || disk::volume(medium).unwrap_or_default();
    match (extension, medium.downcast::<disk::Disk>()) {
        ("moof", Some(floppy)) => Ok(floppy.to_moof()),
        ("image" | "dc42", Some(floppy)) => Ok(floppy.to_diskcopy(&name)),
        ("image" | "dc42", None) if LARGE_FLOPPIES.contains(&image().len()) => {
            Ok(disk::diskcopy::write(&name, &image(), &[]))
        }
        ("moof" | "image" | "dc42", None) => {
            Err(FormatError::new("it is too large for an 800K floppy; .dsk takes any size"))
        }
        _ => Ok(image()),
    }
}

/// BinHex and MacBinary hold one file, so several go in a StuffIt archive first.
fn write_archive(name: &str, files: &Tree, extension: &str) -> Vec<u8> {
    let wrap = match extension {
        "hqx" => binhex::write,
        "bin" => macbinary::write,
        _ => return stuffit::write(files),
    };
    match files.iter().collect::<Vec<_>>()[..] {
        [(path, entry)] if entry.data.is_some() => wrap(split_path(path).1, entry),
        _ => {
            let attributes = FinderInfo::new(*b"SIT!", *b"SIT!").dated(0);
            wrap(
                &format!("{name}.sit"),
                &Entry { attributes, ..Entry::file(stuffit::write(files)) },
            )
        }
    }
}
