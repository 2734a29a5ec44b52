//! Writing a changed world back, or saying why the engine cannot hold it.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    CELL, Guardian, Kind, Part, Patrol, ROWS, Rigour, Room, Route, Side, Site, World,
    entity::LAST_STEP,
    memory::{self, Memory, PAGE},
    record::buffer_addresses,
    refusal::Outcome,
    survey::{Mover, START_OPERANDS, Slot},
};
use crate::cheats::Writes;

/// The furthest that a sprite's top left can be.
const LOWEST: i16 = ((ROWS - 2) * CELL) as i16;
const RIGHTMOST: i16 = 240;
const FASTEST: i8 = 15;
/// Long enough for any guardian to go there and back.
const MOVES_CHECKED: usize = 1024;
/// The engine's table of a rope's segments ends here.
const ROPE_TABLE: u16 = 86;

impl Site {
    /// The bytes that make this game into `new`.
    pub fn writes_for(&self, new: &World, rigour: Rigour) -> Outcome<Writes> {
        Ok(self.written(new, rigour)?.0.changes_from(&self.memory))
    }

    /// The game as it would read once `new` was written.
    pub fn changed_to(&self, new: &World, rigour: Rigour) -> Outcome<Self> {
        let ((memory, slots), mut survey) = (self.written(new, rigour)?, self.survey.clone());
        for (number, slot) in slots {
            survey.slots[usize::from(number)] = slot;
        }
        let known: Vec<u8> = new.rooms.keys().copied().collect();
        let mut world = survey.world(&memory, &known);
        world.rooms.retain(|number, _| known.contains(number));
        Ok(Self { world, survey, memory })
    }

    pub fn changes_from(&self, earlier: &Self) -> Writes {
        self.memory.changes_from(&earlier.memory)
    }

    /// With the slots of the rooms whose guardians were listed anew.
    pub(super) fn written(
        &self,
        new: &World,
        rigour: Rigour,
    ) -> Outcome<(Memory, BTreeMap<u8, Slot>)> {
        let new = &self.settled(new);
        let (old, survey, mut memory) = (&self.world, &self.survey, self.memory.clone());
        for &number in old.rooms.keys().filter(|number| !new.rooms.contains_key(number)) {
            Part::Whole.needs(
                survey.kind != Kind::ManicMiner,
                "a cavern can be cleared, but not removed",
            )?;
            memory.put(self.slot(number).record, &vec![0; survey.plan.size]);
        }
        let mut relisted = BTreeMap::new();
        for (&number, room) in
            new.rooms.iter().filter(|&(number, it)| old.rooms.get(number) != Some(it))
        {
            let slot = self.write_room(&mut memory, number, room, rigour)?;
            if rigour == Rigour::Strict {
                self.check_room(new, number, room)?;
            }
            let is_as_before =
                old.rooms.get(&number).is_some_and(|it| it.guardians == room.guardians)
                    && slot.classes == self.slot(number).classes;
            if survey.kind != Kind::ManicMiner && !is_as_before {
                relisted.insert(number, slot);
            }
        }
        let listed = |number: &u8| survey.listed(&self.memory, self.slot(*number));
        // Those of a changed room stay taken if it keeps the guardian.
        let mut taken = BTreeSet::new();
        for (number, room) in new.rooms.iter().filter(|(number, _)| old.rooms.contains_key(number))
        {
            let stays = |bytes| {
                survey.dialect.mover.decode(bytes).is_none_or(|it| room.guardians.contains(&it))
            };
            taken.extend(
                listed(number).into_iter().filter(|&(_, bytes)| stays(bytes)).filter_map(|it| it.0),
            );
        }
        for (number, &slot) in &relisted {
            let lists = (&listed(number)[..], &new.rooms[number].guardians[..]);
            survey.write_guardians(&mut memory, slot, lists, &mut taken)?;
        }
        let released = relisted.keys().flat_map(listed).filter_map(|it| it.0);
        for class in released.filter(|class| !taken.contains(class)) {
            super::classes::release(&mut memory, class);
        }
        match survey.items {
            Some(table) => table.write(&mut memory, old, new)?,
            None => Part::Item(0).needs(
                survey.kind == Kind::ManicMiner || new.item_count() == 0,
                "it is not clear where this game keeps its items",
            )?,
        }
        self.write_start(&mut memory, new)?;
        self.write_sprites(&mut memory, new)?;
        Ok((memory, relisted))
    }

    /// With what Manic Miner decides for itself filled in.
    fn settled(&self, world: &World) -> World {
        let mut world = world.clone();
        for (&number, room) in
            world.rooms.iter_mut().filter(|_| self.survey.kind == Kind::ManicMiner)
        {
            for guardian in &mut room.guardians {
                if let Guardian::Patrol(it) = guardian {
                    it.animation =
                        self.survey.rules.animation(number, it.route, it.animation.phase);
                }
            }
        }
        world
    }

    fn slot(&self, number: u8) -> Slot {
        self.survey.slots[usize::from(number)]
    }

    /// All but Jet Set Willy's guardians and items. Gives the slot as it will now be.
    fn write_room(
        &self,
        memory: &mut Memory,
        number: u8,
        room: &Room,
        rigour: Rigour,
    ) -> Outcome<Slot> {
        let (survey, count) = (&self.survey, self.survey.slots.len());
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
            memory.put(slot.record, &vec![0; survey.plan.size]);
        }
        let (old, mut record) = (
            survey.room(memory, number, slot),
            memory.bytes(slot.record, survey.plan.size).to_vec(),
        );
        survey.plan.write(&mut record, &old, room, rigour)?;
        if survey.kind == Kind::ManicMiner {
            survey.rules.write(number, &mut record, &old, room)?;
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
                if survey.kind == Kind::Jsw128 { BTreeSet::new() } else { tables_of(&|_| true) };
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
        let (at, start) = self.survey.start.zip(new.start).ok_or(unknown)?;
        let spot = start.stance.spot;
        Part::Start.needs(spot.has_room_for(2), "Willy must start within the room")?;
        let [low, high, ..] = buffer_addresses(spot);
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
                (self.slot(number).record..).take(self.survey.plan.size).any(|it| it == place)
            };
            let is_data = self.survey.items.is_some_and(|it| {
                [it.flags, it.flags + 0x100, it.rooms].contains(&(u16::from(page) << 8))
            });
            let is_free = u16::from(page) << 8 >= self.survey.code().end
                && !is_data
                && !new.rooms.keys().any(in_room);
            Part::Sprites.needs(
                is_free
                    || Some(page) == self.survey.willy_page
                    || memory.bytes(place, PAGE) == bytes,
                "these sprites are made of the game's code or data, which is left alone",
            )?;
            memory.put(place, &bytes);
        }
        Ok(())
    }

    /// What the game has somewhere already is not questioned.
    fn check_room(&self, new: &World, number: u8, room: &Room) -> Outcome {
        for side in Side::ALL {
            let earlier = self.world.rooms.values().any(|it| {
                it.exits.map(|it| it[side as usize]) == room.exits.map(|it| it[side as usize])
            });
            if let Some(target) = room.exits.map(|it| it[side as usize]).filter(|_| !earlier) {
                Part::Exits.needs(
                    new.rooms.contains_key(&target),
                    format!("there is no room {target} to go {} to", side.name()),
                )?;
            }
        }
        let is_new = |guardian: &Guardian| {
            !self.world.rooms.values().any(|it| it.guardians.contains(guardian))
        };
        for (index, guardian) in room.guardians.iter().enumerate().filter(|(_, it)| is_new(it)) {
            check_guardian(new, number, guardian)
                .map_err(|reason| Part::Guardian(index).refusal(reason))?;
        }
        Ok(())
    }
}

fn needs(condition: bool, reason: &str) -> Result<(), String> {
    condition.then_some(()).ok_or_else(|| reason.into())
}

fn check_guardian(world: &World, number: u8, guardian: &Guardian) -> Result<(), String> {
    match *guardian {
        Guardian::Patrol(patrol) => check_patrol(world, number, &patrol),
        Guardian::Rope(rope) => {
            needs(
                rope.x % 8 == 0 && (0..256).contains(&rope.x),
                "a rope hangs from the edge of a cell in the room",
            )?;
            needs(
                rope.swing % 2 == 0 && rope.swing >= 20,
                "a rope's swing is an even number from 20 up",
            )?;
            needs((1..=40).contains(&rope.length), "a rope has from 1 to 40 segments")?;
            needs(
                u16::from(rope.swing) + u16::from(rope.length) <= ROPE_TABLE,
                "a rope's length and swing come to 86 at most",
            )?;
            // Near the middle it moves four at a time, in step with these.
            let lean = rope.lean.unsigned_abs();
            let is_on_path = lean % 2 == 0 && (lean >= 20 || lean % 4 == 0);
            needs(
                is_on_path && lean < rope.swing,
                "a rope leans less than it swings, by an even number, and below 20 by a multiple of 4",
            )
        }
        Guardian::Arrow(arrow) => {
            needs(
                (0..(ROWS * CELL) as i16).contains(&arrow.y),
                "an arrow must be within the room",
            )?;
            let is_placed = world.limits.dialect.mover.arrow_row().is_some();
            needs(
                is_placed || (1..7).contains(&(arrow.y % 8)),
                "an arrow cannot be in the top or bottom row of a cell's pixels",
            )
        }
        Guardian::Other(bytes) => {
            needs(bytes[0] != 0xFF, "the engine takes these bytes for the end of the list")
        }
    }
}

fn check_patrol(world: &World, number: u8, patrol: &Patrol) -> Result<(), String> {
    let (Patrol { route, x, y, min, max, speed, animation, .. }, limits) = (*patrol, &world.limits);
    let (mover, engine) = (limits.dialect.mover, limits.kind.name());
    needs(!patrol.wraps || limits.has_wrapping, "only Geoff mode's guardians wrap round")?;
    needs(
        !animation.changes_colour || mover == Mover::Elliott,
        "this engine's guardians keep their colours",
    )?;
    needs(
        animation.first < 8 && animation.mask < 8 && animation.phase < 16,
        "a guardian has frames 0 to 7",
    )?;
    needs(
        (0..=LOWEST).contains(&y) && (0..=RIGHTMOST + LAST_STEP).contains(&x),
        "a guardian must be within the room",
    )?;
    match route {
        Route::Diagonal(down) => {
            needs(limits.has_diagonals, &format!("this {engine} has no diagonal guardians"))?;
            let steepest = if mover == Mover::Geoff2 { 2 } else { 8 };
            needs(
                (1..=steepest).contains(&down.unsigned_abs()),
                &format!("a diagonal's slope is from 1 to {steepest}, up or down"),
            )?;
        }
        Route::Falling => needs(
            limits.falling_rooms.contains(&number) && speed > 0,
            "only the Skylabs of Manic Miner fall",
        )?,
        _ => {}
    }
    let (at, furthest, beyond) =
        if route.is_sideways() { (x, RIGHTMOST, LAST_STEP) } else { (y, LOWEST, 0) };
    needs(
        min >= -beyond && max <= furthest + CELL as i16,
        "a guardian's bounds must be within the room",
    )?;
    needs(min <= at && at <= max + beyond, "a guardian must start between its bounds")?;
    if route.is_sideways() {
        let speeds =
            crate::media::text::joined(limits.sideways_speeds.iter().map(i8::to_string), "or");
        needs(
            limits.sideways_speeds.contains(&speed.saturating_abs()),
            &format!("here a guardian moves sideways at speed {speeds}"),
        )?;
        needs(x % 2 == 0, "a guardian that moves sideways starts at an even x")?;
        needs(
            mover == Mover::Geoff2 || min % 8 == 0 && max % 8 == 0,
            "a guardian that moves sideways has bounds that are multiples of 8",
        )?;
    } else {
        needs(x % 8 == 0, "a vertical guardian keeps to a column of cells")?;
        needs((-FASTEST..=FASTEST).contains(&speed), "a vertical guardian's speed is 15 at most")?;
    }
    let ahead = if speed > 0 { max + beyond - at } else { at - min };
    needs(
        mover != Mover::Geoff2 || ahead >= i16::from(speed).abs(),
        "in Geoff mode a guardian must have room for its first move",
    )?;
    let mut poses = world.poses(&Guardian::Patrol(*patrol)).take(MOVES_CHECKED);
    let is_within = poses.all(|it| {
        (0..=LOWEST).contains(&it.y) && (route == Route::Falling || it.x <= RIGHTMOST + LAST_STEP)
    });
    needs(is_within, "at this speed the guardian would leave the room before it turns")
}
