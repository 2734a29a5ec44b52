//! The 8530 SCC, with nothing plugged into its ports. The Plus's mouse drives its two DCD pins.
//!
//! What is sent is gone at once, and nothing is received.
//!
//! Source: the ROM's handlers. Not emulated: the baud rate generator's count, and loopback.

use serde::{Deserialize, Serialize};

const INTERRUPT_ENABLES: usize = 1;
const VECTOR: usize = 2;
const DATA: usize = 8;
const MASTER_CONTROL: usize = 9;
const STATUS_ENABLES: usize = 15;

const EXTERNAL_ENABLE: u8 = 0x01;
const TRANSMIT_ENABLE: u8 = 0x02;
const MASTER_ENABLE: u8 = 0x08;
const STATUS_HIGH: u8 = 0x10;
/// In RR0 and in WR15.
const DCD: u8 = 0x08;
/// RR0: the transmitter is empty and has run out, and the receiver is hunting.
const IDLE: u8 = 0x54;
/// RR1: all has been sent.
const ALL_SENT: u8 = 0x07;

#[derive(Clone, Copy)]
pub enum Side {
    B,
    A,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Channel {
    registers: [u8; 16],
    dcd: bool,
    /// DCD as it was when it raised the interrupt that is pending.
    latched: Option<bool>,
    transmit_pending: bool,
}

impl Channel {
    fn reset(&mut self) {
        *self = Self { dcd: self.dcd, ..Self::default() };
        self.registers[STATUS_ENABLES] = 0xF8;
    }

    fn notice_dcd(&mut self) {
        if self.registers[STATUS_ENABLES] & DCD != 0
            && self.registers[INTERRUPT_ENABLES] & EXTERNAL_ENABLE != 0
        {
            self.latched.get_or_insert(self.dcd);
        }
    }

    /// As RR3 has them for channel B.
    fn pending(&self) -> u8 {
        let pending = u8::from(self.latched.is_some()) | u8::from(self.transmit_pending) << 1;
        pending & self.registers[INTERRUPT_ENABLES]
    }

    fn command(&mut self, command: u8) {
        match command {
            2 if self.latched.take() == Some(!self.dcd) => self.notice_dcd(),
            5 => self.transmit_pending = false,
            _ => {}
        }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Scc {
    /// B, then A.
    channels: [Channel; 2],
    pointer: u8,
    vector: u8,
    master_control: u8,
}

impl Scc {
    pub fn reset(&mut self) {
        self.channels.iter_mut().for_each(Channel::reset);
        (self.pointer, self.master_control) = (0, 0);
    }

    /// Returns the new state of DCD, as RR0 shows it.
    pub fn toggle_dcd(&mut self, side: Side) -> bool {
        let channel = &mut self.channels[side as usize];
        channel.dcd = !channel.dcd;
        channel.notice_dcd();
        channel.dcd
    }

    fn pending(&self) -> u8 {
        self.channels[0].pending() | self.channels[1].pending() << 3
    }

    pub fn interrupts(&self) -> bool {
        self.master_control & MASTER_ENABLE != 0 && self.pending() != 0
    }

    /// The vector, with the most urgent cause in three of its bits.
    fn modified_vector(&self) -> u8 {
        let cause: u8 = match self.pending() {
            0x10.. => 0b100,
            0x08.. => 0b101,
            0x02.. => 0b000,
            0x01 => 0b001,
            0x00 => 0b011,
        };
        match self.master_control & STATUS_HIGH {
            0 => self.vector & !0x0E | cause << 1,
            _ => self.vector & !0x70 | cause.reverse_bits() >> 1,
        }
    }

    /// A1 chooses the channel, and A2 its data rather than the register that was pointed to.
    fn select(&mut self, address: u32) -> (usize, usize) {
        let register = match address & 4 {
            0 => usize::from(std::mem::take(&mut self.pointer) % 16),
            _ => DATA,
        };
        (address as usize >> 1 & 1, register)
    }

    pub fn read(&mut self, address: u32) -> u8 {
        let (side, register) = self.select(address);
        let (channel, is_a) = (&self.channels[side], side == Side::A as usize);
        match register {
            0 | 4 => IDLE | if channel.latched.unwrap_or(channel.dcd) { DCD } else { 0 },
            1 | 5 => ALL_SENT,
            2 | 6 if is_a => self.vector,
            2 | 6 => self.modified_vector(),
            3 | 7 if is_a => self.pending(),
            12 => channel.registers[12],
            9 | 13 => channel.registers[13],
            11 | 15 => channel.registers[STATUS_ENABLES] & 0xFA,
            _ => 0,
        }
    }

    pub fn write(&mut self, address: u32, value: u8) {
        let (side, register) = self.select(address);
        let channel = &mut self.channels[side];
        match register {
            0 => {
                let command = value >> 3 & 7;
                self.pointer = value & 7 | if command == 1 { 8 } else { 0 };
                channel.command(command);
            }
            VECTOR => self.vector = value,
            DATA => {
                let enables = channel.registers[INTERRUPT_ENABLES];
                channel.transmit_pending = enables & TRANSMIT_ENABLE != 0;
            }
            MASTER_CONTROL => {
                self.master_control = value & 0x3F;
                for (channel, reset) in self.channels.iter_mut().zip([0x40, 0x80]) {
                    if value & reset != 0 {
                        channel.reset();
                    }
                }
            }
            _ => channel.registers[register] = value,
        }
    }
}
