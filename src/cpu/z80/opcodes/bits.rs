//! After CB: shifts and single bits.

use crate::cpu::z80::{
    Bus,
    execution::{Byte, Execution},
};

impl<B: Bus + ?Sized> Execution<'_, B> {
    #[inline(always)]
    pub fn after_cb(&mut self, opcode: u8) {
        self.bit_operation(opcode, Byte::from_bits(opcode));
    }

    /// The operand is always in memory, at the address that the displacement has left in MEMPTR,
    /// but a register that the opcode names gets the result too.
    #[inline(always)]
    pub fn after_index_cb(&mut self, opcode: u8) {
        self.idle_after_immediate(2);
        let register = Byte::from_bits(opcode);
        if let Some(result) = self.bit_operation(opcode, Byte::At(self.cpu.memptr))
            && register != Byte::AtHl
        {
            self.set(register, result);
        }
    }
}
