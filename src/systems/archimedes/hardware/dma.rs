//! The time that video DMA and refresh take from the processor.
//!
//! The processor runs ahead as if the memory were its own. Before anything looks at the clock,
//! each request that has come due since is added to it.
//!
//! Source: the times that the `video` test ROM measures on Arculator. Not emulated: the place in
//! the line of the cursor's DMA, whose time is taken as the line begins.

use serde::{Deserialize, Serialize};

use super::clock::{Clock, MILLISECOND};

/// Four words take an N cycle and three S cycles.
pub const BURST_CYCLES: Clock = 5;
pub const REFRESH_CYCLES: Clock = 2;
pub const CYCLES_BETWEEN_REFRESHES: Clock = 32;

/// The evenly spaced requests of one kind that are left in this line.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Requests {
    pub next: Clock,
    pub period: u32,
    /// The time that each takes.
    pub length: u16,
    pub left: u16,
}

impl Requests {
    /// Takes the next request, if it comes by `time`.
    #[inline]
    fn take(&mut self, time: Clock) -> Option<Clock> {
        let next = self.next;
        (self.left > 0 && next <= time).then(|| {
            (self.next, self.left) = (next + Clock::from(self.period), self.left - 1);
            next
        })
    }

    /// The time taken by those that come before `time`.
    fn time_before(&self, time: Clock) -> Clock {
        let (span, period) = (time.saturating_sub(self.next), Clock::from(self.period));
        let left = Clock::from(self.left);
        Clock::from(self.length) * if span >= left * period { left } else { span.div_ceil(period) }
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Dma {
    pub video: Requests,
    pub refresh: Requests,
}

impl Dma {
    /// The real time, given the processor's.
    #[inline]
    pub fn settle(&mut self, mut now: Clock) -> Clock {
        loop {
            while self.video.take(now).is_some() {
                now += Clock::from(self.video.length);
            }
            if self.refresh.take(now).is_none() {
                return now;
            }
            now += Clock::from(self.refresh.length);
        }
    }

    /// Passes I cycles from a settled time to `end`. Requests that come meanwhile delay the
    /// processor only if they are still being served then.
    pub fn overlap(&mut self, end: Clock, cycle: Clock) -> Clock {
        let mut free = 0;
        for requests in [&mut self.video, &mut self.refresh] {
            while let Some(time) = requests.take(end) {
                free = time.max(free) + Clock::from(requests.length);
            }
        }
        end + free.saturating_sub(end).next_multiple_of(cycle)
    }

    /// The processor's time, before which the real time cannot have reached `time`.
    pub fn deadline(&self, time: Clock) -> Clock {
        time.saturating_sub(self.video.time_before(time) + self.refresh.time_before(time))
    }

    pub fn is_consistent(&self, now: Clock) -> bool {
        [self.video, self.refresh].iter().all(|requests| {
            let time = Clock::from(requests.left) * Clock::from(requests.length);
            time < MILLISECOND && requests.next < now + MILLISECOND
        })
    }
}
