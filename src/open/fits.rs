//! The model to use for each game, as a trial found it or as the player chose it.

use std::path::PathBuf;

use super::options::Options;
use crate::{store::Identity, system::Fit};

const MAX_BYTES: u64 = 1 << 16;

/// Without a data folder it remembers nothing. A file that cannot be read or written costs only
/// another trial, so that is no error.
pub struct RememberedFit<'a> {
    options: &'a Options,
    file: Option<PathBuf>,
}

impl<'a> RememberedFit<'a> {
    pub fn of(options: &'a Options, game: &Identity) -> Self {
        Self { options, file: options.data().game_file("models", game, "model.json") }
    }

    pub fn read(&self) -> Option<Fit> {
        let bytes = self.options.store.read_within(self.file.as_ref()?, |_| MAX_BYTES).ok()?;
        serde_json::from_slice(&bytes).ok()
    }

    pub fn keep(&self, fit: &Fit) {
        let bytes = serde_json::to_vec_pretty(fit).expect("it holds only plain values");
        if let Some(Err(error)) = self.file.as_ref().map(|it| self.options.store.keep(it, &bytes)) {
            log::warn!("{error:#}");
        }
    }

    /// The player's own choice.
    pub fn choose(&self, model: &str) {
        self.keep(&Fit { model: model.into(), is_final: true, ..self.read().unwrap_or_default() });
    }
}
