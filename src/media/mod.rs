//! What the systems share: the kinds of media, archives, trees of files, floppy tracks, and text.

pub mod archive;
mod hard_disk;
mod medium;
pub mod package;
pub mod padding;
pub mod png;
pub mod pok;
pub(crate) mod reader;
pub mod text;
pub mod track;
pub mod tree;
pub mod zlib;

use std::sync::Arc;

pub use hard_disk::{Changes, HardDisk};
pub use medium::{Floppy, Image, Medium, Snapshot, Tape, TapeFile};

/// Bytes that seldom or never change, so that copies share them.
pub type Blob = Arc<[u8]>;

/// Why a file cannot be read or written, as one line that leaves the file's name to the caller.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct FormatError(pub String);

impl FormatError {
    pub fn new(reason: impl Into<String>) -> Self {
        Self(text::printable(&reason.into()))
    }

    /// Puts the place of the error before its message: `place: cause`.
    pub fn within(self, place: impl std::fmt::Display) -> Self {
        Self::new(format!("{place}: {self}"))
    }
}

/// A file's bytes, and what its format could not hold.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Written {
    pub bytes: Vec<u8>,
    pub warnings: Vec<String>,
}

impl From<Vec<u8>> for Written {
    fn from(bytes: Vec<u8>) -> Self {
        Self { bytes, warnings: Vec::new() }
    }
}

pub const MEGABYTE: usize = 1 << 20;

/// The length of the longest file that is read, given at least its first 12 bytes.
pub fn size_limit(first_bytes: &[u8]) -> u64 {
    (if is_wav(first_bytes) { 512 } else { 64 }) * MEGABYTE as u64
}

pub fn is_wav(bytes: &[u8]) -> bool {
    bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WAVE")
}

/// The first eight bytes of the SHA-1. Files in the data folder are named by it.
pub fn digest(bytes: &[u8]) -> u64 {
    u64::from_be_bytes(sha1_smol::Sha1::from(bytes).digest().bytes().as_chunks().0[0])
}

pub fn size_text(bytes: usize) -> String {
    match bytes {
        MEGABYTE.. => format!("{} MB", bytes.div_ceil(MEGABYTE)),
        _ => text::counted(bytes, "byte"),
    }
}

/// Seeded copies of a file with a few bytes changed, mostly near its start, and sometimes cut.
#[cfg(test)]
pub fn corruptions(file: &[u8], count: u64) -> impl Iterator<Item = Vec<u8>> {
    (0..count).map(|seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut file = file.to_vec();
        for _ in 0..random.usize(1..4) {
            let reach = if random.bool() { file.len() } else { file.len().min(100) };
            file[random.usize(..reach)] = [0, 1, 0xFF, random.u8(..)][random.usize(..4)];
        }
        if random.u8(..5) == 0 {
            file.truncate(random.usize(..file.len()));
        }
        file
    })
}
