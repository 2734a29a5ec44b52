//! A bus for trying out a few instructions, which leaves the machine as it is.

use crate::{cpu::z80::Bus, systems::spectrum::hardware::memory::Memory};

pub struct Sandbox<'a> {
    memory: &'a Memory,
    /// What every port gives.
    port_value: u8,
    /// The latest writes: enough for a few calls to return.
    written: [Option<(u16, u8)>; 8],
}

impl<'a> Sandbox<'a> {
    pub fn new(memory: &'a Memory, port_value: u8) -> Self {
        Self { memory, port_value, written: [None; 8] }
    }
}

impl Bus for Sandbox<'_> {
    fn fetch(&mut self, address: u16, _refresh: u16) -> u8 {
        self.peek(address)
    }

    fn read(&mut self, address: u16) -> u8 {
        self.peek(address)
    }

    fn write(&mut self, address: u16, value: u8) {
        self.written[usize::from(address % 8)] = Some((address, value));
    }

    fn idle(&mut self, _address: u16, _t_states: u32) {}

    fn input(&mut self, _port: u16) -> u8 {
        self.port_value
    }

    fn output(&mut self, _port: u16, _value: u8) {}

    fn peek(&self, address: u16) -> u8 {
        match self.written[usize::from(address % 8)] {
            Some((written, value)) if written == address => value,
            _ => self.memory.peek(address),
        }
    }
}
