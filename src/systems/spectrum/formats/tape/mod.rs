//! Tapes. Every format becomes one list of blocks, which yields pulses lazily.
//!
//! A [`Tape`] never changes; all that moves is a [`Head`]. Times are T-states of a 3.5 MHz clock.

mod block;
mod builder;
mod csw;
mod files;
mod head;
mod header;
mod play;
mod pzx;
mod rom;
mod route;
mod run;
mod symbols;
mod tap;
#[cfg(test)]
pub mod tests;
mod tzx;
mod tzx_info;
mod wav;
mod wav_file;
mod write;

use std::{fmt, sync::Arc};

pub use block::{Block, Kind, Note};
pub use files::MAX_BLOCK;
pub use head::Head;
pub use header::{FileKind, Header};
pub use play::{Part, Signal};
pub use rom::checksum;
pub(super) use tap::{Likeness, likeness};
pub use write::append;

use super::snapshot::Hardware;
use crate::media::{FormatError, MEGABYTE, is_wav, size_text};
use builder::Builder;

pub const T_STATES_PER_SECOND: u32 = 3_500_000;
const MILLISECOND: u32 = T_STATES_PER_SECOND / 1000;

/// For any tape file but a WAV, and for the pulses that a recording unpacks to.
const SIZE_LIMIT: usize = 32 * MEGABYTE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Tap,
    Tzx,
    Pzx,
    Csw,
    Wav,
}

impl Format {
    pub fn from_extension(extension: &str) -> Option<Self> {
        [Self::Tap, Self::Tzx, Self::Pzx, Self::Csw, Self::Wav]
            .into_iter()
            .find(|format| format.name().eq_ignore_ascii_case(extension))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Tap => "TAP",
            Self::Tzx => "TZX",
            Self::Pzx => "PZX",
            Self::Csw => "CSW",
            Self::Wav => "WAV",
        }
    }

    /// The format whose signature the file starts with. TAP has none.
    pub(super) fn from_signature(bytes: &[u8]) -> Option<Self> {
        [(tzx::SIGNATURE, Self::Tzx), (pzx::SIGNATURE, Self::Pzx), (csw::SIGNATURE, Self::Csw)]
            .into_iter()
            .find_map(|(signature, format)| bytes.starts_with(signature).then_some(format))
            .or(is_wav(bytes).then_some(Self::Wav))
    }
}

pub struct Tape {
    source: Arc<[u8]>,
    /// How much of the source comes before any damage or padding.
    intact_length: usize,
    format: Format,
    blocks: Vec<Block>,
    /// The pulse lengths of all its recordings, in CSW's run-length code.
    recorded: Vec<u8>,
    hardware_hint: Option<Hardware>,
    warnings: Vec<String>,
}

impl Tape {
    /// Reads a TAP, TZX, PZX, CSW or WAV file, known by its content.
    pub fn parse(source: Arc<[u8]>) -> Result<Self, FormatError> {
        let format = Format::from_signature(&source).unwrap_or(Format::Tap);
        let read = match format {
            Format::Wav => return Self::from_wav(&source),
            _ if source.is_empty() => return Err(FormatError::new("the file is empty")),
            _ if source.len() > SIZE_LIMIT => return Err(too_large()),
            Format::Tap => tap::read,
            Format::Tzx => tzx::read,
            Format::Pzx => pzx::read,
            Format::Csw => csw::read,
        };
        let mut builder = Builder::new(&source);
        let outcome = read(&mut builder);
        builder.finish(format, outcome)
    }

    /// As [`parse`](Self::parse), but a WAV or a file that is too large is not copied first.
    pub(super) fn parse_slice(bytes: &[u8]) -> Result<Self, FormatError> {
        match bytes.len() {
            _ if is_wav(bytes) => Self::from_wav(bytes),
            ..=SIZE_LIMIT => Self::parse(bytes.into()),
            _ => Err(too_large()),
        }
    }

    fn from_wav(bytes: &[u8]) -> Result<Self, FormatError> {
        let csw = wav::to_csw(bytes)?;
        let mut tape = Self::parse(csw.bytes.into())?;
        tape.format = Format::Wav;
        tape.warnings.extend(csw.warnings);
        Ok(tape)
    }

    /// The file that it was read from, which is how states keep it. For a WAV this is a CSW with
    /// the same pulses, at a hundredth of the size.
    pub fn source(&self) -> &Arc<[u8]> {
        &self.source
    }

    pub fn format(&self) -> Format {
        self.format
    }

    /// One for each block of the file. A CSW or WAV is divided at its silences.
    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// What is wrong with the file, though it could be read.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The machine that the file says it needs or makes use of.
    pub fn hardware_hint(&self) -> Option<Hardware> {
        self.hardware_hint
    }

    /// An estimate, which does not count the file itself.
    pub(super) fn memory_used(&self) -> usize {
        let notes: usize = self.blocks.iter().map(|block| block.notes.len()).sum();
        self.recorded.len() + self.blocks.len() * 400 + notes * 100
    }

    /// The bytes that one of this tape's blocks carries, flag and checksum included.
    pub fn data_of(&self, block: &Block) -> Option<&[u8]> {
        block.data.map(|span| span.of(&self.source))
    }

    /// The bytes of every block that carries any, at whatever speed.
    pub fn data_blocks(&self) -> impl Iterator<Item = &[u8]> {
        self.blocks.iter().filter_map(|block| self.data_of(block))
    }
}

fn too_large() -> FormatError {
    FormatError(format!("the tape is larger than the limit of {}", size_text(SIZE_LIMIT)))
}

impl fmt::Debug for Tape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tape({}, {} blocks)", self.format.name(), self.blocks.len())
    }
}
