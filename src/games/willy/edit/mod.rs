//! The changes that an author makes to a game, as values. Each keeps within what its engine can
//! hold, or says in plain words why it cannot be made.

mod art;
mod cells;
mod faults;
mod guardians;
mod properties;
mod rooms;

use anyhow::{Context, Result, bail, ensure};
pub use art::{Art, Bitmap, Transform};
pub use cells::{Shape, brush_note, cell_name, polyline, tile_name, tile_to_paint};
pub use faults::Fault;
pub use guardians::{GuardianKind, Handle, bounding_box, drawn_patrol, handles, title};
pub use properties::Property;

use super::world::{
    Attribute, Drive, Guardian, Heading, Item, NAME_LENGTH, Name, Room, Side, Spot, Start,
    StartPosition, World,
};
use crate::media::text::counted;

/// A change to one room, or to what that room shares with others.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Paint {
        tile: u8,
        shape: Shape,
    },
    Drive(Drive),
    /// Adds an item (no `from`), removes one (no `to`), or moves one.
    Item {
        from: Option<Spot>,
        to: Option<Spot>,
    },
    AddGuardian(Guardian),
    Guardian(usize, Guardian),
    RemoveGuardian(usize),
    Bitmap(Art, Bitmap),
    Colour(Art, Attribute),
    Name(String),
    Border(u8),
    Air(u8),
    Exit(Side, u8),
    /// The cell that Willy's feet are in.
    Start(Spot),
    Faces(Heading),
    /// The portal's bottom left cell.
    Portal(Spot),
    Clear,
    /// Replaces everything but the room's exits and extra bytes.
    Paste(Box<Room>),
    /// A new room with this number, and the side of the present one that is to lead to it.
    NewRoom(u8, Option<Side>),
}

impl World {
    /// The game as it is after a change to room `number`.
    pub fn changed(&self, number: u8, change: &Change) -> Result<Self> {
        let mut world = self.clone();
        let mut room = self.rooms.get(&number).context("there is no such room")?.clone();
        match *change {
            Change::Paint { tile, ref shape } => cells::paint(self, &mut room, tile, shape)?,
            Change::Drive(drive) => {
                room.conveyor.as_mut().context("this room has no conveyor yet")?.drive = drive;
            }
            Change::Item { from, to } => self.move_item(&mut room, from, to)?,
            Change::AddGuardian(guardian) => {
                self.has_room_for(number, &room, &guardian)?;
                room.guardians.push(guardian);
            }
            Change::Guardian(index, guardian) => {
                *room.guardians.get_mut(index).context("there is no such guardian")? = guardian;
            }
            Change::RemoveGuardian(index) => {
                ensure!(index < room.guardians.len(), "there is no such guardian");
                room.guardians.remove(index);
            }
            Change::Bitmap(art, bitmap) => art.redraw(&mut world, &mut room, bitmap)?,
            Change::Colour(art, colour) => art.recolour(self, &mut room, colour)?,
            Change::Name(ref text) => room.name = name(text)?,
            Change::Border(colour) => room.border = room.border & !7 | colour,
            Change::Air(air) => room.air = Some(air),
            Change::Exit(side, to) => {
                room.exits.as_mut().context("a cavern has no exits")?[side as usize] = to;
            }
            Change::Start(spot) => match (&mut room.start, &mut world.start) {
                (Some(position), _) => position.spot = spot.sprite_above(),
                (None, Some(start)) => {
                    let position = StartPosition { spot: spot.sprite_above(), ..start.position };
                    *start = Start { room: number, position };
                }
                (None, None) => bail!("this game sets its start in a way of its own"),
            },
            Change::Faces(faces) => {
                room.start.as_mut().context("this engine cannot turn Willy round")?.faces = faces;
            }
            Change::Portal(spot) => {
                room.portal.as_mut().context("this room has no portal")?.spot = spot.sprite_above();
            }
            Change::Clear => room = self.cleared(number, &room),
            Change::Paste(ref copy) => room = self.pasted(&room, copy)?,
            Change::NewRoom(new, side) => {
                world.rooms.insert(new, self.new_room(new, (number, &mut room), side));
            }
        }
        world.rooms.insert(number, room);
        Ok(world)
    }

    /// Where Willy starts, if he does so in this room.
    pub fn start_in(&self, number: u8, room: &Room) -> Option<StartPosition> {
        room.start.or(self.start.filter(|start| start.room == number).map(|start| start.position))
    }

    fn move_item(&self, room: &mut Room, from: Option<Spot>, to: Option<Spot>) -> Result<()> {
        let index = room.items.iter().position(|item| Some(item.spot) == from);
        match (index, to) {
            (Some(index), Some(spot)) => room.items[index].spot = spot,
            (Some(index), None) => _ = room.items.remove(index),
            (None, Some(spot)) => {
                let (in_room, in_game) = (self.limits.items_in_room, self.limits.items_in_game);
                ensure!(
                    room.items.len() < in_room || in_room >= in_game,
                    "a room holds only {}: remove one first",
                    counted(in_room, "item")
                );
                ensure!(
                    self.item_count() < in_game,
                    "a game holds only {}: remove one from any room first",
                    counted(in_game, "item")
                );
                art::give_item_picture(room);
                room.items.push(Item { spot, colour: None });
            }
            (None, None) => {}
        }
        Ok(())
    }
}

fn name(text: &str) -> Result<Name> {
    if let Some(character) = text.chars().find(|&it| Name::code(it).is_none()) {
        bail!("the Spectrum has no letter {character}");
    }
    Name::centred(text).with_context(|| format!("a name holds only {NAME_LENGTH} letters"))
}
