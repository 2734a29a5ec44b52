//! A tape's title and loading screen, taken straight from its blocks.

use super::{
    convert,
    formats::{
        screen,
        tape::{FileKind, Header, Tape},
    },
    hardware::Model,
    trial,
};
use crate::{
    system::{Found, Glance},
    video::Frame,
};

const SCREEN_ADDRESS: u16 = 0x4000;
const PAPER: (usize, usize) = (256, 192);
/// An encrypted block may have a screen's length too, so the library is given several to choose
/// from.
const MAX_SCREENS: usize = 3;

pub fn glance(found: &Found) -> Glance {
    let Some(tape) = found.medium().and_then(|it| it.downcast::<Tape>()) else {
        return Glance::default();
    };
    let note = |label: &str| {
        let mut notes = tape.blocks().iter().flat_map(|block| block.notes());
        let text = notes.find(|note| note.label == label)?.text.trim();
        (!text.is_empty()).then(|| text.to_owned())
    };
    let mut models = vec![Model::Spectrum48.spelling(), Model::Spectrum128.spelling()];
    if trial::names_128k(&tape, &found.name) {
        models.reverse();
    }
    Glance {
        title: note("Title"),
        publisher: note("Publisher"),
        year: note("Year"),
        screens: screens(&tape).take(MAX_SCREENS).filter_map(|it| convert::render(it, 0)).collect(),
        models,
    }
}

/// Blocks of just a screen's length, and the start of those that the ROM loads over the screen.
fn screens(tape: &Tape) -> impl Iterator<Item = &[u8]> {
    let mut header = None;
    tape.data_blocks().filter_map(move |block| {
        let before = std::mem::replace(&mut header, Header::parse(block));
        let is_over_screen = before
            .is_some_and(|it| it.kind == FileKind::Bytes && it.parameters[0] == SCREEN_ADDRESS);
        block.get(1..=screen::SIZE).filter(|_| is_over_screen || block.len() == screen::SIZE + 2)
    })
}

pub fn without_border(frame: &Frame) -> Frame {
    let (width, height) = PAPER;
    let (Some(across), Some(down)) =
        (frame.width().checked_sub(width), frame.height().checked_sub(height))
    else {
        return frame.clone();
    };
    let mut paper = Frame::new(width, height);
    for (y, row) in frame.pixels().chunks(frame.width()).skip(down / 2).take(height).enumerate() {
        paper.row_mut(y).copy_from_slice(&row[across / 2..][..width]);
    }
    paper
}
