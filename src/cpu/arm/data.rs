//! Data processing, multiplication and branches.

use super::{Arm, Bus, Cycle, Instruction, LINK, Next, PC, PC_MASK};
use crate::cpu::Flow;

impl Arm {
    #[inline(always)]
    pub(super) fn process<B: Bus>(&mut self, bus: &mut B, instruction: Instruction) -> Next {
        let (operation, carry) = (instruction.operation(), self.status.carry());
        let (first, (second, shifter_carry)) = self.operands(instruction, carry);
        let (result, adder) = operation.apply(first, second, carry);
        let next = if instruction.shifts_by_register() { Cycle::Merged } else { Cycle::Sequential };
        if instruction.rd() == PC {
            return self.process_into_r15(bus, instruction, result, next);
        }
        if instruction.sets_flags() {
            let (carry, overflow) = adder.unwrap_or((shifter_carry, self.status.overflow()));
            self.status.set_flags(result, carry, overflow);
        }
        if !operation.is_comparison() {
            self.registers[instruction.rd()] = result;
        }
        Next::Fetch(next)
    }

    /// Rn, and the shifter's result and carry.
    #[inline(always)]
    fn operands(&self, instruction: Instruction, carry: bool) -> (u32, (u32, bool)) {
        let (rn, rm, shift) = (instruction.rn(), instruction.rm(), instruction.shift());
        if instruction.has_immediate_operand() {
            let value = instruction.immediate_operand();
            let carry = if instruction.field(8, 4) == 0 { carry } else { value >> 31 != 0 };
            (self.registers[rn], (value, carry))
        } else if instruction.shifts_by_register() {
            let first = self.read_late(rn) & if rn == PC { PC_MASK } else { !0 };
            (first, shift.by(self.read_late(rm), self.registers[instruction.rs()] & 0xFF, carry))
        } else {
            let amount = instruction.shift_amount();
            (self.registers[rn], shift.by_immediate(self.with_status(rm), amount, carry))
        }
    }

    /// With S the result is the status too. A comparison, such as TEQP, writes only the status.
    #[inline(never)]
    fn process_into_r15<B: Bus>(
        &mut self,
        bus: &mut B,
        instruction: Instruction,
        result: u32,
        next: Cycle,
    ) -> Next {
        let operation = instruction.operation();
        if !operation.is_comparison() {
            let uses_link = match operation.is_move() {
                true => !instruction.has_immediate_operand() && instruction.rm() == LINK,
                false => instruction.rn() == LINK,
            };
            self.report_jump(bus, uses_link);
        }
        if instruction.sets_flags() {
            self.set_status(self.status.written(result));
        }
        if operation.is_comparison() {
            return Next::Fetch(next);
        } else if next == Cycle::Merged {
            bus.idle(1);
        }
        self.jump(bus, result)
    }

    /// A jump is a call if R14 has been pointed just past it, as by `MOV R14,PC`.
    #[inline(always)]
    pub(super) fn report_jump<B: Bus>(&self, bus: &mut B, looks_like_return: bool) {
        let return_address = self.return_address();
        if self.registers[LINK] & PC_MASK == return_address {
            bus.flow(Flow::Call { return_address });
        } else if looks_like_return {
            bus.flow(Flow::Return);
        }
    }

    /// Booth's algorithm takes two bits of Rs in each I cycle, and stops when none are left.
    pub(super) fn multiply<B: Bus>(&mut self, bus: &mut B, instruction: Instruction) -> Next {
        let (destination, multiplier) = (instruction.rn(), self.registers[instruction.rs()]);
        let start = if instruction.accumulates() { self.with_status(instruction.rd()) } else { 0 };
        let cycles = ((32 - multiplier.leading_zeros()) / 2 + 1).min(16);
        let result = match instruction.rm() {
            rm if rm == destination => multiply_in_place(start, multiplier),
            rm => self.read_late(rm).wrapping_mul(multiplier).wrapping_add(start),
        };
        if destination != PC {
            self.registers[destination] = result;
        }
        if instruction.sets_flags() {
            self.status.set_flags(result, self.status.carry(), self.status.overflow());
        }
        bus.idle(cycles - 1);
        Next::Fetch(Cycle::Merged)
    }

    #[inline(always)]
    pub(super) fn branch<B: Bus>(&mut self, bus: &mut B, instruction: Instruction) -> Next {
        if instruction.links() {
            let return_address = self.return_address();
            self.registers[LINK] = return_address | self.status.bits();
            bus.flow(Flow::Call { return_address });
        }
        self.jump(bus, self.registers[PC].wrapping_add(instruction.branch_offset()))
    }
}

/// With Rd the same as Rm, each cycle takes the sum so far as the multiplicand.
#[cold]
fn multiply_in_place(start: u32, multiplier: u32) -> u32 {
    (0..32).step_by(2).fold(start, |sum, place| {
        let bits = (u64::from(multiplier) << 1 >> place) as u32;
        let digit = ((bits & 1) + (bits >> 1 & 1)).wrapping_sub(bits >> 1 & 2);
        sum.wrapping_add((sum << place).wrapping_mul(digit))
    })
}
