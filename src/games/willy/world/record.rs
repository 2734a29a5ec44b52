//! The bytes of one room: the parts that the engines share, each at its own offsets.

use super::{
    Attribute, COLUMNS, Cell, CellKind, Conveyor, Drive, Heading, Kind, Name, Part, Portal, ROWS,
    Ramp, Rigour, Room, Spot, Tile,
    memory::{self, Memory},
    refusal::Outcome,
};
use crate::games::willy::buffers::EMPTY_COLOURS;

/// Jet Set Willy's eight pairs of a class and a byte for its instance.
pub const SPECIFICATIONS: usize = 0xF0;
const CONVEYOR: usize = 0xD6;
const RAMP: usize = 0xDA;
const EXITS: usize = 0xE9;

const TILE_BYTES: usize = 9;
const BORDER_BITS: u8 = 7;

/// JSW64 has its room at this address while it plays, and points into it from here.
const BUFFER: usize = 0x8000;
const GUARDIAN_POINTER: usize = 0xDA;
const PORTAL_SPRITE: usize = 0xEE;
const PORTAL_SPOT: usize = 0xF0;
const PORTAL_COLOUR: usize = 0xF4;
const PORTAL_ROOM: usize = 0xF5;
/// In variants V and X, a nibble for each tile. The others have one list, and three tiles, in bank 7.
const ROOM_KINDS: usize = 0x69;
const GAME_KINDS: u16 = 0xF4FF;
const GAME_KINDS_OF_SIXTEEN: u16 = 0xF519;
const GAME_TILES: u16 = 0xF50F;
const JSW64_KINDS: [(CellKind, Option<Heading>); 11] = [
    (CellKind::Air, None),
    (CellKind::Floor, None),
    (CellKind::Wall, None),
    (CellKind::Nasty, None),
    (CellKind::Ramp, Some(Heading::Left)),
    (CellKind::Ramp, Some(Heading::Right)),
    (CellKind::Conveyor, Some(Heading::Left)),
    (CellKind::Conveyor, Some(Heading::Right)),
    (CellKind::Crumbling, None),
    (CellKind::Trampoline, None),
    (CellKind::Trap, None),
];

#[derive(Clone, Copy)]
pub struct RecordFormat {
    kind: Kind,
    pub size: usize,
    pub name: usize,
    cells: usize,
    /// The bits in a cell. With eight, a cell is stored as its colour rather than as a tile's
    /// index.
    cell_bits: usize,
    tiles: usize,
    own_tiles: usize,
    border: usize,
    item_pixels: usize,
    pub guardians: usize,
    extras: &'static [usize],
}

impl RecordFormat {
    pub fn of(kind: Kind) -> Self {
        let jsw48 = Self {
            kind,
            size: 256,
            name: 0x80,
            cells: 0,
            cell_bits: 2,
            tiles: 0xA0,
            own_tiles: 6,
            border: 0xDE,
            item_pixels: 0xE1,
            guardians: 8,
            extras: &[0xDE, 0xDF, 0xE0, 0xED, 0xEE, 0xEF],
        };
        match kind {
            Kind::Jsw48 | Kind::Jsw128 => jsw48,
            Kind::ManicMiner => Self {
                size: 1024,
                name: 512,
                cell_bits: 8,
                tiles: 544,
                own_tiles: 8,
                border: 627,
                item_pixels: 692,
                extras: &[],
                ..jsw48
            },
            Kind::Jsw64(variant) => {
                let (size, cell_bits, own_tiles, guardians) = match variant {
                    'V' => (512, 3, 8, 13),
                    'W' => (512, 4, 13, 8),
                    'X' => (1024, 3, 8, 13),
                    'Y' => (1024, 4, 13, 8),
                    'Z' => (1024, 8, 13, 8),
                    _ => (1024, 4, 16, 4),
                };
                // The cells end the record, and the tiles end where the name begins.
                let name = 0xB6;
                let (cells, tiles) =
                    (size - ROWS * COLUMNS * cell_bits / 8, name - own_tiles * TILE_BYTES);
                let extras = &[
                    0xDE, 0xDF, 0xE0, 0xD6, 0xD7, 0xD8, 0xD9, 0xDA, 0xDB, 0xDC, 0xDD, 0xED, 0xF9,
                    0xFA, 0xFB, 0xFC, 0xFD, 0xFE, 0xFF,
                ];
                Self { size, name, cells, cell_bits, tiles, own_tiles, guardians, extras, ..jsw48 }
            }
        }
    }

    pub fn paintable_tiles(&self) -> u8 {
        match self.kind {
            Kind::ManicMiner => 8,
            _ => 1 << self.cell_bits.min(4),
        }
    }

    pub fn name_in(&self, record: &[u8]) -> Name {
        Name(array(record, self.name))
    }

    /// Whether the bytes could be a room. Code or graphics would put the conveyor or ramp outside
    /// it.
    pub fn is_plausible(&self, record: &[u8]) -> bool {
        let is_plausible = |at: usize| record[at + 3] == 0 || run_at(record, at).is_some();
        match self.kind {
            Kind::ManicMiner => true,
            Kind::Jsw64(_) => self.guardian_list(record).is_some(),
            _ => is_plausible(CONVEYOR) && is_plausible(RAMP),
        }
    }

    /// Where JSW64's guardians begin, if that is within the record.
    pub fn guardian_list(&self, record: &[u8]) -> Option<usize> {
        usize::from(word(record, GUARDIAN_POINTER)).checked_sub(BUFFER).filter(|&it| it < self.size)
    }

    /// Reads everything but the items, the guardians and the parts that only a cavern has.
    pub fn read(&self, record: &[u8], memory: &Memory) -> Room {
        let tiles = self.read_tiles(record, memory);
        let cell = |index| match (self.cell_bits, self.cell_at(record, index)) {
            (8, colour) => {
                let tile = tiles.iter().position(|tile| tile.colour.0 == colour);
                tile.map_or(Cell::Colour(Attribute(colour)), |index| Cell::Tile(index as u8))
            }
            (_, index) => Cell::Tile(index),
        };
        let run = |at| run_at(record, at).filter(|_| self.kind.overlays_runs());
        let extra = |&at: &usize| record[at] & if at == self.border { !BORDER_BITS } else { 0xFF };
        Room {
            name: self.name_in(record),
            cells: std::array::from_fn(|row| std::array::from_fn(|it| cell(row * COLUMNS + it))),
            conveyor: run(CONVEYOR).map(|(way, start, length)| Conveyor {
                start,
                length,
                drive: Drive::ALL[usize::from(way & 3)],
            }),
            ramp: run(RAMP).map(|(way, foot, length)| Ramp {
                foot,
                length,
                rises: if way & 1 == 0 { Heading::Left } else { Heading::Right },
            }),
            tiles,
            items: Vec::new(),
            item_pixels: array(record, self.item_pixels),
            guardians: Vec::new(),
            exits: (self.kind != Kind::ManicMiner).then(|| array(record, EXITS)),
            border: record[self.border] & BORDER_BITS,
            portal: self.read_portal(record, memory),
            start: None,
            air: None,
            sprites: None,
            extras: self.extras.iter().map(extra).collect(),
        }
    }

    /// Writes only what differs from `old`, to preserve bits that [`Room`] does not represent.
    pub fn write(&self, record: &mut [u8], old: &Room, new: &Room, rigour: Rigour) -> Outcome {
        let engine = self.kind.name();
        put(record, self.name, &new.name.0);
        put(record, self.item_pixels, &new.item_pixels);
        let count = self.extras.len();
        Part::Extras
            .needs(new.extras.len() == count, format!("{engine} has {count} extra bytes"))?;
        for (&at, &byte) in self.extras.iter().zip(&new.extras) {
            record[at] = byte;
        }
        record[self.border] = record[self.border] & !BORDER_BITS | new.border & BORDER_BITS;
        match (old.exits, new.exits) {
            (Some(_), Some(exits)) => put(record, EXITS, &exits),
            (Some(_), None) => return Err(Part::Exits.refusal("a room must have its four exits")),
            (None, exits) => Part::Exits.needs(exits.is_none(), "a cavern has no exits")?,
        }
        self.write_tiles(record, old, new)?;
        self.write_cells(record, new)?;
        if self.kind == Kind::ManicMiner {
            return Ok(());
        }
        Part::Start.needs(new.start.is_none(), "only a cavern has a start of its own")?;
        Part::Air.needs(new.air.is_none(), "only a cavern's air can be set")?;
        Part::Sprites.needs(new.sprites.is_none(), "only a cavern has sprites of its own")?;
        self.write_runs(record, old, new, rigour)?;
        self.write_portal(record, old.portal, new.portal)
    }

    fn cell_at(&self, record: &[u8], index: usize) -> u8 {
        let bits = (index * self.cell_bits..).take(self.cell_bits);
        bits.fold(0, |value, bit| value << 1 | record[self.cells + bit / 8] >> (7 - bit % 8) & 1)
    }

    fn write_cells(&self, record: &mut [u8], room: &Room) -> Outcome {
        for (index, &cell) in room.cells.as_flattened().iter().enumerate() {
            let value =
                self.value_of(room, cell).map_err(|it| Part::Row(index / COLUMNS).refusal(it))?;
            for (place, bit) in (index * self.cell_bits..).take(self.cell_bits).enumerate() {
                let (byte, shift) = (&mut record[self.cells + bit / 8], 7 - bit % 8);
                *byte =
                    *byte & !(1 << shift) | (value >> (self.cell_bits - 1 - place) & 1) << shift;
            }
        }
        Ok(())
    }

    fn value_of(&self, room: &Room, cell: Cell) -> Result<u8, String> {
        let (engine, colour) = (self.kind.name(), room.colour_of(cell));
        let index = match cell {
            Cell::Tile(index) if usize::from(index) < room.tiles.len() => index,
            Cell::Colour(_) if self.cell_bits == 8 => return Ok(colour.0),
            _ => return Err(format!("each cell of {engine} must be one of the room's tiles")),
        };
        let name = room.tiles[usize::from(index)].kind.name();
        if index >= self.paintable_tiles() {
            return Err(format!(
                "a room has one straight {name}, which is not painted cell by cell"
            ));
        } else if self.cell_bits < 8 {
            return Ok(index);
        }
        match room.tiles[..index.into()].iter().find(|tile| tile.colour == colour) {
            None => Ok(colour.0),
            Some(other) => Err(format!(
                "{engine} tells cells apart by colour, and this {name} has the colours of the {}",
                other.kind.name()
            )),
        }
    }

    fn read_tiles(&self, record: &[u8], memory: &Memory) -> Vec<Tile> {
        let shared = if self.own_tiles == 13 { 3 * TILE_BYTES } else { 0 };
        let own = &record[self.tiles..][..self.own_tiles * TILE_BYTES];
        let shared = memory.bytes(memory::in_bank(7, GAME_TILES), shared);
        let tile = |(index, bytes): (usize, &[u8])| {
            let (kind, heading) = self.kind_of_tile(index, record, memory);
            Tile { kind, heading, colour: Attribute(bytes[0]), pixels: array(bytes, 1) }
        };
        own.chunks(TILE_BYTES).chain(shared.chunks(TILE_BYTES)).enumerate().map(tile).collect()
    }

    fn kind_of_tile(
        &self,
        index: usize,
        record: &[u8],
        memory: &Memory,
    ) -> (CellKind, Option<Heading>) {
        use CellKind::{Air, Conveyor, Crumbling, Floor, Nasty, Ramp, Wall};
        let number = match self.kind {
            Kind::ManicMiner => {
                return ([Air, Floor, Crumbling, Wall, Conveyor, Nasty, Nasty, Floor][index], None);
            }
            Kind::Jsw48 | Kind::Jsw128 => {
                return ([Air, Floor, Wall, Nasty, Ramp, Conveyor][index], None);
            }
            Kind::Jsw64('V' | 'X') => record[ROOM_KINDS + index / 2] >> (index % 2 * 4) & 15,
            Kind::Jsw64(variant) => {
                let list = if variant == '[' { GAME_KINDS_OF_SIXTEEN } else { GAME_KINDS };
                memory.bytes(memory::in_bank(7, list), 16)[index]
            }
        };
        *JSW64_KINDS.get(usize::from(number)).unwrap_or(&(Floor, None))
    }

    fn write_tiles(&self, record: &mut [u8], old: &Room, new: &Room) -> Outcome {
        let (engine, count) = (self.kind.name(), old.tiles.len());
        Part::Tile(new.tiles.len().min(count + 1).saturating_sub(1))
            .needs(new.tiles.len() == count, format!("a room of {engine} has {count} tiles"))?;
        for (index, (old, new)) in old.tiles.iter().zip(&new.tiles).enumerate() {
            let part = Part::Tile(index);
            if index >= self.own_tiles {
                part.needs(old == new, "this tile is shared by every room, and is left alone")?;
                continue;
            }
            record[self.tiles + index * TILE_BYTES] = new.colour.0;
            put(record, self.tiles + index * TILE_BYTES + 1, &new.pixels);
            if (old.kind, old.heading) != (new.kind, new.heading) {
                let is_free = matches!(self.kind, Kind::Jsw64('V' | 'X'));
                part.needs(
                    is_free,
                    format!("in {engine} this tile is always {}", old.kind.name()),
                )?;
                let number = JSW64_KINDS.iter().position(|&it| it == (new.kind, new.heading));
                let number = number.ok_or(
                    part.refusal("a ramp or a conveyor needs a heading, and no other tile has one"),
                )?;
                let (byte, shift) = (&mut record[ROOM_KINDS + index / 2], index % 2 * 4);
                *byte = *byte & !(15 << shift) | (number as u8) << shift;
            }
        }
        Ok(())
    }

    fn write_runs(&self, record: &mut [u8], old: &Room, new: &Room, rigour: Rigour) -> Outcome {
        let conveyor = |room: &Room| room.conveyor.map(|it| (it.drive as u8, it.start, it.length));
        let ramp = |room: &Room| room.ramp.map(|it| (it.rises as u8, it.foot, it.length));
        let runs = [
            (
                Part::Conveyor,
                CONVEYOR,
                conveyor(old),
                conveyor(new),
                new.conveyor.map(|it| it.spots().count()),
            ),
            (Part::Ramp, RAMP, ramp(old), ramp(new), new.ramp.map(|it| it.spots().count())),
        ];
        for (part, at, _, run, within) in runs.into_iter().filter(|it| it.2 != it.3) {
            part.needs(
                self.kind.overlays_runs(),
                "JSW64's conveyors and ramps are painted as cells",
            )?;
            let Some((way, spot, length)) = run else {
                record[at + 3] = 0;
                continue;
            };
            let fits = spot.has_room_for(1) && within == Some(length.into());
            part.needs(fits || rigour == Rigour::Lenient, "it would run out of the room")?;
            let [low, high] = spot.colour_address(EMPTY_COLOURS).to_le_bytes();
            put(record, at, &[way, low, high, length]);
        }
        Ok(())
    }

    fn read_portal(&self, record: &[u8], memory: &Memory) -> Option<Portal> {
        let address = word(record, PORTAL_SPRITE);
        (matches!(self.kind, Kind::Jsw64(_)) && address != 0).then_some(())?;
        let within =
            usize::from(address).checked_sub(BUFFER).and_then(|at| record.get(at..at + 32));
        Some(Portal {
            spot: Spot::from_colour_address(word(record, PORTAL_SPOT)),
            colour: Attribute(record[PORTAL_COLOUR]),
            sprite: memory::sprite_from(
                within.unwrap_or(&memory.array::<32>(memory::place(address))),
            ),
            leads_to: Some(record[PORTAL_ROOM]),
        })
    }

    fn write_portal(&self, record: &mut [u8], old: Option<Portal>, new: Option<Portal>) -> Outcome {
        match (old, new) {
            _ if old == new => {}
            (Some(old), Some(new @ Portal { leads_to: Some(room), .. }))
                if old.sprite == new.sprite =>
            {
                Part::Portal
                    .needs(new.spot.has_room_for(2), "the portal must be within the room")?;
                put(record, PORTAL_SPOT, &new.spot.back_addresses());
                (record[PORTAL_COLOUR], record[PORTAL_ROOM]) = (new.colour.0, room);
            }
            _ if self.kind.overlays_runs() => {
                return Err(Part::Portal.refusal("Jet Set Willy has no portals"));
            }
            _ => {
                return Err(Part::Portal
                    .refusal("a portal of JSW64 can only be moved, coloured or led elsewhere"));
            }
        }
        Ok(())
    }
}

/// A direction, an address and a length. A ramp may begin a little below the room.
fn run_at(record: &[u8], at: usize) -> Option<(u8, Spot, u8)> {
    let index = usize::from(word(record, at + 1).checked_sub(EMPTY_COLOURS.start)?);
    let length = record[at + 3];
    (length > 0 && index < 2 * ROWS * COLUMNS)
        .then(|| (record[at], Spot::from_index(index), length))
}

pub fn word(record: &[u8], at: usize) -> u16 {
    u16::from_le_bytes(array(record, at))
}

pub fn array<const N: usize>(record: &[u8], at: usize) -> [u8; N] {
    std::array::from_fn(|index| record[at + index])
}

pub fn put(record: &mut [u8], at: usize, bytes: &[u8]) {
    record[at..at + bytes.len()].copy_from_slice(bytes);
}
