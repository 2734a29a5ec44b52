//! Drawing the library: its heading, its tiles and its foot.

use super::{
    BUTTONS, Button, Gallery, Target,
    grid::{self, PADDING, Section, Tile, WORDS},
};
use crate::{
    library::{Game, Verdict},
    ui::{
        Area, capitalised,
        menu::{Move, last_part, when},
        paint::{Align, Rect, Scene, Style},
        theme::*,
        widgets,
    },
    video::Rgb,
};

const HEAD: f32 = 72.0;
const FOOT: f32 = 60.0;
const MARGIN: f32 = 28.0;
/// A narrower window has signs for its buttons, and only hints at its foot.
const WIDE: f32 = 900.0;
const NAME: Style = Style::new(15.0, CREAM).bold();
const NOTE: Style = Style::new(13.0, MOSS);

impl Gallery {
    /// `has_game` says whether there is one to go back to. Gives the part that the tiles have.
    pub fn draw(&mut self, scene: &mut Scene, has_game: bool) -> Rect {
        let mut room = scene.bounds();
        scene.fill(room, 0.0, NIGHT);
        self.targets.clear();
        self.units_per_pixel = scene.rect(Area { right: 1, ..Area::default() }).width;
        let (head, foot) = (room.cut_top(HEAD), room.cut_bottom(FOOT));
        // A window may have no size at all.
        let view = room.inset(MARGIN - PADDING, 0.0);
        let view = Rect { width: view.width.max(100.0), height: view.height.max(100.0), ..view };
        if std::mem::replace(&mut self.view, view) != view {
            self.lay_out();
            self.scroll = self.goal;
        }
        scene.clipped(room, |scene| self.draw_tiles(scene));
        self.draw_scroll_bar(scene, room.cut_right(MARGIN - PADDING));
        self.draw_head(scene, head);
        self.draw_foot(scene, foot, has_game);
        view
    }

    fn draw_head(&mut self, scene: &mut Scene, bar: Rect) {
        scene.fill(bar, 0.0, SHADE);
        scene.fill({ bar }.cut_bottom(1.0), 0.0, RAISED);
        let mut room = bar.inset(MARGIN, 15.0);
        widgets::logo(scene, room.cut_left(38.0).centred(38.0, 38.0).moved(0.0, -3.0));
        room.cut_left(10.0);
        let is_wide = bar.width >= WIDE;
        if is_wide {
            scene.text(room.cut_left(114.0), "Library", TITLE);
        }
        for (at, button) in BUTTONS.into_iter().enumerate().rev() {
            let (sign, label) = match button {
                Button::Folders if self.library.folders().is_empty() => ("✚", "Add a folder"),
                Button::Folders => ("❐", "Folders"),
                Button::Browse => ("⏏", "Open a file"),
                Button::Menu => ("☰", "Menu"),
            };
            let label = if is_wide { label } else { "" };
            let rect =
                room.cut_right(scene.measure(label, DETAIL) + if is_wide { 54.0 } else { 44.0 });
            room.cut_right(8.0);
            let is_selected = self.button == Some(at);
            let (ground, ink, accent) =
                if is_selected { (ORANGE, NIGHT, NIGHT) } else { (PANEL, CREAM, LEAF) };
            scene.fill(rect, 9.0, ground);
            let mut inside = rect.inset(12.0, 0.0);
            scene.text(inside.cut_left(20.0), sign, DETAIL.coloured(accent).aligned(Align::Centre));
            scene.text(inside.moved(6.0, 0.0), label, DETAIL.coloured(ink));
            self.targets.push((scene.area(rect), Target::Button(button)));
        }
        let field = Rect { width: (room.width - 12.0).min(460.0), ..room };
        widgets::field(scene, field, &self.typed, "Type to search");
    }

    fn draw_tiles(&mut self, scene: &mut Scene) {
        let (view, scroll) = (self.view, self.scroll);
        let mut targets = Vec::new();
        for row in self.grid.rows_between(scroll, scroll + view.height) {
            if let Some((name, count)) = &row.heading {
                let line = Rect::new(
                    view.x,
                    view.y + row.top - scroll - grid::HEADING,
                    view.width,
                    grid::HEADING,
                );
                self.draw_heading(
                    scene,
                    line.inset(PADDING, 0.0).moved(0.0, 5.0),
                    row.section,
                    name,
                    count,
                );
            }
            for tile in row.tiles.clone() {
                let cell = self.grid.cell(row, tile).moved(view.x, view.y - scroll);
                self.draw_tile(scene, cell, tile, row.section);
                targets.push((scene.area(cell).within(scene.area(view)), Target::Tile(tile)));
            }
        }
        self.targets.extend(targets);
    }

    fn draw_heading(
        &self,
        scene: &mut Scene,
        mut line: Rect,
        section: Section,
        name: &str,
        count: &str,
    ) {
        let name = name.to_uppercase();
        scene.text(line.cut_left(scene.measure(&name, HEADING) + 14.0), &name, HEADING);
        scene.text(line, count, NOTE);
        if section == Section::Games && self.library.unread() > 0 {
            let words = format!("Making pictures, {} to go", self.library.unread());
            scene.text(line, &words, NOTE.aligned(Align::Right));
        }
    }

    fn draw_tile(&self, scene: &mut Scene, cell: Rect, tile: usize, section: Section) {
        let is_selected = self.tile == tile && self.button.is_none();
        if is_selected {
            scene.fill(cell.inset(1.0, 1.0), 11.0, RAISED);
            scene.outline(cell.inset(1.0, 1.0), 11.0, 2.0, ORANGE);
        }
        let mut picture = cell.inset(PADDING, PADDING);
        let mut words = picture.cut_bottom(WORDS).inset(2.0, 0.0).moved(0.0, 6.0);
        let (first, mut second) = (words.cut_top(21.0), words.cut_top(19.0));
        let note = if is_selected { NOTE.coloured(SAGE) } else { NOTE };
        let Some(game) = self.game_at(tile) else {
            let (sign, name, about) = match self.grid.tiles[tile] {
                Tile::Browse => ("❐", "Browse files", "Outside the library"),
                _ => ("✚", "Add a folder", "Of tapes, disks or archives"),
            };
            scene.outline(picture, 5.0, 1.0, RIM);
            scene.text(picture, sign, Style::new(36.0, LEAF).aligned(Align::Centre));
            scene.text(first, name, NAME);
            return scene.text(second, about, note);
        };
        self.draw_picture(scene, picture, game);
        match game.verdict() {
            Verdict::Needs(need) => pill(scene, picture, need, SHADE, PEEL),
            _ if is_selected && self.can_carry_on(game) => {
                pill(scene, picture, "▶ Carry on", ORANGE, NIGHT)
            }
            _ => {}
        }
        scene.text(first, &game.title, NAME);
        let parts = (game.parts() > 1).then(|| format!("◉ {}", game.parts()));
        for mark in game.has_cheats().then(|| "♥".to_owned()).into_iter().chain(parts) {
            scene.text(
                second.cut_right(scene.measure(&mark, NOTE) + 8.0),
                &mark,
                note.aligned(Align::Right),
            );
        }
        let saved = self.library.last_save(game).map(|save| format!("Saved {}", when(save.time)));
        let state = self.is_in_play(game).then(|| "Playing now".to_owned()).or(saved);
        let about = state.filter(|_| section == Section::Recent).or_else(|| maker(game));
        let file = last_part(game.path());
        scene.text(
            second,
            about.as_deref().or(game.system()).or(game.about).unwrap_or(&file),
            note,
        );
    }

    fn can_carry_on(&self, game: &Game) -> bool {
        self.is_in_play(game) || self.library.last_save(game).is_some_and(|save| save.can_carry_on)
    }

    fn is_in_play(&self, game: &Game) -> bool {
        self.in_play.as_ref().is_some_and(|(file, _)| file == game.path())
    }

    fn draw_picture(&self, scene: &mut Scene, room: Rect, game: &Game) {
        let live = self.in_play.as_ref().filter(|_| self.is_in_play(game));
        if let Some(picture) = live.map(|(_, picture)| picture).or(self.library.picture(game)) {
            scene.fill(room, 0.0, 0);
            scene.fitted_picture(room, picture);
            return scene.outline(room.inset(-1.0, -1.0), 2.0, 1.0, RAISED);
        }
        scene.fill(room, 5.0, PANEL);
        let initials = game.title.split(' ').filter_map(|word| word.chars().next());
        let (sign, colour) = match game.verdict() {
            Verdict::Unreadable(_) => ("⚠".to_owned(), BERRY),
            _ => (
                initials.filter(|it| it.is_alphanumeric() && !it.is_lowercase()).take(3).collect(),
                RIM,
            ),
        };
        scene.text(room, &sign, Style::new(40.0, colour).bold().aligned(Align::Centre));
    }

    fn draw_scroll_bar(&mut self, scene: &mut Scene, strip: Rect) {
        if self.farthest() > 0.0 {
            let height = self.thumb_height();
            let down = (strip.height - height) * (self.scroll / self.farthest()).clamp(0.0, 1.0);
            scene.fill(
                Rect { height, ..strip }.moved(0.0, down).centred(6.0, height - 12.0),
                3.0,
                RIM,
            );
            self.targets.push((scene.area(strip), Target::ScrollBar));
        }
    }

    fn draw_foot(&mut self, scene: &mut Scene, bar: Rect, has_game: bool) {
        scene.fill(bar, 0.0, SHADE);
        scene.fill({ bar }.cut_top(1.0), 0.0, RAISED);
        let mut room = bar.inset(MARGIN, 0.0);
        let game = self.game().filter(|_| self.button.is_none());
        let [choose, files, back] =
            if self.by_gamepad { ["A", "X", "B"] } else { ["Enter", "Tab", "Esc"] };
        let action = match game.map(Game::verdict) {
            Some(Verdict::Playable) => "Play",
            _ => "Choose",
        };
        let way_back = match (self.typed.is_empty(), has_game) {
            (false, _) => "Clear",
            (true, true) => "Back to the game",
            (true, false) => "Menu",
        };
        let hints = [
            Some((back, way_back, Move::Back)),
            game.map(|_| (files, "Files", Move::Save)),
            Some((choose, action, Move::Choose)),
        ];
        let mut targets = Vec::new();
        for (key, what, the_move) in hints.into_iter().flatten() {
            let before = room;
            scene.text(
                room.cut_right(scene.measure(what, SMALL) + 8.0),
                what,
                SMALL.aligned(Align::Right),
            );
            widgets::key_chip(scene, &mut room, key, Align::Right);
            targets.push((
                scene.area({ before }.cut_right(before.width - room.width)),
                Target::Hint(the_move),
            ));
            room.cut_right(20.0);
        }
        if let Some(game) = game.filter(|_| bar.width >= WIDE) {
            let mut lines = room.inset(0.0, 8.0);
            scene.text(lines.cut_top(24.0), &game.title, BODY.bold());
            scene.text(lines, &description(game), SMALL);
        }
        self.targets.extend(targets);
    }
}

/// A label at the foot of a picture.
fn pill(scene: &mut Scene, picture: Rect, text: &str, ground: Rgb, ink: Rgb) {
    let style = Style::new(13.0, ink).bold().aligned(Align::Centre);
    let rect =
        picture.inset(0.0, 6.0).cut_bottom(24.0).centred(scene.measure(text, style) + 22.0, 24.0);
    scene.fill(rect, 12.0, ground);
    scene.text(rect, text, style);
}

fn maker(game: &Game) -> Option<String> {
    let known: Vec<_> = game.publisher().into_iter().chain(game.year()).collect();
    (!known.is_empty()).then(|| known.join(", "))
}

fn description(game: &Game) -> String {
    if let Verdict::Needs(reason) | Verdict::Unreadable(reason) = game.verdict() {
        return capitalised(reason);
    }
    let parts = (game.parts() > 1).then(|| format!("{} sides, disks or versions", game.parts()));
    let cheats = game.has_cheats().then(|| "Has cheats".to_owned());
    let known = [game.about.or(game.system()).map(String::from), maker(game), parts, cheats];
    known.into_iter().flatten().collect::<Vec<_>>().join("  ·  ")
}
