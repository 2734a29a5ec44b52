//! A floppy drive, as a controller sees it down the cable.
//!
//! It has the signals that the data sheets of `wd_fdc` and `upd765` expect of a drive. Not emulated:
//! the motor's run-up, and the write-protect tab.

use serde::{Deserialize, Serialize};

use crate::media::track::{Density, ID_BYTES, Sector, TURN, Track};

/// The head meets its stop a little beyond the last cylinder that is formatted.
const CYLINDERS: u8 = 84;
pub const MAX_TRACKS: usize = 2 * CYLINDERS as usize;
/// How long the index hole takes to pass its sensor.
const INDEX_PULSE: u64 = 4000;
/// A disk that has not been written for this long is taken to be finished with.
const WRITING_PAUSE: u64 = 600_000;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct FloppyDrive {
    pub is_selected: bool,
    pub motor_is_on: bool,
    pub upper_side: bool,
    /// A drive with one head reads this side of the disk, whichever is asked for.
    #[serde(default)]
    pub only_side: Option<Side>,
    /// How far the head can go, if not as far as an 80-track drive's.
    #[serde(default)]
    pub last_cylinder: Option<u8>,
    cylinder: u8,
    /// Counts the reads of weak sectors, so that each gives other bytes than the last.
    #[serde(default)]
    weak_reads: u8,
    /// The head has stepped since the disk went in, which clears the "disk changed" line.
    has_stepped: bool,
    written_at: Option<u64>,
    /// By cylinder, then side. A capture holds them among its media.
    #[serde(skip)]
    pub tracks: Option<Vec<Track>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    Lower,
    Upper,
}

/// A sector, as it passes the head.
#[derive(Clone, Copy, Debug)]
pub struct Passing<'a> {
    /// When the ID's last byte has passed.
    pub time: u64,
    /// Counted from the index hole.
    pub index: usize,
    pub sector: Sector<'a>,
}

impl FloppyDrive {
    pub fn change_disk(&mut self, tracks: Option<Vec<Track>>) {
        (self.tracks, self.has_stepped, self.written_at) = (tracks, false, None);
    }

    pub fn disk_has_changed(&self) -> bool {
        self.is_selected && !self.has_stepped
    }

    /// Whether a disk is turning, and the drive is selected.
    pub fn is_ready(&self) -> bool {
        self.is_selected && self.motor_is_on && self.tracks.is_some()
    }

    pub fn cylinder(&self) -> u8 {
        self.cylinder
    }

    pub fn is_at_track_0(&self) -> bool {
        self.is_selected && self.cylinder == 0
    }

    pub fn is_at_index(&self, now: u64) -> bool {
        self.is_ready() && now % TURN < INDEX_PULSE
    }

    pub fn step(&mut self, inwards: bool) {
        if self.is_selected {
            self.place_head(self.cylinder.saturating_add_signed(if inwards { 1 } else { -1 }));
            self.has_stepped = self.tracks.is_some();
        }
    }

    pub fn place_head(&mut self, cylinder: u8) {
        self.cylinder = cylinder.min(self.last_cylinder.unwrap_or(CYLINDERS - 1));
    }

    fn track_number(&self) -> usize {
        let upper = self.only_side.map_or(self.upper_side, |side| side == Side::Upper);
        2 * usize::from(self.cylinder) + usize::from(upper)
    }

    /// The track under the head, if it can be read at this density.
    pub fn track(&self, density: Density) -> Option<&Track> {
        let track = self.tracks.as_ref()?.get(self.track_number())?;
        (self.is_ready() && track.density() == density).then_some(track)
    }

    /// The first sector that is `wanted` among those that start to pass the head from `now` on.
    pub fn find(
        &self,
        now: u64,
        density: Density,
        wanted: impl Fn(Sector) -> bool,
    ) -> Option<Passing<'_>> {
        let sectors = self.track(density)?.layout().enumerate();
        let passing = sectors.map(|(index, (place, sector))| {
            let wait = (place as u64 * density.byte_time() + TURN - now % TURN) % TURN;
            let time = now + wait + ID_BYTES as u64 * density.byte_time();
            Passing { time, index, sector }
        });
        passing.filter(|passing| wanted(passing.sector)).min_by_key(|passing| passing.time)
    }

    /// `length` bytes from the start of the data of the sector that is `index`th from the index hole.
    pub fn read_sector(&mut self, density: Density, index: usize, length: usize) -> Vec<u8> {
        let Some(track) = self.track(density) else { return vec![0; length] };
        let is_weak = track.sectors().nth(index).is_some_and(|sector| sector.readings() > 1);
        let bytes = track.read(index, self.weak_reads.into(), length);
        self.weak_reads = self.weak_reads.wrapping_add(is_weak.into());
        bytes
    }

    pub fn write_track(&mut self, now: u64, track: Track) {
        let (number, is_ready) = (self.track_number(), self.is_ready());
        if let Some(tracks) = self.tracks.as_mut().filter(|_| is_ready) {
            tracks.resize(tracks.len().max(number + 1), Track::default());
            (tracks[number], self.written_at) = (track, Some(now));
        }
    }

    pub fn write_sector(
        &mut self,
        now: u64,
        density: Density,
        index: usize,
        data: &[u8],
        is_deleted: bool,
    ) {
        if let Some(track) =
            self.track(density).and_then(|it| it.with_data(index, data, is_deleted))
        {
            self.write_track(now, track);
        }
    }

    /// True once after each spell of writing.
    pub fn has_finished_writing(&mut self, now: u64) -> bool {
        self.written_at.take_if(|&mut at| now.saturating_sub(at) >= WRITING_PAUSE).is_some()
    }
}

/// When the index hole next reaches its sensor.
pub fn next_index(now: u64) -> u64 {
    (now / TURN + 1) * TURN
}
