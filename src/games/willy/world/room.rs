//! A room, in terms that every engine shares.

use super::Guardian;

pub const COLUMNS: usize = 32;
pub const ROWS: usize = 16;
/// A cell's side in pixels.
pub const CELL: usize = 8;
pub const NAME_LENGTH: usize = 32;

/// Eight rows of eight pixels, the leftmost in bit 7.
pub type Pixels = [u8; 8];
/// Sixteen rows of sixteen pixels, the leftmost in bit 15.
pub type Sprite = [u16; 16];
pub type SpritePage = [Sprite; 8];

/// The colours of a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Attribute(pub u8);

impl Attribute {
    pub const BRIGHT: u8 = 0x40;
    pub const FLASH: u8 = 0x80;
    pub const COLOUR_NAMES: [&str; 8] =
        ["black", "blue", "red", "magenta", "green", "cyan", "yellow", "white"];

    pub fn ink(self) -> u8 {
        self.0 & 7
    }

    pub fn paper(self) -> u8 {
        self.0 >> 3 & 7
    }

    pub fn is_bright(self) -> bool {
        self.0 & Self::BRIGHT != 0
    }

    pub fn flashes(self) -> bool {
        self.0 & Self::FLASH != 0
    }

    pub fn with_ink(self, ink: u8) -> Self {
        Self(self.0 & !7 | ink & 7)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Room {
    pub name: Name,
    /// By row, then column. Jet Set Willy's conveyor and ramp lie over these: see `World::laid`.
    pub cells: [[Cell; COLUMNS]; ROWS],
    /// As many as the engine has, in its order.
    pub tiles: Vec<Tile>,
    /// In Manic Miner and JSW64 it only says which cells are seen to move.
    pub conveyor: Option<Conveyor>,
    pub ramp: Option<Ramp>,
    pub items: Vec<Item>,
    pub item_pixels: Pixels,
    pub guardians: Vec<Guardian>,
    /// By [`Side`]. Manic Miner has none.
    pub exits: Option<[u8; 4]>,
    pub border: u8,
    pub portal: Option<Portal>,
    /// Manic Miner's caverns each have their own start, air and guardians' sprites.
    pub start: Option<Stance>,
    /// The length of its bar, in cells.
    pub air: Option<u8>,
    pub sprites: Option<SpritePage>,
    /// Bytes that each game's own patches give a meaning, such as Willy's sprite or a routine to call.
    pub extras: Vec<u8>,
}

/// In the machine's own characters, with the spaces that centre it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Name(pub [u8; NAME_LENGTH]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// An index into the room's tiles.
    Tile(u8),
    /// Where cells are kept as colours, one that no tile has. Willy can stand on it.
    Colour(Attribute),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    pub kind: CellKind,
    /// Only JSW64's ramps and conveyors have their own: the way that they rise or carry.
    pub heading: Option<Heading>,
    pub colour: Attribute,
    pub pixels: Pixels,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellKind {
    Air,
    /// Authors call these three water, earth and fire.
    Floor,
    Wall,
    Nasty,
    Ramp,
    Conveyor,
    Crumbling,
    Trampoline,
    Trap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    Left,
    Right,
    Up,
    Down,
}

/// A cell's place in a room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    pub row: u8,
    pub column: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conveyor {
    /// Its left end.
    pub start: Spot,
    pub length: u8,
    pub drive: Drive,
}

/// What a conveyor does to Willy, in the order of the engines' numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drive {
    Left,
    Right,
    Off,
    Sticky,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ramp {
    pub foot: Spot,
    pub length: u8,
    pub rises: Heading,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Item {
    pub spot: Spot,
    /// Only Manic Miner's have their own, and there `None` is written as the air's paper.
    pub colour: Option<Attribute>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Portal {
    pub spot: Spot,
    pub colour: Attribute,
    pub sprite: Sprite,
    /// JSW64's name a room; Manic Miner's lead to the next.
    pub leads_to: Option<u8>,
}

/// Willy, by the top left of his four cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stance {
    pub spot: Spot,
    /// Jet Set Willy cannot set this, and has it as `Right`.
    pub faces: Heading,
}

impl Name {
    /// `None` if it is too long, or has a character that the machine lacks.
    pub fn centred(text: &str) -> Option<Self> {
        let codes = text.trim().chars().map(Self::code).collect::<Option<Vec<u8>>>()?;
        let (mut name, start) = ([b' '; NAME_LENGTH], NAME_LENGTH.checked_sub(codes.len())? / 2);
        name[start..][..codes.len()].copy_from_slice(&codes);
        Some(Self(name))
    }

    /// With single spaces, and without what cannot be printed.
    pub fn text(&self) -> String {
        let text: String = self.0.iter().filter_map(|&code| Self::character(code)).collect();
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    pub fn character(code: u8) -> Option<char> {
        match code {
            b'`' => Some('£'),
            127 => Some('©'),
            _ => (32..127).contains(&code).then_some(code.into()),
        }
    }

    pub fn code(character: char) -> Option<u8> {
        (32..128).find(|&code| Self::character(code) == Some(character))
    }
}

impl CellKind {
    pub const ALL: [Self; 9] = [
        Self::Air,
        Self::Floor,
        Self::Wall,
        Self::Nasty,
        Self::Ramp,
        Self::Conveyor,
        Self::Crumbling,
        Self::Trampoline,
        Self::Trap,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Air => "air",
            Self::Floor => "floor",
            Self::Wall => "wall",
            Self::Nasty => "nasty",
            Self::Ramp => "ramp",
            Self::Conveyor => "conveyor",
            Self::Crumbling => "crumbling",
            Self::Trampoline => "trampoline",
            Self::Trap => "trap",
        }
    }
}

impl Side {
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    pub fn name(self) -> &'static str {
        ["left", "right", "up", "down"][self as usize]
    }
}

impl Drive {
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Off, Self::Sticky];
}

impl Spot {
    /// Counted along the rows from the top left.
    pub fn from_index(index: usize) -> Self {
        Self { row: (index / COLUMNS) as u8, column: (index % COLUMNS) as u8 }
    }

    pub fn index(self) -> usize {
        usize::from(self.row) * COLUMNS + usize::from(self.column)
    }

    /// Whether a square of this many cells, with its top left here, is within the room.
    pub fn has_room_for(self, side: usize) -> bool {
        usize::from(self.row) + side <= ROWS && usize::from(self.column) + side <= COLUMNS
    }
}

impl Conveyor {
    /// As the engine lays them: past the right edge it goes on in the next row.
    pub fn spots(self) -> impl Iterator<Item = Spot> {
        let indices = (self.start.index()..).take(self.length.into());
        indices.filter(|&index| index < ROWS * COLUMNS).map(Spot::from_index)
    }
}

impl Ramp {
    pub fn spots(self) -> impl Iterator<Item = Spot> {
        let step = if self.rises == Heading::Left { COLUMNS + 1 } else { COLUMNS - 1 };
        let indices = (0..self.length.into())
            .filter_map(move |count: usize| self.foot.index().checked_sub(count * step));
        indices.filter(|&index| index < ROWS * COLUMNS).map(Spot::from_index)
    }
}

impl Room {
    /// The first tile of this kind.
    pub fn tile_of(&self, kind: CellKind) -> Option<u8> {
        self.tiles.iter().position(|tile| tile.kind == kind).map(|index| index as u8)
    }

    pub fn colour_of(&self, cell: Cell) -> Attribute {
        match cell {
            Cell::Tile(index) => {
                self.tiles.get(usize::from(index)).map(|tile| tile.colour).unwrap_or_default()
            }
            Cell::Colour(colour) => colour,
        }
    }

    /// The engines tell cells apart by their colours alone, so one cell may be of several kinds.
    pub fn kinds_of(&self, cell: Cell) -> impl Iterator<Item = CellKind> {
        let colour = self.colour_of(cell);
        let alike = self.tiles.iter().filter(move |tile| tile.colour == colour);
        let is_plain = alike.clone().next().is_none();
        alike.map(|tile| tile.kind).chain(is_plain.then_some(CellKind::Floor))
    }
}
