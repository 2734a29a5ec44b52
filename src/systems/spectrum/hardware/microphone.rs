//! A recorder on the MIC socket, which catches the blocks that a program saves with its own code.
//!
//! It reads the ROM's format at about the ROM's speed, which is what a TAP file can hold. Faster
//! formats are not caught.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::systems::spectrum::formats::tape::MAX_BLOCK;

// In T-states. The ROM's pulses are 2168 in the pilot, about 700 in the sync, and 855 or 1710.
const PILOT: Range<u32> = 1850..3000;
const SYNC: Range<u32> = 400..1200;
const DATA: Range<u32> = 500..2600;
/// Both pulses of a bit take longer than this if it is a one.
const ONE: u32 = 2565;
/// The ROM's loader needs this many pilot pulses.
const MIN_PILOT: u32 = 512;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Microphone {
    stage: Stage,
    /// Counted from the start of this frame.
    last_edge: i32,
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Stage {
    #[default]
    Idle,
    Pilot {
        pulses: u32,
    },
    Sync,
    /// `bits` are those of this byte, after a leading one.
    Data {
        bits: u8,
        first_pulse: Option<u32>,
    },
    /// `bytes` are a whole block.
    Done,
}

impl Microphone {
    /// Called when MIC changes and EAR does not, which rules out beeper music.
    #[cold]
    pub fn edge(&mut self, time: u32) {
        let pulse = self.since_edge(time);
        self.last_edge = time as i32;
        self.stage = match self.stage {
            Stage::Idle if PILOT.contains(&pulse) => Stage::Pilot { pulses: 1 },
            Stage::Pilot { pulses } if PILOT.contains(&pulse) => {
                Stage::Pilot { pulses: pulses.saturating_add(1) }
            }
            Stage::Pilot { pulses: MIN_PILOT.. } if SYNC.contains(&pulse) => Stage::Sync,
            Stage::Sync if SYNC.contains(&pulse) => Stage::Data { bits: 1, first_pulse: None },
            Stage::Data { bits, first_pulse } if DATA.contains(&pulse) => match first_pulse {
                None => Stage::Data { bits, first_pulse: Some(pulse) },
                Some(first) => self.add_bit(bits, first.saturating_add(pulse) > ONE),
            },
            Stage::Data { .. } | Stage::Done => Stage::Done,
            _ => Stage::Idle,
        };
    }

    fn since_edge(&self, time: u32) -> u32 {
        (time as i32).saturating_sub(self.last_edge).unsigned_abs()
    }

    fn add_bit(&mut self, bits: u8, is_one: bool) -> Stage {
        let shifted = bits << 1 | u8::from(is_one);
        if bits & 0x80 == 0 {
            return Stage::Data { bits: shifted, first_pulse: None };
        }
        self.bytes.push(shifted);
        match self.bytes.len() {
            ..MAX_BLOCK => Stage::Data { bits: 1, first_pulse: None },
            _ => Stage::Done,
        }
    }

    pub fn is_recording(&self) -> bool {
        !matches!(self.stage, Stage::Idle | Stage::Pilot { pulses: ..MIN_PILOT })
    }

    /// Returns the block that ended in this frame, if any.
    pub fn end_frame(&mut self, length: u32) -> Option<Vec<u8>> {
        let has_ended = self.stage == Stage::Done || self.since_edge(length) >= PILOT.end;
        self.last_edge = self.last_edge.saturating_sub(length as i32);
        if !has_ended {
            return None;
        }
        let block = std::mem::take(self).bytes;
        self.last_edge = i32::MIN;
        (block.len() >= 2).then_some(block)
    }
}
