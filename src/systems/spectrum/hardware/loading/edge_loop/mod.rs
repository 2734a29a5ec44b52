//! Hurries any loader from one edge of the signal to the next, with exactly the outcome of running it.
//!
//! A loader goes round a short loop until a read of the port sees an edge, and then takes a longer
//! passage back to that loop. Each is tried once in a sandbox, which notes what it depends on and
//! what it does. After that the turns of the loop are counted off, and the passage is a look-up.

mod memo;
mod passage;
mod registers;
mod role;
mod trace;
mod turn;

use self::{
    memo::{Circumstances, Memo},
    passage::{Ending, Passage},
    registers::{A, L, Registers},
    turn::Turn,
};
use crate::{
    cpu::z80::Z80,
    systems::spectrum::hardware::board::{Board, is_only_ula},
};

/// Both kinds of `IN` are this many bytes long.
pub const IN_LENGTH: u16 = 2;
/// The opcode of `IN A,(n)`.
const IN_A: u8 = 0xDB;

/// The outcomes of recent trials. Skipping is exact, so these are no part of the machine's state.
#[derive(Clone)]
pub struct EdgeLoops {
    turns: Memo<Turn>,
    passages: Memo<Passage>,
    /// The registers that the latest loop works with.
    working: Registers,
}

impl Board {
    /// At the end of a frame.
    pub fn review_edge_loops(&mut self) {
        if !self.switches.fast_load || self.deck.as_ref().is_none_or(|deck| !deck.is_running()) {
            self.edge_loops = None;
            return;
        }
        let loops = self.edge_loops.get_or_insert_with(|| {
            Box::new(EdgeLoops { turns: Memo::new(), passages: Memo::new(), working: 0 })
        });
        loops.turns.begin_frame();
        loops.passages.begin_frame();
    }

    /// For an `IN` that ends at `pc`, and whose port cycle is due at `time`. Gives the next
    /// instruction, or `None` if that cycle is still to come, and the time.
    #[inline(never)]
    pub fn hurry_loader(
        &mut self,
        cpu: &mut Z80,
        pc: u16,
        port: u16,
        time: u32,
    ) -> (Option<u16>, u32) {
        let is_allowed = is_only_ula(port)
            && self.input_log.is_off()
            && !self.memory.trdos_is_paged()
            && !self.memory.is_contended(u16::from(cpu.i) << 8);
        let Some(mut loops) = self.edge_loops.take_if(|_| is_allowed) else { return (None, time) };
        let mut loader = Loader { registers: registers::of(cpu), cpu, pc, port, time };
        let pause = std::mem::replace(&mut self.deadline, self.final_deadline);
        let has_read = loops.hurry(&mut loader, self);
        self.deadline = self.deadline.min(pause);
        registers::set(loader.cpu, loader.registers);
        self.edge_loops = Some(loops);
        (has_read.then_some(loader.pc), loader.time)
    }
}

/// The processor while it is being hurried.
pub struct Loader<'a> {
    /// Its PC and its eight-bit registers are out of date.
    cpu: &'a mut Z80,
    registers: Registers,
    pc: u16,
    /// That of the latest `IN`.
    port: u16,
    time: u32,
}

impl Loader<'_> {
    #[inline(always)]
    fn cpu_at(&self, pc: u16) -> Z80 {
        let mut cpu = Z80 { pc, ..*self.cpu };
        registers::set(&mut cpu, self.registers);
        cpu
    }
}

impl EdgeLoops {
    /// From just before a port cycle. Says whether it has left the loader between two instructions
    /// instead.
    #[inline(always)]
    fn hurry(&mut self, loader: &mut Loader, board: &mut Board) -> bool {
        let reads_into_a = board.memory.peek(loader.pc.wrapping_sub(IN_LENGTH)) == IN_A;
        loop {
            if let (Some(skimmer), Some(deck)) = (&mut board.skimmer, &mut board.deck) {
                let collected = skimmer.skim(deck, loader.pc, registers::get(loader.registers, L));
                loader.registers = registers::with(loader.registers, L, collected);
            }
            self.skip_turns(loader, board);
            if !reads_into_a {
                return false;
            }
            let [_, end] = board.contention.port_cycle(loader.time, board.port_holds(loader.port));
            let value = board.read_ula(loader.port, end - 1);
            loader.registers = registers::with(loader.registers, A, value);
            (loader.time, loader.cpu.memptr) = (end, loader.port.wrapping_add(1));
            if self.skip_passage(loader, board) != Some(Ending::BeforeRead) {
                return true;
            }
        }
    }

    #[inline(always)]
    fn skip_turns(&mut self, loader: &mut Loader, board: &mut Board) -> Option<()> {
        let (deck, port) = (board.deck.as_ref()?, loader.port);
        let [_, read] = board.contention.port_cycle(loader.time, board.port_holds(port));
        let edge = deck.next_edge();
        let port_value = board.ula_input(port, deck.level().filter(|_| read <= edge)?);
        let circumstances = Circumstances::new(board, loader.pc, [0, port_value.into()]);
        let turn = match self.turns.recall(board, circumstances, loader.registers) {
            Some(trial) => trial,
            None => {
                let start = loader.cpu_at(loader.pc.wrapping_sub(IN_LENGTH));
                let try_out = || Turn::try_out(&start, board, port_value);
                self.turns.search(board, circumstances, loader.registers, try_out)?
            }
        };
        let turn = self.turns.outcome(turn)?;
        self.working = turn.working;
        let (start, most) = (loader.time, board.listener.reads_to_spare_from(deck, read));
        let turns = turn.repeat(loader, board, read, edge, most)?;
        board.listener.skip_reads(deck, turns, loader.time - start);
        Some(())
    }

    #[inline(always)]
    fn skip_passage(&mut self, loader: &mut Loader, board: &mut Board) -> Option<Ending> {
        let working = Some(self.working).filter(|&it| it != 0 && loader.time < board.deadline)?;
        let circumstances = Circumstances::new(board, loader.pc, [loader.cpu.sp, loader.port]);
        let passage = match self.passages.recall(board, circumstances, loader.registers) {
            Some(trial) => trial,
            None => {
                let start = loader.cpu_at(loader.pc);
                let try_out = || Passage::try_out(&start, board, working);
                self.passages.search(board, circumstances, loader.registers, try_out)?
            }
        };
        self.passages.outcome(passage)?.take(loader, board)
    }
}
