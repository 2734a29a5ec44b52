//! The eight bytes that describe a guardian in Jet Set Willy. They are a copy of its class, with
//! the third byte replaced by one from the room.

use super::{
    Animation, Arrow, Attribute, Guardian, Heading, OVERSHOOT, Patrol, Rope, Route,
    format::GuardianCode,
};

pub type Entity = [u8; 8];

/// The byte that ends a list.
pub const END: u8 = 0xFF;
/// The index of the byte that comes from the room.
pub const INSTANCE: usize = 2;

const HORIZONTAL: u8 = 1;
const VERTICAL: u8 = 2;
const ROPE: u8 = 3;
const ARROW: u8 = 4;
const RIGHTWARDS: u8 = 0x80;
/// Added to the kind in Geoff mode.
const WRAPS: u8 = 4;
/// The kinds that John Elliott added, and the speed flags that he keeps in the right bound.
const RISING: u8 = 5;
const SINKING: u8 = 6;
const VERTICAL_IN_COLOURS: u8 = 7;
const IN_COLOURS: u8 = 8;
const SLOW: u8 = 0x20;
const FAST: u8 = 0x80;

/// The colour of a guardian whose second byte is `look`.
pub fn colour(look: u8) -> Attribute {
    Attribute(look & 7 | (look & 8) << 3)
}

impl GuardianCode {
    pub fn is_geoff(self) -> bool {
        matches!(self, Self::Geoff1 | Self::Geoff2)
    }

    /// `None` for the blank kind, which does nothing.
    pub fn decode(self, bytes: Entity) -> Option<Guardian> {
        let kind = bytes[0] & if self == Self::Elliott { 15 } else { 7 };

        let heading = if bytes[0] & RIGHTWARDS == 0 { Heading::Left } else { Heading::Right };
        let route = match (kind, self) {
            (0, _) => return None,
            (ROPE, _) => {
                let lean = (bytes[1] & 0x7F) as i8 * if bytes[1] & 0x80 == 0 { 1 } else { -1 };
                let (x, length, swing) = (i16::from(bytes[2]) * 8, bytes[4], bytes[7]);
                return Some(Guardian::Rope(Rope { x, length, swing, lean, heading }));
            }
            (ARROW, _) => {
                let (y, column) = match self.arrow_row() {
                    Some(row) => {
                        (bytes[2] >> 4 << 3 | row, bytes[4].wrapping_add(bytes[2] << 4 >> 1) & 0x7F)
                    }
                    None => (bytes[2] / 2, bytes[4]),
                };
                return Some(Guardian::Arrow(Arrow {
                    y: y.into(),
                    heading,
                    column,
                    pixels: bytes[6],
                }));
            }
            (HORIZONTAL | 9, _) => Some(Route::Horizontal),
            (VERTICAL | 10, _) | (VERTICAL_IN_COLOURS | 15, Self::Elliott) => Some(Route::Vertical),
            (5, _) if self.is_geoff() => Some(Route::Horizontal),
            (6, _) if self.is_geoff() => Some(Route::Vertical),
            (RISING | 13, Self::Elliott) if bytes[4] & 1 == 0 => {
                Some(Route::Diagonal(-(bytes[4] as i8 / 2)))
            }
            (SINKING | 14, Self::Elliott) if bytes[4] & 1 == 0 => {
                Some(Route::Diagonal(bytes[4] as i8 / 2))
            }
            _ => None,
        };
        let patrol = route.and_then(|route| self.decode_patrol(bytes, route));
        Some(patrol.map_or(Guardian::Other(bytes), Guardian::Patrol))
    }

    /// The guardian must be one that this engine has.
    pub fn encode(self, guardian: &Guardian) -> Entity {
        let towards = |heading| if heading == Heading::Right { RIGHTWARDS } else { 0 };
        match *guardian {
            Guardian::Other(bytes) => bytes,
            Guardian::Rope(Rope { x, length, swing, lean, heading }) => {
                let lean = lean.unsigned_abs()
                    | if lean < 0 || lean == 0 && heading == Heading::Right { 0x80 } else { 0 };
                [ROPE | towards(heading), lean, (x / 8) as u8, 0, length, 0, 0x83, swing]
            }
            // JSW64 takes the ink and the shaft from bytes that the others do not read.
            Guardian::Arrow(Arrow { y, heading, column, pixels }) => {
                let y = if self.is_geoff() { y & !7 } else { y };
                [ARROW | towards(heading), 7, (2 * y) as u8, 0xFF, column, 0, pixels, 0]
            }
            Guardian::Patrol(patrol) => self.encode_patrol(&patrol),
        }
    }

    /// Geoff mode puts an arrow at this row within its cell, and has it come round twice as often.
    pub fn arrow_row(self) -> Option<u8> {
        match self {
            Self::Geoff1 => Some(1),
            Self::Geoff2 => Some(3),
            _ => None,
        }
    }

    fn decode_patrol(self, bytes: Entity, mut route: Route) -> Option<Patrol> {
        let [state, look, instance, height, pace, page, low, high] = bytes;
        let (column, y) = (i16::from(instance & 31) * 8, i16::from(height / 2));
        let sign = if state & RIGHTWARDS == 0 { -1 } else { 1 };
        let mut animation =
            Animation { page, first: instance >> 5, mask: look >> 5, ..Animation::default() };
        let (x, speed, mut min, mut max);
        if route == Route::Vertical {
            (pace & 1 == 0).then_some(())?;
            (x, speed, min, max) =
                (column, pace as i8 / 2, i16::from(low / 2), i16::from(high / 2));
            animation.phase = state >> 5 << 1 | state >> 3 & 1;
            animation.is_quick = state & 0x10 != 0;
        } else {
            x = column + 2 * i16::from(state >> 5 & 3);
            (min, max) = (i16::from(low) * 8, i16::from(high) * 8);
            speed = match self {
                Self::Geoff1 => sign * (pace % 16 == 0).then_some(pace / 16)? as i8,
                Self::Geoff2 => (pace as i8).checked_mul(2)?,
                Self::Elliott => {
                    (min, max) = (min % 256, max % 256);
                    sign * if high & FAST != 0 {
                        4
                    } else if high & SLOW != 0 {
                        1
                    } else {
                        2
                    }
                }
                _ => sign * 2,
            };
        }
        if self == Self::Geoff2 {
            // It counts the moves to its first turn, and between turns.
            let end = if route == Route::Vertical { y } else { x }
                + i16::from(speed) * i16::from(low).min(127);
            let other_end = end - i16::from(speed) * i16::from(high).min(127);
            (low < 128 && high < 128).then_some(())?;
            (min, max) = (end.min(other_end), end.max(other_end));
            if route == Route::Horizontal {
                max -= OVERSHOOT;
                let down = if look & 0x10 == 0 { 1 } else { -1 };
                route = [
                    Some(route),
                    Some(Route::Diagonal(down)),
                    None,
                    Some(Route::Diagonal(2 * down)),
                ][usize::from(state >> 3 & 3)]?;
            }
        }
        animation.changes_colour = self == Self::Elliott
            && if route == Route::Vertical {
                state & 7 == VERTICAL_IN_COLOURS
            } else {
                state & IN_COLOURS != 0
            };
        let wraps = self.is_geoff() && state & WRAPS != 0;
        Some(Patrol { route, x, y, min, max, speed, wraps, colour: colour(look), animation })
    }

    fn encode_patrol(self, patrol: &Patrol) -> Entity {
        let Patrol { route, x, y, min, max, speed, wraps, colour, animation } = *patrol;
        let mut look = animation.mask << 5 | u8::from(colour.is_bright()) << 3 | colour.ink();
        let (mut state, mut pace, mut low, mut high);
        if route.is_sideways() {
            state = HORIZONTAL | ((x % 8 / 2) as u8) << 5 | if speed > 0 { RIGHTWARDS } else { 0 };
            (pace, low, high) = (0, (min / 8) as u8, (max / 8) as u8);
            match self {
                Self::Geoff1 => pace = speed.unsigned_abs() << 4,
                Self::Geoff2 => pace = (speed / 2) as u8,
                Self::Elliott => {
                    high |= match speed.unsigned_abs() {
                        1 => SLOW,
                        4 => FAST,
                        _ => 0,
                    };
                    state |= if animation.changes_colour { IN_COLOURS } else { 0 };
                }
                _ => {}
            }
            match route {
                Route::Diagonal(down) if self == Self::Geoff2 => {
                    state |= if down.unsigned_abs() == 1 { 0x08 } else { 0x18 };
                    look |= if down < 0 { 0x10 } else { 0 };
                }
                Route::Diagonal(down) => {
                    state = state & !7 | if down < 0 { RISING } else { SINKING };
                    pace = down.unsigned_abs() << 1;
                }
                _ => {}
            }
        } else {
            state = if animation.changes_colour { VERTICAL_IN_COLOURS } else { VERTICAL }
                | animation.phase >> 1 << 5
                | (animation.phase & 1) << 3
                | u8::from(animation.is_quick) << 4;
            (pace, low, high) = ((speed << 1) as u8, (2 * min) as u8, (2 * max) as u8);
        }
        if self == Self::Geoff2 {
            let (at, max) = if route.is_sideways() { (x, max + OVERSHOOT) } else { (y, max) };
            let stride = i16::from(speed).abs().max(1);
            let (ahead, behind) =
                if speed > 0 { (max - at, at - min) } else { (at - min, max - at) };
            (low, high) = ((ahead / stride) as u8, (ahead / stride + behind / stride) as u8);
        }
        state |= if wraps { WRAPS } else { 0 };
        let instance = animation.first << 5 | (x / 8) as u8 & 31;
        [state, look, instance, (2 * y) as u8, pace, animation.page, low, high]
    }
}
