//! Laying the rooms out by their exits.
//!
//! Few games fit on a plane, and exits that cannot be used lead anywhere. So the surest links are
//! joined first, and one that would put two rooms in one place is stretched or left out.

use std::collections::{BTreeMap, BTreeSet};

use super::{Kind, Side, World};

const CAVERNS_IN_ROW: usize = 4;
/// How many places apart a link may hold two rooms.
const MOST_STRETCH: i32 = 4;
/// More one-way exits than this to one side of a room are an editor's default, not a design.
const MOST_ARRIVALS: usize = 2;
/// Islands are put in rows at least this wide.
const LEAST_WIDTH: i32 = 6;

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

type Island = BTreeMap<u8, (i32, i32)>;

impl Side {
    /// In columns and rows.
    pub fn step(self) -> (i32, i32) {
        [(-1, 0), (1, 0), (0, -1), (0, 1)][self as usize]
    }
}

impl Map {
    /// Whether the room that it leads to is drawn next to that side.
    pub fn is_adjacent(&self, link: Link) -> bool {
        let ((x, y), (to_x, to_y)) = (self.places[&link.from], self.places[&link.to]);
        (to_x as i32 - x as i32, to_y as i32 - y as i32) == link.side.step()
    }
}

impl World {
    pub fn map(&self) -> Map {
        let links = self.links();
        let places: BTreeMap<_, _> = if self.limits.kind == Kind::ManicMiner {
            let place =
                |(index, &number)| (number, (index % CAVERNS_IN_ROW, index / CAVERNS_IN_ROW));
            self.rooms.keys().enumerate().map(place).collect()
        } else {
            let mut islands: Vec<Island> =
                self.rooms.keys().map(|&it| [(it, (0, 0))].into()).collect();
            for trust in [Trust::Sure, Trust::Walled, Trust::OneWay] {
                for distance in 1..=MOST_STRETCH {
                    for (link, ..) in links.iter().filter(|it| it.1 == trust) {
                        join(&mut islands, *link, distance);
                    }
                }
            }
            pack(islands)
        };
        let beyond = |axis: fn(&(usize, usize)) -> usize| {
            places.values().map(axis).max().map_or(0, |it| it + 1)
        };
        let (columns, rows) = (beyond(|it| it.0), beyond(|it| it.1));
        Map {
            places,
            columns,
            rows,
            links: links.iter().filter(|it| it.2).map(|it| it.0).collect(),
        }
    }

    /// Each with whether Willy could use it. The widest come first.
    fn links(&self) -> Vec<(Link, Trust, bool)> {
        let openings: BTreeMap<_, _> = self
            .rooms
            .iter()
            .map(|(&number, room)| (number, Side::ALL.map(|it| self.openings(room, it))))
            .collect();
        let mut links = Vec::new();
        for (&from, room) in &self.rooms {
            for side in Side::ALL {
                let Some(to) =
                    self.exit(room, side).filter(|to| *to != from && self.rooms.contains_key(to))
                else {
                    continue;
                };
                let is_mutual = self.exit(&self.rooms[&to], side.opposite()) == Some(from);
                // He comes up through floors, and falls in where he could not have jumped out.
                let meets = |&(index, &is_open): &(usize, &bool)| {
                    is_open && (side >= Side::Up || openings[&to][side.opposite() as usize][index])
                };
                let width = openings[&from][side as usize].iter().enumerate().filter(meets).count();
                links.push((Link { from, side, to }, is_mutual, width));
            }
        }
        links.sort_by_key(|&(link, _, width)| (link.side >= Side::Up, std::cmp::Reverse(width)));
        let trust = |&(link, is_mutual, width): &(Link, bool, usize)| {
            let is_rival =
                |other: &&(Link, bool, usize)| (other.0.to, other.0.side) == (link.to, link.side);
            let trust = match (is_mutual, width > 0) {
                (true, true) => Trust::Sure,
                (true, false) => Trust::Walled,
                (false, true)
                    if links.iter().filter(is_rival).filter(|it| it.2 > 0).count()
                        <= MOST_ARRIVALS =>
                {
                    Trust::OneWay
                }
                _ => Trust::None,
            };
            (link, trust, width > 0)
        };
        links.iter().map(trust).collect()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Trust {
    /// The two rooms lead to each other, and there is a way through.
    Sure,
    Walled,
    OneWay,
    None,
}

fn join(islands: &mut Vec<Island>, Link { from, side, to }: Link, distance: i32) {
    let [here, there] = [from, to].map(|room| islands.iter().position(|it| it.contains_key(&room)));
    let Some((here, there)) = here.zip(there).filter(|(here, there)| here != there) else { return };
    let ((x, y), (to_x, to_y), (across, down)) =
        (islands[here][&from], islands[there][&to], side.step());
    let moved =
        shifted(&islands[there], (x + across * distance - to_x, y + down * distance - to_y));
    let taken: BTreeSet<_> = islands[here].values().collect();
    if !moved.values().any(|place| taken.contains(place)) {
        islands[here].extend(moved);
        islands.remove(there);
    }
}

fn shifted(island: &Island, (across, down): (i32, i32)) -> Island {
    island.iter().map(|(&room, &(x, y))| (room, (x + across, y + down))).collect()
}

/// The largest first, and each other in the first gap where it touches none that has neighbours.
fn pack(mut islands: Vec<Island>) -> BTreeMap<u8, (usize, usize)> {
    islands.sort_by_key(|island| (std::cmp::Reverse(island.len()), island.keys().next().copied()));
    let least = |island: &Island, axis: fn(&(i32, i32)) -> i32| {
        island.values().map(axis).min().unwrap_or(0)
    };
    let islands: Vec<_> = islands
        .iter()
        .map(|it| shifted(it, (-least(it, |it| it.0), -least(it, |it| it.1))))
        .collect();
    let rooms = islands.iter().map(Island::len).sum::<usize>();
    let widest = islands.iter().flat_map(Island::values).map(|it| it.0 + 1).max().unwrap_or(0);
    let width = widest.max(LEAST_WIDTH).max(rooms.isqrt() as i32);
    let (mut places, mut barred) = (BTreeMap::new(), BTreeSet::new());
    for island in &islands {
        let corners = (0..).flat_map(|y| (0..width).map(move |x| (x, y)));
        let fits = |(across, down): &(i32, i32)| {
            island
                .values()
                .all(|(x, y)| x + across < width && !barred.contains(&(x + across, y + down)))
        };
        let corner = corners.into_iter().find(fits).expect("there is always room below");
        for (room, (x, y)) in shifted(island, corner) {
            places.insert(room, (x as usize, y as usize));
            let beside = Side::ALL.map(Side::step).into_iter().filter(|_| island.len() > 1);
            barred.extend(beside.chain([(0, 0)]).map(|(across, down)| (x + across, y + down)));
        }
    }
    places
}
