//! How the hot loop can reach an address, by one test of its mark in [`Stops`](super::stops::Stops).
//!
//! There are three routes. Most addresses are direct: they are their own index in memory, and take
//! no wait. Those in bank 5 at 0x4000 are their own index too, but wait while the beam is in the
//! paper. All the rest go by way of the page table.

use super::{contention::Outlook, memory::Quarters, stops::Detour};

/// What the paging makes of each quarter.
#[derive(Clone, Copy, Default)]
pub struct Mapping {
    pub contended: Quarters,
    /// Where a read needs the page table, to find the byte or for what else it does.
    pub paged_reads: Quarters,
    pub paged_writes: Quarters,
}

/// The addresses that cannot take each route.
#[derive(Clone, Copy, Default)]
pub struct Routes {
    pub direct_read: Detour,
    pub direct_write: Detour,
    /// To look at a byte, with no cycle.
    pub direct_peek: Detour,
    pub waiting: Detour,
    /// The same, for a write that the picture is not told of.
    pub waiting_unseen: Detour,
}

impl Routes {
    #[inline]
    pub fn new(mapping: Mapping, outlook: Outlook) -> Self {
        let Mapping { contended, paged_reads, paged_writes } = mapping;
        let held = match outlook {
            Outlook::NoWaits => Quarters::NONE,
            Outlook::MayWait => contended,
        };
        let waiting = Detour::with(Quarters::ALL.without(contended).with(paged_reads));
        Self {
            direct_read: Detour::with(paged_reads.with(held)),
            direct_write: Detour::with(paged_writes.with(held)).and_screen(),
            direct_peek: Detour::with(paged_reads),
            waiting,
            waiting_unseen: waiting.and_screen(),
        }
    }
}
