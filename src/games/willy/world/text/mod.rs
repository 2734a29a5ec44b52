//! Rooms as text that a person can edit, laid out so that a small change makes a small diff.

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
pub struct ParseError {
    pub line: usize,
    pub reason: String,
}

pub struct Parsed {
    pub room: Room,
    /// As `Kind::name` has it.
    pub engine: Option<String>,
    /// The line of each part, for reporting one that the engine refuses.
    pub lines: BTreeMap<Part, usize>,
}
