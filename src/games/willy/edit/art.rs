//! The pixels and colours of cells, items, portals and sprites.

use anyhow::{Context, Result, bail};

use super::{cell_name, tile_to_paint};
use crate::{
    games::willy::world::{Attribute, Cell, Guardian, Pixels, Room, Spot, Sprite, World},
    media::text::counted,
};

const ORANGE: Pixels = [0x0C, 0x10, 0x3C, 0x5E, 0x7E, 0x7E, 0x3C, 0x00];

/// Something of a room's that is drawn in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Art {
    Tile(u8),
    Item,
    Portal,
    /// With no page, the frame is one of a cavern's own sprites.
    Sprite {
        page: Option<u8>,
        frame: u8,
    },
}

/// A square of 8 or 16 pixels, the leftmost of each row in bit 15.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bitmap {
    pub side: u8,
    rows: Sprite,
}

/// An operation on a whole bitmap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transform {
    /// Shifts the pixels across and down, wrapping round at the edges.
    Roll(i8, i8),
    Mirror,
    Flip,
    Invert,
    Clear,
}

impl From<Sprite> for Bitmap {
    fn from(rows: Sprite) -> Self {
        Self { side: 16, rows }
    }
}

impl From<Pixels> for Bitmap {
    fn from(pixels: Pixels) -> Self {
        let row = |y: usize| pixels.get(y).map_or(0, |&it| u16::from(it) << 8);
        Self { side: 8, rows: std::array::from_fn(row) }
    }
}

impl Bitmap {
    pub fn has(&self, Spot { row, column }: Spot) -> bool {
        self.rows[usize::from(row)] & 0x8000 >> column != 0
    }

    pub fn set(&mut self, Spot { row, column }: Spot, is_ink: bool) {
        let (row, bit) = (&mut self.rows[usize::from(row)], 0x8000 >> column);
        *row = if is_ink { *row | bit } else { *row & !bit };
    }

    /// Row by row.
    pub fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        let side = self.side;
        (0..side).flat_map(move |row| (0..side).map(move |column| Spot { row, column }))
    }

    pub fn after(&self, transform: Transform) -> Self {
        let (mut new, last) = (*self, self.side - 1);
        for spot @ Spot { row, column } in self.spots() {
            let is_ink = match transform {
                Transform::Roll(across, down) => self.has(Spot {
                    row: row.wrapping_add_signed(-down) & last,
                    column: column.wrapping_add_signed(-across) & last,
                }),
                Transform::Mirror => self.has(Spot { row, column: last - column }),
                Transform::Flip => self.has(Spot { row: last - row, column }),
                Transform::Invert => !self.has(spot),
                Transform::Clear => false,
            };
            new.set(spot, is_ink);
        }
        new
    }

    fn pixels(&self) -> Pixels {
        std::array::from_fn(|y| (self.rows[y] >> 8) as u8)
    }
}

/// Gives the room a default picture for its items, if it has none.
pub(super) fn give_item_picture(room: &mut Room) {
    room.item_pixels = Art::item_pixels(room);
}

impl Art {
    fn item_pixels(room: &Room) -> Pixels {
        if room.items.is_empty() && room.item_pixels == [0; 8] { ORANGE } else { room.item_pixels }
    }

    pub fn bitmap(self, world: &World, room: &Room) -> Bitmap {
        match self {
            Self::Tile(index) => tile_to_paint(world, room, index).pixels.into(),
            Self::Item => Self::item_pixels(room).into(),
            Self::Portal => room.portal.map(|portal| portal.sprite).unwrap_or_default().into(),
            Self::Sprite { page, frame } => {
                let page = page.map_or(room.sprites.as_ref(), |page| world.sprites.get(&page));
                page.map(|page| page[usize::from(frame)]).unwrap_or_default().into()
            }
        }
    }

    /// `None` for items and sprites, which have no colours of their own.
    pub fn colour(self, world: &World, room: &Room) -> Option<Attribute> {
        match self {
            Self::Tile(index) => Some(tile_to_paint(world, room, index).colour),
            Self::Portal => room.portal.map(|portal| portal.colour),
            Self::Item | Self::Sprite { .. } => None,
        }
    }

    pub(super) fn redraw(self, world: &mut World, room: &mut Room, bitmap: Bitmap) -> Result<()> {
        match self {
            Self::Tile(index) => {
                let mut tile = tile_to_paint(world, room, index);
                tile.pixels = bitmap.pixels();
                room.tiles[usize::from(index)] = tile;
            }
            Self::Item => room.item_pixels = bitmap.pixels(),
            Self::Portal => {
                room.portal.as_mut().context("this room has no portal")?.sprite = bitmap.rows;
            }
            Self::Sprite { page, frame } => {
                let page = page.map_or(room.sprites.as_mut(), |page| world.sprites.get_mut(&page));
                page.context("this sprite cannot be changed")?[usize::from(frame)] = bitmap.rows;
            }
        }
        Ok(())
    }

    pub(super) fn recolour(self, world: &World, room: &mut Room, colour: Attribute) -> Result<()> {
        match self {
            Self::Tile(index) => {
                let mut tile = tile_to_paint(world, room, index);
                tile.colour = colour;
                let is_used = world.uses_tile(room, index);
                room.tiles[usize::from(index)] = tile;
                // A cavern stores cells as colours, so the two kinds could never be separated
                // again.
                if let Some(twin) = twin(room, index).filter(|_| world.is_manic_miner() && is_used)
                {
                    bail!("the {twin} has those colours, and a cavern knows its cells by them");
                }
            }
            Self::Portal => {
                room.portal.as_mut().context("this room has no portal")?.colour = colour;
            }
            Self::Item | Self::Sprite { .. } => bail!("this has no colours of its own"),
        }
        Ok(())
    }

    /// A warning, if changing this affects more than the look of room `number`.
    pub fn side_effect(self, world: &World, number: u8, room: &Room) -> Option<String> {
        match self {
            Self::Tile(index)
                if tile_to_paint(world, room, index) == room.tiles[usize::from(index)] =>
            {
                let name = cell_name(room, Cell::Tile(index));
                (name != room.tiles[usize::from(index)].kind.name()).then(|| {
                    format!(
                        "Another kind of cell has these colours, so the engine takes it for {name}"
                    )
                })
            }
            Self::Sprite { page: page @ Some(_), .. } if page == world.limits.willy_page => {
                Some("This is Willy, so it changes in every room".into())
            }
            Self::Sprite { page: Some(page), frame } => {
                let shows_it = |guardian: &Guardian| {
                    matches!(guardian, Guardian::Patrol(it)
                        if it.animation.page == page && it.animation.shows(frame))
                };
                let mut others = world.rooms.iter().filter(|&(&other, room)| {
                    other != number && room.sprites.is_none() && room.guardians.iter().any(shows_it)
                });
                let first = others.next()?.1.name.text();
                Some(match others.count() {
                    0 => format!("This sprite is shared with {first}"),
                    more => format!(
                        "This sprite is shared with {first} and {}",
                        counted(more, "other room")
                    ),
                })
            }
            _ => None,
        }
    }
}

/// The kind of another tile with the same colours.
fn twin(room: &Room, index: u8) -> Option<&'static str> {
    let tile = room.tiles[usize::from(index)];
    let twin = room.tiles.iter().find(|it| it.colour == tile.colour && it.kind != tile.kind)?;
    Some(twin.kind.name())
}
