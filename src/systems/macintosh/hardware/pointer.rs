//! Brings the pointer to where the host's is.
//!
//! A mouse only tells how far it has moved, and the system scales that. So while the system's
//! cursor follows the mouse, the new place is written straight to its variables in low memory.
//! Otherwise the mouse rolls as far as the host's has.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{
    clock::Clock,
    memory::Memory,
    mouse::Mouse,
    video::{HEIGHT, WIDTH},
};
use crate::systems::macintosh::globals::{CRSR_NEW, CRSR_PIN, M_TEMP, MOUSE, RAW_MOUSE};

/// Where the ROM first puts the pointer.
const START: [i16; 2] = [15, 15];
/// The Plus's ROM looks at the button every second tick, and ignores a change within three.
const BUTTON_FRAMES: u8 = 4;
const MAX_EVENTS: usize = 32;

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Event {
    /// Horizontal, then vertical.
    Move([i16; 2]),
    Button(bool),
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Pointer {
    /// They keep their order, so that a click lands where it was made.
    events: VecDeque<Event>,
    last_place: Option<[i16; 2]>,
    /// Frames until the button may change again.
    button_wait: u8,
}

/// The first and last pixel of each axis, if the system's cursor is following the mouse.
fn cursor_bounds(memory: &Memory) -> Option<[(i16, i16); 2]> {
    let [top, left, bottom, right] = [0, 2, 4, 6].map(|at| memory.ram_word(CRSR_PIN + at));
    let fits = |start, end, size| start < end && usize::from(end) <= size;
    (!memory.overlay()
        && memory.ram_word(CRSR_NEW) & 0xFF != 0
        && fits(left, right, WIDTH)
        && fits(top, bottom, HEIGHT))
    .then(|| [(left, right), (top, bottom)].map(|(start, end)| (start as i16, end as i16 - 1)))
}

impl Pointer {
    fn push(&mut self, event: Event) {
        self.events.push_back(event);
        self.events.drain(..self.events.len().saturating_sub(MAX_EVENTS));
    }

    pub fn aim(&mut self, x: u16, y: u16) {
        self.events.pop_back_if(|event| matches!(event, Event::Move(_)));
        self.push(Event::Move([x.min(WIDTH as u16 - 1) as i16, y.min(HEIGHT as u16 - 1) as i16]));
    }

    pub fn set_button(&mut self, down: bool) {
        self.push(Event::Button(down));
    }

    pub fn is_moving(&self) -> bool {
        self.events.iter().any(|event| matches!(event, Event::Move(_)))
    }

    /// Takes one event as the frame begins, just before the system looks at its variables.
    pub fn begin_frame(
        &mut self,
        mouse: &mut Mouse,
        memory: &mut Memory,
        relative: bool,
        now: Clock,
    ) {
        self.button_wait = self.button_wait.saturating_sub(1);
        self.events.pop_front_if(|event| matches!(*event, Event::Button(it) if it == mouse.button));
        match self.events.front().copied() {
            Some(Event::Move(place)) => {
                let last = self.last_place.replace(place).unwrap_or(START);
                match cursor_bounds(memory).filter(|_| !relative) {
                    Some(bounds) => {
                        mouse.stop();
                        let [x, y] = [0, 1].map(|it| place[it].clamp(bounds[it].0, bounds[it].1));
                        put_cursor(memory, x, y);
                    }
                    None => mouse.roll([0, 1].map(|it| place[it].saturating_sub(last[it])), now),
                }
            }
            Some(Event::Button(down)) if self.button_wait == 0 => {
                (mouse.button, self.button_wait) = (down, BUTTON_FRAMES);
            }
            _ => return,
        }
        self.events.pop_front();
    }
}

fn put_cursor(memory: &mut Memory, x: i16, y: i16) {
    for position in [M_TEMP, RAW_MOUSE, MOUSE] {
        memory.set_ram_word(position, y as u16);
        memory.set_ram_word(position + 2, x as u16);
    }
    memory.set_ram_byte(CRSR_NEW, 0xFF);
}
