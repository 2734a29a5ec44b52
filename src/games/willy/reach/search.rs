//! A breadth-first search, which tries every combination of keys in every state where the game
//! reads them.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
};

use super::{
    findings::Way,
    route::Keys,
    simulator::{Simulator, Snapshot},
    state_hash::{StateHash, StateHasher},
};
use crate::games::willy::{
    play::Willy,
    world::{CELL, Cells, Spot},
};

/// The limit on deferred nodes. The search would give up before it reached any more.
const MAX_DEFERRED: usize = 10_000;
/// The longest fall is a fraction of this, unless it goes round and round a room.
const MAX_FLIGHT: u32 = 200;
/// How far down a rope is usually caught, in pixels.
const ROPE_GRIP: u8 = 72;

/// Keys held for some moves, starting from the node `after`, or from the start.
#[derive(Clone, Copy)]
pub struct Leg {
    pub after: Option<usize>,
    pub keys: Keys,
    pub moves: u32,
}

/// How something was reached, and whether Willy lived to make another choice.
#[derive(Clone, Copy)]
pub struct Visit {
    pub leg: Leg,
    pub survives: bool,
}

/// Everything that has been reached.
#[derive(Default)]
pub struct Reached {
    /// The leg that leads to each node.
    nodes: Vec<Leg>,
    pub cells: BTreeMap<Spot, Visit>,
    pub items: BTreeMap<Spot, Visit>,
    /// By the way out and the room that it leads to, with the cell that he leaves from.
    pub exits: BTreeMap<(Way, u8), (Spot, Leg)>,
    /// The pixels that his feet have stood on, as y and x.
    pub footholds: BTreeSet<(u8, u8)>,
    /// Where he has hung on a rope.
    rope_catches: BTreeSet<u8>,
    safe_cells: Cells,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    Everywhere,
    /// The portal opens only when every item has been collected. So the items are part of the
    /// state, and states with more of them are tried first.
    Portal,
}

/// A state in which Willy has a choice of keys.
struct Node {
    /// Its index in [`Reached::nodes`]. `None` at the start.
    index: Option<usize>,
    snapshot: Snapshot,
    moves: u32,
    /// A bit for each item that has been collected.
    taken: u64,
    novelty: Novelty,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Novelty {
    New,
    /// He has been here with the floor less worn, so only standing still can lead anywhere new.
    MoreWorn,
    /// Only the fine hash is new.
    FineOnly,
}

pub struct Search {
    aim: Aim,
    items: Vec<Spot>,
    /// Where the ropes hang from.
    ropes: Vec<u8>,
    /// Nodes with a new coarse hash, ordered by items collected, then moves, then discovery.
    queue: BTreeMap<(Reverse<u32>, u32, Option<usize>), Node>,
    /// Nodes with only a new fine hash, the most promising first.
    deferred: BTreeMap<(u32, Option<usize>), Node>,
    /// For each coarse hash: whether Willy survives it, and how often it has been deferred.
    seen: HashMap<u64, (bool, u32)>,
    seen_finely: HashSet<u64>,
    min_wear: HashMap<u64, usize>,
}

/// What happens between one node and the next.
#[derive(Default)]
struct Passage {
    hashes: Vec<u64>,
    cells: Vec<(Spot, Leg)>,
    items: Vec<(Spot, Leg)>,
}

impl Reached {
    pub fn legs(&self, leg: Leg) -> Vec<(Keys, u32)> {
        let chain = std::iter::successors(Some(leg), |it| it.after.map(|index| self.nodes[index]));
        let mut legs: Vec<_> = chain.map(|it| (it.keys, it.moves)).collect();
        legs.reverse();
        legs.chunk_by(|a, b| a.0 == b.0)
            .map(|run| (run[0].0, run.iter().map(|it| it.1).sum()))
            .collect()
    }

    pub fn note_item(&mut self, spot: Spot, visit: Visit) {
        keep_best(&mut self.items, spot, visit);
    }

    fn note(&mut self, passage: Passage, survives: bool) {
        for (spot, leg) in passage.cells {
            keep_best(&mut self.cells, spot, Visit { leg, survives });
            if survives {
                self.safe_cells.insert(spot);
            }
        }
        for (spot, leg) in passage.items {
            self.note_item(spot, Visit { leg, survives });
        }
    }
}

/// Keeps the first visit, unless Willy dies in that one and survives this one.
fn keep_best(visits: &mut BTreeMap<Spot, Visit>, spot: Spot, visit: Visit) {
    let kept = visits.entry(spot).or_insert(visit);
    if visit.survives && !kept.survives {
        *kept = visit;
    }
}

impl Search {
    pub fn new(aim: Aim, start: Snapshot, items: Vec<Spot>, ropes: Vec<u8>) -> Self {
        let start =
            Node { index: None, snapshot: start, moves: 0, taken: 0, novelty: Novelty::New };
        Self {
            aim,
            items,
            ropes,
            queue: BTreeMap::from([((Reverse(0), 0, None), start)]),
            deferred: BTreeMap::new(),
            seen: HashMap::new(),
            seen_finely: HashSet::new(),
            min_wear: HashMap::new(),
        }
    }

    /// Whether every state with a new coarse hash has been tried.
    pub fn is_exhaustive(&self) -> bool {
        self.queue.is_empty()
    }

    /// Tries all the keys at the next node. Returns false if no node is left that is worth trying.
    pub fn advance(
        &mut self,
        simulator: &mut Simulator,
        hasher: &mut StateHasher,
        reached: &mut Reached,
    ) -> bool {
        let next = self.queue.pop_first().map(|it| it.1).or_else(|| {
            self.targets(reached).next()?;
            self.deferred.pop_first().map(|it| it.1)
        });
        let Some(node) = next else { return false };
        for keys in Keys::ALL {
            simulator.load(&node.snapshot);
            if !self.follow(&node, keys, simulator, hasher, reached)
                || node.novelty == Novelty::MoreWorn
            {
                break;
            }
        }
        true
    }

    /// Holds the keys until Willy next has a choice. Returns whether the game read them.
    fn follow(
        &mut self,
        from: &Node,
        keys: Keys,
        simulator: &mut Simulator,
        hasher: &mut StateHasher,
        reached: &mut Reached,
    ) -> bool {
        let mut passage = Passage::default();
        let mut leg = Leg { after: from.index, keys, moves: 0 };
        let (mut before, mut taken) = (simulator.willy(), from.taken);
        let mut outcome = simulator.play(keys);
        let reads_keys = outcome.reads_keys;
        let survives = loop {
            leg.moves += 1;
            for &spot in &outcome.taken {
                passage.items.push((spot, leg));
                taken |=
                    self.items.iter().position(|&it| it == spot).map_or(0, |it| 1 << (it % 64));
            }
            if let Some((way, room)) = outcome.exit {
                reached.exits.entry((way, room)).or_insert((before.spot(), leg));
                if room != before.room {
                    break true;
                }
            }
            if outcome.is_fatal || leg.moves > MAX_FLIGHT {
                break false;
            }
            let willy = simulator.willy();
            let fresh_cells = willy.cells().filter(|&spot| !reached.safe_cells.contains(spot));
            passage.cells.extend(fresh_cells.map(|spot| (spot, leg)));

            let counted = if self.aim == Aim::Portal { taken } else { 0 };
            let state_hash = hasher.state_hash(simulator, &before, counted);
            let known = self.seen.get(&state_hash.coarse).map(|it| it.0);
            let is_finely_new = self.seen_finely.insert(state_hash.fine);
            let may_choose = willy.is_standing() || willy.rope.is_some();
            match known {
                Some(survives)
                    if !is_finely_new || !(from.novelty == Novelty::FineOnly || may_choose) =>
                {
                    break survives;
                }
                Some(_) => {}
                None => passage.hashes.push(state_hash.coarse),
            }

            // Whether he has a choice as he lands shows only in the next move.
            let snapshot = simulator.save();
            if !may_choose {
                (before, outcome) = (willy, simulator.play(keys));
                if !outcome.reads_keys {
                    continue;
                }
            }
            let novelty =
                if known.is_some() { Novelty::FineOnly } else { self.novelty_of(state_hash) };
            let moves = from.moves + leg.moves;
            let index = Some(reached.nodes.len());
            reached.nodes.push(leg);
            let node = Node { index, snapshot, moves, taken, novelty };
            self.enqueue(node, &willy, state_hash, reached);
            break true;
        };
        self.seen.extend(passage.hashes.drain(..).map(|state_hash| (state_hash, (survives, 0))));
        reached.note(passage, survives);
        reads_keys
    }

    fn novelty_of(&mut self, StateHash { unworn, wear, .. }: StateHash) -> Novelty {
        let least = self.min_wear.entry(unworn).or_insert(wear);
        *least = wear.min(*least);
        if wear == *least { Novelty::New } else { Novelty::MoreWorn }
    }

    fn enqueue(&mut self, node: Node, willy: &Willy, state_hash: StateHash, reached: &mut Reached) {
        let (x, y) = willy.feet();
        if willy.rope.is_some() {
            reached.rope_catches.insert(x);
        } else if willy.is_standing() {
            reached.footholds.insert((y, x));
        }
        if node.novelty != Novelty::FineOnly {
            let items = if self.aim == Aim::Portal { node.taken.count_ones() } else { 0 };
            self.queue.insert((Reverse(items), node.moves, node.index), node);
            return;
        }
        let distance =
            |(to_x, to_y): (u8, u8)| u32::from(x.abs_diff(to_x)) + u32::from(y.abs_diff(to_y));
        let nearest = self.targets(reached).map(distance).min();
        if let Some((nearest, (_, deferrals))) = nearest.zip(self.seen.get_mut(&state_hash.coarse))
        {
            *deferrals += 1;
            self.deferred.insert((nearest + *deferrals, node.index), node);
            if self.deferred.len() > MAX_DEFERRED {
                self.deferred.pop_last();
            }
        }
    }

    /// The positions of what a deferred node might still reach: missed items, and ropes never
    /// caught.
    fn targets(&self, reached: &Reached) -> impl Iterator<Item = (u8, u8)> {
        let items = self.items.iter().filter(|spot| !reached.items.contains_key(spot));
        let is_caught = |x: u8| {
            reached.rope_catches.range(x.saturating_sub(4)..x.saturating_add(8)).next().is_some()
        };
        let ropes = self.ropes.iter().filter(move |&&x| !is_caught(x)).map(|&x| (x, ROPE_GRIP));
        items.map(|spot| (spot.column * CELL as u8, spot.row * CELL as u8)).chain(ropes)
    }
}
