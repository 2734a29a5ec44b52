//! Keeping what programs write to their disks, in the data folder.

use std::{collections::BTreeMap, path::PathBuf};

use anyhow::{Context, Result};
use jiff::{Timestamp, tz::TimeZone};

use super::{notices::Notices, play::Play};
use crate::{
    clock::Moment,
    machine::{Action, Drive, Export, Machine},
    media::Medium,
    open::KeptDisk,
    store::{self, DataFolder},
};

/// A guest puts what a program writes on the disk some seconds later. AROS's file system and its
/// floppy driver may each hold it back for over two.
const IDLE_FRAMES: u32 = 320;
const MAX_SETTLING_FRAMES: u32 = 1500;

/// A copy of a disk that was set aside rather than replaced.
pub struct EarlierCopy {
    /// As `disk restore` takes it.
    pub number: usize,
    pub drive: Drive,
    pub file: PathBuf,
    pub set_aside: Timestamp,
}

impl EarlierCopy {
    pub fn line(&self) -> String {
        let when = self.set_aside.to_zoned_datetime(TimeZone::system()).strftime("%F %T");
        format!("{:>3}  {when}  {}  {}", self.number, self.drive, store::name(&self.file))
    }
}

pub struct KeptDisks {
    data: DataFolder,
    /// Each drive's disk as it was when it was inserted or last kept, and when that was.
    seen: BTreeMap<Drive, (Medium, Moment)>,
}

impl KeptDisks {
    pub fn new(data: DataFolder) -> Self {
        Self { data, seen: BTreeMap::new() }
    }

    /// Treats the disks as already kept, so that merely loading an old state replaces no copy.
    pub fn follow(&mut self, play: &Play) {
        self.seen.clear();
        play.session().disks.keys().for_each(|&drive| self.follow_drive(play, drive));
    }

    pub fn follow_drive(&mut self, play: &Play, drive: Drive) {
        let disk = self.data.is_in_use().then(|| play.disk(drive).ok()).flatten();
        self.seen.extend(disk.map(|disk| (drive, (disk, play.machine().now()))));
    }

    /// A disk that was rewound to before it was last kept is treated like that of an old state.
    pub fn follow_rewind(&mut self, play: &Play) {
        for &drive in play.session().disks.keys() {
            if self.seen.get(&drive).is_none_or(|&(_, when)| when > play.machine().now()) {
                self.follow_drive(play, drive);
            }
        }
    }

    /// Brings a disk's copy up to date, if it has been written to.
    pub fn keep(&mut self, play: &Play, drive: Drive, notices: &mut Notices) -> Result<()> {
        self.keep_from(play.machine(), play, drive, notices)
    }

    /// Keeps the disks as they will be once the writes that are under way are done. A track that
    /// is cut off in the middle would be lost whole.
    pub fn keep_settled(&mut self, play: &Play, notices: &mut Notices) -> Result<()> {
        if !self.data.is_in_use() || play.session().disks.is_empty() {
            return Ok(());
        }
        let settled = settle(play.machine());
        let keep = |&drive| self.keep_from(&*settled, play, drive, notices);
        let outcomes: Vec<_> = play.session().disks.keys().map(keep).collect();
        outcomes.into_iter().collect::<Result<()>>()?;
        self.follow(play);
        Ok(())
    }

    /// The earlier copies of all the disks in the drives, oldest first.
    pub fn earlier_copies(&self, play: &Play) -> Vec<EarlierCopy> {
        let mut copies = Vec::new();
        for &drive in play.session().disks.keys() {
            for (_, file) in self.copy_of(play, drive).map(|it| it.earlier()).unwrap_or_default() {
                let set_aside = self.data.store.status(&file).ok().and_then(|it| it.modified);
                copies.push(EarlierCopy {
                    number: 0,
                    drive,
                    file,
                    set_aside: set_aside.unwrap_or_default(),
                });
            }
        }
        copies.sort_by_key(|copy| copy.set_aside);
        (1..).zip(copies).map(|(number, copy)| EarlierCopy { number, ..copy }).collect()
    }

    /// Where the disk in a drive is kept.
    pub fn copy_of(&self, play: &Play, drive: Drive) -> Result<KeptDisk<'static>> {
        let identity = play.session().disks.get(&drive);
        let identity = identity.with_context(|| format!("no disk in {drive} is being kept"))?;
        KeptDisk::of(&self.data, play.system, identity)
            .context("disks are kept only with --data-dir")
    }

    fn keep_from(
        &mut self,
        machine: &dyn Machine,
        play: &Play,
        drive: Drive,
        notices: &mut Notices,
    ) -> Result<()> {
        let Some((parent, _)) = self.seen.get(&drive) else { return Ok(()) };
        let Some(disk) = machine.export(Export::Disk(drive)) else { return Ok(()) };
        let Ok(copy) = self.copy_of(play, drive) else { return Ok(()) };
        if disk.same_disk(parent) {
            return Ok(());
        }
        if let Some(aside) = copy.update(&disk, parent)? {
            notices.warn(format!(
                "the kept disk held writes that the one in {drive} lacks, and is now {}; \
                 `disk restore` brings it back",
                store::name(&aside)
            ));
        }
        self.seen.insert(drive, (disk, play.machine().now()));
        Ok(())
    }
}

/// A copy of the machine that has run on until its drives have been idle for a while.
fn settle(machine: &dyn Machine) -> Box<dyn Machine> {
    let mut machine = machine.fork();
    // Only with this switch on does a machine say that its drives are working.
    _ = machine.apply(&Action::fast_load(true));
    let mut idle = 0;
    for _ in 0..MAX_SETTLING_FRAMES {
        machine.run_frames(1);
        idle = if machine.is_busy() { 0 } else { idle + 1 };
        if idle == IDLE_FRAMES {
            break;
        }
    }
    machine
}
