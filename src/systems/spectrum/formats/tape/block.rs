//! One block of a tape, as it is listed.

use std::fmt;

use super::{header::Header, run::Run};
use crate::media::{reader::Span, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    StandardData,
    TurboData,
    PureData,
    GeneralisedData,
    Tone,
    Pulses,
    Recording,
    Pause,
    Stop,
    Level,
    /// Jumps, loops, calls and selections.
    Control,
    /// Texts, groups and whatever else is not played.
    Information,
}

/// One printable line of the text that a block holds.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Note {
    /// Empty where the line goes on from the one before.
    pub label: String,
    pub text: String,
}

#[derive(Debug)]
pub struct Block {
    kind: Kind,
    summary: String,
    pub(super) notes: Vec<Note>,
    pub(super) data: Option<Span>,
    pub(super) runs: Vec<Run>,
    /// How long each run lasts.
    pub(super) run_t_states: Vec<u64>,
}

impl Block {
    pub(super) fn new(kind: Kind, summary: impl Into<String>, runs: Vec<Run>) -> Self {
        let summary = summary.into();
        Self { kind, summary, notes: Vec::new(), data: None, runs, run_t_states: Vec::new() }
    }

    pub(super) fn silent(summary: impl Into<String>) -> Self {
        Self::new(Kind::Information, summary, Vec::new())
    }

    /// A block that carries the bytes at `data` in `file`, and is named after them.
    pub(super) fn carrying(kind: Kind, file: &[u8], data: Span, runs: Vec<Run>) -> Self {
        let bytes = data.of(file);
        let summary = match (Header::parse(bytes), kind, bytes) {
            (Some(header), ..) => header.to_string(),
            (_, Kind::StandardData, [0xFF, content @ .., _]) => {
                format!("Data, {}", text::counted(content.len(), "byte"))
            }
            (_, Kind::StandardData, [flag, content @ .., _]) => {
                format!("Data with flag {flag}, {}", text::counted(content.len(), "byte"))
            }
            _ => {
                let name = match kind {
                    Kind::StandardData => "Fragment",
                    Kind::TurboData => "Turbo data",
                    Kind::GeneralisedData => "Generalised data",
                    _ => "Pure data",
                };
                format!("{name}, {}", text::counted(bytes.len(), "byte"))
            }
        };
        Self { data: (!bytes.is_empty()).then_some(data), ..Self::new(kind, summary, runs) }
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Any text that the block holds besides its summary.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The words of a text block, or the name of a group.
    pub(super) fn text(&self) -> Option<&str> {
        let (_label, text) = self.summary.split_once(": ")?;
        (self.kind == Kind::Information).then_some(text)
    }

    /// The name of the group that it starts.
    pub(super) fn group(&self) -> Option<&str> {
        self.text().filter(|_| self.summary.starts_with("Group"))
    }

    /// How long it plays for, with its pause.
    pub fn t_states(&self) -> u64 {
        self.run_t_states.iter().fold(0, |sum, &t_states| sum.saturating_add(t_states))
    }

    /// Whether it has any pulses besides a pause.
    pub(super) fn has_sound(&self) -> bool {
        self.runs.iter().zip(&self.run_t_states).any(|(run, &time)| time > 0 && run.is_audible())
    }
}

impl fmt::Display for Block {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.summary)
    }
}
