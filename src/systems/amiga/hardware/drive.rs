//! A floppy drive, and the disk in it.
//!
//! Source: the Amiga Hardware Reference Manual. Not emulated: the time that the head takes to step
//! and settle.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::clock::{Clock, MILLISECOND};
use crate::{
    media::Blob,
    systems::amiga::formats::disk::{Disk, MAX_TRACKS, mfm},
};

// What CIA B's port B tells the drives. All are active low.
const STEP: u8 = 0x01;
const INWARDS: u8 = 0x02;
const UPPER_SIDE: u8 = 0x04;
const SELECT_0: u8 = 0x08;
const MOTOR: u8 = 0x80;

// What the selected drive tells CIA A's port A. All are active low.
const CHANGED: u8 = 0x04;
const PROTECTED: u8 = 0x08;
const TRACK_0: u8 = 0x10;
const READY: u8 = 0x20;
pub const STATUS_LINES: u8 = CHANGED | PROTECTED | TRACK_0 | READY;

const SPIN_UP: Clock = 360 * MILLISECOND;
/// Programs have to see the drive empty between two disks.
const SWAP: Clock = 1500 * MILLISECOND;
/// A system looks at each drive more often than this: AROS every 2.5 seconds, Kickstart every half.
const WATCH: Clock = 4000 * MILLISECOND;
/// A drive that is being watched stays empty until that is noticed, but no longer than this.
const MAX_SWAP: Clock = 8000 * MILLISECOND;
/// Having noticed, a system takes the head to track 0. A disk would pass unseen during those steps.
const RECALIBRATION: Clock = 1000 * MILLISECOND;
/// A write is reported once no other has followed it for this long.
const WRITE_PAUSE: Clock = 500 * MILLISECOND;

/// A disk, with what has been written to it kept as the cells that were written.
#[derive(Clone)]
pub struct Floppy {
    original: Disk,
    tracks: BTreeMap<usize, Blob>,
    /// The cells of the last original track that was read.
    coded: (Option<usize>, Vec<u8>),
}

impl Floppy {
    pub fn new(disk: &Disk) -> Self {
        let tracks = disk.raw_tracks().map(|(track, cells)| (track, cells.clone()));
        let tracks = tracks.filter(|(_, cells)| !cells.is_empty()).collect();
        Self { original: disk.clone(), tracks, coded: (None, Vec::new()) }
    }

    pub fn to_disk(&self) -> Disk {
        self.original.with_tracks(self.tracks.iter().map(|(&track, cells)| (track, cells)))
    }

    /// Adds the sectors and then each written track to `blobs`, and returns those tracks' numbers.
    pub fn store(&self, blobs: &mut Vec<Blob>) -> Vec<usize> {
        blobs.push(self.original.sectors.clone());
        blobs.extend(self.tracks.values().cloned());
        self.tracks.keys().copied().collect()
    }

    pub fn load(tracks: &[usize], blobs: &mut impl Iterator<Item = Blob>) -> Option<Self> {
        let mut floppy = Self::new(&Disk::from_sectors(blobs.next()?).ok()?);
        for &track in tracks {
            let cells =
                blobs.next().filter(|cells| (1..=2 * mfm::MAX_TURN_BYTES).contains(&cells.len()));
            floppy.tracks.insert(track, cells?);
        }
        Some(floppy)
    }

    pub fn cells(&mut self, track: usize) -> &[u8] {
        if let Some(cells) = self.tracks.get(&track) {
            return cells;
        }
        if self.coded.0.replace(track) != Some(track) {
            self.original.read_track(track, &mut self.coded.1);
        }
        &self.coded.1
    }

    fn cells_mut(&mut self, track: usize) -> &mut [u8] {
        Arc::make_mut(self.tracks.entry(track).or_insert_with(|| {
            let mut cells = Vec::new();
            self.original.read_track(track, &mut cells);
            cells.into()
        }))
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Drive {
    #[serde(skip)]
    pub floppy: Option<Floppy>,
    pub selected: bool,
    /// When the motor reaches its speed, if it is on.
    ready_at: Option<Clock>,
    cylinder: u8,
    upper_side: bool,
    /// Cleared when a disk is taken out, and set by a step with one in.
    disk_seen: bool,
    empty_until: Clock,
    /// While the drive waits to be found empty, when its disk was taken out.
    #[serde(default)]
    emptied_at: Option<Clock>,
    /// Until when it counts as being watched.
    #[serde(default)]
    watched_until: Clock,
    /// Whether it has been selected an odd number of times since its motor stopped.
    #[serde(default)]
    odd_selection: bool,
    report_write_at: Option<Clock>,
}

impl Drive {
    /// A system that is busy with another drive may put off its look at this one.
    pub fn change_disk(&mut self, floppy: Option<Floppy>, clock: Clock, others_work: bool) {
        if self.floppy.is_some() {
            let is_watched = others_work || clock < self.watched_until;
            self.empty_until = clock + if is_watched { MAX_SWAP } else { SWAP };
            self.emptied_at = is_watched.then_some(clock);
        }
        (self.floppy, self.disk_seen, self.report_write_at) = (floppy, false, None);
    }

    pub fn reset(&mut self) {
        (self.selected, self.ready_at, self.empty_until) = (false, None, 0);
        (self.emptied_at, self.watched_until) = (None, 0);
    }

    fn has_disk(&self, clock: Clock) -> bool {
        self.floppy.is_some() && clock >= self.empty_until
    }

    pub fn motor_is_on(&self) -> bool {
        self.ready_at.is_some()
    }

    /// Whether cells are passing between this drive and Paula.
    pub fn is_on_line(&self, clock: Clock) -> bool {
        self.selected && self.motor_is_on() && self.has_disk(clock)
    }

    pub fn track(&self) -> usize {
        2 * usize::from(self.cylinder) + usize::from(self.upper_side)
    }

    /// Follows a change of the control lines. Returns whether the head moved over a turning disk.
    pub fn control(&mut self, number: usize, before: u8, lines: u8, clock: Clock) -> bool {
        let was_selected = std::mem::replace(&mut self.selected, lines & SELECT_0 << number == 0);
        self.upper_side = lines & UPPER_SIDE == 0;
        // The motor line is latched as the drive is selected, and may change in the same write.
        if self.selected && !was_selected {
            self.watched_until = clock + WATCH;
            let on = before & lines & MOTOR == 0;
            self.odd_selection = !self.motor_is_on() && !self.odd_selection;
            self.ready_at = on.then(|| self.ready_at.unwrap_or(clock + SPIN_UP));
        }
        let steps = was_selected && !before & lines & STEP != 0;
        if steps {
            let direction = if lines & INWARDS == 0 { 1 } else { -1 };
            self.cylinder =
                self.cylinder.saturating_add_signed(direction).min(MAX_TRACKS as u8 / 2 - 1);
            self.disk_seen = self.has_disk(clock);
            // A system moves the head with the motor off only if it knows that the drive is empty.
            if let Some(emptied_at) = self.emptied_at.take_if(|_| self.ready_at.is_none()) {
                let soonest = emptied_at.saturating_add(SWAP).max(clock + RECALIBRATION);
                self.empty_until = self.empty_until.min(soonest);
            }
        }
        steps && self.motor_is_on() && self.disk_seen
    }

    /// The status lines that this drive pulls low while it is selected.
    pub fn status(&self, number: usize, write_protected: bool, clock: Clock) -> u8 {
        // With its motor off an external drive sends its identity on the ready line: for an 880K
        // drive, 32 bits that are all the same. The internal drive has none. With a high-density
        // disk in it, any drive sends bits that alternate.
        let is_high = self.floppy.as_ref().is_some_and(|floppy| floppy.original.is_high_density());
        let identity = if is_high { !self.odd_selection } else { number > 0 };
        let ready = self.ready_at.map_or(identity, |at| clock >= at && self.has_disk(clock));
        let lines = [
            (!self.disk_seen, CHANGED),
            (write_protected || !self.has_disk(clock), PROTECTED),
            (self.cylinder == 0, TRACK_0),
            (ready, READY),
        ];
        lines.iter().map(|&(active, line)| u8::from(active) * line).sum()
    }

    /// One turn of the track under the head.
    pub fn cells(&mut self) -> &[u8] {
        let track = self.track();
        self.floppy.as_mut().map_or(&[0], |floppy| floppy.cells(track))
    }

    pub fn cells_to_write(&mut self, clock: Clock) -> Option<&mut [u8]> {
        let track = self.track();
        self.report_write_at = Some(clock + WRITE_PAUSE);
        Some(self.floppy.as_mut()?.cells_mut(track))
    }

    /// True once after each burst of writing.
    pub fn has_finished_writing(&mut self, clock: Clock) -> bool {
        let stopped = !self.motor_is_on();
        self.report_write_at.take_if(|&mut at| stopped || clock >= at).is_some()
    }
}
