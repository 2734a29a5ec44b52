//! The map: every room where its exits put it, to pan over and to zoom into.

use super::{
    Device, Request, Workshop,
    action::Action,
    art,
    controls::centre,
    frame::{BAR_HEIGHT, NAME, STATUS_HEIGHT},
    input::{PLAY, PointerButton},
    sheet::{LABEL, Sheet},
    stage,
};
use crate::{
    games::willy::{
        edit::Change,
        world::{HEIGHT, Heading, Map, Side, Spot, WIDTH},
    },
    media::text::counted,
    ui::{
        Area, Point,
        aids::Canvas,
        paint::{Align, Rect, Scene, Style},
        theme::*,
    },
};

/// From one room to the next, in their own pixels, with room for a name.
const PITCH: (f32, f32) = (WIDTH as f32 + 8.0, HEIGHT as f32 + 30.0);
const MAX_ZOOM: f32 = 6.0;
const STEP: f32 = std::f32::consts::SQRT_2;
/// Below this, in layout units to a room's pixel, names cannot be read.
const LEGIBLE: f32 = 0.34;

/// What a click on a room does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Play,
    Edit,
    /// Makes it the room that this side of the edited one leads to.
    Exit(Side),
}

/// A column and a row of the map, which may lie outside it.
type Place = (i32, i32);

#[derive(Clone, Copy, Debug, PartialEq)]
struct Camera {
    /// What is in the middle of the window, in rooms' pixels from the map's corner.
    middle: (f32, f32),
    /// The window's pixels to one of a room's.
    zoom: f32,
}

pub struct MapView {
    pub purpose: Purpose,
    shown: Camera,
    /// Where the camera is gliding to. Without a mouse, its middle is the pointer.
    wanted: Camera,
    /// Whether the keys have picked out a cell, and not only a room.
    is_aimed: bool,
    /// The size of the whole map.
    extent: (f32, f32),
}

fn middle_of((column, row): Place) -> (f32, f32) {
    (column as f32 * PITCH.0 + WIDTH as f32 / 2.0, row as f32 * PITCH.1 + HEIGHT as f32 / 2.0)
}

fn place_at((x, y): (f32, f32)) -> Place {
    ((x / PITCH.0).floor() as i32, (y / PITCH.1).floor() as i32)
}

fn places(map: &Map) -> impl Iterator<Item = (u8, Place)> {
    map.places.iter().map(|(&number, &(column, row))| (number, (column as i32, row as i32)))
}

fn room_at(map: &Map, place: Place) -> Option<u8> {
    places(map).find(|it| it.1 == place).map(|it| it.0)
}

fn place_of(map: &Map, number: u8) -> Option<Place> {
    places(map).find(|it| it.0 == number).map(|it| it.1)
}

fn viewport(scene: &Scene) -> Rect {
    let mut window = scene.bounds();
    window.cut_top(BAR_HEIGHT);
    window.cut_bottom(STATUS_HEIGHT);
    window
}

impl Camera {
    fn under(self, point: Point, viewport: Area) -> (f32, f32) {
        let centre = centre(viewport);
        let (across, down) = ((point.x - centre.x) as f32, (point.y - centre.y) as f32);
        (self.middle.0 + across / self.zoom, self.middle.1 + down / self.zoom)
    }

    fn canvas(self, scene: &Scene, (column, row): Place) -> Canvas {
        let centre = centre(scene.area(viewport(scene)));
        let scaled = |pixels: f32| (pixels * self.zoom).round() as i32;
        let left = centre.x + scaled(column as f32 * PITCH.0) - scaled(self.middle.0);
        let top = centre.y + scaled(row as f32 * PITCH.1) - scaled(self.middle.1);
        let (right, bottom) = (left + scaled(WIDTH as f32), top + scaled(HEIGHT as f32));
        Canvas(scene.rect(Area { left, top, right, bottom }))
    }
}

impl MapView {
    /// Moves the camera a step towards where it is wanted. Returns whether it moved.
    pub fn glide(&mut self) -> bool {
        let (shown, wanted) = (self.shown, self.wanted);
        let towards = |from: f32, to: f32| from + (to - from) * 0.4;
        let middle =
            (towards(shown.middle.0, wanted.middle.0), towards(shown.middle.1, wanted.middle.1));
        let zoom = 1.0 / towards(1.0 / shown.zoom, 1.0 / wanted.zoom);
        let left = (middle.0 - wanted.middle.0).hypot(middle.1 - wanted.middle.1) * zoom
            + (zoom / wanted.zoom - 1.0).abs() * 200.0;
        self.shown = if left < 1.0 { wanted } else { Camera { middle, zoom } };
        self.shown != shown
    }

    /// Aims the camera, keeping the map in sight.
    fn look_at(&mut self, (x, y): (f32, f32)) {
        let within = |at: f32, extent: f32, pitch: f32| at.clamp(-pitch, extent + pitch - 1.0);
        self.wanted.middle = (within(x, self.extent.0, PITCH.0), within(y, self.extent.1, PITCH.1));
    }

    pub fn pan(&mut self, from: Point, to: Point) {
        let Camera { middle: (x, y), zoom } = self.shown;
        self.wanted = self.shown;
        self.look_at((x + (from.x - to.x) as f32 / zoom, y + (from.y - to.y) as f32 / zoom));
        self.shown = self.wanted;
    }

    /// To the next place, or to the next cell.
    pub fn step(&mut self, (across, down): (i8, i8), is_fine: bool) {
        let (middle, (column, row)) = (self.wanted.middle, place_at(self.wanted.middle));
        self.is_aimed = is_fine;
        self.look_at(if is_fine {
            (middle.0 + f32::from(across) * 8.0, middle.1 + f32::from(down) * 8.0)
        } else {
            middle_of((column + i32::from(across), row + i32::from(down)))
        });
    }

    fn zoom_to_fit(&self, viewport: Area) -> f32 {
        let across = viewport.width() as f32 / (self.extent.0 + 60.0);
        across.min(viewport.height() as f32 / (self.extent.1 + 60.0)).clamp(0.01, MAX_ZOOM)
    }
}

impl Workshop {
    pub(super) fn open_map(&mut self, purpose: Purpose) {
        let (map, viewport) = (self.game.map(), self.viewport());
        let extent = (map.columns as f32 * PITCH.0 - 8.0, map.rows as f32 * PITCH.1);
        let middle = middle_of(place_of(map, self.tools.room).unwrap_or_default());
        let camera = Camera { middle, zoom: if viewport.height() < 900 { 0.75 } else { 1.0 } };
        let mut view = MapView { purpose, shown: camera, wanted: camera, is_aimed: false, extent };
        view.wanted.zoom = view.zoom_to_fit(viewport).floor().clamp(camera.zoom, 2.0);
        view.shown = view.wanted;
        self.map = Some(view);
        if self.device != Device::Mouse {
            self.pointer = centre(viewport);
        }
    }

    fn viewport(&self) -> Area {
        let scene = Scene::new(self.size);
        scene.area(viewport(&scene))
    }

    pub(super) fn step_on_map(&mut self, way: (i8, i8), is_fine: bool) {
        self.pointer = centre(self.viewport());
        self.map.iter_mut().for_each(|view| view.step(way, is_fine));
    }

    /// Zooms about the mouse, or else about the middle of the window.
    pub(super) fn zoom(&mut self, steps: i32) {
        let viewport = self.viewport();
        let Some(view) = &mut self.map else { return };
        let is_pointed = self.device == Device::Mouse && viewport.contains(self.pointer);
        let pivot = if is_pointed { self.pointer } else { centre(viewport) };
        let before = view.wanted.under(pivot, viewport);
        let furthest = view.zoom_to_fit(viewport).min(0.5);
        let level = view.wanted.zoom.log(STEP).round() + steps as f32;
        view.wanted.zoom = STEP.powf(level).clamp(furthest, MAX_ZOOM);
        let (after, (x, y)) = (view.wanted.under(pivot, viewport), view.wanted.middle);
        view.look_at((x + before.0 - after.0, y + before.1 - after.1));
    }

    pub(super) fn show_whole_map(&mut self) {
        let viewport = self.viewport();
        if let Some(view) = &mut self.map {
            let middle = (view.extent.0 / 2.0, view.extent.1 / 2.0);
            view.wanted = Camera { middle, zoom: view.zoom_to_fit(viewport) };
        }
    }

    pub(super) fn find_willy(&mut self) {
        let place = place_of(self.game.map(), self.game.room_to_show(self.tools.room));
        if let (Some(view), Some(place)) = (&mut self.map, place) {
            view.wanted = Camera { middle: middle_of(place), zoom: view.wanted.zoom.max(1.0) };
        }
    }

    /// The place under the pointer, and the cell if one is picked out.
    fn pointed_place(&self) -> Option<(Place, Option<Spot>)> {
        let (view, viewport) = (self.map.as_ref()?, self.viewport());
        let (at, is_aimed) = match self.device {
            Device::Mouse if !viewport.contains(self.pointer) => return None,
            Device::Mouse => (view.shown.under(self.pointer, viewport), true),
            _ => (view.wanted.middle, view.is_aimed),
        };
        let (x, y) = (at.0.rem_euclid(PITCH.0) as i16, at.1.rem_euclid(PITCH.1) as i16);
        Some((place_at(at), (is_aimed && y < HEIGHT as i16).then(|| Spot::at((x, y)))))
    }

    /// For an empty place, a room beside it and the side of that room which faces it.
    fn neighbour_of_empty(&self, (column, row): Place) -> Option<(u8, Side)> {
        self.room().exits?;
        Side::ALL.into_iter().find_map(|side| {
            let (across, down) = side.step();
            Some((room_at(self.game.map(), (column - across, row - down))?, side))
        })
    }

    pub(super) fn action_on_map(&self, button: PointerButton) -> Option<Action> {
        let (place, spot) = self.pointed_place()?;
        let number = room_at(self.game.map(), place)?;
        Some(match (button, self.map.as_ref()?.purpose) {
            (PointerButton::Use, Purpose::Play) => Action::Ask(Request::Play(number, spot)),
            (PointerButton::Use, Purpose::Exit(side)) => Action::Change(Change::Exit(side, number)),
            (PointerButton::Use, Purpose::Edit) | (PointerButton::Erase, _) => Action::Go(number),
            (PointerButton::Pick, _) => return None,
        })
    }

    pub(super) fn draw_map(&self, sheet: &mut Sheet, view: &MapView) -> Rect {
        let (mut window, map) = (sheet.scene.bounds(), self.game.map());
        sheet.scene.fill(window, 0.0, NIGHT);
        self.draw_map_bar(sheet, window.cut_top(BAR_HEIGHT), view.purpose);
        let foot = window.cut_bottom(STATUS_HEIGHT);
        sheet.place(window, Action::Map.about(""));
        let pointed = self.pointed_place();
        let number = pointed.and_then(|(place, _)| room_at(map, place));
        let site =
            pointed.filter(|_| number.is_none()).and_then(|it| self.neighbour_of_empty(it.0));
        let no_room = || Action::refuse("Point at a room first");
        sheet.shortcut("E", number.map_or_else(no_room, Action::Go));
        let play = number.zip(pointed).map(|(number, (_, spot))| Request::Play(number, spot));
        sheet.shortcut(PLAY, play.map_or_else(no_room, Action::Ask));
        let build = site
            .map(|(beside, side)| self.world().next_number().map(|_| Action::Build(beside, side)));
        let no_site = || Action::refuse("Point at an empty place beside a room first");
        sheet.shortcut("N", build.map_or_else(no_site, Action::or_why_not));

        sheet.scene.clipped(window, |scene| {
            places(map).for_each(|(number, place)| self.draw_on_map(scene, view, number, place));
            self.draw_willy_on_map(scene, view);
            let Some((place, spot)) = pointed else { return };
            let canvas = view.shown.canvas(scene, place);
            if let Some(number) = number {
                self.draw_far_exits(scene, view, number, place);
                stage::ring(scene, canvas.0, ORANGE);
                if let Some(spot) = spot.filter(|_| view.purpose == Purpose::Play) {
                    stage::ring(scene, canvas.cells(spot.sprite_above(), 2), CREAM);
                }
            } else if site.is_some() && self.world().next_number().is_ok() {
                scene.outline(canvas.0, 6.0, 2.0, RIM);
                scene.squeeze(
                    canvas.0,
                    "N makes a room",
                    SMALL.coloured(MOSS).aligned(Align::Centre),
                );
            } else if self.device != Device::Mouse {
                scene.outline(canvas.0, 6.0, 2.0, RAISED);
            }
        });
        let aside = number.map(|number| format!("{number}  {}", self.game.name(number)));
        self.draw_status(sheet, foot, &self.map_hints(view.purpose), &aside.unwrap_or_default());
        window
    }

    fn draw_map_bar(&self, sheet: &mut Sheet, bar: Rect, purpose: Purpose) {
        let mut bar = sheet.bar(bar);
        let back =
            if purpose == Purpose::Play { "Go back to the game" } else { "Go back to the editor" };
        sheet.bar_button(&mut bar, "Back", Action::Back.about(back).key("Esc").on(true));
        let save = Action::Ask(Request::SaveMap).about("Save the whole map as a picture");
        sheet.bar_button(&mut bar, "Save picture", save.key("Ctrl+S"));
        sheet.bar_button(&mut bar, "Willy", Action::FindWilly.about("Show Willy's room").key("W"));
        sheet.bar_button(&mut bar, "All", Action::WholeMap.about("Show the whole map").key("A"));
        sheet.bar_button(&mut bar, "+", Action::Zoom(1).about("Zoom in").key("+"));
        sheet.bar_button(&mut bar, "−", Action::Zoom(-1).about("Zoom out").key("-"));
        for (key, action) in [
            ("=", Action::Zoom(1)),
            ("Page Up", Action::Zoom(1)),
            ("Page Down", Action::Zoom(-1)),
            ("Home", Action::WholeMap),
            ("Tab", Action::WholeMap),
            ("M", Action::Back),
        ] {
            sheet.shortcut(key, action);
        }
        let rooms = &self.world().rooms;
        let left: usize = rooms.keys().map(|&number| self.game.items_left(number)).sum();
        let (title, detail) = match purpose {
            Purpose::Exit(side) => (
                format!("The way {}", side.name()),
                format!("from {}", self.game.name(self.tools.room)),
            ),
            _ => (
                "Map".into(),
                format!("{}, {} left", counted(rooms.len(), "room"), counted(left, "item")),
            ),
        };
        sheet.scene.text(bar.cut_left(sheet.scene.measure(&title, NAME) + 16.0), &title, NAME);
        sheet.scene.text(bar.moved(0.0, 2.0), &detail, LABEL.coloured(SAGE));
    }

    fn map_hints(&self, purpose: Purpose) -> Vec<(&str, &str)> {
        let [choose, edit, pan, zoom] = match self.device {
            Device::Mouse => ["Click", "E", "Drag", "Wheel"],
            Device::Keyboard => ["Enter", "E", "← ↑ → ↓", "+ −"],
            Device::Gamepad => ["A", "X", "Pad", "L R"],
        };
        let mut hints = match purpose {
            Purpose::Play => vec![(choose, "Put Willy here"), (edit, "Edit")],
            Purpose::Edit => vec![(choose, "Edit")],
            Purpose::Exit(_) => vec![(choose, "Lead to this room")],
        };
        hints.extend([(pan, "Move"), (zoom, "Zoom")]);
        if self.device == Device::Keyboard && purpose == Purpose::Play {
            hints.push(("Shift", "By cells"));
        }
        hints
    }

    fn draw_on_map(&self, scene: &mut Scene, view: &MapView, number: u8, place: Place) {
        let Canvas(rect) = view.shown.canvas(scene, place);
        let scale = rect.width / WIDTH as f32;
        let height = (PITCH.1 - HEIGHT as f32 - 6.0) * scale;
        let whole = Rect { height: rect.height + height, ..rect };
        if scene.area(whole).within(scene.area(scene.bounds())).is_empty() {
            return;
        }
        let mut label = Rect { y: rect.y + rect.height, height, ..rect };
        scene.fill(label, 0.0, PANEL);
        scene.picture(rect, &self.game.picture(number));
        let left = self.game.items_left(number);
        if scale < LEGIBLE {
            let dot = label.cut_right(height * 2.0).centred(height, height);
            return if left > 0 {
                scene.fill(dot, height, ORANGE)
            };
        }
        let style = Style::new((15.0 * scale).clamp(8.0, 20.0), CREAM);
        label = label.inset(5.0 * scale, 0.0);
        if left > 0 {
            let (count, style) = (format!("✦ {left}"), style.coloured(ORANGE).bold());
            scene.text(label.cut_right(scene.measure(&count, style) + 1.0), &count, style);
        }
        if scale > 0.6 {
            let number = number.to_string();
            let width = scene.measure(&number, style) + 6.0 * scale.min(2.0);
            scene.text(label.cut_left(width), &number, style.coloured(MOSS));
        }
        scene.text(label, &self.game.name(number), style);
    }

    fn draw_willy_on_map(&self, scene: &mut Scene, view: &MapView) {
        let Some((number, at)) = self.game.progress.willy else { return };
        let Some(place) = place_of(self.game.map(), number) else { return };
        let rect = view.shown.canvas(scene, place).square(at, 16);
        if rect.width >= 12.0 {
            art::silhouette(scene, rect, &self.willys_figure(Heading::Right), CREAM);
        }
        let side = (rect.width * 1.7).max(16.0);
        scene.outline(rect.centred(side + 4.0, side + 4.0), side, 6.0, NIGHT);
        scene.outline(rect.centred(side + 1.0, side + 1.0), side, 3.0, LEAF);
    }

    /// Lines to the rooms that its open sides lead to, where those are not next to it.
    fn draw_far_exits(&self, scene: &mut Scene, view: &MapView, number: u8, place: Place) {
        for link in self.game.map().links.iter().filter(|link| link.from == number) {
            let (across, down) = link.side.step();
            let is_far = |to: &Place| ![place, (place.0 + across, place.1 + down)].contains(to);
            if let Some(to) = place_of(self.game.map(), link.to).filter(is_far) {
                let edge = |place, way: i32| {
                    let Canvas(rect) = view.shown.canvas(scene, place);
                    let (x, y) = ((1 + across * way) as f32 / 2.0, (1 + down * way) as f32 / 2.0);
                    (rect.x + rect.width * x, rect.y + rect.height * y)
                };
                let (from, to) = (edge(place, 1), edge(to, -1));
                scene.line(from, to, 2.0, PEEL);
                scene.fill(Rect::new(to.0 - 5.0, to.1 - 5.0, 10.0, 10.0), 5.0, PEEL);
            }
        }
    }
}
