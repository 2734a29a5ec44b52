//! Watching Willy: where he is, where a jump would take him, and when he last stood safe.

use super::{
    Driver, Layout,
    buffers::{BACK_COLOURS, BACK_PIXELS, SCREEN},
    byte,
    engine::Family,
    world::{CELL, COLUMNS, MAX_Y, ROWS, Spot},
};
use crate::{
    clock::Moment,
    games::{JumpArc, Point},
    input::{Input, Key},
    machine::{Action, Goal, Machine},
};

/// Where the room is in a Spectrum's picture.
pub const ORIGIN: Point = (32, 24);

/// Values of the byte that says what Willy is doing. Those between count how far he has fallen.
const STANDING: u8 = 0;
const JUMPING: u8 = 1;
const KILLED: u8 = 255;
/// The length of the code for the flash that a death begins with.
const FLASH_BYTES: u16 = 50;

/// A move of the game takes four or five frames; any more than this, and it has stopped.
pub(super) const FRAMES_PER_MOVE: u32 = 25;
/// A jump takes 18 moves, and the longest fall 32 more.
const MAX_FLIGHT: usize = 50;
/// Two seconds: time enough to get one's bearings.
const SAFE_FRAMES: u64 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Willy {
    pub room: u8,
    /// The room's pixel at his top left.
    pub(super) x: u8,
    pub(super) y: u8,
    faces_left: bool,
    is_moving: bool,
    airborne: u8,
    /// How many moves of a jump he has made.
    jump: u8,
    /// The segment of a rope that he holds.
    pub(super) rope: Option<u8>,
}

/// How Willy fares when no key is pressed. Greater values are better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Survival {
    /// The last frame in which he stands in the room.
    pub stands_for: u64,
    lives: bool,
    /// How long he was watched for.
    pub frames: u64,
}

impl Survival {
    pub fn is_safe(self) -> bool {
        self.stands_for >= SAFE_FRAMES
    }
}

/// The offsets of the bytes for Willy's heading, his airborne state and his animation frame.
fn fields(family: Family) -> [u16; 3] {
    match family {
        Family::ManicMiner => [2, 3, 1],
        Family::JetSetWilly => [1, 2, 3],
    }
}

impl Willy {
    pub fn is_standing(&self) -> bool {
        self.airborne == STANDING
    }

    /// The room's pixel under the middle of his feet. He is ten pixels wide.
    pub(super) fn feet(&self) -> (u8, u8) {
        (self.x.saturating_add(5), self.y + 2 * CELL as u8)
    }

    /// His top left cell.
    pub(super) fn spot(&self) -> Spot {
        Spot { row: self.y / CELL as u8, column: self.x / CELL as u8 }
    }

    /// The four or six cells that he covers.
    pub(super) fn cells(&self) -> impl Iterator<Item = Spot> {
        let Spot { row, column } = self.spot();
        let rows = row..self.feet().1.div_ceil(CELL as u8);
        let cells =
            rows.flat_map(move |row| [column, column + 1].map(|column| Spot { row, column }));
        cells.filter(|spot| spot.has_room_for(1))
    }

    /// `None` unless his feet are level with their tops.
    pub(super) fn cells_underfoot(&self) -> Option<[Spot; 2]> {
        let left = self.spot().index() + 2 * COLUMNS;
        (usize::from(self.y).is_multiple_of(CELL) && left + 1 < ROWS * COLUMNS)
            .then(|| [left, left + 1].map(Spot::from_index))
    }

    fn feet_in_picture(&self) -> Point {
        (ORIGIN.0 + u16::from(self.feet().0), ORIGIN.1 + u16::from(self.feet().1))
    }
}

impl Layout {
    pub fn willy(&self, machine: &dyn Machine) -> Willy {
        self.willy_in(|address| byte(machine, address))
    }

    pub(super) fn willy_in(&self, memory: impl Fn(u16) -> u8) -> Willy {
        let field = |offset| memory(self.willy.wrapping_add(offset));
        let [heading, airborne, step] = fields(self.family).map(field);
        // After he has let go, the same byte counts up to zero from below.
        let rope =
            Some(field(7)).filter(|&it| self.family == Family::JetSetWilly && it.cast_signed() > 0);
        Willy {
            room: memory(self.room),
            // He moves two pixels at a step, and his height is kept doubled.
            x: field(4) % COLUMNS as u8 * CELL as u8 + step % 4 * 2,
            // A rope can lift him above the top, from where he leaves in the next move.
            y: Some(field(0) / 2).filter(|&y| i16::from(y) <= MAX_Y).unwrap_or(0),
            faces_left: heading & 1 != 0,
            is_moving: heading & 2 != 0,
            airborne,
            jump: if airborne == JUMPING { field(6) } else { 0 },
            rope,
        }
    }

    /// The address of the byte that says what he is doing.
    pub(super) fn airborne(&self) -> u16 {
        self.willy.wrapping_add(fields(self.family)[1])
    }

    /// The pokes that stand him still with his top left in this cell, facing the middle of the
    /// room.
    pub(super) fn standing_at(&self, spot: Spot) -> impl Iterator<Item = (u16, u8)> {
        let [low, high] = spot.colour_address(BACK_COLOURS).to_le_bytes();
        let mut bytes = [spot.row * 2 * CELL as u8, 0, 0, 0, low, high, 0];
        bytes[usize::from(fields(self.family)[0])] =
            (usize::from(spot.column) >= COLUMNS / 2).into();
        (0..).map(|offset| self.willy.wrapping_add(offset)).zip(bytes)
    }

    /// Whether the screen shows a room. The quick test is that it mostly matches the engine's back
    /// buffer. That fails in a bare room or one that a patch draws in, so the fallback is that the
    /// main loop is running.
    pub fn shows_room(&self, machine: &dyn Machine) -> bool {
        let pairs = SCREEN
            .zip(BACK_PIXELS)
            .step_by(7)
            .map(|(shown, drawn)| (byte(machine, shown), byte(machine, drawn)));
        let inked = pairs.filter(|&pair| pair != (0, 0));
        inked.map(|(shown, drawn)| if shown == drawn { 1 } else { -1 }).sum::<i32>() > 0
            || machine.fork().run_to(self.main_loop, FRAMES_PER_MOVE)
    }

    /// How many frames must run for the game to finish a move and show it. `None` if it is not in play.
    pub fn frames_to_next_move(&self, mut fork: Box<dyn Machine>) -> Option<u32> {
        (1..=FRAMES_PER_MOVE).find(|_| fork.run_to(self.main_loop, 1))
    }

    /// The jump that Willy would make the way he faces, or the rest of the flight that he is on.
    pub fn jump_arc(&self, machine: &dyn Machine) -> Option<JumpArc> {
        let mut fork = machine.fork();
        fork.run_to(self.main_loop, FRAMES_PER_MOVE).then_some(())?;
        let start = self.willy(&*fork);
        fork.act(Action::Input(Input::ReleaseAll));
        if start.airborne == STANDING {
            for key in [Key::Char(if start.faces_left { 'o' } else { 'p' }), Key::Space] {
                fork.act(Action::Input(Input::Press(key)));
            }
        }
        let mut arc = JumpArc { points: vec![start.feet_in_picture()], is_fatal: false };
        for _ in 0..MAX_FLIGHT {
            arc.is_fatal = !self.survives_move(&mut *fork);
            fork.act(Action::Input(Input::ReleaseAll));
            let willy = self.willy(&*fork);
            if willy.room != start.room {
                break;
            }
            if arc.points.last() != Some(&willy.feet_in_picture()) {
                arc.points.push(willy.feet_in_picture());
            }
            if arc.is_fatal || willy.airborne == STANDING {
                break;
            }
        }
        (arc.points.len() > 1).then_some(arc)
    }

    /// Whether Willy, left alone, stays alive and in this room for a while.
    pub(super) fn is_safe(&self, machine: &dyn Machine) -> bool {
        self.survival(machine, SAFE_FRAMES).is_safe()
    }

    pub(super) fn survival(&self, machine: &dyn Machine, max_frames: u64) -> Survival {
        let mut fork = machine.fork();
        fork.act(Action::Input(Input::ReleaseAll));
        let (room, start) = (self.willy(machine).room, machine.now().frame);
        let mut survival = Survival::default();
        while survival.frames < max_frames {
            survival.lives = self.survives_move(&mut *fork);
            survival.frames = fork.now().frame - start;
            let willy = self.willy(&*fork);
            if !survival.lives || willy.room != room {
                break;
            }
            if willy.is_standing() {
                survival.stands_for = survival.frames;
            }
        }
        survival
    }

    /// Runs one turn of the main loop, giving up if the game is paused. Returns whether Willy
    /// lived.
    fn survives_move(&self, machine: &mut dyn Machine) -> bool {
        machine.step(&mut |_| {});
        for _ in 0..FRAMES_PER_MOVE {
            machine.run(self.goal());
            if self.is_dying(machine) {
                return false;
            }
            if machine.pc() == u32::from(self.main_loop) {
                break;
            }
        }
        true
    }

    /// Running out of air leaves Willy's state alone, so the flash counts too.
    fn is_dying(&self, machine: &dyn Machine) -> bool {
        let is_in_flash = |end: u16| (end - FLASH_BYTES..=end).contains(&(machine.pc() as u16));
        self.willy(machine).airborne == KILLED || self.flash_end.is_some_and(is_in_flash)
    }

    fn goal(&self) -> Goal {
        Goal { cycle: None, pc: Some(self.main_loop.into()) }
    }
}

/// Looks back through the past for the last safe moment before the last death.
pub struct DeathSearch {
    layout: Layout,
    has_seen_death: bool,
    /// The events in the present stretch of history: a fork in which Willy stands, or `None` for a
    /// death.
    stretch: Vec<Option<Box<dyn Machine>>>,
}

impl DeathSearch {
    pub fn new(layout: Layout) -> Self {
        Self { layout, has_seen_death: false, stretch: Vec::new() }
    }

    /// Notes where the replayed machine has stopped, and returns where it should stop next.
    pub fn observe(&mut self, machine: &dyn Machine) -> Goal {
        let is_between_moves = machine.pc() == u32::from(self.layout.main_loop);
        if self.layout.is_dying(machine) {
            self.stretch.push(None);
        } else if is_between_moves && self.layout.willy(machine).airborne == STANDING {
            self.stretch.push(Some(machine.fork()));
        }
        if is_between_moves { Goal::default() } else { self.layout.goal() }
    }

    /// Ends a stretch of history. Stretches must be replayed from the latest to the earliest.
    pub fn safe_moment(&mut self) -> Option<Moment> {
        while let Some(event) = self.stretch.pop() {
            match event {
                None => self.has_seen_death = true,
                Some(past) if self.has_seen_death && self.layout.is_safe(&*past) => {
                    return Some(past.now());
                }
                Some(_) => {}
            }
        }
        None
    }

    pub fn has_seen_death(&self) -> bool {
        self.has_seen_death
    }
}
