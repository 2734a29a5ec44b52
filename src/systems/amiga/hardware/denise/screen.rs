//! The picture, and a record of what each of its lines was drawn from.

use serde::{Deserialize, Serialize};

use super::{Controls, planes::Groups};
use crate::{
    clock::Pace,
    systems::amiga::hardware::clock::{LINE, Standard},
    video::{Frame, Rgb},
};

pub const WIDTH: usize = 752;
/// In PAL. An NTSC field ends sooner.
const HEIGHT: usize = 572;
/// The position and the line at the picture's top left corner.
pub const LEFT: usize = 0x5C;
pub const TOP: u16 = 26;

/// Where a line of the beam goes in the picture.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Row {
    line: u16,
    /// Whether it is the lower of two interlaced rows. Without interlace, it fills both.
    lower: Option<bool>,
}

impl Row {
    pub fn new(line: u16, lower: Option<bool>) -> Self {
        Self { line, lower }
    }

    pub fn is_within(self, standard: Standard) -> bool {
        self.line < standard.lines()
    }

    #[inline]
    pub fn is_visible(self) -> bool {
        self.index() < HEIGHT / 2
    }

    #[inline]
    fn index(self) -> usize {
        self.line.wrapping_sub(TOP).into()
    }
}

/// All that decides the look of a line with no sprites, in which no register changes.
#[derive(Clone)]
struct LineInputs {
    is_current: bool,
    controls: Controls,
    palette: [u16; 32],
    groups: Groups,
}

#[derive(Clone)]
pub struct Screen {
    pub frame: Frame,
    drawn_from: Vec<LineInputs>,
}

impl Screen {
    pub fn new(standard: Standard) -> Self {
        let (controls, palette, groups) = Default::default();
        let inputs = LineInputs { is_current: false, controls, palette, groups };
        // Square pixels would come at 14.75 MHz in PAL and 12.27 in NTSC. These come at four times
        // the colour clock.
        let (cycles_per_line, pixel_aspect) = match standard {
            Standard::Pal => (2 * LINE as u32, 1.04),
            Standard::Ntsc => (2 * LINE as u32 + 1, 0.857),
        };
        let pace = Pace {
            cycles_per_second: 2 * standard.clocks_per_second(),
            cycles_per_frame: cycles_per_line * u32::from(standard.lines()),
        };
        let (width, height) = Self::size(standard);
        Self {
            frame: Frame::new(width, height).shown_at(pace, pixel_aspect),
            drawn_from: vec![inputs; height / 2],
        }
    }

    pub fn size(standard: Standard) -> (usize, usize) {
        (WIDTH, HEIGHT.min(2 * usize::from(standard.lines() - TOP)))
    }

    /// Has every line drawn afresh.
    pub fn forget(&mut self) {
        self.drawn_from.iter_mut().for_each(|inputs| inputs.is_current = false);
    }

    #[inline]
    pub(super) fn shows(
        &self,
        row: Row,
        controls: Controls,
        palette: &[u16; 32],
        groups: &Groups,
    ) -> bool {
        let inputs = &self.drawn_from[row.index()];
        inputs.is_current
            && row.lower.is_none()
            && inputs.controls == controls
            && inputs.palette == *palette
            && inputs.groups == *groups
    }

    pub(super) fn remember(
        &mut self,
        row: Row,
        controls: Controls,
        palette: &[u16; 32],
        groups: &Groups,
    ) {
        let inputs = &mut self.drawn_from[row.index()];
        (inputs.is_current, inputs.controls, inputs.palette) =
            (row.lower.is_none(), controls, *palette);
        inputs.groups.clone_from(groups);
    }

    #[inline]
    pub(super) fn pixels(&mut self, row: Row) -> &mut [Rgb] {
        self.drawn_from[row.index()].is_current = false;
        self.frame.row_mut(2 * row.index() + usize::from(row.lower == Some(true)))
    }

    pub(super) fn finish(&mut self, row: Row) {
        if row.lower.is_none() {
            let start = 2 * row.index() * WIDTH;
            self.frame.pixels_mut().copy_within(start..start + WIDTH, start + WIDTH);
        }
    }
}
