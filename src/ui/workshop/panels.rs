//! The panel under the room, whose contents depend on the selected tool.

use super::{
    Request, Workshop,
    action::Action,
    art,
    controls::Group,
    frame::digit,
    map::Purpose,
    sheet::{CAPTION, LABEL, ROW_HEIGHT, Sheet, row},
    tools::Tool,
};
use crate::{
    games::willy::{
        edit::{self, Art, Change, GuardianKind},
        world::{Attribute, CellKind, Guardian, Heading, Patrol, Side},
    },
    media::text::counted,
    ui::{
        capitalised,
        paint::{Align, Rect},
        theme::*,
    },
};

/// Draws a heading and a paragraph, and returns the space that is left.
fn draw_heading(sheet: &mut Sheet, mut room: Rect, heading: &str, text: &str) -> Rect {
    sheet.scene.text(room.cut_top(26.0), heading, BODY.bold());
    room.cut_top(6.0);
    sheet.paragraph(room.cut_top(80.0), text, SMALL);
    room
}

impl Workshop {
    pub(super) fn draw_panel(&self, sheet: &mut Sheet, panel: Rect) {
        sheet.group = Group::Choices;
        if !matches!(self.tools.tool, Tool::Guardians | Tool::Sprites) {
            let tiles = 0..self.room().tiles.len().min(10);
            tiles.for_each(|tile| sheet.shortcut(digit(tile), Action::Brush(tile as u8)));
        }
        let beside = Self::beside_art(panel);
        match self.tools.tool {
            Tool::Pencil | Tool::Line | Tool::Box | Tool::Fill => self.draw_brushes(sheet, beside),
            Tool::Items => self.draw_items(sheet, beside),
            Tool::Portal => {
                let text =
                    "Willy leaves by it once he has every item. Click in the room to move it.";
                draw_heading(sheet, beside, "The portal", text);
            }
            Tool::Guardians => return self.draw_guardians(sheet, panel),
            Tool::Sprites => return self.draw_frames(sheet, panel),
            Tool::Start => return self.draw_start(sheet, panel),
            Tool::Room => return self.draw_room(sheet, panel),
        }
        self.art().into_iter().for_each(|art| self.draw_art(sheet, panel, art));
    }

    fn draw_brushes(&self, sheet: &mut Sheet, mut room: Rect) {
        let (world, tiles) = (self.world(), &self.room().tiles);
        let columns = if tiles.len() <= 6 { tiles.len() } else { tiles.len().div_ceil(2) };
        let height = if tiles.len() <= 6 { 88.0 } else { 58.0 };
        let cards = room.cut_top(height * tiles.len().div_ceil(columns) as f32);
        let width = cards.width / columns as f32;
        for (index, tile) in tiles.iter().enumerate() {
            let (x, y) = ((index % columns) as f32 * width, (index / columns) as f32 * height);
            let rect = Rect { width: width - 4.0, height: height - 4.0, ..cards }.moved(x, y);
            let note = edit::brush_note(world, index as u8, tile.kind);
            let spec = Action::Brush(index as u8).about(note).key(digit(index));
            sheet.card(rect, spec.on(index == usize::from(self.tools.brush)));
            let (mut inside, style) = (rect.inset(2.0, 4.0), CAPTION.aligned(Align::Centre));
            let name = capitalised(&edit::tile_name(tile));
            sheet.scene.squeeze(inside.cut_bottom(18.0), &name, style.coloured(CREAM));
            let key =
                if tiles.len() <= 6 { inside.cut_top(16.0) } else { { inside }.cut_left(14.0) };
            sheet.scene.text(key, digit(index), style.coloured(MOSS));
            art::thumbnail(sheet.scene, inside, &self.picture_of(Art::Tile(index as u8)));
        }
        let kind = tiles[usize::from(self.tools.brush)].kind;
        let drive = self.room().drive_property().filter(|_| kind == CellKind::Conveyor);
        if let Some(drive) = drive {
            sheet.stepper(room.cut_bottom(ROW_HEIGHT).cut_left(220.0), 76.0, drive);
        }
        room.cut_top(4.0);
        sheet.paragraph(room, edit::brush_note(world, self.tools.brush, kind), SMALL);
    }

    fn draw_items(&self, sheet: &mut Sheet, room: Rect) {
        let (world, here) = (self.world(), self.room().items.len());
        let (in_room, in_game) = (world.limits.items_in_room, world.limits.items_in_game);
        let limit = if in_room < in_game {
            format!("A room holds {in_room}.")
        } else {
            format!("The game has {} of the {in_game} that it holds.", world.item_count())
        };
        let text = format!(
            "{limit} All of a room's items share one picture, and take turns at the colours."
        );
        draw_heading(sheet, room, &format!("{} in this room", counted(here, "item")), &text);
    }

    fn draw_start(&self, sheet: &mut Sheet, panel: Rect) {
        let text = match (self.room().start, self.world().start) {
            (Some(_), _) => {
                "Each cavern has its own start. Click where Willy's feet should be.".into()
            }
            (None, Some(start)) if start.room == self.tools.room => {
                "A new game starts in this room. Click where Willy's feet should be.".into()
            }
            (None, Some(start)) => format!(
                "The whole game has one start, which is now in {}. A click here moves it to this room.",
                self.game.name(start.room)
            ),
            (None, None) => "This game sets its start in a way of its own.".to_owned(),
        };
        let line = draw_heading(sheet, panel, "Where Willy starts", &text)
            .cut_bottom(ROW_HEIGHT)
            .cut_left(220.0);
        if let Some(faces) = self.room().facing_property() {
            sheet.stepper(line, 60.0, faces);
        } else if let Some(start) = self.world().start.filter(|it| it.room != self.tools.room) {
            sheet.button(
                line,
                "Go to that room",
                Action::Go(start.room).about("Edit the first room"),
            );
        }
    }

    fn draw_room(&self, sheet: &mut Sheet, mut panel: Rect) {
        let (world, room, number) = (self.world(), self.room(), self.tools.room);
        let mut right = panel.cut_right(300.0);
        panel.cut_right(24.0);
        let heading = if room.exits.is_some() { "Exits" } else { "This cavern" };
        sheet.scene.text(row(&mut panel), heading, BODY.bold());
        for side in Side::ALL {
            let Some(exit) = world.exit_property(room, side) else { continue };
            let mut line = row(&mut panel);
            let build =
                Action::or_why_not(world.next_number().map(|_| Action::Build(number, side)));
            let choose = Action::OpenMap(Purpose::Exit(side));
            let buttons = vec![
                ("Choose", choose.about("Choose the room on the map")),
                ("New", build.about("Make a new room on this side, joined both ways")),
            ];
            let end = line.cut_right(132.0);
            line.cut_right(6.0);
            sheet.stepper(line, 24.0, exit);
            sheet.buttons(end, buttons);
        }
        if let Some(air) = room.air_property() {
            sheet.stepper(row(&mut panel).cut_left(200.0), 52.0, air);
        }
        sheet.group = Group::Details;
        sheet.button(
            row(&mut right),
            "Change the name",
            Action::Rename.about("Type a new name").key("T"),
        );
        sheet.colours(row(&mut right), "Border", (room.border & 7, false), Change::Border);
        let copy = Action::CopyRoom.about("Copy this room, to paste over another").key("Ctrl+C");
        let paste =
            self.paste().about("Make this room like the copy. It keeps its exits").key("Ctrl+V");
        sheet.buttons(row(&mut right), vec![("Copy", copy), ("Paste", paste)]);
        let clear = Action::Change(Change::Clear).about("Leave nothing but a floor");
        let restore = Action::Restore.about("Put the room back as the game's file has it");
        sheet.buttons(row(&mut right), vec![("Clear", clear), ("Restore", restore)]);
        let export =
            Action::Ask(Request::Export(number)).about("Save this room as text that you can edit");
        let import = Action::Ask(Request::Import(number))
            .about("Read that text again. You can also drop a room's text on the window");
        sheet.buttons(row(&mut right), vec![("Save as text", export), ("Read it back", import)]);
    }

    fn draw_guardians(&self, sheet: &mut Sheet, mut panel: Rect) {
        let (world, room) = (self.world(), self.room());
        let mut top = panel.cut_top(38.0);
        panel.cut_top(9.0);
        let kinds = world.guardian_kinds();
        let buttons = top.cut_right(84.0 * kinds.len() as f32).inset(0.0, 3.0);
        let width = (top.width / world.limits.guardians.max(room.guardians.len()) as f32).min(44.0);
        for (index, guardian) in room.guardians.iter().enumerate() {
            let rect = top.cut_left(width).cut_left(width - 3.0);
            let spec = Action::Select(Some(index)).about(edit::title(guardian)).key(digit(index));
            sheet.card(rect, spec.on(self.selected == Some(index)));
            self.draw_guardian_icon(sheet, rect.inset(3.0, 3.0), guardian, 0);
        }
        for _ in room.guardians.len()..world.limits.guardians {
            sheet.scene.outline(top.cut_left(width).cut_left(width - 3.0), 8.0, 1.0, RAISED);
        }
        let add = |&kind: &GuardianKind| {
            let (label, key, about) = match kind {
                GuardianKind::Horizontal => {
                    ("+ Across", "H", "Add a guardian that goes from side to side")
                }
                GuardianKind::Vertical => {
                    ("+ Upright", "U", "Add a guardian that goes up and down")
                }
                GuardianKind::Rope => ("+ Rope", "J", "Add a rope for Willy to swing on"),
                GuardianKind::Arrow => ("+ Arrow", "K", "Add an arrow that flies across the room"),
            };
            let new = world.new_guardian(self.tools.room, room, kind, None);
            let action = Action::or_why_not(new.map(Change::AddGuardian).map(Action::Change));
            (label, action.about(about).key(key))
        };
        sheet.buttons(buttons, kinds.iter().map(add).collect());
        match self.selected {
            Some(index) => self.draw_guardian(sheet, panel, index),
            None => {
                let heading =
                    format!("{} of {} guardians", room.guardians.len(), world.limits.guardians);
                let text = "Click one to change it. To add one, drag along its path in the room.";
                draw_heading(sheet, panel.inset(0.0, 8.0), &heading, text);
            }
        }
    }

    /// Draws the guardian's sprite after so many moves, or a symbol if it has none.
    fn draw_guardian_icon(&self, sheet: &mut Sheet, rect: Rect, guardian: &Guardian, moves: usize) {
        let sign = match guardian {
            Guardian::Patrol(patrol) => {
                let frame = self.world().poses(guardian).nth(moves).map_or(0, |it| it.frame);
                let sprite = *self.world().sprite(
                    self.tools.room,
                    self.room(),
                    patrol.animation.page,
                    frame,
                );
                let ink = if patrol.colour.ink() == 0 { MOSS } else { patrol.colour.rgb()[1] };
                return art::thumbnail(sheet.scene, rect, &art::picture(&sprite.into(), [0, ink]));
            }
            Guardian::Rope(_) => "∫",
            Guardian::Arrow(arrow) if arrow.heading == Heading::Left => "⟵",
            Guardian::Arrow(_) => "⟶",
            Guardian::Other(_) => "?",
        };
        sheet.scene.text(rect, sign, BODY.aligned(Align::Centre));
    }

    fn draw_guardian(&self, sheet: &mut Sheet, mut panel: Rect, index: usize) {
        let guardian = &self.room().guardians[index];
        sheet.group = Group::Details;
        let mut left = panel.cut_left(128.0);
        panel.cut_left(16.0);
        let (foot, mut last) = (left.cut_bottom(ROW_HEIGHT), panel.cut_bottom(ROW_HEIGHT));
        left.cut_bottom(4.0);
        sheet.scene.fill(left, 8.0, 0);
        self.draw_guardian_icon(sheet, left, guardian, self.moves());
        let (width, height) = ((panel.width + 14.0) / 3.0, panel.height / 3.0);
        for (place, property) in
            self.world().guardian_properties(self.room(), index).into_iter().enumerate()
        {
            let cell = Rect { width: width - 14.0, height: height - 3.0, ..panel };
            sheet.stepper(
                cell.moved((place % 3) as f32 * width, (place / 3) as f32 * height),
                72.0,
                property,
            );
        }
        let remove = Action::Change(Change::RemoveGuardian(index)).about("Remove this guardian");
        sheet.group = Group::Colours;
        let Guardian::Patrol(patrol) = *guardian else {
            sheet.scene.squeeze(foot, edit::title(guardian), LABEL.aligned(Align::Centre));
            return sheet.button(last.cut_right(84.0), "Remove", remove.key("Delete"));
        };
        let choose = Action::Gallery.only_if(
            self.room().sprites.is_none(),
            "A cavern's guardians share its own eight frames",
        );
        let buttons = vec![
            ("Choose", choose.about("Choose another sprite").key("D")),
            ("Draw", Action::Tool(Tool::Sprites).about("Draw its pixels").key("S")),
        ];
        sheet.buttons(foot, buttons);
        let (colour, to) = (patrol.colour, |colour| {
            Change::Guardian(index, Guardian::Patrol(Patrol { colour, ..patrol }))
        });
        sheet.colours(last.cut_left(260.0), "Ink", (colour.ink(), colour.is_bright()), |ink| {
            to(colour.with_ink(ink))
        });
        last.cut_left(10.0);
        sheet.buttons(last.cut_left(72.0), vec![art::switch(colour, Attribute::BRIGHT, to)]);
        sheet.button(last.cut_right(84.0), "Remove", remove.key("Delete"));
        if self.world().is_manic_miner() {
            let last = last.inset(10.0, 0.0);
            sheet.colours(last, "Paper", (colour.paper(), colour.is_bright()), |paper| {
                to(colour.with_paper(paper))
            });
        }
    }
}
