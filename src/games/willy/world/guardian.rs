//! What moves in a room. Places are in pixels from the room's top left.

use super::{Attribute, Heading};

/// Each is the room's own. Sharing the classes of Jet Set Willy's table is left to the writer.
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
    /// The bounds of `y`; or of `x`, as multiples of 8, and then it turns 6 pixels beyond `max`.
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

/// The frame on show is `first | count & mask`. Manic Miner settles all but `phase` itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Animation {
    /// A key of `World::sprites`. Of no account where the room has its own.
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
    /// That of its shaft, which must not be in the top or bottom row of a cell's pixels.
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

impl Rope {
    pub fn at(x: i16) -> Self {
        Self { x, length: 32, swing: 54, lean: -34, heading: Heading::Right }
    }
}

impl Arrow {
    pub fn at(y: i16, heading: Heading) -> Self {
        let (column, pixels) = if heading == Heading::Right { (208, 0x82) } else { (80, 0x41) };
        Self { y, heading, column, pixels }
    }
}
