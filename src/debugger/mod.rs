//! Stopping, stepping and looking into any machine.
//!
//! While nothing here is set, the machine runs in its own plain loop and this costs nothing.

mod expression;
pub mod number;
pub mod past;
mod points;
mod profile;
pub mod registers;
mod step;
mod stepper;
mod symbols;
mod trace;
mod view;

pub use expression::{Expression, Place};
pub use points::{Hit, Point, Points, Trigger};
pub use profile::Profile;
use step::Step;
pub use stepper::Stepper;
pub use symbols::Symbols;
pub use trace::Trace;
pub use view::View;

use crate::machine::{Address, Goal, Machine, Stop};

#[derive(Default)]
pub struct Debugger {
    pub points: Points,
    pub symbols: Symbols,
    pub stepper: Option<Stepper>,
    pub trace: Option<Trace>,
    pub profile: Profile,
    /// Lets the prompt report a hit that happened while the window was running the machine.
    pub last_hit: Option<Hit>,
}

impl Debugger {
    pub fn is_armed(&self) -> bool {
        !self.points.is_empty() || self.follows_every_step()
    }

    fn follows_every_step(&self) -> bool {
        self.stepper.is_some() || self.trace.is_some() || self.profile.is_running
    }

    pub fn view<'a>(&'a self, machine: &'a dyn Machine) -> View<'a> {
        View { machine, symbols: &self.symbols }
    }

    /// As [`Machine::run`], but it also stops at a breakpoint, a watch or the end of stepping.
    pub fn run(&mut self, machine: &mut dyn Machine, goal: Goal) -> (Stop, Option<Hit>) {
        let (mut stop, hit) = self.run_steps(machine, goal);
        if stop == Stop::Cycle {
            // This runs nothing, but draws the picture as far as the beam has come.
            stop = machine.run(Goal { cycle: Some(0), pc: None });
        }
        self.last_hit.clone_from(&hit);
        (stop, hit)
    }

    fn run_steps(&mut self, machine: &mut dyn Machine, goal: Goal) -> (Stop, Option<Hit>) {
        let can_run_freely = goal.pc.is_none() && !self.follows_every_step();
        let only_breakpoint = self.points.only_breakpoint().filter(|_| can_run_freely);
        let mut step = Step::new(machine);
        self.points.note_watched_bytes(machine);
        loop {
            let pc = machine.pc();
            if goal.pc == Some(pc) {
                return (Stop::Pc, None);
            }
            if goal.cycle.is_some_and(|cycle| machine.now().cycle >= cycle) {
                return (Stop::Cycle, None);
            }
            let (stop, hit) = if only_breakpoint.is_some_and(|address| address != pc) {
                // The plain loop can look out for one address by itself.
                let stop = machine.run(Goal { pc: only_breakpoint, ..goal });
                let hit = self.points.check_arrival(self.view(machine));
                (if stop == Stop::Pc { Stop::Cycle } else { stop }, hit)
            } else {
                self.step(machine, &mut step)
            };
            if hit.is_some() || stop != Stop::Cycle {
                return (stop, hit);
            }
        }
    }

    fn step(&mut self, machine: &mut dyn Machine, step: &mut Step) -> (Stop, Option<Hit>) {
        let before = View { machine, symbols: &self.symbols };
        if let Some(stepper) = &mut self.stepper {
            stepper.before_step(before);
        }
        if let Some(trace) = &mut self.trace {
            trace.before_step(before);
        }
        step.begin(machine);
        let stop = machine.step(&mut |event| step.observe(event));
        if machine.now() == step.began {
            // It only reported that something has loaded.
            return (stop, None);
        }

        let after = View { machine, symbols: &self.symbols };
        if let Some(trace) = &mut self.trace {
            trace.after_step(machine, step);
        }
        if self.profile.is_running {
            self.profile.count(machine, step);
        }
        let is_done = self.stepper.as_mut().is_some_and(|stepper| stepper.after_step(after, step));
        (stop, self.points.check(after, step).or_else(|| is_done.then(Hit::stepped)))
    }
}

/// `address` must have been pinned to its bank.
pub fn is_ram(machine: &dyn Machine, address: Address) -> bool {
    machine.ram().iter().any(|area| {
        let index = address.offset.wrapping_sub(area.start.offset) as usize;
        area.start.bank == address.bank && index < area.bytes.len()
    })
}
