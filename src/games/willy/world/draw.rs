//! Drawing a room as its game does, colour clash and all.

use super::{
    Arrow, Attribute, CELL, COLUMNS, Cell, Conveyor, Drive, Guardian, HEIGHT, Patrol, Pixel,
    Pixels, Pose, ROWS, Room, Rope, Spot, Sprite, WIDTH, World, format::TileLookup,
};
use crate::{
    systems::spectrum::hardware::Palette,
    video::{Frame, Rgb},
};

/// Items go through magenta, green, cyan and yellow.
const FIRST_ITEM_INK: usize = 3;

#[derive(Clone, Copy, Debug, Default)]
pub struct Drawing<'a> {
    /// How many moves the guardians have made. The game first shows a room after one.
    pub moves: usize,

    /// The items to leave out, as `Progress` has them.
    pub collected: &'a [(u8, Spot)],
}

struct Screen {
    rows: [[u8; COLUMNS]; HEIGHT],
    colours: [[Attribute; COLUMNS]; ROWS],
}

impl Attribute {
    /// Paper, then ink.
    pub fn rgb(self) -> [Rgb; 2] {
        [0, 0xFF].map(|pixels| Palette::SINCLAIR.paper_cell(pixels, self.0, false)[0])
    }
}

impl World {
    /// Draws a room at 256 by 128 pixels. It need not be one of this world's, so a change can be
    /// previewed.
    pub fn draw(&self, number: u8, room: &Room, drawing: &Drawing) -> Frame {
        let mut screen = self.empty_room(number, room);
        if let Some(conveyor) = room.conveyor.filter(|it| it.start.has_room_for(1)) {
            screen.turn(conveyor, drawing.moves.saturating_sub(1));
        }

        for special in self.graphics.specials.iter().filter(|it| it.room == number) {
            let (column, y) = (special.spot.column.into(), usize::from(special.spot.row) * CELL);
            screen.blend(column, y, &special.sprite);
            screen.recolour(column, y, 2, |row| special.colours[row]);
        }
        for guardian in &room.guardians {
            let pose = self.poses(guardian).nth(drawing.moves).expect("poses are endless");
            match (guardian, guardian.sprite()) {
                (_, Some(patrol)) => self.draw_patrol(&mut screen, (number, room), &patrol, pose),
                (Guardian::Rope(rope), _) => self.draw_rope(&mut screen, rope, pose),
                (Guardian::Arrow(arrow), _) => self.draw_arrow(&mut screen, arrow, pose),
                _ => {}
            }
        }
        let mut collected: Vec<_> =
            drawing.collected.iter().filter(|it| it.0 == number).map(|it| it.1).collect();
        for (index, item) in room.items.iter().enumerate().filter(|(_, it)| it.spot.has_room_for(1))
        {
            if let Some(found) = collected.iter().position(|&spot| spot == item.spot) {
                collected.swap_remove(found);
                continue;
            }
            let under = item.colour.unwrap_or(screen.colours.as_flattened()[item.spot.index()]);
            let inks =
                (0..2).map(|next| (FIRST_ITEM_INK + (index + drawing.moves + next) % 4) as u8);
            let ink =
                inks.into_iter().find(|&ink| ink != under.paper()).unwrap_or(Attribute::WHITE);
            screen.put(item.spot, under.with_ink(ink), &room.item_pixels);
        }
        if let Some(portal) = room.portal.filter(|it| it.spot.has_room_for(2)) {
            for (down, across) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                let spot =
                    Spot { row: portal.spot.row + down, column: portal.spot.column + across };
                let rows = &portal.sprite[usize::from(down) * CELL..];
                screen.put(
                    spot,
                    portal.colour,
                    &std::array::from_fn(|y| rows[y].to_be_bytes()[usize::from(across)]),
                );
            }
        }
        screen.frame()
    }

    /// What the engine shows for a cell, which a quirk may make other than its tile's own pixels.
    pub fn pixels_of(&self, room: &Room, cell: Cell) -> Pixels {
        let colour = room.colour_of(cell);
        let tile = match (self.limits.quirks.lookup, cell) {
            (TileLookup::Scan, _) => {
                let bytes = room
                    .tiles
                    .iter()
                    .flat_map(|tile| [tile.colour.0].into_iter().chain(tile.pixels));
                let mut after = bytes.skip_while(|&byte| byte != colour.0).skip(1);
                return std::array::from_fn(|_| after.next().unwrap_or_default());
            }
            (TileLookup::ByTile, Cell::Tile(index)) => room.tiles.get(usize::from(index)),
            _ => room.tiles.iter().find(|tile| tile.colour == colour).or(room.tiles.get(1)),
        };
        tile.map(|it| it.pixels).unwrap_or_default()
    }

    fn empty_room(&self, number: u8, room: &Room) -> Screen {
        let mut screen = Screen { rows: [[0; COLUMNS]; HEIGHT], colours: Default::default() };
        let tiles: Vec<_> =
            (0..room.tiles.len()).map(|it| self.pixels_of(room, Cell::Tile(it as u8))).collect();
        for (index, &cell) in self.cells_with_runs(room).as_flattened().iter().enumerate() {
            let pixels = match cell {
                Cell::Tile(index) => tiles.get(usize::from(index)).copied().unwrap_or_default(),
                Cell::Colour(_) => self.pixels_of(room, cell),
            };
            screen.put(Spot::from_index(index), room.colour_of(cell), &pixels);
        }
        if let Some((_, picture)) = self.graphics.backdrop.as_ref().filter(|it| it.0 == number) {
            for (line, row) in picture.as_chunks().0.iter().enumerate() {
                screen.rows[line % 8 * CELL + line / 8] = *row;
            }
        }
        screen
    }

    fn draw_patrol(
        &self,
        screen: &mut Screen,
        (number, room): (u8, &Room),
        patrol: &Patrol,
        pose: Pose,
    ) {
        let (column, y) = (usize::from(pose.x as u8) / CELL, pose.y as usize % HEIGHT);
        screen.blend(column, y, self.sprite(number, room, patrol.animation.page, pose.frame));
        let (colour, rows) = (patrol.colour, if y % CELL == 0 { 2 } else { 3 });
        if !self.is_manic_miner() {
            let paper = screen.colours[y / CELL][column].0 & 0x38;
            screen.recolour(column, y, rows, |_| Attribute(colour.0 & 0x47 | paper));
        } else if patrol.route.is_sideways() {
            screen.recolour(column, y, 2, |_| colour);
        } else {
            screen.recolour(column, y, 3, |_| Attribute(room.air_colour().0 & !7 | colour.0));
        }
    }

    /// The position of each of the rope's segments, from the top down.
    pub fn rope_segments(&self, rope: &Rope, pose: Pose) -> impl Iterator<Item = Pixel> {
        let lean = pose.frame as i8;
        (0..=rope.length).scan((rope.x, 0_i16), move |(x, y), segment| {
            let index = usize::from(segment.wrapping_add(lean.unsigned_abs()) & 0x7F);
            let (across, down) =
                self.graphics.rope.map_or((0, 6), |it| (it[index], it[index + 128]));
            let pixel = (*x, *y);
            *x = x.wrapping_add(i16::from(across) * if lean < 0 { -1 } else { 1 });
            *y += i16::from(down / 2);
            Some(pixel)
        })
    }

    fn draw_rope(&self, screen: &mut Screen, rope: &Rope, pose: Pose) {
        for (x, y) in self.rope_segments(rope, pose) {
            if let Some(row) = screen.rows.get_mut(y as usize) {
                row[usize::from(x as u8) / CELL] |= 0x80 >> (x & 7);
            }
        }
    }

    fn draw_arrow(&self, screen: &mut Screen, arrow: &Arrow, pose: Pose) {
        let (column, y) = (pose.x as usize / CELL, arrow.y as usize);
        if column < COLUMNS && (1..HEIGHT - 1).contains(&y) {
            let shaft = if self.limits.quirks.guardian_code.is_geoff() { 0x7E } else { 0xFF };
            for (y, pixels) in (y - 1..).zip([arrow.pixels, shaft, arrow.pixels]) {
                screen.rows[y][column] = pixels;
            }
            screen.colours[y / CELL][column].0 |= Attribute::WHITE;
        }
    }
}

impl Screen {
    fn put(&mut self, spot: Spot, colour: Attribute, pixels: &Pixels) {
        let (row, column) = (usize::from(spot.row), usize::from(spot.column));
        self.colours[row][column] = colour;
        for (line, &byte) in self.rows[row * CELL..].iter_mut().zip(pixels) {
            line[column] = byte;
        }
    }

    /// Animates a conveyor. The engine rotates the first and third pixel rows of its first cell in
    /// opposite directions, and copies them along its length.
    fn turn(&mut self, conveyor: Conveyor, moves: usize) {
        let leftwards = (moves % 4 * 2) as u32;
        let shifts = if conveyor.drive == Drive::Left {
            [leftwards, 8 - leftwards]
        } else {
            [8 - leftwards, leftwards]
        };
        let line = |spot: Spot, y: usize| usize::from(spot.row) * CELL + y;
        for (y, shift) in [0, 2].into_iter().zip(shifts).filter(|_| moves > 0) {
            let pixels = self.rows[line(conveyor.start, y)][usize::from(conveyor.start.column)]
                .rotate_left(shift);
            conveyor
                .spots()
                .for_each(|spot| self.rows[line(spot, y)][usize::from(spot.column)] = pixels);
        }
    }

    fn blend(&mut self, column: usize, y: usize, sprite: &Sprite) {
        for (line, pixels) in self.rows.iter_mut().skip(y).zip(sprite) {
            for (byte, pixels) in line.iter_mut().skip(column).zip(pixels.to_be_bytes()) {
                *byte |= pixels;
            }
        }
    }

    fn recolour(
        &mut self,
        column: usize,
        y: usize,
        rows: usize,
        colour: impl Fn(usize) -> Attribute,
    ) {
        for (row, cells) in self.colours.iter_mut().skip(y / CELL).take(rows).enumerate() {
            cells.iter_mut().skip(column).take(2).for_each(|cell| *cell = colour(row));
        }
    }

    fn frame(&self) -> Frame {
        let mut frame = Frame::new(WIDTH, HEIGHT);
        for (y, line) in self.rows.iter().enumerate() {
            let cells = line.iter().zip(self.colours[y / CELL]);
            for (pixels, (&byte, colour)) in
                frame.row_mut(y).as_chunks_mut().0.iter_mut().zip(cells)
            {
                *pixels = Palette::SINCLAIR.paper_cell(byte, colour.0, false);
            }
        }
        frame
    }
}
