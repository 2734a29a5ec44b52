//! VIDC's sound: one logarithmic DAC that plays bytes in turn, each at one of eight stereo positions.
//!
//! The output is that of the headphone socket, which the speaker's mute leaves alone. The board's
//! low-pass filter is approximated by two poles at 5 kHz.

use serde::{Deserialize, Serialize};

use super::{
    super::clock::{Clock, SECOND},
    Timing,
};
use crate::audio::{Sample, Synth, peak};

/// A frame with no sample as loud as this counts as silent.
const AUDIBLE: u16 = 65;

#[derive(Clone, Serialize, Deserialize)]
pub struct Sound {
    /// 1 is full left, 4 the centre and 7 full right.
    pub images: [u8; 8],
    /// A byte lasts two more than this many periods of 24 clocks.
    pub period: u8,
    /// When the FIFO next needs sixteen bytes.
    pub next_burst: Clock,
    level: [i16; 2],
    synth: Synth,
    filters: [LowPass; 2],
    #[serde(skip)]
    samples: Vec<Sample>,
}

impl Default for Sound {
    fn default() -> Self {
        Self {
            images: [4; 8],
            period: 0xFF,
            next_burst: 0,
            level: [0; 2],
            synth: Synth::new(SECOND as u32),
            filters: Default::default(),
            samples: Vec::new(),
        }
    }
}

impl Sound {
    /// Plays the burst that is due.
    pub fn play(&mut self, bytes: &[u8; 16], timing: &Timing, frame_start: Clock) {
        let byte_time = (Clock::from(self.period) + 2) * 24 * SECOND / timing.crystal_hertz();
        let start = self.next_burst - frame_start;
        self.next_burst += 16 * byte_time;
        if *bytes == [0; 16] && self.level == [0; 2] {
            return;
        }
        for (index, &byte) in bytes.iter().enumerate() {
            let shares = match i32::from(self.images[index % 8] & 7) {
                0 => [3, 3],
                image => [7 - image, image - 1],
            };
            let level = shares.map(|share| (linear(byte) * share * 2 / 3) as i16);
            if level != self.level {
                let change = [0, 1].map(|side| level[side].wrapping_sub(self.level[side]));
                self.synth.step((start + index as Clock * byte_time) as u32, change);
                self.level = level;
            }
        }
    }

    pub fn end_frame(&mut self, length: Clock) {
        self.synth.end_frame(length as u32);
        let [left, right] = &mut self.filters;
        self.samples.clear();
        self.samples
            .extend(self.synth.samples().iter().map(|it| [left.pass(it[0]), right.pass(it[1])]));
    }

    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }

    pub fn is_audible(&self) -> bool {
        peak(&self.samples) >= AUDIBLE
    }
}

/// Bit 0 is the sign. The rest are eight chords of sixteen steps, each twice the size of the last's.
fn linear(byte: u8) -> i32 {
    let size = ((16 + i32::from(byte >> 1 & 15)) << (byte >> 5)) - 16;
    if byte & 1 == 0 { size } else { -size }
}

/// A Butterworth filter, in integers so that it settles to silence.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct LowPass {
    inputs: [i16; 2],
    /// With eight bits of fraction.
    outputs: [i32; 2],
}

impl LowPass {
    #[inline]
    fn pass(&mut self, input: i16) -> i16 {
        let ([x1, x2], [y1, y2]) = (self.inputs.map(i64::from), self.outputs.map(i64::from));
        let forward = (i64::from(input) + 2 * x1 + x2) << 8;
        let output = ((4734 * forward + 72_694 * y1 - 26_094 * y2) >> 16) as i32;
        (self.inputs, self.outputs) = ([input, x1 as i16], [output, y1 as i32]);
        (output / 256).clamp(i16::MIN.into(), i16::MAX.into()) as i16
    }
}
