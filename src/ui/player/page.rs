//! What only the web page needs. It has buttons of its own, and may be closed without warning.

use std::path::PathBuf;

use super::Player;
use crate::{
    command::{Command, Slot, SlotCommand},
    emulator::Emulator,
    input::Key,
    ui::{
        Intent, Purpose,
        controls::Source,
        menu::Move,
        settings::{HostKey, Hotkey},
    },
};

/// A button counts as a key that no keyboard has.
fn button_for(hotkey: Hotkey) -> Source {
    Source::Keyboard(HostKey::Extra(u8::MAX - hotkey as u8))
}

impl Player {
    /// Presses or releases a hotkey directly, whatever key it is bound to.
    pub fn hold_hotkey(&mut self, hotkey: Hotkey, is_down: bool) {
        self.idle = 0;
        self.release(button_for(hotkey));
        if is_down {
            self.held.push((button_for(hotkey), Some(hotkey)));
            self.carry_out(Intent::Hotkey(hotkey));
        }
    }

    /// Presses or releases one of the machine's own keys.
    pub fn hold_key(&mut self, key: Key, is_down: bool) {
        self.idle = 0;
        if !is_down {
            self.release(Source::Picture(key));
        } else if self.is_playing() {
            self.press_key(Source::Picture(key), key);
        }
    }

    /// Unlike [`emulator`](Self::emulator), it does not wake an idle window.
    pub fn game(&self) -> &Emulator {
        &self.emulator
    }

    /// Whether the keys are the machine's.
    pub fn is_playing(&self) -> bool {
        !self.is_in_ui()
    }

    /// The host's own picker takes the place of the menu's browser of folders.
    pub fn take_file_request(&mut self) -> Option<Purpose> {
        let purpose = self.menu.as_ref()?.browses_for()?;
        self.idle = 0;
        self.make_move(Move::Back);
        Some(purpose)
    }

    pub fn give(&mut self, file: PathBuf, purpose: Purpose) {
        self.idle = 0;
        self.carry_out(purpose.intent(file));
    }

    pub fn is_in_library(&self) -> bool {
        self.gallery.is_open
    }

    pub fn is_in_menu(&self) -> bool {
        self.menu.is_some()
    }

    pub fn is_muted(&self) -> bool {
        self.setup.muted
    }

    /// Keeps all that closing would, and leaves the game running.
    pub fn keep(&mut self) {
        let outcomes = [self.save_for_resuming(), self.emulator.keep_disks()];
        outcomes.into_iter().for_each(|outcome| _ = self.report(outcome));
    }

    /// Says whether the game had a save to load.
    pub fn load_latest_save(&mut self) -> bool {
        let saved = |slot| Some((self.emulator.slot(slot)?.ok()?.saved, slot));
        let latest = Slot::all().filter_map(saved).max_by_key(|&(when, _)| when);
        let load = latest.map(|(_, slot)| Intent::Play(Command::Slot(SlotCommand::Load(slot))));
        load.map(|load| self.carry_out(load)).is_some()
    }
}
