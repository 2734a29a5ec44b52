//! A game's edits in the data folder.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Result, anyhow};

use crate::{
    games::willy::world::{Edits, text},
    media,
    store::{self, Identity, Store},
};

pub struct KeptEdits {
    store: Arc<dyn Store>,
    data_folder: Option<PathBuf>,
}

impl KeptEdits {
    pub fn new(store: Arc<dyn Store>, data_folder: Option<&Path>) -> Self {
        Self { store, data_folder: data_folder.map(Path::to_owned) }
    }

    pub fn read(&self, game: &Identity) -> Result<Edits> {
        self.file(game).map_or(Ok(Edits::default()), |file| self.read_file(&file))
    }

    /// Merges with the file, in which another window may have changed other rooms. A file that
    /// cannot be read is set aside, and its new name is returned.
    pub fn add(&self, game: &Identity, all: &Edits, latest: &Edits) -> Result<Option<PathBuf>> {
        let Some(file) = self.file(game) else { return Ok(None) };
        let _lock = self.store.lock_folder_of(&file)?;
        let (mut edits, mut aside) = (all.clone(), None);
        match self.read_file(&file) {
            Ok(kept) => edits.add(kept),
            Err(_) => {
                aside = Some(self.store.set_aside(&file, |it| format!("edits-unread-{it}.txt"))?)
            }
        }
        edits.add(latest.clone());
        self.store.write(&file, text::print_edits(&edits).as_bytes()).map(|()| aside)
    }

    fn file(&self, game: &Identity) -> Option<PathBuf> {
        let parent = self.data_folder.as_ref()?.join("edits");
        Some(game.folder_in(&*self.store, &parent).join("edits.txt"))
    }

    fn read_file(&self, file: &Path) -> Result<Edits> {
        if !self.store.exists(file) {
            return Ok(Edits::default());
        }
        let edits = text::parse_edits(&media::text::decode(&self.store.read(file)?));
        edits.map_err(|error| anyhow!("{}: {error}", store::name(file)))
    }
}
