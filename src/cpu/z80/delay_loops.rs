//! Closed forms for the loops that programs waste time with. Each is tried just after a jump back
//! of its length, and leaves the processor as it would be after a later jump back.

use super::{
    Bus, Delay, DelayLoop,
    alu::{decrement_flags, logic_flags},
    execution::{Byte, Execution, Word, high},
};

// With zeros where the opcode names a register.
const DEC_BYTE: u8 = 0x05;
const DEC_WORD: u8 = 0x0B;
const LD_A: u8 = 0x78;
const OR: u8 = 0xB0;

impl<B: Bus + ?Sized> Execution<'_, B> {
    #[inline(always)]
    pub fn skip_delay(&mut self, delay: Delay) {
        match delay {
            Delay::Djnz => self.skip_djnz_delay(),
            Delay::Byte => self.skip_byte_delay(),
            Delay::Word | Delay::WordWithJp => self.skip_word_delay(delay),
        }
    }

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
    fn skip_djnz_delay(&mut self) {
        let counter = self.get(Byte::B);
        let turns = self.skip(Delay::Djnz, counter.into());
        self.set(Byte::B, counter - turns as u8);
    }

    #[inline(always)]
    fn skip_byte_delay(&mut self) {
        let register = Byte::from_bits(self.code(0) >> 3);
        if self.code(0) & 0xC7 != DEC_BYTE || register == Byte::AtHl {
            return;
        }
        let counter = self.get(register);
        let turns = self.skip(Delay::Byte, counter.into()) as u8;
        if turns > 0 {
            self.set(register, counter - turns);
            self.cpu.f = decrement_flags(counter - turns) | self.carry();
        }
    }

    #[inline(always)]
    fn skip_word_delay(&mut self, delay: Delay) {
        let pair = self.code(0) >> 4;
        let tests = |first: u8| [self.code(1), self.code(2)] == [LD_A | first, OR | first ^ 1];
        if self.code(0) & 15 != DEC_WORD || pair > 2 || !(tests(2 * pair) || tests(2 * pair + 1)) {
            return;
        }
        let pair = Word::from_bits(pair);
        let turns = self.skip(delay, self.word(pair));
        if turns > 0 {
            let counter = self.word(pair) - turns;
            self.set_word(pair, counter);
            self.cpu.a = high(counter) | counter as u8;
            self.cpu.f = logic_flags(self.cpu.a);
        }
    }
}
