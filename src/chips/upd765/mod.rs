//! NEC's µPD765A floppy disk controller, by itself or with the PC's extra registers, as in the
//! 82C711.
//!
//! Source: the µPD765A's data sheet. Not emulated: the Scan commands, the time that a head takes to
//! load, the polling of drives for a change of readiness, and write protection.

mod pc;
mod seek;
mod transfer;

use serde::{Deserialize, Serialize};

use self::{pc::PcRegisters, seek::Unit, transfer::Phase};
use super::floppy_drive::FloppyDrive;
use crate::media::track::Id;

// Commands.
const READ_TRACK: u8 = 0x02;
const SPECIFY: u8 = 0x03;
const SENSE_DRIVE: u8 = 0x04;
const WRITE: u8 = 0x05;
const READ: u8 = 0x06;
const RECALIBRATE: u8 = 0x07;
const SENSE_INTERRUPT: u8 = 0x08;
const WRITE_DELETED: u8 = 0x09;
const READ_ID: u8 = 0x0A;
const READ_DELETED: u8 = 0x0C;
const FORMAT: u8 = 0x0D;
const SEEK: u8 = 0x0F;

// The main status register, whose low bits are the drives that are seeking.
const BUSY: u8 = 0x10;
const EXECUTING: u8 = 0x20;
const TO_PROCESSOR: u8 = 0x40;
const REQUEST: u8 = 0x80;

// Status register 0.
const NOT_READY: u8 = 0x08;
const ABNORMAL: u8 = 0x40;
const INVALID: u8 = 0x80;

/// From the last byte of a command to its start.
const COMMAND_DELAY: u64 = 100;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Upd765 {
    /// `None` for the bare chip, at 4 MHz, which sees the drives' own READY line.
    pc: Option<PcRegisters>,
    step_rate: u8,
    /// Data goes through the data register.
    is_without_dma: bool,
    units: [Unit; 4],
    /// The command's bytes. A transfer keeps its place in bytes 2 to 5, which are an ID.
    command: [u8; 9],
    received: u8,
    /// Last byte first.
    result: Vec<u8>,
    data: u8,
    data_request: bool,
    terminal_count: bool,
    /// What the result will report, of all that the transfer has met so far.
    status: [u8; 3],
    interrupt: bool,
    phase: Phase,
    due: Option<u64>,
    /// What has been written so far, or what is left to read, last byte first.
    #[serde(with = "serde_bytes")]
    buffer: Vec<u8>,
}

impl Upd765 {
    /// The bare chip, on a board that has no DMA.
    pub fn without_dma() -> Self {
        Self { is_without_dma: true, ..Self::default() }
    }

    /// When [`advance`](Self::advance) must next be called.
    pub fn due(&self) -> Option<u64> {
        self.units.iter().filter_map(Unit::due).chain(self.due).min()
    }

    /// Does what is due. With fewer than four drives, the unit numbers wrap.
    pub fn advance(&mut self, drives: &mut [FloppyDrive]) {
        let Some(now) = self.due() else { return };
        match self.units.iter().position(|unit| unit.due() == Some(now)) {
            Some(unit) => self.step(now, unit, &mut drives[unit % drives.len()]),
            None => self.transfer(now, &mut drives[self.unit() % drives.len()]),
        }
    }

    /// Whether it is at work on sectors or on a track, rather than seeking or reading IDs.
    pub fn is_transferring(&self) -> bool {
        self.due.is_some() && self.opcode() != READ_ID
    }

    pub fn main_status(&self) -> u8 {
        let is_seeking = |unit: &Unit| u8::from(unit.due().is_some());
        let seeking = self.units.iter().rev().fold(0, |bits, unit| bits << 1 | is_seeking(unit));
        let direction = if self.is_writing() { 0 } else { TO_PROCESSOR };
        let phase = match (self.due, self.result.len(), self.received) {
            (Some(_), ..) if !self.is_without_dma => BUSY,
            (Some(_), ..) => BUSY | EXECUTING | direction | (REQUEST * u8::from(self.data_request)),
            (None, 0, 0) => REQUEST,
            (None, 0, _) => REQUEST | BUSY,
            (None, ..) => REQUEST | TO_PROCESSOR | BUSY,
        };
        phase | seeking
    }

    pub fn read_data(&mut self) -> u8 {
        self.interrupt &= self.result.is_empty();
        self.data_request &= !self.is_without_dma || self.is_writing();
        self.data = self.result.pop().unwrap_or(self.data);
        self.data
    }

    pub fn write_data(&mut self, value: u8, now: u64, drives: &[FloppyDrive]) {
        if self.main_status() & (REQUEST | TO_PROCESSOR) != REQUEST {
            return;
        } else if self.due.is_some() {
            (self.data, self.data_request) = (value, false);
            return;
        }
        let place = usize::from(self.received) % self.command.len();
        (self.command[place], self.received) = (value, place as u8 + 1);
        if self.received >= self.command_length() {
            self.received = 0;
            self.start(now, &drives[self.unit() % drives.len()]);
        }
    }

    fn opcode(&self) -> u8 {
        self.command[0] & 0x1F
    }

    fn unit(&self) -> usize {
        usize::from(self.command[1] & 3)
    }

    fn id(&self) -> Id {
        [2, 3, 4, 5].map(|place| self.command[place])
    }

    fn is_writing(&self) -> bool {
        matches!(self.opcode(), WRITE | WRITE_DELETED | FORMAT)
    }

    /// A PC ties the READY pin high.
    fn sees_ready(&self, drive: &FloppyDrive) -> bool {
        self.pc.is_some() || drive.is_ready()
    }

    fn is_at_high_rate(&self) -> bool {
        self.pc.is_some_and(PcRegisters::is_at_high_rate)
    }

    fn command_length(&self) -> u8 {
        match self.opcode() {
            READ | READ_DELETED | READ_TRACK | WRITE | WRITE_DELETED => 9,
            FORMAT => 6,
            SPECIFY | SEEK => 3,
            SENSE_DRIVE | RECALIBRATE | READ_ID => 2,
            _ => 1,
        }
    }

    fn start(&mut self, now: u64, drive: &FloppyDrive) {
        match self.opcode() {
            SPECIFY => {
                (self.step_rate, self.is_without_dma) =
                    (self.command[1] >> 4, self.command[2] & 1 != 0);
            }
            SENSE_DRIVE => self.result = vec![self.drive_status(drive)],
            SENSE_INTERRUPT => self.sense_interrupt(),
            RECALIBRATE => self.start_seek(now + COMMAND_DELAY, None),
            SEEK => self.start_seek(now + COMMAND_DELAY, Some(self.command[2])),
            _ if self.command_length() == 1 => self.result = vec![INVALID],
            _ => self.start_transfer(now + COMMAND_DELAY),
        }
    }

    /// Status register 3. An empty drive's sensor finds its disk write-protected.
    fn drive_status(&self, drive: &FloppyDrive) -> u8 {
        let pins = [
            (0x08, self.pc.is_some()),
            (0x10, drive.is_at_track_0()),
            (0x20, self.sees_ready(drive)),
            (0x40, self.pc.is_none() && drive.tracks.is_none()),
        ];
        pins.into_iter()
            .fold(self.command[1] & 7, |bits, (bit, is_set)| bits | (bit * u8::from(is_set)))
    }
}
