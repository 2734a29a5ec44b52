//! What a Z80 is plugged into.

use super::Z80;
use crate::cpu::Flow;

/// Each cycle takes the stated number of T-states, plus whatever the machine makes it wait.
pub trait Bus {
    /// 4 T-states, the last two with `refresh` on the address bus.
    fn fetch(&mut self, address: u16, refresh: u16) -> u8;

    /// 3 T-states.
    fn read(&mut self, address: u16) -> u8;

    /// A read of a byte that belongs to the instruction.
    #[inline(always)]
    fn read_operand(&mut self, address: u16) -> u8 {
        self.read(address)
    }

    /// The operand of a relative jump that is taken, or of `(IX+d)`. Adding it takes 5 T-states more.
    #[inline(always)]
    fn read_displacement(&mut self, address: u16) -> u8 {
        let value = self.read_operand(address);
        self.idle(address, 5);
        value
    }

    /// Two reads, the low byte first.
    #[inline(always)]
    fn read_word(&mut self, address: u16) -> u16 {
        u16::from_le_bytes([self.read(address), self.read(address.wrapping_add(1))])
    }

    #[inline(always)]
    fn read_operand_word(&mut self, address: u16) -> u16 {
        u16::from_le_bytes([self.read_operand(address), self.read_operand(address.wrapping_add(1))])
    }

    /// 3 T-states.
    fn write(&mut self, address: u16, value: u8);

    /// Two writes, the low byte first.
    #[inline(always)]
    fn write_word(&mut self, address: u16, value: u16) {
        let [low, high] = value.to_le_bytes();
        self.write(address, low);
        self.write(address.wrapping_add(1), high);
    }

    /// Two writes, the high byte first.
    #[inline(always)]
    fn push_word(&mut self, address: u16, value: u16) {
        let [low, high] = value.to_le_bytes();
        self.write(address.wrapping_add(1), high);
        self.write(address, low);
    }

    /// Internal work, with `address` left on the bus.
    fn idle(&mut self, address: u16, t_states: u32);

    /// The same with I and R on the bus. These are seldom in contended memory.
    #[inline(always)]
    fn idle_on_refresh(&mut self, address: u16, t_states: u32) {
        self.idle(address, t_states);
    }

    /// I has been changed to `page`.
    fn move_refresh(&mut self, _page: u8) {}

    /// 4 T-states.
    fn input(&mut self, port: u16) -> u8;

    /// 4 T-states.
    fn output(&mut self, port: u16, value: u8);

    /// 6 T-states, giving the byte that the interrupting device puts on the bus.
    fn acknowledge(&mut self) -> u8 {
        0xFF
    }

    /// Memory as it is, with no cycle.
    fn peek(&self, address: u16) -> u8;

    /// The HALT pin has gone active.
    fn halt(&mut self) {}

    /// For a debugger; it takes no time.
    #[inline(always)]
    fn flow(&mut self, _flow: Flow) {}

    /// A shortcut that the bus may take: let the time of some whole turns pass, and say how many.
    fn skip_turns(&mut self, _delay: DelayLoop) -> u16 {
        0
    }

    /// A shortcut that the bus may take just before the port cycle of an `IN` that ends at `pc`:
    /// finish it and some more instructions, and say where they lead. Otherwise it may only carry
    /// out whole turns of a loop that leads back to the same cycle.
    #[inline(always)]
    fn run_ahead(&mut self, _cpu: &mut Z80, _pc: u16, _port: u16) -> Option<u16> {
        None
    }

    /// A shortcut that the bus may take: move some of the bytes, in the time that the processor
    /// would, and say how many.
    fn copy_ahead(&mut self, _copy: BlockCopy) -> u16 {
        0
    }
}

/// The loops that only count. Each is some one-byte instructions, of which the last is the opcode
/// of a jump, and that jump's operand.
#[derive(Clone, Copy, Debug)]
pub enum Delay {
    /// `DJNZ $`
    Djnz,
    /// `DEC A : JR NZ,$-1`, with any register.
    Byte,
    /// `DEC BC : LD A,B : OR C : JR NZ,$-3`, with any pair and its halves in either order.
    Word,
    /// The same with `JP NZ`.
    WordWithJp,
}

impl Delay {
    pub const ALL: [Self; 4] = [Self::Djnz, Self::Byte, Self::Word, Self::WordWithJp];

    #[inline(always)]
    pub fn instructions(self) -> u16 {
        [1, 2, 4, 4][self as usize]
    }

    /// In the jump.
    #[inline(always)]
    pub fn operand_bytes(self) -> u16 {
        [1, 1, 1, 2][self as usize]
    }

    /// With the refresh address on the bus, after the first fetch.
    #[inline(always)]
    pub fn idle_t_states(self) -> u32 {
        [1, 0, 2, 2][self as usize]
    }

    /// With the operand's address on the bus, as the jump is taken.
    #[inline(always)]
    pub fn jump_t_states(self) -> u32 {
        [5, 5, 5, 0][self as usize]
    }

    /// For one turn with no waits.
    #[inline(always)]
    pub fn t_states(self) -> u32 {
        let reads = 4 * self.instructions() + 3 * self.operand_bytes();
        u32::from(reads) + self.idle_t_states() + self.jump_t_states()
    }
}

/// A delay, about to begin a turn.
#[derive(Clone, Copy, Debug)]
pub struct DelayLoop {
    pub delay: Delay,
    pub start: u16,
    pub refresh: u16,
    /// How many more turns end by jumping back.
    pub turns: u16,
}

/// An LDIR or LDDR, about to move a byte.
#[derive(Clone, Copy, Debug)]
pub struct BlockCopy {
    pub instruction: u16,
    pub from: u16,
    pub to: u16,
    /// 1 or -1.
    pub direction: i16,
    /// How many more bytes end with the instruction repeating.
    pub turns: u16,
}
