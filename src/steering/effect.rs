//! What holding a key does to the picture, beside a run in which nothing is held.

use std::collections::BTreeMap;

use super::Role;
use crate::video::{Frame, Rgb};

/// Fewer pixels than this are no sprite.
const MIN_PIXELS: usize = 8;
/// More than this are no one sprite: the scenery has scrolled.
const MAX_PIXELS: usize = 3000;
/// How far the hero may go while it is watched.
const REACH: f32 = 40.0;
/// The commonest colour within this distance of the hero is its background.
const SURROUNDINGS: f32 = 16.0;
/// A sprite that only turns round moves its centre by less than this many pixels.
const MIN_DISTANCE: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    None,
    /// Something has gone this way.
    Move(Role),
    /// Something has appeared, such as a shot.
    Shot,
    Other,
}

/// The pixels that keep still while no key is held, a standing hero among them. What moves by itself
/// is left out, since any key may hurry or delay it.
pub struct Scenery {
    width: usize,
    pixels: Vec<Option<Rgb>>,
}

/// A pixel of the scenery that has changed.
struct Change {
    at: (f32, f32),
    before: Rgb,
    after: Rgb,
}

impl Scenery {
    /// The first frame was begun before the run, so it is not looked at.
    pub fn of(idle: &[Frame]) -> Self {
        let last = idle.last().expect("a run has frames");
        let mut pixels: Vec<_> = last.pixels().iter().copied().map(Some).collect();
        for frame in &idle[1..] {
            for (still, &pixel) in pixels.iter_mut().zip(frame.pixels()) {
                *still = still.filter(|&it| it == pixel);
            }
        }
        Self { width: last.width(), pixels }
    }

    /// Of the frames in which a key was held.
    pub fn effect_in(&self, held: &[Frame]) -> Effect {
        let frames = held[1..].iter().map(|frame| self.changes(frame));
        let frames: Vec<_> = frames.filter(|it| it.len() >= MIN_PIXELS).collect();
        // Whatever chases the hero changes course only after the hero has.
        let Some(hero) = frames.first().map(|first| centre(first.iter())) else {
            return Effect::None;
        };
        let is_near = |(x, y): (f32, f32), radius| (x - hero.0).hypot(y - hero.1) <= radius;
        let near = self
            .pixels
            .iter()
            .enumerate()
            .filter(|&(index, _)| is_near(self.place(index), SURROUNDINGS));
        let background = commonest(near.filter_map(|(_, still)| *still));
        let effect = |mut changes: Vec<Change>| {
            let has_scrolled = changes.len() == MAX_PIXELS;
            changes.retain(|it| is_near(it.at, REACH) && !has_scrolled);
            effect_of(&changes, background)
        };
        let effects: Vec<_> = frames.into_iter().map(effect).collect();
        let count = |wanted: &Effect| effects.iter().filter(|&it| it == wanted).count();
        let likeliest = effects.iter().copied().filter(|&it| it != Effect::Other).max_by_key(count);
        likeliest.filter(|it| 3 * count(it) >= effects.len()).unwrap_or(Effect::Other)
    }

    fn place(&self, index: usize) -> (f32, f32) {
        ((index % self.width) as f32, (index / self.width) as f32)
    }

    fn changes(&self, frame: &Frame) -> Vec<Change> {
        let change = |(index, (still, &after)): (usize, (&Option<Rgb>, &Rgb))| {
            let before = still.filter(|&before| before != after)?;
            Some(Change { at: self.place(index), before, after })
        };
        let pairs = self.pixels.iter().zip(frame.pixels());
        pairs.enumerate().filter_map(change).take(MAX_PIXELS).collect()
    }
}

fn effect_of(changes: &[Change], background: Rgb) -> Effect {
    let left = || changes.iter().filter(|it| it.after == background);
    let taken = || changes.iter().filter(|it| it.before == background);
    if taken().count() < MIN_PIXELS {
        return Effect::Other;
    } else if taken().count() > 4 * left().count() {
        return Effect::Shot;
    }
    let (from, to) = (centre(left()), centre(taken()));
    let (across, down) = (to.0 - from.0, to.1 - from.1);
    match (across.abs() > down.abs(), across < 0.0, down < 0.0) {
        _ if across.hypot(down) < MIN_DISTANCE => Effect::Other,
        (true, true, _) => Effect::Move(Role::Left),
        (true, false, _) => Effect::Move(Role::Right),
        (false, _, true) => Effect::Move(Role::Up),
        (false, _, false) => Effect::Move(Role::Down),
    }
}

fn commonest(colours: impl Iterator<Item = Rgb>) -> Rgb {
    let mut counts = BTreeMap::<Rgb, usize>::new();
    colours.for_each(|colour| *counts.entry(colour).or_default() += 1);
    counts.into_iter().max_by_key(|&(_, count)| count).map_or(0, |(colour, _)| colour)
}

fn centre<'a>(changes: impl Iterator<Item = &'a Change>) -> (f32, f32) {
    let add = |(x, y, count), it: &Change| (x + it.at.0, y + it.at.1, count + 1.0);
    let (x, y, count) = changes.fold((0.0, 0.0, 0.0), add);
    (x / count, y / count)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn squares(corners: &[(usize, usize)]) -> Frame {
        let mut frame = Frame::new(64, 64);
        for &(x, y) in corners {
            (y..y + 8).for_each(|y| frame.row_mut(y)[x..x + 8].fill(0xFF_FF00));
        }
        frame
    }

    #[test]
    fn the_hero_is_seen_to_move_or_to_shoot_however_late_an_enemy_is() {
        let enemy = |x| (x, 50);
        let scenery = Scenery::of(&[0, 0, 8, 16].map(|x| squares(&[(24, 24), enemy(x)])));
        for (sprites, effect) in [
            (&[(24, 24)][..], Effect::None),
            (&[(19, 25)], Effect::Move(Role::Left)),
            (&[(40, 24)], Effect::Move(Role::Right)),
            (&[(24, 10)], Effect::Move(Role::Up)),
            (&[(24, 30)], Effect::Move(Role::Down)),
            (&[(24, 24), (40, 24)], Effect::Shot),
            (&[], Effect::Other),
        ] {
            let held = [0, 5].map(|x| squares(&[sprites, &[enemy(x)]].concat()));
            assert_eq!(scenery.effect_in(&held), effect);
        }
    }
}
