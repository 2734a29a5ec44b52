//! The opcode tables, one for each prefix.

mod bits;
mod extended;
mod indexed;
mod unprefixed;

use super::{Bus, Delay, execution::Execution};

/// The tables.
#[derive(Clone, Copy)]
pub enum Page {
    Unprefixed,
    Cb,
    Ed,
    Ix,
    Iy,
    IndexCb,
}

/// An opcode that has been read, and the table that it is looked up in.
pub struct Opcode(pub Page, pub u8);

impl Opcode {
    /// One that does the same. Those that do nothing, or differ only in bits that the chip
    /// ignores, can then share a function.
    pub const fn representative(self) -> u8 {
        match self {
            Self(Page::Ix | Page::Iy, opcode) if !indexed::is_indexed(opcode) => 0,
            Self(Page::Ed, ..0x40 | 0x80..0xA0 | 0xC0..) => 0,
            Self(Page::IndexCb, bit_test @ 0x40..0x80) => bit_test & !7,
            Self(_, opcode) => opcode,
        }
    }
}

/// Whether an instruction with this first byte may show the Q latch: SCF, CCF, or a prefix that
/// they can have.
pub const fn may_show_q(first_byte: u8) -> bool {
    matches!(first_byte, 0x37 | 0x3F | 0xDD | 0xFD)
}

/// What follows an opcode.
pub enum Next {
    Instruction,
    /// It was a prefix.
    Opcode(Opcode),
    /// The next instruction, which may be the start of this delay loop.
    Delay(Delay),
}

impl<B: Bus + ?Sized> Execution<'_, B> {
    #[inline(always)]
    pub fn execute(&mut self, Opcode(page, opcode): Opcode) -> Next {
        match page {
            Page::Unprefixed => return self.unprefixed(opcode),
            Page::Cb => self.after_cb(opcode),
            Page::Ed => self.after_ed(opcode),
            Page::Ix => return self.indexed_by(|cpu| &mut cpu.ix, opcode),
            Page::Iy => return self.indexed_by(|cpu| &mut cpu.iy, opcode),
            Page::IndexCb => self.after_index_cb(opcode),
        }
        Next::Instruction
    }

    /// The whole of an instruction, with all the opcodes compiled into the caller.
    #[inline(always)]
    pub fn execute_instruction(&mut self, first_byte: u8) {
        let mut opcode = Opcode(Page::Unprefixed, first_byte);
        loop {
            match self.execute(opcode) {
                Next::Instruction => break,
                Next::Opcode(next) => opcode = next,
                Next::Delay(delay) => break self.skip_delay(delay),
            }
        }
        self.cpu.last = std::mem::take(&mut self.last);
    }
}
