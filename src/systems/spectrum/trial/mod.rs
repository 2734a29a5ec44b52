//! Which Spectrum a tape wants, found by loading it on spare machines, which sees through any
//! encryption or packing.
//!
//! Some early programs fail on a 128K in ways that no trial sees, so it takes evidence to choose
//! that. The likelier model is tried first, and most tapes need no other.

mod attempt;
mod clues;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use self::{
    attempt::{Attempt, ONE_ROUND, Way},
    clues::Clue,
};
use super::{
    formats::tape::Tape,
    hardware::{Signs, Usr0},
};
use crate::{machine::Refusal, system::Fit};

/// The frames of play in which code that may be for a 128K must show it.
const A_MINUTE: u32 = 3000;
/// The frames of play that a program must survive on a 128K.
const PROBATION: u32 = 2 * ONE_ROUND;

pub fn fit(tape: &Arc<Tape>, file_name: &str) -> Result<Fit, Refusal> {
    let (way, is_final) = choose(tape, clues::on_tape(tape, file_name))?;
    let usr0 = (way == Way::AfterUsr0).then(|| (Usr0::FORCED.0.into(), Usr0::FORCED.1.into()));
    Ok(Fit { model: way.model().spelling().into(), switches: usr0.into_iter().collect(), is_final })
}

/// Whether it plainly means to use a 128K, as far as can be told without a trial.
pub fn names_128k(tape: &Tape, file_name: &str) -> bool {
    clues::on_tape(tape, file_name) == Clue::Certain
}

/// Also says whether the other model is known to fail.
fn choose(tape: &Arc<Tape>, clue: Clue) -> Result<(Way, bool), Refusal> {
    if clue == Clue::Certain {
        let (way, large, _) = try_128k(tape, clue)?;
        let needs_48k =
            large.has_failed() && !Attempt::new(tape, Way::On48k, PROBATION)?.has_failed();
        return Ok((if needs_48k { Way::On48k } else { way }, needs_48k));
    }

    let mut small = Attempt::new(tape, Way::On48k, ONE_ROUND)?;
    let clue = clue.max(small.clue());
    if clue == Clue::None && small.unread() == 0 && !small.falls_short() && !small.signs().probed {
        return Ok((Way::On48k, false));
    }

    let (way, mut large, clue) = try_128k(tape, clue)?;
    small.play(PROBATION, |_| false)?;
    // Where both fail, the keys may be to blame.
    if large.has_failed() && !small.has_failed() {
        return Ok((Way::On48k, true));
    }
    let goes_further =
        !large.falls_short() && (small.falls_short() || large.unread() < small.unread());
    if clue == Clue::Possible && !goes_further {
        large.play(A_MINUTE, Signs::uses_128k)?;
    }
    let is_better = goes_further || clue == Clue::Certain || large.signs().uses_128k();
    Ok((if is_better { way } else { Way::On48k }, false))
}

/// From the menu, and if that goes wrong for a program that may want a 128K, after `USR 0`. Gives
/// the better attempt, and the best clue that there now is.
fn try_128k(tape: &Arc<Tape>, clue: Clue) -> Result<(Way, Attempt, Clue), Refusal> {
    let usual = Attempt::new(tape, Way::On128k, PROBATION)?;
    let clue = clue.max(usual.clue());
    // One that plays its music all the same has not missed the bank.
    let has_lost_bank = usual.signs().paging_undone && !usual.signs().sounded;
    if (usual.has_failed() || has_lost_bank) && clue > Clue::None {
        let other = Attempt::new(tape, Way::AfterUsr0, PROBATION)?;
        if !other.has_failed() {
            let clue = clue.max(other.clue());
            return Ok((Way::AfterUsr0, other, clue));
        }
    }
    Ok((Way::On128k, usual, clue))
}
