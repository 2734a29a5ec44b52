//! From colour numbers to colours: the palette, half-brite, hold-and-modify and dual playfields.

use serde::{Deserialize, Serialize};

use crate::video::Rgb;

/// BPLCON0.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mode(pub u16);

impl Mode {
    #[inline(always)]
    pub fn is_hires(self) -> bool {
        self.0 & 0x8000 != 0
    }

    #[inline(always)]
    pub fn planes(self) -> usize {
        usize::from(self.0 >> 12 & 7)
    }

    pub fn holds_and_modifies(self) -> bool {
        self.0 & 0x8800 == 0x0800 && self.planes() >= 5
    }

    #[inline(always)]
    pub fn is_dual(self) -> bool {
        self.0 & 0x0400 != 0
    }

    pub fn is_interlaced(self) -> bool {
        self.0 & 0x0004 != 0
    }
}

/// BPLCON2.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Priorities(pub u16);

impl Priorities {
    /// How many pairs of sprites are in front of a playfield. A single playfield is the second.
    #[inline(always)]
    pub fn pairs_in_front_of(self, playfield: usize) -> u32 {
        u32::from(self.0 >> (3 * playfield) & 7)
    }

    fn front_playfield(self) -> usize {
        usize::from(self.0 >> 6 & 1)
    }
}

/// The 32 colour registers, then the same at half brightness.
#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "[u16; 32]", from = "[u16; 32]")]
pub struct Palette {
    pub registers: [u16; 32],
    /// Each is there twice, since a low-resolution pixel is two pixels of the picture.
    colours: [[Rgb; 2]; 64],
}

impl Default for Palette {
    fn default() -> Self {
        Self { registers: [0; 32], colours: [[0; 2]; 64] }
    }
}

impl From<Palette> for [u16; 32] {
    fn from(palette: Palette) -> Self {
        palette.registers
    }
}

impl From<[u16; 32]> for Palette {
    fn from(registers: [u16; 32]) -> Self {
        let mut palette = Self::default();
        registers.into_iter().enumerate().for_each(|(index, value)| palette.set(index, value));
        palette
    }
}

impl Palette {
    #[inline]
    pub fn set(&mut self, index: usize, value: u16) {
        self.registers[index] = value & 0xFFF;
        let value = Rgb::from(value);
        let guns = value << 8 & 0xF_0000 | value << 4 & 0xF00 | value & 0xF;
        self.colours[index] = [17 * guns; 2];
        self.colours[index + 32] = [17 * (guns >> 1 & 0x07_0707); 2];
    }

    #[inline(always)]
    pub fn colour(&self, number: u8) -> Rgb {
        self.colours[usize::from(number & 63)][0]
    }

    /// The colour that follows `held` in hold-and-modify mode.
    #[inline(always)]
    pub fn modify(&self, held: Rgb, number: u8) -> Rgb {
        const GUNS: [Rgb; 4] = [0xFF_FFFF, 0x00_00FF, 0xFF_0000, 0x00_FF00];
        let gun = GUNS[usize::from(number >> 4 & 3)];
        let new =
            if number < 16 { self.colour(number) } else { Rgb::from(number & 15) * 0x11_1111 };
        held & !gun | new & gun
    }

    /// Colours `pixels`, two to a low-resolution pixel, in any mode but hold-and-modify.
    #[inline]
    pub fn paint(
        &self,
        places: &mut [[Rgb; 2]],
        pixels: &[[u8; 2]],
        mode: Mode,
        priorities: Priorities,
    ) {
        if mode.is_dual() {
            let registers = &DUAL[priorities.front_playfield()];
            // A playfield whose priority is out of range is drawn in the background's colour.
            let shown = [0, 1].map(|playfield| priorities.pairs_in_front_of(playfield) <= 4);
            self.paint_mapped(places, pixels, mode, |number| {
                let register = registers[usize::from(number & 63)];
                register * u8::from(shown[usize::from(register >= 8)])
            });
        } else if priorities.pairs_in_front_of(1) > 4 {
            // With one playfield, that fault lets the fifth plane hide the four below it.
            let register = |number: u8| if number & 16 != 0 { number & 0x30 } else { number };
            self.paint_mapped(places, pixels, mode, register);
        } else {
            paint_with(places, pixels, mode, |number| self.colours[usize::from(number & 63)]);
        }
    }

    #[inline(always)]
    fn paint_mapped(
        &self,
        places: &mut [[Rgb; 2]],
        pixels: &[[u8; 2]],
        mode: Mode,
        map: impl Fn(u8) -> u8,
    ) {
        let colour = |number: u8| self.colours[usize::from(map(number) & 63)];
        // A long stretch repays the making of a table.
        if places.len() > 2 * self.colours.len() {
            let table: [_; 64] = std::array::from_fn(|number| colour(number as u8));
            paint_with(places, pixels, mode, |number| table[usize::from(number & 63)]);
        } else {
            paint_with(places, pixels, mode, colour);
        }
    }
}

#[inline(always)]
fn paint_with(
    places: &mut [[Rgb; 2]],
    pixels: &[[u8; 2]],
    mode: Mode,
    colour: impl Fn(u8) -> [Rgb; 2],
) {
    let pixels = &pixels[..places.len()];
    if mode.is_hires() {
        map_in_eights(places, pixels, |[left, right]| [colour(left)[0], colour(right)[0]]);
    } else {
        map_in_eights(places, pixels, |[number, _]| colour(number));
    }
}

/// The compiler does not unroll this loop by itself.
#[inline(always)]
fn map_in_eights<From: Copy, To>(to: &mut [To], from: &[From], map: impl Fn(From) -> To) {
    let ((to_eights, to_rest), (eights, rest)) = (to.as_chunks_mut::<8>(), from.as_chunks::<8>());
    for (to, from) in to_eights.iter_mut().zip(eights) {
        to.iter_mut().zip(from).for_each(|(to, &from)| *to = map(from));
    }
    to_rest.iter_mut().zip(rest).for_each(|(to, &from)| *to = map(from));
}

/// The colour register for each colour number, with the first or the second playfield in front.
static DUAL: [[u8; 64]; 2] = {
    let mut table = [[0; 64]; 2];
    let mut number = 0;
    while number < 64 {
        let first = number & 1 | number >> 1 & 2 | number >> 2 & 4;
        let second = number >> 1 & 1 | number >> 2 & 2 | number >> 3 & 4;
        table[0][number as usize] = if first == 0 && second != 0 { 8 + second } else { first };
        table[1][number as usize] = if second != 0 { 8 + second } else { first };
        number += 1;
    }
    table
};
