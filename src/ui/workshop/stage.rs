//! The room being edited, with the edges of its neighbours and the selected tool's marks.

use super::{
    Workshop,
    action::Action,
    art,
    controls::{Control, Group},
    drag::Gesture,
    sheet::{CAPTION, LABEL, Sheet},
    tools::Tool,
};
use crate::{
    games::willy::{
        edit::{self, Art, Handle},
        world::{COLUMNS, Guardian, HEIGHT, Heading, ROWS, Side, WIDTH},
    },
    ui::{
        Area,
        aids::{self, Canvas},
        paint::{Align, Rect, Scene},
        theme::*,
    },
    video::Rgb,
};

/// The least that shows of each neighbour, in its own pixels.
const MIN_NEIGHBOUR_SHOWN: i32 = 3;
/// Between the room and its neighbours, in layout units.
const GAP: f32 = 3.0;

/// An outline that shows on any colour.
pub fn ring(scene: &mut Scene, rect: Rect, colour: Rgb) {
    scene.outline(rect.inset(-3.0, -3.0), 5.0, 4.0, NIGHT);
    scene.outline(rect.inset(-2.0, -2.0), 4.0, 2.0, colour);
}

/// A word or a number on the top left corner of something.
fn tag(scene: &mut Scene, on: Rect, text: &str, colour: Rgb) {
    let style = CAPTION.bold().coloured(NIGHT).aligned(Align::Centre);
    let rect = Rect::new(on.x - 3.0, on.y - 18.0, scene.measure(text, style) + 10.0, 17.0);
    scene.fill(rect, 5.0, colour);
    scene.text(rect, text, style);
}

impl Workshop {
    pub(super) fn draw_stage(&self, sheet: &mut Sheet, stage: Rect) {
        let whole = sheet.scene.area(stage);
        let (width, height) = (whole.width() as i32, whole.height() as i32);
        let (across, down) = (WIDTH as i32, HEIGHT as i32);
        let scale = (width / (across + 2 * MIN_NEIGHBOUR_SHOWN))
            .min(height / (down + 2 * MIN_NEIGHBOUR_SHOWN))
            .max(1);
        let left = whole.left + (width - across * scale) / 2;
        let top = whole.top + (height - down * scale) / 2;
        let area = Area { left, top, right: left + across * scale, bottom: top + down * scale };
        let canvas = Canvas(sheet.scene.rect(area));
        sheet.group = Group::Neighbours;
        Side::ALL.into_iter().for_each(|side| self.draw_neighbour(sheet, stage, canvas.0, side));
        sheet.group = Group::Stage;
        let control = sheet.grid(area, (COLUMNS as u8, ROWS as u8), Action::Room.about(""));

        let scene = &mut *sheet.scene;
        scene.outline(canvas.0.inset(-2.0, -2.0), 3.0, 2.0, RIM);
        scene.picture(canvas.0, &self.picture);
        if self.tools.shows_grid {
            art::grid_lines(scene, &control, 26);
        }
        if let Some((reach, _)) = self.reach.as_ref().filter(|_| self.draft.is_none()) {
            aids::reach(scene, canvas, &reach.findings());
        }
        self.draw_willy(scene, canvas);
        match self.tools.tool {
            Tool::Guardians => self.draw_paths(scene, canvas, &control),
            Tool::Items => {
                let items = self.room().items.iter();
                items.for_each(|item| ring(scene, canvas.cells(item.spot, 1), PEEL));
            }
            Tool::Portal => {
                self.room()
                    .portal
                    .iter()
                    .for_each(|it| ring(scene, canvas.cells(it.spot, 2), ORANGE));
            }
            _ => {}
        }
        if area.contains(self.pointer)
            || self.drag.as_ref().is_some_and(|it| it.control.area == area)
        {
            self.draw_cursor(scene, canvas, &control);
        }
    }

    /// Draws as much of a neighbour as fits, so that floors and gaps can be lined up.
    fn draw_neighbour(&self, sheet: &mut Sheet, stage: Rect, room: Rect, side: Side) {
        let Some(number) = self.world().exit(self.room(), side) else { return };
        let (across, down) = side.step();
        let place =
            room.moved(across as f32 * (room.width + GAP), down as f32 * (room.height + GAP));
        let shown = sheet.scene.area(place).within(sheet.scene.area(stage));
        let (shown, key) =
            (sheet.scene.rect(shown), ["Ctrl+←", "Ctrl+→", "Ctrl+↑", "Ctrl+↓"][side as usize]);
        if number == self.tools.room || !self.game.world.rooms.contains_key(&number) {
            let build = self.world().next_number().map(|_| Action::Build(self.tools.room, side));
            let spec = Action::or_why_not(build).about("Make a new room on this side");
            let colour = if sheet.place(shown, spec) { ORANGE } else { MOSS };
            sheet.shortcut(key, Action::refuse("No other room lies that way"));
            return sheet.scene.text(
                shown,
                "+",
                LABEL.bold().coloured(colour).aligned(Align::Centre),
            );
        }
        let about = format!("Edit room {number}, {}", self.game.name(number));
        let is_pointed = sheet.place(shown, Action::Go(number).about(about).key(key));
        sheet.scene.clipped(shown, |scene| scene.picture(place, &self.game.picture(number)));
        sheet.scene.tint(
            shown,
            0.0,
            NIGHT,
            if is_pointed && self.drag.is_none() { 60 } else { 165 },
        );
    }

    /// Where he starts, and where he is now.
    fn draw_willy(&self, scene: &mut Scene, canvas: Canvas) {
        if let Some(start) = self.world().start_in(self.tools.room, self.room()) {
            let rect = canvas.cells(start.spot, 2);
            let is_selected = self.tools.tool == Tool::Start;
            if is_selected {
                art::silhouette(scene, rect, &self.willys_figure(start.faces), LEAF);
                ring(scene, rect, LEAF);
            }
            tag(scene, rect, if is_selected { "Start" } else { "⚑" }, LEAF);
        }
        if let Some(at) = self.willy().filter(|_| self.tools.tool != Tool::Start) {
            art::silhouette(
                scene,
                canvas.square(at, 16),
                &self.willys_figure(Heading::Right),
                CREAM,
            );
        }
    }

    fn draw_paths(&self, scene: &mut Scene, canvas: Canvas, control: &Control) {
        let guardians = &self.room().guardians;
        let is_new = self.draft.is_some()
            && self.drag.as_ref().is_some_and(|it| it.gesture == Gesture::NewPatrol);
        let selected = if is_new { guardians.len().checked_sub(1) } else { self.selected };
        let pointed = match self.drag.as_ref().map(|drag| drag.gesture) {
            Some(Gesture::Guardian(index, handle)) => Some((index, handle)),
            None if control.area.contains(self.pointer) => {
                self.guardian_at(control.pixel_at(self.pointer))
            }
            _ => None,
        };
        for (index, guardian) in guardians.iter().enumerate() {
            let Some(bounding_box) = edit::bounding_box(guardian) else { continue };
            let colour = match index {
                _ if selected == Some(index) => ORANGE,
                _ if self.fault.as_ref().is_some_and(|it| it.guardian == Some(index)) => BERRY,
                _ if pointed.is_some_and(|it| it.0 == index) => CREAM,
                _ => MOSS,
            };
            let rect = canvas.rect(bounding_box);
            scene.tint(rect, 4.0, colour, 36);
            scene.outline(rect, 4.0, if colour == ORANGE { 2.0 } else { 1.0 }, colour);
            tag(scene, rect.moved(3.0, 0.0), &(index + 1).to_string(), colour);
        }
        if let Some(index) = selected {
            let grabbed = pointed.filter(|it| it.0 == index).map(|it| it.1);
            draw_handles(scene, canvas, &guardians[index], grabbed);
        }
    }

    fn draw_cursor(&self, scene: &mut Scene, canvas: Canvas, control: &Control) {
        let (spot, tool) = (control.spot_at(self.pointer), self.tools.tool);
        if matches!(tool, Tool::Start | Tool::Portal) {
            return ring(scene, canvas.cells(spot.sprite_above(), 2), CREAM);
        }
        let rect = canvas.cells(spot, 1);
        if tool.paints() && self.drag.is_none() {
            scene.picture(rect, &self.picture_of(Art::Tile(self.tools.brush)));
        }
        if tool.paints() || tool == Tool::Items || self.device != super::Device::Mouse {
            ring(scene, rect, CREAM);
        }
    }
}

fn draw_handles(scene: &mut Scene, canvas: Canvas, guardian: &Guardian, grabbed: Option<Handle>) {
    let handles = edit::handles(guardian);
    if let [(_, min), (_, max), ..] = handles[..] {
        scene.line(canvas.point(min), canvas.point(max), 1.0, ORANGE);
    }
    for (handle, at) in handles {
        let colour = if grabbed == Some(handle) { CREAM } else { PEEL };
        let dot = |side| canvas.square(at, 0).centred(side, side);
        match (handle, guardian) {
            (Handle::Speed, Guardian::Patrol(patrol)) => {
                let is_sideways = patrol.route.is_sideways();
                let (x, y) = ((patrol.x & !7) + 8, patrol.y + 8);
                let root = if is_sideways { (x, at.1) } else { (at.0, y) };
                scene.outline(canvas.square((x - 8, y - 8), 16), 4.0, 1.0, PEEL);
                scene.line(canvas.point(root), canvas.point(at), 2.0, colour);
                scene.fill(dot(22.0), 11.0, NIGHT);
                scene.fill(dot(19.0), 11.0, colour);
                let signs = [["▲", "■", "▼"], ["◀", "■", "▶"]][usize::from(is_sideways)];
                let style = CAPTION.coloured(NIGHT).aligned(Align::Centre);
                scene.text(dot(22.0), signs[(patrol.speed.signum() + 1) as usize], style);
            }
            _ => {
                scene.fill(dot(17.0), 9.0, NIGHT);
                scene.fill(dot(13.0), 7.0, colour);
            }
        }
    }
}
