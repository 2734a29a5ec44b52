//! What the machines that have a 68000 share.

use super::{Access, AccessKind, Event};
use crate::cpu::{
    Flow,
    m68k::{Bus, FunctionCode, M68000, Vector},
};

/// The processor's line in [`Inspect::status`](super::Inspect::status).
pub fn status(cpu: &M68000) -> (&'static str, String) {
    let state = match (cpu.is_halted(), cpu.is_stopped()) {
        (true, _) => "halted by a double fault",
        (false, true) => "stopped until an interrupt",
        (false, false) => "running",
    };
    ("processor", state.into())
}

/// A board's bus for [`Machine::step`](super::Machine::step), which reports each byte that passes.
pub struct Observed<'a, B> {
    pub board: &'a mut B,
    pub observe: &'a mut dyn FnMut(Event),
}

impl<B> Observed<'_, B> {
    fn report(&mut self, kind: AccessKind, address: u32, bytes: &[u8]) {
        for (address, &value) in (address..).zip(bytes) {
            (self.observe)(Event::Access(Access { kind, address, value }));
        }
    }
}

impl<B: Bus> Bus for Observed<'_, B> {
    fn exception(&mut self, vector: Vector, pc: u32, in_supervisor: bool) {
        self.board.exception(vector, pc, in_supervisor);
    }

    fn flow(&mut self, flow: Flow) {
        (self.observe)(Event::Flow(flow));
    }

    #[inline(never)]
    fn fetch(&mut self, address: u32, code: FunctionCode) -> u16 {
        let value = self.board.fetch(address, code);
        self.report(AccessKind::Fetch, address, &value.to_be_bytes());
        value
    }

    #[inline(never)]
    fn read_word(&mut self, address: u32, code: FunctionCode) -> u16 {
        let value = self.board.read_word(address, code);
        self.report(AccessKind::Read, address, &value.to_be_bytes());
        value
    }

    #[inline(never)]
    fn read_byte(&mut self, address: u32, code: FunctionCode) -> u8 {
        let value = self.board.read_byte(address, code);
        self.report(AccessKind::Read, address, &[value]);
        value
    }

    #[inline(never)]
    fn write_word(&mut self, address: u32, value: u16, code: FunctionCode) {
        self.board.write_word(address, value, code);
        self.report(AccessKind::Write, address, &value.to_be_bytes());
    }

    #[inline(never)]
    fn write_byte(&mut self, address: u32, value: u8, code: FunctionCode) {
        self.board.write_byte(address, value, code);
        self.report(AccessKind::Write, address, &[value]);
    }

    fn idle(&mut self, clocks: u32) {
        self.board.idle(clocks);
    }

    #[inline(never)]
    fn interrupt_level(&mut self) -> u8 {
        self.board.interrupt_level()
    }

    fn acknowledge(&mut self, level: u8) -> Vector {
        self.board.acknowledge(level)
    }

    fn reset_devices(&mut self) {
        self.board.reset_devices();
    }
}
