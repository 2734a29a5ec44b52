//! Moving a head along a tape.

use super::{
    Head, MILLISECOND, Tape,
    head::{Call, Loop},
    route::MAX_ROUTE,
    run::{Flow, Run, bit},
};

/// More steps than this without a signal end the tape. It is enough to pass every block of the
/// longest tape, or an empty loop of the most passes.
const MAX_IDLE_STEPS: u32 = 1 << 19;

/// Past this many, each idle step lengthens the next pulse by a T-state. No real tape comes near,
/// and no tape can then take much more work than the time that it plays for.
const FREE_IDLE_STEPS: u32 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    /// The level for this long, which is never 0. The next pulse may have the same level.
    Pulse {
        high: bool,
        t_states: u32,
    },
    Stop,
    StopIf48K,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// A pilot tone, with its sync pulses.
    Pilot,
    Data,
    Pause,
    /// Recordings, lists of pulses, silent blocks and the end.
    Other,
}

impl Tape {
    /// The next signal. Before a stop or the end comes a pulse that finishes the last edge, and
    /// time passes between any two stops.
    #[inline(always)]
    pub fn next(&self, head: &mut Head) -> Signal {
        match self.run_at(head).and_then(|run| run.next(self, head)) {
            None | Some(Signal::Pulse { t_states: 0, .. }) => self.seek_signal(head),
            Some(signal) => signal,
        }
    }

    #[inline]
    pub(super) fn run_at(&self, head: &Head) -> Option<&Run> {
        self.blocks.get(head.block())?.runs.get(head.run as usize)
    }

    #[cold]
    fn seek_signal(&self, head: &mut Head) -> Signal {
        let mut penalty = 0;
        for step in 0..MAX_IDLE_STEPS {
            if head.block() >= self.blocks.len() {
                break;
            }
            penalty = step.saturating_sub(FREE_IDLE_STEPS);
            let run = self.run_at(head);
            match run.map(|run| (run, run.next(self, head))) {
                None | Some((Run::Flow(_), _)) => self.leave_block(head),
                Some((_, None)) => head.enter_run(head.run + 1),
                Some((_, Some(Signal::Pulse { t_states: 0, .. }))) => {}
                Some((_, Some(Signal::Pulse { high, t_states }))) => {
                    return Signal::Pulse { high, t_states: t_states + penalty };
                }
                Some((_, Some(signal))) => return signal,
            }
        }
        head.enter_block(self.blocks.len() as u32);
        if head.edge_due { head.hold(head.high, MILLISECOND + penalty) } else { Signal::End }
    }

    /// Moves to the start of the block that is played after this one.
    pub(super) fn leave_block(&self, head: &mut Head) {
        let following = head.block.saturating_add(1);
        match (self.flow_of(head.block), head.in_loop, head.in_call) {
            (Some(&Flow::Jump(target)), ..) => head.enter_block(target),
            (Some(&Flow::LoopStart { passes }), ..) => {
                let passes_left = passes.saturating_sub(1);
                head.in_loop = Some(Loop { first_block: following, passes_left });
                head.enter_next_block();
            }
            (Some(Flow::LoopEnd), Some(Loop { first_block, passes_left: left @ 1.. }), _) => {
                head.in_loop = Some(Loop { first_block, passes_left: left - 1 });
                head.enter_block(first_block);
            }
            (Some(Flow::LoopEnd), ..) => {
                head.in_loop = None;
                head.enter_next_block();
            }
            (Some(Flow::Call(_)), outer_loop, _) => {
                self.call(head, Call { caller: head.block, target: 0, outer_loop });
            }
            (Some(Flow::Return), _, Some(call)) => {
                self.call(head, Call { target: call.target.saturating_add(1), ..call });
            }
            (Some(Flow::Return) | None, ..) => head.enter_next_block(),
        }
    }

    /// Goes to one of a call block's targets, or past that block when it has no more.
    fn call(&self, head: &mut Head, call: Call) {
        if let Some(Flow::Call(targets)) = self.flow_of(call.caller)
            && let Some(&block) = targets.get(usize::from(call.target))
        {
            (head.in_call, head.in_loop) = (Some(call), None);
            head.enter_block(block);
        } else {
            (head.in_call, head.in_loop) = (None, call.outer_loop);
            head.enter_block(call.caller.saturating_add(1));
        }
    }

    pub(super) fn flow_of(&self, block: u32) -> Option<&Flow> {
        match self.blocks.get(block as usize)?.runs.first()? {
            Run::Flow(flow) => Some(flow),
            _ => None,
        }
    }

    /// Whether the pulses are shorter than `gap` for the next `t_states`, with no stop.
    pub fn is_unbroken(&self, head: &Head, t_states: u32, gap: u32) -> bool {
        if let Some(Run::Bits(bits)) = self.run_at(head) {
            let [zero, one] = bits.t_states.map(u32::from);
            let pulses_left = (2 * bits.count).saturating_sub(head.position);
            if zero.max(one) < gap && pulses_left.saturating_mul(zero.min(one)) >= t_states {
                return true;
            }
        }
        let (mut head, mut elapsed) = (*head, 0);
        while elapsed < t_states {
            match self.next(&mut head) {
                Signal::Pulse { t_states: length, .. } if length < gap => elapsed += length.max(1),
                _ => return false,
            }
        }
        true
    }

    /// If the last pulse was the first of a bit in a whole byte: that byte, and how many of its bits
    /// came before.
    pub fn bit_begun(&self, head: &Head) -> Option<(u8, u8)> {
        let (Run::Bits(bits), at) = (self.run_at(head)?, head.position / 2) else { return None };
        let byte = bits.bytes.of(&self.source).get(at as usize / 8)?;
        (head.position % 2 == 1 && at | 7 < bits.count).then_some((*byte, at as u8 % 8))
    }

    /// Moves on within that byte, and says how much longer the pulses are there.
    pub fn skip_bits(&self, head: &mut Head, count: u8) -> i32 {
        let Some(Run::Bits(bits)) = self.run_at(head) else { return 0 };
        let t_states = |head: &Head| {
            let is_one = bit(bits.bytes.of(&self.source), head.position / 2);
            i32::from(bits.t_states[usize::from(is_one)])
        };
        let before = t_states(head);
        head.position += 2 * u32::from(count);
        t_states(head) - before
    }

    /// What the last pulse belonged to; at the start of a block, what its first one does.
    pub fn part(&self, head: &Head) -> Part {
        let runs = self.blocks.get(head.block()).map_or(&[][..], |block| &block.runs);
        let mut ahead = runs.iter().skip(head.run as usize);
        ahead.find(|run| !matches!(run, Run::Level { .. })).map_or(Part::Other, Run::part)
    }

    /// How much of the block's sound has been played, from 0 to 1.
    pub fn block_progress(&self, head: &Head) -> f32 {
        let Some(block) = self.blocks.get(head.block()) else { return 0.0 };
        let (mut played, mut whole) = (0.0, 0.0);
        for ((run, &t_states), index) in block.runs.iter().zip(&block.run_t_states).zip(0..) {
            if run.is_audible() && t_states > 0 {
                let share = match index.cmp(&head.run) {
                    std::cmp::Ordering::Less => 1.0,
                    std::cmp::Ordering::Equal => head.position as f32 / run.end_position() as f32,
                    std::cmp::Ordering::Greater => 0.0,
                };
                played += share.min(1.0) * t_states as f32;
                whole += t_states as f32;
            }
        }
        if whole > 0.0 { played / whole } else { 0.0 }
    }

    /// Whether nothing is left to play but pauses and stops.
    pub fn is_spent(&self, head: &Head) -> bool {
        let mut head = *head;
        for _ in 0..MAX_ROUTE {
            let Some(block) = self.blocks.get(head.block()) else { break };
            for (run, &t_states) in
                block.runs.iter().zip(&block.run_t_states).skip(head.run as usize)
            {
                if run.is_audible() && t_states > 0 && head.position < run.end_position() {
                    return false;
                }
                head.position = 0;
            }
            self.leave_block(&mut head);
        }
        true
    }

    /// Winds back to the start of the block, staying in the same pass of a loop or call.
    pub fn restart_block(&self, head: &mut Head) {
        let block = head.block().min(self.blocks.len());
        *head = Head { in_loop: head.in_loop, in_call: head.in_call, ..Head::at_block(block) };
    }
}
