//! The 6522 VIA: two ports, two timers, a shift register and their interrupts.
//!
//! The shift register moves whole bytes, and only on an outside clock.
//!
//! Source: Granny Smith's notes. Not emulated: the shift register's other modes, the ports' latches
//! and handshakes, and the choice of edge for CA1 and CA2.

use serde::{Deserialize, Serialize};

use super::clock::{Clock, E_CLOCK, LINE, NEVER};

/// The sources of interrupts, as bits of IFR and IER.
#[derive(Clone, Copy)]
pub enum Interrupt {
    /// CA2.
    OneSecond = 0x01,
    /// CA1.
    VerticalBlank = 0x02,
    Shift = 0x04,
    Timer2 = 0x20,
    Timer1 = 0x40,
}

/// What the shift register does when an outside clock runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shifting {
    In,
    Out,
    Off,
}

pub const PORT_B: u8 = 0;
pub const PORT_A: u8 = 1;
const DIRECTION_B: u8 = 2;
const DIRECTION_A: u8 = 3;
const T1_LOW: u8 = 4;
const T1_HIGH: u8 = 5;
const T1_LATCH_LOW: u8 = 6;
const T1_LATCH_HIGH: u8 = 7;
const T2_LOW: u8 = 8;
const T2_HIGH: u8 = 9;
pub const SHIFT: u8 = 10;
const AUXILIARY_CONTROL: u8 = 11;
const PERIPHERAL_CONTROL: u8 = 12;
const FLAGS: u8 = 13;
const ENABLES: u8 = 14;

const T2_COUNTS_PB6: u8 = 0x20;
const T1_FREE_RUNS: u8 = 0x40;
const T1_DRIVES_PB7: u8 = 0x80;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Port {
    output: u8,
    /// A set bit is an output.
    direction: u8,
}

impl Port {
    fn pins(self, inputs: u8) -> u8 {
        self.output & self.direction | inputs & !self.direction
    }
}

/// A counter that is worked out from the time.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Timer {
    latch: [u8; 2],
    /// The tick at which it next passes from 0 to $FFFF.
    underflow: u64,
    /// Whether that will interrupt.
    armed: bool,
}

impl Timer {
    /// Loading takes a tick, and so does passing zero.
    fn period(self) -> u64 {
        u64::from(u16::from_le_bytes(self.latch)) + 2
    }

    fn count(self, tick: u64) -> u16 {
        self.underflow.wrapping_sub(tick + 1) as u16
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Via {
    port_a: Port,
    port_b: Port,
    timer1: Timer,
    /// The tick at which timer 1 last passed zero, and so showed $FFFF before it reloaded.
    timer1_reloaded: u64,
    timer1_output: bool,
    timer2: Timer,
    shift: u8,
    auxiliary_control: u8,
    peripheral_control: u8,
    flags: u8,
    enables: u8,
}

impl Via {
    /// The timers and the shift register keep their contents.
    pub fn reset(&mut self) {
        let [timer1, timer2] = [self.timer1, self.timer2].map(|it| Timer { armed: false, ..it });
        *self = Self { timer1, timer2, shift: self.shift, timer1_output: true, ..Self::default() };
    }

    pub fn raise(&mut self, interrupt: Interrupt) {
        self.flags |= interrupt as u8;
    }

    fn clear(&mut self, interrupt: Interrupt) {
        self.flags &= !(interrupt as u8);
    }

    pub fn interrupts(&self) -> bool {
        self.flags & self.enables != 0
    }

    pub fn pins_a(&self, inputs: u8) -> u8 {
        self.port_a.pins(inputs)
    }

    pub fn pins_b(&self, inputs: u8) -> u8 {
        match self.auxiliary_control & self.port_b.direction & T1_DRIVES_PB7 {
            0 => self.port_b.pins(inputs),
            _ => self.port_b.pins(inputs) & 0x7F | u8::from(self.timer1_output) << 7,
        }
    }

    pub fn shifting(&self) -> Shifting {
        match self.auxiliary_control >> 2 & 7 {
            3 => Shifting::In,
            7 => Shifting::Out,
            _ => Shifting::Off,
        }
    }

    /// Eight pulses of the outside clock. Returns the byte that went out, if one did.
    pub fn exchange(&mut self, incoming: u8) -> Option<u8> {
        match self.shifting() {
            Shifting::Off => return None,
            Shifting::In => self.shift = incoming,
            Shifting::Out => {}
        }
        self.raise(Interrupt::Shift);
        (self.shifting() == Shifting::Out).then_some(self.shift)
    }

    /// The cycles in one of timer 2's ticks. PB6 falls at the start of each line.
    fn timer2_unit(&self) -> Clock {
        if self.auxiliary_control & T2_COUNTS_PB6 == 0 { E_CLOCK } else { LINE.into() }
    }

    /// When each timer will interrupt: half an E clock before its count shows $FFFF.
    fn deadlines(&self) -> [Clock; 2] {
        [(self.timer1, E_CLOCK), (self.timer2, self.timer2_unit())].map(|(timer, unit)| {
            let due = timer.underflow.saturating_mul(unit).saturating_sub(E_CLOCK / 2);
            if timer.armed { due } else { NEVER }
        })
    }

    pub fn next_event(&self) -> Clock {
        let [first, second] = self.deadlines();
        first.min(second)
    }

    /// `now` is no later than the next event.
    pub fn run_event(&mut self, now: Clock) {
        let [first, second] = self.deadlines();
        if first <= now {
            self.raise(Interrupt::Timer1);
            self.timer1.armed = self.auxiliary_control & T1_FREE_RUNS != 0;
            self.timer1_output = !self.timer1.armed || !self.timer1_output;
            self.reload_timer1(self.timer1.underflow);
        }
        if second <= now {
            self.raise(Interrupt::Timer2);
            self.timer2.armed = false;
        }
    }

    /// Timer 1 reloads in either mode, whether or not it interrupts.
    fn reload_timer1(&mut self, tick: u64) {
        if let Some(late) = tick.checked_sub(self.timer1.underflow) {
            self.timer1_reloaded = tick - late % self.timer1.period();
            self.timer1.underflow = self.timer1_reloaded + self.timer1.period();
        }
    }

    fn timer1_count(&mut self, now: Clock) -> [u8; 2] {
        let tick = now / E_CLOCK;
        self.reload_timer1(tick);
        if tick == self.timer1_reloaded { [0xFF; 2] } else { self.timer1.count(tick).to_le_bytes() }
    }

    fn timer2_count(&self, now: Clock) -> u16 {
        self.timer2.count(now / self.timer2_unit())
    }

    /// What reading and writing a register both do.
    fn touch(&mut self, register: u8) {
        if register == SHIFT {
            self.clear(Interrupt::Shift);
        } else if register == PORT_A {
            self.clear(Interrupt::VerticalBlank);
            let ca2_is_independent = self.peripheral_control & 0x0A == 0x02;
            if !ca2_is_independent {
                self.clear(Interrupt::OneSecond);
            }
        }
    }

    /// `inputs` are the levels that drive ports A and B from outside.
    pub fn read(&mut self, register: u8, inputs: [u8; 2], now: Clock) -> u8 {
        self.touch(register);
        match register {
            PORT_B => self.pins_b(inputs[1]),
            DIRECTION_B => self.port_b.direction,
            DIRECTION_A => self.port_a.direction,
            T1_LOW => {
                self.clear(Interrupt::Timer1);
                self.timer1_count(now)[0]
            }
            T1_HIGH => self.timer1_count(now)[1],
            T1_LATCH_LOW => self.timer1.latch[0],
            T1_LATCH_HIGH => self.timer1.latch[1],
            T2_LOW => {
                self.clear(Interrupt::Timer2);
                self.timer2_count(now).to_le_bytes()[0]
            }
            T2_HIGH => self.timer2_count(now).to_le_bytes()[1],
            SHIFT => self.shift,
            AUXILIARY_CONTROL => self.auxiliary_control,
            PERIPHERAL_CONTROL => self.peripheral_control,
            FLAGS => self.flags | u8::from(self.interrupts()) << 7,
            ENABLES => self.enables | 0x80,
            _ => self.pins_a(inputs[0]),
        }
    }

    pub fn write(&mut self, register: u8, value: u8, now: Clock) {
        self.touch(register);
        match register {
            PORT_B => self.port_b.output = value,
            DIRECTION_B => self.port_b.direction = value,
            DIRECTION_A => self.port_a.direction = value,
            T1_LOW..=T1_LATCH_HIGH => self.write_timer1(register, value, now / E_CLOCK),
            T2_LOW => self.timer2.latch[0] = value,
            T2_HIGH => {
                self.clear(Interrupt::Timer2);
                (self.timer2.latch[1], self.timer2.armed) = (value, true);
                // Pulses are counted from the first, with no tick for loading.
                let saved = u64::from(self.timer2_unit() != E_CLOCK);
                self.timer2.underflow = now / self.timer2_unit() + self.timer2.period() - saved;
            }
            SHIFT => self.shift = value,
            AUXILIARY_CONTROL => {
                let count = self.timer2_count(now);
                self.auxiliary_control = value;
                self.timer2.underflow = now / self.timer2_unit() + u64::from(count) + 1;
            }
            PERIPHERAL_CONTROL => self.peripheral_control = value,
            FLAGS => self.flags &= !value,
            ENABLES if value & 0x80 != 0 => self.enables |= value & 0x7F,
            ENABLES => self.enables &= !value,
            _ => self.port_a.output = value,
        }
    }

    fn write_timer1(&mut self, register: u8, value: u8, tick: u64) {
        self.reload_timer1(tick);
        self.timer1.latch[usize::from(register & 1)] = value;
        if register & 1 != 0 {
            self.clear(Interrupt::Timer1);
        }
        if register == T1_HIGH {
            self.timer1.underflow = tick + self.timer1.period();
            (self.timer1.armed, self.timer1_output) = (true, false);
        }
    }

    pub fn status(&self) -> String {
        let Self { flags, enables, auxiliary_control, .. } = self;
        format!("IFR={flags:02X} IER={enables:02X} ACR={auxiliary_control:02X}")
    }
}
