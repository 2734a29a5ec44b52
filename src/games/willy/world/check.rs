//! The checks on a new or changed room, which catch mistakes that the engine's bytes could hold.

use super::{
    Arrow, CELL, Guardian, HEIGHT, MAX_X, MAX_Y, MOVES_IN_CYCLE, OVERSHOOT, Part, Patrol, Room,
    Rope, Route, Side, World, entity::END, format::GuardianCode, refusal::Outcome,
};
use crate::media::text::joined;

const MAX_VERTICAL_SPEED: i8 = 15;
/// The length of the engine's table of a rope's segments.
const ROPE_TABLE: u16 = 86;

impl World {
    /// Checks a room of `new`. Exits and guardians that this world already has somewhere are
    /// accepted.
    pub(super) fn check_room(&self, new: &World, number: u8, room: &Room) -> Outcome {
        for (side, target) in Side::ALL.into_iter().zip(room.exits.into_iter().flatten()) {
            let mut others = self.rooms.values().filter_map(|it| it.exits);
            Part::Exits.needs(
                new.rooms.contains_key(&target) || others.any(|it| it[side as usize] == target),
                format!("there is no room {target} to go {} to", side.name()),
            )?;
        }
        let is_new =
            |guardian: &Guardian| !self.rooms.values().any(|it| it.guardians.contains(guardian));
        for (index, guardian) in room.guardians.iter().enumerate().filter(|(_, it)| is_new(it)) {
            check_guardian(new, number, guardian)
                .map_err(|reason| Part::Guardian(index).refusal(reason))?;
        }
        Ok(())
    }
}

fn needs(condition: bool, reason: &str) -> Result<(), String> {
    condition.then_some(()).ok_or_else(|| reason.into())
}

fn check_guardian(world: &World, number: u8, guardian: &Guardian) -> Result<(), String> {
    match *guardian {
        Guardian::Patrol(patrol) => check_patrol(world, number, &patrol),
        Guardian::Rope(rope) => {
            needs(
                rope.x % 8 == 0 && (0..256).contains(&rope.x),
                "a rope hangs from the edge of a cell in the room",
            )?;
            needs(
                rope.swing % 2 == 0 && rope.swing >= Rope::FAST_LEAN,
                "a rope's swing is an even number from 20 up",
            )?;
            needs((1..=40).contains(&rope.length), "a rope has from 1 to 40 segments")?;
            needs(
                u16::from(rope.swing) + u16::from(rope.length) <= ROPE_TABLE,
                "a rope's length and swing come to 86 at most",
            )?;
            needs(
                Rope::passes_through(rope.swing, rope.lean),
                "a rope leans less than it swings, by an even number, and below 20 by a multiple of 4",
            )
        }
        Guardian::Arrow(arrow) => {
            needs((0..HEIGHT as i16).contains(&arrow.y), "an arrow must be within the room")?;
            needs(
                world.limits.quirks.guardian_code.is_geoff()
                    || arrow.y == Arrow::nearest_y(arrow.y),
                "an arrow cannot be in the top or bottom row of a cell's pixels",
            )
        }
        Guardian::Other(bytes) => {
            needs(bytes[0] != END, "the engine takes these bytes for the end of the list")
        }
    }
}

fn check_patrol(world: &World, number: u8, patrol: &Patrol) -> Result<(), String> {
    let (Patrol { route, x, y, min, max, speed, animation, .. }, limits) = (*patrol, &world.limits);
    let (guardian_code, engine) = (limits.quirks.guardian_code, limits.kind.name());
    needs(!patrol.wraps || limits.has_wrapping, "only Geoff mode's guardians wrap round")?;
    needs(
        !animation.changes_colour || guardian_code == GuardianCode::Elliott,
        "this engine's guardians keep their colours",
    )?;
    needs(
        animation.first < 8 && animation.mask < 8 && animation.phase < 16,
        "a guardian has frames 0 to 7",
    )?;
    needs(
        (0..=MAX_Y).contains(&y) && (0..=MAX_X + OVERSHOOT).contains(&x),
        "a guardian must be within the room",
    )?;
    match route {
        Route::Diagonal(down) => {
            needs(limits.has_diagonals, &format!("this {engine} has no diagonal guardians"))?;
            let steepest = if guardian_code == GuardianCode::Geoff2 { 2 } else { 8 };
            needs(
                (1..=steepest).contains(&down.unsigned_abs()),
                &format!("a diagonal's slope is from 1 to {steepest}, up or down"),
            )?;
        }
        Route::Falling => needs(
            limits.falling_rooms.contains(&number) && speed > 0,
            "only the Skylabs of Manic Miner fall",
        )?,
        _ => {}
    }
    let (at, furthest, beyond) =
        if route.is_sideways() { (x, MAX_X, OVERSHOOT) } else { (y, MAX_Y, 0) };
    needs(
        min >= -beyond && max <= furthest + CELL as i16,
        "a guardian's bounds must be within the room",
    )?;
    needs(min <= at && at <= max + beyond, "a guardian must start between its bounds")?;
    if route.is_sideways() {
        let speeds = joined(limits.sideways_speeds.iter().map(i8::to_string), "or");
        needs(
            limits.sideways_speeds.contains(&speed.saturating_abs()),
            &format!("here a guardian moves sideways at speed {speeds}"),
        )?;
        needs(x % 2 == 0, "a guardian that moves sideways starts at an even x")?;
        needs(
            guardian_code == GuardianCode::Geoff2 || min % 8 == 0 && max % 8 == 0,
            "a guardian that moves sideways has bounds that are multiples of 8",
        )?;
    } else {
        needs(x % 8 == 0, "a vertical guardian keeps to a column of cells")?;
        needs(
            (-MAX_VERTICAL_SPEED..=MAX_VERTICAL_SPEED).contains(&speed),
            "a vertical guardian's speed is 15 at most",
        )?;
    }
    let ahead = if speed > 0 { max + beyond - at } else { at - min };
    needs(
        guardian_code != GuardianCode::Geoff2 || ahead >= i16::from(speed).abs(),
        "in Geoff mode a guardian must have room for its first move",
    )?;
    let mut poses = world.poses(&Guardian::Patrol(*patrol)).take(MOVES_IN_CYCLE);
    let is_within = poses.all(|it| {
        (0..=MAX_Y).contains(&it.y) && (route == Route::Falling || it.x <= MAX_X + OVERSHOOT)
    });
    needs(is_within, "at this speed the guardian would leave the room before it turns")
}
