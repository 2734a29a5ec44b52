//! The graphics that belong to a game's engine rather than to its rooms.

use std::collections::BTreeMap;

use super::{
    Attribute, Kind, Spot, Sprite, SpritePage, World, cavern,
    format::GameFormat,
    memory::{self, Memory},
};
use crate::games::willy::pattern::{__, Pattern};

/// Where Eugene and the Kong Beast start.
const TOP_MIDDLE: Spot = Spot { row: 0, column: 15 };
/// `LD D,page; LD HL,pixels; LD C,1`
const DRAW_MARIA: &Pattern = &[0x16, __, 0x21, __, __, 0x0E, 1];
/// `LD D,page; LD IX,row; LD BC,column`
const DRAW_TOILET: &Pattern = &[0x16, __, 0xDD, 0x21, __, __, 0x01];

/// The graphics that drawing needs and that no edit changes.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct EngineGraphics {
    /// Eight bytes for each character, starting at code 0.
    pub font: Vec<u8>,
    /// The offset of each rope segment from the last. The first half has x, and the second twice y.
    pub rope: Option<[u8; 256]>,
    /// A cavern whose top half is a picture, and that picture in the screen's layout.
    pub backdrop: Option<(u8, Vec<u8>)>,
    pub specials: Vec<SpecialSprite>,
    pub pages_within_rooms: BTreeMap<(u8, u8), SpritePage>,
}

/// A sprite that the engine's code draws in one room: Eugene, the Kong Beast, Maria or the toilet.
#[derive(Debug, PartialEq, Eq)]
pub struct SpecialSprite {
    pub room: u8,
    pub spot: Spot,
    pub sprite: Sprite,
    /// Of its two rows of cells.
    pub colours: [Attribute; 2],
}

impl GameFormat {
    pub fn graphics(&self, memory: &Memory, world: &World) -> EngineGraphics {
        let from = |address: u16, count| {
            (0..count).map(|it| memory.at(address.wrapping_add(it))).collect()
        };
        let mut graphics = EngineGraphics {
            font: from(self.font, 128 * 8),
            rope: self.rope_page.map(|page| memory.array(memory::page(page))),
            backdrop: self.caverns.backdrop.map(|(number, address)| (number, from(address, 0x800))),
            ..EngineGraphics::default()
        };
        for (&number, room) in &world.rooms {
            let record = memory.bytes(self.slots[usize::from(number)].record, self.record.size);
            for page in room.guardians.iter().filter_map(|it| Some(it.sprite()?.animation.page)) {
                if let Some(offset) = self.offset_in_room(page) {
                    graphics
                        .pages_within_rooms
                        .insert((number, page), memory::sprites_from(&record[offset..]));
                }
            }
            let specials = [
                (
                    &self.caverns.eugene,
                    cavern::EUGENE,
                    room.air_colour().with_ink(Attribute::WHITE),
                ),
                (&self.caverns.kong, cavern::SPRITES, Attribute(0x44)),
            ];
            for (_, offset, colour) in specials.into_iter().filter(|it| it.0.contains(&number)) {
                let sprite = memory::sprite_from(&record[offset..]);
                graphics.specials.push(SpecialSprite {
                    room: number,
                    spot: TOP_MIDDLE,
                    sprite,
                    colours: [colour; 2],
                });
            }
        }
        graphics.specials.extend(self.maria_and_toilet(memory));
        graphics
    }

    /// Jet Set Willy's code tests for their rooms' numbers, and then draws them itself.
    fn maria_and_toilet(&self, memory: &Memory) -> Vec<SpecialSprite> {
        let Some(layout) = self.layout.filter(|_| self.kind != Kind::ManicMiner) else {
            return Vec::new();
        };
        let [low, high] = layout.room.to_le_bytes().map(u16::from);
        let special = |test: u16| {
            let at = (test + 5..test + 48)
                .take_while(|&at| !memory.has(at, &[0x3A, low, high]))
                .find(|&at| memory.has(at, DRAW_MARIA) || memory.has(at, DRAW_TOILET))?;
            let (spot, frame, colours) = if memory.has(at, DRAW_MARIA) {
                (Spot::from_pixel_address(memory.word_at(at + 3)), 4, [at + 14, at + 20])
            } else {
                (Spot { row: memory.at(at + 4) / 16, column: memory.at(at + 7) }, 0, [at + 13; 2])
            };
            let sprite = memory.sprite_page(memory.at(at + 1))[frame];
            let colours = colours.map(|it| Attribute(memory.at(it)));
            Some(SpecialSprite { room: memory.at(test + 4), spot, sprite, colours })
        };
        // `LD A,(room); CP number`
        let tests =
            self.code().filter(|&at| at < 0xFF00 && memory.has(at, &[0x3A, low, high, 0xFE]));
        tests.filter_map(special).collect()
    }
}
