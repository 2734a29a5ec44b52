//! A game's rooms as plain values: read from its memory, drawn, written back, and kept as text.
//!
//! The layouts are those of SkoolKit's disassemblies, Geoff Eddy's notes on his engine, and John
//! Elliott's descriptions of JSW128 and JSW64.

mod cavern;
mod classes;
mod draw;
mod edits;
mod entity;
mod guardian;
mod items;
mod live;
mod map;
mod master;
mod memory;
mod model;
mod motion;
mod poster;
mod read;
mod record;
mod refusal;
mod room;
mod survey;
mod tape;
pub mod text;
mod write;

pub use draw::Drawing;
pub use edits::Edits;
pub use guardian::{Animation, Arrow, Guardian, Patrol, Rope, Route};
pub use map::Map;
pub use master::Master;
pub use model::{Kind, Limits, Progress, Start, World};
pub use motion::Pose;
pub use read::Site;
pub use refusal::{Part, Refusal, Rigour};
pub use room::{
    Attribute, CELL, COLUMNS, Cell, CellKind, Conveyor, Drive, Heading, Item, NAME_LENGTH, Name,
    Pixels, Portal, ROWS, Ramp, Room, Side, Spot, Sprite, SpritePage, Stance, Tile,
};
