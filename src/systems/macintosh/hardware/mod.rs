//! The Macintosh Plus and Classic: a 68000, a VIA, an SCC and an IWM round one bank of RAM.
//!
//! The processor runs ahead. The other chips catch up when it touches one of them, or when one of
//! them could interrupt it.
//!
//! The sources that the chips name are the hardware notes of the Granny Smith emulator, the
//! emulators Snow and MAME, and what the two ROMs' own code expects.

mod actions;
mod activity;
mod adb;
mod board;
mod bus;
mod capture;
mod clock;
mod contention;
mod controls;
mod drive;
mod hard_disks;
mod inspect;
mod iwm;
mod keyboard;
mod keys;
mod memory;
mod model;
mod mouse;
mod pointer;
mod rtc;
mod scc;
mod scsi;
mod sound;
mod switches;
#[cfg(test)]
mod tests;
mod via;
mod video;
mod volume_request;

use std::collections::VecDeque;

use board::Board;
use clock::FRAME;
pub use model::{APPLE_ROMS, Model};
pub use switches::Switches;

use crate::{
    audio::Sample,
    cpu::m68k::M68000,
    machine::{
        Action, Capture, Event, Goal, Machine, Output, Profile, Refusal, Stop, m68k::Observed,
    },
    media::Blob,
    video::Frame,
};

/// A stopped 68000 looks at its interrupt pins once in this many cycles.
const SLEEP_STEP: u32 = 4;

#[derive(Clone)]
pub struct Macintosh {
    cpu: M68000,
    board: Board,
    outputs: VecDeque<Output>,
}

impl Macintosh {
    pub fn new(model: Model, rom: Blob) -> Result<Self, Refusal> {
        if rom.len() != model.rom_size() {
            let (name, size) = (model.profile().name, model.rom_size() >> 10);
            return Err(Refusal(format!("a {name}'s ROM has {size}K")));
        }
        Ok(Self::with_rom(model, rom))
    }

    /// A machine to restore a capture into, which brings its own ROM.
    pub fn without_rom(model: Model) -> Self {
        Self::with_rom(model, vec![0; model.rom_size()].into())
    }

    fn with_rom(model: Model, rom: Blob) -> Self {
        let board = Board::new(model, rom);
        let mut macintosh = Self { cpu: M68000::default(), board, outputs: VecDeque::new() };
        macintosh.reset();
        macintosh
    }

    fn reset(&mut self) {
        self.board.reset();
        self.cpu.reset(&mut self.board);
        self.board.settle();
        self.begin_boot();
    }

    /// Runs to the first instruction boundary at or after `end`.
    fn run_processor(&mut self, end: u32) {
        let Self { cpu, board, .. } = self;
        board.run_end = end;
        while board.cycle < board.run_end {
            if cpu.is_stopped() && board.interrupt_level <= cpu.interrupt_mask() {
                let quiet = end.min(board.deadline).saturating_sub(board.cycle);
                board.cycle += quiet.saturating_sub(1) / SLEEP_STEP * SLEEP_STEP;
            }
            cpu.step(board);
        }
        self.restart_if_asked();
    }

    fn restart_if_asked(&mut self) {
        if self.board.restarting {
            self.reset();
        }
    }

    /// Ends a run, and the frame too if its time is up.
    fn stop(&mut self, otherwise: Stop) -> Stop {
        self.board.settle();
        if self.board.cycle < FRAME {
            return otherwise;
        }
        self.board.end_frame();
        self.follow_activity();
        self.report_writes();
        Stop::FrameEnd
    }
}

impl Machine for Macintosh {
    fn profile(&self) -> Profile {
        self.board.model.profile()
    }

    fn run(&mut self, goal: Goal) -> Stop {
        let end = goal.cycle.map_or(FRAME, |cycle| cycle.min(FRAME));
        while self.board.cycle < FRAME {
            if goal.pc == Some(self.cpu.pc()) && !self.cpu.is_stopped() {
                return self.stop(Stop::Pc);
            } else if self.board.cycle >= end {
                break;
            }
            self.run_processor(if goal.pc.is_some() { self.board.cycle + 1 } else { end });
        }
        self.stop(Stop::Cycle)
    }

    fn step(&mut self, observe: &mut dyn FnMut(Event)) -> Stop {
        if self.board.cycle < FRAME {
            self.cpu.step(&mut Observed { board: &mut self.board, observe });
            self.restart_if_asked();
        }
        self.stop(Stop::Cycle)
    }

    fn apply(&mut self, action: &Action) -> Result<(), Refusal> {
        self.act(action)
    }

    fn frame(&self) -> &Frame {
        self.board.video.frame()
    }

    fn samples(&self) -> &[Sample] {
        self.board.chips.sound.samples()
    }

    fn take_output(&mut self) -> Option<Output> {
        self.outputs.pop_front()
    }

    fn is_busy(&self) -> bool {
        self.is_booting_or_loading()
    }

    fn capture(&self) -> Capture<'_> {
        self.to_capture()
    }

    fn restore(&mut self, capture: &Capture, picture: Option<&Frame>) -> Result<(), Refusal> {
        self.restore_from(capture, picture)
    }

    fn fork(&self) -> Box<dyn Machine> {
        Box::new(self.clone())
    }
}
