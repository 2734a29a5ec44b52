//! Where a guardian goes, move by move, as the engines' code would take it.

use super::{
    Animation, Guardian, Heading, OVERSHOOT, Patrol, Rope, Route, World, entity,
    format::GuardianCode,
};

/// Skylabs start again this far along.
const NEXT_FALL: i16 = 64;

/// A guardian at one moment. A rope's `frame` is its lean, as an `i8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pose {
    pub x: i16,
    pub y: i16,
    pub frame: u8,
}

impl Guardian {
    /// Its look and starting place, if it is drawn as a sprite. Unknown kinds keep these in the
    /// usual bytes, and are shown standing still.
    pub fn sprite(&self) -> Option<Patrol> {
        match *self {
            Self::Patrol(patrol) => Some(patrol),
            // JSW64's triggers, switches and walls.
            Self::Other([kind, ..]) if kind & 0x8F == 0x88 => None,
            Self::Other([_, look, instance, height, _, page, ..]) => Some(Patrol {
                route: Route::Vertical,
                x: i16::from(instance & 31) * 8,
                y: (height / 2).into(),
                min: 0,
                max: 128,
                speed: 0,
                wraps: false,
                colour: entity::colour(look),
                animation: Animation { page, first: instance >> 5, ..Animation::default() },
            }),
            _ => None,
        }
    }
}

impl World {
    /// The guardian's pose before each move, without end. An arrow is outside the room for most of
    /// them.
    pub fn poses(&self, guardian: &Guardian) -> Box<dyn Iterator<Item = Pose>> {
        let guardian_code = self.limits.quirks.guardian_code;
        match (*guardian, guardian.sprite()) {
            (_, Some(patrol)) => {
                let count = if patrol.route.is_sideways() { 0 } else { patrol.animation.phase };
                let first = Walker { guardian_code, patrol, count, moves: 0 };
                Box::new(
                    std::iter::successors(Some(first), |it| Some(it.moved())).map(|it| it.pose()),
                )
            }
            (Guardian::Rope(rope), _) => {
                let ropes = std::iter::successors(Some(rope), |it| Some(swung(*it)));
                Box::new(ropes.map(|it| Pose { x: it.x, y: 0, frame: it.lean as u8 }))
            }
            (Guardian::Arrow(arrow), _) => {
                let mask = if guardian_code.is_geoff() { 0x7F } else { 0xFF };
                let step = if arrow.heading == Heading::Right { 1 } else { -1 };
                let columns = std::iter::successors(Some(arrow.column), move |it| {
                    Some(it.wrapping_add_signed(step))
                });
                Box::new(columns.map(move |it| Pose {
                    x: i16::from(it & mask) * 8,
                    y: arrow.y,
                    frame: 0,
                }))
            }
            _ => Box::new(std::iter::repeat(Pose { x: 0, y: 0, frame: 0 })),
        }
    }
}

fn swung(rope: Rope) -> Rope {
    let (lean, step) = (i16::from(rope.lean), if rope.heading == Heading::Right { 2 } else { -2 });
    let is_leaving = lean == 0 || (lean > 0) == (step > 0);
    let is_fast = (lean + step).abs() < i16::from(Rope::FAST_LEAN) - if is_leaving { 2 } else { 0 };
    let lean = lean + if is_fast { 2 * step } else { step };
    let turns = lean.abs() == i16::from(rope.swing);
    let heading = if turns { rope.heading.opposite() } else { rope.heading };
    Rope { lean: lean as i8, heading, ..rope }
}

#[derive(Clone, Copy)]
struct Walker {
    guardian_code: GuardianCode,
    patrol: Patrol,
    /// The counter of a vertical guardian's animation, in half frames.
    count: u8,
    moves: u8,
}

impl Walker {
    fn pose(&self) -> Pose {
        let Patrol { route, x, y, speed, animation, .. } = self.patrol;
        let is_second_half = (speed > 0) != (self.guardian_code == GuardianCode::ManicMiner);
        let count = match route.is_sideways() {
            true => u8::from(is_second_half) << 2 | (x & 7) as u8 >> 1,
            false => self.count / 2,
        };
        Pose { x, y, frame: (animation.first | count & animation.mask) & 7 }
    }

    fn moved(mut self) -> Self {
        self.moves = self.moves.wrapping_add(1);
        let speed = self.patrol.speed;
        match self.patrol.route {
            Route::Falling => self.fall(),
            _ if self.guardian_code == GuardianCode::Geoff2 => self.count_along(),
            Route::Vertical => self.rise_or_sink(),
            _ => {
                // An odd speed takes an extra step at every other move. A turn ends the move.
                let is_longer = self.moves.is_multiple_of(2)
                    != (self.guardian_code == GuardianCode::Geoff1 && speed < 0);
                let pixels = speed.unsigned_abs() + u8::from(is_longer);
                for _ in 0..pixels / 2 {
                    if self.patrol.speed == speed {
                        self.step();
                    }
                }
            }
        }
        self
    }

    /// Two pixels sideways, or a turn.
    fn step(&mut self) {
        let patrol = &mut self.patrol;
        let (bound, other) = (patrol.max.wrapping_add(OVERSHOOT), patrol.min);
        let (bound, other) = if patrol.speed > 0 { (bound, other) } else { (other, bound) };
        if patrol.x != bound {
            patrol.x = patrol.x.wrapping_add(2 * i16::from(patrol.speed.signum())) & 0xFF;
        } else if patrol.wraps {
            patrol.x = other;
        } else {
            patrol.speed = patrol.speed.wrapping_neg();
        }
        if let Route::Diagonal(down) = patrol.route {
            patrol.y =
                patrol.y.wrapping_add(i16::from(down) * i16::from(patrol.speed.signum())) & 0x7F;
        }
    }

    fn rise_or_sink(&mut self) {
        let Patrol { y, min, max, speed, wraps, animation, .. } = self.patrol;
        let next = y.wrapping_add(speed.into())
            & if self.guardian_code == GuardianCode::ManicMiner { 0xFF } else { 0x7F };
        let (y, turns) = match self.guardian_code {
            GuardianCode::ManicMiner if next < min || next >= max => (y, true),
            GuardianCode::ManicMiner => (next, false),
            _ if next > min && next < max => (next, false),
            _ if wraps => (if speed < 0 { max } else { min }, false),
            GuardianCode::Geoff1 => (next, true),
            _ => (if next >= max { next } else { min }, true),
        };
        (self.patrol.y, self.patrol.speed) = (y, if turns { speed.wrapping_neg() } else { speed });
        // The slow count moves the frame on as it becomes odd.
        self.count = match animation.is_quick || self.guardian_code == GuardianCode::Geoff1 {
            true => self.count.wrapping_add(2),
            false if self.count.is_multiple_of(2) => self.count.wrapping_add(3),
            false => self.count - 1,
        };
    }

    fn fall(&mut self) {
        let patrol = &mut self.patrol;
        if patrol.y < patrol.max {
            patrol.y = patrol.y.wrapping_add(patrol.speed.into()) & 0xFF;
        } else if self.count < 14 {
            self.count += 2;
        } else {
            (self.count, patrol.x, patrol.y) =
                (0, patrol.x.wrapping_add(NEXT_FALL) & 0xFF, patrol.min);
        }
    }

    /// One move in the second Geoff mode, where a guardian turns in the move that reaches its
    /// bound.
    fn count_along(&mut self) {
        let Patrol { route, x, y, min, max, speed, wraps, .. } = self.patrol;
        let [x, y, min, max, stride] = [x, y, min, max, speed.into()].map(i32::from);
        let (from, max) =
            if route.is_sideways() { (x, max + i32::from(OVERSHOOT)) } else { (y, max) };
        let mut to = from + stride;
        if !(min..=max).contains(&(to + stride)) && (stride > 0) == (to + stride > max) {
            match wraps {
                true => to = if stride > 0 { min } else { max },
                false => self.patrol.speed = speed.wrapping_neg(),
            }
        }
        let (x, y) = match route {
            Route::Diagonal(down) => (to, y + (to - from) / 2 * i32::from(down)),
            Route::Horizontal => (to, y),
            _ => (x, to),
        };
        (self.patrol.x, self.patrol.y) = (x as i16, y as i16);
        self.count = self.count.wrapping_add_signed(if speed < 0 { -2 } else { 2 });
    }
}
