//! A room, in terms that every engine shares.

use super::Guardian;

pub const COLUMNS: usize = 32;
pub const ROWS: usize = 16;
/// A cell's side in pixels.
pub const CELL: usize = 8;
/// A room's size in pixels.
pub const WIDTH: usize = COLUMNS * CELL;
pub const HEIGHT: usize = ROWS * CELL;
pub const NAME_LENGTH: usize = 32;
/// The length of Manic Miner's air bar when it is full, in cells.
pub const MAX_AIR: u8 = 27;

/// A point in a room, as x and y.
pub type Pixel = (i16, i16);

/// Eight rows of eight pixels, the leftmost in bit 7.
pub type Pixels = [u8; 8];
/// Sixteen rows of sixteen pixels, the leftmost in bit 15.
pub type Sprite = [u16; 16];
pub type SpritePage = [Sprite; 8];

/// The colours of a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Attribute(pub u8);

impl Attribute {
    pub const WHITE: u8 = 7;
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

    pub fn with_paper(self, paper: u8) -> Self {
        Self(self.0 & !0x38 | (paper & 7) << 3)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Room {
    pub name: Name,
    /// By row, then column. Jet Set Willy's conveyor and ramp lie over these: see `World::cells_with_runs`.
    pub cells: [[Cell; COLUMNS]; ROWS],
    /// As many as the engine has, in its order.
    pub tiles: Vec<Tile>,
    /// In Manic Miner and JSW64 this only says which cells are animated.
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
    pub start: Option<StartPosition>,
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
    /// A colour that no tile has, in an engine that stores cells as colours. Willy can stand on it.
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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

/// A set of a room's cells: a word for each row, with the first column in its lowest bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cells([u32; ROWS]);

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
    /// Only Manic Miner's items have a colour. There, `None` is written as an ink on the air's
    /// paper.
    pub colour: Option<Attribute>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Portal {
    pub spot: Spot,
    pub colour: Attribute,
    pub sprite: Sprite,
    /// JSW64's portals name a room. Manic Miner's always lead to the next cavern.
    pub leads_to: Option<u8>,
}

/// Where Willy starts, as the top left of his four cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StartPosition {
    pub spot: Spot,
    /// Jet Set Willy cannot set this, and has it as `Right`.
    pub faces: Heading,
}

impl Name {
    /// `None` if it is too long, or has a character that the machine lacks.
    pub fn centred(text: &str) -> Option<Self> {
        let codes = text.trim().chars().map(Self::code).collect::<Option<Vec<u8>>>()?;
        Self::indented(&codes, NAME_LENGTH.saturating_sub(codes.len()) / 2)
    }

    /// Pads the codes with `indent` spaces before them, and the rest after. `None` if they do not fit.
    pub(super) fn indented(codes: &[u8], indent: usize) -> Option<Self> {
        let mut name = [b' '; NAME_LENGTH];
        name.get_mut(indent..indent + codes.len())?.copy_from_slice(codes);
        Some(Self(name))
    }

    /// Unused rooms hold code or graphics, which fail this test.
    pub fn is_readable(&self) -> bool {
        self.is_printable() && self.0.iter().any(u8::is_ascii_alphanumeric)
    }

    pub(super) fn is_printable(&self) -> bool {
        self.0.iter().filter_map(|&code| Self::character(code)).count() >= NAME_LENGTH - 4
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

impl Heading {
    pub fn opposite(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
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
    /// Every cell of a room, row by row.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..ROWS * COLUMNS).map(Self::from_index)
    }

    /// The nearest cell to a pixel.
    pub fn at((x, y): Pixel) -> Self {
        let cell = |at: i16, count: usize| (at / CELL as i16).clamp(0, count as i16 - 1) as u8;
        Self { row: cell(y, ROWS), column: cell(x, COLUMNS) }
    }

    /// The cell's top left pixel.
    pub fn corner(self) -> Pixel {
        (i16::from(self.column) * CELL as i16, i16::from(self.row) * CELL as i16)
    }

    /// The top left cell of a sprite whose feet are in this cell, kept within the room.
    pub fn sprite_above(self) -> Self {
        let row = self.row.saturating_sub(1).min(ROWS as u8 - 2);
        Self { row, column: self.column.min(COLUMNS as u8 - 2) }
    }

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

impl Cells {
    pub fn contains(&self, spot: Spot) -> bool {
        self.0[usize::from(spot.row)] >> spot.column & 1 == 1
    }

    pub fn insert(&mut self, spot: Spot) {
        self.0[usize::from(spot.row)] |= 1 << spot.column;
    }

    pub fn iter(&self) -> impl Iterator<Item = Spot> {
        Spot::all().filter(|&spot| self.contains(spot))
    }

    /// Each unbroken stretch of a row, as its first cell and its length.
    pub fn runs(&self) -> impl Iterator<Item = (Spot, u8)> {
        let starts = self
            .iter()
            .filter(|it| it.column == 0 || !self.contains(Spot { column: it.column - 1, ..*it }));
        starts.map(|it| (it, (self.0[usize::from(it.row)] >> it.column).trailing_ones() as u8))
    }
}

impl FromIterator<Spot> for Cells {
    fn from_iter<I: IntoIterator<Item = Spot>>(spots: I) -> Self {
        let mut cells = Self::default();
        spots.into_iter().for_each(|spot| cells.insert(spot));
        cells
    }
}

impl Conveyor {
    /// Its cells. Past the right edge it continues in the next row, as in the engine.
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

    pub fn air_tile(&self) -> u8 {
        self.tile_of(CellKind::Air).unwrap_or(0)
    }

    pub fn air_colour(&self) -> Attribute {
        self.colour_of(Cell::Tile(self.air_tile()))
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

    /// Like [`Self::kinds_of`], but a cell counts as a floor only if it is nothing else.
    pub fn main_kinds_of(&self, cell: Cell) -> Vec<CellKind> {
        let mut kinds: Vec<_> = self.kinds_of(cell).filter(|&it| it != CellKind::Floor).collect();
        kinds.dedup();
        if kinds.is_empty() { vec![CellKind::Floor] } else { kinds }
    }
}
