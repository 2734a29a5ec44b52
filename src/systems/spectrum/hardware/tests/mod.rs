mod add_ons;
mod edge_loops;
mod hardware;
mod idle_loops;
mod loading;
mod picture;
mod shortcuts;
mod sound;
mod turns;

use super::{IdleLoops, Model, Spectrum};
use crate::{
    cpu::z80::Z80,
    input::{Input, Key},
    machine::{Action, Address, Goal, Inspect, Machine, Stop},
};

const ORIGIN: u16 = 0x8000;
const DI: u8 = 0xF3;
const HALT: u8 = 0x76;

/// A machine about to run `code`, with interrupts off and the BASIC ROM paged in.
fn running(model: Model, code: &[u8]) -> Spectrum {
    let blank_rom = || vec![0; model.rom_size()].into();
    let mut spectrum =
        Spectrum::new(model, model.built_in_rom().is_none().then(blank_rom)).unwrap();
    spectrum.out(0x7FFD, 0x10);
    spectrum.put(ORIGIN, code);
    spectrum.cpu = Z80 { pc: ORIGIN, sp: 0xBF00, ..Z80::new() };
    spectrum
}

impl Spectrum {
    fn put(&mut self, address: u16, bytes: &[u8]) {
        for (offset, &byte) in (u32::from(address)..).zip(bytes) {
            self.apply(&Action::Poke(offset.into(), byte)).unwrap();
        }
    }

    fn get(&self, address: u16, count: u32) -> Vec<u8> {
        let start = Address::from(u32::from(address));
        (0..count).map(|offset| self.peek(start.plus(offset)).unwrap()).collect()
    }

    fn out(&mut self, port: u16, value: u8) {
        self.board.output(port, value, self.board.time);
    }

    fn read_port(&mut self, port: u16) -> u8 {
        self.board.input(port, self.board.time).0
    }

    fn set(&mut self, switch: &'static str, position: &'static str) {
        self.apply(&Action::SetSwitch(switch, position)).unwrap();
    }

    fn hold(&mut self, key: Key) {
        self.apply(&Action::Input(Input::Press(key))).unwrap();
    }

    fn frames(&mut self, count: u32) {
        for _ in 0..count {
            while self.run(Goal::default()) != Stop::FrameEnd {}
        }
    }

    /// With no shortcut that is meant to be exact.
    fn step_frame(&mut self) {
        while self.step(&mut |_| {}) != Stop::FrameEnd {}
    }

    #[track_caller]
    fn run_to_pc(&mut self, pc: u16, frames: u64) {
        let last = self.now().frame + frames;
        while self.run(Goal { pc: Some(pc.into()), cycle: None }) != Stop::Pc {
            assert!(self.now().frame < last, "never reached {pc:04X}; at {:04X}", self.cpu.pc);
        }
    }

    /// How long the next instruction takes if it starts at `time`.
    fn duration_from(&self, time: u32) -> u32 {
        let mut copy = self.clone();
        copy.board.time = time;
        copy.step(&mut |_| {});
        copy.board.time - time
    }
}
