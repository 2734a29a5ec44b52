//! The bitplane data registers, and the shifters that turn their words into pixels.

use serde::{Deserialize, Serialize};
use wide::u8x16;

use super::{LINE_ROOM, Mode};
use crate::systems::amiga::hardware::arrays::Words;

/// More than a line has room for in high resolution.
const MAX_GROUPS: usize = 64;
/// From the slot that writes BPL1DAT to the first pixel that can show it.
const LATENCY: usize = 3;
/// The odd-numbered planes and the even-numbered ones scroll separately.
pub const PLAYFIELDS: [u8; 2] = [0b01_0101, 0b10_1010];

/// For each plane, its part in the colour numbers of a byte's eight pixels, first pixel lowest.
static PIXELS: [[u64; 256]; 6] = {
    let (mut table, mut index) = ([[0; 256]; 6], 0);
    while index < 6 * 256 * 8 {
        let (plane, byte, pixel) = (index / 8 / 256, index / 8 % 256, index % 8);
        table[plane][byte] |= (byte as u64 >> (7 - pixel) & 1) << (8 * pixel + plane);
        index += 1;
    }
    table
};

/// What the data registers held at each write to BPL1DAT in this line.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Groups {
    count: u8,
    /// The position from which each may be loaded into the shifters.
    ready: Words<MAX_GROUPS>,
    words: [Words<MAX_GROUPS>; 6],
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Planes {
    data: [u16; 6],
    pub groups: Groups,
    /// For each playfield, the first group that its shifters have not yet taken.
    next: [u8; 2],
    /// One colour number for each high-resolution pixel.
    #[serde(with = "serde_bytes")]
    pub pixels: [u8; 2 * LINE_ROOM],
}

impl Default for Planes {
    fn default() -> Self {
        Self { data: [0; 6], groups: Groups::default(), next: [0; 2], pixels: [0; 2 * LINE_ROOM] }
    }
}

impl Planes {
    pub fn is_empty(&self) -> bool {
        self.groups.count == 0
    }

    pub fn has_shifted(&self) -> bool {
        self.next != [0; 2]
    }

    /// The border lasts until the line's first write to BPL1DAT.
    pub fn first_position(&self) -> usize {
        if self.is_empty() { LINE_ROOM } else { self.groups.ready.0[0].into() }
    }

    pub fn clear_line(&mut self) {
        if self.has_shifted() {
            (self.next, self.pixels) = ([0; 2], [0; 2 * LINE_ROOM]);
        }
        if !self.is_empty() {
            self.groups = Groups::default();
        }
    }

    #[inline(always)]
    pub fn write(&mut self, plane: usize, word: u16, slot: usize) {
        self.data[plane] = word;
        let group = usize::from(self.groups.count);
        if plane == 0 && group < MAX_GROUPS {
            self.groups.ready.0[group] = (2 * slot + LATENCY) as u16;
            for (words, word) in self.groups.words.iter_mut().zip(self.data) {
                words.0[group] = word;
            }
            self.groups.count += 1;
        }
    }

    /// All of a line's `count` groups. `fetch` fills in one plane's words, if it has that plane.
    #[inline]
    pub fn write_line(
        &mut self,
        first_slot: usize,
        interval: usize,
        count: usize,
        mut fetch: impl FnMut(usize, &mut [u16]) -> bool,
    ) {
        self.groups.count = count as u8;
        let (first, step) = ((2 * first_slot + LATENCY) as u16, 2 * interval as u16);
        for (ready, group) in self.groups.ready.0[..count].iter_mut().zip(0..MAX_GROUPS as u16) {
            *ready = first + group * step;
        }
        for (plane, (words, data)) in self.groups.words.iter_mut().zip(&mut self.data).enumerate() {
            let words = &mut words.0[..count];
            if fetch(plane, words) {
                *data = words.last().copied().unwrap_or(*data);
            } else if *data != 0 {
                words.fill(*data);
            }
        }
    }

    /// Makes the pixels of every group that the shifters take between two positions.
    pub fn shift(&mut self, from: usize, to: usize, mode: Mode, scroll: u16) {
        let [odd, even] = [scroll, scroll >> 4].map(|delay| usize::from(delay & 0xF));
        if odd == even && self.next[0] == self.next[1] {
            self.next = [self.shift_planes(0x3F, self.next[0], from..to, mode, odd); 2];
        } else {
            self.next[0] = self.shift_planes(PLAYFIELDS[0], self.next[0], from..to, mode, odd);
            self.next[1] = self.shift_planes(PLAYFIELDS[1], self.next[1], from..to, mode, even);
        }
    }

    /// The shifters load when the low bits of the position match the scroll value.
    #[inline(always)]
    fn shift_planes(
        &mut self,
        planes: u8,
        next: u8,
        span: std::ops::Range<usize>,
        mode: Mode,
        delay: usize,
    ) -> u8 {
        let low_bits = if mode.is_hires() { 7 } else { 15 };
        let count = usize::from(self.groups.count).min(MAX_GROUPS);
        for group in usize::from(next)..count {
            let ready = usize::from(self.groups.ready.0[group]).max(span.start);
            let position = ready + ((delay + 1).wrapping_sub(ready) & low_bits);
            if position >= span.end {
                return group as u8;
            }
            let replaced =
                group + 1 < count && usize::from(self.groups.ready.0[group + 1]) <= position;
            if !replaced {
                self.load(group, position, planes, mode);
            }
        }
        next.max(count as u8)
    }

    #[inline(always)]
    fn load(&mut self, group: usize, position: usize, planes: u8, mode: Mode) {
        let shown = planes & !(0xFF << mode.planes());
        let mut halves = [0; 2];
        for (plane, (words, table)) in self.groups.words.iter().zip(&PIXELS).enumerate() {
            if shown >> plane & 1 != 0 {
                let [left, right] = words.0[group].to_be_bytes();
                halves =
                    [halves[0] | table[usize::from(left)], halves[1] | table[usize::from(right)]];
            }
        }
        let pixels =
            u8x16::from_array((u128::from(halves[1]) << 64 | u128::from(halves[0])).to_le_bytes());
        let merge = |place: &mut [u8; 16], pixels: u8x16| {
            *place = (u8x16::from_array(*place) & u8x16::splat(!planes) | pixels).to_array();
        };
        let places = self.pixels[2 * position..][..32].as_chunks_mut().0;
        if mode.is_hires() {
            merge(&mut places[0], pixels);
        } else {
            merge(&mut places[0], u8x16::interleave_low(pixels, pixels));
            merge(&mut places[1], u8x16::interleave_high(pixels, pixels));
        }
    }
}
