//! Input from the mouse, the keyboard and the gamepad, in one form.

use super::{Dialogue, Request, Workshop, action::Action};
use crate::{
    emulator::Emulator,
    games::willy::edit::Change,
    input::Key,
    ui::{
        Point,
        settings::{Button, HostKey},
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    Mouse,
    Keyboard,
    Gamepad,
}

/// The left, middle and right buttons of a mouse, or the keys that stand for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PointerButton {
    Use,
    Pick,
    Erase,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Point(Point),
    /// Across and down.
    Arrow(i8, i8),
    Press(PointerButton),
    Release,
    Scroll(i32),
    /// By its name on the page, such as `Ctrl+Z`.
    Key(String),
    Type(char),
    /// Cancels the drag in progress.
    Cancel,
}

impl Input {
    /// `None` for a key that the workshop has no use for.
    pub fn of_key(key: HostKey, character: Option<char>, has_control: bool) -> Option<Self> {
        let name = match key {
            HostKey::Shared(Key::Left) if !has_control => return Some(Self::Arrow(-1, 0)),
            HostKey::Shared(Key::Right) if !has_control => return Some(Self::Arrow(1, 0)),
            HostKey::Shared(Key::Up) if !has_control => return Some(Self::Arrow(0, -1)),
            HostKey::Shared(Key::Down) if !has_control => return Some(Self::Arrow(0, 1)),
            HostKey::Shared(Key::Space | Key::Enter | Key::Keypad('\n')) => {
                return Some(Self::Press(PointerButton::Use));
            }
            HostKey::Shared(Key::Left) => "←".into(),
            HostKey::Shared(Key::Right) => "→".into(),
            HostKey::Shared(Key::Up) => "↑".into(),
            HostKey::Shared(Key::Down) => "↓".into(),
            HostKey::Shared(Key::Escape) => "Esc".into(),
            HostKey::Shared(Key::Tab) => "Tab".into(),
            HostKey::Shared(Key::Home) => "Home".into(),
            HostKey::Shared(Key::PageUp) => "Page Up".into(),
            HostKey::Shared(Key::PageDown) => "Page Down".into(),
            HostKey::Shared(Key::Delete | Key::Backspace) => "Delete".into(),
            // The top row is the digits on any layout, and a letter of another alphabet is the
            // Latin one of its key.
            HostKey::Shared(Key::Char(place))
                if place.is_ascii_digit() && character.is_none_or(|it| !"+-".contains(it))
                    || character.is_none_or(|it| !it.is_ascii()) =>
            {
                place.to_uppercase().to_string()
            }
            _ => character?.to_uppercase().to_string(),
        };
        Some(match name.as_str() {
            _ if has_control => Self::Key(format!("Ctrl+{name}")),
            "X" => Self::Press(PointerButton::Erase),
            "Q" => Self::Press(PointerButton::Pick),
            _ => Self::Key(name),
        })
    }

    pub fn of_button(button: Button) -> Option<Self> {
        Some(match button {
            Button::Up => Self::Arrow(0, -1),
            Button::Down => Self::Arrow(0, 1),
            Button::Left => Self::Arrow(-1, 0),
            Button::Right => Self::Arrow(1, 0),
            Button::South => Self::Press(PointerButton::Use),
            Button::West => Self::Press(PointerButton::Erase),
            Button::East => Self::Key("Esc".into()),
            Button::North => Self::play(),
            Button::Select => Self::Key("Tab".into()),
            Button::LeftShoulder => Self::Scroll(1),
            Button::RightShoulder => Self::Scroll(-1),
            Button::LeftTrigger => Self::Key("Ctrl+Z".into()),
            Button::RightTrigger => Self::Key("Ctrl+Y".into()),
            Button::Start => return None,
        })
    }

    pub fn of_mouse(button: crate::ui::MouseButton) -> Self {
        Self::Press(match button {
            crate::ui::MouseButton::Left => PointerButton::Use,
            crate::ui::MouseButton::Middle => PointerButton::Pick,
            crate::ui::MouseButton::Right => PointerButton::Erase,
        })
    }

    /// The editor's own hotkey.
    pub fn play() -> Self {
        Self::Key(PLAY.into())
    }

    /// Whether it comes again while its key is held.
    pub fn repeats(&self) -> bool {
        match self {
            Self::Key(name) => {
                ["Ctrl+Z", "Ctrl+Y", "Page Up", "Page Down", "+", "-", "=", "Delete"]
                    .contains(&&**name)
            }
            other => matches!(other, Self::Arrow(..) | Self::Scroll(_) | Self::Type(_)),
        }
    }
}

/// Stands for the editor's hotkey, whichever that is.
pub const PLAY: &str = "Play";

impl Workshop {
    /// `is_shifted` says whether Shift is held.
    pub fn handle(
        &mut self,
        input: Input,
        device: Device,
        is_shifted: bool,
        emulator: &mut Emulator,
    ) -> Option<Request> {
        self.idle = std::time::Duration::ZERO;
        if !matches!(input, Input::Point(_) | Input::Release) {
            self.refusal = None;
            self.lay_out();
        }
        // Other keys leave the mouse in control of the pointer, so that both can be used at once.
        if matches!(input, Input::Point(_) | Input::Arrow(..)) || device == Device::Gamepad {
            self.device = device;
        }
        if self.is_typing() && self.type_name(&input, device, emulator) {
            return None;
        }
        match input {
            Input::Point(point) => self.point_at(point, is_shifted),
            Input::Arrow(across, down) => self.follow_arrow((across, down), is_shifted),
            Input::Press(button) => return self.press(button, device, emulator),
            Input::Release => return self.release(device, emulator),
            Input::Scroll(notches) => self.scroll(notches),
            Input::Key(name) => return self.press_key(&name, device, is_shifted, emulator),
            Input::Type(_) => {}
            Input::Cancel => self.cancel_drag(),
        }
        None
    }

    fn follow_arrow(&mut self, way: (i8, i8), is_shifted: bool) {
        if self.map.is_some() {
            return self.step_on_map(way, is_shifted);
        }
        let next = match &self.drag {
            Some(drag) => drag.control.step(self.pointer, way),
            None => self.controls.step(self.pointer, way),
        };
        self.point_at(next.unwrap_or(self.pointer), is_shifted);
    }

    fn scroll(&mut self, notches: i32) {
        let count = self.room().tiles.len() as i32;
        if self.map.is_some() {
            self.zoom(-notches);
        } else if self.tools.tool.paints() && self.drag.is_none() {
            self.tools.brush = (i32::from(self.tools.brush) + notches).rem_euclid(count) as u8;
        }
    }

    fn press_key(
        &mut self,
        name: &str,
        device: Device,
        is_shifted: bool,
        emulator: &mut Emulator,
    ) -> Option<Request> {
        if self.drag.is_some() {
            self.cancel_drag();
            if ["Esc", "Ctrl+Z"].contains(&name) {
                return None;
            }
        }
        if name == "Tab" && self.map.is_none() {
            self.pointer =
                self.controls.next_group(self.pointer, is_shifted).unwrap_or(self.pointer);
            self.device = device;
            return None;
        }
        let name = if name == "Ctrl+Z" && is_shifted { "Ctrl+Y" } else { name };
        let action = self.controls.find(|it| it.key == name)?.action.clone();
        self.act(action, emulator)
    }

    /// Returns whether the field for the name consumed the input.
    fn type_name(&mut self, input: &Input, device: Device, emulator: &mut Emulator) -> bool {
        let Some(Dialogue::Name { text, is_untouched }) = &mut self.dialogue else { return false };
        match input {
            Input::Type(character) => {
                let kept = if *is_untouched { "" } else { text.as_str() };
                let longer = format!("{kept}{character}");
                match self.game.world.changed(self.tools.room, &Change::Name(longer.clone())) {
                    Ok(_) => (*text, *is_untouched) = (longer, false),
                    Err(error) => self.refuse(&error),
                }
            }
            Input::Key(name) if name == "Delete" => {
                text.pop();
                *is_untouched = false;
            }
            Input::Key(name) if name == "Esc" => self.dialogue = None,
            Input::Arrow(..) => *is_untouched = false,
            Input::Press(_) | Input::Key(_) => {
                let change = (!*is_untouched).then(|| Change::Name(text.clone()));
                self.dialogue = None;
                change.map(|change| self.act(Action::Change(change), emulator));
                self.lay_out();
                return matches!(input, Input::Press(_)) && device != Device::Mouse;
            }
            _ => return false,
        }
        true
    }
}
