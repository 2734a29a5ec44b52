//! The Macintosh's files: the wrappers and archives that carry two forks, volumes, and disks.

mod apple_single;
pub mod application;
pub mod binhex;
mod bits;
mod compact_pro;
pub mod disk;
pub mod fields;
pub mod finder;
pub mod hfs;
mod listing;
pub mod macbinary;
mod mfs;
mod ndif;
pub mod resources;
pub mod rom_disk;
pub mod stuffit;
#[cfg(test)]
pub mod tests;
pub mod text;
pub mod volume;

use self::application::Application;
use crate::{
    media::{
        FormatError,
        archive::{Archive, Container},
    },
    system::Format,
};

pub const ALL: &[Format] = &[disk::FORMAT, super::sokoban::FORMAT];

/// Those with the surest signatures come first.
pub const CONTAINERS: &[Container] = &[
    Container {
        name: "StuffIt",
        extensions: &["sit", "sea"],
        is_wrapper: false,
        recognises: stuffit::recognises,
        unpack: |bytes, room| finish(stuffit::unpack(bytes, room), room, "StuffIt archive"),
    },
    Container {
        name: "AppleSingle",
        extensions: &["as"],
        is_wrapper: true,
        recognises: apple_single::is_single,
        unpack: |bytes, room| finish(apple_single::unpack(bytes, room), room, "AppleSingle file"),
    },
    Container {
        name: "AppleDouble",
        extensions: &[],
        is_wrapper: true,
        recognises: apple_single::is_double,
        unpack: |bytes, room| finish(apple_single::unpack(bytes, room), room, "AppleDouble file"),
    },
    Container {
        name: "Compact Pro",
        extensions: &["cpt"],
        is_wrapper: false,
        recognises: compact_pro::recognises,
        unpack: |bytes, room| finish(compact_pro::unpack(bytes, room), room, "Compact Pro archive"),
    },
    Container {
        name: "MacBinary",
        extensions: &["mbin", "bin"],
        is_wrapper: true,
        recognises: macbinary::recognises,
        unpack: |bytes, room| finish(macbinary::unpack(bytes, room), room, "MacBinary file"),
    },
    Container {
        name: "BinHex",
        extensions: &["hqx"],
        is_wrapper: true,
        recognises: binhex::recognises,
        unpack: |bytes, room| finish(binhex::unpack(bytes, room), room, "BinHex file"),
    },
];

/// Names the format in an error, and expands Disk Copy 6 images while both their forks are at hand.
/// Images that lie beside an application are its documents, and are left as they are.
fn finish(
    unpacked: Result<Archive, FormatError>,
    room: usize,
    noun: &str,
) -> Result<Archive, FormatError> {
    let mut archive = unpacked.map_err(|cause| cause.within(format!("not a usable {noun}")))?;
    let is_application = |entry| Application::in_archive(entry) == Some(Application::Ordinary);
    if !archive.entries.iter().any(is_application) {
        ndif::expand_all(&mut archive, room);
    }
    Ok(archive)
}
