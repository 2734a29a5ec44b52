//! A game's rooms as plain values: read from its memory, drawn, written back, and kept as text.
//!
//! The layouts are those of SkoolKit's disassemblies, Geoff Eddy's notes on his engine, and John
//! Elliott's descriptions of JSW128 and JSW64.

mod cavern;
mod check;
mod classes;
mod draw;
mod edits;
mod entity;
mod format;
mod graphics;
mod guardian;
mod items;
mod live;
mod map;
mod map_picture;
mod memory;
mod model;
mod motion;
mod original;
mod read;
mod record;
mod refusal;
mod room;
mod tape;
pub mod text;
mod write;

pub use draw::Drawing;
pub use edits::Edits;
pub use guardian::{
    Animation, Arrow, Guardian, MAX_X, MAX_Y, MOVES_IN_CYCLE, OVERSHOOT, Patrol, Rope, Route,
    SPRITE_SIZE,
};
pub use map::Map;
pub use model::{Kind, Limits, Progress, Start, World};
pub use motion::Pose;
pub use original::Original;
pub use read::GameImage;
pub use refusal::{Part, Refusal, Rigour};
pub use room::{
    Attribute, CELL, COLUMNS, Cell, CellKind, Cells, Conveyor, Drive, HEIGHT, Heading, Item,
    MAX_AIR, NAME_LENGTH, Name, Pixel, Pixels, Portal, ROWS, Ramp, Room, Side, Spot, Sprite,
    SpritePage, StartPosition, Tile, WIDTH,
};
