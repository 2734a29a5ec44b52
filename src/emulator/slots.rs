//! Each game's states in the data folder.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result, ensure};
use jiff::{Timestamp, tz::TimeZone};

use super::{
    exports,
    notices::{Notices, Reply},
    play::Play,
    undo::{Displaced, Undo},
};
use crate::{
    command::Slot,
    open::Session,
    state::{Bases, Summary},
    store::{self, Identity, Status, Store, bases},
    video::Frame,
};

#[derive(Clone, Debug)]
pub struct SlotInfo {
    pub saved: Timestamp,
    /// At full size.
    pub thumbnail: Frame,
    /// By the Trainer's rules.
    pub disqualified: bool,
}

pub struct Slots {
    store: Arc<dyn Store>,
    data_folder: Option<PathBuf>,
    /// The running game's exit slot as it was when the game began, or was last saved there.
    exit_slot: Option<Status>,
}

impl Slots {
    pub fn new(store: Arc<dyn Store>, data_folder: Option<&Path>) -> Self {
        Self { store, data_folder: data_folder.map(Path::to_owned), exit_slot: None }
    }

    pub fn follow_game(&mut self, game: &Identity) {
        self.exit_slot =
            self.file(game, Slot::Exit).ok().and_then(|it| self.store.status(&it).ok());
    }

    pub fn save(
        &self,
        slot: Slot,
        play: &Play,
        undo: &mut Undo,
        notices: &mut Notices,
    ) -> Result<()> {
        let file = self.file(&play.session().game, slot)?;
        let _lock = self.store.lock_folder_of(&file)?;
        let bytes = self.prepare(&file, slot, play, notices)?;
        undo.overwrite(&*self.store, &file, &bytes)?;
        notices.confirm(format!("Saved in {}", name(slot)));
        Ok(())
    }

    pub fn delete(
        &self,
        game: &Identity,
        slot: Slot,
        undo: &mut Undo,
        notices: &mut Notices,
    ) -> Result<()> {
        let file = self.filled(game, slot)?;
        let _lock = self.store.lock_folder_of(&file)?;
        let bytes = self.store.read(&file)?;
        self.store.remove(&file).map_err(|cause| store::failure(&file, &cause))?;
        undo.hold(Displaced::Deleted { file, bytes });
        notices.confirm(format!("Emptied {}", name(slot)));
        Ok(())
    }

    /// A game that was rebuilt while it ran leaves its slots to the latest build too.
    pub fn hand_on(&self, play: &Play) -> Result<()> {
        let (game, Some(heir)) = (&play.session().game, &play.opened.rebuilt_as) else {
            return Ok(());
        };
        let (Ok(from), Ok(to)) = (self.folder(game), self.folder(heir)) else { return Ok(()) };
        for file in self.store.paths_in(&from).into_iter().filter(|it| self.store.is_file(it)) {
            let copy = to.join(file.file_name().unwrap_or_default());
            if !self.store.exists(&copy) {
                self.store.keep(&copy, &self.store.read(&file)?)?;
            }
        }
        Ok(())
    }

    /// Keeps the game for the next start to offer. Does nothing without a data folder.
    pub fn save_on_exit(&mut self, play: &Play, notices: &mut Notices) -> Result<()> {
        let Ok(file) = self.file(&play.session().game, Slot::Exit) else { return Ok(()) };
        let _lock = self.store.lock_folder_of(&file)?;
        let bytes = self.prepare(&file, Slot::Exit, play, notices)?;
        if self.store.status(&file).is_ok_and(|status| Some(status) != self.exit_slot) {
            let aside =
                self.store.set_aside(&file, |number| format!("exit-earlier-{number}.state"))?;
            notices.warn(format!(
                "another Orangery left this game meanwhile, in {}",
                store::name(&aside)
            ));
        }
        self.store.write(&file, &bytes)?;
        self.follow_game(&play.session().game);
        Ok(())
    }

    /// The file of a slot that is not empty.
    pub fn filled(&self, game: &Identity, slot: Slot) -> Result<PathBuf> {
        let file = self.file(game, slot)?;
        ensure!(self.store.exists(&file), "{} is empty", name(slot));
        Ok(file)
    }

    /// `None` for an empty slot.
    pub fn info(&self, game: &Identity, slot: Slot) -> Option<Result<SlotInfo>> {
        let file = self.file(game, slot).ok()?;
        let saved = self.store.status(&file).ok()?.modified.unwrap_or_default();
        Some(self.summary(&file).and_then(|summary| {
            let disqualified = summary.session::<Session>()?.cheats.is_disqualified();
            Ok(SlotInfo { saved, thumbnail: summary.picture, disqualified })
        }))
    }

    pub fn list(&self, game: &Identity) -> Result<Reply> {
        self.file(game, Slot::Quick)?;
        let line = |slot: Slot| {
            let about = match self.info(game, slot)? {
                Ok(info) => {
                    info.saved.to_zoned_datetime(TimeZone::system()).strftime("%F %T").to_string()
                }
                Err(error) => format!("unreadable: {error:#}"),
            };
            Some(format!("{:<6}{about}", slot.to_string()))
        };
        Ok(Slot::all().filter_map(line).collect())
    }

    /// Readies the folder for a new state, and gives its bytes. A slot that cannot be read, such
    /// as a later version's, is moved out of the way.
    fn prepare(
        &self,
        file: &Path,
        slot: Slot,
        play: &Play,
        notices: &mut Notices,
    ) -> Result<Vec<u8>> {
        let bytes = exports::state(play, Bases::Apart)?;
        if let Some(Err(error)) = self.info(&play.session().game, slot) {
            let aside =
                self.store.set_aside(file, |number| format!("{slot}-unreadable-{number}.state"))?;
            notices.warn(format!(
                "{} could not be read ({error:#}), and is now {}",
                name(slot),
                store::name(&aside)
            ));
        }
        let (folder, disks) = (file.parent().unwrap_or(file), play.machine().capture().hard_disks);
        // The state that is about to be replaced still counts, so that it can be brought back.
        bases::prune(&*self.store, folder, || {
            let states = self
                .store
                .paths_in(folder)
                .into_iter()
                .filter(|it| store::extension(it) == "state");
            let theirs: Option<Vec<_>> =
                states.map(|it| Some(self.summary(&it).ok()?.bases)).collect();
            Some(
                theirs?
                    .into_iter()
                    .flatten()
                    .chain(disks.iter().map(|it| it.base_digest()))
                    .collect(),
            )
        });
        disks.iter().try_for_each(|disk| bases::keep(&*self.store, folder, disk))?;
        Ok(bytes)
    }

    fn summary(&self, file: &Path) -> Result<Summary> {
        Ok(Summary::decode(&self.store.read(file)?)?)
    }

    fn file(&self, game: &Identity, slot: Slot) -> Result<PathBuf> {
        Ok(self.folder(game)?.join(format!("{slot}.state")))
    }

    fn folder(&self, game: &Identity) -> Result<PathBuf> {
        let folder =
            self.data_folder.as_ref().context("slots need a data folder: give --data-dir")?;
        Ok(game.folder_in(&*self.store, &folder.join("slots")))
    }
}

pub fn name(slot: Slot) -> String {
    match slot {
        Slot::Numbered(number) => format!("slot {number}"),
        Slot::Quick | Slot::Exit => format!("the {slot} slot"),
    }
}
