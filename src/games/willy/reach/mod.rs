//! Where Willy can get to, found by playing the game's own code on a copy of the machine.
//!
//! Anything reported as in reach has really been played to, and so has a route. "Out of reach"
//! means that no state which `state_hash` can distinguish got there.

mod findings;
mod hooks;
mod route;
mod search;
mod simulator;
mod state_hash;

pub use findings::{Exit, Findings, Ledge, Verdict, Way};
use hooks::Hooks;
pub use route::{Keys, Route};
use search::{Aim, Leg, Reached, Search, Visit};
use simulator::{Simulator, Snapshot};
use state_hash::StateHasher;

use super::{
    Driver, Engine, Layout, byte,
    play::FRAMES_PER_MOVE,
    world::{CELL, COLUMNS, ROWS, Room, Side, Spot, World},
};
use crate::{
    input::Input,
    machine::{Action, Machine},
};

/// In instructions of the game: about a millisecond's worth, and about two seconds'.
const SLICE: u64 = 150_000;
const MAX_WORK: u64 = 200_000_000;
/// Long enough for an arrow to come round, which takes any item that it passes.
const MOVES_WATCHED: u32 = 256;
/// Willy moves this many pixels at a step.
const STEP: u8 = 2;

/// Why a search cannot start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReachError {
    #[error("this game's engine is too much changed for that")]
    Engine,
    #[error("no game is being played")]
    NotPlaying,
    #[error("Willy is about to die or to leave the room")]
    Leaving,
}

/// Where a route should lead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    /// To the item in this cell, or to the cell itself if it has none.
    Cell(Spot),
    Exit(Way),
}

/// A search, which goes on a slice at a time.
pub struct Reach {
    room: u8,
    simulator: Simulator,
    start: Snapshot,
    hasher: StateHasher,
    stage: Stage,
    reached: Reached,
    items: Vec<Spot>,
    /// Where the ropes hang from.
    ropes: Vec<u8>,
    /// The exits that the room's data has gaps for.
    openings: Vec<Exit>,
    is_exhaustive: bool,
    /// The parts that every route shares. Its legs are empty.
    route: Route,
}

enum Stage {
    /// No key is pressed, to see what the room does by itself. Holds the number of moves so far.
    Watching(u32),
    Searching(Aim, Box<Search>),
    Finished,
}

impl Reach {
    /// Starts from where Willy is at the start of his next move. Without a `world`, only the exits
    /// that he reaches are reported.
    pub fn new(
        machine: &dyn Machine,
        layout: &Layout,
        world: Option<&World>,
    ) -> Result<Self, ReachError> {
        let mut fork = machine.fork();
        fork.act(Action::Input(Input::ReleaseAll));
        let is_playing = fork.run_to(layout.main_loop, FRAMES_PER_MOVE);
        let engine =
            Engine::recognise(&*fork).filter(|_| is_playing).ok_or(ReachError::NotPlaying)?;
        if engine.demonstration_flag().is_some_and(|flag| byte(&*fork, flag) != 0) {
            return Err(ReachError::NotPlaying);
        }
        let hooks = Hooks::of(&engine, layout).ok_or(ReachError::Engine)?;
        let mut simulator =
            Simulator::new(&*fork, *layout, &hooks, &hooks.shortcuts(&engine, layout));
        let (start, room) = (simulator.save(), simulator.willy().room);

        let mut first_moves = Keys::ALL.into_iter().map(|keys| {
            let outcome = simulator.play(keys);
            simulator.load(&start);
            outcome
        });
        let whole_move = first_moves.find(|it| !it.is_fatal && it.exit.is_none());
        let (mut items, indices): (Vec<_>, Vec<_>) =
            whole_move.ok_or(ReachError::Leaving)?.tested.into_iter().unzip();
        items.sort();
        simulator.skip_to_items(&indices);

        let hangs_from =
            |&rope: &u16| simulator.byte(rope.wrapping_add(2)) % COLUMNS as u8 * CELL as u8;
        let contents = world.and_then(|world| Some((world, world.rooms.get(&room)?)));
        let collisions = hooks.collisions(engine.image());
        Ok(Self {
            room,
            ropes: hooks.ropes.iter().map(hangs_from).collect(),
            simulator,
            start,
            hasher: StateHasher::new(&hooks),
            stage: Stage::Watching(0),
            reached: Reached::default(),
            items,
            openings: contents.map(|(world, room)| openings(world, room)).unwrap_or_default(),
            is_exhaustive: false,
            route: Route { main_loop: layout.main_loop, collisions, legs: Vec::new() },
        })
    }

    pub fn room(&self) -> u8 {
        self.room
    }

    /// Does a slice of the search, and returns whether there is more.
    pub fn advance(&mut self) -> bool {
        let end = self.simulator.work + SLICE;
        while self.simulator.work < end {
            match &mut self.stage {
                Stage::Watching(moves) => {
                    *moves += 1;
                    let moves = *moves;
                    if !self.watch(moves) || moves == MOVES_WATCHED {
                        self.begin(Aim::Everywhere);
                    }
                }
                Stage::Searching(aim, search) => {
                    let is_there = *aim == Aim::Portal
                        && self.reached.exits.keys().any(|it| it.0 == Way::Portal);
                    let goes_on = self.simulator.work < MAX_WORK
                        && !is_there
                        && search.advance(&mut self.simulator, &mut self.hasher, &mut self.reached);
                    if !goes_on {
                        let was_first = *aim == Aim::Everywhere;
                        self.is_exhaustive |= was_first && search.is_exhaustive();
                        log::debug!("room {}: {} instructions", self.room, self.simulator.work);
                        self.stage = Stage::Finished;
                        if was_first && self.portal_may_open() {
                            self.begin(Aim::Portal);
                        }
                    }
                }
                Stage::Finished => return false,
            }
        }
        true
    }

    pub fn finish(&mut self) {
        while self.advance() {}
    }

    /// What the search has found so far.
    pub fn findings(&self) -> Findings {
        let Reached { cells, items, exits, footholds, .. } = &self.reached;
        let is_finished = matches!(self.stage, Stage::Finished);
        let missed =
            if is_finished && self.is_exhaustive { Verdict::OutOfReach } else { Verdict::NotFound };
        let verdict = |spot| match items.get(&spot) {
            Some(Visit { survives: true, .. }) => (spot, Verdict::InReach),
            Some(_) => (spot, Verdict::Fatal),
            None => (spot, missed),
        };
        let cells_where = |survives| {
            cells.iter().filter(|it| it.1.survives == survives).map(|it| *it.0).collect()
        };
        let footholds: Vec<_> = footholds.iter().copied().collect();
        let ledges = footholds.chunk_by(|a, b| a.0 == b.0 && b.1 - a.1 <= STEP);

        let taken = exits.iter().map(|(&(way, room), &(spot, _))| {
            let portal = self.portal().filter(|_| way == Way::Portal);
            Exit { way, room: Some(room), spot: portal.unwrap_or(spot), verdict: Verdict::InReach }
        });
        let untaken = self.openings.iter().filter(|exit| !exits.keys().any(|it| it.0 == exit.way));
        let untaken = untaken.map(|&exit| {
            let is_open = exit.way == Way::Portal && self.portal_may_open();
            Exit { verdict: if is_open { Verdict::NotFound } else { missed }, ..exit }
        });
        let mut exits: Vec<_> = taken.chain(untaken).collect();
        exits.sort_by_key(|exit| exit.way);
        Findings {
            is_finished,
            safe: cells_where(true),
            fatal: cells_where(false),
            ledges: ledges
                .map(|run| Ledge { y: run[0].0, x: run[0].1..=run[run.len() - 1].1 })
                .collect(),
            items: self.items.iter().copied().map(verdict).collect(),
            exits,
        }
    }

    pub fn route(&self, destination: Destination) -> Option<Route> {
        let Reached { cells, items, exits, .. } = &self.reached;
        let leg = match destination {
            Destination::Cell(spot) if self.items.contains(&spot) => items.get(&spot)?.leg,
            Destination::Cell(spot) => cells.get(&spot)?.leg,
            Destination::Exit(way) => exits.iter().find(|(key, _)| key.0 == way)?.1.1,
        };
        Some(Route { legs: self.reached.legs(leg), ..self.route.clone() })
    }

    /// Plays one move with no key pressed. Returns whether Willy is still alive and in the room.
    fn watch(&mut self, moves: u32) -> bool {
        let before = self.simulator.willy();
        let outcome = self.simulator.play(Keys::NONE);
        self.hasher.watch(&self.simulator, &before);
        let leg = Leg { after: None, keys: Keys::NONE, moves };
        for spot in outcome.taken {
            self.reached.note_item(spot, Visit { leg, survives: before.is_standing() });
        }
        !outcome.is_fatal && outcome.exit.is_none()
    }

    fn begin(&mut self, aim: Aim) {
        let search = Search::new(aim, self.start.clone(), self.items.clone(), self.ropes.clone());
        self.stage = Stage::Searching(aim, Box::new(search));
    }

    fn portal(&self) -> Option<Spot> {
        self.openings.iter().find(|exit| exit.way == Way::Portal).map(|exit| exit.spot)
    }

    /// Whether the portal and every item can be reached, though perhaps not all in one life.
    fn portal_may_open(&self) -> bool {
        self.portal().is_some_and(|spot| self.reached.cells.contains_key(&spot))
            && self.items.iter().all(|spot| self.reached.items.contains_key(spot))
    }
}

/// The middle of the widest gap in each edge, and the portal.
fn openings(world: &World, room: &Room) -> Vec<Exit> {
    let exit = |way, room, spot| Exit { way, room, spot, verdict: Verdict::NotFound };
    let edges = Side::ALL.into_iter().filter_map(|side| {
        let leads_to = world.exit(room, side)?;
        let places: Vec<_> = (0..).zip(world.openings(room, side)).collect();
        let gap = places
            .chunk_by(|a, b| a.1 == b.1)
            .filter(|run| run[0].1)
            .max_by_key(|run| run.len())?;
        let along = gap[gap.len() / 2].0;
        let spot = match side {
            Side::Left => Spot { row: along, column: 0 },
            Side::Right => Spot { row: along, column: COLUMNS as u8 - 2 },
            Side::Up => Spot { row: 0, column: along },
            Side::Down => Spot { row: ROWS as u8 - 2, column: along },
        };
        Some(exit(Way::Edge(side), Some(leads_to), spot))
    });
    edges.chain(room.portal.map(|it| exit(Way::Portal, it.leads_to, it.spot))).collect()
}
