//! The Spectrum's keys and switches, as scripts and the window see them.

use super::{Spectrum, keyboard::Keyboard, layout};
use crate::{
    cpu::z80::InterruptMode,
    input::Key,
    machine::{Controls, KeyCap, Switch, SwitchTable},
};

/// How long ago, in frames, a read of the keyboard or joystick still counts. A BEEP in a BASIC
/// program stops the keyboard being scanned for a while.
const RECENT_FRAMES: u64 = 50;

impl Spectrum {
    pub(super) fn update_keyboard(&mut self) {
        let keys = self.held_keys.iter().chain(self.typist.keys()).copied();
        self.board.keyboard = Keyboard::holding(keys, self.board.switches.joystick);
        self.board.mouse.hold(&self.held_keys);
    }

    fn is_recent(&self, frame: Option<u64>) -> bool {
        frame.is_some_and(|frame| self.board.frames.saturating_sub(frame) < RECENT_FRAMES)
    }
}

impl Controls for Spectrum {
    fn has_key(&self, key: Key) -> bool {
        Keyboard::has(key) || key.is_mouse_button() && self.board.switches.mouse
    }

    fn reads_mouse(&self) -> bool {
        self.board.switches.mouse && self.board.mouse.in_use
    }

    fn pointer_is_moving(&self) -> bool {
        self.board.mouse.is_moving()
    }

    fn is_pasting(&self) -> bool {
        self.paste.is_some()
    }

    fn chords_for(&self, character: char) -> Vec<Vec<Key>> {
        layout::chords_for(character)
    }

    fn keys_for_host(&self, key: Key, character: Option<char>) -> Vec<Key> {
        let typing = self.reads_typing();
        // In a game, Shift and 6 are two keys rather than a `^`.
        let is_game_key = !typing && layout::place(key).is_some();
        let symbol = character.filter(|&character| !character.is_alphanumeric() && !is_game_key);
        match (key, symbol.map(layout::chords_for).as_deref()) {
            (Key::Up, _) if !typing => vec![Key::JoyUp],
            (Key::Down, _) if !typing => vec![Key::JoyDown],
            (Key::Left, _) if !typing => vec![Key::JoyLeft],
            (Key::Right, _) if !typing => vec![Key::JoyRight],
            (Key::Alt | Key::RightAlt, _) if !typing => vec![Key::JoyFire],
            (_, Some([chord])) => chord.clone(),
            (_, Some([_, _])) => Vec::new(),
            _ => layout::chord(key).collect(),
        }
    }

    fn reads_typing(&self) -> bool {
        self.cpu.interrupt_mode != InterruptMode::Two
            && self.is_recent(self.keyboard_scanned)
            && !self.is_recent(self.board.kempston_read)
    }

    fn keys_unread(&self) -> bool {
        !self.board.keyboard.seen
    }

    fn programs_scan_keys(&self) -> bool {
        true
    }

    /// The ROM forgets a key after five frames; the 128K's editor is slower to take the next.
    fn key_up_frames(&self) -> u32 {
        if self.board.model.has_128k() { 10 } else { 6 }
    }

    fn key_caps(&self) -> Vec<Vec<KeyCap>> {
        layout::key_caps()
    }

    fn switches(&self) -> Vec<Switch> {
        self.board.switches.list()
    }
}
