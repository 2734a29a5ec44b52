//! Running a game on a spare machine until it has shown a picture of itself.
//!
//! Time is counted in frames, so a file gives the same picture on any computer.

use std::ops::ControlFlow;

use super::thumbnail::{self, GOOD, POOR};
use crate::{open::Game, system::System, systems, video::Frame};

/// A picture that stays for this many frames has been drawn whole.
const STEADY_FRAMES: u32 = 100;

/// Until this frame, a machine may be showing what its memory held when it was switched on.
const POWER_ON_FRAMES: u32 = 60;

/// Except on a tape, the best score so far is multiplied by this at each look.
const SCORE_DECAY: f32 = 0.98;

/// When to look at the screen and when to give up, all in frames.
#[derive(Clone, Copy)]
struct Schedule {
    /// From one look to the next.
    period: u32,
    /// The longest run once nothing is loading.
    idle: u32,
    /// The longest run in all.
    whole: u32,
}

/// A loading screen may be there for only a few frames, when blocks load at once.
const TAPE_SCHEDULE: Schedule = Schedule { period: 4, idle: 200, whole: 24_000 };
const DISK_SCHEDULE: Schedule = Schedule { period: 20, idle: 750, whole: 3000 };

pub struct Preview {
    game: Game,
    system: &'static dyn System,
    has_tape: bool,
    frames: u32,
    idle: u32,
    shown: Option<Shown>,
    best: Option<(f32, Frame)>,
    /// What the machine showed before its tape played, such as its own menu. A crash brings it back.
    before_tape: Option<(f32, Frame)>,
}

/// What is on the screen, and since when.
struct Shown {
    picture: Frame,
    score: f32,
    since: u32,
}

impl Preview {
    pub fn new(game: Game) -> Self {
        let (system, has_tape) = (systems::of(&*game.machine), game.machine.deck().is_some());
        Self {
            game,
            system,
            has_tape,
            frames: 0,
            idle: 0,
            shown: None,
            best: None,
            before_tape: None,
        }
    }

    /// Runs a few frames. Ends with the best picture and its score, if there was any.
    pub fn step(&mut self) -> ControlFlow<Option<(f32, Frame)>> {
        const SLICE: u32 = 4;
        let schedule = if self.has_tape { TAPE_SCHEDULE } else { DISK_SCHEDULE };
        let Game { machine, watch, .. } = &mut self.game;
        for _ in 0..SLICE {
            machine.run_frames(1);
            watch.iter_mut().for_each(|watch| _ = watch.look(&**machine));
        }
        let is_starting = watch.as_ref().is_some_and(|it| it.is_starting(&**machine));
        let is_loading = is_starting || machine.is_loading();
        self.frames += SLICE;
        self.idle = if is_loading { 0 } else { self.idle + SLICE };
        // What a disk shows while it loads is mostly its system's, and not the game's.
        let is_own = self.has_tape || !is_loading;
        let is_done = (self.has_tape || self.frames >= POWER_ON_FRAMES)
            && self.frames.is_multiple_of(schedule.period)
            && self.look(is_own);
        if is_done || self.idle >= schedule.idle || self.frames >= schedule.whole {
            return ControlFlow::Break(self.outcome());
        }
        ControlFlow::Continue(())
    }

    /// The best picture. If none was more than a few words, it is the last one, with its border.
    fn outcome(&mut self) -> Option<(f32, Frame)> {
        let last = self.shown.as_ref().map(|it| (it.score, self.game.machine.frame().clone()));
        self.best.take().filter(|(score, _)| *score > POOR).or(last)
    }

    /// Says whether there is no need to wait for a better picture.
    fn look(&mut self, is_own: bool) -> bool {
        let picture = self.system.without_border(self.game.machine.frame());
        if self.game.machine.deck().is_some_and(|deck| !deck.has_played) {
            keep_better(&mut self.before_tape, thumbnail::score(&picture), picture);
            return false;
        } else if self.before_tape.iter().any(|(_, other)| thumbnail::are_alike(other, &picture)) {
            self.shown = None;
            return false;
        }
        self.shown.take_if(|shown| !thumbnail::are_alike(&shown.picture, &picture));
        let shown = self.shown.get_or_insert_with(|| Shown {
            score: thumbnail::score(&picture),
            picture: picture.clone(),
            since: self.frames,
        });
        if !self.has_tape && !is_own {
            shown.since = self.frames;
        }
        // A program may take long to unpack, and what comes later is likelier to be its own.
        self.best
            .iter_mut()
            .filter(|_| !self.has_tape)
            .for_each(|(score, _)| *score *= SCORE_DECAY);
        let steadiness = ((self.frames - shown.since) as f32 / STEADY_FRAMES as f32).min(1.0);
        let score = shown.score * (0.7 + 0.3 * steadiness) * if is_own { 1.0 } else { 0.3 };
        keep_better(&mut self.best, score, picture);
        score > GOOD && steadiness == 1.0
    }
}

/// Of two that are as good, the later is kept. A blank never is.
pub fn keep_better(best: &mut Option<(f32, Frame)>, score: f32, picture: Frame) {
    if score > 0.0 && best.as_ref().is_none_or(|(best, _)| score >= *best) {
        *best = Some((score, picture));
    }
}
