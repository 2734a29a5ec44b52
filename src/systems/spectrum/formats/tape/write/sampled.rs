//! Writing CSW and WAV, which know only levels and samples.

use std::io::Cursor;

use super::{Event, Writer};
use crate::{
    media::{FormatError, Written},
    systems::spectrum::formats::tape::{MILLISECOND, T_STATES_PER_SECOND, csw::Encoder},
};

const SAMPLE_RATE: u32 = 44_100;

// Time is counted in ticks that divide both a sample and a T-state.
const TICKS_PER_SAMPLE: u64 = T_STATES_PER_SECOND as u64;
const TICKS_PER_T_STATE: u64 = SAMPLE_RATE as u64;

/// Three quarters of full scale, which leaves room for a sound card's overshoot.
const AMPLITUDE: i64 = 96;

fn level_and_ticks(event: Event) -> Option<(bool, u64)> {
    match event {
        Event::Pulse { high, t_states } | Event::Silence { high, t_states } => {
            Some((high, u64::from(t_states) * TICKS_PER_T_STATE))
        }
        _ => None,
    }
}

#[derive(Default)]
pub struct CswWriter {
    encoder: Encoder,
    /// The first level and the present one.
    levels: Option<(bool, bool)>,
    ticks: u64,
    samples_written: u64,
}

impl CswWriter {
    fn edge(&mut self) -> Result<(), FormatError> {
        let due = (self.ticks + TICKS_PER_SAMPLE / 2) / TICKS_PER_SAMPLE;
        let samples = due.saturating_sub(self.samples_written).max(1);
        self.samples_written += samples;
        self.encoder.push(samples as u32)
    }
}

impl Writer for CswWriter {
    const TAKES_BITS: bool = false;

    fn take(&mut self, event: Event) -> Result<(), FormatError> {
        let Some((high, ticks)) = level_and_ticks(event) else { return Ok(()) };
        let (first, present) = self.levels.unwrap_or((high, high));
        if high != present {
            self.edge()?;
        }
        self.levels = Some((first, high));
        self.ticks += ticks;
        Ok(())
    }

    fn finish(mut self) -> Result<Written, FormatError> {
        self.edge()?;
        let starts_high = self.levels.is_some_and(|(first, _)| first);
        Ok(self.encoder.finish(SAMPLE_RATE, starts_high).into())
    }
}

/// Each 8-bit sample is the mean level over its time, which keeps where in it an edge fell.
pub struct WavWriter {
    samples: Vec<i8>,
    /// For the sample that is not yet whole.
    ticks: u64,
    sum: i64,
}

impl WavWriter {
    pub fn new(t_states: u64) -> Self {
        let expected = (t_states + u64::from(MILLISECOND)) * TICKS_PER_T_STATE / TICKS_PER_SAMPLE;
        Self { samples: Vec::with_capacity(expected as usize), ticks: 0, sum: 0 }
    }
}

impl Writer for WavWriter {
    const TAKES_BITS: bool = false;

    fn take(&mut self, event: Event) -> Result<(), FormatError> {
        let Some((high, mut ticks)) = level_and_ticks(event) else { return Ok(()) };
        let level = if high { AMPLITUDE } else { -AMPLITUDE };
        if let Some(rest) = ticks.checked_sub(TICKS_PER_SAMPLE - self.ticks) {
            let sum = self.sum + level * (ticks - rest) as i64;
            self.samples.push((sum / TICKS_PER_SAMPLE as i64) as i8);
            self.samples
                .extend(std::iter::repeat_n(level as i8, (rest / TICKS_PER_SAMPLE) as usize));
            (self.ticks, self.sum, ticks) = (0, 0, rest % TICKS_PER_SAMPLE);
        }
        self.ticks += ticks;
        self.sum += level * ticks as i64;
        Ok(())
    }

    fn finish(mut self) -> Result<Written, FormatError> {
        // RIFF wants an even length.
        self.samples.extend(self.samples.last().copied().filter(|_| self.samples.len() % 2 == 1));
        let spec = hound::WavSpec {
            channels: 1,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 8,
            sample_format: hound::SampleFormat::Int,
        };
        let mut file = Cursor::new(Vec::new());
        let outcome = hound::WavWriter::new(&mut file, spec).and_then(|mut wav| {
            self.samples.into_iter().try_for_each(|sample| wav.write_sample(sample))?;
            wav.finalize()
        });
        outcome.map_err(|error| FormatError::new(error.to_string()))?;
        Ok(file.into_inner().into())
    }
}
