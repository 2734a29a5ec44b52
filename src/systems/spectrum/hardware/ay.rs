//! General Instrument's AY-3-8912: three tones, noise, an envelope and an I/O port.
//!
//! It is not ticked. It catches up from one change of output to the next.
//!
//! Source: Fuse, for the output levels and for what the port reads. Not emulated: the keypad,
//! RS-232 and MIDI, which the 128K wires to that port.

use serde::{Deserialize, Serialize};

use super::switches::Stereo;
use crate::{audio::Synth, systems::spectrum::formats::snapshot::SoundChip};

/// The chip runs at half the processor's clock, and its counters at an eighth of that.
const TICK: u32 = 16;
/// The bits that each register really has.
const REGISTER_BITS: [u8; 16] =
    [0xFF, 15, 0xFF, 15, 0xFF, 15, 31, 0xFF, 31, 31, 31, 0xFF, 0xFF, 15, 0xFF, 0xFF];
const NOISE_PERIOD: usize = 6;
const MIXER: usize = 7;
const VOLUMES: usize = 8;
const ENVELOPE_PERIOD: usize = 11;
const ENVELOPE_SHAPE: usize = 13;
const PORT_A: usize = 14;

/// The output at each volume, as Matthew Westcott measured it in 2001, out of 65,535.
pub const LEVELS: [i32; 16] = [
    0, 901, 1341, 1904, 2775, 4053, 5552, 8972, 11_084, 17_345, 23_115, 29_487, 37_380, 45_041,
    55_585, 65_535,
];
/// A channel at full volume, in the centre. Three of them and the speaker fit in a sample.
pub const LOUDEST: i32 = 7000;
/// A tone with a shorter period is above 22 kHz, where all that is heard is its average.
const MIN_AUDIBLE_PERIOD: u32 = 5;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(transparent)]
struct Counter(u32);

impl Counter {
    /// It counts up and compares, so a period that is cut below the count ends at the next tick.
    fn ticks_left(self, period: u32) -> u32 {
        period.saturating_sub(self.0).max(1)
    }

    /// Gives the number of periods that end.
    #[inline]
    fn advance(&mut self, ticks: u32, period: u32) -> u32 {
        match ticks.checked_sub(self.ticks_left(period)) {
            None => {
                self.0 += ticks;
                0
            }
            Some(over) if over < period => {
                self.0 = over;
                1
            }
            Some(over) => {
                self.0 = over % period;
                1 + over / period
            }
        }
    }
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Tone {
    counter: Counter,
    high: bool,
}

impl Tone {
    fn advance(&mut self, ticks: u32, period: u32) {
        self.high ^= self.counter.advance(ticks, period) % 2 == 1;
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Noise {
    counter: Counter,
    /// 17 bits, fed back from bits 0 and 3.
    shifter: u32,
}

impl Noise {
    /// A new bit takes 14 shifts to reach the taps, so that many can be done at once.
    const SHIFTS_AT_ONCE: u32 = 14;

    fn shift(&mut self, count: u32) {
        let feedback = (self.shifter ^ self.shifter >> 3) & ((1 << count) - 1);
        self.shifter = self.shifter >> count | feedback << (17 - count);
    }

    #[inline]
    fn advance(&mut self, ticks: u32, period: u32) {
        let mut shifts = self.counter.advance(ticks, period);
        while shifts > 0 {
            let count = shifts.min(Self::SHIFTS_AT_ONCE);
            self.shift(count);
            shifts -= count;
        }
    }

    /// Advances, telling `hear` the tick at which each run of equal outputs begins, and whether it
    /// is high. The next outputs are already in the shifter, so a run is one step.
    #[inline]
    fn play(&mut self, ticks: u32, period: u32, mut hear: impl FnMut(u32, bool)) {
        let mut done = 0;
        loop {
            hear(done, self.shifter & 1 != 0);
            let changes = self.shifter ^ self.shifter >> 1 | 1 << (Self::SHIFTS_AT_ONCE - 1);
            let repeats = changes.trailing_zeros();
            let run_end = done + self.counter.ticks_left(period) + repeats * period;
            if run_end >= ticks {
                return self.advance(ticks - done, period);
            }
            self.shift(repeats + 1);
            (self.counter, done) = (Counter(0), run_end);
        }
    }
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Envelope {
    counter: Counter,
    /// From 0 to 31: two ramps of 16 steps.
    step: u8,
}

#[derive(Clone, Copy)]
struct Shape(u8);

impl Shape {
    const HOLD: u8 = 1;
    const ALTERNATE: u8 = 2;
    const ATTACK: u8 = 4;
    const CONTINUE: u8 = 8;

    fn has(self, bit: u8) -> bool {
        self.0 & bit != 0
    }

    fn repeats(self) -> bool {
        self.has(Self::CONTINUE) && !self.has(Self::HOLD)
    }
}

impl Envelope {
    fn is_moving(self, shape: Shape) -> bool {
        self.step < 16 || shape.repeats()
    }

    fn advance(&mut self, ticks: u32, period: u32, shape: Shape) {
        let step = u32::from(self.step) + self.counter.advance(ticks, period);
        self.step = if shape.repeats() { step % 32 } else { step.min(16) } as u8;
    }

    fn volume(self, shape: Shape) -> u8 {
        let rising = shape.has(Shape::ATTACK) != (self.step >= 16 && shape.has(Shape::ALTERNATE));
        match (self.is_moving(shape), rising) {
            (true, true) => self.step % 16,
            (true, false) => 15 - self.step % 16,
            (false, true) if shape.has(Shape::CONTINUE) => 15,
            (false, _) => 0,
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Ay {
    registers: [u8; 16],
    selected: u8,
    tones: [Tone; 3],
    noise: Noise,
    envelope: Envelope,
    /// What each channel last sent to the left and right.
    outputs: [[i16; 2]; 3],
    /// The T-state of the next tick.
    next_tick: u32,
}

impl Ay {
    pub fn new(time: u32) -> Self {
        Self {
            registers: [0; 16],
            selected: 0,
            tones: Default::default(),
            noise: Noise { counter: Counter(0), shifter: 1 },
            envelope: Envelope::default(),
            outputs: Default::default(),
            next_tick: time,
        }
    }

    /// Whether a restored chip is consistent with a machine at `time`.
    pub fn fits(&self, time: u32) -> bool {
        self.next_tick <= time + 64 && self.envelope.step < 32
    }

    pub fn contents(&self) -> SoundChip {
        SoundChip { selected: self.selected, registers: self.registers }
    }

    pub fn fill(&mut self, contents: SoundChip) {
        self.registers =
            std::array::from_fn(|index| contents.registers[index] & REGISTER_BITS[index]);
        (self.selected, self.envelope) = (contents.selected & 15, Envelope::default());
    }

    /// The top four bits address the chip itself, so a number above 15 selects nothing.
    pub fn select(&mut self, register: u8) {
        self.selected = register;
    }

    pub fn read(&self) -> u8 {
        let selected = usize::from(self.selected);
        let is_output = |port: usize| self.registers[MIXER] & 0x40 << (port - PORT_A) != 0;
        // On the 128K's port, the serial line's idle state pulls bit 6 low.
        let pins = if selected == PORT_A { 0xBF } else { 0xFF };
        match self.registers.get(selected) {
            Some(&value) if selected < PORT_A || is_output(selected) => value & pins,
            _ => pins,
        }
    }

    pub fn write(&mut self, value: u8, time: u32, stereo: Stereo, synth: &mut Synth) {
        let selected = usize::from(self.selected);
        let Some(value) = REGISTER_BITS.get(selected).map(|bits| value & bits) else { return };
        if self.registers[selected] != value || selected == ENVELOPE_SHAPE {
            self.catch_up(time, stereo, synth);
            self.registers[selected] = value;
            if selected == ENVELOPE_SHAPE {
                self.envelope = Envelope::default();
            }
        }
    }

    pub fn end_frame(&mut self, length: u32, stereo: Stereo, synth: &mut Synth) {
        self.catch_up(length, stereo, synth);
        self.next_tick -= length;
    }

    fn period(&self, register: usize) -> u32 {
        u16::from_le_bytes([self.registers[register], self.registers[register + 1]]).max(1).into()
    }

    fn noise_period(&self) -> u32 {
        2 * u32::from(self.registers[NOISE_PERIOD].max(1))
    }

    fn envelope_period(&self) -> u32 {
        2 * self.period(ENVELOPE_PERIOD)
    }

    fn shape(&self) -> Shape {
        Shape(self.registers[ENVELOPE_SHAPE])
    }

    pub fn catch_up(&mut self, time: u32, stereo: Stereo, synth: &mut Synth) {
        let ticks = time.saturating_sub(self.next_tick).div_ceil(TICK);
        if ticks == 0 {
            return;
        }
        for channel in 0..3 {
            self.play(channel, ticks, stereo.gains(channel), synth);
            let period = self.period(2 * channel);
            self.tones[channel].advance(ticks, period);
        }
        self.noise.advance(ticks, self.noise_period());
        self.envelope.advance(ticks, self.envelope_period(), self.shape());
        self.next_tick += ticks * TICK;
    }

    /// Sends one channel's changes of level to `synth`. It advances copies of the generators, and
    /// only of those that the channel uses.
    fn play(&mut self, channel: usize, ticks: u32, gains: [i32; 2], synth: &mut Synth) {
        let (mut tone, mut noise, mut envelope) = (self.tones[channel], self.noise, self.envelope);
        let (tone_period, noise_period) = (self.period(2 * channel), self.noise_period());
        let (envelope_period, shape) = (self.envelope_period(), self.shape());
        let volume = self.registers[VOLUMES + channel];
        let enveloped = volume & 16 != 0;
        let enabled = |bit: u8| volume != 0 && self.registers[MIXER] >> channel & bit == 0;
        let ultrasonic = enabled(1) && tone_period < MIN_AUDIBLE_PERIOD;
        let (has_tone, has_noise) = (enabled(1) && !ultrasonic, enabled(8));

        let mut send = |tick: u32, output: [i16; 2]| {
            let old = std::mem::replace(&mut self.outputs[channel], output);
            if old != output {
                let change = [output[0].wrapping_sub(old[0]), output[1].wrapping_sub(old[1])];
                synth.step(self.next_tick + tick * TICK, change);
            }
        };

        let mut done = 0;
        while done < ticks {
            // A low tone hides the noise and the envelope.
            let high = tone.high || !has_tone;
            let volume = if enveloped { envelope.volume(shape) } else { volume };
            let level = (i32::from(high) * LEVELS[usize::from(volume & 15)] * LOUDEST) >> 16;
            let output = gains.map(|gain| ((level * gain) >> (2 + u8::from(ultrasonic))) as i16);

            let mut wait = ticks - done;
            if has_tone {
                wait = wait.min(tone.counter.ticks_left(tone_period));
            }
            if enveloped && high && envelope.is_moving(shape) {
                wait = wait.min(envelope.counter.ticks_left(envelope_period));
            }

            if has_noise && level != 0 {
                let hear = |tick, high| send(done + tick, if high { output } else { [0; 2] });
                noise.play(wait, noise_period, hear);
            } else {
                send(done, output);
                if has_noise {
                    noise.advance(wait, noise_period);
                }
            }
            if has_tone {
                tone.advance(wait, tone_period);
            }
            if enveloped {
                envelope.advance(wait, envelope_period, shape);
            }
            done += wait;
        }
    }
}
