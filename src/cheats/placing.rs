//! Putting a cheat's bytes in and taking them out, where other cheats may poke the same bytes.

use std::collections::HashMap;

use super::{Cheats, Due, Patch, Writes};
use crate::machine::{Address, Machine};

/// For each address, the patches that write to it, as indices of the cheat and of the patch.
type PatchIndex = HashMap<Address, Vec<(usize, usize)>>;

impl Cheats {
    pub(super) fn place(&mut self, index: usize, memory: &mut Memory) {
        self.active[index].due = Due::Never;
        let patches = self.index_patches(memory.machine);
        for at in 0..self.active[index].patches.len() {
            let patch = self.active[index].patches[at];
            let target = patch.target(memory.machine);
            let Some(present) = memory.read(target) else { continue };
            let inherited = self.placed_at(target, &patches).find(|other| other.value == present);
            let known = patch.known_original.filter(|_| present == patch.value);
            let replaced = inherited.and_then(|other| other.replaced).or(known).or(Some(present));
            self.active[index].patches[at] = Patch { pinned: Some(target), replaced, ..patch };
            memory.write(target, patch.value);
        }
    }

    /// A byte that the program has since changed is the program's own again, and stays.
    pub(super) fn take_out(&mut self, index: usize, memory: &mut Memory) {
        let patches = self.index_patches(memory.machine);
        for at in (0..self.active[index].patches.len()).rev() {
            let patch = &mut self.active[index].patches[at];
            let (Some(target), Some(replaced)) = (patch.pinned, patch.replaced.take()) else {
                continue;
            };
            if memory.read(target) == Some(patch.value) {
                let beneath = self.placed_at(target, &patches).last();
                memory.write(target, beneath.map_or(replaced, |other| other.value));
            }
        }
    }

    fn index_patches(&self, machine: &dyn Machine) -> PatchIndex {
        let mut patches = PatchIndex::new();
        for (index, active) in self.active.iter().enumerate() {
            for (at, patch) in active.patches.iter().enumerate() {
                patches.entry(patch.target(machine)).or_default().push((index, at));
            }
        }
        patches
    }

    fn placed_at(&self, target: Address, patches: &PatchIndex) -> impl Iterator<Item = &Patch> {
        let places = patches.get(&target).into_iter().flatten();
        let patches = places.map(|&(index, at)| &self.active[index].patches[at]);
        patches.filter(|patch| patch.replaced.is_some())
    }
}

/// A machine's memory as it will be once some writes have been made.
pub struct Memory<'a> {
    pub machine: &'a dyn Machine,
    pub writes: Writes,
    written: HashMap<Address, u8>,
}

impl<'a> Memory<'a> {
    pub fn new(machine: &'a dyn Machine) -> Self {
        Self { machine, writes: Writes::new(), written: HashMap::new() }
    }

    fn read(&self, pinned: Address) -> Option<u8> {
        self.written.get(&pinned).copied().or_else(|| self.machine.peek(pinned))
    }

    fn write(&mut self, pinned: Address, value: u8) {
        if self.read(pinned) != Some(value) {
            self.writes.push((pinned, value));
            self.written.insert(pinned, value);
        }
    }
}
