//! What the library keeps in the data folder: its folders, and what was played.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::Library;
use crate::store::{self, Identity, Store};

const FILE: &str = "library.json";
const MAX_BYTES: u64 = 1 << 26;

/// The field names are those of a stored file.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Notes {
    pub folders: Vec<PathBuf>,
    /// For each file that was played, the digest under which it was saved. An archive may hold
    /// several games, and only playing it shows which.
    pub played: BTreeMap<PathBuf, u64>,
}

fn read(store: &dyn Store, file: &Path) -> Result<Notes> {
    store.read_or_default(file, MAX_BYTES, |bytes| Ok(serde_json::from_slice(bytes)?))
}

impl Library {
    pub fn folders(&self) -> &[PathBuf] {
        &self.notes.folders
    }

    /// Returns the folder's canonical path.
    pub fn add_folder(&mut self, folder: &Path) -> Result<PathBuf> {
        let store = self.store();
        let folder = store.canonical(folder).map_err(|cause| store::failure(folder, &cause))?;
        store.list(&folder).map(drop).map_err(|cause| store::failure(&folder, &cause))?;
        ensure!(folder.to_str().is_some(), "{}: its name is not in Unicode", store::name(&folder));
        self.change_notes(|notes| {
            if !notes.folders.contains(&folder) {
                notes.folders.push(folder.clone());
            }
        })?;
        Ok(folder)
    }

    /// Its files stay where they are, and its games keep their saves.
    pub fn remove_folder(&mut self, folder: &Path) -> Result<()> {
        self.change_notes(|notes| notes.folders.retain(|it| it != folder))?;
        let is_gone = |path: &&PathBuf| {
            path.starts_with(folder) && !self.folders().iter().any(|it| path.starts_with(it))
        };
        self.catalogue.places.keys().filter(is_gone).for_each(|path| self.cache.forget(path));
        Ok(())
    }

    /// `file` is as the list of recent files has it.
    pub fn note_played(&mut self, file: &Path, game: &Identity) -> Result<()> {
        self.change_notes(|notes| _ = notes.played.insert(file.into(), game.digest()))
    }

    fn store(&self) -> &dyn Store {
        &*self.data.store
    }

    pub(super) fn read_notes(&mut self) -> Result<()> {
        if let Some(file) = self.data.path(FILE) {
            self.notes = read(self.store(), &file)?;
        }
        Ok(())
    }

    /// Starts from what the file holds now, which another instance may have changed.
    fn change_notes(&mut self, change: impl FnOnce(&mut Notes)) -> Result<()> {
        let Some(file) = self.data.path(FILE) else {
            change(&mut self.notes);
            return Ok(());
        };
        let (store, mut notes) = (&*self.data.store, Notes::default());
        let aside_name = |number| format!("library-unreadable-{number}.json");
        let warn = |warning| self.warnings.push(warning);
        let change = |earlier| {
            notes = earlier;
            change(&mut notes);
            Ok(serde_json::to_vec_pretty(&notes)?)
        };
        let kept = store.update(&file, aside_name, warn, || read(store, &file), change);
        kept.context("the library's list cannot be kept")?;
        self.notes = notes;
        Ok(())
    }
}
