//! The archive formats that all systems share: ZIP, LhA, 7z and gzip.

mod gzip;
mod lha;
mod seven_zip;
#[cfg(test)]
mod tests;
mod unpacker;
mod zip;

pub use self::{
    gzip::{Gunzipped, gunzip_within, is_gzip},
    lha::LHA,
    seven_zip::SEVEN_ZIP,
    unpacker::{Unpacker, unknown_method},
    zip::{ZIP, write_zip},
};
use super::{Blob, FormatError, MEGABYTE, tree::Attributes, zlib};

/// For all the files of an archive together.
pub const SIZE_LIMIT: usize = 64 * MEGABYTE;
pub const MAX_FILES: usize = 10_000;

/// A format that holds other files.
pub struct Container {
    /// As its users know it: `ZIP`.
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    /// Whether it only wraps one file with its forks and attributes, as MacBinary does.
    pub is_wrapper: bool,
    pub recognises: fn(&[u8]) -> bool,
    /// Refuses an archive whose files do not fit in `room` bytes.
    pub unpack: fn(bytes: &[u8], room: usize) -> Result<Archive, FormatError>,
}

/// Each system may add containers of its own to these.
pub const CONTAINERS: &[Container] = &[ZIP, LHA, SEVEN_ZIP];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Archive {
    /// Its files and folders, in its own order.
    pub entries: Vec<Entry>,
    /// What could not be unpacked, one line each.
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    /// Its parts are separated by `/`, and a folder's ends with one. It comes straight from the
    /// archive, so it is not safe to print or to use as a host path.
    pub path: String,
    pub data: Blob,
    pub resource_fork: Option<Blob>,
    pub attributes: Attributes,
}

impl Entry {
    pub fn file(path: impl Into<String>, data: impl Into<Blob>) -> Self {
        Self { path: path.into(), data: data.into(), ..Self::default() }
    }

    pub fn folder(path: &str) -> Self {
        Self::file(format!("{}/", path.trim_end_matches('/')), [])
    }

    pub fn is_folder(&self) -> bool {
        self.path.ends_with('/')
    }

    /// The size of both forks together.
    pub fn size(&self) -> usize {
        self.data.len() + self.resource_fork.as_ref().map_or(0, |fork| fork.len())
    }
}

pub fn too_large() -> FormatError {
    zlib::past_limit(SIZE_LIMIT)
}

pub fn too_many() -> FormatError {
    FormatError(format!("it has more than the limit of {MAX_FILES} files"))
}

/// Whether the file starts as a program of DOS, Windows or Unix, as a self-extracting archive does.
fn has_extractor(bytes: &[u8]) -> bool {
    [&b"MZ"[..], b"\x7FELF", b"#!"].iter().any(|start| bytes.starts_with(start))
}
