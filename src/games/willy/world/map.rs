//! Laying the rooms out by their exits.
//!
//! Few games fit on a plane, and an exit that cannot be used may lead anywhere. So the most trusted
//! links are joined first, into islands of rooms. A link that would put two rooms in one place is
//! stretched or left out. Then any wing (a group of rooms attached by a single link) is moved to
//! where more of its exits fit.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use super::{Side, World};

const CAVERNS_IN_ROW: usize = 4;
/// How many places apart a link may hold two rooms.
const MAX_STRETCH: i32 = 4;
/// More one-way exits than this to one side of a room are an editor's default, not a design.
const MAX_ARRIVALS: usize = 2;
/// No island may cover more places than this, so that no maze of exits makes a vast picture.
const MAX_AREA: i32 = 640;
/// Islands are put in rows at least this wide.
const MIN_WIDTH: i32 = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    /// By room: its column and row.
    pub places: BTreeMap<u8, (usize, usize)>,
    pub columns: usize,
    pub rows: usize,
    /// The exits that Willy would fit through.
    pub links: Vec<Link>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    pub from: u8,
    pub side: Side,
    pub to: u8,
}

/// How much a link says about where its rooms are.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Trust {
    None,
    OneWay,
    /// The two rooms lead to each other, but there is no way through.
    Walled,
    Sure,
}

struct Exit {
    link: Link,
    trust: Trust,
    /// How many places along the side Willy could go through.
    width: usize,
}

type Offset = (i32, i32);
type Island = BTreeMap<u8, Offset>;

impl Side {
    /// In columns and rows.
    pub fn step(self) -> Offset {
        [(-1, 0), (1, 0), (0, -1), (0, 1)][self as usize]
    }
}

impl Map {
    /// How many places lie between its rooms, if it leads straight across empty ones.
    pub fn gap(&self, link: Link) -> Option<usize> {
        let ((x, y), (across, down)) = (self.places[&link.from], link.side.step());
        let along = |count: usize| {
            let moved =
                |at: usize, step: i32| at.wrapping_add_signed(step as isize * (count as isize + 1));
            (moved(x, across), moved(y, down))
        };
        let is_taken = |&count: &usize| self.places.values().any(|&it| it == along(count));
        (0..self.columns.max(self.rows))
            .find(is_taken)
            .filter(|&it| along(it) == self.places[&link.to])
    }
}

impl World {
    pub fn map(&self) -> Map {
        let exits = self.exits();
        let places: BTreeMap<_, _> = if self.is_manic_miner() {
            let place =
                |(index, &number)| (number, (index % CAVERNS_IN_ROW, index / CAVERNS_IN_ROW));
            self.rooms.keys().enumerate().map(place).collect()
        } else {
            pack(islands(self.rooms.keys().copied(), &exits))
        };
        let beyond = |axis: fn(&(usize, usize)) -> usize| {
            places.values().map(axis).max().map_or(0, |it| it + 1)
        };
        let (columns, rows) = (beyond(|it| it.0), beyond(|it| it.1));
        let links = exits.iter().filter(|it| it.width > 0).map(|it| it.link).collect();
        Map { places, columns, rows, links }
    }

    /// Sorted from the most reliable: sideways, then down, then up, and within those the widest
    /// first.
    fn exits(&self) -> Vec<Exit> {
        let all_openings = |(&number, room)| (number, Side::ALL.map(|it| self.openings(room, it)));
        let openings: BTreeMap<_, _> = self.rooms.iter().map(all_openings).collect();
        let leading = |(&from, room)| {
            Side::ALL
                .into_iter()
                .filter_map(move |side| Some(Link { from, side, to: self.exit(room, side)? }))
        };
        let links = self.rooms.iter().flat_map(leading);
        let links: Vec<_> =
            links.filter(|it| it.to != it.from && self.rooms.contains_key(&it.to)).collect();
        let exit = |&link: &Link| {
            let Link { from, side, to } = link;
            // He comes up through floors, and falls in where he could not have jumped out.
            let meets = |&(index, &is_open): &(usize, &bool)| {
                is_open && (side >= Side::Up || openings[&to][side.opposite() as usize][index])
            };
            let width = openings[&from][side as usize].iter().enumerate().filter(meets).count();
            let arrivals = || links.iter().filter(|it| (it.to, it.side) == (to, side)).count();
            let trust =
                match (self.exit(&self.rooms[&to], side.opposite()) == Some(from), width > 0) {
                    (true, true) => Trust::Sure,
                    (true, false) => Trust::Walled,
                    (false, true) if arrivals() <= MAX_ARRIVALS => Trust::OneWay,
                    _ => Trust::None,
                };
            Exit { link, trust, width }
        };
        let mut exits: Vec<_> = links.iter().map(exit).collect();
        exits.sort_by_key(|it| {
            (it.link.side == Side::Up, it.link.side == Side::Down, Reverse(it.width))
        });
        exits
    }
}

fn islands(rooms: impl Iterator<Item = u8>, exits: &[Exit]) -> Vec<Island> {
    let mut islands: Vec<Island> = rooms.map(|it| [(it, (0, 0))].into()).collect();
    for trust in [Trust::Sure, Trust::Walled, Trust::OneWay] {
        for distance in 1..=MAX_STRETCH {
            for exit in exits.iter().filter(|it| it.trust == trust) {
                join(&mut islands, exit.link, distance);
            }
        }
    }
    let mut strays = Vec::new();
    for island in &mut islands {
        let is_within = |exit: &&Exit| {
            exit.trust != Trust::None
                && [exit.link.from, exit.link.to].iter().all(|it| island.contains_key(it))
        };
        let exits: Vec<_> = exits.iter().filter(is_within).collect();
        while let Some(better) = with_wing_moved(island, &exits) {
            *island = better;
        }
        // A wing may have moved away from a room that was only near it.
        let is_near = |exit: &&&Exit| {
            let (across, down) = misfit(island, exit.link);
            across.abs() + down.abs() < MAX_STRETCH
        };
        let held: BTreeSet<u8> =
            exits.iter().filter(is_near).flat_map(|it| [it.link.from, it.link.to]).collect();
        strays.extend(island.keys().copied().filter(|room| !held.contains(room)));
        island.retain(|room, _| held.contains(room));
    }
    islands.retain(|island| !island.is_empty());
    islands.extend(strays.into_iter().map(|room| Island::from([(room, (0, 0))])));
    islands
}

fn join(islands: &mut Vec<Island>, Link { from, side, to }: Link, distance: i32) {
    let [here, there] = [from, to].map(|room| islands.iter().position(|it| it.contains_key(&room)));
    let Some((here, there)) = here.zip(there).filter(|(here, there)| here != there) else { return };
    let ((x, y), (to_x, to_y), (across, down)) =
        (islands[here][&from], islands[there][&to], side.step());
    let moved =
        shifted(&islands[there], (x + across * distance - to_x, y + down * distance - to_y));
    let taken: BTreeSet<_> = islands[here].values().collect();
    let span = |axis: fn(&Offset) -> i32| {
        let along = || moved.values().chain(islands[here].values()).map(axis);
        along().max().unwrap_or(0) - along().min().unwrap_or(0) + 1
    };
    if span(|it| it.0) * span(|it| it.1) <= MAX_AREA
        && !moved.values().any(|place| taken.contains(place))
    {
        islands[here].extend(moved);
        islands.remove(there);
    }
}

/// How far the link's destination would have to move to be next to its source.
fn misfit(island: &Island, Link { from, side, to }: Link) -> Offset {
    let ((x, y), (to_x, to_y), (across, down)) = (island[&from], island[&to], side.step());
    (x + across - to_x, y + down - to_y)
}

/// The island after the first move of a wing that makes more of its exits fit.
fn with_wing_moved(island: &Island, exits: &[&Exit]) -> Option<Island> {
    let worth = |island: &Island| -> usize {
        let right = exits.iter().filter(|it| misfit(island, it.link) == (0, 0));
        right.map(|it| it.trust as usize).sum()
    };
    let (right, wrong): (Vec<Link>, Vec<Link>) =
        exits.iter().map(|it| it.link).partition(|&it| misfit(island, it) == (0, 0));
    let mut neighbours: BTreeMap<u8, BTreeSet<u8>> = BTreeMap::new();
    for &Link { from, to, .. } in right.iter().filter(|_| !wrong.is_empty()) {
        neighbours.entry(from).or_default().insert(to);
        neighbours.entry(to).or_default().insert(from);
    }
    let pairs = neighbours
        .iter()
        .flat_map(|(&room, others)| others.range(room..).map(move |&it| (room, it)));
    let wings =
        pairs.flat_map(|(one, other)| [(one, other), (other, one)]).filter_map(|(root, stem)| {
            let (mut wing, mut waiting) = (BTreeSet::from([root]), vec![root]);
            while let Some(room) = waiting.pop() {
                let onward = neighbours[&room].iter().filter(|&&next| (room, next) != (root, stem));
                waiting.extend(onward.filter(|&&next| wing.insert(next)));
                (!wing.contains(&stem) && 2 * wing.len() <= island.len()).then_some(())?;
            }
            Some(wing)
        });
    let present = worth(island);
    wings.into_iter().find_map(|wing| {
        let shift = |&link: &Link| match (
            wing.contains(&link.from),
            wing.contains(&link.to),
            misfit(island, link),
        ) {
            (false, true, offset) => Some(offset),
            (true, false, (across, down)) => Some((-across, -down)),
            _ => None,
        };
        wrong.iter().filter_map(shift).collect::<BTreeSet<_>>().into_iter().find_map(
            |(across, down)| {
                let mut moved = island.clone();
                moved.extend(
                    wing.iter()
                        .map(|room| (*room, (island[room].0 + across, island[room].1 + down))),
                );
                let is_clear = moved.values().collect::<BTreeSet<_>>().len() == moved.len();
                (is_clear && worth(&moved) > present).then_some(moved)
            },
        )
    })
}

fn shifted(island: &Island, (across, down): Offset) -> Island {
    island.iter().map(|(&room, &(x, y))| (room, (x + across, y + down))).collect()
}

/// Places the islands, the largest first, each in the first gap that fits. Islands of more than one
/// room keep an empty margin.
fn pack(mut islands: Vec<Island>) -> BTreeMap<u8, (usize, usize)> {
    islands.sort_by_key(|island| (Reverse(island.len()), island.keys().next().copied()));
    let least =
        |island: &Island, axis: fn(&Offset) -> i32| island.values().map(axis).min().unwrap_or(0);
    let islands: Vec<_> = islands
        .iter()
        .map(|it| shifted(it, (-least(it, |it| it.0), -least(it, |it| it.1))))
        .collect();
    let rooms = islands.iter().map(Island::len).sum::<usize>();
    let widest = islands.iter().flat_map(Island::values).map(|it| it.0 + 1).max().unwrap_or(0);
    let width = widest.max(MIN_WIDTH).max(rooms.isqrt() as i32);
    let (mut places, mut barred) = (BTreeMap::new(), BTreeSet::new());
    for island in &islands {
        let mut corners = (0..).flat_map(|y| (0..width).map(move |x| (x, y)));
        let fits = |(across, down): &Offset| {
            island
                .values()
                .all(|(x, y)| x + across < width && !barred.contains(&(x + across, y + down)))
        };
        let corner = corners.find(fits).expect("there is always room below");
        for (room, (x, y)) in shifted(island, corner) {
            places.insert(room, (x as usize, y as usize));
            let beside = Side::ALL.map(Side::step).into_iter().filter(|_| island.len() > 1);
            barred.extend(beside.chain([(0, 0)]).map(|(across, down)| (x + across, y + down)));
        }
    }
    places
}
