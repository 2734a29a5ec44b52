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
        self.previous = std::mem::take(&mut self.cpu.last);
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
                Next::Instruction => return,
                Next::Opcode(next) => opcode = next,
                Next::Delay(delay) => return self.skip_delay(delay),
            }
        }
    }
}
