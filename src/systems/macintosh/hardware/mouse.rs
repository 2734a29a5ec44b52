//! The mouse: its button, and the motion that it has yet to send.
//!
//! The Plus's sends quadrature signals to the SCC and the VIA. The Classic's answers on the Apple
//! Desktop Bus.
//!
//! Source: the ROMs' handlers. Not emulated: any change of speed; counts come at one rate.

use serde::{Deserialize, Serialize};

use super::{
    clock::{Clock, LINE, NEVER},
    scc::{Scc, Side},
};

/// As fast as a hand can move it, and as the ROM can count.
const STEP_TIME: Clock = 8 * LINE as Clock;
const MAX_MOTION: i16 = 1024;
/// What one report on the bus can hold.
const MAX_REPORT: i16 = 63;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Mouse {
    pub button: bool,
    reported_button: bool,
    /// Rightwards and downwards.
    motion: [i16; 2],
    /// X2 and Y2.
    phases: [bool; 2],
    next_step: Clock,
}

impl Mouse {
    pub fn roll(&mut self, distance: [i16; 2], now: Clock) {
        for (motion, distance) in self.motion.iter_mut().zip(distance) {
            *motion = motion.saturating_add(distance).clamp(-MAX_MOTION, MAX_MOTION);
        }
        self.next_step = now + STEP_TIME;
    }

    pub fn stop(&mut self) {
        self.motion = [0; 2];
    }

    pub fn is_rolling(&self) -> bool {
        self.motion != [0; 2]
    }

    /// PB3 to PB5 of the Plus's VIA.
    pub fn pins(&self) -> u8 {
        u8::from(!self.button) << 3 | u8::from(self.phases[0]) << 4 | u8::from(self.phases[1]) << 5
    }

    pub fn next_step(&self) -> Clock {
        if self.is_rolling() { self.next_step } else { NEVER }
    }

    /// An edge on X1 or Y1 is one count. X2 or Y2 then gives the direction.
    pub fn step(&mut self, scc: &mut Scc, now: Clock) {
        for (axis, side, forward_differs) in [(0, Side::A, true), (1, Side::B, false)] {
            let direction = self.motion[axis].signum();
            if direction != 0 {
                self.motion[axis] -= direction;
                self.phases[axis] = scc.toggle_dcd(side) ^ ((direction > 0) == forward_differs);
            }
        }
        self.next_step = now + STEP_TIME;
    }

    pub fn has_report(&self) -> bool {
        self.is_rolling() || self.button != self.reported_button
    }

    /// Its register 0 on the bus.
    pub fn report(&mut self) -> Option<[u8; 2]> {
        self.has_report().then(|| {
            self.reported_button = self.button;
            let [x, y] = self.motion.each_mut().map(|motion| {
                let part = (*motion).clamp(-MAX_REPORT, MAX_REPORT);
                *motion -= part;
                part as u8 & 0x7F
            });
            [u8::from(!self.button) << 7 | y, 0x80 | x]
        })
    }
}
