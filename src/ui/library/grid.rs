//! Which tiles there are, and where each lies. Heights are measured from the top of the first heading.

use std::ops::Range;

use crate::{
    library::{Library, Shelf, Verdict},
    media::text::counted,
    ui::paint::Rect,
};

const MIN_CELL: f32 = 180.0;
/// Round each tile's picture and words.
pub const PADDING: f32 = 8.0;
pub const WORDS: f32 = 46.0;
pub const HEADING: f32 = 40.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Recent,
    BuiltIn,
    Games,
    Unreadable,
    Found,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    /// By its place in the library.
    Game(usize),
    AddFolder,
    /// Takes what was typed to the file browser.
    Browse,
}

pub struct Row {
    pub section: Section,
    /// With the count that goes beside it, above a section's first row.
    pub heading: Option<(&'static str, String)>,
    pub top: f32,
    pub tiles: Range<usize>,
}

#[derive(Default)]
pub struct Grid {
    pub tiles: Vec<Tile>,
    pub rows: Vec<Row>,
    pub width: f32,
    pub height: f32,
}

impl Grid {
    pub fn new(library: &Library, typed: &str, width: f32) -> Self {
        let mut grid = Self { width, ..Self::default() };
        if !typed.trim().is_empty() {
            let found = library.search(typed);
            let heading = if found.is_empty() { "Nothing found" } else { "Found" };
            let last = (found.is_empty() && !library.is_scanning()).then_some(Tile::Browse);
            grid.add(Section::Found, heading, &found, last);
            return grid;
        }
        let is_unreadable =
            |&place: &usize| matches!(library.games()[place].verdict(), Verdict::Unreadable(_));
        let (unreadable, games): (Vec<_>, Vec<_>) =
            library.shelf(Shelf::Folders).into_iter().partition(is_unreadable);
        let recent = &library.recent()[..library.recent().len().min(grid.columns())];
        let add = (!library.is_scanning() || !games.is_empty()).then_some(Tile::AddFolder);
        grid.add(Section::Recent, "Last played", recent, None);
        grid.add(Section::BuiltIn, "Built in", &library.shelf(Shelf::BuiltIn), None);
        grid.add(Section::Games, "Your games", &games, add);
        grid.add(Section::Unreadable, "Cannot be opened", &unreadable, None);
        grid
    }

    fn add(&mut self, section: Section, name: &'static str, games: &[usize], last: Option<Tile>) {
        let first = self.tiles.len();
        self.tiles.extend(games.iter().map(|&place| Tile::Game(place)).chain(last));
        let count = match section {
            Section::Games | Section::Found if !games.is_empty() => counted(games.len(), "game"),
            _ => String::new(),
        };
        let mut heading = Some((name, count));
        for start in (first..self.tiles.len()).step_by(self.columns()) {
            self.height += if heading.is_some() { HEADING } else { 0.0 };
            let tiles = start..self.tiles.len().min(start + self.columns());
            self.rows.push(Row { section, heading: heading.take(), top: self.height, tiles });
            self.height += self.row_height();
        }
    }

    fn columns(&self) -> usize {
        ((self.width / MIN_CELL) as usize).max(1)
    }

    fn cell_width(&self) -> f32 {
        self.width / self.columns() as f32
    }

    pub fn row_height(&self) -> f32 {
        (self.cell_width() - 2.0 * PADDING) * 0.75 + WORDS + 2.0 * PADDING
    }

    /// The index of a tile's row.
    pub fn row_of(&self, tile: usize) -> usize {
        self.rows.partition_point(|row| row.tiles.end <= tile)
    }

    pub fn section_of(&self, tile: usize) -> Option<Section> {
        self.rows.get(self.row_of(tile)).map(|row| row.section)
    }

    pub fn cell(&self, row: &Row, tile: usize) -> Rect {
        let width = self.cell_width();
        Rect::new((tile - row.tiles.start) as f32 * width, row.top, width, self.row_height())
    }

    /// Those with any part between two heights.
    pub fn rows_between(&self, top: f32, bottom: f32) -> &[Row] {
        let first = self.rows.partition_point(|row| row.top + self.row_height() <= top);
        let end = self.rows.partition_point(|row| row.top - HEADING < bottom);
        &self.rows[first..end.max(first)]
    }

    /// The tile that is so many rows further down, in the same column or the nearest.
    pub fn below(&self, tile: usize, rows: isize) -> usize {
        let from = self.row_of(tile);
        let Some(column) = self.rows.get(from).map(|row| tile - row.tiles.start) else { return 0 };
        let row = &self.rows[from.saturating_add_signed(rows).min(self.rows.len() - 1)];
        (row.tiles.start + column).min(row.tiles.end - 1)
    }
}
