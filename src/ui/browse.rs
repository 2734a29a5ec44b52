//! Finding things to open: the files in a folder, and the ones opened lately.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::{
    library::{Match, Words, built_in_path, stem},
    open::{built_in_program, identify},
    store::{self, Kind, Listed, Store},
};

const MAX_RECENT: usize = 40;

#[derive(Clone, Debug)]
pub struct Entry {
    pub path: PathBuf,
    /// Printable.
    pub name: String,
    pub is_folder: bool,
    words: Words,
}

impl Entry {
    /// Opening goes by content; this only keeps a listing short.
    pub fn looks_playable(&self) -> bool {
        let extension = store::extension(&self.path);
        self.is_folder || extension.is_empty() || identify::is_known_extension(&extension)
    }

    /// Cheats and screens are only laid over a game.
    fn is_game(&self) -> bool {
        self.is_folder || crate::library::may_be_game(&self.path)
    }
}

/// Folders and then files, each by name.
pub fn list(store: &dyn Store, folder: &Path) -> Result<Vec<Entry>> {
    let entries = store.list(folder).map_err(|cause| store::failure(folder, &cause))?;
    let entry = |Listed { path, .. }| {
        let name = store::name(path.file_name()?.as_ref());
        let kind = store.status(&path).ok().map(|it| it.kind).filter(|&it| it != Kind::Other)?;
        Some(Entry { path, words: Words::new(&name), name, is_folder: kind == Kind::Folder })
    };
    let mut entries: Vec<Entry> = entries.flatten().filter_map(entry).collect();
    entries.sort_by_cached_key(|entry| (!entry.is_folder, entry.name.to_lowercase()));
    Ok(entries)
}

/// The entries that have all the words that were typed: games before other files, and the best first.
/// A hidden one is found only by its dot.
pub fn search<'a>(entries: &'a [Entry], typed: &str) -> Vec<&'a Entry> {
    let words = Words::new(typed);
    let rank = |entry: &Entry| match entry.name.starts_with('.') {
        true if !typed.starts_with('.') => None,
        _ if typed.is_empty() => entry.looks_playable().then_some((false, false, Match::Same)),
        _ if entry.name == typed => Some((false, false, Match::Same)),
        _ => {
            let whole = entry.words.match_with(&words)?;
            let quality = Words::new(stem(&entry.name)).match_with(&words).unwrap_or(whole);
            Some((true, !entry.is_game(), quality))
        }
    };
    let mut found: Vec<_> = entries.iter().filter_map(|it| Some((rank(it)?, it))).collect();
    found.sort_by_key(|&(rank, _)| rank);
    found.into_iter().map(|(_, entry)| entry).collect()
}

/// Whether what has been typed is the start of a path, and not some words.
pub fn is_path(typed: &str) -> bool {
    typed.starts_with('~') || typed.contains(std::path::is_separator)
}

/// The folder that a typed path leads to from `here`, and what has been typed of a name in it.
pub fn split_typed<'a>(typed: &'a str, here: &Path, home: Option<&Path>) -> (PathBuf, &'a str) {
    let (start, rest) = match (typed.strip_prefix('~'), home) {
        (Some(rest), Some(home))
            if rest.is_empty() || rest.starts_with(std::path::is_separator) =>
        {
            (home, rest.trim_start_matches(std::path::is_separator))
        }
        _ => (here, typed),
    };
    let (folders, name) = rest.split_at(rest.rfind(std::path::is_separator).map_or(0, |at| at + 1));
    (start.join(folders).components().collect(), name)
}

pub fn is_built_in(store: &dyn Store, file: &Path) -> bool {
    built_in_program(store, file).is_some()
}

/// Newest first, and only those that are still there. A damaged list is an empty one.
pub fn recent(store: &dyn Store, list: &Path) -> Vec<PathBuf> {
    // Files are listed by their whole paths, so a bare name is that of a built-in program.
    let respelt = |file: PathBuf| match file.file_name().and_then(|it| it.to_str()) {
        Some(name) if file == Path::new(name) => built_in_path(store, name),
        _ => file,
    };
    let is_there = |file: &PathBuf| is_built_in(store, file) || store.exists(file);
    all_recent(store, list).into_iter().map(respelt).filter(is_there).collect()
}

/// The whole list, including files on a drive that is unplugged just now.
fn all_recent(store: &dyn Store, list: &Path) -> Vec<PathBuf> {
    let bytes = store.read(list).unwrap_or_default();
    let files: Vec<PathBuf> = serde_json::from_slice(&bytes).unwrap_or_default();
    files.into_iter().take(MAX_RECENT).collect()
}

/// The path that the list of recent files holds for `file`. `None` for a name that JSON cannot hold.
pub fn as_listed(store: &dyn Store, file: &Path) -> Option<PathBuf> {
    match is_built_in(store, file) {
        true => Some(file.as_os_str().to_ascii_lowercase().into()),
        false => store.canonical(file).ok().filter(|it| it.to_str().is_some()),
    }
}

/// Returns the path that was listed, if the file can be.
pub fn add_recent(store: &dyn Store, list: &Path, file: &Path) -> Result<Option<PathBuf>> {
    let Some(file) = as_listed(store, file) else { return Ok(None) };
    let mut files = all_recent(store, list);
    files.retain(|other| *other != file);
    files.insert(0, file.clone());
    store.keep(list, &serde_json::to_vec_pretty(&files)?).map(|()| Some(file))
}

/// `TITLE 1.EXTENSION` in `folder`, or the first such name after it that is free.
pub fn unused_name(store: &dyn Store, folder: &Path, title: &str, extension: &str) -> PathBuf {
    let is_safe = |character: &char| character.is_alphanumeric() || " -_".contains(*character);
    let title: String = title.chars().filter(is_safe).take(60).collect();
    store
        .unused(|number| folder.join(format!("{} {number}.{extension}", title.trim()).trim_start()))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::store::Disk;

    #[test]
    fn recent_files_come_newest_first_and_once_each() {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path().canonicalize().unwrap();
        let [list, a, b, gone] = ["recent", "a", "b", "gone"].map(|name| folder.join(name));
        for file in [&a, &b, &gone, &a] {
            fs::write(file, "").unwrap();
            add_recent(&Disk, &list, file).unwrap();
        }
        fs::remove_file(gone).unwrap();
        assert_eq!(recent(&Disk, &list), [a, b]);
    }

    #[test]
    fn words_find_a_game_before_its_cheats_and_its_notes() {
        let folder = tempfile::tempdir().unwrap();
        for name in
            ["manic-miner.pok", "manic-miner.txt", "manic-miner.tzx", "a manic.tap", ".manic"]
        {
            fs::write(folder.path().join(name), "").unwrap();
        }
        let entries = list(&Disk, folder.path()).unwrap();
        let found = |typed| {
            search(&entries, typed).iter().map(|it| &*it.name).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(found("manic"), "manic-miner.tzx a manic.tap manic-miner.pok manic-miner.txt");
        assert_eq!(found("Miner manic"), "manic-miner.tzx manic-miner.pok manic-miner.txt");
        assert_eq!(found("manic pok"), "manic-miner.pok");
        assert_eq!(found(""), "a manic.tap manic-miner.pok manic-miner.tzx");
        assert!(found(".manic").starts_with(".manic "));
    }

    #[test]
    fn a_typed_path_starts_from_home_the_root_or_here() {
        for (typed, folder, name) in [
            ("~", "/home/me", ""),
            ("~/Games/man", "/home/me/Games", "man"),
            ("/mnt/", "/mnt", ""),
            ("../x", "/here/..", "x"),
            ("~x", "/here", "~x"),
            ("manic miner", "/here", "manic miner"),
        ] {
            let split = split_typed(typed, "/here".as_ref(), Some("/home/me".as_ref()));
            assert_eq!(split, (folder.into(), name), "{typed}");
        }
    }

    #[test]
    fn a_released_list_is_still_read() {
        let home = tempfile::tempdir().unwrap();
        let [list, game] = ["recent.json", "games/saver.tap"].map(|name| home.path().join(name));
        let quoted = serde_json::to_string(home.path()).unwrap();
        let released = include_str!("../../tests/fixtures/recent-v1.json");
        fs::write(&list, released.replace("HOME", quoted.trim_matches('"'))).unwrap();
        fs::create_dir(home.path().join("games")).unwrap();
        fs::write(&game, "").unwrap();
        assert_eq!(recent(&Disk, &list), [game]);
    }

    #[test]
    fn a_capture_never_takes_an_earlier_ones_name_or_leaves_its_folder() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("Game 1.png"), "").unwrap();
        assert_eq!(
            unused_name(&Disk, folder.path(), "../Game", "png"),
            folder.path().join("Game 2.png")
        );
    }
}
