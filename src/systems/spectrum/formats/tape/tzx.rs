//! TZX 1.20: the blocks that are played, and those that steer the playing.

use super::{
    Block, Builder, Kind, MILLISECOND, Signal, csw, rom,
    run::{Bits, Flow, Run},
    symbols::{Alphabet, Stream, Symbols},
    tzx_info,
};
use crate::media::{
    FormatError, padding,
    reader::{Reader, Span},
    text::counted,
};

pub const SIGNATURE: &[u8] = b"ZXTape!\x1A";

type Read<T = Block> = Result<T, FormatError>;

pub fn read(tape: &mut Builder) -> Read<()> {
    let mut reader = Reader::new(tape.file);
    reader.take(SIGNATURE.len())?;
    // There is only one major version, and some real files have the two numbers swapped.
    let _version = reader.u16()?;
    let end = padding::start(tape.file);
    while reader.position() < end {
        let block = block(tape, &mut reader)?;
        tape.push(block, reader.position())?;
    }
    Ok(())
}

fn block(tape: &mut Builder, reader: &mut Reader) -> Read {
    let file = tape.file;
    Ok(match reader.u8()? {
        0x10 => {
            let (pause, length) = (milliseconds(reader)?, reader.u16()?);
            let data = reader.span(length.into())?;
            Block::carrying(Kind::StandardData, file, data, rom::runs(file, data, pause))
        }
        0x11 => turbo_data(file, reader)?,
        0x12 => {
            let (t_states, count) = (reader.u16()?, reader.u16()?);
            let summary = format!("Tone, {}", counted(count.into(), "pulse"));
            Block::new(Kind::Tone, summary, vec![tone(t_states, count)])
        }
        0x13 => {
            let count = reader.u8()?.into();
            let runs = vec![Run::Pulses(reader.span(count * 2)?)];
            Block::new(Kind::Pulses, format!("Sequence of {}", counted(count, "pulse")), runs)
        }
        0x14 => {
            let t_states = [reader.u16()?, reader.u16()?];
            let (last_bits, pause) = (reader.u8()?, milliseconds(reader)?);
            let (bytes, count) = bit_string(reader, last_bits)?;
            let runs = vec![Run::Bits(Bits { bytes, count, t_states }), Run::Pause(pause)];
            Block::carrying(Kind::PureData, file, bytes, runs)
        }
        0x15 => {
            let (t_states, pause) = (reader.u16()?.into(), milliseconds(reader)?);
            let last_bits = reader.u8()?;
            let (bytes, count) = bit_string(reader, last_bits)?;
            let runs = vec![Run::Samples { bytes, count, t_states }, Run::Pause(pause)];
            Block::new(Kind::Recording, "Direct recording", runs)
        }
        0x18 => csw_recording(tape, &mut body(reader)?)?,
        0x19 => generalised_data(file, &mut body(reader)?)?,
        id @ (0x20 | 0x23..=0x27 | 0x2A | 0x2B) => control(id, tape, reader)?,
        id => tzx_info::block(id, tape, reader)?,
    })
}

/// The body of a block that starts with its length, as all that are newer than version 1.10 do.
pub fn body<'a>(reader: &mut Reader<'a>) -> Read<Reader<'a>> {
    let length = reader.u32()?;
    reader.section(length as usize)
}

fn milliseconds(reader: &mut Reader) -> Read<u32> {
    Ok(u32::from(reader.u16()?) * MILLISECOND)
}

fn tone(t_states: u16, count: u16) -> Run {
    // Pulses of no length only change the level.
    let count = if t_states == 0 { count % 2 } else { count };
    Run::Tone { t_states: t_states.into(), count: count.into() }
}

/// Bytes after their length, and how many of their bits are played.
fn bit_string(reader: &mut Reader, bits_in_last_byte: u8) -> Read<(Span, u32)> {
    let length = reader.u24()?;
    let unused = 8_u32.saturating_sub(bits_in_last_byte.into());
    Ok((reader.span(length as usize)?, (length * 8).saturating_sub(unused)))
}

fn turbo_data(file: &[u8], reader: &mut Reader) -> Read {
    let pilot = reader.u16()?;
    let sync = [reader.u16()?, reader.u16()?];
    let t_states = [reader.u16()?, reader.u16()?];
    let (pilot_pulses, last_bits, pause) = (reader.u16()?, reader.u8()?, milliseconds(reader)?);
    let (bytes, count) = bit_string(reader, last_bits)?;
    let runs = vec![
        tone(pilot, pilot_pulses),
        Run::Sync(sync),
        Run::Bits(Bits { bytes, count, t_states }),
        Run::Pause(pause),
    ];
    Ok(Block::carrying(Kind::TurboData, file, bytes, runs))
}

fn csw_recording(tape: &mut Builder, body: &mut Reader) -> Read {
    let (pause, sample_rate) = (milliseconds(body)?, csw::checked_rate(body.u24()?)?);
    let (compression, _pulse_count) = (body.u8()?, body.u32()?);
    let lengths = tape.keep_recording(compression, body.rest())?;
    let runs = vec![Run::Recording { lengths, sample_rate }, Run::Pause(pause)];
    Ok(Block::new(Kind::Recording, "CSW recording", runs))
}

/// The sizes of the pilot half, or of the data half, of a generalised data block.
struct Shape {
    count: u32,
    width: u8,
    alphabet_size: usize,
}

impl Shape {
    fn read(body: &mut Reader) -> Read<Self> {
        let (count, width, size) = (body.u32()?, body.u8()?, body.u8()?);
        Ok(Self { count, width, alphabet_size: if size == 0 { 256 } else { size.into() } })
    }

    fn alphabet(&self, body: &mut Reader) -> Read<Alphabet> {
        let rows = body.span(self.alphabet_size * (1 + 2 * usize::from(self.width)))?;
        Ok(Alphabet::Table { rows, width: self.width })
    }
}

fn generalised_data(file: &[u8], body: &mut Reader) -> Read {
    let pause = milliseconds(body)?;
    let (pilot, data) = (Shape::read(body)?, Shape::read(body)?);
    let mut runs = Vec::with_capacity(3);
    let mut bytes = Span::default();
    if pilot.count > 0 {
        let alphabet = pilot.alphabet(body)?;
        let stream = Stream::Repeated(body.span((pilot.count as usize).saturating_mul(3))?);
        runs.push(Symbols { alphabet, stream, count: pilot.count }.into_run(file));
    }
    if data.count > 0 {
        let alphabet = data.alphabet(body)?;
        let bits_per_symbol = data.alphabet_size.next_power_of_two().ilog2();
        let length = (u64::from(data.count) * u64::from(bits_per_symbol)).div_ceil(8);
        bytes = body.span(length as usize)?;
        let stream = Stream::Packed { bytes, bits_per_symbol };
        runs.push(Symbols { alphabet, stream, count: data.count }.into_run(file));
    }
    runs.push(Run::Pause(pause));
    Ok(Block::carrying(Kind::GeneralisedData, file, bytes, runs))
}

/// The block that an offset in the current block leads to. One before the first ends the tape.
pub fn target(tape: &Builder, reader: &mut Reader) -> Read<u32> {
    let offset = reader.u16()?.cast_signed();
    Ok((tape.block_index() as u32).checked_add_signed(offset.into()).unwrap_or(u32::MAX))
}

/// A target as listings number it.
pub fn target_name(target: u32) -> String {
    target.checked_add(1).map_or("nowhere".to_owned(), |number| format!("block {number}"))
}

fn control(id: u8, tape: &mut Builder, reader: &mut Reader) -> Read {
    let flow = |summary: String, flow| Block::new(Kind::Control, summary, vec![Run::Flow(flow)]);
    Ok(match id {
        0x20 => match milliseconds(reader)? {
            0 => stop(Signal::Stop),
            t_states => pause(t_states, Run::Pause(t_states)),
        },
        0x23 => {
            let target = target(tape, reader)?;
            flow(format!("Jump to {}", target_name(target)), Flow::Jump(target))
        }
        0x24 => {
            let passes = reader.u16()?;
            flow(format!("Loop {}", counted(passes.into(), "time")), Flow::LoopStart { passes })
        }
        0x25 => flow("End of loop".to_owned(), Flow::LoopEnd),
        0x26 => {
            let targets: Box<[u32]> =
                (0..reader.u16()?).map(|_| target(tape, reader)).collect::<Read<_>>()?;
            let names: Vec<_> = targets.iter().copied().take(8).map(target_name).collect();
            let more = if targets.len() > names.len() { " and more" } else { "" };
            flow(format!("Call {}{more}", names.join(", ")), Flow::Call(targets))
        }
        0x27 => flow("Return from call".to_owned(), Flow::Return),
        0x2A => body(reader).map(|_| stop(Signal::StopIf48K))?,
        _ => {
            let high = body(reader)?.u8()? != 0;
            let summary = if high { "Set the level high" } else { "Set the level low" };
            Block::new(Kind::Level, summary, vec![Run::Level { high }])
        }
    })
}

pub fn stop(signal: Signal) -> Block {
    let summary = if signal == Signal::Stop { "Stop the tape" } else { "Stop the tape if 48K" };
    Block::new(Kind::Stop, summary, vec![Run::Stop(signal)])
}

pub fn pause(t_states: u32, run: Run) -> Block {
    Block::new(Kind::Pause, format!("Pause, {} ms", t_states.div_ceil(MILLISECOND)), vec![run])
}
