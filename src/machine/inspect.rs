//! Looking into a machine without disturbing it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Drive, NextSide};
use crate::{
    clock::Moment,
    cpu::Flow,
    media::{Medium, Tape, TapeFile},
};

pub trait Inspect {
    fn now(&self) -> Moment;

    /// The address of the next instruction.
    fn pc(&self) -> u32;

    /// `PC` first, then `SP`.
    fn registers(&self) -> Vec<Register>;

    /// `None` where the machine has no such address or bank.
    fn peek(&self, address: Address) -> Option<u8>;

    /// The same byte, named so that it stays the same byte whatever is paged in later.
    fn pin(&self, address: Address) -> Address {
        address
    }

    /// A pinned address as a player would write it: without its bank, while that is paged in.
    fn unpin(&self, pinned: Address) -> Address {
        pinned
    }

    /// Whether a program can page other memory in at this address.
    fn is_banked(&self, _offset: u32) -> bool {
        false
    }

    /// All RAM, once each, at pinned addresses.
    fn ram(&self) -> Vec<RamArea<'_>>;

    /// Named facts for the debugger: `paging`, `beam` and the like.
    fn status(&self) -> Vec<(&'static str, String)>;

    /// The lines of text on the screen, where the machine knows how to read them.
    fn text(&self) -> Option<Vec<String>> {
        None
    }

    fn export(&self, what: Export) -> Option<Medium>;

    /// `None` with no tape inserted.
    fn deck(&self) -> Option<DeckStatus<'_>> {
        None
    }

    /// `None` until something has been saved to tape.
    fn saved_tape(&self) -> Option<SavedTape> {
        None
    }

    /// The tape or disk that the program is waiting for. It may be asked at every frame.
    fn wish(&self) -> Option<Wish> {
        None
    }

    /// The drive whose disk the machine itself has ejected. The disk stays in the slot.
    fn ejected(&self) -> Option<Drive> {
        None
    }

    /// `None` unless a recording has been inserted.
    fn replay(&self) -> Option<ReplayStatus> {
        None
    }

    /// Whether the program has shown that another model would suit it better.
    fn misfit(&self) -> Option<Misfit> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Misfit {
    /// The better model, as `--model` spells it.
    pub model: &'static str,
    /// A short sentence about the program, with no full stop.
    pub reason: &'static str,
}

/// A byte of memory: as the processor sees it now, or in one bank whether or not that is paged in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Address {
    pub bank: Option<u8>,
    /// With a bank, only the part within a bank's size counts.
    pub offset: u32,
}

impl Address {
    /// The address `count` bytes further on.
    pub fn plus(self, count: u32) -> Self {
        Self { offset: self.offset.saturating_add(count), ..self }
    }
}

impl From<u32> for Address {
    fn from(offset: u32) -> Self {
        Self { bank: None, offset }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.bank {
            Some(bank) => write!(f, "{bank}:{}", self.offset),
            None => write!(f, "{}", self.offset),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct RamArea<'a> {
    pub start: Address,
    pub bytes: &'a [u8],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register {
    pub name: &'static str,
    pub value: u32,
    /// How many hex digits it is printed with.
    pub digits: usize,
}

/// What a step reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Access(Access),
    Flow(Flow),
}

impl Event {
    pub fn access(self) -> Option<Access> {
        if let Self::Access(access) = self { Some(access) } else { None }
    }
}

/// One byte that the processor moved. A word is two of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    pub kind: AccessKind,
    pub address: u32,
    pub value: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AccessKind {
    /// Part of an instruction.
    Fetch,
    Read,
    Write,
    PortRead,
    PortWrite,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Export {
    Snapshot,
    /// The video memory on show.
    Screen,
    /// With all that has been written to it.
    Disk(Drive),
}

#[derive(Clone, Copy, Debug)]
pub struct DeckStatus<'a> {
    pub tape: &'a dyn Tape,
    /// The block under the head, counted from 0; the number of blocks at the tape's end.
    pub block: usize,
    /// How much of that block has passed, from 0 to 1.
    pub block_progress: f32,
    pub playing: bool,
    /// Whether any of it has played since it was inserted or wound.
    pub has_played: bool,
    /// Whether a loader has listened in the last second or so.
    pub is_heard: bool,
    /// `None` until the deck has been told.
    pub next_side: Option<NextSide>,
}

/// What programs have saved to tape, oldest first.
#[derive(Clone, Debug)]
pub struct SavedTape {
    pub tape: Medium,
    pub files: Vec<TapeFile>,
    /// The block that the user has chosen for the next loader.
    pub cued: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wish {
    Tape(TapeWish),
    /// It has ejected the disk in a drive, and no other has gone in.
    OtherDisk,
    /// The system is asking for the disk that has one of these names.
    Volume(Vec<String>),
}

/// A loader has been listening at the end of the tape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TapeWish {
    /// True for only the first frame of the wait.
    pub is_new: bool,
    /// A key was pressed after the tape ran out, as after "turn the tape over and press a key".
    pub follows_key: bool,
    /// Whether a side that begins with a program might be what it wants.
    pub takes_program: bool,
    /// Whether a side that begins with data might be what it wants.
    pub takes_data: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplayStatus {
    Playing {
        frame: u32,
        frames: u32,
    },
    Ended,
    /// The program read more or fewer ports than were recorded for this frame.
    LostStep {
        frame: u32,
    },
}
