//! A picture of the machine's keyboard, with all that is printed on it, to read or to type on.

use super::{
    paint::{Align, Point, Rect, Scene, Style},
    theme::*,
};
use crate::{input::Key, machine::KeyCap};

/// In layout units: a third of the smallest window.
pub const HEIGHT: f32 = 240.0;
const MAX_WIDTH: f32 = 1100.0;

pub struct Keyboard {
    rows: Vec<Vec<KeyCap>>,
    /// The row and column under the mouse or the gamepad's cursor.
    cursor: Option<(usize, usize)>,
}

impl Keyboard {
    pub fn new(rows: Vec<Vec<KeyCap>>) -> Self {
        Self { rows, cursor: None }
    }

    pub fn key_at_cursor(&self) -> Option<Key> {
        let (row, column) = self.cursor?;
        Some(self.rows.get(row)?.get(column)?.key)
    }

    pub fn point_at(&mut self, scene: &Scene, point: Point) {
        let under = self.caps(scene).find(|&(_, _, rect)| scene.area(rect).contains(point));
        self.cursor = under.map(|(place, ..)| place);
    }

    /// Moves the cursor, round the ends.
    pub fn step(&mut self, across: isize, down: isize) {
        let Some((row, column)) = self.cursor else {
            self.cursor = Some((0, 0));
            return;
        };
        let round = |at: usize, by: isize, count: usize| {
            (at as isize + by).rem_euclid(count.max(1) as isize) as usize
        };
        let length = |row: usize| self.rows.get(row).map_or(1, Vec::len).max(1);
        let new_row = round(row, down, self.rows.len());
        let column = (2 * column + 1) * length(new_row) / (2 * length(row));
        self.cursor = Some((new_row, round(column, across, length(new_row))));
    }

    fn caps(&self, scene: &Scene) -> impl Iterator<Item = ((usize, usize), &KeyCap, Rect)> {
        let strip = scene.bounds().cut_bottom(HEIGHT);
        let room = strip.centred(strip.width.min(MAX_WIDTH), HEIGHT).inset(8.0, 4.0);
        let quarters = |row: &[KeyCap]| row.iter().map(|cap| f32::from(cap.width)).sum::<f32>();
        let quarter = room.width / self.rows.iter().map(|row| quarters(row)).fold(1.0, f32::max);
        let height = room.height / self.rows.len() as f32;
        self.rows.iter().enumerate().flat_map(move |(y, row)| {
            let mut line = Rect { height, ..room }.moved(0.0, y as f32 * height);
            line.cut_left((room.width - quarters(row) * quarter) / 2.0);
            let caps = row.iter().enumerate();
            caps.map(move |(x, cap)| ((y, x), cap, line.cut_left(f32::from(cap.width) * quarter)))
        })
    }

    pub fn draw(&self, scene: &mut Scene, pressed: &[Key]) {
        let strip = scene.bounds().cut_bottom(HEIGHT);
        scene.fill(strip, 0.0, SHADE);
        scene.fill(Rect { height: 1.0, ..strip }, 0.0, RIM);
        let is_lettered_round = |cap: &KeyCap| cap.legends[2..].iter().any(|it| !it.is_empty());
        let margin = if self.rows.iter().flatten().any(is_lettered_round) { 12.0 } else { 2.0 };
        for (place, cap, cell) in self.caps(scene).collect::<Vec<_>>() {
            let face =
                draw_cap(scene, cap, cell.inset(2.0, 0.0), margin, pressed.contains(&cap.key));
            if self.cursor == Some(place) {
                scene.outline(face, 6.0, 2.0, ORANGE);
            }
        }
    }
}

fn draw_cap(scene: &mut Scene, cap: &KeyCap, mut cell: Rect, margin: f32, pressed: bool) -> Rect {
    let [word, symbol, above, below] = cap.legends;
    let legend = |colour| Style::new(11.0, colour);
    let ink = |colour| if pressed { NIGHT } else { colour };
    scene.squeeze(cell.cut_top(margin).inset(3.0, 0.0), above, legend(LEAF));
    scene.squeeze(
        cell.cut_bottom(margin).inset(3.0, 0.0),
        below,
        legend(BERRY).aligned(Align::Right),
    );
    scene.fill(cell, 6.0, if pressed { ORANGE } else { RAISED });
    let mut inside = cell.inset(4.0, 2.0);
    let label = BODY.bold().coloured(ink(CREAM));
    if cap.label.chars().count() > 1 || (word.is_empty() && symbol.is_empty()) {
        let style = if cap.label.chars().count() > 1 { SMALL.coloured(ink(CREAM)) } else { label };
        scene.squeeze(cell.inset(2.0, 0.0), cap.label, style.aligned(Align::Centre));
        return cell;
    }
    scene.text(inside.cut_left(scene.measure(cap.label, label) + 1.0), cap.label, label);
    let right = |colour| Style::new(12.0, ink(colour)).aligned(Align::Right);
    scene.squeeze(inside.cut_top(inside.height / 2.0), symbol, right(PEEL));
    scene.squeeze(inside, word, right(CREAM));
    cell
}
