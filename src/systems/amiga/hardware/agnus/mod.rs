//! Agnus: the beam counters, and everything that reaches chip RAM by DMA.
//!
//! Source: the Amiga Hardware Reference Manual. Not emulated: the registers that ECS added,
//! although it can address 2 MB as the later chips do.

mod backlog;
mod beam;
mod bitplanes;
mod blitter;
mod copper;
mod slots;
mod sprites;

pub use backlog::Backlog;
pub use beam::Beam;
use bitplanes::{Bitplanes, Window};
use blitter::Blitter;
use copper::Copper;
use serde::{Deserialize, Serialize};
use sprites::SpriteChannel;

use super::{
    clock::{Clock, NEVER, Standard},
    denise::Mode,
};

// DMACON.
pub const DISK_DMA: u16 = 0x010;
const SPRITE_DMA: u16 = 0x020;
const BLITTER_DMA: u16 = 0x040;
const COPPER_DMA: u16 = 0x080;
const BITPLANE_DMA: u16 = 0x100;
const ALL_DMA: u16 = 0x200;
const BLITTER_PRIORITY: u16 = 0x400;

/// The odd slots at the start of a line: three for the disk, four for sound, sixteen for sprites.
const DISK_SLOT: usize = 0x07;
const AUDIO_SLOT: usize = 0x0D;
const SPRITE_SLOT: usize = 0x15;
const SPRITE_SLOTS_END: usize = 0x35;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Agnus {
    pub beam: Beam,
    /// DMACON.
    pub dma: u16,
    pub copper: Copper,
    pub blitter: Blitter,
    /// The first slot that a blit just started may use.
    pub blitter_wakes: Clock,
    pub bitplanes: Bitplanes,
    pub sprites: [SpriteChannel; 8],
    pub mode: Mode,
    /// DDFSTRT and DDFSTOP.
    pub fetch_edges: [u8; 2],
    /// The lines of DIWSTRT and DIWSTOP.
    pub window_lines: [u16; 2],
    in_window: bool,
    /// One bit for each slot of this line in which the disk, sound or a sprite is still to be served.
    booked: u64,
    /// The slot after the last of those that was served.
    served_until: Clock,
}

impl Agnus {
    pub fn reset(&mut self) {
        (self.copper, self.blitter, self.mode, self.booked) = Default::default();
    }

    /// Starts a field of another standard.
    pub fn change_standard(&mut self, standard: Standard, clock: Clock) {
        (self.beam, self.bitplanes) = (Beam::new(standard, clock), Bitplanes::default());
        self.reset();
    }

    /// Whether nothing could keep the processor off the bus for ever.
    pub fn is_consistent(&self, clock: Clock) -> bool {
        self.served_until <= clock + 1 && self.blitter.is_consistent()
    }

    pub fn sprite_dma_is_on(&self) -> bool {
        self.enabled_dma() & SPRITE_DMA != 0
    }

    #[inline(always)]
    pub fn enabled_dma(&self) -> u16 {
        if self.dma & ALL_DMA != 0 { self.dma } else { 0 }
    }

    #[inline(always)]
    pub fn blitter_is_active(&self) -> bool {
        self.blitter.is_running() && self.enabled_dma() & BLITTER_DMA != 0
    }

    #[inline]
    pub fn window(&self) -> Window {
        let [start, stop] = self.fetch_edges;
        let hires = self.mode.is_hires();
        let planes = match (self.mode.planes() as u8, hires) {
            (5.., true) => 0,
            // Denise shows six planes, the last two from whatever their registers hold.
            (7, false) => 4,
            (planes, _) => planes,
        };
        let open = self.in_window && self.enabled_dma() & BITPLANE_DMA != 0;
        if open { Window { start, stop, planes, hires, open } } else { Window::default() }
    }

    #[inline]
    pub fn compare_window_lines(&mut self) {
        let ([top, bottom], line) = (self.window_lines, self.beam.line);
        self.in_window =
            (self.in_window || line == top) && line != bottom && !self.beam.is_on_last_line();
    }

    /// Takes the number of words that the disk wants, and the audio channels' requests.
    pub fn start_line(&mut self, disk_words: usize, audio_requests: u64) {
        self.beam.next_line(self.mode.is_interlaced());
        if self.beam.line == 0 {
            self.copper.jump(false);
        }
        self.schedule_copper(0);
        self.compare_window_lines();
        self.bitplanes.start_line(self.window());
        if self.beam.line >= self.beam.standard.first_sprite_line() {
            self.sprites.iter_mut().for_each(|sprite| sprite.start_line(&self.beam));
        }
        let disk_requests = 0b1_0101 >> (2 * (3 - disk_words));
        self.booked = disk_requests << DISK_SLOT | audio_requests << AUDIO_SLOT;
        self.book_sprite_slots(0);
    }

    /// Decides afresh which sprites are served from `slot` on.
    #[inline]
    pub fn book_sprite_slots(&mut self, slot: usize) {
        if slot >= SPRITE_SLOTS_END {
            return;
        }
        let open = !0 << slot.max(SPRITE_SLOT);
        self.booked &= !open;
        let line = self.beam.line;
        if self.sprite_dma_is_on()
            && line >= self.beam.standard.first_sprite_line()
            && !self.beam.is_on_last_line()
        {
            for (number, sprite) in self.sprites.iter().enumerate() {
                self.booked |= (u64::from(sprite.wants_words(line)) * 0b101)
                    << (SPRITE_SLOT + 4 * number)
                    & open;
            }
        }
    }

    /// The next booked slot, or else the end of the line.
    #[inline]
    pub fn due(&self) -> Clock {
        match self.booked {
            0 => self.beam.line_end(),
            booked => self.beam.line_start + Clock::from(booked.trailing_zeros()),
        }
    }

    #[inline]
    pub fn schedule_copper(&mut self, slot: usize) {
        if self.enabled_dma() & COPPER_DMA == 0 {
            self.copper.due = NEVER;
        } else {
            self.copper.schedule(&self.beam, slot, self.blitter.is_running());
        }
    }
}
