//! The past of a machine: checkpoints, and a log of all that was done to it between them.
//!
//! Any moment is reached by restoring an earlier checkpoint and replaying the log.

mod checkpoint;
mod replay;
#[cfg(test)]
mod tests;
mod timeline;

use std::collections::VecDeque;

use checkpoint::Checkpoint;
pub use replay::Replay;
pub use timeline::Timeline;

use crate::{
    clock::Moment,
    machine::{Action, Goal, Machine, Refusal, Stop},
    media::Medium,
    video::Frame,
};

/// What the checkpoints and the log may hold. The rest of the promised 64 MB is for the
/// allocator's overhead and the spare machine that replays.
const BUDGET: usize = 48 << 20;

/// Thinning searches the checkpoints, so their number is bounded too. This is hours of play.
const MAX_CHECKPOINTS: usize = 2048;

/// Processor cycles between checkpoints as they are taken, which bounds the work of a replay.
const INTERVAL_CYCLES: u32 = 7_000_000;

/// Frames between checkpoints after thinning, at most. Ten minutes of a program that rewrites all
/// of 128K between any two checkpoints fit the budget at this spacing.
const MAX_INTERVAL: u64 = 400;

/// A restored machine's picture is right once two whole frames have run, and the frame in which
/// a checkpoint falls may not be whole.
const FRAMES_TO_REDRAW: u64 = 3;

type LogEntry = (Moment, Action);

/// A checkpoint, and what was done from then until the next.
struct Chapter {
    checkpoint: Checkpoint,
    log: Vec<LogEntry>,
    /// The bytes that dropping the checkpoint would free, were it the oldest.
    checkpoint_size: usize,
}

pub struct History {
    /// Oldest first, and never empty.
    chapters: VecDeque<Chapter>,
    /// What was on show at the oldest checkpoint, while that is the very first.
    first_picture: Option<Frame>,
    size: usize,
    budget: usize,
    next_checkpoint_frame: u64,
}

impl History {
    /// A history that begins now.
    pub fn new(machine: &dyn Machine) -> Self {
        let mut history = Self {
            chapters: VecDeque::new(),
            first_picture: Some(machine.frame().clone()),
            size: 0,
            budget: BUDGET,
            next_checkpoint_frame: 0,
        };
        history.take_checkpoint(machine);
        history
    }

    /// Notes an action that the machine accepted at `moment`.
    pub fn log(&mut self, moment: Moment, action: Action) {
        self.size += entry_size(&action);
        self.chapters.back_mut().expect("never empty").log.push((moment, action));
    }

    pub fn frame_ended(&mut self, machine: &dyn Machine) {
        if machine.now().frame >= self.next_checkpoint_frame {
            self.take_checkpoint(machine);
        }
    }

    #[cfg(test)]
    pub fn size(&self) -> usize {
        self.size
    }

    /// The earliest moment that can be reached.
    pub fn earliest(&self) -> Moment {
        let oldest = self.chapters[0].checkpoint.moment;
        match self.first_picture {
            Some(_) => oldest,
            None => Moment { frame: oldest.frame + FRAMES_TO_REDRAW, cycle: 0 },
        }
    }

    /// The machine as it was at the first instruction boundary from `target` on, with all that was
    /// done to it at that moment. What came later is forgotten.
    pub fn go_back(
        &mut self,
        present: &dyn Machine,
        target: Moment,
    ) -> Result<Box<dyn Machine>, Refusal> {
        let first = self.chapter_to_replay(target)?;
        let mut replay = self.replay(present, first, target)?;
        let mut log = VecDeque::new();
        for chapter in self.chapters.drain(first + 1..) {
            log.extend(chapter.log);
        }
        self.chapters[first].log.extend(log);

        // Checkpoints laid ever closer to the target make the next step back a short one too.
        while let Some(stop) = replay.run(Goal::default()) {
            let frames_left = target.frame.saturating_sub(replay.machine().now().frame);
            let lead = frames_left.saturating_sub(FRAMES_TO_REDRAW);
            if stop == Stop::FrameEnd && lead > 1 && lead.is_power_of_two() {
                self.split_last_chapter(replay.machine());
            }
        }

        let machine = replay.into_machine();
        let last = self.chapters.back_mut().expect("never empty");
        last.log.truncate(last.log.partition_point(|(moment, _)| *moment <= machine.now()));
        last.checkpoint_size = last.checkpoint.size_beside(None);
        self.next_checkpoint_frame = last.checkpoint.moment.frame + interval(&*machine);
        self.size = self.chapters.iter().map(Chapter::size).sum();
        self.keep_to_budget();
        Ok(machine)
    }

    /// A spare machine at `start`, that replays from there to the present.
    pub fn replay_from(&self, present: &dyn Machine, start: Moment) -> Result<Replay, Refusal> {
        let mut replay = self.replay(present, self.chapter_to_replay(start)?, present.now())?;
        replay.skip_to(start);
        Ok(replay)
    }

    /// Offers the past to `search` a stretch at a time, newest first, until it finds something.
    /// The pictures in a stretch's first frames are not yet right.
    pub fn search_back<T>(
        &self,
        present: &dyn Machine,
        mut search: impl FnMut(&mut Replay) -> Option<T>,
    ) -> Result<Option<T>, Refusal> {
        let mut end = present.now();
        for (index, chapter) in self.chapters.iter().enumerate().rev() {
            let start = chapter.checkpoint.moment.max(self.earliest());
            if start < end {
                let mut replay = self.replay(present, index, end)?;
                replay.skip_to(start);
                if let Some(found) = search(&mut replay) {
                    return Ok(Some(found));
                }
            }
            end = start;
        }
        Ok(None)
    }

    /// The latest chapter that begins early enough to redraw the picture by `target`.
    fn chapter_to_replay(&self, target: Moment) -> Result<usize, Refusal> {
        if target < self.earliest() {
            return Err(Refusal::new("the history does not go back that far"));
        }
        let early_enough =
            |chapter: &Chapter| chapter.checkpoint.moment.frame + FRAMES_TO_REDRAW <= target.frame;
        Ok(self.chapters.partition_point(early_enough).saturating_sub(1))
    }

    fn replay(&self, present: &dyn Machine, first: usize, end: Moment) -> Result<Replay, Refusal> {
        let mut machine = present.fork();
        let picture = self.first_picture.as_ref().filter(|_| first == 0);
        machine.restore(&self.chapters[first].checkpoint.capture(), picture)?;
        let log = self.chapters.range(first..).flat_map(|chapter| &chapter.log);
        let last_frame = log.take_while(|(moment, _)| moment.frame <= end.frame + 1);
        Ok(Replay::new(machine, last_frame.cloned().collect(), end))
    }

    fn take_checkpoint(&mut self, machine: &dyn Machine) {
        let previous = self.chapters.back_mut();
        let checkpoint = Checkpoint::new(machine, previous.as_ref().map(|it| &it.checkpoint));
        if let Some(previous) = previous {
            self.size -= previous.checkpoint_size;
            previous.checkpoint_size = previous.checkpoint.size_beside(Some(&checkpoint));
            self.size += previous.checkpoint_size;
            log::debug!("bytes in the last checkpoint: {}", previous.checkpoint_size);
        }
        let checkpoint_size = checkpoint.size_beside(None);
        self.size += checkpoint_size;
        self.next_checkpoint_frame = checkpoint.moment.frame + interval(machine);
        self.chapters.push_back(Chapter { checkpoint, log: Vec::new(), checkpoint_size });
        self.keep_to_budget();
    }

    /// Adds a checkpoint of a replaying machine, and moves to it the log that is still to come.
    fn split_last_chapter(&mut self, machine: &dyn Machine) {
        let last = self.chapters.back_mut().expect("never empty");
        let done = last.log.partition_point(|(moment, _)| *moment <= machine.now());
        let log = last.log.split_off(done);
        let checkpoint = Checkpoint::new(machine, Some(&last.checkpoint));
        last.checkpoint_size = last.checkpoint.size_beside(Some(&checkpoint));
        self.chapters.push_back(Chapter { checkpoint, log, checkpoint_size: 0 });
    }

    /// Thins the checkpoints out, oldest first, and shortens the history only when they are
    /// as far apart as they may be. The newest always stay, so that short rewinds are quick.
    fn keep_to_budget(&mut self) {
        while self.chapters.len() > if self.size > self.budget { 2 } else { MAX_CHECKPOINTS } {
            let frame = |index: usize| self.chapters[index].checkpoint.moment.frame;
            let older_part = self.chapters.len() * 3 / 4;
            match (1..older_part).find(|&it| frame(it + 1) - frame(it - 1) <= MAX_INTERVAL) {
                Some(index) => self.merge_into_previous(index),
                None => {
                    self.size -= self.chapters.pop_front().expect("never empty").size();
                    self.first_picture = None;
                }
            }
        }
    }

    fn merge_into_previous(&mut self, index: usize) {
        let merged = self.chapters.remove(index).expect("the caller found it");
        let next = &self.chapters[index].checkpoint;
        let size = self.chapters[index - 1].checkpoint.size_beside(Some(next));
        let previous = &mut self.chapters[index - 1];
        self.size = self.size + size - previous.checkpoint_size - merged.checkpoint_size;
        previous.checkpoint_size = size;
        previous.log.extend(merged.log);
    }
}

impl Chapter {
    fn size(&self) -> usize {
        self.checkpoint_size + self.log.iter().map(|(_, action)| entry_size(action)).sum::<usize>()
    }
}

/// In frames of the length that they now have.
fn interval(machine: &dyn Machine) -> u64 {
    (INTERVAL_CYCLES / machine.pace().cycles_per_frame.max(1)).into()
}

fn entry_size(action: &Action) -> usize {
    let medium = match action {
        // Its image is the machine's own.
        Action::Paste(text) => text.len(),
        Action::Insert(_, Medium::HardDisk(_)) => 0,
        Action::Insert(_, medium) | Action::Load(medium) => medium.memory_used(),
        _ => 0,
    };
    // A growing vector may be half empty.
    2 * size_of::<LogEntry>() + medium
}
