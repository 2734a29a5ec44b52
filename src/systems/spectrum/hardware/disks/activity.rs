//! Whether a program is waiting for its disk, so that the host can run it at full speed.

use serde::{Deserialize, Serialize};

use super::DRIVES;
use crate::{audio::Sample, chips::floppy_drive::FloppyDrive};

/// Longer than either ROM takes to start reading the disk after a reset.
const STARTING_FRAMES: u16 = 300;
/// +3DOS gives a motor a second to come up to speed.
const SPIN_UP_FRAMES: u16 = 60;
/// The drive counts as working through pauses of this many frames.
const PAUSE_FRAMES: u16 = 15;
/// A program that loads while it plays music is left to play, until it has been silent this long.
const SILENCE_FRAMES: u16 = 50;
const AUDIBLE: u16 = 200;
/// A program that keeps reading one cylinder for longer is only watching for another disk.
const MAX_FRAMES_ON_A_CYLINDER: u16 = 250;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Activity {
    /// A sector has been read or written in this frame.
    pub has_worked: bool,
    /// These two count the frames that are left.
    working: u16,
    sounding: u16,
    frames_on_cylinder: u16,
    /// At the end of the last frame, the cylinder of each disk that was turning.
    turning: [Option<u8>; DRIVES],
}

impl Activity {
    pub fn expect_start(&mut self) {
        self.working = STARTING_FRAMES;
    }

    pub fn is_busy(&self) -> bool {
        self.working > 0 && self.sounding == 0 && self.frames_on_cylinder < MAX_FRAMES_ON_A_CYLINDER
    }

    pub fn end_frame(&mut self, drives: &[FloppyDrive; DRIVES], sound: &[Sample]) {
        let turning = drives.each_ref().map(|drive| drive.is_ready().then(|| drive.cylinder()));
        let before = std::mem::replace(&mut self.turning, turning);
        let has_worked = std::mem::take(&mut self.has_worked);
        (self.working, self.sounding) =
            (self.working.saturating_sub(1), self.sounding.saturating_sub(1));
        if turning == [None; DRIVES] {
            return;
        } else if before == [None; DRIVES] {
            (self.working, self.frames_on_cylinder) = (self.working.max(SPIN_UP_FRAMES), 0);
        } else if turning != before {
            (self.working, self.frames_on_cylinder) = (self.working.max(PAUSE_FRAMES), 0);
        } else if has_worked {
            self.working = PAUSE_FRAMES;
            self.frames_on_cylinder = self.frames_on_cylinder.saturating_add(1);
        }
        if self.working > 0 && sound.iter().any(|[left, _]| left.unsigned_abs() > AUDIBLE) {
            self.sounding = SILENCE_FRAMES;
        }
    }
}
