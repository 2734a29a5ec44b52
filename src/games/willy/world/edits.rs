//! An author's changes to a game, as whole rooms, so that they can be applied to any copy of it.

use std::collections::BTreeMap;

use super::{Room, SpritePage, Start, World};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Edits {
    /// `None` for a room that has been removed.
    pub rooms: BTreeMap<u8, Option<Room>>,
    pub start: Option<Start>,
    pub sprites: BTreeMap<u8, SpritePage>,
}

impl Edits {
    /// The edits that turn `old` into `new`.
    pub fn between(old: &World, new: &World) -> Self {
        let numbers = old.rooms.keys().chain(new.rooms.keys());
        let changed = numbers.filter(|number| old.rooms.get(number) != new.rooms.get(number));
        let is_redrawn = |(page, sprites): &(&u8, &SpritePage)| {
            old.sprites.get(page).is_some_and(|it| it != *sprites)
        };
        Self {
            rooms: changed.map(|&number| (number, new.rooms.get(&number).cloned())).collect(),
            start: new.start.filter(|_| new.start != old.start),
            sprites: new.sprites.iter().filter(is_redrawn).map(|(&page, &it)| (page, it)).collect(),
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Where both change one thing, `later` wins.
    pub fn add(&mut self, later: Self) {
        self.rooms.extend(later.rooms);
        self.sprites.extend(later.sprites);
        self.start = later.start.or(self.start);
    }

    /// The numbers of the rooms that it holds.
    pub fn room_numbers(&self) -> Vec<u8> {
        self.rooms.iter().filter(|(_, room)| room.is_some()).map(|(&number, _)| number).collect()
    }

    pub fn applied_to(&self, world: &World) -> World {
        let mut world = world.clone();
        for (&number, room) in &self.rooms {
            match room {
                Some(room) => world.rooms.insert(number, room.clone()),
                None => world.rooms.remove(&number),
            };
        }
        world.sprites.extend(&self.sprites);
        world.start = self.start.or(world.start);
        world
    }
}
