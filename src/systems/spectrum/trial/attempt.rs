//! Loading a tape on one spare machine, and playing it a little.

use std::sync::Arc;

use super::clues::{self, Clue};
use crate::{
    input::{Input, Key},
    machine::{Action, Controls, Drive, Goal, Inspect, Machine, RamArea, Refusal, Stop},
    media::Medium,
    systems::spectrum::{
        formats::tape::{Kind, Tape},
        hardware::{Model, Signs, Spectrum, Usr0},
    },
};

/// Pressed in turn while nothing is loading, to get past titles and menus. Space is not the first,
/// since it breaks any load that it starts.
const KEYS: [Key; 5] = [Key::Enter, Key::Space, Key::Char('1'), Key::Char('0'), Key::Char('n')];
const FRAMES_A_KEY: u32 = 24;
/// The frames that press each key once.
pub const ONE_ROUND: u32 = KEYS.len() as u32 * FRAMES_A_KEY;
/// The most frames that are allowed in all for a program that reads no keys, as while it unpacks.
const UNPACKING: u32 = 750;
/// Frames of listening at the tape's end that show a loader to have missed something.
const STARVING: u32 = 100;
/// The most frames of loading: twenty minutes.
const MAX_LOADING: u64 = 60_000;
/// Below this in bank 5 are the screen, and the 128K ROM's own paging routines.
const ROM_SWITCHERS_END: usize = 0x1C00;
/// The 128K's editor copies paging code of its own here.
const EDITOR_BANK: u8 = 7;
const START_UP: u64 = 900;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Ending {
    /// It has reset the machine, halted it, or stopped with one of BASIC's errors.
    Failed,
    /// It wants more than the tape has.
    Starved,
    /// It has returned to BASIC, or was still loading when its time ran out.
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    On48k,
    On128k,
    AfterUsr0,
}

impl Way {
    pub fn model(self) -> Model {
        if self == Self::On48k { Model::Spectrum48 } else { Model::Spectrum128 }
    }
}

pub struct Attempt {
    spare: Spectrum,
    tape: Arc<Tape>,
    /// `None` while it can be played on.
    ending: Option<Ending>,
    /// Frames of play so far.
    played: u32,
    unpacking: u32,
    starving: u32,
    loading_left: u64,
    /// The best that memory has held, since a game may reuse the room of code that it does not need.
    earlier_clue: Clue,
}

impl Attempt {
    /// Loads the tape, and plays for so many frames.
    pub fn new(tape: &Arc<Tape>, way: Way, frames: u32) -> Result<Self, Refusal> {
        let model = way.model();
        let mut spare = Spectrum::new(model, None)?;
        spare.stop_drawing();
        spare.skim_tapes();
        if way == Way::AfterUsr0 {
            spare.apply(&Action::SetSwitch(Usr0::FORCED.0, Usr0::FORCED.1))?;
        }
        spare.apply(&Action::Insert(Drive::Tape, Medium::Tape(tape.clone())))?;
        spare.apply(&Action::Autoload)?;
        let frame = u64::from(model.pace().cycles_per_frame);
        let length: u64 = tape.blocks().iter().map(|block| block.t_states() / frame).sum();
        // A tape that loops gets the time of two plays.
        let loading_left = (2 * length + START_UP).min(MAX_LOADING);
        let mut attempt = Self {
            spare,
            tape: tape.clone(),
            ending: None,
            played: 0,
            unpacking: 0,
            starving: 0,
            loading_left,
            earlier_clue: Clue::None,
        };
        attempt.play(frames, |_| false).map(|()| attempt)
    }

    /// Runs until it has had so many frames of play in all, or has shown `enough`.
    pub fn play(&mut self, frames: u32, enough: fn(Signs) -> bool) -> Result<(), Refusal> {
        while self.played < frames && self.ending.is_none() && !enough(self.signs()) {
            while self.spare.run(Goal::default()) != Stop::FrameEnd {}
            let before = self.played;
            self.ending = self.review()?;
            if (before + 1..ONE_ROUND).contains(&self.played)
                && self.played.is_multiple_of(FRAMES_A_KEY)
            {
                self.earlier_clue = self.clue();
            }
        }
        let Self { ending, played, spare, .. } = &*self;
        log::debug!(
            "{}: {ending:?} with {} blocks unread after {} frames, {played} of play, {:?}",
            spare.profile().model,
            self.unread(),
            spare.now().frame,
            spare.signs()
        );
        Ok(())
    }

    pub fn signs(&self) -> Signs {
        self.spare.signs()
    }

    pub fn has_failed(&self) -> bool {
        self.ending == Some(Ending::Failed)
    }

    pub fn falls_short(&self) -> bool {
        matches!(self.ending, Some(Ending::Failed | Ending::Starved))
    }

    /// What the program has done, or else what its code says now that it is unpacked.
    pub fn clue(&self) -> Clue {
        if self.signs().uses_128k() {
            return Clue::Certain;
        }
        let ram = self.spare.ram();
        let clue = |area: &RamArea| {
            let skipped = if area.start.offset == 0x4000 { ROM_SWITCHERS_END } else { 0 };
            clues::in_code(&area.bytes[skipped..])
        };
        let own = ram.iter().filter(|area| area.start.bank != Some(EDITOR_BANK));
        own.map(clue).fold(self.earlier_clue, Clue::max)
    }

    /// How many of the tape's blocks of data it has not come to the end of.
    pub fn unread(&self) -> usize {
        let rest = self.tape.blocks().iter().skip(self.spare.deck().map_or(0, |deck| deck.block));
        rest.filter(|it| self.tape.data_of(it).is_some() || it.kind() == Kind::Recording).count()
    }

    /// After each frame.
    fn review(&mut self) -> Result<Option<Ending>, Refusal> {
        let spare = &mut self.spare;
        if spare.signs().restarted || spare.is_stuck() {
            return Ok(Some(Ending::Failed));
        }
        if spare.is_busy() || spare.deck().is_some_and(|deck| deck.playing) {
            spare.apply(&Action::Input(Input::ReleaseAll))?;
            self.loading_left -= 1;
            (self.played, self.starving) = (0, 0);
            return Ok((self.loading_left == 0).then_some(Ending::Over));
        }
        if spare.is_listening() {
            self.starving += 1;
            return Ok((self.starving == STARVING).then_some(Ending::Starved));
        }
        if spare.keys_unread() && self.unpacking < UNPACKING {
            self.unpacking += 1;
            return Ok(None);
        }
        self.played += 1;
        let key = KEYS[(self.played / FRAMES_A_KEY) as usize % KEYS.len()];
        match self.played % FRAMES_A_KEY {
            0 => spare.apply(&Action::Input(Input::ReleaseAll))?,
            half if half == FRAMES_A_KEY / 2 => match report(spare) {
                // OK, STOP, and the two kinds of BREAK.
                Some('0' | '9' | 'D' | 'L') => return Ok(Some(Ending::Over)),
                Some(_) => return Ok(Some(Ending::Failed)),
                None => spare.apply(&Action::Input(Input::Press(key)))?,
            },
            _ => {}
        }
        Ok(None)
    }
}

/// The letter or digit that BASIC's report starts with, if it is showing one.
fn report(spare: &Spectrum) -> Option<char> {
    spare.report().filter(|_| spare.reads_typing())?.chars().next()
}
