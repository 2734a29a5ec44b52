//! Where bytes are kept. Everything below the hosts reads and writes through [`Store`].

pub mod bases;
#[cfg(any(test, target_family = "wasm"))]
mod buffered;
mod data_folder;
#[cfg(not(target_family = "wasm"))]
mod disk;
mod files;
mod identity;
#[cfg(any(test, target_family = "wasm"))]
mod memory;
mod stream;
#[cfg(test)]
mod tests;

use std::{
    any::Any,
    fmt::Debug,
    io::{self, Read, Seek, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::anyhow;
#[cfg(any(test, target_family = "wasm"))]
pub use buffered::Buffered;
pub use data_folder::DataFolder;
#[cfg(not(target_family = "wasm"))]
pub use disk::Disk;
pub use files::read_to_limit;
pub use identity::Identity;
use jiff::Timestamp;
#[cfg(any(test, target_family = "wasm"))]
pub use memory::Memory;
pub use stream::Stream;

use crate::media::text::printable;

/// Files in folders. These are the bare operations; those in `files.rs` are built on them, keep to
/// the limits, and name the file when they fail.
pub trait Store: Debug + Send + Sync {
    fn open(&self, file: &Path) -> io::Result<Box<dyn Input>>;

    fn create(&self, file: &Path) -> io::Result<Box<dyn Draft>>;

    /// Follows links.
    fn status(&self, path: &Path) -> io::Result<Status>;

    /// In no particular order.
    fn list(&self, folder: &Path) -> io::Result<Box<dyn Iterator<Item = io::Result<Listed>>>>;

    /// Also makes the folders above it.
    fn make_folder(&self, folder: &Path) -> io::Result<()>;

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    fn remove(&self, file: &Path) -> io::Result<()>;

    /// The one path that is left when links and `..` have been followed.
    fn canonical(&self, path: &Path) -> io::Result<PathBuf>;

    /// Keeps other instances of Orangery from locking the folder until the result is dropped.
    fn lock(&self, folder: &Path) -> io::Result<Box<dyn Any>>;

    /// The user's own folders for Orangery, if there are any.
    fn usual_folders(&self) -> Option<Folders>;
}

pub trait Input: Read + Seek {}

impl<T: Read + Seek> Input for T {}

/// A file being written. Any earlier file stays as it was until the commit, and for good if the
/// draft is dropped without one. A pipe is written at once, and cannot seek.
pub trait Draft: Write + Seek + Send {
    fn truncate(&mut self, length: u64) -> io::Result<()>;

    fn commit(self: Box<Self>) -> io::Result<()>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status {
    pub kind: Kind,
    pub size: u64,
    pub modified: Option<Timestamp>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    File,
    Folder,
    /// A pipe or a device.
    Other,
}

pub struct Listed {
    pub path: PathBuf,
    pub is_link: bool,
}

#[derive(Clone, Debug)]
pub struct Folders {
    /// Settings.
    pub config: PathBuf,
    /// Slots, disk writes and ROMs.
    pub data: PathBuf,
    /// What can be made again.
    pub cache: PathBuf,
}

/// The host's file system, or memory where it has none.
pub fn usual() -> Arc<dyn Store> {
    #[cfg(not(target_family = "wasm"))]
    return Arc::new(Disk);
    #[cfg(target_family = "wasm")]
    return Arc::new(Memory::default());
}

/// A path as messages show it.
pub fn name(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// The folder that holds a file, which is `.` for a bare name.
pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| folder != &"").unwrap_or(Path::new("."))
}

/// In lower case; empty when there is none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// `PATH: cause`, without the number that the system gives the cause.
pub fn failure(path: &Path, cause: &io::Error) -> anyhow::Error {
    let cause = cause.to_string();
    let words = cause.split(" (os error").next().unwrap_or_default();
    anyhow!("{}: {}", name(path), printable(words))
}
