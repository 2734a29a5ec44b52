//! Each game's states in the data folder.

use std::path::{Path, PathBuf};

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
    media::HardDisk,
    open::Session,
    state::{Bases, Summary},
    store::{self, DataFolder, Identity, Status, bases},
    video::Frame,
};

#[derive(Clone, Debug)]
pub struct SlotInfo {
    pub saved: Timestamp,
    /// At full size.
    pub thumbnail: Frame,
    /// Whether the game has had help that disqualifies it.
    pub disqualified: bool,
}

pub struct Slots {
    data: DataFolder,
    /// The running game's exit slot as it was when the game began, or was last saved there.
    exit_slot: Option<Status>,
}

impl Slots {
    pub fn new(data: DataFolder) -> Self {
        Self { data, exit_slot: None }
    }

    pub fn follow_game(&mut self, game: &Identity) {
        self.exit_slot =
            self.file(game, Slot::Exit).ok().and_then(|it| self.data.store.status(&it).ok());
    }

    pub fn save(
        &self,
        slot: Slot,
        play: &Play,
        undo: &mut Undo,
        notices: &mut Notices,
    ) -> Result<()> {
        let file = self.file(&play.session().game, slot)?;
        let _lock = self.data.store.lock_folder_of(&file)?;
        let bytes = self.prepare(&file, slot, play, notices)?;
        undo.overwrite(&*self.data.store, &file, &bytes)?;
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
        let _lock = self.data.store.lock_folder_of(&file)?;
        let bytes = self.data.store.read(&file)?;
        self.data.store.remove(&file).map_err(|cause| store::failure(&file, &cause))?;
        undo.hold(Displaced::File { file, bytes, was_deleted: true });
        notices.confirm(format!("Emptied {}", name(slot)));
        Ok(())
    }

    /// If the file was rebuilt while it ran, copies its slots to the latest build.
    pub fn copy_to_latest_build(&self, play: &Play) -> Result<()> {
        let (game, Some(latest)) = (&play.session().game, &play.opened.rebuilt_as) else {
            return Ok(());
        };
        let (Ok(from), Ok(to)) = (self.folder(game), self.folder(latest)) else { return Ok(()) };
        for file in
            self.data.store.paths_in(&from).into_iter().filter(|it| self.data.store.is_file(it))
        {
            let copy = to.join(file.file_name().unwrap_or_default());
            if !self.data.store.exists(&copy) {
                self.data.store.keep(&copy, &self.data.store.read(&file)?)?;
            }
        }
        Ok(())
    }

    /// Keeps the game for the next start to offer. Does nothing without a data folder.
    pub fn save_on_exit(&mut self, play: &Play, notices: &mut Notices) -> Result<()> {
        let Ok(file) = self.file(&play.session().game, Slot::Exit) else { return Ok(()) };
        let _lock = self.data.store.lock_folder_of(&file)?;
        let bytes = self.prepare(&file, Slot::Exit, play, notices)?;
        if self.data.store.status(&file).is_ok_and(|status| Some(status) != self.exit_slot) {
            let aside = self
                .data
                .store
                .set_aside(&file, |number| format!("exit-earlier-{number}.state"))?;
            notices.warn(format!(
                "another Orangery left this game meanwhile, in {}",
                store::name(&aside)
            ));
        }
        self.data.store.write(&file, &bytes)?;
        self.follow_game(&play.session().game);
        Ok(())
    }

    /// The file of a slot that is not empty.
    pub fn filled(&self, game: &Identity, slot: Slot) -> Result<PathBuf> {
        let file = self.file(game, slot)?;
        ensure!(self.data.store.exists(&file), "{} is empty", name(slot));
        Ok(file)
    }

    /// `None` for an empty slot.
    pub fn info(&self, game: &Identity, slot: Slot) -> Option<Result<SlotInfo>> {
        let file = self.file(game, slot).ok()?;
        let saved = self.data.store.status(&file).ok()?.modified.unwrap_or_default();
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
            let aside = self
                .data
                .store
                .set_aside(file, |number| format!("{slot}-unreadable-{number}.state"))?;
            notices.warn(format!(
                "{} could not be read ({error:#}), and is now {}",
                name(slot),
                store::name(&aside)
            ));
        }
        let (folder, disks) = (store::folder_of(file), play.machine().capture().hard_disks);
        bases::prune(&*self.data.store, folder, || self.bases_in_use(folder, &disks));
        disks.iter().try_for_each(|disk| bases::keep(&*self.data.store, folder, disk))?;
        Ok(bytes)
    }

    /// The state that is about to be replaced still counts, so that `undo` can bring it back.
    fn bases_in_use(&self, folder: &Path, running: &[HardDisk]) -> Option<Vec<u64>> {
        let mut digests: Vec<_> = running.iter().map(HardDisk::base_digest).collect();
        for file in
            self.data.store.paths_in(folder).iter().filter(|it| store::extension(it) == "state")
        {
            digests.extend(self.summary(file).ok()?.bases);
        }
        Some(digests)
    }

    fn summary(&self, file: &Path) -> Result<Summary> {
        Ok(Summary::decode(&self.data.store.read(file)?)?)
    }

    fn file(&self, game: &Identity, slot: Slot) -> Result<PathBuf> {
        Ok(self.folder(game)?.join(format!("{slot}.state")))
    }

    fn folder(&self, game: &Identity) -> Result<PathBuf> {
        self.data.game_folder("slots", game).context("slots need a data folder: give --data-dir")
    }
}

pub fn name(slot: Slot) -> String {
    match slot {
        Slot::Numbered(number) => format!("slot {number}"),
        Slot::Quick | Slot::Exit => format!("the {slot} slot"),
    }
}
