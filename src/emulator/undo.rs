//! Taking back the last load, or the last overwriting or deletion of a save.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::{open::Game, store::Store};

/// What the last load or save displaced.
pub enum Displaced {
    Game(Box<Game>),
    File { file: PathBuf, bytes: Vec<u8>, was_deleted: bool },
}

#[derive(Default)]
pub struct Undo(Option<Displaced>);

impl Undo {
    /// What would be taken back: `load`, `save` or `deletion`.
    pub fn kind(&self) -> Option<&'static str> {
        self.0.as_ref().map(|displaced| match displaced {
            Displaced::Game(_) => "load",
            Displaced::File { was_deleted: false, .. } => "save",
            Displaced::File { was_deleted: true, .. } => "deletion",
        })
    }

    pub fn take(&mut self) -> Option<Displaced> {
        self.0.take()
    }

    pub fn hold(&mut self, displaced: Displaced) {
        self.0 = Some(displaced);
    }

    /// Writes a file, and holds on to any that it replaces.
    pub fn overwrite(&mut self, store: &dyn Store, file: &Path, bytes: &[u8]) -> Result<()> {
        let earlier = store.is_file(file).then(|| store.read(file).ok()).flatten();
        store.write(file, bytes)?;
        if let Some(bytes) = earlier {
            self.hold(Displaced::File { file: file.into(), bytes, was_deleted: false });
        }
        Ok(())
    }
}
