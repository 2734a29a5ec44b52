//! Jet Set Willy's one table of items, which grows down from the end of two or three pages.

use super::{Kind, Part, Spot, World, memory::Memory, refusal::Outcome};
use crate::games::willy::pattern::{__, Image, Pattern};

pub const CAPACITY: usize = 256;
const IS_LEFT: u8 = 0x40;
const LOWER_HALF: u8 = 0x80;

/// A new game: `LD H,page; LD A,(first); LD L,A; LD (remaining),A; SET 6,(HL)`.
const RESET: &Pattern = &[0x26, __, 0x3A, __, __, 0x6F, 0x32, __, __, 0xCB, 0xF6];
/// `LD A,H; ADD A,pages; LD H,A; LD C,(HL)`: JSW128 has the rooms in a page of their own.
const ROOM_PAGE: &Pattern = &[0x7C, 0xC6, __, 0x67, 0x4E];
/// The addresses in JSW64's published description.
const JSW64: ItemTable =
    ItemTable { flags: 0xA400, rooms: 0xA400, room_mask: 0x3F, first: 0x85CA, remaining: None };
const JSW64_ROOM_PAGE: u16 = 0xC000;

#[derive(Clone, Copy)]
pub struct ItemTable {
    /// The page of flags. The next page has the items' cells.
    pub flags: u16,
    pub rooms: u16,
    room_mask: u8,
    /// Where the index of the first item is.
    first: u16,
    /// The address of the counter that climbs to 256 as items are collected.
    remaining: Option<u16>,
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub room: u8,
    pub spot: Spot,
    /// Whether it is still to be collected. This means nothing until a game has begun.
    pub is_left: bool,
    /// The flags and the room's byte, with any bits that a patch has its own use for.
    bytes: [u8; 2],
}

impl ItemTable {
    pub fn find(kind: Kind, image: &Image) -> Option<Self> {
        let reset = image.find(RESET).map(|at| {
            let flags = u16::from(image.byte(at + 1)) << 8;
            let (first, remaining) = (image.word(at + 3), Some(image.word(at + 7)));
            Self { flags, rooms: flags, room_mask: 0x3F, first, remaining }
        });
        let table = match kind {
            Kind::ManicMiner => None,
            Kind::Jsw48 => reset,
            Kind::Jsw128 => reset.zip(image.byte_in(ROOM_PAGE, 2)).map(|(table, pages)| Self {
                rooms: table.flags.wrapping_add(u16::from(pages) << 8),
                room_mask: 0xFF,
                ..table
            }),
            Kind::Jsw64('V' | 'W') => {
                Some(Self { rooms: JSW64_ROOM_PAGE, room_mask: 0x7F, ..reset.unwrap_or(JSW64) })
            }
            Kind::Jsw64(_) => reset.or(Some(JSW64)),
        };
        table.filter(|it| it.flags < 0xFF00)
    }

    pub fn entries(&self, memory: &Memory) -> Vec<Entry> {
        let entry = |index: u16| {
            let [flags, cell, room] =
                [self.flags, self.flags + 0x100, self.rooms].map(|page| memory.at(page + index));
            Entry {
                room: room & self.room_mask,
                spot: Spot::from_index(
                    usize::from((flags | room & !self.room_mask) >> 7) << 8 | usize::from(cell),
                ),
                is_left: flags & IS_LEFT != 0,
                bytes: [flags, room],
            }
        };
        (memory.at(self.first).into()..CAPACITY as u16).map(entry).collect()
    }

    /// Items that stay keep their order, and whether they have been collected.
    pub fn write(&self, memory: &mut Memory, old: &World, new: &World) -> Outcome {
        let before = self.entries(memory);
        let mut entries = before.clone();
        let is_kept =
            |number: &u8| new.rooms.contains_key(number) || !old.rooms.contains_key(number);
        entries.retain(|entry| is_kept(&entry.room));
        let mut last_added = Part::Whole;
        for (&number, room) in &new.rooms {
            let mut wanted: Vec<_> = room.items.iter().map(|item| item.spot).enumerate().collect();
            entries.retain(|entry| {
                let found = || wanted.iter().position(|&(_, spot)| spot == entry.spot);
                entry.room != number || found().map(|index| wanted.remove(index)).is_some()
            });
            for (index, spot) in wanted {
                last_added = Part::Item(index);
                last_added.needs(spot.has_room_for(1), "an item must be within the room")?;
                last_added
                    .needs(number <= self.room_mask, "this room's number is too high for items")?;
                entries.insert(0, Entry { room: number, spot, is_left: true, bytes: [IS_LEFT, 0] });
            }
        }
        last_added
            .needs(entries.len() <= CAPACITY, format!("a game has at most {CAPACITY} items"))?;
        Part::Whole.needs(!entries.is_empty(), "the game must keep at least one item")?;

        // Descriptions of JSW64 V and W disagree on whether the room's byte also has the bit for
        // the lower half, so follow the game's existing items.
        let half_in_rooms = before.iter().fold(0, |bits, it| bits | it.bytes[1]) & !self.room_mask;
        let first = (CAPACITY - entries.len()) as u16;
        memory.set(self.first, first as u8);
        for (index, entry) in (first..).zip(&entries) {
            let lower_half = if entry.spot.row >= 8 { LOWER_HALF } else { 0 };
            memory.set(self.flags + index, entry.bytes[0] | lower_half);
            let beside = if self.rooms == self.flags {
                memory.at(self.flags + index)
            } else {
                entry.bytes[1]
            };
            memory.set(self.rooms + index, beside | entry.room | lower_half & half_in_rooms);
            memory.set(self.flags + 0x100 + index, entry.spot.index() as u8);
        }
        if let Some(counter) = self.remaining {
            let left = |entries: &[Entry]| entries.iter().filter(|it| it.is_left).count() as u8;
            let fewer = left(&before).wrapping_sub(left(&entries));
            memory.set(counter, memory.at(counter).wrapping_add(fewer));
        }
        Ok(())
    }
}
