//! Sound: a byte from RAM at the start of every line, a switch, a volume, and a low-pass filter.
//!
//! Source: MAME, for the Plus's resistors and filter, which serve for the Classic too. Not
//! emulated: the pulse whose width the byte sets. Its average level is used instead.

use serde::{Deserialize, Serialize};

use super::clock::{FRAME, LINE, LINES, SECOND};
use crate::audio::{Sample, Synth, peak};

/// How far below the top of RAM the main and the alternate buffer begin. Each has a word a line,
/// whose low byte is for the motor of a 400K drive.
pub const BUFFERS: [usize; 2] = [0x300, 0x5F00];
pub const BYTES: usize = 2 * LINES as usize;
/// For each volume: 470K, with 470K, 150K and 68K switched in beside it by the volume's bits.
const GAINS: [i16; 8] = [8, 16, 33, 41, 63, 71, 88, 96];
/// A second-order Sallen-Key at 4.94 kHz with a Q of 0.73, at 48 kHz.
const GAIN: f32 = 0.071_412;
const FEEDBACK: [f32; 2] = [1.129_776, -0.415_424];
/// A frame with no sample as loud as this counts as silent.
const AUDIBLE: u16 = 64;

#[derive(Clone, Serialize, Deserialize)]
pub struct Sound {
    synth: Synth,
    /// The next line to fetch for. It passes the last while an instruction outlasts the frame.
    line: u16,
    byte: u8,
    /// `None` while the sound is switched off, which holds the output low.
    volume: Option<u8>,
    delays: [f32; 2],
    #[serde(skip)]
    samples: Vec<Sample>,
}

impl Default for Sound {
    fn default() -> Self {
        let synth = Synth::new(SECOND as u32);
        Self { synth, line: 0, byte: 0, volume: None, delays: [0.0; 2], samples: Vec::new() }
    }
}

impl Sound {
    fn level(&self) -> i16 {
        self.volume.map_or(0, |volume| GAINS[usize::from(volume & 7)] * i16::from(self.byte))
    }

    fn change(&mut self, cycle: u32, change: impl FnOnce(&mut Self)) {
        let before = self.level();
        change(self);
        if self.level() != before {
            self.synth.step(cycle, [self.level() - before; 2]);
        }
    }

    /// Fetches for each line that has begun by this cycle of the frame.
    pub fn catch_up(&mut self, buffer: &[u8], cycle: u32) {
        let end = cycle / LINE + 1;
        let first = if self.volume.is_some() { 0 } else { end - 1 };
        for line in first.max(self.line.into())..end {
            let byte = buffer[2 * (line % LINES) as usize];
            if byte != self.byte {
                self.change(line * LINE, |sound| sound.byte = byte);
            }
        }
        self.line = self.line.max(end as u16);
    }

    /// It must have caught up.
    pub fn set_volume(&mut self, volume: Option<u8>, cycle: u32) {
        self.change(cycle, |sound| sound.volume = volume);
    }

    pub fn end_frame(&mut self) {
        self.line = self.line.saturating_sub(LINES as u16);
        self.synth.end_frame(FRAME);
        self.samples.clear();
        self.samples.extend_from_slice(self.synth.samples());
        if self.delays == [0.0; 2] && peak(&self.samples) == 0 {
            return;
        }
        let [mut first, mut second] = self.delays;
        for sample in &mut self.samples {
            let input = GAIN * f32::from(sample[0]);
            let output = input + first;
            (first, second) =
                (2.0 * input + FEEDBACK[0] * output + second, input + FEEDBACK[1] * output);
            // A fading tail would reach the denormal numbers, which are slow.
            if input == 0.0 && first.abs() + second.abs() < 1e-3 {
                (first, second) = (0.0, 0.0);
            }
            *sample = [output as i16; 2];
        }
        self.delays = [first, second];
    }

    pub fn is_audible(&self) -> bool {
        peak(&self.samples) >= AUDIBLE
    }

    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }
}
