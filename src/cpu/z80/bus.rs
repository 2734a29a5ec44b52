//! What a Z80 is plugged into.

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

    /// 3 T-states.
    fn write(&mut self, address: u16, value: u8);

    /// Internal work, with `address` left on the bus.
    fn idle(&mut self, address: u16, t_states: u32);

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

    /// A shortcut that the bus may take: let the time of some whole turns pass, and say how many.
    fn skip_turns(&mut self, _delay: DelayLoop) -> u16 {
        0
    }

    /// A shortcut that the bus may take: move some of the bytes, in the time that the processor
    /// would, and say how many.
    fn copy_ahead(&mut self, _copy: BlockCopy) -> u16 {
        0
    }
}

/// A loop that only counts, about to begin a turn.
#[derive(Clone, Copy, Debug)]
pub struct DelayLoop {
    pub start: u16,
    pub bytes: u16,
    /// On the bus in some of its idle cycles.
    pub refresh: u16,
    /// For one turn with no waits.
    pub t_states: u32,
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
