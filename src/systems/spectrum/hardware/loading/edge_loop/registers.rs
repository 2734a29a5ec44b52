//! The eight-bit registers as one word, to be masked and compared all at once.

use crate::cpu::z80::{Z80, flag};

/// B, C, D, E, H, L, F and A, in the order of their codes in opcodes, with F in the place of
/// `(HL)`. Either their values, or a mask.
pub type Registers = u64;

pub const B: u8 = 0;
pub const C: u8 = 1;
pub const L: u8 = 5;
pub const AT_HL: u8 = 6;
pub const F: u8 = 6;
pub const A: u8 = 7;

pub const FLAGS: Registers = 0xFF << 8;
/// A, and the flags that do not follow a counter short of zero.
pub const ALWAYS_USED: Registers = ((flag::ZERO | flag::CARRY) as u64) << 8 | 0xFF;

#[inline]
pub fn of(cpu: &Z80) -> Registers {
    let pairs = [cpu.bc, cpu.de, cpu.hl, cpu.af().swap_bytes()];
    pairs.into_iter().fold(0, |all, pair| all << 16 | u64::from(pair))
}

#[inline]
pub fn set(cpu: &mut Z80, values: Registers) {
    [cpu.bc, cpu.de, cpu.hl] = [48, 32, 16].map(|shift| (values >> shift) as u16);
    cpu.set_af((values as u16).swap_bytes());
}

#[inline(always)]
pub fn get(values: Registers, code: u8) -> u8 {
    (values >> shift(code)) as u8
}

#[inline(always)]
pub fn with(values: Registers, code: u8, value: u8) -> Registers {
    values & !(0xFF << shift(code)) | u64::from(value) << shift(code)
}

#[inline]
pub fn shift(code: u8) -> u8 {
    56 - 8 * code
}

/// The registers that an operand names.
pub fn mask(code: u8) -> Registers {
    if code == AT_HL { 0xFFFF << shift(L) } else { 0xFF << shift(code) }
}
