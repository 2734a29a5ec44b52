//! A game being played: the emulator, and all the state of the window round it.

mod actions;
mod dropping;
mod events;
mod library;
mod offers;
mod own_controls;
#[cfg(target_family = "wasm")]
mod page;
mod running;
mod showing;
mod workshop;

use std::path::PathBuf;

use anyhow::{Result, anyhow};
pub use running::Sound;

use super::{
    Area, Point, Size,
    controls::{Controls, PreferencesFile, Source},
    hud::{Notices, TapeIndex},
    keyboard::Keyboard,
    library::Gallery,
    menu::{Context, Menu, Move, Place},
    paint::Placement,
};
use crate::{
    command::Slot,
    emulator::{Emulator, Notice, NoticeKind},
    library::Library,
    machine::Action,
    steering::{Findings, Probe},
    store,
    ui::{
        settings::{Hotkey, SettingsFile},
        wording,
    },
};

/// Where the window keeps things.
#[derive(Clone, Debug, Default)]
pub struct Places {
    pub settings: Option<PathBuf>,
    /// The list of recent files.
    pub recent: Option<PathBuf>,
    /// The folder for screenshots and recordings.
    pub captures: PathBuf,
    /// What `~` stands for.
    pub home: Option<PathBuf>,
}

/// The player's settings and choices, which the menu's pages show.
struct Setup {
    settings: SettingsFile,
    preferences: PreferencesFile,
    /// The keys that the game reads. They are looked for when the Controls page is first shown.
    findings: Option<Findings>,
    places: Places,
    no_game: Option<library::NoGame>,
    muted: bool,
    full_screen: bool,
    /// How many times slower than real time the machine runs.
    slowness: u32,
}

impl Setup {
    fn context<'a>(&'a self, emulator: &'a Emulator) -> Context<'a> {
        let Self { ref settings, ref places, muted, full_screen, slowness, .. } = *self;
        let (preferences, findings) = (self.preferences.get(), self.findings.as_ref());
        let has_game = self.no_game.is_none();
        Context {
            emulator,
            settings,
            preferences,
            findings,
            places,
            has_game,
            muted,
            full_screen,
            slowness,
        }
    }
}

#[derive(Default)]
struct Mouse {
    at: Option<Point>,
    /// Ticks for which it still counts as being in use.
    awake: u32,
}

pub struct Player {
    emulator: Emulator,
    setup: Setup,
    controls: Controls,
    /// All that the player is holding, each with the hotkey that it is.
    held: Vec<(Source, Option<Hotkey>)>,
    mouse: Mouse,
    menu: Option<Menu>,
    gallery: Gallery,
    /// A gamepad's direction that is held in the menu, and for how many ticks it has been.
    repeat: Option<(Move, u32)>,
    keyboard: Option<Keyboard>,
    workshop: workshop::State,
    notices: Notices,
    /// Kept while a tape is loading.
    tape_index: Option<TapeIndex>,
    pace: running::Pace,
    size: Size,
    /// Whether the display is as small as a phone's.
    is_small: bool,
    placement: Placement,
    /// Whether the player has done anything in this game, which makes it worth keeping.
    has_played: bool,
    has_quit: bool,
    offers_to_skip_codes: bool,
    /// Ticks of play for which this game has been known to want another model.
    misfit_ticks: u32,
    /// Where the general offer, and the offer to skip the code screen, were last drawn.
    offer_areas: [Option<Area>; 2],
    key_search: own_controls::KeySearch,
    page_probe: Option<Probe>,
    wants_clipboard: bool,
    /// Ticks in which nothing has happened that could change what is shown.
    idle: u32,
}

impl Player {
    pub fn new(mut emulator: Emulator, places: Places) -> Self {
        let settings =
            match places.settings.as_deref().map(|it| SettingsFile::open(emulator.store(), it)) {
                Some(Ok(settings)) => settings,
                Some(Err(error)) => {
                    emulator.notify(format!("{error:#}. Using the usual settings"));
                    SettingsFile::transient()
                }
                None => SettingsFile::transient(),
            };
        let full_screen = settings.get().full_screen;
        let mut player = Self {
            gallery: Gallery::new(Library::new(emulator.options())),
            emulator,
            setup: Setup {
                settings,
                preferences: PreferencesFile::default(),
                findings: None,
                places,
                no_game: None,
                muted: false,
                full_screen,
                slowness: 1,
            },
            controls: Controls::default(),
            held: Vec::new(),
            mouse: Mouse::default(),
            menu: None,
            repeat: None,
            keyboard: None,
            workshop: workshop::State::default(),
            notices: Notices::default(),
            tape_index: None,
            pace: running::Pace::default(),
            size: Size::default(),
            is_small: false,
            placement: Placement::default(),
            has_played: false,
            has_quit: false,
            offers_to_skip_codes: false,
            misfit_ticks: 0,
            offer_areas: [None; 2],
            key_search: own_controls::KeySearch::default(),
            page_probe: None,
            wants_clipboard: false,
            idle: 0,
        };
        player.on_game_opened();
        player.show_help_hint();
        player
    }

    pub fn emulator(&mut self) -> &mut Emulator {
        self.idle = 0;
        &mut self.emulator
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    pub fn wants_full_screen(&self) -> bool {
        self.setup.full_screen
    }

    /// Whether the player has just asked to paste. If so, the host is to call [`paste`](Self::paste).
    pub fn take_paste_request(&mut self) -> bool {
        std::mem::take(&mut self.wants_clipboard)
    }

    /// Pastes the clipboard's text into the machine. `None` means that the clipboard holds none.
    pub fn paste(&mut self, text: Option<String>) {
        let text = text.filter(|text| !text.is_empty());
        let outcome = text.map_or_else(
            || Err(anyhow!("the clipboard holds no text")),
            |text| self.emulator.apply(Action::Paste(text)),
        );
        self.has_played |= self.report(outcome);
    }

    /// Drops the offer to carry on, which would be in the way of a debugger or a rebuild.
    pub fn decline_to_resume(&mut self) {
        self.menu.take_if(|_| !self.emulator.needs_choice());
    }

    /// Keeps the game for next time, and finishes all that is being written.
    pub fn close(mut self) -> Result<()> {
        let kept = self.save_for_resuming();
        self.emulator.close().and(kept)
    }

    /// A game that was only looked at does not take the place of one that was played.
    fn save_for_resuming(&mut self) -> Result<()> {
        let emulator = &mut self.emulator;
        let is_running = self.setup.no_game.is_none() && emulator.has_started();
        if is_running && (self.has_played || emulator.slot(Slot::Exit).is_none()) {
            emulator.save_on_exit()?;
        }
        Ok(())
    }

    /// Gives a game that has just been opened its preferences, and asks any first question.
    fn on_game_opened(&mut self) {
        self.forget_workshop();
        (self.has_played, self.misfit_ticks) = (false, 0);
        let file = self.emulator.path().map(PathBuf::from).unwrap_or_default();
        self.note_played(&file);
        self.set_up_machine();
        let may_resume =
            self.setup.settings.get().offer_resume && store::extension(&file) != "state";
        if self.emulator.needs_choice() {
            self.open_menu_at(Place::Chooser);
        } else if may_resume && self.emulator.slot(Slot::Exit).is_some_and(|it| it.is_ok()) {
            self.open_menu_at(Place::Resume);
        }
    }

    fn show_help_hint(&mut self) {
        let keymap = self.context().keymap();
        if let (None, Some(menu), Some(help)) =
            (&self.menu, keymap.label(Hotkey::Menu), keymap.label(Hotkey::Help))
        {
            self.emulator.confirm(format!("Press {menu} for the menu, or {help} for the keys"));
        }
    }

    fn context(&self) -> Context<'_> {
        self.setup.context(&self.emulator)
    }

    fn open_menu_at(&mut self, place: Place) {
        self.let_go();
        self.menu = Some(Menu::at(place, self.context()));
    }

    /// Shows a failure, and says whether all went well.
    fn report<T>(&mut self, outcome: Result<T>) -> bool {
        outcome.inspect_err(|error| self.emulator.notify(format!("{error:#}"))).is_ok()
    }

    fn collect_notices(&mut self) {
        for notice in self.emulator.take_notices() {
            match &notice {
                Notice { kind: NoticeKind::Warning, text } => log::warn!("{text}"),
                Notice { text, .. } => log::info!("{text}"),
            }
            let text = wording::sentence(&notice.text, &**self.emulator.store());
            self.notices.add(Notice { text, ..notice });
        }
    }
}

#[cfg(test)]
mod tests;
