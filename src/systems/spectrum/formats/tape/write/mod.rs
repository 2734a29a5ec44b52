//! Writing a tape in another format, and adding a saved block to a file.

mod decode;
mod pzx;
mod sampled;
mod tap;
mod tzx;

use super::{
    Block, Format, Head, Kind, MILLISECOND, Part, Signal, T_STATES_PER_SECOND, Tape,
    run::{Bits, Run},
};
use crate::media::{FormatError, Written, padding};

pub(super) const TZX_HEADER: &[u8] = tzx::HEADER;
/// The start of a TZX block at standard speed, with a pause of 1000 ms.
pub(super) const STANDARD_BLOCK: &[u8] = &[0x10, 0xE8, 0x03];

const MAX_MINUTES: u64 = 90;
/// Ninety minutes of the ROM's shortest pulses are 22 million.
const MAX_STEPS: u32 = 32_000_000;

/// What happens on a tape, in the order of play.
#[derive(Clone, Copy)]
enum Event<'a> {
    Block(&'a Block),
    Bits { bits: Bits, bytes: &'a [u8], high: bool },
    Pulse { high: bool, t_states: u32 },
    Silence { high: bool, t_states: u32 },
    Stop(Signal),
}

trait Writer {
    /// Whether it takes [`Event::Bits`] in place of their pulses.
    const TAKES_BITS: bool;

    fn take(&mut self, event: Event) -> Result<(), FormatError>;

    fn finish(self) -> Result<Written, FormatError>;
}

impl Tape {
    /// Jumps, loops and calls are expanded, unless a TZX is written from a TZX.
    pub fn write(&self, format: Format) -> Result<Written, FormatError> {
        if format == Format::from_signature(&self.source).unwrap_or(Format::Tap) {
            return Ok(self.source[..self.intact_length].to_vec().into());
        }
        let route = self.route()?;
        let blocks = || route.blocks.iter().map(|&index| &self.blocks[index]);
        let t_states = blocks().fold(0, |sum: u64, block| sum.saturating_add(block.t_states()));
        let is_sampled = matches!(format, Format::Csw | Format::Wav) || !self.recorded.is_empty();
        if is_sampled && t_states > MAX_MINUTES * 60 * u64::from(T_STATES_PER_SECOND) {
            let cause = format!("the tape plays for more than the limit of {MAX_MINUTES} minutes");
            return Err(FormatError(cause));
        }
        let mut written = match format {
            Format::Tap => self.play_into(tap::TapWriter::new(self), blocks()),
            Format::Tzx => self.play_into(tzx::TzxWriter::new(), blocks()),
            Format::Pzx => self.play_into(pzx::PzxWriter::new(self), blocks()),
            Format::Csw => self.play_into(sampled::CswWriter::default(), blocks()),
            Format::Wav => self.play_into(sampled::WavWriter::new(t_states), blocks()),
        }?;
        let holds_stops = matches!(format, Format::Tzx | Format::Pzx);
        if !holds_stops && blocks().any(|block| block.kind() == Kind::Stop) {
            written.warnings.push(format!("{} cannot hold the tape's stops", format.name()));
        }
        if route.cycle_start.is_some() {
            written.warnings.push("the tape is written only as far as it repeats".to_owned());
        }
        Ok(written)
    }

    fn play_into<'a, W: Writer>(
        &'a self,
        mut writer: W,
        blocks: impl Iterator<Item = &'a Block>,
    ) -> Result<Written, FormatError> {
        let mut head = Head::default();
        let mut steps_left = MAX_STEPS;
        for block in blocks {
            writer.take(Event::Block(block))?;
            for run in &block.runs {
                head.enter_run(0);
                self.play_run(run, &mut head, &mut writer, &mut steps_left)?;
            }
        }
        if head.edge_due {
            writer.take(Event::Silence { high: head.high, t_states: MILLISECOND })?;
        }
        writer.finish()
    }

    fn play_run<W: Writer>(
        &self,
        run: &Run,
        head: &mut Head,
        writer: &mut W,
        steps_left: &mut u32,
    ) -> Result<(), FormatError> {
        let mut spend = |steps| {
            let left = steps_left.checked_sub(steps).map(|left| *steps_left = left);
            left.ok_or_else(|| {
                FormatError::new("the tape has more than the limit of 32 million pulses")
            })
        };
        if let &Run::Bits(bits @ Bits { count: 1.., .. }) = run
            && W::TAKES_BITS
        {
            let bytes = &bits.bytes.of(&self.source)[..bits.count.div_ceil(8) as usize];
            spend(bytes.len() as u32)?;
            head.edge_due = true;
            return writer.take(Event::Bits { bits, bytes, high: head.high });
        }
        while let Some(signal) = run.next(self, head) {
            spend(1)?;
            writer.take(match signal {
                Signal::Pulse { t_states: 0, .. } => continue,
                Signal::Pulse { high, t_states } if run.part() == Part::Pause && !head.edge_due => {
                    Event::Silence { high, t_states }
                }
                Signal::Pulse { high, t_states } => Event::Pulse { high, t_states },
                stop => {
                    head.edge_due = false;
                    Event::Stop(stop)
                }
            })?;
        }
        Ok(())
    }
}

/// A TAP or TZX file with one more block, as the ROM saves it: flag, data and checksum.
///
/// An `existing` file keeps its own format and all its blocks; an empty one becomes a new file.
pub fn append(
    existing: &[u8],
    format_if_new: Format,
    block: &[u8],
) -> Result<Vec<u8>, FormatError> {
    let (format, kept) = if existing.is_empty() {
        (format_if_new, if format_if_new == Format::Tzx { tzx::HEADER } else { &[][..] })
    } else if existing.len() == tzx::HEADER.len() && existing.starts_with(super::tzx::SIGNATURE) {
        (Format::Tzx, existing)
    } else {
        let tape = Tape::parse_slice(existing)?;
        let (kept, rest) = existing.split_at(tape.intact_length.min(existing.len()));
        if matches!(tape.format, Format::Tap | Format::Tzx) && !padding::is_padding(rest) {
            return Err(FormatError::new("its end is damaged, so nothing can be added after that"));
        }
        (tape.format, kept)
    };
    let start: &[u8] = match format {
        Format::Tap => &[],
        Format::Tzx => STANDARD_BLOCK,
        _ => return Err(FormatError(format!("SAVE needs a TAP or TZX, not a {}", format.name()))),
    };
    let length = u16::try_from(block.len()).map_err(|_| {
        FormatError::new("the block is longer than the 65535 bytes that a tape holds")
    })?;
    Ok([kept, start, &length.to_le_bytes(), block].concat())
}
