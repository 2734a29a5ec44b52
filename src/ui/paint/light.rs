//! Colours as amounts of light, which add and average as the eye expects.
//!
//! A channel's light is taken to be the square of its value. That is near enough to a display's
//! curve for the edges of pixels, and the way back is one instruction.

use wide::{f32x4, i32x4};

use crate::video::Rgb;

/// One pixel's red, green and blue, each from 0 to [`FULL`].
pub type Light = f32x4;

pub const FULL: f32 = 255.0 * 255.0;
/// Too little to show, but enough to divide by.
const BLACK: f32 = 0.1;

#[inline(always)]
pub fn light(colour: Rgb) -> Light {
    const MASKS: i32x4 = i32x4::from_array([0xFF_0000, 0xFF00, 0xFF, 0]);
    const SCALES: f32x4 = f32x4::from_array([1.0 / 65536.0, 1.0 / 256.0, 1.0, 0.0]);
    let value = f32x4::from_i32x4(i32x4::splat(colour as i32) & MASKS) * SCALES;
    value * value + BLACK
}

/// SSE estimates a reciprocal root several times faster than it takes a root, and to within a tenth
/// of a channel's step.
#[inline(always)]
fn root(light: f32x4) -> f32x4 {
    if cfg!(target_feature = "sse") { light * light.recip_sqrt() } else { light.sqrt() }
}

/// The light of four pixels side by side, a channel at a time.
#[derive(Clone, Copy, Default)]
pub struct Quad([f32x4; 3]);

impl Quad {
    #[inline(always)]
    pub fn new(pixels: [Light; 4]) -> Self {
        let [red, green, blue, _] = f32x4::transpose(pixels);
        Self([red, green, blue])
    }

    #[inline(always)]
    pub fn of_colours([a, b, c, d]: [Rgb; 4]) -> Self {
        let colours = i32x4::from_array([a as i32, b as i32, c as i32, d as i32]);
        let value = |bits: i32x4| f32x4::from_i32x4(bits & i32x4::splat(0xFF));
        Self([value(colours >> 16), value(colours >> 8), value(colours)]).map(|it| it * it)
    }

    pub fn sum(self) -> Light {
        let [red, green, blue] = self.0;
        let [a, b, c, d] = f32x4::transpose([red, green, blue, f32x4::ZERO]);
        a + b + c + d
    }

    #[inline(always)]
    pub fn map(self, change: impl Fn(f32x4) -> f32x4) -> Self {
        let [red, green, blue] = self.0;
        Self([change(red), change(green), change(blue)])
    }

    #[inline(always)]
    pub fn plus(self, other: Self, weight: f32x4) -> Self {
        let (Self([red, green, blue]), Self([r, g, b])) = (self, other);
        Self([red + r * weight, green + g * weight, blue + b * weight])
    }

    #[inline(always)]
    pub fn towards(self, other: Self, share: f32x4) -> Self {
        let (Self([red, green, blue]), Self([r, g, b])) = (self, other);
        self.plus(Self([r - red, g - green, b - blue]), share)
    }

    #[inline(always)]
    pub fn colours(self) -> [Rgb; 4] {
        let value = |light: f32x4| root(light).fast_round_int();
        let [red, green, blue] = self.0;
        let colours: i32x4 = value(red) << 16 | value(green) << 8 | value(blue);
        let [a, b, c, d] = colours.to_array();
        [a as Rgb, b as Rgb, c as Rgb, d as Rgb]
    }
}
