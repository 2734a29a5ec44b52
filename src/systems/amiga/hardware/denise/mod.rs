//! Denise, the chip that turns bitplanes and sprites into the picture.
//!
//! Drawing stays behind the beam until a register is about to change. So most lines are drawn in
//! one piece, and a line that would look as it already does is not drawn at all. Positions are in
//! low-resolution pixels, as DIWSTRT counts them: two to a slot. Denise's line ends a little way
//! into Agnus's next one.
//!
//! Source: the Amiga Hardware Reference Manual, and fs-uae's picture of
//! `roms-test/amiga/display.s`. Not emulated: genlock, and the modes that ECS added.

mod colours;
mod planes;
mod screen;
mod sprites;
mod stretch;

use arrayvec::ArrayVec;
pub use colours::Mode;
use colours::{Palette, Priorities};
pub use planes::Planes;
pub use screen::{LEFT, Row, Screen, TOP, WIDTH};
use serde::{Deserialize, Serialize};
use sprites::{Collisions, Sprites};
use stretch::Stretch;

use super::{
    clock::{Clock, LINE, Standard},
    registers as reg,
};
use crate::video::Rgb;

const LINE_LENGTH: usize = 2 * LINE as usize;
const LINE_START: usize = 0x14;
const LINE_END: usize = LINE_START + LINE_LENGTH;
/// A line, and what the shifters make beyond its end.
const LINE_ROOM: usize = 512;
/// More than the copper can make in a line.
const MAX_COLOUR_CHANGES: usize = 64;
const RIGHT: usize = LEFT + WIDTH / 2;

/// Where in the line Denise's counter, which runs from 2 to $1C7, has this value.
#[inline]
fn position_of(count: usize) -> usize {
    match count {
        2..LINE_START => count + LINE_LENGTH,
        LINE_START..0x1C8 => count,
        _ => LINE_ROOM,
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Controls {
    mode: Mode,
    scroll: u16,
    priorities: Priorities,
    /// The low bytes of DIWSTRT and DIWSTOP.
    window_edges: [u8; 2],
    /// Set as the beam passes the one edge, and cleared at the other.
    in_window: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Denise {
    controls: Controls,
    palette: Palette,
    pub planes: Planes,
    pub sprites: Sprites,
    pub collisions: Collisions,
    /// The colour that hold-and-modify holds.
    held: Rgb,
    row: Row,
    /// Agnus's line, if Agnus has already begun another.
    next_row: Option<Row>,
    drawn_to: u16,
    /// In order. All are drawn before a state is taken.
    #[serde(skip)]
    colour_changes: ArrayVec<ColourChange, MAX_COLOUR_CHANGES>,
    /// When the last data that was loaded ahead took effect, in half slots.
    #[serde(skip)]
    owed_until: u64,
}

/// A write to a colour register beyond the position that has been drawn to.
#[derive(Clone, Copy)]
struct ColourChange {
    position: u16,
    index: u8,
    value: u16,
}

impl Default for Denise {
    fn default() -> Self {
        Self {
            controls: Controls::default(),
            palette: Palette::default(),
            planes: Planes::default(),
            sprites: Sprites::default(),
            collisions: Collisions::default(),
            held: 0,
            row: Row::new(0, None),
            next_row: None,
            drawn_to: LINE_START as u16,
            colour_changes: ArrayVec::new(),
            owed_until: 0,
        }
    }
}

impl Denise {
    /// How many positions after its slot begins a write to `register` shows.
    #[inline]
    pub fn latency(register: u16) -> usize {
        match register {
            reg::COLOR00.. => 0,
            reg::BPLCON0 => 2,
            _ => 3,
        }
    }

    /// Takes a write to a colour register without drawing up to it, and returns whether it could.
    #[inline]
    pub fn put_off_colour(&mut self, register: u16, value: u16, slot: usize) -> bool {
        let (index, position) = ((register / 2 % 32) as u8, 2 * slot as u16);
        if self.colour_changes.is_empty() && self.palette.registers[usize::from(index)] == value {
            return true;
        }
        self.next_row.is_none()
            && position > self.drawn_to.max(LEFT as u16)
            && self.colour_changes.try_push(ColourChange { position, index, value }).is_ok()
    }

    /// Takes a sprite's data without drawing up to it, and returns whether it could. The sprite must
    /// not begin in what is left undrawn.
    #[inline]
    pub fn load_sprite_ahead(
        &mut self,
        register: u16,
        word: u16,
        slot: usize,
        clock: Clock,
    ) -> bool {
        let latency = Self::latency(register);
        let undrawn = self.drawn_to.into()..2 * slot + latency;
        let is_unseen = !undrawn.contains(&self.sprites.start(sprites::number_of(register)));
        if is_unseen {
            self.sprites.write(register, word);
            self.owed_until = 2 * clock + latency as u64;
        }
        is_unseen
    }

    /// How many positions beyond the start of this slot that would have drawn.
    #[inline]
    pub fn owed_at(&self, clock: Clock) -> usize {
        self.owed_until.saturating_sub(2 * clock) as usize
    }

    /// Takes effect at the position that has been drawn to.
    #[inline]
    pub fn write(&mut self, register: u16, value: u16, slot: usize) {
        match register {
            reg::COLOR00.. => self.palette.set(usize::from(register / 2 % 32), value),
            reg::SPR0POS.. => self.sprites.write(register, value),
            reg::BPL1DAT..=reg::BPL6DAT => {
                let slot = slot + self.next_row.map_or(0, |_| LINE as usize);
                self.planes.write(usize::from(register - reg::BPL1DAT) / 2, value, slot);
            }
            reg::BPLCON0 => self.controls.mode = Mode(value),
            reg::BPLCON1 => self.controls.scroll = value,
            reg::BPLCON2 => self.controls.priorities = Priorities(value),
            reg::DIWSTRT => self.controls.window_edges[0] = value as u8,
            reg::DIWSTOP => self.controls.window_edges[1] = value as u8,
            reg::CLXCON => self.collisions.control = value,
            _ => {}
        }
    }

    /// Whether its lines are ones that a field of this standard has.
    pub fn is_within(&self, standard: Standard) -> bool {
        self.next_row.iter().chain([&self.row]).all(|row| row.is_within(standard))
    }

    /// Agnus has begun this line, which Denise will take up when the present one ends.
    pub fn queue_row(&mut self, row: Row) {
        self.next_row = Some(row);
    }

    /// Draws as far as `position` in Agnus's line.
    #[inline]
    pub fn catch_up(&mut self, position: usize, screen: &mut Screen) {
        if position >= LINE_START {
            self.finish_old_line(screen);
        }
        let position = position + self.next_row.map_or(0, |_| LINE_LENGTH);
        self.draw_to(position.min(LINE_END), screen);
    }

    #[inline]
    pub fn finish_old_line(&mut self, screen: &mut Screen) {
        if let Some(row) = self.next_row {
            self.finish_line(screen);
            (self.row, self.next_row) = (row, None);
        }
    }

    fn finish_line(&mut self, screen: &mut Screen) {
        let (row, controls) = (self.row, self.controls);
        let is_cacheable = row.is_visible()
            && usize::from(self.drawn_to) <= LEFT
            && self.colour_changes.is_empty()
            && self.planes.first_position() >= self.drawn_to.into()
            && (self.planes.is_empty()
                || self.sprites.are_idle() && self.collisions.playfields_have_met())
            && self.window_edges().into_iter().all(|edge| edge >= self.drawn_to.into());
        if is_cacheable && screen.shows(row, controls, &self.palette.registers, &self.planes.groups)
        {
            self.controls.in_window = match self.window_edges() {
                [LINE_ROOM, LINE_ROOM] => controls.in_window,
                [LINE_ROOM, _] => false,
                [opens, closes] => closes == LINE_ROOM || opens > closes,
            };
        } else {
            self.draw_to(LINE_END, screen);
            if row.is_visible() {
                screen.finish(row);
            }
            if is_cacheable {
                screen.remember(row, controls, &self.palette.registers, &self.planes.groups);
            }
        }
        self.planes.clear_line();
        self.sprites.clear_line();
        (self.drawn_to, self.held) = (LINE_START as u16, 0);
    }

    #[inline]
    fn window_edges(&self) -> [usize; 2] {
        let [start, stop] = self.controls.window_edges.map(usize::from);
        [position_of(start), position_of(stop + 0x100)]
    }

    fn draw_to(&mut self, end: usize, screen: &mut Screen) {
        let span = usize::from(self.drawn_to)..end;
        if span.is_empty() {
            return;
        }
        self.drawn_to = end as u16;
        let first_data = self.planes.first_position();
        self.sprites.shift(&span);
        if first_data < end && self.row.is_visible() {
            self.planes.shift(span.start, end, self.controls.mode, self.controls.scroll);
        }
        let [opens, closes] = self.window_edges();
        if end <= LEFT.min(first_data).min(opens).min(closes) {
            return;
        }
        let (mut from, mut changed) = (span.start, 0);
        while from < end {
            self.controls.in_window = (self.controls.in_window || from == opens) && from != closes;
            let edges = [opens, closes, first_data, LEFT, RIGHT];
            let to =
                edges.into_iter().fold(end, |to, edge| if edge > from { to.min(edge) } else { to });
            let is_shown = self.row.is_visible() && (LEFT..RIGHT).contains(&from);
            let places = match is_shown {
                true => &mut screen.pixels(self.row).as_chunks_mut().0[from - LEFT..to - LEFT],
                false => &mut [],
            };
            let has_data = self.row.is_visible() && from >= first_data;
            changed = self.draw_stretch(Stretch { span: from..to, places, has_data }, changed);
            from = to;
        }
        self.colour_changes.clear();
    }
}
