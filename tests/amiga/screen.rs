//! Reading Mines' window from a screenshot, as a player's eyes would.

pub const SIDE: usize = 10;
/// In a screenshot, whose lines are doubled, a cell is square.
const CELL: usize = 24;
const MESSAGE_HEIGHT: usize = 20;
const MESSAGE_TO_FIELD: usize = 28;

pub type Place = (usize, usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// With this many mines near it.
    Seen(usize),
    Unseen,
    MarkedMine,
    MarkedOk,
    Mine,
    /// A flat cell in the highlighting colour: Start, or where the game ended.
    Lit,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
enum Ink {
    Black,
    White,
    Grey,
    Colour,
}

pub struct Screen {
    width: usize,
    inks: Vec<Ink>,
    /// The top left corner of the message area.
    corner: Place,
}

impl Screen {
    /// `None` unless the picture has the message area of a field of the default size.
    pub fn read((width, pixels): (usize, Vec<u32>)) -> Option<Self> {
        let inks: Vec<_> = pixels.into_iter().map(ink).collect();
        let mut start = 0;
        // The lit edge of its frame joins on to the message area.
        let is_message = |run: &[Ink]| run[0] == Ink::White && run.len() == SIDE * CELL + 2;
        let found = inks.chunk_by(|a, b| a == b).find(|run| {
            start += run.len();
            is_message(run)
        })?;
        let start = start - found.len();
        Some(Self { width, corner: (start % width, start / width), inks })
    }

    pub fn middle_of(&self, cell: Place) -> Place {
        let (x, y) = self.corner_of(cell);
        (x + CELL / 2, y + CELL / 2)
    }

    /// Which pixels of the message area are black.
    pub fn message(&self) -> Vec<bool> {
        let (left, top) = self.corner;
        let rows =
            (top..top + MESSAGE_HEIGHT).map(|y| &self.inks[y * self.width + left..][..SIDE * CELL]);
        rows.flatten().map(|&ink| ink == Ink::Black).collect()
    }

    pub fn field(&self) -> Vec<Cell> {
        places().map(|place| self.cell(place)).collect()
    }

    pub fn cell(&self, place: Place) -> Cell {
        let (left, top) = self.corner_of(place);
        let at = |x, line: usize| self.inks[(top + 2 * line) * self.width + left + x];
        let face: Vec<_> = (2..10).flat_map(|line| (5..19).map(move |x| at(x, line))).collect();
        let has = |ink| face.contains(&ink);
        let digit: Vec<_> =
            (2..9).flat_map(|line| (8..16).map(move |x| at(x, line) == Ink::Black)).collect();
        match (at(0, 0), has(Ink::Black), has(Ink::Colour)) {
            (Ink::White, false, _) => Cell::Unseen,
            (Ink::White, true, true) => Cell::MarkedMine,
            (Ink::White, true, false) => Cell::MarkedOk,
            (Ink::Colour, ..) => Cell::Lit,
            (_, false, _) => Cell::Seen(0),
            _ => (1..=8).find(|&it| digit == shape_of(it)).map_or(Cell::Mine, Cell::Seen),
        }
    }

    fn corner_of(&self, (column, row): Place) -> Place {
        (self.corner.0 + column * CELL, self.corner.1 + MESSAGE_TO_FIELD + row * CELL)
    }
}

pub fn places() -> impl Iterator<Item = Place> {
    (0..SIDE).flat_map(|row| (0..SIDE).map(move |column| (column, row)))
}

fn ink(pixel: u32) -> Ink {
    match pixel.to_be_bytes() {
        [_, red, _, blue] if red != blue => Ink::Colour,
        [.., 0..0x40] => Ink::Black,
        [.., 0xD0..=0xFF] => Ink::White,
        _ => Ink::Grey,
    }
}

/// As the game's source draws it.
fn shape_of(digit: usize) -> Vec<bool> {
    let source = include_str!("../../tapes/mines/src/tiles.c");
    let rows = source.lines().skip_while(|line| !line.contains("DIGITS[]")).skip(1).take(7);
    let rows = rows.map(|row| &row.trim_start()[1 + 9 * (digit - 1)..][..8]);
    rows.flat_map(str::chars).map(|pixel| pixel == '#').collect()
}
