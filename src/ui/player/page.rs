//! What a host needs that has buttons of its own, and may be closed without warning.

use super::Player;
use crate::{
    command::{Command, Slot, SlotCommand},
    emulator::Emulator,
    input::Key,
    ui::{
        Intent,
        controls::Source,
        settings::{HostKey, Hotkey},
    },
};

/// A button counts as a key that no keyboard has.
fn button_for(hotkey: Hotkey) -> Source {
    Source::Keyboard(HostKey::Extra(u8::MAX - hotkey as u8))
}

impl Player {
    /// Whatever key it is bound to, and whichever keys the machine has.
    pub fn hold_hotkey(&mut self, hotkey: Hotkey, is_down: bool) {
        self.idle = 0;
        self.release(button_for(hotkey));
        if is_down {
            self.held.push((button_for(hotkey), Some(hotkey)));
            self.carry_out(Intent::Hotkey(hotkey));
        }
    }

    /// One of the machine's own.
    pub fn hold_key(&mut self, key: Key, is_down: bool) {
        self.idle = 0;
        if !is_down {
            self.release(Source::Picture(key));
        } else if !self.is_away() {
            self.press_key(Source::Picture(key), key);
        }
    }

    /// Unlike [`emulator`](Self::emulator), it lets the window doze on.
    pub fn game(&self) -> &Emulator {
        &self.emulator
    }

    pub fn is_in_menu(&self) -> bool {
        self.is_away()
    }

    pub fn is_muted(&self) -> bool {
        self.setup.muted
    }

    /// Keeps all that closing would, and leaves the game running.
    pub fn keep(&mut self) {
        let outcomes = [self.keep_for_next_time(), self.emulator.keep_disks()];
        outcomes.into_iter().for_each(|outcome| _ = self.report(outcome));
    }

    /// Says whether the game had one.
    pub fn load_latest_save(&mut self) -> bool {
        let saved = |slot| Some((self.emulator.slot(slot)?.ok()?.saved, slot));
        let latest = Slot::all().filter_map(saved).max_by_key(|&(when, _)| when);
        let load = latest.map(|(_, slot)| Intent::Play(Command::Slot(SlotCommand::Load(slot))));
        load.map(|load| self.carry_out(load)).is_some()
    }
}
