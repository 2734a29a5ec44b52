//! Noticing that a started program shows nothing at all.

use std::sync::Arc;

use super::report::{self, Phase, Report};
use crate::{machine::Machine, video::Rgb};

/// About a second.
const LOOK_FRAMES: u64 = 50;
/// How many looks a program is given that waits at every one, and one that works.
const WAITING_LOOKS: u32 = 20;
const WORKING_LOOKS: u32 = 60;
/// Where the pointer was, and where it is.
const POINTER_PIXELS: usize = 2 * 32 * 32;
/// No quieter sample is heard.
const AUDIBLE: u16 = 256;

#[derive(Clone, Debug)]
pub struct Unseen {
    /// The picture at the program's start.
    picture: Arc<[Rgb]>,
    looks: u32,
    waiting_looks: u32,
}

pub enum Seen {
    NothingYet,
    Something,
    /// What the user is told that the program has done.
    Nothing(&'static str),
}

impl Unseen {
    pub fn new(machine: &dyn Machine) -> Self {
        Self { picture: machine.frame().pixels().into(), looks: 0, waiting_looks: 0 }
    }

    pub fn look(&mut self, machine: &dyn Machine, report: Report) -> Seen {
        if !machine.now().frame.is_multiple_of(LOOK_FRAMES) {
            return Seen::NothingYet;
        }
        let pixels = machine.frame().pixels().iter().zip(&*self.picture);
        let has_drawn = pixels.filter(|(now, then)| now != then).nth(POINTER_PIXELS).is_some();
        let sounds = machine.samples().as_flattened().iter().any(|it| it.unsigned_abs() >= AUDIBLE);
        if has_drawn || sounds || report.phase() != Phase::Running {
            return Seen::Something;
        } else if report::is_using_a_disk(machine) {
            return Seen::NothingYet;
        }
        self.looks += 1;
        self.waiting_looks = if report.is_waiting() { self.waiting_looks + 1 } else { 0 };
        match (self.waiting_looks, self.looks) {
            (WAITING_LOOKS, _) => Seen::Nothing(
                "has shown nothing, and is only waiting. Unless it is meant to work in the \
                 background, it has hung",
            ),
            (_, WORKING_LOOKS) => {
                Seen::Nothing("has run for a minute and shown nothing, so it may have hung")
            }
            _ => Seen::NothingYet,
        }
    }
}
