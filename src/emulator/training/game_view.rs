//! Questions about a Willy game that are answered without disturbing it.

use anyhow::{Context, Result, bail, ensure};

use super::report;
use crate::{
    emulator::{notices::Reply, play::Play, runner::Runner, workshop::Workshop},
    games::{
        Room,
        willy::{
            Engine, Entrance, Layout, NOT_A_WILLY_GAME, is_in_rom,
            reach::{Destination, Reach, ReachError},
            world::{Spot, World},
        },
    },
    machine::Machine,
};

pub const DOES_NOT_START: &str = "the game does not start on Enter";

pub fn cannot_set_up(number: u8) -> String {
    format!("the game cannot set room {number} up")
}

/// The game that is being played, with the workshop that reads its rooms.
#[derive(Clone, Copy)]
pub struct GameView<'a> {
    pub play: &'a Play,
    pub workshop: &'a Workshop,
}

impl<'a> GameView<'a> {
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
        ensure!(layout.enter(entrance, &mut fork), cannot_set_up(number));
        Ok(Reach::new(&*fork, &layout, world.as_ref())?)
    }

    /// The commands that take Willy there from where he is.
    pub fn route(self, destination: Destination) -> Result<Reply> {
        let (_, layout) = willy_engine(self.machine())?;
        let mut reach = Reach::new(self.machine(), &layout, self.world().as_ref())?;
        reach.finish();
        Ok(report::route(&reach.route(destination).context("no route there was found")?))
    }

    pub(super) fn machine(self) -> &'a dyn Machine {
        self.play.machine()
    }

    /// `None` where the layout of the game's rooms is not known.
    pub(super) fn world(self) -> Option<World> {
        self.workshop.world(self.play).ok()
    }

    pub(super) fn rooms_of(self, world: Option<&World>) -> Result<Vec<Room>> {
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

    /// Where to put Willy in a room. Also returns the fork that was used to decide, stopped at the
    /// top of its main loop.
    pub(super) fn entrance(
        self,
        world: Option<&World>,
        number: u8,
        at: Option<(u8, u8)>,
    ) -> Result<(Layout, Box<dyn Machine>, Entrance)> {
        let (engine, layout, fork) = self.playing_copy()?;
        let contents = world.and_then(|it| it.rooms.get(&number));
        let entrance = engine.entrance(
            &layout,
            &*fork,
            (number, contents),
            at.map(|(column, row)| Spot { row, column }),
        );
        Ok((layout, fork, entrance.with_context(|| cannot_set_up(number))?))
    }

    /// A fork of the machine with a game in play. It fails at a loader's menu, which only the
    /// player can answer.
    fn playing_copy(self) -> Result<(Engine, Layout, Box<dyn Machine>)> {
        const WAITING: &str =
            "the loader is waiting for an answer; give it one, and let the game load";
        let machine = self.machine();
        let is_in_loader = is_in_rom(machine);
        let (engine, layout) = match willy_engine(machine) {
            Err(_) if is_in_loader && !machine.tape_is_over() && !machine.is_loading() => {
                bail!(WAITING)
            }
            found => found?,
        };
        let mut fork = machine.fork();
        let has_started = engine.start_playing(&layout, &mut fork);
        ensure!(has_started, if is_in_loader { WAITING } else { DOES_NOT_START });
        Ok((engine, layout, fork))
    }
}

pub fn willy_engine(machine: &dyn Machine) -> Result<(Engine, Layout)> {
    let engine = Engine::recognise(machine).context(NOT_A_WILLY_GAME)?;
    let layout = engine.layout().ok_or(ReachError::Engine)?;
    Ok((engine, layout))
}
