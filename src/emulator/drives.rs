//! What the commands for tapes and for disks have in common.

use std::path::Path;

use anyhow::{Context, Result};

use super::{notices::Reply, runner::Runner, sides};
use crate::{
    machine::{Action, Drive},
    media::Medium,
    open::{KeptDisk, Options, Source},
};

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

/// A list that is numbered from 1, with `>` at the marked line.
pub fn numbered(
    names: impl Iterator<Item = impl std::fmt::Display>,
    marked: Option<usize>,
) -> Reply {
    let line = |(index, name)| {
        format!("{}{:>3}  {name}", if marked == Some(index) { '>' } else { ' ' }, index + 1)
    };
    names.enumerate().map(line).collect()
}

/// Reads a file, and finds its first part of this kind.
pub fn find(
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
