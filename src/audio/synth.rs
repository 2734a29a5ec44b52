//! Turns steps in level, timed in machine cycles, into samples with no aliasing and no DC.
//!
//! Each step adds a windowed-sinc impulse to a buffer of differences, which is summed at the end of
//! the frame. The arithmetic is all in integers, so a saved synthesiser resumes bit for bit.

use std::{f64::consts::PI, sync::LazyLock};

use serde::{Deserialize, Serialize};
use wide::{i16x8, i32x8};

use super::{SAMPLE_RATE, Sample};

/// Samples that one step is spread over.
const TAPS: usize = 16;
/// Positions of a step between two samples.
const PHASE_BITS: u32 = 8;
/// The taps of each impulse add up to exactly `1 << UNITY_BITS`.
const UNITY_BITS: u32 = 14;
/// The sum leaks by one part in 512 a sample: a high-pass at 15 Hz, like an output capacitor.
const LEAK_BITS: u32 = 9;
/// A frame longer than this (170 ms) is cut short.
const MAX_SAMPLES: usize = 8192;

type Impulse = [i16; TAPS];

static IMPULSES: LazyLock<[Impulse; 1 << PHASE_BITS]> =
    LazyLock::new(|| std::array::from_fn(impulse));

/// A Blackman-windowed sinc that cuts off at 0.35 of the sample rate.
fn impulse(phase: usize) -> Impulse {
    let centre = (TAPS / 2 - 1) as f64 + phase as f64 / f64::from(1 << PHASE_BITS);
    let shape: [f64; TAPS] = std::array::from_fn(|tap| {
        let x = tap as f64 - centre;
        let angle = 2.0 * PI * x / TAPS as f64;
        let window = 0.42 + 0.5 * angle.cos() + 0.08 * (2.0 * angle).cos();
        let sinc = if x == 0.0 { 0.7 * PI } else { (0.7 * PI * x).sin() / x };
        window * sinc
    });
    let scale = f64::from(1 << UNITY_BITS) / shape.iter().sum::<f64>();
    let mut taps = shape.map(|tap| (tap * scale).round() as i16);
    taps[TAPS / 2] += (1 << UNITY_BITS) - taps.iter().sum::<i16>();
    taps
}

/// The steps of one signal, and their running sum.
#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "StoredTrack", try_from = "StoredTrack")]
struct Track {
    sum: i32,
    differences: Vec<i32>,
    /// All differences from here on are zero.
    used: usize,
}

impl Track {
    fn new() -> Self {
        Self { sum: 0, differences: vec![0; MAX_SAMPLES + TAPS], used: 0 }
    }

    #[inline]
    fn add(&mut self, first: usize, impulse: &Impulse, change: i16) {
        if change != 0 {
            let differences = self.differences[first..][..TAPS].as_chunks_mut().0;
            for (differences, &taps) in differences.iter_mut().zip(impulse.as_chunks().0) {
                let steps = i16x8::from_array(taps).widening_mul(i16x8::splat(change));
                *differences = (i32x8::from_array(*differences) + steps).to_array();
            }
            self.used = self.used.max(first + TAPS);
        }
    }

    fn eights(&self) -> &[[i32; 8]] {
        self.differences.as_chunks().0
    }

    fn is_silent(&self) -> bool {
        self.used == 0 && self.sum.unsigned_abs() < 1 << LEAK_BITS
    }

    /// Turns the first differences into levels, in place.
    fn integrate(&mut self, count: usize) {
        if self.is_silent() {
            return;
        }
        let mut sum = self.sum;
        for difference in &mut self.differences[..count] {
            sum = sum.wrapping_add(*difference).wrapping_sub(sum >> LEAK_BITS);
            *difference = sum;
        }
        (self.sum, self.used) = (sum, self.used.max(count));
    }

    fn discard(&mut self, count: usize) {
        let kept = self.used.saturating_sub(count);
        self.differences.copy_within(count..count + kept, 0);
        self.differences[kept..self.used].fill(0);
        self.used = kept;
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Synth {
    /// Samples a cycle, with 32 bits of fraction.
    ratio: u32,
    /// How far into a sample the frame began, with 32 bits of fraction.
    carry: u32,
    left: Track,
    /// Right less left, which costs nothing while the sound is mono.
    side: Track,
    #[serde(skip)]
    samples: Vec<Sample>,
}

impl Synth {
    /// A silent synthesiser for a clock faster than the sample rate.
    pub fn new(cycles_per_second: u32) -> Self {
        Self {
            ratio: ((u64::from(SAMPLE_RATE) << 32) / u64::from(cycles_per_second)) as u32,
            carry: 0,
            left: Track::new(),
            side: Track::new(),
            samples: Vec::with_capacity(1024),
        }
    }

    #[inline]
    fn position(&self, cycle: u32) -> u64 {
        u64::from(cycle) * u64::from(self.ratio) + u64::from(self.carry)
    }

    /// Moves the left and right levels by `change`, `cycle` cycles into the frame. Steps may come
    /// in any order, and a little past the frame's end.
    pub fn step(&mut self, cycle: u32, [left, right]: [i16; 2]) {
        let position = self.position(cycle);
        let first = ((position >> 32) as usize).min(MAX_SAMPLES);
        let impulse = &IMPULSES[(position as u32 >> (32 - PHASE_BITS)) as usize];
        self.left.add(first, impulse, left);
        match right.checked_sub(left) {
            Some(side) => self.side.add(first, impulse, side),
            None => {
                self.side.add(first, impulse, right);
                self.side.add(first, &impulse.map(i16::wrapping_neg), left);
            }
        }
    }

    /// Ends a frame of `cycles` cycles; later steps are timed from there.
    pub fn end_frame(&mut self, cycles: u32) {
        let end = self.position(cycles);
        let count = ((end >> 32) as usize).min(MAX_SAMPLES);
        self.carry = end as u32;
        self.samples.clear();
        if self.left.is_silent() && self.side.is_silent() {
            self.samples.resize(count, [0; 2]);
            return;
        }
        self.left.integrate(count);
        self.side.integrate(count);
        // Eight at a time, so the last few are made from differences, and dropped.
        self.samples.resize(count.next_multiple_of(8), [0; 2]);
        let levels = self.left.eights().iter().zip(self.side.eights());
        for (samples, (&left, &side)) in self.samples.as_chunks_mut().0.iter_mut().zip(levels) {
            *samples = to_samples(i32x8::from_array(left), i32x8::from_array(side));
        }
        self.samples.truncate(count);
        self.left.discard(count);
        self.side.discard(count);
    }

    /// The samples of the frame that ended last.
    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }
}

#[inline]
fn to_samples(left: i32x8, side: i32x8) -> [Sample; 8] {
    let left = left + (1 << (UNITY_BITS - 1));
    let [left, right] =
        [left, left + side].map(|level| i16x8::from_i32x8_saturate(level >> UNITY_BITS));
    let halves = [left.interleave_low(right).to_array(), left.interleave_high(right).to_array()];
    *halves.as_flattened().as_chunks().0.first_chunk().expect("there are sixteen")
}

#[derive(Serialize, Deserialize)]
struct StoredTrack {
    sum: i32,
    pending: Vec<i32>,
}

impl From<Track> for StoredTrack {
    fn from(Track { sum, mut differences, used }: Track) -> Self {
        differences.truncate(used);
        Self { sum, pending: differences }
    }
}

impl TryFrom<StoredTrack> for Track {
    type Error = &'static str;

    fn try_from(StoredTrack { sum, pending }: StoredTrack) -> Result<Self, Self::Error> {
        let mut track = Self { sum, used: pending.len(), ..Self::new() };
        let room = track.differences.get_mut(..pending.len()).ok_or("too much pending sound")?;
        room.copy_from_slice(&pending);
        Ok(track)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLOCK: u32 = 3_500_000;
    const FRAME: u32 = 70_000;

    /// One second of a square wave, left channel.
    fn square(half_period: u32) -> Vec<f64> {
        let mut synth = Synth::new(CLOCK);
        let (mut cycle, mut change, mut wave) = (0, 8000, Vec::new());
        for _ in 0..50 {
            while cycle < FRAME {
                synth.step(cycle, [change; 2]);
                (cycle, change) = (cycle + half_period, -change);
            }
            cycle -= FRAME;
            synth.end_frame(FRAME);
            wave.extend(synth.samples().iter().map(|sample| f64::from(sample[0])));
        }
        wave
    }

    fn amplitude(wave: &[f64], hertz: f64) -> f64 {
        let angle = |index: usize| 2.0 * PI * hertz * index as f64 / f64::from(SAMPLE_RATE);
        let along = |basis: fn(f64) -> f64| -> f64 {
            wave.iter().enumerate().map(|(index, level)| level * basis(angle(index))).sum()
        };
        2.0 * along(f64::sin).hypot(along(f64::cos)) / wave.len() as f64
    }

    #[test]
    fn a_square_wave_keeps_its_fundamental_and_gains_no_alias() {
        let wave = square(250);
        let ideal = 4000.0 * 4.0 / PI;
        let decibels = 20.0 * (amplitude(&wave, 7000.0) / ideal).log10();
        assert!(decibels.abs() < 0.5, "{decibels} dB");
        // The fifth and seventh harmonics would fold back to 13 kHz and 1 kHz.
        assert!(amplitude(&wave, 13_000.0) < ideal / 1000.0);
        assert!(amplitude(&wave, 1000.0) < ideal / 1000.0);
    }

    #[test]
    fn a_held_level_fades_to_silence() {
        let mut synth = Synth::new(CLOCK);
        synth.step(0, [12_000, -12_000]);
        for _ in 0..20 {
            synth.end_frame(FRAME);
        }
        assert_eq!(synth.samples(), [[0; 2]; 960]);
    }
}
