//! The keys that take Willy somewhere.

use super::hooks::CollisionCheck;
use crate::input::Key;

/// The half-rows of the keyboard that have O and P, and Space.
const STEERING_ROW: u8 = 0x20;
const JUMPING_ROW: u8 = 0x80;

/// What is held down during a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keys {
    left: bool,
    right: bool,
    jump: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    /// The route begins when the game next reaches this address, with no key held.
    pub main_loop: u16,
    /// The code that must be disabled, since the route ignores the guardians.
    pub collisions: Vec<CollisionCheck>,
    /// Keys, and for how many moves.
    pub legs: Vec<(Keys, u32)>,
}

impl Keys {
    pub const NONE: Self = Self { left: false, right: false, jump: false };
    /// Left and right together do only what one of these does.
    pub const ALL: [Self; 6] = [
        Self::NONE,
        Self { left: true, ..Self::NONE },
        Self { right: true, ..Self::NONE },
        Self { jump: true, ..Self::NONE },
        Self { left: true, jump: true, ..Self::NONE },
        Self { right: true, jump: true, ..Self::NONE },
    ];

    pub fn held(self) -> impl Iterator<Item = Key> {
        let keys =
            [(self.left, Key::Char('o')), (self.right, Key::Char('p')), (self.jump, Key::Space)];
        keys.into_iter().filter_map(|(is_held, key)| is_held.then_some(key))
    }

    /// `rows` is the high byte of the keyboard's port, in which a 0 selects a half-row.
    pub(super) fn are_steered_by(rows: u8) -> bool {
        rows & STEERING_ROW == 0
    }

    pub(super) fn read(self, rows: u8) -> u8 {
        let steering = u8::from(self.left) << 1 | u8::from(self.right);
        let selected = |row: u8, bits: u8| if rows & row == 0 { bits } else { 0 };
        !(selected(STEERING_ROW, steering) | selected(JUMPING_ROW, self.jump.into()))
    }
}
