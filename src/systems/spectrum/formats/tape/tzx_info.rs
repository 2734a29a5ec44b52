//! TZX 1.20: the blocks that hold information and make no sound.

use super::{
    Block, Builder, Kind,
    tzx::{body, target, target_name},
};
use crate::{
    media::{FormatError, reader::Reader, text},
    systems::spectrum::formats::snapshot::Hardware,
};

const ARCHIVE_LABELS: [&str; 9] =
    ["Title", "Publisher", "Author", "Year", "Language", "Type", "Price", "Loader", "Origin"];

/// The first computers of the hardware list, by their number.
const COMPUTERS: [(&str, Hardware); 6] = [
    ("ZX Spectrum 16K", Hardware::Spectrum16),
    ("ZX Spectrum 48K", Hardware::Spectrum48),
    ("ZX Spectrum 48K, issue 1", Hardware::Spectrum48),
    ("ZX Spectrum 128K", Hardware::Spectrum128),
    ("ZX Spectrum +2", Hardware::Plus2),
    ("ZX Spectrum +2A or +3", Hardware::Plus2A),
];

const DEVICE_KINDS: [&str; 17] = [
    "computer",
    "storage device",
    "memory add-on",
    "sound device",
    "joystick",
    "mouse",
    "controller",
    "serial port",
    "parallel port",
    "printer",
    "modem",
    "digitiser",
    "network adapter",
    "keypad",
    "converter",
    "EPROM programmer",
    "graphics add-on",
];

/// How a program gets on with a piece of hardware, by the number that the file gives.
const RELATIONS: [&str; 4] = ["Runs with", "Uses", "Runs without using", "Does not run with"];
const USES: u8 = 1;
const FAILS: u8 = 3;

pub fn block(id: u8, tape: &mut Builder, reader: &mut Reader) -> Result<Block, FormatError> {
    let quoted = |label: &str, bytes: &[u8]| {
        Block::silent(format!("{label}: {}", text::printable_bytes(bytes).trim()))
    };
    Ok(match id {
        0x21 => quoted("Group", short_text(reader)?),
        0x22 => Block::silent("End of group"),
        0x28 => selection(tape, &mut short_body(reader)?)?,
        0x30 => quoted("Text", short_text(reader)?),
        0x31 => {
            let _seconds = reader.u8()?;
            quoted("Message", short_text(reader)?)
        }
        0x32 => archive_info(tape, short_body(reader)?),
        0x33 => hardware(tape, reader)?,
        0x34 => reader.take(8).map(|_| Block::silent("Emulation information"))?,
        0x35 => {
            let (name, content) = (reader.take(16)?, body(reader)?.rest());
            if content.iter().all(|&byte| byte >= b' ' || byte.is_ascii_whitespace()) {
                tape.note("", content);
            }
            quoted("Custom information", name)
        }
        0x40 => {
            let (_format, length) = (reader.u8()?, reader.u24()?);
            reader.take(length as usize).map(|_| Block::silent("Snapshot"))?
        }
        0x5A => reader.take(9).map(|_| Block::silent("Start of a joined file"))?,
        _ => {
            if id < 0x10 || body(reader).is_err() {
                return Err(FormatError(format!("0x{id:02X} is not a kind of block")));
            }
            tape.warn(&format!("its kind, 0x{id:02X}, is not the Spectrum's, so it is not played"));
            Block::silent(format!("Unknown block 0x{id:02X}"))
        }
    })
}

fn short_text<'a>(reader: &mut Reader<'a>) -> Result<&'a [u8], FormatError> {
    let length = reader.u8()?;
    reader.take(length.into())
}

fn short_body<'a>(reader: &mut Reader<'a>) -> Result<Reader<'a>, FormatError> {
    let length = reader.u16()?;
    reader.section(length.into())
}

fn selection(tape: &mut Builder, body: &mut Reader) -> Result<Block, FormatError> {
    let count = body.u8()?;
    for _ in 0..count {
        let label = format!("From {}", target_name(target(tape, body)?));
        tape.note(&label, short_text(body)?);
    }
    let summary = format!("Select one of {}", text::counted(count.into(), "part"));
    Ok(Block::new(Kind::Control, summary, Vec::new()))
}

/// A miscounted text is no reason to give up the tape, so this keeps the texts that are whole.
fn archive_info(tape: &mut Builder, mut body: Reader) -> Block {
    for _ in 0..body.u8().unwrap_or(0) {
        let (Ok(id), Ok(text)) = (body.u8(), short_text(&mut body)) else { break };
        tape.note(ARCHIVE_LABELS.get(usize::from(id)).unwrap_or(&"Comment"), text);
    }
    Block::silent("Archive information")
}

fn hardware(tape: &mut Builder, reader: &mut Reader) -> Result<Block, FormatError> {
    let count = usize::from(reader.u8()?);
    let mut computers = Vec::new();
    for &[kind, id, relation] in reader.take(count * 3)?.as_chunks().0 {
        let name = match (kind, id, COMPUTERS.get(usize::from(id))) {
            (0, _, Some(&(name, hardware))) => {
                computers.push((hardware, relation));
                name.to_owned()
            }
            (3, 0, _) => "AY sound chip".to_owned(),
            (4, 0, _) => "Kempston joystick".to_owned(),
            _ => format!("{} {id}", DEVICE_KINDS.get(usize::from(kind)).unwrap_or(&"device")),
        };
        tape.note(RELATIONS.get(usize::from(relation)).unwrap_or(&"Names"), name.as_bytes());
    }
    tape.hardware_hint = tape.hardware_hint.or(best_computer(&computers));
    Ok(Block::silent("Hardware information"))
}

/// Prefers a machine whose features the program uses, and otherwise one that it does not fail on.
/// A program that is only said to run on a 48K gives no hint.
fn best_computer(computers: &[(Hardware, u8)]) -> Option<Hardware> {
    use Hardware::*;
    let is = |hardware, relation| computers.contains(&(hardware, relation));
    let runs_on = |hardware| (0..FAILS).any(|relation| is(hardware, relation));
    let large = [Spectrum128, Plus2, Plus2A];
    if let Some(used) = large.into_iter().find(|&hardware| is(hardware, USES)) {
        Some(used)
    } else if is(Spectrum48, FAILS) && !runs_on(Spectrum48) {
        let candidates = large.into_iter().chain([Spectrum16]);
        let listed = candidates.clone().find(|&hardware| runs_on(hardware));
        listed.or(candidates.into_iter().find(|&hardware| !is(hardware, FAILS)))
    } else if is(Spectrum48, USES) || is(Spectrum128, FAILS) {
        Some(Spectrum48)
    } else if runs_on(Spectrum48) || runs_on(Spectrum16) {
        None
    } else {
        large.into_iter().find(|&hardware| runs_on(hardware))
    }
}
