//! What holding a key does to the picture, beside a run in which nothing is held.

use std::collections::BTreeMap;

use super::Role;
use crate::video::{Frame, Rgb};

/// Fewer pixels than this are no sprite.
const MIN_PIXELS: usize = 8;
/// More than this are no one sprite: the scenery has scrolled.
const MAX_PIXELS: usize = 3000;
/// How far the hero may go while it is watched.
const MAX_TRAVEL: f32 = 40.0;
/// The commonest colour within this distance of the hero is its background.
const SURROUNDINGS: f32 = 16.0;
/// The changes of a sprite that only turns round spread by less than this many pixels.
const MIN_DISTANCE: f32 = 2.0;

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
            changes.retain(|it| is_near(it.at, MAX_TRAVEL) && !has_scrolled);
            effect_of(&changes, hero, background)
        };
        let effects: Vec<_> = frames.into_iter().map(effect).collect();
        let count = |wanted: &Effect| effects.iter().filter(|&it| it == wanted).count();
        let likeliest = effects.iter().copied().filter(|&it| it != Effect::Other).max_by_key(count);
        likeliest.filter(|it| 4 * count(it) >= effects.len()).unwrap_or(Effect::Other)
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

/// The changes begin on the hero and spread the way that it goes, whatever its colours are.
fn effect_of(changes: &[Change], hero: (f32, f32), background: Rgb) -> Effect {
    let drawn = changes.iter().filter(|it| it.before == background).count();
    let erased = changes.iter().filter(|it| it.after == background).count();
    if changes.len() < MIN_PIXELS {
        return Effect::Other;
    } else if drawn >= MIN_PIXELS && drawn > 4 * erased {
        return Effect::Shot;
    }
    let middle = centre(changes.iter());
    let (across, down) = (middle.0 - hero.0, middle.1 - hero.1);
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
        let moving = |(x, y): (isize, isize)| {
            move |step: isize| vec![((24 + x * step) as usize, (24 + y * step) as usize)]
        };
        let shooting = |step: isize| vec![(24, 24), (32 + 2 * step as usize, 24)];
        let seen = |sprites: &dyn Fn(isize) -> Vec<(usize, usize)>| {
            let frame = |step| squares(&[sprites(step), vec![enemy(2 * step as usize)]].concat());
            scenery.effect_in(&(0..6).map(frame).collect::<Vec<_>>())
        };
        assert_eq!(seen(&moving((0, 0))), Effect::None);
        for (role, stride) in Role::ALL.into_iter().zip([(-3, 0), (3, 1), (0, -3), (0, 3)]) {
            assert_eq!(seen(&moving(stride)), Effect::Move(role));
        }
        assert_eq!(seen(&shooting), Effect::Shot);
        assert_eq!(seen(&|_| Vec::new()), Effect::Other);
    }
}
