//! Recent files, and the file browser.

use std::{
    cell::RefCell,
    path::{Path, PathBuf},
    rc::Rc,
};

use anyhow::Result;

use super::{Context, Page, Place, Row, go};
use crate::{
    command::{Command, DiskCommand, TapeCommand},
    library::{Name, built_in_path},
    machine::Drive,
    open::built_in_programs,
    store,
    ui::{Intent, browse, library::Request, menu::page::Field, settings::Hotkey},
};

const MAX_RECENT_ROWS: usize = 12;
const HINT: &str = "Type some words of a name, or a path";

pub fn open(context: Context) -> Page {
    let library = Row::button("▦", "Library", Intent::Library(Request::Show(String::new())));
    let mut rows = vec![
        library
            .key(context.keymap().label(Hotkey::Open))
            .about("Your games and the built-in ones, as pictures."),
        browse_row("❐", "Browse", Purpose::Open, context),
    ];
    let recent = recent_files(context);
    rows.extend((!recent.is_empty()).then(|| Row::heading("Recent")));
    rows.extend(recent.iter().take(MAX_RECENT_ROWS).map(|file| {
        let Name { title, marks, .. } = Name::parse(&last_part(file));
        let about =
            format!("{}, in {}", last_part(file), place(file.parent().unwrap_or(file), context));
        Row::button("▸", title, Intent::Open(file.clone())).detail(marks.join(", ")).about(about)
    }));
    rows.push(Row::heading("Built in"));
    rows.extend(built_in_programs().map(|program| {
        let file = built_in_path(context.store(), program.name);
        Row::button("★", program.title, Intent::Open(file)).detail(program.about)
    }));
    rows.extend((!context.has_game).then(|| context.hotkey_row("✕", "Quit", Hotkey::Quit)));
    let search = Some(Field { text: String::new(), hint: HINT });
    Page { search, ..Page::new("Open", "Tapes, disks, snapshots, recordings and archives", rows) }
}

fn recent_files(context: Context) -> Vec<PathBuf> {
    let list = context.places.recent.as_deref();
    let mut files = list.map(|list| browse::recent(context.store(), list)).unwrap_or_default();
    files.retain(|file| !browse::is_built_in(context.store(), file));
    files
}

/// What is open, or else what was opened last, and the folder that it is in.
pub fn starting_point(context: Context) -> (Option<PathBuf>, PathBuf) {
    let store = context.store();
    let open = context.emulator.path().filter(|file| !browse::is_built_in(store, file));
    let file = open
        .and_then(|it| store.canonical(it).ok())
        .or_else(|| recent_files(context).into_iter().next());
    let beside = file.as_deref().and_then(Path::parent).map(Path::to_owned);
    (file, beside.or_else(|| store.canonical(".".as_ref()).ok()).unwrap_or_else(|| "/".into()))
}

pub fn browse_row(sign: &'static str, label: &str, purpose: Purpose, context: Context) -> Row {
    go(sign, label, Place::Browser(Folder::starting(purpose, context)))
}

pub fn last_part(path: &Path) -> String {
    store::name(path.file_name().map_or(path, Path::new))
}

/// A folder as its owner would write it.
pub fn place(folder: &Path, context: Context) -> String {
    let at_home = context.places.home.as_ref().and_then(|home| folder.strip_prefix(home).ok());
    store::name(
        &at_home.map_or(folder.into(), |rest| {
            Path::new("~").join(rest).components().collect::<PathBuf>()
        }),
    )
}

/// What a file or a folder is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    Tape,
    Disk(Drive),
    Library,
    Rom,
}

impl Purpose {
    pub(in crate::ui) fn intent(self, file: PathBuf) -> Intent {
        match self {
            Self::Open => Intent::Open(file),
            Self::Tape => Intent::Play(Command::Tape(TapeCommand::Insert(file))),
            Self::Disk(drive) => {
                Intent::Play(Command::Disk(DiskCommand::Insert { file, drive: Some(drive) }))
            }
            Self::Library => Intent::Library(Request::AddFolder(file)),
            Self::Rom => Intent::Library(Request::KeepRom(file)),
        }
    }
}

#[cfg(target_family = "wasm")]
impl crate::ui::menu::Menu {
    /// What a file is wanted for, if the file browser has just been opened other than by typing.
    pub fn browses_for(&self) -> Option<Purpose> {
        let Place::Browser(Folder { path, purpose, typed, .. }) = &self.place else { return None };
        (path.is_some() && typed.is_empty()).then_some(*purpose)
    }
}

/// The folder that was last listed, which is kept while the player types.
type Listed = Option<(PathBuf, Result<Vec<browse::Entry>>)>;

#[derive(Clone, Debug)]
pub struct Folder {
    /// `None` for the starting point, while something is typed on the Open page itself.
    path: Option<PathBuf>,
    purpose: Purpose,
    /// The entry to select.
    from: Option<PathBuf>,
    /// Words, which find files of any kind, or a path.
    typed: String,
    listed: Rc<RefCell<Listed>>,
}

impl Folder {
    fn new(path: PathBuf, purpose: Purpose, from: Option<PathBuf>) -> Self {
        Self { path: Some(path), purpose, from, ..Self::searched_for(String::new()) }
    }

    pub fn starting(purpose: Purpose, context: Context) -> Self {
        let (file, folder) = starting_point(context);
        Self::new(
            folder,
            purpose,
            file.filter(|_| !matches!(purpose, Purpose::Library | Purpose::Rom)),
        )
    }

    pub fn searched_for(typed: String) -> Self {
        Self { path: None, purpose: Purpose::Open, from: None, typed, listed: Rc::default() }
    }

    fn parent(&self) -> Option<Self> {
        Some(Self::new(self.path.as_ref()?.parent()?.into(), self.purpose, self.path.clone()))
    }

    pub fn after_typing(&self, character: Option<char>) -> Option<Self> {
        let mut folder = self.clone();
        match character {
            Some(character) => folder.typed.push(character),
            None if folder.typed.pop().is_none() => return self.parent(),
            None => {}
        }
        (folder.path.is_some() || !folder.typed.is_empty()).then_some(folder)
    }

    pub fn page(&self, context: Context) -> Page {
        let here = self.path.clone().unwrap_or_else(|| starting_point(context).1);
        let (folder, words) =
            browse::split_typed(&self.typed, &here, context.places.home.as_deref());
        let folder = context.store().canonical(&folder).unwrap_or(folder);
        let title = match self.purpose {
            Purpose::Library => "Add a folder of games".into(),
            Purpose::Rom => "Choose a file".into(),
            _ => last_part(&folder),
        };
        let mut page = Page::new(title, place(&folder, context), Vec::new());
        page.search = Some(Field { text: self.typed.clone(), hint: HINT });
        let mut listed = self.listed.borrow_mut();
        listed.take_if(|(other, _)| *other != folder);
        match &listed
            .get_or_insert_with(|| (folder.clone(), browse::list(context.store(), &folder)))
            .1
        {
            Ok(entries) => self.list(&mut page, &folder, browse::search(entries, words), words),
            Err(_) if !context.store().exists(&folder) => {
                page.rows.push(Row::text("There is no such folder."))
            }
            Err(_) => {
                page.rows.extend(self.up(&folder));
                page.rows.push(Row::text("This folder cannot be read."));
            }
        }
        if self.purpose == Purpose::Open && !self.typed.is_empty() && !browse::is_path(&self.typed)
        {
            let wish = Intent::Library(Request::Show(self.typed.clone()));
            page.rows.push(Row::button("▦", "Search the library instead", wish));
        }
        page
    }

    fn list(&self, page: &mut Page, folder: &Path, entries: Vec<&browse::Entry>, words: &str) {
        if words.is_empty() {
            page.rows.extend(self.whole_folder(folder).into_iter().chain(self.up(folder)));
        }
        let first = page.rows.len();
        page.start = if self.purpose == Purpose::Library { 0 } else { first };
        for entry in entries {
            if self.typed.is_empty() && self.from.as_ref() == Some(&entry.path) {
                page.start = page.rows.len();
            }
            // A path that has been typed in full needs only Enter.
            if self.purpose == Purpose::Library
                && entry.is_folder
                && entry.name == words
                && browse::is_path(&self.typed)
            {
                page.rows.extend(self.whole_folder(&entry.path));
            }
            page.rows.push(self.row(entry));
        }
        if page.rows.len() == first {
            let words = if words.is_empty() {
                "Nothing to open here."
            } else {
                "Nothing here has those words."
            };
            page.rows.push(Row::text(words));
        }
    }

    fn up(&self, folder: &Path) -> Option<Row> {
        let parent = Self::new(folder.parent()?.into(), self.purpose, Some(folder.into()));
        Some(Row::button("⬆", "Up", Intent::Go(Place::Browser(parent))))
    }

    fn whole_folder(&self, folder: &Path) -> Vec<Row> {
        let wish = |wish: fn(PathBuf) -> Request| Intent::Library(wish(folder.into()));
        let add = Row::button(
            "✚",
            format!("Add “{}” to the library", last_part(folder)),
            wish(Request::AddFolder),
        )
        .about("Its games will be in the library, with those of the folders within it.");
        match self.purpose {
            Purpose::Library => vec![add],
            Purpose::Open => {
                let start = Row::button("▶", "Start a program here", Intent::Open(folder.into()));
                vec![
                    add,
                    start.about("Makes a disk of this folder, and starts a program that is in it."),
                ]
            }
            Purpose::Rom => vec![Row::button(
                "✚",
                "Take every ROM and system disk in this folder",
                wish(Request::KeepRom),
            )],
            Purpose::Tape | Purpose::Disk(_) => Vec::new(),
        }
    }

    fn row(&self, entry: &browse::Entry) -> Row {
        let file = entry.path.clone();
        let intent = match self.purpose {
            _ if entry.is_folder => {
                let inside = Intent::Go(Place::Browser(Self::new(file, self.purpose, None)));
                return Row::button("❐", &entry.name, inside).detail("›");
            }
            Purpose::Library => return Row::text(&entry.name),
            purpose => purpose.intent(file),
        };
        Row::button("▸", &entry.name, intent)
    }
}
