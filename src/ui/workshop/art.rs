//! Drawing and colouring a cell, an item, a portal or a sprite.

use std::rc::Rc;

use super::{
    Workshop,
    action::Action,
    controls::{Control, Group},
    sheet::{self, ControlSpec, Sheet},
    tools::Tool,
};
use crate::{
    games::willy::{
        edit::{Art, Bitmap, Change, Transform},
        world::{Attribute, Heading, Spot, Sprite},
    },
    ui::{
        Area,
        paint::{Rect, Scene},
        theme::*,
    },
    video::{Frame, Rgb},
};

/// The paper and ink for a picture that has no colours of its own.
pub const PLAIN: [Rgb; 2] = [0, CREAM];
/// The side of the grid of pixels in a panel, and the width of what goes with it.
const GRID: f32 = 160.0;
const COLOURS: f32 = 248.0;

/// Stands for Willy in a game whose own sprite of him has not been found.
const FIGURE: Sprite = [
    0x1E00, 0x1E00, 0x7F80, 0x1A00, 0x1F00, 0x1E00, 0x0C00, 0x3F00, 0x7F80, 0x5E80, 0x1E00, 0x1E00,
    0x1200, 0x1200, 0x1200, 0x1B00,
];

pub fn picture(bitmap: &Bitmap, colours: [Rgb; 2]) -> Rc<Frame> {
    let mut frame = Frame::new(bitmap.side.into(), bitmap.side.into());
    for (pixel, spot) in frame.pixels_mut().iter_mut().zip(bitmap.spots()) {
        *pixel = colours[usize::from(bitmap.has(spot))];
    }
    Rc::new(frame)
}

/// Draws only the bitmap's ink.
pub fn silhouette(scene: &mut Scene, rect: Rect, bitmap: &Bitmap, colour: Rgb) {
    let side = rect.width / f32::from(bitmap.side);
    for Spot { row, column } in bitmap.spots().filter(|&spot| bitmap.has(spot)) {
        let (x, y) = (rect.x + f32::from(column) * side, rect.y + f32::from(row) * side);
        scene.fill(Rect::new(x, y, side, side), 0.0, colour);
    }
}

/// Draws a picture in the middle of `room`, at a whole scale if it fits.
pub fn thumbnail(scene: &mut Scene, room: Rect, picture: &Rc<Frame>) {
    let (room, pixels) = (scene.area(room), picture.width());
    let limit = room.width().min(room.height());
    let side = if limit < pixels { limit } else { limit / pixels * pixels } as i32;
    let (left, top) = ((room.left + room.right - side) / 2, (room.top + room.bottom - side) / 2);
    scene.picture(scene.rect(Area { left, top, right: left + side, bottom: top + side }), picture);
}

pub fn grid_lines(scene: &mut Scene, control: &Control, opacity: u8) {
    let area = control.area;
    for column in 1..control.grid.0 {
        let left = control.area_of(Spot { row: 0, column }).left;
        scene.tint(scene.rect(Area { left, right: left + 1, ..area }), 0.0, SAGE, opacity);
    }
    for row in 1..control.grid.1 {
        let top = control.area_of(Spot { row, column: 0 }).top;
        scene.tint(scene.rect(Area { top, bottom: top + 1, ..area }), 0.0, SAGE, opacity);
    }
}

impl Sheet<'_> {
    /// The machine's eight colours, after a label.
    pub fn colours(
        &mut self,
        mut row: Rect,
        label: &str,
        (present, is_bright): (u8, bool),
        change: impl Fn(u8) -> Change,
    ) {
        self.scene.text(row.cut_left(52.0), label, SMALL);
        let width = row.width / 8.0;
        for (colour, name) in (0..).zip(Attribute::COLOUR_NAMES) {
            let rect = row.cut_left(width);
            let is_pointed =
                self.place(rect, Action::Change(change(colour)).about(format!("{label}: {name}")));
            let [_, rgb] =
                Attribute(if is_bright { Attribute::BRIGHT } else { 0 }).with_ink(colour).rgb();
            self.scene.fill(rect.inset(3.0, 3.0), 4.0, rgb);
            if colour == present || is_pointed {
                self.scene.outline(rect, 6.0, 2.0, if colour == present { ORANGE } else { MOSS });
            }
        }
    }
}

/// A switch for one bit of a colour.
pub fn switch(
    colour: Attribute,
    bit: u8,
    change: impl Fn(Attribute) -> Change,
) -> (&'static str, ControlSpec) {
    let (label, about) = match bit {
        Attribute::BRIGHT => ("Bright", "Make the colours brighter"),
        _ => ("Flash", "Swap the ink and the paper, over and over"),
    };
    (label, Action::Change(change(Attribute(colour.0 ^ bit))).about(about).on(colour.0 & bit != 0))
}

impl Workshop {
    /// The picture that the selected tool edits.
    pub(super) fn art(&self) -> Option<Art> {
        match self.tools.tool {
            tool if tool.paints() => Some(Art::Tile(self.tools.brush)),
            Tool::Items => Some(Art::Item),
            Tool::Portal => Some(Art::Portal),
            Tool::Sprites => Some(Art::Sprite { page: self.tools.page, frame: self.tools.frame }),
            _ => None,
        }
    }

    pub(super) fn willys_figure(&self, faces: Heading) -> Bitmap {
        let world = self.world();
        let page = world.limits.willy_page.and_then(|page| world.sprites.get(&page));
        let figure = Bitmap::from(page.map_or(FIGURE, |frames| frames[0]));
        if faces == Heading::Left { figure.after(Transform::Mirror) } else { figure }
    }

    pub(super) fn picture_of(&self, art: Art) -> Rc<Frame> {
        let colours = art.colour(self.world(), self.room()).map_or(PLAIN, Attribute::rgb);
        picture(&art.bitmap(self.world(), self.room()), colours)
    }

    pub(super) fn draw_pixels(&self, sheet: &mut Sheet, rect: Rect, art: Art) {
        let picture = self.picture_of(art);
        let (area, side) = (sheet.scene.area(rect), picture.width() as u8);
        let spec = Action::Pixels(art).about(if side == 8 { "Draw its pixels" } else { "" });
        let control = sheet.grid(area, (side, side), spec);
        sheet.scene.outline(rect.inset(-2.0, -2.0), 3.0, 2.0, RIM);
        sheet.scene.picture(rect, &picture);
        grid_lines(sheet.scene, &control, 60);
        if area.contains(self.pointer) {
            let pixel = sheet.scene.rect(control.area_of(control.spot_at(self.pointer)));
            sheet.scene.outline(pixel, 0.0, 2.0, ORANGE);
        }
    }

    /// Draws the editors for a picture's pixels and colours, on the right of the panel.
    pub(super) fn draw_art(&self, sheet: &mut Sheet, panel: Rect, art: Art) {
        let mut panel = panel;
        let mut column = panel.cut_right(COLOURS);
        panel.cut_right(14.0);
        sheet.group = Group::Details;
        self.draw_pixels(sheet, panel.cut_right(GRID), art);
        sheet.group = Group::Colours;
        let mut row = || sheet::row(&mut column);
        if let Some(colour) = art.colour(self.world(), self.room()) {
            let (to, is_bright) = (|colour| Change::Colour(art, colour), colour.is_bright());
            sheet.colours(row(), "Ink", (colour.ink(), is_bright), |ink| to(colour.with_ink(ink)));
            sheet.colours(row(), "Paper", (colour.paper(), is_bright), |paper| {
                to(colour.with_paper(paper))
            });
            let switches = [Attribute::BRIGHT, Attribute::FLASH].map(|bit| switch(colour, bit, to));
            sheet.buttons(row(), switches.into());
        }
        self.draw_transforms(sheet, [row(), row()], art);
    }

    /// The part of the panel that [`Self::draw_art`] leaves free.
    pub(super) fn beside_art(mut panel: Rect) -> Rect {
        panel.cut_left(panel.width - COLOURS - GRID - 30.0)
    }

    pub(super) fn draw_transforms(&self, sheet: &mut Sheet, rows: [Rect; 2], art: Art) {
        let bitmap = art.bitmap(self.world(), self.room());
        let button = |(label, transform, about): (&'static str, Transform, &str)| {
            (label, Action::Change(Change::Bitmap(art, bitmap.after(transform))).about(about))
        };
        let rolls = [
            ("←", Transform::Roll(-1, 0), "Move its pixels left"),
            ("→", Transform::Roll(1, 0), "Move its pixels right"),
            ("↑", Transform::Roll(0, -1), "Move its pixels up"),
            ("↓", Transform::Roll(0, 1), "Move its pixels down"),
        ];
        let others = [
            ("Mirror", Transform::Mirror, "Swap its left and right"),
            ("Flip", Transform::Flip, "Turn it upside down"),
            ("Invert", Transform::Invert, "Swap its ink and paper"),
            ("Wipe", Transform::Clear, "Rub out all of its pixels"),
        ];
        sheet.buttons(rows[0], rolls.map(button).into());
        sheet.buttons(rows[1], others.map(button).into());
    }
}
