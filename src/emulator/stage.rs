//! The game that is being played, and any game that is being started to replace it.

use anyhow::{Result, bail};

use super::play::Play;
use crate::{
    machine::Machine,
    open::{Booting, CheatOptions, Game, Opened, Session},
    store::Identity,
};

/// At least one of the two is present. If a start fails, the earlier game goes on.
#[derive(Default)]
pub struct Stage {
    pub play: Option<Play>,
    pub start: Option<Start>,
}

pub struct Start {
    pub step: Step,
    /// The cheats to switch on once the program has started.
    pub cheats: CheatOptions,
}

pub enum Step {
    /// For the user to choose one of its programs or, after a boot that failed, another file.
    Waiting(Game),
    Booting(Booting),
}

impl Step {
    pub fn game(&self) -> &Game {
        let (Self::Waiting(game) | Self::Booting(Booting { game, .. })) = self;
        game
    }
}

impl Stage {
    pub fn machine(&self) -> &dyn Machine {
        self.shown().0
    }

    pub fn session(&self) -> &Session {
        self.shown().1
    }

    pub fn game(&self) -> &Identity {
        &self.session().game
    }

    pub fn opened(&self) -> &Opened {
        self.shown().2
    }

    /// The game that is on show: the one being started, if there is one.
    fn shown(&self) -> (&dyn Machine, &Session, &Opened) {
        match (&self.start, &self.play) {
            (Some(start), _) => {
                let Game { machine, session, opened, .. } = start.step.game();
                (&**machine, session, opened)
            }
            (None, Some(play)) => (play.machine(), play.session(), &play.opened),
            (None, None) => unreachable!("an emulator opens with a game"),
        }
    }

    pub fn playing(&self) -> Result<&Play> {
        match (&self.start, &self.play) {
            (None, Some(play)) => Ok(play),
            _ => bail!("the program has not started"),
        }
    }

    pub fn playing_mut(&mut self) -> Result<&mut Play> {
        self.playing()?;
        Ok(self.play.as_mut().expect("it is playing"))
    }

    pub fn booting(&self) -> Option<&Booting> {
        match &self.start.as_ref()?.step {
            Step::Booting(booting) => Some(booting),
            Step::Waiting(_) => None,
        }
    }

    /// The machine of a game that is being started, while it has yet to run.
    pub fn unstarted_machine(&mut self) -> Option<&mut dyn Machine> {
        match &mut self.start.as_mut()?.step {
            Step::Booting(booting) if booting.has_begun() => None,
            Step::Waiting(game) | Step::Booting(Booting { game, .. }) => Some(&mut *game.machine),
        }
    }

    /// Runs a frame of any boot. Gives the game once that is ready, with the cheats that it is to
    /// have.
    pub fn advance_boot(&mut self) -> Result<Option<(Game, CheatOptions)>> {
        let Some(Start { step: Step::Booting(booting), .. }) = &mut self.start else {
            return Ok(None);
        };
        let outcome = booting.advance();
        if matches!(outcome, Ok(false)) {
            return Ok(None);
        }
        let Some(Start { step: Step::Booting(Booting { mut game, .. }), cheats }) =
            self.start.take()
        else {
            unreachable!("it was booting");
        };
        match outcome {
            Ok(_) => return Ok(Some((game, cheats))),
            Err(_) if self.play.is_some() => {}
            Err(_) => {
                game.opened.chosen = None;
                self.start = Some(Start { step: Step::Waiting(game), cheats });
            }
        }
        outcome.map(|_| None)
    }
}
