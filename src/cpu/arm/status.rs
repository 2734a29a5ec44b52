//! The flags, interrupt masks and mode, which share R15 with the program counter.

use serde::{Deserialize, Serialize};

use super::{PC_MASK, Privilege, Requests};

const NEGATIVE: u32 = 1 << 31;
const ZERO: u32 = 1 << 30;
const CARRY: u32 = 1 << 29;
const OVERFLOW: u32 = 1 << 28;
pub const FLAGS: u32 = NEGATIVE | ZERO | CARRY | OVERFLOW;
pub const IRQ_DISABLE: u32 = 1 << 27;
pub const FIQ_DISABLE: u32 = 1 << 26;
const MODE: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    User,
    Fiq,
    Irq,
    Supervisor,
}

/// For each condition, a bit for each of the sixteen values of NZCV that passes it.
const CONDITIONS: [u16; 16] = {
    let (n, z, c, v) = (0xFF00, 0xF0F0, 0xCCCC, 0xAAAA);
    let (higher, at_least) = (c & !z, !(n ^ v));
    let greater = at_least & !z;
    [z, !z, c, !c, n, !n, v, !v, higher, !higher, at_least, !at_least, greater, !greater, !0, 0]
};

/// The bits of R15 that are not the program counter, in their places.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status(u32);

impl Status {
    pub fn from_r15(value: u32) -> Self {
        Self(value & !PC_MASK)
    }

    #[inline(always)]
    pub fn bits(self) -> u32 {
        self.0
    }

    #[inline(always)]
    pub fn mode(self) -> Mode {
        [Mode::User, Mode::Fiq, Mode::Irq, Mode::Supervisor][(self.0 & MODE) as usize]
    }

    #[inline(always)]
    pub fn privilege(self) -> Privilege {
        if self.0 & MODE == 0 { Privilege::User } else { Privilege::Supervisor }
    }

    #[inline(always)]
    pub fn carry(self) -> bool {
        self.0 & CARRY != 0
    }

    #[inline(always)]
    pub fn overflow(self) -> bool {
        self.0 & OVERFLOW != 0
    }

    #[inline(always)]
    pub fn satisfies(self, condition: usize) -> bool {
        u32::from(CONDITIONS[condition]) >> (self.0 >> 28) & 1 != 0
    }

    /// Whether any of the requests is unmasked.
    #[inline(always)]
    pub fn admits(self, requests: Requests) -> bool {
        requests.0 & !self.0 != 0
    }

    #[inline(always)]
    pub fn set_flags(&mut self, result: u32, carry: bool, overflow: bool) {
        let low = u32::from(result == 0) << 2 | u32::from(carry) << 1 | u32::from(overflow);
        self.0 = self.0 & !FLAGS | result & NEGATIVE | low << 28;
    }

    /// After a program has written all of R15. User mode can change only the flags.
    pub fn written(self, value: u32) -> Self {
        match self.mode() {
            Mode::User => Self(self.0 & !FLAGS | value & FLAGS),
            _ => Self::from_r15(value),
        }
    }

    pub fn entering(self, mode: Mode, masks: u32) -> Self {
        Self(self.0 & !MODE | mode as u32 | masks)
    }
}
