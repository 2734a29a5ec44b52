//! Sound: samples, and the band-limited synthesiser that makes them from level changes.

mod synth;

pub use synth::Synth;

/// Samples a second, from every machine.
pub const SAMPLE_RATE: u32 = 48_000;

/// Left, then right.
pub type Sample = [i16; 2];

/// The greatest magnitude on either side.
pub fn peak(samples: &[Sample]) -> u16 {
    samples.as_flattened().iter().fold(0, |peak, level| peak.max(level.unsigned_abs()))
}
