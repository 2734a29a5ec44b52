//! Thumbnails: scoring a picture, so that a title screen wins over a blank, a line of text or noise,
//! and making it small.

use std::collections::HashSet;

use crate::{machine::Machine, systems, video::Frame};

const MAX_SIZE: (usize, usize) = (384, 288);
/// The side of the squares that a picture is judged by.
const CELL: usize = 8;
/// How many cells with one pattern count towards a full picture.
const MAX_REPEATS: usize = 3;
/// A colour that is in a smaller share of the cells does not count.
const MIN_COLOUR_SHARE: f32 = 0.01;
/// A picture that scores more than this is taken for a loading or a title screen.
pub const GOOD: f32 = 0.4;
/// One that scores less than this is no more than a few words.
pub const POOR: f32 = 0.12;

/// From 0 for a blank to 1 for a picture that is full and has many colours.
pub fn score(frame: &Frame) -> f32 {
    let columns = frame.width() / CELL;
    let cells = cells(frame, columns);
    let share = |count: usize| count as f32 / cells.len().max(1) as f32;
    let busy = || cells.iter().filter(|cell| cell.colours.count_ones() > 1);
    // One pattern that is repeated all over, as by a test of memory, says little.
    let patterns = busy().map(|cell| cell.pattern).collect::<HashSet<_>>().len();
    let fullness = share(busy().count().min(patterns * MAX_REPEATS));
    let all = cells.iter().fold(0, |all, cell| all | cell.colours);
    let spread = |bit: u32| share(cells.iter().filter(|it| it.colours >> bit & 1 == 1).count());
    let colours =
        (0..u64::BITS).filter(|&bit| all >> bit & 1 == 1 && spread(bit) > MIN_COLOUR_SHARE).count();
    // In a drawing, most cells share a colour with the next. In code shown as pixels, they do not.
    let clashes = cells.windows(2).filter(|pair| pair[0].colours & pair[1].colours == 0);
    let sense = if share(clashes.count()) > 0.3 { 0.1 } else { 1.0 };
    fullness.sqrt() * colours.min(6) as f32 / 6.0 * sense
}

#[derive(Clone, Copy, Default)]
struct Cell {
    /// A bit for each of 64 colours that it has.
    colours: u64,
    /// A hash of its pixels.
    pattern: u32,
}

fn cells(frame: &Frame, columns: usize) -> Vec<Cell> {
    let mut cells = vec![Cell::default(); columns * frame.height().div_ceil(CELL)];
    for (y, row) in frame.pixels().chunks(frame.width().max(1)).enumerate() {
        for (cell, pixels) in cells[y / CELL * columns..].iter_mut().zip(row.chunks_exact(CELL)) {
            for pixel in pixels {
                cell.colours |= 1 << (pixel >> 18 & 0x30 | pixel >> 12 & 0x0C | pixel >> 6 & 0x03);
                cell.pattern = cell.pattern.wrapping_mul(31).wrapping_add(*pixel);
            }
        }
    }
    cells
}

/// Whether two pictures differ by no more than a loader's counter would.
pub fn are_alike(one: &Frame, other: &Frame) -> bool {
    let [ones, others] = [one, other].map(|it| it.pixels().chunks(it.width().max(1)));
    let pixels = ones
        .zip(others)
        .filter(|(one, other)| one != other)
        .flat_map(|(one, other)| one.iter().zip(other));
    let mut changes = pixels.filter(|(one, other)| one != other);
    one.size() == other.size() && changes.nth(one.pixels().len() / 200).is_none()
}

/// The machine's present picture, as a tile shows it.
pub fn thumbnail_of(machine: &dyn Machine) -> Frame {
    small(&systems::of(machine).without_border(machine.frame()))
}

/// A picture's width over its height. A save does not say what shape its pixels have, so one that
/// seems far from 4:3 is taken to have filled a 4:3 monitor.
fn shape(frame: &Frame) -> f32 {
    let shape = frame.width() as f32 * frame.pixel_aspect() / frame.height().max(1) as f32;
    if (1.1..1.7).contains(&shape) { shape } else { 4.0 / 3.0 }
}

/// Gives a save's picture the shape of pixel that it most likely had.
pub fn with_monitor_shape(frame: Frame) -> Frame {
    let aspect = shape(&frame) * frame.height() as f32 / frame.width().max(1) as f32;
    let pace = frame.pace();
    frame.shown_at(pace, aspect)
}

/// A copy no larger than a tile needs. Its pixels are square, and each is the mean of those it covers.
pub fn small(frame: &Frame) -> Frame {
    let ((across, down), shape) = (frame.size(), shape(frame));
    let width = (across.min(MAX_SIZE.0) as f32).min(MAX_SIZE.1 as f32 * shape).round();
    let (width, height) = (width as usize, (width / shape).round() as usize);
    if (width, height) == frame.size() || width * height == 0 {
        return frame.clone();
    }
    let span = |at: usize, from: usize, to: usize| at * from / to..((at + 1) * from).div_ceil(to);
    let mut small = Frame::new(width, height);
    for (at, pixel) in small.pixels_mut().iter_mut().enumerate() {
        let (columns, rows) = (span(at % width, across, width), span(at / width, down, height));
        let (mut sums, count) = ([0; 4], (columns.len() * rows.len()) as u32);
        for colour in rows.flat_map(|y| &frame.pixels()[y * across..][columns.clone()]) {
            sums.iter_mut().zip(colour.to_be_bytes()).for_each(|(sum, it)| *sum += u32::from(it));
        }
        *pixel = u32::from_be_bytes(sums.map(|sum| (sum / count) as u8));
    }
    small
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::video::Rgb;

    const COLOURS: [Rgb; 8] = [0, 0xFF, 0xFF_0000, 0xFF_00FF, 0xFF00, 0xFFFF, 0xFF_FF00, 0xFF_FFFF];

    fn drawn(mut colour: impl FnMut(usize, usize) -> Rgb) -> Frame {
        let mut frame = Frame::new(256, 192);
        frame
            .pixels_mut()
            .iter_mut()
            .enumerate()
            .for_each(|(at, it)| *it = colour(at % 256, at / 256));
        frame
    }

    #[test]
    fn a_drawing_is_good_and_a_blank_a_pattern_a_line_of_text_and_noise_are_poor() {
        let mut random = fastrand::Rng::with_seed(18);
        let inks: Vec<[usize; 2]> = (0..768).map(|_| [(); 2].map(|()| random.usize(..8))).collect();
        let noise = drawn(|x, y| COLOURS[inks[y / 8 * 32 + x / 8][random.usize(..2)]]);
        let text = drawn(|x, y| COLOURS[usize::from(y < 8 && x % 3 == 0) * 7]);
        let rings = drawn(|x, y| COLOURS[(x * x + y * y).isqrt() / 9 % 8]);
        assert!(score(&rings) > GOOD);
        assert_eq!(score(&drawn(|_, _| 0xFF)), 0.0);
        assert!(
            score(&drawn(|x, _| COLOURS[x % 2 * 2])) < POOR
                && score(&text) < POOR
                && score(&noise) < POOR
        );
    }

    #[test]
    fn a_saves_picture_keeps_square_pixels_unless_no_monitor_had_that_shape() {
        let aspect = |width, height| with_monitor_shape(Frame::new(width, height)).pixel_aspect();
        assert!((aspect(512, 342) - 1.0).abs() < 1e-6);
        assert!((aspect(1056, 528) - 2.0 / 3.0).abs() < 1e-6);
    }

    #[test]
    fn a_small_picture_has_its_monitors_shape_and_the_mean_of_the_colours() {
        let mut stripes = Frame::new(768, 288);
        stripes.pixels_mut().iter_mut().step_by(2).for_each(|pixel| *pixel = 0xFE_8002);
        let shrunk = small(&stripes);
        assert_eq!((shrunk.size(), shrunk.pixels()[500]), ((384, 288), 0x7F_4001));
        assert_eq!(small(&Frame::new(512, 342)).size(), (384, 257));
        assert_eq!(small(&Frame::new(256, 192)).size(), (256, 192));
        for size in [(0, 0), (1, 1), (1, 999), (999, 1)] {
            assert!(score(&small(&Frame::new(size.0, size.1))) == 0.0);
        }
    }
}
