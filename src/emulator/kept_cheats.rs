//! The cheats that the player has typed or found, in a file for each game.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result};

use super::notices::Notices;
use crate::{
    cheats::Cheat,
    media::MEGABYTE,
    store::{self, Identity, Store},
};

/// Without a data folder it keeps nothing. A POK file could not hold the addresses of every machine.
pub struct KeptCheats {
    store: Arc<dyn Store>,
    folder: Option<PathBuf>,
}

impl KeptCheats {
    pub fn new(store: Arc<dyn Store>, data_folder: Option<&Path>) -> Self {
        Self { store, folder: data_folder.map(|data| data.join("cheats")) }
    }

    pub fn read(&self, game: &Identity) -> Result<Vec<Cheat>> {
        let Some(file) = self.file(game).filter(|file| self.store.exists(file)) else {
            return Ok(Vec::new());
        };
        let bytes = self.store.read_within(&file, |_| MEGABYTE as u64)?;
        serde_json::from_slice(&bytes).with_context(|| store::name(&file))
    }

    /// A file that cannot be read is moved out of the way.
    pub fn change(
        &self,
        game: &Identity,
        notices: &mut Notices,
        change: impl FnOnce(&mut Vec<Cheat>),
    ) -> Result<()> {
        let Some(file) = self.file(game) else { return Ok(()) };
        let _lock = self.store.lock_folder_of(&file)?;
        let mut cheats = self.read(game).or_else(|error| {
            let aside = self.store.set_aside(&file, |number| format!("damaged-{number}.json"))?;
            notices.warn(format!("{error:#}; those cheats are now in {}", store::name(&aside)));
            anyhow::Ok(Vec::new())
        })?;
        change(&mut cheats);
        self.store.write(&file, &serde_json::to_vec_pretty(&cheats)?)
    }

    fn file(&self, game: &Identity) -> Option<PathBuf> {
        Some(game.folder_in(&*self.store, self.folder.as_ref()?).join("cheats.json"))
    }
}
