//! A bus that leaves the machine as it is, and notes all that some instructions read and do.

use std::collections::BTreeMap;

use arrayvec::ArrayVec;
use wide::u8x16;

use super::{memo::Trial, registers::Registers};
use crate::{
    cpu::z80::{Bus, Z80},
    systems::spectrum::hardware::{
        board::{Board, is_only_ula},
        cycles,
        stops::ANY_REASON,
    },
};

pub type Cycles = cycles::Cycles<64>;

const PATCH_SIZE: u16 = 16;

/// Some of sixteen bytes of memory, which are compared all at once.
#[derive(Clone, Copy, Default)]
struct Patch {
    address: u16,
    index: u32,
    bytes: u8x16,
    /// All ones for each that was read.
    read: u8x16,
    /// The marks of a stop, for each that was fetched as an opcode.
    fetched: u8x16,
}

/// The memory that was read, under one paging.
#[derive(Clone, Default)]
pub struct Patches(ArrayVec<Patch, 8>);

impl Patches {
    /// Whether it is all as it was, with no stop in the code.
    #[inline(always)]
    pub fn hold(&self, board: &Board) -> bool {
        let differences = self.0.iter().fold(u8x16::splat(0), |differences, patch| {
            let now = u8x16::from_array(board.memory.sixteen_at(patch.index as usize));
            let marks = u8x16::from_array(board.stops.sixteen_at(patch.address));
            differences | (now ^ patch.bytes) & patch.read | marks & patch.fetched
        });
        differences == u8x16::splat(0)
    }

    /// The index in memory of a byte that is no longer as it was.
    pub fn first_change(&self, board: &Board) -> Option<usize> {
        self.0.iter().find_map(|patch| {
            let now = u8x16::from_array(board.memory.sixteen_at(patch.index as usize));
            let changes = ((now ^ patch.bytes) & patch.read).to_array();
            Some(patch.index as usize + changes.iter().position(|&bits| bits != 0)?)
        })
    }

    fn of(board: &Board, reads: &BTreeMap<u16, bool>) -> Option<Self> {
        let mut patches = ArrayVec::<Patch, _>::new();
        for (&address, &is_opcode) in reads {
            let index = board.memory.read_slot(address).index(address);
            let covers = |patch: &Patch| {
                let offset = address - patch.address;
                offset < PATCH_SIZE && index == patch.index as usize + usize::from(offset)
            };
            if !patches.last().is_some_and(covers) {
                let bytes = u8x16::from_array(board.memory.sixteen_at(index));
                let patch = Patch { address, index: index as u32, bytes, ..Patch::default() };
                patches.try_push(patch).ok()?;
            }
            let patch = patches.last_mut()?;
            let offset = usize::from(address - patch.address);
            patch.read.as_mut_array()[offset] = 0xFF;
            patch.fetched.as_mut_array()[offset] = if is_opcode { ANY_REASON } else { 0 };
        }
        Some(Self(patches))
    }
}

/// A write to the ULA.
#[derive(Clone)]
pub struct Output {
    /// Since the start, or since the last output.
    pub before: Cycles,
    pub port: u16,
    pub value: u8,
}

pub struct Trace<'a> {
    board: &'a Board,
    /// What the ULA gives, if it may be read.
    port_value: Option<u8>,
    /// The addresses that were read before they were written, and whether as opcodes.
    reads: BTreeMap<u16, bool>,
    /// By their indices in memory. None is to the screen.
    pub writes: ArrayVec<(u32, u8), 8>,
    pub outputs: ArrayVec<Output, 2>,
    pub inputs: u8,
    pub input_port: u16,
    /// Since the start, or since the last input or output.
    pub cycles: Cycles,
    /// Those that led to the last input.
    pub before_input: Cycles,
    has_failed: bool,
}

impl<'a> Trace<'a> {
    pub fn new(board: &'a Board, port_value: Option<u8>) -> Self {
        let (reads, writes, outputs, inputs, input_port, cycles, before_input, has_failed) =
            Default::default();
        Self {
            board,
            port_value,
            reads,
            writes,
            outputs,
            inputs,
            input_port,
            cycles,
            before_input,
            has_failed,
        }
    }

    /// `None` for an instruction that did something that cannot be noted.
    pub fn step(&mut self, cpu: &mut Z80) -> Option<()> {
        cpu.step(self);
        (!self.has_failed).then_some(())
    }

    /// The same for a last instruction that reads the ULA, where what it gives does not matter.
    pub fn step_to_read(&mut self, cpu: &mut Z80) -> Option<()> {
        self.port_value = Some(0);
        self.step(cpu)
    }

    /// With no outcome, if what was read is too scattered to compare quickly.
    pub fn into_trial<T>(self, used: Registers, outcome: Option<T>) -> Trial<T> {
        let memory = Patches::of(self.board, &self.reads);
        let outcome = outcome.filter(|_| memory.is_some());
        Trial { used, memory: memory.unwrap_or_default(), outcome }
    }

    fn written(&self, address: u16) -> Option<u8> {
        let index = self.board.memory.read_slot(address).index(address) as u32;
        self.writes.iter().find(|write| write.0 == index).map(|write| write.1)
    }

    fn access(&mut self, address: u16, t_states: u32) {
        let Board { contention, memory, .. } = self.board;
        self.has_failed |= self.cycles.add_access(self.board, address, t_states).is_none()
            || contention.latches() && memory.is_contended(address);
    }

    fn load(&mut self, address: u16, is_opcode: bool) -> u8 {
        self.access(address, if is_opcode { 4 } else { 3 });
        if is_opcode || self.written(address).is_none() {
            *self.reads.entry(address).or_default() |= is_opcode;
        }
        self.peek(address)
    }
}

impl Bus for Trace<'_> {
    fn fetch(&mut self, address: u16, _refresh: u16) -> u8 {
        self.load(address, true)
    }

    fn read(&mut self, address: u16) -> u8 {
        self.load(address, false)
    }

    fn write(&mut self, address: u16, value: u8) {
        self.access(address, 3);
        let index = self.board.memory.write_slot(address).index(address);
        self.writes.retain(|write| write.0 != index as u32);
        self.has_failed |= self.board.memory.screen_offset(index).is_some()
            || self.writes.try_push((index as u32, value)).is_err();
    }

    fn idle(&mut self, address: u16, t_states: u32) {
        self.has_failed |= self.cycles.add_idle(self.board, address, t_states).is_none();
    }

    fn input(&mut self, port: u16) -> u8 {
        self.before_input = std::mem::take(&mut self.cycles);
        (self.inputs, self.input_port) = (self.inputs + 1, port);
        self.has_failed |= !is_only_ula(port) || self.port_value.is_none();
        self.port_value.unwrap_or_default()
    }

    fn output(&mut self, port: u16, value: u8) {
        let output = Output { before: std::mem::take(&mut self.cycles), port, value };
        self.has_failed |= !is_only_ula(port) || self.outputs.try_push(output).is_err();
    }

    fn peek(&self, address: u16) -> u8 {
        self.written(address).unwrap_or_else(|| self.board.memory.peek(address))
    }
}
