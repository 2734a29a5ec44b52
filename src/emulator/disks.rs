//! The command `disk`.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::{
    drives::{find, insert},
    kept_disks::EarlierCopy,
    notices::Reply,
    play::Play,
    runner::Runner,
    sides::{self, DiskChange},
    undo::Undo,
};
use crate::{
    command::DiskCommand,
    machine::{Action, Drive},
    media::{Medium, text},
    open::{Options, Source},
    store::{self, Identity},
    system::{Content, Found, Rank, Reading},
};

/// The user's own disk is named by its file and volume, and one built for a program by its purpose.
pub fn name(play: &Play, drive: Drive) -> String {
    let identity = play.session().disks.get(&drive);
    let title = identity.map(Identity::title).unwrap_or_default();
    let mut own = play.opened.sides.iter().map(|side| &side.identity).chain([&play.session().game]);
    let is_users = play.opened.inserted.contains_key(&drive)
        || own.any(|it| Some(it.digest()) == identity.map(Identity::digest));
    let volume = || Some(play.system.launcher()?.read_volume(&play.disk(drive).ok()?).ok()?.name);
    match (drive, is_users) {
        (_, false) if title.ends_with(" System") => "The system's files".into(),
        (Drive::HardDisk(_), false) => "The program's files".into(),
        _ => match volume().map(|name| text::printable(&name)).filter(|name| !name.is_empty()) {
            Some(volume) if is_users && !title.eq_ignore_ascii_case(&volume) => {
                format!("{title}: “{volume}”")
            }
            Some(volume) => format!("“{volume}”"),
            None if title.is_empty() => "A disk with no name".into(),
            None => title,
        },
    }
}

fn next_disk(runner: &mut Runner, options: &Options) -> Result<()> {
    match sides::next_disk(runner.play).context("no other disk came with this one")? {
        DiskChange::Insert(side, drive) => {
            let (part, name) = (side.part, side.name.clone());
            let origin = runner.play.opened.origin.clone().context("no file is open")?;
            let source = Source::read(&options.store, origin)?.with_companions();
            ensure!(part < source.found.len(), "{}: {name} is no longer there", source.name());
            insert(runner, options, &source, part, Some(drive))?;
            runner.notices.confirm(format!("Put in {name}"));
        }
        DiskChange::TurnOver(drive) => flip(runner, drive)?,
        DiskChange::PushBack(drive) => {
            runner.observers.kept_disks.keep(runner.play, drive, runner.notices)?;
            runner.play.apply(Action::Insert(drive, runner.play.disk(drive)?))?;
            runner.notices.confirm("Put the disk back");
        }
    }
    Ok(())
}

pub fn execute(
    runner: &mut Runner,
    options: &Options,
    undo: &mut Undo,
    command: &DiskCommand,
) -> Result<Reply> {
    match *command {
        DiskCommand::Insert { ref file, drive } => {
            let (source, part) = find(options, file, Medium::is_disk, "disk")?;
            insert(runner, options, &source, part, drive)?;
        }
        DiskCommand::Eject { drive } => {
            runner.play.disk(drive)?;
            runner.observers.kept_disks.keep(runner.play, drive, runner.notices)?;
            runner.play.apply(Action::Eject(drive))?;
            runner.play.session_mut().disks.remove(&drive);
            runner.play.opened.inserted.remove(&drive);
            runner.notices.confirm("Took the disk out");
        }
        DiskCommand::Flip { drive } => flip(runner, drive)?,
        DiskCommand::Save { ref file, drive } => {
            let (name, bytes) = (store::name(file), image(runner.play, drive, file)?);
            undo.overwrite(&*options.store, file, &bytes)?;
            runner.notices.confirm(format!("Saved {name}"));
        }
        DiskCommand::Next => next_disk(runner, options)?,
        DiskCommand::Earlier => {
            return Ok(earlier_copies(runner).iter().map(EarlierCopy::line).collect());
        }
        DiskCommand::Restore { copy } => restore(runner, copy)?,
    }
    Ok(Reply::new())
}

fn flip(runner: &mut Runner, drive: Drive) -> Result<()> {
    let turned = runner.play.disk(drive)?.turned_over().with_context(|| {
        format!(
            "the disk in {drive} has no other side to turn to; `disk insert` takes another file"
        )
    })?;
    runner.play.apply(Action::Insert(drive, turned))?;
    runner.notices.confirm("Turned the disk over");
    Ok(())
}

/// What `disk save` writes to `file`.
fn image(play: &Play, drive: Drive, file: &Path) -> Result<Vec<u8>> {
    let (name, extension) = (store::name(file), store::extension(file));
    match play.disk(drive) {
        Ok(Medium::Floppy(disk)) => {
            let own = disk.extension();
            ensure!(extension == own, "{name}: a disk's name must end in .{own}");
            Ok(disk.to_file())
        }
        Ok(Medium::HardDisk(disk)) => Ok(disk.to_vec()),
        Ok(_) => unreachable!("a drive for disks holds a disk"),
        Err(empty) => former_floppy(play, drive, &extension).context(name)?.ok_or(empty),
    }
}

/// The first release put a program's files on a floppy in drive 1, and scripts save them from
/// there. They are now on the first hard disk, so that floppy is built on demand.
fn former_floppy(play: &Play, drive: Drive, extension: &str) -> Result<Option<Vec<u8>>> {
    let (Drive::Floppy(1), Some(launcher), Ok(disk)) =
        (drive, play.system.launcher(), play.disk(Drive::HardDisk(0)))
    else {
        return Ok(None);
    };
    let volume = launcher.read_volume(&disk)?;
    let reading = Reading::new("disk", Content::Files(volume.files));
    let found = Found::new(&volume.name, Some(play.system), Rank::Program, reading);
    Ok(play.system.convert(&found, extension)?.map(|written| written.bytes))
}

/// Puts an earlier copy in its drive, and makes it the kept one. The one that it replaces becomes
/// an earlier copy in its turn.
fn restore(runner: &mut Runner, number: Option<usize>) -> Result<()> {
    let copies = earlier_copies(runner);
    let copy = match number {
        Some(number) => copies.iter().find(|copy| copy.number == number),
        None => copies.last(),
    };
    let EarlierCopy { drive, file, .. } =
        copy.context("there is no such earlier copy; `disk earlier` lists them")?;
    let Runner { play, observers, notices } = runner;
    observers.kept_disks.keep_settled(play, notices)?;
    let kept = observers.kept_disks.copy_of(play, *drive)?;
    let disk = kept.read(file, &play.disk(*drive)?)?;
    kept.update(&disk, &disk)?;
    play.apply(Action::Insert(*drive, disk))?;
    observers.kept_disks.follow_drive(play, *drive);
    notices.confirm(format!("The earlier disk is back in {drive}"));
    Ok(())
}

fn earlier_copies(runner: &Runner) -> Vec<EarlierCopy> {
    runner.observers.kept_disks.earlier_copies(runner.play)
}
