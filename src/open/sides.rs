//! The tapes or disks of one game, among all that came with a file.

use super::{
    companions, playlist,
    source::{Source, removable_kind},
};
use crate::{machine::NextSide, media::Medium, store::Identity, system::Found};

/// A side of a tape, or a disk.
#[derive(Clone, Debug)]
pub struct Side {
    /// Its place among the things in the file.
    pub part: usize,
    /// As a sentence would name it: `side 2`, or else its title.
    pub name: String,
    pub identity: Identity,
    /// A disk is read again when it is wanted, with what has been written to it.
    pub tape: Option<(Medium, NextSide)>,
    /// What the guest calls a disk.
    pub volume: Option<String>,
}

/// The sides of the game that `part` belongs to, in order. Empty if it has only one.
pub fn of(source: &Source, part: usize) -> Vec<Side> {
    let Some(own @ (_, is_disk)) = source.found.get(part).and_then(removable_kind) else {
        return Vec::new();
    };
    let mut parts: Vec<_> = (0..source.found.len())
        .filter(|&at| removable_kind(&source.found[at]) == Some(own))
        .collect();
    let is_list = playlist::is_playlist(source.origin.path());
    if !is_disk && !is_list && source.own_part.is_none() {
        parts = tapes_with(source, part, &parts);
    }
    if parts.len() < 2 {
        return Vec::new();
    }
    parts.into_iter().map(|part| side(source, part)).collect()
}

/// An archive may hold several editions. Where the names tell nothing, a tape that cannot be
/// started belongs to one that can.
fn tapes_with(source: &Source, part: usize, tapes: &[usize]) -> Vec<usize> {
    let names: Vec<_> = tapes.iter().map(|&at| &source.found[at].name).collect();
    let games = companions::games(&names, |_| true).into_iter();
    let mut games = games.map(|game| game.into_iter().map(|at| tapes[at]).collect::<Vec<_>>());
    games.find(|game| game.len() > 1 && game.contains(&part)).unwrap_or_else(|| {
        let is_data = |at: &usize| *at != part && beginning(&source.found[*at]) == NextSide::Data;
        [part].into_iter().chain(tapes.iter().copied().filter(is_data)).collect()
    })
}

fn beginning(found: &Found) -> NextSide {
    match found.medium() {
        Some(Medium::Tape(tape)) if tape.files().first().is_some_and(|it| it.is_program) => {
            NextSide::Program
        }
        _ => NextSide::Data,
    }
}

fn side(source: &Source, part: usize) -> Side {
    let found = &source.found[part];
    let tape = found.medium().filter(|it| matches!(it, Medium::Tape(_)));
    let volume = || Some(found.system?.launcher()?.read_volume(found.medium()?).ok()?.name);
    let noun = if tape.is_some() { "side" } else { "disk" };
    let numbered = source.own_part.map(|_| format!("{noun} {}", part + 1));
    Side {
        part,
        name: companions::label(&found.name).or(numbered).unwrap_or_else(|| found.title()),
        identity: source.identity(part),
        tape: tape.map(|tape| (tape.clone(), beginning(found))),
        volume: tape.is_none().then(volume).flatten(),
    }
}
