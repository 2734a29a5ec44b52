//! The Amiga 500's board: a 68000 and the original chip set.
//!
//! The processor runs ahead. The other chips catch up when it needs the chip bus while they are
//! using it, when it touches one of them, or when one of them could interrupt it.

mod actions;
mod agnus;
mod arrays;
mod autoconfig;
mod board;
mod bus;
mod capture;
mod cia;
mod clock;
mod controls;
mod crashes;
mod denise;
mod drive;
mod hangs;
mod hard_disks;
mod inspect;
mod keyboard;
mod memory;
mod paula;
mod pointer;
mod polling;
mod ports;
mod registers;
mod rom;
mod switches;
#[cfg(test)]
mod tests;
mod volume_request;

use std::collections::VecDeque;

use board::Board;
use clock::Clock;
use hangs::Hangs;
use polling::Polling;
pub use rom::{Kickstart, Rom, is_aros};
pub use switches::Switches;
#[cfg(feature = "internals")]
pub use {
    hard_disks::{Dma, HardDisks},
    memory::Memory,
};

use crate::{
    audio::Sample,
    cpu::m68k::M68000,
    machine::{
        Action, Capture, Drive, Event, Goal, Machine, Output, Processor, Profile, Refusal, Stop,
        m68k::Observed,
    },
    video::Frame,
};

pub const PROFILE: Profile = Profile {
    model: "a500",
    name: "Amiga 500",
    processor: Processor::M68000,
    drives: &[
        Drive::Floppy(0),
        Drive::Floppy(1),
        Drive::Floppy(2),
        Drive::Floppy(3),
        Drive::HardDisk(0),
        Drive::HardDisk(1),
    ],
};

/// A stopped 68000 looks at its interrupt pins once in this many cycles.
const SLEEP_STEP: u64 = 4;
/// The drive is not hurried until the sound has stopped for this many frames.
const SILENCE_FRAMES: u8 = 100;

#[derive(Clone)]
pub struct Amiga {
    cpu: M68000,
    board: Board,
    frames: u64,
    frame_start: Clock,
    outputs: VecDeque<Output>,
    hangs: Hangs,
    polling: Polling,
}

impl Amiga {
    /// With empty images, it is a machine to restore a capture into, which brings its own.
    pub fn with_roms(roms: rom::Images) -> Self {
        let board = Board::new(roms);
        let mut amiga = Self {
            cpu: M68000::default(),
            board,
            frames: 0,
            frame_start: 0,
            outputs: VecDeque::new(),
            hangs: Hangs::default(),
            polling: Polling::default(),
        };
        amiga.reset();
        amiga
    }

    /// Runs to the first instruction boundary at or after `end`.
    fn run_processor(&mut self, end: u64) {
        let Self { cpu, board, polling, .. } = self;
        polling.look(cpu.pc(), board.cycles);
        while board.cycles < end {
            if cpu.is_stopped() && board.chips.interrupts.level() <= cpu.interrupt_mask() {
                let quiet = end.min(board.deadline).saturating_sub(board.cycles);
                board.cycles += quiet.saturating_sub(1) / SLEEP_STEP * SLEEP_STEP;
            } else if cpu.pc() == polling.head {
                polling.skip(cpu, board, end);
            }
            cpu.step(board);
        }
    }

    /// Ends a run, and the frame too if the beam has come to the end of a field.
    fn stop(&mut self, otherwise: Stop) -> Stop {
        self.board.settle();
        let chips = &mut self.board.chips;
        let Some(end) = chips.field_ends.pop_front() else { return otherwise };
        (self.frames, self.frame_start) = (self.frames + 1, end);
        let lamp = chips.lamp_is_bright();
        chips.audio.mixer.end_frame(end, lamp, chips.switches.stereo_blend());
        chips.sounding = match chips.audio.mixer.is_audible() {
            true => SILENCE_FRAMES,
            false => chips.sounding.saturating_sub(1),
        };
        for (number, drive) in (0..).zip(&mut chips.drives) {
            if drive.has_finished_writing(end) {
                self.outputs.push_back(Output::DiskWritten(Drive::Floppy(number)));
            }
        }
        for (number, drive) in (0..).zip(&mut chips.hard_disks.drives) {
            if drive.has_finished_writing(end) {
                self.outputs.push_back(Output::DiskWritten(Drive::HardDisk(number)));
            }
        }
        let hang = self.hangs.check(&self.cpu, &self.board, self.frames);
        let Board { crashes, memory, .. } = &mut self.board;
        let crash = crashes.check(memory, self.frames, self.cpu.is_halted());
        let hang = hang.filter(|_| crashes.cause().is_none()).map(|it| crashes::notice(it, memory));
        self.outputs.extend(crash.or(hang).map(Output::Notice));
        Stop::FrameEnd
    }
}

impl Machine for Amiga {
    fn profile(&self) -> Profile {
        PROFILE
    }

    fn run(&mut self, goal: Goal) -> Stop {
        let end = goal.cycle.map_or(u64::MAX, |cycle| 2 * self.frame_start + u64::from(cycle));
        while self.board.chips.field_ends.is_empty() {
            if goal.pc == Some(self.cpu.pc()) && !self.cpu.is_stopped() {
                return self.stop(Stop::Pc);
            } else if self.board.cycles >= end {
                break;
            }
            let line_end = 2 * self.board.chips.agnus.beam.line_end();
            self.run_processor(if goal.pc.is_some() {
                self.board.cycles + 1
            } else {
                end.min(line_end)
            });
            if self.board.cycles >= line_end {
                self.board.catch_up(self.board.cycles / 2);
            }
        }
        self.stop(Stop::Cycle)
    }

    fn step(&mut self, observe: &mut dyn FnMut(Event)) -> Stop {
        if self.board.chips.field_ends.is_empty() {
            self.cpu.step(&mut Observed { board: &mut self.board, observe });
        }
        self.stop(Stop::Cycle)
    }

    fn apply(&mut self, action: &Action) -> Result<(), Refusal> {
        self.act(action)
    }

    fn frame(&self) -> &Frame {
        &self.board.screen.frame
    }

    fn samples(&self) -> &[Sample] {
        self.board.chips.audio.mixer.samples()
    }

    fn take_output(&mut self) -> Option<Output> {
        self.outputs.pop_front()
    }

    /// A program that loads while it plays music is left to play.
    fn is_busy(&self) -> bool {
        let chips = &self.board.chips;
        chips.clock < chips.working_until
            && chips.sounding == 0
            && (chips.drives.iter().any(|drive| drive.floppy.is_some())
                || chips.hard_disks.has_disk())
            && !chips.switches.slow_load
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
