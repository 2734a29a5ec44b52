//! The one object that carries commands out. It only routes them: each part owns its own state,
//! and is lent just the others that it needs.

mod changing;
mod cheat_list;
mod cheats;
mod controls;
mod debug;
mod disks;
mod drives;
mod exports;
mod finder;
mod in_game;
mod kept_cheats;
mod kept_disks;
mod keys;
mod memory;
mod notices;
mod open_files;
mod play;
mod recorder;
mod runner;
mod saved_tapes;
mod sides;
mod slots;
mod stage;
mod tapes;
#[cfg(test)]
mod tests;
mod trace;
mod training;
mod undo;
mod until;
mod workshop;

use std::{path::Path, sync::Arc};

use anyhow::{Result, bail};

use self::{
    changing::Changer,
    exports::Exports,
    finder::FinderState,
    in_game::InGame,
    notices::Notices,
    runner::{Observers, Runner},
    slots::Slots,
    stage::Stage,
    training::{Aids, GameView},
    undo::Undo,
};
pub use self::{
    cheat_list::CheatEntry,
    finder::FinderStatus,
    kept_disks::EarlierCopy,
    notices::{Notice, NoticeKind, Reply},
    runner::{GaveUp, Interrupted, Monitor},
    sides::Offer,
    slots::SlotInfo,
};
use crate::{
    clock::Moment,
    command::{self, Command, Slot, SlotCommand, cheat::Aid},
    debugger::{Debugger, Hit, Point, Points, View},
    games::{
        GameStatus, Overlay, Room,
        willy::{
            Engine,
            reach::Reach,
            world::{Progress, Rigour, World},
        },
    },
    machine::{Action, Address, Drive, Machine, Misfit},
    open::{Booting, Options, Origin, Side, switch_action},
    store::{Identity, Store},
};

pub struct Emulator {
    options: Options,
    stage: Stage,
    observers: Observers,
    slots: Slots,
    exports: Exports,
    undo: Undo,
    aids: Aids,
    finder: FinderState,
    notices: Notices,
}

/// Opening, commands and running.
impl Emulator {
    /// With no file, it starts a bare machine.
    pub fn open(origin: Option<Origin>, options: Options) -> Result<Self> {
        let mut emulator = Self {
            stage: Stage::default(),
            observers: Observers::new(&options),
            slots: Slots::new(options.data()),
            exports: Exports::default(),
            undo: Undo::default(),
            aids: Aids::default(),
            finder: FinderState::default(),
            notices: Notices::default(),
            options,
        };
        emulator.changer().open_first(origin)?;
        Ok(emulator)
    }

    /// Opens the same file again as the command line asked, after it has been rebuilt.
    pub fn reopen(&mut self) -> Result<()> {
        self.changer().reopen()
    }

    pub fn execute(&mut self, command: &Command) -> Result<Reply> {
        open_files::guard(command, &self.options, self.stage.opened())?;
        match command {
            Command::Load(file) => self.changer().load(file)?,
            Command::Slot(SlotCommand::Load(slot)) => self.changer().load_slot(*slot)?,
            Command::Slot(SlotCommand::List) => return self.slots.list(self.stage.game()),
            Command::Slot(SlotCommand::Delete(slot)) => {
                let game = self.stage.game();
                self.slots.delete(game, *slot, &mut self.undo, &mut self.notices)?;
            }
            Command::Undo => self.changer().undo()?,
            Command::Choices => return Ok(drives::numbered(self.choices().iter(), self.chosen())),
            Command::Choose(choice) => self.changer().choose(choice)?,
            Command::Start(choice) => self.changer().start(choice)?,
            Command::Model(model) => self.changer().change_model(model)?,
            Command::Switches => return Ok(memory::list_switches(self.machine())),
            Command::Controls => return controls::describe(self.runner()?.machine()),
            Command::Set { name, position } => self.set_switch(name, position)?,
            Command::Help(name) => return Ok(command::help(name.as_deref())?),
            // Whoever reads the commands stops reading.
            Command::Quit => {}
            Command::Save(_) | Command::Slot(SlotCommand::Save(_)) if !self.has_started() => {
                bail!("there is nothing to save until the program starts");
            }
            _ => {
                self.changer().finish_boot()?;
                let Self { options, stage, observers, slots, exports, undo, aids, finder, notices } =
                    self;
                let runner = Runner { play: stage.playing_mut()?, observers, notices };
                return InGame { runner, options, slots, exports, undo, aids, finder }
                    .execute(command);
            }
        }
        Ok(Reply::new())
    }

    /// Runs to the end of the frame or to a breakpoint, or moves a boot on.
    pub fn run_frame(&mut self) -> Result<Option<Hit>> {
        match self.has_started() {
            true => self.runner()?.run_frame(),
            false => self.changer().advance_boot().map(|()| None),
        }
    }

    /// The one way to change the machine, so that rewinding can replay it.
    pub fn apply(&mut self, action: Action) -> Result<()> {
        match self.stage.unstarted_machine() {
            Some(machine) => Ok(machine.apply(&action)?),
            None => self.runner()?.play.apply(action),
        }
    }

    /// Goes back to the first instruction boundary from `moment` on, and forgets what came later.
    pub fn seek(&mut self, moment: Moment) -> Result<()> {
        self.runner()?.seek(moment)
    }

    /// Goes back as far as the history allows, and says how many frames that was.
    pub fn rewind_up_to(&mut self, frames: u64) -> Result<u64> {
        let Ok(play) = self.stage.playing() else { return Ok(0) };
        let frames = frames.min(play.frames_of_history());
        self.seek(play.moment_before(frames)?).map(|()| frames)
    }

    /// The bytes that `save` would write to a file of this name.
    pub fn export(&mut self, file: &Path) -> Result<Vec<u8>> {
        self.exports.save(file, self.stage.playing()?, &self.observers.workshop, &mut self.notices)
    }

    /// Writes all sound from now until [`close`](Self::close).
    pub fn record_whole_run(&mut self, file: &Path) -> Result<()> {
        open_files::guard(&Command::Record(file.into()), &self.options, self.stage.opened())?;
        self.observers.recorder.record_whole_run(file)
    }

    /// Keeps the game for the next start to offer. Does nothing without a data folder.
    pub fn save_on_exit(&mut self) -> Result<()> {
        self.stage.playing().map_or(Ok(()), |play| self.slots.save_on_exit(play, &mut self.notices))
    }

    /// Brings the kept copies of the disks up to date, as closing does.
    #[cfg(target_family = "wasm")]
    pub fn keep_disks(&mut self) -> Result<()> {
        self.changer().keep_disks()
    }

    /// Finishes all that is being written.
    pub fn close(&mut self) -> Result<()> {
        let disks = self.changer().keep_disks();
        let (Observers { recorder, debugger, trace, .. }, notices) =
            (&mut self.observers, &mut self.notices);
        let slots =
            self.stage.play.as_ref().map_or(Ok(()), |play| self.slots.copy_to_latest_build(play));
        let play = self.stage.play.as_mut();
        let jump = play.map_or(Ok(()), |play| recorder.follow_jump(play, notices));
        let trace = trace.finish(debugger, notices).map(drop);
        recorder.finish(self.stage.play.as_mut()).and(jump).and(disks).and(slots).and(trace)
    }

    /// The position also applies to every machine that is opened later and has the switch.
    fn set_switch(&mut self, name: &str, position: &str) -> Result<()> {
        self.apply(switch_action(self.machine(), name, position)?)?;
        self.options.switches.retain(|(other, _)| !other.eq_ignore_ascii_case(name));
        self.options.switches.push((name.into(), position.into()));
        Ok(())
    }

    /// Waits for any boot that is under way.
    fn runner(&mut self) -> Result<Runner<'_>> {
        self.changer().finish_boot()?;
        let Self { stage, observers, notices, .. } = self;
        Ok(Runner { play: stage.playing_mut()?, observers, notices })
    }

    fn changer(&mut self) -> Changer<'_> {
        let Self { options, stage, observers, slots, exports, undo, aids, finder, notices } = self;
        Changer { options, stage, observers, slots, exports, undo, aids, finder, notices }
    }
}

/// What menus and hosts show.
impl Emulator {
    /// The machine of the game on show, which may still be booting.
    pub fn machine(&self) -> &dyn Machine {
        self.stage.machine()
    }

    pub fn store(&self) -> &Arc<dyn Store> {
        &self.options.store
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    /// What the game on show is known by in the data folder.
    pub fn identity(&self) -> &Identity {
        self.stage.game()
    }

    /// The name of what is open.
    pub fn title(&self) -> String {
        self.stage.game().title()
    }

    pub fn path(&self) -> Option<&Path> {
        self.stage.opened().origin.as_ref().map(Origin::path)
    }

    /// The tapes, disks or programs that the open file holds, if there are several.
    pub fn choices(&self) -> &[String] {
        &self.stage.opened().choices
    }

    pub fn chosen(&self) -> Option<usize> {
        self.stage.opened().chosen
    }

    /// The side that a choice stands for, if it is one of the game's own tapes or disks.
    pub fn side(&self, choice: usize) -> Option<&Side> {
        let opened = self.stage.opened();
        opened.sides.iter().find(|side| side.part == choice && opened.programs_of.is_none())
    }

    /// The tape or disk that the program is waiting for. Cheap enough for every frame.
    pub fn offer(&self) -> Option<Offer> {
        sides::offer(self.stage.playing().ok()?)
    }

    /// The game's next side or disk, whether or not the program has asked for it.
    pub fn next_medium(&self) -> Option<Offer> {
        sides::next(self.stage.playing().ok()?)
    }

    pub fn disk_name(&self, drive: Drive) -> String {
        self.stage.playing().map(|play| disks::name(play, drive)).unwrap_or_default()
    }

    /// Whether nothing runs until one of the choices is made.
    pub fn needs_choice(&self) -> bool {
        !self.has_started() && self.stage.booting().is_none() && !self.choices().is_empty()
    }

    /// False while a program is being chosen or its system is booting.
    pub fn has_started(&self) -> bool {
        self.stage.start.is_none()
    }

    /// From 0 to 1 while a system boots for a program; [`run_frame`](Self::run_frame) moves it on.
    pub fn boot_progress(&self) -> Option<f32> {
        self.stage.booting().map(Booting::progress)
    }

    /// Whether a player would rather the machine ran flat out, silently.
    pub fn is_busy(&self) -> bool {
        self.stage.booting().is_some() || self.stage.playing().is_ok_and(|play| play.is_busy())
    }

    /// A better model, where the present one was a guess and the program has shown it to be wrong.
    pub fn misfit(&self) -> Option<Misfit> {
        self.machine().misfit().filter(|_| self.stage.opened().model_is_guess)
    }

    pub fn is_recording(&self) -> bool {
        self.observers.recorder.is_recording()
    }

    pub fn read_byte(&self, address: Address) -> Result<u8> {
        self.stage.playing()?.read_byte(address)
    }

    /// The earliest moment that [`seek`](Self::seek) can reach.
    pub fn earliest(&self) -> Moment {
        self.stage.playing().map_or(self.machine().now(), |play| play.earliest())
    }

    /// `None` for an empty slot.
    pub fn slot(&self, slot: Slot) -> Option<Result<SlotInfo>> {
        self.slots.info(self.stage.game(), slot)
    }

    pub fn earlier_disks(&self) -> Vec<EarlierCopy> {
        let copies = |play| self.observers.kept_disks.earlier_copies(play);
        self.stage.playing().map(copies).unwrap_or_default()
    }

    /// What [`Command::Undo`] would take back: `load`, `save` or `deletion`.
    pub fn undoable(&self) -> Option<&'static str> {
        self.stage.start.as_ref().and(self.stage.play.as_ref()).map(|_| "load").or(self.undo.kind())
    }

    pub fn is_disqualified(&self) -> bool {
        self.stage.session().cheats.is_disqualified()
    }

    /// The built-in cheats that apply, then those on offer.
    pub fn cheat_list(&self) -> Vec<CheatEntry> {
        self.stage.playing().map(cheat_list::list).unwrap_or_default()
    }

    /// How many are on, or will be once the program has loaded. Cheap enough for every frame.
    pub fn cheats_on(&self) -> usize {
        self.stage.session().cheats.count_on()
    }

    /// The name of the cheat that gives this game infinite lives.
    pub fn lives_cheat(&self) -> Option<String> {
        cheat_list::for_lives(self.stage.playing().ok()?)
    }

    /// What `orangery cheats` prints: the cheats that will apply once the program has loaded.
    pub fn list_cheats(&self) -> Reply {
        cheat_list::describe(
            self.stage.playing().map(cheat_list::list_once_loaded).unwrap_or_default(),
        )
    }

    /// Fails if a built-in cheat still waits for a program that is not on its way.
    pub fn check_cheats_applied(&self) -> Result<()> {
        cheats::check_applied(self.stage.playing()?)
    }

    /// `None` unless the program is built on a known engine. Cheap enough for every frame.
    pub fn game(&self) -> Option<GameStatus> {
        Engine::recognise(self.machine()).map(|engine| engine.status(self.machine()))
    }

    /// Reads every room, so it is for when a menu opens.
    pub fn rooms(&self) -> Result<Vec<Room>> {
        self.subject()?.rooms()
    }

    /// A search from where `practice` would put Willy.
    pub fn reach_from(&self, room: u8, at: Option<(u8, u8)>) -> Result<Reach> {
        self.subject()?.reach_from(room, at)
    }

    /// Works on the aids for as long as there is time, and says whether they had work.
    pub fn use_spare_time(&mut self, has_time: impl Fn() -> bool) -> bool {
        let workshop = &self.observers.workshop;
        let subject = self.stage.playing().map(|play| GameView { play, workshop });
        subject.is_ok_and(|it| self.aids.use_spare_time(it, has_time))
    }

    /// How many frames a frame advance takes, once those that are `due` have run.
    pub fn frames_in_step(&self, due: u32) -> u32 {
        training::frames_in_step(self.machine(), due)
    }

    fn subject(&self) -> Result<GameView<'_>> {
        Ok(GameView { play: self.stage.playing()?, workshop: &self.observers.workshop })
    }

    pub fn aid_is_on(&self, aid: Aid) -> bool {
        self.aids.is_on(aid)
    }

    pub fn overlay(&self) -> Overlay {
        self.subject().map(|it| self.aids.overlay(it)).unwrap_or_default()
    }

    /// `None` until the finder has been started.
    pub fn finder(&self) -> Option<FinderStatus> {
        self.finder.status(self.machine())
    }

    /// Tells the user something that they did not ask about.
    pub fn notify(&mut self, text: impl AsRef<str>) {
        self.notices.warn(text);
    }

    pub fn confirm(&mut self, text: impl AsRef<str>) {
        self.notices.confirm(text);
    }

    pub fn take_notices(&mut self) -> Vec<Notice> {
        self.notices.take()
    }

    pub fn set_monitor(&mut self, monitor: Monitor) {
        self.observers.monitor = Some(monitor);
    }
}

/// For the map and the editor of a Willy game.
impl Emulator {
    /// Reads every room from memory, so it is for when a page opens or has made an edit.
    pub fn world(&self) -> Result<World> {
        self.observers.workshop.world(self.stage.playing()?)
    }

    pub fn progress(&self) -> Progress {
        self.stage.playing().map(|play| self.observers.workshop.progress(play)).unwrap_or_default()
    }

    /// Makes the game into `world` and keeps the change, as one step to undo; or says why not.
    pub fn edit(&mut self, world: &World) -> Result<()> {
        let Runner { play, observers, notices } = self.runner()?;
        observers.workshop.edit(play, notices, world, Rigour::Strict).map(drop)
    }

    pub fn restore_room(&mut self, number: u8) -> Result<()> {
        let Runner { play, observers, notices } = self.runner()?;
        observers.workshop.restore(play, notices, number)
    }

    /// Gives a room that it touched.
    pub fn undo_edit(&mut self) -> Result<Option<u8>> {
        let Runner { play, observers, notices } = self.runner()?;
        observers.workshop.undo(play, notices)
    }

    pub fn redo_edit(&mut self) -> Result<Option<u8>> {
        let Runner { play, observers, notices } = self.runner()?;
        observers.workshop.redo(play, notices)
    }

    pub fn can_undo_edit(&self) -> bool {
        self.observers.workshop.can_undo()
    }

    pub fn can_redo_edit(&self) -> bool {
        self.observers.workshop.can_redo()
    }
}

/// For the debugger's prompt and gdb.
impl Emulator {
    pub fn view(&self) -> View<'_> {
        self.observers.debugger.view(self.machine())
    }

    pub fn debugger_mut(&mut self) -> &mut Debugger {
        &mut self.observers.debugger
    }

    pub fn load_symbols(&mut self, file: &Path) -> Result<()> {
        let store = self.store().clone();
        debug::load_symbols(&mut self.runner()?, &*store, file, None)
    }

    /// Returns the point's number.
    pub fn set_point(&mut self, point: &Point) -> Result<u32> {
        debug::set_point(&mut self.runner()?, point)
    }

    /// Puts back points that were taken out, at their labels' new addresses.
    pub fn bring_back_points(&mut self, mut earlier: Points) {
        earlier.follow_labels(self.view());
        earlier.absorb(std::mem::take(&mut self.debugger_mut().points));
        self.debugger_mut().points = earlier;
    }

    pub fn step_back(&mut self, count: u64) -> Result<()> {
        debug::step_back(&mut self.runner()?, count)
    }

    /// If none of the points was ever hit, the machine stays as it is.
    pub fn go_back_to_hit(&mut self, points: Points) -> Result<Option<Hit>> {
        debug::go_back_to_hit(&mut self.runner()?, points)
    }
}
