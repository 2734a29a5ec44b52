//! Looking through archives for what can be opened.

use super::{
    Content, Found,
    single::{self, Evidence, Kind},
    split_name,
};
use crate::media::{
    FormatError, MEGABYTE, Medium,
    archive::{self, Entry},
    pok::Trainer,
};

/// A gzipped tape in a ZIP in a ZIP.
const DEEPEST_NESTING: u32 = 3;
/// Finding that a file is damaged may have taken much work, which this stands for.
const COST_OF_DAMAGE: usize = 2 * MEGABYTE;

/// Keeps all levels of an archive within one limit.
pub struct Search {
    room_to_unpack: usize,
    /// For what formats with compression of their own become.
    room_to_read: usize,
    depth: u32,
}

impl Search {
    pub fn new() -> Self {
        Self { room_to_unpack: archive::SIZE_LIMIT, room_to_read: archive::SIZE_LIMIT, depth: 0 }
    }

    pub fn file(
        &mut self,
        name: &str,
        bytes: &[u8],
        evidence: Evidence,
    ) -> Result<Vec<Found>, FormatError> {
        if !archive::is_archive(bytes) && !archive::is_gzip(bytes) {
            return match single::identify(name, bytes, evidence) {
                Some(found) => Ok(vec![found?]),
                None if evidence == Evidence::Any => Err(single::unknown(name, bytes)),
                None => Ok(Vec::new()),
            };
        }
        if self.depth == DEEPEST_NESTING {
            return Err(FormatError::new("its archives are nested too deeply"));
        }
        self.depth += 1;
        let found = self.packed_file(name, bytes, evidence);
        self.depth -= 1;
        found
    }

    fn packed_file(
        &mut self,
        name: &str,
        bytes: &[u8],
        evidence: Evidence,
    ) -> Result<Vec<Found>, FormatError> {
        // A failure keeps half the room, so that many of them cannot add up to much work.
        let room = self.room_to_unpack;
        self.room_to_unpack /= 2;
        if archive::is_gzip(bytes) {
            let bytes = archive::gunzip_within(bytes, room)?;
            self.room_to_unpack = room - bytes.len();
            let (stem, extension) = split_name(name);
            return self.file(if extension == "gz" { stem } else { name }, &bytes, evidence);
        }
        let mut entries = archive::unpack(bytes, room)?;
        self.room_to_unpack = room - entries.iter().map(|entry| entry.bytes.len()).sum::<usize>();
        entries.retain(|entry| !is_macos_litter(&entry.path));
        if is_amiga_software(&entries) {
            let format = if archive::is_zip(bytes) { "ZIP" } else { "LhA" };
            return Ok(vec![Found::new(name, format, Content::Files(entries), Vec::new())]);
        }
        entries.retain(|entry| !entry.is_folder());
        self.members(entries)
    }

    fn members(&mut self, entries: Vec<Entry>) -> Result<Vec<Found>, FormatError> {
        let (mut found, mut faults) = (Vec::new(), Vec::new());
        let evidence = if entries.len() == 1 { Evidence::Any } else { Evidence::Strong };
        for Entry { path, bytes } in entries {
            let cost = match self.file(&path, &bytes, evidence) {
                Ok(more) => {
                    let cost = more.iter().map(|found| memory_used(&found.content)).sum();
                    found.extend(more);
                    cost
                }
                Err(cause) => {
                    faults.push(cause.within(path));
                    COST_OF_DAMAGE
                }
            };
            self.room_to_read =
                self.room_to_read.checked_sub(cost).ok_or_else(archive::too_large)?;
        }
        attach_pokes(&mut found);
        found.sort_by_cached_key(|found| (rank(found), natural_key(&found.name)));
        let best = found.first().map(rank);
        if best.is_none_or(|best| best >= Rank::Screen) && !faults.is_empty() {
            return Err(faults.swap_remove(0));
        }
        let best =
            best.ok_or(FormatError::new("the archive holds no tape, disk, snapshot or program"))?;
        found.retain(|found| rank(found) <= best.max(Rank::Moment));
        found[0].warnings.extend(faults.iter().map(|fault| format!("left out {fault}")));
        Ok(found)
    }
}

fn is_macos_litter(path: &str) -> bool {
    path.split('/').any(|part| part == "__MACOSX" || part == ".DS_Store" || part.starts_with("._"))
}

/// An Amiga program's own files may look like anything, so only a name can show a disk or tape.
fn is_amiga_software(entries: &[Entry]) -> bool {
    let is_medium = |entry: &Entry| match Kind::from_name(&entry.path) {
        Some(Kind::Disk) => true,
        Some(Kind::Tape) => split_name(&entry.path).1 != "wav",
        _ => false,
    };
    let programs = entries.iter().filter(|entry| single::is_amiga_program(&entry.bytes));
    let has_icon = |program: &Entry| {
        let icon = format!("{}.info", program.path);
        entries.iter().any(|entry| entry.path.eq_ignore_ascii_case(&icon))
    };
    programs.clone().next().is_some()
        && (!entries.iter().any(is_medium) || programs.take(100).any(has_icon))
}

fn memory_used(content: &Content) -> usize {
    match content {
        Content::Medium(Medium::Tape(tape)) => tape.memory_used(),
        Content::Medium(Medium::Disk(disk)) => disk.sectors.len(),
        Content::Medium(Medium::Snapshot(snapshot)) => snapshot.ram.len(),
        Content::Medium(Medium::Recording(recording)) => recording.memory_used,
        _ => 0,
    }
}

/// Those after `Moment` are offered only when there is nothing better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    TapeOrDisk,
    Moment,
    Sound,
    Program,
    Screen,
    Pokes,
}

fn rank(found: &Found) -> Rank {
    match found.content {
        Content::Medium(Medium::Tape(_)) if found.format == "WAV" => Rank::Sound,
        Content::Medium(Medium::Tape(_) | Medium::Disk(_)) => Rank::TapeOrDisk,
        Content::Medium(Medium::Snapshot(_) | Medium::Recording(_)) | Content::State(_) => {
            Rank::Moment
        }
        Content::AmigaProgram(_) | Content::Files(_) => Rank::Program,
        Content::Medium(Medium::Screen(_)) => Rank::Screen,
        Content::Pokes(_) => Rank::Pokes,
    }
}

/// Gives each thing the POK file with its stem, or else the only POK file.
fn attach_pokes(found: &mut [Found]) {
    /// The most POKEs that are copied, which no real archive comes near.
    const MOST_POKES: usize = 200_000;
    let stem = |found: &Found| {
        let stem = split_name(&found.name).0;
        stem.rsplit('/').next().unwrap_or(stem).to_lowercase()
    };
    let files: std::collections::HashMap<String, Vec<Trainer>> = found
        .iter()
        .filter_map(|found| match &found.content {
            Content::Pokes(trainers) => Some((stem(found), trainers.clone())),
            _ => None,
        })
        .collect();
    let only_one = files.values().next().filter(|_| files.len() == 1);
    let mut copied = 0;
    for found in found.iter_mut().filter(|found| rank(found) < Rank::Program) {
        if let Some(trainers) = files.get(&stem(found)).or(only_one)
            && found.pokes.is_empty()
            && copied < MOST_POKES
        {
            copied += trainers.iter().map(|trainer| trainer.pokes.len()).sum::<usize>();
            found.pokes.clone_from(trainers);
        }
    }
}

/// Sorts `side 2` before `side 10`, and `game.tap` before `game 2.tap`, whatever the case.
fn natural_key(name: &str) -> (Vec<(usize, String)>, String) {
    let (stem, extension) = split_name(name);
    let characters: Vec<char> = stem.to_lowercase().chars().collect();
    let pieces =
        characters.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(|piece| {
            let piece: String = piece.iter().skip_while(|&&c| c == '0').collect();
            let is_number = piece.chars().all(|c| c.is_ascii_digit());
            (if is_number { piece.len() } else { usize::MAX }, piece)
        });
    (pieces.collect(), extension)
}
