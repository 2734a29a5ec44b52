//! Drawing a part of a line in which nothing changes but the data and the colours.

use std::ops::Range;

use super::{ColourChange, Controls, Denise, sprites};
use crate::video::Rgb;

/// The first colour register that a sprite can show.
const SPRITE_COLOURS: u8 = 16;

pub struct Stretch<'a> {
    pub span: Range<usize>,
    /// In the picture, for each position. It is empty if the stretch is out of sight.
    pub places: &'a mut [[Rgb; 2]],
    /// Whether the line's first word of bitplane data has come.
    pub has_data: bool,
}

impl Stretch<'_> {
    #[inline(always)]
    fn places(&mut self, part: Range<usize>) -> &mut [[Rgb; 2]] {
        let offsets = part.start - self.span.start..part.end - self.span.start;
        self.places.get_mut(offsets).unwrap_or_default()
    }
}

impl Denise {
    /// Takes how many of the colour changes have been made, and gives how many have been after it.
    #[inline]
    pub(super) fn draw_stretch(&mut self, mut stretch: Stretch, mut changed: usize) -> usize {
        let Range { start, end } = stretch.span;
        let has_playfields = stretch.has_data && self.controls.in_window;
        let (mut painted_to, mut sprites_to) = (start, start);
        loop {
            let change = self.colour_changes.get(changed).copied();
            let change = change.filter(|it| usize::from(it.position) <= end);
            let to = change.map_or(end, |it| it.position.into());
            self.paint(painted_to..to, &mut stretch);
            // The sprites go on top, and need not stop for a colour that they do not use.
            if has_playfields && change.is_none_or(|it| it.index >= SPRITE_COLOURS) {
                self.paint_sprites(sprites_to..to, &mut stretch);
                sprites_to = to;
            }
            let Some(ColourChange { index, value, .. }) = change else { break };
            self.palette.set(index.into(), value);
            (painted_to, changed) = (to, changed + 1);
        }
        if has_playfields {
            self.collisions.check_playfields(&self.planes.pixels[2 * start..2 * end]);
        }
        changed
    }

    #[inline(always)]
    fn paint(&mut self, part: Range<usize>, stretch: &mut Stretch) {
        let Controls { mode, priorities, in_window, .. } = self.controls;
        let pixels = self.planes.pixels.as_chunks().0;
        let (palette, has_data) = (&self.palette, stretch.has_data);
        let places = stretch.places(part.clone());
        if has_data && mode.holds_and_modifies() {
            if part.start == self.planes.first_position() {
                self.held = palette.colour(0);
            }
            let mut places = places.iter_mut();
            for &[number, _] in &pixels[part] {
                self.held = palette.modify(self.held, number);
                places.next().into_iter().for_each(|place| *place = [self.held; 2]);
            }
        } else if has_data && in_window {
            palette.paint(places, &pixels[part], mode, priorities);
        }
        if !(has_data && in_window) {
            places.fill([palette.colour(0); 2]);
        }
    }

    #[inline(always)]
    fn paint_sprites(&mut self, part: Range<usize>, stretch: &mut Stretch) {
        let Controls { mode, priorities, .. } = self.controls;
        let (pixels, counted) = (self.planes.pixels.as_chunks().0, self.collisions.counted_bits());
        self.sprites.for_each_pixel(part, |position, bits| {
            let behind = pixels[position];
            self.collisions.check_sprites(bits & counted, behind, mode);
            let Some(places) = stretch.places.get_mut(position - stretch.span.start) else {
                return;
            };
            let (pair, register) = self.sprites.foremost(bits);
            let hiding = sprites::planes_in_front(pair, mode, priorities);
            for (place, pixel) in places.iter_mut().zip(behind) {
                if pixel & hiding == 0 {
                    *place = self.palette.colour(register);
                }
            }
        });
    }
}
