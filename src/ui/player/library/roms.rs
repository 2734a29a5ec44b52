//! Asking for a ROM or a system disk that is missing, and keeping what is given.

use std::path::Path;

use anyhow::{Context, Result, anyhow};

use crate::{
    command::Command,
    open::{self, Options, missing},
    ui::{
        Intent, Player,
        menu::{Dialogue, Place, last_part},
    },
};

impl Player {
    /// Says whether the command failed for want of a ROM, and that is now being asked for.
    pub(in crate::ui::player) fn asks_for_rom(
        &mut self,
        error: &anyhow::Error,
        command: &Command,
    ) -> bool {
        let Some(need) = missing::need_behind(error) else { return false };
        log::warn!("{error:#}");
        let retry = match command {
            Command::Load(file) => Intent::Open(file.clone()),
            _ => Intent::Play(command.clone()),
        };
        self.ask(Place::Library(Dialogue::Need(need, retry.into())));
        true
    }

    pub(super) fn keep_rom(&mut self, file: &Path) -> Result<()> {
        let Options { store, data_folder, .. } = self.emulator.options();
        let home =
            data_folder.as_ref().context("there is no data folder to keep it in")?.join("roms");
        let kept = open::library::add(store, file, &home);
        let kept = kept.map_err(|error| anyhow!("{}: {}", last_part(file), error.root_cause()))?;
        kept.iter().for_each(|line| log::info!("{line}"));
        self.gallery.library.roms_have_changed();
        let retry = self.menu.as_ref().and_then(|menu| menu.waits_for_rom());
        retry.into_iter().for_each(|retry| self.carry_out(retry));
        match self.menu.as_ref().and_then(|menu| menu.waits_for_rom()) {
            Some(_) => {
                self.emulator.notify(format!("Kept {}, but more is needed", last_part(file)))
            }
            None => self.emulator.confirm(format!("Kept a copy of {}", last_part(file))),
        }
        Ok(())
    }
}
