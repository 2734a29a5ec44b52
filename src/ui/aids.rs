//! The training aids, drawn over a room.

use super::{
    capitalised,
    paint::{Align, Area, Placement, Rect, Scene},
    theme::*,
};
use crate::{
    games::{
        JumpArc, Overlay,
        willy::{
            Track, TrackKind,
            reach::{Exit, Findings, Verdict, Way},
            world::{self, CELL, CellKind, Cells, Pixel, Side, Spot},
        },
    },
    video::Rgb,
};

/// In the room's pixels.
const SIDE: f32 = CELL as f32;
const WIDTH: f32 = world::WIDTH as f32;
const HEIGHT: f32 = world::HEIGHT as f32;
/// From the top of the room to the border under the game's own lines of text.
const SCREEN_HEIGHT: f32 = 192.0;

const LABEL_HEIGHT: f32 = 26.0;
const GAP: f32 = 8.0;

/// Where a room is in a scene.
#[derive(Clone, Copy)]
pub struct Canvas(pub Rect);

impl Canvas {
    /// Layout units to one of the room's pixels.
    fn scale(self) -> f32 {
        self.0.width / WIDTH
    }

    pub fn point(self, (x, y): (impl Into<f32>, impl Into<f32>)) -> (f32, f32) {
        (self.0.x + x.into() * self.scale(), self.0.y + y.into() * self.0.height / HEIGHT)
    }

    pub fn rect(self, [from, to]: [Pixel; 2]) -> Rect {
        let (from, to) = (self.point(from), self.point(to));
        Rect::new(from.0, from.1, to.0 - from.0, to.1 - from.1)
    }

    pub fn square(self, (x, y): Pixel, side: i16) -> Rect {
        self.rect([(x, y), (x + side, y + side)])
    }

    /// A square of cells, by its top left.
    pub fn cells(self, spot: Spot, side: i16) -> Rect {
        self.square(spot.corner(), side * CELL as i16)
    }

    /// A rectangle whose edges are on whole pixels of the window, so that neighbours meet exactly.
    fn snapped(self, scene: &Scene, (x, y): (f32, f32), (width, height): (f32, f32)) -> Rect {
        let corner = |(x, y)| scene.area(Rect::new(x, y, 0.0, 0.0));
        let (Area { left, top, .. }, Area { right, bottom, .. }) =
            (corner(self.point((x, y))), corner(self.point((x + width, y + height))));
        scene.rect(Area { left, top, right, bottom })
    }

    fn tint(self, scene: &mut Scene, cells: &Cells, colour: Rgb, opacity: u8) {
        for (spot, length) in cells.runs() {
            let (x, y) = spot.corner();
            let run = self.snapped(scene, (x.into(), y.into()), (f32::from(length) * SIDE, SIDE));
            scene.tint(run, 0.0, colour, opacity);
        }
    }
}

pub fn draw(scene: &mut Scene, placement: Placement, overlay: &Overlay) {
    let Some(origin) = overlay.origin else { return };
    let (left, top) = (i32::from(origin.0), i32::from(origin.1));
    let area = placement.area_of(Area {
        left,
        top,
        right: left + WIDTH as i32,
        bottom: top + HEIGHT as i32,
    });
    let canvas = Canvas(scene.rect(area));
    if let Some(cells) = &overlay.cells {
        cell_kinds(scene, canvas, cells);
    }
    if overlay.grid {
        canvas.tint(
            scene,
            &Spot::all().filter(|it| (it.row + it.column) % 2 == 0).collect(),
            CREAM,
            38,
        );
    }
    if let Some(tracks) = &overlay.tracks {
        scene.clipped(canvas.0, |scene| tracks.iter().for_each(|it| track(scene, canvas, it)));
    }
    if let Some(Ok(findings)) = &overlay.reach {
        reach(scene, canvas, findings);
    }
    if let Some(JumpArc { points, is_fatal }) = &overlay.arc {
        for (index, &(x, y)) in points.iter().enumerate() {
            let (x, y) = (f32::from(x) - left as f32, f32::from(y) - top as f32);
            let side = if index + 1 == points.len() { 11.0 } else { 5.0 };
            dot(
                scene,
                canvas.point((x + 0.5, y + 0.5)),
                side,
                if *is_fatal { BERRY } else { LEAF },
            );
        }
    }

    let mut labels =
        Rect { y: (canvas.0.y - LABEL_HEIGHT - GAP).max(0.0), height: LABEL_HEIGHT, ..canvas.0 };
    if let Some(number) = overlay.room {
        label(scene, &mut labels, &format!("Room {number}"), PEEL);
    }
    if let Some(found) = &overlay.reach {
        let (text, colour) =
            found.as_ref().map_or_else(|why| (capitalised(&why.to_string()), SAGE), summary);
        label(scene, &mut labels, &text, colour);
    }
}

pub fn reach(scene: &mut Scene, canvas: Canvas, findings: &Findings) {
    canvas.tint(scene, &findings.safe, LEAF, 46);
    canvas.tint(scene, &findings.fatal, BERRY, 40);
    for ledge in &findings.ledges {
        let (from, to) = (f32::from(*ledge.x.start()), f32::from(*ledge.x.end()));
        let bar =
            canvas.snapped(scene, (from - 1.0, f32::from(ledge.y) - 1.25), (to - from + 2.0, 1.25));
        scene.tint(bar.inset(-1.0, -1.0), bar.height, NIGHT, 170);
        scene.fill(bar, bar.height, LEAF);
    }
    for &(spot, verdict) in &findings.items {
        let ring = canvas.cells(spot, 1).inset(-2.5 * canvas.scale(), -2.5 * canvas.scale());
        let width = (0.9 * canvas.scale()).max(1.5);
        scene.outline(ring.inset(-1.0, -1.0), ring.width, width + 2.0, NIGHT);
        scene.outline(ring, ring.width, width, colour_of(verdict));
        if verdict == Verdict::OutOfReach {
            let Rect { x, y, width: side, .. } = ring.inset(ring.width * 0.19, ring.width * 0.19);
            scene.line((x, y + side), (x + side, y), width, BERRY);
        }
    }
    findings.exits.iter().for_each(|it| exit(scene, canvas, it));
}

/// A few words on the items, and their colour.
pub fn summary(findings: &Findings) -> (String, Rgb) {
    let (reached, all) = (findings.items_in_reach(), findings.items.len());
    match all {
        _ if !findings.is_finished => ("Finding where Willy can go…".to_owned(), SAGE),
        0 => ("No items here".to_owned(), SAGE),
        1 if reached == 1 => ("The item is in reach".to_owned(), LEAF),
        1 => ("The item is out of reach".to_owned(), BERRY),
        _ if reached == all => (format!("All {all} items are in reach"), LEAF),
        _ => (format!("{} of {all} items out of reach", all - reached), BERRY),
    }
}

fn colour_of(verdict: Verdict) -> Rgb {
    match verdict {
        Verdict::InReach => LEAF,
        Verdict::Fatal => ORANGE,
        Verdict::OutOfReach => BERRY,
        Verdict::NotFound => SAGE,
    }
}

/// An arrow that points out of the room, or a frame round the portal.
fn exit(scene: &mut Scene, canvas: Canvas, exit: &Exit) {
    let (place, colour, scale) =
        (canvas.cells(exit.spot, 2), colour_of(exit.verdict), canvas.scale());
    let width = (0.9 * scale).max(1.5);
    let Way::Edge(side) = exit.way else {
        let frame = place.inset(-2.0 * scale, -2.0 * scale);
        scene.outline(frame.inset(-1.0, -1.0), 3.0 * scale, width + 2.0, NIGHT);
        return scene.outline(frame, 3.0 * scale, width, colour);
    };
    let (x, y) = (f32::from(exit.spot.column + 1) * SIDE, f32::from(exit.spot.row + 1) * SIDE);
    let ((x, y), (across, down)) = match side {
        Side::Left => (canvas.point((0.0_f32, y)), (-1.0, 0.0)),
        Side::Right => (canvas.point((WIDTH, y)), (1.0, 0.0)),
        Side::Up => (canvas.point((x, 0.0_f32)), (0.0, -1.0)),
        Side::Down => (canvas.point((x, HEIGHT)), (0.0, 1.0)),
    };
    let size = 1.1 * scale.max(1.5);
    dot(scene, (x, y), 8.0 * size, colour);
    let at = |on: f32, aside: f32| {
        (x + (on * across + aside * down) * size, y + (on * down + aside * across) * size)
    };
    let strokes = match exit.verdict {
        Verdict::OutOfReach => [(at(-1.5, -1.5), at(1.5, 1.5)), (at(-1.5, 1.5), at(1.5, -1.5))],
        _ => [(at(-0.8, -2.0), at(1.3, 0.0)), (at(-0.8, 2.0), at(1.3, 0.0))],
    };
    for (from, to) in strokes {
        scene.line(from, to, width, NIGHT);
    }
}

fn track(scene: &mut Scene, canvas: Canvas, track: &Track) {
    // Black and blue would be lost against most rooms.
    let colour = track.colour | 0x50_5050;
    let width = (0.5 * canvas.scale()).max(1.0);
    for line in &track.lines {
        let points: Vec<_> =
            line.iter().map(|&(x, y)| canvas.point((x, f32::from(y) + 0.5))).collect();
        for (ink, width) in [(NIGHT, width + 2.0), (colour, width)] {
            points.windows(2).for_each(|pair| scene.line(pair[0], pair[1], width, ink));
        }
        if track.kind == TrackKind::Guardian {
            for (&(x, y), &point) in line.iter().zip(&points) {
                let body = canvas.snapped(
                    scene,
                    (f32::from(x) - 6.0, f32::from(y) - SIDE),
                    (12.0, 2.0 * SIDE),
                );
                scene.tint(body, 2.0 * canvas.scale(), colour, 50);
                dot(scene, point, 4.0 * width, colour);
            }
        }
    }
}

/// A cell of two kinds has the colour of one with a spot of the other. The legend goes in the
/// border below.
fn cell_kinds(scene: &mut Scene, canvas: Canvas, kinds: &[(CellKind, Cells)]) {
    scene.tint(canvas.0, 0.0, NIGHT, 50);
    let mut covered = Cells::default();
    let top =
        (canvas.point((0.0_f32, SCREEN_HEIGHT)).1 + GAP).min(scene.bounds().height - LABEL_HEIGHT);
    let mut key = Rect { y: top, height: LABEL_HEIGHT, ..canvas.0 };
    for (kind, cells) in kinds {
        let colour = match kind {
            CellKind::Air | CellKind::Floor => 0x5F_D068,
            CellKind::Wall => 0xB8_C4D6,
            CellKind::Nasty => 0xFF_4D4D,
            CellKind::Ramp => 0x4D_C9FF,
            CellKind::Conveyor => 0xD9_7BFF,
            CellKind::Crumbling => 0xFF_B13D,
            CellKind::Trampoline => 0xFF_F066,
            CellKind::Trap => 0xFF_8FB8,
        };
        for spot in cells.iter() {
            let margin = canvas.scale() * if covered.contains(spot) { 2.2 } else { 0.4 };
            scene.tint(canvas.cells(spot, 1).inset(margin, margin), canvas.scale(), colour, 165);
            covered.insert(spot);
        }
        label(scene, &mut key, kind.name(), colour);
    }
}

fn dot(scene: &mut Scene, (x, y): (f32, f32), side: f32, colour: Rgb) {
    let dot = Rect::new(x, y, 0.0, 0.0).centred(side, side);
    scene.fill(dot.inset(-1.0, -1.0), side, NIGHT);
    scene.fill(dot, side, colour);
}

/// Draws a label in a piece cut from the left of `row`.
fn label(scene: &mut Scene, row: &mut Rect, text: &str, colour: Rgb) {
    let style = DETAIL.coloured(colour).bold().aligned(Align::Centre);
    let rect = row.cut_left(scene.measure(text, style) + 2.5 * GAP);
    row.cut_left(GAP);
    scene.fill(rect, GAP, SHADE);
    scene.text(rect, text, style);
}
