//! Mistakes that an engine can hold, but that spoil a room.

use crate::games::willy::world::{
    Attribute, CELL, COLUMNS, Guardian, MOVES_IN_CYCLE, Pixels, Pose, ROWS, Room, Route, Sprite,
    World,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The index of the guardian that causes it.
    pub guardian: Option<usize>,
    pub text: String,
}

/// A sprite at one moment. The engines draw it from the edge of a cell.
#[derive(Clone, Copy)]
struct PlacedSprite<'a> {
    column: i16,
    y: i16,
    sprite: &'a Sprite,
}

impl PlacedSprite<'_> {
    fn touches(self, other: Self) -> bool {
        let (across, down) = (other.column - self.column, other.y - self.y);
        let overlaps = |(y, &row): (i16, &u16)| {
            let theirs = usize::try_from(y - down).ok().and_then(|y| other.sprite.get(y));
            (u32::from(row) << 8) & (u32::from(*theirs.unwrap_or(&0)) << (8 - 8 * across)) != 0
        };
        across.abs() < 2 && down.abs() < 16 && (0..).zip(self.sprite).any(overlaps)
    }

    fn touches_ink(self, cells: &[[Pixels; COLUMNS]; ROWS]) -> bool {
        let ink = |column: i16, y: i16| {
            let row = cells.get(usize::try_from(y).ok()? / CELL)?;
            Some(row.get(usize::try_from(column).ok()?)?[y as usize % CELL])
        };
        (self.y..).zip(self.sprite).any(|(y, row)| {
            row & u16::from_be_bytes([0, 1].map(|half| ink(self.column + half, y).unwrap_or(0)))
                != 0
        })
    }
}

impl World {
    /// The first fault in the room. The engines assume that any ink a guardian touches is Willy,
    /// and so is any white cell that an arrow or an item touches.
    pub fn fault(&self, number: u8, room: &Room) -> Option<Fault> {
        let cells_with_runs = self.cells_with_runs(room);
        let pixels = cells_with_runs.map(|row| row.map(|cell| self.pixels_of(room, cell)));
        let is_white = |cell| room.colour_of(cell).ink() == Attribute::WHITE;
        let air = room.air_colour();
        let paths: Vec<_> =
            room.guardians.iter().map(|it| self.placed_sprites(number, room, it)).collect();
        let of_guardian = |(index, guardian): (usize, &Guardian)| {
            let path = &paths[index];
            let meets =
                |other: &Vec<PlacedSprite>| path.iter().zip(other).any(|(a, &b)| a.touches(b));
            let text = match *guardian {
                Guardian::Rope(_) if air.ink() == air.paper() => {
                    "The rope cannot be seen: it is drawn in the ink of the air".into()
                }
                Guardian::Arrow(arrow) => {
                    let (row, line) = (arrow.y as usize / CELL % ROWS, arrow.y as usize % CELL);
                    let mut cells = cells_with_runs[row].iter().zip(pixels[row]);
                    cells.any(|(&cell, pixels)| is_white(cell) && pixels[line] != 0).then(|| {
                        "The arrow flies into white scenery, and the engine kills Willy for that"
                            .to_owned()
                    })?
                }
                _ => {
                    let what = match paths[..index].iter().position(meets) {
                        _ if path.iter().any(|it| it.touches_ink(&pixels)) => "the scenery".into(),
                        other => format!("guardian {}", other? + 1),
                    };
                    format!(
                        "Guardian {} runs into {what}, and the engine kills Willy for that",
                        index + 1
                    )
                }
            };
            Some(Fault { guardian: Some(index), text })
        };
        room.guardians.iter().enumerate().find_map(of_guardian).or_else(|| {
            let mut under = room
                .items
                .iter()
                .filter_map(|it| cells_with_runs.as_flattened().get(it.spot.index()));
            let text = "An item lies on white ink, so it is collected as soon as Willy comes in";
            (!self.is_manic_miner() && under.any(|&cell| is_white(cell)))
                .then(|| Fault { guardian: None, text: text.into() })
        })
    }

    /// The guardian's sprite after each move. Empty for Skylabs, which are meant to hit things.
    fn placed_sprites<'a>(
        &'a self,
        number: u8,
        room: &'a Room,
        guardian: &Guardian,
    ) -> Vec<PlacedSprite<'a>> {
        let Guardian::Patrol(patrol) = guardian else { return Vec::new() };
        let placed = |Pose { x, y, frame, .. }| PlacedSprite {
            column: x / CELL as i16,
            y,
            sprite: self.sprite(number, room, patrol.animation.page, frame),
        };
        let moves = if patrol.route == Route::Falling { 0 } else { MOVES_IN_CYCLE };
        self.poses(guardian).skip(1).take(moves).map(placed).collect()
    }
}
