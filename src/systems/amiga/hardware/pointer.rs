//! Pointer steering: moves the mouse until the pointer, which is sprite 0, is where it should be.
//!
//! Each program has its own scale and acceleration, so these are learned from how far the sprite
//! goes. Where no sprite follows, the mouse simply moves as the target does.
//!
//! A sprite is placed in steps of two pixels, and a program's own idea of the place may be finer.
//! So the last step is always made from the left, one count at a time, to find where it begins.

use serde::{Deserialize, Serialize};

use super::{
    board::Chips,
    denise::{LEFT, TOP},
};

type Position = [i16; 2];

/// A program that looks once a frame takes anything past 127 counts as movement the other way.
const MAX_COUNTS: i32 = 120;
/// The fewest and the most frames that a sprite is given to follow a move.
const MIN_WAIT: u8 = 3;
const MAX_WAIT: u8 = 6;
const MAX_CORRECTIONS: u8 = 40;
/// This many counts in one direction move any pointer that is not against an edge.
const SURE_COUNTS: u16 = 8;
/// Pixels in one step of a sprite.
const STEP: i16 = 2;
/// Gains are in pixels for this many counts.
const UNIT: i32 = 16;

#[derive(Clone, Default, Serialize, Deserialize)]
struct Axis {
    goal: i16,
    /// Where the counts that have been sent should bring the pointer.
    expected: i16,
    /// How much of that is down to the last move.
    last_move: i16,
    /// Counts sent since the sprite was last seen at rest.
    sent: i16,
    /// Counts sent since it last moved.
    wasted: i16,
    /// For moves of 1, 2, 4 and so on counts; zero until measured.
    gains: [u8; 7],
}

impl Axis {
    fn size(counts: i32) -> usize {
        counts.unsigned_abs().clamp(1, 127).ilog2() as usize
    }

    fn gain(&self, counts: i32) -> i32 {
        let measured = (0..self.gains.len()).filter(|&size| self.gains[size] != 0);
        let nearest = measured.min_by_key(|size| size.abs_diff(Self::size(counts)));
        nearest.map_or(i32::from(STEP) * UNIT, |size| self.gains[size].into())
    }

    /// The largest move towards the goal that is not expected to pass it.
    fn next_move(&mut self) -> i8 {
        let distance = i32::from(self.goal) - i32::from(self.expected);
        self.last_move = 0;
        if distance.abs() < STEP.into() {
            return 0;
        }
        let fits = |&counts: &i32| counts * self.gain(counts) <= distance.abs() * UNIT;
        let counts = (1..=MAX_COUNTS).rev().find(fits).unwrap_or(1) * distance.signum();
        self.last_move = (counts * self.gain(counts) / UNIT) as i16;
        self.expected = self.expected.saturating_add(self.last_move);
        counts as i8
    }

    /// Takes in that the sprite has come to rest at `seen`.
    fn observe(&mut self, seen: i16, moved: i16, was_one_move: bool) {
        let sent = std::mem::take(&mut self.sent);
        if was_one_move && moved.signum() == sent.signum() && moved.unsigned_abs() > 2 * STEP as u16
        {
            let gain = i32::from(moved) * UNIT / i32::from(sent);
            self.gains[Self::size(sent.into())] = gain.clamp(UNIT / 4, 8 * UNIT) as u8;
        }
        self.wasted = if moved == 0 { self.wasted.saturating_add(sent) } else { 0 };
        self.expected = seen;
        if self.wasted.unsigned_abs() >= SURE_COUNTS {
            self.goal = seen;
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Stage {
    #[default]
    Arrived,
    /// The target is new.
    Starting,
    Approaching,
    Creeping,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Pointer {
    target: Option<Position>,
    stage: Stage,
    axes: [Axis; 2],
    /// Whether the sprite went the way of the last move.
    follows: bool,
    /// Where the sprite was a frame ago, and where it was last seen at rest.
    last_seen: Option<Position>,
    origin: Option<Position>,
    /// Moves made since then, and frames since the last of them.
    moves: u8,
    waited: u8,
    corrections_left: u8,
    /// Single counts since the sprite last stepped under them, and how many a whole step takes.
    crept: Option<u8>,
    counts_per_step: Option<u8>,
}

impl Pointer {
    pub fn aim(&mut self, x: u16, y: u16) {
        let target = [x, y].map(|pixel| pixel.min(1024) as i16);
        let is_first = self.target.replace(target).is_none();
        // To land between steps it has to cross a whole one first, to measure it.
        let run_up = if x % 2 == 1 && self.counts_per_step.is_none() { 2 * STEP } else { STEP };
        (self.axes[0].goal, self.axes[1].goal) = ((target[0] & !1) - run_up, target[1] & !1);
        if is_first {
            self.follows = true;
            self.axes.iter_mut().for_each(|axis| axis.expected = axis.goal);
        }
        self.axes.iter_mut().for_each(|axis| axis.wasted = 0);
        (self.stage, self.corrections_left, self.crept) = (Stage::Starting, MAX_CORRECTIONS, None);
    }

    pub fn is_moving(&self) -> bool {
        self.stage != Stage::Arrived || (self.moves > 0 && self.waited < MIN_WAIT)
    }

    /// Returns the counts for this frame.
    fn steer(&mut self, seen: Option<Position>) -> [i8; 2] {
        let is_still = std::mem::replace(&mut self.last_seen, seen) == seen;
        self.waited = self.waited.saturating_add(1);
        if self.stage == Stage::Arrived && self.waited >= MAX_WAIT {
            (self.moves, self.axes[0].sent, self.axes[1].sent) = (0, 0, 0);
        }
        if self.moves == 0 {
            self.origin = seen;
        }
        let has_answered = self.waited >= MIN_WAIT && is_still && seen != self.origin;
        let counts = match self.stage {
            Stage::Arrived => return [0; 2],
            Stage::Starting => self.start(seen, is_still),
            _ if has_answered || self.waited >= MAX_WAIT => self.correct(seen),
            _ => return [0; 2],
        };
        for (axis, counts) in self.axes.iter_mut().zip(counts) {
            axis.sent = axis.sent.saturating_add(counts.into());
        }
        (self.moves, self.waited) = (self.moves.saturating_add(1), 0);
        counts
    }

    fn start(&mut self, seen: Option<Position>, is_still: bool) -> [i8; 2] {
        for (axis, seen) in
            self.axes.iter_mut().zip(seen.filter(|_| self.follows).into_iter().flatten())
        {
            if self.moves == 0 {
                axis.expected = seen;
            } else if !is_still {
                // A move shows two frames later at best, so this is only half believed.
                let unseen = if self.waited == 1 { axis.last_move } else { 0 };
                axis.expected = axis.expected.midpoint(seen.saturating_add(unseen));
            }
        }
        self.stage = Stage::Approaching;
        self.axes.each_mut().map(Axis::next_move)
    }

    fn correct(&mut self, seen: Option<Position>) -> [i8; 2] {
        let was_one_move = std::mem::take(&mut self.moves) == 1;
        let origin = std::mem::replace(&mut self.origin, seen);
        self.corrections_left = self.corrections_left.saturating_sub(1);
        let Some((seen, origin)) = seen.zip(origin).filter(|_| self.corrections_left > 0) else {
            return self.move_blindly();
        };
        let moved = [0, 1].map(|axis| seen[axis].wrapping_sub(origin[axis]));
        let sent = self.axes.each_ref().map(|axis| axis.sent);
        if (0..2).any(|axis| moved[axis] != 0 && moved[axis].signum() == sent[axis].signum()) {
            self.follows = true;
        } else if !self.follows || sent.iter().any(|sent| sent.unsigned_abs() >= SURE_COUNTS) {
            return self.move_blindly();
        }
        for (index, axis) in self.axes.iter_mut().enumerate() {
            axis.observe(seen[index], moved[index], was_one_move);
        }
        let target = self.target.unwrap_or_default()[0];
        let has_run_up =
            (self.axes[0].goal..target & !1).contains(&seen[0]) || seen[0] == self.axes[0].goal;
        if self.stage == Stage::Creeping || (has_run_up && seen[1] == self.axes[1].goal) {
            [self.creep(seen[0], moved[0] != 0, target), 0]
        } else {
            self.axes.each_mut().map(Axis::next_move)
        }
    }

    fn move_blindly(&mut self) -> [i8; 2] {
        self.follows = false;
        self.axes.iter_mut().for_each(|axis| axis.sent = 0);
        let counts = self.axes.each_mut().map(Axis::next_move);
        if counts == [0; 2] {
            self.stage = Stage::Arrived;
        }
        counts
    }

    fn creep(&mut self, seen: i16, has_stepped: bool, target: i16) -> i8 {
        if std::mem::replace(&mut self.stage, Stage::Creeping) == Stage::Creeping && has_stepped {
            self.counts_per_step = self.crept.replace(0).or(self.counts_per_step);
        }
        self.crept = self.crept.map(|crept| crept.saturating_add(1));
        if seen < target & !1 && self.axes[0].wasted < SURE_COUNTS as i16 {
            return 1;
        }
        self.stage = Stage::Arrived;
        if seen < target { (self.counts_per_step.unwrap_or(2) / 2) as i8 } else { 0 }
    }
}

impl Chips {
    /// Once a frame, when the sprites' places have just been fetched.
    pub fn steer_pointer(&mut self) {
        let sprite = self.agnus.sprites[0];
        let x = 2 * (self.denise.sprites.left_edge(0) as i16 - LEFT as i16);
        let y = 2 * ((sprite.start & 0x1FF) as i16 - TOP as i16);
        let is_shown =
            self.agnus.sprite_dma_is_on() && sprite.start > 0 && sprite.stop > sprite.start;
        self.ports.move_mouse(self.pointer.steer(is_shown.then_some([x, y])));
    }
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use super::*;

    /// A program's pointer, in quarters of a pixel. Moves of over four counts go twice as far.
    struct Program {
        gain: i16,
        quarters: Position,
        unread: VecDeque<[i8; 2]>,
    }

    impl Program {
        fn new(gain: i16, delay: usize) -> Self {
            Self { gain, quarters: [400; 2], unread: vec![[0; 2]; delay].into() }
        }

        fn frame(&mut self, pointer: &mut Pointer) -> Position {
            self.unread.push_back(pointer.steer(Some(self.quarters.map(|at| (at / 4) & !1))));
            for (at, counts) in self.quarters.iter_mut().zip(self.unread.pop_front().unwrap()) {
                let gain = if counts.abs() > 4 { 2 * self.gain } else { self.gain };
                *at = (*at + i16::from(counts) * gain).clamp(4 * 74, 4 * 700);
            }
            self.quarters.map(|at| at / 4)
        }
    }

    #[test]
    fn it_lands_on_the_pixel_whatever_the_gain_and_delay() {
        let mut random = fastrand::Rng::with_seed(1);
        for (gain, delay) in [(2, 1), (4, 1), (2, 2), (4, 2)] {
            let (mut pointer, mut program) = (Pointer::default(), Program::new(gain, delay));
            for _ in 0..200 {
                let target = [random.u16(80..690), random.u16(80..560)];
                pointer.aim(target[0], target[1]);
                while pointer.is_moving() {
                    program.frame(&mut pointer);
                }
                let [x, y] = program.frame(&mut pointer);
                assert_eq!(
                    [x, y & !1],
                    [target[0] as i16, target[1] as i16 & !1],
                    "{gain} {delay}"
                );
            }
        }
    }

    #[test]
    fn it_keeps_up_with_a_target_that_never_rests() {
        for (gain, delay) in [(2, 1), (4, 1), (4, 2), (8, 1)] {
            let (mut pointer, mut program) = (Pointer::default(), Program::new(gain, delay));
            for x in (100..650).step_by(3) {
                pointer.aim(x, 100);
                let lag = x as i16 - program.frame(&mut pointer)[0];
                assert!(lag.abs() < 50, "{lag} pixels behind with {gain} {delay}");
            }
        }
    }

    #[test]
    fn with_no_sprite_the_mouse_moves_as_the_target_does() {
        let mut pointer = Pointer::default();
        let mut go = |x, y| {
            pointer.aim(x, y);
            let moves = (0..50).map(|_| pointer.steer(None).map(i32::from));
            moves.fold([0; 2], |sum, counts| [sum[0] + counts[0], sum[1] + counts[1]])
        };
        go(100, 300);
        assert_eq!(go(700, 200), [300, -50]);
    }
}
