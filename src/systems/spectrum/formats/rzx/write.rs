//! Writing RZX.

use super::{BLOCK_COST, COMPRESSED, CREATOR, INPUT, REPEAT, SIGNATURE, SNAPSHOT, StoredFrame};
use crate::{
    machine::InputFrame,
    media::zlib,
    systems::spectrum::formats::{
        creator,
        snapshot::{Format, Snapshot},
    },
};

/// Builds a version 0.13 file, which should start with a snapshot.
#[derive(Clone, Debug)]
pub struct Writer {
    bytes: Vec<u8>,
}

impl Default for Writer {
    fn default() -> Self {
        Self::new()
    }
}

impl Writer {
    pub fn new() -> Self {
        Self { bytes: [SIGNATURE, &[0, 13, 0, 0, 0, 0], &block(CREATOR, &[&creator(20)])].concat() }
    }

    pub fn snapshot(&mut self, snapshot: &Snapshot) {
        self.bytes.extend(snapshot_block(snapshot));
    }

    /// Frames that follow one another, the first from `t_states` after the interrupt.
    pub fn input(&mut self, t_states: u32, frames: &[InputFrame]) {
        let mut stream = Vec::new();
        let mut last_inputs: &[u8] = &[];
        for InputFrame { fetches, inputs } in frames {
            stream.extend(fetches.to_le_bytes());
            if !inputs.is_empty() && inputs == last_inputs {
                stream.extend(REPEAT.to_le_bytes());
            } else {
                stream.extend((inputs.len() as u16).to_le_bytes());
                stream.extend(inputs);
            }
            last_inputs = inputs;
        }
        let [count, t_states, flags] =
            [frames.len() as u32, t_states, COMPRESSED].map(u32::to_le_bytes);
        self.bytes
            .extend(block(INPUT, &[&count, &[0], &t_states, &flags, &zlib::deflate(&stream)]));
    }

    pub fn finish(self) -> Vec<u8> {
        self.bytes
    }
}

fn block(id: u8, parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [&[id][..], &(body.len() as u32 + 5).to_le_bytes(), &body].concat()
}

pub(super) fn snapshot_block(snapshot: &Snapshot) -> Vec<u8> {
    let bytes = snapshot.write(Format::Szx).bytes;
    let length = (bytes.len() as u32).to_le_bytes();
    block(SNAPSHOT, &[&COMPRESSED.to_le_bytes(), b"szx\0", &length, &zlib::deflate(&bytes)])
}

/// The most that a snapshot and the start of its input count towards the reader's limit. The
/// margin covers a snapshot that does not compress, in memory and in the file.
pub fn snapshot_size(snapshot: &Snapshot) -> usize {
    snapshot.ram.len() + 2 * BLOCK_COST
}

/// The same for a frame, with a margin for inputs that do not compress.
pub fn frame_size(frame: &InputFrame, previous: Option<&InputFrame>) -> usize {
    let is_repeat = previous.is_some_and(|previous| previous.inputs == frame.inputs);
    let inputs = if is_repeat { 0 } else { frame.inputs.len() };
    size_of::<StoredFrame>() + inputs + inputs / 256
}
