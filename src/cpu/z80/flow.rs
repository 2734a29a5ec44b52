//! Jumps, calls and the stack.

use super::{
    Bus, Delay,
    alu::flag::ZERO,
    execution::{Byte, Execution, Word, join},
    opcodes::Next,
};
use crate::cpu::Flow;

impl<B: Bus + ?Sized> Execution<'_, B> {
    #[inline(always)]
    pub fn is_set(&self, flag: u8) -> bool {
        self.cpu.f & flag != 0
    }

    #[inline(always)]
    fn go_to(&mut self, address: u16) {
        (self.pc, self.cpu.memptr) = (address, address);
    }

    #[inline(always)]
    fn push_value(&mut self, value: u16) {
        self.cpu.sp = self.cpu.sp.wrapping_sub(2);
        self.bus.push_word(self.cpu.sp, value);
    }

    #[inline(always)]
    fn push_return_address(&mut self) {
        self.push_value(self.pc);
        self.bus.flow(Flow::Call { return_address: self.pc.into() });
    }

    #[inline(always)]
    fn pop_value(&mut self) -> u16 {
        let top = self.cpu.sp;
        self.cpu.sp = top.wrapping_add(2);
        self.bus.read_word(top)
    }

    #[inline(always)]
    pub fn push(&mut self, source: Word) {
        self.idle_after_fetch(1);
        self.push_value(self.word(source));
    }

    #[inline(always)]
    pub fn pop(&mut self, target: Word) {
        let value = self.pop_value();
        self.set_word(target, value);
    }

    #[inline(always)]
    pub fn jump(&mut self, taken: bool) {
        self.cpu.memptr = self.immediate_word();
        if taken {
            self.pc = self.cpu.memptr;
        }
    }

    /// Gives the displacement, if the jump is taken.
    #[inline(always)]
    fn branch(&mut self, taken: bool) -> Option<i8> {
        if !taken {
            self.immediate();
            return None;
        }
        let displacement = self.displacement();
        self.go_to(self.pc.wrapping_add_signed(displacement.into()));
        Some(displacement)
    }

    #[inline(always)]
    pub fn jump_relative(&mut self, taken: bool) {
        self.branch(taken);
    }

    #[inline(always)]
    pub fn jump_relative_unless_zero(&mut self) -> Next {
        match self.branch(!self.is_set(ZERO)) {
            Some(-3) => Next::Delay(Delay::Byte),
            Some(-5) => Next::Delay(Delay::Word),
            _ => Next::Instruction,
        }
    }

    #[inline(always)]
    pub fn jump_unless_zero(&mut self) -> Next {
        let delay_start = self.pc.wrapping_sub(Delay::WordWithJp.instructions());
        self.jump(!self.is_set(ZERO));
        if self.pc == delay_start { Next::Delay(Delay::WordWithJp) } else { Next::Instruction }
    }

    #[inline(always)]
    pub fn decrement_and_jump(&mut self) -> Next {
        self.idle_after_fetch(1);
        let count = self.get(Byte::B).wrapping_sub(1);
        self.set(Byte::B, count);
        match self.branch(count != 0) {
            Some(-2) => Next::Delay(Delay::Djnz),
            _ => Next::Instruction,
        }
    }

    #[inline(always)]
    pub fn call(&mut self, taken: bool) {
        self.cpu.memptr = self.immediate_word();
        if taken {
            self.idle_after_immediate(1);
            self.push_return_address();
            self.pc = self.cpu.memptr;
        }
    }

    #[inline(always)]
    pub fn restart(&mut self, address: u16) {
        self.idle_after_fetch(1);
        self.push_return_address();
        self.go_to(address);
    }

    /// A mode 2 interrupt, which pushes before it reads the vector.
    pub fn call_vector(&mut self, low: u8) {
        self.restart(0);
        let address = self.bus.read_word(join(self.cpu.i, low));
        self.go_to(address);
    }

    #[inline(always)]
    pub fn ret(&mut self) {
        let address = self.pop_value();
        self.go_to(address);
        self.bus.flow(Flow::Return);
    }

    #[inline(always)]
    pub fn ret_if(&mut self, taken: bool) {
        self.idle_after_fetch(1);
        if taken {
            self.ret();
        }
    }
}
