//! Keeping what programs save to tape, and giving it back to them.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};

use super::{notices::Notices, play::Play};
use crate::{
    machine::{Action, DeckCommand},
    media::text,
    open::Options,
    store::{self, DataFolder, Identity},
    system::TapeWriter,
};

pub struct SavedTapes {
    data: DataFolder,
    /// The one that `tape record` named.
    file: Option<PathBuf>,
    is_interactive: bool,
}

impl SavedTapes {
    pub fn new(options: &Options) -> Self {
        Self { data: options.data(), file: None, is_interactive: options.is_interactive }
    }

    /// Gives a game what it has saved before, from any of its sides.
    pub fn restore(&self, play: &mut Play) -> Result<()> {
        let Some(writer) = play.system.tape_writer() else { return Ok(()) };
        let sides = play.opened.sides.iter().map(|side| &side.identity);
        let files = sides.chain([&play.session().game]).filter_map(|it| self.kept(it, writer));
        let dated = |file: PathBuf| Some((self.data.store.status(&file).ok()?.modified, file));
        let files: BTreeSet<_> = files.filter_map(dated).collect();
        let Some((_, newest)) = files.last() else { return Ok(()) };
        let tapes = files.iter().map(|(_, file)| self.data.store.read(file));
        let joined = tapes.collect::<Result<Vec<_>>>()?.concat();
        let restore = Action::Deck(DeckCommand::RestoreSaves(joined.into()));
        play.apply(restore).with_context(|| store::name(newest))
    }

    /// In a format whose files can be joined end to end.
    fn kept(&self, game: &Identity, writer: &TapeWriter) -> Option<PathBuf> {
        self.data.game_file("tapes", game, &format!("saved.{}", writer.extensions[0]))
    }

    /// A file that could not take a block fails now, not when the program saves.
    pub fn record_to(&mut self, file: &Path, play: &Play) -> Result<()> {
        self.with_block(writer(play)?, file, &[0xFF, 0xFF])?;
        self.data.store.check_writable(file)?;
        self.file = Some(file.into());
        Ok(())
    }

    /// The block goes to the data folder, and to any file that was named.
    pub fn add(&self, block: &[u8], play: &Play, notices: &mut Notices) -> Result<()> {
        let writer = writer(play)?;
        let kept = self.kept(&play.session().game, writer);
        let outcome = kept.as_ref().map_or(Ok(()), |it| self.keep(writer, it, block, notices));
        match (&self.file, kept) {
            (Some(file), kept)
                if kept.as_ref().is_none_or(|it| !self.data.store.is_same_file(it, file)) =>
            {
                self.data.store.write(file, &self.with_block(writer, file, block)?)?;
            }
            (Some(_), _) => {}
            (None, None) => {
                notices
                    .warn("a block was saved to tape and not kept; use `tape record FILE` first");
            }
            _ if outcome.is_err() => {}
            _ if self.is_interactive => notices.confirm("Saved to tape, and kept with the game"),
            (None, Some(file)) => notices.warn(format!("saved a block to {}", store::name(&file))),
        }
        outcome
    }

    fn keep(
        &self,
        writer: &TapeWriter,
        file: &Path,
        block: &[u8],
        notices: &mut Notices,
    ) -> Result<()> {
        let extension = writer.extensions[0];
        self.data.store.update(
            file,
            |number| format!("damaged-{number}.{extension}"),
            |warning| notices.warn(warning),
            || self.with_block(writer, file, block).map(Some),
            |tape| tape.map_or_else(|| self.with_block(writer, file, block), Ok),
        )
    }

    fn with_block(&self, writer: &TapeWriter, file: &Path, block: &[u8]) -> Result<Vec<u8>> {
        let (name, extension) = (store::name(file), store::extension(file));
        let known = text::extensions(writer.extensions);
        ensure!(
            writer.extensions.contains(&&*extension),
            "{name}: a tape's name must end in {known}"
        );
        let existing =
            if self.data.store.is_file(file) { self.data.store.read(file)? } else { Vec::new() };
        (writer.append)(&existing, &extension, block).context(name)
    }
}

fn writer(play: &Play) -> Result<&'static TapeWriter> {
    play.system
        .tape_writer()
        .with_context(|| format!("the {} has no tape deck", play.machine_name()))
}
