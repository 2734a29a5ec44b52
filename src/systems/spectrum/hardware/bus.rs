//! The board as the Z80 sees it in the hot loop. Each access takes the quickest of the
//! [`routes`](super::routes) that leads to its address.

use std::hint::cold_path;

use super::{board::Board, memory::Slot, routes::Routes, shortcuts, stops::Detour};
use crate::cpu::z80::{BlockCopy, Bus, DelayLoop, FreeBus, Z80};

/// The time is copied out of the board so that it can stay in one of the host's registers.
pub struct PlainBus<'a> {
    board: &'a mut Board,
    time: u32,
}

impl<'a> PlainBus<'a> {
    #[inline(always)]
    pub fn new(board: &'a mut Board) -> Self {
        Self { time: board.time, board }
    }

    pub fn board(&self) -> &Board {
        self.board
    }

    pub fn board_mut(&mut self) -> &mut Board {
        self.board
    }

    pub fn let_pass(&mut self, t_states: u32) {
        self.time += t_states;
    }

    pub fn time(&self) -> u32 {
        self.time
    }

    #[inline(always)]
    fn routes(&self) -> &Routes {
        self.board.memory.routes()
    }

    /// Whether the route with this detour leads to `address`.
    #[inline(always)]
    fn leads_to(&self, address: u16, route: Detour) -> bool {
        self.board.stops.mark(address).avoids(route)
    }

    #[inline(always)]
    fn leads_to_word(&self, address: u16, route: Detour) -> bool {
        self.board.stops.word_avoids(address, route)
    }

    /// Lets the time of an access pass, and gives the index in memory.
    #[inline(always)]
    fn reach(&mut self, address: u16, t_states: u32) -> usize {
        let mut index = usize::from(address);
        if !self.leads_to(address, self.routes().direct_read) {
            cold_path();
            if self.leads_to(address, self.routes().waiting) {
                self.wait();
            } else {
                index = self.reach_by(self.board.memory.read_slot(address), address);
            }
        }
        self.time += t_states;
        index
    }

    /// Lets the time of two accesses pass, if one of these routes leads to both bytes.
    #[inline(always)]
    fn reach_word(
        &mut self,
        address: u16,
        direct: Detour,
        waiting: Detour,
    ) -> Option<&mut [u8; 2]> {
        if self.leads_to_word(address, direct) {
            self.time += 6;
        } else {
            cold_path();
            self.leads_to_word(address, waiting).then_some(())?;
            self.time = self.board.contention.after_word(self.time);
        }
        self.board.memory.bytes[usize::from(address)..].first_chunk_mut()
    }

    #[inline(always)]
    fn reach_word_to_write(&mut self, address: u16) -> Option<&mut [u8; 2]> {
        self.reach_word(address, self.routes().direct_write, self.routes().waiting_unseen)
    }

    #[inline(always)]
    fn wait(&mut self) {
        self.time = self.board.contention.admit(self.time);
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
    fn idle_on(&mut self, is_contended: bool, t_states: u32) {
        if is_contended {
            cold_path();
            self.time = self.board.contention.after_idle(self.time, t_states);
        } else {
            self.time += t_states;
        }
    }

    #[inline(always)]
    fn read_by_page_table(&mut self, address: u16) -> u8 {
        let index = self.reach_by(self.board.memory.read_slot(address), address);
        self.time += 3;
        self.board.memory.bytes[index]
    }

    #[inline(always)]
    fn write_by_page_table(&mut self, address: u16, value: u8) {
        let index = self.reach_by(self.board.memory.write_slot(address), address);
        self.store(index, value);
    }

    /// Ends a write that the picture may show.
    #[inline(always)]
    fn store(&mut self, index: usize, value: u8) {
        self.time += 3;
        let old = std::mem::replace(&mut self.board.memory.bytes[index], value);
        if old != value
            && let Some(offset) = self.board.memory.screen_offset(index)
        {
            self.board.screen_writes.note(offset, old, self.time);
        }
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
        Some(self.board.memory.bytes[index])
    }

    #[inline(always)]
    fn next_opcode_quickly(&mut self, pc: u16) -> Option<u8> {
        let mark = self.board.stops.mark(pc);
        if self.time >= self.board.plan.direct_fetch_limit(mark) {
            cold_path();
            (self.time < self.board.plan.waiting_fetch_limit(mark)).then(|| self.wait())?;
        }
        Some(self.board.memory.bytes[usize::from(pc)])
    }

    #[inline(always)]
    fn end_fetch(&mut self) {
        self.time += 4;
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
    fn read_displacement(&mut self, address: u16) -> u8 {
        if self.leads_to(address, self.routes().direct_read) {
            self.time += 8;
            return self.board.memory.bytes[usize::from(address)];
        }
        cold_path();
        if self.leads_to(address, self.routes().waiting) {
            self.time = self.board.contention.after_displacement(self.time);
            return self.board.memory.bytes[usize::from(address)];
        }
        let slot = self.board.memory.read_slot(address);
        let index = self.reach_by(slot, address);
        self.time += 3;
        self.idle_on(slot.is_contended(), 5);
        self.board.memory.bytes[index]
    }

    #[inline(always)]
    fn read_word(&mut self, address: u16) -> u16 {
        let Routes { direct_read, waiting, .. } = *self.routes();
        if let Some(bytes) = self.reach_word(address, direct_read, waiting) {
            return u16::from_le_bytes(*bytes);
        }
        cold_path();
        u16::from_le_bytes([
            self.read_by_page_table(address),
            self.read_by_page_table(address.wrapping_add(1)),
        ])
    }

    #[inline(always)]
    fn read_operand_word(&mut self, address: u16) -> u16 {
        self.read_word(address)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        if self.leads_to(address, self.routes().direct_write) {
            self.time += 3;
            self.board.memory.bytes[usize::from(address)] = value;
            return;
        }
        cold_path();
        if self.leads_to(address, self.routes().waiting) {
            self.wait();
            self.store(address.into(), value);
        } else {
            self.write_by_page_table(address, value);
        }
    }

    #[inline(always)]
    fn write_word(&mut self, address: u16, value: u16) {
        if let Some(bytes) = self.reach_word_to_write(address) {
            *bytes = value.to_le_bytes();
            return;
        }
        cold_path();
        let [low, high] = value.to_le_bytes();
        self.write_by_page_table(address, low);
        self.write_by_page_table(address.wrapping_add(1), high);
    }

    #[inline(always)]
    fn push_word(&mut self, address: u16, value: u16) {
        if let Some(bytes) = self.reach_word_to_write(address) {
            *bytes = value.to_le_bytes();
            return;
        }
        cold_path();
        let [low, high] = value.to_le_bytes();
        self.write_by_page_table(address.wrapping_add(1), high);
        self.write_by_page_table(address, low);
    }

    #[inline(always)]
    fn idle(&mut self, address: u16, t_states: u32) {
        if self.leads_to(address, self.routes().direct_read) {
            self.time += t_states;
            return;
        }
        cold_path();
        let waits = self.leads_to(address, self.routes().waiting);
        self.idle_on(waits || self.board.memory.is_contended(address), t_states);
    }

    #[inline(always)]
    fn idle_on_refresh(&mut self, _address: u16, t_states: u32) {
        self.idle_on(self.board.plan.refresh_is_contended(), t_states);
    }

    #[inline(always)]
    fn move_refresh(&mut self, page: u8) {
        self.board.plan.move_refresh(page, &self.board.memory);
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
        if !self.leads_to(address, self.routes().direct_peek) {
            cold_path();
            return self.board.memory.peek(address);
        }
        self.board.memory.bytes[usize::from(address)]
    }

    #[inline(always)]
    fn halt(&mut self) {
        self.board.set_deadline(0);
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
