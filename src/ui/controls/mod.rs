//! From the player's keyboard, mouse and gamepad to the machine's.

mod keymap;
mod keys;
mod layout;
mod pointer;
mod preferences;

pub use keymap::{Keymap, key_name};
pub use keys::{Chord, Source};
pub use layout::{Keystroke, Text};
pub use preferences::{Mapping, Preference, Preferences, PreferencesFile, Trigger};

use self::{
    keys::{Keys, Reading},
    layout::Layout,
    pointer::Pointer,
};
use crate::{input::Input, machine::Machine};

#[derive(Default)]
pub struct Controls {
    pub keys: Keys,
    pub pointer: Pointer,
    pub layout: Layout,
    /// A host key that is down, as long as no other key has gone down since.
    pub lone_host_key: Option<Keystroke>,
    /// False while the machine may have keys down that the player has not.
    in_step: bool,
}

impl Controls {
    pub fn press(&mut self, source: Source, chord: Chord, machine: &dyn Machine) {
        self.keys.press(source, chord, reading(machine));
    }

    pub fn let_go(&mut self) {
        self.keys.release_all();
        self.pointer.release_all();
    }

    /// Call this when the machine has jumped to another moment, at which other keys may be down.
    pub fn lose_step(&mut self) {
        self.in_step = false;
        self.keys.forget_taps();
        self.pointer = Pointer::default();
    }

    /// What to tell the machine before its next frame.
    pub fn next_frame(&mut self, machine: &dyn Machine) -> Vec<Input> {
        let mut inputs = Vec::new();
        if !std::mem::replace(&mut self.in_step, true) {
            inputs.push(Input::ReleaseAll);
            self.keys.press_again();
        }
        let clicking = self.pointer.is_clicking();
        self.keys.next_frame(reading(machine), clicking, &mut |input| inputs.push(input));
        inputs.extend(self.pointer.next_frame(machine.pointer_is_moving()));
        inputs
    }
}

fn reading(machine: &dyn Machine) -> Reading {
    Reading {
        typing: machine.reads_typing(),
        key_up_frames: machine.key_up_frames().into(),
        unread: machine.keys_unread(),
    }
}
