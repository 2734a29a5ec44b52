//! Converting tapes, disks, snapshots and screens.

use std::sync::Arc;

use super::{
    DEFAULT_MODEL,
    formats::{
        self,
        disk::Disk,
        rzx::Incomplete,
        screen,
        snapshot::{self, Snapshot},
        tape::{self, Tape},
    },
    hardware::Spectrum,
};
use crate::{
    machine::{Action, Machine},
    media::{FormatError, Medium, Written, png},
    system::Content,
    video::Frame,
};

pub const OUTPUTS: &[&str] = &[
    "tap", "tzx", "pzx", "csw", "wav", "sna", "z80", "szx", "scr", "png", "dsk", "trd", "scl",
    "fdi",
];

/// A screen by itself has the border that the machine starts with.
const WHITE: u8 = 7;

pub fn convert(medium: &Medium, extension: &str) -> Result<Option<Written>, FormatError> {
    if let Some(tape) = medium.downcast::<Tape>() {
        return from_tape(&tape, extension);
    }
    if let Some(disk) = medium.downcast::<Disk>() {
        return disk.write(extension);
    }
    if medium.downcast::<Incomplete>().is_some() {
        return Err(FormatError::new("the recording holds no snapshot to convert"));
    }
    let snapshot = formats::first_snapshot(medium);
    Ok(match (snapshot, snapshot::Format::from_extension(extension), medium) {
        (Some(snapshot), Some(format), _) => Some(snapshot.write(format)),
        (Some(snapshot), None, _) => from_screen(snapshot.screen(), snapshot.port_fe, extension),
        (None, _, Medium::Screen(screen)) => from_screen(screen, WHITE, extension),
        (None, ..) => None,
    })
}

pub fn conversions(content: &Content) -> &'static str {
    match content {
        Content::Medium(Medium::Tape(_)) => {
            "a tape converts to .tap, .tzx, .pzx, .csw or .wav; for a snapshot, use `run` and `save`"
        }
        Content::Medium(Medium::Floppy(_)) => {
            "a TR-DOS disk converts to .trd, .scl or .fdi, and a +3 disk to an extended .dsk"
        }
        Content::Medium(Medium::Screen(_)) => "a screen converts to .png or .scr",
        _ => "a snapshot or recording converts to .sna, .z80, .szx, .scr or .png",
    }
}

fn from_tape(tape: &Tape, extension: &str) -> Result<Option<Written>, FormatError> {
    if let Some(format) = tape::Format::from_extension(extension) {
        return tape.write(format).map(Some);
    } else if !matches!(extension, "scr" | "png") {
        return Ok(None);
    }
    let block = tape.data_blocks().find(|block| block.len() == screen::SIZE + 2);
    let block = block.ok_or_else(|| FormatError::new("no block of the tape is a screen"))?;
    Ok(from_screen(&block[1..=screen::SIZE], WHITE, extension))
}

fn from_screen(screen: &[u8], border: u8, extension: &str) -> Option<Written> {
    match extension {
        "scr" => Some(screen.to_vec().into()),
        "png" => Some(png::encode(&render(screen, border)?).into()),
        _ => None,
    }
}

/// A picture is drawn by the machine itself, so that it is the same as a screenshot.
pub fn render(screen: &[u8], border: u8) -> Option<Frame> {
    let machine: &mut dyn Machine = &mut Spectrum::new(DEFAULT_MODEL, None).ok()?;
    let showing = Medium::Snapshot(Arc::new(Snapshot::showing(screen, border)));
    machine.apply(&Action::Load(showing)).ok()?;
    machine.run_frames(2);
    Some(machine.frame().clone())
}
