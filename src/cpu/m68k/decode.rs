//! From an opcode to an [`Instruction`], for the processor and the disassembler alike.

use std::sync::LazyLock;

use super::{
    instruction::{
        Instruction,
        Operand::{self, *},
        Operation::{self, *},
        Register,
    },
    size::Size::{self, *},
    status::Condition,
};

const OPCODES: usize = 1 << 16;

static TABLE: LazyLock<Box<[Instruction; OPCODES]>> = LazyLock::new(|| {
    let all: Vec<_> = (0..=u16::MAX).map(decode).collect();
    all.try_into().expect("there is an entry for every opcode")
});

#[inline(always)]
pub fn look_up(opcode: u16) -> &'static Instruction {
    &TABLE[usize::from(opcode)]
}

pub fn decode(word: u16) -> Instruction {
    let opcode = Opcode(word);
    let decoded = match word >> 12 {
        0x0 => immediate_or_bit(opcode),
        0x1 => move_data(opcode, Byte),
        0x2 => move_data(opcode, Long),
        0x3 => move_data(opcode, Word),
        0x4 => miscellaneous(opcode),
        0x5 => quick_or_conditional(opcode),
        0x6 => Some(branch(opcode)),
        0x7 if !opcode.bit(8) => Some(Moveq.of(Long, Quick(word as i8), opcode.upper_data())),
        0x8 => or_or_divide(opcode),
        0x9 => add_or_subtract(opcode, [Sub, Suba, Subx]),
        0xB => compare_or_eor(opcode),
        0xC => and_or_multiply(opcode),
        0xD => add_or_subtract(opcode, [Add, Adda, Addx]),
        0xE => shift(opcode),
        _ => None,
    };
    decoded.unwrap_or(Unassigned.alone())
}

/// A set of addressing modes, a bit each, from Dn in bit 0 to immediate in bit 11.
type Modes = u16;

const ANY: Modes = 0b1111_1111_1111;
const DATA: Modes = 0b1111_1111_1101;
const CONTROL: Modes = 0b0111_1110_0100;
const ALTERABLE: Modes = 0b0001_1111_1111;
const DATA_ALTERABLE: Modes = DATA & ALTERABLE;
const MEMORY_ALTERABLE: Modes = 0b0001_1111_1100;
const POST_INCREMENT: Modes = 1 << 3;
const PRE_DECREMENT: Modes = 1 << 4;
const IMMEDIATE: Modes = 1 << 11;

fn effective_address(mode: u16, field: u16, allowed: Modes) -> Option<Operand> {
    let register = Register::address(field);
    let in_order = [
        Direct(Register::data(field)),
        Direct(register),
        Indirect(register),
        PostIncrement(register),
        PreDecrement(register),
        Displaced(register),
        Indexed(register),
        AbsoluteShort,
        AbsoluteLong,
        PcDisplaced,
        PcIndexed,
        Immediate,
    ];
    let index = if mode < 7 { mode } else { 7 + field };
    (allowed >> index & 1 != 0).then(|| in_order[usize::from(index)])
}

/// An address register cannot be a byte operand.
fn at_size(size: Size, modes: Modes) -> Modes {
    if size == Byte { modes & DATA } else { modes }
}

#[derive(Clone, Copy)]
struct Opcode(u16);

impl Opcode {
    fn bit(self, number: u32) -> bool {
        self.0 >> number & 1 != 0
    }

    /// Three bits, from `lowest` up.
    fn field(self, lowest: u32) -> u16 {
        self.0 >> lowest & 7
    }

    fn size(self) -> Option<Size> {
        [Byte, Word, Long].get(usize::from(self.field(6) & 3)).copied()
    }

    fn word_or_long(self, bit: u32) -> Size {
        if self.bit(bit) { Long } else { Word }
    }

    fn operand(self, allowed: Modes) -> Option<Operand> {
        effective_address(self.field(3), self.field(0), allowed)
    }

    fn lower_data(self) -> Operand {
        Direct(Register::data(self.0))
    }

    fn lower_address(self) -> Operand {
        Direct(Register::address(self.0))
    }

    fn upper_data(self) -> Operand {
        Direct(Register::data(self.field(9)))
    }

    fn upper_address(self) -> Operand {
        Direct(Register::address(self.field(9)))
    }

    fn one_to_eight(self) -> Operand {
        Quick((self.field(9) as i8 + 7) % 8 + 1)
    }

    fn condition(self) -> Condition {
        Condition((self.0 >> 8) as u8 & 15)
    }

    fn address_pair(self, mode: fn(Register) -> Operand) -> (Operand, Operand) {
        (mode(Register::address(self.0)), mode(Register::address(self.field(9))))
    }

    /// Whether this has the form of ADDX and ABCD: Dy,Dx or -(Ay),-(Ax).
    fn is_extended(self) -> bool {
        self.bit(8) && self.field(3) < 2
    }
}

impl Operation {
    fn of(self, size: Size, source: Operand, destination: Operand) -> Instruction {
        Instruction { operation: self, size, source, destination, condition: Condition::TRUE }
    }

    fn on(self, size: Size, destination: Operand) -> Instruction {
        self.of(size, Absent, destination)
    }

    fn alone(self) -> Instruction {
        self.on(Word, Absent)
    }
}

fn immediate_or_bit(opcode: Opcode) -> Option<Instruction> {
    if opcode.bit(8) && opcode.field(3) == 1 {
        let (memory, register) = (Displaced(Register::address(opcode.0)), opcode.upper_data());
        let (from, to) = if opcode.bit(7) { (register, memory) } else { (memory, register) };
        return Some(Movep.of(opcode.word_or_long(6), from, to));
    }
    if opcode.bit(8) {
        return bit_operation(opcode, opcode.upper_data(), DATA);
    }
    let (operation, on_status) = match opcode.field(9) {
        0 => (Or, Some(OrStatus)),
        1 => (And, Some(AndStatus)),
        2 => (Sub, None),
        3 => (Add, None),
        4 => return bit_operation(opcode, Immediate, DATA & !IMMEDIATE),
        5 => (Eor, Some(EorStatus)),
        6 => (Cmp, None),
        _ => return None,
    };
    Some(match opcode.0 as u8 {
        0x3C => on_status?.of(Byte, Immediate, Ccr),
        0x7C => on_status?.of(Word, Immediate, Sr),
        _ => operation.of(opcode.size()?, Immediate, opcode.operand(DATA_ALTERABLE)?),
    })
}

fn bit_operation(opcode: Opcode, number: Operand, testable: Modes) -> Option<Instruction> {
    let operation = [Btst, Bchg, Bclr, Bset][usize::from(opcode.field(6) & 3)];
    let target = opcode.operand(if operation == Btst { testable } else { DATA_ALTERABLE })?;
    Some(operation.of(Byte, number, target))
}

fn move_data(opcode: Opcode, size: Size) -> Option<Instruction> {
    let source = opcode.operand(at_size(size, ANY))?;
    let destination =
        effective_address(opcode.field(6), opcode.field(9), at_size(size, ALTERABLE))?;
    Some(if opcode.field(6) == 1 { Movea } else { Move }.of(size, source, destination))
}

fn miscellaneous(opcode: Opcode) -> Option<Instruction> {
    let unary =
        |operation: Operation, size| Some(operation.on(size, opcode.operand(DATA_ALTERABLE)?));
    let is_register = opcode.field(3) == 0;
    let list_size = opcode.word_or_long(6);
    Some(match (opcode.field(9), opcode.field(6)) {
        (_, 6) => Chk.of(Word, opcode.operand(DATA)?, opcode.upper_data()),
        (_, 7) => Lea.of(Long, opcode.operand(CONTROL)?, opcode.upper_address()),
        (0, 0..=2) => unary(Negx, opcode.size()?)?,
        (0, 3) => MoveFromSr.of(Word, Sr, opcode.operand(DATA_ALTERABLE)?),
        (1, 0..=2) => unary(Clr, opcode.size()?)?,
        (2, 0..=2) => unary(Neg, opcode.size()?)?,
        (2, 3) => MoveToStatus.of(Word, opcode.operand(DATA)?, Ccr),
        (3, 0..=2) => unary(Not, opcode.size()?)?,
        (3, 3) => MoveToStatus.of(Word, opcode.operand(DATA)?, Sr),
        (4, 0) => unary(Nbcd, Byte)?,
        (4, 1) if is_register => Swap.on(Long, opcode.lower_data()),
        (4, 1) => Pea.of(Long, opcode.operand(CONTROL)?, Absent),
        (4, 2 | 3) if is_register => Ext.on(list_size, opcode.lower_data()),
        (4, 2 | 3) => {
            let destination = opcode.operand(CONTROL & ALTERABLE | PRE_DECREMENT)?;
            StoreMultiple.of(list_size, RegisterList, destination)
        }
        (5, 0..=2) => unary(Tst, opcode.size()?)?,
        (5, 3) if opcode.0 == 0x4AFC => Illegal.alone(),
        (5, 3) => unary(Tas, Byte)?,
        (6, 2 | 3) => {
            LoadMultiple.of(list_size, opcode.operand(CONTROL | POST_INCREMENT)?, RegisterList)
        }
        (7, 1) => system(opcode)?,
        (7, 2) => Jsr.on(Long, opcode.operand(CONTROL)?),
        (7, 3) => Jmp.on(Long, opcode.operand(CONTROL)?),
        _ => return None,
    })
}

fn system(opcode: Opcode) -> Option<Instruction> {
    Some(match opcode.0 {
        0x4E40..=0x4E4F => Trap.of(Word, Quick(opcode.0 as i8 & 15), Absent),
        0x4E50..=0x4E57 => Link.of(Word, opcode.lower_address(), Immediate),
        0x4E58..=0x4E5F => Unlk.on(Long, opcode.lower_address()),
        0x4E60..=0x4E67 => MoveUsp.of(Long, opcode.lower_address(), Usp),
        0x4E68..=0x4E6F => MoveUsp.of(Long, Usp, opcode.lower_address()),
        0x4E70 => Reset.alone(),
        0x4E71 => Nop.alone(),
        0x4E72 => Stop.of(Word, Immediate, Absent),
        0x4E73 => Rte.alone(),
        0x4E75 => Rts.alone(),
        0x4E76 => Trapv.alone(),
        0x4E77 => Rtr.alone(),
        _ => return None,
    })
}

fn quick_or_conditional(opcode: Opcode) -> Option<Instruction> {
    let on_address_register = opcode.field(3) == 1;
    let Some(size) = opcode.size() else {
        let instruction = if on_address_register {
            Dbcc.of(Word, opcode.lower_data(), Relative(0))
        } else {
            Scc.on(Byte, opcode.operand(DATA_ALTERABLE)?)
        };
        return Some(Instruction { condition: opcode.condition(), ..instruction });
    };
    let operation = match (opcode.bit(8), on_address_register) {
        (false, false) => Add,
        (false, true) => Adda,
        (true, false) => Sub,
        (true, true) => Suba,
    };
    Some(operation.of(size, opcode.one_to_eight(), opcode.operand(at_size(size, ALTERABLE))?))
}

fn branch(opcode: Opcode) -> Instruction {
    let (condition, displacement) = (opcode.condition(), opcode.0 as i8);
    let operation = if condition == Condition::FALSE { Bsr } else { Bcc };
    let size = if displacement == 0 { Word } else { Byte };
    Instruction { condition, ..operation.on(size, Relative(displacement)) }
}

/// `<ea>,Dn` or `Dn,<ea>`.
fn either_way(opcode: Opcode, operation: Operation, sources: Modes) -> Option<Instruction> {
    let (size, register) = (opcode.size()?, opcode.upper_data());
    Some(if opcode.bit(8) {
        operation.of(size, register, opcode.operand(MEMORY_ALTERABLE)?)
    } else {
        operation.of(size, opcode.operand(at_size(size, sources))?, register)
    })
}

fn extended(opcode: Opcode, operation: Operation, size: Size) -> Instruction {
    let (source, destination) = if opcode.bit(3) {
        opcode.address_pair(PreDecrement)
    } else {
        (opcode.lower_data(), opcode.upper_data())
    };
    operation.of(size, source, destination)
}

fn to_address_register(opcode: Opcode, operation: Operation) -> Option<Instruction> {
    Some(operation.of(opcode.word_or_long(8), opcode.operand(ANY)?, opcode.upper_address()))
}

fn or_or_divide(opcode: Opcode) -> Option<Instruction> {
    match opcode.field(6) {
        3 => Some(Divu.of(Word, opcode.operand(DATA)?, opcode.upper_data())),
        7 => Some(Divs.of(Word, opcode.operand(DATA)?, opcode.upper_data())),
        4 if opcode.is_extended() => Some(extended(opcode, Sbcd, Byte)),
        _ => either_way(opcode, Or, DATA),
    }
}

fn and_or_multiply(opcode: Opcode) -> Option<Instruction> {
    match (opcode.field(6), opcode.field(3)) {
        (3, _) => Some(Mulu.of(Word, opcode.operand(DATA)?, opcode.upper_data())),
        (7, _) => Some(Muls.of(Word, opcode.operand(DATA)?, opcode.upper_data())),
        (4, 0 | 1) => Some(extended(opcode, Abcd, Byte)),
        (5, 0) => Some(Exg.of(Long, opcode.upper_data(), opcode.lower_data())),
        (5, 1) => Some(Exg.of(Long, opcode.upper_address(), opcode.lower_address())),
        (6, 1) => Some(Exg.of(Long, opcode.upper_data(), opcode.lower_address())),
        _ => either_way(opcode, And, DATA),
    }
}

fn add_or_subtract(
    opcode: Opcode,
    [plain, on_address, with_extend]: [Operation; 3],
) -> Option<Instruction> {
    match opcode.size() {
        None => to_address_register(opcode, on_address),
        Some(size) if opcode.is_extended() => Some(extended(opcode, with_extend, size)),
        Some(_) => either_way(opcode, plain, ANY),
    }
}

fn compare_or_eor(opcode: Opcode) -> Option<Instruction> {
    match opcode.size() {
        None => to_address_register(opcode, Cmpa),
        Some(_) if !opcode.bit(8) => either_way(opcode, Cmp, ANY),
        Some(size) if opcode.field(3) == 1 => {
            let (source, destination) = opcode.address_pair(PostIncrement);
            Some(Cmpm.of(size, source, destination))
        }
        Some(size) => Some(Eor.of(size, opcode.upper_data(), opcode.operand(DATA_ALTERABLE)?)),
    }
}

fn shift(opcode: Opcode) -> Option<Instruction> {
    const RIGHT_AND_LEFT: [[Operation; 2]; 4] = [[Asr, Asl], [Lsr, Lsl], [Roxr, Roxl], [Ror, Rol]];
    let operation = |kind| Some(RIGHT_AND_LEFT.get(usize::from(kind))?[usize::from(opcode.bit(8))]);
    let Some(size) = opcode.size() else {
        return Some(operation(opcode.field(9))?.on(Word, opcode.operand(MEMORY_ALTERABLE)?));
    };
    let count = if opcode.bit(5) { opcode.upper_data() } else { opcode.one_to_eight() };
    Some(operation(opcode.field(3) & 3)?.of(size, count, opcode.lower_data()))
}
