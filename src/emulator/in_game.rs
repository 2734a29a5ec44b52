//! Routing the commands that need a game that has started.

use std::path::Path;

use anyhow::{Result, ensure};

use super::{
    cheat_list, debug, disks,
    exports::{self, Exports},
    finder::FinderState,
    keys, memory,
    notices::Reply,
    runner::{Runner, report},
    slots::Slots,
    tapes,
    training::{self, Aids, GameView},
    undo::Undo,
    until,
    workshop::commands::WorkshopCommands,
};
use crate::{
    command::{Command, SlotCommand, cheat::CheatCommand},
    debugger::registers,
    machine::Action,
    open::Options,
    store,
};

/// The parts of the emulator that those commands need.
pub struct InGame<'a> {
    pub runner: Runner<'a>,
    pub options: &'a Options,
    pub slots: &'a Slots,
    pub exports: &'a mut Exports,
    pub undo: &'a mut Undo,
    pub aids: &'a mut Aids,
    pub finder: &'a mut FinderState,
}

impl InGame<'_> {
    pub fn execute(&mut self, command: &Command) -> Result<Reply> {
        let Self { runner, options, slots, exports, undo, .. } = self;
        let store = &*options.store;
        match command {
            Command::Frames(count) => {
                runner.play.note_run_start();
                return runner.run_frames(*count).map(report);
            }
            Command::Until { condition, max_frames } => {
                return until::run(runner, condition, *max_frames).map(report);
            }
            Command::Rewind(frames) => runner.seek(runner.play.moment_before(*frames)?)?,
            Command::Key(keys) => return keys::tap(runner, keys).map(report),
            Command::Click(button) => return keys::tap(runner, &[*button]).map(report),
            Command::Hold(keys) => keys::hold(runner.play, keys)?,
            Command::Release(keys) => keys::release(runner.play, keys)?,
            Command::Type(text) => return keys::type_text(runner, text).map(report),
            Command::Paste(text) => return keys::paste(runner, text).map(report),
            Command::PasteFile(file) => return keys::paste_file(runner, store, file).map(report),
            Command::Mouse { x, y } => return keys::point_at(runner, *x, *y).map(report),
            Command::Input(input) => runner.play.apply(Action::Input(*input))?,
            Command::Peek { start, count } => {
                return Ok(vec![memory::decimal(&memory::read(runner, start, *count)?)]);
            }
            Command::Dump { start, count, file } => {
                store.write(file, &memory::read(runner, start, *count)?)?
            }
            Command::Poke { start, bytes } => memory::poke(runner, start, bytes)?,
            Command::Regs => return Ok(vec![registers::line(&runner.machine().registers())]),
            Command::Text => return runner.play.screen_text(),
            Command::Screenshot(file) => {
                store.write(file, &exports::screenshot(file, runner.play)?)?;
                saved(runner, file);
            }
            Command::Save(file) => {
                let workshop = &runner.observers.workshop;
                undo.overwrite(
                    store,
                    file,
                    &exports.save(file, runner.play, workshop, runner.notices)?,
                )?;
                saved(runner, file);
            }
            Command::Slot(SlotCommand::Save(slot)) => {
                slots.save(*slot, runner.play, undo, runner.notices)?
            }
            Command::Tape(command) => return tapes::execute(runner, options, undo, command),
            Command::Disk(command) => return disks::execute(runner, options, undo, command),
            Command::Record(file) => {
                runner.observers.recorder.start(file, runner.play)?;
                runner.notices.confirm(format!("Recording {}", store::name(file)));
            }
            Command::StopRecording(file) => {
                ensure!(runner.observers.recorder.is_recording(), "nothing is being recorded");
                runner.follow_jump()?;
                runner.observers.recorder.stop(runner.play, file.as_deref())?;
                runner.notices.confirm("Recording saved");
            }
            Command::Reset => {
                runner.play.apply(Action::Reset)?;
                runner.cheats().rearm();
                runner.notices.confirm("Reset");
            }
            Command::Nmi => runner.play.apply(Action::NonMaskableInterrupt)?,
            Command::Cheat(command) => return self.cheat(command),
            Command::Workshop(command) => {
                let Runner { play, observers, notices } = runner;
                return WorkshopCommands {
                    workshop: &mut observers.workshop,
                    play,
                    notices,
                    store,
                }
                .execute(command);
            }
            Command::Debug(command) => return debug::execute(runner, store, command),
            _ => unreachable!("the other commands need no game"),
        }
        Ok(Reply::new())
    }

    fn cheat(&mut self, command: &CheatCommand) -> Result<Reply> {
        let Self { runner, options, aids, finder, .. } = self;
        match command {
            CheatCommand::List => {
                return Ok(cheat_list::describe(cheat_list::list(runner.play)));
            }
            CheatCommand::Status => return Ok(cheat_list::status(runner.play)),
            CheatCommand::Switch { name, position, values } => {
                runner.cheats().switch(name, *position, values)?;
            }
            CheatCommand::Add(cheat) => runner.cheats().add(cheat)?,
            CheatCommand::Remove(name) => runner.cheats().remove(name)?,
            CheatCommand::UndoDeath => training::undo_death(runner)?,
            CheatCommand::Aid { aid, position } => aids.switch(*aid, *position, runner)?,
            CheatCommand::ShowAids => return Ok(aids.describe(GameView::of(runner))),
            CheatCommand::Rooms => return GameView::of(runner).list_rooms(),
            CheatCommand::Practice { room, at } => {
                training::practise(runner, *room, *at)?;
                aids.forget();
            }
            CheatCommand::Route(to) => return GameView::of(runner).route(*to),
            CheatCommand::Advance(moves) => return training::advance(runner, *moves).map(report),
            CheatCommand::Finder(command) => {
                return finder.execute(runner, &*options.store, command);
            }
        }
        Ok(Reply::new())
    }
}

fn saved(runner: &mut Runner, file: &Path) {
    runner.notices.confirm(format!("Saved {}", store::name(file)));
}
