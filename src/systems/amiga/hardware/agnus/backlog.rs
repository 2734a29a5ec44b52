//! Running the blitter late, many words at a time.
//!
//! Which slots an area blit takes does not depend on its data. So between two events the slots are
//! only counted, and the blitter works them off when its results could be seen.

use super::{BLITTER_PRIORITY, blitter::Forecast, slots::MAX_BLITTER_HOLD};
use crate::systems::amiga::hardware::{board::Board, clock::Clock};

/// Over fewer slots than this, a forecast costs more than it saves.
const MIN_SLOTS: Clock = 12;

#[derive(Clone, Copy, Default)]
pub struct Backlog {
    /// Slots are only counted before this time, which is zero if they cannot be.
    pub until: Clock,
    forecast: Forecast,
    /// The steps that the blitter has been granted since the forecast, and those that it has made.
    granted: u32,
    made: u32,
}

/// How far the slots have been shared out between the processor and the blitter.
#[derive(Clone, Copy)]
pub struct Share {
    pub clock: Clock,
    granted: u32,
}

impl Board {
    /// A quick test that spares most of the calls that would find no forecast.
    #[inline(always)]
    fn is_worth_forecasting(&self, end: Clock) -> bool {
        end >= self.chips.clock + MIN_SLOTS && self.chips.agnus.blitter.is_within_area()
    }

    /// A forecast, and the time until which it holds: `end` at the latest.
    #[inline(never)]
    fn forecast_blit(&self, end: Clock) -> Option<(Forecast, Clock)> {
        let (agnus, clock) = (&self.chips.agnus, self.chips.clock);
        if clock < agnus.served_until {
            return None;
        }
        let forecast = agnus.blitter.forecast()?;
        let is_shown =
            agnus.bitplanes.may_fetch(forecast.first_written, forecast.bytes_written, &self.memory);
        (!is_shown).then(|| (forecast, end.min(clock + Clock::from(forecast.steps))))
    }

    /// Lets the blitter fall behind until `end`, if it can.
    #[inline(always)]
    pub(super) fn open_backlog(&mut self, end: Clock) {
        if self.is_worth_forecasting(end)
            && let Some((forecast, until)) = self.forecast_blit(end)
            && !self.shuts_out_processor(forecast)
        {
            self.backlog = Backlog { until, forecast, granted: 0, made: 0 };
        }
    }

    #[inline(always)]
    pub(super) fn close_backlog(&mut self) {
        self.work_off_backlog();
        self.backlog.until = 0;
    }

    #[inline(always)]
    pub fn work_off_backlog(&mut self) {
        let steps = self.backlog.granted - self.backlog.made;
        if steps > 0 {
            self.backlog.made = self.backlog.granted;
            self.chips.agnus.blitter.run(steps, &mut self.memory);
        }
    }

    /// Whether the blitter may be behind with a write to this byte of RAM.
    #[inline(always)]
    pub fn backlog_may_write(&self, index: usize) -> bool {
        let Forecast { first_written, bytes_written, .. } = self.backlog.forecast;
        let offset = self.memory.chip_index((index as u32).wrapping_sub(first_written));
        offset < bytes_written as usize && index < self.memory.sizes()[0]
    }

    fn shuts_out_processor(&self, forecast: Forecast) -> bool {
        self.chips.agnus.dma & BLITTER_PRIORITY != 0 && forecast.always_uses_bus()
    }

    /// Gives the blitter every free slot, for as far towards `end` as can be forecast. If the
    /// processor is waiting, that is done only when it would get none of them.
    #[inline(always)]
    pub(super) fn blit_in_bulk(&mut self, end: Clock, processor_waits: bool) {
        if self.is_worth_forecasting(end)
            && let Some((forecast, until)) = self.forecast_blit(end)
            && (!processor_waits || self.shuts_out_processor(forecast))
        {
            let steps = self.free_slots(self.chips.clock, until);
            self.chips.agnus.blitter.run(steps, &mut self.memory);
            self.chips.clock = until;
        }
    }

    #[inline(always)]
    fn free_slots(&self, from: Clock, to: Clock) -> u32 {
        let agnus = &self.chips.agnus;
        agnus.bitplanes.free_slots(agnus.beam.slot(from), agnus.beam.slot(to))
    }

    #[inline(always)]
    pub fn share(&self) -> Share {
        Share { clock: self.chips.clock, granted: self.backlog.granted }
    }

    #[inline(always)]
    pub fn set_share(&mut self, share: Share) {
        (self.chips.clock, self.backlog.granted) = (share.clock, share.granted);
    }

    /// The share once the processor has had the first slot that it can from `earliest` on, unless
    /// that is beyond the forecast.
    #[inline(always)]
    pub fn share_after_access(&self, share: Share, earliest: Clock) -> Option<Share> {
        if earliest >= self.backlog.until {
            return None;
        }
        let agnus = &self.chips.agnus;
        let yields = agnus.dma & BLITTER_PRIORITY == 0;
        let mut granted = share.granted + self.free_slots(share.clock, earliest);
        for clock in earliest..self.backlog.until {
            if agnus.bitplanes.wait_at(agnus.beam.slot(clock)) != 0 {
                continue;
            } else if yields && clock - earliest >= MAX_BLITTER_HOLD {
                return Some(Share { clock: clock + 1, granted });
            }
            granted += 1;
            if !self.backlog.forecast.uses_bus(granted - 1) {
                return Some(Share { clock: clock + 1, granted });
            }
        }
        None
    }
}
