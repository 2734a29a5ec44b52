//! The second cassette, which holds what the program has saved. It takes the place of the game's
//! tape for as long as a loader wants something that is on it.

use std::{collections::HashSet, sync::Arc};

use serde::{Deserialize, Serialize};

use super::request::Request;
use crate::{
    machine::{DeckCommand, Goal, Output, Refusal, SavedTape, Stop},
    media::{Blob, Medium},
    systems::spectrum::{
        formats::tape::{Header, Tape},
        hardware::{
            Spectrum,
            deck::{Deck, Sought},
            recording::InputLog,
            stops::Reason,
        },
    },
};

/// The frames that spare machines may run, in all, to find the block at which a save begins.
const TRIAL_FRAMES: u32 = 5000;

#[derive(Clone, Default)]
pub struct Saves {
    pub tape: Option<Arc<Tape>>,
    /// The game's own deck, while this tape is in its place.
    pub shelved: Option<Deck>,
    pub progress: Progress,
    /// On a spare machine: whether it has asked for more than the save that it was given.
    trial: Option<bool>,
}

/// The part of [`Saves`] that is not a tape, as a state holds it.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    pub is_in_deck: bool,
    /// The block that the next loader gets, whatever it asks for.
    cued: Option<usize>,
    /// The block that the last loader got, while the one after it may be wanted next.
    served: Option<usize>,
    was_verifying: bool,
    /// Something has been saved since the user last worked the deck.
    is_fresh: bool,
    /// The program has turned these saves down, and no key has been pressed since.
    is_refused: bool,
}

impl Saves {
    fn blocks(&self) -> Vec<&[u8]> {
        self.tape.iter().flat_map(|tape| tape.data_blocks()).collect()
    }

    fn served_a_header(&self) -> bool {
        let block = self.progress.served.and_then(|at| self.blocks().get(at).copied());
        block.and_then(Header::parse).is_some()
    }

    pub fn note_key_press(&mut self) {
        self.progress.is_refused = false;
        if !self.served_a_header() {
            self.progress.served = None;
        }
    }

    /// Joins these saves with those in the data folder. `kept` goes last, as the newest, unless it
    /// lacks the newest of these.
    fn merged_with(&self, kept: &Tape) -> Option<Tape> {
        let (mut own, kept) = (self.blocks(), kept.data_blocks().collect::<Vec<_>>());
        let known: HashSet<_> = kept.iter().collect();
        let blocks = if own.last().is_none_or(|block| known.contains(block)) {
            own.retain(|block| !known.contains(block));
            [own, kept].concat()
        } else {
            [kept, own].concat()
        };
        Tape::of_blocks(&blocks)
    }

    pub fn status(&self) -> Option<SavedTape> {
        let tape = self.tape.clone()?;
        Some(SavedTape { files: tape.saves(), tape: Medium::Tape(tape), cued: self.progress.cued })
    }
}

impl Spectrum {
    /// The deck that holds the game's tape.
    pub(in crate::systems::spectrum::hardware) fn own_deck(&self) -> Option<&Deck> {
        if self.saves.progress.is_in_deck { &self.saves.shelved } else { &self.board.deck }.as_ref()
    }

    pub(in crate::systems::spectrum::hardware) fn own_deck_mut(&mut self) -> Option<&mut Deck> {
        let Self { saves, board, .. } = self;
        if saves.progress.is_in_deck { &mut saves.shelved } else { &mut board.deck }.as_mut()
    }

    pub(in crate::systems::spectrum::hardware) fn add_saved_block(&mut self, block: Vec<u8>) {
        self.put_saves_away();
        let tape = Tape::of_blocks(&[self.saves.blocks(), vec![&block]].concat());
        self.saves.tape = tape.map(Arc::new);
        self.saves.progress = Progress { is_fresh: true, ..Progress::default() };
        self.send(Output::SavedBlock(block));
    }

    /// Adds the saves from a file, without disturbing a load from the saved tape.
    pub(in crate::systems::spectrum::hardware) fn restore_saves(
        &mut self,
        file: &Blob,
    ) -> Result<(), Refusal> {
        let Some(tape) = self.saves.merged_with(&Tape::parse(file.clone())?) else { return Ok(()) };
        let Saves { tape: own, progress, .. } = &mut self.saves;
        let only_adds = own.as_ref().is_none_or(|own| tape.source().starts_with(own.source()));
        let deck = self.board.deck.as_mut().filter(|_| progress.is_in_deck);
        if only_adds || deck.is_none() {
            let tape = own.insert(Arc::new(tape));
            deck.into_iter().for_each(|deck| deck.tape = tape.clone());
            if !only_adds {
                (progress.cued, progress.served) = (None, None);
            }
        }
        Ok(())
    }

    pub(in crate::systems::spectrum::hardware) fn cue_save(
        &mut self,
        block: usize,
    ) -> Result<(), Refusal> {
        if block >= self.saves.blocks().len() {
            return Err(Refusal::new("the saved tape has no such block"));
        }
        self.saves.progress.cued = Some(block);
        Ok(())
    }

    /// Called when the user works the deck, which shows that they want the game's tape.
    pub(in crate::systems::spectrum::hardware) fn prefer_own_tape(&mut self) {
        self.put_saves_away();
        self.saves.progress = Progress::default();
    }

    fn put_saves_away(&mut self) {
        if std::mem::take(&mut self.saves.progress.is_in_deck) {
            self.board.deck = self.saves.shelved.take();
        }
    }

    /// Once a frame.
    pub(in crate::systems::spectrum::hardware) fn review_saves(&mut self) {
        let Some(deck) = self.board.deck.as_ref().filter(|_| self.saves.progress.is_in_deck) else {
            return;
        };
        let has_run_out = deck.wish().is_some();
        if has_run_out || deck.is_left_alone() {
            self.saves.progress.is_refused |= has_run_out;
            self.saves.trial = self.saves.trial.map(|failed| failed || has_run_out);
            self.put_saves_away();
        }
    }

    /// Says whether a block had been cued.
    pub(super) fn serve_cued_save(&mut self) -> bool {
        self.saves.progress.cued.take().map(|block| self.serve(block)).is_some()
    }

    /// A loader is starting: puts in whichever tape it is likelier to want.
    pub(super) fn choose_tape(&mut self, request: Request) {
        if let Some(deck) = self.own_deck_mut() {
            deck.note_sought(request.sought());
        }
        let is_replaying = matches!(self.board.input_log, InputLog::Replaying(_));
        if !is_replaying && !self.serve_cued_save() {
            match self.saved_block_for(request) {
                Some(block) => self.serve(block),
                None => self.serve_own_tape(request),
            }
        }
        self.saves.progress.was_verifying = request.verifies;
    }

    fn serve_own_tape(&mut self, request: Request) {
        self.put_saves_away();
        self.saves.progress.served = None;
        if let Some(deck) = self.own_deck_mut().filter(|_| request.is_from_basic()) {
            deck.transport.statement = request.statement;
        }
    }

    fn serve(&mut self, block: usize) {
        let Some(tape) = self.saves.tape.clone() else { return };
        let (time, mut deck) = (self.board.time, Deck::new(tape, self.board.model));
        if deck.command(&DeckCommand::Seek(block), time).is_ok() {
            self.put_saves_away();
            self.board.play_tape(time);
            self.saves.shelved = self.board.deck.replace(deck);
            self.saves.shelved.iter_mut().for_each(Deck::set_aside);
            (self.saves.progress.is_in_deck, self.saves.progress.served) = (true, Some(block));
        }
    }

    fn saved_block_for(&mut self, request: Request) -> Option<usize> {
        let (blocks, progress) = (self.saves.blocks(), self.saves.progress);
        let fits = |at: &usize| blocks.get(*at).is_some_and(|block| request.fits(block));
        let following = progress.served.map(|at| at.saturating_add(1)).filter(fits);
        let after_header = self.saves.served_a_header();
        if after_header && !request.is_for_header() && following.is_some() {
            return following;
        }
        let mut newest_first: Vec<_> = (0..blocks.len()).rev().filter(fits).collect();
        if request.verifies && !request.is_from_basic() {
            newest_first.sort_by_key(|&at| !self.is_in_memory(blocks[at], request.address));
        }
        let newest = *newest_first.first().filter(|_| !progress.is_refused)?;
        let is_surely_meant = progress.is_fresh && (request.verifies || request.has_name());
        if !is_surely_meant && self.own_deck().is_some_and(|deck| comes_next(deck, request)) {
            return None;
        }
        if request.has_name() {
            return Some(newest);
        }
        let goes_on = progress.is_in_deck
            && progress.served.is_some()
            && progress.was_verifying == request.verifies;
        if goes_on && following.is_some() && !after_header {
            return following;
        }
        if let Some(failed) = &mut self.saves.trial {
            *failed |= goes_on;
            return Some(newest);
        }
        if goes_on && after_header {
            self.saves.progress.is_refused = true;
            return None;
        }
        Some(self.try_blocks(&newest_first).unwrap_or(newest))
    }

    fn is_in_memory(&self, block: &[u8], address: u16) -> bool {
        let data = block.get(1..block.len() - 1).unwrap_or_default();
        (0..=u16::MAX)
            .zip(data)
            .all(|(at, &byte)| self.board.memory.peek(address.wrapping_add(at)) == byte)
    }

    /// Several blocks may fit a request, and a program may check a name that its registers do not
    /// show. So each is tried on a spare machine, newest first, until one loads without the program
    /// asking for more than that save holds.
    fn try_blocks(&self, newest_first: &[usize]) -> Option<usize> {
        let mut frames_left = TRIAL_FRAMES;
        let satisfies = |&block: &usize| {
            let mut spare = self.clone();
            spare.stop_drawing();
            // A key that stayed down might repeat the command to load.
            spare.held_keys.clear();
            spare.update_keyboard();
            spare.board.stops.set(Reason::Goal, 0..=u16::MAX, false);
            (spare.board.switches.fast_load, spare.board.input_log) = (true, InputLog::Off);
            (spare.saves.trial, spare.saves.progress.cued) = (Some(false), Some(block));
            while frames_left > 0 && spare.saves.trial == Some(false) {
                frames_left -= 1;
                while spare.run_to(Goal::default()) != Stop::FrameEnd {}
                if !spare.saves.progress.is_in_deck {
                    break;
                }
            }
            spare.saves.trial == Some(false)
        };
        (newest_first.len() > 1).then(|| newest_first.iter().copied().find(satisfies))?
    }
}

/// Whether the game's own tapes are about to give what is asked for.
fn comes_next(deck: &Deck, request: Request) -> bool {
    let mut ahead = deck.blocks_ahead();
    if !request.is_for_header() {
        return ahead.next().flatten().is_some_and(|block| request.is_likely_for(block));
    }
    // A recording may hold anything.
    let mut headers = ahead.filter(|block| block.is_none_or(|it| Header::parse(it).is_some()));
    let is_likely = |block: Option<&[u8]>| block.is_none_or(|it| request.is_likely_for(it));
    if request.has_name() {
        return headers.any(is_likely);
    }
    // A statement that has loaded one level wants another, though the tape must be rewound.
    let is_for_level = request.is_from_basic() && request.statement == deck.transport.statement;
    let elsewhere = request.sought() != Sought::Typed && (is_for_level || deck.next_side_suits());
    headers.next().map_or(elsewhere, is_likely)
}
