//! Reading a whole game from a machine.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
    sync::Arc,
};

use super::{
    Guardian, Heading, Item, Kind, Limits, Room, Side, Spot, Start, StartPosition, World,
    classes::CLASSES,
    format::{GameFormat, GuardianCode, START_OPERANDS, Slot},
    items,
    memory::{self, Memory, PAGE, Place},
};
use crate::{
    games::willy::{
        buffers::RAM_START,
        pattern::{CALL, JP},
    },
    machine::{Machine, Processor},
};

/// The engines' code lies within this much before and after the top of the main loop.
const CODE_BEFORE: u16 = 0x300;
const CODE_AFTER: u16 = 0xD00;

/// A game's world together with the memory that it was read from, so that changes can be written
/// back.
#[derive(Clone)]
pub struct GameImage {
    pub world: World,
    pub(super) format: GameFormat,
    pub(super) memory: Memory,
}

impl GameImage {
    /// The numbers in `known` count as rooms whatever they hold, because an author has made them.
    pub fn of(machine: &dyn Machine, known: &[u8]) -> Option<Self> {
        (machine.profile().processor == Processor::Z80).then_some(())?;
        let memory = Memory::of(machine);
        let format = GameFormat::of(machine, &memory)?;
        let world = format.world(&memory, known);
        (!world.rooms.is_empty()).then_some(Self { world, format, memory })
    }
}

impl GameFormat {
    /// Reads one room. Items that are in the game's table are left out.
    pub fn room(&self, memory: &Memory, number: u8, slot: Slot) -> Room {
        let record = memory.bytes(slot.record, self.record.size);
        let mut room = self.record.read(record, memory);
        if self.kind == Kind::ManicMiner {
            self.caverns.read(number, record, &mut room);
        } else {
            let listed = self.listed(memory, slot).into_iter();
            room.guardians =
                listed.filter_map(|(_, bytes)| self.quirks.guardian_code.decode(bytes)).collect();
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
                position: StartPosition {
                    spot: Spot::from_colour_address(memory.word_at(cell)),
                    faces: Heading::Right,
                },
            });
        let mut world = World {
            rooms: rooms.collect(),
            start,
            sprites: BTreeMap::new(),
            limits: Arc::new(self.limits(Vec::new())),
            graphics: Arc::default(),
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
        world.sprites = pages.into_iter().map(|page| (page, memory.sprite_page(page))).collect();
        world.graphics = Arc::new(self.graphics(memory, &world));
        let reserved = self.reserved(memory, &world);
        let is_usable =
            |(number, slot): &(u8, Slot)| real.contains(number) || !reserved.contains(&slot.record);
        world.limits =
            Arc::new(self.limits(self.numbered_slots().filter(is_usable).map(|it| it.0).collect()));
        world
    }

    /// The numbers whose records look like rooms, and those that Willy can walk into from them.
    fn real_rooms(&self, memory: &Memory, all: &World, known: &[u8]) -> BTreeSet<u8> {
        let is_plausible = |number: u8| {
            self.record.is_plausible(
                memory.bytes(self.slots[usize::from(number)].record, self.record.size),
            )
        };
        let is_plain = |&(&number, room): &(&u8, &Room)| {
            let has_content =
                room.name.is_readable() || room.name.is_printable() && !room.items.is_empty();
            self.kind == Kind::ManicMiner
                || known.contains(&number)
                || has_content && is_plausible(number)
        };
        let mut waiting: Vec<u8> =
            all.rooms.iter().filter(is_plain).map(|(&number, _)| number).collect();
        waiting.extend(all.start.map(|it| it.room).filter(|_| !waiting.is_empty()));
        let mut real = BTreeSet::new();
        while let Some(number) = waiting.pop() {
            let Some(room) = all.rooms.get(&number).filter(|_| real.insert(number)) else {
                continue;
            };
            if is_plausible(number) || room.name.is_readable() {
                let open =
                    Side::ALL.into_iter().filter(|&side| all.openings(room, side).contains(&true));
                waiting.extend(open.filter_map(|side| all.exit(room, side)));
                waiting.extend(room.portal.and_then(|it| it.leads_to));
            }
        }
        real
    }

    /// The pages that hold sprites. Those of unused classes are included, so that an editor can
    /// offer them.
    fn sprite_pages(&self, memory: &Memory, world: &World) -> BTreeSet<u8> {
        let rooms = world.rooms.values().filter(|room| room.sprites.is_none());
        let spare = self.class_tables(world).into_iter().flat_map(|table| {
            let classes = (0..CLASSES).map(move |number| self.class(memory, table, number).1);
            classes
                .filter(|&it| self.is_class(it))
                .filter_map(|it| self.quirks.guardian_code.decode(it))
        });
        let guardians = rooms.flat_map(|room| room.guardians.iter().copied()).chain(spare);
        let pages = guardians.filter_map(|it| Some(it.sprite()?.animation.page));
        pages.filter(|&page| self.offset_in_room(page).is_none()).chain(self.willy_page).collect()
    }

    fn class_tables(&self, world: &World) -> BTreeSet<u16> {
        world.rooms.keys().filter_map(|&number| self.slots[usize::from(number)].classes).collect()
    }

    /// The page's offset in a room's record, if it lies in the buffer that the current room is
    /// copied to.
    pub fn offset_in_room(&self, page: u8) -> Option<usize> {
        let offset =
            (usize::from(page) * PAGE + self.record.name).checked_sub(self.name_buffer.into())?;
        (offset + PAGE <= self.record.size && self.kind != Kind::ManicMiner).then_some(offset)
    }

    /// The pages that hold something else: sprites, tables, or code that the engine or a room calls.
    fn reserved(&self, memory: &Memory, world: &World) -> BTreeSet<Place> {
        let calls = self.code().filter(|&at| [CALL, JP].contains(&memory.at(at)));
        let called = calls.map(|at| memory.at(at.wrapping_add(2)));
        let vectors = world.rooms.values().flat_map(|room| room.extras.iter().skip(1).copied());
        let tables = self
            .class_tables(world)
            .into_iter()
            .flat_map(|at| [0, 1, 2, 3].map(|it| at.wrapping_add(it << 8)));
        let items = self.items.iter().flat_map(|it| [it.flags, it.flags + 0x100, it.rooms]);
        let font = [1, 2, 3].map(|it| self.font.wrapping_add(it << 8));
        let below_rooms = (RAM_START..self.code().end).step_by(PAGE);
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
        let (guardian_code, is_manic) = (self.quirks.guardian_code, self.kind == Kind::ManicMiner);
        let is_vertical = |number: &u8| !is_manic || self.caverns.vertical.contains(number);
        let in_table = self.items.map_or(0, |_| items::CAPACITY);
        Limits {
            kind: self.kind,
            paintable_tiles: self.record.paintable_tiles(),
            guardians: self.record.guardians,
            items_in_room: if is_manic { self.caverns.max_items() } else { in_table },
            items_in_game: if is_manic {
                self.caverns.max_items() * numbers.len()
            } else {
                in_table
            },
            has_ropes_and_arrows: !is_manic,
            has_diagonals: matches!(guardian_code, GuardianCode::Elliott | GuardianCode::Geoff2),
            has_wrapping: guardian_code.is_geoff(),
            sideways_speeds: match (guardian_code, self.kind) {
                (GuardianCode::ManicMiner, _) => &[1, 2],
                (GuardianCode::Geoff1, _) => &[1, 2, 3, 4, 5, 6, 7],
                (_, Kind::Jsw64(_)) => &[1, 2, 4],
                (GuardianCode::Geoff2, _) => &[2, 4, 6, 8],
                _ => &[2],
            },
            vertical_rooms: numbers.iter().copied().filter(is_vertical).collect(),
            falling_rooms: self.caverns.falling.clone(),
            willy_page: self.willy_page,
            quirks: self.quirks,
            numbers,
        }
    }
}
