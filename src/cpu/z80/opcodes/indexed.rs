//! After DD or FD, IX or IY stands in for HL.

use super::{Next, Opcode, Page};
use crate::cpu::z80::{
    Bus, Last, Z80,
    alu::Operation::*,
    execution::{Byte::*, Execution, Word::*},
};

#[rustfmt::skip]
pub const fn is_indexed(opcode: u8) -> bool {
    matches!(opcode,
        0x09 | 0x19 | 0x21..=0x26 | 0x29..=0x2E | 0x34..=0x37 | 0x3F | 0x39 | 0x44..=0x46
        | 0x4C..=0x4E | 0x54..=0x56 | 0x5C..=0x5E | 0x60..=0x75 | 0x77 | 0x7C..=0x7E
        | 0x84..=0x86 | 0x8C..=0x8E | 0x94..=0x96 | 0x9C..=0x9E | 0xA4..=0xA6 | 0xAC..=0xAE
        | 0xB4..=0xB6 | 0xBC..=0xBE | 0xCB | 0xE1 | 0xE3 | 0xE5 | 0xE9 | 0xF9)
}

impl<T: Bus + ?Sized> Execution<'_, T> {
    /// The opcode that follows is looked at, but not yet fetched.
    #[inline(always)]
    pub fn index_prefix(&mut self, page: Page) -> Next {
        Next::Opcode(Opcode(page, self.bus.peek(self.pc)))
    }

    /// Before an opcode that it does not change, the prefix stands alone. So a run of prefixes
    /// cannot hold up the machine.
    #[inline(always)]
    pub fn indexed_by(&mut self, register: fn(&mut Z80) -> &mut u16, opcode: u8) -> Next {
        if !is_indexed(opcode) {
            self.last = Last::Prefix;
            return Next::Instruction;
        }
        self.fetch();
        self.index = *register(self.cpu);
        if opcode == 0xCB {
            // The displacement comes before the opcode, which is read, not fetched.
            let [displacement, opcode] = self.immediate_word().to_le_bytes();
            self.displace_index(displacement as i8);
            return Next::Opcode(Opcode(Page::IndexCb, opcode));
        }
        self.indexed(opcode);
        *register(self.cpu) = self.index;
        Next::Instruction
    }

    #[inline(always)]
    fn indexed(&mut self, opcode: u8) {
        match opcode {
            0x09 => self.add_word(Index, Bc),
            0x19 => self.add_word(Index, De),
            0x21 => self.load_word_immediate(Index),
            0x22 => self.store_word(Index),
            0x23 => self.adjust_word(Index, 1),
            0x24 => self.increment(IndexHigh),
            0x25 => self.decrement(IndexHigh),
            0x26 => self.load(IndexHigh, Immediate),
            0x29 => self.add_word(Index, Index),
            0x2A => self.load_word(Index),
            0x2B => self.adjust_word(Index, -1),
            0x2C => self.increment(IndexLow),
            0x2D => self.decrement(IndexLow),
            0x2E => self.load(IndexLow, Immediate),
            0x34 => self.increment(AtIndex),
            0x35 => self.decrement(AtIndex),
            0x36 => self.store_immediate_at_index(),
            // SCF and CCF are here because a prefix leaves the Q latch alone.
            0x37 => self.set_carry_flag(),
            0x3F => self.complement_carry_flag(),
            0x39 => self.add_word(Index, Sp),
            0x44 => self.load(B, IndexHigh),
            0x45 => self.load(B, IndexLow),
            0x46 => self.load(B, AtIndex),
            0x4C => self.load(C, IndexHigh),
            0x4D => self.load(C, IndexLow),
            0x4E => self.load(C, AtIndex),
            0x54 => self.load(D, IndexHigh),
            0x55 => self.load(D, IndexLow),
            0x56 => self.load(D, AtIndex),
            0x5C => self.load(E, IndexHigh),
            0x5D => self.load(E, IndexLow),
            0x5E => self.load(E, AtIndex),
            0x60 => self.load(IndexHigh, B),
            0x61 => self.load(IndexHigh, C),
            0x62 => self.load(IndexHigh, D),
            0x63 => self.load(IndexHigh, E),
            0x64 => self.load(IndexHigh, IndexHigh),
            0x65 => self.load(IndexHigh, IndexLow),
            0x66 => self.load(H, AtIndex),
            0x67 => self.load(IndexHigh, A),
            0x68 => self.load(IndexLow, B),
            0x69 => self.load(IndexLow, C),
            0x6A => self.load(IndexLow, D),
            0x6B => self.load(IndexLow, E),
            0x6C => self.load(IndexLow, IndexHigh),
            0x6D => self.load(IndexLow, IndexLow),
            0x6E => self.load(L, AtIndex),
            0x6F => self.load(IndexLow, A),
            0x70 => self.load(AtIndex, B),
            0x71 => self.load(AtIndex, C),
            0x72 => self.load(AtIndex, D),
            0x73 => self.load(AtIndex, E),
            0x74 => self.load(AtIndex, H),
            0x75 => self.load(AtIndex, L),
            0x77 => self.load(AtIndex, A),
            0x7C => self.load(A, IndexHigh),
            0x7D => self.load(A, IndexLow),
            0x7E => self.load(A, AtIndex),
            0x84 => self.operate(Add, IndexHigh),
            0x85 => self.operate(Add, IndexLow),
            0x86 => self.operate(Add, AtIndex),
            0x8C => self.operate(Adc, IndexHigh),
            0x8D => self.operate(Adc, IndexLow),
            0x8E => self.operate(Adc, AtIndex),
            0x94 => self.operate(Sub, IndexHigh),
            0x95 => self.operate(Sub, IndexLow),
            0x96 => self.operate(Sub, AtIndex),
            0x9C => self.operate(Sbc, IndexHigh),
            0x9D => self.operate(Sbc, IndexLow),
            0x9E => self.operate(Sbc, AtIndex),
            0xA4 => self.operate(And, IndexHigh),
            0xA5 => self.operate(And, IndexLow),
            0xA6 => self.operate(And, AtIndex),
            0xAC => self.operate(Xor, IndexHigh),
            0xAD => self.operate(Xor, IndexLow),
            0xAE => self.operate(Xor, AtIndex),
            0xB4 => self.operate(Or, IndexHigh),
            0xB5 => self.operate(Or, IndexLow),
            0xB6 => self.operate(Or, AtIndex),
            0xBC => self.operate(Cp, IndexHigh),
            0xBD => self.operate(Cp, IndexLow),
            0xBE => self.operate(Cp, AtIndex),
            0xE1 => self.pop(Index),
            0xE3 => self.exchange_with_stack(Index),
            0xE5 => self.push(Index),
            0xE9 => self.pc = self.index,
            0xF9 => self.load_sp(Index),
            _ => unreachable!("`is_indexed` lists the same opcodes"),
        }
    }
}
