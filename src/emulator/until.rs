//! The command `until`.

use anyhow::{Context, Result, bail};

use super::{
    memory,
    play::Play,
    runner::{DEFAULT_MAX_FRAMES, Runner},
    sides,
};
use crate::{cheats, command::Condition, debugger::Hit, machine::ReplayStatus};

pub fn run(runner: &mut Runner, condition: &Condition, max: Option<u64>) -> Result<Option<Hit>> {
    let limit = max.unwrap_or(DEFAULT_MAX_FRAMES);
    match condition {
        Condition::Pc(location) => {
            let address = memory::locate(runner, location)?;
            runner.play.read_byte(address)?;
            runner.run_until_pc(address, limit)
        }
        Condition::Text(words) => until_text(runner, words, limit),
        Condition::TapeStopped => runner.run_until(limit, |play| {
            let deck = play.deck()?;
            Ok(deck.has_played && !deck.playing && !play.machine().is_busy())
        }),
        Condition::ReplayEnded => runner.run_until(max.unwrap_or(u64::MAX), replay_ended),
        Condition::Ready => until_ready(runner, limit),
    }
}

/// Words may run on from the end of one line to the next.
pub fn shows(play: &Play, words: &str) -> Result<bool> {
    let lines = play.screen_text()?;
    Ok(lines.concat().contains(words) || lines.join("\n").contains(words))
}

/// Words that have just reached memory get one more frame, so that the picture has them too
/// and the program that printed them is ready for an answer.
fn until_text(runner: &mut Runner, words: &str, max_frames: u64) -> Result<Option<Hit>> {
    let start = runner.machine().now();
    match runner.run_until(max_frames, |play| shows(play, words))? {
        None if runner.machine().now() != start => runner.run_frame(),
        hit => Ok(hit),
    }
}

/// A deck may stop between two blocks, so a copy of the machine is run ahead to see that it stays
/// so.
fn until_ready(runner: &mut Runner, max_frames: u64) -> Result<Option<Hit>> {
    let mut loading_until = 0;
    runner.run_until(max_frames, |play| {
        let machine = play.machine();
        if play.is_busy() || machine.is_loading() || machine.now().frame < loading_until {
            return Ok(false);
        }
        let next_load = cheats::next_load(machine).or_else(|| sides::next_change(play));
        loading_until = next_load.unwrap_or_default();
        Ok(next_load.is_none())
    })
}

fn replay_ended(play: &Play) -> Result<bool> {
    match play.machine().replay().context("no recording is playing")? {
        ReplayStatus::Playing { .. } => Ok(false),
        ReplayStatus::Ended => Ok(true),
        ReplayStatus::LostStep { frame } => bail!("the replay lost step at frame {frame}"),
    }
}
