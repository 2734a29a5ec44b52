//! Telling what a file is from its content, through any archives round it.

mod archives;
mod name;
mod single;
#[cfg(test)]
mod tests;

pub use archives::containers;
pub use name::natural_key;
pub use single::{floppy, formats};

use crate::{
    media::{
        Blob, FormatError,
        archive::{Archive, Entry},
        size_limit, size_text,
        tree::{self, Tree},
    },
    system::{Content, Found},
};

/// What a file holds: never nothing, and more than one thing only for an archive. Tapes and disks
/// come first, in the natural order of their names.
///
/// The name settles only what the content leaves open, and which fault a damaged file is told of.
pub fn identify(name: &str, bytes: &[u8]) -> Result<Vec<Found>, FormatError> {
    let limit = size_limit(bytes) as usize;
    if bytes.len() > limit {
        return Err(FormatError(format!(
            "the file is larger than the limit of {}",
            size_text(limit)
        )));
    }
    archives::Search::new().file(name, bytes, single::Evidence::Any)
}

/// A folder's files as one thing. Archives in it are unpacked only if that uncovers a program.
pub fn folder(name: &str, files: Archive) -> Found {
    let expanded = archives::Search::new().expand(files.clone()).ok();
    archives::files(
        name,
        "folder",
        expanded.filter(|it| archives::is_software(&it.entries)).unwrap_or(files),
    )
}

/// By its path, what each archive among the files holds, within the limits of one archive.
pub fn archives_among(files: &Tree) -> Vec<(&str, Tree)> {
    let mut search = archives::Search::new();
    let unpack = |(path, entry): (_, &tree::Entry)| {
        let is_archive = |data: &&Blob| containers().any(|it| (it.recognises)(data));
        let found =
            search.file(path, entry.data.as_ref().filter(is_archive)?, single::Evidence::Strong);
        match found.ok()?.pop()?.content {
            Content::Files(inner) => Some((path, inner)),
            _ => None,
        }
    };
    files.iter().filter_map(unpack).collect()
}

/// A file and the `._NAME` that holds its other fork, if together they are a program.
pub fn forked_program(name: &str, data: &[u8], sidecar: &[u8]) -> Option<Found> {
    let entries =
        tree::join_forks(vec![Entry::file(name, data), Entry::file(format!("._{name}"), sidecar)]);
    let is_program =
        entries.iter().any(|it| it.resource_fork.is_some()) && archives::is_software(&entries);
    is_program
        .then(|| archives::files(name, "AppleDouble", Archive { entries, warnings: Vec::new() }))
}

/// Whether some format or archive has this extension, which is in lower case.
pub fn is_known_extension(extension: &str) -> bool {
    let of_formats = single::formats().map(|(_, format)| format.extensions);
    let of_archives = archives::containers().map(|container| container.extensions);
    matches!(extension, "gz" | "m3u" | "m3u8")
        || of_formats.chain(of_archives).any(|known| known.contains(&extension))
}
