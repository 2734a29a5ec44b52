//! Western Digital's WD1772 and FD1793 floppy disk controllers.
//!
//! Source: the flow charts in their data sheets. Not emulated: write protection, and the FD1793's
//! READY and HLT inputs, for which it never waits.

use serde::{Deserialize, Serialize};

use super::floppy_drive::{FloppyDrive, Passing, next_index};
use crate::media::track::{self, CRC_BYTES, Density, Flaw, ID_TO_DATA, Sector, TURN, Track};

// Status bits. Some mean one thing after a command that moves the head, and another otherwise.
const BUSY: u8 = 0x01;
const INDEX: u8 = 0x02;
const DATA_REQUEST: u8 = 0x02;
const TRACK_0: u8 = 0x04;
const LOST_DATA: u8 = 0x04;
const CRC_ERROR: u8 = 0x08;
const NOT_FOUND: u8 = 0x10;
const SPUN_UP: u8 = 0x20;
const HEAD_LOADED: u8 = 0x20;
const DELETED: u8 = 0x20;
const MOTOR_ON: u8 = 0x80;
const NOT_READY: u8 = 0x80;

// Command bits.
const WRITE_DELETED: u8 = 0x01;
const COMPARE_SIDE: u8 = 0x02;
const VERIFY: u8 = 0x04;
const SETTLE: u8 = 0x04;
const ON_INDEX: u8 = 0x04;
const NO_SPIN_UP: u8 = 0x08;
const LOAD_HEAD: u8 = 0x08;
const UPPER_SIDE: u8 = 0x08;
const AT_ONCE: u8 = 0x08;
const UPDATE_TRACK: u8 = 0x10;
const MULTIPLE: u8 = 0x10;

/// From the writing of a command to its start.
const COMMAND_DELAY: u64 = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Variant {
    #[default]
    Wd1772,
    /// Clocked at 1 MHz. It loads a head where the other starts a motor, and can check an ID's side.
    Fd1793,
}

impl Variant {
    fn step_time(self, command: u8) -> u64 {
        let milliseconds = match self {
            Self::Wd1772 => [6, 12, 2, 3],
            Self::Fd1793 => [6, 12, 20, 30],
        };
        1000 * milliseconds[usize::from(command & 3)]
    }

    fn settling_time(self) -> u64 {
        if self == Self::Wd1772 { 15_000 } else { 30_000 }
    }

    /// How long after a command the motor stops, or the head lifts.
    fn idle_time(self) -> u64 {
        TURN * if self == Self::Wd1772 { 9 } else { 15 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Command {
    Seek,
    Step,
    ReadSector,
    WriteSector,
    ReadAddress,
    ForceInterrupt,
    ReadTrack,
    WriteTrack,
}

/// What is to be done when the next event is due.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Phase {
    #[default]
    Seek,
    Verify,
    Search,
    /// Pass on the next byte of the buffer.
    Read,
    /// The ID has passed, so ask for the first byte.
    Request {
        index: usize,
        length: usize,
    },
    /// Take the next byte into the buffer.
    Write {
        index: usize,
        length: usize,
    },
    EndSector,
    Finish {
        status: u8,
    },
    InterruptOnIndex,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct WdFdc {
    #[serde(default)]
    variant: Variant,
    /// Set by the DDEN pin.
    pub density: Density,
    command: u8,
    status: u8,
    track: u8,
    sector: u8,
    data: u8,
    shows_head_status: bool,
    steps_inwards: bool,
    data_request: bool,
    interrupt: bool,
    /// What is being read will fail its check.
    #[serde(default)]
    has_bad_crc: bool,
    motor_off_at: u64,
    phase: Phase,
    due: Option<u64>,
    /// What has been written so far, or what is left to read, last byte first.
    #[serde(with = "serde_bytes")]
    buffer: Vec<u8>,
}

impl WdFdc {
    pub fn new(variant: Variant) -> Self {
        Self { variant, ..Self::default() }
    }

    /// The DRQ and INTRQ pins.
    pub fn requests(&self) -> (bool, bool) {
        (self.data_request, self.interrupt)
    }

    /// When [`advance`](Self::advance) must next be called.
    pub fn due(&self) -> Option<u64> {
        self.due
    }

    pub fn is_busy(&self) -> bool {
        self.status & BUSY != 0
    }

    /// The WD1772's MO pin, and the FD1793's HLD.
    pub fn motor_is_on(&self, now: u64) -> bool {
        self.is_busy() && !self.lifts_head() || now < self.motor_off_at
    }

    fn lifts_head(&self) -> bool {
        self.variant == Variant::Fd1793 && self.command < 0x80 && !self.has(LOAD_HEAD | VERIFY)
    }

    /// Whether it is at work on sectors or on a track, rather than seeking or reading IDs.
    pub fn is_transferring(&self) -> bool {
        self.is_busy() && self.command >= 0x80 && self.command() != Command::ReadAddress
    }

    /// The track, sector and data registers.
    pub fn registers(&self) -> [u8; 3] {
        [self.track, self.sector, self.data]
    }

    pub fn read(&mut self, register: u8, now: u64, drive: &FloppyDrive) -> u8 {
        let bit = |bit: u8, is_set: bool| bit * u8::from(is_set);
        match register & 3 {
            0 => {
                self.interrupt = false;
                let pins = match self.shows_head_status {
                    true => {
                        bit(TRACK_0, drive.is_at_track_0()) | bit(INDEX, drive.is_at_index(now))
                    }
                    false => bit(DATA_REQUEST, self.data_request),
                };
                let is_on = self.motor_is_on(now);
                match (self.variant, self.shows_head_status) {
                    (Variant::Wd1772, _) => self.status | pins | bit(MOTOR_ON, is_on),
                    // The Beta interface ties READY to HLD.
                    (Variant::Fd1793, false) => self.status | pins | bit(NOT_READY, !is_on),
                    (Variant::Fd1793, true) => {
                        self.status & !SPUN_UP | pins | if is_on { HEAD_LOADED } else { NOT_READY }
                    }
                }
            }
            1 => self.track,
            2 => self.sector,
            _ => {
                self.data_request = false;
                self.data
            }
        }
    }

    pub fn write(&mut self, register: u8, value: u8, now: u64) {
        match register & 3 {
            0 if value >> 4 == 0xD => self.force_interrupt(value, now),
            0 if self.is_busy() => {}
            0 => self.start(value, now),
            1 => self.track = value,
            2 => self.sector = value,
            _ => (self.data, self.data_request) = (value, false),
        }
    }

    fn command(&self) -> Command {
        match self.command >> 4 {
            0 | 1 => Command::Seek,
            2..=7 => Command::Step,
            8 | 9 => Command::ReadSector,
            10 | 11 => Command::WriteSector,
            12 => Command::ReadAddress,
            13 => Command::ForceInterrupt,
            14 => Command::ReadTrack,
            _ => Command::WriteTrack,
        }
    }

    fn has(&self, flag: u8) -> bool {
        self.command & flag != 0
    }

    fn wait(&mut self, until: u64, phase: Phase) {
        (self.due, self.phase) = (Some(until), phase);
    }

    fn start(&mut self, command: u8, now: u64) {
        (self.command, self.status, self.interrupt, self.data_request) =
            (command, BUSY, false, false);
        self.shows_head_status = command < 0x80;
        let spins_up =
            self.variant == Variant::Wd1772 && !self.has(NO_SPIN_UP) && now >= self.motor_off_at;
        if self.lifts_head() {
            self.motor_off_at = now;
        }
        let settling = self.variant.settling_time() * u64::from(self.has(SETTLE));
        let start = if spins_up { next_index(now) + 5 * TURN } else { now + COMMAND_DELAY };
        match command >> 4 {
            0 => (self.track, self.data) = (0xFF, 0),
            4..=7 => self.steps_inwards = command >> 4 < 6,
            _ => {}
        }
        match self.shows_head_status {
            true => self.wait(start, Phase::Seek),
            false => self.wait(start + settling, Phase::Search),
        }
    }

    fn force_interrupt(&mut self, command: u8, now: u64) {
        match self.is_busy() {
            true => self.finish(now, 0),
            false => (self.status, self.shows_head_status) = (0, true),
        }
        (self.command, self.due, self.data_request) = (command, None, false);
        self.interrupt = self.has(AT_ONCE);
        if self.has(ON_INDEX) {
            self.wait(next_index(now), Phase::InterruptOnIndex);
        }
    }

    fn finish(&mut self, now: u64, status: u8) {
        self.status = self.status & !BUSY | status;
        self.interrupt = true;
        self.motor_off_at = if self.lifts_head() { now } else { now + self.variant.idle_time() };
        self.buffer.clear();
    }

    /// Does what is due.
    pub fn advance(&mut self, drive: &mut FloppyDrive) {
        let Some(now) = self.due.take() else { return };
        match self.phase {
            Phase::Seek => self.seek(now, drive),
            Phase::Verify if !self.has(VERIFY) => self.finish(now, SPUN_UP),
            Phase::Verify => self.wait(now + self.variant.settling_time(), Phase::Search),
            // With no index pulses to count, the search never ends.
            Phase::Search if !drive.is_ready() => self.wait(now + TURN / 10, Phase::Search),
            Phase::Search => self.search(now, drive),
            Phase::Read => self.read_byte(now),
            Phase::Request { index, length } => {
                self.data_request = true;
                self.wait(now + self.time_of(ID_TO_DATA), Phase::Write { index, length });
            }
            Phase::Write { index, length } => self.write_byte(now, index, length, drive),
            Phase::EndSector if self.has_bad_crc => self.finish(now, CRC_ERROR),
            Phase::EndSector if self.command < 0xC0 && self.has(MULTIPLE) => {
                self.sector = self.sector.wrapping_add(1);
                self.wait(now, Phase::Search);
            }
            Phase::EndSector => self.finish(now, 0),
            Phase::Finish { status } => self.finish(now, status),
            Phase::InterruptOnIndex => {
                self.interrupt |= drive.is_ready();
                self.wait(next_index(now), Phase::InterruptOnIndex);
            }
        }
    }

    fn time_of(&self, bytes: usize) -> u64 {
        bytes as u64 * self.density.byte_time()
    }

    fn seek(&mut self, now: u64, drive: &mut FloppyDrive) {
        let is_seek = self.command() == Command::Seek;
        if is_seek && self.track == self.data {
            return self.wait(now, Phase::Verify);
        } else if is_seek {
            self.steps_inwards = self.data > self.track;
        }
        if is_seek || self.has(UPDATE_TRACK) {
            self.track = self.track.wrapping_add_signed(if self.steps_inwards { 1 } else { -1 });
        }
        if !self.steps_inwards && drive.is_at_track_0() {
            self.track = 0;
            return self.wait(now, Phase::Verify);
        }
        drive.step(self.steps_inwards);
        let then = if is_seek { Phase::Seek } else { Phase::Verify };
        self.wait(now + self.variant.step_time(self.command), then);
    }

    fn wants(&self, [cylinder, side, sector, _]: track::Id) -> bool {
        let compares_side = self.variant == Variant::Fd1793 && self.has(COMPARE_SIDE);
        match self.command() {
            Command::ReadAddress => true,
            Command::Seek | Command::Step => cylinder == self.track,
            _ if compares_side && (side & 1 != 0) != self.has(UPPER_SIDE) => false,
            _ => (cylinder, sector) == (self.track, self.sector),
        }
    }

    fn search(&mut self, now: u64, drive: &mut FloppyDrive) {
        let (command, density) = (self.command(), self.density);
        let is_usable = |sector: Sector| match sector.flaw {
            Some(Flaw::IdCrc) => command == Command::ReadAddress,
            Some(Flaw::NoData) => command != Command::ReadSector,
            _ => true,
        };
        let found = drive.find(now, density, |sector| self.wants(sector.id) && is_usable(sector));
        self.buffer.clear();
        self.has_bad_crc = false;
        match (command, found) {
            (Command::ReadTrack, _) => {
                let blank = || vec![0; density.track_bytes()];
                let bytes = drive.track(density).map_or_else(blank, Track::raw_bytes);
                self.start_reading(next_index(now), &bytes);
            }
            (Command::WriteTrack, _) => {
                self.data_request = true;
                let length = density.track_bytes();
                self.wait(next_index(now + self.time_of(3)), Phase::Write { index: 0, length });
            }
            (_, None) => {
                let has_bad_id = |it: Sector| self.wants(it.id) && it.flaw == Some(Flaw::IdCrc);
                let status =
                    NOT_FOUND | drive.find(now, density, has_bad_id).map_or(0, |_| CRC_ERROR);
                self.wait(next_index(now) + 4 * TURN, Phase::Finish { status });
            }
            (Command::ReadSector, Some(Passing { time, index, sector })) => {
                self.status = self.status & !DELETED | (DELETED * u8::from(sector.is_deleted));
                self.has_bad_crc = sector.flaw == Some(Flaw::DataCrc);
                let bytes = drive.read_sector(density, index, track::sector_size(sector.id));
                self.start_reading(time + self.time_of(ID_TO_DATA + 1), &bytes);
            }
            (Command::WriteSector, Some(Passing { time, index, sector })) => {
                self.wait(time, Phase::Request { index, length: track::sector_size(sector.id) });
            }
            (Command::ReadAddress, Some(Passing { time, sector, .. })) => {
                (self.sector, self.has_bad_crc) = (sector.id[0], sector.flaw == Some(Flaw::IdCrc));
                let bytes = [&sector.id[..], &sector.id_crc()].concat();
                self.start_reading(time - self.time_of(5), &bytes);
            }
            (_, Some(found)) => self.wait(found.time, Phase::Finish { status: SPUN_UP }),
        }
    }

    fn start_reading(&mut self, time: u64, bytes: &[u8]) {
        self.buffer.extend(bytes.iter().rev());
        self.wait(time, Phase::Read);
    }

    fn read_byte(&mut self, now: u64) {
        self.status |= LOST_DATA * u8::from(self.data_request);
        (self.data, self.data_request) = (self.buffer.pop().unwrap_or(0), true);
        match (self.buffer.is_empty(), self.command()) {
            (false, _) => self.wait(now + self.time_of(1), Phase::Read),
            (true, Command::ReadSector) => {
                self.wait(now + self.time_of(CRC_BYTES), Phase::EndSector)
            }
            (true, _) => self.wait(now + self.time_of(1), Phase::EndSector),
        }
    }

    /// A byte that comes late is written as zero, unless it is the first, which ends the command.
    fn write_byte(&mut self, now: u64, index: usize, length: usize, drive: &mut FloppyDrive) {
        if self.data_request && self.buffer.is_empty() {
            self.data_request = false;
            return self.finish(now, LOST_DATA);
        }
        self.status |= LOST_DATA * u8::from(self.data_request);
        let byte = if self.data_request { 0 } else { self.data };
        let is_track = self.command() == Command::WriteTrack;
        let bytes = if is_track && byte == WRITE_CRC { CRC_BYTES } else { 1 };
        self.buffer.extend(std::iter::repeat_n(byte, bytes));
        self.data_request = self.buffer.len() < length;
        if self.data_request {
            return self.wait(now + self.time_of(bytes), Phase::Write { index, length });
        } else if is_track {
            drive.write_track(now, formatted(self.density, &self.buffer));
        } else {
            drive.write_sector(now, self.density, index, &self.buffer, self.has(WRITE_DELETED));
        }
        self.wait(now + self.time_of(if is_track { 1 } else { 2 + CRC_BYTES }), Phase::EndSector);
    }
}

// The bytes that Write Track takes as control codes.
const WRITE_SYNC: u8 = 0xF5;
const WRITE_CRC: u8 = 0xF7;

/// The track that Write Track makes of these bytes.
fn formatted(density: Density, bytes: &[u8]) -> Track {
    let sync = if density == Density::Single { 0 } else { WRITE_SYNC };
    let is_mark = |place: usize| bytes[..place].ends_with(&[sync]);
    let has_crc = |_, _: &[u8], after: &[u8]| after.starts_with(&[WRITE_CRC]);
    Track::decoded(density, bytes, is_mark, has_crc).unwrap_or_default()
}
