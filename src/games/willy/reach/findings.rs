//! What a search has found, for showing.

use std::ops::RangeInclusive;

use crate::games::willy::{
    play::Willy,
    world::{Cells, Side, Spot},
};

/// Positions are in the room's cells and pixels.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Findings {
    /// Until the search finishes, anything not yet reached is [`Verdict::NotFound`].
    pub is_finished: bool,
    /// The cells that Willy can be in and live, and those that he passes only on the way to his death.
    pub safe: Cells,
    pub fatal: Cells,
    pub ledges: Vec<Ledge>,
    /// The items that have not been collected.
    pub items: Vec<(Spot, Verdict)>,
    pub exits: Vec<Exit>,
}

/// Where the middle of Willy's feet can rest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ledge {
    pub y: u8,
    pub x: RangeInclusive<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    InReach,
    /// In reach, but Willy then dies.
    Fatal,
    OutOfReach,
    /// The search ended before it could tell.
    NotFound,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exit {
    pub way: Way,
    pub room: Option<u8>,
    /// The top left of two cells by two.
    pub spot: Spot,
    pub verdict: Verdict,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Way {
    Edge(Side),
    /// A portal or a teleporter.
    Portal,
}

impl Findings {
    pub fn items_in_reach(&self) -> usize {
        self.items.iter().filter(|(_, verdict)| verdict.is_in_reach()).count()
    }
}

impl Verdict {
    pub fn is_in_reach(self) -> bool {
        matches!(self, Self::InReach | Self::Fatal)
    }
}

impl Way {
    pub const ALL: [Self; 5] = [
        Self::Edge(Side::Left),
        Self::Edge(Side::Right),
        Self::Edge(Side::Up),
        Self::Edge(Side::Down),
        Self::Portal,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Edge(side) => side.name(),
            Self::Portal => "portal",
        }
    }

    /// Infers the way out from Willy's positions before and after he changed room.
    pub(super) fn between(before: &Willy, after: &Willy) -> Self {
        let (from, to) = (before.spot(), after.spot());
        match ((from.column, to.column), (from.row, to.row)) {
            ((0, 30..), _) => Self::Edge(Side::Left),
            ((30.., 0), _) => Self::Edge(Side::Right),
            (_, (..=1, 12..)) => Self::Edge(Side::Up),
            (_, (12.., ..=1)) => Self::Edge(Side::Down),
            _ => Self::Portal,
        }
    }
}
