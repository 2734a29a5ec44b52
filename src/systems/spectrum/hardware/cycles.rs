//! The bus cycles of one turn of a loop, from which its time follows wherever in the frame it begins.

use arrayvec::ArrayVec;

use super::{
    board::Board,
    contention::{Contention, LONGEST_WAIT},
    turns::Turns,
};

/// With room for `N` cycles that may have to wait. The methods that add one fail beyond that.
#[derive(Clone, Default)]
pub struct Cycles<const N: usize> {
    /// The T-states before each chance of a wait.
    gaps: ArrayVec<u16, N>,
    /// And after the last.
    tail: u32,
    /// All of those added up.
    uncontended: u32,
}

impl<const N: usize> Cycles<N> {
    #[inline]
    pub fn add_access(&mut self, board: &Board, address: u16, t_states: u32) -> Option<()> {
        self.add(t_states, board.memory.is_contended(address))
    }

    #[inline]
    pub fn add_idle(&mut self, board: &Board, address: u16, t_states: u32) -> Option<()> {
        if board.contention.holds_idle_cycles() && board.memory.is_contended(address) {
            (0..t_states).try_for_each(|_| self.add(1, true))
        } else {
            self.add(t_states, false)
        }
    }

    pub fn add_port(&mut self, board: &Board, port: u16) -> Option<()> {
        board.port_holds(port).t_states().into_iter().try_for_each(|held| self.add(1, held))
    }

    #[inline]
    fn add(&mut self, t_states: u32, may_wait: bool) -> Option<()> {
        if may_wait {
            self.gaps.try_push(u16::try_from(std::mem::take(&mut self.tail)).ok()?).ok()?;
        }
        self.tail += t_states;
        self.uncontended += t_states;
        Some(())
    }

    /// No turn takes more T-states than this.
    pub fn longest(&self) -> u32 {
        self.uncontended + LONGEST_WAIT * self.gaps.len() as u32
    }

    /// When a turn that begins at `start` ends.
    #[inline]
    pub fn end(&self, contention: &Contention, start: u32) -> u32 {
        after_gaps(&self.gaps, contention, start) + self.tail
    }

    /// The latest start of a turn that is sure to end by `limit`.
    pub fn last_start(&self, contention: &Contention, limit: u32) -> u32 {
        let unhindered = limit.checked_sub(self.uncontended).filter(|&it| it >= contention.end);
        unhindered.unwrap_or(limit.saturating_sub(self.longest()))
    }
}

#[inline]
fn after_gaps(gaps: &[u16], contention: &Contention, start: u32) -> u32 {
    gaps.iter().fold(start, |time, &gap| contention.admit(time + u32::from(gap)))
}

/// Times many turns of a loop of any length. It remembers what it has worked out, for as long as it
/// is asked about the same loop, even if the turn is then taken to begin elsewhere in that loop.
#[derive(Clone)]
pub struct LongTurnTimes<const N: usize> {
    /// From one chance of a wait round to the same one.
    gaps: ArrayVec<u16, N>,
    /// By the T-state of a line of paper at which those begin; zero where not yet known.
    in_paper: [u32; 256],
}

impl<const N: usize> LongTurnTimes<N> {
    pub fn new() -> Self {
        Self { gaps: ArrayVec::new(), in_paper: [0; _] }
    }

    /// Up to `most` turns that end by `limit`, within three turns of as many as do. One such turn
    /// has just ended at `time`.
    pub fn fit(
        &mut self,
        cycles: &Cycles<N>,
        contention: &Contention,
        time: u32,
        limit: u32,
        most: u32,
    ) -> Turns {
        let (none, mut gaps) = (Turns { count: 0, end: time }, cycles.gaps.clone());
        let one = Turns { count: 1, end: cycles.uncontended };
        let Some(first) = gaps.first_mut() else { return none.repeating(one, limit, most) };
        *first += cycles.tail as u16;
        // One turn is split round the others, which then begin where the remembered one does.
        let (before, after) = gaps.split_at(self.align(&gaps));
        let start = Turns { count: 1, end: after_gaps(before, contention, time - cycles.tail) };
        let limit = cycles.last_start(contention, limit.saturating_sub(cycles.tail));
        if most == 0 || start.end > limit {
            return none;
        }
        let turns = self.add_turns(start, one, contention, limit, most);
        Turns { end: after_gaps(after, contention, turns.end) + cycles.tail, ..turns }
    }

    /// Where in these gaps the remembered ones begin. If nowhere, these take their place.
    fn align(&mut self, gaps: &ArrayVec<u16, N>) -> usize {
        let is_start = |&start: &usize| {
            let (before, after) = gaps.split_at(start);
            self.gaps.iter().eq(after.iter().chain(before))
        };
        (0..gaps.len()).find(is_start).unwrap_or_else(|| {
            *self = Self { gaps: gaps.clone(), ..Self::new() };
            0
        })
    }

    fn add_turns(
        &mut self,
        turns: Turns,
        one: Turns,
        contention: &Contention,
        limit: u32,
        most: u32,
    ) -> Turns {
        let mut turns = turns.repeating(one, limit.min(contention.start - 1), most);
        // Once two turns begin at the same T-state of their lines, all that lay between them
        // repeats to the end of the paper. This is Brent's way of finding that cycle.
        let (mut earlier, mut tried) = (turns, 0u32);
        while turns.end < contention.end {
            let end = self.end(contention, turns.end);
            if end > limit || turns.count == most {
                return turns;
            }
            (turns, tried) = (Turns { count: turns.count + 1, end }, tried + 1);
            let period = Turns { count: turns.count - earlier.count, end: end - earlier.end };
            if earlier.end >= contention.start && period.end.is_multiple_of(contention.line) {
                turns = turns.repeating(period, limit.min(contention.end), most);
            }
            if tried.is_power_of_two() {
                earlier = turns;
            }
        }
        turns.repeating(one, limit, most)
    }

    fn end(&mut self, contention: &Contention, start: u32) -> u32 {
        let work_out = || after_gaps(&self.gaps, contention, start);
        let Some(elapsed) = start.checked_sub(contention.start) else { return work_out() };
        let known = &mut self.in_paper[(elapsed % contention.line) as usize];
        if *known > 0 && start + *known <= contention.end {
            return start + *known;
        }
        let end = work_out();
        if end <= contention.end {
            *known = end - start;
        }
        end
    }
}
