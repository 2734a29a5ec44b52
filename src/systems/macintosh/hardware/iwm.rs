//! The IWM, which turns the cells of a track into bytes and back, and its two drives.
//!
//! It catches up with the disk when the processor touches it.
//!
//! Source: Snow. Not emulated: any mode but the Macintosh's (latched, asynchronous, cells of 2 µs),
//! and the MFM mode of the Classic's SWIM, whose ROM therefore sees 800K drives.

use serde::{Deserialize, Serialize};

use super::{clock::Clock, drive::FloppyDrive};
use crate::systems::macintosh::formats::disk::track::Track;

/// Its eight latches. The first three are CA0 to CA2.
const STROBE: u8 = 0x08;
const ENABLE: u8 = 0x10;
const EXTERNAL: u8 = 0x20;
const Q6: u8 = 0x40;
const Q7: u8 = 0x80;
/// After a long wait only this many cells are read, which is enough to fall into step again.
const MAX_CATCH_UP: u64 = 512;
/// With no reversal for longer than this, the drive's amplifier begins to find them in noise.
const MAX_ZEROS: u8 = 3;

/// The lines from the VIA that reach the drives.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Selection {
    /// SEL, which also chooses the head.
    pub upper_head: bool,
    /// The Classic can choose a second internal drive, which it lacks.
    pub absent_drive: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Reader {
    shifter: u8,
    /// The last whole byte, until it is read.
    byte: u8,
    zeros: u8,
    noise: u32,
}

impl Reader {
    fn read(&mut self, track: &Track, first: u64, count: u64) {
        let mut index = (first % track.cell_count() as u64) as usize;
        for _ in 0..count {
            let cell = track.cell(index);
            index = if index + 1 == track.cell_count() { 0 } else { index + 1 };
            self.zeros = if cell { 0 } else { self.zeros.saturating_add(1) };
            let is_noise = self.zeros > MAX_ZEROS && {
                self.noise = self.noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                self.noise >> 31 != 0
            };
            self.shifter = self.shifter << 1 | u8::from(cell || is_noise);
            if self.shifter >= 0x80 {
                self.byte = std::mem::take(&mut self.shifter);
            }
        }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Writer {
    buffer: Option<u8>,
    shifter: u8,
    cells_left: u8,
    /// A byte came too late, so writing has stopped.
    underrun: bool,
}

impl Writer {
    fn next_cell(&mut self) -> Option<bool> {
        if self.cells_left == 0 {
            self.underrun |= self.buffer.is_none();
            (self.shifter, self.cells_left) = (self.buffer.take().filter(|_| !self.underrun)?, 8);
        }
        let cell = self.shifter >= 0x80;
        (self.shifter, self.cells_left) = (self.shifter << 1, self.cells_left - 1);
        Some(cell)
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Iwm {
    pub drives: [FloppyDrive; 2],
    latches: u8,
    mode: u8,
    selection: Selection,
    reader: Reader,
    writer: Writer,
    /// It has dealt with the cells up to this time.
    clock: Clock,
    /// No byte can be complete before this time.
    quiet_until: Clock,
    /// When a turning drive was last used.
    pub worked_at: Clock,
}

impl Iwm {
    pub fn reset(&mut self) {
        (self.latches, self.mode, self.quiet_until) = (0, 0, 0);
        self.drives.iter_mut().for_each(FloppyDrive::reset);
    }

    fn enabled_drive(&self) -> Option<usize> {
        let is_external = self.latches & EXTERNAL != 0;
        (self.latches & ENABLE != 0 && (is_external || !self.selection.absent_drive))
            .then_some(is_external.into())
    }

    fn drive_register(&self) -> u8 {
        (self.latches & 7) << 1 | u8::from(self.selection.upper_head)
    }

    pub fn select(&mut self, selection: Selection, write_protect: bool, now: Clock) {
        if selection != self.selection {
            self.catch_up(write_protect, now);
            (self.selection, self.quiet_until) = (selection, 0);
        }
    }

    fn catch_up(&mut self, write_protect: bool, now: Clock) {
        let since = std::mem::replace(&mut self.clock, now).min(now);
        let Some(drive) = self.enabled_drive().map(|number| &mut self.drives[number]) else {
            return;
        };
        let (period, number) = (drive.period(), drive.track_number(self.selection.upper_head));
        let (is_spinning, is_locked) = (drive.is_spinning(now), write_protect || drive.is_locked());
        let Some(disk) = drive.disk.as_mut().filter(|_| is_spinning) else { return };
        // Cells are counted from the start of the turn in which it last caught up.
        let (track, turn_start) = (disk.track(number), since - since % period);
        let cells = track.cell_count() as u64;
        let cell_at = |time: Clock| (time - turn_start).saturating_mul(cells) / period;
        let (first, end) = (cell_at(since), cell_at(now));
        if self.latches & Q7 != 0 {
            let written = (first..end).map_while(|_| self.writer.next_cell());
            let mut written = written.peekable();
            if !is_locked && written.peek().is_some() {
                disk.track_mut(number).write(first as usize, &mut written);
                drive.unsaved = true;
            }
            written.for_each(drop);
        } else if self.latches & Q6 == 0 {
            let count = (end - first).min(MAX_CATCH_UP);
            self.reader.read(track, end - count, count);
            let next_byte = end + u64::from(self.reader.shifter.leading_zeros());
            self.quiet_until = turn_start + next_byte.saturating_mul(period).div_ceil(cells);
            self.worked_at = now;
        } else {
            self.reader.shifter = 0;
        }
    }

    /// A9 is the value for the latch that A10 to A12 number.
    #[inline]
    fn touch(&mut self, address: u32, write_protect: bool, now: Clock) {
        let latch = 1 << (address >> 10 & 7);
        let latches =
            if address & 0x200 == 0 { self.latches & !latch } else { self.latches | latch };
        if latches != self.latches || now >= self.quiet_until {
            self.catch_up(write_protect, now);
            self.set_latches(latches, now);
        }
    }

    fn set_latches(&mut self, latches: u8, now: Clock) {
        let changed = std::mem::replace(&mut self.latches, latches) ^ latches;
        if changed != 0 {
            self.quiet_until = 0;
        }
        if changed & Q7 != 0 {
            self.writer = Writer::default();
        }
        if let Some(number) = self.enabled_drive().filter(|_| changed & latches & STROBE != 0) {
            let register = self.drive_register();
            self.drives[number].command(register, now);
            if self.drives[number].is_spinning(now) {
                self.worked_at = now;
            }
        }
    }

    #[inline]
    pub fn read(&mut self, address: u32, write_protect: bool, now: Clock) -> u8 {
        self.touch(address, write_protect, now);
        let is_enabled = self.latches & ENABLE != 0;
        match self.latches & (Q6 | Q7) {
            0 if is_enabled => std::mem::take(&mut self.reader.byte),
            Q6 => {
                let sense =
                    |it: usize| self.drives[it].sense(self.drive_register(), write_protect, now);
                let sense = self.enabled_drive().is_none_or(sense);
                u8::from(sense) << 7 | u8::from(is_enabled) << 5 | self.mode & 0x1F
            }
            Q7 => {
                // With no disk turning, the bytes go nowhere.
                let is_turning =
                    self.enabled_drive().is_some_and(|it| self.drives[it].is_spinning(now));
                let is_ready = self.writer.buffer.is_none() || !is_turning;
                u8::from(is_ready) << 7 | u8::from(!self.writer.underrun) << 6 | 0x3F
            }
            _ => 0xFF,
        }
    }

    pub fn write(&mut self, address: u32, value: u8, write_protect: bool, now: Clock) {
        self.touch(address, write_protect, now);
        if self.latches & (Q6 | Q7 | ENABLE) == Q6 | Q7 | ENABLE {
            (self.writer.buffer, self.worked_at) = (Some(value), now);
        } else if self.latches & (Q6 | Q7) == Q6 | Q7 {
            self.mode = value;
        }
    }
}
