//! Gathering a tape's blocks within the limits.

use std::sync::Arc;

use super::{Block, Format, Note, SIZE_LIMIT, Tape};
use crate::{
    media::{FormatError, reader::Span, text, zlib},
    systems::spectrum::formats::snapshot::Hardware,
};

pub const MAX_BLOCKS: usize = 100_000;
/// Lines of text on a whole tape, and the bytes of one text, past which the rest is not shown.
const MAX_NOTES: usize = 5000;
const MAX_TEXT: usize = 16_384;
const MAX_WARNINGS: usize = 10;

pub struct Builder<'a> {
    pub file: &'a Arc<[u8]>,
    pub recorded: Vec<u8>,
    pub hardware_hint: Option<Hardware>,
    blocks: Vec<Block>,
    intact_length: usize,
    /// For the block that is being read.
    notes: Vec<Note>,
    note_count: usize,
    warnings: Vec<String>,
    past_a_limit: bool,
}

impl<'a> Builder<'a> {
    pub fn new(file: &'a Arc<[u8]>) -> Self {
        Self {
            file,
            recorded: Vec::new(),
            hardware_hint: None,
            blocks: Vec::new(),
            intact_length: 0,
            notes: Vec::new(),
            note_count: 0,
            warnings: Vec::new(),
            past_a_limit: false,
        }
    }

    /// The number, from 0, of the block that is being read.
    pub fn block_index(&self) -> usize {
        self.blocks.len()
    }

    /// Adds a block that ends at `end` in the file.
    pub fn push(&mut self, mut block: Block, end: usize) -> Result<(), FormatError> {
        if self.blocks.len() == MAX_BLOCKS {
            self.past_a_limit = true;
            return Err(FormatError(format!("it has more than the limit of {MAX_BLOCKS} blocks")));
        }
        block.notes = std::mem::take(&mut self.notes);
        block.run_t_states =
            block.runs.iter().map(|run| run.t_states(self.file, &self.recorded)).collect();
        self.blocks.push(block);
        self.intact_length = end;
        Ok(())
    }

    /// Adds text to the block that is being read, a note for each line.
    pub fn note(&mut self, label: &str, bytes: &[u8]) {
        let room = MAX_NOTES - self.note_count;
        if room == 0 {
            return;
        }
        let whole = text::decode(&bytes[..bytes.len().min(MAX_TEXT)]);
        let lines = whole.split(['\r', '\n']).map(str::trim_end).filter(|line| !line.is_empty());
        for (index, line) in lines.take(room).enumerate() {
            let label = text::printable(if index == 0 { label } else { "" });
            self.notes.push(Note { label, text: text::printable(line) });
            self.note_count += 1;
        }
    }

    pub fn warn(&mut self, warning: &str) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(format!("block {}: {warning}", self.block_index() + 1));
        }
    }

    /// Keeps a recording's pulse lengths, which CSW's compression type 2 has deflated.
    pub fn keep_recording(&mut self, compression: u8, code: &[u8]) -> Result<Span, FormatError> {
        let start = self.recorded.len();
        match compression {
            1 => self.recorded.extend_from_slice(code),
            2 if start == 0 => self.recorded = zlib::inflate(code, SIZE_LIMIT)?,
            2 => self.recorded.extend(zlib::inflate(code, SIZE_LIMIT.saturating_sub(start))?),
            _ => return Err(FormatError(format!("compression type {compression} is unknown"))),
        }
        Ok(Span::new(start, self.recorded.len()))
    }

    /// Damage is only a warning once there is something to play.
    pub fn finish(
        mut self,
        format: Format,
        outcome: Result<(), FormatError>,
    ) -> Result<Tape, FormatError> {
        let (name, number) = (format.name(), self.blocks.len() + 1);
        match outcome {
            Ok(()) if self.blocks.is_empty() => {
                return Err(FormatError(format!("the {name} tape has no blocks")));
            }
            Ok(()) => {}
            Err(cause) if self.past_a_limit || !self.blocks.iter().any(Block::has_sound) => {
                return Err(cause.within(format_args!("not a usable {name} tape")));
            }
            Err(cause) => self.warnings.push(format!(
                "the end of the tape is damaged, and left out from block {number} on: {cause}"
            )),
        }
        let mut tape = Tape {
            source: Arc::clone(self.file),
            intact_length: self.intact_length,
            format,
            blocks: self.blocks,
            recorded: self.recorded,
            hardware_hint: self.hardware_hint,
            warnings: self.warnings,
        };
        tape.break_empty_cycle()?;
        Ok(tape)
    }
}
