//! The run loop.

use super::{
    Spectrum, board::Board, bus::PlainBus, contention::Outlook, recording::InputLog, shortcuts,
    snow, stops::Reason, watched_bus::WatchedBus,
};
use crate::{
    cpu::z80::{Bus, FreeBus, InterruptMode, Z80},
    machine::{Event, Goal, Stop},
};

impl Spectrum {
    pub(super) fn run_to(&mut self, goal: Goal) -> Stop {
        let pc = goal.pc.and_then(|pc| u16::try_from(pc).ok());
        let mark = |spectrum: &mut Self, on| {
            if let Some(pc) = pc {
                spectrum.board.stops.set(Reason::Goal, pc..=pc, on);
            }
        };
        mark(self, true);
        let stop = self.run_marked(goal.cycle.unwrap_or(u32::MAX));
        mark(self, false);
        if stop != Stop::FrameEnd {
            self.board.draw(self.board.time);
        }
        stop
    }

    fn run_marked(&mut self, last_cycle: u32) -> Stop {
        loop {
            let marked = self.board.stops.any_at(self.cpu.pc);
            if marked && let Some(stop) = self.stop_here() {
                return stop;
            }
            if self.board.time >= last_cycle {
                return Stop::Cycle;
            }
            let deadline = self.frame_deadline().min(last_cycle);
            if marked || self.snowing || self.interrupt_line() {
                self.step_watched(&mut |_| {});
                self.attend_to_read();
            } else if self.cpu.halted {
                shortcuts::sleep(&mut self.cpu, &mut self.board, deadline);
            } else if self.idle_loops.is_time_to_look(&self.board) {
                self.idle_loops.look(&mut self.cpu, &mut self.board, deadline);
                self.attend_to_read();
            } else {
                self.run_freely(deadline);
            }
            if self.end_frame_if_due() {
                return Stop::FrameEnd;
            }
        }
    }

    /// The hot loop.
    fn run_freely(&mut self, deadline: u32) {
        let start = self.board.time;
        let (outlook, change) = self.board.contention.outlook(start);
        let pause = deadline.min(change).min(start + self.idle_loops.interval());
        self.board.final_deadline = deadline;
        self.board.memory.expect(outlook);
        self.board.plan.move_refresh(self.cpu.i, &self.board.memory);
        self.board.set_deadline(pause);
        self.cpu.run(PlainBus::new(&mut self.board));
        self.board.memory.expect(Outlook::default());
        self.idle_loops.note_run(self.board.time - start);
        self.attend_to_read();
    }

    fn stop_here(&mut self) -> Option<Stop> {
        if self.take_handover() {
            return Some(Stop::Loaded);
        }
        let about_to_run = !self.cpu.halted && !self.interrupt_due();
        (about_to_run && self.board.stops.has(Reason::Goal, self.cpu.pc)).then_some(Stop::Pc)
    }

    pub(super) fn step_once(&mut self, observe: &mut dyn FnMut(Event)) -> Stop {
        if self.take_handover() {
            return Stop::Loaded;
        }
        self.step_watched(observe);
        self.attend_to_read();
        if self.end_frame_if_due() {
            Stop::FrameEnd
        } else if self.take_handover() {
            Stop::Loaded
        } else {
            Stop::Cycle
        }
    }

    fn step_watched(&mut self, observe: &mut dyn FnMut(Event)) {
        let interrupted = self.interrupt_due();
        if interrupted {
            self.log_interrupt();
            if self.cpu.interrupt_mode != InterruptMode::Two && !self.board.memory.trdos_is_paged()
            {
                self.keyboard_scanned = Some(self.board.frames);
            }
        } else if self.board.time >= self.frame_deadline()
            || !self.cpu.halted
                && self.board.stops.has(Reason::Rom, self.cpu.pc)
                && self.enter_tape_routine(observe)
        {
            return;
        } else {
            self.board.follow_trdos(self.cpu.pc);
        }
        self.with_watched_bus(observe, if interrupted { Z80::interrupt } else { Z80::step });
    }

    pub(super) fn with_watched_bus(
        &mut self,
        observe: &mut dyn FnMut(Event),
        act: fn(&mut Z80, &mut dyn Bus),
    ) {
        let plain = PlainBus::new(&mut self.board);
        let mut bus = WatchedBus { plain, observe, snowing: self.snowing };
        act(&mut self.cpu, &mut bus);
        bus.plain.finish();
    }

    /// INT is a level, held for the first few T-states of the frame.
    fn interrupt_line(&self) -> bool {
        match &self.board.input_log {
            InputLog::Replaying(player) => player.interrupt_due(),
            _ => self.board.time < self.board.timing.interrupt,
        }
    }

    fn interrupt_due(&self) -> bool {
        let replaying = matches!(self.board.input_log, InputLog::Replaying(_));
        self.interrupt_line() && (replaying || self.cpu.accepts_interrupt())
    }

    /// No instruction that starts before this belongs to the next frame. A replayed frame is a
    /// count of fetches, each at least 4 T-states, so its deadline closes in as it runs.
    fn frame_deadline(&self) -> u32 {
        match &self.board.input_log {
            InputLog::Replaying(player) => {
                self.board.time + 4 * player.fetches_left(self.cpu.fetches)
            }
            _ => self.board.timing.frame,
        }
    }

    #[inline]
    fn end_frame_if_due(&mut self) -> bool {
        let due = self.board.time >= self.frame_deadline();
        if due {
            self.end_frame();
        }
        due
    }

    fn end_frame(&mut self) {
        let Board { time, timing, .. } = *self.board;
        let scanned = self.keyboard_scanned == Some(self.board.frames);
        // A replayed frame that is not of the usual length starts the next one afresh.
        let is_usual = (timing.frame..timing.frame + timing.interrupt).contains(&time);
        let replaying = matches!(self.board.input_log, InputLog::Replaying(_));
        let length = if is_usual || !replaying { timing.frame } else { time };
        self.board.end_frame(length);

        self.record_frame_end();
        self.replay_next_frame();
        self.review_handover();
        self.review_microphone(length);
        self.review_saves();
        self.report_written_disks();
        self.idle_loops.begin_frame();
        if self.typist.is_typing() {
            self.typist.end_frame(scanned);
            self.update_keyboard();
            self.forget_start_up();
        }
        if self.paste.is_some() {
            self.feed_paste();
        }
        self.look_for_restart();
        self.snowing = snow::is_possible(&self.board, self.cpu.i);
    }
}
