//! From the four channels' levels to the sockets: the sum, and the two low-pass filters.

use serde::{Deserialize, Serialize};

use crate::{
    audio::{Sample, Synth, peak},
    systems::amiga::hardware::clock::{Clock, Standard},
};

const IS_ON_LEFT: [bool; 4] = [true, false, false, true];
/// The fixed filter has one pole, at 4.4 kHz. This is its step at 48 kHz.
const POLE: f32 = 0.429;
/// The filter that the power lamp switches is a second-order Butterworth at 3.3 kHz.
const GAIN: f32 = 0.035_438;
const FEEDBACK: [f32; 2] = [1.401_415, -0.543_166];
/// A frame with no sample as loud as this counts as silent.
const AUDIBLE: u16 = 64;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct Filters {
    smoothed: f32,
    delays: [f32; 2],
}

impl Filters {
    #[inline(always)]
    fn pass(&mut self, sample: i16, lamp: bool) -> f32 {
        self.smoothed += POLE * (f32::from(sample) - self.smoothed);
        let input = GAIN * self.smoothed;
        let muffled = input + self.delays[0];
        self.delays =
            [2.0 * input + FEEDBACK[0] * muffled + self.delays[1], input + FEEDBACK[1] * muffled];
        // A fading tail would reach the denormal numbers, which are slow.
        if sample == 0 && self.smoothed.abs() + muffled.abs() < 1e-3 {
            *self = Self::default();
        }
        if lamp { muffled } else { self.smoothed }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Mixer {
    synth: Synth,
    levels: [i16; 4],
    frame_start: Clock,
    filters: [Filters; 2],
    #[serde(skip)]
    samples: Vec<Sample>,
}

impl Default for Mixer {
    fn default() -> Self {
        let synth = Synth::new(Standard::Pal.clocks_per_second());
        Self {
            synth,
            levels: [0; 4],
            frame_start: 0,
            filters: Default::default(),
            samples: Vec::new(),
        }
    }
}

impl Mixer {
    pub fn change_standard(&mut self, standard: Standard) {
        (self.synth, self.levels) = (Synth::new(standard.clocks_per_second()), [0; 4]);
    }

    pub fn set_level(&mut self, channel: usize, level: i16, clock: Clock) {
        let change = level.wrapping_sub(std::mem::replace(&mut self.levels[channel], level));
        if change != 0 {
            let change = if IS_ON_LEFT[channel] { [change, 0] } else { [0, change] };
            self.synth.step(clock.saturating_sub(self.frame_start) as u32, change);
        }
    }

    /// `blend` is the share of each side that is moved to the other.
    pub fn end_frame(&mut self, end: Clock, lamp: bool, blend: f32) {
        self.synth.end_frame(end.saturating_sub(self.frame_start) as u32);
        self.frame_start = end;
        self.samples.clear();
        self.samples.extend_from_slice(self.synth.samples());
        if self.filters == [Filters::default(); 2] && peak(&self.samples) == 0 {
            return;
        }
        let mut filters = self.filters;
        for sample in &mut self.samples {
            let (left, right) =
                (filters[0].pass(sample[0], lamp), filters[1].pass(sample[1], lamp));
            let moved = blend * (right - left);
            *sample = [(left + moved) as i16, (right - moved) as i16];
        }
        self.filters = filters;
    }

    pub fn is_audible(&self) -> bool {
        peak(&self.samples) >= AUDIBLE
    }

    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }
}
