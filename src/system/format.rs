//! How a system recognises its files, and what they hold.

use super::System;
use crate::{
    machine::Refusal,
    media::{Blob, FormatError, Medium, pok::Trainer, tree::Tree},
};

/// One file format. Of those that might read a file, the most confident is tried first.
pub struct Format {
    pub extensions: &'static [&'static str],
    pub rank: Rank,
    /// A quick look. `None` for a file that there is no reason to read in this format.
    pub sniff: fn(&[u8], Naming) -> Option<Confidence>,
    pub read: fn(&[u8]) -> Result<Reading, FormatError>,
}

impl Format {
    /// A format that is recognised only so that `read` can say why it cannot be opened.
    pub const fn unsupported(
        sniff: fn(&[u8], Naming) -> Option<Confidence>,
        read: fn(&[u8]) -> Result<Reading, FormatError>,
    ) -> Self {
        Self { extensions: &[], rank: Rank::TapeOrDisk, sniff, read }
    }
}

/// How sure a system is that something is its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Confidence {
    /// Almost any bytes would pass for it.
    Faint,
    /// Only reading it will tell. Like `Faint`, this is not enough for one of the many files in an
    /// archive, unless its name agrees.
    Guess,
    /// Its size or its first bytes fit.
    Plausible,
    /// Its extension says so.
    Named,
    /// Its structure or checksums fit.
    Likely,
    Signature,
}

/// What a file's extension says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Naming {
    ThisFormat,
    AnotherFormat,
    Nothing,
}

impl Naming {
    /// For a format that is worth trying on any file that is named for it.
    pub fn confidence(self) -> Option<Confidence> {
        (self == Self::ThisFormat).then_some(Confidence::Named)
    }
}

/// The order in which an archive offers its files. Those after `Snapshot` are offered only when
/// there is nothing better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    TapeOrDisk,
    /// States and input recordings too.
    Snapshot,
    /// It may be a tape, or only music.
    Sound,
    Program,
    Screen,
    Pokes,
}

#[derive(Clone, Debug)]
pub enum Content {
    Medium(Medium),
    /// An executable by itself.
    Program(Blob),
    Rom(RomProgram),
    /// All the files of a folder, or of an archive that holds a program.
    Files(Tree),
    Pokes(Vec<Trainer>),
    /// One of our own saved states, not yet read.
    State(Blob),
    /// No file at all: one of the system's machines, as it is switched on.
    BareMachine,
}

/// A program that is a machine's whole ROM, and so needs no other.
#[derive(Clone, Debug)]
pub struct RomProgram {
    /// Those that it runs on, as `--model` spells them. The first is taken unless asked otherwise.
    pub models: Vec<&'static str>,
    pub image: Blob,
    pub prepare: Prepare,
}

/// Puts the user's arguments and the files of each `--add` into the image. Text files are already
/// in the guest's form.
type Prepare = fn(image: &[u8], added: &[Tree], arguments: &[String]) -> Result<Blob, Refusal>;

/// What a format makes of a file.
pub struct Reading {
    /// As its users know it: `TZX`, `ADF`.
    pub format: &'static str,
    pub content: Content,
    /// What is wrong with it, though it could be read.
    pub warnings: Vec<String>,
}

impl Reading {
    pub fn new(format: &'static str, content: Content) -> Self {
        Self { format, content, warnings: Vec::new() }
    }

    pub fn medium(format: &'static str, medium: Medium, warnings: &[String]) -> Self {
        Self { format, content: Content::Medium(medium), warnings: warnings.to_vec() }
    }
}

/// One thing that a file holds.
#[derive(Clone, Debug)]
pub struct Found {
    /// Printable: its path in the archive, or the name that the file was given.
    pub name: String,
    /// `None` for a state, for cheats, and for files among which no system sees a program.
    pub system: Option<&'static dyn System>,
    pub rank: Rank,
    pub format: &'static str,
    pub content: Content,
    pub warnings: Vec<String>,
    /// From a POK file beside it in the archive.
    pub pokes: Vec<Trainer>,
}

impl Found {
    pub fn new(
        name: &str,
        system: Option<&'static dyn System>,
        rank: Rank,
        reading: Reading,
    ) -> Self {
        let Reading { format, content, warnings } = reading;
        let name = crate::media::text::printable(name);
        Self { name, system, rank, format, content, warnings, pokes: Vec::new() }
    }

    pub fn medium(&self) -> Option<&Medium> {
        match &self.content {
            Content::Medium(medium) => Some(medium),
            _ => None,
        }
    }

    /// Its name without folders or extension.
    pub fn title(&self) -> String {
        std::path::Path::new(&self.name).file_stem().unwrap_or_default().to_string_lossy().into()
    }
}
