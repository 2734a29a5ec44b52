//! Mixing each frame with its neighbour, as the eye does with a program that flickers on purpose.

use std::sync::LazyLock;

use crate::video::{Frame, Rgb};

/// For two values of a channel, the value that gives the mean of their light, by the curve of
/// sRGB (IEC 61966-2-1).
static MEANS: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let light: [f32; 256] = std::array::from_fn(|value| match value as f32 / 255.0 {
        value @ ..=0.04045 => value / 12.92,
        value => ((value + 0.055) / 1.055).powf(2.4),
    });
    let value = |light: f32| match light {
        ..=0.003_130_8 => light * 12.92,
        _ => 1.055 * light.powf(1.0 / 2.4) - 0.055,
    };
    let mean = |a: f32, b: f32| (value((a + b) / 2.0) * 255.0).round() as u8;
    light.iter().flat_map(|&a| light.map(|b| mean(a, b))).collect()
});

pub struct Blender {
    /// The frame that was given last, and its number.
    last: (Frame, u64),
    blended: Frame,
}

impl Default for Blender {
    fn default() -> Self {
        Self { last: (Frame::new(0, 0), 0), blended: Frame::new(0, 0) }
    }
}

impl Blender {
    /// The machine's frame of this number, mixed with the last one if that came just before it or,
    /// in rewinding, just after. The same frame again gives the same picture, so a pause holds it.
    pub fn blend(&mut self, frame: &Frame, number: u64) -> &Frame {
        let (last, last_number) = &mut self.last;
        let distance = std::mem::replace(last_number, number).abs_diff(number);
        if distance == 1 && frame.size() == last.size() {
            let means = &MEANS[..1 << 16];
            let pairs = frame.pixels().iter().zip(last.pixels_mut());
            for (blended, (&new, old)) in self.blended.pixels_mut().iter_mut().zip(pairs) {
                *blended = mean(means, new, std::mem::replace(old, new));
            }
        } else if distance != 0 || frame != last {
            (*last, self.blended) = (frame.clone(), frame.clone());
        }
        &self.blended
    }
}

#[inline(always)]
fn mean(means: &[u8], a: Rgb, b: Rgb) -> Rgb {
    let channel = |shift: u32| {
        Rgb::from(means[((a >> shift & 0xFF) << 8 | b >> shift & 0xFF) as usize]) << shift
    };
    if a == b { a } else { channel(16) | channel(8) | channel(0) }
}
