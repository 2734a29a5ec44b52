//! The tables of waits and of turns, against going T-state by T-state and turn by turn.

use fastrand::Rng;

use super::{running, shortcuts::MODELS};
use crate::systems::spectrum::hardware::{
    contention::Contention,
    cycles::{Cycles, LongTurnTimes},
    turns::{TurnTimes, Turns},
};

#[test]
fn a_run_of_idle_t_states_takes_as_long_as_each_in_turn() {
    for model in MODELS {
        let timing = model.design().timing;
        let contention = Contention::new(timing);
        let held =
            |time| if contention.holds_idle_cycles() { contention.admit(time) } else { time };
        for start in 0..timing.frame {
            let mut time = start;
            for t_states in 1..=7 {
                time = held(time) + 1;
                assert_eq!(contention.after_idle(start, t_states), time, "{model:?}, {start}");
            }
        }
    }
}

#[test]
fn as_many_turns_fit_as_would_one_by_one() {
    for seed in 0..300 {
        let mut random = Rng::with_seed(seed);
        let contention = Contention::new(MODELS[seed as usize % MODELS.len()].design().timing);
        let gaps: Vec<_> = (0..random.u8(..12)).map(|_| random.u32(1..8)).collect();
        let tail = random.u32(1..=96 - gaps.iter().sum::<u32>());
        let after_turn =
            |time| gaps.iter().fold(time, |time, gap| contention.admit(time + gap)) + tail;
        let times = TurnTimes::new(&contention, after_turn).unwrap();
        for _ in 0..100 {
            let near = [contention.start, contention.end, random.u32(400..70_000)];
            let start = near[random.usize(..3)] + 100 - random.u32(..500);
            let mut any_size = || random.u32(..1 << 16) >> random.u32(..16);
            let (limit, most) = (start + any_size(), any_size());
            let mut expected = Turns { count: 0, end: start };
            while expected.count < most && after_turn(expected.end) <= limit {
                assert!(after_turn(expected.end) - expected.end <= times.longest());
                expected = Turns { count: expected.count + 1, end: after_turn(expected.end) };
            }
            assert_eq!(times.fit(&contention, start, limit, most), expected, "seed {seed}");
        }
    }
}

#[test]
fn long_turns_take_as_long_as_they_would_one_by_one() {
    for seed in 0..150 {
        let mut random = Rng::with_seed(seed);
        let board = running(MODELS[seed as usize % MODELS.len()], &[]).board;
        let (contention, mut times) = (&board.contention, LongTurnTimes::<64>::new());
        let any_access = |_| (random.choice([0x4000, 0x8000]).unwrap(), random.u32(3..=4));
        let mut accesses: Vec<(u16, u32)> = (0..1 + seed % 60).map(any_access).collect();
        for _ in 0..40 {
            // The same loop, met at another of its instructions.
            let first = random.usize(..accesses.len());
            accesses.rotate_left(first);
            let mut cycles = Cycles::default();
            for &(address, t_states) in &accesses {
                cycles.add_access(&board, address, t_states).unwrap();
            }
            let after_turn = |start| {
                accesses.iter().fold(start, |time, &(address, t_states)| {
                    t_states + if address < 0x8000 { contention.admit(time) } else { time }
                })
            };
            let start = after_turn(random.u32(..60_000));
            let (limit, most) = (random.u32(start..69_000), random.u32(..) >> random.u32(20..32));
            let turns = times.fit(&cycles, contention, start, limit, most);
            let end = (0..turns.count).fold(start, |time, _| after_turn(time));
            assert!(turns.end == end && end <= limit && turns.count <= most, "seed {seed}");
            assert!(turns.count == most || end + 3 * cycles.longest() > limit, "seed {seed}");
        }
    }
}
