//! Making the emulator's messages, which are worded for a terminal, fit a window.

use std::path::{Path, is_separator};

use crate::store::Store;

pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// Cuts each path down to its file and last folder, and starts the message with a capital letter
/// unless it starts with a name.
pub fn sentence(message: &str, store: &dyn Store) -> String {
    let text = without_paths(&message.replace('`', ""), store);
    let first = text.split(' ').next().unwrap_or_default();
    let is_name = first.contains(['.', '/', '\\', ':']) || !message.starts_with(first);
    if is_name && !message.starts_with('`') { text } else { capitalised(&text) }
}

/// A path may hold spaces, so only the store can tell where its folders end.
fn without_paths(mut text: &str, store: &dyn Store) -> String {
    let mut plain = String::new();
    while !text.is_empty() {
        let word = text.split_inclusive([' ', '(']).next().unwrap_or(text);
        let ends = text.match_indices(is_separator).map(|(at, _)| at).rev();
        let folder = ends
            .filter(|_| Path::new(word).has_root())
            .map(|end| &text[..end])
            .find(|folder| store.is_folder(folder.as_ref()));
        let (kept, length) = match folder {
            Some(folder) => (folder.rsplit(is_separator).next().unwrap_or(folder), folder.len()),
            None => (word, word.len()),
        };
        plain += kept;
        text = &text[length..];
        if folder.is_some() {
            let (separator, rest) = text.split_at(1);
            plain += separator;
            text = rest;
        }
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Memory;

    #[test]
    fn a_path_keeps_its_last_folder_whatever_spaces_it_has() {
        let store = &Memory::default() as &dyn Store;
        store.keep("/home/a b/old games/x.tap".as_ref(), b"").unwrap();
        for (message, plain) in [
            ("/home/a b/old games/my game.tap: cut short", "old games/my game.tap: cut short"),
            ("saved in /home/a b/x.png, at 1/2 speed", "Saved in a b/x.png, at 1/2 speed"),
            ("there is no room 9; `rooms` lists them", "There is no room 9; rooms lists them"),
            ("game.tap: either / or", "game.tap: either / or"),
        ] {
            assert_eq!(sentence(message, store), plain);
        }
    }
}
