//! What surrounds the room: the bar at the top, the toolbar on the left and the status line.

use super::{
    Device, Dialogue, Request, Workshop,
    action::Action,
    controls::Group,
    input::PLAY,
    map::Purpose,
    sheet::{CAPTION, ControlSpec, LABEL, RADIUS, Sheet},
    tools::Tool,
};
use crate::{
    games::willy::edit::{self, Change},
    ui::{
        aids,
        paint::{Align, Rect, Style},
        theme::*,
        widgets,
    },
};

pub const BAR_HEIGHT: f32 = 52.0;
pub const STATUS_HEIGHT: f32 = 40.0;
const NOTE: f32 = 24.0;
const TOOLBAR_WIDTH: f32 = 138.0;
const PANEL_SIZE: (f32, f32) = (1020.0, 184.0);
pub const NAME: Style = Style::new(21.0, CREAM).bold();
const DIGITS: [&str; 10] = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "0"];

/// The key that chooses the thing with this index.
pub fn digit(index: usize) -> &'static str {
    DIGITS.get(index).copied().unwrap_or_default()
}

impl Sheet<'_> {
    /// Draws the empty bar, and returns the space after the logo.
    pub fn bar(&mut self, bar: Rect) -> Rect {
        self.group = Group::Bar;
        self.scene.fill(bar, 0.0, SHADE);
        self.scene.fill({ bar }.cut_bottom(1.0), 0.0, RAISED);
        let mut inside = bar.inset(10.0, 9.0);
        widgets::logo(self.scene, inside.cut_left(36.0).centred(28.0, 28.0).moved(-2.0, -2.0));
        inside
    }

    /// A button cut from the right of the bar.
    pub fn bar_button(&mut self, bar: &mut Rect, label: &str, spec: ControlSpec) {
        let width = self.scene.measure(label, LABEL.bold()) + 22.0;
        self.button(bar.cut_right(width.max(36.0)), label, spec);
        bar.cut_right(6.0);
    }

    /// A line of the toolbar. The selected tool is highlighted more strongly than a switch that is
    /// on.
    fn toolbar_item(&mut self, rect: Rect, labels: [&'static str; 4], action: Action, is_on: bool) {
        let [sign, name, key, about] = labels;
        let is_chosen = is_on && matches!(action, Action::Tool(_));
        let is_pointed = self.place(rect, action.about(about).key(key));
        if is_chosen || is_pointed {
            self.scene.fill(rect, RADIUS, if is_chosen { ORANGE } else { RAISED });
        }
        let (style, faint) = match (is_chosen, is_on) {
            (true, _) => (LABEL.bold().coloured(NIGHT), NIGHT),
            (_, true) => (LABEL, LEAF),
            _ => (LABEL.coloured(SAGE), MOSS),
        };
        let mut inside = rect.inset(4.0, 0.0);
        self.scene.text(inside.cut_left(24.0), sign, DETAIL.coloured(faint).aligned(Align::Centre));
        let faint = if is_chosen { NIGHT } else { MOSS };
        self.scene.text(
            inside.cut_right(15.0),
            key,
            CAPTION.coloured(faint).aligned(Align::Centre),
        );
        self.scene.squeeze(inside.inset(1.5, 0.0), name, style);
    }
}

impl Workshop {
    /// The parts that change most often are drawn last, so that the least is repainted.
    pub(super) fn draw_editor(&self, sheet: &mut Sheet) -> Rect {
        let mut window = sheet.scene.bounds();
        sheet.scene.fill(window, 0.0, NIGHT);
        self.draw_bar(sheet, window.cut_top(BAR_HEIGHT));
        let foot = window.cut_bottom(STATUS_HEIGHT);
        self.draw_toolbar(sheet, window.cut_left(TOOLBAR_WIDTH));
        let strip =
            window.cut_bottom(PANEL_SIZE.1 + 8.0).inset(6.0, 0.0).cut_top(PANEL_SIZE.1 + 2.0);
        let panel = strip.centred(strip.width.min(PANEL_SIZE.0), PANEL_SIZE.1).moved(0.0, 1.0);
        sheet.scene.fill(panel, 12.0, PANEL);
        self.draw_panel(sheet, panel.inset(12.0, 12.0));
        sheet.group = Group::Stage;
        match (&self.dialogue, self.tools.tool) {
            (Some(Dialogue::Gallery), _) => self.draw_gallery(sheet, window),
            (_, Tool::Sprites) => self.draw_sprites(sheet, window),
            _ => self.draw_stage(sheet, window),
        }
        self.draw_notes(sheet, window);
        self.draw_status(sheet, foot, &self.hints(), &self.pointer_status(sheet));
        window.inset(0.0, NOTE)
    }

    fn draw_bar(&self, sheet: &mut Sheet, bar: Rect) {
        let mut bar = sheet.bar(bar);
        let (world, number) = (self.world(), self.tools.room);
        let numbers = || world.rooms.keys().copied();
        let before = numbers().rfind(|&it| it < number).or(numbers().next_back());
        let after = numbers().find(|&it| it > number).or(numbers().next());
        for (sign, key, other) in [("‹", "Page Up", before), ("›", "Page Down", after)] {
            let other = other.unwrap_or(number);
            let about = format!("Edit room {other}, {}", self.game.name(other));
            sheet.button(bar.cut_left(30.0), sign, Action::Go(other).about(about).key(key));
            bar.cut_left(4.0);
        }
        sheet.shortcut(PLAY, Action::Play);
        sheet.shortcut("Esc", Action::Back);
        let play =
            format!("Play this room. {} plays from the pointer, and comes back", self.play_key);
        sheet.bar_button(&mut bar, "▶ Play", Action::Play.about(play).on(true));
        let save =
            Action::Ask(Request::SaveTape).about("Save the game as a tape that loads anywhere");
        sheet.bar_button(&mut bar, "Save tape", save.key("Ctrl+S"));
        let map = Action::OpenMap(Purpose::Edit).about("See all the rooms, and choose one to edit");
        sheet.bar_button(&mut bar, "Map", map.key("M"));
        let new = world.next_number().map(|it| Action::Change(Change::NewRoom(it, None)));
        let new = Action::or_why_not(new).about("Make a new room in an unused place");
        sheet.bar_button(&mut bar, "New room", new.key("N"));
        let redo = Action::Redo.only_if(self.game.can_redo, "There is nothing to redo");
        sheet.bar_button(&mut bar, "Redo", redo.about("Make the change again").key("Ctrl+Y"));
        let undo = Action::Undo.only_if(self.game.can_undo, "There is nothing to undo");
        sheet.bar_button(&mut bar, "Undo", undo.about("Take back the last change").key("Ctrl+Z"));
        sheet.shortcut("Ctrl+C", Action::CopyRoom);
        sheet.shortcut("Ctrl+V", self.paste());

        bar.cut_left(8.0);
        let (number, style) = (number.to_string(), NAME.coloured(PEEL));
        sheet.scene.text(bar.cut_left(sheet.scene.measure(&number, style) + 6.0), &number, style);
        self.draw_name(sheet, bar);
    }

    fn draw_name(&self, sheet: &mut Sheet, rect: Rect) {
        let rect = Rect { width: rect.width.min(440.0), ..rect };
        let is_pointed = sheet.place(rect, Action::Rename.about("Change the room's name").key("T"));
        let Some(Dialogue::Name { text, is_untouched }) = &self.dialogue else {
            if is_pointed {
                sheet.scene.fill(rect, RADIUS, PANEL);
            }
            let name = self.room().name.text();
            let (name, style) =
                if name.is_empty() { ("No name", NAME.coloured(MOSS)) } else { (&*name, NAME) };
            return sheet.scene.squeeze(rect.inset(6.0, 0.0), name, style);
        };
        widgets::field(sheet.scene, rect, text, "The room's name");
        if *is_untouched {
            let mut inside = rect.inset(14.0, 6.0);
            let marked = inside.cut_left(sheet.scene.measure(text, BODY).min(inside.width));
            sheet.scene.tint(marked, 2.0, ORANGE, 70);
        }
    }

    pub(super) fn paste(&self) -> Action {
        let paste = self.tools.copied_room.clone().map(Change::Paste).map(Action::Change);
        paste.unwrap_or_else(|| Action::refuse("Copy a room first"))
    }

    fn draw_toolbar(&self, sheet: &mut Sheet, toolbar: Rect) {
        sheet.group = Group::Toolbar;
        sheet.scene.fill(toolbar, 0.0, SHADE);
        let mut inside = toolbar.inset(6.0, 2.0);
        let heading = |sheet: &mut Sheet, inside: &mut Rect, text| {
            sheet.scene.text(inside.cut_top(34.0).cut_bottom(26.0).inset(8.0, 0.0), text, HEADING);
        };
        for tool in Tool::ALL.into_iter().filter(|tool| tool.applies_to(self.room())) {
            match tool {
                Tool::Pencil => heading(sheet, &mut inside, "Cells"),
                Tool::Items => heading(sheet, &mut inside, "Things"),
                _ => {}
            }
            let rect = inside.cut_top(37.0).inset(0.0, 1.0);
            sheet.toolbar_item(rect, tool.labels(), Action::Tool(tool), tool == self.tools.tool);
        }
        heading(sheet, &mut inside, "Show");
        let reach = "Mark where Willy can get to. The key sets out from the pointer";
        for (name, key, about, action, is_on) in [
            ("Grid", "C", "Show the edges of the cells", Action::ToggleGrid, self.tools.shows_grid),
            (
                "Motion",
                "V",
                "Let the guardians move",
                Action::ToggleMotion,
                self.tools.shows_motion,
            ),
            ("Reach", "A", reach, Action::ToggleReach, self.tools.shows_reach),
        ] {
            let labels = [if is_on { "●" } else { "○" }, name, key, about];
            sheet.toolbar_item(inside.cut_top(37.0).inset(0.0, 1.0), labels, action, is_on);
        }
        let engine = self.world().limits.kind.name();
        sheet.scene.text(
            inside.cut_bottom(30.0),
            &engine,
            CAPTION.coloured(MOSS).aligned(Align::Centre),
        );
    }

    /// Draws the summary of reach above the room, and any warning below it.
    fn draw_notes(&self, sheet: &mut Sheet, mut stage: Rect) {
        let shared =
            self.art().and_then(|it| it.side_effect(self.world(), self.tools.room, self.room()));
        let fault = self.fault.as_ref().filter(|_| self.draft.is_none()).map(|it| it.text.clone());
        let warning = shared.or(fault).map(|note| ("⚠", note, PEEL));
        let reach = self.reach.as_ref().filter(|_| self.tools.tool != Tool::Sprites);
        let reach = reach.map(|(reach, _)| aids::summary(&reach.findings()));
        let notes = [
            (stage.cut_top(NOTE), reach.map(|(note, colour)| ("●", note, colour))),
            (stage.cut_bottom(NOTE), warning),
        ];
        for (strip, note) in notes {
            let Some((sign, note, colour)) = note else { continue };
            let width = (sheet.scene.measure(&note, SMALL) + 48.0).min(strip.width);
            let rect = strip.centred(width, 21.0);
            sheet.scene.fill(rect, 11.0, RAISED);
            let mut inside = rect.inset(12.0, 0.0);
            sheet.scene.text(inside.cut_left(20.0), sign, SMALL.coloured(colour));
            sheet.scene.text(inside, &note, SMALL.coloured(CREAM));
        }
    }

    fn hints(&self) -> Vec<(&str, &str)> {
        let [tap, drag, erase, pick, play] = match self.device {
            Device::Mouse => ["Click", "Drag", "Right click", "Q", &self.play_key],
            Device::Keyboard => ["Space", "Space", "X", "Q", &self.play_key],
            Device::Gamepad => ["A", "A", "X", "", "Y"],
        };
        if self.is_typing() {
            return vec![("Enter", "Keep the name"), ("Esc", "Leave it as it was")];
        }
        if self.drag.as_ref().is_some_and(|it| it.is_latched) {
            return vec![("← ↑ → ↓", "Move"), (tap, "Finish"), ("Esc", "Cancel")];
        }
        let mut hints = match self.tools.tool {
            _ if self.dialogue.is_some() => return vec![(tap, "Choose"), ("Esc", "Back")],
            Tool::Pencil | Tool::Line => {
                vec![(drag, "Paint"), (erase, "Rub out"), (pick, "Pick up")]
            }
            Tool::Box => vec![(drag, "Paint"), ("Shift", "Hollow"), (erase, "Rub out")],
            Tool::Fill => vec![(tap, "Fill"), (erase, "Rub out"), (pick, "Pick up")],
            Tool::Items => vec![(tap, "Add or remove"), (drag, "Move")],
            Tool::Guardians => vec![(drag, "Move one, or draw a path"), (erase, "Remove")],
            Tool::Sprites => vec![(drag, "Draw"), (erase, "Rub out")],
            Tool::Start | Tool::Portal => vec![(tap, "Put it here")],
            Tool::Room => vec![("Ctrl+Arrow", "Go through an exit")],
        };
        hints.retain(|(key, _)| !key.is_empty());
        hints.dedup_by_key(|(key, _)| *key);
        hints.push((play, "Play from here"));
        match self.device {
            Device::Mouse => hints.push(("Esc", "Leave")),
            Device::Keyboard => hints.push(("Tab", "Next part")),
            Device::Gamepad => hints.push(("Select", "Next part")),
        }
        hints
    }

    fn pointer_status(&self, sheet: &Sheet) -> String {
        let room = sheet.pointed().filter(|it| matches!(it.action, Action::Room));
        room.map_or_else(String::new, |control| {
            let spot = control.spot_at(self.pointer);
            let cell = self.world().cells_with_runs(self.room()).as_flattened()[spot.index()];
            format!("{}  {}, {}", edit::cell_name(self.room(), cell), spot.column, spot.row)
        })
    }

    /// The status line shows the last error, or else what the control under the pointer does, or
    /// else the hints.
    pub(super) fn draw_status(
        &self,
        sheet: &mut Sheet,
        foot: Rect,
        hints: &[(&str, &str)],
        aside: &str,
    ) {
        let pointed = sheet.pointed().filter(|it| !it.about.is_empty() && !self.is_typing());
        let pointed = pointed.filter(|_| self.drag.is_none()).map(|it| (it.key, it.about.clone()));
        let scene = &mut *sheet.scene;
        scene.fill(foot, 0.0, SHADE);
        scene.fill({ foot }.cut_top(1.0), 0.0, RAISED);
        let mut room = foot.inset(14.0, 0.0);
        if let Some(why) = &self.refusal {
            scene.text(room.cut_left(26.0), "⚠", DETAIL.coloured(BERRY));
            return scene.squeeze(room, why, LABEL.coloured(PEEL));
        }
        if let Some((key, about)) = pointed {
            if !key.is_empty() {
                widgets::key_chip(scene, &mut room, key, Align::Left);
                room.cut_left(8.0);
            }
            return scene.squeeze(room, &about, SMALL.coloured(CREAM));
        }
        scene.text(room.cut_right(scene.measure(aside, SMALL) + 1.0), aside, SMALL);
        for (key, what) in hints {
            let width = scene.measure(what, SMALL) + 24.0;
            if scene.measure(key, SMALL) + 16.0 + width > room.width {
                break;
            }
            widgets::key_chip(scene, &mut room, key, Align::Left);
            scene.text(room.cut_left(width).moved(7.0, 0.0), what, SMALL);
        }
    }
}
