//! Turns the player's key strokes into presses that a program cannot miss.
//!
//! A tap may be over between two frames, and typing may outrun what the machine can read. So each
//! stroke is held for a minimum time, and strokes wait their turn where they would run together. A
//! key that is being held, to steer with, never waits for long.

use std::collections::{HashMap, VecDeque};

use crate::{
    input::{Input, Key},
    ui::settings::{Button, HostKey},
};

/// Frames that a key stays down, and then up, at least: some games look only once in five.
const MIN_HOLD: u64 = 6;
const MIN_GAP: u64 = 5;
/// Frames that a tap stays down at most, for a program that is too busy to look.
const MAX_HOLD: u64 = 25;
/// Frames that a typed key has to itself, since system software ignores two at once.
const ALONE: u64 = 2;
/// Frames that a held key waits behind earlier taps, in a game and while typing.
const MAX_WAIT: u64 = 2;
const MAX_TYPING_WAIT: u64 = 15;
/// In a game, a key hammered faster than it can be played gets no further ahead than this.
const MAX_REPEATS: usize = 12;

/// What the player is pressing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Keyboard(HostKey),
    Gamepad(Button),
    /// A key of the keyboard's picture.
    Picture(Key),
}

/// How the machine is reading its keyboard just now.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    pub typing: bool,
    pub key_up_frames: u64,
    /// The program has not looked at the keys since they changed.
    pub unread: bool,
}

/// The machine's keys for one of the player's.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Chord {
    pub keys: Vec<Key>,
    /// It stands for a character, which the modifiers that the player holds would spoil.
    pub exact: bool,
}

struct Stroke {
    source: Source,
    chord: Chord,
    /// The modifiers that were held when it was struck, which may be up before its turn comes.
    borrowed: Vec<Key>,
    /// The frame when it was struck, and then the frame when it went down.
    since: u64,
    held: bool,
    /// A modifier that has been lent to another stroke, and so is no tap of its own.
    lent: bool,
}

impl Stroke {
    fn is_modifier(&self) -> bool {
        !self.chord.exact && self.chord.keys.iter().all(|key| key.is_modifier())
    }

    fn is_joystick(&self) -> bool {
        self.chord.keys.iter().all(|key| key.is_joystick())
    }
}

#[derive(Default)]
pub struct Keys {
    frame: u64,
    waiting: VecDeque<Stroke>,
    down: Vec<Stroke>,
    /// What the machine has been told is down, in order.
    pressed: Vec<Key>,
    lifted_at: HashMap<Key, u64>,
}

impl Keys {
    /// The joystick's part of a chord is a stroke of its own, so that it never waits for typing.
    pub fn press(&mut self, source: Source, chord: Chord, reading: Reading) {
        let (joystick, keys) = chord.keys.iter().partition(|key| key.is_joystick());
        self.strike(source, Chord { keys, ..chord }, reading);
        self.strike(source, Chord { keys: joystick, exact: false }, reading);
    }

    fn strike(&mut self, source: Source, chord: Chord, reading: Reading) {
        let mut stroke =
            Stroke { source, chord, borrowed: vec![], since: self.frame, held: true, lent: false };
        let is_text = reading.typing && !stroke.is_modifier() && !stroke.is_joystick();
        let repeats = self.waiting.iter().rev().take_while(|other| other.source == source);
        if stroke.chord.keys.is_empty() || (!is_text && repeats.count() >= MAX_REPEATS) {
            return;
        }
        if is_text {
            // A symbol whose key is not quite up yet would spoil the next with its own shift.
            let is_shifted = |other: &&mut Stroke| other.chord.exact && other.chord.keys.len() > 1;
            self.strokes().filter(is_shifted).for_each(|other| other.held = false);
        }
        if !stroke.is_modifier() && !stroke.is_joystick() {
            for other in self.strokes().filter(|other| other.held && other.is_modifier()) {
                other.lent = true;
                if !stroke.chord.exact {
                    stroke.borrowed.extend(&other.chord.keys);
                }
            }
        }
        self.waiting.push_back(stroke);
    }

    pub fn release(&mut self, source: Source) {
        self.strokes().filter(|stroke| stroke.source == source).for_each(|s| s.held = false);
        self.waiting.retain(|stroke| stroke.held || !stroke.lent);
        self.down.retain(|stroke| stroke.held || !stroke.lent);
    }

    /// Lets go of everything, as if the player had: taps already made still arrive.
    pub fn release_all(&mut self) {
        self.strokes().for_each(|stroke| stroke.held = false);
    }

    /// Keeps only what is still being held.
    pub fn forget_taps(&mut self) {
        self.waiting.retain(|stroke| stroke.held);
        self.down.retain(|stroke| stroke.held);
    }

    /// Has the held keys sent again, after the machine has been told to release everything.
    pub fn press_again(&mut self) {
        self.pressed.clear();
    }

    pub fn pressed(&self) -> &[Key] {
        &self.pressed
    }

    fn strokes(&mut self) -> impl Iterator<Item = &mut Stroke> {
        self.down.iter_mut().chain(&mut self.waiting)
    }

    /// What to tell the machine before its next frame. While `clicking`, modifiers stay down for
    /// the sake of a click that is on its way.
    pub fn next_frame(&mut self, reading: Reading, clicking: bool, send: &mut impl FnMut(Input)) {
        let frame = self.frame;
        let hold = if reading.unread && self.waiting.is_empty() { MAX_HOLD } else { MIN_HOLD };
        self.down.retain(|stroke| {
            stroke.held || frame < stroke.since + hold || (clicking && stroke.is_modifier())
        });
        self.tell(send);
        let mut index = 0;
        while index < self.waiting.len() {
            if self.may_start(index, reading)
                && let Some(stroke) = self.waiting.remove(index)
            {
                if reading.typing && !stroke.is_joystick() {
                    // The last capital's Shift is not this key's.
                    self.down.iter_mut().for_each(|earlier| earlier.borrowed.clear());
                }
                self.down.push(Stroke { since: frame, ..stroke });
            } else {
                index += 1;
            }
        }
        self.tell(send);
        self.frame += 1;
    }

    fn may_start(&self, index: usize, reading: Reading) -> bool {
        let stroke = &self.waiting[index];
        let earlier = || self.waiting.iter().take(index);
        let is_repeat = earlier().chain(&self.down).any(|other| {
            other.source == stroke.source && other.is_joystick() == stroke.is_joystick()
        });
        if is_repeat || !self.has_rested(stroke, reading) {
            return false;
        }
        let max_wait = if reading.typing { MAX_TYPING_WAIT } else { MAX_WAIT };
        if stroke.is_joystick() || (stroke.held && self.frame >= stroke.since + max_wait) {
            return true;
        }
        let in_the_way = |other: &Stroke| {
            let is_new = reading.typing && !other.is_modifier() && self.frame < other.since + ALONE;
            !other.is_joystick() && (!other.held || is_new)
        };
        earlier().all(Stroke::is_joystick) && !self.down.iter().any(in_the_way)
    }

    /// Whether its keys have been up for long enough to be seen going down again.
    fn has_rested(&self, stroke: &Stroke, reading: Reading) -> bool {
        let rest = match (reading.typing, stroke.held) {
            (true, _) => reading.key_up_frames.max(1),
            // Someone who is steering cannot wait for the gap to be seen.
            (false, true) if stroke.is_joystick() || stroke.is_modifier() => 1,
            (false, _) => MIN_GAP,
        };
        let own_key = stroke.chord.keys.last().and_then(|key| self.lifted_at.get(key));
        own_key.is_none_or(|&lifted| self.frame >= lifted + rest)
    }

    fn wanted(&self) -> Vec<Key> {
        let exact = self.down.iter().any(|stroke| stroke.chord.exact);
        let mut wanted = Vec::new();
        for stroke in self.down.iter().filter(|stroke| !(exact && stroke.is_modifier())) {
            let is_new = self.frame < stroke.since + MIN_HOLD;
            for key in stroke.borrowed.iter().filter(|_| is_new).chain(&stroke.chord.keys) {
                if !wanted.contains(key) {
                    wanted.push(*key);
                }
            }
        }
        wanted
    }

    fn tell(&mut self, send: &mut impl FnMut(Input)) {
        let wanted = self.wanted();
        for &key in self.pressed.iter().rev().filter(|key| !wanted.contains(key)) {
            self.lifted_at.insert(key, self.frame);
            send(Input::Release(key));
        }
        for &key in wanted.iter().filter(|key| !self.pressed.contains(key)) {
            send(Input::Press(key));
        }
        self.pressed = wanted;
    }
}

#[cfg(test)]
mod tests;
