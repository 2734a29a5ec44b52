//! Draws the display and the cursor. A line is drawn when it ends, or in parts when a register is
//! written in the middle of it.

use std::ops::Range;

use super::{
    super::memc::{DMA_MASK, Memc},
    BORDER, Palette, Timing, Vidc, Window,
};
use crate::{
    clock::Pace,
    video::{Frame, Rgb},
};

const CURSOR_WIDTH: u16 = 32;
/// More than the longest line, in bytes or in pixels.
const MAX_LINE: usize = 2048 + 64;

/// What a whole row of the picture was last drawn from, so that it need not be drawn again.
#[derive(Clone, Default)]
struct DrawnRow {
    /// The screen's generation at the time, or 0 if the row holds anything but plain display data.
    generation: u64,
    bytes: Vec<u8>,
}

#[derive(Clone)]
pub struct Screen {
    pub frame: Frame,
    window: Window,
    /// The colour of each value of a pixel at eight bits, and of each entry of the palette.
    deep_colours: [Rgb; 256],
    colours: [Rgb; 20],
    /// Goes up whenever the same data would come out differently.
    generation: u64,
    drawn_rows: Vec<DrawnRow>,
    bytes: Vec<u8>,
    pixels: Vec<Rgb>,
}

impl Screen {
    pub fn new(vidc: &Vidc) -> Self {
        let window = window_of(&vidc.shown);
        let (width, height) = window.size();
        let mut screen = Self {
            frame: Frame::new(width, height),
            drawn_rows: vec![DrawnRow::default(); window.lines.len()],
            window,
            deep_colours: [0; 256],
            colours: [0; 20],
            generation: 1,
            bytes: Vec::with_capacity(MAX_LINE),
            pixels: vec![0; 2 * MAX_LINE],
        };
        (0..vidc.palette.len()).for_each(|entry| screen.recolour(&vidc.palette, entry));
        screen
    }

    pub fn set_pace(&mut self, pace: Pace, shown: &Timing) {
        let frame = std::mem::replace(&mut self.frame, Frame::new(0, 0));
        self.frame = frame.shown_at(pace, shown.pixel_aspect());
    }

    /// At eight bits a pixel, its top four bits replace the top bits of red, green (two) and blue.
    fn recolour(&mut self, palette: &Palette, entry: usize) {
        self.colours[entry] = rgb(palette[entry]);
        for high in (0..16).filter(|_| entry < BORDER) {
            let replaced = (high & 1) << 3 | (high & 6) << 5 | (high & 8) << 8;
            self.deep_colours[usize::from(high) << 4 | entry] =
                rgb(palette[entry] & 0x737 | replaced);
        }
    }

    /// Writes to one of VIDC's registers.
    pub fn write(&mut self, vidc: &mut Vidc, data: u32) {
        let layout = |timing: &Timing| (timing.control, timing.display_pixels());
        let (entry, before) = ((data >> 26) as usize, layout(&vidc.timing));
        let colour = vidc.palette.get(entry).copied();
        vidc.write(data);
        let is_recoloured = vidc.palette.get(entry).copied() != colour;
        if is_recoloured {
            self.recolour(&vidc.palette, entry);
        }
        self.generation += u64::from(is_recoloured || layout(&vidc.timing) != before);
    }

    /// The first line that shows anything gives the picture its size.
    pub fn start_picture(&mut self, vidc: &mut Vidc) {
        let Some(window) = vidc.timing.window() else { return };
        (vidc.shown, vidc.has_shown_a_line) = (vidc.timing, true);
        if window != self.window {
            let pace = self.frame.pace();
            *self = Self::new(vidc);
            self.set_pace(pace, &vidc.shown);
        }
    }

    /// A frame with no display is all border, as during the self-test.
    pub fn show_border(&mut self) {
        self.frame.pixels_mut().fill(self.colours[BORDER]);
        self.generation += 1;
    }

    /// Draws this line as far as the pixel `end`.
    pub fn draw(&mut self, vidc: &mut Vidc, memc: &Memc, ram: &[u8], end: u16) {
        let (beam, window) = (&mut vidc.beam, &self.window);
        let span = beam.drawn.max(window.pixels.start)..end.min(window.pixels.end);
        beam.drawn = beam.drawn.max(end);
        if span.is_empty() || !window.lines.contains(&beam.line) || !vidc.has_shown_a_line {
            return;
        }
        let (row, across) = (usize::from(beam.line - window.lines.start), window.scale.0);
        let is_lit = beam.in_display && beam.in_border && memc.control.has_video_dma();
        let is_plain = is_lit && !beam.in_cursor && span == window.pixels;
        self.bytes.clear();
        let append = |start, end| self.bytes.extend_from_slice(&ram[start..end]);
        memc.video_runs(&mut beam.video_pointer.clone(), vidc.timing.line_bytes(), append);
        let last = &mut self.drawn_rows[row];
        if is_plain && last.generation == self.generation && last.bytes == self.bytes {
            return;
        }
        last.generation = if is_plain { self.generation } else { 0 };
        last.bytes.clone_from(&self.bytes);

        let scaled = |pixel: u16| usize::from(pixel) * across;
        if !is_lit {
            let is_border = beam.in_border && !beam.in_display;
            self.pixels[scaled(span.start)..scaled(span.end)].fill(if is_border {
                self.colours[BORDER]
            } else {
                0
            });
        } else {
            self.draw_display(&vidc.timing, span.clone());
            if beam.in_cursor {
                let data = &ram[(beam.cursor_pointer & (DMA_MASK | 8)) as usize..];
                self.draw_cursor(
                    vidc.timing.cursor_pixel(),
                    u64::from_le_bytes(data.as_chunks().0[0]),
                );
            }
        }
        let (drawn, down) =
            (&self.pixels[scaled(span.start)..scaled(span.end)], self.window.scale.1);
        for y in row * down..(row + 1) * down {
            let left = scaled(span.start - self.window.pixels.start);
            self.frame.row_mut(y)[left..][..drawn.len()].copy_from_slice(drawn);
        }
    }

    fn draw_display(&mut self, timing: &Timing, span: Range<u16>) {
        let (display, bits, across) =
            (timing.display_pixels(), timing.bits_per_pixel(), self.window.scale.0);
        let byte_of = |pixel: u16| usize::from(pixel.saturating_sub(display.start)) * bits / 8;
        let first = byte_of(span.start).min(self.bytes.len());
        let bytes = &self.bytes[first..(byte_of(span.end) + 1).min(self.bytes.len())];
        let start = usize::from(display.start) + first * 8 / bits;
        let (colours, pixels) = (&self.colours, &mut self.pixels[start * across..]);
        match (bits, across) {
            (1, 1) => expand::<1, 8>(bytes, colours, pixels),
            (1, _) => expand::<1, 16>(bytes, colours, pixels),
            (2, 1) => expand::<2, 4>(bytes, colours, pixels),
            (2, _) => expand::<2, 8>(bytes, colours, pixels),
            (4, 1) => expand::<4, 2>(bytes, colours, pixels),
            (4, _) => expand::<4, 4>(bytes, colours, pixels),
            (_, 1) => expand::<8, 1>(bytes, &self.deep_colours, pixels),
            (_, _) => expand::<8, 2>(bytes, &self.deep_colours, pixels),
        }
        // The display may have been moved since the picture began.
        for margin in
            [span.start..display.start.min(span.end), display.end.max(span.start)..span.end]
        {
            let margin = usize::from(margin.start) * across..usize::from(margin.end) * across;
            self.pixels.get_mut(margin).unwrap_or_default().fill(self.colours[BORDER]);
        }
    }

    /// Its pixels have two bits, and 0 is transparent.
    fn draw_cursor(&mut self, left: u16, data: u64) {
        let across = self.window.scale.0;
        let pixels = self.pixels[usize::from(left) * across..].chunks_exact_mut(across);
        for (place, pixel) in (0..CURSOR_WIDTH).zip(pixels) {
            match (data >> (2 * place) & 3) as usize {
                0 => {}
                colour => pixel.fill(self.colours[BORDER + colour]),
            }
        }
    }
}

fn window_of(timing: &Timing) -> Window {
    timing.window().unwrap_or_else(|| window_of(&Timing::default()))
}

/// Each byte becomes `COUNT` of our pixels, from its lowest bits up.
#[inline]
fn expand<const BITS: usize, const COUNT: usize>(
    bytes: &[u8],
    colours: &[Rgb],
    pixels: &mut [Rgb],
) {
    let colours = &colours[..1 << BITS];
    for (&byte, pixels) in bytes.iter().zip(pixels.as_chunks_mut::<COUNT>().0) {
        for (index, pixel) in pixels.iter_mut().enumerate() {
            let shift = index / (COUNT * BITS / 8) * BITS;
            *pixel = colours[usize::from(byte) >> shift & ((1 << BITS) - 1)];
        }
    }
}

/// From four bits each of blue, green and red.
fn rgb(colour: u16) -> Rgb {
    let colour = Rgb::from(colour);
    ((colour & 15) << 16 | (colour >> 4 & 15) << 8 | colour >> 8 & 15) * 17
}
