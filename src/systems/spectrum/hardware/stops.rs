//! The addresses at which the hot loop hands back, so that it tests one byte whatever the reason.
//!
//! That byte also says which quarter the address is in, so the same test tells whether memory can
//! be reached directly.

use super::memory::Quarters;

pub const ANY_REASON: u8 = 0xF0;

#[derive(Clone, Copy)]
pub enum Reason {
    Goal = 0x10,
    /// A place in the ROM's tape routines.
    TapeRoutine = 0x20,
    /// Code that is not the loader's.
    Handover = 0x40,
    /// Where the Beta interface pages TR-DOS in.
    TrDos = 0x80,
}

/// A set of addresses: some quarters, and every stop.
#[derive(Clone, Copy, Default)]
pub struct Detour(u8);

impl Detour {
    pub fn with(quarters: Quarters) -> Self {
        Self(quarters.0 | ANY_REASON)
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
        Self { marks, stopping: ANY_REASON }
    }

    #[inline(always)]
    pub fn any_at(&self, address: u16) -> bool {
        self.marks[usize::from(address)] & self.stopping != 0
    }

    #[inline(always)]
    pub fn avoids(&self, address: u16, detour: Detour) -> bool {
        self.marks[usize::from(address)] & detour.0 == 0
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
        marks.iter().fold(0, |all, marks| all | marks) & detour.0 == 0
    }

    /// The hot loop sees these only if they are among its [`Detour`].
    pub fn stop_throughout(&mut self, quarters: Quarters) {
        self.stopping = ANY_REASON | quarters.0;
    }

    pub fn has(&self, reason: Reason, address: u16) -> bool {
        self.marks[usize::from(address)] & reason as u8 != 0
    }

    pub fn set(&mut self, reason: Reason, addresses: std::ops::RangeInclusive<u16>, on: bool) {
        let (mask, bit) = (!(reason as u8), reason as u8 * u8::from(on));
        let range = usize::from(*addresses.start())..usize::from(*addresses.end()) + 1;
        self.marks[range].iter_mut().for_each(|marks| *marks = *marks & mask | bit);
    }
}
