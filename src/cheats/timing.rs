//! When pokes go in: after the program has loaded, never under a loader, and again if a later
//! block overwrites them.

use std::collections::HashSet;

use super::{Active, Cheats, Due, Memory, Origin, Patch, Writes};
use crate::{
    clock::Moment,
    machine::{Address, Machine, Stop},
    system::{Disturbance, Future, Outlook, Verdict},
    systems,
};

/// The patches of a built-in cheat, if the machine holds a program that it is for.
pub type Recognise = fn(&Origin, &dyn Machine) -> Option<Vec<Patch>>;

/// How things stood before the machine last ran.
pub struct BeforeRun {
    tape_position: Option<(usize, f32)>,
    bytes: Vec<(Address, Option<u8>)>,
}

/// The result of [`Cheats::update`].
#[derive(Default)]
pub struct Outcome {
    pub writes: Writes,
    /// Built-in cheats that were dropped because the tape has ended without a program that they fit.
    pub unmatched: Vec<Origin>,
}

impl Cheats {
    /// The next moment at which [`update`](Self::update) must be called.
    pub fn next_due(&self) -> Option<Moment> {
        let moment = |active: &Active| match active.due {
            Due::At(moment) => Some(moment),
            _ => None,
        };
        self.active.iter().filter_map(moment).min()
    }

    /// The built-in cheats whose program has not been recognised yet.
    pub fn unrecognised(&self) -> impl Iterator<Item = &Origin> {
        let waiting = self.active.iter().filter(|active| active.due != Due::Never);
        waiting.filter(|it| it.is_built_in() && !it.was_reset).map(|active| &active.origin)
    }

    /// For a reset: everything waits to go in again with the next program that loads.
    pub fn await_load(&mut self) {
        for active in &mut self.active {
            active.forget_placing();
            (active.due, active.was_reset) = (Due::Idle(0), true);
        }
    }

    pub fn before_running(&self, machine: &dyn Machine) -> BeforeRun {
        let patches = self.active.iter().flat_map(|active| &active.patches);
        let pinned = patches.filter_map(|patch| patch.pinned);
        let bytes: Vec<_> = pinned.map(|address| (address, machine.peek(address))).collect();
        BeforeRun { tape_position: tape_position(machine), bytes }
    }

    pub fn needs_update(&self, machine: &dyn Machine, stop: Stop, earlier: &BeforeRun) -> bool {
        self.active.iter().any(|active| {
            active.wants_planning(machine, stop)
                || active.is_due(machine)
                || active.was_loaded_over(machine, earlier)
                || active.was_unpacked_over(machine, earlier)
        })
    }

    /// Applies or withdraws whatever is due. Call it each time the machine stops.
    pub fn update(
        &mut self,
        machine: &dyn Machine,
        stop: Stop,
        earlier: &BeforeRun,
        recognise: Recognise,
    ) -> Outcome {
        let mut memory = Memory::new(machine);
        let mut to_plan = Vec::new();
        for index in 0..self.active.len() {
            let active = &self.active[index];
            let was_unpacked_over = active.was_unpacked_over(machine, earlier);
            if was_unpacked_over || active.was_loaded_over(machine, earlier) {
                self.take_out(index, &mut memory);
                self.active[index].due = Due::Idle(0);
            }
            if was_unpacked_over || self.active[index].wants_planning(machine, stop) {
                to_plan.push(index);
            } else if self.active[index].is_due(machine) {
                self.put_in(index, &mut memory, recognise);
            }
        }
        if !to_plan.is_empty() {
            self.plan(&to_plan, &mut memory, recognise);
        }
        Outcome { unmatched: self.drop_finished(machine), writes: memory.writes }
    }

    fn plan(&mut self, indices: &[usize], memory: &mut Memory, recognise: Recognise) {
        let Some(look_ahead) = systems::of(memory.machine).look_ahead() else {
            return indices.iter().for_each(|&index| self.put_in(index, memory, recognise));
        };
        let future = match look_ahead.outlook(memory.machine) {
            Outlook::Settles(future) => future,
            Outlook::LoadsMore { by_frame } => {
                log::debug!("pokes at {:?}: more loads by frame {by_frame}", memory.machine.now());
                for &index in indices {
                    let due = &mut self.active[index].due;
                    *due = if *due == Due::Never { Due::Never } else { Due::Idle(by_frame) };
                }
                return;
            }
        };
        for &index in indices {
            self.active[index].resolve_targets(memory.machine, &*future, recognise);
        }
        let targets = |index: &usize| -> Vec<Address> {
            self.active[*index].patches.iter().filter_map(|patch| patch.pinned).collect()
        };
        let verdicts =
            look_ahead.judge(memory.machine, &indices.iter().map(targets).collect::<Vec<_>>());
        for (&index, verdict) in indices.iter().zip(verdicts) {
            let (now, pc) = (memory.machine.now(), memory.machine.pc());
            log::debug!("{} at {now:?}, PC {pc}: {verdict:?}", self.active[index].origin.name());
            self.follow_verdict(index, verdict, memory, recognise);
        }
    }

    fn follow_verdict(
        &mut self,
        index: usize,
        verdict: Verdict,
        memory: &mut Memory,
        recognise: Recognise,
    ) {
        let active = &self.active[index];
        let due = match verdict.disturbance {
            Some(Disturbance::Until(moment)) => Due::At(moment),
            Some(Disturbance::AfterKey) if !active.is_built_in() => Due::OnChange,
            _ if active.due == Due::Never => return,
            _ => return self.put_in(index, memory, recognise),
        };
        let is_harmless = !verdict.must_wait && !active.is_built_in();
        self.take_out(index, memory);
        if is_harmless {
            self.place(index, memory);
        }
        self.active[index].due = due;
    }

    fn put_in(&mut self, index: usize, memory: &mut Memory, recognise: Recognise) {
        let active = &mut self.active[index];
        if matches!(active.due, Due::At(_)) {
            active.patches.iter_mut().for_each(|patch| patch.replaced = None);
        }
        if active.is_built_in() {
            let Some(patches) = recognise(&active.origin, memory.machine) else {
                active.due = Due::NextLoad;
                return;
            };
            active.patches = patches;
        }
        self.place(index, memory);
    }

    fn drop_finished(&mut self, machine: &dyn Machine) -> Vec<Origin> {
        self.active.retain(|it| !(matches!(it.origin, Origin::Undoing(_)) && it.due == Due::Never));
        let tape_is_over = machine.tape_is_over();
        let is_unmatched =
            |it: &mut Active| tape_is_over && it.due == Due::NextLoad && !it.was_reset;
        self.active.extract_if(.., is_unmatched).map(|active| active.origin).collect()
    }
}

impl Active {
    fn is_built_in(&self) -> bool {
        matches!(self.origin, Origin::BuiltIn(_) | Origin::Undoing(_))
    }

    fn wants_planning(&self, machine: &dyn Machine, stop: Stop) -> bool {
        let may_look = matches!(self.due, Due::Idle(frame) if frame <= machine.now().frame);
        stop == Stop::Loaded || stop == Stop::FrameEnd && may_look && !machine.is_loading()
    }

    fn is_due(&self, machine: &dyn Machine) -> bool {
        matches!(self.due, Due::At(moment) if moment <= machine.now())
    }

    fn was_loaded_over(&self, machine: &dyn Machine, earlier: &BeforeRun) -> bool {
        let is_placed = self.patches.iter().any(|patch| patch.replaced.is_some());
        is_placed
            && tape_position(machine) != earlier.tape_position
            && self.has_changed(machine, earlier)
    }

    fn was_unpacked_over(&self, machine: &dyn Machine, earlier: &BeforeRun) -> bool {
        self.due == Due::OnChange && self.has_changed(machine, earlier)
    }

    fn has_changed(&self, machine: &dyn Machine, earlier: &BeforeRun) -> bool {
        let changed =
            earlier.bytes.iter().filter(|&&(address, byte)| machine.peek(address) != byte);
        let changed: HashSet<_> = changed.map(|&(address, _)| address).collect();
        self.patches.iter().filter_map(|patch| patch.pinned).any(|it| changed.contains(&it))
    }

    /// Decides which banks and bytes to poke in the program that is about to run.
    fn resolve_targets(
        &mut self,
        machine: &dyn Machine,
        future: &dyn Future,
        recognise: Recognise,
    ) {
        if self.due == Due::Never {
            return;
        }
        if self.is_built_in() {
            let found = recognise(&self.origin, future.machine());
            self.patches = found.or_else(|| recognise(&self.origin, machine)).unwrap_or_default();
        }
        for patch in self.patches.iter_mut().filter(|patch| patch.replaced.is_none()) {
            patch.pinned = Some(future.usual_byte_at(patch.address));
        }
    }

    fn forget_placing(&mut self) {
        for patch in &mut self.patches {
            (patch.pinned, patch.replaced) = (None, None);
        }
    }
}

fn tape_position(machine: &dyn Machine) -> Option<(usize, f32)> {
    machine.deck().map(|deck| (deck.block, deck.block_progress))
}
