//! The player's mouse, for a machine that has one. A click waits for the machine's pointer to
//! arrive, so that it lands where it was made however fast the hand.

use std::collections::{BTreeSet, VecDeque};

use crate::input::{Input, Key};

/// Frames between one change of a button and whatever follows it.
const CLICK_FRAMES: u32 = 3;
/// A program that keeps the pointer to itself gets its clicks after this many frames.
const MAX_WAIT: u32 = 15;
const MAX_WAITING: usize = 64;

#[derive(Default)]
pub struct Pointer {
    waiting: VecDeque<Input>,
    held: BTreeSet<Key>,
    click_frames: u32,
    waited: u32,
}

impl Pointer {
    pub fn push(&mut self, input: Input) {
        let is_move = |input: &Input| matches!(input, Input::PointAt { .. });
        match input {
            Input::Release(button) if !self.held.remove(&button) => return,
            Input::Release(_) => {}
            _ if self.waiting.len() >= MAX_WAITING => return,
            Input::Press(button) => _ = self.held.insert(button),
            _ => _ = self.waiting.pop_back_if(|last| is_move(last)),
        }
        self.waiting.push_back(input);
    }

    pub fn release_all(&mut self) {
        self.waiting.extend(std::mem::take(&mut self.held).into_iter().map(Input::Release));
    }

    pub fn is_clicking(&self) -> bool {
        self.click_frames > 0
            || self.waiting.iter().any(|input| !matches!(input, Input::PointAt { .. }))
    }

    /// What to tell the machine before its next frame.
    pub fn next_frame(&mut self, is_moving: bool) -> Option<Input> {
        self.click_frames = self.click_frames.saturating_sub(1);
        let next = self.waiting.front().filter(|_| self.click_frames == 0)?;
        if !matches!(next, Input::PointAt { .. }) {
            if is_moving && self.waited < MAX_WAIT {
                self.waited += 1;
                return None;
            }
            (self.waited, self.click_frames) = (0, CLICK_FRAMES);
        }
        self.waiting.pop_front()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Key::MouseLeft;

    #[test]
    fn a_click_waits_for_the_pointer_and_the_pointer_for_the_click() {
        let at = |x| Input::PointAt { x, y: 0 };
        let (press, release) = (Input::Press(MouseLeft), Input::Release(MouseLeft));
        let mut pointer = Pointer::default();
        [at(1), at(2), press, release, at(3)].into_iter().for_each(|input| pointer.push(input));
        let sent: Vec<_> =
            (0..20).filter_map(|frame| Some((frame, pointer.next_frame(frame < 5)?))).collect();
        assert_eq!(sent, [(0, at(2)), (5, press), (8, release), (11, at(3))]);
    }
}
