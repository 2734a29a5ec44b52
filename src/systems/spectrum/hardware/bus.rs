//! The board as the Z80 sees it: plain for the hot loop, and wrapped for everything else.

use std::hint::cold_path;

use super::{board::Board, memory::Slot, shortcuts, snow};
use crate::{
    cpu::Flow,
    cpu::z80::{BlockCopy, Bus, DelayLoop, FreeBus, Z80},
    machine::{Access, AccessKind, Event},
};

/// The time is copied out of the board so that it can stay in one of the host's registers.
pub struct PlainBus<'a> {
    board: &'a mut Board,
    time: u32,
}

impl<'a> PlainBus<'a> {
    #[inline(always)]
    pub fn new(board: &'a mut Board, deadline: u32) -> Self {
        board.deadline = deadline;
        Self { time: board.time, board }
    }

    pub fn board(&self) -> &Board {
        self.board
    }

    pub fn time(&self) -> u32 {
        self.time
    }

    /// Whether this address is its own index in memory, and takes no wait.
    #[inline(always)]
    fn is_direct(&self, address: u16) -> bool {
        self.board.stops.avoids(address, self.board.memory.detours().reads)
    }

    /// Of an address that is not direct: whether it is still its own index, and so only waits.
    #[inline(always)]
    fn only_waits(&self, address: u16) -> bool {
        self.board.stops.avoids(address, self.board.memory.detours().paged)
    }

    /// Lets the time of an access pass, and gives the index in memory.
    #[inline(always)]
    fn reach(&mut self, address: u16, t_states: u32) -> usize {
        let mut index = usize::from(address);
        if !self.is_direct(address) {
            cold_path();
            if self.only_waits(address) {
                self.time = self.board.contention.admit(self.time);
            } else {
                index = self.reach_by(self.board.memory.read_slot(address), address);
            }
        }
        self.time += t_states;
        index
    }

    /// Waits for any address, by way of the page table.
    #[inline(always)]
    fn reach_by(&mut self, slot: Slot, address: u16) -> usize {
        let index = slot.index(address);
        if slot.is_contended() {
            self.time = self.board.admit(self.time, index);
        }
        index
    }

    #[inline(always)]
    fn load(&mut self, address: u16, t_states: u32) -> u8 {
        let index = self.reach(address, t_states);
        self.board.memory.bytes[index]
    }
}

impl FreeBus for PlainBus<'_> {
    #[inline(always)]
    fn next_opcode(&mut self, pc: u16) -> Option<u8> {
        if self.time >= self.board.deadline || self.board.stops.any_at(pc) {
            return None;
        }
        let index = self.reach_by(self.board.memory.read_slot(pc), pc);
        self.time += 4;
        Some(self.board.memory.bytes[index])
    }

    #[inline(always)]
    fn next_opcode_quickly(&mut self, pc: u16) -> Option<u8> {
        if self.time >= self.board.deadline {
            cold_path();
            return None;
        }
        if !self.is_direct(pc) {
            cold_path();
            self.time = self.only_waits(pc).then(|| self.board.contention.admit(self.time))?;
        }
        self.time += 4;
        Some(self.board.memory.bytes[usize::from(pc)])
    }

    #[inline(always)]
    fn finish(self) {
        self.board.time = self.time;
        self.board.show_writes();
    }
}

impl Bus for PlainBus<'_> {
    #[inline(always)]
    fn fetch(&mut self, address: u16, _refresh: u16) -> u8 {
        self.load(address, 4)
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.load(address, 3)
    }

    #[inline(always)]
    fn read_word(&mut self, address: u16) -> u16 {
        if self.board.stops.all_avoid(address, 2, self.board.memory.detours().reads) {
            self.time += 6;
            let bytes = self.board.memory.bytes[usize::from(address)..].first_chunk();
            return u16::from_le_bytes(*bytes.expect("memory goes on past 64K"));
        }
        cold_path();
        u16::from_le_bytes([self.read(address), self.read(address.wrapping_add(1))])
    }

    #[inline(always)]
    fn read_operand_word(&mut self, address: u16) -> u16 {
        self.read_word(address)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        if self.board.stops.avoids(address, self.board.memory.detours().writes) {
            self.time += 3;
            self.board.memory.bytes[usize::from(address)] = value;
            return;
        }
        cold_path();
        let index = self.reach_by(self.board.memory.write_slot(address), address);
        self.time += 3;
        let old = std::mem::replace(&mut self.board.memory.bytes[index], value);
        if old != value
            && let Some(offset) = self.board.memory.screen_offset(index)
        {
            self.board.screen_writes.note(offset, old, self.time);
        }
    }

    #[inline(always)]
    fn push_word(&mut self, address: u16, value: u16) {
        if self.board.stops.all_avoid(address, 2, self.board.memory.detours().writes) {
            self.time += 6;
            self.board.memory.bytes[usize::from(address)..][..2]
                .copy_from_slice(&value.to_le_bytes());
            return;
        }
        cold_path();
        let [low, high] = value.to_le_bytes();
        self.write(address.wrapping_add(1), high);
        self.write(address, low);
    }

    #[inline(always)]
    fn idle(&mut self, address: u16, t_states: u32) {
        if !self.is_direct(address) {
            cold_path();
            if self.only_waits(address) || self.board.memory.is_contended(address) {
                self.time = self.board.contention.after_idle(self.time, t_states);
                return;
            }
        }
        self.time += t_states;
    }

    #[inline(always)]
    fn idle_on_refresh(&mut self, address: u16, t_states: u32) {
        if self.board.memory.is_contended(address) {
            cold_path();
            self.time = self.board.contention.after_idle(self.time, t_states);
        } else {
            self.time += t_states;
        }
    }

    #[inline(always)]
    fn input(&mut self, port: u16) -> u8 {
        let value;
        (value, self.time) = self.board.input(port, self.time);
        value
    }

    #[inline(always)]
    fn run_ahead(&mut self, cpu: &mut Z80, pc: u16, port: u16) -> Option<u16> {
        self.board.edge_loops.as_ref()?;
        cold_path();
        let later;
        (later, self.time) = self.board.hurry_loader(cpu, pc, port, self.time);
        later
    }

    #[inline(always)]
    fn output(&mut self, port: u16, value: u8) {
        self.time = self.board.output(port, value, self.time);
    }

    #[inline(always)]
    fn peek(&self, address: u16) -> u8 {
        if !self.is_direct(address) {
            cold_path();
            if !self.only_waits(address) {
                return self.board.memory.peek(address);
            }
        }
        self.board.memory.bytes[usize::from(address)]
    }

    #[inline(always)]
    fn halt(&mut self) {
        self.board.deadline = 0;
    }

    #[inline(always)]
    fn skip_turns(&mut self, delay: DelayLoop) -> u16 {
        let turns = shortcuts::skip_delay(self.board, delay, self.time);
        self.time = turns.end;
        turns.count as u16
    }

    #[inline(always)]
    fn copy_ahead(&mut self, copy: BlockCopy) -> u16 {
        let turns = shortcuts::copy_ahead(self.board, copy, self.time);
        self.time = turns.end;
        turns.count as u16
    }
}

/// Takes no shortcut, reports each access, and can make snow.
pub struct WatchedBus<'a> {
    pub plain: PlainBus<'a>,
    pub observe: &'a mut dyn FnMut(Event),
    pub snowing: bool,
}

impl WatchedBus<'_> {
    fn report(&mut self, kind: AccessKind, address: u16, value: u8) -> u8 {
        (self.observe)(Event::Access(Access { kind, address: address.into(), value }));
        value
    }
}

impl Bus for WatchedBus<'_> {
    fn flow(&mut self, flow: Flow) {
        (self.observe)(Event::Flow(flow));
    }

    fn fetch(&mut self, address: u16, refresh: u16) -> u8 {
        let opcode = self.plain.fetch(address, refresh);
        if self.snowing {
            snow::refresh(self.plain.board, refresh, self.plain.time - 1);
        }
        self.report(AccessKind::Fetch, address, opcode)
    }

    fn read(&mut self, address: u16) -> u8 {
        let value = self.plain.read(address);
        self.report(AccessKind::Read, address, value)
    }

    fn read_operand(&mut self, address: u16) -> u8 {
        let value = self.plain.read(address);
        self.report(AccessKind::Fetch, address, value)
    }

    fn write(&mut self, address: u16, value: u8) {
        self.plain.write(address, value);
        self.plain.board.show_writes();
        self.report(AccessKind::Write, address, value);
    }

    fn idle(&mut self, address: u16, t_states: u32) {
        self.plain.idle(address, t_states);
    }

    fn input(&mut self, port: u16) -> u8 {
        let value = self.plain.input(port);
        self.report(AccessKind::PortRead, port, value)
    }

    fn output(&mut self, port: u16, value: u8) {
        self.plain.output(port, value);
        self.report(AccessKind::PortWrite, port, value);
    }

    /// Nothing drives the bus in the top border, so it reads as `RST 38h`.
    fn acknowledge(&mut self) -> u8 {
        self.plain.time += 6;
        0xFF
    }

    fn peek(&self, address: u16) -> u8 {
        self.plain.peek(address)
    }
}
