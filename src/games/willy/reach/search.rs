//! Trying every choice of keys at every moment at which Willy has one.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
};

use super::{
    findings::{Cells, Way},
    likeness::{Judge, Likeness},
    replica::{Replica, Snapshot},
    route::Keys,
};
use crate::games::willy::{
    play::Willy,
    world::{CELL, Spot},
};

/// Moments that wait for a second look. Any more would never have their turn.
const MAX_RESERVE: usize = 10_000;
/// The longest fall is a fraction of this, unless it goes round and round a room.
const MAX_FLIGHT: u32 = 200;
/// How far down a rope is usually caught, in pixels.
const ROPE_GRIP: u8 = 72;

/// Keys held for some moves after a choice, or after the start.
#[derive(Clone, Copy)]
pub struct Trail {
    pub after: Option<usize>,
    pub keys: Keys,
    pub moves: u32,
}

/// How something was come to, and whether Willy lived to make another choice.
#[derive(Clone, Copy)]
pub struct Find {
    pub trail: Trail,
    pub survives: bool,
}

/// All that has been come to.
#[derive(Default)]
pub struct Log {
    /// The way to each choice.
    choices: Vec<Trail>,
    pub cells: BTreeMap<Spot, Find>,
    pub items: BTreeMap<Spot, Find>,
    /// By the way out and the room that it leads to, with the cell that he leaves from.
    pub exits: BTreeMap<(Way, u8), (Spot, Trail)>,
    /// The pixels that his feet have stood on, as y and x.
    pub footholds: BTreeSet<(u8, u8)>,
    /// Where he has hung on a rope.
    grips: BTreeSet<u8>,
    safe_cells: Cells,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    Everywhere,
    /// It opens only when all the items have been taken, so these count, and the more the sooner.
    Portal,
}

/// A moment at which Willy has a choice.
struct Choice {
    /// Into the log's. `None` at the start.
    index: Option<usize>,
    snapshot: Snapshot,
    moves: u32,
    /// A bit for each item.
    taken: u64,
    look: Look,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Look {
    First,
    /// He has been here with the floor less worn, so all that is new is to sink further.
    Sinking,
    /// Only the wide likeness is new.
    Second,
}

pub struct Search {
    aim: Aim,
    items: Vec<Spot>,
    /// Where the ropes hang from.
    ropes: Vec<u8>,
    /// Those that are new, by their items, their moves and their order.
    queue: BTreeMap<(Reverse<u32>, u32, Option<usize>), Choice>,
    /// Those that are new only by the wide likeness, the most promising first.
    reserve: BTreeMap<(u32, Option<usize>), Choice>,
    /// By narrow likeness: whether Willy survives it, and how often it has been put in reserve.
    seen: HashMap<u64, (bool, u32)>,
    seen_widely: HashSet<u64>,
    least_wear: HashMap<u64, usize>,
}

/// The moves from one choice to the next.
#[derive(Default)]
struct Flight {
    likenesses: Vec<u64>,
    cells: Vec<(Spot, Trail)>,
    items: Vec<(Spot, Trail)>,
}

impl Log {
    pub fn legs(&self, trail: Trail) -> Vec<(Keys, u32)> {
        let trails =
            std::iter::successors(Some(trail), |it| it.after.map(|index| self.choices[index]));
        let mut legs: Vec<_> = trails.map(|it| (it.keys, it.moves)).collect();
        legs.reverse();
        legs.chunk_by(|a, b| a.0 == b.0)
            .map(|run| (run[0].0, run.iter().map(|it| it.1).sum()))
            .collect()
    }

    pub fn note_item(&mut self, spot: Spot, find: Find) {
        keep_best(&mut self.items, spot, find);
    }

    fn note(&mut self, flight: Flight, survives: bool) {
        for (spot, trail) in flight.cells {
            keep_best(&mut self.cells, spot, Find { trail, survives });
            if survives {
                self.safe_cells.insert(spot);
            }
        }
        for (spot, trail) in flight.items {
            self.note_item(spot, Find { trail, survives });
        }
    }
}

/// The first, unless a later one lets Willy live.
fn keep_best(finds: &mut BTreeMap<Spot, Find>, spot: Spot, find: Find) {
    let kept = finds.entry(spot).or_insert(find);
    if find.survives && !kept.survives {
        *kept = find;
    }
}

impl Search {
    pub fn new(aim: Aim, start: Snapshot, items: Vec<Spot>, ropes: Vec<u8>) -> Self {
        let start = Choice { index: None, snapshot: start, moves: 0, taken: 0, look: Look::First };
        Self {
            aim,
            items,
            ropes,
            queue: BTreeMap::from([((Reverse(0), 0, None), start)]),
            reserve: BTreeMap::new(),
            seen: HashMap::new(),
            seen_widely: HashSet::new(),
            least_wear: HashMap::new(),
        }
    }

    /// Whether every moment that is new by the narrow likeness has been tried.
    pub fn is_thorough(&self) -> bool {
        self.queue.is_empty()
    }

    /// Tries all the keys at one choice. Says whether there was one left that is worth trying.
    pub fn advance(&mut self, replica: &mut Replica, judge: &mut Judge, log: &mut Log) -> bool {
        let next = self.queue.pop_first().map(|it| it.1).or_else(|| {
            self.targets(log).next()?;
            self.reserve.pop_first().map(|it| it.1)
        });
        let Some(choice) = next else { return false };
        for keys in Keys::ALL {
            replica.load(&choice.snapshot);
            if !self.fly(&choice, keys, replica, judge, log) || choice.look == Look::Sinking {
                break;
            }
        }
        true
    }

    /// Holds the keys until the next choice. Says whether the game looked at them.
    fn fly(
        &mut self,
        from: &Choice,
        keys: Keys,
        replica: &mut Replica,
        judge: &mut Judge,
        log: &mut Log,
    ) -> bool {
        let mut flight = Flight::default();
        let mut trail = Trail { after: from.index, keys, moves: 0 };
        let (mut before, mut taken) = (replica.willy(), from.taken);
        let mut outcome = replica.play(keys);
        let reads_keys = outcome.reads_keys;
        let survives = loop {
            trail.moves += 1;
            for &spot in &outcome.taken {
                flight.items.push((spot, trail));
                taken |=
                    self.items.iter().position(|&it| it == spot).map_or(0, |it| 1 << (it % 64));
            }
            if let Some((way, room)) = outcome.exit {
                log.exits.entry((way, room)).or_insert((before.spot(), trail));
                if room != before.room {
                    break true;
                }
            }
            if outcome.is_fatal || trail.moves > MAX_FLIGHT {
                break false;
            }
            let willy = replica.willy();
            let fresh_cells = willy.cells().filter(|&spot| !log.safe_cells.contains(spot));
            flight.cells.extend(fresh_cells.map(|spot| (spot, trail)));

            let counted = if self.aim == Aim::Portal { taken } else { 0 };
            let likeness = judge.likeness(replica, &before, counted);
            let known = self.seen.get(&likeness.narrow).map(|it| it.0);
            let is_new_widely = self.seen_widely.insert(likeness.wide);
            let may_choose = willy.is_standing() || willy.rope.is_some();
            match known {
                Some(survives) if !is_new_widely || !(from.look == Look::Second || may_choose) => {
                    break survives;
                }
                Some(_) => {}
                None => flight.likenesses.push(likeness.narrow),
            }

            // Whether he has a choice as he lands shows only in the next move.
            let snapshot = replica.save();
            if !may_choose {
                (before, outcome) = (willy, replica.play(keys));
                if !outcome.reads_keys {
                    continue;
                }
            }
            let look = if known.is_some() { Look::Second } else { self.first_look(likeness) };
            let moves = from.moves + trail.moves;
            let index = Some(log.choices.len());
            log.choices.push(trail);
            let choice = Choice { index, snapshot, moves, taken, look };
            self.put_by(choice, &willy, likeness, log);
            break true;
        };
        self.seen.extend(flight.likenesses.drain(..).map(|likeness| (likeness, (survives, 0))));
        log.note(flight, survives);
        reads_keys
    }

    fn first_look(&mut self, Likeness { unworn, wear, .. }: Likeness) -> Look {
        let least = self.least_wear.entry(unworn).or_insert(wear);
        *least = wear.min(*least);
        if wear == *least { Look::First } else { Look::Sinking }
    }

    fn put_by(&mut self, choice: Choice, willy: &Willy, likeness: Likeness, log: &mut Log) {
        let (x, y) = willy.feet();
        if willy.rope.is_some() {
            log.grips.insert(x);
        } else if willy.is_standing() {
            log.footholds.insert((y, x));
        }
        if choice.look != Look::Second {
            let items = if self.aim == Aim::Portal { choice.taken.count_ones() } else { 0 };
            self.queue.insert((Reverse(items), choice.moves, choice.index), choice);
            return;
        }
        let distance =
            |(to_x, to_y): (u8, u8)| u32::from(x.abs_diff(to_x)) + u32::from(y.abs_diff(to_y));
        let nearest = self.targets(log).map(distance).min();
        if let Some((nearest, (_, looks))) = nearest.zip(self.seen.get_mut(&likeness.narrow)) {
            *looks += 1;
            self.reserve.insert((nearest + *looks, choice.index), choice);
            if self.reserve.len() > MAX_RESERVE {
                self.reserve.pop_last();
            }
        }
    }

    /// The pixels of what a second look might yet come to: items, and ropes that were never caught.
    fn targets(&self, log: &Log) -> impl Iterator<Item = (u8, u8)> {
        let items = self.items.iter().filter(|spot| !log.items.contains_key(spot));
        let is_caught =
            |x: u8| log.grips.range(x.saturating_sub(4)..x.saturating_add(8)).next().is_some();
        let ropes = self.ropes.iter().filter(move |&&x| !is_caught(x)).map(|&x| (x, ROPE_GRIP));
        items.map(|spot| (spot.column * CELL as u8, spot.row * CELL as u8)).chain(ropes)
    }
}
