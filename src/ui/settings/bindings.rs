//! The player's own keys and buttons, and what they are bound to.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{input::Key, systems};

/// A key of the player's keyboard. In an event it is a place, named as on an American keyboard; in
/// the settings it is what the key says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum HostKey {
    /// One that some machine has too.
    Shared(Key),
    Menu,
    /// One that an American keyboard lacks, by a number of the host's choosing.
    Extra(u8),
}

impl HostKey {
    /// Whether it is one of the keys whose meaning depends on the layout.
    pub fn has_character(self) -> bool {
        matches!(self, Self::Shared(Key::Char(_)) | Self::Extra(_))
    }
}

const HOST_NAMES: &[(&str, HostKey)] = &[
    ("right-ctrl", HostKey::Shared(Key::RightControl)),
    ("pause", HostKey::Shared(Key::Break)),
    ("menu", HostKey::Menu),
    ("insert", HostKey::Shared(Key::Insert)),
    ("help", HostKey::Shared(Key::Insert)),
    ("esc", HostKey::Shared(Key::Escape)),
    ("ctrl", HostKey::Shared(Key::Control)),
    ("super", HostKey::Shared(Key::Meta)),
    ("right-super", HostKey::Shared(Key::RightMeta)),
];

impl TryFrom<String> for HostKey {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let name = name.trim();
        if let Some(&(_, key)) = HOST_NAMES.iter().find(|(n, _)| n.eq_ignore_ascii_case(name)) {
            return Ok(key);
        }
        let is_on_keyboard =
            |key: &Key| !key.is_joystick() && !key.is_mouse_button() && *key != Key::Symbol;
        let key = systems::key(name).ok().filter(is_on_keyboard);
        key.map(Self::Shared).ok_or_else(|| format!("your keyboard has no key called {name:?}"))
    }
}

impl From<HostKey> for String {
    fn from(key: HostKey) -> Self {
        key.to_string()
    }
}

impl fmt::Display for HostKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (HOST_NAMES.iter().find(|(_, key)| key == self), self) {
            (Some((name, _)), _) => f.write_str(name),
            (None, Self::Shared(key)) => key.fmt(f),
            (None, other) => write!(f, "{other:?}"),
        }
    }
}

/// A gamepad's button. Its left stick counts as the direction pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Button {
    Up,
    Down,
    Left,
    Right,
    South,
    East,
    West,
    North,
    LeftShoulder,
    RightShoulder,
    LeftTrigger,
    RightTrigger,
    Select,
    Start,
}

impl Button {
    /// As most gamepads mark it.
    pub fn caption(self) -> &'static str {
        match self {
            Self::Up => "Pad up",
            Self::Down => "Pad down",
            Self::Left => "Pad left",
            Self::Right => "Pad right",
            Self::South => "Button A",
            Self::East => "Button B",
            Self::West => "Button X",
            Self::North => "Button Y",
            Self::LeftShoulder => "Left shoulder",
            Self::RightShoulder => "Right shoulder",
            Self::LeftTrigger => "Left trigger",
            Self::RightTrigger => "Right trigger",
            Self::Select => "Select button",
            Self::Start => "Start button",
        }
    }
}

/// Something that a key does for the player, and not for the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Hotkey {
    /// While it is held, every key is the emulator's.
    Host,
    /// The joystick's button, while the arrows are a joystick.
    Fire,
    Help,
    Menu,
    Open,
    Keyboard,
    Pause,
    FrameAdvance,
    SlowMotion,
    FastForward,
    Rewind,
    QuickSave,
    QuickLoad,
    Undo,
    InfiniteLives,
    UndoDeath,
    TrainingAids,
    /// The map of a Willy game.
    Map,
    /// Opens the editor of a Willy game. In the editor, it plays from the pointer.
    Edit,
    Mute,
    /// Alt+Enter is this too.
    FullScreen,
    Screenshot,
    Paste,
    /// Takes up what is on offer: a better model, another side, or keys for the arrows.
    #[serde(alias = "other-model")]
    Accept,
    Controls,
    Reset,
    Quit,
}

/// A key by itself, or with the host key: `f5`, `host+r`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Binding {
    pub with_host: bool,
    pub key: HostKey,
}

impl TryFrom<toml::Value> for Binding {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        let name = value.as_str().ok_or("a key's name goes in quotation marks")?;
        match name.split_once('+') {
            Some((first, key)) if first.trim().eq_ignore_ascii_case("host") => {
                Ok(Self { with_host: true, key: key.to_owned().try_into()? })
            }
            Some(_) => Err(format!("{name:?} is neither a key nor `host+` and a key")),
            None => Ok(Self { with_host: false, key: name.to_owned().try_into()? }),
        }
    }
}

/// Written as one binding or as a list of them.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct Bindings(pub Vec<Binding>);

impl TryFrom<toml::Value> for Bindings {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        match value {
            toml::Value::Array(names) => names.into_iter().map(Binding::try_from).collect(),
            name => Binding::try_from(name).map(|binding| vec![binding]),
        }
        .map(Self)
    }
}

/// What a gamepad's button does: a hotkey, or else a key of the machine's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum ButtonUse {
    Hotkey(Hotkey),
    Key(Key),
}

impl TryFrom<String> for ButtonUse {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let hotkey = toml::Value::String(name.to_ascii_lowercase()).try_into();
        hotkey
            .map(Self::Hotkey)
            .or_else(|_| systems::key(&name).map(Self::Key))
            .map_err(|_| format!("no hotkey or key is called {name:?}"))
    }
}
