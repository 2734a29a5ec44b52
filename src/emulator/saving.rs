//! Saving: screenshots, snapshots, states and slots, and taking back a mistake with them.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use jiff::{Timestamp, tz::TimeZone};

use super::{Emulator, Reply, Session, open::Opened};
use crate::{
    command::{Slot, SlotCommand},
    files::{self, Identity, picture},
    machine::{Export, Machine},
    media::{Medium, Written, snapshot},
    state::{State, Summary},
    video::Frame,
};

const SNAPSHOTS_REMEMBERED: usize = 32;

#[derive(Clone, Debug)]
pub struct SlotInfo {
    pub slot: Slot,
    pub saved: Timestamp,
    /// At full size.
    pub thumbnail: Frame,
    /// By the Trainer's rules.
    pub disqualified: bool,
}

/// What the last load or save displaced.
pub(super) enum Undo {
    Load { machine: Box<dyn Machine>, session: Box<Session>, opened: Opened },
    Overwrite { file: PathBuf, bytes: Vec<u8> },
}

impl Emulator {
    pub(super) fn screenshot(&mut self, file: &Path) -> Result<()> {
        let bytes = match files::extension(file).as_str() {
            "png" => picture::encode_png(self.machine.frame()),
            "scr" => match self.machine.export(Export::Screen) {
                Some(Medium::Screen(screen)) => screen.to_vec(),
                _ => bail!("the {} has no .scr screenshots; use .png", self.machine_name()),
            },
            _ => bail!("{}: a screenshot's name must end in .png or .scr", files::name(file)),
        };
        files::write_atomically(file, &bytes)?;
        self.confirm(format!("Saved {}", files::name(file)));
        Ok(())
    }

    pub(super) fn save(&mut self, file: &Path) -> Result<()> {
        let bytes = match files::extension(file).as_str() {
            "state" => self.state_bytes()?,
            "scr" => return self.screenshot(file),
            _ => self.snapshot_bytes(file).with_context(|| files::name(file))?,
        };
        self.overwrite(file, &bytes)?;
        self.confirm(format!("Saved {}", files::name(file)));
        Ok(())
    }

    fn snapshot_bytes(&mut self, file: &Path) -> Result<Vec<u8>> {
        let Some(Medium::Snapshot(snapshot)) = self.machine.export(Export::Snapshot) else {
            bail!("the {} can be saved only as a .state", self.machine_name());
        };
        let format = snapshot::Format::from_extension(&files::extension(file))
            .context("the name must end in .state, .sna, .z80 or .szx")?;
        let Written { bytes, warnings } = snapshot.write(format);
        for warning in warnings {
            self.notify(format!("{}: {warning}", files::name(file)));
        }
        self.saved_snapshots.truncate(SNAPSHOTS_REMEMBERED - 1);
        let identity =
            Identity::new(&file.file_stem().unwrap_or_default().to_string_lossy(), &bytes);
        self.saved_snapshots.push_front((identity, self.session.present().clone()));
        Ok(bytes)
    }

    /// The game and cheats that went with a snapshot, if it was saved by this process.
    pub(super) fn session_of_snapshot(&self, snapshot: &Identity) -> Option<Session> {
        let saved = self.saved_snapshots.iter().find(|(identity, _)| identity == snapshot);
        saved.map(|(_, session)| session.clone())
    }

    fn state_bytes(&self) -> Result<Vec<u8>> {
        ensure!(self.has_started(), "there is nothing to save until the program starts");
        Ok(State::new(&*self.machine, &self.title(), self.session.present()).encode())
    }

    pub(super) fn execute_slot(&mut self, command: SlotCommand) -> Result<Reply> {
        match command {
            SlotCommand::Save(slot) => {
                let (bytes, file) = (self.state_bytes()?, self.slot_file(slot)?);
                files::make_folder_for(&file)?;
                self.overwrite(&file, &bytes)?;
                self.confirm(format!("Saved in {}", slot_name(slot)));
            }
            SlotCommand::Load(slot) => {
                let file = self.slot_file(slot)?;
                ensure!(file.exists(), "{} is empty", slot_name(slot));
                self.load_slot(&file)?;
                self.confirm(format!("Loaded {}", slot_name(slot)));
            }
            SlotCommand::List => {
                self.slot_file(Slot::Quick)?;
                let line = |it: SlotInfo| {
                    let time = it.saved.to_zoned_datetime(TimeZone::system());
                    format!("{:<6}{}", it.slot.to_string(), time.strftime("%F %T"))
                };
                return Ok(self.slots().into_iter().map(line).collect());
            }
        }
        Ok(Reply::new())
    }

    /// This game's slots that hold a sound state.
    pub fn slots(&self) -> Vec<SlotInfo> {
        Slot::all().filter_map(|slot| self.slot(slot)).collect()
    }

    pub fn slot(&self, slot: Slot) -> Option<SlotInfo> {
        let file = self.slot_file(slot).ok()?;
        let saved = fs::metadata(&file).ok()?.modified().ok()?.try_into().ok()?;
        let summary = Summary::decode(&files::read(&file).ok()?).ok()?;
        let disqualified = summary.session::<Session>().ok()?.cheats.is_disqualified();
        Some(SlotInfo { slot, saved, thumbnail: summary.picture, disqualified })
    }

    fn slot_file(&self, slot: Slot) -> Result<PathBuf> {
        let folder = self.data_folder().context("slots need a data folder: give --data-dir")?;
        let game = self.session.present().game.folder_in(&folder.join("slots"));
        Ok(game.join(format!("{slot}.state")))
    }

    /// Keeps the game for the next start to offer. Does nothing without a data folder.
    pub fn save_on_exit(&mut self) -> Result<()> {
        if !self.has_started() {
            return Ok(());
        }
        let Ok(file) = self.slot_file(Slot::Exit) else { return Ok(()) };
        files::keep(&file, &self.state_bytes()?)
    }

    /// Finishes all that is being written.
    pub fn close(&mut self) -> Result<()> {
        let disks = self.keep_settled_disks();
        let trace = self.finish_trace().map(drop);
        self.finish_recordings().and(disks).and(trace)
    }

    pub(super) fn overwrite(&mut self, file: &Path, bytes: &[u8]) -> Result<()> {
        let earlier = file.is_file().then(|| files::read(file).ok()).flatten();
        files::write_atomically(file, bytes)?;
        if let Some(bytes) = earlier {
            self.undo = Some(Undo::Overwrite { file: file.into(), bytes });
        }
        Ok(())
    }

    /// What [`Command::Undo`](crate::command::Command::Undo) would take back: `load` or `save`.
    pub fn undoable(&self) -> Option<&'static str> {
        self.undo.as_ref().map(|undo| match undo {
            Undo::Load { .. } => "load",
            Undo::Overwrite { .. } => "save",
        })
    }

    /// Undoing can itself be undone.
    pub(super) fn undo(&mut self) -> Result<()> {
        match self.undo.take().context("there is nothing to undo")? {
            Undo::Load { machine, session, opened } => {
                self.take_on(machine, *session, opened)?;
                self.confirm("Took the load back");
            }
            Undo::Overwrite { file, bytes } => {
                if let Err(error) = self.overwrite(&file, &bytes) {
                    self.undo = Some(Undo::Overwrite { file, bytes });
                    return Err(error);
                }
                self.confirm("Brought the earlier save back");
            }
        }
        Ok(())
    }
}

fn slot_name(slot: Slot) -> String {
    match slot {
        Slot::Numbered(number) => format!("slot {number}"),
        Slot::Quick | Slot::Exit => format!("the {slot} slot"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::emulator::Options;

    #[test]
    fn the_machine_that_stands_in_during_a_boot_is_not_saved() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("early.state");
        let options = Options { is_watched: true, ..Options::default() };
        let mut emulator = Emulator::open(Some(Path::new("mines")), options).unwrap();
        let refusal = emulator.save(&file).unwrap_err().to_string();
        assert_eq!(refusal, "there is nothing to save until the program starts");
        assert!(!file.exists());
    }
}
