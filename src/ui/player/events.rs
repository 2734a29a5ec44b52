//! Deciding whether an event is for the menu, a hotkey, the keyboard's picture or the machine.

use super::Player;
use crate::{
    command::{
        Command,
        cheat::{CheatCommand, Position},
    },
    input::{Input, Key},
    ui::{
        Event, Intent, MouseButton, Point,
        controls::{Chord, Keystroke, Source, Text, Trigger},
        menu::{Menu, Move},
        paint::Scene,
        settings::{Button, ButtonUse, HostKey, Hotkey},
    },
};

/// Ticks for which the mouse counts as in use after it has moved.
const MOUSE_ACTIVE_TICKS: u32 = 100;
/// Stands for the key of a character that came from none.
const NO_KEY: HostKey = HostKey::Extra(0);
const ESCAPE: Source = Source::Keyboard(HostKey::Shared(Key::Escape));

impl Player {
    pub fn handle(&mut self, event: Event) {
        self.idle = 0;
        if self.workshop_takes(&event) || self.library_takes(&event) {
            return;
        }
        match event {
            Event::KeyDown(key, character) => self.key_down(key, character.into()),
            Event::DeadKeyDown(key) => self.key_down(key, Text::Dead),
            Event::KeyUp(key) => self.key_up(key),
            Event::Typed(character) => self.type_character(character),
            Event::KeyLabel(key, label) => self.controls.layout.set_label(key, label),
            Event::ButtonDown(button) => self.button_down(button),
            Event::ButtonUp(button) => self.button_up(button),
            Event::MouseMoved(point) => self.mouse_moved(point),
            Event::MouseDown(button) => self.mouse_down(button),
            Event::MouseUp(button) => self.mouse_up(button),
            Event::Scroll(notches) => self.make_move(Move::Scroll(2 * notches as isize)),
            Event::FocusLost => {
                self.let_go();
                self.held.clear();
                self.controls.lone_host_key = None;
            }
            Event::FullScreen(is_on) => self.setup.full_screen = is_on,
            Event::Dropped(paths) => self.take_dropped(paths),
        }
    }

    pub(super) fn is_held(&self, hotkey: Hotkey) -> bool {
        self.held.iter().any(|&(_, held)| held == Some(hotkey))
    }

    /// Releases all of the machine's keys and buttons.
    pub(super) fn let_go(&mut self) {
        self.controls.let_go();
        self.repeat = None;
    }

    fn key_down(&mut self, key: HostKey, text: Text) {
        let (source, stroke) = (Source::Keyboard(key), self.controls.layout.keystroke(key, text));
        let (host_held, in_menu) = (self.is_held(Hotkey::Host), self.is_in_ui());
        if self.answer_with_key(source, stroke) || self.put_keyboard_away(source) {
            return;
        }
        let chord = self.is_alt_enter(key).then_some(Hotkey::FullScreen);
        let the_move = Move::of_key(key, text.character())
            .filter(|_| in_menu && !host_held && chord.is_none());
        let hotkey = chord
            .or_else(|| self.context().keymap().hotkey(stroke, host_held, in_menu))
            .filter(|&hotkey| the_move.is_none() && self.has_use_for(hotkey));
        let earlier = self.held.iter().find(|(held, _)| *held == source).copied();
        if earlier.is_none() {
            self.held.push((source, hotkey));
            self.controls.lone_host_key = (hotkey == Some(Hotkey::Host)).then_some(stroke);
        }
        match (the_move, hotkey, earlier) {
            (Some(Move::Choose | Move::Back | Move::Type(' ')), _, Some(_)) => {}
            (Some(the_move), ..) => {
                self.menu.iter_mut().for_each(|menu| menu.by_gamepad = false);
                self.make_move(the_move);
            }
            (_, Some(Hotkey::Fire), None) => self.press_key(source, Key::JoyFire),
            (_, Some(hotkey), None) | (.., Some((_, Some(hotkey @ Hotkey::FrameAdvance)))) => {
                self.carry_out(Intent::Hotkey(hotkey));
            }
            (_, None, None) if !in_menu && !host_held => self.type_on_machine(stroke),
            _ => {}
        }
    }

    /// Says whether the page was waiting for a key.
    fn answer_with_key(&mut self, source: Source, stroke: Keystroke) -> bool {
        let question = self.menu.as_ref().and_then(Menu::question);
        let Some(question) = question.filter(|_| source != ESCAPE) else { return false };
        if self.take_once(source)
            && let Some(intent) = question.hear_key(stroke, self.context())
        {
            self.carry_out(intent);
        }
        true
    }

    fn put_keyboard_away(&mut self, source: Source) -> bool {
        let is_wanted = source == ESCAPE && self.keyboard.is_some() && !self.is_in_ui();
        if is_wanted && self.take_once(source) {
            self.carry_out(Intent::Hotkey(Hotkey::Keyboard));
        }
        is_wanted
    }

    /// False for a key that is only repeating.
    pub(super) fn take_once(&mut self, source: Source) -> bool {
        let is_new = self.held.iter().all(|(held, _)| *held != source);
        self.held.extend(is_new.then_some((source, None)));
        is_new
    }

    pub(super) fn is_alt_enter(&self, key: HostKey) -> bool {
        let is_alt = |(source, _): &_| {
            matches!(source, Source::Keyboard(HostKey::Shared(Key::Alt | Key::RightAlt)))
        };
        matches!(key, HostKey::Shared(Key::Enter | Key::Keypad('\n')))
            && self.held.iter().any(is_alt)
    }

    fn key_up(&mut self, key: HostKey) {
        if let Some(stroke) = self.controls.lone_host_key.take_if(|stroke| stroke.place == key)
            && !self.is_in_ui()
            && self.context().keymap().passes_lone_tap(stroke)
        {
            self.type_on_machine(stroke);
        }
        self.release(Source::Keyboard(key));
    }

    /// In a game, the keys that composed the character have already acted by their places.
    fn type_character(&mut self, character: char) {
        if self.is_in_ui() || self.context().keymap().is_typing() {
            self.key_down(NO_KEY, Text::Character(character));
            self.key_up(NO_KEY);
        }
    }

    fn type_on_machine(&mut self, stroke: Keystroke) {
        if stroke.place == HostKey::Shared(Key::Space) && self.skip_code() {
            return;
        }
        let source = Source::Keyboard(stroke.place);
        for chord in self.context().keymap().chords(stroke) {
            // All but the last are taps.
            self.controls.keys.release(source);
            self.press(source, chord);
        }
    }

    fn skip_code(&mut self) -> bool {
        let offered = std::mem::take(&mut self.offers_to_skip_codes);
        if offered {
            let (name, position) = ("skip-codes".to_owned(), Position::On);
            let switch = CheatCommand::Switch { name, position, values: Vec::new() };
            self.carry_out(Intent::Run(Command::Cheat(switch)));
        }
        offered
    }

    fn press(&mut self, source: Source, mut chord: Chord) {
        match source {
            Source::Keyboard(HostKey::Shared(key)) => self.notice_arrow(key),
            _ => chord.keys.iter().for_each(|&key| self.notice_arrow(key)),
        }
        let keymap = self.context().keymap();
        chord.keys.iter_mut().for_each(|key| *key = keymap.steered(*key));
        self.has_played |= !chord.keys.iter().all(|key| key.is_modifier());
        self.controls.press(source, chord, self.emulator.machine());
    }

    pub(super) fn press_key(&mut self, source: Source, key: Key) {
        if self.emulator.machine().has_key(self.context().keymap().steered(key)) {
            self.press(source, Chord { keys: vec![key], exact: false });
        }
    }

    pub(super) fn release(&mut self, source: Source) {
        self.held.retain(|(held, _)| *held != source);
        self.controls.keys.release(source);
        if self.pace.paused && !self.pace.has_frame_due() {
            self.controls.keys.forget_taps();
        }
    }

    pub(super) fn make_move(&mut self, the_move: Move) {
        if self.menu.is_none() {
            return self.move_in_library(the_move);
        }
        let context = self.setup.context(&self.emulator);
        if let Some(intent) = self.menu.as_mut().and_then(|menu| menu.make(the_move, context)) {
            self.carry_out(intent);
        }
    }

    fn button_down(&mut self, button: Button) {
        let source = Source::Gamepad(button);
        let the_move = Move::of_button(button);
        let question = self.menu.as_ref().and_then(Menu::question);
        if let Some(intent) = question.and_then(|it| it.hear_button(button, self.context())) {
            return self.carry_out(intent);
        }
        if let (Some(menu), Some(the_move)) = (&mut self.menu, the_move) {
            menu.by_gamepad = true;
            let repeats = matches!(the_move, Move::Down(_) | Move::Left | Move::Right);
            self.repeat = repeats.then_some((the_move, 0));
            return self.make_move(the_move);
        }
        if the_move.is_some_and(|the_move| self.move_on_keyboard(the_move)) {
            return;
        }
        let own = self.setup.preferences.get().controls.keys_for(Trigger::Button(button));
        if let (Some(keys), None) = (own, &self.menu) {
            return self.press(source, Chord { keys: keys.into(), exact: false });
        }
        match self.setup.settings.get().gamepad.get(&button).copied() {
            Some(ButtonUse::Hotkey(Hotkey::Fire) | ButtonUse::Key(Key::JoyFire)) => {
                let has_skipped = self.skip_code();
                if !has_skipped {
                    self.press_key(source, Key::JoyFire);
                }
            }
            Some(ButtonUse::Hotkey(hotkey)) => {
                self.held.push((source, Some(hotkey)));
                self.carry_out(Intent::Hotkey(hotkey));
                self.menu.iter_mut().for_each(|menu| menu.by_gamepad = true);
            }
            Some(ButtonUse::Key(key)) if !self.is_in_ui() => self.press_key(source, key),
            _ => {}
        }
    }

    fn button_up(&mut self, button: Button) {
        self.repeat.take_if(|(the_move, _)| Some(*the_move) == Move::of_button(button));
        self.release(Source::Gamepad(button));
        if button == Button::South {
            self.lift_pictured_key();
        }
    }

    /// Says whether the keyboard's picture had a use for the move.
    fn move_on_keyboard(&mut self, the_move: Move) -> bool {
        let Some(keyboard) = &mut self.keyboard else { return false };
        match the_move {
            Move::Down(by @ -1..=1) => keyboard.step(0, by),
            Move::Left => keyboard.step(-1, 0),
            Move::Right => keyboard.step(1, 0),
            Move::Choose => self.press_pictured_key(),
            Move::Back => self.carry_out(Intent::Hotkey(Hotkey::Keyboard)),
            _ => return false,
        }
        true
    }

    /// A modifier stays down until the next key has been pressed, or it is pressed again.
    fn press_pictured_key(&mut self) {
        let Some(key) = self.keyboard.as_ref().and_then(|it| it.key_at_cursor()) else { return };
        let source = Source::Picture(key);
        if self.held.iter().any(|(held, _)| *held == source) {
            return self.release(source);
        }
        self.held.push((source, None));
        self.press_key(source, key);
    }

    fn lift_pictured_key(&mut self) {
        let is_ordinary =
            |(held, _): &_| matches!(*held, Source::Picture(key) if !key.is_modifier());
        if self.held.iter().any(is_ordinary) {
            self.lift_pictured_keys();
        }
    }

    pub(super) fn lift_pictured_keys(&mut self) {
        for (source, _) in self.held.clone() {
            if matches!(source, Source::Picture(_)) {
                self.release(source);
            }
        }
    }

    pub(super) fn machine_has_mouse(&self) -> bool {
        self.emulator.machine().reads_mouse()
    }

    /// Whether the mouse is the machine's just now, and over its picture.
    pub fn mouse_is_the_machines(&self) -> bool {
        let is_playing = !self.is_in_ui() && self.emulator.boot_progress().is_none();
        let is_over = self.mouse.at.is_some_and(|point| self.placement.area.contains(point));
        is_playing && is_over && !self.pace.paused && self.machine_has_mouse()
    }

    fn mouse_moved(&mut self, point: Point) {
        // The first report says only where the mouse happens to lie.
        let Some(earlier) = self.mouse.at.replace(point).filter(|&earlier| earlier != point) else {
            return;
        };
        let was_over = self.placement.area.contains(earlier);
        self.mouse.awake = MOUSE_ACTIVE_TICKS;
        if self.menu.is_some() {
            return self.make_move(Move::Hover(point));
        }
        if let Some(keyboard) = &mut self.keyboard {
            keyboard.point_at(&Scene::new(self.size), point);
        }
        // One last move takes the pointer to the very edge that the mouse left by.
        if self.machine_has_mouse() && (was_over || self.placement.area.contains(point)) {
            self.point_at(point);
        }
    }

    fn point_at(&mut self, point: Point) {
        let (x, y) = self.placement.pixel_at(point);
        self.controls.pointer.push(Input::PointAt { x, y });
    }

    fn mouse_down(&mut self, button: MouseButton) {
        let Some(point) = self.mouse.at else { return };
        let is_on_key = self.keyboard.as_ref().is_some_and(|it| it.key_at_cursor().is_some());
        let [is_on_offer, is_on_skip] =
            self.offer_areas.map(|area| area.is_some_and(|it| it.contains(point)));
        let key = self.machine_button(button).filter(|_| self.mouse_is_the_machines());
        match button {
            MouseButton::Left if self.menu.is_some() => self.click_in_menu(point),
            MouseButton::Right if self.menu.is_some() => self.make_move(Move::Back),
            MouseButton::Left if is_on_offer => self.take_offer(),
            MouseButton::Left if is_on_skip => _ = self.skip_code(),
            _ if let Some(key) = key => {
                self.has_played = true;
                self.point_at(point);
                self.controls.pointer.push(Input::Press(key));
            }
            MouseButton::Left if is_on_key => self.press_pictured_key(),
            MouseButton::Left if !self.is_on_menu_button(point) => {}
            _ => self.carry_out(Intent::Hotkey(Hotkey::Menu)),
        }
    }

    /// The page may have changed since it was last shown, so it is laid out first.
    fn click_in_menu(&mut self, point: Point) {
        if let Some(menu) = &mut self.menu {
            let mut scene = Scene::new(self.size);
            scene.compact(self.is_small, scene.bounds());
            menu.draw(&mut scene, self.setup.context(&self.emulator));
        }
        self.make_move(Move::Click(point));
    }

    fn mouse_up(&mut self, button: MouseButton) {
        self.lift_pictured_key();
        if let Some(key) = self.machine_button(button) {
            self.controls.pointer.push(Input::Release(key));
        }
    }

    fn machine_button(&self, button: MouseButton) -> Option<Key> {
        self.context().keymap().mouse_button(match button {
            MouseButton::Left => Key::MouseLeft,
            MouseButton::Middle => Key::MouseMiddle,
            MouseButton::Right => Key::MouseRight,
        })
    }
}
