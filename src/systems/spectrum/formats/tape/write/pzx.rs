//! Writing PZX, which holds every pulse exactly.

use super::{Event, Writer};
use crate::{
    media::{FormatError, Written},
    systems::spectrum::formats::tape::{
        SIZE_LIMIT, Signal, Tape,
        pzx::{EXTENDED, SIGNATURE},
    },
};

#[derive(Default)]
pub struct PzxWriter {
    bytes: Vec<u8>,
    /// The pulse list that is not yet written, and the repeated pulse that is not yet in that.
    pulses: Vec<u8>,
    tone: Option<(u16, u32)>,
    /// The level that the next pulse of the list would have.
    high: bool,
    /// While nothing has followed a data block: where its tail is, and the level of that.
    tail: Option<(usize, bool)>,
}

impl PzxWriter {
    pub fn new(tape: &Tape) -> Self {
        let notes = || tape.blocks().iter().flat_map(|block| block.notes());
        let title = notes().find(|note| note.label == "Title").map_or("", |note| &note.text);
        let mut strings = vec![title];
        for note in notes().filter(|note| note.label != "Title") {
            strings
                .extend([if note.label.is_empty() { "Comment" } else { &note.label }, &note.text]);
        }
        let mut writer = Self::default();
        writer.block(SIGNATURE, &[&[1, 0], strings.join("\0").as_bytes()]);
        writer
    }

    fn block(&mut self, tag: &[u8], parts: &[&[u8]]) {
        self.write_pulses();
        self.write_block(tag, &parts.concat());
    }

    fn write_block(&mut self, tag: &[u8], body: &[u8]) {
        self.tail = None;
        self.bytes.extend(tag.iter().chain(&(body.len() as u32).to_le_bytes()).chain(body));
    }

    fn write_pulses(&mut self) {
        self.end_tone();
        let pulses = std::mem::take(&mut self.pulses);
        if !pulses.is_empty() {
            self.write_block(b"PULS", &pulses);
        }
        self.high = false;
    }

    fn end_tone(&mut self) {
        let Some((count, t_states)) = self.tone.take() else { return };
        let is_long = t_states >= EXTENDED.into();
        let words = [
            (count > 1 || is_long).then_some(EXTENDED | count),
            is_long.then_some(EXTENDED | (t_states >> 16) as u16),
            Some(t_states as u16),
        ];
        self.pulses.extend(words.into_iter().flatten().flat_map(u16::to_le_bytes));
    }

    fn pulse(&mut self, high: bool, t_states: u32) {
        if high != self.high {
            self.end_tone();
            self.pulses.extend([0, 0]);
        }
        self.high = !high;
        match &mut self.tone {
            Some((count, last)) if *last == t_states && *count < EXTENDED - 1 => *count += 1,
            _ => {
                self.end_tone();
                self.tone = Some((1, t_states));
            }
        }
    }

    /// Makes the one pulse between data and a pause the data's tail.
    fn fold_tail(&mut self) {
        if let (Some((at, high)), Some((1, t_states))) = (self.tail, self.tone)
            && let Ok(t_states) = u16::try_from(t_states)
            && self.pulses == [0, 0][..2 * usize::from(high)]
        {
            self.bytes[at..at + 2].copy_from_slice(&t_states.to_le_bytes());
            self.pulses.clear();
            self.tone = None;
        }
    }
}

fn with_level(high: bool, count: u32) -> [u8; 4] {
    (u32::from(high) << 31 | count).to_le_bytes()
}

impl Writer for PzxWriter {
    const TAKES_BITS: bool = true;

    fn take(&mut self, event: Event) -> Result<(), FormatError> {
        match event {
            Event::Block(block) => {
                if let Some(text) = block.text() {
                    self.block(b"BRWS", &[text.as_bytes()]);
                }
            }
            Event::Bits { bits, bytes, high } => {
                let [zero, one] = bits.t_states.map(u16::to_le_bytes);
                let shape = [[0, 0], [2, 2], zero, zero, one, one].concat();
                self.block(b"DATA", &[&with_level(high, bits.count), &shape, bytes]);
                self.tail = Some((self.bytes.len() - bytes.len() - shape.len(), high));
            }
            Event::Pulse { high, t_states } => self.pulse(high, t_states),
            Event::Silence { high, t_states } => {
                self.fold_tail();
                self.block(b"PAUS", &[&with_level(high, t_states)]);
            }
            Event::Stop(signal) => {
                self.block(b"STOP", &[&[(signal == Signal::StopIf48K).into(), 0]])
            }
        }
        if self.bytes.len() + self.pulses.len() > SIZE_LIMIT {
            return Err(FormatError::new("as a PZX it would pass the limit of 32 MB"));
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Written, FormatError> {
        self.write_pulses();
        Ok(self.bytes.into())
    }
}
