//! The NCR 5380, and one small read-only disk at SCSI ID 0, which holds only our driver.
//!
//! An unchanged ROM installs that driver just as it would a real disk's.
//!
//! Source: the ROMs' boot code. Not emulated: target mode, parity, interrupts, the disk's delays,
//! and messages or data sent to the disk.

use serde::{Deserialize, Serialize};

use crate::systems::macintosh::formats::disk::BLOCK;

const DRIVER: &[u8] = include_bytes!("../guest/driver.bin");
const DRIVER_BLOCK: u8 = 2;
const DRIVER_BLOCKS: u8 = DRIVER.len().div_ceil(BLOCK) as u8;
const BLOCKS: u8 = DRIVER_BLOCK + DRIVER_BLOCKS;
/// Block 0, the driver descriptor record.
#[rustfmt::skip]
const DRIVER_MAP: [u8; 26] = [
    b'E', b'R', 2, 0, 0, 0, 0, BLOCKS,             // the size of a block, and of the disk
    0, 1, 0, 1, 0, 0, 0, 0, 0, 1,                  // the device's type and id, and one driver
    0, 0, 0, DRIVER_BLOCK, 0, DRIVER_BLOCKS, 0, 1, // its place, size and type
];
/// Block 1: a partition map in the Plus's format, with no partitions.
const PARTITION_MAP: &[u8] = b"TS";

const ID: u8 = 0x01;
const TEST_UNIT_READY: u8 = 0x00;
const READ: u8 = 0x08;
const GOOD: u8 = 0;
const CHECK_CONDITION: u8 = 2;

/// The initiator command register.
const ASSERT_DATA: u8 = 0x01;
const ASSERT_ATN: u8 = 0x02;
const ASSERT_SEL: u8 = 0x04;
const ASSERT_BSY: u8 = 0x08;
const ASSERT_ACK: u8 = 0x10;
const ASSERT_RST: u8 = 0x80;
/// The mode register.
const ARBITRATE: u8 = 0x01;
const DMA: u8 = 0x02;
/// A9 stands in for a DMA controller's acknowledgement.
const DMA_ADDRESS: u32 = 0x200;

#[derive(Clone, Default, Serialize, Deserialize)]
enum Phase {
    #[default]
    Free,
    Selected,
    Command(Vec<u8>),
    /// The bytes of the disk that are left to send.
    Data(u32, u32),
    Status(u8),
    Message,
}

fn disk_byte(offset: usize) -> u8 {
    let (bytes, start) = match offset / BLOCK {
        0 => (&DRIVER_MAP[..], 0),
        1 => (PARTITION_MAP, BLOCK),
        _ => (DRIVER, usize::from(DRIVER_BLOCK) * BLOCK),
    };
    bytes.get(offset - start).copied().unwrap_or(0)
}

impl Phase {
    /// MSG, C/D and I/O, while the disk is moving bytes.
    fn lines(&self) -> Option<u8> {
        match self {
            Self::Free | Self::Selected => None,
            Self::Command(_) => Some(0b010),
            Self::Data(..) => Some(0b001),
            Self::Status(_) => Some(0b011),
            Self::Message => Some(0b111),
        }
    }

    fn after_command(command: Vec<u8>) -> Self {
        match command[..] {
            [TEST_UNIT_READY, _, _, _, _, _] => Self::Status(GOOD),
            [READ, 0, 0, first, count @ 1..=BLOCKS, _] if first.saturating_add(count) <= BLOCKS => {
                let [start, end] = [first, first + count].map(|it| u32::from(it) * BLOCK as u32);
                Self::Data(start, end)
            }
            [0x00..0x20, _, _, _, _, _] | [_, _, _, _, _, _, _, _, _, _, ..] => {
                Self::Status(CHECK_CONDITION)
            }
            _ => Self::Command(command),
        }
    }

    /// What follows one handshake, in which the computer may have sent `byte`.
    fn next(self, byte: u8) -> Self {
        match self {
            Self::Command(command) => Self::after_command([command, vec![byte]].concat()),
            Self::Data(at, end) if at.saturating_add(1) < end => Self::Data(at + 1, end),
            Self::Data(..) => Self::Status(GOOD),
            Self::Status(_) => Self::Message,
            Self::Message | Self::Free => Self::Free,
            Self::Selected => Self::Selected,
        }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Scsi {
    output: u8,
    initiator_command: u8,
    mode: u8,
    target_command: u8,
    phase: Phase,
}

impl Scsi {
    fn asserts(&self, line: u8) -> bool {
        self.initiator_command & line != 0
    }

    fn data(&self) -> u8 {
        match self.phase {
            Phase::Data(at, _) => disk_byte(at as usize),
            Phase::Status(status) => status,
            Phase::Message => 0,
            _ if self.asserts(ASSERT_DATA) || self.mode & ARBITRATE != 0 => self.output,
            _ => 0,
        }
    }

    fn phase_matches(&self) -> bool {
        self.phase.lines().unwrap_or(0) == self.target_command & 7
    }

    fn requests(&self) -> bool {
        self.phase.lines().is_some() && !self.asserts(ASSERT_ACK)
    }

    fn wants_dma(&self) -> bool {
        self.mode & DMA != 0 && self.requests() && self.phase_matches()
    }

    fn handshake(&mut self) {
        self.phase = std::mem::take(&mut self.phase).next(self.output);
    }

    fn bus_status(&self) -> u8 {
        let is_busy = self.asserts(ASSERT_BSY)
            || self.mode & ARBITRATE != 0
            || !matches!(self.phase, Phase::Free);
        self.initiator_command & ASSERT_RST
            | u8::from(is_busy) << 6
            | u8::from(self.requests()) << 5
            | self.phase.lines().unwrap_or(0) << 2
            | u8::from(self.asserts(ASSERT_SEL)) << 1
    }

    pub fn read(&mut self, address: u32) -> u8 {
        if address & DMA_ADDRESS != 0 && self.wants_dma() {
            let byte = self.data();
            self.handshake();
            return byte;
        }
        match address >> 4 & 7 {
            0 | 6 => self.data(),
            // Arbitration begins at once, and is never lost.
            1 => self.initiator_command | (self.mode & ARBITRATE) << 6,
            2 => self.mode,
            3 => self.target_command,
            4 => self.bus_status(),
            5 => {
                u8::from(self.wants_dma()) << 6
                    | u8::from(self.phase_matches()) << 3
                    | self.initiator_command & ASSERT_ATN
                    | u8::from(self.asserts(ASSERT_ACK))
            }
            _ => 0,
        }
    }

    pub fn write(&mut self, address: u32, value: u8) {
        match address >> 4 & 7 {
            0 => self.output = value,
            1 => {
                let acknowledged = self.asserts(ASSERT_ACK) && value & ASSERT_ACK == 0;
                self.initiator_command = value & 0x9F;
                if acknowledged {
                    self.handshake();
                }
            }
            2 => self.mode = value,
            3 => self.target_command = value & 0xF,
            _ => {}
        }
        if address & DMA_ADDRESS != 0 && self.wants_dma() {
            self.handshake();
        }
        self.follow_selection();
    }

    fn follow_selection(&mut self) {
        let selects = self.asserts(ASSERT_SEL);
        match self.phase {
            _ if self.asserts(ASSERT_RST) => self.phase = Phase::Free,
            Phase::Free if selects && !self.asserts(ASSERT_BSY) && self.data() & ID != 0 => {
                self.phase = Phase::Selected;
            }
            Phase::Selected if !selects => self.phase = Phase::Command(Vec::new()),
            _ => {}
        }
    }
}
