//! RAM and ROM, and a table of what MEMC makes of each 4K of the address space.

use super::{
    clock::Clock,
    memc::{Control, Mapping, Memc},
    switches::Ram,
};
use crate::{
    cpu::arm::{ADDRESS_MASK, Cycle, PAGE_SIZE, Privilege},
    media::{Blob, MEGABYTE},
};

pub const PHYSICAL_RAM: u32 = 0x200_0000;
pub const IO: u32 = 0x300_0000;
pub const LOW_ROM: u32 = 0x340_0000;
pub const HIGH_ROM: u32 = 0x380_0000;

pub const ROM_SIZE: usize = 2 * MEGABYTE;
/// The ROM is kept after the largest RAM, so that one index reaches both.
const ROM_START: usize = 4 * MEGABYTE;
const PAGES: usize = (ADDRESS_MASK / PAGE_SIZE + 1) as usize;

const USER_READ: u32 = 1;
const SUPERVISOR_READ: u32 = 2;
const USER_WRITE: u32 = 4;
const SUPERVISOR_WRITE: u32 = 8;

/// A page with no rights holds a device, or nothing.
#[derive(Clone, Copy, Default)]
pub struct Page {
    /// Its index in the memory, with the rights in the lowest bits.
    place: u32,
    /// The time of an S cycle, and of an N cycle.
    times: [u16; 2],
}

impl Page {
    #[inline(always)]
    pub fn is_readable(&self, privilege: Privilege) -> bool {
        self.place & if privilege == Privilege::User { USER_READ } else { SUPERVISOR_READ } != 0
    }

    #[inline(always)]
    pub fn is_writable(&self, privilege: Privilege) -> bool {
        self.place & if privilege == Privilege::User { USER_WRITE } else { SUPERVISOR_WRITE } != 0
    }

    #[inline(always)]
    pub fn index(&self, address: u32) -> usize {
        (self.place & !(PAGE_SIZE - 1) | address & (PAGE_SIZE - 1)) as usize
    }

    /// MEMC makes every fourth word an N cycle, to let DMA in. It starts a merged cycle's access
    /// during the I cycle, so that the pair takes as long as an N cycle.
    #[inline(always)]
    pub fn time(&self, address: u32, cycle: Cycle) -> Clock {
        let [sequential, nonsequential] = self.times.map(Clock::from);
        let is_sequential = (cycle == Cycle::Sequential) & (address & 12 != 0);
        std::hint::select_unpredictable(is_sequential, sequential, nonsequential)
    }

    /// The time of its slowest access.
    pub fn max_time(&self) -> Clock {
        self.times[1].into()
    }
}

#[derive(Clone)]
pub struct Memory {
    pub bytes: Box<[u8; ROM_START + ROM_SIZE]>,
    pages: Box<[Page; PAGES]>,
    rom: Blob,
    size: Ram,
    cycle: u16,
}

impl Memory {
    /// It needs a [`remap`](Self::remap) before use.
    pub fn new(size: Ram, rom: Blob, cycle: Clock) -> Self {
        let mut bytes = vec![0; ROM_START + ROM_SIZE];
        let length = rom.len().min(ROM_SIZE);
        bytes[ROM_START..][..length].copy_from_slice(&rom[..length]);
        let pages = vec![Page::default(); PAGES].try_into();
        let (Ok(bytes), Ok(pages)) = (bytes.try_into(), pages) else { unreachable!() };
        Self { bytes, pages, rom, size, cycle: cycle as u16 }
    }

    pub fn rom(&self) -> &Blob {
        &self.rom
    }

    pub fn ram(&self) -> &[u8] {
        &self.bytes[..self.size.bytes()]
    }

    pub fn ram_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[..self.size.bytes()]
    }

    #[inline(always)]
    pub fn page(&self, address: u32) -> &Page {
        &self.pages[(address / PAGE_SIZE) as usize % PAGES]
    }

    #[inline(always)]
    pub fn word(&self, index: usize) -> u32 {
        u32::from_le_bytes(self.bytes.as_chunks().0[index / 4])
    }

    #[inline(always)]
    pub fn set_word(&mut self, index: usize, value: u32) {
        self.bytes.as_chunks_mut().0[index / 4] = value.to_le_bytes();
    }

    /// The index of a byte, for a debugger.
    pub fn locate(&self, address: u32) -> Option<usize> {
        let page = self.page(address);
        match address {
            ..IO if page.is_readable(Privilege::Supervisor) => Some(page.index(address)),
            // After a reset these two are not in the table until they are first used.
            PHYSICAL_RAM..IO => Some(address as usize % self.size.bytes()),
            HIGH_ROM..=ADDRESS_MASK => Some(ROM_START + address as usize % ROM_SIZE),
            _ => None,
        }
    }

    pub fn remap(&mut self, memc: &Memc) {
        let control = memc.control;
        self.pages.fill(Page::default());
        let rom = if memc.rom_is_low { 0..PHYSICAL_RAM } else { HIGH_ROM..ADDRESS_MASK };
        let times = control.rom_cycles().map(|cycles| cycles * self.cycle);
        for address in rom.step_by(PAGE_SIZE as usize) {
            let place = ROM_START as u32 + address % ROM_SIZE as u32;
            self.set_page(address, Page { place: place | USER_READ | SUPERVISOR_READ, times });
        }
        if !memc.rom_is_low {
            for address in (PHYSICAL_RAM..IO).step_by(PAGE_SIZE as usize) {
                self.set_page(address, self.ram_page(address, control, (false, false)));
            }
            memc.mappings.iter().for_each(|&mapping| self.map(mapping, control));
        }
    }

    /// Brings the logical page of `changed` up to date. Where several physical pages claim one
    /// logical page, the chip's answer is undefined; here the latest has it, as the self-test needs.
    pub fn remap_page(&mut self, memc: &Memc, changed: Mapping) {
        let (control, bits) = (memc.control, changed.logical_bits(memc.control));
        match memc.mappings.iter().rfind(|mapping| mapping.logical_bits(control) == bits) {
            Some(&mapping) => self.map(mapping, control),
            None => {
                let first = (changed.logical(control) / PAGE_SIZE) as usize;
                self.pages[first..][..1 << control.page_size_code()].fill(Page::default());
            }
        }
    }

    fn map(&mut self, mapping: Mapping, control: Control) {
        let (logical, physical) = (mapping.logical(control), mapping.physical(control));
        for offset in (0..control.page_size()).step_by(PAGE_SIZE as usize) {
            let page = self.ram_page(physical + offset, control, mapping.user_rights(control));
            self.set_page(logical + offset, page);
        }
    }

    fn set_page(&mut self, address: u32, page: Page) {
        self.pages[(address / PAGE_SIZE) as usize] = page;
    }

    fn ram_page(&self, physical: u32, control: Control, (read, write): (bool, bool)) -> Page {
        let user = (USER_READ * u32::from(read)) | (USER_WRITE * u32::from(write));
        let place = self.scramble(physical, control) | SUPERVISOR_READ | SUPERVISOR_WRITE | user;
        Page { place, times: [self.cycle, 2 * self.cycle] }
    }

    /// The page size decides which address bits drive five of the DRAMs' row and column lines, and
    /// smaller DRAMs lack some of those lines. RISC OS sizes the RAM by the aliases that result.
    fn scramble(&self, physical: u32, control: Control) -> u32 {
        /// For each page size, the address bits for rows 8 and 9 and for columns 2, 3 and 9.
        const LINES: [[u32; 5]; 4] = [
            [0, 0, 1 << 12, 1 << 13, 0],
            [1 << 12, 0, 1 << 19, 1 << 13, 0],
            [1 << 12, 0, 1 << 19, 1 << 13, 1 << 20],
            [1 << 12, 1 << 13, 1 << 19, 1 << 21, 1 << 20],
        ];
        let (driven, fitted) = (control.page_size_code() as usize, 3 - self.size as usize);
        if driven == fitted {
            return physical % self.size.bytes() as u32;
        }
        let lines = LINES[driven].into_iter().zip(LINES[fitted]);
        lines
            .filter(|(from, _)| physical & from != 0)
            .fold(physical & 0x7_CFFF, |sum, (_, to)| sum | to)
    }
}
