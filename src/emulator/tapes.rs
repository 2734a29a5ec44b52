//! The command `tape`.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::{
    drives::{find, insert, numbered},
    notices::Reply,
    play::Play,
    runner::Runner,
    sides,
    undo::Undo,
};
use crate::{
    command::TapeCommand,
    machine::{Action, DeckCommand, Drive, SavedTape},
    media::{Medium, TapeFile, text::counted},
    open::Options,
    store,
    system::{Content, Found, Rank, Reading},
};

pub fn execute(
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
            ensure!(block < blocks, "the tape has only {}", counted(blocks, "block"));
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
