//! RAM and ROM, and Gary's decoding of the 16 MB address space.
//!
//! Source: the Amiga Hardware Reference Manual, checked against fs-uae by
//! `roms-test/amiga/memory.s`. Not emulated: the battery clock, and the floating bus. An address
//! where nothing answers reads as zero.

use std::ops::Range;

use super::rom::{Images, LARGE, is_aros};
use crate::{cpu::m68k::ADDRESS_MASK, systems::amiga::exec::Exec};

const PAGE: usize = 1 << 16;
pub const SLOW_BASE: u32 = 0xC0_0000;
const AROS_PATCHES: &[u8] = include_bytes!("../guest/aros.bin");

/// What answers in 64K of the address space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Region {
    Rom,
    FastRam,
    /// Chip and slow RAM, which the processor reaches through Agnus.
    SharedRam,
    Custom,
    Cia,
    Autoconfig,
    HardDisks,
    Nothing,
}

#[derive(Clone, Copy)]
struct Page {
    region: Region,
    start: u32,
}

#[derive(Clone)]
pub struct Memory {
    /// Chip, slow and fast RAM, then what is seen at $E00000 and at $F80000, then the patches.
    bytes: Vec<u8>,
    pages: [Page; 256],
    sizes: [usize; 3],
    chip_mask: u32,
    roms: Images,
}

impl Memory {
    pub fn new(sizes: [usize; 3], roms: Images) -> Self {
        let ram: usize = sizes.iter().sum();
        let mut bytes = vec![0; ram + 2 * LARGE + PAGE];
        let (system, patches) = bytes[ram..].split_at_mut(2 * LARGE);
        // A ROM repeats through the space that it leaves empty.
        let quarters = roms.iter().flat_map(|rom| rom.chunks(LARGE / 2)).cycle();
        for (place, quarter) in system.chunks_mut(LARGE / 2).zip(quarters) {
            place.copy_from_slice(quarter);
        }
        patches[..AROS_PATCHES.len()].copy_from_slice(AROS_PATCHES);
        let pages = [Page { region: Region::Nothing, start: 0 }; 256];
        let mut memory = Self { bytes, pages, sizes, chip_mask: sizes[0] as u32 - 2, roms };
        memory.decode(true, None);
        memory
    }

    /// Lays out the address space. With `overlay` the ROM hides the start of chip RAM.
    pub fn decode(&mut self, overlay: bool, fast_page: Option<u8>) {
        let [chip, slow, fast] = self.sizes;
        let (extension, rom) = (chip + slow + fast, chip + slow + fast + LARGE);
        self.map(0x00..0x100, Region::Nothing, 0, PAGE);
        self.map(0x00..0x20, Region::SharedRam, 0, chip);
        if overlay {
            self.map(0x00..0x08, Region::Rom, rom, LARGE);
        }
        match fast_page.map(usize::from) {
            Some(page) => {
                let pages = page.max(0x20)..(page + fast / PAGE).min(0xA0);
                self.map(pages, Region::FastRam, chip + slow, fast);
            }
            None if fast > 0 => self.map(0xE8..0xE9, Region::Autoconfig, 0, PAGE),
            None => {}
        }
        self.map(0xA0..0xC0, Region::Cia, 0, PAGE);
        // Kickstart finds the end of slow RAM by looking for the chip registers' reflection.
        self.map(0xC0..0xDC, Region::Custom, 0, PAGE);
        self.map(0xC0..0xC0 + slow / PAGE, Region::SharedRam, chip, slow);
        self.map(0xDE..0xE0, Region::Custom, 0, PAGE);
        self.map(0xE0..0xE8, Region::Rom, extension, LARGE);
        self.map(0xF8..0x100, Region::Rom, rom, LARGE);
    }

    /// Adds the hard disks' board, which waits its turn to be configured. It can hide nothing.
    pub fn decode_hard_disks(&mut self, page: Option<u8>) {
        let region = if page.is_some() { Region::HardDisks } else { Region::Autoconfig };
        let page = &mut self.pages[usize::from(page.unwrap_or(0xE8))];
        if page.region == Region::Nothing {
            page.region = region;
        }
    }

    /// Adds the ROM that patches AROS, in the space that is kept for a cartridge.
    pub fn decode_aros_patches(&mut self) {
        if self.has_aros() {
            self.map(0xF0..0xF1, Region::Rom, self.bytes.len() - PAGE, PAGE);
        }
    }

    pub fn has_aros(&self) -> bool {
        self.roms.iter().any(|image| is_aros(image))
    }

    fn map(&mut self, pages: Range<usize>, region: Region, start: usize, size: usize) {
        for (index, page) in pages.enumerate() {
            self.pages[page] = Page { region, start: (start + index * PAGE % size) as u32 };
        }
    }

    /// What answers at `address`, and for RAM and ROM, which of its bytes.
    #[inline(always)]
    pub fn locate(&self, address: u32) -> (Region, usize) {
        let page = self.pages[usize::from((address >> 16) as u8)];
        (page.region, page.start as usize + usize::from(address as u16))
    }

    #[inline(always)]
    pub fn word(&self, index: usize) -> u16 {
        let bytes = &self.bytes[index..index + 2];
        u16::from_be_bytes([bytes[0], bytes[1]])
    }

    #[inline(always)]
    pub fn set_word(&mut self, index: usize, value: u16) {
        self.bytes[index..index + 2].copy_from_slice(&value.to_be_bytes());
    }

    #[inline(always)]
    pub fn set_byte(&mut self, index: usize, value: u8) {
        self.bytes[index] = value;
    }

    /// Where a DMA pointer leads.
    #[inline(always)]
    pub fn chip_index(&self, pointer: u32) -> usize {
        (pointer & self.chip_mask) as usize
    }

    #[inline(always)]
    pub fn chip_word(&self, pointer: u32) -> u16 {
        self.word(self.chip_index(pointer))
    }

    #[inline(always)]
    pub fn set_chip_word(&mut self, pointer: u32, value: u16) {
        self.set_word(self.chip_index(pointer), value);
    }

    /// Four words from a DMA pointer on, with the first in the top bits.
    #[inline(always)]
    pub fn chip_quad(&self, pointer: u32) -> u64 {
        let index = self.chip_index(pointer);
        if index + 8 <= self.sizes[0] {
            return u64::from_be_bytes(self.bytes[index..index + 8].as_chunks().0[0]);
        }
        std::hint::cold_path();
        let word = |number: u32| u64::from(self.chip_word(pointer.wrapping_add(2 * number)));
        (0..4).fold(0, |quad, number| quad << 16 | word(number))
    }

    #[inline(always)]
    pub fn set_chip_quad(&mut self, pointer: u32, quad: u64) {
        let index = self.chip_index(pointer);
        if index + 8 <= self.sizes[0] {
            return self.bytes[index..index + 8].copy_from_slice(&quad.to_be_bytes());
        }
        std::hint::cold_path();
        for number in 0..4 {
            self.set_chip_word(
                pointer.wrapping_add(2 * number),
                (quad >> (48 - 16 * number)) as u16,
            );
        }
    }

    /// Reads the word at a DMA pointer and moves the pointer on.
    #[inline(always)]
    pub fn next_chip_word(&self, pointer: &mut u32) -> u16 {
        let word = self.chip_word(*pointer);
        *pointer = pointer.wrapping_add(2);
        word
    }

    pub fn next_chip_words(&self, pointer: &mut u32, words: &mut [u16]) {
        let start = self.chip_index(*pointer);
        if let Some(bytes) = self.bytes[..self.sizes[0]].get(start..start + 2 * words.len()) {
            for (word, &bytes) in words.iter_mut().zip(bytes.as_chunks().0) {
                *word = u16::from_be_bytes(bytes);
            }
            *pointer = pointer.wrapping_add(bytes.len() as u32);
        } else {
            words.fill_with(|| self.next_chip_word(pointer));
        }
    }

    pub fn peek(&self, address: u32) -> Option<u8> {
        let (region, index) = self.locate(address);
        matches!(region, Region::Rom | Region::FastRam | Region::SharedRam)
            .then(|| self.bytes[index])
    }

    /// The operating system's structures, if this memory holds any.
    pub fn exec(&self) -> Exec<impl Fn(u32) -> Option<u8> + Copy> {
        Exec(|address| self.peek(address & ADDRESS_MASK))
    }

    /// `None` unless all of it is RAM, in one piece.
    pub fn ram_at(&mut self, address: u32, length: usize) -> Option<&mut [u8]> {
        let address = address & ADDRESS_MASK;
        let span = length.saturating_sub(1);
        let last = address.checked_add(span.try_into().ok()?).filter(|&it| it <= ADDRESS_MASK)?;
        let (region, index) = self.locate(address);
        let is_ram = matches!(region, Region::FastRam | Region::SharedRam);
        (is_ram && self.locate(last) == (region, index + span))
            .then(|| &mut self.bytes[index..][..length])
    }

    /// Chip, slow and fast RAM, in bytes.
    pub fn sizes(&self) -> [usize; 3] {
        self.sizes
    }

    pub fn ram(&self) -> &[u8] {
        &self.bytes[..self.sizes.iter().sum()]
    }

    pub fn ram_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[..self.sizes.iter().sum()]
    }

    pub fn roms(&self) -> &Images {
        &self.roms
    }
}

/// Writes one half of a DMA pointer: the high one lies at the lower address.
pub fn set_pointer_half(pointer: &mut u32, register: u16, value: u16) {
    *pointer = match register & 2 {
        0 => *pointer & 0xFFFF | u32::from(value & 0x1F) << 16,
        _ => *pointer & 0x1F_0000 | u32::from(value & !1),
    };
}
