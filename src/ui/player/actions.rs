//! Carrying out what hotkeys and the menu ask for.

use std::path::PathBuf;

use super::Player;
use crate::{
    command::{
        Command, Slot, SlotCommand,
        cheat::{Aid, CheatCommand, Position},
    },
    ui::{
        Intent, browse,
        keyboard::Keyboard,
        menu::{Menu, Place, Section},
        settings::{Change, Hotkey},
        workshop,
    },
};

const SLOWEST: u32 = 4;

impl Player {
    pub(super) fn carry_out(&mut self, intent: Intent) {
        match intent {
            Intent::Run(command) => {
                if self.run(&command)
                    && let Some(menu) = &mut self.menu
                {
                    menu.answered(self.setup.context(&self.emulator));
                }
            }
            Intent::Play(command) => self.play(&command),
            Intent::Open(file) if self.opens_from_library(&file) => {}
            Intent::Open(file) => self.open(file),
            Intent::Capture(command, extension) => self.capture(command, extension),
            Intent::Library(wish) => self.do_library_request(wish),
            Intent::Hotkey(hotkey) if self.library_takes_hotkey(hotkey) => {}
            Intent::Hotkey(hotkey) => self.hotkey(hotkey),
            Intent::Change(change) => self.change(change),
            Intent::Prefer(preference) => self.prefer(preference),
            Intent::Answer(preference, next) => {
                self.prefer(preference);
                let context = self.setup.context(&self.emulator);
                match (&mut self.menu, next) {
                    (Some(menu), Some(next)) => menu.go(next, context),
                    (Some(menu), None) => menu.answered(context),
                    (None, _) => {}
                }
            }
            Intent::ShareSwitches => self.share_switches(),
            Intent::Go(place) => {
                let context = self.setup.context(&self.emulator);
                return self.menu.iter_mut().for_each(|menu| menu.go(place.clone(), context));
            }
            Intent::Close => self.close_menu(),
        }
        if let Some(menu) = &mut self.menu {
            menu.refresh(self.setup.context(&self.emulator));
        }
    }

    /// Says whether it went well.
    pub(super) fn run(&mut self, command: &Command) -> bool {
        let (moment, model) =
            (self.emulator.machine().now(), self.emulator.machine().profile().model);
        let outcome = self.emulator.execute(command);
        if outcome.as_ref().is_err_and(|error| self.asks_for_rom(error, command)) {
            return false;
        }
        let loads = matches!(
            command,
            Command::Load(_) | Command::Undo | Command::Slot(SlotCommand::Load(_))
        );
        if outcome.is_ok() && (loads || self.emulator.machine().now() != moment) {
            self.controls.lose_step();
            self.has_played = true;
        }
        if self.emulator.machine().profile().model != model {
            self.keyboard = None;
        }
        self.follow_game();
        self.report(outcome)
    }

    fn play(&mut self, command: &Command) {
        let was_waiting = self.emulator.needs_choice();
        if matches!(command, Command::Choose(_) | Command::Start(_) | Command::Model(_)) {
            let kept = self.save_for_resuming();
            self.report(kept);
        }
        if !self.run(command) {
            return;
        }
        self.gallery.close();
        self.close_menu();
        match command {
            Command::Choose(_) if was_waiting => self.on_game_opened(),
            Command::Start(_) | Command::Model(_) => {
                self.misfit_ticks = 0;
                self.set_switches();
            }
            _ => {}
        }
    }

    fn open(&mut self, file: PathBuf) {
        let kept = self.save_for_resuming();
        self.report(kept);
        if self.run(&Command::Load(file.clone())) {
            self.menu = None;
            self.gallery.close();
            self.pace.paused = false;
            // Cheats and screens are laid over the game that is there.
            if self.emulator.path() == Some(&file) {
                self.on_game_opened();
            }
        }
    }

    fn capture(&mut self, command: fn(PathBuf) -> Command, extension: &str) {
        let store = self.emulator.store().clone();
        let file = browse::unused_name(
            &*store,
            &self.setup.places.captures,
            &self.emulator.title(),
            extension,
        );
        if self.report(store.make_folder_for(&file)) {
            self.play(&command(file));
        }
    }

    fn change(&mut self, change: Change) {
        let kept = self.setup.settings.change(change);
        self.report(kept);
    }

    /// With a program still to be chosen, there is no game to go back to.
    fn close_menu(&mut self) {
        let was_dialogue = self.menu.take().is_some_and(|menu| menu.section().is_none());
        self.repeat = None;
        if self.emulator.needs_choice() && !self.gallery.is_open {
            self.open_menu_at(if was_dialogue { Section::Open.into() } else { Place::Chooser });
        }
    }

    fn toggle_page(&mut self, section: Section) {
        match &self.menu {
            Some(menu) if menu.section() == Some(section) => self.close_menu(),
            _ => self.open_menu_at(section.into()),
        }
    }

    fn hotkey(&mut self, hotkey: Hotkey) {
        let cheat = Command::Cheat;
        match hotkey {
            Hotkey::Host | Hotkey::Fire | Hotkey::FastForward => {}
            Hotkey::Rewind => self.pace.start_rewinding(),
            Hotkey::Menu if self.menu.is_some() => self.close_menu(),
            Hotkey::Menu => {
                self.let_go();
                self.menu = Some(Menu::new(self.context()));
            }
            Hotkey::Help => self.toggle_page(Section::Help),
            Hotkey::Controls => self.toggle_page(Section::Controls),
            Hotkey::Open => self.toggle_library(),
            Hotkey::Keyboard => self.toggle_keyboard(),
            Hotkey::Pause => self.pace.paused = !self.pace.paused,
            Hotkey::FrameAdvance => {
                self.close_menu();
                self.pace.advance(&self.emulator);
            }
            Hotkey::SlowMotion if self.setup.slowness == SLOWEST => self.setup.slowness = 1,
            Hotkey::SlowMotion => self.setup.slowness *= 2,
            Hotkey::Mute => {
                self.setup.muted = !self.setup.muted;
                self.emulator.confirm(if self.setup.muted { "Sound off" } else { "Sound on" });
            }
            Hotkey::FullScreen => {
                self.setup.full_screen = !self.setup.full_screen;
                self.change(Change::FullScreen(self.setup.full_screen));
            }
            Hotkey::QuickSave => self.play(&Command::Slot(SlotCommand::Save(Slot::Quick))),
            Hotkey::QuickLoad => self.play(&Command::Slot(SlotCommand::Load(Slot::Quick))),
            Hotkey::Undo => self.play(&Command::Undo),
            Hotkey::Reset => self.play(&Command::Reset),
            Hotkey::Screenshot => self.capture(Command::Screenshot, "png"),
            Hotkey::UndoDeath => self.play(&cheat(CheatCommand::UndoDeath)),
            Hotkey::InfiniteLives => self.toggle_infinite_lives(),
            Hotkey::TrainingAids => self.toggle_aids(),
            Hotkey::Map => self.visit_workshop(workshop::Page::Map),
            Hotkey::Edit => self.visit_workshop(workshop::Page::Editor),
            Hotkey::Paste => self.wants_clipboard = true,
            Hotkey::Accept => self.take_offer(),
            Hotkey::Quit => self.has_quit = true,
        }
    }

    fn toggle_keyboard(&mut self) {
        self.close_menu();
        self.lift_pictured_keys();
        if self.keyboard.take().is_none() {
            self.keyboard = Some(Keyboard::new(self.emulator.machine().key_caps()));
        }
    }

    fn toggle_infinite_lives(&mut self) {
        let Some(name) = self.emulator.lives_cheat() else {
            let advice = "No cheat for lives is known for this game. The Cheats page can find one.";
            return self.emulator.notify(advice);
        };
        let toggle = CheatCommand::Switch { name, position: Position::Toggle, values: Vec::new() };
        self.run(&Command::Cheat(toggle));
    }

    fn toggle_aids(&mut self) {
        let aids = [Aid::Grid, Aid::Room, Aid::Arc, Aid::Reach, Aid::Cells, Aid::Paths];
        let any_on = aids.into_iter().any(|aid| self.emulator.aid_is_on(aid));
        // All six at once would hide the room.
        let (position, count) =
            if any_on { (Position::Off, aids.len()) } else { (Position::On, 3) };
        if aids
            .into_iter()
            .take(count)
            .all(|aid| self.run(&Command::Cheat(CheatCommand::Aid { aid, position })))
        {
            self.emulator.confirm(if any_on { "Training aids off" } else { "Training aids on" });
        }
    }
}
