//! The addresses at which the hot loop hands back, so that it tests one byte whatever the reason.
//!
//! That byte also says which quarter the address is in, and whether it is in the screen. So the
//! same test tells which of the [`routes`](super::routes) leads to it.

use std::ops::RangeInclusive;

use super::memory::{Quarters, SCREEN_SIZE};

pub const ANY_REASON: u8 = 0xE0;
/// Only the usual screen is marked, since the other is never reached directly.
const IN_SCREEN: u8 = 0x10;

#[derive(Clone, Copy)]
pub enum Reason {
    Goal = 0x20,
    /// A place in the ROM's tape routines, or one where the Beta interface pages TR-DOS in.
    Rom = 0x40,
    /// Code that is not the loader's.
    Handover = 0x80,
}

/// What is known of an address.
#[derive(Clone, Copy)]
pub struct Mark(u8);

impl Mark {
    pub const WITH_NO_STOP: [Self; 5] = [Self(1), Self(2), Self(2 | IN_SCREEN), Self(4), Self(8)];

    #[inline(always)]
    pub fn avoids(self, detour: Detour) -> bool {
        self.0 & detour.0[0] == 0
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A set of addresses: some quarters, every stop, and perhaps the screen. The mask is there twice,
/// for the two marks of a word.
#[derive(Clone, Copy, Default)]
pub struct Detour([u8; 2]);

impl Detour {
    #[inline]
    pub fn with(quarters: Quarters) -> Self {
        Self([quarters.bits() | ANY_REASON; 2])
    }

    #[inline]
    pub fn and_screen(self) -> Self {
        Self([self.0[0] | IN_SCREEN; 2])
    }
}

/// Not boxed, so that the hot loop needs no pointer to it.
#[derive(Clone)]
pub struct Stops {
    /// A few more follow, so that nothing which wraps round is ever reached directly.
    marks: [u8; 0x10010],
    /// The reasons, and any quarters in which every address is a stop.
    stopping: u8,
}

impl Stops {
    pub fn new() -> Self {
        let mut marks = [ANY_REASON; _];
        marks.chunks_mut(0x4000).zip(0..4).for_each(|(marks, quarter)| marks.fill(1 << quarter));
        marks[0x4000..][..SCREEN_SIZE].iter_mut().for_each(|mark| *mark |= IN_SCREEN);
        Self { marks, stopping: ANY_REASON }
    }

    #[inline(always)]
    pub fn mark(&self, address: u16) -> Mark {
        Mark(self.marks[usize::from(address)])
    }

    #[inline(always)]
    pub fn any_at(&self, address: u16) -> bool {
        self.mark(address).0 & self.stopping != 0
    }

    #[inline(always)]
    pub fn word_avoids(&self, address: u16, detour: Detour) -> bool {
        let marks = self.marks[usize::from(address)..].first_chunk().expect("a few more follow");
        u16::from_le_bytes(*marks) & u16::from_le_bytes(detour.0) == 0
    }

    /// The marks of this address and the next fifteen.
    #[inline(always)]
    pub fn sixteen_at(&self, address: u16) -> [u8; 16] {
        *self.marks[usize::from(address)..].first_chunk().expect("a few more follow")
    }

    /// Of `length` bytes.
    #[inline(always)]
    pub fn all_avoid(&self, address: u16, length: u16, detour: Detour) -> bool {
        let marks = &self.marks[usize::from(address)..][..length.into()];
        Mark(marks.iter().fold(0, |all, marks| all | marks)).avoids(detour)
    }

    /// The hot loop sees these only if they are among its [`Detour`].
    pub fn stop_throughout(&mut self, quarters: Quarters) {
        self.stopping = ANY_REASON | quarters.bits();
    }

    pub fn has(&self, reason: Reason, address: u16) -> bool {
        self.mark(address).0 & reason as u8 != 0
    }

    pub fn set(&mut self, reason: Reason, addresses: RangeInclusive<u16>, on: bool) {
        let (mask, bit) = (!(reason as u8), reason as u8 * u8::from(on));
        let range = usize::from(*addresses.start())..usize::from(*addresses.end()) + 1;
        self.marks[range].iter_mut().for_each(|marks| *marks = *marks & mask | bit);
    }
}
