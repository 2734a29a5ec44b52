//! The page's files. JavaScript holds them, so that they outlast a module that has trapped.

use std::{
    any::Any,
    io::{self, Cursor, ErrorKind},
    path::{Path, PathBuf},
    sync::Arc,
};

use jiff::Timestamp;
use wasm_bindgen::prelude::*;

use crate::store::{Buffered, Draft, Folders, Input, Kind, Listed, Status, Store};

/// The files that the user has opened. It is the current folder, so that messages name them plainly.
const GAMES: &str = "/games";
/// ROMs here are found as the user's own are, and are forgotten with the page.
const VISIT: &str = "/visit";

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    fn read(file: &str) -> Option<Vec<u8>>;
    fn write(file: &str, bytes: &[u8]);
    fn size(file: &str) -> Option<u32>;
    /// In milliseconds since 1970.
    fn modified(file: &str) -> Option<f64>;
    /// `None` if it is no folder.
    fn list(folder: &str) -> Option<Vec<String>>;
    #[wasm_bindgen(js_name = isFolder)]
    fn is_folder(path: &str) -> bool;
    #[wasm_bindgen(js_name = makeFolder)]
    fn make_folder(folder: &str);
    fn rename(from: &str, to: &str) -> bool;
    fn remove(file: &str) -> bool;
}

#[derive(Debug)]
pub struct Files;

impl Files {
    pub fn store() -> Arc<dyn Store> {
        Arc::new(Self)
    }
}

/// The one spelling of a path: from the root, with no `.` or `..`.
fn spelt(path: &Path) -> String {
    let mut names = Vec::new();
    let path = Path::new(GAMES).join(path);
    let path = path.to_string_lossy();
    for name in path.split('/') {
        match name {
            "" | "." => {}
            ".." => _ = names.pop(),
            name => names.push(name),
        }
    }
    format!("/{}", names.join("/"))
}

fn found<T>(thing: Option<T>) -> io::Result<T> {
    thing.ok_or_else(|| io::Error::new(ErrorKind::NotFound, "No such file"))
}

impl Store for Files {
    fn open(&self, file: &Path) -> io::Result<Box<dyn Input>> {
        Ok(Box::new(Cursor::new(found(read(&spelt(file)))?)))
    }

    fn create(&self, file: &Path) -> io::Result<Box<dyn Draft>> {
        let file = spelt(file);
        if is_folder(&file) {
            return Err(ErrorKind::IsADirectory.into());
        }
        Ok(Box::new(Buffered::new(move |bytes| write(&file, &bytes))))
    }

    fn status(&self, path: &Path) -> io::Result<Status> {
        let path = spelt(path);
        let modified = modified(&path).and_then(|it| Timestamp::from_millisecond(it as i64).ok());
        let file = size(&path).map(|size| Status { kind: Kind::File, size: size.into(), modified });
        let folder = Status { kind: Kind::Folder, size: 0, modified };
        found(file.or_else(|| is_folder(&path).then_some(folder)))
    }

    fn list(&self, folder: &Path) -> io::Result<Box<dyn Iterator<Item = io::Result<Listed>>>> {
        let (names, folder) = (found(list(&spelt(folder)))?, folder.to_owned());
        let listed = move |name| Ok(Listed { path: folder.join(name), is_link: false });
        Ok(Box::new(names.into_iter().map(listed)))
    }

    fn make_folder(&self, folder: &Path) -> io::Result<()> {
        make_folder(&spelt(folder));
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        found(rename(&spelt(from), &spelt(to)).then_some(()))
    }

    fn remove(&self, file: &Path) -> io::Result<()> {
        found(remove(&spelt(file)).then_some(()))
    }

    fn canonical(&self, path: &Path) -> io::Result<PathBuf> {
        // An empty path, such as a bare machine's, is not the current folder.
        found((path != "").then_some(()))?;
        self.status(path).map(|_| spelt(path).into())
    }

    /// Each tab has a copy of the files, which only it changes during a call.
    fn lock(&self, _folder: &Path) -> io::Result<Box<dyn Any>> {
        Ok(Box::new(()))
    }

    fn usual_folders(&self) -> Option<Folders> {
        Some(Folders { config: VISIT.into(), data: VISIT.into(), cache: VISIT.into() })
    }
}
