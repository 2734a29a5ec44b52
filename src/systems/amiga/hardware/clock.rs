//! The chip set's time.

use serde::{Deserialize, Serialize};

/// Colour clocks since power-on. Each is one slot on the chip bus, and two processor cycles.
pub type Clock = u64;

pub const NEVER: Clock = Clock::MAX;
/// In PAL. An NTSC machine's clock is faster by a hundredth, which affects only the rates of sound and picture.
pub const SECOND: Clock = 3_546_895;
pub const MILLISECOND: Clock = SECOND / 1000;
/// In NTSC, every other line has one slot more.
pub const LINE: Clock = 227;
/// The CIAs run on the processor's E clock.
pub const E_CLOCK: Clock = 5;

/// An access to a CIA lasts until the end of the first whole E clock within it.
#[inline]
pub fn end_of_cia_access(start: Clock) -> Clock {
    (start + E_CLOCK).next_multiple_of(E_CLOCK)
}

/// The television standard for which a machine has its crystal and its Agnus.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Standard {
    #[default]
    Pal,
    Ntsc,
}

impl Standard {
    pub fn clocks_per_second(self) -> u32 {
        match self {
            Self::Pal => SECOND as u32,
            Self::Ntsc => 3_579_545,
        }
    }

    /// In a long field. Interlace alternates these with fields one line shorter.
    #[inline]
    pub fn lines(self) -> u16 {
        match self {
            Self::Pal => 313,
            Self::Ntsc => 263,
        }
    }

    /// The last of vertical blanking, on which sprite DMA begins by fetching every sprite's place.
    #[inline]
    pub fn first_sprite_line(self) -> u16 {
        match self {
            Self::Pal => 25,
            Self::Ntsc => 20,
        }
    }
}
