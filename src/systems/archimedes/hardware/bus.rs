//! The machine as the ARM sees it, and the same bus reporting to a debugger.

use super::{board::Board, clock::Clock, memory::Page};
use crate::{
    cpu::{
        Flow,
        arm::{Abort, Bus, Cycle, PAGE_SIZE, PagedBus, Privilege, Requests, Width},
    },
    machine::{Access, AccessKind, Event},
};

impl Bus for Board {
    #[inline(always)]
    fn fetch_pair(
        &mut self,
        [first, second]: [u32; 2],
        privilege: Privilege,
    ) -> [Result<u32, Abort>; 2] {
        let page = *self.memory.page(first);
        if page.is_readable(privilege) && first % PAGE_SIZE != PAGE_SIZE - 4 {
            let word = self.fetch_from(page, first, Cycle::Nonsequential);
            return [Ok(word), Ok(self.fetch_from(page, second, Cycle::Sequential))];
        }
        self.fetch_apart([first, second], privilege)
    }

    #[inline(always)]
    fn read(
        &mut self,
        address: u32,
        width: Width,
        cycle: Cycle,
        privilege: Privilege,
    ) -> Result<u32, Abort> {
        let page = self.memory.page(address);
        if !page.is_readable(privilege) {
            return self.read_unmapped(address, width, cycle, privilege);
        }
        self.now += page.time(address, cycle);
        Ok(match width {
            Width::Byte => self.memory.bytes[page.index(address)].into(),
            Width::Word => self.memory.word(page.index(address)),
        })
    }

    #[inline(always)]
    fn write(
        &mut self,
        address: u32,
        data: u32,
        width: Width,
        cycle: Cycle,
        privilege: Privilege,
    ) -> Result<(), Abort> {
        let page = self.memory.page(address);
        if !page.is_writable(privilege) {
            return self.write_unmapped(address, data, width, cycle, privilege);
        }
        self.now += page.time(address, cycle);
        let index = page.index(address);
        match width {
            Width::Byte => self.memory.bytes[index] = data as u8,
            Width::Word => self.memory.set_word(index, data),
        }
        Ok(())
    }

    /// DMA goes on while the processor multiplies. A single I cycle is too short to let it in.
    #[inline(always)]
    fn idle(&mut self, cycles: u32) {
        let cycle = self.model.cycle();
        if cycles < 2 {
            self.now += Clock::from(cycles) * cycle;
        } else {
            let dma = &mut self.chips.dma;
            let end = dma.settle(self.now) + Clock::from(cycles) * cycle;
            self.now = dma.overlap(end, cycle);
            // This can only be later than it was, so an open page may stay open.
            self.deadline = dma.deadline(self.horizon);
        }
    }

    #[inline(always)]
    fn requests(&self) -> Requests {
        self.requests
    }
}

impl PagedBus for Board {
    type Page = Page;

    #[inline(always)]
    fn has_reached_deadline(&self) -> bool {
        self.now >= self.deadline
    }

    #[inline(always)]
    fn open_page(&mut self, address: u32, privilege: Privilege) -> Option<Page> {
        let page = *self.memory.page(address);
        self.page_closes_at = self.deadline.saturating_sub(page.max_time());
        page.is_readable(privilege).then_some(page)
    }

    #[inline(always)]
    fn page_is_open(&self) -> bool {
        self.now < self.page_closes_at
    }

    #[inline(always)]
    fn fetch_from(&mut self, page: Page, address: u32, cycle: Cycle) -> u32 {
        self.now += page.time(address, cycle);
        self.memory.word(page.index(address))
    }
}

impl Board {
    /// The deadline, the memory map or the interrupt pins may be about to change.
    pub fn close_page(&mut self) {
        self.page_closes_at = 0;
    }

    #[cold]
    #[inline(never)]
    fn fetch_apart(
        &mut self,
        [first, second]: [u32; 2],
        privilege: Privilege,
    ) -> [Result<u32, Abort>; 2] {
        [
            self.fetch(first, Cycle::Nonsequential, privilege),
            self.fetch(second, Cycle::Sequential, privilege),
        ]
    }
}

pub struct Observed<'a> {
    pub board: &'a mut Board,
    pub observe: &'a mut dyn FnMut(Event),
}

impl Observed<'_> {
    fn report(&mut self, kind: AccessKind, address: u32, data: u32, width: Width) {
        let count = if width == Width::Byte { 1 } else { 4 };
        for (address, value) in
            (address - address % count..).zip(data.to_le_bytes()).take(count as usize)
        {
            (self.observe)(Event::Access(Access { kind, address, value }));
        }
    }
}

impl Bus for Observed<'_> {
    #[inline(never)]
    fn fetch(&mut self, address: u32, cycle: Cycle, privilege: Privilege) -> Result<u32, Abort> {
        let word = self.board.fetch(address, cycle, privilege)?;
        self.report(AccessKind::Fetch, address, word, Width::Word);
        Ok(word)
    }

    #[inline(never)]
    fn read(
        &mut self,
        address: u32,
        width: Width,
        cycle: Cycle,
        privilege: Privilege,
    ) -> Result<u32, Abort> {
        let data = self.board.read(address, width, cycle, privilege)?;
        self.report(AccessKind::Read, address, data, width);
        Ok(data)
    }

    #[inline(never)]
    fn write(
        &mut self,
        address: u32,
        data: u32,
        width: Width,
        cycle: Cycle,
        privilege: Privilege,
    ) -> Result<(), Abort> {
        self.board.write(address, data, width, cycle, privilege)?;
        self.report(AccessKind::Write, address, data, width);
        Ok(())
    }

    fn idle(&mut self, cycles: u32) {
        self.board.idle(cycles);
    }

    fn requests(&self) -> Requests {
        self.board.requests
    }

    fn flow(&mut self, flow: Flow) {
        (self.observe)(Event::Flow(flow));
    }
}
