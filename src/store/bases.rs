//! The images that hard disks began as. Each is kept once in a folder, for all the states or lists
//! of changes there that lie over it.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Store;
use crate::media::HardDisk;

const EXTENSION: &str = "base";
/// Far more than any image that is opened or built.
const MAX_BYTES: u64 = 4 << 30;

pub fn keep(store: &dyn Store, folder: &Path, disk: &HardDisk) -> Result<()> {
    let file = path(folder, disk.base_digest());
    let is_whole = store.status(&file).is_ok_and(|status| status.size == disk.size() as u64);
    if is_whole { Ok(()) } else { store.keep(&file, disk.base()) }
}

pub fn read(store: &dyn Store, folder: &Path, digest: u64) -> Result<HardDisk> {
    store.read_within(&path(folder, digest), |_| MAX_BYTES).map(HardDisk::new)
}

/// Removes the images that nothing needs. `needed` is asked only if there are any, and answers
/// `None` if it cannot tell.
pub fn prune(store: &dyn Store, folder: &Path, needed: impl FnOnce() -> Option<Vec<u64>>) {
    let mut files = store.paths_in(folder);
    files.retain(|file| super::extension(file) == EXTENSION);
    let Some(needed) = (!files.is_empty()).then(needed).flatten() else { return };
    files.retain(|file| !needed.iter().any(|&digest| path(folder, digest) == *file));
    files.iter().for_each(|file| _ = store.remove(file));
}

fn path(folder: &Path, digest: u64) -> PathBuf {
    folder.join(format!("{digest:016x}.{EXTENSION}"))
}
