//! Finds the moment when a loader has finished and passes control to something else.

use serde::{Deserialize, Serialize};

use crate::systems::spectrum::{
    formats::tape::Part,
    hardware::{Spectrum, deck::Deck, stops::Reason},
};

const RAM_START: u16 = 0x4000;
/// How far a loader in RAM is taken to reach on either side of its edge loop.
const LOADER_REACH: u16 = 0x180;
/// The T-states of a block's end that a loader may leave unread.
const LAST_BYTES: u32 = 60_000;
/// The 128K ROMs switch between themselves through routines here.
const ROM_SWITCHERS: std::ops::RangeInclusive<u16> = 0x5B00..=0x5B57;

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Handover {
    #[default]
    NotDue,
    /// The loader at this address is reading a block.
    Loading(u16),
    /// The loader at this address has read a block. Any other code in RAM is now the handover.
    Awaited(u16),
}

impl Handover {
    pub fn note_loader(&mut self, address: u16) {
        if *self == Self::NotDue || matches!(self, Self::Loading(_)) {
            *self = Self::Loading(address);
        }
    }
}

impl Spectrum {
    pub(in crate::systems::spectrum::hardware) fn set_handover(&mut self, handover: Handover) {
        let stops = &mut self.board.stops;
        if let Handover::Awaited(_) = std::mem::replace(&mut self.handover, handover) {
            stops.set(Reason::Handover, RAM_START..=u16::MAX, false);
        }
        let Handover::Awaited(loader) = handover else { return };
        stops.set(Reason::Handover, RAM_START..=u16::MAX, true);
        if loader >= RAM_START {
            let own_code = loader - LOADER_REACH..=loader.saturating_add(LOADER_REACH);
            stops.set(Reason::Handover, own_code, false);
        } else if self.board.model.has_128k() {
            stops.set(Reason::Handover, ROM_SWITCHERS, false);
        }
    }

    pub(super) fn await_handover(&mut self) {
        if let Handover::Loading(loader) = self.handover {
            self.set_handover(Handover::Awaited(loader));
        }
    }

    /// Once a frame. A loader may leave before its block's last bytes, go on to another block, or
    /// finish one that has no gap after it.
    pub(in crate::systems::spectrum::hardware) fn review_handover(&mut self) {
        let Some(deck) = &self.board.deck else { return };
        let in_data = deck.is_running() && deck.part() == Part::Data;
        let ending = || deck.nears_gap(self.board.timing.frame + LAST_BYTES);
        match (self.handover, deck.frames_unheard()) {
            (Handover::Awaited(loader), 0) if in_data && !ending() => {
                self.set_handover(Handover::Loading(loader));
            }
            (Handover::Loading(_), 0) if in_data && ending() => self.await_handover(),
            (Handover::Loading(_), 1..) if !deck.is_loading() => self.await_handover(),
            _ => {}
        }
    }

    /// Whether control passes from the loader at this instruction. During the block's last bytes
    /// that may be only a call from the loader, so the handover is then reported again later.
    #[inline]
    pub(in crate::systems::spectrum::hardware) fn take_handover(&mut self) -> bool {
        let Handover::Awaited(loader) = self.handover else { return false };
        let now = self.board.stops.has(Reason::Handover, self.cpu.pc);
        if now {
            let reading = |deck: &Deck| deck.is_running() && deck.part() == Part::Data;
            let early = self.board.deck.as_ref().is_some_and(reading);
            self.set_handover(if early { Handover::Loading(loader) } else { Handover::NotDue });
        }
        now
    }
}
