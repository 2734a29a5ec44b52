//! The light that a tube's glass scatters: a blurred copy of the picture, kept on a coarse grid.

use wide::f32x4;

use super::light::{Light, Quad, light};
use crate::video::{Frame, Rgb};

/// The side of a cell of the grid, in the monitor's lines. A [`Quad`] has as many pixels.
const CELL_LINES: usize = 4;
/// The widest that a cell can be, in the picture's pixels.
pub const WIDEST_CELL: usize = 2 * CELL_LINES;
const BLUR: [f32; 5] = [0.09, 0.24, 0.34, 0.24, 0.09];
/// The share of the light that goes into the glow.
const SCATTERED: f32 = 0.05;

#[derive(Default)]
pub struct Glow {
    rows_per_line: usize,
    columns: usize,
    cells: Vec<Light>,
}

impl Glow {
    pub fn around(frame: &Frame, rows_per_line: usize) -> Self {
        let (width, side) = (frame.width().max(1), CELL_LINES * rows_per_line);
        let columns = width.div_ceil(side);
        let mut cells = Vec::new();
        for strip in frame.pixels().chunks(width * side) {
            let mut sums = vec![Quad::default(); columns * rows_per_line];
            let lines = strip.chunks(width).step_by(rows_per_line);
            let weight = f32x4::splat(SCATTERED / (side * lines.len()) as f32);
            for line in lines {
                let (fours, _) = line.as_chunks();
                let (inside, beyond) = sums.split_at_mut(fours.len());
                for (sum, &four) in inside.iter_mut().zip(fours) {
                    *sum = sum.plus(Quad::of_colours(four), weight);
                }
                for sum in beyond {
                    *sum = sum.plus(Quad::of_colours([line[width - 1]; 4]), weight);
                }
            }
            let cell = |sums: &[Quad]| sums.iter().fold(Light::ZERO, |all, it| all + it.sum());
            cells.extend(sums.chunks(rows_per_line).map(cell));
        }
        let rows = cells.len() / columns;
        let cells = blurred_and_turned(&blurred_and_turned(&cells, columns), rows);
        Self { rows_per_line, columns, cells }
    }

    /// The side of a cell, in the picture's pixels.
    fn side(&self) -> usize {
        CELL_LINES * self.rows_per_line
    }

    /// How far from a pixel, in the picture's pixels, its light can show.
    pub fn reach(&self) -> i32 {
        ((BLUR.len() / 2 + 2) * self.side()) as i32
    }

    /// The light of the `colours` that start at `left` in this line, with the glow. The first must
    /// be at the start of a cell.
    pub fn shed(&self, colours: &[Rgb], (left, line): (usize, usize), lights: &mut [Light]) {
        match self.rows_per_line {
            1 => self.shed_in_cells::<CELL_LINES>(colours, (left, line), lights),
            _ => self.shed_in_cells::<WIDEST_CELL>(colours, (left, line), lights),
        }
    }

    fn shed_in_cells<const SIDE: usize>(
        &self,
        colours: &[Rgb],
        (left, line): (usize, usize),
        lights: &mut [Light],
    ) {
        let Self { columns, ref cells, .. } = *self;
        let row = |y: usize| &cells[y.min(cells.len() / columns - 1) * columns..][..columns];
        // Counted from the centre of a cell above the first.
        let down = line + CELL_LINES / 2;
        let (upper, lower) = (row((down / CELL_LINES).saturating_sub(1)), row(down / CELL_LINES));
        let share = ((down % CELL_LINES) as f32 + 0.5) / CELL_LINES as f32;
        let cell = |x: usize| {
            let x = x.min(columns - 1);
            upper[x] + (lower[x] - upper[x]) * share
        };
        let first = left / SIDE;
        let mut centre = cell(first);
        let mut glow = (cell(first.saturating_sub(1)) + centre) * 0.5;
        let mut shed = |x: usize, colours: &[Rgb], lights: &mut [Light]| {
            let next = cell(x + 1);
            let end = (std::mem::replace(&mut centre, next) + next) * 0.5;
            let step = (end - glow) * (1.0 / SIDE as f32);
            for (pixel, &colour) in lights.iter_mut().zip(colours) {
                *pixel = light(colour) * (1.0 - SCATTERED) + glow;
                glow += step;
            }
            glow = end;
        };
        let (whole, rest) = colours.as_chunks::<SIDE>();
        for ((x, colours), lights) in (first..).zip(whole).zip(lights.as_chunks_mut::<SIDE>().0) {
            shed(x, colours, lights);
        }
        shed(first + whole.len(), rest, &mut lights[whole.len() * SIDE..]);
    }
}

/// Blurs along the rows, which become the columns.
fn blurred_and_turned(cells: &[Light], width: usize) -> Vec<Light> {
    let mut turned = Vec::with_capacity(cells.len());
    for x in 0..width {
        let taps: [_; BLUR.len()] = std::array::from_fn(|tap| {
            ((x + tap).saturating_sub(BLUR.len() / 2).min(width - 1), BLUR[tap])
        });
        turned.extend(
            cells.chunks_exact(width).map(|row| {
                taps.iter().fold(Light::ZERO, |sum, &(x, weight)| sum + row[x] * weight)
            }),
        );
    }
    turned
}
