//! Noticing that the Amiga has hung, from signs that a working program does not show for long.
//!
//! Nothing here changes the machine, and none of it is in a state.

use super::board::Board;
use crate::cpu::m68k::M68000;

/// About a second.
const CHECK_FRAMES: u64 = 50;
const BRANCH_TO_ITSELF: u32 = 0x60FE;
/// The signal for which a task waits when another holds a semaphore.
const SIGF_SINGLE: u32 = 0x10;
/// Between two checks. An idle system wakes its disk driver this often at most, and a program that
/// keeps time with the picture wakes once a frame.
const IDLE_DISPATCHES: u32 = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sign {
    Stopped,
    Deadlocked,
    Blank,
}

impl Sign {
    /// For how many checks it must last, and what is then said.
    fn verdict(self) -> (u32, &'static str) {
        match self {
            Self::Stopped => (5, "has hung: its processor waits with interrupts off"),
            Self::Deadlocked => {
                (10, "has hung: the keyboard and mouse are locked out, and every task is waiting")
            }
            Self::Blank => (
                30,
                "has shown a blank screen for half a minute, with no sound or disk access. Unless \
                 the program is unpacking itself, it has hung",
            ),
        }
    }
}

#[derive(Clone, Default)]
pub struct Hangs {
    /// Whether Exec has ever run. A ROM that only tests the machine may well end by stopping.
    has_had_system: bool,
    dispatches: u32,
    sign: Option<Sign>,
    checks: u32,
}

impl Hangs {
    /// Describes a hang, once for each time that it happens.
    pub fn check(&mut self, cpu: &M68000, board: &Board, frame: u64) -> Option<&'static str> {
        if !frame.is_multiple_of(CHECK_FRAMES) {
            return None;
        }
        let sign = self.sign_now(cpu, board).filter(|_| self.has_had_system);
        self.checks = if sign == self.sign { self.checks.saturating_add(1) } else { 1 };
        self.sign = sign;
        sign.map(Sign::verdict).filter(|&(checks, _)| checks == self.checks).map(|(_, words)| words)
    }

    /// The machine has been put back to another time.
    pub fn start_again(&mut self) {
        self.sign = None;
    }

    fn sign_now(&mut self, cpu: &M68000, board: &Board) -> Option<Sign> {
        let (exec, chips) = (board.memory.exec(), &board.chips);
        let dispatches = exec.dispatches();
        self.has_had_system |= dispatches.is_some();
        let before = std::mem::replace(&mut self.dispatches, dispatches.unwrap_or(0));
        let is_quiet = chips.sounding == 0 && chips.clock >= chips.working_until;
        let is_waiting = cpu.is_stopped() || exec.number(cpu.pc(), 2) == BRANCH_TO_ITSELF;
        if is_waiting && chips.interrupts.highest_enabled() <= cpu.interrupt_mask() {
            Some(Sign::Stopped)
        } else if !is_quiet {
            None
        } else if cpu.is_stopped() {
            let is_idle = self.dispatches.wrapping_sub(before) <= IDLE_DISPATCHES;
            let is_locked_out = exec.signals_awaited_by("input.device") == Some(SIGF_SINGLE);
            (is_idle && is_locked_out).then_some(Sign::Deadlocked)
        } else {
            let pixels = board.screen.frame.pixels();
            pixels.iter().all(|&pixel| pixel == pixels[0]).then_some(Sign::Blank)
        }
    }
}
