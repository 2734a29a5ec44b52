//! The copy of a disk, in the data folder, that takes what programs write to it.
//!
//! A floppy is kept as an image, and a hard disk as its changes: the chunks that were written,
//! or for one that a launcher can build again, the files. No copy is replaced by a disk that
//! does not descend from it: it is first set aside as an earlier copy.

use std::{
    any::Any,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};

use super::{
    identify,
    writes::{self, Manifest, Writes},
};
use crate::{
    media::{Changes, HardDisk, Medium, tree::Tree},
    store::{self, DataFolder, Identity, Store, bases},
    system::{System, Volume},
};

const CHANGES: &str = "changes";
const CHANGES_VERSION: u32 = 1;
const MAX_CHANGES_BYTES: u64 = 4 << 30;
const EARLIER: &str = "earlier-";
/// Lies beside the copy of a disk that is built afresh at each start.
const BUILT_WITH: &str = "built-with.json";

#[derive(Serialize, Deserialize)]
struct ChangesFile {
    version: u32,
    changes: Changes,
}

pub struct KeptDisk<'a> {
    store: Arc<dyn Store>,
    system: &'a dyn System,
    folder: PathBuf,
    /// The digest of the user's own image, if the disk came from one.
    digest: u64,
}

impl<'a> KeptDisk<'a> {
    /// `None` without a data folder.
    pub fn of(data: &DataFolder, system: &'a dyn System, disk: &Identity) -> Option<Self> {
        let folder = data.game_folder("disks", disk)?;
        Some(Self { store: data.store.clone(), system, folder, digest: disk.digest() })
    }

    /// Where a disk of this kind is kept.
    pub fn file(&self, like: &Medium) -> PathBuf {
        self.file_with(extension(like))
    }

    pub fn file_with(&self, extension: &str) -> PathBuf {
        self.folder.join(format!("disk.{extension}"))
    }

    /// Where a built disk's list of its first files is kept.
    pub fn built_with(&self) -> PathBuf {
        self.folder.join(BUILT_WITH)
    }

    /// Where the files are kept that were written to a built hard disk.
    pub fn writes_file(&self) -> PathBuf {
        self.file_with(writes::EXTENSION)
    }

    pub fn writes(&self) -> Result<Writes> {
        self.store
            .read_or_default(&self.writes_file(), MAX_CHANGES_BYTES, |it| Ok(Writes::parse(it)?))
    }

    pub fn lock(&self) -> Result<Box<dyn Any>> {
        self.store.lock_folder_of(&self.built_with())
    }

    /// The copy, if there is one that can be read.
    pub fn or_original(&self, original: &Medium, warnings: &mut Vec<String>) -> Medium {
        let file = self.file(original);
        let copy = self.store.exists(&file).then(|| self.read(&file, original));
        let copy = copy.transpose().unwrap_or_else(|error| {
            warnings.push(self.set_aside_damaged(
                &file,
                &error,
                "starting again from the original disk",
            ));
            None
        });
        copy.unwrap_or_else(|| original.clone())
    }

    /// Reads the copy, or an earlier one.
    pub fn read(&self, file: &Path, like: &Medium) -> Result<Medium> {
        if let Some(build) = self.builder_of(like) {
            let (mut volume, manifest) = (self.volume(like)?, self.manifest());
            let (added, listed) =
                (Writes::between(&manifest, &volume.files).files, manifest.index());
            let added = added.iter().filter(|(path, _)| listed(path).is_none());
            added.for_each(|(path, _)| volume.files.remove(path));
            self.read_writes(file)?.lay_over(&mut volume.files);
            return Ok(Medium::HardDisk(build(&volume)));
        }
        let Medium::HardDisk(like) = like else { return self.read_floppy(file) };
        let changes = self.read_changes(file)?;
        let base = match changes.base {
            digest if digest == like.base_digest() => like.clone(),
            digest => bases::read(&*self.store, &self.folder, digest)?,
        };
        base.with_changes(changes).map(Medium::HardDisk).with_context(|| store::name(file))
    }

    pub fn read_floppy(&self, file: &Path) -> Result<Medium> {
        let floppy =
            identify::floppy(self.system, &store::extension(file), &self.store.read(file)?);
        floppy.with_context(|| store::name(file))
    }

    /// Keeps `disk`, which has come from `parent` by a program's writes. Returns where any copy
    /// that held more than `parent` has gone.
    pub fn update(&self, disk: &Medium, parent: &Medium) -> Result<Option<PathBuf>> {
        let _lock = self.lock()?;
        if self.builder_of(disk).is_some() {
            return self.update_files(disk, parent);
        }
        let file = self.file(disk);
        let is_superseded = |copy: Medium| {
            copy.same_disk(parent) || copy.same_disk(disk) || self.has_same_files(&copy, parent)
        };
        let is_safe = !self.store.exists(&file) || self.read(&file, disk).is_ok_and(is_superseded);
        let aside = (!is_safe).then(|| self.copy_aside(&file)).transpose()?;
        self.write(disk).map(|()| aside)
    }

    /// Replaces the copy. The caller holds the lock.
    pub fn write(&self, disk: &Medium) -> Result<()> {
        let bytes = match disk {
            Medium::Floppy(floppy) => floppy.to_file(),
            Medium::HardDisk(disk) => {
                if disk.base_digest() != self.digest {
                    bases::keep(&*self.store, &self.folder, disk)?;
                }
                let mut bytes = Vec::new();
                let file = ChangesFile { version: CHANGES_VERSION, changes: disk.changes() };
                ciborium::into_writer(&file, &mut bytes)?;
                bytes
            }
            _ => bail!("only a disk can be kept"),
        };
        self.store.keep(&self.file(disk), &bytes)?;
        bases::prune(&*self.store, &self.folder, || {
            let files = self.store.paths_in(&self.folder).into_iter();
            let lists =
                files.filter(|file| [CHANGES, "damaged"].contains(&&*store::extension(file)));
            lists.map(|file| Some(self.read_changes(&file).ok()?.base)).collect()
        });
        Ok(())
    }

    /// Adds the copy as it is now to the earlier ones. The caller holds the lock.
    pub fn copy_aside(&self, file: &Path) -> Result<PathBuf> {
        let bytes = self.store.read_within(file, |_| MAX_CHANGES_BYTES)?;
        let last = self.earlier().last().map_or(0, |&(number, _)| number);
        let aside = self.folder.join(format!("{EARLIER}{}.{}", last + 1, store::extension(file)));
        self.store.write(&aside, &bytes).map(|()| aside)
    }

    /// The copies that have been set aside, oldest first, each with its number.
    pub fn earlier(&self) -> Vec<(u32, PathBuf)> {
        let numbered = |file: PathBuf| {
            Some((file.file_stem()?.to_str()?.strip_prefix(EARLIER)?.parse().ok()?, file))
        };
        let mut copies: Vec<_> =
            self.store.paths_in(&self.folder).into_iter().filter_map(numbered).collect();
        copies.sort();
        copies
    }

    /// Moves a copy that cannot be used out of the next write's way, and says so in one line.
    pub fn set_aside_damaged(
        &self,
        file: &Path,
        error: &anyhow::Error,
        consequence: &str,
    ) -> String {
        match self.store.set_aside(file, damaged_name) {
            Ok(aside) => {
                format!("{error:#}; {consequence}, with that copy kept as {}", store::name(&aside))
            }
            Err(_) => format!("{error:#}; {consequence}"),
        }
    }

    /// Keeps the bytes of a copy that could be read only in part.
    pub fn copy_damaged(&self, file: &Path) -> Result<()> {
        let aside = self.store.unused(|number| self.folder.join(damaged_name(number)));
        self.store.write(&aside, &self.store.read_within(file, |_| MAX_CHANGES_BYTES)?)
    }

    /// `None` unless the disk is kept by its files.
    fn builder_of(&self, disk: &Medium) -> Option<fn(&Volume) -> HardDisk> {
        let Medium::HardDisk(disk) = disk else { return None };
        let is_built =
            || self.store.exists(&self.built_with()) || disk.base_digest() != self.digest;
        self.system.launcher()?.hard_disk_builder().filter(|_| is_built())
    }

    fn update_files(&self, disk: &Medium, parent: &Medium) -> Result<Option<PathBuf>> {
        let (file, copy, manifest) = (self.writes_file(), self.writes().ok(), self.manifest());
        let writes_of = |disk| {
            let Volume { files, damage, .. } = self.volume(disk)?;
            let mut writes = Writes::between(&manifest, &files);
            // A file that cannot be read has not been deleted, and stays as it was last kept.
            if let Some(copy) = copy.as_ref().filter(|_| !damage.is_empty()) {
                writes.removed.retain(|path| copy.removed.contains(path));
                let unread = copy.files.iter().filter(|(path, _)| files.find(path).is_none());
                unread.for_each(|(path, entry)| _ = writes.files.add(path, entry.clone()));
            }
            anyhow::Ok(writes)
        };
        let writes = writes_of(disk)?;
        let is_superseded = |copy: &Writes| {
            *copy == Writes::default()
                || copy.has_same_bytes(&writes)
                || writes_of(parent).is_ok_and(|parent| copy.has_same_bytes(&parent))
        };
        let is_safe = copy.as_ref().is_some_and(is_superseded);
        let aside = (!is_safe).then(|| self.copy_aside(&file)).transpose()?;
        self.store.keep(&file, &writes.to_file()).map(|()| aside)
    }

    /// Without its list, all of a disk's files count as written.
    fn manifest(&self) -> Manifest {
        Manifest::read(&*self.store, &self.built_with()).unwrap_or(Manifest::of([].into_iter()))
    }

    fn volume(&self, disk: &Medium) -> Result<Volume> {
        let volume = self.system.launcher().context("the system has no files")?.read_volume(disk);
        volume.context("what was written to the hard disk cannot be kept")
    }

    fn read_writes(&self, file: &Path) -> Result<Writes> {
        let bytes = self.store.read_within(file, |_| MAX_CHANGES_BYTES)?;
        Writes::parse(&bytes).with_context(|| store::name(file))
    }

    /// A built disk is laid out anew at each start, so only its files count.
    fn has_same_files(&self, one: &Medium, other: &Medium) -> bool {
        let files = |disk| -> Option<Tree> {
            let volume = self.volume(disk).ok()?;
            volume.damage.is_empty().then_some(volume.files)
        };
        self.store.exists(&self.built_with())
            && files(one).zip(files(other)).is_some_and(|(one, other)| one.has_same_bytes(&other))
    }

    fn read_changes(&self, file: &Path) -> Result<Changes> {
        let bytes = self.store.read_within(file, |_| MAX_CHANGES_BYTES)?;
        let ChangesFile { version, changes } = ciborium::from_reader(&bytes[..])
            .map_err(|_| anyhow!("{}: the hard disk's changes are damaged", store::name(file)))?;
        ensure!(
            version == CHANGES_VERSION,
            "{}: it has format version {version}",
            store::name(file)
        );
        Ok(changes)
    }
}

fn extension(disk: &Medium) -> &'static str {
    match disk {
        Medium::Floppy(floppy) => floppy.extension(),
        _ => CHANGES,
    }
}

fn damaged_name(number: u64) -> String {
    if number == 1 { "disk.damaged".into() } else { format!("disk-{number}.damaged") }
}
