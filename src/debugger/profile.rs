//! Where the processor's cycles go.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
};

use super::{View, step::Step};
use crate::machine::{Address, Machine};

#[derive(Default)]
pub struct Profile {
    pub is_running: bool,
    /// By bank and by the address at which the instruction ran.
    instructions: HashMap<Address, Tally>,
    /// How often each address was called.
    calls: BTreeMap<Address, u64>,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    cycles: u64,
    times: u64,
}

fn in_its_bank(machine: &dyn Machine, pc: u32) -> Address {
    Address { bank: machine.pin(pc.into()).bank, offset: pc }
}

impl Profile {
    pub fn started() -> Self {
        Self { is_running: true, ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.instructions.is_empty()
    }

    /// Taking an interrupt is charged to its handler.
    pub(super) fn count(&mut self, machine: &dyn Machine, step: &Step) {
        let is_interrupt = step.was_interrupt();
        let pc = if is_interrupt { machine.pc() } else { step.pc };
        let tally = self.instructions.entry(in_its_bank(machine, pc)).or_default();
        tally.cycles += u64::from(step.cycles(machine));
        tally.times += u64::from(!is_interrupt);
        if step.entered_routine() {
            *self.calls.entry(in_its_bank(machine, machine.pc())).or_default() += 1;
        }
    }

    /// The costliest routines, then the costliest instructions.
    pub fn report(&self, view: View, rows: usize) -> Vec<String> {
        let total: u64 = self.instructions.values().map(|it| it.cycles).sum();
        let frames = total as f64 / f64::from(view.machine.pace().cycles_per_frame);
        let mut lines = vec![format!("{total} cycles in {frames:.1} frames")];
        let mut table = |heading: [&str; 2],
                         tallies: HashMap<Address, Tally>,
                         name: &dyn Fn(Address) -> String| {
            let mut sorted = Vec::from_iter(tallies);
            sorted.sort_by_key(|&(address, tally)| (Reverse(tally.cycles), address));
            lines
                .push(format!("{:>6} {:>11} {:>9}  {}", "share", "cycles", heading[0], heading[1]));
            lines.extend(sorted.into_iter().take(rows).map(
                |(address, Tally { cycles, times })| {
                    let share = 100.0 * cycles as f64 / total.max(1) as f64;
                    // The bank is named only if another is there now.
                    let is_paged_in = in_its_bank(view.machine, address.offset) == address;
                    let address = if is_paged_in { address.offset.into() } else { address };
                    format!("{share:5.1}% {cycles:>11} {times:>9}  {}", name(address))
                },
            ));
        };
        table(["entries", "routine"], self.routines(view), &|address| view.describe(address));
        table(["times", "instruction"], self.instructions.clone(), &|address| {
            format!("{}  {}", view.describe(address), view.instruction(address).text)
        });
        lines
    }

    /// A routine begins at a label, at an address that was called, or after a stretch that never
    /// ran and that no label spans.
    fn routines(&self, view: View) -> HashMap<Address, Tally> {
        const MAX_GAP: u32 = 256;
        let mut routines = HashMap::<Address, Tally>::new();
        let mut current: Option<(Address, Address)> = None;
        for (&address, tally) in BTreeMap::from_iter(&self.instructions) {
            let label = view
                .symbols
                .preceding(address.offset)
                .map(|(offset, _)| Address { offset, ..address });
            let continued = current.filter(|(_, last)| {
                let is_near = address.offset.wrapping_sub(last.offset) <= MAX_GAP;
                last.bank == address.bank && is_near && !self.calls.contains_key(&address)
            });
            let called = self.calls.contains_key(&address).then_some(address);
            let start = continued.map(|(start, _)| start).max(label).max(called).unwrap_or(address);
            let routine = routines.entry(start).or_default();
            routine.cycles += tally.cycles;
            if start == address {
                routine.times = self.calls.get(&start).copied().unwrap_or(tally.times);
            }
            current = Some((start, address));
        }
        routines
    }
}
