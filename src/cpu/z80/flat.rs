//! A Z80 with 64K of RAM and nothing else, for exercisers and benchmarks.

use super::{Bus, FreeBus, MAX_RUN, Z80};

pub struct FlatMachine {
    pub cpu: Z80,
    pub memory: Box<[u8; 0x10000]>,
}

impl FlatMachine {
    /// With `program` at `origin`, about to start.
    pub fn new(origin: u16, program: &[u8]) -> Self {
        let mut memory = Box::new([0; 0x10000]);
        memory[origin.into()..][..program.len()].copy_from_slice(program);
        Self { cpu: Z80 { pc: origin, ..Z80::new() }, memory }
    }

    /// Runs for `t_states`, or until a HALT.
    pub fn run(&mut self, t_states: i64) {
        let mut board = FlatBoard { memory: &mut self.memory, left: t_states, pause: t_states };
        while board.left > 0 && !self.cpu.halted {
            board.pause = (board.left - i64::from(MAX_RUN)).max(0);
            self.cpu.run(FlatBus { left: board.left, board: &mut board });
        }
    }
}

struct FlatBoard<'a> {
    memory: &'a mut [u8; 0x10000],
    /// T-states.
    left: i64,
    /// The processor hands back when no more than this many are left.
    pause: i64,
}

struct FlatBus<'a, 'b> {
    board: &'a mut FlatBoard<'b>,
    left: i64,
}

impl FreeBus for FlatBus<'_, '_> {
    fn next_opcode(&mut self, pc: u16) -> Option<u8> {
        (self.left > self.board.pause).then(|| self.peek(pc))
    }

    fn end_fetch(&mut self) {
        self.left -= 4;
    }

    fn finish(self) {
        self.board.left = self.left;
    }
}

impl Bus for FlatBus<'_, '_> {
    fn fetch(&mut self, address: u16, _: u16) -> u8 {
        self.left -= 4;
        self.peek(address)
    }

    fn read(&mut self, address: u16) -> u8 {
        self.left -= 3;
        self.peek(address)
    }

    fn write(&mut self, address: u16, value: u8) {
        self.left -= 3;
        self.board.memory[usize::from(address)] = value;
    }

    fn idle(&mut self, _: u16, t_states: u32) {
        self.left -= i64::from(t_states);
    }

    fn input(&mut self, _: u16) -> u8 {
        self.left -= 4;
        0xFF
    }

    fn output(&mut self, _: u16, _: u8) {
        self.left -= 4;
    }

    fn peek(&self, address: u16) -> u8 {
        self.board.memory[usize::from(address)]
    }

    fn halt(&mut self) {
        self.board.pause = i64::MAX;
    }
}
