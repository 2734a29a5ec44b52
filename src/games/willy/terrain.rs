//! What each cell of the room in play does to Willy, and so where he can be put.

use super::{
    Engine, byte,
    play::EMPTY_COLOURS,
    reach::Cells,
    world::{Attribute, COLUMNS, Cell, CellKind, ROWS, Room, Spot},
};
use crate::machine::Machine;

/// The lowest row that Willy's head can be in, and the rightmost column that his left side can.
const LAST_ROW: u8 = ROWS as u8 - 3;
const LAST_COLUMN: u8 = COLUMNS as u8 - 2;

/// The kinds of each cell. The engines go by colours alone, so a cell may be of several.
pub struct Terrain(Vec<Vec<CellKind>>);

pub fn empty_room(machine: &dyn Machine) -> Vec<u8> {
    (0..(ROWS * COLUMNS) as u16).map(|cell| byte(machine, EMPTY_COLOURS + cell)).collect()
}

impl Terrain {
    /// As it is now, with crumbled floors gone.
    pub fn of(machine: &dyn Machine, room: &Room) -> Self {
        let kinds = |colour| room.kinds_of(Cell::Colour(Attribute(colour))).collect();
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

    /// The cells of each kind that the room has, but for air. A floor is only a floor if nothing more.
    pub fn by_kind(&self) -> Vec<(CellKind, Cells)> {
        let mut found: Vec<(CellKind, Cells)> = Vec::new();
        for (index, kinds) in self.0.iter().enumerate() {
            let is_plain = kinds.iter().all(|&kind| kind == CellKind::Floor);
            for &kind in kinds
                .iter()
                .filter(|&&it| it != CellKind::Air && (is_plain || it != CellKind::Floor))
            {
                let at = found.iter().position(|it| it.0 == kind).unwrap_or(found.len());
                found.resize(found.len().max(at + 1), (kind, Cells::default()));
                found[at].1.insert(Spot::from_index(index));
            }
        }
        found.sort_by_key(|(kind, _)| *kind as u8);
        found
    }

    /// The top left cells of the places where he could stand: those in the open with both feet on
    /// something, and the rest. Each begins where he would come in, at the sides and low down.
    pub fn standing_places(&self) -> [Vec<Spot>; 2] {
        let mut spots: Vec<_> =
            places().rev().filter(|&it| self.has_room(it) && self.bears(it)).collect();
        spots.sort_by_key(|spot| spot.column.min(LAST_COLUMN - spot.column));
        let is_air = |spot| self.is(spot, CellKind::Air);
        let is_clear = |&spot: &Spot| body(spot).all(is_air) && !underfoot(spot).any(is_air);
        let (clear, others) = spots.into_iter().partition(is_clear);
        [clear, others].map(rows_in_turn)
    }

    /// Where he goes when a player points at a cell: on it if it is solid, or else on what is below
    /// it, or else in mid-air. He is moved out of walls and nasties.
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

    /// Nasties kill from just below him too.
    fn has_room(&self, spot: Spot) -> bool {
        !body(spot).any(|it| self.is(it, CellKind::Wall) && !self.is(it, CellKind::Air))
            && !body(spot).chain(underfoot(spot)).any(|it| self.is(it, CellKind::Nasty))
    }

    fn bears(&self, spot: Spot) -> bool {
        !underfoot(spot).all(|it| self.is(it, CellKind::Air))
    }
}

/// What endangers one place mostly endangers its whole row, so the rows take turns to be tried.
fn rows_in_turn(spots: Vec<Spot>) -> Vec<Spot> {
    let turn = |index: usize| spots[..index].iter().filter(|it| it.row == spots[index].row).count();
    let mut order: Vec<_> = (0..spots.len()).collect();
    order.sort_by_cached_key(|&index| turn(index));
    order.into_iter().map(|index| spots[index]).collect()
}

fn places() -> impl DoubleEndedIterator<Item = Spot> {
    (0..ROWS * COLUMNS)
        .map(Spot::from_index)
        .filter(|it| it.row <= LAST_ROW && it.column <= LAST_COLUMN)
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
