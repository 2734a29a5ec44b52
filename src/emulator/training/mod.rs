//! The training commands for Willy games: practice, advancing by moves, and undoing a death.

mod aids;
mod game_view;
mod report;

use anyhow::{Context, Result, bail, ensure};

use self::game_view::{DOES_NOT_START, cannot_set_up, willy_engine};
pub use self::{aids::Aids, game_view::GameView};
use super::{runner::Runner, workshop::no_such_room};
use crate::{
    debugger::Hit,
    games::willy::{DeathSearch, Driver},
    input::Input,
    machine::{Action, Machine},
};

/// The longest move is the last of a cavern, with all its air to count down.
const MAX_FRAMES_IN_MOVE: u64 = 3000;
/// The length of the instruction that the main loop begins with.
const FIRST_INSTRUCTION: u16 = 3;

pub fn practise(runner: &mut Runner, number: u8, at: Option<(u8, u8)>) -> Result<()> {
    let game = GameView::of(runner);
    let world = game.world();
    let room = game.rooms_of(world.as_ref())?.into_iter().find(|room| room.number == number);
    let room = room.with_context(|| no_such_room(number))?;
    let (.., entrance) = game.entrance(world.as_ref(), number, at)?;
    let (engine, layout) = willy_engine(runner.machine())?;
    ensure!(engine.start_playing(&layout, runner), DOES_NOT_START);
    runner.play.disqualify();
    ensure!(layout.enter(entrance, runner), cannot_set_up(number));
    let title = format!("Room {number}: {}", room.name);
    runner.notices.confirm(title.trim_end_matches([':', ' ']));
    if at.is_none() && !entrance.is_safe {
        runner.notices.warn(format!(
            "room {number} has no safe place to stand; pick one on the map, or with `practice {number} COLUMN ROW`"
        ));
    }
    Ok(())
}

/// Runs to the top of the main loop so many times, or to a breakpoint.
pub fn advance(runner: &mut Runner, moves: u64) -> Result<Option<Hit>> {
    let top = willy_engine(runner.machine())?.1.main_loop;
    runner.play.note_run_start();
    for _ in 0..moves {
        let is_at_top = runner.machine().pc() == u32::from(top);
        for pc in is_at_top.then_some(top + FIRST_INSTRUCTION).into_iter().chain([top]) {
            if let Some(hit) = runner.run_until_pc(u32::from(pc).into(), MAX_FRAMES_IN_MOVE)? {
                return Ok(Some(hit));
            }
        }
    }
    Ok(None)
}

/// How many frames a frame advance should run, once `skipped` frames have passed: up to the next
/// move in a Willy game, and one in any other program.
pub fn frames_in_step(machine: &dyn Machine, skipped: u32) -> u32 {
    let frames = willy_engine(machine).ok().and_then(|(_, layout)| {
        let mut fork = machine.fork();
        fork.run_frames(skipped);
        layout.frames_to_next_move(fork)
    });
    frames.unwrap_or(1)
}

pub fn undo_death(runner: &mut Runner) -> Result<()> {
    let mut search = DeathSearch::new(willy_engine(runner.machine())?.1);
    let found = runner.play.search_back(|past| {
        while past.run(search.observe(past.machine())).is_some() {}
        search.safe_moment()
    })?;
    let Some(moment) = found else {
        ensure!(search.has_seen_death(), "no life has been lost, as far back as the history goes");
        bail!("Willy never stood safe, as far back as the history goes");
    };
    runner.seek(moment)?;
    runner.play.apply(Action::Input(Input::ReleaseAll))?;
    runner.notices.confirm("Back on safe ground");
    Ok(())
}

impl Driver for Runner<'_> {
    fn machine(&self) -> &dyn Machine {
        self.play.machine()
    }

    fn act(&mut self, action: Action) {
        if let Err(error) = self.play.apply(action) {
            self.notices.warn(format!("{error:#}"));
        }
    }

    fn run_to(&mut self, pc: u16, frames: u32) -> bool {
        matches!(self.run_until_pc(u32::from(pc).into(), frames.into()), Ok(None))
    }
}
