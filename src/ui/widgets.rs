//! Small drawings that several pages share.

use super::{
    paint::{Align, Rect, Scene},
    theme::*,
};

/// An orange with a leaf, in a square.
pub fn logo(scene: &mut Scene, square: Rect) {
    let part = |x: f32, y: f32, width: f32, height: f32| {
        let side = square.width;
        Rect::new(square.x + x * side, square.y + y * side, width * side, height * side)
    };
    scene.fill(part(0.06, 0.14, 0.86, 0.86), square.width, ORANGE);
    scene.fill(part(0.22, 0.34, 0.18, 0.18), square.width, PEEL);
    // The leaf swells and tapers along a slanting line.
    for step in 0..=12 {
        let along = step as f32 / 12.0;
        let width = 0.05 + 0.17 * (along * std::f32::consts::PI).sin();
        let (x, y) = (0.5 + 0.42 * along, 0.2 - 0.17 * along);
        scene.fill(part(x - width / 2.0, y - width / 2.0, width, width), square.width, LEAF);
    }
}

/// A raised sheet with a shadow.
pub fn card(scene: &mut Scene, rect: Rect, radius: f32) {
    scene.shadow(rect, radius, radius);
    scene.fill(rect, radius, PANEL);
    scene.outline(rect, radius, 1.0, RIM);
}

/// A key's name on a key, cut from the side of `room` that `align` names.
pub fn key_chip(scene: &mut Scene, room: &mut Rect, name: &str, align: Align) {
    let style = SMALL.coloured(CREAM).aligned(Align::Centre);
    let width = (scene.measure(name, style) + 16.0).max(28.0);
    let strip = if align == Align::Left { room.cut_left(width) } else { room.cut_right(width) };
    let chip = strip.centred(width, 24.0);
    scene.fill(chip, 6.0, SHADE);
    scene.outline(chip, 6.0, 1.0, RIM);
    scene.text(chip, name, style);
}

/// A box that is being typed in. Of a long text it shows the end.
pub fn field(scene: &mut Scene, rect: Rect, mut text: &str, hint: &str) {
    scene.fill(rect, 9.0, NIGHT);
    scene.outline(rect, 9.0, 1.0, RIM);
    let mut room = rect.inset(14.0, 0.0);
    while scene.measure(text, BODY) > room.width - 4.0 && !text.is_empty() {
        text = &text[text.ceil_char_boundary(1)..];
    }
    scene.text(room.cut_left(scene.measure(text, BODY) + 1.0), text, BODY);
    scene.fill(room.cut_left(2.0).centred(2.0, 22.0), 0.0, ORANGE);
    if text.is_empty() {
        scene.text(room.moved(6.0, 0.0), hint, BODY.coloured(MOSS));
    }
}

pub fn progress_bar(scene: &mut Scene, bar: Rect, progress: f32) {
    scene.fill(bar, bar.height, NIGHT);
    let width = (bar.width * progress.clamp(0.0, 1.0)).max(bar.height);
    scene.fill(Rect { width, ..bar }, bar.height, ORANGE);
}

pub fn toggle(scene: &mut Scene, room: Rect, on: bool) {
    let mut track = room.centred(44.0, 24.0);
    scene.fill(track, 12.0, if on { ORANGE } else { NIGHT });
    let end = if on { track.cut_right(24.0) } else { track.cut_left(24.0) };
    scene.fill(end.inset(3.0, 3.0), 9.0, if on { CREAM } else { MOSS });
}
