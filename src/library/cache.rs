//! What has been learnt of each file, kept so that it need not be read again.
//!
//! Each gets a cache file of its own: a line of JSON, and then its picture as a PNG. So nothing is ever
//! rewritten as a whole, two instances can share the folder, and damage only has one file read again.

use std::{
    io::{BufRead, BufReader, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::{
    media::{digest, png, text::printable},
    store::{Status, Store},
    video::Frame,
};

/// Raise it when the same file would give other facts or a better picture.
const VERSION: u32 = 3;
const MAX_LINE: u64 = 1 << 14;
const MAX_FILE: u64 = 1 << 20;
const MAX_TEXT: usize = 400;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Facts {
    pub verdict: Verdict,
    /// The machine that it is for, as a sentence would name it.
    pub system: Option<String>,
    /// The title, publisher and year that the file itself gives.
    pub title: Option<String>,
    pub publisher: Option<String>,
    pub year: Option<String>,
    /// How many tapes or disks an archive holds.
    pub parts: usize,
    pub has_cheats: bool,
    /// The digest under which its saves are kept.
    pub game: Option<u64>,
    pub has_picture: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    #[default]
    Playable,
    /// A ROM or a system disk is missing, as this says.
    Needs(String),
    Unreadable(String),
    NoGame,
}

impl Verdict {
    pub(super) fn is_failure(&self) -> bool {
        matches!(self, Self::Needs(_) | Self::Unreadable(_))
    }
}

impl Facts {
    /// Makes each text printable, and cuts it to a length that fits the cache's line.
    pub fn tidied(mut self) -> Self {
        let reason = match &mut self.verdict {
            Verdict::Needs(reason) | Verdict::Unreadable(reason) => Some(reason),
            Verdict::Playable | Verdict::NoGame => None,
        };
        let texts = [&mut self.system, &mut self.title, &mut self.publisher, &mut self.year];
        for text in texts.into_iter().flatten().chain(reason) {
            *text = printable(text).chars().take(MAX_TEXT).collect();
        }
        self
    }
}

/// Changes whenever its file does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    pub size: u64,
    /// A time of change, or a digest.
    pub mark: u64,
}

impl From<Status> for Stamp {
    fn from(status: Status) -> Self {
        Self { size: status.size, mark: status.modified.map_or(0, |it| it.as_nanosecond() as u64) }
    }
}

#[derive(Serialize, Deserialize)]
struct Line {
    edition: u32,
    stamp: Stamp,
    facts: Facts,
}

#[derive(Clone)]
pub struct Cache {
    pub store: Arc<dyn Store>,
    pub folder: Option<PathBuf>,
}

impl Cache {
    pub fn facts(&self, path: &Path, stamp: Stamp) -> Option<Facts> {
        let (input, mut line) = (self.store.open(&self.file(path)?).ok()?, Vec::new());
        BufReader::with_capacity(512, input.take(MAX_LINE)).read_until(b'\n', &mut line).ok()?;
        let line: Line = serde_json::from_slice(&line).ok()?;
        (line.edition == VERSION && line.stamp == stamp).then(|| line.facts.tidied())
    }

    pub fn picture(&self, path: &Path) -> Option<Frame> {
        let bytes = self.store.read_within(&self.file(path)?, |_| MAX_FILE).ok()?;
        png::decode(&bytes[bytes.iter().position(|&byte| byte == b'\n')? + 1..]).ok()
    }

    /// `picture` is a PNG, or empty.
    pub fn keep(&self, path: &Path, stamp: Stamp, facts: &Facts, picture: &[u8]) -> Result<()> {
        let file = self.file(path).ok_or_else(|| anyhow::anyhow!("there is no cache folder"))?;
        let line = serde_json::to_vec(&Line { edition: VERSION, stamp, facts: facts.clone() })?;
        self.store.keep(&file, &[&line[..], b"\n", picture].concat())
    }

    pub fn forget(&self, path: &Path) {
        self.file(path).inspect(|file| _ = self.store.remove(file));
    }

    /// Writing a file lists its folder, so the entries are spread over many folders.
    fn file(&self, path: &Path) -> Option<PathBuf> {
        let name = format!("{:016x}", digest(path.as_os_str().as_encoded_bytes()));
        Some(self.folder.as_ref()?.join(&name[..2]).join(&name[2..]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{media::corruptions, store::Memory};

    fn filled() -> (Cache, &'static Path, Facts, Frame) {
        let cache = Cache { store: Arc::new(Memory::default()), folder: Some("cache".into()) };
        let facts = Facts { title: Some("Eye".into()), game: Some(u64::MAX), ..Facts::default() };
        let picture = Frame::from_rgb(2, 1, b"\n23456").unwrap();
        cache.keep("eye.tap".as_ref(), Stamp::default(), &facts, &png::encode(&picture)).unwrap();
        (cache, "eye.tap".as_ref(), facts, picture)
    }

    #[test]
    fn facts_hold_only_while_their_file_is_unchanged() {
        let (cache, path, facts, picture) = filled();
        assert_eq!(cache.facts(path, Stamp::default()), Some(facts));
        assert_eq!(cache.picture(path), Some(picture));
        assert_eq!(cache.facts(path, Stamp { size: 0, mark: 1 }), None);
        assert_eq!(cache.facts("other.tap".as_ref(), Stamp::default()), None);
    }

    #[test]
    fn a_damaged_entry_gives_nothing_or_printable_facts_and_never_another_picture() {
        let (cache, path, _, picture) = filled();
        let file = cache.file(path).unwrap();
        for bytes in corruptions(&cache.store.read(&file).unwrap(), 1000) {
            cache.store.write(&file, &bytes).unwrap();
            let title = cache.facts(path, Stamp::default()).and_then(|facts| facts.title);
            assert!(!title.unwrap_or_default().contains(char::is_control));
            assert!(cache.picture(path).is_none_or(|it| it == picture));
        }
    }
}
