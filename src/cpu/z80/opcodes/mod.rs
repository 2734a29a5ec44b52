//! The opcode tables, one for each prefix.

mod bits;
mod extended;
mod indexed;
mod unprefixed;

use super::{Bus, execution::Execution};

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

impl<B: Bus + ?Sized> Execution<'_, B> {
    /// A prefix gives the opcode that it leads to.
    #[inline(always)]
    pub fn execute(&mut self, Opcode(page, opcode): Opcode) -> Option<Opcode> {
        self.previous = std::mem::take(&mut self.cpu.last);
        match page {
            Page::Unprefixed => return self.unprefixed(opcode),
            Page::Cb => self.after_cb(opcode),
            Page::Ed => self.after_ed(opcode),
            Page::Ix => return self.indexed_by(|cpu| &mut cpu.ix, opcode),
            Page::Iy => return self.indexed_by(|cpu| &mut cpu.iy, opcode),
            Page::IndexCb => self.after_index_cb(opcode),
        }
        None
    }
}
