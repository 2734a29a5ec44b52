//! Reading the ROM's blocks back out of pulses, at whatever speed the cassette ran.

use std::ops::RangeInclusive;

use crate::systems::spectrum::formats::tape::rom::{self, BIT, PILOT};

const PILOT_T_STATES: RangeInclusive<u32> = 1500..=3000;
const MIN_PILOT_PULSES: u32 = 256;

// These apply after a pulse has been scaled by the speed of the pilot tone.
const MAX_SYNC: u32 = 1200;
const BIT_T_STATES: RangeInclusive<u32> = 1250..=4200;
const MIN_ONE_T_STATES: u32 = BIT[0] as u32 + BIT[1] as u32;

/// Hiss after a block may read as a byte or two.
const MAX_STRAY_BYTES: usize = 2;

#[derive(Default)]
pub struct Decoder {
    state: State,
    pilot_pulses: u32,
    pilot_t_states: u64,
    bytes: Vec<u8>,
    byte: u8,
    bits: u8,
    /// Pulses that were neither a pilot nor part of a block.
    pub stray_pulses: u32,
}

#[derive(Clone, Copy, Default)]
enum State {
    #[default]
    Pilot,
    SecondSync,
    FirstHalf,
    SecondHalf(u32),
}

impl Decoder {
    /// Takes the time from one edge to the next, and gives a block when that ends it.
    pub fn feed(&mut self, t_states: u32) -> Option<Vec<u8>> {
        match self.state {
            State::Pilot if PILOT_T_STATES.contains(&t_states) => {
                self.pilot_pulses += 1;
                self.pilot_t_states += u64::from(t_states);
            }
            State::Pilot
                if self.pilot_pulses >= MIN_PILOT_PULSES && self.scaled(t_states) <= MAX_SYNC =>
            {
                self.state = State::SecondSync;
            }
            State::Pilot => {
                self.stray_pulses += 1;
                (self.pilot_pulses, self.pilot_t_states) = (0, 0);
            }
            State::SecondSync => self.state = State::FirstHalf,
            State::FirstHalf if self.scaled(t_states) > *BIT_T_STATES.end() => {
                return self.end_block();
            }
            State::FirstHalf => self.state = State::SecondHalf(self.scaled(t_states)),
            State::SecondHalf(first) => {
                let whole = first.saturating_add(self.scaled(t_states));
                if !BIT_T_STATES.contains(&whole) {
                    return self.end_block();
                }
                self.push_bit(whole);
            }
        }
        None
    }

    fn scaled(&self, t_states: u32) -> u32 {
        let pilot = self.pilot_t_states / u64::from(self.pilot_pulses);
        (u64::from(t_states) * u64::from(PILOT) / pilot).min(u32::MAX.into()) as u32
    }

    fn push_bit(&mut self, t_states: u32) {
        self.byte = self.byte << 1 | u8::from(t_states >= MIN_ONE_T_STATES);
        self.bits = (self.bits + 1) % 8;
        self.bytes.extend((self.bits == 0).then_some(self.byte));
        self.state = State::FirstHalf;
    }

    pub fn end_block(&mut self) -> Option<Vec<u8>> {
        // The very last pulse may run into the silence with no edge.
        if let (State::SecondHalf(first), 7) = (self.state, self.bits) {
            self.push_bit(first * 2);
        }
        let fresh = Self { stray_pulses: self.stray_pulses, ..Self::default() };
        let mut bytes = std::mem::replace(self, fresh).bytes;
        let mut lengths = (bytes.len().saturating_sub(MAX_STRAY_BYTES)..=bytes.len()).rev();
        let intact_length = lengths.find(|&length| rom::checksum_is_right(&bytes[..length]));
        bytes.truncate(intact_length.unwrap_or(bytes.len()));
        (bytes.len() >= 2).then_some(bytes)
    }
}
