//! RAM, ROM and paging.
//!
//! Source: the comp.sys.sinclair FAQ. Not emulated: the loss of RAM that is not refreshed.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::{
    contention::Outlook,
    model::{Design, MemoryMap, VideoChip},
    routes::{Mapping, Routes},
};
use crate::systems::spectrum::formats::snapshot::BANK_SIZE;

pub const SCREEN_SIZE: usize = 6912;

/// All memory is one array of 16K pages. Its size is a power of two, so a masked index needs no
/// bounds check. It starts with what a 48K has, in order, so that most addresses are their own index.
const PAGES: usize = 16;
/// The last ROM of any model.
const BASIC_ROM: u8 = 0;
/// From page 1 on: the banks, each with the address at which it usually appears.
const BANKS: [(u8, u16); 8] =
    [(5, 0x4000), (2, 0x8000), (0, TOP), (1, TOP), (3, TOP), (4, TOP), (6, TOP), (7, TOP)];
const TOP: u16 = 0xC000;
const OTHER_ROMS: u8 = 9;
/// The Pentagon has only one other ROM, so the next page is free.
const TRDOS_ROM: u8 = OTHER_ROMS + 1;
/// What a 16K reads where it has no RAM.
const ABSENT: u8 = 12;
/// Where writes to ROM go.
const DISCARD: u8 = 13;

fn page_of_bank(bank: u8) -> u8 {
    1 + BANKS.iter().take_while(|&&(earlier, _)| earlier != bank).count() as u8
}

fn bank_in(page: u8) -> Option<u8> {
    BANKS.get(usize::from(page).checked_sub(1)?).map(|&(bank, _)| bank)
}

fn page_of_rom(rom: u8, design: &Design) -> u8 {
    match (usize::from(rom) + 1).cmp(&design.rom_pages) {
        Ordering::Less => OTHER_ROMS + rom,
        Ordering::Equal => BASIC_ROM,
        Ordering::Greater => TRDOS_ROM,
    }
}

/// Where a bank starts in [`Memory::bytes`].
pub fn bank_index(bank: u8) -> usize {
    usize::from(page_of_bank(bank)) * BANK_SIZE
}

/// The last values written to the paging ports.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Paging {
    pub port_7ffd: u8,
    pub port_1ffd: u8,
}

impl Paging {
    /// The last ROM, which is 48K BASIC, with no way back.
    pub const AS_48K: Self = Self { port_7ffd: 0x30, port_1ffd: 0x04 };

    /// The same ROM, with paging still allowed.
    pub const AFTER_USR_0: Self = Self { port_7ffd: 0x10, ..Self::AS_48K };

    pub fn is_locked(self) -> bool {
        self.port_7ffd & 0x20 != 0
    }

    pub fn screen_bank(self) -> u8 {
        if self.port_7ffd & 0x08 == 0 { 5 } else { 7 }
    }

    fn pages(self, design: &Design) -> [u8; 4] {
        let (top, rom) = (self.port_7ffd & 7, self.port_7ffd >> 4 & 1);
        let usual =
            |rom| [page_of_rom(rom, design), page_of_bank(5), page_of_bank(2), page_of_bank(top)];
        match (design.map, self.port_1ffd & 7) {
            (MemoryMap::Fixed16K, _) => [BASIC_ROM, page_of_bank(5), ABSENT, ABSENT],
            (_, 1) => [0, 1, 2, 3].map(page_of_bank),
            (_, 3) => [4, 5, 6, 7].map(page_of_bank),
            (_, 5) => [4, 5, 6, 3].map(page_of_bank),
            (_, 7) => [4, 7, 6, 3].map(page_of_bank),
            (_, bits) => usual((bits >> 1 & 2) + rom),
        }
    }
}

/// Some quarters of the address space, a bit for each.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Quarters(u8);

impl Quarters {
    pub const NONE: Self = Self(0);
    pub const ABOVE_ROM: Self = Self(0b1110);
    pub const ALL: Self = Self(0b1111);

    pub fn with(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    pub fn bits(self) -> u8 {
        self.0
    }

    fn matching(slots: [Slot; 4], test: impl Fn(Slot) -> bool) -> Self {
        Self(slots.into_iter().rev().fold(0, |bits, slot| bits << 1 | u8::from(test(slot))))
    }
}

/// Where a quarter of the address space leads: bits to flip to turn an address into an index,
/// and in the sign, whether it is contended. So one look-up answers both.
#[derive(Clone, Copy, Default)]
pub struct Slot(i32);

impl Slot {
    fn new(quarter: usize, page: u8, contended: bool) -> Self {
        Self(((usize::from(page) ^ quarter) * BANK_SIZE) as i32 | i32::from(contended) << 31)
    }

    #[inline(always)]
    pub fn is_contended(self) -> bool {
        self.0 < 0
    }

    fn is_banked(self) -> bool {
        self.index(0) != 0
    }

    #[inline(always)]
    pub fn index(self, address: u16) -> usize {
        (self.0 as usize ^ usize::from(address)) & (PAGES * BANK_SIZE - 1)
    }
}

#[derive(Clone)]
pub struct Memory {
    pub bytes: Box<[u8; PAGES * BANK_SIZE]>,
    design: &'static Design,
    paging: Paging,
    /// `None` without that ROM.
    trdos_is_paged: Option<bool>,
    reads: [Slot; 4],
    writes: [Slot; 4],
    mapping: Mapping,
    outlook: Outlook,
    routes: Routes,
    screen_start: usize,
}

/// A large zeroed array that never passes through the stack.
pub fn zeroed<const N: usize>() -> Box<[u8; N]> {
    vec![0; N].try_into().expect("the length is N")
}

impl Memory {
    pub fn new(design: &'static Design, rom: &[u8]) -> Self {
        let mut bytes = zeroed();
        let (pages, _) = bytes.as_chunks_mut::<BANK_SIZE>();
        pages[usize::from(ABSENT)].fill(0xFF);
        let (reads, writes, paging, mapping, outlook, routes) = Default::default();
        let mut memory = Self {
            bytes,
            design,
            paging,
            trdos_is_paged: (rom.len() > design.rom_pages * BANK_SIZE).then_some(false),
            reads,
            writes,
            mapping,
            outlook,
            routes,
            screen_start: 0,
        };
        memory.fit_rom(0, rom);
        memory.set_paging(paging);
        memory
    }

    /// Puts an image in the ROM's pages from number `first` on.
    pub fn fit_rom(&mut self, first: u8, image: &[u8]) {
        let (pages, _) = self.bytes.as_chunks_mut::<BANK_SIZE>();
        for (image, number) in image.as_chunks().0.iter().zip(first..) {
            pages[usize::from(page_of_rom(number, self.design))] = *image;
        }
    }

    pub fn paging(&self) -> Paging {
        self.paging
    }

    /// Whatever the lock says. Ports that the model lacks stay at zero.
    pub fn set_paging(&mut self, paging: Paging) {
        self.paging = match self.design.map {
            MemoryMap::Fixed16K | MemoryMap::Fixed48K => Paging::default(),
            MemoryMap::Paged => Paging { port_1ffd: 0, ..paging },
            MemoryMap::PagedWithAllRam => paging,
        };
        let mut pages = self.paging.pages(self.design);
        if self.trdos_is_paged() {
            pages[0] = TRDOS_ROM;
        }
        for (quarter, page) in pages.into_iter().enumerate() {
            let bank = bank_in(page);
            let contended = bank.is_some_and(|bank| self.design.contended_banks >> bank & 1 != 0);
            self.reads[quarter] = Slot::new(quarter, page, contended);
            self.writes[quarter] =
                Slot::new(quarter, if bank.is_some() { page } else { DISCARD }, contended);
        }
        let contended = Quarters::matching(self.reads, Slot::is_contended);
        let is_latching = self.design.timing.chip == VideoChip::GateArray;
        let latched = if is_latching { contended } else { Quarters::NONE };
        let paged = |slots| Quarters::matching(slots, Slot::is_banked).with(latched);
        let trdos_exits = if self.trdos_is_paged() { Quarters::ABOVE_ROM } else { Quarters::NONE };
        let paged_reads = paged(self.reads).with(trdos_exits);
        self.mapping = Mapping { contended, paged_reads, paged_writes: paged(self.writes) };
        self.expect(self.outlook);
        self.screen_start = bank_index(self.paging.screen_bank());
    }

    pub fn has_trdos(&self) -> bool {
        self.trdos_is_paged.is_some()
    }

    pub fn trdos_is_paged(&self) -> bool {
        self.trdos_is_paged == Some(true)
    }

    pub fn page_trdos(&mut self, is_paged: bool) {
        self.trdos_is_paged = self.trdos_is_paged.and(Some(is_paged));
        self.set_paging(self.paging);
    }

    /// Plans the [`routes`](Self::routes).
    #[inline]
    pub fn expect(&mut self, outlook: Outlook) {
        (self.outlook, self.routes) = (outlook, Routes::new(self.mapping, outlook));
    }

    #[inline(always)]
    pub fn routes(&self) -> &Routes {
        &self.routes
    }

    #[inline(always)]
    pub fn read_slot(&self, address: u16) -> Slot {
        self.reads[usize::from(address >> 14)]
    }

    #[inline(always)]
    pub fn write_slot(&self, address: u16) -> Slot {
        self.writes[usize::from(address >> 14)]
    }

    #[inline(always)]
    pub fn is_contended(&self, address: u16) -> bool {
        self.read_slot(address).is_contended()
    }

    #[inline(always)]
    pub fn peek(&self, address: u16) -> u8 {
        self.bytes[self.read_slot(address).index(address)]
    }

    /// The last page is unused, so these never run out.
    #[inline(always)]
    pub fn sixteen_at(&self, index: usize) -> [u8; 16] {
        *self.bytes[index..].first_chunk().expect("a page follows")
    }

    /// The RAM bank that is paged in at `address`, if any.
    pub fn bank_at(&self, address: u16) -> Option<u8> {
        bank_in(self.page_at(address))
    }

    /// The ROM page at address 0, if any.
    pub fn rom_page(&self) -> Option<u8> {
        (0..self.design.rom_pages as u8)
            .find(|&rom| page_of_rom(rom, self.design) == self.page_at(0))
    }

    fn page_at(&self, address: u16) -> u8 {
        (self.read_slot(address).index(address) / BANK_SIZE) as u8
    }

    /// The banks that the model has, each with the address at which it usually appears.
    pub fn banks(&self) -> &'static [(u8, u16)] {
        match self.design.map {
            MemoryMap::Fixed16K => &BANKS[..1],
            MemoryMap::Fixed48K => &BANKS[..3],
            MemoryMap::Paged | MemoryMap::PagedWithAllRam => &BANKS,
        }
    }

    /// The model's [`banks`](Self::banks), in that order.
    pub fn ram(&self) -> &[u8] {
        &self.bytes[BANK_SIZE..][..self.banks().len() * BANK_SIZE]
    }

    pub fn ram_mut(&mut self) -> &mut [u8] {
        let size = self.ram().len();
        &mut self.bytes[BANK_SIZE..][..size]
    }

    pub fn bank(&self, bank: u8) -> &[u8] {
        &self.bytes[bank_index(bank)..][..BANK_SIZE]
    }

    pub fn bank_mut(&mut self, bank: u8) -> &mut [u8] {
        &mut self.bytes[bank_index(bank)..][..BANK_SIZE]
    }

    /// The last ROM page, paged in or not.
    pub fn basic_rom(&self) -> &[u8] {
        &self.bytes[usize::from(BASIC_ROM) * BANK_SIZE..][..BANK_SIZE]
    }

    /// The screen on show.
    pub fn screen(&self) -> &[u8; SCREEN_SIZE] {
        self.bytes[self.screen_start..].first_chunk().expect("a bank holds a screen")
    }

    pub fn screen_mut(&mut self) -> &mut [u8; SCREEN_SIZE] {
        self.bytes[self.screen_start..].first_chunk_mut().expect("a bank holds a screen")
    }

    /// Whether any of `count` bytes from `index` on is in the screen on show.
    pub fn touches_screen(&self, index: usize, count: usize) -> bool {
        index < self.screen_start + SCREEN_SIZE && index + count > self.screen_start
    }

    /// Where the byte at `index` lies in the screen on show, if it does.
    #[inline(always)]
    pub fn screen_offset(&self, index: usize) -> Option<usize> {
        Some(index.wrapping_sub(self.screen_start)).filter(|&offset| offset < SCREEN_SIZE)
    }
}
