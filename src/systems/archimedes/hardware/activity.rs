//! Whether the machine is starting or loading, so that the host can run it at full speed.

use serde::{Deserialize, Serialize};

use super::{board::Chips, controls::SHIFT, memory::Memory, pointer};

/// More than the self-test and the clearing of 4 MB take.
const MAX_DARK_FRAMES: u16 = 600;
/// From RISC OS's first picture to its finished desktop, with some to spare.
const DESKTOP_FRAMES: u16 = 550;
/// The drive counts as working through pauses of this many frames.
const LOADING_FRAMES: u16 = 10;
/// Loading does not count until the sound has stopped for this many frames.
const SILENCE_FRAMES: u16 = 50;

/// Each count is of the frames that are left.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Activity {
    /// Until video DMA is turned on after a reset.
    dark: u16,
    /// From then until RISC OS's desktop is up, or it turns to the disc.
    starting: u16,
    loading: u16,
    sounding: u16,
    /// Shift is being held through the start, which runs a disc's boot file.
    pub holds_shift: bool,
}

impl Activity {
    pub fn restart(&mut self) {
        *self = Self { dark: MAX_DARK_FRAMES, holds_shift: self.holds_shift, ..Self::default() };
    }

    /// A program that loads while it plays music is left to play.
    pub fn is_busy(&self) -> bool {
        self.is_booting() || (self.loading > 0 && !self.is_sounding())
    }

    pub fn is_booting(&self) -> bool {
        self.dark > 0 || self.starting > 0
    }

    pub fn is_sounding(&self) -> bool {
        self.sounding > 0
    }
}

impl Chips {
    /// Called once a frame.
    pub fn follow_activity(&mut self, memory: &Memory) {
        let activity = &mut self.activity;
        let Activity { dark, starting, loading, sounding, .. } = activity;
        for frames in [&mut *dark, starting, loading, sounding] {
            *frames = frames.saturating_sub(1);
        }
        if *dark > 0 && self.memc.control.has_video_dma() {
            (*dark, *starting) = (0, DESKTOP_FRAMES * u16::from(pointer::is_risc_os(memory)));
        }
        if self.floppy.is_working() {
            *loading = LOADING_FRAMES;
        }
        if std::mem::take(&mut self.floppy.has_moved_data) {
            *starting = 0;
        }
        if self.vidc.sound.is_audible() {
            *sounding = SILENCE_FRAMES;
        }
        if (*dark, *starting) == (0, 0) && std::mem::take(&mut activity.holds_shift) {
            self.keyboard.set_key(SHIFT, false);
        }
    }
}
