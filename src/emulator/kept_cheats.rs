//! The cheats that the player has typed or found, in a file for each game.
//!
//! The file is JSON, since a POK file cannot hold the addresses of every machine.

use std::path::PathBuf;

use anyhow::Result;

use super::notices::Notices;
use crate::{
    cheats::Cheat,
    media::MEGABYTE,
    store::{DataFolder, Identity},
};

pub struct KeptCheats(pub DataFolder);

impl KeptCheats {
    pub fn read(&self, game: &Identity) -> Result<Vec<Cheat>> {
        let Some(file) = self.file(game) else { return Ok(Vec::new()) };
        self.0.store.read_or_default(&file, MEGABYTE as u64, |it| Ok(serde_json::from_slice(it)?))
    }

    pub fn change(
        &self,
        game: &Identity,
        notices: &mut Notices,
        change: impl FnOnce(&mut Vec<Cheat>),
    ) -> Result<()> {
        let Some(file) = self.file(game) else { return Ok(()) };
        self.0.store.update(
            &file,
            |number| format!("damaged-{number}.json"),
            |warning| notices.warn(warning),
            || self.read(game),
            |mut cheats| {
                change(&mut cheats);
                Ok(serde_json::to_vec_pretty(&cheats)?)
            },
        )
    }

    fn file(&self, game: &Identity) -> Option<PathBuf> {
        self.0.game_file("cheats", game, "cheats.json")
    }
}
