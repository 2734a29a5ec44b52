//! A Sony 800K drive, which sets its own speed and ejects on command.
//!
//! Source: Snow, whose delays are those of Apple's specification of the 400K drive. Not emulated:
//! the disk's inertia. Its angle is worked out from the time, as if it had always turned at this
//! speed.

use serde::{Deserialize, Serialize};

use super::clock::{Clock, SECOND, microseconds, milliseconds};
use crate::systems::macintosh::formats::disk::{
    Disk,
    track::{CYLINDERS, rpm},
};

const STEP_TIME: Clock = microseconds(500);
const SETTLING_TIME: Clock = milliseconds(30);
const SPEED_CHANGE_TIME: Clock = milliseconds(150);
const MOTOR_START_TIME: Clock = milliseconds(400);
/// A disk that takes another's place is not seen for this long, so that the change is noticed.
const SWAP_TIME: Clock = SECOND;
const TACHOMETER_PULSES: u64 = 60;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct FloppyDrive {
    /// It stays here when it has been ejected, as it would in the slot.
    #[serde(skip)]
    pub disk: Option<Disk>,
    ejected: bool,
    inserted_at: Clock,
    /// Whether a disk has come or gone since the computer last cleared this.
    switched: bool,
    cylinder: u8,
    outwards: bool,
    motor: bool,
    stepped_at: Clock,
    ready_at: Clock,
    /// Whether there are writes that the host has not been told of.
    pub unsaved: bool,
}

impl FloppyDrive {
    pub fn change_disk(&mut self, disk: Option<Disk>, now: Clock) {
        let is_swap = self.has_disk(now) && now > SWAP_TIME;
        self.inserted_at = if is_swap { now + SWAP_TIME } else { now };
        (self.disk, self.ejected, self.switched, self.unsaved) = (disk, false, true, false);
    }

    /// Restart in the Finder ejects every disk. They are pushed back in, as a user would do.
    pub fn reset(&mut self) {
        (self.motor, self.ejected, self.inserted_at) = (false, false, 0);
    }

    pub fn has_disk(&self, now: Clock) -> bool {
        self.disk.is_some() && !self.ejected && now >= self.inserted_at
    }

    pub fn is_ejected(&self) -> bool {
        self.ejected
    }

    pub fn is_spinning(&self, now: Clock) -> bool {
        self.motor && self.has_disk(now)
    }

    pub fn cylinder(&self) -> usize {
        usize::from(self.cylinder).min(CYLINDERS - 1)
    }

    /// The time of one turn.
    pub fn period(&self) -> Clock {
        60 * SECOND / Clock::from(rpm(self.cylinder()))
    }

    pub fn is_locked(&self) -> bool {
        self.disk.as_ref().is_some_and(Disk::is_locked)
    }

    /// The status line, for a register numbered by CA2, CA1, CA0 and SEL. Most are active low.
    pub fn sense(&self, register: u8, write_protect: bool, now: Clock) -> bool {
        match register {
            0b0000 => self.outwards,
            0b0001 => !self.has_disk(now),
            0b0010 => now >= self.stepped_at,
            0b0011 => !(write_protect || self.is_locked()),
            0b0100 => !self.is_spinning(now),
            0b0101 => self.cylinder != 0,
            0b0110 => self.switched,
            0b0111 => {
                let edges = now % self.period() * 2 * TACHOMETER_PULSES / self.period();
                self.is_spinning(now) && edges % 2 == 1
            }
            0b1000 | 0b1001 => self.cell_under_head(register & 1 != 0, now),
            // It is no SuperDrive, and so is not reading MFM. It is installed.
            0b1010 | 0b1011 | 0b1110 => false,
            0b1101 => self.motor && now < self.ready_at,
            // It has two sides, and it sets its own speed.
            _ => true,
        }
    }

    pub fn track_number(&self, upper_head: bool) -> usize {
        2 * self.cylinder() + usize::from(upper_head)
    }

    fn cell_under_head(&self, upper_head: bool, now: Clock) -> bool {
        self.disk.as_ref().filter(|_| self.is_spinning(now)).is_some_and(|disk| {
            let track = disk.track(self.track_number(upper_head));
            track.cell((now % self.period() * track.cell_count() as u64 / self.period()) as usize)
        })
    }

    /// A strobe, with the register numbered as for [`sense`](Self::sense). CA2 is the value.
    pub fn command(&mut self, register: u8, now: Clock) {
        let value = register & 0b1000 != 0;
        match (register & 0b0111, value) {
            (0b000, _) => self.outwards = value,
            (0b001, true) => self.switched = false,
            (0b010, false) => self.step(now),
            (0b100, false) if !self.motor => {
                (self.motor, self.ready_at) = (true, now + MOTOR_START_TIME);
            }
            (0b100, true) => self.motor = false,
            (0b110, true) if self.has_disk(now) => {
                (self.ejected, self.switched, self.motor) = (true, true, false);
            }
            _ => {}
        }
    }

    fn step(&mut self, now: Clock) {
        let (from, speed) = (self.cylinder(), rpm(self.cylinder()));
        let to = if self.outwards { from.saturating_sub(1) } else { (from + 1).min(CYLINDERS - 1) };
        let delay = if rpm(to) == speed { SETTLING_TIME } else { SPEED_CHANGE_TIME };
        (self.cylinder, self.stepped_at) = (to as u8, now + STEP_TIME);
        self.ready_at = self.ready_at.max(now + delay);
    }
}
