//! The A3010's IOEB, and the parts of its 82C711 beside the floppy controller.
//!
//! Source: the registers that RISC OS 3.1 looks for. Not emulated: the serial, parallel and IDE
//! ports, the second joystick, and the chip that holds the machine's serial number.

use serde::{Deserialize, Serialize};

use super::switches::Monitor;
use crate::input::Key;

/// In the order of their bits.
pub const JOYSTICK: [Key; 5] =
    [Key::JoyUp, Key::JoyDown, Key::JoyLeft, Key::JoyRight, Key::JoyFire];

const CONFIGURATION_INDEX: u32 = 0x3F0;
const CONFIGURATION_DATA: u32 = 0x3F1;
const SERIAL_SCRATCH: u32 = 0x3FF;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Ioeb {
    pub joystick: u8,
    pub inverts_sync: bool,
    /// Two writes of 0x55 in a row open the 82C711's configuration registers.
    #[serde(rename = "knocks")]
    unlock_writes: u8,
    index: u8,
    configuration: [u8; 16],
    scratch: u8,
}

impl Ioeb {
    pub fn read(&self, offset: u32, monitor: Monitor, in_sync: bool) -> u8 {
        match offset & 0xFC {
            0x50 => 5,
            // The monitor's lead grounds some ID pins, and joins one of them to horizontal sync.
            0x70 => {
                let (steady, synced) = match monitor {
                    Monitor::Standard => (0xE, 1),
                    Monitor::Multisync => (0xB, 4),
                    Monitor::Vga => (0xE, 0),
                };
                steady | (synced * u8::from(in_sync != self.inverts_sync))
            }
            0x78 => 0x7F & !self.joystick,
            0x7C => 0x7F,
            _ => 0xFF,
        }
    }

    /// `None` for a port that is not one of these.
    pub fn read_port(&self, port: u32) -> Option<u8> {
        match port {
            CONFIGURATION_DATA if self.unlock_writes >= 2 => {
                Some(self.configuration[usize::from(self.index & 15)])
            }
            SERIAL_SCRATCH => Some(self.scratch),
            _ => None,
        }
    }

    pub fn write_port(&mut self, port: u32, value: u8) {
        match (port, value, self.unlock_writes) {
            (CONFIGURATION_INDEX, 0x55, ..2) => self.unlock_writes += 1,
            (CONFIGURATION_INDEX, 0xAA, _) => self.unlock_writes = 0,
            (CONFIGURATION_INDEX, _, 2..) => self.index = value,
            (CONFIGURATION_DATA, _, 2..) => {
                self.configuration[usize::from(self.index & 15)] = value
            }
            (SERIAL_SCRATCH, ..) => self.scratch = value,
            (.., 1) => self.unlock_writes = 0,
            _ => {}
        }
    }
}
