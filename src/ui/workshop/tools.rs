//! The editor's tools and their settings.

use crate::games::willy::world::{Room, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Pencil,
    Line,
    Box,
    Fill,
    Items,
    Guardians,
    Sprites,
    Start,
    Portal,
    Room,
}

impl Tool {
    pub const ALL: [Self; 10] = [
        Self::Pencil,
        Self::Line,
        Self::Box,
        Self::Fill,
        Self::Items,
        Self::Guardians,
        Self::Sprites,
        Self::Start,
        Self::Portal,
        Self::Room,
    ];

    /// Its sign, name and key, and what it is for.
    pub fn labels(self) -> [&'static str; 4] {
        match self {
            Self::Pencil => ["✎", "Pencil", "P", "Paint cells freehand"],
            Self::Line => ["╱", "Line", "L", "Paint a straight line of cells"],
            Self::Box => ["■", "Box", "B", "Paint a box of cells"],
            Self::Fill => ["◧", "Fill", "F", "Paint all the like cells that are joined to one"],
            Self::Items => ["✦", "Items", "I", "Place the things that Willy collects"],
            Self::Guardians => ["♞", "Guardians", "G", "Add guardians, and set their paths"],
            Self::Sprites => ["▦", "Sprites", "S", "Draw the pictures of the guardians"],
            Self::Start => ["⚑", "Start", "W", "Set where Willy starts"],
            Self::Portal => ["◘", "Portal", "O", "Move and draw the way out"],
            Self::Room => {
                ["⌂", "Room", "R", "Its name, exits and border; copy, clear or restore it"]
            }
        }
    }

    pub fn paints(self) -> bool {
        matches!(self, Self::Pencil | Self::Line | Self::Box | Self::Fill)
    }

    pub fn applies_to(self, room: &Room) -> bool {
        self != Self::Portal || room.portal.is_some()
    }
}

/// The editor's settings, which are kept while the workshop is closed.
#[derive(Clone, Debug)]
pub struct ToolState {
    /// The room being edited.
    pub(super) room: u8,
    pub(super) tool: Tool,
    /// The tile that is painted with.
    pub(super) brush: u8,
    /// The sprite being drawn. With no page, it is one of the room's own.
    pub(super) page: Option<u8>,
    pub(super) frame: u8,
    pub(super) shows_grid: bool,
    pub(super) shows_motion: bool,
    pub(super) shows_reach: bool,
    pub(super) copied_room: Option<Box<Room>>,
    pub(super) copied_sprite: Option<crate::games::willy::edit::Bitmap>,
}

impl Default for ToolState {
    fn default() -> Self {
        Self {
            room: u8::MAX,
            tool: Tool::Pencil,
            brush: 1,
            page: None,
            frame: 0,
            shows_grid: true,
            shows_motion: true,
            shows_reach: false,
            copied_room: None,
            copied_sprite: None,
        }
    }
}

impl ToolState {
    /// Resets any setting that does not apply to this room.
    pub(super) fn fit_to(&mut self, world: &World, room: &Room) {
        if !self.tool.applies_to(room) {
            self.tool = Tool::Pencil;
        }
        self.brush = self.brush.min(room.tiles.len().saturating_sub(1) as u8);
        let first = world.sprites.keys().next().copied().filter(|_| room.sprites.is_none());
        self.page = self.page.filter(|page| world.sprites.contains_key(page)).or(first);
    }
}
