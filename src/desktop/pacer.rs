//! Keeps frames to the machine's own pace, by the computer's clock.

use std::time::{Duration, Instant};

/// Time lost beyond this is given up, and not made good in a rush.
const MAX_LAG: Duration = Duration::from_millis(100);

pub struct Pacer {
    due: Instant,
}

impl Pacer {
    pub fn new(now: Instant) -> Self {
        Self { due: now }
    }

    /// How long to wait after a frame that should last `period`. Each deadline follows from the
    /// one before, so that oversleeping does not add up.
    pub fn wait_after(&mut self, period: Duration, now: Instant) -> Duration {
        self.due += period;
        if now.saturating_duration_since(self.due) > MAX_LAG.min(5 * period) {
            self.due = now;
        }
        self.due.saturating_duration_since(now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PERIOD: Duration = Duration::from_micros(19_968);

    #[test]
    fn uneven_work_and_oversleeping_do_not_change_the_pace() {
        let (start, mut random) = (Instant::now(), fastrand::Rng::with_seed(1));
        let (mut pacer, mut now) = (Pacer::new(start), start);
        for _ in 0..10_000 {
            now += Duration::from_micros(random.u64(0..22_000));
            now += pacer.wait_after(PERIOD, now) + Duration::from_micros(random.u64(0..2000));
        }
        assert!((now - start).abs_diff(PERIOD * 10_000) < PERIOD);
    }

    #[test]
    fn a_long_stall_is_not_followed_by_a_rush() {
        let start = Instant::now();
        let (mut pacer, now) = (Pacer::new(start), start + Duration::from_secs(5));
        assert_eq!(pacer.wait_after(PERIOD, now), Duration::ZERO);
        assert_eq!(pacer.wait_after(PERIOD, now), PERIOD);
    }
}
