//! A line on the terminal that shows how a long command is getting on.

use std::{
    io::{self, IsTerminal},
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use indicatif::ProgressBar;

use crate::machine::{Machine, ReplayStatus};

const FRAMES_BETWEEN_LOOKS: u64 = 32;
const TIME_BETWEEN_UPDATES: Duration = Duration::from_millis(250);

/// There is one terminal, and whoever prints must first clear the line.
static LINE: Mutex<Option<ProgressBar>> = Mutex::new(None);

pub struct Progress {
    frames: u64,
    last_update: Instant,
    frames_at_last_update: u64,
}

impl Progress {
    pub fn on_terminal() -> Option<Self> {
        let progress = || Self { frames: 0, last_update: Instant::now(), frames_at_last_update: 0 };
        io::stderr().is_terminal().then(progress)
    }

    pub fn frame_ended(&mut self, machine: &dyn Machine) {
        self.frames += 1;
        if !self.frames.is_multiple_of(FRAMES_BETWEEN_LOOKS) {
            return;
        }
        let elapsed = self.last_update.elapsed();
        if elapsed < TIME_BETWEEN_UPDATES {
            return;
        }
        let rate = machine.pace().frames_per_second();
        let speed =
            (self.frames - self.frames_at_last_update) as f64 / rate / elapsed.as_secs_f64();
        (self.last_update, self.frames_at_last_update) = (Instant::now(), self.frames);

        let frame = machine.now().frame;
        let seconds = (frame as f64 / rate) as u64;
        let (minutes, seconds, doing) = (seconds / 60, seconds % 60, activity(machine));
        let mut line = LINE.lock().unwrap_or_else(PoisonError::into_inner);
        line.get_or_insert_with(ProgressBar::new_spinner).set_message(format!(
            "frame {frame} ({minutes}:{seconds:02}), {speed:.0} times real speed{doing}"
        ));
    }
}

fn activity(machine: &dyn Machine) -> String {
    match (machine.replay(), machine.deck()) {
        (Some(ReplayStatus::Playing { frame, frames }), _) => {
            format!(", replaying {frame} of {frames}")
        }
        (_, Some(deck)) if deck.playing => format!(", playing block {}", deck.block + 1),
        _ => String::new(),
    }
}

pub fn clear() {
    if let Some(line) = LINE.lock().unwrap_or_else(PoisonError::into_inner).take() {
        line.finish_and_clear();
    }
}
