//! The whole map as one picture.

use super::{CELL, Drawing, HEIGHT, Name, Side, Spot, WIDTH, World, format::ROM_FONT};
use crate::{
    systems::spectrum::DEFAULT_MODEL,
    video::{Frame, Rgb},
};

/// Between rooms, and round the edge.
const GAP: usize = 32;
const PITCH: (usize, usize) = (WIDTH + GAP, HEIGHT + CELL + GAP);
const BACKGROUND: Rgb = 0x24242C;
const NAME: Rgb = 0xFFFF00;
const NUMBER: Rgb = 0x9090A0;
const WAY: Rgb = 0x60C060;
const DETOUR: Rgb = 0xFFA040;
/// Half the breadth of an arrowhead.
const HEAD: i32 = 6;

impl World {
    /// An arrow marks each exit. One that does not lead to the neighbour is labelled with its
    /// destination.
    pub fn map_picture(&self, collected: &[(u8, Spot)]) -> Frame {
        let map = self.map();
        let mut frame = Frame::new(map.columns * PITCH.0 + GAP, map.rows * PITCH.1 + GAP);
        frame.pixels_mut().fill(BACKGROUND);
        let digits = &DEFAULT_MODEL.built_in_rom().unwrap_or_default()[usize::from(ROM_FONT)..];
        let corner = |number: u8| {
            (map.places[&number].0 * PITCH.0 + GAP, map.places[&number].1 * PITCH.1 + GAP)
        };
        for (&number, room) in &self.rooms {
            let (left, top) = corner(number);
            let picture = self.draw(number, room, &Drawing { moves: 0, collected });
            for (y, row) in
                picture.pixels().chunks(WIDTH).chain([&[0; WIDTH][..]; CELL]).enumerate()
            {
                frame.row_mut(top + y)[left..][..WIDTH].copy_from_slice(row);
            }
            let name =
                room.name.0.map(|code| if Name::character(code).is_some() { code } else { b' ' });
            print(&mut frame, &self.graphics.font, &name, (left, top + HEIGHT), NAME);
            print(
                &mut frame,
                digits,
                number.to_string().as_bytes(),
                (left, top - CELL - 1),
                NUMBER,
            );
        }
        for &link in &map.links {
            let (left, top) = corner(link.from);
            // Opposite ways are set apart, so that both show between two rooms.
            let (base, label) = match link.side {
                Side::Left => ((left - 4, top + 44), (left - 26, top + 54)),
                Side::Right => ((left + WIDTH + 3, top + 80), (left + WIDTH + 2, top + 90)),
                Side::Up => ((left + 96, top - 4), (left + 106, top - 11)),
                Side::Down => {
                    ((left + 152, top + HEIGHT + CELL + 3), (left + 162, top + HEIGHT + CELL + 3))
                }
            };
            let gap = map.gap(link);
            let colour = if gap.is_some() { WAY } else { DETOUR };
            let pitch = if link.side >= Side::Up { PITCH.1 } else { PITCH.0 };
            arrow(&mut frame, base, link.side, (gap.unwrap_or(0) * pitch) as i32, colour);
            if gap.is_none() {
                let number = if link.side == Side::Left {
                    format!("{:>3}", link.to)
                } else {
                    link.to.to_string()
                };
                print(&mut frame, digits, number.as_bytes(), label, DETOUR);
            }
        }
        frame
    }
}

fn print(frame: &mut Frame, font: &[u8], codes: &[u8], (left, top): (usize, usize), colour: Rgb) {
    for (index, &code) in codes.iter().enumerate() {
        for (y, row) in font[usize::from(code) * CELL..][..CELL].iter().enumerate() {
            for x in (0..CELL).filter(|x| row << x & 0x80 != 0) {
                frame.row_mut(top + y)[left + index * CELL + x] = colour;
            }
        }
    }
}

fn arrow(frame: &mut Frame, (x, y): (usize, usize), side: Side, shaft: i32, colour: Rgb) {
    let (across, down) = side.step();
    for along in 0..=shaft + HEAD {
        let breadth = if along < shaft { 1 } else { shaft + HEAD - along };
        for aside in -breadth..=breadth {
            let (x, y) = (
                x as i32 + along * across + aside * down,
                y as i32 + along * down + aside * across,
            );
            frame.row_mut(y as usize)[x as usize] = colour;
        }
    }
}
