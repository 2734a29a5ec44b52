//! The run loop, through which every frame passes, and going back in time.

use std::ops::ControlFlow;

use anyhow::{Result, bail, ensure};

use super::{
    cheats::CheatSwitcher,
    kept_cheats::KeptCheats,
    kept_disks::KeptDisks,
    notices::{Notices, Reply},
    play::Play,
    recorder::Recorder,
    saved_tapes::SavedTapes,
    sides,
    trace::TraceFile,
    workshop::Workshop,
};
use crate::{
    clock::Moment,
    debugger::{Debugger, Hit, View},
    machine::{Action, Address, Goal, Machine, Output, Stop},
    media::text::counted,
    open::{Battery, Options},
};

pub const DEFAULT_MAX_FRAMES: u64 = 100_000;

/// Called at the end of each frame that a command runs. It may interrupt the command.
pub type Monitor = Box<dyn FnMut(&dyn Machine) -> ControlFlow<()> + Send>;

/// An `until` ran out of frames.
#[derive(Debug, thiserror::Error)]
#[error("gave up after {}", counted(*.0 as usize, "frame"))]
pub struct GaveUp(u64);

/// The monitor broke a command off.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

/// The parts that follow whichever machine is running.
pub struct Observers {
    pub recorder: Recorder,
    pub kept_disks: KeptDisks,
    pub saved_tapes: SavedTapes,
    pub workshop: Workshop,
    pub kept_cheats: KeptCheats,
    pub battery: Battery,
    pub debugger: Debugger,
    pub trace: TraceFile,
    pub monitor: Option<Monitor>,
    /// As [`Options::is_interactive`].
    pub is_interactive: bool,
}

impl Observers {
    pub fn new(options: &Options) -> Self {
        Self {
            recorder: Recorder::new(options.store.clone()),
            kept_disks: KeptDisks::new(options.data()),
            workshop: Workshop::new(options.data()),
            saved_tapes: SavedTapes::new(options),
            kept_cheats: KeptCheats(options.data()),
            battery: Battery(options.data()),
            debugger: Debugger::default(),
            trace: TraceFile::default(),
            monitor: None,
            is_interactive: options.is_interactive,
        }
    }
}

/// A game, with everything that must be told when it runs.
pub struct Runner<'a> {
    pub play: &'a mut Play,
    pub observers: &'a mut Observers,
    pub notices: &'a mut Notices,
}

/// What a command prints when a breakpoint ended it.
pub fn report(hit: Option<Hit>) -> Reply {
    hit.iter().map(Hit::to_string).collect()
}

impl Runner<'_> {
    pub fn machine(&self) -> &dyn Machine {
        self.play.machine()
    }

    pub fn view(&self) -> View<'_> {
        self.observers.debugger.view(self.machine())
    }

    pub fn cheats(&mut self) -> CheatSwitcher<'_> {
        let Observers { kept_cheats: kept, is_interactive, .. } = self.observers;
        CheatSwitcher {
            play: self.play,
            notices: self.notices,
            kept,
            is_interactive: *is_interactive,
        }
    }

    /// Runs to the end of the frame, or to a breakpoint.
    pub fn run_frame(&mut self) -> Result<Option<Hit>> {
        loop {
            let (stop, hit) = self.advance(Goal::default())?;
            if hit.is_some() || stop == Stop::FrameEnd {
                return Ok(hit);
            }
        }
    }

    pub fn run_frames(&mut self, count: u64) -> Result<Option<Hit>> {
        for _ in 0..count {
            if let Some(hit) = self.run_frame()? {
                return Ok(Some(hit));
            }
        }
        Ok(None)
    }

    pub fn run_until(
        &mut self,
        max_frames: u64,
        mut is_done: impl FnMut(&Play) -> Result<bool>,
    ) -> Result<Option<Hit>> {
        let mut frames = 0;
        while !is_done(self.play)? {
            ensure!(frames < max_frames, GaveUp(max_frames));
            frames += 1;
            if let Some(hit) = self.run_frame()? {
                return Ok(Some(hit));
            }
        }
        Ok(None)
    }

    /// Runs until the instruction at `address` is about to execute. Loading shortcuts are off
    /// from the moment that one could run past it.
    pub fn run_until_pc(&mut self, address: Address, max_frames: u64) -> Result<Option<Hit>> {
        let outcome = self.seek_pc(address, max_frames);
        self.resume_shortcuts().and(outcome)
    }

    /// Goes back to the first instruction boundary from `moment` on, and forgets what came later.
    pub fn seek(&mut self, moment: Moment) -> Result<()> {
        if moment >= self.machine().now() {
            return Ok(());
        }
        self.follow_jump()?;
        self.play.go_back(moment)?;
        self.resume_shortcuts()?;
        sides::follow(self.play)?;
        self.observers.kept_disks.follow_rewind(self.play);
        self.observers.recorder.follow_rewind(self.play, self.notices)
    }

    pub fn follow_jump(&mut self) -> Result<()> {
        self.observers.recorder.follow_jump(self.play, self.notices)
    }

    /// Runs to the goal, the end of the frame or a breakpoint, or less far if a cheat is due.
    fn advance(&mut self, mut goal: Goal) -> Result<(Stop, Option<Hit>)> {
        self.observers.workshop.tend(self.play, self.notices)?;
        self.follow_jump()?;
        let frame = self.machine().now().frame;
        if let Some(due) = self.play.cheats().next_due().filter(|due| due.frame == frame) {
            goal.cycle = Some(goal.cycle.map_or(due.cycle, |cycle| cycle.min(due.cycle)));
        }
        let earlier = self.play.cheats().before_running(self.machine());
        let Observers { debugger, trace, .. } = self.observers;
        let machine = self.play.machine_to_run();
        let (stop, hit) = if debugger.is_armed() {
            debugger.run(machine, goal)
        } else {
            (machine.run(goal), None)
        };
        self.observers.workshop.note_stop(stop);
        // If one file cannot be written, the others still get this frame.
        let mut written = trace.flush(debugger, self.notices);
        written = written.and(self.take_outputs());
        if stop == Stop::FrameEnd {
            self.notices.warn_of(self.play.frame_ended());
            written = written.and(self.observers.recorder.add_frame(self.play.machine()));
            written =
                written.and(sides::update(self.play, self.notices, self.observers.is_interactive));
        }
        written.and(self.cheats().update(stop, &earlier))?;
        if stop == Stop::FrameEnd
            && let Some(monitor) = &mut self.observers.monitor
            && monitor(self.play.machine()).is_break()
        {
            bail!(Interrupted);
        }
        Ok((stop, hit))
    }

    fn take_outputs(&mut self) -> Result<()> {
        let Self { play, observers, notices } = self;
        let mut outcome = Ok(());
        while let Some(output) = play.machine_to_run().take_output() {
            outcome = outcome.and(match output {
                Output::SavedBlock(block) => observers.saved_tapes.add(&block, play, notices),
                Output::InputFrame(frame) => observers.recorder.add_input(play, frame, notices),
                Output::DiskWritten(drive) => observers.kept_disks.keep(play, drive, notices),
                Output::Battery(bytes) => observers.battery.keep(play.machine(), &bytes),
                Output::TapeRewound => {
                    sides::tell_of_rewinding(play, notices, observers.is_interactive);
                    Ok(())
                }
                Output::Notice(text) => {
                    notices.warn(text);
                    Ok(())
                }
            });
        }
        outcome
    }

    fn seek_pc(&mut self, address: Address, max_frames: u64) -> Result<Option<Hit>> {
        let pc = address.offset;
        let mut frames = 0;
        let mut is_there = self.machine().pc() == pc;
        while !(is_there && self.machine().pin(pc.into()) == self.machine().pin(address)) {
            ensure!(frames < max_frames, GaveUp(max_frames));
            if self.machine().shortcut_covers(pc) && !self.play.session().shortcuts_suspended {
                self.play.apply(Action::fast_load(false))?;
                self.play.session_mut().shortcuts_suspended = true;
            }
            // The same address in another bank is stepped over.
            let (stop, hit) = self.advance(if is_there {
                Goal { cycle: Some(self.machine().now().cycle + 1), pc: None }
            } else {
                Goal { cycle: None, pc: Some(pc) }
            })?;
            if hit.is_some() {
                return Ok(hit);
            }
            is_there = stop == Stop::Pc;
            frames += u64::from(stop == Stop::FrameEnd);
        }
        Ok(None)
    }

    fn resume_shortcuts(&mut self) -> Result<()> {
        if self.play.session().shortcuts_suspended {
            self.play.apply(Action::fast_load(true))?;
            self.play.session_mut().shortcuts_suspended = false;
        }
        Ok(())
    }
}
