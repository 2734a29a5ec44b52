//! Making guardians, and moving them and their bounds by handles.

use anyhow::{Result, bail, ensure};

use crate::{
    games::willy::world::{
        Animation, Arrow, Attribute, CELL, COLUMNS, Cell, Guardian, Heading, MAX_X, MAX_Y,
        OVERSHOOT, Patrol, Pixel, ROWS, Room, Rope, Route, SPRITE_SIZE, Spot, World,
    },
    media::text::counted,
};

const MAX_SPEED: i8 = 8;

/// How far down each segment of a still rope reaches.
const SEGMENT: i16 = 3;
pub(super) const ROPE_LENGTHS: (u8, u8) = (4, 32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GuardianKind {
    Horizontal,
    Vertical,
    Rope,
    Arrow,
}

/// A part of a guardian that can be dragged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handle {
    /// The guardian together with its bounds.
    Whole,
    Min,
    Max,
    Speed,
}

pub fn title(guardian: &Guardian) -> &'static str {
    match guardian {
        Guardian::Patrol(patrol) => match patrol.route {
            Route::Horizontal => "Sideways guardian",
            Route::Vertical => "Up-and-down guardian",
            Route::Diagonal(_) => "Diagonal guardian",
            Route::Falling => "Skylab",
        },
        Guardian::Rope(_) => "Rope",
        Guardian::Arrow(_) => "Arrow",
        Guardian::Other(_) => "A guardian of this game's own kind",
    }
}

impl Patrol {
    /// Its top left when it has reached `along`, which is an x or a y according to its route.
    fn at(&self, along: i16) -> Pixel {
        match self.route {
            Route::Horizontal => (along, self.y),
            Route::Diagonal(slope) => (along, self.y + (along - self.x) / 2 * i16::from(slope)),
            Route::Vertical | Route::Falling => (self.x, along),
        }
    }

    fn ends(&self) -> [Pixel; 2] {
        [self.at(self.min), self.at(self.max)]
    }

    /// Clamps the bounds to the room, and the start to the bounds.
    pub(super) fn clamped(mut self) -> Self {
        let last = if self.route.is_sideways() { MAX_X } else { MAX_Y };
        self.min = self.min.clamp(0, last);
        self.max = self.max.clamp(self.min, last);
        self.y = self.y.clamp(0, MAX_Y);
        if self.route.is_sideways() {
            self.x = self.x.clamp(self.min, self.max + OVERSHOOT);
        } else {
            (self.x, self.y) = (self.x.clamp(0, MAX_X), self.y.clamp(self.min, self.max));
        }
        self
    }
}

/// The bounding box of a guardian's whole path, as its top left and bottom right.
pub fn bounding_box(guardian: &Guardian) -> Option<[Pixel; 2]> {
    Some(match *guardian {
        Guardian::Patrol(patrol) => {
            let [a, b] = patrol.ends();
            [(a.0.min(b.0), a.1.min(b.1)), (a.0.max(b.0) + SPRITE_SIZE, a.1.max(b.1) + SPRITE_SIZE)]
        }
        Guardian::Rope(Rope { x, length, .. }) => {
            [(x - 4, 0), (x + 8, SEGMENT * i16::from(length))]
        }
        Guardian::Arrow(Arrow { y, .. }) => [(0, y - 3), (MAX_X + SPRITE_SIZE, y + 4)],
        Guardian::Other(_) => return None,
    })
}

pub fn handles(guardian: &Guardian) -> Vec<(Handle, Pixel)> {
    match *guardian {
        Guardian::Patrol(patrol) => {
            let (across, down) = if patrol.route.is_sideways() { (1, 0) } else { (0, 1) };
            let from_middle = |(x, y): Pixel, by: i16| {
                (x + SPRITE_SIZE / 2 + by * across, y + SPRITE_SIZE / 2 + by * down)
            };
            let [min, max] = patrol.ends();
            let (x, y) = from_middle((patrol.x & !7, patrol.y), speed_handle_offset(patrol.speed));
            // Beside the path, so as to be clear of the bounds, and on the side that has room.
            let aside = if x * down + y * across > SPRITE_SIZE { -12 } else { 12 };
            vec![
                (Handle::Min, from_middle(min, -SPRITE_SIZE / 2)),
                (Handle::Max, from_middle(max, SPRITE_SIZE / 2)),
                (
                    Handle::Speed,
                    ((x + aside * down).clamp(0, 255), (y + aside * across).clamp(0, 127)),
                ),
            ]
        }
        Guardian::Rope(Rope { x, length, .. }) => {
            vec![(Handle::Max, (x + 2, SEGMENT * i16::from(length)))]
        }
        Guardian::Arrow(_) | Guardian::Other(_) => Vec::new(),
    }
}

fn to_cell(pixels: i16) -> i16 {
    (pixels + 4) & !7
}

/// Snaps to the edge of a cell, if one is within two pixels.
fn near_cell(pixels: i16) -> i16 {
    if (to_cell(pixels) - pixels).abs() <= 2 { to_cell(pixels) } else { pixels }
}

/// How far the handle for speed lies from a guardian's middle.
fn speed_handle_offset(speed: i8) -> i16 {
    10 * i16::from(speed.signum()) + 4 * i16::from(speed)
}

/// The kind and the two ends of the guardian that a drag draws. `None` if the drag is too short.
pub fn drawn_patrol(from: Pixel, to: Pixel) -> Option<(GuardianKind, [Pixel; 2])> {
    let (across, down) = ((to.0 - from.0).abs(), (to.1 - from.1).abs());
    let kind = if across >= down { GuardianKind::Horizontal } else { GuardianKind::Vertical };
    let corner =
        |(x, y): Pixel| (to_cell(x - SPRITE_SIZE / 2 - 1), to_cell(y - SPRITE_SIZE / 2 - 1));
    (across.max(down) >= CELL as i16).then(|| (kind, [corner(from), corner(to)]))
}

impl World {
    /// The kinds of guardian that this engine has.
    pub fn guardian_kinds(&self) -> &'static [GuardianKind] {
        const ALL: [GuardianKind; 4] = [
            GuardianKind::Horizontal,
            GuardianKind::Vertical,
            GuardianKind::Rope,
            GuardianKind::Arrow,
        ];
        &ALL[..if self.limits.has_ropes_and_arrows { 4 } else { 2 }]
    }

    /// A new guardian that moves between `ends`, or by default along the room's longest clear
    /// stretch.
    pub fn new_guardian(
        &self,
        number: u8,
        room: &Room,
        kind: GuardianKind,
        ends: Option<[Pixel; 2]>,
    ) -> Result<Guardian> {
        let [from, to] = ends.unwrap_or_else(|| self.clear_stretch(room, kind));
        let (route, a, b, speed) = match kind {
            GuardianKind::Horizontal => {
                let speeds = self.limits.sideways_speeds.iter().map(|it| it.abs());
                let usual = speeds.min_by_key(|it| it.abs_diff(2)).unwrap_or(2);
                (Route::Horizontal, from.0, to.0, usual)
            }
            GuardianKind::Vertical if self.limits.falling_rooms.contains(&number) => {
                (Route::Falling, from.1.min(to.1), from.1.max(to.1), 2)
            }
            GuardianKind::Vertical => (Route::Vertical, from.1, to.1, 2),
            GuardianKind::Rope => {
                return self.if_it_fits(number, room, Guardian::Rope(Rope::at(128)));
            }
            GuardianKind::Arrow => {
                let arrow = Arrow::at(Arrow::nearest_y(from.1 + 4), Heading::Right);
                return self.if_it_fits(number, room, Guardian::Arrow(arrow));
            }
        };
        let air = room.air_colour();
        let mut inks = (0..8).map(|step| ((6 + room.guardians.len() * 5 + step) % 8) as u8);
        let ink = inks.find(|&ink| ink > 1 && ink != air.paper()).unwrap_or(7);
        let paper = if self.is_manic_miner() { air.0 } else { air.0 & Attribute::BRIGHT };
        let patrol = Patrol {
            route,
            x: from.0,
            y: if route == Route::Falling { a } else { from.1 },
            min: a.min(b),
            max: a.max(b),
            speed: if b < a { -speed } else { speed },
            wraps: false,
            colour: Attribute(paper).with_ink(ink),
            animation: self.usual_animation(room, route),
        };
        self.if_it_fits(number, room, Guardian::Patrol(patrol.clamped()))
    }

    fn if_it_fits(&self, number: u8, room: &Room, guardian: Guardian) -> Result<Guardian> {
        self.has_room_for(number, room, &guardian).map(|()| guardian)
    }

    pub(super) fn has_room_for(&self, number: u8, room: &Room, new: &Guardian) -> Result<()> {
        let limits = &self.limits;
        let route = if let Guardian::Patrol(patrol) = new { Some(patrol.route) } else { None };
        if route == Some(Route::Vertical) && !limits.vertical_rooms.contains(&number) {
            bail!("the game's code moves no guardians up and down in this cavern");
        }
        if let Some(route) = route.filter(|_| self.is_manic_miner()) {
            let alike = patrols(room).filter(|it| it.route.is_sideways() == route.is_sideways());
            let limit = limits.guardians / 2;
            ensure!(alike.count() < limit, "a cavern holds only {limit} guardians of each kind");
        }
        ensure!(
            room.guardians.len() < limits.guardians,
            "a room holds only {}, counting ropes and arrows",
            counted(limits.guardians, "guardian")
        );
        Ok(())
    }

    /// Copies the animation of a guardian that moves the same way, preferably one in this room.
    fn usual_animation(&self, room: &Room, route: Route) -> Animation {
        let all = patrols(room).chain(self.rooms.values().flat_map(patrols));
        let mut alike = all.filter(|it| it.route.is_sideways() == route.is_sideways());
        let page = self.sprites.keys().next().copied().unwrap_or_default();
        alike.next().map_or(Animation { page, mask: 3, ..Animation::default() }, |it| it.animation)
    }

    /// Every animation that the game uses, and one for each page of sprites that is unused.
    pub fn animations(&self) -> Vec<Animation> {
        let used = self.rooms.values().flat_map(patrols).map(|patrol| patrol.animation);
        let mut all: Vec<_> = used.filter(|it| self.sprites.contains_key(&it.page)).collect();
        for &page in self.sprites.keys() {
            if all.iter().all(|it| it.page != page) {
                all.push(Animation { page, mask: 7, ..Animation::default() });
            }
        }
        all.sort_by_key(|it| (it.page, it.first & !it.mask, !it.mask));
        all.dedup_by_key(|it| (it.page, it.first & !it.mask));
        all
    }

    /// The ends of the longest stretch of air that no other guardian has, preferably on a floor.
    fn clear_stretch(&self, room: &Room, kind: GuardianKind) -> [Pixel; 2] {
        let cells = self.cells_with_runs(room);
        let is_air = |row: usize, column: usize| cells[row][column] == Cell::Tile(room.air_tile());

        let is_clear = |&spot: &Spot| {
            let (row, column, (x, y)) =
                (usize::from(spot.row), usize::from(spot.column), spot.corner());
            let overlaps = |[a, b]: [Pixel; 2]| {
                x < b.0 && y < b.1 && x + SPRITE_SIZE > a.0 && y + SPRITE_SIZE > a.1
            };
            [(0, 0), (0, 1), (1, 0), (1, 1)].iter().all(|(r, c)| is_air(row + r, column + c))
                && !room.guardians.iter().filter_map(bounding_box).any(overlaps)
        };
        let (rows, columns) = (0..ROWS as u8 - 1, 1..COLUMNS as u8 - 2);
        let lines: Vec<Vec<Spot>> = if kind == GuardianKind::Vertical {
            columns.map(|column| rows.clone().map(|row| Spot { row, column }).collect()).collect()
        } else {
            rows.map(|row| columns.clone().map(|column| Spot { row, column }).collect()).collect()
        };
        let worth = |stretch: &&[Spot]| {
            let stands =
                |it: &&Spot| it.row < 14 && !is_air(usize::from(it.row) + 2, it.column.into());
            let from_middle = stretch.first().map_or(0, |it| it.column.abs_diff(15));
            (stretch.len() + stretch.iter().filter(stands).count(), !from_middle)
        };
        let stretches = lines.iter().flat_map(|line| line.split(|spot| !is_clear(spot)));
        let best = stretches.max_by_key(worth).unwrap_or_default();
        let middle = &best[best.len().saturating_sub(10) / 2..][..best.len().min(10)];
        let ends = middle.first().zip(middle.last());
        ends.map_or([(96, 40), (144, 72)], |(from, to)| [from.corner(), to.corner()])
    }

    /// A guardian after one of its handles has been dragged by so many pixels.
    pub fn dragged(&self, guardian: Guardian, handle: Handle, by: Pixel) -> Guardian {
        match (guardian, handle) {
            _ if by == (0, 0) => guardian,
            (Guardian::Patrol(patrol), _) => {
                Guardian::Patrol(self.dragged_patrol(patrol, handle, by))
            }
            (Guardian::Rope(rope), Handle::Whole) => {
                Guardian::Rope(Rope { x: to_cell(rope.x + by.0).clamp(0, MAX_X), ..rope })
            }
            (Guardian::Rope(rope), _) => {
                let length = i16::from(rope.length) + by.1 / SEGMENT;
                let length = length.clamp(ROPE_LENGTHS.0.into(), ROPE_LENGTHS.1.into()) as u8;
                Guardian::Rope(Rope { length, ..rope })
            }
            (Guardian::Arrow(arrow), _) => {
                Guardian::Arrow(Arrow { y: Arrow::nearest_y(arrow.y + by.1), ..arrow })
            }
            (Guardian::Other(_), _) => guardian,
        }
    }

    fn dragged_patrol(&self, mut patrol: Patrol, handle: Handle, by: Pixel) -> Patrol {
        let is_sideways = patrol.route.is_sideways();
        let (along, last) = if is_sideways { (by.0, MAX_X) } else { (by.1, MAX_Y) };
        let snap = if is_sideways { to_cell } else { near_cell };
        match handle {
            Handle::Min => patrol.min = snap(patrol.min + along).min(patrol.max),
            Handle::Max => patrol.max = snap(patrol.max + along).max(patrol.min),
            Handle::Speed => {
                let wanted = speed_handle_offset(patrol.speed) + along;
                let distance = |&speed: &i8| speed_handle_offset(speed).abs_diff(wanted);
                patrol.speed = self.speeds(&patrol).into_iter().min_by_key(distance).unwrap_or(0);
            }
            Handle::Whole => {
                let shift = (snap(patrol.min + along) - patrol.min).min(last - patrol.max);
                let shift = shift.max(-patrol.min);
                (patrol.min, patrol.max) = (patrol.min + shift, patrol.max + shift);
                (patrol.x, patrol.y) = if is_sideways {
                    (patrol.x + shift, patrol.y + to_cell(by.1))
                } else {
                    (to_cell(patrol.x + by.0), patrol.y + shift)
                };
            }
        }
        patrol.clamped()
    }

    /// The speeds that this guardian may have, in ascending order.
    pub(super) fn speeds(&self, patrol: &Patrol) -> Vec<i8> {
        let mut speeds: Vec<i8> = match patrol.route {
            Route::Vertical => (-MAX_SPEED..=MAX_SPEED).collect(),
            Route::Falling => (1..=MAX_SPEED).collect(),
            _ => self.limits.sideways_speeds.iter().flat_map(|&it| [it, -it]).collect(),
        };
        speeds.sort_unstable();
        speeds.dedup();
        speeds
    }
}

fn patrols(room: &Room) -> impl Iterator<Item = &Patrol> {
    room.guardians.iter().filter_map(|guardian| match guardian {
        Guardian::Patrol(patrol) => Some(patrol),
        _ => None,
    })
}
