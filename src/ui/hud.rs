//! What is laid over a running game: notices, badges and loading.

use std::{collections::VecDeque, ptr, time::Duration};

use super::{
    paint::{Align, Area, Rect, Scene},
    theme::*,
    widgets,
};
use crate::{
    emulator::{Notice, NoticeKind},
    machine::DeckStatus,
    media::{Tape, TapeFile},
    video::Rgb,
};

const MAX_NOTICES: usize = 3;
const LINE: f32 = 24.0;

/// The notices on show, each with how long it has left.
#[derive(Default)]
pub struct Notices(VecDeque<(Notice, Duration)>);

impl Notices {
    /// A confirmation takes the place of the one before; warnings stay long enough to be read.
    pub fn add(&mut self, notice: Notice) {
        let pause = if notice.kind == NoticeKind::Warning { 4000 } else { 1400 };
        let life = Duration::from_millis(pause + 45 * notice.text.len().min(200) as u64);
        self.0.retain(|(old, _)| old.kind == NoticeKind::Warning && *old != notice);
        if self.0.len() == MAX_NOTICES {
            self.0.pop_front();
        }
        self.0.push_back((notice, life));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn age(&mut self, by: Duration) {
        self.0.iter_mut().for_each(|(_, life)| *life = life.saturating_sub(by));
        self.0.retain(|(_, life)| !life.is_zero());
    }

    /// Stacks them from the foot of `room`.
    pub fn draw(&self, scene: &mut Scene, room: &mut Rect) {
        for (Notice { text, kind }, _) in self.0.iter().rev() {
            let most = (room.width - 66.0).min(760.0);
            let mut lines = scene.wrap(text, BODY, most);
            lines.truncate(5);
            let width = lines.iter().map(|line| scene.measure(line, BODY)).fold(0.0, f32::max);
            let height = 18.0 + LINE * lines.len() as f32;
            let mut inside = sheet(scene, room, width.min(most) + 66.0, height).inset(18.0, 9.0);
            let (sign, colour) =
                if *kind == NoticeKind::Warning { ("⚠", BERRY) } else { ("●", ORANGE) };
            scene.text(inside.cut_left(28.0).cut_top(LINE), sign, BODY.coloured(colour));
            for line in lines {
                scene.text(inside.cut_top(LINE), &line, BODY);
            }
        }
    }
}

/// A card cut from the middle of the foot of `room`.
fn sheet(scene: &mut Scene, room: &mut Rect, width: f32, height: f32) -> Rect {
    let rect = room.cut_bottom(height).centred(width, height);
    room.cut_bottom(8.0);
    widgets::card(scene, rect, 12.0);
    rect
}

/// Offers something that one key will do. Returns the area that can be clicked.
pub fn offer(scene: &mut Scene, room: &mut Rect, key: &str, text: &str) -> Area {
    let width = scene.measure(text, BODY) + scene.measure(key, SMALL) + 70.0;
    let rect = sheet(scene, room, width, 46.0);
    scene.outline(rect, 12.0, 2.0, ORANGE);
    let mut inside = rect.inset(18.0, 0.0);
    widgets::key_chip(scene, &mut inside, key, Align::Left);
    scene.text(inside, text, BODY.aligned(Align::Right));
    scene.area(rect)
}

/// What the bar of loading progress needs to know of a tape. It is worked out once, since a tape
/// may have very many blocks.
pub struct TapeIndex {
    /// Where the tape is in memory, which tells it from the next one.
    address: usize,
    files: Vec<TapeFile>,
    /// In seconds: when each block starts, and then when the last one ends.
    times: Vec<f32>,
}

impl TapeIndex {
    pub fn new(tape: &dyn Tape) -> Self {
        let mut times = vec![0.0];
        for block in 0..tape.block_count() {
            times.push(times[block] + tape.block_length(block).as_secs_f32());
        }
        Self { address: ptr::from_ref(tape).addr(), files: tape.files(), times }
    }

    pub fn is_of(&self, tape: &dyn Tape) -> bool {
        self.address == ptr::from_ref(tape).addr()
    }

    /// Shows the file under the head, and how much of the whole tape has passed.
    pub fn draw(&self, scene: &mut Scene, room: &mut Rect, deck: DeckStatus) {
        let index = self.files.partition_point(|file| file.blocks.end <= deck.block);
        let (Some(TapeFile { name, kind, .. }), Some(&[start, end])) =
            (self.files.get(index), self.times.get(deck.block..deck.block + 2))
        else {
            return;
        };
        let passed = start + deck.block_progress * (end - start);
        let whole = self.times[self.times.len() - 1].max(f32::EPSILON);
        let what =
            if name.is_empty() { (*kind).to_owned() } else { format!("{kind} “{name}”") };
        let place = format!("Part {} of {}", index + 1, self.files.len());

        let mut inside = sheet(scene, room, 600.0, 52.0).inset(18.0, 9.0);
        widgets::progress_bar(scene, inside.cut_bottom(6.0), passed / whole);
        inside.cut_bottom(6.0);
        let width = scene.measure(&place, SMALL) + 12.0;
        scene.text(inside.cut_right(width), &place, SMALL.aligned(Align::Right));
        scene.text(inside, &what, DETAIL.coloured(CREAM));
    }
}

/// Covers the window while a system boots.
pub fn starting(scene: &mut Scene, title: &str, progress: f32) {
    let window = scene.bounds();
    scene.fill(window, 0.0, SHADE);
    let mut middle = window.centred(720.0, 230.0);
    widgets::logo(scene, middle.cut_top(96.0).centred(96.0, 96.0));
    scene.text(middle.cut_top(90.0), &format!("Starting {title}"), TITLE.aligned(Align::Centre));
    widgets::progress_bar(scene, middle.cut_top(10.0).centred(420.0, 10.0), progress);
}

/// Shows a lasting state, such as being paused, in a strip cut from the right of `row`.
pub fn badge(scene: &mut Scene, row: &mut Rect, sign: &str, colour: Rgb, text: &str) {
    let style = DETAIL.coloured(CREAM);
    let sign_width = scene.measure(sign, style) + if text.is_empty() { 0.0 } else { 9.0 };
    let rect = row.cut_right(sign_width + scene.measure(text, style) + 30.0);
    row.cut_right(8.0);
    widgets::card(scene, rect, 10.0);
    let mut inside = rect.inset(14.0, 0.0);
    scene.text(inside.cut_left(sign_width), sign, style.coloured(colour));
    scene.text(inside, text, style);
}
