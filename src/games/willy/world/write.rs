//! Writing a changed world back, or saying why the engine cannot hold it.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    GameImage, Guardian, Kind, Part, Rigour, Room, World,
    format::{START_OPERANDS, Slot},
    memory::{self, Memory, PAGE},
    refusal::Outcome,
};
use crate::cheats::Writes;

impl GameImage {
    /// The writes that turn this game into `new`.
    pub fn writes_for(&self, new: &World, rigour: Rigour) -> Outcome<Writes> {
        Ok(self.written(new, rigour)?.0.changes_from(&self.memory))
    }

    /// The game as it would read once `new` was written.
    pub fn changed_to(&self, new: &World, rigour: Rigour) -> Outcome<Self> {
        let ((memory, slots), mut format) = (self.written(new, rigour)?, self.format.clone());
        for (number, slot) in slots {
            format.slots[usize::from(number)] = slot;
        }
        let known: Vec<u8> = new.rooms.keys().copied().collect();
        let mut world = format.world(&memory, &known);
        world.rooms.retain(|number, _| known.contains(number));
        Ok(Self { world, format, memory })
    }

    pub fn changes_from(&self, earlier: &Self) -> Writes {
        self.memory.changes_from(&earlier.memory)
    }

    /// The memory with `new` written to it, and the slots of the rooms whose guardians were
    /// rewritten.
    pub(super) fn written(
        &self,
        new: &World,
        rigour: Rigour,
    ) -> Outcome<(Memory, BTreeMap<u8, Slot>)> {
        let new = &self.with_fixed_animations(new);
        let (old, format, mut memory) = (&self.world, &self.format, self.memory.clone());
        for &number in old.rooms.keys().filter(|number| !new.rooms.contains_key(number)) {
            Part::Whole.needs(
                format.kind != Kind::ManicMiner,
                "a cavern can be cleared, but not removed",
            )?;
            memory.put(self.slot(number).record, &vec![0; format.record.size]);
        }
        let mut relisted = BTreeMap::new();
        for (&number, room) in
            new.rooms.iter().filter(|&(number, it)| old.rooms.get(number) != Some(it))
        {
            let slot = self.write_room(&mut memory, number, room, rigour)?;
            if rigour == Rigour::Strict {
                old.check_room(new, number, room)?;
            }
            let is_as_before =
                old.rooms.get(&number).is_some_and(|it| it.guardians == room.guardians)
                    && slot.classes == self.slot(number).classes;
            if format.kind != Kind::ManicMiner && !is_as_before {
                relisted.insert(number, slot);
            }
        }
        let listed = |number: &u8| format.listed(&self.memory, self.slot(*number));
        // A class stays taken as long as a room keeps the guardian that uses it.
        let mut taken = BTreeSet::new();
        for (number, room) in new.rooms.iter().filter(|(number, _)| old.rooms.contains_key(number))
        {
            let stays = |bytes| {
                format
                    .quirks
                    .guardian_code
                    .decode(bytes)
                    .is_none_or(|it| room.guardians.contains(&it))
            };
            taken.extend(
                listed(number).into_iter().filter(|&(_, bytes)| stays(bytes)).filter_map(|it| it.0),
            );
        }
        for (number, &slot) in &relisted {
            let lists = (&listed(number)[..], &new.rooms[number].guardians[..]);
            format.write_guardians(&mut memory, slot, lists, &mut taken)?;
        }
        let released = relisted.keys().flat_map(listed).filter_map(|it| it.0);
        for class in released.filter(|class| !taken.contains(class)) {
            super::classes::release(&mut memory, class);
        }
        match format.items {
            Some(table) => table.write(&mut memory, old, new)?,
            None => Part::Item(0).needs(
                format.kind == Kind::ManicMiner || new.item_count() == 0,
                "it is not clear where this game keeps its items",
            )?,
        }
        self.write_start(&mut memory, new)?;
        self.write_sprites(&mut memory, new)?;
        Ok((memory, relisted))
    }

    /// Fills in the animations, which Manic Miner's code decides.
    fn with_fixed_animations(&self, world: &World) -> World {
        let mut world = world.clone();
        for (&number, room) in
            world.rooms.iter_mut().filter(|_| self.format.kind == Kind::ManicMiner)
        {
            for guardian in &mut room.guardians {
                if let Guardian::Patrol(it) = guardian {
                    it.animation =
                        self.format.caverns.animation(number, it.route, it.animation.phase);
                }
            }
        }
        world
    }

    fn slot(&self, number: u8) -> Slot {
        self.format.slots[usize::from(number)]
    }

    /// Writes everything but Jet Set Willy's guardians and items. Returns the room's new slot.
    fn write_room(
        &self,
        memory: &mut Memory,
        number: u8,
        room: &Room,
        rigour: Rigour,
    ) -> Outcome<Slot> {
        let (format, count) = (&self.format, self.format.slots.len());
        Part::Whole.needs(
            usize::from(number) < count,
            format!("this game's rooms end at {}", count - 1),
        )?;
        let is_usable = rigour == Rigour::Lenient || self.world.limits.numbers.contains(&number);
        Part::Whole.needs(
            is_usable,
            format!("the place of room {number} holds the game's code or sprites"),
        )?;
        let mut slot = self.slot(number);
        if !self.world.rooms.contains_key(&number) {
            memory.put(slot.record, &vec![0; format.record.size]);
        }
        let (old, mut record) = (
            format.room(memory, number, slot),
            memory.bytes(slot.record, format.record.size).to_vec(),
        );
        format.record.write(&mut record, &old, room, rigour)?;
        if format.kind == Kind::ManicMiner {
            format.caverns.write(number, &mut record, &old, room)?;
        }
        memory.put(slot.record, &record);

        // Where games have several tables of classes, an extra byte or two says which is the room's.
        if self.world.rooms.get(&number).is_none_or(|it| it.extras != room.extras) {
            let tables_of = |is_like: &dyn Fn(&Room) -> bool| -> BTreeSet<_> {
                let alike = self.world.rooms.iter().filter(|(_, other)| is_like(other));
                alike.map(|(&number, _)| self.slot(number).classes).collect()
            };
            let same = tables_of(&|other| other.extras == room.extras);
            let pointing = tables_of(&|other| other.extras.get(1..3) == room.extras.get(1..3));
            let any =
                if format.kind == Kind::Jsw128 { BTreeSet::new() } else { tables_of(&|_| true) };
            let sure = [same, pointing, any].into_iter().find(|tables| tables.len() == 1);
            let unknown =
                Part::Extras.refusal("these bytes name a table of guardians that no room has");
            slot.classes = sure.and_then(|mut it| it.pop_first()).ok_or(unknown)?;
        }
        Ok(slot)
    }

    fn write_start(&self, memory: &mut Memory, new: &World) -> Outcome {
        if let Some(start) = new
            .start
            .filter(|it| self.world.rooms.contains_key(&it.room) || new.start != self.world.start)
        {
            Part::Start.needs(
                new.rooms.contains_key(&start.room),
                "the game must start in one of its rooms",
            )?;
        }
        if new.start == self.world.start {
            return Ok(());
        }
        let unknown = Part::Start.refusal("it is not clear where this game keeps its start");
        let (at, start) = self.format.start.zip(new.start).ok_or(unknown)?;
        let spot = start.position.spot;
        Part::Start.needs(spot.has_room_for(2), "Willy must start within the room")?;
        let [low, high, ..] = spot.back_addresses();
        for (offset, value) in
            START_OPERANDS.into_iter().zip([spot.row * 16, start.room, low, high])
        {
            memory.set(at + offset, value);
        }
        Ok(())
    }

    fn write_sprites(&self, memory: &mut Memory, new: &World) -> Outcome {
        for (&page, sprites) in
            new.sprites.iter().filter(|&(page, it)| self.world.sprites.get(page) != Some(it))
        {
            let (place, bytes) = (memory::page(page), memory::bytes_of(sprites));
            let in_room = |&number: &u8| {
                (self.slot(number).record..).take(self.format.record.size).any(|it| it == place)
            };
            let is_data = self.format.items.is_some_and(|it| {
                [it.flags, it.flags + 0x100, it.rooms].contains(&(u16::from(page) << 8))
            });
            let is_free = u16::from(page) << 8 >= self.format.code().end
                && !is_data
                && !new.rooms.keys().any(in_room);
            Part::Sprites.needs(
                is_free
                    || Some(page) == self.format.willy_page
                    || memory.bytes(place, PAGE) == bytes,
                "these sprites are made of the game's code or data, which is left alone",
            )?;
            memory.put(place, &bytes);
        }
        Ok(())
    }
}
