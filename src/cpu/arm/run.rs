//! Running many instructions at once, with the same result as that many steps.
//!
//! While the program stays in one page of memory and no interrupt can be taken, a fetch needs no
//! address translation and the interrupt pins need no sampling.

use super::{Arm, Bus, Cycle, Instruction, Next, PC, Privilege, slot, status::FLAGS};

/// The size of the smallest page that the memory controller maps.
pub const PAGE_SIZE: u32 = 0x1000;

/// A bus that can translate a page of code once, for many fetches.
pub trait PagedBus: Bus {
    type Page: Copy;

    /// Whether the processor must stop before its next instruction.
    fn has_reached_deadline(&self) -> bool;

    /// The page that holds this address, if it is memory that may be read.
    fn open_page(&mut self, address: u32, privilege: Privilege) -> Option<Self::Page>;

    /// False once one more fetch could reach the deadline, or once the memory map or the interrupt
    /// pins may have changed.
    fn page_is_open(&self) -> bool;

    /// The same as [`Bus::fetch`], for an address in the open page.
    fn fetch_from(&mut self, page: Self::Page, address: u32, cycle: Cycle) -> u32;
}

impl Arm {
    /// Runs at least one instruction, and goes on until the bus's deadline.
    #[inline(always)]
    pub fn run<B: PagedBus>(&mut self, bus: &mut B) {
        loop {
            let may_interrupt =
                self.requests != bus.requests() || self.status.admits(self.requests);
            let next = match bus.open_page(self.registers[PC], self.status.privilege()) {
                Some(page) if !may_interrupt => self.run_in_page(bus, page),
                _ => self.execute_or_interrupt(bus),
            };
            self.prefetch(bus, next);
            if bus.has_reached_deadline() {
                return;
            }
        }
    }

    /// Leaves the last instruction's last fetch to the caller.
    ///
    /// The PC and the pipeline are read back only after a jump. Otherwise the host would have to
    /// finish each instruction's stores before it could decode the next.
    #[inline(always)]
    fn run_in_page<B: PagedBus>(&mut self, bus: &mut B, page: B::Page) -> Next {
        /// The bits of R15 that hold the page, the mode and the interrupt masks.
        const CONTEXT: u32 = !(FLAGS | (PAGE_SIZE - 4));
        let (mut address, mut words) = self.queue();
        let context = (address | self.status.bits()) & CONTEXT;
        loop {
            let next = self.execute(bus, Instruction(words[0]));
            if next == Next::Jump {
                (address, words) = self.queue();
            }
            address = address.wrapping_add(4);
            if (address | self.status.bits()) & CONTEXT != context || !bus.page_is_open() {
                return next;
            }
            words = [words[1], words[2], bus.fetch_from(page, address, next.cycle())];
            (self.registers[PC], self.pipeline[slot(address)]) = (address, words[2]);
        }
    }
}
