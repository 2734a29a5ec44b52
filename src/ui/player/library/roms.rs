//! Asking for a ROM or a system disk that is missing, and keeping what is given.

use std::path::Path;

use anyhow::{Context, Result, anyhow};

use crate::{
    command::Command,
    open::{self, Options, missing},
    ui::{
        Intent, Player,
        menu::{Dialogue, Menu, Place, last_part},
    },
};

impl Player {
    /// Whether the page that asks for a ROM is open.
    pub fn waits_for_rom(&self) -> bool {
        self.menu.as_ref().and_then(Menu::retry_after_rom).is_some()
    }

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
        if let Some(retry) = self.menu.as_ref().and_then(Menu::retry_after_rom) {
            self.carry_out(retry);
        }
        if self.waits_for_rom() {
            self.emulator.notify(format!("Kept {}, but more is needed", last_part(file)));
        } else {
            self.emulator.confirm(format!("Kept a copy of {}", last_part(file)));
        }
        Ok(())
    }
}
