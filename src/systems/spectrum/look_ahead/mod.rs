//! Running a copy of a Spectrum ahead, to learn whether its tape or disk has finished loading.
//!
//! The thresholds here and in `sweeps` are tuned on commercial loaders.

mod sweeps;

use crate::{
    machine::{Address, Goal, Machine, Stop},
    system::{Future, LookAhead, Outlook, Verdict},
};

/// A loader may show a picture or play a jingle for this long between two blocks.
const MAX_GAP_FRAMES: u32 = 300;
/// A loader may finish just before its block does. The machine then reports the load a second time
/// as the block ends. So this near a block's end, a report in the first few frames is ignored.
const BLOCK_END_PROGRESS: f32 = 0.9;
const REPEATED_STOP_FRAMES: u32 = 5;
/// Half an hour of tape.
const MAX_LOAD_FRAMES: u32 = 90_000;
/// How often the memory paging is sampled.
const PAGING_SAMPLE_FRAMES: u32 = 20;
/// No model pages memory in smaller pieces.
const PAGE_SIZE: u32 = 0x2000;
const PAGES: usize = 8;

pub struct TapeLookAhead;

impl LookAhead for TapeLookAhead {
    fn outlook(&self, machine: &dyn Machine) -> Outlook {
        outlook(machine)
    }

    fn once_loaded(&self, machine: &dyn Machine) -> Box<dyn Machine> {
        once_loaded(machine)
    }

    fn judge(&self, machine: &dyn Machine, groups: &[Vec<Address>]) -> Vec<Verdict> {
        sweeps::judge(machine, groups)
    }
}

struct LoadedProgram {
    machine: Box<dyn Machine>,
    /// For each sample, the bank and offset that were mapped at the start of each page.
    paging_samples: Vec<[Address; PAGES]>,
}

impl Future for LoadedProgram {
    fn machine(&self) -> &dyn Machine {
        &*self.machine
    }

    fn usual_byte_at(&self, address: Address) -> Address {
        let page = (address.offset / PAGE_SIZE) as usize;
        let seen: Vec<_> =
            self.paging_samples.iter().filter_map(|paging| paging.get(page)).collect();
        let usual = seen.iter().max_by_key(|start| seen.iter().filter(|it| it == start).count());
        match usual {
            Some(start) if address.bank.is_none() => start.plus(address.offset % PAGE_SIZE),
            _ => self.machine.pin(address),
        }
    }
}

fn once_loaded(machine: &dyn Machine) -> Box<dyn Machine> {
    let mut fork = machine.fork();
    let mut idle_frames = 0;
    for _ in 0..MAX_LOAD_FRAMES {
        let has_loaded = fork.run(Goal::default()) == Stop::Loaded;
        idle_frames = if has_loaded || fork.is_loading() { 0 } else { idle_frames + 1 };
        if idle_frames == MAX_GAP_FRAMES {
            break;
        }
    }
    fork
}

fn outlook(machine: &dyn Machine) -> Outlook {
    // The rest of the current block may play without anything being loaded.
    let next_block = machine.deck().map(|deck| deck.block + usize::from(deck.block_progress > 0.0));
    let is_near_block_end =
        machine.deck().is_some_and(|deck| deck.block_progress > BLOCK_END_PROGRESS);
    let mut fork = machine.fork();
    let (mut paging_samples, has_floppy) = (Vec::new(), machine.has_floppy());
    for frame in 0..MAX_GAP_FRAMES {
        let mut has_loaded = false;
        while fork.run(Goal::default()) != Stop::FrameEnd {
            has_loaded = !is_near_block_end || frame >= REPEATED_STOP_FRAMES;
        }
        let uses_disk = has_floppy && fork.is_busy();
        if has_loaded || uses_disk || fork.deck().map(|deck| deck.block) > next_block {
            return Outlook::LoadsMore { by_frame: fork.now().frame };
        }
        if frame.is_multiple_of(PAGING_SAMPLE_FRAMES) {
            paging_samples
                .push(std::array::from_fn(|page| fork.pin((page as u32 * PAGE_SIZE).into())));
        }
    }
    if fork.deck().is_some_and(|deck| deck.playing) {
        return Outlook::LoadsMore { by_frame: fork.now().frame };
    }
    Outlook::Settles(Box::new(LoadedProgram { machine: fork, paging_samples }))
}
