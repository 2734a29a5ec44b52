//! Running freely, as threaded code: each opcode is compiled to a function of its own, whose last
//! act is to call the next one's. An optimising build makes those calls jumps, with PC and the bus
//! in the host's registers throughout.
//!
//! [`Z80::last`] is not kept up to date on the way. Instead, the next function is looked up in one
//! of two tables, by whether this instruction set the flags.

use std::{hint::cold_path, marker::PhantomData};

use super::{
    Bus, Delay, Last, Z80,
    execution::Execution,
    opcodes::{Next, Opcode, Page, may_show_q},
};

/// In T-states. The language does not promise those jumps, so a run is kept short enough for the
/// stack to hold a call for each instruction.
pub const MAX_RUN: u32 = if cfg!(unoptimised) { 256 } else { 12_000 };

/// A bus of at most two words, which is handed from each instruction to the next.
pub trait FreeBus: Bus + Sized {
    /// Begins the fetch of the instruction at `pc`, or gives `None` to end the run instead. That must
    /// come after [`halt`](Bus::halt), and within [`MAX_RUN`].
    fn next_opcode(&mut self, pc: u16) -> Option<u8>;

    /// As [`next_opcode`](Self::next_opcode), if that is the usual quick case. This one is compiled
    /// into every opcode's function.
    #[inline(always)]
    fn next_opcode_quickly(&mut self, pc: u16) -> Option<u8> {
        self.next_opcode(pc)
    }

    /// Lets that fetch's 4 T-states pass. This is left to the opcode's function, where the compiler
    /// can add them to those that follow.
    fn end_fetch(&mut self);

    /// The run is over.
    fn finish(self);
}

impl Z80 {
    /// Runs instructions for as long as the bus lets it, from a state that is not halted.
    #[inline(always)]
    pub fn run(&mut self, bus: impl FreeBus) {
        let pc = self.pc;
        #[cfg(not(target_family = "wasm"))]
        next_instruction_slowly(self, bus, pc);
        #[cfg(target_family = "wasm")]
        in_a_loop(self, bus, pc);
    }
}

/// WebAssembly makes no jumps of calls, and a browser does not say how deep its stack is.
#[cfg(target_family = "wasm")]
fn in_a_loop(cpu: &mut Z80, mut bus: impl FreeBus, pc: u16) {
    let mut execution = Execution::new(cpu, &mut bus, pc);
    while let Some(first_byte) = execution.bus.next_opcode(execution.pc) {
        execution.pc = end_fetch(execution.cpu, execution.bus, execution.pc);
        execution.execute_instruction(first_byte);
    }
    cpu.pc = execution.pc;
    bus.finish();
}

/// Gives the new PC.
#[inline(always)]
fn end_fetch(cpu: &mut Z80, bus: &mut impl FreeBus, pc: u16) -> u16 {
    bus.end_fetch();
    cpu.count_fetches(1);
    pc.wrapping_add(1)
}

#[inline(always)]
fn next_instruction<B: FreeBus>(cpu: &mut Z80, mut bus: B, pc: u16, last: Last) {
    let Some(opcode) = bus.next_opcode_quickly(pc) else {
        cpu.last = last;
        return next_instruction_slowly(cpu, bus, pc);
    };
    Handlers::after(last, opcode)(cpu, bus, pc);
}

#[inline(never)]
fn next_instruction_slowly<B: FreeBus>(cpu: &mut Z80, mut bus: B, pc: u16) {
    let Some(opcode) = bus.next_opcode(pc) else {
        cold_path();
        cpu.pc = pc;
        return bus.finish();
    };
    Handlers::after(cpu.last, opcode)(cpu, bus, pc);
}

/// The first byte of an instruction. These functions are the busiest, and having a name of their
/// own puts them side by side in the program.
fn begin<B: FreeBus, const OPCODE: u8, const AFTER_FLAGS: bool>(
    cpu: &mut Z80,
    mut bus: B,
    pc: u16,
) {
    if may_show_q(OPCODE) {
        cpu.last = if AFTER_FLAGS { Last::SetFlags } else { Last::Other };
    }
    let pc = end_fetch(cpu, &mut bus, pc);
    carry_out(cpu, bus, pc, Opcode(Page::Unprefixed, OPCODE));
}

fn after_prefix<B: FreeBus, const PAGE: usize, const OPCODE: u8>(cpu: &mut Z80, bus: B, pc: u16) {
    carry_out(cpu, bus, pc, const { Opcode(PAGES[PAGE], OPCODE) });
}

#[inline(always)]
fn carry_out<B: FreeBus>(cpu: &mut Z80, mut bus: B, pc: u16, opcode: Opcode) {
    let mut execution = Execution::new(cpu, &mut bus, pc);
    match (execution.execute(opcode), execution.pc, execution.last) {
        (Next::Instruction, pc, last) => next_instruction(cpu, bus, pc, last),
        (Next::Opcode(opcode), pc, _) => Handlers::of(opcode)(cpu, bus, pc),
        (Next::Delay(delay), pc, _) => Handlers::DELAYS[delay as usize](cpu, bus, pc),
    }
}

/// Kept out of the jumps' own functions, which then need fewer of the host's registers.
#[inline(never)]
fn skip_delay<B: FreeBus, const DELAY: usize>(cpu: &mut Z80, mut bus: B, pc: u16) {
    Execution::new(cpu, &mut bus, pc).skip_delay(const { Delay::ALL[DELAY] });
    next_instruction(cpu, bus, pc, Last::Other);
}

const PAGES: [Page; 6] = [Page::Unprefixed, Page::Cb, Page::Ed, Page::Ix, Page::Iy, Page::IndexCb];

type Handler<B> = fn(&mut Z80, B, u16);

/// The handlers that `$handler!` names for each opcode, by the opcode's two hex digits.
macro_rules! table {
    ($handler:ident!($argument:literal)) => {
        table!($handler, $argument, [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15])
    };
    ($handler:ident, $argument:literal, $digits:tt) => { table!($handler, $argument, $digits, $digits) };
    ($handler:ident, $argument:literal, [$($high:literal)*], $lows:tt) => {
        [$(table!($handler, $argument, $high, $lows)),*]
    };
    ($handler:ident, $argument:literal, $high:literal, [$($low:literal)*]) => {
        [$($handler!($argument, $high << 4 | $low)),*]
    };
}

// Opcodes share a function where they can, so that there is less to compile.
macro_rules! first_byte {
    ($after_flags:literal, $opcode:expr) => {
        begin::<B, { $opcode }, { $after_flags && may_show_q($opcode) }>
    };
}

macro_rules! on_page {
    ($page:literal, $opcode:expr) => {
        after_prefix::<B, $page, { Opcode(PAGES[$page], $opcode).representative() }>
    };
}

struct Handlers<B>(PhantomData<B>);

impl<B: FreeBus> Handlers<B> {
    const ALL: [[[Handler<B>; 16]; 16]; PAGES.len()] = [
        table!(first_byte!(false)),
        table!(on_page!(1)),
        table!(on_page!(2)),
        table!(on_page!(3)),
        table!(on_page!(4)),
        table!(on_page!(5)),
    ];
    const AFTER_FLAGS: [[Handler<B>; 16]; 16] = table!(first_byte!(true));
    const DELAYS: [Handler<B>; Delay::ALL.len()] =
        [skip_delay::<B, 0>, skip_delay::<B, 1>, skip_delay::<B, 2>, skip_delay::<B, 3>];

    #[inline(always)]
    fn after(last: Last, first_byte: u8) -> Handler<B> {
        let page = if last.set_flags() { &Self::AFTER_FLAGS } else { &Self::ALL[0] };
        page.as_flattened()[usize::from(first_byte)]
    }

    #[inline(always)]
    fn of(Opcode(page, opcode): Opcode) -> Handler<B> {
        (&Self::ALL)[page as usize].as_flattened()[usize::from(opcode)]
    }
}
