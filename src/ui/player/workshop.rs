//! Opening and closing the Willy workshop, and passing events to it.

use std::{collections::BTreeMap, path::PathBuf, time::Duration};

use super::Player;
use crate::{
    command::{Command, cheat::CheatCommand, workshop::WorkshopCommand},
    input::Key,
    store,
    ui::{
        Event, Intent, browse,
        controls::Source,
        settings::{Button, HostKey, Hotkey},
        workshop::{Device, Input, Page, Request, ToolState, Workshop},
    },
};

/// Ticks before a gamepad's held direction repeats, and between repeats.
const REPEAT: (u32, u32) = (14, 3);
/// The length of a tick while the workshop is animating.
const TICK: Duration = Duration::from_millis(20);

#[derive(Default)]
pub(super) struct State {
    pub open: Option<Workshop>,
    /// The tools as they were when the workshop last closed.
    tools: ToolState,
    /// The key or button that has begun a stroke.
    pressing: Option<Source>,
    /// A gamepad's direction that is held, and for how many ticks it has been.
    repeat: Option<(Button, u32)>,
    /// Where each room of this game was last saved as text.
    texts: BTreeMap<u8, PathBuf>,
}

impl Player {
    /// What the hotkeys for the map and the editor do.
    pub(super) fn visit_workshop(&mut self, page: Page) {
        match self.workshop.open.as_ref().map(Workshop::page) {
            Some(Page::Editor) if page == Page::Editor => {
                self.send_to_workshop(Input::play(), Device::Keyboard)
            }
            Some(Page::Editor) => self.send_to_workshop(Input::Key("M".into()), Device::Keyboard),
            Some(Page::Map) if page == Page::Map => self.leave_workshop(),
            Some(Page::Map) => self.send_to_workshop(Input::Key("E".into()), Device::Keyboard),
            None => {
                let key = self.context().keymap().label(Hotkey::Edit).unwrap_or_default();
                let by_gamepad = self.menu.as_ref().is_some_and(|menu| menu.by_gamepad);
                let device = if by_gamepad { Device::Gamepad } else { Device::Keyboard };
                let (tools, emulator) = (self.workshop.tools.clone(), &mut self.emulator);
                let opened = Workshop::open(page, tools, emulator, self.size, device, key);
                let opened = opened.map(|workshop| self.workshop.open = Some(workshop));
                if self.report(opened) {
                    self.let_go();
                    (self.menu, self.gallery.is_open) = (None, false);
                }
            }
        }
    }

    fn leave_workshop(&mut self) {
        if let Some(workshop) = self.workshop.open.take() {
            self.workshop.tools = workshop.tools;
            (self.workshop.pressing, self.workshop.repeat) = (None, None);
            self.controls.lose_step();
        }
    }

    /// Another game has been opened. A room that was copied can still be pasted into it.
    pub(super) fn forget_workshop(&mut self) {
        self.leave_workshop();
        self.workshop.texts.clear();
    }

    /// The editor's unshifted hotkey goes to the machine instead, unless a Willy game is running.
    pub(super) fn has_use_for(&self, hotkey: Hotkey) -> bool {
        hotkey != Hotkey::Edit || self.is_held(Hotkey::Host) || self.emulator.game().is_some()
    }

    /// Returns whether the workshop consumed the event.
    pub(super) fn workshop_takes(&mut self, event: &Event) -> bool {
        let Some(workshop) = &self.workshop.open else { return false };
        let number = workshop.room_number();
        match *event {
            Event::KeyDown(key, character) => return self.key_in_workshop(key, character),
            Event::KeyUp(key) => return self.lift_in_workshop(Source::Keyboard(key)),
            Event::ButtonUp(button) => return self.lift_in_workshop(Source::Gamepad(button)),
            Event::ButtonDown(button) => return self.button_in_workshop(button),
            Event::Typed(character) => {
                self.send_to_workshop(Input::Type(character), Device::Keyboard)
            }
            Event::DeadKeyDown(_) => {}
            Event::MouseMoved(point) => {
                if self.mouse.at.replace(point).is_some_and(|earlier| earlier != point) {
                    self.send_to_workshop(Input::Point(point), Device::Mouse);
                }
            }
            Event::MouseDown(button) => self.send_at_mouse(Input::of_mouse(button)),
            Event::MouseUp(_) => self.send_to_workshop(Input::Release, Device::Mouse),
            Event::Scroll(notches) => self.send_at_mouse(Input::Scroll(notches)),
            Event::Dropped(ref files)
                if let [file] = &files[..]
                    && store::extension(file) == "txt" =>
            {
                self.import_room(number, file.clone());
            }
            Event::Dropped(_) => {
                self.leave_workshop();
                return false;
            }
            Event::FocusLost => {
                self.send_to_workshop(Input::Cancel, Device::Keyboard);
                self.workshop.repeat = None;
                return false;
            }
            _ => return false,
        }
        true
    }

    fn holds_any(&self, keys: &[Key]) -> bool {
        let is_one =
            |held| matches!(held, Source::Keyboard(HostKey::Shared(it)) if keys.contains(&it));
        self.held.iter().any(|&(held, _)| is_one(held))
    }

    fn key_in_workshop(&mut self, key: HostKey, character: Option<char>) -> bool {
        let (source, host_held) = (Source::Keyboard(key), self.is_held(Hotkey::Host));
        let stroke = self.controls.layout.keystroke(key, character.into());
        let hotkey = self.context().keymap().hotkey(stroke, host_held, true);
        let has_control = self.holds_any(&[Key::Control, Key::Meta]);
        let is_typing = self.workshop.open.as_ref().is_some_and(Workshop::is_typing);
        let input = match character.filter(|it| is_typing && !has_control && !it.is_control()) {
            _ if self.is_alt_enter(key) => return false,
            _ if host_held => None,
            Some(character) => Some(Input::Type(character)),
            None if matches!(hotkey, Some(Hotkey::Edit | Hotkey::Map)) => None,
            None => Input::of_key(key, character, has_control),
        };
        if input.is_none() && hotkey.is_some_and(|hotkey| self.lets_through(hotkey)) {
            return false;
        }
        let is_new = self.take_once(source);
        match (input, hotkey) {
            (Some(input), _) if is_new || input.repeats() => {
                self.press_in_workshop(source, input, Device::Keyboard);
            }
            (None, Some(hotkey @ (Hotkey::Edit | Hotkey::Map))) if is_new => {
                self.carry_out(Intent::Hotkey(hotkey));
            }
            _ => {}
        }
        true
    }

    /// Whether a hotkey works in the workshop. Those that would change the game being edited do
    /// not.
    fn lets_through(&mut self, hotkey: Hotkey) -> bool {
        use Hotkey::{FullScreen, Help, Host, Menu, Mute, Open, QuickSave, Quit};
        if matches!(hotkey, Menu | Help | Open) {
            self.leave_workshop();
        }
        matches!(hotkey, Menu | Help | Open | Host | FullScreen | Mute | QuickSave | Quit)
    }

    fn button_in_workshop(&mut self, button: Button) -> bool {
        let Some(input) = Input::of_button(button) else {
            self.leave_workshop();
            return false;
        };
        self.workshop.repeat = matches!(input, Input::Arrow(..)).then_some((button, 0));
        self.press_in_workshop(Source::Gamepad(button), input, Device::Gamepad);
        true
    }

    fn press_in_workshop(&mut self, source: Source, input: Input, device: Device) {
        if matches!(input, Input::Press(_)) {
            self.workshop.pressing = Some(source);
        }
        self.send_to_workshop(input, device);
    }

    /// Never consumes the event, since the rest of the window must see releases too.
    fn lift_in_workshop(&mut self, source: Source) -> bool {
        self.workshop.repeat.take_if(|(button, _)| source == Source::Gamepad(*button));
        if self.workshop.pressing.take_if(|it| *it == source).is_some() {
            let is_key = matches!(source, Source::Keyboard(_));
            self.send_to_workshop(
                Input::Release,
                if is_key { Device::Keyboard } else { Device::Gamepad },
            );
        }
        false
    }

    /// First moves the pointer back to the mouse, since the keys may have taken it elsewhere.
    fn send_at_mouse(&mut self, input: Input) {
        if let Some(point) = self.mouse.at {
            self.send_to_workshop(Input::Point(point), Device::Mouse);
            self.send_to_workshop(input, Device::Mouse);
        }
    }

    fn send_to_workshop(&mut self, input: Input, device: Device) {
        let is_shifted = self.holds_any(&[Key::Shift, Key::RightShift]);
        let Some(workshop) = &mut self.workshop.open else { return };
        match workshop.handle(input, device, is_shifted, &mut self.emulator) {
            None => {}
            Some(Request::Close) => self.leave_workshop(),
            Some(Request::Play(room, spot)) => {
                let at = spot.map(|spot| (spot.column, spot.row));
                if self.run(&Command::Cheat(CheatCommand::Practice { room, at })) {
                    self.pace.paused = false;
                    self.leave_workshop();
                }
            }
            Some(Request::SaveTape) => self.carry_out(Intent::Capture(Command::Save, "tap")),
            Some(Request::SaveMap) => {
                let command = |file| Command::Workshop(WorkshopCommand::Map(file));
                self.carry_out(Intent::Capture(command, "png"));
            }
            Some(Request::Export(room)) => self.export_room(room),
            Some(Request::Import(room)) => match self.workshop.texts.get(&room) {
                Some(file) => self.import_room(room, file.clone()),
                None => self.emulator.notify("Save this room as text first, or drop a text here"),
            },
        }
    }

    fn export_room(&mut self, room: u8) {
        let (store, folder) = (self.emulator.store().clone(), &self.setup.places.captures);
        let name = format!("{} room {room}", self.emulator.title());
        let file = browse::unused_name(&*store, folder, &name, "txt");
        let export = WorkshopCommand::Export { room, file: file.clone() };
        if self.report(store.make_folder_for(&file)) && self.run(&Command::Workshop(export)) {
            self.workshop.texts.insert(room, file);
        }
    }

    fn import_room(&mut self, room: u8, file: PathBuf) {
        self.run(&Command::Workshop(WorkshopCommand::Import { room, file }));
        self.workshop.open.iter_mut().for_each(|workshop| workshop.reread(&mut self.emulator));
    }

    /// The window stays awake while the workshop has more to show.
    pub(super) fn tend_workshop(&mut self, has_time: impl Fn() -> bool) {
        if let Some((button, ticks)) = self.workshop.repeat {
            self.workshop.repeat = Some((button, ticks + 1));
            let is_due = ticks >= REPEAT.0 && ticks % REPEAT.1 == 0;
            if let Some(input) = Input::of_button(button).filter(|_| is_due) {
                self.send_to_workshop(input, Device::Gamepad);
            }
        }
        let is_animating = self.workshop.open.as_mut().is_some_and(|it| it.tick(TICK, has_time));
        if is_animating || self.workshop.repeat.is_some() {
            self.idle = 0;
        }
    }
}
