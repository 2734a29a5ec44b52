//! The pieces that blocks are made of, and the pulses of each.
//!
//! Runs point into the file rather than copy from it, so a tape takes little more memory than its
//! file. States store a run's number within its block, so each kind of block keeps its runs' order.

use super::{
    Head, MILLISECOND, Part, Signal, T_STATES_PER_SECOND, Tape, csw, pzx, symbols::Symbols,
};
use crate::media::reader::Span;

/// The most that PZX can state, and small enough to add a time to.
pub const MAX_PULSE: u32 = i32::MAX as u32;

/// A longer stretch of equal samples is yielded in pieces, to bound the work for one pulse.
const MAX_SAMPLES_IN_A_PULSE: u32 = 4096;

#[derive(Debug)]
pub enum Run {
    Tone {
        t_states: u32,
        count: u32,
    },
    Sync([u16; 2]),
    Bits(Bits),
    /// Pulse lengths, a word each.
    Pulses(Span),
    /// Pulse lengths and repeat counts in PZX's code.
    PackedPulses(Span),
    Symbols(Box<Symbols>),
    /// Levels, a bit each.
    Samples {
        bytes: Span,
        count: u32,
        t_states: u32,
    },
    /// Pulse lengths in samples, in the tape's `recorded` bytes.
    Recording {
        lengths: Span,
        sample_rate: u32,
    },
    /// The pulse that is there only to end the last bit.
    Tail(u32),
    /// TZX's pause: low, after a millisecond to finish the last pulse.
    Pause(u32),
    Silence {
        high: bool,
        t_states: u32,
    },
    Level {
        high: bool,
    },
    /// [`Signal::Stop`] or [`Signal::StopIf48K`].
    Stop(Signal),
    Flow(Flow),
}

/// Bits of two equal pulses each, the highest bit of a byte first.
#[derive(Clone, Copy, Debug)]
pub struct Bits {
    pub bytes: Span,
    /// At most eight times the number of bytes.
    pub count: u32,
    /// The pulse lengths for 0 and for 1.
    pub t_states: [u16; 2],
}

/// A change in the order of blocks. Targets are block numbers.
#[derive(Debug)]
pub enum Flow {
    Jump(u32),
    LoopStart { passes: u16 },
    LoopEnd,
    Call(Box<[u32]>),
    Return,
}

impl Run {
    /// The next signal of this run, which may be a pulse of no length; `None` when it is done.
    #[inline(always)]
    pub fn next(&self, tape: &Tape, head: &mut Head) -> Option<Signal> {
        let t_states = match self {
            Self::Bits(bits) if head.position / 2 < bits.count => bits.t_states
                [usize::from(bit(bits.bytes.of(&tape.source), head.position / 2))]
            .into(),
            &Self::Tone { t_states, count } if head.position < count => t_states,
            _ => return self.next_uncommon(tape, head),
        };
        head.position += 1;
        Some(head.pulse(t_states))
    }

    #[inline(never)]
    fn next_uncommon(&self, tape: &Tape, head: &mut Head) -> Option<Signal> {
        let position = head.position as usize;
        let signal = match *self {
            Self::Sync(lengths) => head.pulse((*lengths.get(position)?).into()),
            Self::Pulses(span) => head.pulse(word(span.of(&tape.source), position)?.into()),
            Self::Tail(t_states @ 1..) if position == 0 => head.pulse(t_states),
            Self::Silence { high, t_states } if position == 0 => head.hold(high, t_states),
            Self::Pause(t_states @ 1..) => return pause(t_states, head),
            Self::PackedPulses(span) => return packed_pulse(span.of(&tape.source), head),
            Self::Symbols(ref symbols) => return symbols.next(&tape.source, head),
            Self::Samples { bytes, count, t_states } => {
                return sampled_pulse(bytes.of(&tape.source), count, t_states, head);
            }
            Self::Recording { lengths, sample_rate } => {
                return recorded_pulse(lengths.of(&tape.recorded), sample_rate, head);
            }
            Self::Level { high } => {
                head.high = high;
                return None;
            }
            Self::Stop(_) if position == 0 && head.edge_due => {
                return Some(head.hold(head.high, MILLISECOND));
            }
            Self::Stop(signal) if position == 0 => {
                // So that time passes between any two stops, even in a cycle of blocks.
                head.edge_due = true;
                signal
            }
            _ => return None,
        };
        head.position += 1;
        Some(signal)
    }

    pub fn part(&self) -> Part {
        match self {
            Self::Tone { .. } | Self::Sync(_) | Self::PackedPulses(_) => Part::Pilot,
            Self::Bits(_) => Part::Data,
            Self::Symbols(symbols) => symbols.part(),
            Self::Tail(_) | Self::Pause(_) | Self::Silence { .. } | Self::Stop(_) => Part::Pause,
            _ => Part::Other,
        }
    }

    pub fn is_audible(&self) -> bool {
        self.part() != Part::Pause && !matches!(self, Self::Level { .. } | Self::Flow(_))
    }

    /// The head's position at the end of an audible run.
    pub fn end_position(&self) -> u32 {
        match self {
            Self::Tone { count, .. } | Self::Samples { count, .. } => *count,
            Self::Sync(_) => 2,
            Self::Bits(bits) => bits.count * 2,
            Self::Pulses(span) => span.len() / 2,
            Self::PackedPulses(span) | Self::Recording { lengths: span, .. } => span.len(),
            Self::Symbols(symbols) => symbols.count,
            _ => 0,
        }
    }

    /// How long it lasts. The work grows with its size in the file, not with its number of pulses.
    pub fn t_states(&self, file: &[u8], recorded: &[u8]) -> u64 {
        let times = |count: u32, t_states: u32| u64::from(count) * u64::from(t_states);
        match *self {
            Self::Tone { t_states, count } | Self::Samples { t_states, count, .. } => {
                times(count, t_states)
            }
            Self::Sync([first, second]) => u64::from(first) + u64::from(second),
            Self::Bits(Bits { bytes, count, t_states: [zero, one] }) => {
                let bytes = bytes.of(file);
                let whole: u32 = bytes[..count as usize / 8].iter().map(|b| b.count_ones()).sum();
                let ones = whole + (count & !7..count).filter(|&at| bit(bytes, at)).count() as u32;
                2 * (times(ones, one.into()) + times(count - ones, zero.into()))
            }
            Self::Pulses(span) => words(span.of(file)).map(u64::from).sum(),
            Self::PackedPulses(span) => pzx::tones(span.of(file))
                .fold(0, |sum, (count, t_states)| sum.saturating_add(times(count, t_states))),
            Self::Symbols(ref symbols) => symbols.t_states(file),
            Self::Recording { lengths, sample_rate } => {
                let samples: u64 = csw::lengths(lengths.of(recorded)).map(u64::from).sum();
                samples.saturating_mul(T_STATES_PER_SECOND.into()) / u64::from(sample_rate)
            }
            Self::Tail(t_states) | Self::Pause(t_states) | Self::Silence { t_states, .. } => {
                t_states.into()
            }
            Self::Level { .. } | Self::Stop(_) | Self::Flow(_) => 0,
        }
    }
}

#[inline]
pub fn bit(bytes: &[u8], index: u32) -> bool {
    bytes[index as usize / 8] << (index % 8) & 0x80 != 0
}

pub fn word(bytes: &[u8], index: usize) -> Option<u16> {
    bytes.as_chunks().0.get(index).copied().map(u16::from_le_bytes)
}

pub fn words(bytes: &[u8]) -> impl Iterator<Item = u16> {
    bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes)
}

fn pause(t_states: u32, head: &mut Head) -> Option<Signal> {
    let (position, signal) = match head.position {
        0 if head.high => (1, head.pulse(MILLISECOND)),
        0 => (2, head.hold(false, t_states)),
        1 => (2, head.hold(false, t_states.saturating_sub(MILLISECOND))),
        _ => return None,
    };
    head.position = position;
    Some(signal)
}

fn packed_pulse(code: &[u8], head: &mut Head) -> Option<Signal> {
    let mut rest = code.get(head.position as usize..)?;
    let (count, t_states) = pzx::take_tone(&mut rest)?;
    head.repeats = head.repeats.saturating_add(1);
    if t_states == 0 && count % 2 == 0 {
        head.high = !head.high;
    }
    if t_states == 0 || head.repeats >= count {
        (head.position, head.repeats) = ((code.len() - rest.len()) as u32, 0);
    }
    Some(head.pulse(t_states))
}

fn sampled_pulse(bytes: &[u8], count: u32, t_states: u32, head: &mut Head) -> Option<Signal> {
    let start = head.position;
    if start >= count || t_states == 0 {
        return None;
    }
    head.high = bit(bytes, start);
    let end = count.min(start + MAX_SAMPLES_IN_A_PULSE);
    head.position = (start..end).find(|&at| bit(bytes, at) != head.high).unwrap_or(end);
    Some(head.pulse((head.position - start) * t_states))
}

fn recorded_pulse(code: &[u8], sample_rate: u32, head: &mut Head) -> Option<Signal> {
    let mut rest = code.get(head.position as usize..)?;
    let samples = csw::take_length(&mut rest)?;
    head.position = (code.len() - rest.len()) as u32;
    let scaled = u64::from(samples) * u64::from(T_STATES_PER_SECOND) + u64::from(head.remainder);
    head.remainder = (scaled % u64::from(sample_rate)) as u32;
    Some(head.pulse((scaled / u64::from(sample_rate)).min(MAX_PULSE.into()) as u32))
}
