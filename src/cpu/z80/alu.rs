//! Arithmetic, logic, shifts and their flags.

use super::{
    Bus, Last,
    execution::{Byte, Execution, Word, high},
};

/// The bits of F.
pub mod flag {
    pub const CARRY: u8 = 0x01;
    pub const SUBTRACT: u8 = 0x02;
    /// Also overflow.
    pub const PARITY: u8 = 0x04;
    pub const HALF: u8 = 0x10;
    pub const ZERO: u8 = 0x40;
    pub const SIGN: u8 = 0x80;
    /// Bits 5 and 3, undocumented: as a rule, copies of those bits of the result.
    pub const COPIES: u8 = 0x28;
}

use flag::*;

const fn table(kind: Table) -> [u8; 256] {
    let mut flags = [0; 256];
    let mut index = 0;
    while index < 256 {
        let result = index as u8;
        let copied = if let Table::Comparison = kind { SIGN } else { SIGN | COPIES };
        flags[index] = result & copied
            | when(result == 0, ZERO)
            | match kind {
                Table::Result => 0,
                Table::Difference | Table::Comparison => SUBTRACT,
                Table::Logic => when(result.count_ones().is_multiple_of(2), PARITY),
                Table::Increment => when(result == 0x80, PARITY) | when(result & 15 == 0, HALF),
                Table::Decrement => {
                    when(result == 0x7F, PARITY) | when(result & 15 == 15, HALF) | SUBTRACT
                }
            };
        index += 1;
    }
    flags
}

/// The operations whose flags, carry aside, follow from the result alone.
#[derive(Clone, Copy)]
enum Table {
    Result,
    Logic,
    Increment,
    Decrement,
    Difference,
    /// Its copies come from the operand instead.
    Comparison,
}

impl Table {
    #[inline(always)]
    fn flags(self, result: u8) -> u8 {
        TABLES.by_result[self as usize][usize::from(result)]
    }
}

/// One static, so that an instruction needs only one of the host's registers to find them all.
struct Tables {
    by_result: [[u8; 256]; 6],
    /// By the carries into bits 0 to 8.
    by_carries: [u8; 512],
}

static TABLES: Tables = {
    use Table::*;
    let (mut by_carries, mut carries) = ([0; _], 0);
    while carries < 512 {
        let overflow = (carries >> 5 ^ carries >> 6) as u8 & PARITY;
        by_carries[carries] = carries as u8 & HALF | overflow | (carries >> 8) as u8;
        carries += 1;
    }
    let by_result = [
        table(Result),
        table(Logic),
        table(Increment),
        table(Decrement),
        table(Difference),
        table(Comparison),
    ];
    Tables { by_result, by_carries }
};

#[inline(always)]
pub const fn when(condition: bool, flags: u8) -> u8 {
    if condition { flags } else { 0 }
}

/// Sign, zero, copies and parity.
#[inline(always)]
pub fn logic_flags(result: u8) -> u8 {
    Table::Logic.flags(result)
}

#[inline(always)]
pub fn increment_flags(result: u8) -> u8 {
    Table::Increment.flags(result)
}

#[inline(always)]
pub fn decrement_flags(result: u8) -> u8 {
    Table::Decrement.flags(result)
}

/// Sign, zero and copies.
#[inline(always)]
pub fn result_flags(result: u8) -> u8 {
    Table::Result.flags(result)
}

/// Half carry, overflow and carry, from the carries into bits 4, 7 and 8.
#[inline(always)]
fn carry_flags(carries: u32) -> u8 {
    TABLES.by_carries[carries as usize % 512]
}

/// With its flags.
#[inline(always)]
fn difference(from: u8, value: u8, borrow: u8, table: Table) -> (u8, u8) {
    let (from, value) = (u32::from(from), u32::from(value));
    let rest = from.wrapping_sub(value).wrapping_sub(borrow.into());
    (rest as u8, table.flags(rest as u8) | carry_flags(from ^ value ^ rest))
}

#[derive(Clone, Copy)]
pub enum Operation {
    Add,
    Adc,
    Sub,
    Sbc,
    And,
    Xor,
    Or,
    Cp,
}

#[derive(Clone, Copy)]
pub enum Shift {
    Rlc,
    Rrc,
    Rl,
    Rr,
    Sla,
    Sra,
    /// Undocumented: shifts a 1 in.
    Sll,
    Srl,
}

impl Shift {
    #[inline(always)]
    fn from_bits(bits: u8) -> Self {
        use Shift::*;
        [Rlc, Rrc, Rl, Rr, Sla, Sra, Sll, Srl][usize::from(bits & 7)]
    }

    /// The result, and the bit shifted out.
    #[inline(always)]
    fn apply(self, value: u8, carry: u8) -> (u8, u8) {
        match self {
            Self::Rlc => (value.rotate_left(1), value >> 7),
            Self::Rrc => (value.rotate_right(1), value & 1),
            Self::Rl => (value << 1 | carry, value >> 7),
            Self::Rr => (value >> 1 | carry << 7, value & 1),
            Self::Sla => (value << 1, value >> 7),
            Self::Sra => (value >> 1 | value & 0x80, value & 1),
            Self::Sll => (value << 1 | 1, value >> 7),
            Self::Srl => (value >> 1, value & 1),
        }
    }
}

impl<B: Bus + ?Sized> Execution<'_, B> {
    #[inline(always)]
    pub fn set_flags(&mut self, flags: u8) {
        self.cpu.f = flags;
        self.last = Last::SetFlags;
    }

    #[inline(always)]
    pub fn carry(&self) -> u8 {
        self.cpu.f & CARRY
    }

    #[inline(always)]
    pub fn set_logic_flags_keeping_carry(&mut self, result: u8) {
        self.set_flags(logic_flags(result) | self.carry());
    }

    #[inline(always)]
    fn add(&mut self, value: u8, carry: u8) -> u8 {
        let (a, value) = (u32::from(self.cpu.a), u32::from(value));
        let sum = a + value + u32::from(carry);
        self.set_flags(result_flags(sum as u8) | carry_flags(a ^ value ^ sum));
        sum as u8
    }

    #[inline(always)]
    fn subtract(&mut self, from: u8, value: u8, borrow: u8) -> u8 {
        let (rest, flags) = difference(from, value, borrow, Table::Difference);
        self.set_flags(flags);
        rest
    }

    #[inline(always)]
    fn logic(&mut self, result: u8, half: u8) -> u8 {
        self.set_flags(logic_flags(result) | half);
        result
    }

    #[inline(always)]
    pub fn operate(&mut self, operation: Operation, source: Byte) {
        let value = self.get(source);
        let a = self.cpu.a;
        self.cpu.a = match operation {
            Operation::Add => self.add(value, 0),
            Operation::Adc => self.add(value, self.carry()),
            Operation::Sub => self.subtract(a, value, 0),
            Operation::Sbc => self.subtract(a, value, self.carry()),
            Operation::And => self.logic(a & value, HALF),
            Operation::Xor => self.logic(a ^ value, 0),
            Operation::Or => self.logic(a | value, 0),
            Operation::Cp => {
                self.set_flags(difference(a, value, 0, Table::Comparison).1 | value & COPIES);
                a
            }
        };
    }

    #[inline(always)]
    pub fn negate(&mut self) {
        self.cpu.a = self.subtract(0, self.cpu.a, 0);
    }

    #[inline(always)]
    pub fn increment(&mut self, operand: Byte) {
        let (value, place) = self.take(operand);
        let result = value.wrapping_add(1);
        self.set_flags(increment_flags(result) | self.carry());
        self.set(place, result);
    }

    #[inline(always)]
    pub fn decrement(&mut self, operand: Byte) {
        let (value, place) = self.take(operand);
        let result = value.wrapping_sub(1);
        self.set_flags(decrement_flags(result) | self.carry());
        self.set(place, result);
    }

    /// `INC rr` and `DEC rr`.
    #[inline(always)]
    pub fn adjust_word(&mut self, register: Word, by: i16) {
        self.idle_after_fetch(2);
        self.set_word(register, self.word(register).wrapping_add_signed(by));
    }

    /// Puts `operation(target, source)` in `target`, and gives the flags of that.
    #[inline(always)]
    fn word_sum(&mut self, target: Word, source: Word, operation: impl Fn(u32, u32) -> u32) -> u8 {
        self.idle_after_fetch(7);
        let (left, right) = (self.word(target), self.word(source));
        let result = operation(left.into(), right.into());
        self.cpu.memptr = left.wrapping_add(1);
        self.set_word(target, result as u16);
        high(result as u16) & (SIGN | COPIES)
            | when(result as u16 == 0, ZERO)
            | carry_flags((u32::from(left ^ right) ^ result) >> 8)
    }

    #[inline(always)]
    pub fn add_word(&mut self, target: Word, source: Word) {
        let flags = self.word_sum(target, source, |left, right| left + right);
        self.set_flags(self.cpu.f & (SIGN | ZERO | PARITY) | flags & (COPIES | HALF | CARRY));
    }

    #[inline(always)]
    pub fn add_word_with_carry(&mut self, source: Word) {
        let carry = u32::from(self.carry());
        let flags = self.word_sum(Word::Hl, source, |left, right| left + right + carry);
        self.set_flags(flags);
    }

    #[inline(always)]
    pub fn subtract_word_with_carry(&mut self, source: Word) {
        let borrow = u32::from(self.carry());
        let flags =
            self.word_sum(Word::Hl, source, |left, right| left.wrapping_sub(right + borrow));
        self.set_flags(flags | SUBTRACT);
    }

    #[inline(always)]
    pub fn rotate_a(&mut self, shift: Shift) {
        let (result, carry) = shift.apply(self.cpu.a, self.carry());
        self.cpu.a = result;
        self.set_flags(self.cpu.f & (SIGN | ZERO | PARITY) | result & COPIES | carry);
    }

    /// A shift, BIT, RES or SET, by the byte after CB. Gives what was stored, if anything.
    #[inline(always)]
    pub fn bit_operation(&mut self, opcode: u8, operand: Byte) -> Option<u8> {
        let (value, place) = self.take(operand);
        let bit = 1 << (opcode >> 3 & 7);
        let result = match opcode >> 6 {
            0 => {
                let (result, carry) = Shift::from_bits(opcode >> 3).apply(value, self.carry());
                self.set_flags(logic_flags(result) | carry);
                result
            }
            1 => {
                let shown = if let Byte::At(_) = place { high(self.cpu.memptr) } else { value };
                let tested = logic_flags(value & bit) & !COPIES;
                self.set_flags(tested | shown & COPIES | HALF | self.carry());
                return None;
            }
            2 => value & !bit,
            _ => value | bit,
        };
        self.set(place, result);
        Some(result)
    }

    /// RLD and RRD: `rotate` gives the new `(HL)` and A's new low digit.
    #[inline(always)]
    pub fn rotate_digits(&mut self, rotate: impl Fn(u8, u8) -> (u8, u8)) {
        let address = self.cpu.hl;
        let (stored, digit) = rotate(self.bus.read(address), self.cpu.a & 15);
        self.bus.idle(address, 4);
        self.bus.write(address, stored);
        self.cpu.a = self.cpu.a & 0xF0 | digit;
        self.cpu.memptr = address.wrapping_add(1);
        self.set_logic_flags_keeping_carry(self.cpu.a);
    }

    #[inline(always)]
    pub fn decimal_adjust(&mut self) {
        let (a, f) = (self.cpu.a, self.cpu.f);
        let carry = f & CARRY != 0 || a > 0x99;
        let correction = when(f & HALF != 0 || a & 15 > 9, 0x06) | when(carry, 0x60);
        let result =
            if f & SUBTRACT == 0 { a.wrapping_add(correction) } else { a.wrapping_sub(correction) };
        self.cpu.a = result;
        self.set_flags(logic_flags(result) | (a ^ result) & HALF | f & SUBTRACT | u8::from(carry));
    }

    #[inline(always)]
    pub fn complement(&mut self) {
        self.cpu.a = !self.cpu.a;
        self.set_flags(self.cpu.f & !COPIES | self.cpu.a & COPIES | HALF | SUBTRACT);
    }

    #[inline(always)]
    pub fn set_carry_flag(&mut self) {
        self.set_carry(CARRY);
    }

    #[inline(always)]
    pub fn complement_carry_flag(&mut self) {
        self.set_carry(if self.carry() == 0 { CARRY } else { HALF });
    }

    /// F's old copies survive unless the instruction before set the flags.
    #[inline(always)]
    fn set_carry(&mut self, half_and_carry: u8) {
        let copies = (when(!self.cpu.last.set_flags(), self.cpu.f) | self.cpu.a) & COPIES;
        self.set_flags(self.cpu.f & (SIGN | ZERO | PARITY) | copies | half_and_carry);
    }

    /// `LD A,I` and `LD A,R`.
    #[inline(always)]
    pub fn load_a_special(&mut self, value: u8) {
        self.idle_after_fetch(1);
        self.cpu.a = value;
        self.cpu.f = result_flags(value) | when(self.cpu.iff2, PARITY) | self.carry();
        self.last = Last::ReadIff2;
    }
}
