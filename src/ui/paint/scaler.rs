//! Drawing a picture at any size: first each of its rows is made as wide as it is shown, and then
//! those rows are mixed.

use wide::f32x4;

use super::{
    Area,
    filter::Filter,
    light::{Light, Quad, light},
    raster::Canvas,
};
use crate::video::Frame;

/// Stretches `frame` over `area`. The work depends only on the part that the canvas shows.
pub fn draw(frame: &Frame, area: Area, canvas: &mut Canvas) {
    let visible = area.within(canvas.clip);
    if visible.is_empty() || frame.pixels().is_empty() {
        return;
    }
    let (left, top) = ((visible.left - area.left) as usize, (visible.top - area.top) as usize);
    let across = Filter::new(frame.width(), area.width(), left..left + visible.width(), 0.0);
    let down = Filter::new(frame.height(), area.height(), top..top + visible.height(), 0.0);
    let mut rows = Rows::new(frame, across);
    let mut sum = vec![Quad::default(); visible.width().div_ceil(4)];
    let mut last = None;
    for (y, (first, weights)) in (visible.top..).zip(down.pixels()) {
        if last.replace((first, weights)) == Some((first, weights)) {
            canvas.repeat_row(visible, y);
            continue;
        }
        sum.fill(Quad::default());
        for (index, &weight) in (first..).zip(weights).filter(|(_, weight)| **weight > 0.0) {
            for (sum, &quad) in sum.iter_mut().zip(rows.get(index)) {
                *sum = sum.plus(quad, f32x4::splat(weight));
            }
        }
        for (pixels, quad) in canvas.row(visible, y).chunks_mut(4).zip(&sum) {
            pixels.copy_from_slice(&quad.map(|it| it).colours()[..pixels.len()]);
        }
    }
}

/// The picture's rows at the width that they are shown. The last two are kept.
struct Rows<'a> {
    frame: &'a Frame,
    across: Filter,
    source: Vec<Light>,
    kept: [(Option<usize>, Vec<Quad>); 2],
}

impl<'a> Rows<'a> {
    fn new(frame: &'a Frame, across: Filter) -> Self {
        let length = across.firsts[across.firsts.len() - 1] + across.taps - across.firsts[0];
        Self { frame, across, source: vec![Light::ZERO; length], kept: Default::default() }
    }

    fn get(&mut self, y: usize) -> &[Quad] {
        let Self { frame, across, source, kept } = self;
        let (held, quads) = &mut kept[y % 2];
        if held.replace(y) != Some(y) {
            let left = across.firsts[0];
            let row = &frame.pixels()[y * frame.width()..][left..frame.width()];
            source.iter_mut().zip(row).for_each(|(source, &colour)| *source = light(colour));
            quads.clear();
            for (firsts, weights) in
                across.firsts.chunks(4).zip(across.weights.chunks(4 * across.taps))
            {
                let mut pixels = [Light::ZERO; 4];
                for ((sum, first), weights) in
                    pixels.iter_mut().zip(firsts).zip(weights.chunks(across.taps))
                {
                    for (&light, &weight) in source[first - left..].iter().zip(weights) {
                        *sum += light * weight;
                    }
                }
                quads.push(Quad::new(pixels));
            }
        }
        quads
    }
}
