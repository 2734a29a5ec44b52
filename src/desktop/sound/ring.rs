//! The queue between the machine and the sound device.
//!
//! The machine follows the computer's clock and the device its own, and no two clocks agree. So the
//! sound is resampled on its way in, a shade faster or slower, to keep the queue at a steady level.

use rtrb::{Consumer, Producer, RingBuffer};

use crate::audio::{SAMPLE_RATE, Sample};

pub type Stereo = [f32; 2];

/// Seconds of sound that should still be queued when a frame's worth arrives, beyond one of the
/// device's periods. It is how late a frame may be without a gap.
const MIN_MARGIN: f64 = 0.013;
/// On a computer too busy for that, each gap that follows another within `RECENT` seconds widens
/// the margin by a step. It narrows again by `MARGIN_DECAY` seconds a second.
const MARGIN_STEP: f64 = 0.015;
const MAX_MARGIN: f64 = 0.12;
const MARGIN_DECAY: f64 = 0.0001;
const RECENT: f64 = 60.0;
/// The most that the pitch is bent: a twelfth of a semitone.
const MAX_BEND: f64 = 0.005;
/// Bend for each second of error in the level, and added for each second that it lasts. Together
/// they settle in some ten seconds without overshooting.
const PROPORTIONAL: f64 = 0.4;
const INTEGRAL: f64 = 0.04;
/// With this many seconds too many queued, bending would take too long, and a frame is dropped.
const MAX_EXCESS: f64 = 0.015;
/// A jump in the wave is spread out with this time constant, in seconds, so that it does not click.
const EASE: f32 = 0.002;

/// Makes the queue for a device that takes `rate` samples a second, `period` at a time.
pub fn ring(rate: u32, period: u32) -> (Inlet, Outlet) {
    let (producer, consumer) = RingBuffer::new(rate as usize);
    let easing =
        Easing { last: [0.0; 2], offset: [0.0; 2], decay: 1.0 - 1.0 / (EASE * rate as f32) };
    let rate = f64::from(rate);
    let inlet = Inlet {
        producer,
        rate,
        period: f64::from(period) / rate,
        margin: MIN_MARGIN,
        since_gap: RECENT,
        is_playing: false,
        error: 0.0,
        drift: 0.0,
        resampler: Resampler::default(),
        easing,
        gain: 0.0,
    };
    (inlet, Outlet { consumer, easing, starved: false })
}

pub struct Inlet {
    producer: Producer<Stereo>,
    rate: f64,
    /// The seconds of sound that the device takes at a time.
    period: f64,
    margin: f64,
    /// Seconds played since the queue last ran dry.
    since_gap: f64,
    /// False after a silence, when an empty queue is no gap.
    is_playing: bool,
    /// How far the level is above its target, smoothed.
    error: f64,
    /// How much faster the machine's clock seems to be than the device's.
    drift: f64,
    resampler: Resampler,
    easing: Easing,
    gain: f32,
}

impl Inlet {
    /// Allows for a device that takes more samples at a time than it was asked to.
    pub fn expect_period(&mut self, samples: u32) {
        self.period = (f64::from(samples) / self.rate).min(0.4);
    }

    /// Called for a frame that has no sound.
    pub fn rest(&mut self) {
        self.is_playing = false;
    }

    fn target(&self) -> f64 {
        self.margin + self.period
    }

    /// How much sound is queued, in seconds.
    pub fn level(&self) -> f64 {
        (self.producer.buffer().capacity() - self.producer.slots()) as f64 / self.rate
    }

    /// Queues a frame's sound, made by a machine that runs at `speed` times its own pace.
    pub fn play(&mut self, samples: &[Sample], speed: f64, gain: f32) {
        let level = self.level();
        if level > self.target() + MAX_EXCESS.max(self.target() - MIN_MARGIN) {
            // The resampler hears what is dropped, so that the jump comes at its very next sample.
            self.resampler.run(samples, 1.0, |_| {});
            return self.easing.expect_jump();
        }
        if level == 0.0 {
            self.refill();
        }
        let seconds = samples.len() as f64 / f64::from(SAMPLE_RATE) / speed;
        (self.is_playing, self.since_gap) = (true, self.since_gap + seconds);
        self.margin = (self.margin - MARGIN_DECAY * seconds).max(MIN_MARGIN);
        let step = f64::from(SAMPLE_RATE) / self.rate * speed * (1.0 + self.bend(seconds));
        let Self { producer, easing, resampler, gain: current, .. } = self;
        resampler.run(samples, step, |sample| {
            *current = gain + (*current - gain) * easing.decay;
            // The queue holds many frames, and a frame is dropped long before it is full.
            producer.push(easing.pass(sample.map(|level| level * *current))).ok();
        });
    }

    fn refill(&mut self) {
        if self.is_playing {
            // After a lone delay the frames catch up, and silence would only lengthen the gap.
            if std::mem::take(&mut self.since_gap) >= RECENT {
                return;
            }
            self.margin = (self.margin + MARGIN_STEP).min(MAX_MARGIN);
        }
        for _ in 0..(self.target() * self.rate) as usize {
            self.producer.push([0.0; 2]).ok();
        }
        (self.error, self.gain) = (0.0, 0.0);
        (self.easing.last, self.easing.offset) = ([0.0; 2], [0.0; 2]);
    }

    fn bend(&mut self, seconds: f64) -> f64 {
        self.error += (self.level() - self.target() - self.error) * (2.0 * seconds).min(1.0);
        self.drift = (self.drift + INTEGRAL * self.error * seconds).clamp(-MAX_BEND, MAX_BEND);
        (self.drift + PROPORTIONAL * self.error).clamp(-MAX_BEND, MAX_BEND)
    }
}

pub struct Outlet {
    consumer: Consumer<Stereo>,
    easing: Easing,
    starved: bool,
}

impl Outlet {
    /// The next sample; with none queued, the last one dying away.
    pub fn take(&mut self) -> Stereo {
        let sample = self.consumer.pop();
        if self.starved != sample.is_err() {
            self.starved = sample.is_err();
            self.easing.expect_jump();
        }
        self.easing.pass(sample.unwrap_or_default())
    }
}

/// Joins two pieces of sound that do not meet.
#[derive(Clone, Copy)]
struct Easing {
    last: Stereo,
    /// Not a number when it is to be found from the next sample.
    offset: Stereo,
    decay: f32,
}

impl Easing {
    fn expect_jump(&mut self) {
        self.offset = [f32::NAN; 2];
    }

    fn pass(&mut self, sample: Stereo) -> Stereo {
        for ((last, offset), level) in self.last.iter_mut().zip(&mut self.offset).zip(sample) {
            let gap = if offset.is_nan() { *last - level } else { *offset };
            // Subnormal numbers are slow.
            *offset = if gap.abs() < 1e-6 { 0.0 } else { gap * self.decay };
            *last = level + *offset;
        }
        self.last
    }
}

/// Cubic interpolation, which is enough for sound that is already band-limited.
#[derive(Default)]
struct Resampler {
    recent: [Stereo; 4],
    /// How far the next output lies past the second of the recent samples.
    position: f64,
}

impl Resampler {
    fn run(&mut self, samples: &[Sample], step: f64, mut emit: impl FnMut(Stereo)) {
        for sample in samples {
            let [_, a, b, c] = self.recent;
            let d = sample.map(|level| f32::from(level) / 32768.0);
            self.recent = [a, b, c, d];
            while self.position < 1.0 {
                let t = self.position as f32;
                emit([0, 1].map(|side| catmull_rom([a[side], b[side], c[side], d[side]], t)));
                self.position += step;
            }
            self.position -= 1.0;
        }
    }
}

fn catmull_rom([a, b, c, d]: [f32; 4], t: f32) -> f32 {
    b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use super::*;

    const HERTZ: f64 = 440.0;
    const FRAME: usize = 960;

    /// A machine that plays a tone into a device, each by its own simulated clock.
    struct Trial {
        rate: u32,
        /// The device's clock over the machine's.
        skew: f64,
        seconds: f64,
        /// How late the frame of this number comes.
        lateness: fn(usize) -> f64,
    }

    struct Heard {
        /// The largest step between two samples, over the tone's own.
        worst_step: f64,
        gaps: usize,
        /// From a frame's arrival until its first sample has left the device's two buffers.
        worst_latency: f64,
        last_latency: f64,
        hertz: f64,
    }

    impl Trial {
        fn run(&self) -> Heard {
            let samples = self.rate / 125;
            let (mut inlet, mut outlet) = ring(self.rate, samples);
            let period = f64::from(samples) / f64::from(self.rate);
            let (mut frame, mut now, mut wave) = (0, 0.0, Vec::new());
            let (mut gaps, mut worst_latency, mut last_latency) = (0, 0.0_f64, 0.0);
            while now < self.seconds {
                while frame as f64 * 0.02 + (self.lateness)(frame) <= now {
                    last_latency = inlet.level() + 2.0 * period;
                    worst_latency = worst_latency.max(last_latency);
                    let angle = |index: usize| TAU * HERTZ * index as f64 / f64::from(SAMPLE_RATE);
                    let tone = (frame * FRAME..).map(|at| [(angle(at).sin() * 16384.0) as i16; 2]);
                    inlet.play(&tone.take(FRAME).collect::<Vec<_>>(), 1.0, 1.0);
                    frame += 1;
                }
                wave.extend((0..samples).map(|_| f64::from(outlet.take()[0])));
                gaps += usize::from(outlet.starved && frame > 0);
                now += period / self.skew;
            }
            let step = wave.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f64::max);
            let rises = wave.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
            let worst_step = step / (0.5 * TAU * HERTZ / f64::from(self.rate));
            Heard { worst_step, gaps, worst_latency, last_latency, hertz: rises as f64 / now }
        }
    }

    #[test]
    fn drifting_clocks_and_late_frames_make_no_gap_and_no_delay() {
        let lateness = |frame| fastrand::Rng::with_seed(frame as u64).f64() * 0.008;
        for (rate, skew) in [(48_000, 1.002), (48_000, 0.998), (44_100, 1.0005), (96_000, 0.9995)] {
            let heard = Trial { rate, skew, seconds: 60.0, lateness }.run();
            assert_eq!(heard.gaps, 0, "{rate} {skew}");
            assert!(heard.worst_step < 1.05, "{rate} {skew}: {}", heard.worst_step);
            assert!(heard.worst_latency < 0.06, "{rate} {skew}: {}", heard.worst_latency);
            assert!((heard.hertz - HERTZ).abs() < 0.5, "{rate} {skew}: {}", heard.hertz);
        }
    }

    #[test]
    fn frames_that_are_often_late_soon_make_no_more_gaps() {
        let lateness = |frame| if frame % 25 == 24 { 0.045 } else { 0.0 };
        let gaps = |seconds| Trial { rate: 48_000, skew: 1.0, seconds, lateness }.run().gaps;
        assert!(gaps(5.0) > 0);
        assert_eq!(gaps(5.0), gaps(30.0));
    }

    #[test]
    fn a_stall_makes_a_gap_without_a_click_and_leaves_no_delay() {
        let lateness = |frame| if frame == 100 { 0.1 } else { 0.0 };
        let heard = Trial { rate: 48_000, skew: 1.0, seconds: 12.0, lateness }.run();
        assert!(heard.gaps > 0);
        assert!(heard.worst_step < 1.5, "{}", heard.worst_step);
        assert!(heard.last_latency < 0.045, "{}", heard.last_latency);
    }
}
