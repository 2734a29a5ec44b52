//! What moves in a room. Places are in pixels from the room's top left.

use super::{Attribute, HEIGHT, Heading, WIDTH};

pub const SPRITE_SIZE: i16 = 16;
/// The limits of a sprite's top left corner.
pub const MAX_X: i16 = WIDTH as i16 - SPRITE_SIZE;
pub const MAX_Y: i16 = HEIGHT as i16 - SPRITE_SIZE;
/// A horizontal guardian walks this many pixels into its last cell before it turns.
pub const OVERSHOOT: i16 = 6;
/// Any guardian has been everywhere that it goes within this many moves.
pub const MOVES_IN_CYCLE: usize = 1024;

/// Each guardian belongs to one room. Jet Set Willy's shared classes appear only when it is
/// written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guardian {
    Patrol(Patrol),
    Rope(Rope),
    Arrow(Arrow),
    /// The engine's own bytes for a kind that is not understood, such as JSW64's switches.
    Other([u8; 8]),
}

/// A sprite that goes to and fro.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Patrol {
    pub route: Route,
    /// Its top left. `x` is a multiple of 8, or of 2 if it moves sideways.
    pub x: i16,
    pub y: i16,
    /// The bounds of its travel. For sideways travel they are multiples of 8, and it turns
    /// [`OVERSHOOT`] beyond `max`.
    pub min: i16,
    pub max: i16,
    /// Pixels a move, at first to the right or down if positive.
    pub speed: i8,
    /// At one bound it comes back at the other. Geoff mode only.
    pub wraps: bool,
    /// Jet Set Willy uses only the ink and the brightness.
    pub colour: Attribute,
    pub animation: Animation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    Horizontal,
    Vertical,
    /// As `Horizontal`, and so many pixels down for each step to the right.
    Diagonal(i8),
    /// Manic Miner's Skylabs, which crash at `max` and start again eight cells along.
    Falling,
}

/// The frame on show is `first | count & mask`. In Manic Miner only `phase` can be chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Animation {
    /// A key of `World::sprites`. It is ignored where the room has its own sprites.
    pub page: u8,
    pub first: u8,
    pub mask: u8,
    /// Where the count of a vertical guardian starts, in half frames.
    pub phase: u8,
    /// Whether a vertical guardian changes frame at every move, rather than every other.
    pub is_quick: bool,
    /// Only where the engine has diagonals of JSW128's kind.
    pub changes_colour: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rope {
    /// Where it hangs from: a multiple of 8.
    pub x: i16,
    /// In segments; usually 32.
    pub length: u8,
    /// How far it swings, an even number; usually 54.
    pub swing: u8,
    /// How far it is from hanging straight at first: an even number, negative for the left.
    pub lean: i8,
    pub heading: Heading,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrow {
    /// The height of its shaft, which must not be in the top or bottom row of a cell's pixels.
    pub y: i16,
    pub heading: Heading,
    /// It moves a column at a time round a loop of 256, of which the room is the first 32.
    pub column: u8,
    /// The rows of pixels above and below the shaft.
    pub pixels: u8,
}

impl Route {
    pub fn is_sideways(self) -> bool {
        matches!(self, Self::Horizontal | Self::Diagonal(_))
    }
}

impl Animation {
    pub fn shows(self, frame: u8) -> bool {
        frame & !self.mask == self.first & !self.mask && frame & self.first == self.first
    }
}

impl Rope {
    /// A rope's lean changes by 4 in each move while it is less than this, and by 2 beyond.
    pub const FAST_LEAN: u8 = 20;

    /// Whether a rope that swings this far ever has this lean.
    pub fn passes_through(swing: u8, lean: i8) -> bool {
        let step = if lean.unsigned_abs() < Self::FAST_LEAN { 4 } else { 2 };
        lean.unsigned_abs() < swing && lean % step == 0
    }

    pub fn at(x: i16) -> Self {
        Self { x, length: 32, swing: 54, lean: -34, heading: Heading::Right }
    }
}

impl Arrow {
    /// The nearest height at which all three of an arrow's rows of pixels lie in one row of cells.
    pub fn nearest_y(y: i16) -> i16 {
        let y = y.clamp(0, HEIGHT as i16 - 1);
        y & !7 | (y & 7).clamp(1, 6)
    }

    pub fn at(y: i16, heading: Heading) -> Self {
        let (column, pixels) = if heading == Heading::Right { (208, 0x82) } else { (80, 0x41) };
        Self { y, heading, column, pixels }
    }
}
