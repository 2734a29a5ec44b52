//! Finding when a loader has finished with the bytes that a cheat will poke, its targets.
//!
//! Code that decrypts, unpacks, moves or checksums a program reads or writes consecutive addresses.
//! Such a run of accesses is called a sweep here. A copy of the machine is stepped ahead, and each
//! sweep that passes over a target is followed to its end.

use std::{
    collections::BTreeSet,
    ops::{Range, RangeInclusive},
};

use super::PAGE_SIZE;
use crate::{
    clock::Moment,
    input::{Input, Key},
    machine::{Access, AccessKind, Action, Address, Machine},
    system::{Disturbance, Verdict},
};

/// Fewer bytes in a row than this are variables, not a sweep.
const MIN_SWEEP: u32 = 24;
/// After a key press, only a sweep this long counts as unpacking. It is longer than any screen or
/// buffer that a game clears as it starts.
const MIN_UNPACKING_SWEEP: u32 = 8192;
/// A sweep may skip this many bytes, for instance when it goes a word at a time.
const MAX_STRIDE: u32 = 4;
/// A sweep that has not grown for this many instructions, about a frame's worth, has ended.
const SWEEP_TIMEOUT: u32 = 10_000;
/// The search ends after this many frames without a sweep over a target.
const QUIET_FRAMES: u64 = 250;
/// A target that is still being swept after this many frames is in one of the program's own
/// buffers.
const MAX_FRAMES: u64 = 1000;
const ADDRESS_SPACE: usize = 1 << 16;

/// A verdict for each group of addresses. The copy first runs by itself. Then Space and Enter are
/// pressed, in case an intro is waiting to unpack the game over the targets.
pub fn judge(machine: &dyn Machine, groups: &[Vec<Address>]) -> Vec<Verdict> {
    let mut fork = machine.fork();
    let before_key = SweepTracker::new(groups, MIN_SWEEP).run(&mut *fork);
    for key in [Key::Space, Key::Enter] {
        fork.apply(&Action::Input(Input::Press(key))).ok();
    }
    let mut after_key = SweepTracker::new(groups, MIN_UNPACKING_SWEEP).run(&mut *fork);
    // If the running program already uses a target, the poke is for that program and need not wait.
    for (later, earlier) in after_key.iter_mut().zip(&before_key) {
        later.first_access = earlier.first_access.or(later.first_access);
    }
    let verdict = |group| {
        let is_in_group = |target: &&Target| target.group == group;
        let before_key = || before_key.iter().filter(is_in_group);
        if let Some(until) = before_key().filter_map(|target| target.disturbed_until).max() {
            let must_wait = before_key().any(|it| it.first_access != Some(AccessKind::Write));
            return Verdict { disturbance: Some(Disturbance::Until(until)), must_wait };
        }
        let unpacked = || after_key.iter().filter(is_in_group).filter(|it| it.is_overwritten);
        Verdict {
            disturbance: unpacked().next().map(|_| Disturbance::AfterKey),
            must_wait: unpacked().any(|it| it.first_access == Some(AccessKind::Read)),
        }
    };
    (0..groups.len()).map(verdict).collect()
}

struct Target {
    pinned: Address,
    group: usize,
    first_access: Option<AccessKind>,
    disturbed_until: Option<Moment>,
    is_overwritten: bool,
}

struct Sweep {
    kind: AccessKind,
    span: RangeInclusive<u32>,
    targets: BTreeSet<usize>,
    /// The length of the span when the sweep was first seen.
    first_length: u32,
    /// When it last grew.
    last_moment: Moment,
    last_instruction: u32,
    /// [`SweepTracker::fresh_writes`] when it was first seen, and when it last grew.
    fresh_writes: Range<u32>,
    changes_bytes: bool,
}

impl Sweep {
    fn length(&self) -> u32 {
        self.span.end() - self.span.start() + 1
    }

    /// A write sweep matters if it changes bytes. A read sweep matters only if it is a checksum,
    /// which writes almost nothing meanwhile, unlike a game that copies its graphics.
    fn is_disturbing(&self, min_length: u32) -> bool {
        let is_checksum = self.fresh_writes.len() as u32 <= (self.length() - self.first_length) / 8;
        self.length() >= min_length
            && if self.kind == AccessKind::Write { self.changes_bytes } else { is_checksum }
    }
}

struct SweepTracker {
    min_length: u32,
    targets: Vec<Target>,
    /// For each offset in a page, the targets that an access there may hit, whatever the paging.
    candidates: Vec<Vec<usize>>,
    /// For each address, the instruction count when it was last read, and last written.
    read_at: Vec<u32>,
    written_at: Vec<u32>,
    instruction_count: u32,
    /// Counts the writes to bytes that had not been written recently.
    fresh_writes: u32,
    last_read: Option<(u32, u8)>,
    sweeps: Vec<Sweep>,
}

impl SweepTracker {
    fn new(groups: &[Vec<Address>], min_length: u32) -> Self {
        let mut candidates = vec![Vec::new(); PAGE_SIZE as usize];
        let mut targets = Vec::new();
        for (group, addresses) in groups.iter().enumerate() {
            for &pinned in addresses {
                candidates[(pinned.offset % PAGE_SIZE) as usize].push(targets.len());
                targets.push(Target {
                    pinned,
                    group,
                    first_access: None,
                    disturbed_until: None,
                    is_overwritten: false,
                });
            }
        }
        Self {
            min_length,
            targets,
            candidates,
            read_at: vec![0; ADDRESS_SPACE],
            written_at: vec![0; ADDRESS_SPACE],
            instruction_count: SWEEP_TIMEOUT + 1,
            fresh_writes: 0,
            last_read: None,
            sweeps: Vec::new(),
        }
    }

    /// Steps the machine until the targets have been left alone for a while.
    fn run(mut self, machine: &mut dyn Machine) -> Vec<Target> {
        let limit = machine.now().frame + MAX_FRAMES;
        let mut end = machine.now().frame + QUIET_FRAMES;
        let mut accesses = Vec::new();
        while !self.targets.is_empty() && machine.now().frame < end.min(limit) {
            accesses.clear();
            machine.step(&mut |event| accesses.extend(event.access()));
            if self.note_instruction(&accesses, machine) {
                end = machine.now().frame + QUIET_FRAMES;
            }
        }
        for target in &mut self.targets {
            target.disturbed_until.take_if(|until| until.frame + QUIET_FRAMES > limit);
        }
        self.targets
    }

    /// Records one instruction's accesses. Returns whether a sweep is now disturbing a target.
    fn note_instruction(&mut self, accesses: &[Access], machine: &dyn Machine) -> bool {
        self.instruction_count += 1;
        for access in accesses {
            if matches!(access.kind, AccessKind::PortRead | AccessKind::PortWrite) {
                continue;
            }
            self.note_target_accesses(access, machine);
            if access.kind != AccessKind::Fetch {
                self.extend_sweeps(access, machine);
            }
        }
        let now = self.instruction_count;
        for sweep in
            self.sweeps.extract_if(.., |sweep| now - sweep.last_instruction > SWEEP_TIMEOUT)
        {
            for &target in sweep.targets.iter().filter(|_| sweep.is_disturbing(self.min_length)) {
                let target = &mut self.targets[target];
                target.disturbed_until = target.disturbed_until.max(Some(sweep.last_moment));
                target.is_overwritten |= sweep.kind == AccessKind::Write;
            }
        }
        self.sweeps
            .iter()
            .any(|sweep| sweep.last_instruction == now && sweep.is_disturbing(self.min_length))
    }

    fn note_target_accesses(&mut self, access: &Access, machine: &dyn Machine) {
        let (place, is_fetch) =
            ((access.address % PAGE_SIZE) as usize, access.kind == AccessKind::Fetch);
        for at in 0..self.candidates[place].len() {
            let index = self.candidates[place][at];
            let target = &mut self.targets[index];
            let is_irrelevant = is_fetch && target.first_access.is_some();
            if is_irrelevant || target.pinned != machine.pin(access.address.into()) {
                continue;
            }
            target.first_access.get_or_insert(access.kind);
            if !is_fetch {
                self.sweep_at(access, machine.now()).targets.insert(index);
            }
        }
    }

    /// The sweep that this access continues, or else a new one.
    fn sweep_at(&mut self, access: &Access, now: Moment) -> &mut Sweep {
        let arrives =
            |sweep: &Sweep| sweep.kind == access.kind && is_near(&sweep.span, access.address);
        let known = self.sweeps.iter().position(arrives);
        let index = known.unwrap_or_else(|| {
            let span = self.recent_span_around(access);
            self.sweeps.push(Sweep {
                kind: access.kind,
                first_length: span.end() - span.start() + 1,
                span,
                targets: BTreeSet::new(),
                last_moment: now,
                last_instruction: self.instruction_count,
                fresh_writes: self.fresh_writes..self.fresh_writes,
                changes_bytes: false,
            });
            self.sweeps.len() - 1
        });
        let sweep = &mut self.sweeps[index];
        (sweep.last_moment, sweep.last_instruction) = (now, self.instruction_count);
        sweep
    }

    /// The addresses on either side of this access that have recently had the same kind of access.
    fn recent_span_around(&self, access: &Access) -> RangeInclusive<u32> {
        let times = if access.kind == AccessKind::Write { &self.written_at } else { &self.read_at };
        let is_recent =
            |address: u32| self.instruction_count - times[table_index(address)] <= SWEEP_TIMEOUT;
        let reach = |step: fn(u32, u32) -> u32| {
            let run = (1..MIN_SWEEP).map(|distance| step(access.address, distance));
            run.take_while(|&address| is_recent(address)).last().unwrap_or(access.address)
        };
        reach(u32::saturating_sub)..=reach(u32::saturating_add)
    }

    fn extend_sweeps(&mut self, access: &Access, machine: &dyn Machine) {
        let Access { kind, address, value } = *access;
        let changes = kind == AccessKind::Write && self.last_read != Some((address, value));
        if kind == AccessKind::Write {
            let last = std::mem::replace(
                &mut self.written_at[table_index(address)],
                self.instruction_count,
            );
            self.fresh_writes += u32::from(self.instruction_count - last > SWEEP_TIMEOUT);
        } else {
            self.read_at[table_index(address)] = self.instruction_count;
            self.last_read = Some((address, value));
        }
        for sweep in &mut self.sweeps {
            if sweep.kind == kind && is_near(&sweep.span, address) {
                sweep.changes_bytes |= changes;
                if !sweep.span.contains(&address) {
                    sweep.span = address.min(*sweep.span.start())..=address.max(*sweep.span.end());
                    (sweep.last_moment, sweep.last_instruction) =
                        (machine.now(), self.instruction_count);
                    sweep.fresh_writes.end = self.fresh_writes;
                }
            }
        }
    }
}

fn is_near(span: &RangeInclusive<u32>, address: u32) -> bool {
    (span.start().saturating_sub(MAX_STRIDE)..=span.end().saturating_add(MAX_STRIDE))
        .contains(&address)
}

fn table_index(address: u32) -> usize {
    address as usize % ADDRESS_SPACE
}
