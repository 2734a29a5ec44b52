//! The training aids, drawn over the machine's picture.

use super::{
    paint::{Align, Area, Placement, Rect, Scene},
    theme::*,
};
use crate::games::{self, Grid, JumpArc, Overlay, RoomLabel};

pub fn draw(scene: &mut Scene, placement: Placement, overlay: &Overlay) {
    let square = |scene: &Scene, (x, y): games::Point, side: u16| {
        let [left, top, side] = [x, y, side].map(i32::from);
        scene.rect(placement.area_of(Area { left, top, right: left + side, bottom: top + side }))
    };
    if let Some(Grid { origin: (left, top), cell, columns, rows }) = overlay.grid {
        for (x, y) in (0..rows).flat_map(|y| (y % 2..columns).step_by(2).map(move |x| (x, y))) {
            scene.tint(square(scene, (left + x * cell, top + y * cell), cell), 0.0, CREAM, 38);
        }
    }
    if let Some(JumpArc { points, is_fatal }) = &overlay.arc {
        let colour = if *is_fatal { BERRY } else { LEAF };
        for (index, &point) in points.iter().enumerate() {
            let side = if index + 1 == points.len() { 11.0 } else { 5.0 };
            let dot = square(scene, point, 1).centred(side, side);
            scene.fill(dot.inset(-1.0, -1.0), side, NIGHT);
            scene.fill(dot, side, colour);
        }
    }
    if let Some(RoomLabel { number, at }) = overlay.room {
        let label = Rect { width: 92.0, height: 26.0, ..square(scene, at, 1) };
        scene.fill(label, 8.0, SHADE);
        let style = DETAIL.coloured(PEEL).bold().aligned(Align::Centre);
        scene.text(label, &format!("Room {number}"), style);
    }
}
