//! Whole rooms: new, cleared and copied ones.

use anyhow::{Context, Result, ensure};

use super::tile_to_paint;
use crate::games::willy::world::{COLUMNS, Cell, CellKind, ROWS, Room, Side, World};

impl World {
    /// The number that a new room would have.
    pub fn next_number(&self) -> Result<u8> {
        self.free_numbers().next().with_context(|| {
            let count = self.rooms.len();
            format!("all {count} of this game's places for rooms are taken: clear one instead")
        })
    }

    /// Leaves only a floor, so that Willy does not fall for ever.
    pub(super) fn cleared(&self, number: u8, old: &Room) -> Room {
        let Room { name, exits, ref extras, .. } = *old;
        Room { name, exits, extras: extras.clone(), ..self.floored(number, old) }
    }

    fn floored(&self, number: u8, like: &Room) -> Room {
        let mut room = self.blank_room(number, like);
        if let Some(floor) = room.tile_of(CellKind::Floor) {
            room.tiles[usize::from(floor)] = tile_to_paint(self, like, floor);
            room.cells[ROWS - 1] = [Cell::Tile(floor); COLUMNS];
        }
        room
    }

    /// A room with the tiles of the room `from`. Given a `side`, the two lead to each other.
    pub(super) fn new_room(&self, number: u8, from: (u8, &mut Room), side: Option<Side>) -> Room {
        let (old_number, old) = from;
        let mut room = self.floored(number, old);
        if let (Some(side), Some(there), Some(back)) = (side, &mut old.exits, &mut room.exits) {
            (there[side as usize], back[side.opposite() as usize]) = (number, old_number);
        }
        room
    }

    pub(super) fn pasted(&self, old: &Room, copy: &Room) -> Result<Room> {
        let kinds = |room: &Room| (room.tiles.len(), room.exits.is_some());
        ensure!(kinds(old) == kinds(copy), "that room was copied from another engine");
        Ok(Room { exits: old.exits, extras: old.extras.clone(), ..copy.clone() })
    }
}
