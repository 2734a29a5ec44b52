//! Bitplane DMA: which slots of a line it takes, and the fetches themselves.
//!
//! The slots are planned ahead, and the plan is kept until a register that it depends on changes.
//! The words are fetched late: when the line ends, or when something that they depend on is about
//! to change.
//!
//! Source: the Amiga Hardware Reference Manual, and fs-uae's picture of
//! `roms-test/amiga/display.s`. Not emulated: the finer fetch limits of ECS.

use serde::{Deserialize, Serialize};

use crate::systems::amiga::hardware::{clock::LINE, denise::Planes, memory::Memory};

const REFRESH_SLOTS: [usize; 4] = [1, 3, 5, 0xE2];
/// The hardware's own limits on DDFSTRT and DDFSTOP.
const EARLIEST_START: u8 = 0x18;
const LATEST_STOP: u8 = 0xD8;
/// No fetch begins while Denise is still drawing the line before.
pub const FIRST_SLOT: usize = 0x0C;
/// A last group of fetches may spill over the end of the line.
pub const END: usize = LINE as usize + 8;
/// More than one plane can fetch in a line.
const MAX_LINE_BYTES: u32 = 128;
/// The plane that each slot in a group of eight fetches, in low and in high resolution.
const ORDER: [[u8; 8]; 2] = [[0, 4, 6, 2, 0, 3, 5, 1], [4, 2, 3, 1, 4, 2, 3, 1]];

// An entry of the plan.
const PLANE: u8 = 0x07;
const ADDS_MODULO: u8 = 0x08;
const IN_FETCH: u8 = 0x10;

/// All that a plan depends on.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Window {
    pub start: u8,
    pub stop: u8,
    pub planes: u8,
    pub hires: bool,
    /// DMA is on, and the beam is between the display window's top and bottom.
    pub open: bool,
}

/// The start and stop values are edges that set and clear these flip-flops, not a range.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Sequencer {
    may_start: bool,
    /// The place in the group of eight, while fetching.
    count: Option<u8>,
    stopping: bool,
    last_group: bool,
}

impl Sequencer {
    /// Returns the plan's entry for `slot`.
    #[inline]
    fn step(&mut self, slot: u8, window: Window) -> u8 {
        self.may_start |= slot == EARLIEST_START;
        if !window.open {
            *self = Self { may_start: self.may_start, ..Self::default() };
        } else if self.count.is_some() {
            self.stopping |= slot == window.stop || slot >= LATEST_STOP;
        } else if slot == window.start && self.may_start && slot < LINE as u8 {
            self.count = Some(0);
        }
        let Some(count) = self.count.map(|count| count % 8) else { return 0 };
        self.last_group |= count == 0 && self.stopping;
        let plane = ORDER[usize::from(window.hires)][usize::from(count)];
        let adds_modulo = self.last_group && (!window.hires || count >= 4);
        self.count = Some((count + 1) % 8);
        if count == 7 && self.last_group {
            *self = Self::default();
        }
        IN_FETCH
            | (u8::from(adds_modulo) * ADDS_MODULO)
            | if plane <= window.planes { plane } else { 0 }
    }
}

/// A line's fetches, when they all follow one [`Window`].
#[derive(Clone, Copy)]
struct Run {
    start: usize,
    end: usize,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Bitplanes {
    pub pointers: [u32; 6],
    pub modulos: [i16; 2],
    window: Window,
    #[serde(with = "serde_bytes")]
    plan: [u8; 256],
    /// The slot from which `window` has held, and the sequencer as it was there.
    since: (u8, Sequencer),
    may_start_next_line: bool,
    /// The first slot whose word has not been fetched.
    fetched: u8,
    /// For each slot, how many in a row from there are taken by refresh or by bitplanes.
    #[serde(skip, default = "zeros")]
    waits: [u8; 256],
    /// For each slot, how many before it are taken by neither.
    #[serde(skip, default = "zeros")]
    free_before: [u8; 256],
    #[serde(skip)]
    run: Option<Run>,
    /// The slot after the last fetch.
    #[serde(skip)]
    end: u8,
}

fn zeros() -> [u8; 256] {
    [0; 256]
}

impl Default for Bitplanes {
    fn default() -> Self {
        let mut bitplanes = Self {
            pointers: [0; 6],
            modulos: [0; 2],
            window: Window::default(),
            plan: [0; 256],
            since: Default::default(),
            may_start_next_line: true,
            fetched: 0,
            waits: zeros(),
            free_before: zeros(),
            run: None,
            end: 0,
        };
        bitplanes.index_plan();
        bitplanes
    }
}

impl Bitplanes {
    #[inline(always)]
    pub fn wait_at(&self, slot: usize) -> u8 {
        self.waits[slot & 0xFF]
    }

    pub fn waits(&self) -> &[u8; 256] {
        &self.waits
    }

    /// How many of the slots `from..to` refresh and bitplanes leave free.
    #[inline(always)]
    pub fn free_slots(&self, from: usize, to: usize) -> u32 {
        self.free_before[to & 0xFF].wrapping_sub(self.free_before[from & 0xFF]).into()
    }

    /// Sprites lose their slots to a fetch that has begun, even those that it does not use.
    pub fn has_begun_at(&self, slot: usize) -> bool {
        self.plan[slot & 0xFF] & IN_FETCH != 0
    }

    #[inline]
    pub fn start_line(&mut self, window: Window) {
        let since = (0, Sequencer { may_start: self.may_start_next_line, ..Sequencer::default() });
        self.fetched = 0;
        if (window, since) != (self.window, self.since) {
            (self.window, self.since) = (window, since);
            self.make_plan();
        }
    }

    /// From `slot` on, the line follows `window`.
    pub fn change(&mut self, window: Window, slot: usize) {
        if window != self.window && slot < LINE as usize {
            let (from, mut sequencer) = self.since;
            for slot in from.max(FIRST_SLOT as u8)..slot as u8 {
                sequencer.step(slot, self.window);
            }
            (self.window, self.since) = (window, (from.max(slot as u8), sequencer));
            self.make_plan();
        }
    }

    fn make_plan(&mut self) {
        let (from, mut sequencer) = self.since;
        for slot in from.max(FIRST_SLOT as u8)..END as u8 {
            self.plan[usize::from(slot)] = sequencer.step(slot, self.window);
        }
        self.may_start_next_line = sequencer.may_start && sequencer.count.is_none();
        self.index_plan();
        let start = self.plan.iter().position(|&entry| entry != 0);
        let is_whole = |&start: &usize| start >= from.into() && start < LATEST_STOP.into();
        let end = usize::from(self.end);
        self.run = start.filter(is_whole).filter(|_| end > 0).map(|start| Run { start, end });
    }

    /// Works out what is kept beside the plan for speed.
    pub fn index_plan(&mut self) {
        let mut wait = 0;
        for slot in (0..LINE as usize).rev() {
            let taken = self.plan[slot] & PLANE != 0 || REFRESH_SLOTS.contains(&slot);
            wait = if taken { wait + 1 } else { 0 };
            self.waits[slot] = wait;
        }
        let mut free = 0_u8;
        for (before, &wait) in self.free_before.iter_mut().zip(&self.waits) {
            (*before, free) = (free, free.wrapping_add(u8::from(wait == 0)));
        }
        let last = self.plan[..END].iter().rposition(|entry| entry & PLANE != 0);
        self.end = last.map_or(0, |last| last as u8 + 1);
    }

    /// Whether any of these bytes of chip RAM could still be fetched in this line.
    #[inline(always)]
    pub fn may_fetch(&self, start: u32, bytes: u32, memory: &Memory) -> bool {
        let last = start.wrapping_add(bytes).wrapping_sub(2);
        let reach = bytes + MAX_LINE_BYTES - 2;
        let is_near =
            |&pointer: &u32| (memory.chip_index(last.wrapping_sub(pointer)) as u32) < reach;
        self.fetched < self.end
            && self.pointers.iter().fold(false, |near, pointer| near | is_near(pointer))
    }

    /// Fetches the words of all slots before `slot`.
    #[inline]
    pub fn fetch_to(&mut self, slot: usize, memory: &Memory, planes: &mut Planes) {
        let from = usize::from(self.fetched);
        self.fetched = self.fetched.max(slot.min(END) as u8);
        match self.run {
            Some(run) if from <= run.start && slot >= run.end && planes.is_empty() => {
                self.fetch_run(run, memory, planes);
            }
            Some(run) if slot <= run.start => {}
            _ => {
                (from..slot.min(self.end.into())).for_each(|slot| self.fetch(slot, memory, planes))
            }
        }
    }

    #[inline(always)]
    fn fetch(&mut self, slot: usize, memory: &Memory, planes: &mut Planes) {
        let entry = self.plan[slot];
        let plane = usize::from(entry & PLANE).wrapping_sub(1);
        if let Some(pointer) = self.pointers.get_mut(plane) {
            planes.write(plane, memory.next_chip_word(pointer), slot);
            if entry & ADDS_MODULO != 0 {
                *pointer = pointer.wrapping_add_signed(self.modulos[plane & 1].into());
            }
        }
    }

    /// A whole line at once, plane by plane.
    fn fetch_run(&mut self, run: Run, memory: &Memory, planes: &mut Planes) {
        let interval = if self.window.hires { 4 } else { 8 };
        let count = (run.end - run.start) / interval;
        planes.write_line(run.start + interval - 1, interval, count, |plane, words| {
            let is_fetched = plane < self.window.planes.into() && (plane < 4 || !self.window.hires);
            if is_fetched {
                let pointer = &mut self.pointers[plane];
                memory.next_chip_words(pointer, words);
                *pointer = pointer.wrapping_add_signed(self.modulos[plane & 1].into());
            }
            is_fetched
        });
    }
}
