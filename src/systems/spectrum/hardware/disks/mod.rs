//! The disk drives of the +3 and the Pentagon, and their controllers. They catch up when one of
//! their ports is used, and at the end of each frame.

mod activity;
mod beta;
mod machine;

use serde::{Deserialize, Serialize};

use self::{activity::Activity, beta::BetaInterface};
use super::Model;
use crate::{
    audio::Sample,
    chips::{
        floppy_drive::{FloppyDrive, Side},
        upd765::Upd765,
    },
    media::{
        Blob,
        track::{TURN, Track},
    },
    systems::spectrum::formats::{
        disk::{Disk, MAX_CYLINDERS, Shape},
        snapshot::Beta,
    },
};

pub const DRIVES: usize = 2;
/// A 40-track drive's head goes this far. TR-DOS tells the kinds of drive apart by it.
const CYLINDERS_OF_40: usize = 43;
const CYLINDERS_OF_80: usize = 84;
/// In T-states for each 10,000 microseconds.
const PLUS_3_CLOCK: u64 = Model::Plus3.design().timing.per_second as u64 / 100;
const PENTAGON_CLOCK: u64 = Model::Pentagon.design().timing.per_second as u64 / 100;
/// About the time of the gap between two sectors, in microseconds.
const MIN_WAIT: u64 = 2000;
/// Some years, and far from any overflow.
const MAX_T_STATES: u64 = 1 << 50;

#[derive(Clone, Serialize, Deserialize)]
enum Controller {
    Plus3(Upd765),
    Beta(BetaInterface),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Disks {
    controller: Controller,
    drives: [FloppyDrive; DRIVES],
    shapes: [Option<Shape>; DRIVES],
    /// From power-on to the start of this frame, and the waits that have been skipped.
    t_states: u64,
    activity: Activity,
    /// How many of a capture's media are the tracks of each disk.
    track_counts: [usize; DRIVES],
}

impl Disks {
    /// `None` for a model that has none.
    pub fn of(model: Model) -> Option<Box<Self>> {
        let controller = match model {
            Model::Plus3 => Controller::Plus3(Upd765::without_dma()),
            Model::Pentagon => Controller::Beta(BetaInterface::default()),
            _ => return None,
        };
        let (drives, shapes, t_states, activity, track_counts) = Default::default();
        let mut disks = Self { controller, drives, shapes, t_states, activity, track_counts };
        disks.restart(Beta::default(), 0);
        Some(Box::new(disks))
    }

    fn microseconds(&self, time: u32) -> u64 {
        let scaled = (self.t_states + u64::from(time)) * 10_000;
        match self.controller {
            Controller::Plus3(_) => scaled / PLUS_3_CLOCK,
            Controller::Beta(_) => scaled / PENTAGON_CLOCK,
        }
    }

    /// Runs the controller up to `time`, and returns that time in microseconds.
    fn catch_up(&mut self, time: u32) -> u64 {
        let now = self.microseconds(time);
        self.activity.has_worked |= match &mut self.controller {
            Controller::Plus3(chip) => {
                while chip.due().is_some_and(|due| due <= now) {
                    chip.advance(&mut self.drives);
                }
                chip.is_transferring()
            }
            Controller::Beta(beta) => beta.catch_up(now, &mut self.drives),
        };
        now
    }

    /// Aborts any command, and puts the heads where the controller's registers say that they are.
    pub fn restart(&mut self, registers: Beta, time: u32) {
        let now = self.catch_up(time);
        self.activity = Activity::default();
        for drive in &mut self.drives {
            (drive.is_selected, drive.motor_is_on) = (true, false);
            drive.place_head(0);
        }
        match &mut self.controller {
            Controller::Plus3(chip) => *chip = Upd765::without_dma(),
            Controller::Beta(beta) => {
                *beta = BetaInterface::holding(registers, now, &mut self.drives)
            }
        }
    }

    /// `None` where the controller does not answer. The +3 has its status at 2FFD and its data at
    /// 3FFD.
    pub fn read(&mut self, port: u16, time: u32, in_trdos: bool) -> Option<u8> {
        let now = self.answers(port, in_trdos).then(|| self.catch_up(time))?;
        Some(match &mut self.controller {
            Controller::Plus3(chip) if port & 0x1000 == 0 => chip.main_status(),
            Controller::Plus3(chip) => chip.read_data(),
            Controller::Beta(beta) => beta.read(port, now, &self.drives),
        })
    }

    pub fn write(&mut self, port: u16, value: u8, time: u32, in_trdos: bool) {
        let Some(now) = self.answers(port, in_trdos).then(|| self.catch_up(time)) else { return };
        match &mut self.controller {
            Controller::Plus3(_) if port & 0x1000 == 0 => {}
            Controller::Plus3(chip) => chip.write_data(value, now, &self.drives),
            Controller::Beta(beta) => beta.write(port, value, now, &mut self.drives),
        }
    }

    /// Advances the disk to the sector that the program is waiting for. Many of the +3's images have
    /// their sectors in an order that costs +3DOS a whole turn for each.
    pub fn skip_to_sector(&mut self, time: u32) {
        let Controller::Plus3(chip) = &self.controller else { return };
        if let Some(due) = chip.next_data() {
            let wait = due.saturating_sub(self.microseconds(time) + MIN_WAIT);
            self.t_states += wait.min(2 * TURN) * PLUS_3_CLOCK / 10_000;
        }
    }

    fn answers(&self, port: u16, in_trdos: bool) -> bool {
        match self.controller {
            Controller::Plus3(_) => port & 0xE002 == 0x2000,
            Controller::Beta(_) => in_trdos && port & 3 == 3,
        }
    }

    /// Bit 3 runs the motors of both of the +3's drives.
    pub fn set_port_1ffd(&mut self, value: u8, time: u32) {
        if let Controller::Plus3(_) = self.controller {
            self.catch_up(time);
            self.drives.iter_mut().for_each(|drive| drive.motor_is_on = value & 0x08 != 0);
        }
    }

    /// For a snapshot.
    pub fn beta(&self, is_paged: bool) -> Option<Beta> {
        let Controller::Beta(beta) = &self.controller else { return None };
        Some(beta.registers(is_paged))
    }

    /// The drive takes its numbers of heads and cylinders from the disk.
    fn change_disk(&mut self, number: usize, disk: Option<&Disk>, time: u32) {
        self.catch_up(time);
        let drive = &mut self.drives[number];
        drive.change_disk(disk.map(|disk| disk.tracks().into()));
        self.shapes[number] = disk.map(|disk| disk.shape);
        let Some(disk @ &Disk { shape, .. }) = disk else { return };
        drive.only_side = match shape {
            Shape { is_turned_over: true, .. } => Some(Side::Upper),
            Shape { is_two_sided: false, .. } if shape.is_for_plus3() => Some(Side::Lower),
            _ => None,
        };
        let is_40_track = !shape.is_for_plus3() && disk.cylinders() <= CYLINDERS_OF_40;
        let cylinders = if is_40_track { CYLINDERS_OF_40 } else { CYLINDERS_OF_80 };
        drive.last_cylinder = Some((cylinders.max(disk.cylinders()) - 1) as u8);
        drive.place_head(drive.cylinder());
    }

    /// The disk in a drive, with all that has been written to it.
    pub fn disk(&self, number: usize) -> Option<Disk> {
        let (shape, tracks) = ((*self.shapes.get(number)?)?, self.drives[number].tracks.clone()?);
        let has_upper_side =
            tracks.iter().skip(1).step_by(2).any(|it| it.sectors().next().is_some());
        Some(Disk::new(
            Shape { is_two_sided: shape.is_two_sided || has_upper_side, ..shape },
            tracks,
        ))
    }

    pub fn end_frame(&mut self, length: u32, sound: &[Sample]) {
        self.catch_up(length);
        self.t_states += u64::from(length);
        self.activity.end_frame(&self.drives, sound);
    }

    /// Whether the program is waiting for a disk, and is making no sound.
    pub fn is_busy(&self) -> bool {
        self.activity.is_busy()
    }

    /// Adds the tracks to a capture's media, and returns a copy without them.
    pub fn capture(&self, media: &mut Vec<Blob>) -> Box<Self> {
        let mut copy = Box::new(self.clone());
        for (drive, count) in copy.drives.iter_mut().zip(&mut copy.track_counts) {
            let tracks = drive.tracks.take().unwrap_or_default();
            media.extend(tracks.iter().map(|track| track.blob().clone()));
            *count = tracks.len();
        }
        copy
    }

    /// Takes the tracks back from the end of a capture's media. `None` if anything does not fit.
    pub fn restore(&mut self, model: Model, media: &mut &[Blob]) -> Option<()> {
        let counts = std::mem::take(&mut self.track_counts);
        for ((drive, shape), count) in self.drives.iter_mut().zip(self.shapes).zip(counts).rev() {
            let blobs = media.split_off(media.len().checked_sub(count)?..)?;
            let tracks: Option<Vec<_>> = blobs.iter().cloned().map(Track::from_blob).collect();
            let reach = drive.cylinder().max(drive.last_cylinder.unwrap_or_default());
            let fits = count <= 2 * MAX_CYLINDERS && usize::from(reach) < MAX_CYLINDERS;
            drive.tracks = shape.and(Some(tracks.filter(|_| fits)?));
        }
        let due = match (&self.controller, model) {
            (Controller::Plus3(chip), Model::Plus3) => chip.due(),
            (Controller::Beta(beta), Model::Pentagon) => beta.due(),
            _ => return None,
        };
        let is_in_time = || due.is_none_or(|due| due >= self.microseconds(0));
        (self.t_states < MAX_T_STATES && is_in_time()).then_some(())
    }
}
