//! The instructions that a skipped turn or passage may hold, and the registers that each needs.

use super::registers::{A, AT_HL, B, C, Registers, mask};
use crate::cpu::z80::{Bus, flag};

/// Carry is left out, since nothing is repeated but with the same carry.
pub const ALL_FLAGS: u8 = !flag::CARRY;
/// Those that a rotation of A, or CPL, sets.
const SOME_FLAGS: u8 = flag::HALF | flag::SUBTRACT | flag::COPIES;

#[derive(Clone, Copy)]
pub struct Counter {
    pub register: u8,
    pub step: i8,
}

/// Any of them may use A, the carry and the stack.
#[derive(Clone, Copy)]
pub enum Role {
    Counts {
        counter: Counter,
        sets_flags: u8,
    },
    /// Reads or writes these registers.
    Uses {
        registers: Registers,
        sets_flags: u8,
    },
    /// `RL` of this register.
    ShiftsIn(u8),
    TestsZero,
    /// Depends on other flags than zero and carry.
    ReadsFlags,
}

impl Role {
    pub fn of(bus: &impl Bus, pc: u16) -> Option<Self> {
        let (opcode, second) = (bus.peek(pc), bus.peek(pc.wrapping_add(1)));
        let (target, source) = (opcode >> 3 & 7, opcode & 7);
        let counts = |register, step, sets_flags| Self::Counts {
            counter: Counter { register, step },
            sets_flags,
        };
        let uses = |registers, sets_flags| Self::Uses { registers, sets_flags };
        Some(match opcode {
            // INC A and DEC A, then INC r and DEC r.
            0x3C | 0x3D => uses(0, ALL_FLAGS),
            0x04..0x30 if source == 4 => counts(target, 1, ALL_FLAGS),
            0x04..0x30 if source == 5 => counts(target, -1, ALL_FLAGS),
            // DJNZ
            0x10 => counts(B, -1, 0),
            // Rotations of A, and CPL.
            0x07 | 0x0F | 0x17 | 0x1F | 0x2F => uses(0, SOME_FLAGS),
            // NOP, LD (nn),A and LD A,(nn).
            0x00 | 0x32 | 0x3A => uses(0, 0),
            // Jumps, calls and returns: on nothing or the carry, on zero, and on sign or parity.
            0x18 | 0x30 | 0x38 | 0xC3 | 0xC9 | 0xCD => uses(0, 0),
            0xD0..0xE0 if matches!(source, 0 | 2 | 4) => uses(0, 0),
            0x20 | 0x28 => Self::TestsZero,
            0xC0..0xD0 if matches!(source, 0 | 2 | 4) => Self::TestsZero,
            0xE0.. if matches!(source, 0 | 2 | 4) => Self::ReadsFlags,
            // SCF and CCF.
            0x37 | 0x3F => Self::ReadsFlags,
            // LD r,n and LD r,r.
            ..0x40 if source == 6 => uses(mask(target), 0),
            0x40..0x80 if opcode != 0x76 => uses(mask(target) | mask(source), 0),
            // Arithmetic and logic.
            0x80..0xC0 => uses(mask(source), ALL_FLAGS),
            0xC0.. if source == 6 => uses(0, ALL_FLAGS),
            // RL r, and the other shifts and BIT.
            0xCB if second & 7 == AT_HL => return None,
            0xCB if second >> 3 == 2 && second & 7 != A => Self::ShiftsIn(second & 7),
            0xCB if second >> 6 < 2 => uses(mask(second & 7), ALL_FLAGS),
            // OUT (n),A, IN A,(n) and IN r,(C).
            0xD3 | 0xDB => uses(0, 0),
            0xED if second & 0xC7 == 0x40 => {
                uses(mask(B) | mask(C) | mask(second >> 3 & 7), ALL_FLAGS)
            }
            _ => return None,
        })
    }
}
