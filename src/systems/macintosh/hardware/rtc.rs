//! The clock chip: a count of seconds and 256 bytes of parameter RAM, behind a serial line.
//!
//! Source: Snow and the ROMs. Not emulated: the test register.

use jiff::civil::{DateTime, date};
use serde::{Deserialize, Serialize};

use crate::systems::macintosh::formats::finder::EPOCH;

/// The date until the host sets another.
const DEFAULT_DATE: DateTime = date(1991, 1, 1).at(9, 0, 0, 0);
/// Where the first machines' 20 bytes lie, and their usual values, but with AppleTalk off.
const DEFAULT_PARAMETERS: [(usize, &[u8]); 2] = [
    (0x10, &[0xA8, 0, 0, 0x22, 0xCC, 0x0A, 0xCC, 0x0A, 0, 0, 0, 0, 0, 0x02, 0x63, 0]),
    (0x08, &[0x03, 0x88, 0x00, 0x4C]),
];

/// Its lines, as bits of the VIA's port B.
pub const DATA: u8 = 0x01;
const CLOCK: u8 = 0x02;
const DISABLE: u8 = 0x04;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
enum Expecting {
    #[default]
    Command,
    /// The second byte of a command that reaches all of the RAM.
    Address(u8),
    Value(Register),
    /// Sending this, from its top bit.
    Nothing(u8),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Register {
    Seconds(u8),
    Ram(u8),
    Test,
    WriteProtect,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Rtc {
    /// Since the start of 1904, in local time.
    pub seconds: u32,
    #[serde(with = "serde_bytes")]
    ram: [u8; 256],
    write_protected: bool,
    expecting: Expecting,
    /// The bits that have come, below a set bit.
    incoming: u8,
    clock_line: bool,
    data_line: bool,
}

/// The count runs out in 2040, and begins again.
pub fn seconds_at(date: DateTime) -> u32 {
    date.duration_since(EPOCH).as_secs() as u32
}

impl Default for Rtc {
    fn default() -> Self {
        let mut ram = [0; 256];
        for (start, bytes) in DEFAULT_PARAMETERS {
            ram[start..][..bytes.len()].copy_from_slice(bytes);
        }
        Self {
            seconds: seconds_at(DEFAULT_DATE),
            ram,
            write_protected: false,
            expecting: Expecting::Command,
            incoming: 1,
            clock_line: true,
            data_line: true,
        }
    }
}

impl Rtc {
    pub fn data_line(&self) -> bool {
        self.data_line
    }

    /// It takes a bit as the clock rises, and gives one as the clock falls.
    pub fn set_lines(&mut self, port_b: u8) {
        let clock = port_b & CLOCK != 0;
        let moved = std::mem::replace(&mut self.clock_line, clock) != clock;
        if port_b & DISABLE != 0 {
            (self.expecting, self.incoming, self.data_line) = (Expecting::Command, 1, true);
        } else if let Expecting::Nothing(rest) = &mut self.expecting {
            if moved && !clock {
                (self.data_line, *rest) = (*rest >= 0x80, *rest << 1);
            }
        } else if moved && clock {
            let is_whole = self.incoming >= 0x80;
            self.incoming = self.incoming << 1 | port_b & DATA;
            if is_whole {
                let byte = std::mem::replace(&mut self.incoming, 1);
                self.expecting = self.receive(byte);
            }
        }
    }

    fn receive(&mut self, byte: u8) -> Expecting {
        let (command, register) = match (self.expecting, byte >> 2 & 0x1F) {
            (Expecting::Value(register), _) => {
                self.write(register, byte);
                return Expecting::Command;
            }
            (Expecting::Address(first), low) => (first, Register::Ram(first << 5 | low)),
            (_, 0x0E | 0x0F) => return Expecting::Address(byte),
            (_, number @ 0x00..=0x07) => (byte, Register::Seconds(number)),
            (_, 0x0C) => (byte, Register::Test),
            (_, 0x0D) => (byte, Register::WriteProtect),
            (_, address) => (byte, Register::Ram(address)),
        };
        match register {
            _ if command < 0x80 => Expecting::Value(register),
            Register::Seconds(number) => {
                Expecting::Nothing(self.seconds.to_le_bytes()[usize::from(number % 4)])
            }
            Register::Ram(address) => Expecting::Nothing(self.ram[usize::from(address)]),
            Register::Test | Register::WriteProtect => Expecting::Nothing(0),
        }
    }

    fn write(&mut self, register: Register, value: u8) {
        match register {
            Register::WriteProtect => self.write_protected = value >= 0x80,
            _ if self.write_protected => {}
            Register::Seconds(number) => {
                let mut bytes = self.seconds.to_le_bytes();
                bytes[usize::from(number % 4)] = value;
                self.seconds = u32::from_le_bytes(bytes);
            }
            Register::Ram(address) => self.ram[usize::from(address)] = value,
            Register::Test => {}
        }
    }
}
