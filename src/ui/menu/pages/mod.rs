//! The menu's pages, each made afresh from what the emulator says.

mod cheats;
mod controls;
mod files;
mod game;
mod library;
mod machine;
mod media;
mod saves;
mod settings;
mod training;

use self::cheats::{Typed, Values};
pub use self::{
    controls::{Question, describe as describe_steering},
    files::{Folder, Purpose, last_part, starting_point},
    library::Dialogue,
    saves::when,
};
use super::page::{Page, Row};
use crate::{
    emulator::Emulator,
    library::Name,
    machine::{Drive, Machine},
    steering::Findings,
    store::Store,
    ui::{
        Intent, Places,
        controls::{Keymap, Preferences},
        settings::{Hotkey, SettingsFile},
    },
};

/// All that a page may look at.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub emulator: &'a Emulator,
    pub settings: &'a SettingsFile,
    pub preferences: &'a Preferences,
    /// The keys that the game was found to use.
    pub findings: Option<&'a Findings>,
    pub places: &'a Places,
    /// False while there is only the library.
    pub has_game: bool,
    pub muted: bool,
    pub full_screen: bool,
    /// How many times slower than real time the machine runs.
    pub slowness: u32,
}

impl<'a> Context<'a> {
    pub fn machine(self) -> &'a dyn Machine {
        self.emulator.machine()
    }

    pub fn store(self) -> &'a dyn Store {
        &**self.emulator.store()
    }

    /// The game's, as the library would make it of the file's name.
    pub fn title(self) -> String {
        Name::parse(&self.emulator.title()).title
    }

    pub fn sections(self) -> &'static [Section] {
        if self.has_game {
            &Section::ALL
        } else {
            &[Section::Open, Section::Settings, Section::Help]
        }
    }

    fn has_tape_deck(self) -> bool {
        self.machine().profile().drives.contains(&Drive::Tape)
    }

    pub fn keymap(self) -> Keymap<'a> {
        Keymap {
            settings: self.settings.get(),
            mapping: &self.preferences.controls,
            machine: self.machine(),
        }
    }

    /// A row that does what a hotkey does, and names its key.
    fn hotkey_row(self, sign: &'static str, label: &str, hotkey: Hotkey) -> Row {
        Row::button(sign, label, Intent::Hotkey(hotkey)).key(self.keymap().label(hotkey))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Game,
    Open,
    Saves,
    Cheats,
    Training,
    Controls,
    Media,
    Machine,
    Settings,
    Help,
}

impl Section {
    pub const ALL: [Self; 10] = [
        Self::Game,
        Self::Open,
        Self::Saves,
        Self::Cheats,
        Self::Training,
        Self::Controls,
        Self::Media,
        Self::Machine,
        Self::Settings,
        Self::Help,
    ];

    /// Its sign, and its word.
    pub fn name(self, context: Context) -> (&'static str, &'static str) {
        match self {
            Self::Game => ("▶", "Game"),
            Self::Open => ("❐", "Open"),
            Self::Saves => ("▦", "Saves"),
            Self::Cheats => ("♥", "Cheats"),
            Self::Training => ("⚑", "Training"),
            Self::Controls => ("✥", "Controls"),
            Self::Media if context.has_tape_deck() && !context.machine().has_floppy() => {
                ("✇", "Tape")
            }
            Self::Media => ("◉", "Disks"),
            Self::Machine => ("⌨", "Machine"),
            Self::Settings => ("⚙", "Settings"),
            Self::Help => ("?", "Help"),
        }
    }
}

#[derive(Clone, Debug)]
pub enum Place {
    Section(Section),
    /// The offer to carry on from the save made on exit.
    Resume,
    /// Which of a file's programs to start.
    Chooser,
    Browser(Folder),
    Library(Dialogue),
    Captures,
    Question(Question),
    Models,
    Cheats(Typed),
    Finder,
    Rooms,
    Values(Values),
}

impl From<Section> for Place {
    fn from(section: Section) -> Self {
        Self::Section(section)
    }
}

impl Place {
    pub(super) fn page(&self, context: Context) -> Page {
        match self {
            Self::Section(Section::Game) => game::page(context),
            Self::Section(Section::Open) => files::open(context),
            Self::Section(Section::Saves) => saves::slots(context),
            Self::Section(Section::Cheats) => Typed::default().page(context),
            Self::Cheats(typed) => typed.page(context),
            Self::Section(Section::Training) => training::page(context),
            Self::Section(Section::Controls) => controls::page(context),
            Self::Section(Section::Media) => media::page(context),
            Self::Section(Section::Machine) => machine::switches(context),
            Self::Section(Section::Settings) => settings::page(context),
            Self::Section(Section::Help) => settings::help(context),
            Self::Resume => saves::resume(context),
            Self::Chooser => media::chooser(context),
            Self::Browser(folder) => folder.page(context),
            Self::Library(dialogue) => dialogue.page(context),
            Self::Captures => game::captures(context),
            Self::Question(question) => question.page(context),
            Self::Models => machine::models(context),
            Self::Finder => cheats::finder(context),
            Self::Rooms => training::rooms(context),
            Self::Values(values) => values.page(),
        }
    }

    /// What a character, or Backspace, makes of a page that takes typing.
    pub(super) fn after_typing(&self, character: Option<char>, row: usize) -> Option<Self> {
        match self {
            Self::Section(Section::Open) => {
                Some(Self::Browser(Folder::searched_for(character?.into())))
            }
            Self::Browser(folder) => folder.after_typing(character).map(Self::Browser),
            Self::Section(Section::Cheats) => Typed::default().after_typing(character),
            Self::Cheats(typed) => typed.after_typing(character),
            Self::Values(values) => values.after_typing(character, row).map(Self::Values),
            _ => None,
        }
    }
}

fn go(sign: &'static str, label: &str, place: Place) -> Row {
    Row::button(sign, format!("{label}…"), Intent::Go(place))
}
