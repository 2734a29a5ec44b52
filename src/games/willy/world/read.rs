//! Reading a whole game from a machine.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
    sync::Arc,
};

use super::{
    Attribute, Guardian, Heading, Item, Kind, Limits, Room, Side, Spot, Stance, Start, World,
    cavern,
    classes::CLASSES,
    draw::{Fixture, Scenery},
    items,
    memory::{self, Memory, PAGE, Place},
    record::spot_of,
    survey::{Mover, START_OPERANDS, Slot, Survey},
};
use crate::machine::{Machine, Processor};

/// The engines' code lies within this much before and after the top of the main loop.
const CODE_BEFORE: u16 = 0x300;
const CODE_AFTER: u16 = 0xD00;
const CALL_AND_JUMP: [u8; 2] = [0xCD, 0xC3];
/// Where Eugene and the Kong Beast are.
const TOP_MIDDLE: Spot = Spot { row: 0, column: 15 };

/// A game's world, with where it came from, for writing a changed one back.
#[derive(Clone)]
pub struct Site {
    pub world: World,
    pub(super) survey: Survey,
    pub(super) memory: Memory,
}

impl Site {
    /// `known` are rooms whatever they hold: an author has made them.
    pub fn of(machine: &dyn Machine, known: &[u8]) -> Option<Self> {
        (machine.profile().processor == Processor::Z80).then_some(())?;
        let memory = Memory::of(machine);
        let survey = Survey::of(machine, &memory)?;
        let world = survey.world(&memory, known);
        (!world.rooms.is_empty()).then_some(Self { world, survey, memory })
    }
}

impl Survey {
    /// With no items, where those are in a table.
    pub fn room(&self, memory: &Memory, number: u8, slot: Slot) -> Room {
        let record = memory.bytes(slot.record, self.plan.size);
        let mut room = self.plan.read(record, memory);
        if self.kind == Kind::ManicMiner {
            self.rules.read(number, record, &mut room);
        } else {
            let listed = self.listed(memory, slot).into_iter();
            room.guardians =
                listed.filter_map(|(_, bytes)| self.dialect.mover.decode(bytes)).collect();
        }
        room
    }

    pub fn code(&self) -> Range<u16> {
        let around = |top: u16| top.saturating_sub(CODE_BEFORE)..top.saturating_add(CODE_AFTER);
        self.layout.map_or(0..0, |it| around(it.main_loop))
    }

    pub fn numbered_slots(&self) -> impl Iterator<Item = (u8, Slot)> {
        (0..=u8::MAX).zip(self.slots.iter().copied())
    }

    pub fn world(&self, memory: &Memory, known: &[u8]) -> World {
        let rooms =
            self.numbered_slots().map(|(number, slot)| (number, self.room(memory, number, slot)));
        let start =
            self.start.map(|at| START_OPERANDS.map(|it| at + it)).map(|[_, room, cell, _]| Start {
                room: memory.at(room),
                stance: Stance { spot: spot_of(memory.word_at(cell)), faces: Heading::Right },
            });
        let mut world = World {
            rooms: rooms.collect(),
            start,
            sprites: BTreeMap::new(),
            limits: Arc::new(self.limits(Vec::new())),
            scenery: Arc::default(),
        };
        for entry in self.items.iter().flat_map(|table| table.entries(memory)) {
            let item = Item { spot: entry.spot, colour: None };
            if let Some(room) = world.rooms.get_mut(&entry.room) {
                room.items.insert(room.items.partition_point(|other| *other < item), item);
            }
        }
        let real = self.real_rooms(memory, &world, known);
        world.rooms.retain(|number, _| real.contains(number));

        let pages = self.sprite_pages(memory, &world);
        let sprites =
            |&page: &u8| (page, memory::sprites_from(memory.bytes(memory::page(page), PAGE)));
        world.sprites = pages.iter().map(sprites).collect();
        world.scenery = Arc::new(self.scenery(memory, &world));
        let reserved = self.reserved(memory, &world);
        let is_usable =
            |(number, slot): &(u8, Slot)| real.contains(number) || !reserved.contains(&slot.record);
        world.limits =
            Arc::new(self.limits(self.numbered_slots().filter(is_usable).map(|it| it.0).collect()));
        world
    }

    /// Those that look like rooms, and whatever a way out of one leads to.
    fn real_rooms(&self, memory: &Memory, all: &World, known: &[u8]) -> BTreeSet<u8> {
        let is_sound = |number: u8| {
            self.plan
                .looks_sound(memory.bytes(self.slots[usize::from(number)].record, self.plan.size))
        };
        let is_plain = |&(&number, room): &(&u8, &Room)| {
            let has_content =
                room.name.is_readable() || room.name.is_printable() && !room.items.is_empty();
            self.kind == Kind::ManicMiner
                || known.contains(&number)
                || has_content && is_sound(number)
        };
        let mut waiting: Vec<u8> =
            all.rooms.iter().filter(is_plain).map(|(&number, _)| number).collect();
        waiting.extend(all.start.map(|it| it.room).filter(|_| !waiting.is_empty()));
        let mut real = BTreeSet::new();
        while let Some(number) = waiting.pop() {
            let Some(room) = all.rooms.get(&number).filter(|_| real.insert(number)) else {
                continue;
            };
            if is_sound(number) || room.name.is_readable() {
                let open =
                    Side::ALL.into_iter().filter(|&side| all.openings(room, side).contains(&true));
                waiting.extend(open.filter_map(|side| all.exit(room, side)));
                waiting.extend(room.portal.and_then(|it| it.leads_to));
            }
        }
        real
    }

    /// Those of classes that no room uses are among them, so that none is lost to an editor.
    fn sprite_pages(&self, memory: &Memory, world: &World) -> BTreeSet<u8> {
        let rooms = world.rooms.values().filter(|room| room.sprites.is_none());
        let spare = self.class_tables(world).into_iter().flat_map(|table| {
            let classes = (0..CLASSES).map(move |number| self.class(memory, table, number).1);
            classes.filter(|&it| self.is_class(it)).filter_map(|it| self.dialect.mover.decode(it))
        });
        let guardians = rooms.flat_map(|room| room.guardians.iter().copied()).chain(spare);
        let pages = guardians.filter_map(|it| Some(it.sprite()?.animation.page));
        pages.filter(|&page| self.offset_in_room(page).is_none()).chain(self.willy_page).collect()
    }

    fn class_tables(&self, world: &World) -> BTreeSet<u16> {
        world.rooms.keys().filter_map(|&number| self.slots[usize::from(number)].classes).collect()
    }

    /// A page of the buffer that the current room is copied to is a part of that room.
    fn offset_in_room(&self, page: u8) -> Option<usize> {
        let offset =
            (usize::from(page) * PAGE + self.plan.name).checked_sub(self.name_buffer.into())?;
        (offset + PAGE <= self.plan.size && self.kind != Kind::ManicMiner).then_some(offset)
    }

    /// The pages that hold something else: sprites, tables, or code that the engine or a room calls.
    fn reserved(&self, memory: &Memory, world: &World) -> BTreeSet<Place> {
        let calls = self.code().filter(|&at| CALL_AND_JUMP.contains(&memory.at(at)));
        let called = calls.map(|at| memory.at(at.wrapping_add(2)));
        let vectors = world.rooms.values().flat_map(|room| room.extras.iter().skip(1).copied());
        let tables = self
            .class_tables(world)
            .into_iter()
            .flat_map(|at| [0, 1, 2, 3].map(|it| at.wrapping_add(it << 8)));
        let items = self.items.iter().flat_map(|it| [it.flags, it.flags + 0x100, it.rooms]);
        let font = [1, 2, 3].map(|it| self.font.wrapping_add(it << 8));
        let below_rooms = (0x4000..self.code().end).step_by(PAGE);
        let addresses =
            tables.chain(items).chain(font).chain(below_rooms).map(|it| (it >> 8) as u8);
        let drawn =
            world.rooms.values().flat_map(|room| &room.guardians).filter_map(Guardian::sprite);
        // Both are guesses, and nothing calls a page of zeros.
        let holds_something =
            |&page: &u8| memory.bytes(memory::page(page), PAGE).iter().any(|&it| it != 0);
        called
            .chain(vectors)
            .filter(holds_something)
            .chain(addresses)
            .chain(drawn.map(|it| it.animation.page))
            .map(memory::page)
            .collect()
    }

    fn limits(&self, numbers: Vec<u8>) -> Limits {
        let (mover, is_manic) = (self.dialect.mover, self.kind == Kind::ManicMiner);
        let is_vertical = |number: &u8| !is_manic || self.rules.vertical.contains(number);
        let in_table = self.items.map_or(0, |_| items::CAPACITY);
        Limits {
            kind: self.kind,
            paintable_tiles: self.plan.paintable_tiles(),
            guardians: self.plan.guardians,
            items_in_room: if is_manic { self.rules.most_items() } else { in_table },
            items_in_game: if is_manic {
                self.rules.most_items() * numbers.len()
            } else {
                in_table
            },
            has_ropes_and_arrows: !is_manic,
            has_diagonals: matches!(mover, Mover::Elliott | Mover::Geoff2),
            has_wrapping: matches!(mover, Mover::Geoff1 | Mover::Geoff2),
            sideways_speeds: match (mover, self.kind) {
                (Mover::ManicMiner, _) => &[1, 2],
                (Mover::Geoff1, _) => &[1, 2, 3, 4, 5, 6, 7],
                (_, Kind::Jsw64(_)) => &[1, 2, 4],
                (Mover::Geoff2, _) => &[2, 4, 6, 8],
                _ => &[2],
            },
            vertical_rooms: numbers.iter().copied().filter(is_vertical).collect(),
            falling_rooms: self.rules.falling.clone(),
            willy_page: self.willy_page,
            dialect: self.dialect,
            numbers,
        }
    }

    fn scenery(&self, memory: &Memory, world: &World) -> Scenery {
        let from = |address: u16, count| {
            (0..count).map(|it| memory.at(address.wrapping_add(it))).collect()
        };
        let mut scenery = Scenery {
            font: from(self.font, 128 * 8),
            rope: self.rope_page.map(|page| memory.array(memory::page(page))),
            backdrop: self.rules.backdrop.map(|(number, address)| (number, from(address, 0x800))),
            ..Scenery::default()
        };
        for (&number, room) in &world.rooms {
            let record = memory.bytes(self.slots[usize::from(number)].record, self.plan.size);
            for page in room.guardians.iter().filter_map(|it| Some(it.sprite()?.animation.page)) {
                if let Some(offset) = self.offset_in_room(page) {
                    scenery
                        .pages_within_rooms
                        .insert((number, page), memory::sprites_from(&record[offset..]));
                }
            }
            let specials = [
                (&self.rules.eugene, cavern::EUGENE, World::air_colour(room).with_ink(7)),
                (&self.rules.kong, cavern::SPRITES, Attribute(0x44)),
            ];
            for (_, offset, colour) in specials.into_iter().filter(|it| it.0.contains(&number)) {
                let sprite = memory::sprite_from(&record[offset..]);
                scenery.fixtures.push(Fixture {
                    room: number,
                    spot: TOP_MIDDLE,
                    sprite,
                    colours: [colour; 2],
                });
            }
        }
        scenery.fixtures.extend(self.household(memory));
        scenery
    }

    /// Maria and the toilet, which Jet Set Willy's code draws by itself.
    fn household(&self, memory: &Memory) -> Vec<Fixture> {
        let Some(layout) = self.layout.filter(|_| self.kind != Kind::ManicMiner) else {
            return Vec::new();
        };
        let has =
            |at: u16, bytes: &[u8]| (at..=u16::MAX).zip(bytes).all(|(at, &it)| memory.at(at) == it);
        let [low, high] = layout.room.to_le_bytes();
        let fixture = |test: u16| {
            // `LD D,page`, and then `LD HL,pixels; LD C,1` for her, or `LD IX,row; LD BC,column` for it.
            let draws = |&at: &u16| {
                has(at, &[0x16])
                    && (has(at + 2, &[0x21]) && has(at + 5, &[0x0E, 1])
                        || has(at + 2, &[0xDD, 0x21]) && has(at + 6, &[0x01]))
            };
            let next_test = |&at: &u16| !has(at, &[0x3A, low, high]);
            let at = (test + 5..test + 48).take_while(next_test).find(draws)?;
            let (is_maria, sprites) = (has(at + 2, &[0x21]), memory::page(memory.at(at + 1)));
            let (spot, frame, colours) = match is_maria {
                true => {
                    let index = usize::from(memory.at(at + 4) >> 3 & 1) << 8
                        | usize::from(memory.at(at + 3));
                    (Spot::from_index(index), 4, [at + 14, at + 20])
                }
                false => (
                    Spot { row: memory.at(at + 4) / 16, column: memory.at(at + 7) },
                    0,
                    [at + 13; 2],
                ),
            };
            let sprite = memory::sprites_from(memory.bytes(sprites, PAGE))[frame];
            Some(Fixture {
                room: memory.at(test + 4),
                spot,
                sprite,
                colours: colours.map(|it| Attribute(memory.at(it))),
            })
        };
        self.code()
            .filter(|&at| at < 0xFF00 && has(at, &[0x3A, low, high, 0xFE]))
            .filter_map(fixture)
            .collect()
    }
}
