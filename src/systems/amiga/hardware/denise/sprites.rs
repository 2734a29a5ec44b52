//! The eight sprites: their shifters, their priorities, and what they collide with.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use wide::u16x16;

use super::{LINE_ROOM, Mode, Priorities, planes::PLAYFIELDS, position_of};
use crate::systems::amiga::hardware::arrays::Words;

const WIDTH: usize = 16;
const ATTACHED: u16 = 0x80;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Sprite {
    position: u16,
    control: u16,
    data: [u16; 2],
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Sprites {
    sprites: [Sprite; 8],
    /// One bit for each sprite: writing its data arms it, and writing its control word disarms it.
    armed: u8,
    /// Two bits for each sprite, at each position.
    pixels: Words<LINE_ROOM>,
    /// One bit for each sixteen positions that hold any pixels.
    used: u32,
    /// No sprite that is still to be shifted in this line begins before this position.
    #[serde(skip)]
    next_start: usize,
}

/// The sprite that has this register.
pub fn number_of(register: u16) -> usize {
    usize::from(register >> 3 & 7)
}

impl Sprites {
    pub fn are_idle(&self) -> bool {
        self.armed == 0 && self.used == 0
    }

    /// The position of a sprite's first pixel.
    pub fn left_edge(&self, number: usize) -> usize {
        let sprite = self.sprites[number];
        usize::from(sprite.position << 1 & 0x1FE | sprite.control & 1) + 1
    }

    /// Where in the line that comes.
    #[inline]
    pub fn start(&self, number: usize) -> usize {
        position_of(self.left_edge(number) - 1) + 1
    }

    pub fn write(&mut self, register: u16, value: u16) {
        let number = number_of(register);
        let sprite = &mut self.sprites[number];
        match register & 6 {
            0 => sprite.position = value,
            2 => (sprite.control, self.armed) = (value, self.armed & !(1 << number)),
            4 => (sprite.data[0], self.armed) = (value, self.armed | 1 << number),
            _ => sprite.data[1] = value,
        }
        self.next_start = self.next_start.min(self.start(number));
    }

    pub fn clear_line(&mut self) {
        self.next_start = 0;
        if self.used != 0 {
            (self.pixels, self.used) = Default::default();
        }
    }

    /// Makes the pixels of every sprite that begins within `span`.
    #[inline]
    pub fn shift(&mut self, span: &Range<usize>) {
        if self.armed == 0 || span.end <= self.next_start {
            return;
        }
        self.next_start = LINE_ROOM;
        for number in 0..8 {
            let start = self.start(number);
            if start >= span.end {
                self.next_start = self.next_start.min(start);
            } else if self.armed >> number & 1 != 0 && start >= span.start {
                let [low, high] = self.sprites[number].data;
                let pixels = self.pixels.0[start..].first_chunk_mut().expect("the line has room");
                let (low_bit, high_bit) = (1 << (2 * number), 2 << (2 * number));
                let others = u16x16::from_array(*pixels) & u16x16::splat(!(low_bit | high_bit));
                *pixels = (others | spread(low, low_bit) | spread(high, high_bit)).to_array();
                self.used |= 3 << (start / WIDTH);
            }
        }
    }

    /// Calls `show` with each position within `span` that has a sprite's pixel, and its bits.
    #[inline]
    pub fn for_each_pixel(&self, span: Range<usize>, mut show: impl FnMut(usize, u16)) {
        if self.used == 0 {
            return;
        }
        for block in (span.start / WIDTH..span.end.div_ceil(WIDTH))
            .filter(|block| self.used >> block & 1 != 0)
        {
            for position in span.start.max(block * WIDTH)..span.end.min((block + 1) * WIDTH) {
                if self.pixels.0[position] != 0 {
                    show(position, self.pixels.0[position]);
                }
            }
        }
    }

    /// The foremost pair of sprites among `bits`, and the colour register that it shows.
    #[inline]
    pub fn foremost(&self, bits: u16) -> (u32, u8) {
        let pair = bits.trailing_zeros() / 4;
        let both = (bits >> (4 * pair) & 0xF) as u8;
        if self.sprites[2 * pair as usize + 1].control & ATTACHED != 0 {
            (pair, 16 + both)
        } else {
            (pair, 16 + 4 * pair as u8 + if both & 3 != 0 { both & 3 } else { both >> 2 })
        }
    }
}

/// `bit` for each of the word's bits that is set, from the left.
#[inline(always)]
fn spread(word: u16, bit: u16) -> u16x16 {
    let masks = u16x16::from_array(std::array::from_fn(|index| 0x8000 >> index));
    (u16x16::splat(word) & masks).simd_eq(masks) & u16x16::splat(bit)
}

/// The planes in which a pixel hides this pair of sprites.
#[inline]
pub fn planes_in_front(pair: u32, mode: Mode, priorities: Priorities) -> u8 {
    let hides = |playfield| u8::from(pair >= priorities.pairs_in_front_of(playfield));
    (hides(usize::from(!mode.is_dual())) * PLAYFIELDS[0]) | (hides(1) * PLAYFIELDS[1])
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Collisions {
    /// CLXCON.
    pub control: u16,
    /// CLXDAT.
    pub seen: u16,
}

impl Collisions {
    /// The planes that are compared and differ from their match values.
    #[inline(always)]
    fn mismatches(&self, pixel: u8) -> u8 {
        (pixel ^ self.control as u8) & (self.control >> 6) as u8 & 0x3F
    }

    pub fn playfields_have_met(&self) -> bool {
        self.seen & 1 != 0
    }

    #[inline]
    pub fn check_playfields(&mut self, pixels: &[u8]) {
        if !self.playfields_have_met() {
            let fewest = pixels.iter().fold(1, |fewest, &pixel| self.mismatches(pixel).min(fewest));
            self.seen |= u16::from(fewest == 0);
        }
    }

    /// Of a position's sprite bits. An odd-numbered sprite counts, as one with its partner, only if
    /// it is enabled.
    #[inline]
    pub fn counted_bits(&self) -> u16 {
        (0..4).fold(0x3333, |bits, pair| {
            bits | ((self.control >> (12 + pair) & 1) * 0xC) << (4 * pair)
        })
    }

    /// Takes the bits that [count](Self::counted_bits).
    #[inline]
    pub fn check_sprites(&mut self, bits: u16, pixels: [u8; 2], mode: Mode) {
        /// For each set of pairs, the bits of the six collisions between them.
        const MEETINGS: [u16; 16] = [0, 0, 0, 1, 0, 2, 8, 11, 0, 4, 16, 21, 32, 38, 56, 63];
        // The product gathers the lowest bit of each nibble in the top one.
        let in_lowest = (bits | bits >> 1 | bits >> 2 | bits >> 3) & 0x1111;
        let pairs = in_lowest.wrapping_mul(0x1248) >> 12;
        self.seen |= MEETINGS[usize::from(pairs)] << 9;
        let with_playfields = pairs << 1 | pairs << 5;
        if self.seen & with_playfields == with_playfields {
            return;
        }
        for pixel in pixels {
            let [odd, even] = PLAYFIELDS.map(|planes| self.mismatches(pixel) & planes == 0);
            // With one playfield, the odd planes count only where the even ones match too.
            let odd = odd && (even || mode.is_dual());
            self.seen |= (u16::from(odd) * pairs) << 1 | (u16::from(even) * pairs) << 5;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{super::LINE_END, *};

    #[test]
    fn noting_the_next_start_misses_no_sprite() {
        let (random, mut quick) = (&mut fastrand::Rng::with_seed(1), Sprites::default());
        for _ in 0..500 {
            let mut from = 0;
            while from < LINE_END {
                let span = from..LINE_END.min(from + random.usize(1..30));
                quick.write(2 * random.u16(..32), random.u16(..));
                let mut plain = Sprites { next_start: 0, ..quick.clone() };
                quick.shift(&span);
                plain.shift(&span);
                assert!(quick.pixels == plain.pixels);
                from = span.end;
            }
            quick.clear_line();
        }
    }
}
