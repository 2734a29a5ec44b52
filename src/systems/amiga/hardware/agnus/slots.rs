//! The chip bus. Each slot has one owner: refresh, the disk, sound, sprites or bitplanes first, then
//! the copper, then the blitter, and last the processor.

use super::{
    AUDIO_SLOT, BLITTER_PRIORITY, SPRITE_SLOT, SPRITE_SLOTS_END, bitplanes, blitter, copper,
};
use crate::systems::amiga::hardware::{
    board::Board,
    clock::{Clock, NEVER},
    paula::Interrupt,
    registers::SPR0POS,
};

/// A blitter without priority gives way to a processor that has waited this many slots.
pub(super) const MAX_BLITTER_HOLD: Clock = 3;

impl Board {
    /// The number within its line of the slot that the chips have reached.
    #[inline(always)]
    pub fn slot(&self) -> usize {
        self.chips.agnus.beam.slot(self.chips.clock)
    }

    /// Runs the chips through every slot before `until`.
    pub fn catch_up(&mut self, until: Clock) {
        self.run_to(until);
        self.plan_ahead();
    }

    #[inline(always)]
    fn run_to(&mut self, until: Clock) {
        self.close_backlog();
        loop {
            if self.chips.clock >= self.next_event {
                self.handle_events();
            }
            if self.chips.clock >= until {
                return;
            }
            let pause = until.min(self.next_event).min(self.chips.agnus.copper.due);
            if self.chips.clock + 1 >= pause {
                self.give_slot(false);
                self.chips.clock += 1;
            } else if self.blitter_due == NEVER {
                self.chips.clock = pause;
            } else {
                self.blit_until(pause);
            }
        }
    }

    /// Runs the chips up to the first slot from `earliest` on that the processor can have.
    #[inline(always)]
    pub fn wait_for_slot(&mut self, earliest: Clock) {
        self.run_to(earliest);
        let yields_at = self.chips.clock + MAX_BLITTER_HOLD;
        loop {
            let is_overdue = self.chips.clock >= yields_at;
            let has_priority = self.chips.agnus.dma & BLITTER_PRIORITY != 0;
            if self.give_slot(is_overdue && !has_priority) {
                return;
            }
            self.chips.clock += 1;
            if is_overdue && has_priority && self.blitter_due != NEVER {
                self.blit_in_bulk(self.next_event.min(self.chips.agnus.copper.due), true);
            }
            if self.chips.clock >= self.next_event {
                self.handle_events();
            }
        }
    }

    #[inline(always)]
    fn slot_is_reserved(&self) -> bool {
        let agnus = &self.chips.agnus;
        agnus.bitplanes.wait_at(self.slot()) != 0 || self.chips.clock < agnus.served_until
    }

    /// Offers the present slot to the copper and the blitter, and returns whether it is left free.
    #[inline(always)]
    fn give_slot(&mut self, blitter_yields: bool) -> bool {
        let reserved = self.slot_is_reserved();
        if self.chips.clock >= self.chips.agnus.copper.due && self.run_copper(reserved) {
            return false;
        }
        !reserved && (blitter_yields || !self.run_blitter())
    }

    /// Returns whether it used the bus.
    #[inline(always)]
    fn run_copper(&mut self, reserved: bool) -> bool {
        let (slot, agnus) = (self.slot(), &mut self.chips.agnus);
        let cycle = if reserved {
            agnus.copper.miss_slot();
            copper::Cycle::Idle
        } else {
            agnus.copper.step(&self.memory, &agnus.beam, slot, agnus.blitter.is_running())
        };
        if !agnus.copper.fetch_on(&agnus.beam, slot) {
            agnus.schedule_copper(slot + 1);
        }
        if let copper::Cycle::Move { register, value } = cycle {
            self.write_register(register, value);
        }
        !matches!(cycle, copper::Cycle::Idle)
    }

    /// With neither the copper nor the processor to compete with.
    #[inline(never)]
    fn blit_until(&mut self, end: Clock) {
        self.blit_in_bulk(end, false);
        while self.chips.clock < end && self.chips.agnus.blitter.is_running() {
            if !self.slot_is_reserved() {
                self.run_blitter();
            }
            self.chips.clock += 1;
            if self.chips.clock.is_multiple_of(8) {
                self.blit_in_bulk(end, false);
            }
        }
    }

    /// Returns whether the processor is kept off the bus.
    #[inline(always)]
    fn run_blitter(&mut self) -> bool {
        let agnus = &mut self.chips.agnus;
        if self.chips.clock < self.blitter_due {
            return false;
        }
        let used = match agnus.blitter.step(&self.memory) {
            blitter::Cycle::Idle => false,
            blitter::Cycle::Read => true,
            blitter::Cycle::Write { pointer, value } => {
                self.write_by_dma(pointer, value);
                true
            }
        };
        if !self.chips.agnus.blitter.is_running() {
            self.finish_blit();
        }
        used
    }

    /// Must follow anything else that starts or stops it.
    #[inline]
    pub fn schedule_blitter(&mut self) {
        let agnus = &self.chips.agnus;
        self.blitter_due = if agnus.blitter_is_active() { agnus.blitter_wakes } else { NEVER };
    }

    #[cold]
    fn finish_blit(&mut self) {
        self.blitter_due = NEVER;
        let slot = self.slot();
        self.chips.interrupts.request(Interrupt::Blitter, self.chips.clock);
        if self.chips.agnus.copper.is_waiting() {
            self.chips.agnus.schedule_copper(slot + 1);
        }
        self.reschedule();
    }

    #[inline(always)]
    fn write_by_dma(&mut self, pointer: u32, value: u16) {
        let index = self.memory.chip_index(pointer);
        self.before_writing(index, self.chips.clock);
        self.memory.set_word(index, value);
    }

    /// Bitplane DMA must have had the old word, if its slot came before `clock`.
    #[inline(always)]
    pub fn before_writing(&mut self, index: usize, clock: Clock) {
        if self.chips.agnus.bitplanes.may_fetch(index as u32, 2, &self.memory) {
            self.fetch_bitplanes(self.chips.agnus.beam.slot(clock));
        }
    }

    /// Fetches the bitplanes' words for all slots before `slot`.
    #[inline(never)]
    pub fn fetch_bitplanes(&mut self, slot: usize) {
        if slot > bitplanes::FIRST_SLOT {
            let (denise, bitplanes) = (&mut self.chips.denise, &mut self.chips.agnus.bitplanes);
            denise.finish_old_line(&mut self.screen);
            bitplanes.fetch_to(slot, &self.memory, &mut denise.planes);
        }
    }

    pub fn fetch_rest_of_line(&mut self) {
        self.fetch_bitplanes(bitplanes::END);
    }

    /// Has Denise draw as far as `ahead` positions beyond the start of the present slot.
    #[inline]
    pub fn draw(&mut self, ahead: usize) {
        let (slot, ahead) = (self.slot(), ahead.max(self.chips.denise.owed_at(self.chips.clock)));
        self.fetch_bitplanes(slot + ahead / 2);
        self.chips.denise.catch_up(2 * slot + ahead, &mut self.screen);
    }

    /// Serves the disk, the audio channel or the sprite that has booked the present slot.
    pub fn serve_booked_slot(&mut self) {
        let chips = &mut self.chips;
        let (slot, clock) = (chips.agnus.booked.trailing_zeros() as usize, chips.clock);
        chips.agnus.booked &= chips.agnus.booked.wrapping_sub(1);
        if slot < AUDIO_SLOT {
            let pointer = chips.disk.pointer;
            let word = self.memory.chip_word(pointer);
            if let Some(word) = chips.disk.exchange(word, clock, &mut chips.interrupts) {
                self.write_by_dma(pointer, word);
            }
        } else if slot < SPRITE_SLOT {
            chips.audio.fetch((slot - AUDIO_SLOT) / 2, &self.memory, clock, &mut chips.interrupts);
        } else if slot < SPRITE_SLOTS_END && !chips.agnus.bitplanes.has_begun_at(slot) {
            let (number, is_second) = ((slot - SPRITE_SLOT) / 4, (slot - SPRITE_SLOT) & 2);
            let sprite = &mut chips.agnus.sprites[number];
            let word = self.memory.next_chip_word(&mut sprite.pointer);
            let is_data = sprite.stop != chips.agnus.beam.line;
            let register = SPR0POS + (8 * number + 4 * usize::from(is_data) + is_second) as u16;
            if !(is_data && self.load_sprite_ahead(register, word)) {
                self.write_sprite(register, word);
            }
        } else {
            return;
        }
        self.chips.agnus.served_until = clock + 1;
    }

    /// Returns whether Denise could take this data without drawing up to the beam.
    #[inline]
    fn load_sprite_ahead(&mut self, register: u16, word: u16) -> bool {
        let (slot, clock) = (self.slot(), self.chips.clock);
        self.takes_shortcuts() && {
            self.chips.denise.finish_old_line(&mut self.screen);
            self.chips.denise.load_sprite_ahead(register, word, slot, clock)
        }
    }

    /// Works out how far the processor can go without running the other chips.
    #[inline(always)]
    pub fn plan_ahead(&mut self) {
        self.backlog.until = 0;
        let agnus = &self.chips.agnus;
        let next = self.next_event.min(agnus.copper.due);
        if self.blitter_due != NEVER {
            self.quiet_until = 0;
            self.deadline = 2 * next.min(self.chips.clock + agnus.blitter.min_slots_left() + 1);
            self.open_backlog(next);
        } else {
            (self.quiet_until, self.deadline) = (next, 2 * next);
        }
    }
}
