//! Which pixels of a picture each pixel of the window shows, along one axis.

use std::ops::Range;

/// Each pixel of the window is the average of what it covers. So whole scales are exact, other
/// enlargements are sharp with no pixels of uneven width, and shrinking loses nothing.
pub struct Filter {
    /// How many weights each pixel has: at least two, of which the last ones may be zero.
    pub taps: usize,
    /// For each pixel, the source pixel that its first weight is for.
    pub firsts: Vec<usize>,
    pub weights: Vec<f32>,
}

impl Filter {
    /// For the pixels in `part`, when `source` pixels are shown as `shown`. Each covers at least
    /// `softness` of a source pixel.
    pub fn new(source: usize, shown: usize, part: Range<usize>, softness: f64) -> Self {
        let step = source as f64 / shown as f64;
        let width = step.max(softness);
        let taps = width.ceil() as usize + 1;
        let mut firsts = Vec::with_capacity(part.len());
        let mut weights = Vec::with_capacity(part.len() * taps);
        for pixel in part {
            let centre = (pixel as f64 + 0.5) * step;
            let start = (centre - width / 2.0).max(0.0);
            let end = (centre + width / 2.0).min(source as f64);
            // An edge that falls between two pixels must not be missed by a rounding error.
            let first = ((start + 1e-9) as usize).min(source - 1);
            firsts.push(first);
            weights.extend((first..first + taps).map(|index| {
                let covered = end.min(index as f64 + 1.0) - start.max(index as f64);
                if covered < 1e-9 { 0.0 } else { (covered / (end - start)) as f32 }
            }));
        }
        Self { taps, firsts, weights }
    }

    /// Repeats the last pixel.
    pub fn pad_to_multiple_of(&mut self, count: usize) {
        while !self.firsts.len().is_multiple_of(count) {
            self.firsts.extend_from_within(self.firsts.len() - 1..);
            self.weights.extend_from_within(self.weights.len() - self.taps..);
        }
    }

    /// The source pixels that have weights. Any beyond the picture's edge have zero.
    pub fn source(&self) -> Range<usize> {
        self.firsts[0]..self.firsts[self.firsts.len() - 1] + self.taps
    }

    /// Each pixel's first source pixel, and its weights.
    pub fn pixels(&self) -> impl Iterator<Item = (usize, &[f32])> {
        self.firsts.iter().copied().zip(self.weights.chunks(self.taps))
    }
}
