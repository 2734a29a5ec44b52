//! RISC OS's load and run addresses, which on a host are kept as a suffix to the file's name.
//!
//! `NAME,ffb` has a file type, `NAME,8000-8000` has two addresses, and any other file is text.

use super::split_path;

pub const TEXT: u16 = 0xFFF;

/// What the end of a name says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suffix {
    FileType(u16),
    Addresses([u32; 2]),
}

/// A load address of `FFFtttdd` holds a file type, and the rest is a date.
pub fn file_type(load: u32) -> Option<u16> {
    (load >> 20 == 0xFFF).then_some((load >> 8 & 0xFFF) as u16)
}

/// The name or path without its suffix, if it has one.
pub fn split(name: &str) -> Option<(&str, Suffix)> {
    let hex = |digits: &str| {
        let is_plain = digits.bytes().all(|it| it.is_ascii_hexdigit());
        u32::from_str_radix(digits, 16).ok().filter(|_| is_plain)
    };
    let (stem, suffix) =
        name.rsplit_once(',').filter(|(stem, _)| !split_path(stem).1.is_empty())?;
    let suffix = match suffix.split_once('-') {
        Some((load, run)) => Suffix::Addresses([hex(load)?, hex(run)?]),
        None => Suffix::FileType(hex(suffix).filter(|_| suffix.len() == 3)? as u16),
    };
    Some((stem, suffix))
}

pub fn join(name: &str, [load, run]: [u32; 2]) -> String {
    match file_type(load) {
        Some(TEXT) if split(name).is_none() => name.to_owned(),
        Some(file_type) => format!("{name},{file_type:03x}"),
        None => format!("{name},{load:x}-{run:x}"),
    }
}
