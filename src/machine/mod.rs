//! What every machine offers: to run, to take input and media, to be inspected and to be saved.

mod action;
mod capture;
mod controls;
mod drive;
mod inspect;
mod key_map;
pub mod m68k;
mod switch;

pub use action::{Action, DeckCommand, InputFrame, NextSide, Output, Refusal};
pub use capture::Capture;
pub use controls::{Controls, KeyCap};
pub use drive::Drive;
pub use inspect::{
    Access, AccessKind, Address, DeckStatus, Event, Export, Inspect, Misfit, RamArea, Register,
    ReplayStatus, SavedTape, TapeWish, Wish,
};
pub use key_map::KeyMap;
pub use switch::{Caption, Switch, SwitchRow, SwitchTable};

pub use crate::cpu::Processor;
use crate::{audio::Sample, clock::Pace, media::Medium, video::Frame};

/// A whole computer. It touches no file, thread or wall clock, and what it does never depends on
/// how its running is divided between calls of [`run`](Self::run) and [`step`](Self::step).
pub trait Machine: Inspect + Controls + Send {
    fn profile(&self) -> Profile;

    /// Runs to the goal or to the end of the frame, whichever comes first.
    fn run(&mut self, goal: Goal) -> Stop;

    /// Runs one instruction, or takes one interrupt, and reports its bus accesses and any call,
    /// return or interrupt.
    fn step(&mut self, observe: &mut dyn FnMut(Event)) -> Stop;

    /// The only way to change a machine from outside, so that a log of actions replays it. A
    /// refused action changes nothing.
    fn apply(&mut self, action: &Action) -> Result<(), Refusal>;

    /// The picture, with its size and rate. After [`run`](Self::run) it is drawn as far as the beam has come.
    fn frame(&self) -> &Frame;

    /// The picture's rate, for which a machine need not finish drawing.
    fn pace(&self) -> Pace {
        self.frame().pace()
    }

    /// The sound of the frame that ended last.
    fn samples(&self) -> &[Sample];

    /// The next thing that the machine has sent out, if any. Outputs are not part of its state.
    fn take_output(&mut self) -> Option<Output>;

    /// Whether it is booting or loading, so that the host may run it silently at full speed.
    fn is_busy(&self) -> bool;

    /// Whether a loading shortcut could pass `pc` without stopping there. Switching fast loading
    /// off prevents that.
    fn shortcut_covers(&self, _pc: u32) -> bool {
        false
    }

    fn capture(&self) -> Capture<'_>;

    /// Becomes what was captured from a machine of this model, or refuses and stays as it is.
    /// Without a `picture`, the frame is right again once two whole frames have run.
    fn restore(&mut self, capture: &Capture, picture: Option<&Frame>) -> Result<(), Refusal>;

    /// An independent copy, for looking ahead.
    fn fork(&self) -> Box<dyn Machine>;
}

impl dyn Machine + '_ {
    /// For a machine that nobody is watching: what it sends out meanwhile is dropped.
    pub fn run_frames(&mut self, count: u32) {
        for _ in 0..count {
            while self.run(Goal::default()) != Stop::FrameEnd {}
            while self.take_output().is_some() {}
        }
    }

    /// Whether it is busy, or a tape is playing at any speed.
    pub fn is_loading(&self) -> bool {
        self.is_busy() || self.deck().is_some_and(|deck| deck.playing)
    }

    /// Whether there is no tape, or none of it is left.
    pub fn tape_is_over(&self) -> bool {
        self.deck().is_none_or(|deck| deck.block >= deck.tape.block_count())
    }

    pub fn has_floppy(&self) -> bool {
        let mut drives = self.profile().drives.iter();
        drives.any(|&it| matches!(it, Drive::Floppy(_)) && self.export(Export::Disk(it)).is_some())
    }

    pub fn loads_slowly(&self) -> bool {
        self.switches().iter().any(|it| (it.name, it.position) == Switch::NO_FAST_LOAD)
    }
}

/// The fixed facts about a model.
#[derive(Clone, Copy, Debug)]
pub struct Profile {
    /// As `--model` spells it.
    pub model: &'static str,
    /// As its maker spelled it.
    pub name: &'static str,
    pub processor: Processor,
    pub drives: &'static [Drive],
}

impl Profile {
    /// The first that is for this kind of medium.
    pub fn drive_for(&self, medium: &Medium) -> Option<Drive> {
        self.drives.iter().copied().find(|drive| drive.takes(medium))
    }
}

/// Where [`Machine::run`] stops before the end of the frame. The default is nowhere.
#[derive(Clone, Copy, Debug, Default)]
pub struct Goal {
    /// The first instruction boundary at or after this cycle of the frame.
    pub cycle: Option<u32>,
    /// When the instruction here is about to execute, even if that is now.
    pub pc: Option<u32>,
}

/// Why a machine stopped running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    FrameEnd,
    /// The goal's cycle has come, or a step is done.
    Cycle,
    /// The goal's address is about to execute.
    Pc,
    /// Something has loaded, and control is about to pass from the loader to other code.
    Loaded,
}
