//! Drawing the menu's frame: the sheet, the sidebar, the heading and the foot.

use super::{
    Context, Menu, Section, Target,
    page::{Control, Field, Layout, Row},
    rows,
};
use crate::ui::{
    paint::{Align, Rect, Scene, Style},
    theme::*,
    widgets,
};

const RADIUS: f32 = 18.0;

impl Menu {
    pub fn draw(&mut self, scene: &mut Scene, context: Context) {
        let window = scene.bounds();
        self.is_narrow = window.width < 920.0 || window.height < 660.0;
        let most = window.inset(8.0, 8.0);
        let paragraph = |text: &String| {
            scene.wrap(text, BODY, most.width.min(680.0) - 64.0).into_iter().chain([String::new()])
        };
        let prose: Vec<String> = self.page.prose.iter().flat_map(paragraph).collect();
        let (width, height) = match (self.section(), &self.page.picture) {
            (Some(_), _) if self.is_narrow => (680.0, most.height),
            (Some(_), _) => (900.0, 652.0),
            (None, Some(_)) => (520.0, 536.0),
            (None, None) if !prose.is_empty() => {
                let rows = self.page.rows.len() as f32;
                (680.0, (156.0 + 26.0 * prose.len() as f32 + 42.0 * rows).min(652.0))
            }
            (None, None) => (680.0, 652.0),
        };
        let mut sheet = window.centred(most.width.min(width), most.height.min(height));
        self.targets =
            vec![(scene.area(window), Target::Outside), (scene.area(sheet), Target::Nothing)];
        scene.tint(window, 0.0, NIGHT, 170);
        widgets::card(scene, sheet, RADIUS);
        match self.section() {
            Some(section) if self.is_narrow => self.tabs(scene, &mut sheet, section, context),
            Some(section) => {
                self.sidebar(scene, sheet.cut_left(204.0).inset(1.0, 1.0), section, context)
            }
            None => {}
        }
        let mut inside = sheet.inset(20.0, 0.0);
        self.heading(scene, inside.cut_top(92.0));
        self.foot(scene, inside.cut_bottom(52.0));
        if let Some(frame) = &self.page.picture {
            let room = inside.cut_top(292.0).centred(416.0, 276.0).moved(0.0, -6.0);
            let picture = scene.fitted_picture(room, frame);
            scene.outline(picture.inset(-2.0, -2.0), 3.0, 2.0, RIM);
        }
        prose.iter().for_each(|line| scene.text(inside.cut_top(26.0).inset(12.0, 0.0), line, BODY));
        if let Some(Field { text, hint }) = &self.page.search {
            widgets::field(scene, inside.cut_top(50.0).cut_top(42.0), text, hint);
        }
        self.rows(scene, inside);
    }

    fn sidebar(&mut self, scene: &mut Scene, bar: Rect, present: Section, context: Context) {
        scene.fill(bar, RADIUS - 1.0, SHADE);
        scene.fill({ bar }.cut_right(RADIUS), 0.0, SHADE);
        let mut inside = bar.inset(14.0, 0.0);
        let mut name = inside.cut_top(90.0).inset(4.0, 0.0);
        widgets::logo(scene, name.cut_left(38.0).centred(38.0, 38.0).moved(0.0, -3.0));
        scene.text(name.moved(8.0, 0.0), "Orangery", Style::new(23.0, CREAM).bold());
        for &section in context.sections() {
            let item = inside.cut_top(48.0).inset(0.0, 2.0);
            self.targets.push((scene.area(item), Target::Section(section)));
            let (sign_colour, style) = match (section == present, self.selected) {
                (true, None) => (NIGHT, BODY.bold().coloured(NIGHT)),
                (true, Some(_)) => (ORANGE, BODY.bold()),
                (false, _) => (MOSS, BODY.coloured(SAGE)),
            };
            if section == present {
                scene.fill(item, 10.0, if self.selected.is_none() { ORANGE } else { PANEL });
            }
            let ((sign, label), mut item) = (section.name(context), item.inset(6.0, 0.0));
            scene.text(
                item.cut_left(36.0),
                sign,
                BODY.coloured(sign_colour).aligned(Align::Centre),
            );
            scene.text(item.moved(4.0, 0.0), label, style);
        }
        let machine = if context.has_game { context.machine().profile().name } else { "" };
        scene.squeeze(
            inside.cut_bottom(50.0),
            machine,
            SMALL.coloured(MOSS).aligned(Align::Centre),
        );
    }

    /// In place of the sidebar, cut from the top of the sheet.
    fn tabs(&mut self, scene: &mut Scene, sheet: &mut Rect, present: Section, context: Context) {
        sheet.cut_top(10.0);
        for sections in context.sections().chunks(5) {
            let mut row = sheet.cut_top(48.0).inset(10.0, 0.0);
            let width = row.width / 5.0;
            for &section in sections {
                let tab = row.cut_left(width).inset(2.0, 2.0);
                self.targets.push((scene.area(tab), Target::Section(section)));
                let (ground, style) = match (section == present, self.selected) {
                    (true, None) => (ORANGE, BODY.bold().coloured(NIGHT)),
                    (true, Some(_)) => (RAISED, BODY.bold()),
                    (false, _) => (SHADE, BODY.coloured(SAGE)),
                };
                scene.fill(tab, 10.0, ground);
                scene.squeeze(tab, section.name(context).1, style.aligned(Align::Centre));
            }
        }
    }

    fn heading(&mut self, scene: &mut Scene, room: Rect) {
        let mut room = room.inset(12.0, 16.0);
        if !self.trail.is_empty() {
            let button = room.cut_right(76.0).centred(76.0, 32.0);
            scene.outline(button, 8.0, 1.0, RIM);
            scene.text(button, "‹ Back", DETAIL.aligned(Align::Centre));
            self.targets.push((scene.area(button), Target::Back));
        }
        scene.text(room.cut_top(38.0), &self.page.title, TITLE);
        scene.squeeze(room, &self.page.subtitle, DETAIL);
    }

    fn foot(&self, scene: &mut Scene, room: Rect) {
        scene.fill(Rect { height: 1.0, ..room }, 0.0, RAISED);
        let mut room = room.inset(12.0, 0.0);
        let row = self.selected.and_then(|row| self.page.rows.get(row));
        if let Some(Row { about, .. }) = row.filter(|row| !row.about.is_empty()) {
            let lines = scene.wrap(about, SMALL, room.width);
            let mut room = room.centred(room.width, 19.0 * lines.len().min(2) as f32);
            return lines
                .iter()
                .take(2)
                .for_each(|line| scene.text(room.cut_top(19.0), line, SMALL));
        }
        let [choose, save, back] =
            if self.by_gamepad { ["A", "X", "B"] } else { ["Enter", "S", "Esc"] };
        let hints: &[_] = match row.map(|row| &row.control) {
            _ if self.question().is_some() && !self.by_gamepad => &[(back, "Back")],
            None => &[("↑ ↓", "Page"), (choose, "Choose"), (back, "Play")],
            Some(Control::Slot { load: Some(_), save: Some(_) }) => {
                &[(choose, "Load"), (save, "Save over it"), (back, "Back")]
            }
            Some(Control::Slot { load: None, save: Some(_) }) => {
                &[(choose, "Save"), (back, "Back")]
            }
            Some(Control::Stepper { .. }) => &[("← →", "Change"), (back, "Back")],
            Some(Control::Text | Control::Heading) => &[(back, "Back")],
            Some(_) => &[(choose, "Choose"), (back, "Back")],
        };
        let remove = (if self.by_gamepad { "Y" } else { "Del" }, "Delete");
        let remove = row.and_then(|row| row.removal.as_ref()).map(|_| &remove);
        for (key, what) in hints.iter().chain(remove) {
            widgets::key_chip(scene, &mut room, key, Align::Left);
            scene.text(
                room.cut_left(scene.measure(what, SMALL) + 30.0).moved(8.0, 0.0),
                what,
                SMALL,
            );
        }
    }

    fn rows(&mut self, scene: &mut Scene, mut room: Rect) {
        let (layout, columns) = (self.page.layout, self.page.layout.columns(self.is_narrow));
        let height = match layout {
            Layout::List => 42.0,
            Layout::Table => 38.0,
            Layout::Cards if self.is_narrow => 0.75 * room.width / columns as f32 + 44.0,
            Layout::Cards => 167.0,
        };
        let (lines, shown) =
            (self.page.rows.len().div_ceil(columns), (room.height / height) as usize);
        if let Some(row) = self.selected.filter(|_| std::mem::take(&mut self.follow)) {
            // With the lines beside it, so that headings and what comes next are seen.
            let line = row / columns;
            self.first_line =
                self.first_line.min(line.saturating_sub(2)).max((line + 2).saturating_sub(shown));
        }
        self.first_line = self.first_line.min(lines.saturating_sub(shown));
        if lines > shown {
            let track = room.cut_right(12.0).cut_right(5.0).inset(0.0, 4.0);
            let height = (track.height * shown as f32 / lines as f32).max(24.0);
            let down = (track.height - height) * self.first_line as f32 / (lines - shown) as f32;
            scene.fill(track, 3.0, SHADE);
            scene.fill(Rect { height, ..track }.moved(0.0, down), 3.0, MOSS);
        }
        let (width, first) = (room.width / columns as f32, self.first_line * columns);
        for (place, row) in self.page.rows.iter().skip(first).take(shown * columns).enumerate() {
            let (x, y) = ((place % columns) as f32 * width, (place / columns) as f32 * height);
            let cell = Rect { width, height, ..room }.moved(x, y);
            let selected = row.is_selectable() && self.selected == Some(first + place);
            let parts = rows::draw(scene, row, cell, layout, selected);
            let target = |(rect, part)| (scene.area(rect), Target::Row(first + place, part));
            self.targets.extend(parts.into_iter().filter(|_| row.is_selectable()).map(target));
        }
    }
}
