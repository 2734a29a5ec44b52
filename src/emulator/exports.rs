//! The running game as a file: a state, a snapshot or a screenshot.

use std::{collections::VecDeque, path::Path};

use anyhow::{Context, Result, bail, ensure};

use super::{notices::Notices, play::Play, workshop::Workshop};
use crate::{
    machine::Export,
    media::{Medium, Written, png, text},
    open::Session,
    state::{Bases, State},
    store::{self, Identity},
};

const MAX_SNAPSHOTS: usize = 32;

/// The sessions of the latest snapshots, which the files cannot hold, in case they are loaded again.
#[derive(Default)]
pub struct Exports(VecDeque<(Identity, Session)>);

impl Exports {
    /// The bytes of a file that has this name.
    pub fn save(
        &mut self,
        file: &Path,
        play: &Play,
        workshop: &Workshop,
        notices: &mut Notices,
    ) -> Result<Vec<u8>> {
        match store::extension(file).as_str() {
            "state" => state(play, Bases::Inside),
            "scr" => screenshot(file, play),
            "tap" if workshop.has_game(play) => workshop.tape(play, file),
            _ => self.snapshot(file, play, notices).with_context(|| store::name(file)),
        }
    }

    /// The game and cheats that went with a snapshot, if it was saved by this process.
    pub fn session_of(&self, snapshot: &Identity) -> Option<Session> {
        let saved = self.0.iter().find(|(identity, _)| identity == snapshot);
        saved.map(|(_, session)| session.clone())
    }

    fn snapshot(&mut self, file: &Path, play: &Play, notices: &mut Notices) -> Result<Vec<u8>> {
        let Some(Medium::Snapshot(snapshot)) = play.machine().export(Export::Snapshot) else {
            bail!("the {} can be saved only as a .state", play.machine_name());
        };
        let (extension, known) =
            (store::extension(file), [&["state"], snapshot.extensions()].concat());
        ensure!(known.contains(&&*extension), "the name must end in {}", text::extensions(&known));
        let Written { bytes, warnings } = snapshot.to_file(&extension)?;
        notices.warn_of(warnings.iter().map(|warning| format!("{}: {warning}", store::name(file))));
        let identity =
            Identity::new(&file.file_stem().unwrap_or_default().to_string_lossy(), &bytes);
        self.0.truncate(MAX_SNAPSHOTS - 1);
        self.0.push_front((identity, play.session().clone()));
        Ok(bytes)
    }
}

pub fn state(play: &Play, bases: Bases) -> Result<Vec<u8>> {
    let session = play.session();
    Ok(State::new(play.machine(), &session.game.title(), session).encode(bases)?)
}

pub fn screenshot(file: &Path, play: &Play) -> Result<Vec<u8>> {
    match store::extension(file).as_str() {
        "png" => Ok(png::encode(play.machine().frame())),
        "scr" => match play.machine().export(Export::Screen) {
            Some(Medium::Screen(screen)) => Ok(screen.to_vec()),
            _ => bail!("the {} has no .scr screenshots; use .png", play.machine_name()),
        },
        _ => bail!("{}: a screenshot's name must end in .png or .scr", store::name(file)),
    }
}
