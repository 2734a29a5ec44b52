//! The PCF8583: a clock and 240 bytes of battery-backed RAM on an I²C bus.
//!
//! Source: Philips' data sheet. Not emulated: the alarm, the timer, and the 12-hour format.

use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

use super::clock::{Clock, SECOND};

const DEVICE_ADDRESS: u8 = 0xA0;
const STOP_COUNTING: u8 = 0x80;
const HUNDREDTH: Clock = SECOND / 100;
/// Where the RAM starts, after the clock's registers.
pub const RAM: usize = 16;

/// What the bytes on the bus are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Phase {
    Ignored,
    Device,
    Address,
    Written,
    Read,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rtc {
    #[serde(with = "serde_bytes")]
    pub bytes: [u8; 256],
    address: u8,
    phase: Phase,
    shifter: u8,
    /// Rises of the clock line in this byte. The ninth is for the acknowledgement.
    bits: u8,
    /// The clock and data lines, as the computer drives them.
    lines: (bool, bool),
    pulls_data_low: bool,
    counted_to: Clock,
    /// The computer has changed the RAM since this was last cleared.
    pub has_changed: bool,
}

impl Default for Rtc {
    fn default() -> Self {
        Self {
            bytes: [0; 256],
            address: 0,
            phase: Phase::Ignored,
            shifter: 0,
            bits: 0,
            lines: (true, true),
            pulls_data_low: false,
            counted_to: 0,
            has_changed: false,
        }
    }
}

impl Rtc {
    pub fn data_line(&self) -> bool {
        self.lines.1 && !self.pulls_data_low
    }

    pub fn drive(&mut self, clock: bool, data: bool, now: Clock) {
        match (std::mem::replace(&mut self.lines, (clock, data)), clock) {
            // With the clock high, a fall of the data starts a transfer and a rise ends it.
            ((true, before), true) if before != data => {
                self.count(now);
                self.phase = if data { Phase::Ignored } else { Phase::Device };
                (self.bits, self.pulls_data_low) = (0, false);
            }
            _ if self.phase == Phase::Ignored => {}
            ((false, _), true) => self.sample(),
            ((true, _), false) => self.present(),
            _ => {}
        }
    }

    fn sample(&mut self) {
        if self.bits < 8 {
            self.shifter = self.shifter << 1 | u8::from(self.data_line());
        } else if self.data_line() {
            self.phase = Phase::Ignored;
        }
        self.bits = self.bits.saturating_add(1);
    }

    fn present(&mut self) {
        if self.bits == 8 {
            self.pulls_data_low = self.accept();
            return;
        } else if self.bits > 8 {
            (self.bits, self.shifter) = (0, self.bytes[usize::from(self.address)]);
        }
        self.pulls_data_low = self.phase == Phase::Read && self.shifter & 0x80 == 0;
    }

    /// Ends a byte, and says whether the chip acknowledges it.
    fn accept(&mut self) -> bool {
        let (byte, phase) = (self.shifter, self.phase);
        match phase {
            Phase::Device if byte == DEVICE_ADDRESS => self.phase = Phase::Address,
            Phase::Device if byte == DEVICE_ADDRESS | 1 => self.phase = Phase::Read,
            Phase::Device | Phase::Ignored => self.phase = Phase::Ignored,
            Phase::Address => (self.address, self.phase) = (byte, Phase::Written),
            Phase::Written | Phase::Read => {
                if phase == Phase::Written {
                    let address = usize::from(self.address);
                    self.has_changed |= address >= RAM && self.bytes[address] != byte;
                    self.bytes[address] = byte;
                }
                self.address = self.address.wrapping_add(1);
            }
        }
        phase != Phase::Read && self.phase != Phase::Ignored
    }

    /// The chip keeps only the year's place in the leap cycle.
    pub fn set_time(&mut self, time: DateTime, now: Clock) {
        let [second, minute, hour, day, month] =
            [time.second(), time.minute(), time.hour(), time.day(), time.month()]
                .map(|it| to_bcd(it as u8));
        let (year, weekday) = (time.year() as u8, time.weekday().to_sunday_zero_offset() as u8);
        self.bytes[1..7].copy_from_slice(&[
            0,
            second,
            minute,
            hour,
            year << 6 | day,
            weekday << 5 | month,
        ]);
        self.counted_to = now;
    }

    pub fn count(&mut self, now: Clock) {
        while self.counted_to + HUNDREDTH <= now {
            self.counted_to += HUNDREDTH;
            if self.bytes[0] & STOP_COUNTING == 0 {
                self.tick();
            }
        }
    }

    fn tick(&mut self) {
        let times = [(1, 0xFF, 99), (2, 0xFF, 59), (3, 0xFF, 59), (4, 0x3F, 23)];
        if !times.into_iter().all(|(register, mask, last)| self.carries(register, mask, 0, last)) {
            return;
        }
        let days = match from_bcd(self.bytes[6] & 0x1F) {
            2 => 28 + u8::from(self.bytes[5] >> 6 == 0),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        self.bytes[6] = (((self.bytes[6] >> 5) + 1) % 7) << 5 | self.bytes[6] & 0x1F;
        if self.carries(5, 0x3F, 1, days) && self.carries(6, 0x1F, 1, 12) {
            self.bytes[5] = self.bytes[5].wrapping_add(0x40);
        }
    }

    /// Counts one in a register's field, and says whether that wrapped.
    fn carries(&mut self, register: usize, mask: u8, first: u8, last: u8) -> bool {
        let value = from_bcd(self.bytes[register] & mask);
        let next = if value >= last { first } else { value + 1 };
        self.bytes[register] = self.bytes[register] & !mask | to_bcd(next);
        value >= last
    }

    pub fn is_consistent(&self, now: Clock) -> bool {
        now.checked_sub(self.counted_to).is_some_and(|lag| lag < SECOND)
    }
}

fn to_bcd(value: u8) -> u8 {
    (value / 10) << 4 | (value % 10)
}

fn from_bcd(bcd: u8) -> u8 {
    (bcd >> 4) * 10 + (bcd & 15)
}
