//! Training in the games whose engines are known.

mod aids;
mod report;

use anyhow::{Context, Result, bail, ensure};

pub use self::aids::Aids;
use super::{notices::Reply, play::Play, runner::Runner, workshop::Workshop};
use crate::{
    debugger::Hit,
    games::{
        Room,
        willy::{
            BuiltIn, DeathSearch, Engine, Entrance, Layout, Pilot,
            reach::{Destination, Obstacle, Reach},
            world::{Spot, World},
        },
    },
    input::Input,
    machine::{Action, Machine},
};

/// A program that runs below this is in the ROM's BASIC.
const ROM_END: u32 = 0x4000;
/// The longest move is the last of a cavern, with all its air to count down.
const MAX_FRAMES_IN_MOVE: u64 = 3000;
/// The length of the instruction that the main loop begins with.
const FIRST_INSTRUCTION: u16 = 3;

/// A game, and what knows its rooms.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub play: &'a Play,
    pub workshop: &'a Workshop,
}

impl<'a> Subject<'a> {
    pub fn of(runner: &'a Runner) -> Self {
        Self { play: runner.play, workshop: &runner.observers.workshop }
    }

    pub fn rooms(self) -> Result<Vec<Room>> {
        self.rooms_of(self.world().as_ref())
    }

    pub fn list_rooms(self) -> Result<Reply> {
        let line = |room: &Room| format!("{:>3}  {}", room.number, room.name).trim_end().to_owned();
        Ok(self.rooms()?.iter().map(line).collect())
    }

    /// A search from where `practice` would put Willy.
    pub fn reach_from(self, number: u8, at: Option<(u8, u8)>) -> Result<Reach> {
        let world = self.world();
        let (layout, mut fork, entrance) = self.entrance(world.as_ref(), number, at)?;
        ensure!(layout.enter(entrance, &mut fork), "the game cannot set room {number} up");
        Ok(Reach::new(&*fork, &layout, world.as_ref())?)
    }

    /// The commands that take Willy there from where he is.
    pub fn route(self, destination: Destination) -> Result<Reply> {
        let (_, layout) = willy_engine(self.machine())?;
        let mut reach = Reach::new(self.machine(), &layout, self.world().as_ref())?;
        reach.finish();
        Ok(report::route(&reach.route(destination).context("no route there was found")?))
    }

    fn machine(self) -> &'a dyn Machine {
        self.play.machine()
    }

    /// `None` where the layout of the game's rooms is not known.
    fn world(self) -> Option<World> {
        self.workshop.world(self.play).ok()
    }

    fn rooms_of(self, world: Option<&World>) -> Result<Vec<Room>> {
        let Some(world) = world else {
            let (engine, layout, fork) = self.playing_copy()?;
            return Ok(engine.named_rooms(&layout, &*fork));
        };
        Ok(world
            .rooms
            .iter()
            .map(|(&number, room)| Room { number, name: room.name.text() })
            .collect())
    }

    /// With the copy of the game that it was found on, at the top of its main loop.
    fn entrance(
        self,
        world: Option<&World>,
        number: u8,
        at: Option<(u8, u8)>,
    ) -> Result<(Layout, Box<dyn Machine>, Entrance)> {
        let (engine, layout, fork) = self.playing_copy()?;
        let plan = world.and_then(|it| it.rooms.get(&number));
        let entrance = engine.entrance(
            &layout,
            &*fork,
            (number, plan),
            at.map(|(column, row)| Spot { row, column }),
        );
        Ok((
            layout,
            fork,
            entrance.with_context(|| format!("the game cannot set room {number} up"))?,
        ))
    }

    /// A loader's own menu is left for the player to answer.
    fn playing_copy(self) -> Result<(Engine, Layout, Box<dyn Machine>)> {
        const WAITING: &str =
            "the loader is waiting for an answer; give it one, and let the game load";
        let machine = self.machine();
        let is_in_loader = machine.pc() < ROM_END && machine.deck().is_some();
        let (engine, layout) = match willy_engine(machine) {
            Err(_) if is_in_loader && !machine.tape_is_over() && !machine.is_loading() => {
                bail!(WAITING)
            }
            found => found?,
        };
        let mut fork = machine.fork();
        let has_started = engine.start_playing(&layout, &mut fork);
        ensure!(
            has_started,
            if is_in_loader { WAITING } else { "the game does not start on Enter" }
        );
        Ok((engine, layout, fork))
    }
}

pub fn practise(runner: &mut Runner, number: u8, at: Option<(u8, u8)>) -> Result<()> {
    let subject = Subject::of(runner);
    let world = subject.world();
    let room = subject.rooms_of(world.as_ref())?.into_iter().find(|room| room.number == number);
    let room = room.with_context(|| format!("there is no room {number}; `rooms` lists them"))?;
    let (.., entrance) = subject.entrance(world.as_ref(), number, at)?;
    let (engine, layout) = willy_engine(runner.machine())?;
    ensure!(engine.start_playing(&layout, runner), "the game does not start on Enter");
    runner.play.disqualify();
    ensure!(layout.enter(entrance, runner), "the game cannot set room {number} up");
    let title = format!("Room {number}: {}", room.name);
    runner.notices.confirm(title.trim_end_matches([':', ' ']));
    if at.is_none() && !entrance.is_safe {
        runner.notices.warn(format!(
            "room {number} has no safe place to stand; pick one on the map, or with `practice {number} COLUMN ROW`"
        ));
    }
    Ok(())
}

/// Runs to the top of the main loop so many times, or to a breakpoint.
pub fn advance(runner: &mut Runner, moves: u64) -> Result<Option<Hit>> {
    let top = willy_engine(runner.machine())?.1.main_loop;
    runner.play.note_run_start();
    for _ in 0..moves {
        let is_at_top = runner.machine().pc() == u32::from(top);
        for pc in is_at_top.then_some(top + FIRST_INSTRUCTION).into_iter().chain([top]) {
            if let Some(hit) = runner.run_until_pc(u32::from(pc).into(), MAX_FRAMES_IN_MOVE)? {
                return Ok(Some(hit));
            }
        }
    }
    Ok(None)
}

/// How many frames after the next `skipped` show a Willy game's next move. For any other program, one.
pub fn frames_in_step(machine: &dyn Machine, skipped: u32) -> u32 {
    let frames = willy_engine(machine).ok().and_then(|(_, layout)| {
        let mut fork = machine.fork();
        fork.run_frames(skipped);
        layout.frames_to_next_move(fork)
    });
    frames.unwrap_or(1)
}

pub fn undo_death(runner: &mut Runner) -> Result<()> {
    let mut search = DeathSearch::new(willy_engine(runner.machine())?.1);
    let found = runner.play.search_back(|past| {
        while past.run(search.observe(past.machine())).is_some() {}
        search.safe_moment()
    })?;
    let Some(moment) = found else {
        ensure!(search.has_seen_death(), "no life has been lost, as far back as the history goes");
        bail!("Willy never stood safe, as far back as the history goes");
    };
    runner.seek(moment)?;
    runner.play.apply(Action::Input(Input::ReleaseAll))?;
    runner.notices.confirm("Back on safe ground");
    Ok(())
}

fn willy_engine(machine: &dyn Machine) -> Result<(Engine, Layout)> {
    let engine = Engine::recognise(machine).context(BuiltIn::InfiniteLives.refusal())?;
    let layout = engine.layout().ok_or(Obstacle::Engine)?;
    Ok((engine, layout))
}

impl Pilot for Runner<'_> {
    fn machine(&self) -> &dyn Machine {
        self.play.machine()
    }

    fn act(&mut self, action: Action) {
        if let Err(error) = self.play.apply(action) {
            self.notices.warn(format!("{error:#}"));
        }
    }

    fn run_to(&mut self, pc: u16, frames: u32) -> bool {
        matches!(self.run_until_pc(u32::from(pc).into(), frames.into()), Ok(None))
    }
}
