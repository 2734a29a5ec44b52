//! What can be learnt of a Willy game without disturbing it.

use anyhow::{Context, Result, bail, ensure};

use super::report;
use crate::{
    emulator::{notices::Reply, play::Play, runner::Runner, workshop::Workshop},
    games::{
        Room,
        willy::{
            BuiltIn, Engine, Entrance, Layout,
            reach::{Destination, Obstacle, Reach},
            world::{Spot, World},
        },
    },
    machine::Machine,
};

/// A program that runs below this is in the ROM's BASIC.
const ROM_END: u32 = 0x4000;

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

    /// With the copy of the game that it was found on, at the top of its main loop.
    pub(super) fn entrance(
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
        let is_in_loader = machine.pc() < ROM_END;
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

pub fn willy_engine(machine: &dyn Machine) -> Result<(Engine, Layout)> {
    let engine = Engine::recognise(machine).context(BuiltIn::InfiniteLives.refusal())?;
    let layout = engine.layout().ok_or(Obstacle::Engine)?;
    Ok((engine, layout))
}
