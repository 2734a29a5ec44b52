//! Closed forms for the loops that programs waste time with. Each is tried just after its jump
//! back, and leaves the processor as it would be after a later jump back.

use super::{
    Bus, Delay, DelayLoop,
    alu::{decrement_flags, logic_flags},
    execution::{Byte, Execution, high},
};

const DEC_A: u8 = 0x3D;
const DEC_BC: u8 = 0x0B;
const LD_A_B: u8 = 0x78;
const OR_C: u8 = 0xB1;

impl<B: Bus + ?Sized> Execution<'_, B> {
    /// Offers the bus all but the last of the turns that `counter` allows.
    #[inline(always)]
    fn skip(&mut self, delay: Delay, counter: u16) -> u16 {
        let (start, refresh, turns) = (self.pc, self.refresh_address(), counter.saturating_sub(1));
        let turns = self.bus.skip_turns(DelayLoop { delay, start, refresh, turns });
        self.cpu.count_fetches(u32::from(turns) * u32::from(delay.instructions()));
        turns
    }

    #[inline(always)]
    fn code(&self, offset: u16) -> u8 {
        self.bus.peek(self.pc.wrapping_add(offset))
    }

    #[inline(always)]
    pub fn skip_djnz_delay(&mut self) {
        let counter = self.get(Byte::B);
        let turns = self.skip(Delay::Djnz, counter.into());
        self.set(Byte::B, counter - turns as u8);
    }

    #[inline(always)]
    pub fn skip_byte_delay(&mut self) {
        if self.code(0) != DEC_A {
            return;
        }
        let turns = self.skip(Delay::Byte, self.cpu.a.into());
        if turns > 0 {
            self.cpu.a -= turns as u8;
            self.cpu.f = decrement_flags(self.cpu.a) | self.carry();
        }
    }

    #[inline(always)]
    pub fn skip_word_delay(&mut self) {
        if self.code(0) != DEC_BC || self.code(1) != LD_A_B || self.code(2) != OR_C {
            return;
        }
        let turns = self.skip(Delay::Word, self.cpu.bc);
        if turns > 0 {
            self.cpu.bc -= turns;
            self.cpu.a = high(self.cpu.bc) | self.cpu.bc as u8;
            self.cpu.f = logic_flags(self.cpu.a);
        }
    }
}
