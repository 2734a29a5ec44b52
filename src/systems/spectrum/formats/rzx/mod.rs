//! RZX input recordings: snapshots, each followed by what the processor read frame by frame.

mod incomplete;
#[cfg(test)]
mod tests;
mod write;

use std::{
    fmt,
    io::{BufReader, Read},
    sync::Arc,
};

use flate2::bufread::ZlibDecoder;
pub use incomplete::Incomplete;
pub use write::{Writer, frame_size, snapshot_size};

use super::{
    CREATOR_NAME,
    snapshot::{Format, Snapshot},
};
use crate::media::{FormatError, MEGABYTE, padding, reader::Reader, text, zlib};

pub(super) const SIGNATURE: &[u8] = b"RZX!";

/// The signature, the version and some flags.
const HEADER_SIZE: usize = 10;

const CREATOR: u8 = 0x10;
const SNAPSHOT: u8 = 0x30;
const INPUT: u8 = 0x80;
/// A snapshot that is only named, or input that is encrypted.
const UNAVAILABLE: u32 = 1;
const COMPRESSED: u32 = 2;
/// In place of a count of inputs: they are those of the frame before.
const REPEAT: u16 = 0xFFFF;

/// For all parts together, in memory.
pub const SIZE_LIMIT: usize = 64 * MEGABYTE;
/// Inputs that repeat those of the frame before take no memory. This many of them still count as
/// one byte towards the limit, which bounds the time spent reading them.
const REPEATED_INPUTS_PER_BYTE: usize = 4;
/// Each input block counts as this many bytes, for the work of starting a decompressor.
const BLOCK_COST: usize = 1024;

#[derive(Debug)]
pub enum Part {
    Snapshot(Arc<Snapshot>),
    Input(InputBlock),
}

/// Frames that follow one another. Their starting time is that of the snapshot before them.
pub struct InputBlock {
    frames: Vec<StoredFrame>,
    inputs: Vec<u8>,
}

#[derive(Clone, Copy, Default)]
struct StoredFrame {
    fetches: u16,
    input_count: u16,
    first_input: u32,
}

impl InputBlock {
    pub fn len(&self) -> usize {
        self.frames.len()
    }

    pub fn is_empty(&self) -> bool {
        self.frames.is_empty()
    }

    /// A frame's opcode fetches and inputs.
    pub fn frame(&self, index: usize) -> Option<(u16, &[u8])> {
        self.frames.get(index).map(|frame| (frame.fetches, self.inputs_of(frame)))
    }

    fn inputs_of(&self, frame: &StoredFrame) -> &[u8] {
        &self.inputs[frame.first_input as usize..][..frame.input_count.into()]
    }
}

impl fmt::Debug for InputBlock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "InputBlock({} frames)", self.len())
    }
}

pub struct Recording {
    source: Arc<[u8]>,
    creator: String,
    parts: Vec<Part>,
    warnings: Vec<String>,
    pub(super) memory_used: usize,
}

impl Recording {
    pub fn parse(source: Arc<[u8]>) -> Result<Self, FormatError> {
        let mut recording = Self {
            source: Arc::clone(&source),
            creator: String::new(),
            parts: Vec::new(),
            warnings: Vec::new(),
            memory_used: 0,
        };
        match recording.read_blocks(&source) {
            Err(cause) if recording.frame_count() > 0 && recording.memory_used <= SIZE_LIMIT => {
                recording.warnings.push(format!("the end of the recording is damaged: {cause}"));
            }
            outcome => outcome.map_err(|cause| cause.within("not a usable RZX recording"))?,
        }
        Ok(recording)
    }

    /// The file that it was read from, which is how states keep it.
    pub fn source(&self) -> &Arc<[u8]> {
        &self.source
    }

    /// The program that made it, or nothing.
    pub fn creator(&self) -> &str {
        &self.creator
    }

    /// Whether an interrupt follows a snapshot that comes between two frames. In Fuse it does,
    /// unless EI was the last instruction, and Fuse's autosaves depend on that. Orangery's own
    /// recordings never expect one, because those of release 0.1.0 have snapshots in mid-frame.
    pub fn interrupts_after(&self, snapshot: &Snapshot) -> bool {
        snapshot.registers.iff1 && !snapshot.registers.after_ei && self.creator != CREATOR_NAME
    }

    /// The first is a snapshot.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    pub fn snapshots(&self) -> impl Iterator<Item = &Arc<Snapshot>> {
        self.parts.iter().filter_map(|part| match part {
            Part::Snapshot(snapshot) => Some(snapshot),
            Part::Input(_) => None,
        })
    }

    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    pub fn frame_count(&self) -> usize {
        let length = |part: &Part| if let Part::Input(block) = part { block.len() } else { 0 };
        self.parts.iter().map(length).sum()
    }

    fn read_blocks(&mut self, file: &[u8]) -> Result<(), FormatError> {
        let (mut reader, end) = (Reader::new(file), padding::start(file));
        if reader.take(SIGNATURE.len())? != SIGNATURE {
            return Err(FormatError::new("it does not start with RZX!"));
        }
        reader.take(HEADER_SIZE - SIGNATURE.len())?;
        while reader.position() < end {
            let (id, mut body) = next_block(&mut reader)?;
            match id {
                CREATOR => self.creator = terminated_text(body.take(20)?),
                SNAPSHOT => self.read_snapshot(&mut body)?,
                INPUT if self.parts.is_empty() => break,
                INPUT => self.read_input(&mut body)?,
                _ => {}
            }
        }
        if self.parts.is_empty() {
            return Err(FormatError::new("it has no snapshot to start from"));
        }
        Ok(())
    }

    fn charge(&mut self, bytes: usize) -> Result<(), FormatError> {
        self.memory_used += bytes;
        if self.memory_used > SIZE_LIMIT { Err(zlib::past_limit(SIZE_LIMIT)) } else { Ok(()) }
    }

    fn read_snapshot(&mut self, body: &mut Reader) -> Result<(), FormatError> {
        let (flags, extension, _length) =
            (body.u32()?, terminated_text(body.take(4)?), body.u32()?);
        if flags & UNAVAILABLE != 0 {
            return Err(FormatError::new("its snapshot is in another file"));
        }
        let bytes = match flags & COMPRESSED {
            0 => body.rest().to_vec(),
            _ => zlib::inflate(body.rest(), 4 * MEGABYTE)?,
        };
        let format = Format::from_extension(&extension).ok_or_else(|| {
            FormatError(format!("its snapshot's format, `{extension}`, is unknown"))
        })?;
        let (snapshot, warnings) = Snapshot::read(format, &bytes)?;
        self.charge(snapshot.ram.len().max(bytes.len()))?;
        if self.parts.is_empty() {
            self.warnings = warnings;
        }
        self.parts.push(Part::Snapshot(Arc::new(snapshot)));
        Ok(())
    }

    fn read_input(&mut self, body: &mut Reader) -> Result<(), FormatError> {
        let (count, _reserved, _t_states, flags) =
            (body.u32()?, body.u8()?, body.u32()?, body.u32()?);
        if flags & UNAVAILABLE != 0 {
            return Err(FormatError::new("it is encrypted"));
        }
        self.charge(BLOCK_COST)?;
        let mut block = InputBlock { frames: Vec::new(), inputs: Vec::new() };
        match flags & COMPRESSED {
            0 => self.read_frames(body.rest(), count, &mut block)?,
            _ => {
                self.read_frames(BufReader::new(ZlibDecoder::new(body.rest())), count, &mut block)?
            }
        }
        block.frames.shrink_to_fit();
        block.inputs.shrink_to_fit();
        self.parts.extend((!block.is_empty()).then_some(Part::Input(block)));
        Ok(())
    }

    fn read_frames(
        &mut self,
        mut stream: impl Read,
        count: u32,
        block: &mut InputBlock,
    ) -> Result<(), FormatError> {
        let (mut frame, mut inputs) = (StoredFrame::default(), Vec::new());
        for number in 1..=count {
            let damaged =
                |_| FormatError(format!("frame {number} of {count} is missing or damaged"));
            let mut counts = [0; 4];
            stream.read_exact(&mut counts).map_err(damaged)?;
            let [fetches, input_count] = Reader::new(&counts).words()?;
            frame.fetches = fetches;
            if input_count != REPEAT {
                inputs.resize(input_count.into(), 0);
                stream.read_exact(&mut inputs).map_err(damaged)?;
                if inputs == block.inputs_of(&frame) {
                    self.charge(inputs.len() / REPEATED_INPUTS_PER_BYTE)?;
                } else {
                    self.charge(inputs.len())?;
                    (frame.first_input, frame.input_count) =
                        (block.inputs.len() as u32, input_count);
                    block.inputs.extend(&inputs);
                }
            }
            self.charge(size_of::<StoredFrame>())?;
            block.frames.push(frame);
        }
        Ok(())
    }
}

impl fmt::Debug for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Recording({} frames)", self.frame_count())
    }
}

/// Its ID and its body.
fn next_block<'a>(reader: &mut Reader<'a>) -> Result<(u8, Reader<'a>), FormatError> {
    let (id, length) = (reader.u8()?, reader.u32()? as usize);
    let length = length.checked_sub(5).ok_or(FormatError::new("a block has no length"))?;
    Ok((id, reader.section(length)?))
}

fn terminated_text(field: &[u8]) -> String {
    let text = field.split(|&byte| byte == 0).next().unwrap_or_default();
    text::printable_bytes(text).trim().to_owned()
}
