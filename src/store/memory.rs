//! Files that last only as long as the process, for a host with no file system.

use std::{
    any::Any,
    collections::BTreeMap,
    io::{self, Cursor, ErrorKind},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use super::{Buffered, Draft, Folders, Input, Kind, Listed, Status, Store};
use crate::media::Blob;

/// Clones share their files.
#[derive(Clone, Debug, Default)]
pub struct Memory(Arc<Mutex<Contents>>);

#[derive(Debug, Default)]
struct Contents {
    /// `None` for a folder.
    entries: BTreeMap<PathBuf, Option<Blob>>,
    /// Writing a file past this size fails, as on a full disk.
    max_file_size: Option<u64>,
}

impl Memory {
    #[cfg(test)]
    pub fn limit_files_to(&self, size: Option<u64>) {
        self.contents().max_file_size = size;
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn entry(&self, path: &Path) -> io::Result<Option<Blob>> {
        let top = (path == "" || path == ".").then_some(None);
        self.contents().entries.get(path).cloned().or(top).ok_or(ErrorKind::NotFound.into())
    }
}

impl Store for Memory {
    fn open(&self, file: &Path) -> io::Result<Box<dyn Input>> {
        Ok(Box::new(Cursor::new(self.entry(file)?.ok_or(ErrorKind::IsADirectory)?)))
    }

    fn create(&self, file: &Path) -> io::Result<Box<dyn Draft>> {
        self.entry(file.parent().unwrap_or(file))?;
        let (store, file) = (self.clone(), file.to_owned());
        let keep =
            move |bytes: Vec<u8>| _ = store.contents().entries.insert(file, Some(bytes.into()));
        Ok(Box::new(Buffered::new(keep).limited_to(self.contents().max_file_size)))
    }

    fn status(&self, path: &Path) -> io::Result<Status> {
        let (kind, size) = self.entry(path)?.map_or((Kind::Folder, 0), |it| (Kind::File, it.len()));
        Ok(Status { kind, size: size as u64, modified: None })
    }

    fn list(&self, folder: &Path) -> io::Result<Box<dyn Iterator<Item = io::Result<Listed>>>> {
        self.entry(folder)?;
        let folder = if folder == "." { Path::new("") } else { folder };
        let contents = self.contents();
        let inside = contents.entries.keys().filter(|path| path.parent() == Some(folder));
        let listed: Vec<_> =
            inside.map(|it| Ok(Listed { path: it.clone(), is_link: false })).collect();
        Ok(Box::new(listed.into_iter()))
    }

    fn make_folder(&self, folder: &Path) -> io::Result<()> {
        for folder in folder.ancestors() {
            self.contents().entries.entry(folder.into()).or_default();
        }
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let entries = &mut self.contents().entries;
        let entry = entries.remove(from).ok_or(ErrorKind::NotFound)?;
        entries.insert(to.into(), entry);
        Ok(())
    }

    fn remove(&self, file: &Path) -> io::Result<()> {
        self.contents().entries.remove(file).map(drop).ok_or(ErrorKind::NotFound.into())
    }

    fn canonical(&self, path: &Path) -> io::Result<PathBuf> {
        self.entry(path).map(|_| path.into())
    }

    fn lock(&self, _folder: &Path) -> io::Result<Box<dyn Any>> {
        Ok(Box::new(()))
    }

    fn usual_folders(&self) -> Option<Folders> {
        None
    }
}
