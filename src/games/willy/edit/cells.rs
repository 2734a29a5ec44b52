//! Painting cells, and laying conveyors and ramps.

use anyhow::{Result, bail, ensure};

use crate::games::willy::world::{
    Attribute, COLUMNS, Cell, CellKind, Cells, Conveyor, Drive, Heading, ROWS, Ramp, Room, Spot,
    Tile, World,
};

/// The cells that one stroke covers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Straight lines from each cell to the next.
    Polyline(Vec<Spot>),
    Box(Spot, Spot),
    Frame(Spot, Spot),
    /// A flood fill from this cell.
    Fill(Spot),
}

/// The cells on straight lines from each of these to the next.
pub fn polyline(spots: &[Spot]) -> impl Iterator<Item = Spot> {
    spots.windows(2).flat_map(|pair| line(pair[0], pair[1])).chain(spots.first().copied())
}

/// Both ends are included.
fn line(from: Spot, to: Spot) -> impl Iterator<Item = Spot> {
    let steps = from.row.abs_diff(to.row).max(from.column.abs_diff(to.column));
    (0..=steps).map(move |step| {
        let share = f32::from(step) / f32::from(steps.max(1));
        let between = |a: u8, b: u8| (f32::from(a) * (1.0 - share) + f32::from(b) * share).round();
        Spot { row: between(from.row, to.row) as u8, column: between(from.column, to.column) as u8 }
    })
}

impl Shape {
    fn ends(&self) -> Option<(Spot, Spot)> {
        match *self {
            Self::Polyline(ref spots) => spots.first().copied().zip(spots.last().copied()),
            Self::Box(from, to) | Self::Frame(from, to) => Some((from, to)),
            Self::Fill(_) => None,
        }
    }

    fn spots(&self, cells: &[Cell]) -> Vec<Spot> {
        match *self {
            Self::Polyline(ref spots) => polyline(spots).collect(),
            Self::Box(a, b) | Self::Frame(a, b) => {
                let is_between = |it: u8, a: u8, b: u8| (a.min(b)..=a.max(b)).contains(&it);
                let is_covered = |&Spot { row, column }: &Spot| {
                    let is_edge =
                        [a.row, b.row].contains(&row) || [a.column, b.column].contains(&column);
                    is_between(row, a.row, b.row)
                        && is_between(column, a.column, b.column)
                        && (is_edge || matches!(self, Self::Box(..)))
                };
                Spot::all().filter(is_covered).collect()
            }
            Self::Fill(start) => flood(cells, start),
        }
    }
}

fn flood(cells: &[Cell], start: Spot) -> Vec<Spot> {
    let (mut found, mut seen) = (vec![start], Cells::from_iter([start]));
    let mut next = 0;
    while let Some(&Spot { row, column }) = found.get(next) {
        next += 1;
        for (down, across) in [(0, 1), (0, -1), (1, 0), (-1, 0)] {
            let (row, column) = (row.wrapping_add_signed(down), column.wrapping_add_signed(across));
            let spot = Spot { row, column };
            if spot.has_room_for(1)
                && cells[spot.index()] == cells[start.index()]
                && !seen.contains(spot)
            {
                seen.insert(spot);
                found.push(spot);
            }
        }
    }
    found
}

pub(super) fn paint(world: &World, room: &mut Room, tile: u8, shape: &Shape) -> Result<()> {
    ensure!(usize::from(tile) < room.tiles.len(), "this room has no such cell");
    let look = tile_to_paint(world, room, tile);
    room.tiles[usize::from(tile)] = look;
    if world.is_run(tile) {
        return lay(room, look.kind, shape);
    }
    let spots = shape.spots(world.cells_with_runs(room).as_flattened());
    for spot in &spots {
        room.cells.as_flattened_mut()[spot.index()] = Cell::Tile(tile);
    }
    if world.limits.kind.overlays_runs() {
        trim_runs(room, &spots);
    } else {
        follow_conveyor(room, look.kind, &spots);
    }
    Ok(())
}

impl World {
    /// Whether a room has only one straight run of this tile.
    pub fn is_run(&self, tile: u8) -> bool {
        tile >= self.limits.paintable_tiles
    }

    pub(super) fn uses_tile(&self, room: &Room, tile: u8) -> bool {
        self.cells_with_runs(room).as_flattened().contains(&Cell::Tile(tile))
    }
}

/// Replaces the room's conveyor or ramp. A conveyor moves in the direction of the stroke, and a
/// ramp keeps to 45 degrees.
fn lay(room: &mut Room, kind: CellKind, shape: &Shape) -> Result<()> {
    let Some((from, to)) = shape.ends() else {
        bail!("a room has one straight {}: draw it as a line", kind.name());
    };
    let across = from.column.abs_diff(to.column);
    if kind == CellKind::Conveyor {
        let start = Spot { column: from.column.min(to.column), ..from };
        let drive = if to.column > from.column { Drive::Right } else { Drive::Left };
        room.conveyor = Some(Conveyor { start, length: across + 1, drive });
        return Ok(());
    }
    let (is_down, is_right) = (to.row > from.row, to.column >= from.column);
    let rise = across.min(if is_down { ROWS as u8 - 1 - from.row } else { from.row });
    let column = if is_right { from.column + rise } else { from.column - rise };
    let foot = if is_down { Spot { row: from.row + rise, column } } else { from };
    let rises = if is_down == is_right { Heading::Left } else { Heading::Right };
    room.ramp = Some(Ramp { foot, length: rise + 1, rises });
    Ok(())
}

/// The first cell and the length of the longest stretch of `run` that is to be kept.
fn longest(run: &[Spot], keeps: impl Fn(&Spot) -> bool) -> Option<(Spot, u8)> {
    let stretch = run.split(|spot| !keeps(spot)).max_by_key(|stretch| stretch.len())?;
    Some((*stretch.first()?, stretch.len() as u8))
}

/// A conveyor or ramp cannot have a gap, so one that is painted over keeps its longest part.
fn trim_runs(room: &mut Room, painted: &[Spot]) {
    let keeps = |spot: &Spot| !painted.contains(spot);
    if let Some(conveyor) = room.conveyor.filter(|it| !it.spots().all(|spot| keeps(&spot))) {
        let left = longest(&conveyor.spots().collect::<Vec<_>>(), keeps);
        room.conveyor = left.map(|(start, length)| Conveyor { start, length, ..conveyor });
    }
    if let Some(ramp) = room.ramp.filter(|it| !it.spots().all(|spot| keeps(&spot))) {
        let left = longest(&ramp.spots().collect::<Vec<_>>(), keeps);
        room.ramp = left.map(|(foot, length)| Ramp { foot, length, ..ramp });
    }
}

/// In engines whose conveyors are ordinary cells, only one stretch is animated. This picks the
/// longest.
fn follow_conveyor(room: &mut Room, painted: CellKind, spots: &[Spot]) {
    let is_touched = room.conveyor.is_some_and(|it| it.spots().any(|spot| spots.contains(&spot)));
    if painted != CellKind::Conveyor && !is_touched {
        return;
    }
    let carries = |spot: &Spot| {
        room.kinds_of(room.cells.as_flattened()[spot.index()]).any(|it| it == CellKind::Conveyor)
    };
    let all: Vec<Spot> = Spot::all().collect();
    let best = all.chunks(COLUMNS).filter_map(|row| longest(row, carries)).max_by_key(|it| it.1);
    let drive = room.conveyor.map_or(Drive::Left, |it| it.drive);
    room.conveyor = best.map(|(start, length)| Conveyor { start, length, drive });
}

/// The tile as it will be painted. Games leave unused tiles blank, so a blank and unused tile gets
/// a default pattern, in colours that no other tile has.
pub fn tile_to_paint(world: &World, room: &Room, index: u8) -> Tile {
    let tile = room.tiles[usize::from(index)];
    let (pixels, ink) = match tile.kind {
        _ if tile.pixels != [0; 8] || world.uses_tile(room, index) => return tile,
        CellKind::Air => return tile,
        CellKind::Wall => ([0xEF, 0xEF, 0xEF, 0x00, 0xFE, 0xFE, 0xFE, 0x00], 2),
        CellKind::Nasty | CellKind::Trap => ([0x10, 0x92, 0x54, 0x38, 0xFE, 0x38, 0x54, 0x92], 3),
        CellKind::Ramp => ([0x18, 0x3C, 0x7E, 0xFF, 0x81, 0x42, 0x24, 0x18], 7),
        CellKind::Conveyor => ([0xEE, 0x00, 0xEE, 0x00, 0x66, 0x99, 0x66, 0x00], 5),
        CellKind::Crumbling => ([0xFF, 0xB5, 0x4A, 0xA4, 0x11, 0x40, 0x04, 0x00], 6),
        CellKind::Floor | CellKind::Trampoline => ([0xFF, 0xFF, 0xAA, 0x44, 0, 0, 0, 0], 4),
    };
    let air = room.air_colour();
    let colours = (0..16).map(|step| Attribute(air.0 ^ ((step & 8) << 3)).with_ink(ink + step));
    let mut free = colours.filter(|&colour| {
        colour.ink() != colour.paper() && room.tiles.iter().all(|other| other.colour != colour)
    });
    Tile { pixels, colour: free.next().unwrap_or(tile.colour), ..tile }
}

/// Names every kind that the engine takes the cell for.
pub fn cell_name(room: &Room, cell: Cell) -> String {
    room.main_kinds_of(cell).into_iter().map(CellKind::name).collect::<Vec<_>>().join(" + ")
}

pub fn tile_name(tile: &Tile) -> String {
    let way = match tile.heading {
        Some(Heading::Left) => " ←",
        Some(Heading::Right) => " →",
        None => "",
    };
    format!("{}{way}", tile.kind.name())
}

/// What a tile does to Willy, and how it is painted.
pub fn brush_note(world: &World, tile: u8, kind: CellKind) -> &'static str {
    match kind {
        CellKind::Air => "Willy passes through air.",
        CellKind::Floor => "Willy stands on a floor, and jumps up through it.",
        CellKind::Wall => "Nothing gets through a wall.",
        CellKind::Nasty => "A nasty kills Willy at a touch.",
        CellKind::Ramp if world.is_run(tile) => "A room has one ramp. Drag from end to end.",
        CellKind::Ramp => "Willy walks up and down a ramp.",
        CellKind::Conveyor if world.is_run(tile) => {
            "A room has one conveyor. Drag the way that it carries."
        }
        CellKind::Conveyor => "It carries Willy along. Only the longest is seen to move.",
        CellKind::Crumbling => "It gives way while Willy stands on it.",
        CellKind::Trampoline => "It throws Willy into the air.",
        CellKind::Trap => "It drops Willy into the room below.",
    }
}
