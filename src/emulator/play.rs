//! The game that is being played: its machine, its session, and the past of both.

use anyhow::{Context, Result, ensure};

use crate::{
    cheats::Cheats,
    clock::Moment,
    machine::{Action, Address, DeckStatus, Drive, Export, Machine},
    media::{Medium, text::counted},
    open::{Arrival, Game, Opened, Session},
    rewind::{History, Replay, Timeline},
    system::{ProgramWatch, System},
    systems,
};

pub struct Play {
    machine: Box<dyn Machine>,
    history: History,
    session: Timeline<Session>,
    /// Where runs of whole frames began in the middle of one, oldest first.
    run_starts: Vec<Moment>,
    /// Whether something has been done that no recording of input could replay.
    has_jumped: bool,
    pub system: &'static dyn System,
    pub opened: Opened,
    pub watch: Option<Box<dyn ProgramWatch>>,
}

impl Play {
    pub fn new(Game { machine, session, opened, watch, .. }: Game) -> Self {
        Self {
            history: History::new(&*machine),
            session: Timeline::new(machine.now(), session),
            run_starts: Vec::new(),
            has_jumped: true,
            system: systems::of(&*machine),
            machine,
            opened,
            watch,
        }
    }

    /// The game as it stands, without its past.
    pub fn into_game(self) -> Game {
        let (session, Self { machine, opened, watch, .. }) = (self.session().clone(), self);
        Game { session, opened, watch, ..Game::new(machine, Default::default(), Arrival::Restored) }
    }

    pub fn machine(&self) -> &dyn Machine {
        &*self.machine
    }

    pub fn machine_name(&self) -> &'static str {
        self.machine.profile().name
    }

    /// The one way to change the machine, so that rewinding can replay it.
    pub fn apply(&mut self, action: Action) -> Result<()> {
        let moment = self.machine.now();
        self.machine.apply(&action)?;
        self.has_jumped |= matches!(
            action,
            Action::Poke(..)
                | Action::SetRegister(..)
                | Action::Reset
                | Action::NonMaskableInterrupt
                | Action::Autoload
                | Action::Paste(_)
                | Action::Load(_)
        );
        self.history.log(moment, action);
        Ok(())
    }

    /// Only for running the machine. Any other change must go through [`apply`](Self::apply).
    pub fn machine_to_run(&mut self) -> &mut dyn Machine {
        &mut *self.machine
    }

    /// Returns what the user should be told of the program.
    pub fn frame_ended(&mut self) -> Vec<String> {
        self.history.frame_ended(&*self.machine);
        self.watch.as_mut().map(|watch| watch.look(&*self.machine)).unwrap_or_default()
    }

    /// Whether the machine has changed other than by running and input, since this was last asked.
    pub fn take_jump(&mut self) -> bool {
        std::mem::take(&mut self.has_jumped)
    }

    /// Whether a player would rather the machine ran flat out, silently.
    pub fn is_busy(&self) -> bool {
        self.machine.is_busy()
            || self.watch.as_ref().is_some_and(|it| it.is_starting(self.machine()))
    }

    pub fn read_byte(&self, address: Address) -> Result<u8> {
        let missing = || format!("the {} has no address {address}", self.machine_name());
        self.machine.peek(address).with_context(missing)
    }

    pub fn screen_text(&self) -> Result<Vec<String>> {
        let unreadable = || format!("the {}'s screen cannot be read as text", self.machine_name());
        self.machine.text().with_context(unreadable)
    }

    pub fn deck(&self) -> Result<DeckStatus<'_>> {
        self.machine.deck().context("no tape is inserted")
    }

    pub fn disk(&self, drive: Drive) -> Result<Medium> {
        let empty = || format!("the {} has no disk in {drive}", self.machine_name());
        self.machine.export(Export::Disk(drive)).with_context(empty)
    }

    pub fn session(&self) -> &Session {
        self.session.present()
    }

    /// Each call at a new moment keeps a copy for rewinding, so call it only to change something.
    pub fn session_mut(&mut self) -> &mut Session {
        self.session.forget_before(self.history.earliest());
        self.session.change(self.machine.now())
    }

    pub fn cheats(&self) -> &Cheats {
        &self.session().cheats
    }

    /// As [`session_mut`](Self::session_mut).
    pub fn cheats_mut(&mut self) -> (&mut Cheats, &dyn Machine) {
        self.session.forget_before(self.history.earliest());
        (&mut self.session.change(self.machine.now()).cheats, &*self.machine)
    }

    /// Notes that the user has changed memory or a register themselves.
    pub fn disqualify(&mut self) {
        if !self.cheats().is_disqualified() {
            self.session_mut().cheats.disqualify();
        }
    }

    /// The earliest moment that can be gone back to.
    pub fn earliest(&self) -> Moment {
        self.history.earliest()
    }

    pub fn frames_of_history(&self) -> u64 {
        self.machine.now().frame.saturating_sub(self.earliest().frame)
    }

    /// Goes to the first instruction boundary from `moment` on, and forgets what came later.
    pub fn go_back(&mut self, moment: Moment) -> Result<()> {
        self.machine = self.history.go_back(&*self.machine, moment)?;
        let now = self.machine.now();
        self.session.go_back(now);
        self.run_starts.truncate(self.run_starts.partition_point(|it| *it < now));
        Ok(())
    }

    /// Notes where `frames` begins, so that `rewind` can come back to the very instruction.
    pub fn note_run_start(&mut self) {
        let earliest = self.earliest();
        self.run_starts.drain(..self.run_starts.partition_point(|it| *it < earliest));
        self.run_starts.push(self.machine.now());
    }

    pub fn moment_before(&self, frames: u64) -> Result<Moment> {
        let kept = self.frames_of_history();
        ensure!(frames <= kept, "the history goes back only {}", counted(kept as usize, "frame"));
        if frames == 0 {
            return Ok(self.machine.now());
        }
        let frame = self.machine.now().frame - frames;
        let run_start = self.run_starts.iter().rfind(|it| it.frame <= frame);
        let frame_start = Moment { frame, cycle: 0 }.max(self.earliest());
        Ok(run_start.map_or(frame_start, |it| frame_start.max(*it)))
    }

    /// Offers the past to `search` on a spare machine, a stretch at a time and newest first,
    /// until it finds something.
    pub fn search_back<T>(
        &self,
        search: impl FnMut(&mut Replay) -> Option<T>,
    ) -> Result<Option<T>> {
        Ok(self.history.search_back(&*self.machine, search)?)
    }

    /// A spare machine at `start`, that replays from there to the present.
    pub fn replay_from(&self, start: Moment) -> Result<Replay> {
        Ok(self.history.replay_from(&*self.machine, start)?)
    }
}
