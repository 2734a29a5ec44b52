//! Listing the rooms and starting in one. The engine's own code sets each room up, so this works
//! even where nothing is known of how a game keeps them.

use super::{
    Engine, Layout, address, byte,
    engine::Family,
    play::{FRAMES_PER_MOVE, Survival},
    terrain::{Terrain, empty_room},
    world::{self, Name, Spot},
};
use crate::{
    games::Room,
    input::{Input, Key},
    machine::{Action, Goal, Machine, Stop},
};

const CAVERNS: u8 = 20;
/// The search for rooms ends after this many numbers in a row without one.
const MAX_GAP: u8 = 32;
/// Long enough for a game to end, and for the title to notice Enter.
const FRAMES_TO_START: u32 = 1500;

/// Every guardian and arrow comes round within this time, so a place that lasts it is wholly safe.
const FRAMES_IN_CYCLE: u64 = 1400;
/// After this many frames of trials, a place that is safe for two seconds will do.
const MAX_FRAMES_TRIED: u64 = 10_000;
/// Where Willy is put in a room that has nothing to stand on.
const TOP_MIDDLE: Spot = Spot { row: 1, column: 15 };

/// Where Willy is to start in a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entrance {
    room: u8,
    /// His top left cell. Manic Miner's caverns each have a starting place of their own.
    spot: Option<Spot>,
    pub is_safe: bool,
}

/// Runs a machine: either the real one, through the emulator, or a fork.
pub trait Driver {
    fn machine(&self) -> &dyn Machine;

    fn act(&mut self, action: Action);

    /// Whether `pc` was reached within so many frames.
    fn run_to(&mut self, pc: u16, frames: u32) -> bool;
}

impl Driver for Box<dyn Machine> {
    fn machine(&self) -> &dyn Machine {
        &**self
    }

    fn act(&mut self, action: Action) {
        // If a fork refuses an action, the `run_to` that follows fails, and the caller sees that.
        self.apply(&action).ok();
    }

    fn run_to(&mut self, pc: u16, frames: u32) -> bool {
        (0..frames).any(|_| self.run(Goal { cycle: None, pc: Some(pc.into()) }) == Stop::Pc)
    }
}

impl Engine {
    /// Gets to the top of the main loop with a game in play, starting one if need be.
    pub fn start_playing(&self, layout: &Layout, driver: &mut impl Driver) -> bool {
        let mut is_playing = driver.run_to(layout.main_loop, FRAMES_PER_MOVE);
        if !is_playing {
            driver.act(Action::Input(Input::ReleaseAll));
            driver.act(Action::Input(Input::Press(Key::Enter)));
            is_playing = (0..FRAMES_TO_START / FRAMES_PER_MOVE).any(|_| {
                self.way_past_code(driver.machine()).into_iter().for_each(|it| driver.act(it));
                driver.run_to(layout.main_loop, FRAMES_PER_MOVE)
            });
            driver.act(Action::Input(Input::Release(Key::Enter)));
        }
        if let Some(flag) = self.demonstration_flag().filter(|_| is_playing) {
            driver.act(Action::Poke(address(flag), 0));
        }
        is_playing
    }

    /// The rooms that have names, for a game whose room format is unknown. `playing` must be at the
    /// top of the main loop.
    pub fn named_rooms(&self, layout: &Layout, playing: &dyn Machine) -> Vec<Room> {
        let last = if layout.family == Family::ManicMiner { CAVERNS - 1 } else { u8::MAX };
        let mut rooms: Vec<Room> = Vec::new();
        let mut first = None;
        for number in 0..=last {
            let visit = layout.visit(playing, number, None);
            let name = visit.as_deref().and_then(|it| self.name_of_room(it));
            let looks = Some((name.clone(), visit.as_deref().map(empty_room)));
            let has_wrapped = number.is_multiple_of(64) && looks == first;
            if has_wrapped || number - rooms.last().map_or(0, |it| it.number) > MAX_GAP {
                break;
            }
            first = first.or(looks);
            rooms.extend(name.map(|name| Room { number, name }));
        }
        rooms
    }

    /// Chooses where Willy starts: at the cell `pointed`, or else at the safest place. A cavern's
    /// own start is kept if it is safe. `playing` must be at the top of the main loop. `None` if
    /// the engine cannot set the room up.
    pub fn entrance(
        &self,
        layout: &Layout,
        playing: &dyn Machine,
        (room, contents): (u8, Option<&world::Room>),
        pointed: Option<Spot>,
    ) -> Option<Entrance> {
        let inside = layout.visit(playing, room, None)?;
        if pointed.is_none() && layout.family == Family::ManicMiner && layout.is_safe(&*inside) {
            return Some(Entrance { room, spot: None, is_safe: true });
        }
        let terrain = contents
            .map_or_else(|| Terrain::guessed(&*inside, self), |it| Terrain::of(&*inside, it));
        if let Some(pointed) = pointed {
            let spot = Some(terrain.place_for(pointed));
            let is_safe = layout.is_safe(&*layout.visit(playing, room, spot)?);
            return Some(Entrance { room, spot, is_safe });
        }
        let [clear, others] = terrain.standing_places();
        let mut best = None;
        for spots in [clear, others, vec![terrain.place_for(TOP_MIDDLE)]] {
            if !best.is_some_and(|(survival, _): (Survival, _)| survival.is_safe()) {
                best = layout.safest(playing, room, &spots, best);
            }
        }
        best.map(|(survival, spot)| Entrance {
            room,
            spot: Some(spot),
            is_safe: survival.is_safe(),
        })
    }

    fn name_of_room(&self, machine: &dyn Machine) -> Option<String> {
        let start = self.room_name()?;
        let name =
            Name(std::array::from_fn(|offset| byte(machine, start.wrapping_add(offset as u16))));
        (self.family() == Family::ManicMiner || name.is_readable()).then(|| name.text())
    }
}

impl Layout {
    /// Makes a game that is at the top of its main loop set the room up, and runs it to the top again.
    /// Returns whether it got there.
    pub fn enter(&self, Entrance { room, spot, .. }: Entrance, driver: &mut impl Driver) -> bool {
        let poke = |(at, value)| Action::Poke(address(at), value);
        let position = || spot.into_iter().flat_map(|it| self.standing_at(it)).map(poke);
        // Jet Set Willy notes where he came in, for after a death. Manic Miner moves him to its start.
        position().chain([poke((self.room, room))]).for_each(|action| driver.act(action));
        driver.act(Action::SetRegister("PC", self.room_setup.into()));
        let has_arrived = driver.run_to(self.main_loop, 2 * FRAMES_PER_MOVE);
        if self.family == Family::ManicMiner {
            position().for_each(|action| driver.act(action));
        }
        has_arrived
    }

    /// The safest of `spots` and `best`. The earliest wins a tie.
    fn safest(
        &self,
        playing: &dyn Machine,
        room: u8,
        spots: &[Spot],
        mut best: Option<(Survival, Spot)>,
    ) -> Option<(Survival, Spot)> {
        let mut frames = 0;
        for &spot in spots {
            let survival = self.survival(&*self.visit(playing, room, Some(spot))?, FRAMES_IN_CYCLE);
            let (kept, _) =
                *best.insert(best.filter(|it| it.0 >= survival).unwrap_or((survival, spot)));
            frames += survival.frames;
            if kept.stands_for >= FRAMES_IN_CYCLE || kept.is_safe() && frames > MAX_FRAMES_TRIED {
                break;
            }
        }
        best
    }

    /// A copy of the game that has just set this room up.
    fn visit(
        &self,
        playing: &dyn Machine,
        room: u8,
        spot: Option<Spot>,
    ) -> Option<Box<dyn Machine>> {
        let mut fork = playing.fork();
        self.enter(Entrance { room, spot, is_safe: false }, &mut fork).then_some(fork)
    }
}
