//! The board as the Z80 sees it when it takes single steps.

use super::{bus::PlainBus, snow};
use crate::{
    cpu::{Flow, z80::Bus},
    machine::{Access, AccessKind, Event},
};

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
            let time = self.plain.time() - 1;
            snow::refresh(self.plain.board_mut(), refresh, time);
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
        self.plain.board_mut().show_writes();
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
        self.plain.let_pass(6);
        0xFF
    }

    fn peek(&self, address: u16) -> u8 {
        self.plain.peek(address)
    }
}
