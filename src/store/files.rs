//! Whole files in any store: read within limits, and written atomically. Errors name the file.

use std::{
    any::Any,
    ffi::OsStr,
    io::{Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};

use super::{Folders, Kind, Store, failure, folder_of, name};
use crate::media;

impl dyn Store + '_ {
    /// Refuses a file that is larger than its kind may be.
    pub fn read(&self, file: &Path) -> Result<Vec<u8>> {
        self.read_within(file, media::size_limit)
    }

    /// `limit` is shown the file's first bytes.
    pub fn read_within(&self, file: &Path, limit: impl Fn(&[u8]) -> u64) -> Result<Vec<u8>> {
        let size = self.status(file).map_or(0, |status| status.size);
        let input = self.open(file).map_err(|cause| failure(file, &cause))?;
        read_to_limit(file, input, size, limit)
    }

    /// Reads one of Orangery's own files. A file that does not exist yet gives the default.
    pub fn read_or_default<T: Default>(
        &self,
        file: &Path,
        max_bytes: u64,
        parse: impl FnOnce(&[u8]) -> Result<T>,
    ) -> Result<T> {
        if !self.exists(file) {
            return Ok(T::default());
        }
        parse(&self.read_within(file, |_| max_bytes)?).with_context(|| name(file))
    }

    /// Rewrites one of Orangery's own files while no other instance can. `change` turns what `read`
    /// gives into the new bytes. If `read` fails, the file is first renamed to the first free
    /// `aside_name`, `warn` is told so, and `change` starts from the default.
    pub fn update<T: Default>(
        &self,
        file: &Path,
        aside_name: impl Fn(u64) -> String,
        warn: impl FnOnce(String),
        read: impl FnOnce() -> Result<T>,
        change: impl FnOnce(T) -> Result<Vec<u8>>,
    ) -> Result<()> {
        let _lock = self.lock_folder_of(file)?;
        let earlier = read().or_else(|error| {
            let aside = self.set_aside(file, aside_name)?;
            warn(format!("{error:#}; that file is now {}", name(&aside)));
            anyhow::Ok(T::default())
        })?;
        let bytes = change(earlier)?;
        if self.holds(file, &bytes) { Ok(()) } else { self.write(file, &bytes) }
    }

    /// Whether the file has exactly these bytes.
    pub fn holds(&self, file: &Path, bytes: &[u8]) -> bool {
        self.status(file).is_ok_and(|status| status.size == bytes.len() as u64)
            && self.read(file).is_ok_and(|held| held == bytes)
    }

    pub fn write(&self, file: &Path, bytes: &[u8]) -> Result<()> {
        let write = || {
            let mut draft = self.create(file)?;
            draft.write_all(bytes)?;
            draft.commit()
        };
        write().map_err(|cause| failure(file, &cause))
    }

    /// Writes one of Orangery's own files, making its folder first.
    pub fn keep(&self, file: &Path, bytes: &[u8]) -> Result<()> {
        self.make_folder_for(file)?;
        self.write(file, bytes)
    }

    pub fn make_folder_for(&self, file: &Path) -> Result<()> {
        let folder = file.parent().unwrap_or(file);
        self.make_folder(folder).map_err(|cause| failure(folder, &cause))
    }

    /// Keeps other instances away from a file that is about to be read and rewritten.
    pub fn lock_folder_of(&self, file: &Path) -> Result<Box<dyn Any>> {
        self.make_folder_for(file)?;
        let folder = file.parent().unwrap_or(file);
        self.lock(folder).map_err(|cause| failure(folder, &cause))
    }

    /// Fails early if a file that will be written later cannot be created.
    pub fn check_writable(&self, file: &Path) -> Result<()> {
        // Opening a pipe and closing it again would end it for its reader.
        if self.kind(file) != Some(Kind::Other) {
            self.create(file).map_err(|cause| failure(file, &cause))?;
        }
        Ok(())
    }

    /// Renames a file to the first free name, so that the next write cannot harm it.
    pub fn set_aside(&self, file: &Path, name: impl Fn(u64) -> String) -> Result<PathBuf> {
        let aside = self.unused(|number| file.with_file_name(name(number)));
        self.rename(file, &aside).map_err(|cause| failure(file, &cause))?;
        Ok(aside)
    }

    /// The first of the paths, counted from 1, at which there is nothing.
    pub fn unused(&self, path: impl Fn(u64) -> PathBuf) -> PathBuf {
        (1..).map(path).find(|path| !self.exists(path)).expect("a folder cannot hold every number")
    }

    pub fn exists(&self, path: &Path) -> bool {
        self.kind(path).is_some()
    }

    pub fn is_file(&self, path: &Path) -> bool {
        self.kind(path) == Some(Kind::File)
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        self.kind(path) == Some(Kind::Folder)
    }

    /// Whether writing to one would replace the other.
    pub fn is_same_file(&self, one: &Path, other: &Path) -> bool {
        let places = self.canonical(one).ok().zip(self.canonical(other).ok());
        self.is_file(one) && places.is_some_and(|(one, other)| one == other)
    }

    /// What is in a folder, in order; nothing if it cannot be read.
    pub fn paths_in(&self, folder: &Path) -> Vec<PathBuf> {
        let listed = self.list(folder).into_iter().flatten().flatten();
        let mut paths: Vec<_> = listed.map(|listed| listed.path).collect();
        // In one folder this is the order of paths, which take far longer to compare.
        paths.sort_by(|one, other| one.as_os_str().cmp(other.as_os_str()));
        paths
    }

    /// The ordinary file beside `file` that has this name, in any letter case.
    pub fn sibling(&self, file: &Path, name: &OsStr) -> Option<PathBuf> {
        let is_it = |path: &PathBuf| {
            path.file_name().is_some_and(|it| it.eq_ignore_ascii_case(name)) && self.is_file(path)
        };
        let exact = Some(file.with_file_name(name)).filter(is_it);
        exact.or_else(|| self.paths_in(folder_of(file)).into_iter().find(is_it))
    }

    /// The usual folders, or `data_dir` for everything.
    pub fn folders(&self, data_dir: Option<&Path>) -> Option<Folders> {
        let all_in =
            |dir: &Path| Folders { config: dir.into(), data: dir.into(), cache: dir.join("cache") };
        data_dir.map(all_in).or_else(|| self.usual_folders())
    }

    fn kind(&self, path: &Path) -> Option<Kind> {
        self.status(path).ok().map(|status| status.kind)
    }
}

/// All of a file or a pipe that is said to hold `size` bytes.
pub fn read_to_limit(
    file: &Path,
    mut input: impl Read,
    size: u64,
    limit: impl Fn(&[u8]) -> u64,
) -> Result<Vec<u8>> {
    const SIGNATURE_LENGTH: u64 = 12;
    let failed = |cause| failure(file, &cause);
    let mut bytes = Vec::new();
    input.by_ref().take(SIGNATURE_LENGTH).read_to_end(&mut bytes).map_err(failed)?;
    let limit = limit(&bytes);
    if size <= limit {
        bytes.reserve_exact(size as usize);
        // A pipe or a device has no size, so the reading is bounded too.
        input.take(limit).read_to_end(&mut bytes).map_err(failed)?;
    }
    ensure!(
        size.max(bytes.len() as u64) <= limit,
        "{}: the file is larger than the limit of {} MB",
        name(file),
        limit >> 20
    );
    Ok(bytes)
}
