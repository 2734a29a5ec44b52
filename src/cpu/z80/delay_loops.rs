//! Closed forms for the loops that programs waste time with. Each is tried just after its jump
//! back, and leaves the processor as it would be after a later jump back.

use super::{
    Bus, DelayLoop,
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
    fn skip(&mut self, counter: u16, instructions: u16, t_states: u32) -> u16 {
        let turns = self.bus.skip_turns(DelayLoop {
            start: self.pc,
            // One byte each, and the displacement.
            bytes: instructions + 1,
            refresh: self.refresh_address(),
            t_states,
            turns: counter.saturating_sub(1),
        });
        self.cpu.count_fetches(u32::from(turns) * u32::from(instructions));
        turns
    }

    #[inline(always)]
    fn code(&self, offset: u16) -> u8 {
        self.bus.peek(self.pc.wrapping_add(offset))
    }

    /// `DJNZ $`
    #[inline(always)]
    pub fn skip_djnz_delay(&mut self) {
        let counter = self.get(Byte::B);
        let turns = self.skip(counter.into(), 1, 13);
        self.set(Byte::B, counter - turns as u8);
    }

    /// `DEC A : JR NZ,$-1`
    #[inline(always)]
    pub fn skip_byte_delay(&mut self) {
        if self.code(0) != DEC_A {
            return;
        }
        let turns = self.skip(self.cpu.a.into(), 2, 16);
        if turns > 0 {
            self.cpu.a -= turns as u8;
            self.cpu.f = decrement_flags(self.cpu.a) | self.carry();
        }
    }

    /// `DEC BC : LD A,B : OR C : JR NZ,$-3`
    #[inline(always)]
    pub fn skip_word_delay(&mut self) {
        if self.code(0) != DEC_BC || self.code(1) != LD_A_B || self.code(2) != OR_C {
            return;
        }
        let turns = self.skip(self.cpu.bc, 4, 26);
        if turns > 0 {
            self.cpu.bc -= turns;
            self.cpu.a = high(self.cpu.bc) | self.cpu.bc as u8;
            self.cpu.f = logic_flags(self.cpu.a);
        }
    }
}
