//! The dialogues that the library opens, and the one that asks for a missing ROM.

use std::path::PathBuf;

use super::{
    Context, Page, Place, Row,
    files::{Purpose, browse_row, last_part, place},
};
use crate::{
    library::{File, Game, Verdict},
    store,
    system::Need,
    ui::{Intent, capitalised, library::Request, menu::Menu},
};

#[derive(Clone, Debug)]
pub enum Dialogue {
    Folders(Vec<PathBuf>),
    /// A game's sides, disks and versions.
    Files(Box<Game>),
    /// A missing ROM or system disk, and what to do once it has been supplied.
    Need(Need, Box<Intent>),
}

impl Dialogue {
    pub(super) fn page(&self, context: Context) -> Page {
        match self {
            Self::Folders(folders) => list_folders(folders, context),
            Self::Files(game) => list_files(game, context),
            Self::Need(need, _) => ask_for(need, context),
        }
    }
}

fn list_folders(folders: &[PathBuf], context: Context) -> Page {
    let mut rows = vec![browse_row("✚", "Add a folder", Purpose::Library, context)];
    rows.extend(folders.iter().map(|folder| {
        let remove = Intent::Library(Request::RemoveFolder(folder.clone()));
        let absence = if context.store().is_folder(folder) { "" } else { "Not found just now" };
        let about = format!(
            "Takes {} out of the library. Its files and saves are kept.",
            place(folder, context)
        );
        Row::button("✕", format!("Remove “{}”", last_part(folder)), remove)
            .detail(absence)
            .about(about)
    }));
    Page::new("Folders", "The library shows the games in these", rows)
}

fn list_files(game: &Game, context: Context) -> Page {
    let row = |(file, marks): &(File, Vec<String>)| {
        let (name, open) = (last_part(&file.path), Intent::Open(file.path.clone()));
        let format = store::extension(&file.path).to_uppercase();
        match game.about {
            Some(_) => Row::button("▶", "Play", open),
            None if marks.is_empty() => Row::button("▶", name, open),
            None => Row::button("▶", marks.join(", "), open).detail(format).about(name),
        }
    };
    let folder = game.path().parent().map(|folder| format!("In {}", place(folder, context)));
    let subtitle = game.about.map(String::from).or(folder).unwrap_or_default();
    let mut page = Page::new(&game.title, subtitle, game.files.iter().map(row).collect());
    page.start = game.files.iter().position(|(file, _)| file.path == game.path()).unwrap_or(0);
    if let Verdict::Needs(reason) | Verdict::Unreadable(reason) = game.verdict() {
        page.prose.push(format!("{}.", capitalised(reason)));
    } else if game.has_cheats() {
        page.prose.push("Cheats come with it, and are in the menu while you play.".into());
    }
    if game.files.len() > 1 {
        page.prose
            .push("Start with the first side or disk, unless the game says otherwise.".into());
    }
    page
}

fn ask_for(need: &Need, context: Context) -> Page {
    let choose = browse_row("❐", "Choose a file", Purpose::Rom, context);
    let rows = vec![
        choose.about("It may be in an archive. Orangery keeps a copy, and then starts the game."),
        Row::button("✕", "Not now", Intent::Close),
    ];
    let page = Page::new(
        format!("{} needs {}", need.who, need.what),
        "You will be asked for it only once",
        rows,
    );
    Page { prose: need.paragraphs.clone(), ..page }
}

impl Menu {
    /// What is to be done once a ROM has been supplied, if one is being asked for.
    pub fn retry_after_rom(&self) -> Option<Intent> {
        let mut places = self.trail.iter().map(|(place, _)| place).chain([&self.place]);
        places.find_map(|place| match place {
            Place::Library(Dialogue::Need(_, retry)) => Some((**retry).clone()),
            _ => None,
        })
    }
}
