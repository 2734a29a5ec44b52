//! Breakpoints and watches.

use std::fmt;

use super::{Expression, Place, View, is_ram, step::Step};
use crate::{
    cpu::{Flow, Processor},
    machine::{Access, AccessKind, Address, Machine, Refusal},
};

/// A watch on up to this many bytes remembers them, and so also sees DMA and loading shortcuts.
const MAX_BYTES_REMEMBERED: u32 = 16;

/// A breakpoint or a watch, as it was asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Point {
    pub trigger: Trigger,
    /// Without one, anywhere.
    pub place: Option<Place>,
    /// How many addresses it covers.
    pub count: u32,
    pub condition: Option<Expression>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    Execute,
    Read,
    Write,
    Access,
    In,
    Out,
    Port,
}

impl Trigger {
    /// As `watch` spells them.
    pub const WATCHES: [(&str, Self); 6] = [
        ("write", Self::Write),
        ("read", Self::Read),
        ("access", Self::Access),
        ("in", Self::In),
        ("out", Self::Out),
        ("port", Self::Port),
    ];

    fn covers(self, kind: AccessKind) -> bool {
        match kind {
            AccessKind::Fetch => false,
            AccessKind::Read => matches!(self, Self::Read | Self::Access),
            AccessKind::Write => matches!(self, Self::Write | Self::Access),
            AccessKind::PortRead => matches!(self, Self::In | Self::Port),
            AccessKind::PortWrite => matches!(self, Self::Out | Self::Port),
        }
    }

    fn is_on_ports(self) -> bool {
        matches!(self, Self::In | Self::Out | Self::Port)
    }
}

/// Why the debugger stopped the machine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hit {
    /// Its number; `None` at the end of stepping.
    pub point: Option<u32>,
    /// What set a watch off.
    pub access: Option<Access>,
    /// What happened, and where.
    pub event: String,
}

impl Hit {
    pub(super) fn stepped() -> Self {
        Self { point: None, access: None, event: "stepped".into() }
    }
}

impl fmt::Display for Hit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.point, self.access) {
            (Some(number), Some(_)) => write!(f, "Watch {number}: {}", self.event),
            (Some(number), None) => write!(f, "Breakpoint {number}: {}", self.event),
            (None, _) => f.write_str(&self.event),
        }
    }
}

#[derive(Clone, Default)]
pub struct Points {
    all: Vec<Armed>,
    last_number: u32,
}

#[derive(Clone)]
struct Armed {
    number: u32,
    point: Point,
    start: Option<Address>,
    /// Each watched byte: where it is whatever is paged in, and what it held before the step.
    bytes: Vec<(Address, Option<u8>)>,
}

impl Points {
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Gives the point's number, which is an old one if the same is set already.
    pub fn add(&mut self, point: &Point, view: View) -> Result<u32, Refusal> {
        let Processor { name, has_ports, .. } = view.processor();
        if point.trigger.is_on_ports() && !has_ports {
            return Err(Refusal(format!(
                "the {name} has no ports: watch a chip's address instead"
            )));
        }
        if let Some(condition) = &point.condition {
            let any_access = Access { kind: AccessKind::Read, address: 0, value: 0 };
            condition
                .check_names(view, (point.trigger != Trigger::Execute).then_some(any_access))?;
        }
        let start = point.place.as_ref().map(|place| place.locate(view)).transpose()?;
        Ok(self.insert(point.clone(), start))
    }

    pub fn absorb(&mut self, other: Self) {
        for Armed { point, start, .. } in other.all {
            self.insert(point, start);
        }
    }

    fn insert(&mut self, point: Point, start: Option<Address>) -> u32 {
        if let Some(same) = self.all.iter().find(|it| it.point == point && it.start == start) {
            return same.number;
        }
        self.last_number += 1;
        self.all.push(Armed { number: self.last_number, point, start, bytes: Vec::new() });
        self.last_number
    }

    /// Says whether there was one with that number.
    pub fn remove(&mut self, number: u32) -> bool {
        self.all.extract_if(.., |it| it.number == number).count() > 0
    }

    pub fn clear(&mut self) {
        self.all.clear();
    }

    /// Moves the points that were set at labels to where those are now.
    pub fn follow_labels(&mut self, view: View) {
        for armed in &mut self.all {
            let place = armed.point.place.as_ref().filter(|it| it.offset.is_fixed_by(view.symbols));
            armed.start = place.and_then(|it| it.locate(view).ok()).or(armed.start);
        }
    }

    /// Each point's number, and a line about it.
    pub fn describe(&self, view: View) -> impl Iterator<Item = (u32, String)> {
        self.all.iter().map(move |armed| (armed.number, armed.describe(view)))
    }

    /// Where the breakpoints are that have an address.
    pub fn breakpoints(&self) -> impl Iterator<Item = u32> {
        let breakpoints = self.all.iter().filter(|it| it.point.trigger == Trigger::Execute);
        breakpoints.filter_map(|it| Some(it.start?.offset))
    }

    /// The address to look out for, if there is nothing else to do.
    pub(super) fn only_breakpoint(&self) -> Option<u32> {
        let [only] = &self.all[..] else { return None };
        self.breakpoints().next().filter(|_| only.start.is_some_and(|it| it.bank.is_none()))
    }

    /// To be called whenever something other than a step may have changed memory.
    pub(super) fn note_watched_bytes(&mut self, machine: &dyn Machine) {
        for armed in &mut self.all {
            let Point { trigger, count, .. } = armed.point;
            let Some(start) = armed.start else { continue };
            if trigger.covers(AccessKind::Write) && count <= MAX_BYTES_REMEMBERED {
                let pinned = (0..count).map(|index| machine.pin(start.plus(index)));
                // A chip's register may change without any write, so only RAM is remembered.
                let in_ram = pinned.filter(|&address| is_ram(machine, address));
                armed.bytes = in_ram.map(|address| (address, machine.peek(address))).collect();
            }
        }
    }

    pub(super) fn check(&mut self, view: View, step: &Step) -> Option<Hit> {
        let watch = self.check_watches(view, step);
        watch.or_else(|| self.check_breakpoints(view, step))
    }

    pub(super) fn check_watches(&mut self, view: View, step: &Step) -> Option<Hit> {
        let mut first = None;
        for armed in self.all.iter_mut().filter(|it| it.point.trigger != Trigger::Execute) {
            first =
                first.or_else(|| armed.accessed(view, step).or_else(|| armed.changed(view, step)));
            for (address, byte) in &mut armed.bytes {
                *byte = view.machine.peek(*address);
            }
        }
        first
    }

    /// An instruction that repeats or waits hits its breakpoint only the first time.
    pub(super) fn check_breakpoints(&self, view: View, step: &Step) -> Option<Hit> {
        let is_still_there = step.waited(view.machine) || step.flow == Some(Flow::Repeat);
        if is_still_there { None } else { self.check_arrival(view) }
    }

    pub(super) fn check_arrival(&self, view: View) -> Option<Hit> {
        let pc = view.machine.pc();
        let mut breakpoints = self.all.iter().filter(|it| it.point.trigger == Trigger::Execute);
        breakpoints.find_map(|armed| {
            armed.index_of(view.machine, pc)?;
            armed.hit(view, None, || format!("reached {}", view.describe(pc.into())))
        })
    }
}

impl Armed {
    /// How far into the point an address is, if it is within it.
    fn index_of(&self, machine: &dyn Machine, address: u32) -> Option<u32> {
        let Some(start) = self.start else { return Some(0) };
        let index = if self.point.trigger.is_on_ports() && start.offset <= 0xFF {
            (address & 0xFF).wrapping_sub(start.offset)
        } else if start.bank.is_some() {
            let (start, here) = (machine.pin(start), machine.pin(address.into()));
            (here.bank == start.bank).then(|| here.offset.wrapping_sub(start.offset))?
        } else {
            address.wrapping_sub(start.offset)
        };
        (index < self.point.count).then_some(index)
    }

    fn accessed(&self, view: View, step: &Step) -> Option<Hit> {
        let mut accesses = step.accesses.iter().filter(|it| self.point.trigger.covers(it.kind));
        accesses.find_map(|&access| {
            self.index_of(view.machine, access.address)?;
            self.hit(view, Some(access), || {
                let Access { kind, address, value } = access;
                let (by, place) = (view.describe(step.pc.into()), view.describe(address.into()));
                let pinned = view.machine.pin(address.into());
                let old = self.bytes.iter().find(|it| it.0 == pinned).and_then(|it| it.1);
                match (kind, old) {
                    (AccessKind::Write, Some(old)) => {
                        format!("{by} wrote {value} to {place}, which held {old}")
                    }
                    (AccessKind::Write, None) => format!("{by} wrote {value} to {place}"),
                    (AccessKind::PortRead, _) => {
                        format!("{by} read {value} from port ${address:04X}")
                    }
                    (AccessKind::PortWrite, _) => {
                        format!("{by} wrote {value} to port ${address:04X}")
                    }
                    _ => format!("{by} read {value} from {place}"),
                }
            })
        })
    }

    fn changed(&self, view: View, step: &Step) -> Option<Hit> {
        let start = self.start?;
        (0..).zip(&self.bytes).find_map(|(index, &(pinned, old))| {
            let (old, value) =
                old.zip(view.machine.peek(pinned)).filter(|(old, new)| old != new)?;
            let place = start.plus(index);
            let access = Access { kind: AccessKind::Write, address: place.offset, value };
            self.hit(view, Some(access), || {
                let (place, pc) = (view.describe(place), view.describe(step.pc.into()));
                format!("DMA, loading or a poke changed {place} from {old} to {value}, at {pc}")
            })
        })
    }

    /// A condition that cannot be worked out stops the machine too, and says why.
    fn hit(
        &self,
        view: View,
        access: Option<Access>,
        event: impl FnOnce() -> String,
    ) -> Option<Hit> {
        let event = match self.point.condition.as_ref().map(|it| it.evaluate(view, access)) {
            Some(Ok(0)) => return None,
            Some(Err(refusal)) => format!("{}, where its condition failed: {refusal}", event()),
            _ => event(),
        };
        Some(Hit { point: Some(self.number), access, event })
    }

    fn describe(&self, view: View) -> String {
        let Point { trigger, count, condition, .. } = &self.point;
        let watch = Trigger::WATCHES.iter().find(|it| it.1 == *trigger);
        let verb = watch.map_or("break".into(), |(name, _)| format!("watch {name}"));
        let place = self.start.map(|it| format!(" {}", view.describe(it))).unwrap_or_default();
        let count = if *count == 1 { String::new() } else { format!(" {count}") };
        let condition = condition.as_ref().map(|it| format!(" if {it}")).unwrap_or_default();
        format!("{}: {verb}{place}{count}{condition}", self.number)
    }
}
