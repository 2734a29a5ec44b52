//! Telling a player about a file that they have to supply.

use crate::machine::Refusal;

/// Why a machine could not be started.
#[derive(Clone, Copy)]
pub enum Lack<'a> {
    /// No ROM was found for this model, as `--model` spells it.
    Rom(&'a str),
    /// Any refusal of any system.
    Refused(&'a Refusal),
}

/// A ROM or a system disk, in plain words that name no option or command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Need {
    /// The machine, as the subject of a sentence.
    pub who: String,
    /// `a System`.
    pub what: &'static str,
    /// What it is, and where it can be had.
    pub paragraphs: Vec<String>,
}

impl Need {
    pub fn new(who: impl Into<String>, what: &'static str, paragraphs: &[&str]) -> Self {
        Self { who: who.into(), what, paragraphs: paragraphs.iter().map(|&it| it.into()).collect() }
    }
}
