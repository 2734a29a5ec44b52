//! The Acorn A3000 and A3010: an ARM with MEMC, VIDC and IOC.
//!
//! The processor runs ahead. The other chips catch up when it touches one of them, at the end of
//! each line of video, and when one of them could interrupt it.

mod actions;
mod activity;
mod board;
mod bus;
mod capture;
mod clock;
mod cmos;
mod controls;
mod dma;
mod floppy;
mod host_card;
mod inspect;
mod io;
mod ioc;
mod ioeb;
mod keyboard;
mod memc;
mod memory;
mod model;
mod pointer;
mod rtc;
mod switches;
#[cfg(test)]
mod tests;
mod vidc;
mod volume_request;

use board::Board;
use bus::Observed;
use clock::{Clock, MICROSECOND, NEVER};
pub use inspect::AWAITS_ORDERS;
pub use memory::ROM_SIZE;
use model::FLOPPY;
pub use model::Model;
pub use switches::Switches;

use super::formats::files::APPLICATION_SPACE;
use crate::{
    audio::Sample,
    cpu::arm::Arm,
    machine::{Action, Capture, Event, Goal, Machine, Output, Profile, Refusal, Stop},
    media::Blob,
    video::Frame,
};

#[derive(Clone)]
pub struct Archimedes {
    cpu: Arm,
    board: Board,
}

impl Archimedes {
    pub fn new(model: Model, rom: Blob) -> Self {
        let mut machine = Self { cpu: Arm::new(model.variant()), board: Board::new(model, rom) };
        machine.reset();
        machine
    }

    fn reset(&mut self) {
        self.board.reset();
        self.cpu.reset(&mut self.board);
        self.board.synchronise();
    }

    /// Runs until the chips have something to do.
    #[inline(never)]
    fn run_processor(&mut self) {
        self.cpu.run(&mut self.board);
    }

    /// Ends a run, and the frame too if the beam has come to the end of one.
    fn stop(&mut self, otherwise: Stop) -> Stop {
        if !std::mem::take(&mut self.board.chips.frame_has_ended) {
            return otherwise;
        }
        let Board { chips, memory, outputs, now, .. } = &mut self.board;
        chips.follow_activity(memory);
        chips.pointer.steer(&mut chips.keyboard, memory);
        chips.keyboard.advance(*now);
        chips.rtc.count(*now);
        if chips.floppy.drive.has_finished_writing(*now / MICROSECOND) {
            outputs.push_back(Output::DiskWritten(FLOPPY));
        }
        outputs.extend(chips.rtc.take_changed_settings().map(Output::Battery));
        // BASIC's programs run in the ROM, and many games in supervisor mode.
        let is_in_program = self.cpu.is_in_user_mode() || self.cpu.pc() < APPLICATION_SPACE.end;
        self.board.follow_host_card(is_in_program);
        Stop::FrameEnd
    }
}

impl Machine for Archimedes {
    fn profile(&self) -> Profile {
        self.board.model.profile()
    }

    fn run(&mut self, goal: Goal) -> Stop {
        let (start, cycle) = (self.board.chips.frame_start, self.board.model.cycle());
        self.board.run_end = goal.cycle.map_or(NEVER, |count| start + Clock::from(count) * cycle);
        loop {
            self.board.synchronise();
            if goal.pc == Some(self.cpu.pc()) {
                return self.stop(Stop::Pc);
            } else if self.board.now >= self.board.horizon {
                return self.stop(Stop::Cycle);
            } else if goal.pc.is_some() {
                // A deadline would not stop it after one: each access to a chip renews that.
                self.cpu.step(&mut self.board);
            } else {
                self.run_processor();
            }
        }
    }

    fn step(&mut self, observe: &mut dyn FnMut(Event)) -> Stop {
        self.board.synchronise();
        if !self.board.chips.frame_has_ended {
            self.cpu.step(&mut Observed { board: &mut self.board, observe });
            self.board.catch_up();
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
        self.board.chips.vidc.sound.samples()
    }

    fn take_output(&mut self) -> Option<Output> {
        self.board.outputs.pop_front()
    }

    fn is_busy(&self) -> bool {
        let chips = &self.board.chips;
        (chips.activity.is_busy() || chips.host_card.is_starting()) && !chips.switches.slow_load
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
