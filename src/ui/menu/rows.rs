//! Drawing one row of a page.

use super::page::{Control, Layout, Part, Row};
use crate::ui::{
    paint::{Align, Rect, Scene, Style},
    theme::*,
    widgets,
};

/// Returns where its parts are, from the back to the front.
pub fn draw(
    scene: &mut Scene,
    row: &Row,
    cell: Rect,
    layout: Layout,
    selected: bool,
) -> Vec<(Rect, Part)> {
    let mut parts = vec![(cell, Part::Whole)];
    match layout {
        Layout::Cards => card(scene, row, cell.inset(4.0, 4.0), selected, &mut parts),
        Layout::List => line(scene, row, cell.inset(0.0, 1.0), BODY, selected, &mut parts),
        Layout::Table if !row.is_selectable() => key_and_use(scene, row, cell),
        Layout::Table => line(scene, row, cell, DETAIL.coloured(CREAM), selected, &mut parts),
    }
    parts
}

/// The key stands just before its words, so that it is not taken for the next column's.
fn key_and_use(scene: &mut Scene, row: &Row, mut cell: Rect) {
    let mut room = cell.cut_left(144.0);
    row.key.iter().for_each(|key| widgets::key_chip(scene, &mut room, key, Align::Right));
    scene.squeeze(cell.inset(12.0, 0.0), &row.label, DETAIL.coloured(CREAM));
}

fn line(
    scene: &mut Scene,
    row: &Row,
    cell: Rect,
    style: Style,
    selected: bool,
    parts: &mut Vec<(Rect, Part)>,
) {
    if selected {
        scene.fill(cell, 9.0, RAISED);
        scene.outline(cell, 9.0, 2.0, ORANGE);
    }
    let mut room = cell.inset(12.0, 0.0);
    match row.control {
        Control::Heading => return scene.text(room.moved(0.0, 6.0), &row.label, HEADING),
        Control::Toggle(on, _) => {
            widgets::toggle(scene, room.cut_right(44.0), on);
            room.cut_right(12.0);
        }
        Control::Stepper { bar, .. } => {
            stepper(scene, &row.detail, bar, room.cut_right(250.0), parts)
        }
        _ => {}
    }
    if row.removal.is_some() {
        remover(scene, room.cut_right(28.0), parts);
        room.cut_right(10.0);
    }
    if let Some(key) = &row.key {
        widgets::key_chip(scene, &mut room, key, Align::Right);
        room.cut_right(10.0);
    }
    if !row.sign.is_empty() {
        let colour = if selected { ORANGE } else { LEAF };
        scene.text(room.cut_left(28.0), row.sign, BODY.coloured(colour).aligned(Align::Centre));
        room.cut_left(8.0);
    }
    if !row.detail.is_empty() && !matches!(row.control, Control::Stepper { .. }) {
        let spare = (room.width - scene.measure(&row.label, style) - 24.0).max(room.width / 4.0);
        let width = scene.measure(&row.detail, DETAIL).min(spare);
        scene.text(room.cut_right(width), &row.detail, DETAIL.aligned(Align::Right));
        room.cut_right(12.0);
    }
    let is_prose = !row.is_selectable() && row.key.is_none();
    scene.text(room, &row.label, if is_prose { DETAIL } else { style });
}

fn remover(scene: &mut Scene, room: Rect, parts: &mut Vec<(Rect, Part)>) {
    let button = room.centred(26.0, 26.0);
    scene.fill(button, 13.0, SHADE);
    scene.text(button, "✕", SMALL.coloured(CREAM).aligned(Align::Centre));
    parts.push((button, Part::Remove));
}

fn stepper(
    scene: &mut Scene,
    value: &str,
    bar: Option<f32>,
    mut room: Rect,
    parts: &mut Vec<(Rect, Part)>,
) {
    for (button, sign, part) in
        [(room.cut_left(30.0), "◂", Part::Less), (room.cut_right(30.0), "▸", Part::More)]
    {
        scene.text(button, sign, Style::new(22.0, ORANGE).aligned(Align::Centre));
        parts.push((button.inset(-8.0, 0.0), part));
    }
    if let Some(share) = bar {
        scene.text(room.cut_right(52.0), value, DETAIL.coloured(CREAM).aligned(Align::Right));
        widgets::progress_bar(scene, room.centred(room.width, 8.0), share);
    } else {
        scene.squeeze(room, value, BODY.coloured(PEEL).aligned(Align::Centre));
    }
}

fn card(scene: &mut Scene, row: &Row, cell: Rect, selected: bool, parts: &mut Vec<(Rect, Part)>) {
    scene.fill(cell, 10.0, if selected { RAISED } else { SHADE });
    if selected {
        scene.outline(cell, 10.0, 2.0, ORANGE);
    }
    let mut room = cell.inset(8.0, 8.0);
    let picture = room.cut_top(room.width * 0.75);
    if let Some(frame) = &row.picture {
        scene.fitted_picture(picture, frame);
    } else {
        scene.fill(picture, 4.0, NIGHT);
        let colour = if matches!(row.control, Control::Button(_)) { LEAF } else { RIM };
        scene.text(picture, row.sign, Style::new(40.0, colour).bold().aligned(Align::Centre));
    }
    let mut words = room.moved(0.0, 4.0);
    let label = SMALL.bold().coloured(if row.picture.is_some() { CREAM } else { SAGE });
    scene.text(words.cut_left(scene.measure(&row.label, label) + 4.0), &row.label, label);
    scene.squeeze(words, &row.detail, SMALL.aligned(Align::Right));
    if selected && row.removal.is_some() {
        remover(scene, picture.inset(3.0, 3.0).cut_top(26.0).cut_right(26.0), parts);
    }
    if let (Control::Slot { load, save }, true) = (&row.control, selected) {
        let mut strip = picture.inset(2.0, 4.0).cut_bottom(28.0);
        let width =
            strip.width / (usize::from(load.is_some()) + usize::from(save.is_some())).max(1) as f32;
        for (intent, label, part) in [(load, "Load", Part::Whole), (save, "Save", Part::Save)] {
            if intent.is_some() {
                let button = strip.cut_left(width).inset(2.0, 0.0);
                let (ground, ink) = if part == Part::Whole || load.is_none() {
                    (ORANGE, NIGHT)
                } else {
                    (RAISED, CREAM)
                };
                scene.fill(button, 7.0, ground);
                scene.text(button, label, SMALL.bold().coloured(ink).aligned(Align::Centre));
                parts.push((button, part));
            }
        }
    }
}
