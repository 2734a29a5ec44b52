//! Lettering: Noto Sans, with DejaVu Sans for the symbols and scripts that it lacks.

use std::{collections::HashMap, sync::LazyLock};

use ab_glyph::{Font, FontRef, GlyphId, PxScale, point};

/// A glyph may start at this many places within a pixel.
const SUBPIXELS: f32 = 3.0;
/// Resizing the window makes new sizes without end, so the cache starts afresh beyond this.
const MAX_CACHED: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Weight {
    Regular,
    Bold,
}

/// For a smaller download, `scripts/web` builds with the subsets that `web/fonts.js` writes.
#[allow(unexpected_cfgs, reason = "only scripts/web sets it")]
static FACES: LazyLock<[FontRef<'static>; 3]> = LazyLock::new(|| {
    #[cfg(not(slim_fonts))]
    let files = [ttf_noto_sans::REGULAR, ttf_noto_sans::BOLD, dejavu::sans::regular()];
    #[cfg(slim_fonts)]
    let files: [&[u8]; 3] = [
        include_bytes!(concat!(env!("SLIM_FONTS"), "/regular.ttf")),
        include_bytes!(concat!(env!("SLIM_FONTS"), "/bold.ttf")),
        include_bytes!(concat!(env!("SLIM_FONTS"), "/symbols.ttf")),
    ];
    files.map(|bytes| FontRef::try_from_slice(bytes).expect("the built-in fonts are sound"))
});

fn find(character: char, weight: Weight) -> (&'static FontRef<'static>, GlyphId) {
    let [regular, bold, symbols] = &*FACES;
    let face = if weight == Weight::Bold { bold } else { regular };
    let is_symbol = ('\u{2190}'..'\u{2C00}').contains(&character);
    match face.glyph_id(character) {
        id if id.0 != 0 && !is_symbol => (face, id),
        _ => (symbols, symbols.glyph_id(character)),
    }
}

fn units_per_em(face: &FontRef) -> f32 {
    face.units_per_em().expect("the built-in fonts are sound")
}

/// How far a character moves the pen, in ems.
pub fn advance(character: char, weight: Weight) -> f32 {
    let (face, id) = find(character, weight);
    face.h_advance_unscaled(id) / units_per_em(face)
}

/// How much of each pixel a glyph covers. Its corner is relative to the pen on the baseline.
#[derive(Default)]
pub struct Glyph {
    pub left: i32,
    pub top: i32,
    pub width: usize,
    pub coverage: Vec<u8>,
}

#[derive(Default)]
pub struct Glyphs(HashMap<(char, Weight, u16, u8), Glyph>);

impl Glyphs {
    /// The glyph of `size` pixels to the em, for a pen `fraction` of the way into a pixel.
    pub fn get(&mut self, character: char, weight: Weight, size: u16, fraction: f32) -> &Glyph {
        if self.0.len() > MAX_CACHED {
            self.0.clear();
        }
        let step = (fraction * SUBPIXELS) as u8;
        self.0
            .entry((character, weight, size, step))
            .or_insert_with(|| rasterise(character, weight, size, f32::from(step) / SUBPIXELS))
    }
}

fn rasterise(character: char, weight: Weight, size: u16, offset: f32) -> Glyph {
    let (face, id) = find(character, weight);
    let scale = PxScale::from(f32::from(size) * face.height_unscaled() / units_per_em(face));
    let Some(outline) = face.outline_glyph(id.with_scale_and_position(scale, point(offset, 0.0)))
    else {
        return Glyph::default();
    };
    let bounds = outline.px_bounds();
    let width = bounds.width() as usize;
    let mut coverage = vec![0; width * bounds.height() as usize];
    // Blending ignores gamma, which thins light letters on a dark ground. This makes up for it.
    outline.draw(|x, y, covered| {
        coverage[y as usize * width + x as usize] = (covered.min(1.0).powf(0.8) * 255.0) as u8;
    });
    Glyph { left: bounds.min.x as i32, top: bounds.min.y as i32, width, coverage }
}
