//! What the player has chosen for one game, and the TOML file that keeps it.

use std::{collections::BTreeMap, path::PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::{
    emulator::Emulator,
    input::Key,
    media::text,
    steering::{Role, Steering},
    store::{Identity, Store},
    ui::settings::{self, Button, HostKey},
};

const MAX_BYTES: u64 = 1 << 16;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Preferences {
    pub switches: BTreeMap<String, String>,
    pub controls: Mapping,
}

/// The machine's keys for the player's keys and buttons.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Mapping {
    /// For the arrows, the fire key, a gamepad and a touch screen alike.
    pub steering: Steering,
    keys: BTreeMap<HostKey, Vec<Key>>,
    gamepad: BTreeMap<Button, Vec<Key>>,
}

/// Something of the player's that can be pressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    Key(HostKey),
    Button(Button),
}

impl Mapping {
    pub fn keys_for(&self, trigger: Trigger) -> Option<&[Key]> {
        match trigger {
            Trigger::Key(key) => self.keys.get(&key),
            Trigger::Button(button) => self.gamepad.get(&button),
        }
        .map(Vec::as_slice)
    }

    pub fn triggers(&self) -> impl Iterator<Item = (Trigger, &[Key])> {
        let keys = self.keys.iter().map(|(&key, keys)| (Trigger::Key(key), &keys[..]));
        keys.chain(self.gamepad.iter().map(|(&button, keys)| (Trigger::Button(button), &keys[..])))
    }
}

/// One change to a game's preferences.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Preference {
    Switch {
        name: &'static str,
        position: &'static str,
    },
    /// `None` leaves the role to the joystick.
    Steer(Role, Option<Key>),
    Steering(Steering),
    /// An empty list gives the trigger back its usual use.
    Trigger(Trigger, Vec<Key>),
    UsualControls,
}

impl Preferences {
    fn change(&mut self, change: Preference) {
        let Mapping { steering, keys, gamepad } = &mut self.controls;
        match change {
            Preference::Switch { name, position } => {
                self.switches.insert(name.into(), position.into());
            }
            Preference::Steer(role, Some(key)) => _ = steering.insert(role, key),
            Preference::Steer(role, None) => _ = steering.remove(&role),
            Preference::Steering(all) => *steering = all,
            Preference::Trigger(trigger, pressed) => {
                match trigger {
                    Trigger::Key(key) => keys.insert(key, pressed),
                    Trigger::Button(button) => gamepad.insert(button, pressed),
                };
                keys.retain(|_, pressed| !pressed.is_empty());
                gamepad.retain(|_, pressed| !pressed.is_empty());
            }
            Preference::UsualControls => self.controls = Mapping::default(),
        }
    }
}

/// The present game's preferences. Without a data folder, they last until another game is opened.
#[derive(Default)]
pub struct PreferencesFile {
    game: Option<Identity>,
    file: Option<PathBuf>,
    preferences: Preferences,
}

impl PreferencesFile {
    pub fn get(&self) -> &Preferences {
        &self.preferences
    }

    /// Turns to the emulator's game, if that is another one.
    pub fn follow(&mut self, emulator: &Emulator) -> Result<()> {
        let (game, store) = (emulator.identity(), &**emulator.store());
        if self.game.as_ref() == Some(game) {
            return Ok(());
        }
        let file = emulator.options().data().game_file("games", game, "preferences.toml");
        *self = Self { game: Some(game.clone()), file, preferences: Preferences::default() };
        self.read(store)
    }

    /// The change takes effect even if it cannot be kept. A file with a mistake in it is left alone.
    pub fn change(&mut self, change: Preference, store: &dyn Store) -> Result<()> {
        // Another Orangery, or the player, may have changed the file meanwhile.
        let reread = self.read(store);
        self.preferences.change(change);
        reread?;
        let text = toml::to_string(&self.preferences)?;
        self.file.as_ref().map_or(Ok(()), |file| store.keep(file, text.as_bytes()))
    }

    fn read(&mut self, store: &dyn Store) -> Result<()> {
        // If it could not be written, the earlier changes are only in memory.
        if let Some(file) = self.file.as_ref().filter(|file| store.exists(file)) {
            let parse = |bytes: &[u8]| settings::from_toml(&text::decode(bytes));
            self.preferences = store.read_or_default(file, MAX_BYTES, parse)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST_FORM: &str = r#"[switches]
joystick = "cursor"

[controls.steering]
left = "o"
fire = "space"

[controls.keys]
semicolon = ["shift", "0"]
right-ctrl = ["joy-up"]

[controls.gamepad]
left-trigger = ["enter"]
"#;

    #[test]
    fn the_first_form_of_the_file_is_read_and_written() {
        let mut preferences = Preferences::default();
        let key = |key| Trigger::Key(HostKey::Shared(key));
        for change in [
            Preference::Switch { name: "joystick", position: "cursor" },
            Preference::Steer(Role::Left, Some(Key::Char('o'))),
            Preference::Steer(Role::Fire, Some(Key::Space)),
            Preference::Trigger(key(Key::Char(';')), vec![Key::Shift, Key::Char('0')]),
            Preference::Trigger(key(Key::RightControl), vec![Key::JoyUp]),
            Preference::Trigger(key(Key::Tab), vec![Key::Space]),
            Preference::Trigger(key(Key::Tab), Vec::new()),
            Preference::Trigger(Trigger::Button(Button::LeftTrigger), vec![Key::Enter]),
        ] {
            preferences.change(change);
        }
        assert_eq!(settings::from_toml::<Preferences>(FIRST_FORM).unwrap(), preferences);
        assert_eq!(toml::to_string(&preferences).unwrap(), FIRST_FORM);
    }

    #[test]
    fn any_damage_to_the_file_gets_one_printable_line() {
        let mut random = fastrand::Rng::with_seed(18);
        for _ in 0..2000 {
            let mut bytes = FIRST_FORM.as_bytes().to_vec();
            bytes[random.usize(..FIRST_FORM.len())] = random.u8(..);
            if let Err(error) = settings::from_toml::<Preferences>(&text::decode(&bytes)) {
                let line = error.to_string();
                assert!(line.starts_with("line ") && !line.contains(char::is_control), "{line:?}");
            }
        }
    }
}
