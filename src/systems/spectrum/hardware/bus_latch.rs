//! What the +2A's floating bus holds between fetches: the last byte that went to or from contended
//! memory, whether for the processor or for the picture (as Ast A. Moore measured it, and as Clock
//! Signal has it).

use serde::{Deserialize, Serialize};

use super::{
    board::Board,
    display::Fetch,
    memory::{Memory, bank_index},
};

/// The data is on the bus this many T-states into the processor's access.
const DATA_DELAY: u32 = 2;

/// The processor's last access to contended memory. Any later change to that byte is such an
/// access too, so its place is as good as its value.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BusLatch {
    /// When the access began.
    pub time: u32,
    /// In [`Memory::bytes`].
    pub index: u32,
}

impl Board {
    /// When an access to contended memory that was due at `time` can begin. It is latched on
    /// every model, since that is quicker than asking which this is.
    #[inline(always)]
    pub fn admit(&mut self, time: u32, index: usize) -> u32 {
        let time = self.contention.admit(time);
        self.bus_latch = BusLatch { time, index: index as u32 };
        time
    }

    pub fn latched_byte(&self, time: u32) -> u8 {
        *self.memory.bytes.get(self.latched_index(time)).unwrap_or(&0xFF)
    }

    /// The frame's last fetch may have replaced the byte.
    pub fn end_latch_frame(&mut self, length: u32) {
        self.bus_latch = BusLatch { time: 0, index: self.latched_index(length) as u32 };
    }

    fn latched_index(&self, time: u32) -> usize {
        let accessed = self.bus_latch.time.saturating_add(DATA_DELAY);
        match Fetch::last_attribute(time, &self.timing) {
            Some((fetched, offset)) if fetched > accessed => screen_index(&self.memory, offset),
            _ => self.bus_latch.index as usize,
        }
    }
}

fn screen_index(memory: &Memory, offset: usize) -> usize {
    bank_index(memory.paging().screen_bank()) + offset
}
