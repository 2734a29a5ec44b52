//! The time that many turns of a loop take, waits included, without running them.

use super::contention::{Contention, PAPER_LINES};

/// The border between two lines of paper. Here a line is taken to begin this long before its first
/// wait, so a turn that would take no longer without contention meets the waits of one line only.
const LEAD: u32 = 96;

/// Some turns, and when the last of them ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turns {
    pub count: u32,
    pub end: u32,
}

impl Turns {
    /// With `period`, counted from time 0, added as often as it fits within `limit` and `most`.
    #[inline]
    pub fn repeating(self, period: Self, limit: u32, most: u32) -> Self {
        let room = limit.saturating_sub(self.end);
        let times = (room / period.end).min((most - self.count) / period.count);
        Self { count: self.count + times * period.count, end: self.end + times * period.end }
    }

    /// Adds more turns if they end by `limit` and make no more than `most`.
    #[inline]
    fn try_add(&mut self, count: u32, t_states: u32, limit: u32, most: u32) -> bool {
        let more = Self { count: self.count + count, end: self.end + t_states };
        let fits = more.end <= limit && more.count <= most;
        if fits {
            *self = more;
        }
        fits
    }
}

/// From some T-state of a line to the first turn that begins in the next.
#[derive(Clone, Copy, Default)]
struct Stride {
    turns: u8,
    t_states: u16,
}

#[derive(Clone)]
pub struct TurnTimes {
    uncontended: u32,
    longest: u32,
    /// By the T-state of a line of paper at which the turn begins.
    in_paper: [u8; 256],
    strides: [Stride; 256],
}

impl TurnTimes {
    /// `after_turn` says when a turn ends, given when it begins. `None` if a turn is too long.
    pub fn new(contention: &Contention, after_turn: impl Fn(u32) -> u32) -> Option<Self> {
        let uncontended =
            Some(after_turn(0)).filter(|uncontended| (1..=LEAD).contains(uncontended))?;
        let (mut in_paper, mut strides) = ([0; 256], [Stride::default(); 256]);
        let line = contention.line as usize;
        for phase in (0..line).rev() {
            let start = contention.start - LEAD + phase as u32;
            let t_states = u8::try_from(after_turn(start) - start).ok()?;
            let rest = strides[..line].get(phase + usize::from(t_states));
            let rest = rest.copied().unwrap_or_default();
            in_paper[phase] = t_states;
            strides[phase] =
                Stride { turns: rest.turns + 1, t_states: rest.t_states + u16::from(t_states) };
        }
        let longest = in_paper.into_iter().max()?.into();
        Some(Self { uncontended, longest, in_paper, strides })
    }

    pub fn longest(&self) -> u32 {
        self.longest
    }

    /// As many turns from `time` as end by `limit`, up to `most`.
    #[inline]
    pub fn fit(&self, contention: &Contention, time: u32, limit: u32, most: u32) -> Turns {
        let (line, paper_start) = (contention.line, contention.start - LEAD);
        let paper_end = paper_start + PAPER_LINES * line;
        let mut turns = Turns { count: 0, end: time };
        if self.longest == self.uncontended || time >= paper_end || limit <= contention.start {
            self.add_uncontended(&mut turns, limit, most);
            return turns;
        }
        if time < paper_start {
            self.add_uncontended(&mut turns, contention.start, most);
            if turns.count == most {
                return turns;
            }
        }

        let mut phase = (turns.end - paper_start) % line;
        while turns.end < paper_end {
            let Stride { turns: count, t_states } = self.strides[phase as usize % 256];
            if !turns.try_add(count.into(), t_states.into(), limit, most) {
                self.add_within_line(&mut turns, phase, limit, most);
                return turns;
            }
            phase = phase + u32::from(t_states) - line;
        }
        self.add_uncontended(&mut turns, limit, most);
        turns
    }

    /// One by one, where the rest of the line is known not to fit.
    #[inline]
    fn add_within_line(&self, turns: &mut Turns, mut phase: u32, limit: u32, most: u32) {
        let t_states = |phase: u32| u32::from(self.in_paper[phase as usize % 256]);
        while turns.try_add(1, t_states(phase), limit, most) {
            phase += t_states(phase);
        }
    }

    #[inline]
    fn add_uncontended(&self, turns: &mut Turns, limit: u32, most: u32) {
        *turns = turns.repeating(Turns { count: 1, end: self.uncontended }, limit, most);
    }
}
