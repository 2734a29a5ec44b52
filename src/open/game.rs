//! A game that is ready to take the running one's place.

use std::{collections::BTreeMap, path::PathBuf, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{sides::Side, source::Origin};
use crate::{
    cheats::Cheats,
    machine::{Drive, Machine},
    media::pok,
    store::Identity,
    system::ProgramWatch,
};

pub struct Game {
    pub machine: Box<dyn Machine>,
    pub session: Session,
    pub opened: Opened,
    pub arrival: Arrival,
    /// The cheats that came with it.
    pub trainers: Vec<pok::Trainer>,
    pub warnings: Vec<String>,
    pub watch: Option<Box<dyn ProgramWatch>>,
}

/// What is saved and rewound along with the machine.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Session {
    /// The game whose slots and other kept files are used.
    pub game: Identity,
    pub cheats: Cheats,
    /// For each drive, the disk whose kept copy receives the writes.
    pub disks: BTreeMap<Drive, Identity>,
    /// The edited rooms that the machine holds, as text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edits: Option<Arc<str>>,
    /// The sides that have gone in since the program began to look for something.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sides_tried: Vec<usize>,
    /// Fast loading is off only for the sake of an `until pc`, which rewinding may go back into.
    #[serde(skip)]
    pub shortcuts_suspended: bool,
}

/// The file that a game came from.
#[derive(Clone, Debug, Default)]
pub struct Opened {
    pub origin: Option<Origin>,
    /// Whether that is itself a state or a snapshot, which a later save may replace.
    pub is_save: bool,
    /// The files whose tapes and disks have been put in its drives since.
    pub inserted: BTreeMap<Drive, PathBuf>,
    /// Its tapes, disks or programs, if there are several.
    pub choices: Vec<String>,
    pub chosen: Option<usize>,
    /// The game's tapes or disks, if it has several.
    pub sides: Vec<Side>,
    /// What the file is known by since it was rebuilt, while the game keeps its first identity.
    pub rebuilt_as: Option<Identity>,
    /// Set when the choices are the programs in this part of the file.
    pub programs_of: Option<usize>,
    /// Whether its model is only a trial's best guess, so that another may be offered.
    pub model_is_guess: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arrival {
    /// The program is still on its tape, or has yet to load itself from a disk.
    Loading,
    InMemory,
    /// From a state, with its cheats.
    Restored,
}

impl Game {
    pub fn new(machine: Box<dyn Machine>, game: Identity, arrival: Arrival) -> Self {
        Self {
            machine,
            session: Session { game, ..Session::default() },
            opened: Opened::default(),
            arrival,
            trainers: Vec::new(),
            warnings: Vec::new(),
            watch: None,
        }
    }
}
