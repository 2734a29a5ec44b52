//! Tells the host when the machine is booting or loading, so that it can run at full speed, and
//! when a disk has been written. Emulation depends on none of this.

use serde::{Deserialize, Serialize};

use super::{
    APPLE_ROMS, Macintosh,
    clock::{Clock, SECOND},
};
use crate::{
    machine::{Drive, Output},
    systems::macintosh::globals::CUR_AP_NAME,
};

/// Loading does not count until the sound has stopped for this many frames.
const SILENCE_FRAMES: u8 = 30;
/// A disk that has been left alone for this long is no longer being worked on.
const IDLE_TIME: Clock = SECOND / 2;
/// A boot is over when an application runs and has left the disks alone for this long.
const BOOT_IDLE_TIME: Clock = 3 * SECOND;
/// The limit for a boot that never starts an application.
const MAX_BOOT: Clock = 60 * SECOND;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Activity {
    /// Frames until the last sound counts as over.
    sounding: u8,
    /// When the boot that is under way began.
    boot_start: Option<Clock>,
}

impl Activity {
    /// A key press ends the boot, since the user must have something to look at.
    pub fn end_boot(&mut self) {
        self.boot_start = None;
    }
}

impl Macintosh {
    /// Only Apple's ROMs boot a system.
    pub(super) fn begin_boot(&mut self) {
        let rom = self.board.memory.rom_image();
        let boots = APPLE_ROMS.iter().any(|(sum, ..)| rom.starts_with(&sum.to_be_bytes()));
        self.board.chips.activity.boot_start = boots.then(|| self.board.now());
    }

    /// At the end of each frame.
    pub(super) fn follow_activity(&mut self) {
        let now = self.board.now();
        let is_resting =
            self.has_application() && now.saturating_sub(self.worked_at()) > BOOT_IDLE_TIME;
        let chips = &mut self.board.chips;
        chips.activity.sounding = match chips.sound.is_audible() {
            true => SILENCE_FRAMES,
            false => chips.activity.sounding.saturating_sub(1),
        };
        let is_over = |start: &mut Clock| is_resting || now.saturating_sub(*start) > MAX_BOOT;
        chips.activity.boot_start.take_if(is_over);
    }

    pub(super) fn report_writes(&mut self) {
        let (rested, chips) = (self.board.now().saturating_sub(IDLE_TIME), &mut self.board.chips);
        let floppies_rest = chips.iwm.worked_at < rested;
        for (number, drive) in (0..).zip(&mut chips.iwm.drives) {
            if (floppies_rest || drive.is_ejected()) && std::mem::take(&mut drive.unsaved) {
                self.outputs.push_back(Output::DiskWritten(Drive::Floppy(number)));
            }
        }
        for (number, unit) in (0..).zip(&mut chips.hard_disks.units) {
            if unit.written_at.take_if(|time| *time < rested).is_some() {
                self.outputs.push_back(Output::DiskWritten(Drive::HardDisk(number)));
            }
        }
    }

    /// Loading does not count while music plays. A boot counts in spite of its beep.
    pub(super) fn is_booting_or_loading(&self) -> bool {
        let (chips, now) = (&self.board.chips, self.board.now());
        let (drives, units) = (&chips.iwm.drives, &chips.hard_disks.units);
        let has_disk =
            drives.iter().any(|it| it.has_disk(now)) || units.iter().any(|it| it.disk.is_some());
        let is_booting = chips.activity.boot_start.is_some() && has_disk;
        let is_loading = now.saturating_sub(chips.iwm.worked_at) < IDLE_TIME
            && drives.iter().any(|drive| drive.is_spinning(now));
        let is_silent = chips.activity.sounding == 0;
        !chips.switches.slow_load
            && (is_booting && (is_silent || !self.has_application()) || is_loading && is_silent)
    }

    /// After a restart the last application's name lingers, until the ROM clears memory.
    fn has_application(&self) -> bool {
        let chips = &self.board.chips;
        (1..32).contains(&self.board.memory.ram()[CUR_AP_NAME as usize])
            && chips.activity.boot_start.is_none_or(|start| self.worked_at() > start)
    }

    fn worked_at(&self) -> Clock {
        self.board.chips.iwm.worked_at.max(self.board.chips.hard_disks.worked_at)
    }
}
