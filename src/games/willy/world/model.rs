//! A whole game as a plain value.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    COLUMNS, Cell, CellKind, Guardian, Name, Pixel, ROWS, Room, Side, Spot, Sprite, SpritePage,
    StartPosition, format::Quirks, graphics::EngineGraphics,
};

/// A jump from this row, or from this many columns away, takes Willy out of the top.
const JUMP_ROWS: usize = 4;
const JUMP_COLUMNS: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct World {
    /// To make a room, insert one at a number that [`Self::free_numbers`] gives.
    pub rooms: BTreeMap<u8, Room>,
    /// Where a new game begins. Manic Miner's caverns have their own.
    pub start: Option<Start>,
    /// The pages that guardians and Willy are drawn from, by the high byte of their addresses.
    pub sprites: BTreeMap<u8, SpritePage>,
    pub limits: Arc<Limits>,
    pub(super) graphics: Arc<EngineGraphics>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Start {
    pub room: u8,
    pub position: StartPosition,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    ManicMiner,
    Jsw48,
    Jsw128,
    /// With its variant's letter.
    Jsw64(char),
}

/// What the engine can hold, so that the editor offers only that. Writing makes the final check.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limits {
    pub kind: Kind,
    /// The numbers that a room may have. Memory that holds code or sprites is left out.
    pub numbers: Vec<u8>,
    /// Cells may be of the tiles before this index. Any others are laid as the conveyor and the ramp.
    pub paintable_tiles: u8,
    /// The limit for a room. Manic Miner's is four horizontal guardians and four vertical ones.
    pub guardians: usize,
    pub items_in_room: usize,
    pub items_in_game: usize,
    pub has_ropes_and_arrows: bool,
    pub has_diagonals: bool,
    pub has_wrapping: bool,
    /// The speeds that a sideways guardian may have, in either direction.
    pub sideways_speeds: &'static [i8],
    /// The rooms whose guardians may be vertical, and those where they may be falling.
    pub vertical_rooms: Vec<u8>,
    pub falling_rooms: Vec<u8>,
    pub willy_page: Option<u8>,
    pub(super) quirks: Quirks,
}

/// How far the game that is being played has come.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// His room, and the pixel at his top left. `None` unless a game is being played.
    pub willy: Option<(u8, Pixel)>,
    /// The room and cell of each item that has been collected.
    pub collected: Vec<(u8, Spot)>,
}

impl Kind {
    pub fn name(self) -> String {
        match self {
            Self::ManicMiner => "Manic Miner".into(),
            Self::Jsw48 => "JSW48".into(),
            Self::Jsw128 => "JSW128".into(),
            Self::Jsw64(variant) => format!("JSW64 {variant}"),
        }
    }

    /// Whether the conveyor and the ramp are laid over the cells, rather than made of them.
    pub fn overlays_runs(self) -> bool {
        matches!(self, Self::Jsw48 | Self::Jsw128)
    }
}

impl World {
    pub fn free_numbers(&self) -> impl Iterator<Item = u8> {
        self.limits.numbers.iter().copied().filter(|number| !self.rooms.contains_key(number))
    }

    /// An empty room with the tiles of `like`, whose exits lead back to itself.
    pub fn blank_room(&self, number: u8, like: &Room) -> Room {
        let extras = self.rooms.values().map(|room| &room.extras);
        let usual = extras.clone().max_by_key(|&it| extras.clone().filter(|&b| it == b).count());
        Room {
            name: Name::centred(&format!("Room {number}")).expect("the name is short"),
            cells: [[Cell::Tile(like.air_tile()); COLUMNS]; ROWS],
            conveyor: None,
            ramp: None,
            items: Vec::new(),
            guardians: Vec::new(),
            exits: like.exits.map(|_| [number; 4]),
            portal: like.portal.filter(|_| self.is_manic_miner()),
            extras: usual.unwrap_or(&like.extras).clone(),
            ..like.clone()
        }
    }

    /// The cells with the conveyor and the ramp in place.
    pub fn cells_with_runs(&self, room: &Room) -> [[Cell; COLUMNS]; ROWS] {
        let mut cells = room.cells;
        if self.limits.kind.overlays_runs() {
            let conveyor = room.conveyor.iter().flat_map(|it| it.spots());
            let ramp = room.ramp.iter().flat_map(|it| it.spots());
            let runs = conveyor.map(|spot| (spot, CellKind::Conveyor));
            for (spot, kind) in runs.chain(ramp.map(|spot| (spot, CellKind::Ramp))) {
                cells.as_flattened_mut()[spot.index()] =
                    Cell::Tile(room.tile_of(kind).unwrap_or(0));
            }
        }
        cells
    }

    /// The number of the room that the engine goes to, which may be no room.
    pub fn exit(&self, room: &Room, side: Side) -> Option<u8> {
        room.exits.map(|exits| exits[side as usize] & self.limits.quirks.number_mask)
    }

    /// For each place along this side, whether Willy would fit through it.
    pub fn openings(&self, room: &Room, side: Side) -> Vec<bool> {
        let cells = self.cells_with_runs(room);
        let lets_through = |row: usize, column: usize| {
            let mut kinds = room.kinds_of(cells[row][column]);
            match side {
                Side::Down => kinds
                    .any(|it| matches!(it, CellKind::Air | CellKind::Ramp | CellKind::Crumbling)),
                _ => !kinds.any(|it| matches!(it, CellKind::Wall | CellKind::Nasty)),
            }
        };
        let has_rope = room.guardians.iter().any(|it| matches!(it, Guardian::Rope(_)));
        let is_near_foothold = |column: usize| {
            let mut near = cells[..=JUMP_ROWS].iter().flat_map(|row| {
                &row[column.saturating_sub(JUMP_COLUMNS)..COLUMNS.min(column + JUMP_COLUMNS + 1)]
            });
            let holds = |&cell: &Cell| !room.kinds_of(cell).any(|it| it == CellKind::Air);
            has_rope || near.any(holds)
        };
        let edge: Vec<bool> = match side {
            Side::Left => (0..ROWS).map(|row| lets_through(row, 0)).collect(),
            Side::Right => (0..ROWS).map(|row| lets_through(row, COLUMNS - 1)).collect(),
            Side::Up => {
                (0..COLUMNS).map(|it| lets_through(0, it) && is_near_foothold(it)).collect()
            }
            Side::Down => (0..COLUMNS).map(|column| lets_through(ROWS - 1, column)).collect(),
        };
        edge.windows(2).map(|pair| pair[0] && pair[1]).collect()
    }

    /// A frame, from 0 to 7, of a page as this room sees it.
    pub fn sprite<'a>(&'a self, number: u8, room: &'a Room, page: u8, frame: u8) -> &'a Sprite {
        let within_room = || self.graphics.pages_within_rooms.get(&(number, page));
        let page = room.sprites.as_ref().or_else(within_room).or_else(|| self.sprites.get(&page));
        page.map_or(&[0; 16], |page| &page[usize::from(frame & 7)])
    }

    pub fn item_count(&self) -> usize {
        self.rooms.values().map(|room| room.items.len()).sum()
    }

    pub fn is_manic_miner(&self) -> bool {
        self.limits.kind == Kind::ManicMiner
    }
}
