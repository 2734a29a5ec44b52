//! What goes into a machine, and what comes out besides picture and sound.

use serde::{Deserialize, Serialize};

use super::{Address, Drive};
use crate::{
    input::Input,
    media::{Blob, FormatError, Medium},
};

#[derive(Clone, Debug)]
pub enum Action {
    Input(Input),
    /// Text for the system software to take in over the next frames, as if it were typed.
    Paste(String),
    /// ROM is refused.
    Poke(Address, u8),
    /// By a name that [`Inspect::registers`](super::Inspect::registers) lists.
    SetRegister(&'static str, u32),
    /// By a name and a position that [`Controls::switches`](super::Controls::switches) lists.
    SetSwitch(&'static str, &'static str),
    /// The local date and time. A machine with no clock ignores it.
    SetClock(jiff::civil::DateTime),
    /// Into a drive that [`Profile::drives`](super::Profile::drives) lists.
    Insert(Drive, Medium),
    Eject(Drive),
    /// Takes on a snapshot or a screen, or starts replaying a recording.
    Load(Medium),
    /// Resets, then does whatever its owner would do to start the inserted medium.
    Autoload,
    Deck(DeckCommand),
    /// From now on every frame sends out an [`Output::InputFrame`].
    StartRecordingInput,
    StopRecordingInput,
    /// What an earlier machine of this model sent out as [`Output::Battery`].
    RestoreBattery(Blob),
    Reset,
    /// The button that interrupts whatever is running.
    NonMaskableInterrupt,
}

impl Action {
    /// The refusal of a machine that lacks the hardware for this action.
    pub fn unsupported_on(&self, machine: &str) -> Refusal {
        Refusal(match self {
            Self::Paste(_) => format!("the {machine} takes no pasted text"),
            Self::Deck(_) => format!("the {machine} has no tape deck"),
            Self::StartRecordingInput | Self::StopRecordingInput => {
                format!("the {machine}'s input cannot be recorded")
            }
            Self::RestoreBattery(_) => format!("the {machine} has no battery"),
            Self::NonMaskableInterrupt => format!("the {machine} has no NMI button"),
            _ => format!("the {machine} cannot do that"),
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DeckCommand {
    Play,
    Stop,
    /// To the start of a block, counted from 0.
    Seek(usize),
    /// Says what follows the tape that is in, so that it is not rewound when that is wanted.
    Expect(NextSide),
    /// A tape file of the blocks that earlier machines sent out as [`Output::SavedBlock`].
    RestoreSaves(Blob),
    /// The next loader gets this block of the saved tape.
    CueSave(usize),
}

/// How the side after a tape begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum NextSide {
    Absent,
    /// As a bare machine would load it: it may be the next part, or only another edition.
    Program,
    Data,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Output {
    /// The program saved this block to tape: flag, data and checksum.
    SavedBlock(Vec<u8>),
    /// The deck has gone back to the start of its tape, since the program listened at the end.
    TapeRewound,
    /// What the processor did and read in the frame that just ended.
    InputFrame(InputFrame),
    /// The program has finished writing to the disk in this drive, for now.
    DiskWritten(Drive),
    /// The settings that its battery keeps, which a program has just changed.
    Battery(Blob),
    /// Something that the user should be told.
    Notice(String),
}

/// What the processor did between two interrupts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct InputFrame {
    /// Opcode fetches, the interrupt's own left out.
    pub fetches: u16,
    /// What each port read gave.
    pub inputs: Vec<u8>,
}

/// Why a machine would not do something, as one line for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

impl Refusal {
    pub fn new(reason: impl Into<String>) -> Self {
        Self(reason.into())
    }
}

impl From<FormatError> for Refusal {
    fn from(FormatError(reason): FormatError) -> Self {
        Self(reason)
    }
}
