//! The booted Amiga, kept so that the next start need not wait for it.

use std::{
    cmp::Reverse,
    env, fs,
    path::{Path, PathBuf},
};

use crate::{
    files,
    machine::{Capture, Machine},
    state::State,
};

const EXTENSION: &str = "boot";
/// There is one for each ROM and size of memory that has been used.
const MOST_FILES: usize = 8;

/// The place for one machine's boot. No failure here is more than a slower start.
pub struct BootCache {
    file: PathBuf,
    /// Tells builds of the emulator apart, as another might have booted differently.
    stamp: String,
}

impl BootCache {
    /// Goes by all of the machine as it is before it runs: ROMs, switches and boot disk.
    pub fn new(folder: &Path, machine: &dyn Machine) -> Self {
        let Capture { chips, media, .. } = machine.capture();
        let mut hash = sha1_smol::Sha1::from(chips);
        media.iter().for_each(|blob| hash.update(blob));
        let program = env::current_exe().and_then(fs::metadata).ok();
        let build = program.map(|it| (it.len(), it.modified().ok()));
        let key = hash.digest().to_string();
        Self {
            file: folder.join(&key[..16]).with_extension(EXTENSION),
            stamp: format!("{key} {} {build:?}", env!("CARGO_PKG_VERSION")),
        }
    }

    pub fn read(&self) -> Option<Capture<'static>> {
        let state = State::decode(&files::read(&self.file).ok()?);
        let state = state.inspect_err(|cause| log::info!("the cached boot is unusable: {cause}"));
        state.ok().filter(|it| it.summary.title == self.stamp).map(|it| it.capture)
    }

    pub fn write(&self, booted: &dyn Machine) {
        match files::keep(&self.file, &State::new(booted, &self.stamp, &()).encode()) {
            Ok(()) => self.forget_the_oldest(),
            Err(error) => log::warn!("the boot was not cached: {error:#}"),
        }
    }

    fn forget_the_oldest(&self) {
        let entries = self.file.parent().into_iter().flat_map(Path::read_dir).flatten().flatten();
        let mut boots: Vec<_> =
            entries.map(|it| it.path()).filter(|it| files::extension(it) == EXTENSION).collect();
        boots.sort_by_cached_key(|it| Reverse(it.metadata().and_then(|it| it.modified()).ok()));
        for old in boots.iter().skip(MOST_FILES) {
            _ = fs::remove_file(old);
        }
    }
}
