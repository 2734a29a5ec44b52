//! Going through the player's folders for all that may be a game, by names alone.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use super::cache::Stamp;
use crate::{
    open::identify,
    store::{self, Kind, Store},
    system::Rank,
};

/// A whole disk that was added by mistake is not gone through to its end.
pub const MAX_FILES: usize = 200_000;

/// What a name says that a file is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    /// It has the extension of a tape, a disk, a snapshot, a program or an archive.
    Game,
    /// It has no extension, so it may be a bare program. Only reading it will tell.
    Unknown,
    Cheats,
    /// Whatever it is called, it is built in or has been played.
    Played,
}

impl Category {
    /// `None` for a picture, a text, a piece of music and the like.
    fn of(path: &Path) -> Option<Self> {
        let extension = store::extension(path);
        match rank(&extension) {
            Some(Rank::Pokes) => Some(Self::Cheats),
            Some(Rank::Sound | Rank::Screen) => None,
            _ if identify::is_known_extension(&extension) => Some(Self::Game),
            // What follows the dot in "Chess 1.5" or "Game.v2,ffb" is no extension.
            _ if extension.starts_with(char::is_alphabetic) && !extension.contains([' ', ',']) => {
                None
            }
            _ => Some(Self::Unknown),
        }
    }
}

/// Judges by the name alone.
pub fn may_be_game(file: &Path) -> bool {
    matches!(Category::of(file), Some(Category::Game | Category::Unknown))
}

/// The rank of the first format that has this extension.
pub fn rank(extension: &str) -> Option<Rank> {
    identify::formats().find(|(_, it)| it.extensions.contains(&extension)).map(|(_, it)| it.rank)
}

/// A file, or a folder that may be a program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    pub path: PathBuf,
    pub category: Category,
    pub stamp: Stamp,
}

/// What one folder holds, in the order of their names.
pub struct Listing {
    pub path: PathBuf,
    pub files: Vec<File>,
    /// Whether it is only beside the game being played, and not in the library.
    pub is_nearby: bool,
    parent: Option<usize>,
    /// The size of all its files, and the time of the latest change.
    stamp: Stamp,
}

#[derive(Default)]
pub struct Walk {
    /// The folders still to be listed, each with its parent's place in `listings`.
    pending: Vec<(PathBuf, Option<usize>)>,
    nearby: Option<PathBuf>,
    seen: HashSet<PathBuf>,
    listings: Vec<Listing>,
    count: usize,
}

impl Walk {
    pub fn new(folders: &[PathBuf], nearby: Option<PathBuf>) -> Self {
        let pending = folders.iter().rev().map(|folder| (folder.clone(), None)).collect();
        Self { pending, nearby, ..Self::default() }
    }

    /// Lists one folder. Says whether there was one left.
    pub fn step(&mut self, store: &dyn Store) -> bool {
        let next = self.pending.pop().filter(|_| !self.is_cut_short());
        let is_nearby = next.is_none();
        let Some((path, parent)) = next.or_else(|| Some((self.nearby.take()?, None))) else {
            return false;
        };
        // Links may lead to one folder twice, or round in a circle.
        let path = store.canonical(&path).unwrap_or(path);
        if self.seen.insert(path.clone()) {
            let listing =
                Listing { path, files: Vec::new(), is_nearby, parent, stamp: Stamp::default() };
            self.list(store, listing);
        }
        true
    }

    pub fn is_cut_short(&self) -> bool {
        self.count > MAX_FILES
    }

    fn list(&mut self, store: &dyn Store, mut listing: Listing) {
        let listed = store.list(&listing.path).into_iter().flatten().flatten().take(MAX_FILES + 1);
        for store::Listed { path, .. } in listed {
            self.count += 1;
            let is_hidden =
                path.file_name().is_none_or(|it| it.as_encoded_bytes().starts_with(b"."));
            let Some(status) = store.status(&path).ok().filter(|_| !is_hidden) else { continue };
            let stamp = Stamp::from(status);
            match status.kind {
                Kind::Folder if !listing.is_nearby => {
                    self.pending.push((path, Some(self.listings.len())))
                }
                Kind::File => {
                    listing.stamp = joined(listing.stamp, stamp);
                    let category = Category::of(&path)
                        .filter(|&it| it != Category::Unknown || !listing.is_nearby);
                    listing.files.extend(category.map(|category| File { path, category, stamp }));
                }
                Kind::Folder | Kind::Other => {}
            }
        }
        listing.files.sort_by(|one, other| one.path.as_os_str().cmp(other.path.as_os_str()));
        self.listings.push(listing);
    }

    /// A folder with files of unknown kind, and no tape, disk or archive at any depth, is taken whole: if it
    /// holds a program, the rest are that program's files.
    pub fn finish(mut self) -> Vec<Listing> {
        let has = |listing: &Listing, category| {
            listing.files.iter().any(|file| file.category == category)
        };
        let mut has_games: Vec<bool> =
            self.listings.iter().map(|it| has(it, Category::Game)).collect();
        for at in (0..self.listings.len()).rev() {
            let Listing { parent: Some(parent), stamp, .. } = self.listings[at] else { continue };
            has_games[parent] |= has_games[at];
            self.listings[parent].stamp = joined(self.listings[parent].stamp, stamp);
        }
        let mut is_in_program = vec![false; self.listings.len()];
        for at in 0..self.listings.len() {
            let listing = &mut self.listings[at];
            let Some(parent) = listing.parent else { continue };
            let is_program =
                !is_in_program[parent] && !has_games[at] && has(listing, Category::Unknown);
            is_in_program[at] = is_program || is_in_program[parent];
            listing.files.retain(|_| !is_in_program[at]);
            let whole = File {
                path: listing.path.clone(),
                category: Category::Unknown,
                stamp: listing.stamp,
            };
            self.listings[parent].files.extend(is_program.then_some(whole));
        }
        self.listings
    }
}

fn joined(one: Stamp, other: Stamp) -> Stamp {
    Stamp { size: one.size.saturating_add(other.size), mark: one.mark.max(other.mark) }
}
