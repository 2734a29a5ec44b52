//! The game as last read from the machine, with pictures of its rooms.

use std::{
    cell::{OnceCell, RefCell},
    collections::BTreeMap,
    rc::Rc,
};

use anyhow::{Result, ensure};

use crate::{
    emulator::Emulator,
    games::willy::world::{Drawing, Map, Progress, Spot, World},
    video::Frame,
};

pub struct Game {
    pub world: World,
    pub progress: Progress,
    pub can_undo: bool,
    pub can_redo: bool,
    map: OnceCell<Map>,
    pictures: RefCell<BTreeMap<u8, Rc<Frame>>>,
}

impl Game {
    pub fn read(emulator: &mut Emulator) -> Result<Self> {
        let world = emulator.world()?;
        ensure!(!world.rooms.is_empty(), "this game has no rooms");
        Ok(Self {
            world,
            progress: emulator.progress(),
            can_undo: emulator.can_undo_edit(),
            can_redo: emulator.can_redo_edit(),
            map: OnceCell::new(),
            pictures: RefCell::default(),
        })
    }

    /// Willy's room, or else the room last shown, or else the room that the game starts in.
    pub fn room_to_show(&self, last: u8) -> u8 {
        let rooms = &self.world.rooms;
        let willys = self.progress.willy.map(|(room, _)| room);
        let known = [willys, Some(last), self.world.start.map(|start| start.room)];
        let mut all = known.into_iter().flatten().chain(rooms.keys().copied());
        all.find(|number| rooms.contains_key(number)).expect("a game has rooms")
    }

    pub fn map(&self) -> &Map {
        self.map.get_or_init(|| self.world.map())
    }

    /// The room as Willy would find it, without the items that he has collected.
    pub fn picture(&self, number: u8) -> Rc<Frame> {
        let drawn = || draw(&self.world, number, 0, &self.progress.collected);
        Rc::clone(self.pictures.borrow_mut().entry(number).or_insert_with(drawn))
    }

    pub fn items_left(&self, number: u8) -> usize {
        let items = self.world.rooms[&number].items.iter();
        items.filter(|item| !self.progress.collected.contains(&(number, item.spot))).count()
    }

    pub fn name(&self, number: u8) -> String {
        let name = self.world.rooms.get(&number).map(|room| room.name.text());
        name.filter(|name| !name.is_empty()).unwrap_or_else(|| format!("Room {number}"))
    }
}

pub fn draw(world: &World, number: u8, moves: usize, collected: &[(u8, Spot)]) -> Rc<Frame> {
    let drawing = Drawing { moves, collected };
    Rc::new(world.draw(number, &world.rooms[&number], &drawing))
}
