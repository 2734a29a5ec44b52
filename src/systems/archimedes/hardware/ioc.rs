//! IOC, the input and output controller: its interrupt registers, timers and control port.
//!
//! Source: the register list in Acorn's IOC data sheet. Not emulated: the baud rates that timers 2
//! and 3 give, and the wait states of peripheral cycles.

use serde::{Deserialize, Serialize};

use super::clock::{Clock, MICROSECOND, NEVER};
use crate::cpu::arm::Requests;

// IRQ register A, whose bits 2 to 6 are latched.
pub const INDEX: u8 = 0x04;
pub const FLYBACK: u8 = 0x08;
const POWER_ON: u8 = 0x10;
const TIMER_0: u8 = 0x20;
/// It is always set, here and in the FIQ register, so that unmasking it interrupts.
const FORCE: u8 = 0x80;

// IRQ register B.
pub const SOUND: u8 = 0x02;
pub const FLOPPY: u8 = 0x10;
pub const KEYBOARD_SENT: u8 = 0x40;
pub const KEYBOARD_RECEIVED: u8 = 0x80;

// The FIQ register.
pub const FLOPPY_DATA: u8 = 0x01;
pub const FLOPPY_DONE: u8 = 0x02;

const TIMER_TICK: Clock = MICROSECOND / 2;

/// The pins behind IRQ register B and the FIQ register.
#[derive(Clone, Copy, Debug)]
pub struct Pins {
    pub irq_b: u8,
    pub fiq: u8,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Timer {
    latch: u16,
    output: u16,
    reloads_at: Clock,
}

impl Timer {
    fn period(&self) -> Clock {
        (Clock::from(self.latch) + 1) * TIMER_TICK
    }

    /// Whether it has passed zero.
    fn catch_up(&mut self, now: Clock) -> bool {
        let Some(late) = now.checked_sub(self.reloads_at) else { return false };
        self.reloads_at = now + self.period() - late % self.period();
        true
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ioc {
    /// The open-drain pins C0 to C5.
    pub control: u8,
    /// The latched bits of IRQ register A.
    pub latched: u8,
    /// For IRQ A, IRQ B and FIQ.
    pub masks: [u8; 3],
    timers: [Timer; 4],
}

impl Default for Ioc {
    fn default() -> Self {
        Self { control: 0xFF, latched: POWER_ON, masks: [0; 3], timers: Default::default() }
    }
}

impl Ioc {
    pub fn statuses(&self, pins: Pins) -> [u8; 3] {
        [self.latched | FORCE, pins.irq_b, pins.fiq | FORCE]
    }

    pub fn requests(&self, pins: Pins) -> Requests {
        let ([a, b, fiq], [mask_a, mask_b, mask_fiq]) = (self.statuses(pins), self.masks);
        Requests::new(a & mask_a | b & mask_b != 0, fiq & mask_fiq != 0)
    }

    /// When a timer next sets a bit that is clear.
    pub fn due(&self) -> Clock {
        let due = |number: usize| match self.latched & TIMER_0 << number {
            0 => self.timers[number].reloads_at,
            _ => NEVER,
        };
        due(0).min(due(1))
    }

    pub fn catch_up(&mut self, now: Clock) {
        for (number, timer) in self.timers[..2].iter_mut().enumerate() {
            self.latched |= (TIMER_0 * u8::from(timer.catch_up(now))) << number;
        }
    }

    /// Any register but the control port and the keyboard's, by its offset.
    pub fn read(&self, register: usize, pins: Pins) -> u8 {
        match (register >> 4, register >> 2 & 3) {
            (group @ 1..=3, 0) => self.statuses(pins)[group - 1],
            (group @ 1..=3, 1) => self.statuses(pins)[group - 1] & self.masks[group - 1],
            (group @ 1..=3, 2) => self.masks[group - 1],
            (group @ 4..=7, half @ 0..=1) => self.timers[group - 4].output.to_le_bytes()[half],
            _ => 0,
        }
    }

    pub fn write(&mut self, register: usize, value: u8, now: Clock) {
        match (register >> 4, register >> 2 & 3) {
            (1, 1) => {
                self.catch_up(now);
                self.latched &= !value;
            }
            (group @ 1..=3, 2) => self.masks[group - 1] = value,
            (group @ 4..=7, command) => {
                let timer = &mut self.timers[group - 4];
                timer.catch_up(now);
                match command {
                    0 => timer.latch = timer.latch & 0xFF00 | u16::from(value),
                    1 => timer.latch = timer.latch & 0x00FF | u16::from(value) << 8,
                    2 => timer.reloads_at = now - now % TIMER_TICK + timer.period(),
                    _ => timer.output = ((timer.reloads_at - now - 1) / TIMER_TICK) as u16,
                }
            }
            _ => {}
        }
    }
}
