//! What each cell of the room in play does to Willy, and so where he can be put.

use std::collections::BTreeMap;

use super::{
    Engine,
    buffers::EMPTY_COLOURS,
    byte,
    world::{Attribute, COLUMNS, Cell, CellKind, Cells, ROWS, Room, Spot},
};
use crate::machine::Machine;

/// The lowest row that Willy's head can be in, and the rightmost column that his left side can.
const LAST_ROW: u8 = ROWS as u8 - 3;
const LAST_COLUMN: u8 = COLUMNS as u8 - 2;

/// The kinds of each cell. The engines go by colours alone, so a cell may be of several.
pub struct Terrain(Vec<Vec<CellKind>>);

pub fn empty_room(machine: &dyn Machine) -> Vec<u8> {
    EMPTY_COLOURS.map(|address| byte(machine, address)).collect()
}

impl Terrain {
    /// The room as it is now, without the floors that have crumbled.
    pub fn of(machine: &dyn Machine, room: &Room) -> Self {
        let kinds = |colour| room.main_kinds_of(Cell::Colour(Attribute(colour)));
        Self(empty_room(machine).into_iter().map(kinds).collect())
    }

    /// For a game whose tiles are not known: all that is not air is taken for wall.
    pub fn guessed(machine: &dyn Machine, engine: &Engine) -> Self {
        let colours = empty_room(machine);
        let commonest =
            || colours.iter().copied().max_by_key(|a| colours.iter().filter(|&b| a == b).count());
        let air = engine.air_colour().map(|it| byte(machine, it)).or_else(commonest);
        let kinds =
            |&colour| vec![if Some(colour) == air { CellKind::Air } else { CellKind::Wall }];
        Self(colours.iter().map(kinds).collect())
    }

    /// The cells of each kind that the room has, except air.
    pub fn by_kind(&self) -> Vec<(CellKind, Cells)> {
        let mut found = BTreeMap::<_, Cells>::new();
        for (spot, kinds) in Spot::all().zip(&self.0) {
            for &kind in kinds.iter().filter(|&&it| it != CellKind::Air) {
                found.entry(kind).or_default().insert(spot);
            }
        }
        found.into_iter().collect()
    }

    /// The top left cells of the places where Willy could stand, in two lists: those in open air
    /// with both feet on something, and the rest. Each list starts low down at the sides, where he
    /// would walk in.
    pub fn standing_places(&self) -> [Vec<Spot>; 2] {
        let mut spots: Vec<_> =
            places().rev().filter(|&it| self.has_room(it) && self.bears(it)).collect();
        spots.sort_by_key(|spot| spot.column.min(LAST_COLUMN - spot.column));
        let is_air = |spot| self.is(spot, CellKind::Air);
        let is_clear = |&spot: &Spot| body(spot).all(is_air) && !underfoot(spot).any(is_air);
        let (clear, others) = spots.into_iter().partition(is_clear);
        [clear, others].map(rows_in_turn)
    }

    /// Where Willy goes when the player points at a cell: on top of it if it is solid, or else on
    /// whatever is below it, or else in mid-air. He is moved out of walls and nasties.
    pub fn place_for(&self, pointed: Spot) -> Spot {
        let pointed = Spot {
            row: pointed.row.min(ROWS as u8 - 1),
            column: pointed.column.min(COLUMNS as u8 - 1),
        };
        let row = pointed.row.saturating_sub(if self.is(pointed, CellKind::Air) { 1 } else { 2 });
        let wanted = Spot { row: row.min(LAST_ROW), column: pointed.column.min(LAST_COLUMN) };
        let distance = |it: &Spot| it.row.abs_diff(wanted.row) + it.column.abs_diff(wanted.column);
        let spot = places().filter(|&it| self.has_room(it)).min_by_key(distance).unwrap_or(wanted);
        let fall = (spot.row..=LAST_ROW).map(|row| Spot { row, ..spot });
        fall.take_while(|&it| self.has_room(it)).find(|&it| self.bears(it)).unwrap_or(spot)
    }

    fn is(&self, spot: Spot, kind: CellKind) -> bool {
        self.0[spot.index()].contains(&kind)
    }

    /// Whether Willy fits here. Nasties under his feet count, since they kill too.
    fn has_room(&self, spot: Spot) -> bool {
        !body(spot).any(|it| self.is(it, CellKind::Wall) && !self.is(it, CellKind::Air))
            && !body(spot).chain(underfoot(spot)).any(|it| self.is(it, CellKind::Nasty))
    }

    fn bears(&self, spot: Spot) -> bool {
        !underfoot(spot).all(|it| self.is(it, CellKind::Air))
    }
}

/// Interleaves the rows, since a guardian that endangers one place usually endangers its whole row.
fn rows_in_turn(spots: Vec<Spot>) -> Vec<Spot> {
    let turn = |index: usize| spots[..index].iter().filter(|it| it.row == spots[index].row).count();
    let mut order: Vec<_> = (0..spots.len()).collect();
    order.sort_by_cached_key(|&index| turn(index));
    order.into_iter().map(|index| spots[index]).collect()
}

fn places() -> impl DoubleEndedIterator<Item = Spot> {
    Spot::all().filter(|it| it.row <= LAST_ROW && it.column <= LAST_COLUMN)
}

fn pair(row: u8, column: u8) -> impl Iterator<Item = Spot> {
    (column..column + 2).map(move |column| Spot { row, column })
}

fn body(Spot { row, column }: Spot) -> impl Iterator<Item = Spot> {
    pair(row, column).chain(pair(row + 1, column))
}

fn underfoot(Spot { row, column }: Spot) -> impl Iterator<Item = Spot> {
    pair(row + 2, column)
}
