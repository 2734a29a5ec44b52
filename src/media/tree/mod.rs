//! Files and folders by path, with the forks and attributes that their systems give them.

pub mod addresses;
mod apple_double;
mod host;
#[cfg(test)]
mod tests;

use std::{collections::BTreeMap, ops::Range};

pub use apple_double::join_forks;
pub use host::{host_name, is_litter};
use jiff::civil;

use super::{Blob, archive};

/// In characters.
const MAX_PATH: usize = 1023;

/// A file or a folder. The default is a folder.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    /// `None` for a folder.
    pub data: Option<Blob>,
    pub resource_fork: Option<Blob>,
    pub attributes: Attributes,
}

/// What file systems keep beside a file's bytes. Each uses some of them, and leaves the rest.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Attributes {
    /// In no particular zone.
    pub modified: Option<civil::DateTime>,
    pub comment: String,
    /// Protection or access bits, as the file's own system has them.
    pub protection: u32,
    /// Type, creator, flags and the rest, as in AppleDouble's entry 9.
    pub finder_info: Option<[u8; 32]>,
    /// RISC OS's load and run address, which may stand for a file type and a date. With them,
    /// `protection` is its access byte.
    pub addresses: Option<[u32; 2]>,
}

impl Entry {
    pub fn file(data: impl Into<Blob>) -> Self {
        Self { data: Some(data.into()), ..Self::default() }
    }
}

/// Why an entry cannot go in a tree.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{path:?} cannot go on {place}: {why}")]
pub struct BadName {
    pub path: String,
    /// Such as `a disk`.
    pub place: &'static str,
    pub why: &'static str,
}

/// Paths are relative, are divided by `/`, and ignore letter case, as every guest system does. No
/// name is empty, `.` or `..`; otherwise names are as they came, and may not be printable.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tree {
    /// Keyed by [`fold`]. Each value has the path as it was spelled.
    entries: BTreeMap<String, (String, Entry)>,
}

impl Tree {
    /// An archive's files, and the reasons for those that are left out.
    pub fn gather(entries: &[archive::Entry]) -> (Self, Vec<BadName>) {
        let (mut tree, mut left_out) = (Self::default(), Vec::new());
        for entry in entries {
            let path = entry.path.trim_start_matches("./").trim_end_matches('/');
            let added = tree.add(
                path,
                Entry {
                    data: (!entry.is_folder()).then(|| entry.data.clone()),
                    resource_fork: entry.resource_fork.clone(),
                    attributes: entry.attributes.clone(),
                },
            );
            // A folder's name that is refused is reported for each of the files within.
            left_out.extend(added.err().filter(|_| !entry.is_folder()));
        }
        (tree, left_out)
    }

    #[cfg(test)]
    pub fn of(files: &[(&str, &[u8])]) -> Self {
        let mut tree = Self::default();
        files.iter().for_each(|&(path, data)| tree.add_file(path, data).unwrap());
        tree
    }

    /// Each folder comes just before its contents.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Entry)> {
        self.entries.values().map(|(path, entry)| (path.as_str(), entry))
    }

    /// A file, or a folder and then its contents.
    pub fn within(&self, path: &str) -> impl Iterator<Item = (&str, &Entry)> + use<'_> {
        self.entries.range(keys_within(path)).map(|(_, (path, entry))| (path.as_str(), entry))
    }

    /// The entry, with its path as the tree spells it.
    pub fn find(&self, path: &str) -> Option<(&str, &Entry)> {
        self.entries.get(&fold(path)).map(|(path, entry)| (path.as_str(), entry))
    }

    pub fn file(&self, path: &str) -> Option<&Blob> {
        self.find(path)?.1.data.as_ref()
    }

    pub fn has_folder(&self, path: &str) -> bool {
        self.find(path).is_some_and(|(_, entry)| entry.data.is_none())
    }

    /// Whether both have the same files with the same forks, whatever their attributes.
    pub fn has_same_bytes(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|tree| {
            tree.entries.iter().map(|(key, (_, entry))| (key, &entry.data, &entry.resource_fork))
        });
        ours.eq(theirs)
    }

    pub fn add_file(&mut self, path: &str, data: impl Into<Blob>) -> Result<(), BadName> {
        self.add(path, Entry::file(data))
    }

    pub fn add_folder(&mut self, path: &str) -> Result<(), BadName> {
        self.add(path, Entry::default())
    }

    /// Adds an entry and the folders above it. Only a folder may be there already.
    pub fn add(&mut self, path: &str, entry: Entry) -> Result<(), BadName> {
        let refuse = |why| Err(BadName { path: path.to_owned(), place: "a disk", why });
        if path.chars().count() > MAX_PATH {
            return refuse("the path is too long");
        }
        if path.contains('\0') || path.split('/').any(|name| matches!(name, "" | "." | "..")) {
            return refuse("it leads outside its folder");
        }
        if self.find(path).is_some_and(|(_, old)| old.data.is_some() || entry.data.is_some()) {
            return refuse("the name is taken, as letter case does not count");
        }
        let (folder, name) = split_path(path);
        if !folder.is_empty() && !self.has_folder(folder) {
            self.add_folder(folder)?;
        }
        let spelling =
            self.find(folder).map_or(name.to_owned(), |(above, _)| format!("{above}/{name}"));
        self.entries.entry(fold(path)).or_insert((spelling, Entry::default())).1 = entry;
        Ok(())
    }

    /// Removes a file, or a folder with its contents.
    pub fn remove(&mut self, path: &str) {
        self.entries.extract_if(keys_within(path), |_, _| true).for_each(drop);
    }
}

/// One line for all the files that could not go in a tree.
pub fn left_out(refusals: &[BadName]) -> Option<String> {
    match refusals {
        [] => None,
        [only] => Some(format!("left out one file: {only}")),
        [first, ..] => {
            Some(format!("left out {} files, the first because {first}", refusals.len()))
        }
    }
}

/// The folder, which is empty at the top, and the name.
pub fn split_path(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

pub fn same_path(one: &str, other: &str) -> bool {
    fold(one) == fold(other)
}

/// Whether `path` is `folder` or lies anywhere below it.
pub fn is_within(path: &str, folder: &str) -> bool {
    let path = fold(path);
    let rest = path.strip_prefix(&fold(folder));
    folder.is_empty() || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('\0'))
}

/// The keys of `path` and of everything below it.
fn keys_within(path: &str) -> Range<String> {
    let key = fold(path);
    key.clone()..key + "\u{1}"
}

/// A path's key. It is in lower case, and its separator sorts first, which keeps a folder's
/// contents together.
fn fold(path: &str) -> String {
    path.replace('/', "\0").to_lowercase()
}
