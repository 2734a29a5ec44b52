//! Narrowing all of a machine's memory down to the byte that counts the lives.

use crate::machine::{Address, Machine};

/// What the player has seen the counter do since the last clue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clue {
    Down,
    Up,
    Same,
    Changed,
    Is(u8),
}

impl Clue {
    fn fits(self, before: u8, now: u8) -> bool {
        match self {
            Self::Down => now < before,
            Self::Up => now > before,
            Self::Same => now == before,
            Self::Changed => now != before,
            // Many games keep a count as the digit that they print.
            Self::Is(count) => now == count || count < 10 && now == b'0' + count,
        }
    }
}

pub struct Finder {
    areas: Vec<Area>,
}

struct Area {
    start: Address,
    /// Each byte as it was at the last clue, while it is still a candidate.
    bytes: Vec<Option<u8>>,
}

impl Finder {
    pub fn new(machine: &dyn Machine) -> Self {
        let areas = machine.ram().into_iter().map(|area| Area {
            start: area.start,
            bytes: area.bytes.iter().copied().map(Some).collect(),
        });
        Self { areas: areas.collect() }
    }

    /// Keeps the candidates that fit. If none does, the clue was a mistake: nothing changes, and
    /// it returns `false`.
    pub fn narrow(&mut self, clue: Clue, machine: &dyn Machine) -> bool {
        let ram = machine.ram();
        let narrow = |area: &Area| {
            let present =
                ram.iter().find(|it| it.start == area.start).map_or(&[][..], |it| it.bytes);
            let keep =
                |(before, &now): (&Option<u8>, &u8)| clue.fits((*before)?, now).then_some(now);
            Area { start: area.start, bytes: area.bytes.iter().zip(present).map(keep).collect() }
        };
        let narrowed = Self { areas: self.areas.iter().map(narrow).collect() };
        let any_left = narrowed.candidates().next().is_some();
        if any_left {
            *self = narrowed;
        }
        any_left
    }

    /// Their addresses include the bank. Each comes with its value at the last clue.
    pub fn candidates(&self) -> impl Iterator<Item = (Address, u8)> {
        self.areas.iter().flat_map(|area| {
            (0..).zip(&area.bytes).filter_map(|(at, byte)| Some((area.start.plus(at), (*byte)?)))
        })
    }
}
