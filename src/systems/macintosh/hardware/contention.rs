//! How the processor shares RAM with the picture and the sound.
//!
//! RAM works in slots of four cycles, 88 to a line. While pixels are shown, the Plus's video takes
//! every second slot, and the Classic's, which fetches a long at a time, every fourth. Sound takes
//! the last slot of every line.
//!
//! Source: Snow, for those shares. Speedometer's times for a real Classic confirm that an access
//! waits for a slot to begin.

use std::sync::LazyLock;

use super::{
    Model,
    clock::{BLANK_LINES, FRAME, LINE, VISIBLE},
};

const SLOT: u32 = 4;

/// The length of an access to RAM, for each even cycle of a frame and some of the next.
pub struct Contention([u8; 1 << 16]);

impl Contention {
    pub fn of(model: Model) -> &'static Self {
        static PLUS: LazyLock<Contention> = LazyLock::new(|| Contention::new(2 * SLOT));
        static CLASSIC: LazyLock<Contention> = LazyLock::new(|| Contention::new(4 * SLOT));
        match model {
            Model::Plus => &PLUS,
            Model::Classic => &CLASSIC,
        }
    }

    fn new(video_period: u32) -> Self {
        let is_taken = |cycle: u32| {
            let (line, place) = (cycle % FRAME / LINE, cycle % LINE);
            let is_video = line >= BLANK_LINES && place < VISIBLE;
            place == LINE - SLOT || is_video && place.is_multiple_of(video_period)
        };
        Self(std::array::from_fn(|index| {
            let start = 2 * index as u32;
            let mut slot = start.next_multiple_of(SLOT);
            while is_taken(slot) {
                slot += SLOT;
            }
            (slot + SLOT - start) as u8
        }))
    }

    /// When an access that begins at this cycle of the frame ends.
    #[inline(always)]
    pub fn access_end(&self, cycle: u32) -> u32 {
        cycle + u32::from(self.0[usize::from((cycle / 2) as u16)])
    }
}

#[cfg(test)]
mod tests {
    use super::{super::clock::SECOND, *};

    /// In MB a second. The Classic has the SE's design.
    #[test]
    fn the_processor_gets_the_bandwidth_that_apple_states() {
        for (model, expected) in [(Model::Plus, 2.56), (Model::Classic, 3.22)] {
            let next = |&cycle: &u32| Some(Contention::of(model).access_end(cycle));
            let words = std::iter::successors(next(&0), next).take_while(|&end| end <= FRAME);
            let rate = 2.0 * words.count() as f64 * SECOND as f64 / f64::from(FRAME) / 1e6;
            assert!((rate - expected).abs() < 0.01, "{model:?}: {rate}");
        }
    }
}
