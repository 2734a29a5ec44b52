//! The library's place in the window: going to and from it, and doing what it asks.

mod roms;
mod start;

use std::path::Path;

use anyhow::Result;

pub(super) use self::start::NoGame;
use super::Player;
use crate::{
    library::{Jobs, thumbnail_of},
    ui::{
        Event, Intent, browse,
        library::Request,
        menu::{Dialogue, Folder, Move, Place, Purpose, Section, last_part, starting_point},
        paint::{Rect, Scene},
        settings::Hotkey,
    },
};

impl Player {
    /// What the host is to work on when it has time: on threads of its own, or between ticks.
    pub fn jobs(&self) -> Jobs {
        self.gallery.library.jobs()
    }

    /// Whether the menu, the library or the workshop has the keys, while the machine stands still.
    pub(super) fn is_in_ui(&self) -> bool {
        self.menu.is_some() || self.gallery.is_open || self.workshop.open.is_some()
    }

    /// Says whether the library had a use for the event. Keys reach it as moves.
    pub(super) fn library_takes(&mut self, event: &Event) -> bool {
        let intent = match *event {
            _ if self.menu.is_some() || !self.gallery.is_open => {
                self.gallery.lose_mouse(self.mouse.at);
                return false;
            }
            Event::MouseMoved(point) => {
                self.lay_out_library();
                self.gallery.mouse_moved(point);
                self.mouse.at = Some(point);
                None
            }
            Event::MouseDown(button) => {
                self.lay_out_library();
                self.gallery.mouse_down(button)
            }
            Event::MouseUp(_) => self.gallery.mouse_up(),
            Event::ButtonDown(button) => {
                self.gallery.by_gamepad = true;
                let Some(the_move) = Move::of_button(button) else { return false };
                let repeats = matches!(
                    the_move,
                    Move::Down(_) | Move::Left | Move::Right | Move::NextSection(_)
                );
                self.repeat = repeats.then_some((the_move, 0));
                self.gallery.make(the_move)
            }
            Event::KeyDown(..) => {
                self.gallery.by_gamepad = false;
                return false;
            }
            _ => return false,
        };
        intent.into_iter().for_each(|intent| self.carry_out(intent));
        true
    }

    /// The tiles may have changed since they were last shown.
    fn lay_out_library(&mut self) {
        self.draw_library(&mut Scene::new(self.size));
    }

    /// Gives the room that notices may have.
    pub(super) fn draw_library(&mut self, scene: &mut Scene) -> Rect {
        scene.compact(false, scene.bounds());
        self.gallery.draw(scene, self.setup.no_game.is_none())
    }

    pub(super) fn move_in_library(&mut self, the_move: Move) {
        if let Some(intent) = self.gallery.is_open.then(|| self.gallery.make(the_move)).flatten() {
            self.carry_out(intent);
        }
    }

    pub(super) fn toggle_library(&mut self) {
        match self.gallery.is_open && self.menu.is_none() {
            true => self.leave_library(),
            false => self.show_library(String::new()),
        }
    }

    /// Says whether the hotkey has been seen to, or is one for a game that is out of sight.
    pub(super) fn library_takes_hotkey(&mut self, hotkey: Hotkey) -> bool {
        match hotkey {
            _ if !self.gallery.is_open => return false,
            Hotkey::Open | Hotkey::Help | Hotkey::FullScreen | Hotkey::Mute | Hotkey::Quit => {
                return false;
            }
            Hotkey::Menu if self.menu.is_some() => return false,
            Hotkey::Menu => self.open_menu_at(Section::Settings.into()),
            Hotkey::Host | Hotkey::Fire | Hotkey::FastForward | Hotkey::Rewind => {}
            // The menu's pages for the game lead back to it.
            _ if self.menu.is_some() && self.setup.no_game.is_none() => {
                self.gallery.close();
                return false;
            }
            _ => {}
        }
        true
    }

    /// Says whether the library is moving or about to change.
    pub(super) fn tick_library(&mut self) -> bool {
        let is_active = self.gallery.tick();
        self.gallery.library.take_warnings().iter().for_each(|it| self.emulator.notify(it));
        self.gallery.take_late_choice().into_iter().for_each(|intent| self.carry_out(intent));
        is_active
    }

    pub(super) fn do_library_request(&mut self, wish: Request) {
        let outcome = match wish {
            Request::Show(typed) => return self.show_library(typed),
            Request::Leave if self.setup.no_game.is_some() => {
                return self.carry_out(Intent::Hotkey(Hotkey::Menu));
            }
            Request::Leave => return self.leave_library(),
            Request::Ask(place) => return self.ask(place),
            Request::ChooseFolder => {
                return self
                    .ask(Place::Browser(Folder::starting(Purpose::Library, self.context())));
            }
            Request::Browse(typed) if typed.is_empty() => {
                return self.ask(Place::Browser(Folder::starting(Purpose::Open, self.context())));
            }
            Request::Browse(typed) => return self.ask(Place::Browser(Folder::searched_for(typed))),
            Request::AddFolder(folder) => self.add_folder(&folder),
            Request::RemoveFolder(folder) => self.remove_folder(&folder),
            Request::KeepRom(file) => self.keep_rom(&file),
        };
        self.report(outcome);
    }

    fn ask(&mut self, place: Place) {
        let by_gamepad = self.menu.as_ref().map_or(self.gallery.by_gamepad, |menu| menu.by_gamepad);
        self.open_menu_at(place);
        self.menu.iter_mut().for_each(|menu| menu.by_gamepad = by_gamepad);
    }

    fn show_library(&mut self, typed: String) {
        self.let_go();
        if let Some(menu) = self.menu.take() {
            self.gallery.by_gamepad = menu.by_gamepad;
        }
        self.refresh_library();
        self.gallery.open(typed);
    }

    fn refresh_library(&mut self) {
        let list = self.setup.places.recent.as_deref();
        let recent =
            list.map(|list| browse::recent(&**self.emulator.store(), list)).unwrap_or_default();
        let in_play =
            recent.first().filter(|file| self.emulator.has_started() && self.is_in_play(file));
        self.gallery.in_play =
            in_play.map(|file| (file.clone(), thumbnail_of(self.emulator.machine()).into()));
        let (_, nearby) = starting_point(self.context());
        self.gallery.library.refresh(&recent, Some(nearby));
    }

    fn leave_library(&mut self) {
        if self.setup.no_game.is_none() {
            self.gallery.close();
            self.repeat = None;
            if self.emulator.needs_choice() {
                self.open_menu_at(Place::Chooser);
            }
        }
    }

    fn add_folder(&mut self, folder: &Path) -> Result<()> {
        let folder = self.gallery.library.add_folder(folder)?;
        self.emulator.confirm(format!("Added “{}” to the library", last_part(&folder)));
        self.show_library(String::new());
        self.gallery.show_folder(folder);
        Ok(())
    }

    fn remove_folder(&mut self, folder: &Path) -> Result<()> {
        self.gallery.library.remove_folder(folder)?;
        self.emulator.confirm(format!("Took “{}” out of the library", last_part(folder)));
        self.refresh_library();
        self.ask(Place::Library(Dialogue::Folders(self.gallery.library.folders().into())));
        Ok(())
    }

    fn is_in_play(&self, file: &Path) -> bool {
        let own =
            self.emulator.path().and_then(|own| browse::as_listed(&**self.emulator.store(), own));
        own.is_some_and(|own| own == file)
    }

    /// Puts a game that has just been opened at the head of the recent files.
    pub(super) fn note_played(&mut self, file: &Path) {
        let Some(list) = &self.setup.places.recent else { return };
        let noted = browse::add_recent(&**self.emulator.store(), list, file).and_then(|file| {
            file.map_or(Ok(()), |it| {
                self.gallery.library.note_played(&it, self.emulator.identity())
            })
        });
        if let Err(error) = noted {
            log::debug!("{error:#}");
        }
    }
}
