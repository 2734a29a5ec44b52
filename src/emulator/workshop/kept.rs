//! A game's edits in the data folder.

use std::path::PathBuf;

use anyhow::Result;

use crate::{
    emulator::notices::Notices,
    games::willy::world::{Edits, text},
    media::{self, MEGABYTE},
    store::{DataFolder, Identity},
};

/// Several times the text of a game in which every room and sprite has been changed.
const MAX_BYTES: u64 = 16 * MEGABYTE as u64;

pub struct KeptEdits(pub DataFolder);

impl KeptEdits {
    pub fn read(&self, game: &Identity) -> Result<Edits> {
        let Some(file) = self.file(game) else { return Ok(Edits::default()) };
        let parse = |bytes: &[u8]| Ok(text::parse_edits(&media::text::decode(bytes))?);
        self.0.store.read_or_default(&file, MAX_BYTES, parse)
    }

    /// Another window may have changed other rooms, so the file takes precedence over `earlier`,
    /// and `latest` over the file.
    pub fn add(
        &self,
        game: &Identity,
        notices: &mut Notices,
        earlier: &Edits,
        latest: &Edits,
    ) -> Result<()> {
        let Some(file) = self.file(game) else { return Ok(()) };
        self.0.store.update(
            &file,
            |number| format!("edits-unread-{number}.txt"),
            |warning| notices.warn(warning),
            || self.read(game),
            |kept| {
                let mut edits = earlier.clone();
                edits.add(kept);
                edits.add(latest.clone());
                Ok(text::print_edits(&edits).into_bytes())
            },
        )
    }

    fn file(&self, game: &Identity) -> Option<PathBuf> {
        self.0.game_file("edits", game, "edits.txt")
    }
}
