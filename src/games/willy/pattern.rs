//! Finding pieces of Z80 code, whatever addresses they hold.

use super::buffers::{BANK, RAM_START};
use crate::machine::{Address, Machine};

pub const NOP: u8 = 0x00;
pub const JP: u8 = 0xC3;
pub const RET: u8 = 0xC9;
pub const CALL: u8 = 0xCD;

/// Stands for any byte in a [`Pattern`].
pub const __: u16 = 0x100;

pub type Pattern = [u16];

/// The RAM that is paged in, at the processor's addresses.
pub struct Image {
    bytes: Vec<u8>,
    /// An address within the engine. A loader may leave a second copy of the code in memory, so
    /// [`Self::find`] prefers the match that is nearest to this.
    anchor: u16,
}

pub fn matches(bytes: impl Iterator<Item = u8>, pattern: &Pattern) -> bool {
    let fits = |&(byte, &wanted): &(u8, &u16)| wanted == __ || wanted == u16::from(byte);
    bytes.zip(pattern).take_while(fits).count() == pattern.len()
}

impl Image {
    pub fn of(machine: &dyn Machine) -> Self {
        let ram = machine.ram();
        let mut bytes = vec![0; 0x10000];
        for start in (usize::from(RAM_START)..bytes.len()).step_by(BANK) {
            let pinned = machine.pin(Address::from(start as u32));
            let bank = ram.iter().filter(|area| area.start.bank == pinned.bank).find_map(|area| {
                let skip = pinned.offset.checked_sub(area.start.offset)? as usize;
                area.bytes.get(skip..skip + BANK)
            });
            if let Some(bank) = bank {
                bytes[start..start + BANK].copy_from_slice(bank);
            }
        }
        Self { bytes, anchor: 0 }
    }

    pub fn anchored_at(self, anchor: u16) -> Self {
        Self { anchor, ..self }
    }

    pub fn byte(&self, address: u16) -> u8 {
        self.bytes[usize::from(address)]
    }

    pub fn word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.byte(address), self.byte(address.wrapping_add(1))])
    }

    pub fn has(&self, address: u16, pattern: &Pattern) -> bool {
        matches(self.bytes[usize::from(address)..].iter().copied(), pattern)
    }

    /// The pattern must start with a fixed byte. The last page is not searched, so that small
    /// offsets from a match cannot overflow.
    pub fn find_all(&self, pattern: &Pattern) -> impl Iterator<Item = u16> {
        let searched = (RAM_START..).zip(&self.bytes[usize::from(RAM_START)..0xFF00]);
        let starts = searched.filter(|&(_, &byte)| u16::from(byte) == pattern[0]);
        starts.map(|(address, _)| address).filter(|&address| self.has(address, pattern))
    }

    pub fn find(&self, pattern: &Pattern) -> Option<u16> {
        self.find_all(pattern).min_by_key(|it| it.abs_diff(self.anchor))
    }

    pub fn contains(&self, pattern: &Pattern) -> bool {
        self.find(pattern).is_some()
    }

    /// The byte that is `offset` bytes into a match.
    pub fn byte_in(&self, pattern: &Pattern, offset: u16) -> Option<u8> {
        self.find(pattern).map(|address| self.byte(address + offset))
    }

    pub fn word_in(&self, pattern: &Pattern, offset: u16) -> Option<u16> {
        self.find(pattern).map(|address| self.word(address + offset))
    }

    /// The target of the jump at `address` and the address of the next instruction, if its opcode
    /// is `long` (a `JP`) or `short` (a `JR`).
    pub fn jump(&self, address: u16, [long, short]: [u8; 2]) -> Option<(u16, u16)> {
        let operand = address.checked_add(3).map(|_| address + 1)?;
        match self.byte(address) {
            opcode if opcode == long => Some((self.word(operand), address + 3)),
            opcode if opcode == short => {
                let next = address + 2;
                Some((next.wrapping_add_signed((self.byte(operand) as i8).into()), next))
            }
            _ => None,
        }
    }
}
