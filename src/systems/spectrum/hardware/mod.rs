//! The Spectrum's board and chips.

mod actions;
mod ay;
mod board;
mod bus;
mod bus_latch;
mod capture;
mod contention;
mod controls;
mod cycles;
mod deck;
mod disks;
mod display;
mod idle_loops;
mod inspect;
mod keyboard;
mod layout;
mod loading;
mod memory;
mod microphone;
mod model;
mod mouse;
mod paste;
mod plan;
mod recording;
mod routes;
mod run;
mod screen_writes;
mod shortcuts;
mod signs;
mod snapshot;
mod snow;
mod stops;
mod switches;
#[cfg(test)]
mod tests;
mod text;
mod trdos;
mod turns;
mod ula_plus;
mod watched_bus;

use std::collections::VecDeque;

pub use display::Palette;
pub use model::Model;
pub use signs::Signs;
pub use switches::{Switches, Usr0};

use self::{
    board::Board,
    idle_loops::IdleLoops,
    loading::{Handover, LOADER, Saves, Skimmer, TAPE_ROUTINES, Typist},
    paste::Paste,
    stops::Reason,
};
use crate::{
    audio::Sample,
    clock::Pace,
    cpu::z80::Z80,
    input::Key,
    machine::{Action, Capture, Event, Goal, Machine, Output, Profile, Refusal, Stop},
    media::Blob,
    systems::spectrum::formats::snapshot::Rom,
    video::Frame,
};

/// Outputs that nobody takes are dropped beyond this many.
const OUTPUT_BACKLOG: usize = 64;

#[derive(Clone)]
pub struct Spectrum {
    cpu: Z80,
    /// Boxed, because it is too large to pass about on the stack.
    board: Box<Board>,
    /// `None` for the built-in one.
    rom: Option<Blob>,
    /// One that came with a snapshot, and is seen instead.
    snapshot_rom: Option<Rom>,
    held_keys: Vec<Key>,
    /// The last frame in which the ROM's interrupt routine ran.
    keyboard_scanned: Option<u64>,
    /// Decided once a frame, since snow needs the slower bus.
    snowing: bool,
    typist: Typist,
    saves: Saves,
    paste: Option<Paste>,
    handover: Handover,
    idle_loops: IdleLoops,
    outputs: VecDeque<Output>,
}

impl Spectrum {
    /// Just switched on. `rom` is all its pages joined, or `None` for the built-in one.
    pub fn new(model: Model, rom: Option<Blob>) -> Result<Self, Refusal> {
        let (name, kilobytes) = (model.profile().name, model.rom_size() / 1024);
        let image = rom.as_deref().or(model.built_in_rom());
        let image = image.filter(|image| model.takes_rom(image.len()));
        let image =
            image.ok_or_else(|| Refusal(format!("the {name} needs a ROM of {kilobytes}K")))?;
        let mut board = Box::new(Board::new(model, image));
        for address in TAPE_ROUTINES {
            board.stops.set(Reason::Rom, address..=address, true);
        }
        board.watch_trdos_entries();
        Ok(Self {
            cpu: Z80::new(),
            board,
            rom,
            snapshot_rom: None,
            held_keys: Vec::new(),
            keyboard_scanned: None,
            snowing: false,
            typist: Typist::default(),
            saves: Saves::default(),
            paste: None,
            handover: Handover::default(),
            idle_loops: IdleLoops::new(),
            outputs: VecDeque::new(),
        })
    }

    /// For a spare machine, whose picture nobody will see.
    pub fn stop_drawing(&mut self) {
        self.board.display.stop_drawing();
    }

    /// For a spare machine, on which it matters what a tape loads but not when.
    pub fn skim_tapes(&mut self) {
        self.board.skimmer = Some(Skimmer::default());
    }

    /// Whether a loader is waiting for a signal, or reading one.
    pub fn is_listening(&self) -> bool {
        self.board.deck.as_ref().is_some_and(|deck| deck.frames_unheard() < 2)
    }

    /// Whether it has halted with interrupts off.
    pub fn is_stuck(&self) -> bool {
        self.cpu.halted && !self.cpu.iff1
    }

    fn send(&mut self, output: Output) {
        if self.outputs.len() == OUTPUT_BACKLOG {
            self.outputs.pop_front();
        }
        self.outputs.push_back(output);
    }
}

impl Machine for Spectrum {
    fn profile(&self) -> Profile {
        self.board.model.profile()
    }

    fn run(&mut self, goal: Goal) -> Stop {
        self.run_to(goal)
    }

    fn step(&mut self, observe: &mut dyn FnMut(Event)) -> Stop {
        self.step_once(observe)
    }

    fn apply(&mut self, action: &Action) -> Result<(), Refusal> {
        self.act(action)
    }

    fn frame(&self) -> &Frame {
        self.board.display.frame()
    }

    fn pace(&self) -> Pace {
        self.board.timing.pace()
    }

    fn samples(&self) -> &[Sample] {
        self.board.synth.samples()
    }

    fn take_output(&mut self) -> Option<Output> {
        self.outputs.pop_front()
    }

    fn is_busy(&self) -> bool {
        let loading = self.board.deck.as_ref().is_some_and(|deck| deck.is_loading());
        let saving = self.is_in_rom_saver() || self.board.microphone.is_recording();
        let uses_disk = self.board.disks.as_ref().is_some_and(|disks| disks.is_busy());
        self.typist.is_typing()
            || self.paste.is_some()
            || self.board.switches.fast_load && (loading || saving || uses_disk)
    }

    fn shortcut_covers(&self, pc: u32) -> bool {
        self.board.switches.fast_load && u16::try_from(pc).is_ok_and(|pc| LOADER.contains(&pc))
    }

    fn capture(&self) -> Capture<'_> {
        self.to_capture()
    }

    fn restore(&mut self, capture: &Capture, picture: Option<&Frame>) -> Result<(), Refusal> {
        *self = self.restored(capture, picture)?;
        Ok(())
    }

    fn fork(&self) -> Box<dyn Machine> {
        Box::new(self.clone())
    }
}
