//! What the Finder knows of a file: its type, creator and flags (*Inside Macintosh: Macintosh
//! Toolbox Essentials*, chapter 7), and its date.

use jiff::{SignedDuration, civil};

use super::fields::{array, set, word};
use crate::media::tree::{Attributes, Entry};

/// A type, a creator or a kind of resource.
pub type Code = [u8; 4];

pub const APPLICATION: Code = *b"APPL";
pub const TEXT: Code = *b"TEXT";

/// Dates are seconds since this, in local time.
pub const EPOCH: civil::DateTime = civil::datetime(1904, 1, 1, 0, 0, 0, 0);
/// The Finder has given the icon its place.
const HAS_BEEN_INITED: u16 = 0x0100;
const IS_INVISIBLE: u16 = 0x4000;

/// An `FInfo` and an `FXInfo`; for a folder, a `DInfo` and a `DXInfo`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FinderInfo(pub [u8; 32]);

impl FinderInfo {
    pub fn new(file_type: Code, creator: Code) -> Self {
        Self::from_parts(&file_type, &creator)
    }

    pub fn of(entry: &Entry) -> Self {
        Self(entry.attributes.finder_info.unwrap_or_default())
    }

    /// Two stretches that lie apart on a disk.
    pub fn from_parts(first: &[u8], second: &[u8]) -> Self {
        let mut info = Self::default();
        set(&mut info.0, 0, first);
        set(&mut info.0, first.len(), second);
        info
    }

    /// From the type, creator and flags that an archive keeps. The icon is left for the Finder to
    /// place, or all of a folder's icons would lie in one pile.
    pub fn unplaced(codes: &[u8], flags: u16) -> Self {
        Self::from_parts(&codes[..8], &(flags & !HAS_BEEN_INITED).to_be_bytes())
    }

    pub fn file_type(self) -> Code {
        array(&self.0, 0)
    }

    pub fn creator(self) -> Code {
        array(&self.0, 4)
    }

    pub fn is_invisible(self) -> bool {
        word(&self.0, 8) & IS_INVISIBLE != 0
    }

    pub fn invisible(mut self) -> Self {
        let flags = word(&self.0, 8) | IS_INVISIBLE;
        set(&mut self.0, 8, &flags.to_be_bytes());
        self
    }

    /// `modified` is in seconds since 1904, and 0 if it is not known.
    pub fn dated(self, modified: u32) -> Attributes {
        Attributes {
            finder_info: (self != Self::default()).then_some(self.0),
            modified: (modified != 0).then(|| EPOCH + SignedDuration::from_secs(modified.into())),
            ..Attributes::default()
        }
    }
}

/// In seconds since 1904. A date that a Macintosh cannot hold is 0.
pub fn modified(entry: &Entry) -> u32 {
    let seconds = entry.attributes.modified.map(|date| date.duration_since(EPOCH).as_secs());
    seconds.and_then(|seconds| seconds.try_into().ok()).unwrap_or(0)
}

/// The data fork and the resource fork, either of which may be empty.
pub fn forks(entry: &Entry) -> [&[u8]; 2] {
    [&entry.data, &entry.resource_fork].map(|fork| fork.as_deref().unwrap_or_default())
}
