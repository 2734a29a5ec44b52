//! A copy of every bank, to read a game from and to try changes on.

use super::{Sprite, SpritePage};
use crate::{
    cheats::Writes,
    games::willy::{
        buffers::BANK,
        pattern::{self, Pattern},
    },
    machine::{Address, Machine},
    systems::spectrum::DEFAULT_MODEL,
};

pub const PAGE: usize = 0x100;
const RAM_BANKS: usize = 8;
/// The bank that every engine has in each 16K slot during play. The ROM is last in the copy.
const USUAL_BANKS: [usize; 4] = [RAM_BANKS, 5, 2, 0];

/// An index into [`Memory`].
pub type Place = usize;

#[derive(Clone)]
pub struct Memory(Vec<u8>);

pub fn place(address: u16) -> Place {
    in_bank(USUAL_BANKS[usize::from(address) / BANK], address)
}

pub fn in_bank(bank: usize, address: u16) -> Place {
    bank * BANK + usize::from(address) % BANK
}

pub fn page(number: u8) -> Place {
    place(u16::from(number) << 8)
}

pub fn address_of(place: Place) -> Address {
    Address { bank: Some((place / BANK) as u8), offset: (place % BANK) as u32 }
}

pub fn sprite_from(bytes: &[u8]) -> Sprite {
    std::array::from_fn(|row| u16::from_be_bytes([bytes[2 * row], bytes[2 * row + 1]]))
}

pub fn sprites_from(bytes: &[u8]) -> SpritePage {
    std::array::from_fn(|frame| sprite_from(&bytes[size_of::<Sprite>() * frame..]))
}

pub fn bytes_of(sprites: &[Sprite]) -> Vec<u8> {
    sprites.as_flattened().iter().flat_map(|row| row.to_be_bytes()).collect()
}

impl Memory {
    pub fn of(machine: &dyn Machine) -> Self {
        let mut memory = Self(vec![0; (RAM_BANKS + 1) * BANK]);
        for area in machine.ram() {
            memory.put(in_bank(area.start.bank.unwrap_or_default().into(), 0), area.bytes);
        }
        memory.put(place(0), DEFAULT_MODEL.built_in_rom().unwrap_or_default());
        memory
    }

    pub fn bytes(&self, start: Place, count: usize) -> &[u8] {
        &self.0[start..start + count]
    }

    pub fn array<const N: usize>(&self, start: Place) -> [u8; N] {
        std::array::from_fn(|index| self.0[(start + index) % self.0.len()])
    }

    pub fn at(&self, address: u16) -> u8 {
        self.0[place(address)]
    }

    pub fn word_at(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.at(address), self.at(address.wrapping_add(1))])
    }

    pub fn has(&self, address: u16, pattern: &Pattern) -> bool {
        pattern::matches((address..=u16::MAX).map(|it| self.at(it)), pattern)
    }

    pub fn sprite_page(&self, number: u8) -> SpritePage {
        sprites_from(self.bytes(page(number), PAGE))
    }

    pub fn set(&mut self, address: u16, value: u8) {
        self.0[place(address)] = value;
    }

    pub fn put(&mut self, start: Place, bytes: &[u8]) {
        self.0[start..start + bytes.len()].copy_from_slice(bytes);
    }

    /// The writes that turn `earlier` into this.
    pub fn changes_from(&self, earlier: &Self) -> Writes {
        let pairs = self.0.iter().zip(&earlier.0).take(RAM_BANKS * BANK).enumerate();
        let changed = pairs.filter(|(_, (new, old))| new != old);
        changed.map(|(place, (&new, _))| (address_of(place), new)).collect()
    }
}
