//! Drawing a picture at any size: first each of its rows is made as wide as it is shown, and then
//! those rows are mixed.

use std::ops::Range;

use wide::f32x4;

use super::{
    Area,
    filter::Filter,
    glow::WIDEST_CELL,
    light::{Light, Quad, light},
    raster::Canvas,
    television::Television,
};
use crate::video::{Frame, Rgb};

/// Stretches `frame` over `area`. The work depends only on the part that the canvas shows.
pub fn draw(frame: &Frame, area: Area, television: Option<&Television>, canvas: &mut Canvas) {
    let visible = area.within(canvas.clip);
    if visible.is_empty() || frame.pixels().is_empty() {
        return;
    }
    let (left, top) = ((visible.left - area.left) as usize, (visible.top - area.top) as usize);
    let softness = television.map_or((0.0, 0.0), Television::softness);
    let across = Filter::new(frame.width(), area.width(), left..left + visible.width(), softness.0);
    let down = Filter::new(frame.height(), area.height(), top..top + visible.height(), softness.1);
    let mut rows = Rows::new(frame, television, across);
    let mut last = None;
    for (y, taps @ (first, weights)) in (visible.top..).zip(down.pixels()) {
        if let Some(television) = television {
            let beam = television.beam((y - area.top) as usize, area.height());
            write(canvas.row(visible, y), rows.mix(first, weights), |light| beam.shine(light));
        } else if last.replace(taps) == Some(taps) {
            canvas.repeat_row(visible, y);
        } else {
            write(canvas.row(visible, y), rows.mix(first, weights), |light| light);
        }
    }
}

/// Two rows, and the second one's share.
type Mix<'a> = (&'a [Quad], &'a [Quad], f32);

fn write(pixels: &mut [Rgb], (upper, lower, share): Mix, finish: impl Fn(f32x4) -> f32x4) {
    if share == 0.0 {
        write_quads(pixels, upper.iter().map(|quad| quad.map(&finish)));
    } else {
        let mixed = |(upper, &lower): (&Quad, _)| upper.towards(lower, f32x4::splat(share));
        write_quads(pixels, upper.iter().zip(lower).map(|pair| mixed(pair).map(&finish)));
    }
}

#[inline(always)]
fn write_quads(pixels: &mut [Rgb], quads: impl DoubleEndedIterator<Item = Quad> + Clone) {
    let (fours, rest) = pixels.as_chunks_mut();
    if let Some(last) = quads.clone().next_back() {
        rest.copy_from_slice(&last.colours()[..rest.len()]);
    }
    for (four, quad) in fours.iter_mut().zip(quads) {
        *four = quad.colours();
    }
}

/// The picture's rows at the width that they are shown.
struct Rows<'a> {
    frame: &'a Frame,
    television: Option<&'a Television>,
    across: Filter,
    /// The part of each row that is read. It may reach beyond the picture.
    columns: Range<usize>,
    source: Vec<Light>,
    /// For a filter of two taps: where each is in `source`, and the second one's share.
    pairs: Vec<([usize; 4], [f32x4; 4])>,
    /// The last two rows that were widened, with their numbers. The later one is second.
    kept: [(Option<usize>, Vec<Quad>); 2],
    sum: Vec<Quad>,
}

impl<'a> Rows<'a> {
    fn new(frame: &'a Frame, television: Option<&'a Television>, mut across: Filter) -> Self {
        across.pad_to_multiple_of(4);
        let columns = across.source().start / WIDEST_CELL * WIDEST_CELL..across.source().end;
        across.firsts.iter_mut().for_each(|first| *first -= columns.start);
        let shares = |weights: &[f32; 8]| [1, 3, 5, 7].map(|at| f32x4::splat(weights[at]));
        let shares = across.weights.as_chunks().0.iter().map(shares);
        let pairs = across.firsts.as_chunks().0.iter().copied().zip(shares).collect();
        let source = vec![Light::ZERO; columns.len()];
        let sum = vec![Quad::default(); across.firsts.len() / 4];
        let kept = [(None, sum.clone()), (None, sum.clone())];
        Self { frame, television, across, columns, source, pairs, kept, sum }
    }

    /// The rows from `first` on, by these weights.
    fn mix(&mut self, first: usize, weights: &[f32]) -> Mix<'_> {
        if let [_, share] = *weights {
            let upper = self.original(first);
            let lower = if share > 0.0 { self.original(first + 1) } else { upper };
            self.widen(upper);
            self.widen(lower);
            return (self.kept(upper), self.kept(lower), if upper == lower { 0.0 } else { share });
        }
        let mut sum = std::mem::take(&mut self.sum);
        sum.fill(Quad::default());
        for (y, &weight) in (first..).zip(weights).filter(|(_, weight)| **weight > 0.0) {
            let y = self.original(y);
            self.widen(y);
            for (sum, &quad) in sum.iter_mut().zip(self.kept(y)) {
                *sum = sum.plus(quad, f32x4::splat(weight));
            }
        }
        self.sum = sum;
        (&self.sum, &self.sum, 0.0)
    }

    fn colours(&self, y: usize) -> &'a [Rgb] {
        let width = self.frame.width();
        &self.frame.pixels()[y * width..][self.columns.start..self.columns.end.min(width)]
    }

    /// Most tall pictures have each line twice, which need be widened only once.
    fn original(&self, y: usize) -> usize {
        let may_repeat = y % 2 == 1 && self.television.is_none_or(|it| it.rows_per_line == 2);
        y - usize::from(may_repeat && self.colours(y) == self.colours(y - 1))
    }

    fn kept(&self, y: usize) -> &[Quad] {
        &self.kept[usize::from(self.kept[1].0 == Some(y))].1
    }

    fn widen(&mut self, y: usize) {
        if self.kept.iter().any(|(number, _)| *number == Some(y)) {
            return;
        }
        let colours = self.colours(y);
        if let Some(Television { glow, rows_per_line, .. }) = self.television {
            glow.shed(colours, (self.columns.start, y / rows_per_line), &mut self.source);
        } else {
            self.source.iter_mut().zip(colours).for_each(|(it, &colour)| *it = light(colour));
        }
        self.kept.swap(0, 1);
        let (number, quads) = &mut self.kept[1];
        *number = Some(y);
        match self.across.taps {
            2 => enlarge(&self.source, &self.pairs, quads),
            _ => shrink(&self.source, &self.across, quads),
        }
    }
}

fn enlarge(source: &[Light], pairs: &[([usize; 4], [f32x4; 4])], quads: &mut [Quad]) {
    let (lefts, rights) = (&source[..source.len() - 1], &source[1..]);
    for (quad, (firsts, shares)) in quads.iter_mut().zip(pairs) {
        let pixel = |at: usize| {
            let (left, right) = (lefts[firsts[at]], rights[firsts[at]]);
            left + (right - left) * shares[at]
        };
        *quad = Quad::new([pixel(0), pixel(1), pixel(2), pixel(3)]);
    }
}

fn shrink(source: &[Light], across: &Filter, quads: &mut [Quad]) {
    let mut pixels = across.pixels().map(|(first, weights)| {
        source[first..]
            .iter()
            .zip(weights)
            .fold(Light::ZERO, |sum, (&it, &weight)| sum + it * weight)
    });
    let mut next = || pixels.next().unwrap_or_default();
    quads.fill_with(|| Quad::new([next(), next(), next(), next()]));
}
