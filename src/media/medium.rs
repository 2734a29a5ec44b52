//! The kinds of thing that a machine can be given.
//!
//! Each system has its own types for them. The traits here are what the rest of Orangery needs of
//! each kind; a system gets its own type back with [`Medium::downcast`].

use std::{any::Any, fmt::Debug, ops::Range, sync::Arc, time::Duration};

use super::{Blob, FormatError, HardDisk, Written, text};

#[derive(Clone, Debug)]
pub enum Medium {
    Tape(Arc<dyn Tape>),
    Floppy(Arc<dyn Floppy>),
    HardDisk(HardDisk),
    Snapshot(Arc<dyn Snapshot>),
    /// A dump of video memory.
    Screen(Blob),
    /// Input to be replayed.
    Recording(Arc<dyn Image>),
}

/// A file in one system's format, once it has been read.
pub trait Image: Any + Debug + Send + Sync {
    /// Roughly how many bytes it holds on to.
    fn memory_used(&self) -> usize;
}

pub trait Tape: Image {
    /// The bytes that identify it, whatever its name or the archive that it came in.
    fn identity(&self) -> &[u8];

    fn block_count(&self) -> usize;

    fn block_name(&self, index: usize) -> String;

    fn block_length(&self, index: usize) -> Duration;

    fn files(&self) -> Vec<TapeFile>;
}

/// Blocks that a player thinks of as one thing, such as a header and its data.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TapeFile {
    pub blocks: Range<usize>,
    /// Printable, and empty if it has none.
    pub name: String,
    /// In plain words, such as `Picture`.
    pub kind: &'static str,
    /// In bytes; 0 if that is not known.
    pub size: usize,
    /// Whether it is what a bare machine would load first.
    pub is_program: bool,
}

impl TapeFile {
    /// Its kind and size.
    pub fn description(&self) -> String {
        match self.size {
            0 => self.kind.to_owned(),
            size @ ..1024 => format!("{}, {}", self.kind, text::counted(size, "byte")),
            size => format!("{}, {}K", self.kind, (size + 512) / 1024),
        }
    }
}

pub trait Floppy: Image {
    /// The bytes that identify it, whatever its name or the archive that it came in.
    fn identity(&self) -> &[u8];

    /// The extension for [`to_file`](Self::to_file)'s image. Writing to the disk never changes it.
    fn extension(&self) -> &'static str;

    /// An image that loses nothing of it.
    fn to_file(&self) -> Vec<u8>;

    /// The same disk the other way up, if it has two sides and its drive takes it either way.
    fn turned_over(&self) -> Option<Medium> {
        None
    }
}

pub trait Snapshot: Image {
    /// The extensions of the formats in which it can be written.
    fn extensions(&self) -> &'static [&'static str];

    /// `extension` is one of [`extensions`](Self::extensions).
    fn to_file(&self, extension: &str) -> Result<Written, FormatError>;
}

impl Medium {
    /// The system's own value, if it has that type.
    pub fn downcast<T: Image>(&self) -> Option<Arc<T>> {
        let image: Arc<dyn Any + Send + Sync> = match self {
            Self::Tape(tape) => tape.clone(),
            Self::Floppy(floppy) => floppy.clone(),
            Self::Snapshot(snapshot) => snapshot.clone(),
            Self::Recording(recording) => recording.clone(),
            Self::HardDisk(_) | Self::Screen(_) => return None,
        };
        image.downcast().ok()
    }

    pub fn is_disk(&self) -> bool {
        matches!(self, Self::Floppy(_) | Self::HardDisk(_))
    }

    /// See [`Floppy::turned_over`].
    pub fn turned_over(&self) -> Option<Self> {
        if let Self::Floppy(floppy) = self { floppy.turned_over() } else { None }
    }

    /// Whether both are disks, and hold the same.
    pub fn same_disk(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Floppy(one), Self::Floppy(other)) => one.to_file() == other.to_file(),
            (Self::HardDisk(one), Self::HardDisk(other)) => one == other,
            _ => false,
        }
    }

    pub fn memory_used(&self) -> usize {
        match self {
            Self::Tape(tape) => tape.memory_used(),
            Self::Floppy(floppy) => floppy.memory_used(),
            Self::HardDisk(disk) => disk.size(),
            Self::Snapshot(snapshot) => snapshot.memory_used(),
            Self::Screen(screen) => screen.len(),
            Self::Recording(recording) => recording.memory_used(),
        }
    }
}
