//! The 8520 CIA: two ports, two timers, a 24-bit event counter and a serial register.
//!
//! The timers stay behind until they are read or written, or one of them is due to interrupt.
//!
//! Source: the Amiga Hardware Reference Manual, with the timing that `roms-test/amiga/cia.s`
//! measures on fs-uae. Not emulated: pulses on the CNT and PC pins, and the timers' one-cycle
//! pulses on port B.

use serde::{Deserialize, Serialize};

use super::clock::{Clock, E_CLOCK, NEVER};

// Interrupt sources.
const TIMER_A: u8 = 0x01;
const TIMER_B: u8 = 0x02;
const ALARM: u8 = 0x04;
const SERIAL: u8 = 0x08;
const FLAG: u8 = 0x10;
const REQUEST: u8 = 0x80;

// The control registers.
const START: u8 = 0x01;
const DRIVES_PORT_B: u8 = 0x02;
const TOGGLES: u8 = 0x04;
const ONE_SHOT: u8 = 0x08;
const LOAD: u8 = 0x10;
const COUNTS_CNT: u8 = 0x20;
const A_SERIAL_OUT: u8 = 0x40;
const B_COUNTS_A: u8 = 0x40;
const B_SETS_ALARM: u8 = 0x80;

#[derive(Clone, Serialize, Deserialize)]
struct Timer {
    control: u8,
    counter: u16,
    latch: u16,
    /// Ticks that pass uncounted after a start or a load.
    delay: u8,
    toggle: bool,
}

impl Default for Timer {
    fn default() -> Self {
        Self { control: 0, counter: 0xFFFF, latch: 0xFFFF, delay: 0, toggle: false }
    }
}

impl Timer {
    fn ticks_to_underflow(&self) -> u64 {
        u64::from(self.delay) + u64::from(self.counter) + 1
    }

    /// Returns the number of underflows.
    fn count(&mut self, ticks: u64) -> u64 {
        if self.control & START == 0 {
            return 0;
        }
        let Some(beyond) = ticks.checked_sub(self.ticks_to_underflow()) else {
            let waited = ticks.min(self.delay.into());
            self.delay -= waited as u8;
            self.counter -= (ticks - waited) as u16;
            return 0;
        };
        (self.counter, self.delay) = (self.latch, 0);
        let mut underflows = 1;
        if self.control & ONE_SHOT != 0 {
            self.control &= !START;
        } else {
            let period = u64::from(self.latch) + 1;
            self.counter -= (beyond % period) as u16;
            underflows += beyond / period;
        }
        self.toggle ^= underflows & 1 != 0;
        underflows
    }

    fn set_control(&mut self, value: u8, counts_clock: bool) {
        let starts = value & !self.control & START != 0;
        self.toggle |= starts;
        if value & LOAD != 0 {
            self.counter = self.latch;
        }
        if starts || value & LOAD != 0 {
            self.delay =
                u8::from(counts_clock) * (2 * u8::from(starts) + u8::from(value & LOAD != 0));
        }
        self.control = value & !LOAD;
    }

    /// This loads a stopped timer, and loads and starts a one-shot.
    fn set_latch_high(&mut self, value: u8, counts_clock: bool) {
        self.latch = self.latch & 0xFF | u16::from(value) << 8;
        if self.control & ONE_SHOT != 0 {
            self.set_control(self.control | START | LOAD, counts_clock);
        } else if self.control & START == 0 {
            self.counter = self.latch;
        }
    }
}

/// The "time of day": it counts fields in one CIA and lines in the other.
#[derive(Clone, Default, Serialize, Deserialize)]
struct EventCounter {
    count: u32,
    alarm: u32,
    /// Reading the high byte holds the reading until the low byte has been read.
    held: Option<u32>,
    /// Writing the high byte stops it until the low byte is written.
    running: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Cia {
    ports: [u8; 2],
    directions: [u8; 2],
    timers: [Timer; 2],
    events: EventCounter,
    serial: u8,
    /// Underflows of timer A until the byte being sent has gone.
    serial_edges: u8,
    interrupts: u8,
    mask: u8,
    /// The E clock that the timers have reached.
    tick: u64,
}

impl Cia {
    /// The levels that a port drives. Inputs are pulled high.
    pub fn output(&self, port: usize) -> u8 {
        self.ports[port] | !self.directions[port]
    }

    pub fn is_interrupting(&self) -> bool {
        self.interrupts & REQUEST != 0
    }

    pub fn drives_serial_line(&self) -> bool {
        self.timers[0].control & A_SERIAL_OUT != 0
    }

    fn counts_clock(&self, timer: usize) -> bool {
        self.timers[timer].control & [COUNTS_CNT, COUNTS_CNT | B_COUNTS_A][timer] == 0
    }

    fn signal(&mut self, sources: u8) {
        self.interrupts |= sources;
        if self.interrupts & self.mask != 0 {
            self.interrupts |= REQUEST;
        }
    }

    pub fn catch_up(&mut self, clock: Clock) {
        let ticks = (clock / E_CLOCK).saturating_sub(self.tick);
        self.tick = clock / E_CLOCK;
        let [for_a, for_b] = [0, 1].map(|timer| if self.counts_clock(timer) { ticks } else { 0 });
        let a = self.timers[0].count(for_a);
        let cascaded = self.timers[1].control & B_COUNTS_A != 0;
        let b = self.timers[1].count(if cascaded { a } else { for_b });
        let sent = self.serial_edges > 0 && a >= self.serial_edges.into();
        self.serial_edges = u64::from(self.serial_edges).saturating_sub(a) as u8;
        let sources = [(a > 0, TIMER_A), (b > 0, TIMER_B), (sent, SERIAL)];
        self.signal(sources.iter().map(|&(fired, source)| u8::from(fired) * source).sum());
    }

    /// When a timer may next interrupt.
    pub fn due(&self) -> Clock {
        let cascaded = self.timers[1].control & B_COUNTS_A != 0;
        let sending = self.serial_edges > 0;
        let sources =
            [TIMER_A | (u8::from(cascaded) * TIMER_B) | (u8::from(sending) * SERIAL), TIMER_B];
        let matters = |&timer: &usize| {
            self.timers[timer].control & START != 0
                && self.counts_clock(timer)
                && self.mask & sources[timer] != 0
                && !self.is_interrupting()
        };
        let underflow =
            |timer: usize| self.tick.saturating_add(self.timers[timer].ticks_to_underflow());
        (0..2)
            .filter(matters)
            .map(underflow)
            .min()
            .map_or(NEVER, |tick| tick.saturating_mul(E_CLOCK))
    }

    pub fn count_event(&mut self) {
        if !self.events.running {
            return;
        }
        let count = self.events.count.wrapping_add(1) & 0xFF_FFFF;
        self.events.count = count;
        // The carry out of the low twelve bits is late, and the alarm sees the value in between.
        let passing = count & 0xFFF == 0 && count.wrapping_sub(0x1000) == self.events.alarm;
        if count == self.events.alarm || passing {
            self.signal(ALARM);
        }
    }

    pub fn pulse_flag(&mut self) {
        self.signal(FLAG);
    }

    pub fn receive(&mut self, byte: u8) {
        self.serial = byte;
        self.signal(SERIAL);
    }

    /// `pins` is what the outside world leaves high on port A.
    pub fn port_a(&self, pins: u8) -> u8 {
        self.output(0) & (pins | self.directions[0])
    }

    pub fn read(&mut self, register: usize) -> u8 {
        match register {
            0 => self.output(0),
            1 => self.timers.iter().zip([0x40, 0x80]).fold(self.output(1), |port, (timer, pin)| {
                let high = timer.control & TOGGLES != 0 && timer.toggle;
                if timer.control & DRIVES_PORT_B == 0 {
                    port
                } else {
                    port & !pin | (u8::from(high) * pin)
                }
            }),
            2 | 3 => self.directions[register - 2],
            4..=7 => self.timers[register / 2 - 2].counter.to_le_bytes()[register & 1],
            8..=10 => self.read_events(register - 8),
            12 => self.serial,
            13 => std::mem::take(&mut self.interrupts),
            14 | 15 => self.timers[register - 14].control,
            _ => 0,
        }
    }

    fn read_events(&mut self, byte: usize) -> u8 {
        let reading = self.events.held.unwrap_or(self.events.count);
        match byte {
            0 => self.events.held = None,
            2 if self.timers[1].control & B_SETS_ALARM == 0 => self.events.held = Some(reading),
            _ => {}
        }
        reading.to_le_bytes()[byte]
    }

    pub fn write(&mut self, register: usize, value: u8) {
        match register {
            0 | 1 => self.ports[register] = value,
            2 | 3 => self.directions[register - 2] = value,
            4 | 6 => {
                let latch = &mut self.timers[register / 2 - 2].latch;
                *latch = *latch & 0xFF00 | u16::from(value);
            }
            5 | 7 => {
                let counts_clock = self.counts_clock(register / 2 - 2);
                self.timers[register / 2 - 2].set_latch_high(value, counts_clock);
            }
            8..=10 => self.write_events(register - 8, value),
            12 => {
                (self.serial, self.serial_edges) = (value, 16 * u8::from(self.drives_serial_line()))
            }
            13 => {
                self.mask =
                    if value & 0x80 != 0 { self.mask | value & 0x1F } else { self.mask & !value };
                self.signal(0);
            }
            14 => {
                self.timers[0].set_control(value, value & COUNTS_CNT == 0);
                self.serial_edges *= u8::from(self.drives_serial_line());
            }
            15 => self.timers[1].set_control(value, value & (COUNTS_CNT | B_COUNTS_A) == 0),
            _ => {}
        }
    }

    fn write_events(&mut self, byte: usize, value: u8) {
        let events = &mut self.events;
        let matched = events.count == events.alarm;
        let sets_alarm = self.timers[1].control & B_SETS_ALARM != 0;
        let target = if sets_alarm { &mut events.alarm } else { &mut events.count };
        *target = *target & !(0xFF << (8 * byte)) | u32::from(value) << (8 * byte);
        if !sets_alarm && byte != 1 {
            events.running = byte == 0;
        }
        if !matched && events.count == events.alarm {
            self.signal(ALARM);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn catching_up_at_once_is_the_same_as_tick_by_tick() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut lazy, mut eager, mut clock) = (Cia::default(), Cia::default(), 0);
        for _ in 0..20_000 {
            let (due, quiet) = (lazy.due(), !eager.is_interrupting());
            for _ in 0..random.u32(..40) {
                clock += E_CLOCK;
                eager.catch_up(clock);
                assert!(!(quiet && eager.is_interrupting()) || clock >= due);
            }
            lazy.catch_up(clock);
            let register = random.usize(..16);
            assert_eq!(lazy.read(register), eager.read(register));
            let register = random.usize(..16);
            let value = if matches!(register, 5 | 7) { 0 } else { random.u8(..) };
            lazy.write(register, value);
            eager.write(register, value);
        }
    }
}
