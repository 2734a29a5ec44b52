//! PZX 1.0: pulses, data and pauses, each with its level stated.

use super::{
    Block, Builder, Kind, Signal, rom,
    run::{MAX_PULSE, Run},
    symbols::{Alphabet, Stream, Symbols},
    tzx,
};
use crate::media::{FormatError, padding, reader::Reader, text};

pub const SIGNATURE: &[u8] = b"PZXT";

/// In a word of a pulse list, this marks a repeat count or the high half of a length.
pub const EXTENDED: u16 = 0x8000;

pub fn read(tape: &mut Builder) -> Result<(), FormatError> {
    let mut reader = Reader::new(tape.file);
    let end = padding::start(tape.file);
    while reader.position() < end {
        let tag = reader.array::<4>()?;
        let mut body = tzx::body(&mut reader)?;
        let block = match &tag {
            b"PZXT" => header(tape, &mut body)?,
            b"PULS" => {
                let code = body.span(body.remaining())?;
                let sounding = tones(code.of(tape.file)).filter(|&(_, t_states)| t_states > 0);
                let count = sounding.map(|(count, _)| count as usize).sum();
                let summary = format!("Sequence of {}", text::counted(count, "pulse"));
                let runs = vec![Run::Level { high: false }, Run::PackedPulses(code)];
                Block::new(Kind::Pulses, summary, runs)
            }
            b"DATA" => data(tape.file, &mut body)?,
            b"PAUS" => {
                let (high, t_states) = level_and_count(&mut body)?;
                tzx::pause(t_states, Run::Silence { high, t_states })
            }
            b"STOP" => tzx::stop(if body.u16()? == 1 { Signal::StopIf48K } else { Signal::Stop }),
            b"BRWS" => {
                let name = body.take(body.remaining().min(255))?;
                Block::silent(format!("Text: {}", text::printable_bytes(name)))
            }
            _ => Block::silent(format!("Unknown block {}", tag.escape_ascii())),
        };
        tape.push(block, reader.position())?;
    }
    Ok(())
}

fn header(tape: &mut Builder, body: &mut Reader) -> Result<Block, FormatError> {
    let [major, minor] = body.array()?;
    if major > 1 {
        return Err(FormatError(format!("version {major}.{minor} is unknown")));
    }
    let mut strings = body.rest().split(|&byte| byte == 0);
    tape.note("Title", strings.next().unwrap_or_default());
    while let (Some(label), Some(value)) = (strings.next(), strings.next()) {
        tape.note(&text::decode(&label[..label.len().min(64)]), value);
    }
    Ok(Block::silent("Archive information"))
}

fn level_and_count(body: &mut Reader) -> Result<(bool, u32), FormatError> {
    body.u32().map(|field| (field > MAX_PULSE, field & MAX_PULSE))
}

fn data(file: &[u8], body: &mut Reader) -> Result<Block, FormatError> {
    let ((high, count), tail) = (level_and_count(body)?, body.u16()?);
    let [zero, one] = body.array()?.map(usize::from);
    let alphabet = Alphabet::Pair([body.span(zero * 2)?, body.span(one * 2)?]);
    let bytes = body.span(count.div_ceil(8) as usize)?;
    let stream = Stream::Packed { bytes, bits_per_symbol: 1 };
    let run = Symbols { alphabet, stream, count }.into_run(file);
    let kind = match run {
        Run::Bits(bits) if bits.t_states == rom::BIT && count % 8 == 0 => Kind::StandardData,
        _ => Kind::PureData,
    };
    Ok(Block::carrying(kind, file, bytes, vec![Run::Level { high }, run, Run::Tail(tail.into())]))
}

/// Takes a repeat count and a pulse length off the front of a pulse list.
pub fn take_tone(code: &mut &[u8]) -> Option<(u32, u32)> {
    let mut word = || {
        let (bytes, rest) = code.split_first_chunk()?;
        *code = rest;
        Some(u16::from_le_bytes(*bytes))
    };
    let (count, length) = match word()? {
        first if first > EXTENDED => (first - EXTENDED, word()?),
        first => (1, first),
    };
    let t_states = match length.checked_sub(EXTENDED) {
        Some(high) => u32::from(high) << 16 | u32::from(word()?),
        None => length.into(),
    };
    Some((count.into(), t_states))
}

pub fn tones(mut code: &[u8]) -> impl Iterator<Item = (u32, u32)> {
    std::iter::from_fn(move || take_tone(&mut code))
}
