//! An instruction, as far as its first word tells.

use super::{size::Size, status::Condition};

/// Eight bytes, so that the table of all 65,536 is quick to index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(8))]
pub struct Instruction {
    pub operation: Operation,
    pub size: Size,
    pub source: Operand,
    pub destination: Operand,
    pub condition: Condition,
}

/// D0 to D7, then A0 to A7.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register(pub u8);

impl Register {
    pub const SP: Self = Self(15);
    pub const NAMES: [&str; 16] = [
        "D0", "D1", "D2", "D3", "D4", "D5", "D6", "D7", "A0", "A1", "A2", "A3", "A4", "A5", "A6",
        "A7",
    ];

    pub fn data(field: u16) -> Self {
        Self(field as u8 & 7)
    }

    pub fn address(field: u16) -> Self {
        Self(field as u8 & 7 | 8)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0 & 15)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Direct(Register),
    /// A number inside the opcode.
    Quick(i8),
    Indirect(Register),
    PostIncrement(Register),
    PreDecrement(Register),
    Displaced(Register),
    Indexed(Register),
    AbsoluteShort,
    AbsoluteLong,
    PcDisplaced,
    PcIndexed,
    Immediate,
    /// A branch's displacement; zero stands for one in the next word.
    Relative(i8),
    /// MOVEM's mask, in the next word.
    RegisterList,
    Ccr,
    Sr,
    Usp,
    Absent,
}

impl Operand {
    /// The operand's register. It is asked for only where the decoder guarantees one.
    #[inline(always)]
    pub fn register(self) -> Register {
        match self {
            Self::Direct(register)
            | Self::Indirect(register)
            | Self::PostIncrement(register)
            | Self::PreDecrement(register)
            | Self::Displaced(register)
            | Self::Indexed(register) => register,
            _ => Register(0),
        }
    }

    /// The number inside the opcode, under the same guarantee.
    #[inline(always)]
    pub fn number(self) -> i8 {
        match self {
            Self::Quick(number) | Self::Relative(number) => number,
            _ => 0,
        }
    }

    #[inline(always)]
    pub fn is_in_memory(self) -> bool {
        !matches!(self, Self::Direct(_) | Self::Quick(_) | Self::Immediate)
    }

    #[inline(always)]
    pub fn is_indexed(self) -> bool {
        matches!(self, Self::Indexed(_) | Self::PcIndexed)
    }
}

macro_rules! operations {
    ($($name:ident $mnemonic:literal)*) => {
        /// Immediate and quick forms are told apart by their source operand.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Operation { $($name),* }

        impl Operation {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub fn mnemonic(self) -> &'static str {
                match self { $(Self::$name => $mnemonic),* }
            }
        }
    };
}

operations! {
    Move "MOVE" Movea "MOVEA" Moveq "MOVEQ" Movep "MOVEP" LoadMultiple "MOVEM" StoreMultiple "MOVEM"
    Lea "LEA" Pea "PEA" Exg "EXG" Swap "SWAP" Ext "EXT" Link "LINK" Unlk "UNLK"

    Add "ADD" Sub "SUB" Cmp "CMP" And "AND" Or "OR" Eor "EOR"
    Adda "ADDA" Suba "SUBA" Cmpa "CMPA" Cmpm "CMPM" Addx "ADDX" Subx "SUBX" Abcd "ABCD" Sbcd "SBCD"
    Neg "NEG" Negx "NEGX" Nbcd "NBCD" Not "NOT" Clr "CLR" Tst "TST" Tas "TAS" Scc "S"
    Mulu "MULU" Muls "MULS" Divu "DIVU" Divs "DIVS"

    Asl "ASL" Asr "ASR" Lsl "LSL" Lsr "LSR" Rol "ROL" Ror "ROR" Roxl "ROXL" Roxr "ROXR"
    Btst "BTST" Bchg "BCHG" Bclr "BCLR" Bset "BSET"

    Bcc "B" Bsr "BSR" Dbcc "DB" Jmp "JMP" Jsr "JSR" Rts "RTS" Rtr "RTR" Nop "NOP"

    MoveFromSr "MOVE" MoveToStatus "MOVE" MoveUsp "MOVE"
    AndStatus "AND" OrStatus "OR" EorStatus "EOR"
    Rte "RTE" Stop "STOP" Reset "RESET" Chk "CHK" Trap "TRAP" Trapv "TRAPV"
    Illegal "ILLEGAL" Unassigned "DC"
}
