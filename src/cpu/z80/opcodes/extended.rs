//! After ED. The chip ignores some opcode bits, so several instructions have aliases.

use crate::cpu::z80::{
    Bus, InterruptMode,
    block::Sweep,
    execution::{Byte, Execution, Word},
};

impl<B: Bus + ?Sized> Execution<'_, B> {
    #[inline(always)]
    pub fn after_ed(&mut self, opcode: u8) {
        let byte = || Byte::from_bits(opcode >> 3);
        let word = || Word::from_bits(opcode >> 4);
        match opcode {
            0x40 | 0x48 | 0x50 | 0x58 | 0x60 | 0x68 | 0x70 | 0x78 => self.input(byte()),
            0x41 | 0x49 | 0x51 | 0x59 | 0x61 | 0x69 | 0x71 | 0x79 => self.output(byte()),
            0x42 | 0x52 | 0x62 | 0x72 => self.subtract_word_with_carry(word()),
            0x4A | 0x5A | 0x6A | 0x7A => self.add_word_with_carry(word()),
            0x43 | 0x53 | 0x63 | 0x73 => self.store_word(word()),
            0x4B | 0x5B | 0x6B | 0x7B => self.load_word(word()),
            0x44 | 0x4C | 0x54 | 0x5C | 0x64 | 0x6C | 0x74 | 0x7C => self.negate(),
            // RETN and RETI.
            0x45 | 0x4D | 0x55 | 0x5D | 0x65 | 0x6D | 0x75 | 0x7D => {
                self.cpu.iff1 = self.cpu.iff2;
                self.ret();
            }
            0x46 | 0x4E | 0x66 | 0x6E => self.cpu.interrupt_mode = InterruptMode::Zero,
            0x56 | 0x76 => self.cpu.interrupt_mode = InterruptMode::One,
            0x5E | 0x7E => self.cpu.interrupt_mode = InterruptMode::Two,
            0x47 => {
                self.idle_after_fetch(1);
                self.cpu.i = self.cpu.a;
                self.bus.move_refresh(self.cpu.i);
            }
            0x4F => {
                self.idle_after_fetch(1);
                self.cpu.set_r(self.cpu.a);
            }
            0x57 => self.load_a_special(self.cpu.i),
            0x5F => self.load_a_special(self.cpu.r()),
            0x67 => self.rotate_digits(|stored, digit| (digit << 4 | stored >> 4, stored & 15)),
            0x6F => self.rotate_digits(|stored, digit| (stored << 4 | digit, stored >> 4)),
            0xA0 | 0xA8 | 0xB0 | 0xB8 => self.block_load(Sweep::of(opcode)),
            0xA1 | 0xA9 | 0xB1 | 0xB9 => self.block_compare(Sweep::of(opcode)),
            0xA2 | 0xAA | 0xB2 | 0xBA => self.block_input(Sweep::of(opcode)),
            0xA3 | 0xAB | 0xB3 | 0xBB => self.block_output(Sweep::of(opcode)),
            _ => {}
        }
    }
}
