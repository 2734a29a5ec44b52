//! Noticing that a started program shows nothing at all.

use std::sync::Arc;

use super::report::{self, Phase, Report};
use crate::{audio::peak, machine::Machine, video::Rgb};

/// About a second.
const CHECK_FRAMES: u64 = 50;
/// A program is reported after this many checks in a row that find it waiting.
const WAITING_CHECKS: u32 = 20;
/// One that keeps running is reported after this many.
const WORKING_CHECKS: u32 = 60;
/// A move of the mouse pointer changes up to this many pixels.
const POINTER_PIXELS: usize = 2 * 32 * 32;
/// Quieter samples count as silence.
const AUDIBLE: u16 = 256;

#[derive(Clone, Debug)]
pub struct IdleCheck {
    /// The picture at the program's start.
    picture: Arc<[Rgb]>,
    checks: u32,
    waiting_checks: u32,
}

pub enum Activity {
    Undecided,
    Active,
    /// The notice for the user, which follows the program's name.
    Idle(&'static str),
}

impl IdleCheck {
    pub fn new(machine: &dyn Machine) -> Self {
        Self { picture: machine.frame().pixels().into(), checks: 0, waiting_checks: 0 }
    }

    pub fn check(&mut self, machine: &dyn Machine, report: Report) -> Activity {
        if !machine.now().frame.is_multiple_of(CHECK_FRAMES) {
            return Activity::Undecided;
        }
        let pixels = machine.frame().pixels().iter().zip(&*self.picture);
        let has_drawn = pixels.filter(|(now, then)| now != then).nth(POINTER_PIXELS).is_some();
        let sounds = peak(machine.samples()) >= AUDIBLE;
        if has_drawn || sounds || report.phase() != Phase::Running {
            return Activity::Active;
        } else if report::is_using_a_disk(machine) {
            return Activity::Undecided;
        }
        self.checks += 1;
        self.waiting_checks = if report.is_waiting() { self.waiting_checks + 1 } else { 0 };
        match (self.waiting_checks, self.checks) {
            (WAITING_CHECKS, _) => Activity::Idle(
                "has shown nothing, and is only waiting. Unless it is meant to work in the \
                 background, it has hung",
            ),
            (_, WORKING_CHECKS) => {
                Activity::Idle("has run for a minute and shown nothing, so it may have hung")
            }
            _ => Activity::Undecided,
        }
    }
}
