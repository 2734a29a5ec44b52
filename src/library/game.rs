//! A game of the library: all the files that belong to it, and what is known of it.

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
};

use super::{
    cache::{Facts, Stamp, Verdict},
    name::{self, Name},
    search::{self, Match, Words},
    walk::{self, Category, File, Listing},
};
use crate::{
    media::digest,
    open::{companions, identify},
    store::Store,
    system::{BuiltIn, Rank},
    systems,
};

/// How a game comes to be in the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelf {
    BuiltIn,
    Folders,
    /// It lies outside the folders, and is shown if it was played lately or is searched for.
    Elsewhere,
}

#[derive(Clone, Debug)]
pub struct Game {
    pub title: String,
    pub shelf: Shelf,
    /// Its sides, disks and versions, in order, each with what tells it from the others.
    pub files: Vec<(File, Vec<String>)>,
    /// Which of those is opened.
    pub(super) main: usize,
    /// The facts of its main file, or `None` until that has been read.
    pub(super) facts: Option<Facts>,
    /// What a built-in program is.
    pub about: Option<&'static str>,
    name: Name,
    has_cheat_file: bool,
    /// Its title, ready to be searched.
    words: Words,
    /// The same, with its publisher, year, machine and file name.
    all_words: Words,
    order: String,
}

impl Game {
    fn new(name: Name, shelf: Shelf, files: Vec<(File, Vec<String>)>) -> Self {
        Self {
            title: name.title.clone(),
            shelf,
            files,
            main: 0,
            facts: None,
            about: None,
            name,
            has_cheat_file: false,
            words: Words::default(),
            all_words: Words::default(),
            order: String::new(),
        }
    }

    pub(super) fn built_in(store: &dyn Store, program: &BuiltIn) -> Self {
        let stamp = Stamp { size: program.bytes.len() as u64, mark: digest(program.bytes) };
        let file =
            File { path: built_in_path(store, program.name), category: Category::Played, stamp };
        let name = Name { title: program.title.into(), ..Name::default() };
        Self {
            about: Some(program.about),
            ..Self::new(name, Shelf::BuiltIn, vec![(file, Vec::new())])
        }
    }

    pub(super) fn alone(file: File) -> Self {
        let name = Name::parse(&file_name(&file.path));
        let marks = name.marks.clone();
        Self::new(name, Shelf::Elsewhere, vec![(file, marks)])
    }

    pub(super) fn file(&self) -> &File {
        &self.files[self.main].0
    }

    /// The file that is opened to play it.
    pub fn path(&self) -> &Path {
        &self.file().path
    }

    pub fn verdict(&self) -> &Verdict {
        match &self.facts {
            Some(facts) => &facts.verdict,
            None if self.file().category == Category::Unknown => &Verdict::NoGame,
            None => &Verdict::Playable,
        }
    }

    pub fn is_read(&self) -> bool {
        self.facts.is_some()
    }

    pub fn system(&self) -> Option<&str> {
        self.facts.as_ref()?.system.as_deref()
    }

    pub fn publisher(&self) -> Option<&str> {
        self.name.publisher.as_deref().or_else(|| self.facts.as_ref()?.publisher.as_deref())
    }

    pub fn year(&self) -> Option<&str> {
        self.name.year.as_deref().or_else(|| self.facts.as_ref()?.year.as_deref())
    }

    pub fn has_cheats(&self) -> bool {
        self.has_cheat_file || self.facts.as_ref().is_some_and(|facts| facts.has_cheats)
    }

    /// How many sides, disks or versions it has, loose or in one archive.
    pub fn parts(&self) -> usize {
        self.files.len().max(self.facts.as_ref().map_or(0, |facts| facts.parts))
    }

    /// What the library is sorted by.
    pub fn order(&self) -> &str {
        &self.order
    }

    /// A key to sort search results by. The flag is set, which sorts last, if the title alone does
    /// not match.
    pub(super) fn match_with(&self, typed: &Words) -> Option<(bool, Match)> {
        let in_title = self.words.match_with(typed).map(|it| (false, it));
        in_title.or_else(|| Some((true, self.all_words.match_with(typed)?)))
    }

    pub(super) fn learn(&mut self, facts: Option<Facts>) {
        self.facts = facts;
        let own = self.facts.as_ref().and_then(|facts| facts.title.as_deref());
        let own = own.filter(|_| self.shelf != Shelf::BuiltIn);
        self.title = own.map_or_else(|| self.name.title.clone(), |own| self.name.title_given(own));
        let file = file_name(self.path());
        let all =
            [Some(&*self.title), own, self.publisher(), self.year(), self.system(), Some(&file)];
        self.all_words = Words::new(&all.into_iter().flatten().collect::<Vec<_>>().join(" "));
        self.words = Words::new(&self.title);
        self.order = self.words.order();
    }
}

/// The path that opens a built-in program, even if the current folder has a file of that name.
pub fn built_in_path(store: &dyn Store, name: &str) -> PathBuf {
    let name = name.to_lowercase();
    if store.is_file(name.as_ref()) { name + "/" } else { name }.into()
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into()
}

/// The games of one folder. Files belong together if they are opened together, or if they have the
/// same title and publisher, and are for the same system as far as their names show.
pub fn gather(listing: Listing) -> Vec<Game> {
    let shelf = if listing.is_nearby { Shelf::Elsewhere } else { Shelf::Folders };
    let (cheats, files): (Vec<_>, Vec<_>) =
        listing.files.into_iter().partition(|it| it.category == Category::Cheats);
    let stem = |file: &File| name::stem(&file_name(&file.path)).to_lowercase();
    let cheats: HashSet<String> = cheats.iter().map(stem).collect();
    let names: Vec<String> = files.iter().map(|file| file_name(&file.path)).collect();

    let mut versions: Vec<_> = companions::games(&names, |first| is_disk(&names[first]))
        .into_iter()
        .map(|series| {
            let parts: Vec<Name> = series.iter().map(|&at| Name::parse(&names[at])).collect();
            (series, parts)
        })
        .collect();
    versions.sort_by_cached_key(|(series, parts)| {
        let first = &files[series[0]];
        let rank = walk::rank(&extension(&names[series[0]])).unwrap_or(Rank::TapeOrDisk);
        (
            first.category == Category::Unknown,
            parts[0].flags,
            rank,
            identify::natural_key(&names[series[0]]),
        )
    });

    let (mut games, mut places, mut placed) = (Vec::<Game>::new(), HashMap::new(), HashSet::new());
    for (series, parts) in versions {
        let (mut name, first) = (parts[0].clone(), &files[series[0]]);
        if parts.iter().any(|part| part.title != name.title) {
            name.drop_number();
        } else if series.len() == 1 {
            name.keep_part();
        }
        let key = search::key(&name.title);
        // A file of unknown kind stands alone, since it may be no game at all.
        let alone = (first.category == Category::Unknown || key.is_empty()).then_some(series[0]);
        let key = (key, name.publisher.clone(), system_of(&names[series[0]]), alone);
        let place = *places.entry(key).or_insert(games.len());
        if place == games.len() {
            games.push(Game::new(name, shelf, Vec::new()));
        }
        for (at, part) in series.into_iter().zip(parts) {
            games[place].has_cheat_file |= cheats.contains(&stem(&files[at]));
            // Two dumps of a first side may share their second.
            if placed.insert((place, at)) {
                games[place].files.push((files[at].clone(), part.marks));
            }
        }
    }
    games
}

/// The innermost known extension, such as `tzx` in `game.tzx.zip`.
fn extension(name: &str) -> String {
    name[name::stem(name).len()..].split('.').nth(1).unwrap_or_default().to_lowercase()
}

fn is_disk(name: &str) -> bool {
    let extension = extension(name);
    let mut tapes = systems::ALL.iter().filter_map(|system| system.tape_writer());
    walk::rank(&extension) == Some(Rank::TapeOrDisk)
        && !tapes.any(|it| it.extensions.contains(&&*extension))
}

fn system_of(name: &str) -> Option<&'static str> {
    let extension = extension(name);
    let mut formats = identify::formats();
    Some(formats.find(|(_, format)| format.extensions.contains(&&*extension))?.0?.name())
}
