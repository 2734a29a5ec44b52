//! The ROM's tape routines: loading a block at once, and catching the blocks that it saves.

use std::ops::Range;

use super::Handover;
use crate::{
    cpu::z80::{Bus, Z80, flag},
    machine::{Access, AccessKind, Event},
    systems::spectrum::{
        formats::tape::{Signal, checksum},
        hardware::{Model, Spectrum, board::Board, microphone::Microphone},
    },
};

const SAVER: Range<u16> = 0x04C2..0x053F;
pub const LOADER: Range<u16> = 0x0556..0x0605;

/// In SA-BYTES, with the flag in A, the address in IX and the length in DE.
const SA_FLAG: u16 = 0x04D0;
/// The last instruction of LD-BYTES that runs only once for each block.
const LD_READY: u16 = 0x056A;
/// Where LD-BYTES starts looking for a pilot, however it was entered.
const LD_START: u16 = 0x056C;
/// Where it has found an edge, and waits a second for the tape to settle.
const LD_WAIT: u16 = 0x0571;
/// Just after the sync pulses.
const LD_SYNCED: u16 = 0x059F;
/// The loop that reads the bits of a byte into L, and the end of that loop.
const LD_8_BITS: u16 = 0x05CA;
const LD_BYTE_READ: u16 = 0x05D8;
const LD_EDGE_2: u16 = 0x05E3;
/// What that loop's two nested calls leave below the stack pointer.
const RETURN_ADDRESSES: [u8; 4] = [0xE6, 0x05, 0xCD, 0x05];
const BIT_TIMER_START: u16 = 0xB0;
const BREAK_HALF_ROW: u16 = 0x7FFE;

pub const TAPE_ROUTINES: [u16; 4] = [SA_FLAG, LD_READY, LD_START, LD_WAIT];

impl Spectrum {
    /// Whether Sinclair's own code is paged in at these addresses.
    pub(in crate::systems::spectrum::hardware) fn has_rom_code(
        &self,
        addresses: Range<u16>,
    ) -> bool {
        let original = Model::Spectrum48.built_in_rom().unwrap_or_default();
        addresses.into_iter().all(|at| self.board.memory.peek(at) == original[usize::from(at)])
    }

    /// At one of the [`TAPE_ROUTINES`]. Returns whether it replaced the instruction there.
    pub(in crate::systems::spectrum::hardware) fn enter_tape_routine(
        &mut self,
        observe: &mut dyn FnMut(Event),
    ) -> bool {
        match self.cpu.pc {
            SA_FLAG if self.has_rom_code(SAVER) => self.catch_saved_block(),
            LD_READY if self.has_rom_code(LOADER) => self.choose_tape(self.request(true)),
            LD_START | LD_WAIT if self.has_any_tape() && self.has_rom_code(LOADER) => {
                self.hear_loader();
                let allowed = self.board.switches.fast_load && self.board.input_log.is_off();
                return allowed && self.load_block(observe).is_some();
            }
            _ => {}
        }
        false
    }

    fn has_any_tape(&self) -> bool {
        self.board.deck.is_some() || self.saves.tape.is_some()
    }

    fn catch_saved_block(&mut self) {
        let Z80 { a, ix, de, .. } = self.cpu;
        let mut block = vec![a];
        block.extend((0..de).map(|offset| self.board.memory.peek(ix.wrapping_add(offset))));
        block.push(checksum(&block));
        self.add_saved_block(block);
    }

    /// Once a frame. What the ROM saves has been caught already.
    pub(in crate::systems::spectrum::hardware) fn review_microphone(&mut self, length: u32) {
        if let Some(block) = self.board.microphone.end_frame(length) {
            self.add_saved_block(block);
        }
        if self.is_in_rom_saver() {
            self.board.microphone = Microphone::default();
        }
    }

    pub(in crate::systems::spectrum::hardware) fn is_in_rom_saver(&self) -> bool {
        SAVER.contains(&self.cpu.pc) && self.has_rom_code(SAVER)
    }

    /// The ROM still does its own checking and counting, with time stopped, so that the registers
    /// end as they would: only the reading of bits is replaced.
    fn load_block(&mut self, observe: &mut dyn FnMut(Event)) -> Option<()> {
        let Self { cpu, board, .. } = self;
        let deck = board.deck.as_ref().filter(|deck| deck.is_running())?;
        let tape = deck.tape.clone();
        let break_is_up = board.keyboard.read(BREAK_HALF_ROW) & 1 != 0;
        let block = tape.next_rom_block(deck.head()).filter(|_| break_is_up)?;

        // C is complemented at every edge, so its bit 5 follows the signal.
        let Signal::Pulse { high, .. } = tape.next(&mut block.head_after(0)) else { return None };
        if (cpu.bc & 0x20 != 0) != high {
            cpu.bc ^= 0xFF;
        }
        cpu.pc = LD_SYNCED;
        let read = read_bytes(cpu, &mut TimelessBus { board, observe }, block.bytes);

        // No two instruction boundaries may share a moment.
        board.time += 4;
        board.deck.as_mut()?.jump(block.head_after(read), board.time);
        board.play_tape(board.time);
        self.set_handover(Handover::Awaited(LD_START));
        Some(())
    }
}

/// Runs the ROM until it returns, or wants more bytes than there are. Returns how many it took.
fn read_bytes(cpu: &mut Z80, bus: &mut TimelessBus<'_>, bytes: &[u8]) -> usize {
    const LOADING: u16 = (flag::ZERO | flag::CARRY) as u16;
    let mut rest = bytes;
    let stack = cpu.sp;
    while (LD_SYNCED..LD_EDGE_2).contains(&cpu.pc) && cpu.sp == stack {
        if cpu.pc != LD_8_BITS {
            cpu.step(bus);
            continue;
        }
        // Each edge sets the border from C.
        bus.board.write_ula(cpu.bc as u8 & 7 | 8, bus.board.time);
        // Past the flag and not verifying, a byte is only stored and counted.
        if cpu.af_alt & LOADING == LOADING {
            let count = usize::from(cpu.de).min(rest.len().saturating_sub(2));
            for &byte in rest.split_off(..count).unwrap_or_default() {
                bus.write(cpu.ix, byte);
                (cpu.ix, cpu.de) = (cpu.ix.wrapping_add(1), cpu.de - 1);
                cpu.hl ^= u16::from(byte) << 8;
            }
        }
        let Some(&byte) = rest.split_off_first() else { break };
        for (below, value) in (1..=4).rev().zip(RETURN_ADDRESSES) {
            bus.write(cpu.sp.wrapping_sub(below), value);
        }
        cpu.hl = cpu.hl & 0xFF00 | u16::from(byte);
        cpu.bc = BIT_TIMER_START << 8 | cpu.bc & 0xFF;
        cpu.pc = LD_BYTE_READ;
    }
    bytes.len() - rest.len()
}

/// Memory with the clock stopped. The code that runs on it uses no port.
struct TimelessBus<'a> {
    board: &'a mut Board,
    observe: &'a mut dyn FnMut(Event),
}

impl Bus for TimelessBus<'_> {
    fn fetch(&mut self, address: u16, _refresh: u16) -> u8 {
        self.peek(address)
    }

    fn read(&mut self, address: u16) -> u8 {
        self.peek(address)
    }

    fn write(&mut self, address: u16, value: u8) {
        let index = self.board.memory.write_slot(address).index(address);
        self.board.store(index, value, self.board.time);
        (self.observe)(Event::Access(Access {
            kind: AccessKind::Write,
            address: address.into(),
            value,
        }));
    }

    fn idle(&mut self, _address: u16, _t_states: u32) {}

    fn input(&mut self, _port: u16) -> u8 {
        0xFF
    }

    fn output(&mut self, _port: u16, _value: u8) {}

    fn peek(&self, address: u16) -> u8 {
        self.board.memory.peek(address)
    }
}
