//! Why an engine cannot hold something.

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct Refusal {
    /// What is at fault, within the room that was changed.
    pub part: Part,
    pub reason: String,
}

/// The indices are those of the room's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Whole,
    Row(usize),
    Tile(usize),
    Conveyor,
    Ramp,
    Item(usize),
    Guardian(usize),
    Exits,
    Portal,
    Start,
    Air,
    Sprites,
    Extras,
}

/// How closely a room is checked. Some games use, on purpose, data that would be a mistake
/// elsewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rigour {
    /// For what is new: it must also stay within the room.
    Strict,
    /// For putting back what the game has held before.
    Lenient,
}

pub type Outcome<T = ()> = Result<T, Refusal>;

impl Part {
    pub(super) fn refusal(self, reason: impl Into<String>) -> Refusal {
        Refusal { part: self, reason: reason.into() }
    }

    pub(super) fn needs(self, condition: bool, reason: impl Into<String>) -> Outcome {
        if condition { Ok(()) } else { Err(self.refusal(reason)) }
    }
}
