//! What the ARM is wired to.

use serde::{Deserialize, Serialize};

use crate::cpu::Flow;

/// Memory, devices and time. Addresses have 26 bits. The bus counts the time that each call takes.
pub trait Bus {
    /// Reads a word into the pipeline.
    #[inline(always)]
    fn fetch(&mut self, address: u32, cycle: Cycle, privilege: Privilege) -> Result<u32, Abort> {
        self.read(address, Width::Word, cycle, privilege)
    }

    /// The fetches of consecutive words that follow a jump: an N cycle, then an S cycle.
    #[inline(always)]
    fn fetch_pair(
        &mut self,
        [first, second]: [u32; 2],
        privilege: Privilege,
    ) -> [Result<u32, Abort>; 2] {
        [
            self.fetch(first, Cycle::Nonsequential, privilege),
            self.fetch(second, Cycle::Sequential, privilege),
        ]
    }

    /// A word's address is a multiple of four. A byte comes back in the lowest eight bits.
    fn read(
        &mut self,
        address: u32,
        width: Width,
        cycle: Cycle,
        privilege: Privilege,
    ) -> Result<u32, Abort>;

    /// `data` is the whole data bus, which carries a byte four times over. A word's address keeps
    /// its two lowest bits, which memory ignores but a device may not.
    fn write(
        &mut self,
        address: u32,
        data: u32,
        width: Width,
        cycle: Cycle,
        privilege: Privilege,
    ) -> Result<(), Abort>;

    /// Passes I cycles, in which the processor leaves the memory alone.
    fn idle(&mut self, cycles: u32);

    /// The interrupt pins. They are sampled as each instruction starts, which takes no time.
    fn requests(&self) -> Requests;

    /// Tells a debugger of a call, a return or an interrupt.
    #[inline(always)]
    fn flow(&mut self, _: Flow) {}
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cycle {
    /// An S cycle: the address follows the last one.
    Sequential,
    /// An N cycle.
    Nonsequential,
    /// An I cycle and then an S cycle. The address is out during both, so memory can start early.
    Merged,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    Byte,
    Word,
}

/// The TRANS pin, which tells the memory controller whose access this is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Privilege {
    User,
    Supervisor,
}

/// The memory controller has refused an access.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Abort;

/// The IRQ and FIQ pins, each in the place of the status bit that masks it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Requests(pub(super) u32);

impl Requests {
    pub fn new(irq: bool, fiq: bool) -> Self {
        Self(u32::from(irq) << 27 | u32::from(fiq) << 26)
    }
}
