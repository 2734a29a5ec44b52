//! The table from bits 27 to 20 and 7 to 4 of an instruction to the function that runs it.
//!
//! Each kind of instruction is written once. The common kinds are compiled once for each value of
//! their control bits, so that no test of those bits is left to make at run time.

use super::{Arm, Bus, Exception, Instruction, Next, instruction::Class};

/// Runs an instruction, all but its last fetch.
type Handler<B> = fn(&mut Arm, &mut B, Instruction) -> Next;

#[inline(always)]
pub fn handler<B: Bus>(instruction: Instruction) -> Handler<B> {
    // The multiplication copies bits 7 to 4 to just below bit 20.
    let index = (instruction.0 & 0x0FF0_00F0).wrapping_mul(0x1001) >> 16 & 0xFFF;
    let table: &[Handler<B>; 4096] = const { &table::<B>() };
    table[index as usize]
}

/// A handler for each value of bits 24 to 20.
macro_rules! by_control_bits {
    ($handler:ident, $form:expr) => {
        by_control_bits!($handler, $form; 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22
            23 24 25 26 27 28 29 30 31)
    };
    ($handler:ident, $form:expr; $($bits:literal)*) => {
        [$($handler::<B, $form, $bits> as Handler<B>),*]
    };
}

// The forms of a second operand. Forms 0 to 3 are the four shifts by a constant.
const SHIFT_BY_REGISTER: u32 = 4;
const IMMEDIATE: u32 = 5;

const fn table<B: Bus>() -> [Handler<B>; 4096] {
    let processes = [
        by_control_bits!(process, 0),
        by_control_bits!(process, 1),
        by_control_bits!(process, 2),
        by_control_bits!(process, 3),
        by_control_bits!(process, SHIFT_BY_REGISTER),
        by_control_bits!(process, IMMEDIATE),
    ];
    let transfers = [by_control_bits!(transfer, 0), by_control_bits!(transfer, 1)];
    let mut table = [Arm::undefined as Handler<B>; 4096];
    let mut index = 0;
    while index < 4096 {
        let instruction = Instruction(index >> 4 << 20 | (index & 15) << 4);
        let control = instruction.field(20, 5) as usize;
        table[index as usize] = match instruction.class() {
            Class::Data => processes[form(instruction) as usize][control],
            Class::Multiply => Arm::multiply,
            Class::Swap => Arm::swap,
            Class::Transfer => transfers[instruction.field(25, 1) as usize][control],
            Class::Block if instruction.loads() => Arm::load_block,
            Class::Block => Arm::store_block,
            Class::Branch if instruction.links() => branch::<B, 1>,
            Class::Branch => branch::<B, 0>,
            Class::SoftwareInterrupt => |cpu, bus, _| cpu.take(bus, Exception::SoftwareInterrupt),
            Class::Coprocessor | Class::Undefined => Arm::undefined,
        };
        index += 1;
    }
    table
}

const fn form(instruction: Instruction) -> u32 {
    if instruction.has_immediate_operand() {
        IMMEDIATE
    } else if instruction.shifts_by_register() {
        SHIFT_BY_REGISTER
    } else {
        instruction.field(5, 2)
    }
}

fn process<B: Bus, const FORM: u32, const CONTROL: u32>(
    cpu: &mut Arm,
    bus: &mut B,
    instruction: Instruction,
) -> Next {
    let instruction = match FORM {
        IMMEDIATE => instruction.with_field(20, 6, 1 << 5 | CONTROL),
        SHIFT_BY_REGISTER => instruction.with_field(20, 6, CONTROL).with_field(4, 1, 1),
        shift => instruction.with_field(20, 6, CONTROL).with_field(4, 3, shift << 1),
    };
    cpu.process(bus, instruction)
}

fn transfer<B: Bus, const REGISTER_OFFSET: u32, const CONTROL: u32>(
    cpu: &mut Arm,
    bus: &mut B,
    instruction: Instruction,
) -> Next {
    cpu.transfer(bus, instruction.with_field(20, 6, REGISTER_OFFSET << 5 | CONTROL))
}

fn branch<B: Bus, const LINKS: u32>(cpu: &mut Arm, bus: &mut B, instruction: Instruction) -> Next {
    cpu.branch(bus, instruction.with_field(24, 1, LINKS))
}
