//! The folder in which Orangery keeps its own files. `docs/states.md` lists what is in it.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{Identity, Store};

/// A run may have no data folder. Every path is then `None`, and nothing is kept.
#[derive(Clone)]
pub struct DataFolder {
    pub store: Arc<dyn Store>,
    root: Option<PathBuf>,
}

impl DataFolder {
    pub fn new(store: Arc<dyn Store>, root: Option<&Path>) -> Self {
        Self { store, root: root.map(Path::to_owned) }
    }

    pub fn is_in_use(&self) -> bool {
        self.root.is_some()
    }

    pub fn path(&self, name: &str) -> Option<PathBuf> {
        Some(self.root.as_ref()?.join(name))
    }

    /// `AREA/TITLE-DIGEST`
    pub fn game_folder(&self, area: &str, game: &Identity) -> Option<PathBuf> {
        Some(game.folder_in(&*self.store, &self.path(area)?))
    }

    /// `AREA/TITLE-DIGEST/NAME`
    pub fn game_file(&self, area: &str, game: &Identity, name: &str) -> Option<PathBuf> {
        Some(self.game_folder(area, game)?.join(name))
    }
}
