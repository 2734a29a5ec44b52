//! What only Manic Miner's caverns have.

use super::{
    Animation, Attribute, Conveyor, Drive, Guardian, Heading, Item, MAX_AIR, Part, Patrol, Portal,
    Room, Route, Spot, StartPosition,
    entity::END,
    memory,
    record::{array, put, word},
    refusal::Outcome,
};
use crate::games::willy::{
    Layout,
    buffers::EMPTY_PIXELS,
    engine::Family,
    pattern::{__, Image, Pattern},
};

/// Offsets in a cavern's record, whose second half the engine works on in its buffer.
pub const SECOND_HALF: usize = 512;
pub const START: usize = 616;
pub const CONVEYOR: usize = 623;
pub const ITEMS: usize = 629;
pub const PORTAL: usize = 655;
pub const AIR: usize = 700;
pub const HORIZONTALS: usize = 702;
pub const VERTICALS: usize = 733;
pub const EUGENE: usize = 736;
pub const SPRITES: usize = 768;

/// The engine reads four of an item's five bytes, so a patch may fit one more item in.
const ITEM_BYTES: usize = 5;
const ITEM_LIST_BYTES: usize = 25;
const MAX_GUARDIANS: usize = 4;
const GUARDIAN_BYTES: usize = 7;

const SLOW: u8 = 0x80;
/// The air is kept as the low byte of the address at which its bar ends.
const NO_AIR: u8 = 36;

/// `LD E,A; LD A,(cavern); CP first; JR C`, and then a `CP; JR Z` for each exception.
const FRAME_RULE: &Pattern = &[0x0F, 0x5F, 0x3A, __, __, 0xFE, __, 0x38, __];
/// `CP cavern; RET NZ; LD HL,picture; LD DE,28672; LD BC,2048`
const BACKDROP: &Pattern = &[0xFE, __, 0xC0, 0x21, __, __, 0x11, 0x00, 0x70, 0x01, 0x00, 0x08];
/// `LD B,4; INC IY; DJNZ`: on to the next item.
const SHORT_ITEMS: &Pattern = &[0x06, 4, 0xFD, 0x23, 0x10, 0xFC];
/// How far into the main loop the special caverns are looked for.
const MAIN_LOOP_BYTES: u16 = 0x100;

/// The caverns that the code treats specially, by their numbers.
#[derive(Clone, Default)]
pub struct SpecialCaverns {
    pub vertical: Vec<u8>,
    pub falling: Vec<u8>,
    pub eugene: Vec<u8>,
    pub kong: Vec<u8>,
    /// Where horizontal guardians have only the last four sprites.
    pub four_frames: Vec<u8>,
    /// A picture over the top half, and its address.
    pub backdrop: Option<(u8, u16)>,
    has_short_items: bool,
}

impl SpecialCaverns {
    pub fn find(image: &Image, layout: &Layout) -> Self {
        let mut caverns = Self::default();
        if layout.family != Family::ManicMiner {
            return caverns;
        }
        let [low, high] = layout.room.to_le_bytes().map(u16::from);
        let test = [0x3A, low, high, 0xFE];
        for at in
            image.find_all(&test).filter(|it| it.wrapping_sub(layout.main_loop) < MAIN_LOOP_BYTES)
        {
            let (number, opcode) = (image.byte(at + 4), image.byte(at + 5));
            let routine = image.word(at + 6);
            match opcode {
                // CALL NC
                0xD4 => {
                    caverns.vertical =
                        (number..=u8::MAX).filter(|it| !caverns.falling.contains(it)).collect()
                }
                // CALL Z and JP Z, told apart by how the routine begins.
                0xCC | 0xCA if image.has(routine, &[0xFD, 0x21]) => caverns.falling.push(number),
                0xCC if image.has(routine, &[0x3A, __, __, 0xB7]) => caverns.eugene.push(number),
                0xCC if image.has(routine, &[0x21, __, 0x5C, 0xCD]) => caverns.kong.push(number),
                _ => {}
            }
        }
        if let Some(at) = image.find(FRAME_RULE) {
            let tests = (at + 9..).step_by(4).take_while(|&it| image.has(it, &[0xFE, __, 0x28]));
            let exceptions: Vec<u8> = tests.take(32).map(|it| image.byte(it + 1)).collect();
            caverns.four_frames =
                (image.byte(at + 6)..=u8::MAX).filter(|it| !exceptions.contains(it)).collect();
        }
        caverns.has_short_items = image.contains(SHORT_ITEMS);
        caverns.backdrop = image.find(BACKDROP).map(|at| (image.byte(at + 1), image.word(at + 4)));
        caverns
    }

    fn item_bytes(&self) -> usize {
        ITEM_BYTES - usize::from(self.has_short_items)
    }

    pub fn max_items(&self) -> usize {
        ITEM_LIST_BYTES / self.item_bytes()
    }

    /// The bytes of each item. The first byte is 0 once it has been collected.
    pub fn items<'a>(&self, list: &'a [u8]) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        entries(list, 0, self.item_bytes(), self.max_items())
    }

    fn second_route(&self, number: u8) -> Option<Route> {
        let vertical = self.vertical.contains(&number).then_some(Route::Vertical);
        self.falling.contains(&number).then_some(Route::Falling).or(vertical)
    }

    pub fn read(&self, number: u8, record: &[u8], room: &mut Room) {
        let faces = if record[START + 2] & 1 == 0 { Heading::Right } else { Heading::Left };
        room.start =
            Some(StartPosition { spot: Spot::from_colour_address(word(record, START + 4)), faces });
        let [drive, low, high, length] = array(record, CONVEYOR);
        room.conveyor = (length > 0).then(|| Conveyor {
            start: Spot::from_pixel_address(u16::from_le_bytes([low, high])),
            length,
            drive: Drive::ALL[usize::from(drive & 3)],
        });
        let item = |it: &[u8]| Item {
            spot: Spot::from_colour_address(word(it, 1)),
            colour: Some(Attribute(it[0])),
        };
        room.items = self.items(&record[ITEMS..]).filter(|it| it[0] != 0).map(item).collect();
        room.portal = Some(Portal {
            spot: Spot::from_colour_address(word(record, PORTAL + 33)),
            colour: Attribute(record[PORTAL]),
            sprite: memory::sprite_from(&record[PORTAL + 1..]),
            leads_to: None,
        });
        room.air = Some(record[AIR].wrapping_sub(NO_AIR));
        room.sprites = Some(memory::sprites_from(&record[SPRITES..]));

        let list = |at| entries(record, at, GUARDIAN_BYTES, MAX_GUARDIANS);
        let horizontals =
            list(HORIZONTALS).filter(|it| it[0] != 0).map(|it| self.horizontal(number, it));
        let verticals = self.second_route(number).into_iter().flat_map(|route| {
            list(VERTICALS)
                .map(move |it| vertical(route, self.animation(number, route, (it[1] & 7) * 2), it))
        });
        room.guardians = horizontals.chain(verticals).map(Guardian::Patrol).collect();
    }

    pub fn write(&self, number: u8, record: &mut [u8], old: &Room, new: &Room) -> Outcome {
        Part::Ramp.needs(new.ramp.is_none(), "Manic Miner has no ramps")?;
        let sprites =
            new.sprites.ok_or(Part::Sprites.refusal("a cavern must have its eight sprites"))?;
        put(record, SPRITES, &memory::bytes_of(&sprites));
        if new.start != old.start {
            let start = new.start.filter(|it| it.spot.has_room_for(2));
            let StartPosition { spot, faces } =
                start.ok_or(Part::Start.refusal("Willy must start within the cavern"))?;
            let [low, high, ..] = spot.back_addresses();
            let faces_left = u8::from(faces == Heading::Left);
            put(record, START, &[spot.row * 16, 3 * faces_left, faces_left, 0, low, high, 0]);
        }
        if new.air != old.air {
            let air = new.air.filter(|it| (1..=MAX_AIR).contains(it));
            record[AIR] = NO_AIR
                + air.ok_or(Part::Air.refusal(format!("the air is from 1 to {MAX_AIR} cells")))?;
        }
        if new.portal != old.portal {
            let portal = new.portal.filter(|it| it.spot.has_room_for(2));
            let portal =
                portal.ok_or(Part::Portal.refusal("a cavern must have its portal within it"))?;
            record[PORTAL] = portal.colour.0;
            put(record, PORTAL + 1, &memory::bytes_of(&[portal.sprite]));
            put(record, PORTAL + 33, &portal.spot.back_addresses());
        }
        if new.conveyor != old.conveyor {
            // The engine takes a length of 0 for 256, so a missing conveyor is pointed at the ROM.
            let mut bytes = [record[CONVEYOR], 0, 0, 0];
            if let Some(Conveyor { start, length: length @ 1.., drive }) = new.conveyor {
                Part::Conveyor.needs(start.has_room_for(1), "it would run out of the cavern")?;
                let [low, high] = start.pixel_address(EMPTY_PIXELS).to_le_bytes();
                bytes = [drive as u8, low, high, length];
            }
            put(record, CONVEYOR, &bytes);
        }
        if new.items != old.items {
            write_items(self, record, new)?;
        }
        if new.guardians != old.guardians {
            self.write_guardians(number, record, new)?;
        }
        Ok(())
    }

    /// The animation that the engine gives such a guardian. Only the phase can be chosen.
    pub fn animation(&self, number: u8, route: Route, phase: u8) -> Animation {
        let usual =
            Animation { mask: 7, phase: phase & 14, is_quick: true, ..Animation::default() };
        match route {
            Route::Vertical => Animation { mask: 3, ..usual },
            Route::Falling => usual,
            _ => Animation {
                first: if self.four_frames.contains(&number) { 4 } else { 0 },
                mask: 7,
                ..Animation::default()
            },
        }
    }

    fn horizontal(&self, number: u8, bytes: &[u8]) -> Patrol {
        let (spot, frame) = (Spot::from_colour_address(word(bytes, 1)), bytes[4] & 7);
        let column = |byte: u8| i16::from(byte & 31) * 8;
        Patrol {
            route: Route::Horizontal,
            x: column(spot.column) + 2 * i16::from(frame & 3),
            y: i16::from(spot.row) * 8,
            min: column(bytes[5]),
            max: column(bytes[6]),
            speed: if bytes[0] & SLOW == 0 { 2 } else { 1 } * if frame < 4 { 1 } else { -1 },
            wraps: false,
            colour: Attribute(bytes[0] & !SLOW),
            animation: self.animation(number, Route::Horizontal, 0),
        }
    }

    fn write_guardians(&self, number: u8, record: &mut [u8], room: &Room) -> Outcome {
        let (mut horizontals, mut verticals) = (Vec::new(), Vec::new());
        for (index, guardian) in room.guardians.iter().enumerate() {
            let part = Part::Guardian(index);
            let &Guardian::Patrol(Patrol {
                route, x, y, min, max, speed, colour, animation, ..
            }) = guardian
            else {
                return Err(part.refusal("Manic Miner has no ropes or arrows"));
            };
            let list = if route == Route::Horizontal {
                part.needs(
                    y % 8 == 0,
                    "a horizontal guardian of Manic Miner keeps to a row of cells",
                )?;
                let first = colour.0 & !SLOW | if speed.unsigned_abs() == 1 { SLOW } else { 0 };
                part.needs(
                    first != 0 && first != END,
                    "the engine takes these colours for no guardian",
                )?;
                let at = |x: i16| {
                    Spot { row: (y / 8) as u8 & 15, column: (x / 8) as u8 & 31 }.back_addresses()
                };
                let ([low, high, _, screen], frame) =
                    (at(x), (x % 8 / 2) as u8 | if speed < 0 { 4 } else { 0 });
                horizontals.push([first, low, high, screen, frame, at(min)[0], at(max)[0]]);
                &horizontals
            } else {
                let kind = if route == Route::Falling { "falling" } else { "vertical" };
                let reason =
                    format!("the game's code moves no {kind} guardians in cavern {number}");
                part.needs(self.second_route(number) == Some(route), reason)?;
                part.needs(colour.0 != END, "the engine takes these colours for no guardian")?;
                verticals.push([
                    colour.0,
                    animation.phase / 2,
                    y as u8,
                    (x / 8) as u8,
                    speed as u8,
                    min as u8,
                    max as u8,
                ]);
                &verticals
            };
            part.needs(
                list.len() <= MAX_GUARDIANS,
                "a cavern holds four horizontal guardians and four vertical ones",
            )?;
        }
        put(record, HORIZONTALS, &[horizontals.as_flattened(), &[END]].concat());
        if self.second_route(number).is_some() {
            put(record, VERTICALS, &[verticals.as_flattened(), &[END]].concat());
        }
        Ok(())
    }
}

fn vertical(route: Route, animation: Animation, bytes: &[u8]) -> Patrol {
    Patrol {
        route,
        x: i16::from(bytes[3]) * 8,
        y: bytes[2].into(),
        min: bytes[5].into(),
        max: bytes[6].into(),
        speed: bytes[4] as i8,
        wraps: false,
        colour: Attribute(bytes[0]),
        animation,
    }
}

fn write_items(caverns: &SpecialCaverns, record: &mut [u8], room: &Room) -> Outcome {
    let mut bytes = Vec::new();
    for (index, item) in room.items.iter().enumerate() {
        let part = Part::Item(index);
        let limit = caverns.max_items();
        part.needs(index < limit, format!("a cavern holds {limit} items"))?;
        part.needs(item.spot.has_room_for(1), "an item must be within the cavern")?;
        let colour = item.colour.unwrap_or(room.air_colour().with_ink(3 + index as u8 % 4));
        part.needs(colour.0 != 0 && colour.0 != END, "the engine takes these colours for no item")?;
        let [low, high, _, screen] = item.spot.back_addresses();
        bytes.extend([colour.0, low, high, screen, END].into_iter().take(caverns.item_bytes()));
    }
    bytes.push(END);
    put(record, ITEMS, &bytes);
    Ok(())
}

fn entries(record: &[u8], at: usize, size: usize, limit: usize) -> impl Iterator<Item = &[u8]> {
    record[at..].chunks(size).take(limit).take_while(|entry| entry[0] != END)
}
