//! How a system recognises its ROMs, and chooses among those at hand.

use std::{
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

use super::Confidence;
use crate::{machine::Refusal, media::Blob};

pub trait RomTable: Sync {
    /// For a message: `16K or 32K for a …`.
    fn sizes(&self) -> &'static str;

    /// How sure it is that a file is one of its ROMs, and whether the file is usable.
    fn recognise(&self, bytes: &[u8]) -> Option<(Confidence, Result<(), Refusal>)>;

    /// The plain image of an encrypted ROM. `beside` reads a file in the ROM's folder by name.
    fn decrypt(&self, _bytes: &[u8], _beside: &dyn Fn(&str) -> Option<Blob>) -> Option<Blob> {
        None
    }

    /// The model that these ROMs are for. They are all this system's.
    fn implied_model(&self, given: &[RomFile]) -> Option<&'static str>;

    /// A refusal says what is needed, and where to put it.
    fn find(&self, model: &str, search: &dyn RomSearch) -> Result<RomSet, Refusal>;

    /// A line for each of the user's ROMs that they may expect to be used, and is not.
    fn passed_over(&self, _search: &dyn RomSearch) -> Vec<String> {
        Vec::new()
    }
}

#[derive(Clone, Debug)]
pub struct RomFile {
    pub path: PathBuf,
    pub bytes: Blob,
}

impl RomFile {
    /// As messages show it.
    pub fn place(&self) -> String {
        crate::media::text::printable(&self.path.to_string_lossy())
    }
}

/// All the ROM that one machine has.
pub struct RomSet {
    /// As [`System::build`](super::System::build) takes them.
    pub images: Vec<Blob>,
    /// What `orangery roms` says: `built in`, `found: …`.
    pub status: String,
}

/// The places where ROMs may be.
pub trait RomSearch {
    /// The ROMs that the user named, if they are this system's.
    fn given(&self) -> &[RomFile];

    /// The user's ROM folders, in the order in which to search them.
    fn user_folders(&self) -> &[PathBuf];

    /// Where the user should put ROMs, for a message.
    fn home(&self) -> String;

    /// In the order of their names.
    fn files_in(&self, folder: &Path, sizes: RangeInclusive<u64>) -> Vec<RomFile>;

    /// Files of a ZIP that another package has installed, each cut to `limit` bytes.
    fn in_zip(&self, zip: &Path, members: &[&str], limit: u64) -> Option<Vec<RomFile>>;
}
