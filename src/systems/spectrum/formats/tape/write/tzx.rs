//! Writing TZX, with the blocks that all emulators read wherever those will do.

use super::{Event, Writer};
use crate::{
    media::{FormatError, Written},
    systems::spectrum::formats::tape::{
        Block, Kind, MILLISECOND, SIZE_LIMIT, Signal, rom, run::Bits,
    },
};

pub const HEADER: &[u8] = b"ZXTape!\x1A\x01\x14";

/// The specification's figure for a direct recording at 44.1 kHz. It is really 44.3 kHz.
const SAMPLE_T_STATES: u16 = 79;

#[derive(Default)]
pub struct TzxWriter {
    bytes: Vec<u8>,
    /// The level that the next pulse would have.
    high: bool,
    /// Pulses that are not yet written, as lengths and counts.
    tones: Vec<(u16, u16)>,
    /// Where the last block's pause is, while nothing has followed that block.
    pause_field: Option<usize>,
    recording: Option<Recording>,
}

#[derive(Default)]
struct Recording {
    levels: Vec<u8>,
    samples: u64,
    t_states: u64,
}

impl TzxWriter {
    pub fn new() -> Self {
        Self { bytes: HEADER.to_vec(), ..Self::default() }
    }

    fn start_block(&mut self, id: u8, words: &[u16]) {
        self.pause_field = None;
        self.bytes.push(id);
        self.bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()));
    }

    fn leave_room_for_pause(&mut self) {
        self.pause_field = Some(self.bytes.len());
        self.bytes.extend([0, 0]);
    }

    fn end_with(&mut self, length_size: usize, data: &[u8]) -> Result<(), FormatError> {
        if data.len() >> (8 * length_size) != 0 {
            return Err(FormatError::new("a block is longer than the 16 MB that TZX allows"));
        }
        self.bytes.extend(data.len().to_le_bytes()[..length_size].iter().chain(data));
        Ok(())
    }

    fn set_level(&mut self, high: bool) {
        if self.high != high {
            self.write_tones();
            self.start_block(0x2B, &[1, 0]);
            self.bytes.push(high.into());
            self.high = high;
        }
    }

    fn write_tones(&mut self) {
        let tones = std::mem::take(&mut self.tones);
        for group in tones.chunk_by(|a, b| a.1 < 4 && b.1 < 4) {
            if let [(t_states, count @ 4..)] = *group {
                self.start_block(0x12, &[t_states, count]);
                continue;
            }
            let repeated = |&(t_states, count): &(u16, u16)| (0..count).map(move |_| t_states);
            for pulses in group.iter().flat_map(repeated).collect::<Vec<_>>().chunks(255) {
                self.start_block(0x13, &[]);
                self.bytes.push(pulses.len() as u8);
                self.bytes.extend(pulses.iter().flat_map(|pulse| pulse.to_le_bytes()));
            }
        }
    }

    fn pulse(&mut self, high: bool, mut t_states: u32) {
        while t_states > 0 {
            let piece = t_states.min(u16::MAX.into()) as u16;
            self.set_level(high);
            match self.tones.last_mut() {
                Some((last, count)) if *last == piece && *count < u16::MAX => *count += 1,
                _ => self.tones.push((piece, 1)),
            }
            self.high = !high;
            t_states -= u32::from(piece);
        }
    }

    fn data(&mut self, bits: Bits, bytes: &[u8], high: bool) -> Result<(), FormatError> {
        self.set_level(high);
        let lead_in = match self.tones[..] {
            [.., (pilot, count), (first, 1), (second, 1)] => Some((pilot, count, [first, second])),
            _ => None,
        };
        self.tones.truncate(self.tones.len() - lead_in.map_or(0, |_| 3));
        self.write_tones();
        let [zero, one] = bits.t_states;
        let last_bits = ((bits.count - 1) % 8 + 1) as u8;
        let standard = (rom::PILOT, rom::pilot_pulses(bytes[0]), rom::SYNC);
        let fits_standard = bits.t_states == rom::BIT && last_bits == 8 && bytes.len() <= 0xFFFF;
        match lead_in {
            Some(lead_in) if lead_in == standard && fits_standard => {
                self.start_block(0x10, &[]);
                self.leave_room_for_pause();
                return self.end_with(2, bytes);
            }
            Some((pilot, count, [first, second])) => {
                self.start_block(0x11, &[pilot, first, second, zero, one, count]);
            }
            None => self.start_block(0x14, &[zero, one]),
        }
        self.bytes.push(last_bits);
        self.leave_room_for_pause();
        self.end_with(3, bytes)
    }

    fn silence(&mut self, mut t_states: u32) {
        // A pause makes the pulse that ends a block by itself.
        if let ([(tail, 1)], Some(_)) = (&self.tones[..], self.pause_field)
            && u32::from(*tail) <= MILLISECOND
        {
            t_states += u32::from(*tail);
            self.tones.clear();
        }
        self.write_tones();
        let mut milliseconds = ((t_states + MILLISECOND / 2) / MILLISECOND).max(1);
        while milliseconds > 0 {
            let piece = milliseconds.min(u16::MAX.into()) as u16;
            match self.pause_field.take() {
                Some(at) => self.bytes[at..at + 2].copy_from_slice(&piece.to_le_bytes()),
                None => self.start_block(0x20, &[piece]),
            }
            milliseconds -= u32::from(piece);
        }
        self.high = false;
    }

    /// Writes all that is waiting.
    fn flush(&mut self) -> Result<(), FormatError> {
        self.write_tones();
        self.end_recording()
    }

    fn end_recording(&mut self) -> Result<(), FormatError> {
        let Some(Recording { levels, samples: samples @ 1.., .. }) = self.recording.take() else {
            return Ok(());
        };
        self.start_block(0x15, &[SAMPLE_T_STATES]);
        self.leave_room_for_pause();
        self.bytes.push(((samples - 1) % 8 + 1) as u8);
        self.end_with(3, &levels)
    }

    fn enter(&mut self, block: &Block) -> Result<(), FormatError> {
        self.end_recording()?;
        if block.kind() == Kind::Recording {
            self.write_tones();
            self.recording = Some(Recording::default());
        }
        let notes = block.notes().iter().map(|note| format!("{}: {}", note.label, note.text));
        for line in notes.chain(block.text().map(str::to_owned)) {
            let ascii = line.chars().map(|c| u8::try_from(c).unwrap_or(b'?'));
            self.write_tones();
            self.start_block(0x30, &[]);
            self.end_with(1, &ascii.take(255).collect::<Vec<_>>())?;
        }
        Ok(())
    }
}

impl Recording {
    fn add(&mut self, high: bool, t_states: u32) {
        self.t_states += u64::from(t_states);
        while self.samples * u64::from(SAMPLE_T_STATES) < self.t_states {
            self.levels.resize(self.samples as usize / 8 + 1, 0);
            self.levels[self.samples as usize / 8] |= u8::from(high) << (7 - self.samples % 8);
            self.samples += 1;
        }
    }
}

impl Writer for TzxWriter {
    const TAKES_BITS: bool = true;

    fn take(&mut self, event: Event) -> Result<(), FormatError> {
        match event {
            Event::Block(block) => self.enter(block)?,
            Event::Bits { bits, bytes, high } => self.data(bits, bytes, high)?,
            Event::Pulse { high, t_states } => match &mut self.recording {
                Some(recording) => recording.add(high, t_states),
                None => self.pulse(high, t_states),
            },
            Event::Silence { high, t_states } => {
                // In a recording, the edge into the silence has to be among the samples.
                let edge =
                    self.recording.as_mut().map(|recording| recording.add(high, MILLISECOND));
                self.end_recording()?;
                self.silence(t_states.saturating_sub(edge.map_or(0, |()| MILLISECOND)));
            }
            Event::Stop(signal) => {
                self.flush()?;
                match signal {
                    Signal::StopIf48K => self.start_block(0x2A, &[0, 0]),
                    _ => self.start_block(0x20, &[0]),
                }
            }
        }
        if self.bytes.len() + 2 * self.tones.len() > SIZE_LIMIT {
            return Err(FormatError::new("as a TZX it would pass the limit of 32 MB"));
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Written, FormatError> {
        self.flush()?;
        Ok(self.bytes.into())
    }
}
