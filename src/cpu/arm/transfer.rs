//! LDR, STR and SWP. One that aborts changes no register.

use super::{
    ADDRESS_MASK, Abort, Arm, Bus, Cycle, Exception, Instruction, Next, PC, Privilege, SP, Variant,
    Width,
};

impl Arm {
    #[inline(always)]
    pub(super) fn transfer<B: Bus>(&mut self, bus: &mut B, instruction: Instruction) -> Next {
        let (rn, rd, width) = (instruction.rn(), instruction.rd(), width(instruction));
        let (base, offset) = (self.registers[rn], self.offset(instruction));
        let moved = base.wrapping_add(offset);
        let (address, writes_back, privilege) =
            match (instruction.is_pre_indexed(), instruction.writes_back()) {
                (true, writes_back) => (moved, writes_back, self.status.privilege()),
                (false, false) => (base, true, self.status.privilege()),
                // LDRT and STRT.
                (false, true) => (base, true, Privilege::User),
            };
        if address > ADDRESS_MASK {
            return self.take(bus, Exception::Address);
        }
        let outcome = match instruction.loads() {
            true => load(bus, address, width, privilege),
            false => store(bus, address, self.read_late(rd), width, privilege).map(|()| 0),
        };
        let Ok(value) = outcome else { return self.take(bus, Exception::DataAbort) };
        if writes_back && rn != PC {
            self.registers[rn] = moved;
        }
        match instruction.loads() {
            true => self.finish_load(bus, instruction, value),
            false => Next::Fetch(Cycle::Nonsequential),
        }
    }

    #[inline(always)]
    fn offset(&self, instruction: Instruction) -> u32 {
        let size = if instruction.has_register_offset() {
            let (value, amount) = (self.with_status(instruction.rm()), instruction.shift_amount());
            instruction.shift().by_immediate(value, amount, self.status.carry()).0
        } else {
            instruction.field(0, 12)
        };
        if instruction.goes_up() { size } else { size.wrapping_neg() }
    }

    #[inline(always)]
    fn finish_load<B: Bus>(&mut self, bus: &mut B, instruction: Instruction, value: u32) -> Next {
        if instruction.rd() == PC {
            return self.load_pc(bus, value, instruction.rn() == SP);
        }
        self.registers[instruction.rd()] = value;
        Next::Fetch(Cycle::Merged)
    }

    #[inline(never)]
    fn load_pc<B: Bus>(&mut self, bus: &mut B, target: u32, from_stack: bool) -> Next {
        self.report_jump(bus, from_stack);
        bus.idle(1);
        self.jump(bus, target)
    }

    pub(super) fn swap<B: Bus>(&mut self, bus: &mut B, instruction: Instruction) -> Next {
        let (address, width) = (self.registers[instruction.rn()], width(instruction));
        if self.variant == Variant::Arm2 {
            return self.undefined(bus, instruction);
        } else if address > ADDRESS_MASK {
            return self.take(bus, Exception::Address);
        }
        let (new, privilege) = (self.read_late(instruction.rm()), self.status.privilege());
        let old = load(bus, address, width, privilege);
        match old.and_then(|old| store(bus, address, new, width, privilege).map(|()| old)) {
            Ok(old) => self.finish_load(bus, instruction, old),
            Err(Abort) => self.take(bus, Exception::DataAbort),
        }
    }
}

#[inline(always)]
fn width(instruction: Instruction) -> Width {
    if instruction.moves_byte() { Width::Byte } else { Width::Word }
}

/// A word from an unaligned address is rotated to bring the addressed byte to the bottom.
#[inline(always)]
fn load(bus: &mut impl Bus, at: u32, width: Width, privilege: Privilege) -> Result<u32, Abort> {
    let misalignment = if width == Width::Word { at & 3 } else { 0 };
    let value = bus.read(at - misalignment, width, Cycle::Nonsequential, privilege)?;
    Ok(value.rotate_right(8 * misalignment))
}

#[inline(always)]
fn store(
    bus: &mut impl Bus,
    address: u32,
    value: u32,
    width: Width,
    privilege: Privilege,
) -> Result<(), Abort> {
    let data = if width == Width::Byte { (value & 0xFF) * 0x0101_0101 } else { value };
    bus.write(address, data, width, Cycle::Nonsequential, privilege)
}
