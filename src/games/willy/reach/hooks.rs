//! The pieces of an engine's code that a search watches, disables or shortens.

use crate::games::willy::{
    Engine, Layout,
    buffers::CODE_START,
    engine::Family,
    pattern::{__, CALL, Image, NOP, Pattern, RET},
};

const XOR_A: u8 = 0xAF;
const JP_NZ: u16 = 0xC2;

/// An item is taken if its cell has white ink: `LD A,(DE); AND 7; CP 7`.
const ITEM_TEST: &Pattern = &[0x1A, 0xE6, 7, 0xFE, 7];
/// `INC L; JR NZ,next; RET`
const NEXT_ITEM: &Pattern = &[0x2C, 0x20, __, 0xC9];
/// An arrow's test for a hit: `AND (IX+5)`.
const ARROW_TEST: &Pattern = &[0xDD, 0xA6, 5];
/// `LD IX,guardians; LD A,(IX+0); CP 255; RET Z`
const GUARDIANS: &Pattern = &[0xDD, 0x21, __, __, 0xDD, 0x7E, 0, 0xFE, 0xFF, 0xC8];
const GUARDIAN_BYTES: usize = 8;
/// No engine has more in a room.
const MAX_GUARDIANS: usize = 32;

/// A sound effect: `OUT (254),A; XOR 24; LD B,D; DJNZ $; DEC C; JR NZ`. Its last jump is removed.
const BEEP: &Pattern = &[0xD3, 0xFE, 0xEE, 0x18, 0x42, 0x10, 0xFE, 0x0D, 0x20];
/// A note of the tune: `LD BC,3; OUT (254),A`. Its loop is cut to one turn.
const NOTE: &Pattern = &[0x01, 3, 0, 0xD3, 0xFE];
/// Sixteen rows of a sprite: `LD B,16; BIT 0,C`.
const DRAW_SPRITE: &Pattern = &[0x06, 16, 0xCB, 0x41];
/// The rows of Willy: `LD A,(IX+0); LD H,(IX+1); OR C; LD L,A`.
const DRAW_WILLY: &Pattern = &[0xDD, 0x7E, 0, 0xDD, 0x66, 1, 0xB1, 0x6F];
/// The rows of an item: `LD A,(HL); LD (DE),A; INC HL; INC D; DJNZ; RET`.
const DRAW_ITEM: &Pattern = &[0x7E, 0x12, 0x23, 0x14, 0x10, 0xFA, 0xC9];

pub struct Hooks {
    /// An address in the routine that kills Willy.
    pub kill: Option<u16>,
    pub item_test: u16,
    /// The end of the loop over the items, in engines that keep them in a table.
    pub next_item: Option<u16>,
    /// Where the bytes of each of the room's ropes are.
    pub ropes: Vec<u16>,
    /// The same for JSW64's lifts, switches and the like.
    pub devices: Vec<u16>,
}

/// The code that draws a guardian and kills Willy if they touch. It is disabled with `NOP`s.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CollisionCheck {
    pub address: u16,
    pub bytes: Vec<u8>,
}

impl Hooks {
    pub fn of(engine: &Engine, layout: &Layout) -> Option<Self> {
        let image = engine.image();
        let item_test = image.find(ITEM_TEST)?;
        let closes_loop = |&at: &u16| {
            image.has(at, NEXT_ITEM)
                && at.wrapping_add_signed((image.byte(at + 2) as i8).into()) < item_test
        };
        // `POP HL; LD A,255; LD (airborne),A`
        let [low, high] = layout.airborne().to_le_bytes().map(u16::from);
        let kill = image.find(&[0xE1, 0x3E, 0xFF, 0x32, low, high]).map(|at| at + 1);

        let first = image.word_in(GUARDIANS, 2);
        let slots = first.into_iter().flat_map(|it| (it..=u16::MAX).step_by(GUARDIAN_BYTES));
        let guardians = slots.take(MAX_GUARDIANS).take_while(|&at| image.byte(at) != u8::MAX);
        let of_kind =
            |mask, kind| guardians.clone().filter(|&at| image.byte(at) & mask == kind).collect();
        Some(Self {
            kill,
            item_test,
            next_item: (item_test..item_test + 0x80).find(closes_loop),
            ropes: of_kind(7, 3),
            devices: of_kind(15, 8),
        })
    }

    /// With these disabled, guardians still move, but are neither drawn nor collided with.
    pub fn collisions(&self, image: &Image) -> Vec<CollisionCheck> {
        let Some(kill) = self.kill else { return Vec::new() };
        let jumps =
            image.find_all(&[JP_NZ]).filter(|&at| image.word(at + 1).abs_diff(kill - 1) <= 1);
        let check = |jump: u16| {
            let is_drawn = image.byte(jump - 3) == CALL;
            let address = if is_drawn { jump - 3 } else { jump };
            let bytes = (address..jump + 3).map(|at| image.byte(at)).collect();
            (is_drawn || image.has(jump - 3, ARROW_TEST))
                .then_some(CollisionCheck { address, bytes })
        };
        jumps.filter(|&at| at >= CODE_START).filter_map(check).collect()
    }

    /// Pokes that remove the collisions, and the code that only draws or makes sound.
    pub fn shortcuts(&self, engine: &Engine, layout: &Layout) -> Vec<(u16, u8)> {
        let image = engine.image();
        let mut patches: Vec<(&Pattern, u16, &[u8])> =
            vec![(BEEP, 8, &[NOP, NOP]), (NOTE, 1, &[1, 1])];
        // Ropes and switches test Willy's pixels, so where there are any he must still be drawn.
        if layout.family == Family::ManicMiner || self.ropes.is_empty() && self.devices.is_empty() {
            patches.extend::<[(&Pattern, u16, &[u8]); 3]>([
                (DRAW_SPRITE, 0, &[XOR_A, RET]),
                (DRAW_WILLY, 0, &[RET]),
                (DRAW_ITEM, 0, &[RET]),
            ]);
        }
        // With no lives left, none is drawn.
        let mut pokes = vec![(engine.lives(), 0)];
        pokes.extend(engine.print_routine().map(|at| (at, RET)));
        for (pattern, offset, bytes) in patches {
            for at in image.find_all(pattern).filter(|&at| at >= CODE_START) {
                pokes.extend((at + offset..).zip(bytes.iter().copied()));
            }
        }
        for CollisionCheck { address, bytes } in self.collisions(image) {
            pokes.extend((address..).take(bytes.len()).map(|at| (at, NOP)));
        }
        pokes
    }
}
