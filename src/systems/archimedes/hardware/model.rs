//! The two models.

use super::clock::{Clock, MICROSECOND};
use crate::{
    cpu::{Processor, arm::Variant},
    machine::{Drive, Profile},
};

pub const FLOPPY: Drive = Drive::Floppy(0);
/// The hard disks are the two discs of HostFS.
const DRIVES: &[Drive] = &[FLOPPY, Drive::HardDisk(0), Drive::HardDisk(1)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Model {
    /// An ARM2 at 8 MHz, with a WD1772.
    A3000,
    /// An ARM250 at 12 MHz, with an 82C711, three video clocks and joystick ports.
    A3010,
}

impl Model {
    pub const ALL: [Self; 2] = [Self::A3000, Self::A3010];

    /// As `--model` spells it.
    pub fn spelling(self) -> &'static str {
        self.profile().model
    }

    /// The inverse of [`spelling`](Self::spelling).
    pub fn spelled(spelling: &str) -> Self {
        Self::ALL
            .into_iter()
            .find(|it| it.spelling() == spelling)
            .expect("an Archimedes's spelling")
    }

    pub fn profile(self) -> Profile {
        let (model, name) = match self {
            Self::A3000 => ("a3000", "Archimedes A3000"),
            Self::A3010 => ("a3010", "Archimedes A3010"),
        };
        Profile { model, name, processor: Processor::ARM, drives: DRIVES }
    }

    pub(super) fn variant(self) -> Variant {
        match self {
            Self::A3000 => Variant::Arm2,
            Self::A3010 => Variant::Arm250,
        }
    }

    /// The length of an S cycle in RAM, and of an I cycle.
    pub(super) fn cycle(self) -> Clock {
        match self {
            Self::A3000 => MICROSECOND / 8,
            Self::A3010 => MICROSECOND / 12,
        }
    }
}
