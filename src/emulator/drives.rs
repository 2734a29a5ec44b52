//! The commands for the tape deck and the disk drives.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::{
    kept_disks::EarlierCopy,
    notices::Reply,
    play::Play,
    runner::Runner,
    sides::{self, DiskChange},
    undo::Undo,
};
use crate::{
    command::{DiskCommand, TapeCommand},
    machine::{Action, DeckCommand, Drive, SavedTape},
    media::{Medium, TapeFile, text},
    open::{KeptDisk, Options, Source},
    store::{self, Identity},
    system::{Content, Found, Rank, Reading},
};

/// Scripts that were written for the first release save a started program's files from here.
const PROGRAMS_FLOPPY: Drive = Drive::Floppy(1);

pub fn tape(
    runner: &mut Runner,
    options: &Options,
    undo: &mut Undo,
    command: &TapeCommand,
) -> Result<Reply> {
    let (action, confirmation) = match command {
        TapeCommand::Play => (Action::Deck(DeckCommand::Play), "Tape playing"),
        TapeCommand::Stop => (Action::Deck(DeckCommand::Stop), "Tape stopped"),
        TapeCommand::Rewind => (Action::Deck(DeckCommand::Seek(0)), "Tape rewound"),
        TapeCommand::Eject => (Action::Eject(Drive::Tape), "Tape ejected"),
        &TapeCommand::Seek(block) => {
            let blocks = runner.play.deck()?.tape.block_count();
            ensure!(block < blocks, "the tape has only {blocks} blocks");
            (Action::Deck(DeckCommand::Seek(block)), "Tape wound")
        }
        TapeCommand::Next => {
            return sides::put_in_next_tape(runner.play, runner.notices).map(|()| Reply::new());
        }
        TapeCommand::Saved(None) => return Ok(list_saves(runner.play)),
        &TapeCommand::Saved(Some(save)) => {
            let SavedTape { files, .. } = saved_tape(runner.play)?;
            let file = files.get(save).context("there is no such save; `tape saved` lists them")?;
            runner.play.apply(Action::Deck(DeckCommand::CueSave(file.blocks.start)))?;
            runner.notices.confirm("That save is the next thing that will be loaded");
            return Ok(Reply::new());
        }
        TapeCommand::Save(file) => {
            let name = store::name(file);
            let bytes = saves_as_file(runner.play, file).with_context(|| name.clone())?;
            undo.overwrite(&*options.store, file, &bytes)?;
            runner.notices.confirm(format!("Saved {name}"));
            return Ok(Reply::new());
        }
        TapeCommand::List => {
            let deck = runner.play.deck()?;
            let names = (0..deck.tape.block_count()).map(|block| deck.tape.block_name(block));
            return Ok(numbered(names, Some(deck.block)));
        }
        TapeCommand::Record(file) => {
            runner.observers.saved_tapes.record_to(file, runner.play)?;
            runner.notices.confirm(format!("SAVE adds to {}", store::name(file)));
            return Ok(Reply::new());
        }
        TapeCommand::Insert(file) => {
            let is_tape = |medium: &Medium| matches!(medium, Medium::Tape(_));
            let (source, part) = find(options, file, is_tape, "tape")?;
            return insert(runner, options, &source, part, None).map(|()| Reply::new());
        }
    };
    runner.play.deck()?;
    runner.play.apply(action)?;
    runner.notices.confirm(confirmation);
    Ok(Reply::new())
}

fn saved_tape(play: &Play) -> Result<SavedTape> {
    play.machine().saved_tape().context("nothing has been saved to tape")
}

fn list_saves(play: &Play) -> Reply {
    let Ok(SavedTape { files, cued, .. }) = saved_tape(play) else { return Reply::new() };
    let line = |file: &TapeFile| match &*file.name {
        "" => file.description(),
        name => format!("{name} ({})", file.description()),
    };
    numbered(files.iter().map(line), files.iter().position(|it| Some(it.blocks.start) == cued))
}

fn saves_as_file(play: &Play, file: &Path) -> Result<Vec<u8>> {
    let reading = Reading::new("tape", Content::Medium(saved_tape(play)?.tape));
    let found = Found::new("saves", Some(play.system), Rank::Program, reading);
    let written = play.system.convert(&found, &store::extension(file))?;
    Ok(written.context("that is not the name of a tape")?.bytes)
}

/// By its file and its volume if it is the user's, and by its use if it was built for a program.
pub fn disk_name(play: &Play, drive: Drive) -> String {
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

fn next_disk(runner: &mut Runner, options: &Options, undo: &mut Undo) -> Result<()> {
    match sides::next_disk(runner.play).context("no other disk came with this one")? {
        DiskChange::Insert(side, drive) => {
            let (part, name) = (side.part, side.name.clone());
            let origin = runner.play.opened.origin.clone().context("no file is open")?;
            let source = Source::read(&options.store, origin)?.with_companions();
            ensure!(part < source.found.len(), "{}: {name} is no longer there", source.name());
            insert(runner, options, &source, part, Some(drive))?;
            runner.notices.confirm(format!("Put in {name}"));
        }
        DiskChange::TurnOver(drive) => {
            _ = disk(runner, options, undo, &DiskCommand::Flip { drive })?
        }
        DiskChange::PushBack(drive) => {
            runner.observers.kept_disks.keep(runner.play, drive, runner.notices)?;
            runner.play.apply(Action::Insert(drive, runner.play.disk(drive)?))?;
            runner.notices.confirm("Put the disk back");
        }
    }
    Ok(())
}

pub fn disk(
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
        DiskCommand::Flip { drive } => {
            let turned = runner.play.disk(drive)?.turned_over().with_context(|| {
                format!("the disk in {drive} has no other side to turn to; `disk insert` takes another file")
            })?;
            runner.play.apply(Action::Insert(drive, turned))?;
            runner.notices.confirm("Turned the disk over");
        }
        DiskCommand::Save { ref file, drive } => {
            let name = store::name(file);
            let bytes = match runner.play.disk(drive) {
                Err(empty) if drive == PROGRAMS_FLOPPY => {
                    hard_disk_as_floppy(runner, file).with_context(|| name.clone())?.ok_or(empty)?
                }
                Err(empty) => return Err(empty),
                Ok(Medium::Floppy(disk)) => {
                    let own = disk.extension();
                    ensure!(
                        store::extension(file) == own,
                        "{name}: a disk's name must end in .{own}"
                    );
                    disk.to_file()
                }
                Ok(Medium::HardDisk(disk)) => disk.to_vec(),
                _ => unreachable!("a drive for disks holds a disk"),
            };
            undo.overwrite(&*options.store, file, &bytes)?;
            runner.notices.confirm(format!("Saved {name}"));
        }
        DiskCommand::Next => next_disk(runner, options, undo)?,
        DiskCommand::Earlier => {
            return Ok(earlier_copies(runner).iter().map(EarlierCopy::line).collect());
        }
        DiskCommand::Restore { copy } => restore(runner, copy)?,
    }
    Ok(Reply::new())
}

/// The first hard disk's files, in the format that `file` is named for.
fn hard_disk_as_floppy(runner: &Runner, file: &Path) -> Result<Option<Vec<u8>>> {
    let system = runner.play.system;
    let (Some(launcher), Ok(disk)) = (system.launcher(), runner.play.disk(Drive::HardDisk(0)))
    else {
        return Ok(None);
    };
    let volume = launcher.read_volume(&disk)?;
    let reading = Reading::new("disk", Content::Files(volume.files));
    let found = Found::new(&volume.name, Some(system), Rank::Program, reading);
    Ok(system.convert(&found, &store::extension(file))?.map(|written| written.bytes))
}

/// Changes a tape or a disk, and leaves the machine running. With no drive, it takes the first.
pub fn insert(
    runner: &mut Runner,
    options: &Options,
    source: &Source,
    part: usize,
    drive: Option<Drive>,
) -> Result<()> {
    let (found, profile) = (&source.found[part], runner.machine().profile());
    let unfit = || format!("{}: the {} has no drive for it", source.name(), profile.name);
    let mut medium = found.medium().with_context(unfit)?.clone();
    let drive = drive
        .filter(|drive| drive.takes(&medium))
        .or(profile.drive_for(&medium))
        .with_context(unfit)?;
    let mut warnings = source.warnings(part);
    let identity = medium.is_disk().then(|| source.identity(part));
    if let Some(identity) = &identity {
        // The same disk may be in another drive, with writes that its copy has yet to get.
        for drive in runner.play.session().disks.keys() {
            runner.observers.kept_disks.keep(runner.play, *drive, runner.notices)?;
        }
        let system = found.system.unwrap_or(runner.play.system);
        if let Some(kept) = KeptDisk::of(&options.data(), system, identity) {
            medium = kept.or_original(&medium, &mut warnings);
        }
    }
    runner.play.apply(Action::Insert(drive, medium)).with_context(|| source.name())?;
    if let Some(identity) = identity {
        runner.play.session_mut().disks.insert(drive, identity);
        runner.observers.kept_disks.follow_drive(runner.play, drive);
    }
    runner.play.opened.inserted.insert(drive, source.origin.path().into());
    runner.notices.warn_of(warnings);
    runner.notices.confirm(format!("Inserted {}", found.title()));
    sides::follow(runner.play)
}

/// Counted from 1, with `>` at one of them.
pub fn numbered(
    names: impl Iterator<Item = impl std::fmt::Display>,
    marked: Option<usize>,
) -> Reply {
    let line = |(index, name)| {
        format!("{}{:>3}  {name}", if marked == Some(index) { '>' } else { ' ' }, index + 1)
    };
    names.enumerate().map(line).collect()
}

fn find(
    options: &Options,
    file: &Path,
    is_it: fn(&Medium) -> bool,
    kind: &str,
) -> Result<(Source, usize)> {
    let source = Source::read(&options.store, file.into())?;
    let part = source.found.iter().position(|found| found.medium().is_some_and(is_it));
    let part = part.with_context(|| format!("{}: not a {kind}", source.name()))?;
    Ok((source, part))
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
