//! Rooms as text that a person can edit, and in which a small change is a small difference.

mod fields;
mod parse;
mod print;

use std::collections::BTreeMap;

pub use parse::{parse_edits, parse_room};
pub use print::{print_edits, print_room};

use super::{Part, Room};

const VERSION: u32 = 1;
const INK: char = 'X';
const PAPER: char = '.';
const DRIVES: [&str; 4] = ["left", "right", "off", "sticky"];
const HEADINGS: [&str; 2] = ["left", "right"];

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {reason}")]
pub struct Mistake {
    pub line: usize,
    pub reason: String,
}

pub struct Parsed {
    pub room: Room,
    /// As `Kind::name` has it.
    pub engine: Option<String>,
    /// Where each part was, for when the engine refuses one.
    pub lines: BTreeMap<Part, usize>,
}
