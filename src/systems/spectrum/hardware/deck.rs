//! The cassette deck, which starts and stops by itself as the program needs.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Model;
use crate::{
    machine::{DeckCommand, DeckStatus, NextSide, Refusal, TapeWish},
    systems::spectrum::formats::tape::{Head, Kind, Part, Signal, Tape},
};

/// Tapes are timed by a 48K's clock. A 128K's is faster, and some pilots are too short without that.
const TAPE_CLOCK: u64 = 3_500_000;
/// Frames with nobody listening before the tape is held. The ROM loader itself looks away for 50.
const HOLD_AFTER: u32 = 75;
/// The fewest frames with nobody listening before the load counts as over.
const STOP_AFTER: u32 = 250;
/// Frames of listening at the end of the tape before the program is taken to want another.
const WISH_AFTER: u32 = 25;
/// A loader that is waiting for a signal does not look away for this many frames.
const MAX_FRAMES_UNHEARD: u32 = 10;
/// The most, in T-states: half a minute.
const MAX_GAP: u32 = 105_000_000;
/// No loader's pulses are this long (1 ms), so it is the gap after a block.
const GAP: u32 = 3400;
/// No cassette carries pulses this short (50 kHz). A long stretch of shorter ones is slowed to
/// this, so that no tape takes much more work for each frame than a real one.
const MIN_MEAN_PULSE: u32 = 36;
/// In T-states: how far ahead of that rate a burst of pulses may get.
const MAX_BURST: u32 = 10_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Motor {
    #[default]
    Stopped,
    /// For as long as the program listens.
    Following,
    /// Between two stages of a load, perhaps.
    Held,
    /// Until the program has listened and left, or the tape ends.
    StartedByUser,
    /// Until the program that is listening now has left.
    StoppedByUser,
}

/// What the latest loader is looking for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sought {
    #[default]
    Data,
    /// A header, for a program's own code.
    AnyFile,
    /// A BASIC program, for another.
    Program,
    /// Whatever the user has typed `LOAD` for.
    Typed,
}

impl Sought {
    fn may_be(self, side: NextSide) -> bool {
        matches!(
            (self, side),
            (Self::Data | Self::AnyFile, NextSide::Data)
                | (Self::Program | Self::AnyFile, NextSide::Program)
        )
    }
}

/// All of a deck but the tape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Transport {
    motor: Motor,
    head: Head,
    high: bool,
    /// The T-state at which the pulse under the head ends.
    pulse_end: u32,
    /// Where the head was when the program last listened.
    bookmark: Head,
    heard_this_frame: bool,
    frames_unheard: u32,
    has_played: bool,
    /// A key was pressed after the tape ran out, as after "rewind the tape and press a key".
    may_rewind: bool,
    /// How far the latest pulses have got ahead of [`MIN_MEAN_PULSE`].
    #[serde(default)]
    burst: u32,
    #[serde(default)]
    next_side: Option<NextSide>,
    #[serde(default)]
    sought: Sought,
    /// The statement of BASIC that last asked this tape for a file.
    #[serde(default)]
    pub statement: Option<[u8; 3]>,
    /// For how long the program has been listening at the end of the tape.
    #[serde(default)]
    frames_wanting: u32,
}

impl Transport {
    /// The time that a pulse is played for.
    #[inline]
    fn limit_rate(&mut self, t_states: u32) -> u32 {
        let burst = self.burst.saturating_add(MIN_MEAN_PULSE).saturating_sub(t_states);
        self.burst = burst.min(MAX_BURST);
        t_states + (burst - self.burst)
    }
}

#[derive(Clone)]
pub struct Deck {
    pub tape: Arc<Tape>,
    pub transport: Transport,
    /// Whether "stop the tape if 48K" applies.
    is_48k: bool,
    /// The machine's T-states for one of the tape's, with 16 bits of fraction.
    clock_ratio: u64,
}

impl Deck {
    pub fn new(tape: Arc<Tape>, model: Model) -> Self {
        let transport = Transport { frames_unheard: STOP_AFTER, ..Transport::default() };
        let clock_ratio = (u64::from(model.design().timing.per_second) << 16) / TAPE_CLOCK;
        Self { tape, transport, is_48k: !model.has_128k(), clock_ratio }
    }

    #[inline]
    pub fn is_running(&self) -> bool {
        matches!(self.transport.motor, Motor::Following | Motor::StartedByUser)
    }

    /// The signal, as of the last [`advance`](Self::advance).
    #[inline]
    pub fn level(&self) -> Option<bool> {
        self.is_running().then_some(self.transport.high)
    }

    pub fn next_edge(&self) -> u32 {
        self.transport.pulse_end
    }

    pub fn head(&self) -> &Head {
        &self.transport.head
    }

    pub fn part(&self) -> Part {
        self.tape.part(self.head())
    }

    /// Plays up to `time`, giving `edge` the time and level of each change. Says whether the
    /// head came to a gap.
    #[inline(always)]
    pub fn advance(&mut self, time: u32, mut edge: impl FnMut(u32, bool)) -> bool {
        let mut gap = false;
        while self.transport.pulse_end <= time && self.is_running() {
            let transport = &mut self.transport;
            match self.tape.next(&mut transport.head) {
                Signal::Pulse { high, t_states } => {
                    if std::mem::replace(&mut transport.high, high) != high {
                        edge(transport.pulse_end, high);
                    }
                    let length =
                        (u64::from(transport.limit_rate(t_states)) * self.clock_ratio) >> 16;
                    let length = length.try_into().unwrap_or(u32::MAX);
                    transport.pulse_end = transport.pulse_end.saturating_add(length);
                    gap |= t_states >= GAP;
                }
                Signal::StopIf48K if !self.is_48k => {}
                Signal::Stop | Signal::StopIf48K | Signal::End => {
                    (transport.motor, transport.may_rewind) = (Motor::Stopped, false);
                    gap = true;
                }
            }
        }
        gap
    }

    /// In the first pulse of a bit: goes on as if it were that of a later one.
    pub fn skip_bits(&mut self, count: u8) {
        let Transport { head, pulse_end, .. } = &mut self.transport;
        let longer_by = self.tape.skip_bits(head, count);
        *pulse_end = pulse_end.saturating_add_signed(longer_by);
    }

    /// Whether a gap or a stop comes within `t_states` of the next edge.
    pub fn nears_gap(&self, t_states: u32) -> bool {
        !self.tape.is_unbroken(self.head(), t_states, GAP)
    }

    fn start(&mut self, motor: Motor, time: u32) {
        if !self.is_running() {
            self.transport.pulse_end = time;
        }
        (self.transport.motor, self.transport.has_played) = (motor, true);
    }

    fn is_spent(&self) -> bool {
        self.tape.is_spent(self.head())
    }

    /// The program is listening for a signal. Says whether the tape was rewound for it.
    pub fn hear(&mut self, time: u32) -> bool {
        self.transport.heard_this_frame = true;
        let is_asked = self.transport.may_rewind && self.is_spent();
        let rewinds = is_asked && !self.next_side_suits();
        self.transport.may_rewind = is_asked && !rewinds;
        if rewinds {
            self.transport.head = Head::default();
        }
        if !self.is_stopped_by_user() && (self.is_running() || !self.is_spent()) {
            self.start(Motor::Following, time);
        }
        rewinds
    }

    /// Another tape takes its place for a while, in which it would have run out.
    pub fn set_aside(&mut self) {
        if self.is_running() && self.is_spent() {
            self.transport.head = Head::at_block(self.tape.blocks().len());
            self.transport.motor = Motor::Stopped;
        }
    }

    pub fn note_sought(&mut self, sought: Sought) {
        self.transport.sought = sought;
    }

    pub fn next_side_suits(&self) -> bool {
        self.transport.next_side.is_some_and(|side| self.transport.sought.may_be(side))
    }

    pub fn wish(&self) -> Option<TapeWish> {
        let Transport { frames_wanting, may_rewind, sought, .. } = self.transport;
        (frames_wanting >= WISH_AFTER).then(|| TapeWish {
            is_new: frames_wanting == WISH_AFTER,
            follows_key: may_rewind,
            takes_program: sought.may_be(NextSide::Program),
            takes_data: sought.may_be(NextSide::Data),
        })
    }

    /// The bytes of each block that has yet to be read; `None` for a recording.
    pub fn blocks_ahead(&self) -> impl Iterator<Item = Option<&[u8]>> {
        let has_begun = self.part() != Part::Pilot && self.tape.block_progress(self.head()) > 0.0;
        let ahead = self.tape.blocks().iter().skip(self.head().block() + usize::from(has_begun));
        ahead.filter_map(|block| match self.tape.data_of(block) {
            None if block.kind() != Kind::Recording => None,
            data => Some(data),
        })
    }

    /// Whether it has played, and the program has since stopped listening.
    pub fn is_left_alone(&self) -> bool {
        self.transport.has_played && self.frames_unheard() >= HOLD_AFTER
    }

    pub fn is_stopped_by_user(&self) -> bool {
        self.transport.motor == Motor::StoppedByUser
    }

    pub fn heard_this_frame(&self) -> bool {
        self.transport.heard_this_frame
    }

    pub fn frames_unheard(&self) -> u32 {
        if self.transport.heard_this_frame { 0 } else { self.transport.frames_unheard }
    }

    /// Whether the program is taking in what is playing.
    pub fn is_loading(&self) -> bool {
        let same_pilot =
            self.part() == Part::Pilot && self.head().block() == self.transport.bookmark.block();
        self.transport.motor == Motor::Following && (self.frames_unheard() < 2 || same_pilot)
    }

    pub fn note_key_press(&mut self) {
        self.transport.may_rewind = !self.is_running() && self.is_spent();
        if self.transport.frames_wanting > WISH_AFTER {
            self.transport.frames_wanting = 0;
        }
    }

    /// Goes on playing from `head`, as if all before it had just been read.
    pub fn jump(&mut self, head: Head, time: u32) {
        self.start(Motor::Following, time);
        (self.transport.head, self.transport.pulse_end) = (head, time);
    }

    pub fn command(&mut self, command: &DeckCommand, time: u32) -> Result<(), Refusal> {
        match *command {
            DeckCommand::Expect(side) => self.transport.next_side = Some(side),
            DeckCommand::RestoreSaves(_) | DeckCommand::CueSave(_) => {
                return Err(Refusal::new("that is for the saved tape"));
            }
            DeckCommand::Play => self.start(Motor::StartedByUser, time),
            DeckCommand::Stop => self.transport.motor = Motor::StoppedByUser,
            DeckCommand::Seek(block) => {
                let blocks = self.tape.blocks().len();
                if block >= blocks.max(1) {
                    return Err(Refusal(format!("the tape has only {blocks} blocks")));
                }
                let has_played = self.is_running();
                let transport = &mut self.transport;
                (transport.head, transport.bookmark) = [Head::at_block(block); 2].into();
                (transport.pulse_end, transport.has_played) = (time, has_played);
                transport.frames_wanting = 0;
            }
        }
        Ok(())
    }

    /// After [`advance`](Self::advance) has reached the end of the frame.
    pub fn end_frame(&mut self, length: u32) {
        let transport = &mut self.transport;
        transport.pulse_end = transport.pulse_end.saturating_sub(length);
        transport.frames_unheard = transport.frames_unheard.saturating_add(1);
        if std::mem::take(&mut transport.heard_this_frame) {
            (transport.frames_unheard, transport.bookmark) = (0, transport.head);
        }
        self.transport.motor = match (self.transport.motor, self.transport.frames_unheard) {
            (Motor::Following, 2..) if self.is_spent() => {
                self.transport.head = Head::at_block(self.tape.blocks().len());
                Motor::Stopped
            }
            (Motor::Held, frames @ STOP_AFTER..)
                if frames.is_multiple_of(50)
                    && self.has_data_within(frames.saturating_mul(length)) =>
            {
                Motor::Stopped
            }
            (Motor::Following, HOLD_AFTER..) if self.part() != Part::Pause => {
                self.wind_back();
                Motor::Held
            }
            (Motor::StoppedByUser, HOLD_AFTER..) => Motor::Stopped,
            (motor, _) => motor,
        };
        let is_wanting = self.transport.frames_unheard < MAX_FRAMES_UNHEARD
            && !self.is_running()
            && self.is_spent();
        let frames = &mut self.transport.frames_wanting;
        *frames = if is_wanting { frames.saturating_add(1) } else { 0 };
    }

    /// Whether the tape would by now have reached more data, or a stop. Until then its maker may
    /// have left the time for the program to decrypt itself.
    fn has_data_within(&self, t_states: u32) -> bool {
        let (mut head, mut left) = (self.transport.head, t_states);
        while let Signal::Pulse { t_states: length, .. } = self.tape.next(&mut head) {
            let is_later_block = head.block() != self.head().block() || self.part() != Part::Data;
            let is_data = is_later_block && self.tape.part(&head) == Part::Data;
            if is_data || t_states > MAX_GAP {
                break;
            }
            let Some(rest) = left.checked_sub(length) else { return false };
            left = rest;
        }
        true
    }

    /// So that nothing is lost that played while nobody listened.
    fn wind_back(&mut self) {
        self.transport.head = self.transport.bookmark;
        if self.part() == Part::Pilot {
            self.tape.restart_block(&mut self.transport.head);
        }
    }

    pub fn status(&self) -> DeckStatus<'_> {
        DeckStatus {
            tape: &*self.tape,
            block: self.head().block().min(self.tape.blocks().len()),
            block_progress: self.tape.block_progress(self.head()),
            playing: self.is_running() || self.transport.motor == Motor::Held,
            has_played: self.transport.has_played,
            is_heard: self.frames_unheard() < HOLD_AFTER,
            next_side: self.transport.next_side,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_holds_a_bounded_number_of_pulses_however_short_they_are() {
        let edges_in_a_frame = |t_states: u8| {
            let tone = [0x12, t_states, 0, 0xFF, 0xFF];
            let tape = Tape::parse([&b"ZXTape!\x1A\x01\x14"[..], &tone].concat().into()).unwrap();
            let (mut deck, mut edges) = (Deck::new(Arc::new(tape), Model::Spectrum48), 0);
            deck.command(&DeckCommand::Play, 0).unwrap();
            deck.advance(70_000, |_, _| edges += 1);
            edges
        };
        assert_eq!(edges_in_a_frame(70), 1000);
        assert!((2000..2300).contains(&edges_in_a_frame(1)));
    }
}
