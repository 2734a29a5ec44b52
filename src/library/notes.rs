//! What the library keeps in the data folder.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::store::{self, Store};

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
