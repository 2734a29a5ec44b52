//! All that a player sees and does, with no window: [`Event`]s go in, commands go to the emulator,
//! and pixels and samples come out.

mod aids;
mod browse;
mod controls;
mod hud;
mod keyboard;
mod library;
mod menu;
pub mod paint;
mod player;
pub mod settings;
mod theme;
mod widgets;
mod wording;
mod workshop;

use std::path::PathBuf;

#[cfg(target_family = "wasm")]
pub use menu::Purpose;
pub use paint::{Area, Point, Screen, Size};
pub use player::{Places, Player, Sound};
use settings::{Button, Change, HostKey, Hotkey};
use wording::capitalised;

use crate::command::Command;
pub use crate::library::Jobs;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// The key at this place, with the character that it types, if any. While Ctrl, Alt or Super
    /// makes it a command, only a letter is given. It comes again while the key repeats.
    KeyDown(HostKey, Option<char>),
    /// A key that types nothing yet, because a character is being composed.
    DeadKeyDown(HostKey),
    KeyUp(HostKey),
    /// A character that came from no one key, such as a composed one.
    Typed(char),
    /// What the key at this place types with no modifier. A host that does not say has its keys
    /// named as on an American keyboard.
    KeyLabel(HostKey, Option<char>),
    MouseMoved(Point),
    MouseDown(MouseButton),
    MouseUp(MouseButton),
    /// Notches of the wheel, towards the end of a list.
    Scroll(i32),
    ButtonDown(Button),
    ButtonUp(Button),
    /// Whatever is held will never be reported as released.
    FocusLost,
    /// The host has gone into full screen, or come out of it, without being asked.
    FullScreen(bool),
    /// These files and folders were dropped on the window together.
    Dropped(Vec<PathBuf>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseButton {
    Left,
    Middle,
    Right,
}

/// What a part of the menu asks for.
#[derive(Clone, Debug)]
enum Intent {
    /// The menu stays open.
    Run(Command),
    /// The menu closes if the command succeeds.
    Play(Command),
    /// Opens a file as a new game.
    Open(PathBuf),
    /// A command that writes a new file, with this extension, among the player's captures.
    Capture(fn(PathBuf) -> Command, &'static str),
    Hotkey(Hotkey),
    Change(Change),
    /// Changes this game's preferences.
    Prefer(controls::Preference),
    /// The same, from a page that asked: it gives way to the next question, or to the page before.
    Answer(controls::Preference, Option<menu::Place>),
    /// Makes this game's switches those of all games.
    ShareSwitches,
    Library(library::Request),
    Go(menu::Place),
    Close,
}
