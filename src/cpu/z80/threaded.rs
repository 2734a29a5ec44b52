//! Running freely, as threaded code: each opcode is compiled to a function of its own, whose last
//! act is to call the next one's. An optimising build makes those calls jumps, with PC and the bus
//! in the host's registers throughout.

use std::{hint::cold_path, marker::PhantomData};

use super::{
    Bus, Delay, Z80,
    execution::Execution,
    opcodes::{Next, Opcode, Page},
};

/// In T-states. The language does not promise those jumps, so a run is kept short enough for the
/// stack to hold a call for each instruction.
pub const MAX_RUN: u32 = if cfg!(unoptimised) { 256 } else { 12_000 };

/// A bus of at most two words, which is handed from each instruction to the next.
pub trait FreeBus: Bus + Sized {
    /// The fetch that begins the instruction at `pc`, or `None` to end the run instead. That must
    /// come after [`halt`](Bus::halt), and within [`MAX_RUN`].
    fn next_opcode(&mut self, pc: u16) -> Option<u8>;

    /// As [`next_opcode`](Self::next_opcode), if that is the usual quick case. This one is compiled
    /// into every opcode's function.
    #[inline(always)]
    fn next_opcode_quickly(&mut self, pc: u16) -> Option<u8> {
        self.next_opcode(pc)
    }

    /// The run is over.
    fn finish(self);
}

impl Z80 {
    /// Runs instructions for as long as the bus lets it, from a state that is not halted.
    #[inline(always)]
    pub fn run(&mut self, bus: impl FreeBus) {
        let pc = self.pc;
        #[cfg(not(target_family = "wasm"))]
        next_instruction(self, bus, pc);
        #[cfg(target_family = "wasm")]
        in_a_loop(self, bus, pc);
    }
}

/// WebAssembly makes no jumps of calls, and a browser does not say how deep its stack is.
#[cfg(target_family = "wasm")]
fn in_a_loop(cpu: &mut Z80, mut bus: impl FreeBus, pc: u16) {
    let mut execution = Execution::new(cpu, &mut bus, pc);
    while let Some(first_byte) = execution.bus.next_opcode(execution.pc) {
        execution.cpu.count_fetches(1);
        execution.pc = execution.pc.wrapping_add(1);
        execution.execute_instruction(first_byte);
    }
    cpu.pc = execution.pc;
    bus.finish();
}

#[inline(always)]
fn next_instruction<B: FreeBus>(cpu: &mut Z80, mut bus: B, pc: u16) {
    match bus.next_opcode_quickly(pc) {
        Some(opcode) => begin(cpu, bus, pc, opcode),
        None => next_instruction_slowly(cpu, bus, pc),
    }
}

#[inline(never)]
fn next_instruction_slowly<B: FreeBus>(cpu: &mut Z80, mut bus: B, pc: u16) {
    let Some(opcode) = bus.next_opcode(pc) else {
        cold_path();
        cpu.pc = pc;
        return bus.finish();
    };
    begin(cpu, bus, pc, opcode);
}

#[inline(always)]
fn begin<B: FreeBus>(cpu: &mut Z80, bus: B, pc: u16, opcode: u8) {
    cpu.count_fetches(1);
    Handlers::of(Opcode(Page::Unprefixed, opcode))(cpu, bus, pc.wrapping_add(1));
}

fn handle<B: FreeBus, const PAGE: usize, const OPCODE: u8>(cpu: &mut Z80, mut bus: B, pc: u16) {
    let mut execution = Execution::new(cpu, &mut bus, pc);
    match (execution.execute(Opcode(const { PAGES[PAGE] }, OPCODE)), execution.pc) {
        (Next::Instruction, pc) => next_instruction(cpu, bus, pc),
        (Next::Opcode(opcode), pc) => Handlers::of(opcode)(cpu, bus, pc),
        (Next::Delay(delay), pc) => Handlers::DELAYS[delay as usize](cpu, bus, pc),
    }
}

/// Kept out of the jumps' own functions, which then need fewer of the host's registers.
#[inline(never)]
fn skip_delay<B: FreeBus, const DELAY: usize>(cpu: &mut Z80, mut bus: B, pc: u16) {
    Execution::new(cpu, &mut bus, pc).skip_delay(const { Delay::ALL[DELAY] });
    next_instruction(cpu, bus, pc);
}

const PAGES: [Page; 6] = [Page::Unprefixed, Page::Cb, Page::Ed, Page::Ix, Page::Iy, Page::IndexCb];

type Handler<B> = fn(&mut Z80, B, u16);

/// A page's handlers, by the opcode's two hex digits.
macro_rules! page {
    ($page:literal) => { page!($page, [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15]) };
    ($page:literal, $digits:tt) => { page!($page, $digits, $digits) };
    ($page:literal, [$($high:literal)*], $lows:tt) => { [$(page!($page, $high, $lows)),*] };
    ($page:literal, $high:literal, [$($low:literal)*]) => {
        [$(handle::<B, $page, { $high << 4 | $low }>),*]
    };
}

struct Handlers<B>(PhantomData<B>);

impl<B: FreeBus> Handlers<B> {
    const ALL: [[[Handler<B>; 16]; 16]; PAGES.len()] =
        [page!(0), page!(1), page!(2), page!(3), page!(4), page!(5)];
    const DELAYS: [Handler<B>; Delay::ALL.len()] =
        [skip_delay::<B, 0>, skip_delay::<B, 1>, skip_delay::<B, 2>, skip_delay::<B, 3>];

    #[inline(always)]
    fn of(Opcode(page, opcode): Opcode) -> Handler<B> {
        (&Self::ALL)[page as usize].as_flattened()[usize::from(opcode)]
    }
}
