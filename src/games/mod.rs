//! What is known about particular games, and the help that can be given with them.

pub mod willy;

use willy::{
    Track,
    reach::{Findings, ReachError},
    world::{CellKind, Cells},
};

/// What the menus need to know about the running game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameStatus {
    pub engine: &'static str,
    /// Whether it is waiting at its copy-protection screen.
    pub asks_for_code: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Room {
    pub number: u8,
    pub name: String,
}

/// A pixel of the machine's picture, as x and y.
pub type Point = (u16, u16);

/// Training aids, to be drawn over the picture.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Overlay {
    /// The top left of the room. `None` while the screen shows no room, or no aid is on.
    pub origin: Option<Point>,
    /// Whether the room's cells are shown as a chessboard.
    pub grid: bool,
    pub room: Option<u8>,
    pub arc: Option<JumpArc>,
    /// The room's cells, grouped by kind.
    pub cells: Option<Vec<(CellKind, Cells)>>,
    pub tracks: Option<Vec<Track>>,
    pub reach: Option<Result<Findings, ReachError>>,
}

/// Where Willy's feet would go, with a point for each move of the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JumpArc {
    pub points: Vec<Point>,
    pub is_fatal: bool,
}
