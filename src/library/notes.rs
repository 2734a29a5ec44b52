//! What the library keeps in the data folder: its folders, and what was played.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::Library;
use crate::store::{self, Identity, Store};

/// The field names are those of a stored file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Notes {
    pub folders: Vec<PathBuf>,
    /// For each file that was played, the digest under which it was saved. An archive may hold
    /// several games, and only playing it shows which.
    pub played: BTreeMap<PathBuf, u64>,
}

impl Notes {
    pub fn read(store: &dyn Store, file: &Path) -> Result<Self> {
        if !store.exists(file) {
            return Ok(Self::default());
        }
        serde_json::from_slice(&store.read(file)?).with_context(|| store::name(file))
    }

    /// Starts from what the file holds now, which another instance may have changed. A file that
    /// cannot be read is set aside.
    pub fn change(store: &dyn Store, file: &Path, change: impl FnOnce(&mut Self)) -> Result<Self> {
        let _lock = store.lock_folder_of(file)?;
        let earlier = Self::read(store, file).or_else(|_| {
            let name = |number| format!("library-unreadable-{number}.json");
            store.set_aside(file, name).map(|_| Self::default())
        })?;
        let mut notes = earlier.clone();
        change(&mut notes);
        if notes != earlier {
            store.write(file, &serde_json::to_vec_pretty(&notes)?)?;
        }
        Ok(notes)
    }
}

impl Library {
    pub fn folders(&self) -> &[PathBuf] {
        &self.notes.folders
    }

    /// Gives the folder as it is kept.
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
        &*self.options.store
    }

    fn notes_file(&self) -> Option<PathBuf> {
        Some(self.data_folder.as_ref()?.join("library.json"))
    }

    pub(super) fn read_notes(&mut self) -> Result<()> {
        if let Some(file) = self.notes_file() {
            self.notes = Notes::read(self.store(), &file)?;
        }
        Ok(())
    }

    fn change_notes(&mut self, change: impl FnOnce(&mut Notes)) -> Result<()> {
        match self.notes_file() {
            Some(file) => {
                let notes = Notes::change(self.store(), &file, change);
                self.notes = notes.context("the library's list cannot be kept")?;
            }
            None => change(&mut self.notes),
        }
        Ok(())
    }
}
