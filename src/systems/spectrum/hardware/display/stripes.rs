//! The border's changes, kept unpainted. A fast load makes thousands of frames of stripes for each
//! one that is looked at.

use std::sync::OnceLock;

use super::{Cursor, Display};
use crate::video::{Frame, Rgb};

/// The border has `colour` from the end of the stripe before until `end`, in T-states.
#[derive(Clone, Copy)]
struct Stripe {
    end: u32,
    colour: Rgb,
}

#[derive(Clone, Default)]
pub struct Stripes {
    /// These still show below the beam.
    last_frame: Vec<Stripe>,
    this_frame: Vec<Stripe>,
    /// The whole picture, if it has been asked for since it last changed.
    picture: OnceLock<Frame>,
}

impl Stripes {
    #[inline]
    pub fn add(&mut self, end: u32, colour: Rgb) {
        self.this_frame.push(Stripe { end, colour });
        self.forget_picture();
    }

    #[inline]
    pub fn forget_picture(&mut self) {
        self.picture.take();
    }

    pub fn begin_frame(&mut self) {
        std::mem::swap(&mut self.last_frame, &mut self.this_frame);
        self.this_frame.clear();
    }

    /// The picture of the display that keeps these stripes.
    pub fn picture(&self, display: &Display) -> &Frame {
        self.picture.get_or_init(|| {
            let mut copy = display.clone();
            copy.keep_stripes(false);
            copy.frame
        })
    }

    pub fn paint(&self, display: &mut Display) {
        for stripes in [&self.last_frame, &self.this_frame] {
            display.border_drawn = Cursor::default();
            stripes.iter().for_each(|stripe| display.paint_border(stripe.end, stripe.colour));
        }
    }
}
