//! The picture: 512 by 342 bits near the top of RAM, of which a set one is black.
//!
//! It is drawn only when the processor is about to change a word that the beam has passed, and at
//! the end of a run.
//!
//! Source: checked against the pictures of Snow, MAME and Mini vMac. Not emulated: the Classic's
//! control of brightness.

use super::clock::{BLANK_LINES, FRAME, LINE, SECOND, VISIBLE};
use crate::{
    clock::Pace,
    video::{Frame, Rgb},
};

pub const WIDTH: usize = 512;
pub const HEIGHT: usize = 342;
const ROW_BYTES: usize = WIDTH / 8;
pub const BYTES: usize = ROW_BYTES * HEIGHT;
/// How far below the top of RAM the main and the alternate buffer begin.
pub const BUFFERS: [usize; 2] = [0x5900, 0xD900];
const WHITE: Rgb = 0xFF_FFFF;
const PACE: Pace = Pace { cycles_per_second: SECOND as u32, cycles_per_frame: FRAME };

#[derive(Clone)]
pub struct Video {
    frame: Frame,
    /// The bits that `frame` shows.
    shown: Vec<u8>,
    /// The bytes of this frame that have been drawn.
    drawn: usize,
}

/// The bytes that the beam has fetched before this cycle of the frame.
fn fetched(cycle: u32) -> usize {
    let Some(cycle) = cycle.checked_sub(BLANK_LINES * LINE) else { return 0 };
    let words = (cycle % LINE).min(VISIBLE).div_ceil(8) as usize;
    BYTES.min((cycle / LINE) as usize * ROW_BYTES + 2 * words)
}

impl Video {
    pub fn new() -> Self {
        let frame = Frame::new(WIDTH, HEIGHT).shown_at(PACE, 1.0);
        Self { frame, shown: vec![0xFF; BYTES], drawn: 0 }
    }

    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// Whether the beam has passed this byte of the buffer, and it has yet to be drawn.
    #[inline]
    pub fn is_due(&self, offset: usize, cycle: u32) -> bool {
        offset >= self.drawn && offset < fetched(cycle)
    }

    pub fn catch_up(&mut self, buffer: &[u8], cycle: u32) {
        let end = fetched(cycle);
        while self.drawn < end {
            let part = self.drawn..end.min((self.drawn + 1).next_multiple_of(ROW_BYTES));
            if self.shown[part.clone()] != buffer[part.clone()] {
                self.draw(part.start, &buffer[part.clone()]);
            }
            self.drawn = part.end;
        }
    }

    fn draw(&mut self, offset: usize, bytes: &[u8]) {
        self.shown[offset..][..bytes.len()].copy_from_slice(bytes);
        let groups = self.frame.pixels_mut()[8 * offset..].as_chunks_mut::<8>().0;
        for (pixels, &byte) in groups.iter_mut().zip(bytes) {
            *pixels = std::array::from_fn(|x| if byte & 0x80 >> x == 0 { WHITE } else { 0 });
        }
    }

    pub fn begin_frame(&mut self) {
        self.drawn = 0;
    }

    /// Goes on from this cycle, with a picture of the right size or with its own.
    pub fn resume(&mut self, cycle: u32, picture: Option<&Frame>) {
        self.drawn = fetched(cycle);
        if let Some(picture) = picture {
            let byte = |pixels: &[Rgb]| pixels.iter().fold(0, |b, &it| b << 1 | u8::from(it == 0));
            self.draw(0, &picture.pixels().chunks(8).map(byte).collect::<Vec<_>>());
        }
    }
}
