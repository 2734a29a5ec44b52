//! Presses the keys that start a tape loading, once the ROM is ready for them.

use serde::{Deserialize, Serialize};

use crate::{
    input::Key,
    systems::spectrum::{
        formats::tape::{FileKind, Header, Tape},
        hardware::{Model, layout},
    },
};

/// Frames of keyboard scanning before the first key, while the menu or the copyright line appears.
const SETTLE_FRAMES: u8 = 25;
const DRIVE_SEARCH_FRAMES: u8 = 90;
const KEY_DOWN_FRAMES: u8 = 3;
/// The ROM forgets a key five frames after it comes up, and the 128K's editor needs longer.
const KEY_UP_FRAMES: u8 = 9;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Typist {
    /// Keys and the frames to hold them for, the last first.
    strokes: Vec<(Vec<Key>, u8)>,
}

impl Typist {
    /// Types `LOAD ""`. A tape with no program gets `LOAD ""CODE`, and then `PAUSE 0` so that
    /// BASIC's report does not overwrite a picture.
    pub fn loading(tape: &Tape, has_menu: bool) -> Self {
        let has =
            |kind| tape.data_blocks().filter_map(Header::parse).any(|header| header.kind == kind);
        let code_only = !has(FileKind::Program) && has(FileKind::Bytes);
        let text = layout::chords_for_text;
        let chords = match (has_menu, code_only) {
            (false, false) => text("j\"\"\n"),
            (false, true) => {
                [text("j\"\""), vec![layout::EXTENDED_MODE.to_vec()], text("i:m0\n")].concat()
            }
            // The menu opens on its loader.
            (true, false) => text("\n"),
            (true, true) => layout::chords_from_menu("load \"\"code :pause 0\n"),
        };
        Self::typing(chords)
    }

    pub fn typing(chords: Vec<Vec<Key>>) -> Self {
        let typed = chords
            .into_iter()
            .flat_map(|chord| [(chord, KEY_DOWN_FRAMES), (Vec::new(), KEY_UP_FRAMES)]);
        let mut strokes: Vec<_> = [(Vec::new(), SETTLE_FRAMES)].into_iter().chain(typed).collect();
        strokes.pop();
        strokes.reverse();
        Self { strokes }
    }

    /// The +3 already scans its keyboard while it looks for drives, before its menu is up.
    pub fn await_menu(&mut self, model: Model) {
        self.strokes.extend((model == Model::Plus3).then(|| (Vec::new(), DRIVE_SEARCH_FRAMES)));
    }

    pub fn is_typing(&self) -> bool {
        !self.strokes.is_empty()
    }

    pub fn keys(&self) -> &[Key] {
        self.strokes.last().map_or(&[], |(keys, _)| keys)
    }

    /// At the end of each frame. The ROM cannot see a key in a frame in which it did not scan, but
    /// the last key starts the loader, which never scans, so that one comes up regardless.
    pub fn end_frame(&mut self, scanned: bool) {
        let is_last = self.strokes.len() == 1;
        match self.strokes.last_mut() {
            Some(_) if !scanned && !is_last => {}
            Some((_, frames @ 2..)) => *frames -= 1,
            _ => drop(self.strokes.pop()),
        }
    }
}
