//! What a search has found, for showing.

use std::ops::RangeInclusive;

use crate::games::willy::{
    play::Willy,
    world::{COLUMNS, ROWS, Side, Spot},
};

/// Places are in the room's own cells and pixels.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Findings {
    /// Until then, all that is out of reach is [`Verdict::NotFound`].
    pub is_finished: bool,
    /// The cells that Willy can be in and live, and those that he passes only on the way to his death.
    pub safe: Cells,
    pub fatal: Cells,
    pub ledges: Vec<Ledge>,
    /// Those that are still to be taken.
    pub items: Vec<(Spot, Verdict)>,
    pub exits: Vec<Exit>,
}

/// A bit for each cell, the first column in the lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cells([u32; ROWS]);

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
    /// Or a teleporter.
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

impl Cells {
    pub fn contains(&self, spot: Spot) -> bool {
        self.0[usize::from(spot.row)] >> spot.column & 1 == 1
    }

    pub fn insert(&mut self, spot: Spot) {
        self.0[usize::from(spot.row)] |= 1 << spot.column;
    }

    /// Each unbroken stretch of a row, as its first cell and its length.
    pub fn runs(&self) -> impl Iterator<Item = (Spot, u8)> {
        let spots = (0..ROWS * COLUMNS).map(Spot::from_index).filter(|&spot| self.contains(spot));
        let starts = spots
            .filter(|it| it.column == 0 || !self.contains(Spot { column: it.column - 1, ..*it }));
        starts.map(|it| (it, (self.0[usize::from(it.row)] >> it.column).trailing_ones() as u8))
    }
}

impl FromIterator<Spot> for Cells {
    fn from_iter<I: IntoIterator<Item = Spot>>(spots: I) -> Self {
        let mut cells = Self::default();
        spots.into_iter().for_each(|spot| cells.insert(spot));
        cells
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

    /// By where Willy was and where he came in.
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
