//! What is worked out before a free run, so that each instruction has less to test.

use super::{memory::Memory, stops::Mark};

#[derive(Clone)]
pub struct Plan {
    /// By an instruction's mark, the time before which it can be fetched by each route. So one
    /// comparison looks for a stop, a detour and the deadline.
    direct_fetch_limits: [u32; 256],
    /// No wait comes later than these can hold, and their type spares a check of bounds.
    waiting_fetch_limits: [u16; 256],
    /// A copy of the processor's I.
    refresh_page: u8,
    refresh_is_contended: bool,
}

impl Plan {
    pub fn new() -> Self {
        Self {
            direct_fetch_limits: [0; _],
            waiting_fetch_limits: [0; _],
            refresh_page: 0,
            refresh_is_contended: false,
        }
    }

    /// Must follow any change to the deadline, the paging or the routes.
    #[inline]
    pub fn revise(&mut self, deadline: u32, memory: &Memory) {
        for mark in Mark::WITH_NO_STOP {
            let limit = |detour| if mark.avoids(detour) { deadline } else { 0 };
            self.direct_fetch_limits[mark.index()] = limit(memory.routes().direct_read);
            self.waiting_fetch_limits[mark.index()] =
                limit(memory.routes().waiting).try_into().unwrap_or(u16::MAX);
        }
        self.move_refresh(self.refresh_page, memory);
    }

    #[inline]
    pub fn move_refresh(&mut self, page: u8, memory: &Memory) {
        self.refresh_page = page;
        self.refresh_is_contended = memory.is_contended(u16::from(page) << 8);
    }

    #[inline(always)]
    pub fn direct_fetch_limit(&self, mark: Mark) -> u32 {
        self.direct_fetch_limits[mark.index()]
    }

    #[inline(always)]
    pub fn waiting_fetch_limit(&self, mark: Mark) -> u32 {
        self.waiting_fetch_limits[mark.index()].into()
    }

    #[inline(always)]
    pub fn refresh_is_contended(&self) -> bool {
        self.refresh_is_contended
    }
}
