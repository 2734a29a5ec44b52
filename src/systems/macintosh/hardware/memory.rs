//! RAM and ROM, and the decoding of the 16 MB address space.
//!
//! Source: MAME and Snow. Not emulated: the floating bus, so an address where nothing answers reads
//! 0.

use super::Model;
use crate::media::Blob;

const MAX_RAM: usize = 4 << 20;
const MAX_ROM: usize = 512 << 10;
pub const ROM_BASE: u32 = 0x40_0000;

/// What answers at an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Region {
    Ram,
    Rom,
    /// Ours: a real machine has nothing here.
    HardDiskPort,
    Scsi,
    SccRead,
    SccWrite,
    Iwm,
    Via,
    Nothing,
}

#[derive(Clone)]
pub struct Memory {
    /// Sized for the largest, so that a masked address needs no check.
    ram: Box<[u8; MAX_RAM]>,
    rom: Box<[u8; MAX_ROM]>,
    ram_mask: u32,
    /// Addresses below this are RAM.
    low_ram_end: u32,
    /// This many bytes from [`ROM_BASE`] can be read with no further decoding.
    plain_rom: u32,
    overlay: bool,
    model: Model,
    image: Blob,
}

fn zeros<const SIZE: usize>() -> Box<[u8; SIZE]> {
    vec![0; SIZE].try_into().expect("it has that size")
}

impl Memory {
    /// The ROM's image has the model's size.
    pub fn new(model: Model, ram_size: usize, image: Blob) -> Self {
        let mut rom = zeros();
        rom[..image.len()].copy_from_slice(&image);
        let ram_mask = ram_size as u32 - 1;
        Self {
            ram: zeros(),
            rom,
            ram_mask,
            low_ram_end: 0,
            plain_rom: 0,
            overlay: true,
            model,
            image,
        }
    }

    /// With the overlay, the ROM hides low RAM, so that the processor finds its reset vectors.
    pub fn set_overlay(&mut self, overlay: bool) {
        self.overlay = overlay;
        (self.low_ram_end, self.plain_rom) =
            if overlay { (0, 0) } else { (ROM_BASE, self.model.rom_size() as u32) };
    }

    pub fn overlay(&self) -> bool {
        self.overlay
    }

    #[inline(always)]
    pub fn is_low_ram(&self, address: u32) -> bool {
        address < self.low_ram_end
    }

    #[inline(always)]
    pub fn is_plain_rom(&self, address: u32) -> bool {
        address.wrapping_sub(ROM_BASE) < self.plain_rom
    }

    pub fn region(&self, address: u32) -> Region {
        match address >> 16 {
            0x00..0x40 if !self.overlay => Region::Ram,
            // The Plus's ROM is off while A17 is high. That is how its code tells it from a 512K.
            0x00..0x50 if self.model == Model::Plus && address & 1 << 17 != 0 => Region::Nothing,
            0x00..0x50 => Region::Rom,
            0x50 => Region::HardDiskPort,
            0x58..0x60 => Region::Scsi,
            0x60..0x80 => Region::Ram,
            0x80..0xA0 => Region::SccRead,
            0xA0..0xC0 => Region::SccWrite,
            0xC0..0xE0 => Region::Iwm,
            0xE8..0xF0 => Region::Via,
            _ => Region::Nothing,
        }
    }

    /// RAM repeats through its space.
    #[inline(always)]
    pub fn ram_index(&self, address: u32) -> usize {
        (address & self.ram_mask) as usize % MAX_RAM
    }

    #[inline(always)]
    pub fn ram_word(&self, address: u32) -> u16 {
        u16::from_be_bytes(self.ram.as_chunks().0[self.ram_index(address) / 2])
    }

    #[inline(always)]
    pub fn set_ram_word(&mut self, address: u32, value: u16) {
        let index = self.ram_index(address) / 2;
        self.ram.as_chunks_mut().0[index] = value.to_be_bytes();
    }

    #[inline(always)]
    pub fn set_ram_byte(&mut self, address: u32, value: u8) {
        self.ram[self.ram_index(address)] = value;
    }

    /// For an address that [is plain](Self::is_plain_rom).
    #[inline(always)]
    pub fn plain_rom_word(&self, address: u32) -> u16 {
        u16::from_be_bytes(self.rom.as_chunks().0[address as usize % MAX_ROM / 2])
    }

    pub fn rom_word(&self, address: u32) -> u16 {
        self.plain_rom_word(address % self.model.rom_size() as u32)
    }

    /// Reading a chip's register can change it, so all but memory shows as zeros.
    pub fn peek_word(&self, address: u32) -> u16 {
        match self.region(address) {
            Region::Ram => self.ram_word(address),
            Region::Rom => self.rom_word(address),
            _ => 0,
        }
    }

    pub fn ram(&self) -> &[u8] {
        &self.ram[..=self.ram_mask as usize]
    }

    pub fn ram_mut(&mut self) -> &mut [u8] {
        &mut self.ram[..=self.ram_mask as usize]
    }

    pub fn rom_image(&self) -> &Blob {
        &self.image
    }
}
