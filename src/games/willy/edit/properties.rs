//! The values that the editor shows in steppers, each with the changes that step it down and up.

use super::{Change, guardians::ROPE_LENGTHS};
use crate::games::willy::world::{
    Animation, Arrow, Drive, Guardian, Heading, MAX_AIR, MAX_X, MAX_Y, OVERSHOOT, Patrol, Room,
    Rope, Route, Side, World,
};

/// The ranges of frames that a guardian can show, as `first` and `mask`.
const FRAMES: [(u8, u8); 15] = [
    (0, 7),
    (0, 3),
    (4, 3),
    (0, 1),
    (2, 1),
    (4, 1),
    (6, 1),
    (0, 0),
    (1, 0),
    (2, 0),
    (3, 0),
    (4, 0),
    (5, 0),
    (6, 0),
    (7, 0),
];

#[derive(Clone, Debug)]
pub struct Property {
    pub name: &'static str,
    pub about: &'static str,
    pub value: String,
    /// Down and up. `None` at the end of what the engine can hold.
    pub steps: [Option<Change>; 2],
}

impl Property {
    fn new(name: &'static str, about: &'static str, value: impl ToString) -> Self {
        Self { name, about, value: value.to_string(), steps: [None, None] }
    }

    /// It steps to the nearest of `values` on either side of `present`.
    fn among<T: Copy + Ord>(
        self,
        present: T,
        values: impl IntoIterator<Item = T>,
        change: impl Fn(T) -> Change,
    ) -> Self {
        let (less, more): (Vec<T>, Vec<T>) =
            values.into_iter().filter(|&it| it != present).partition(|&it| it < present);
        let nearest = [less.into_iter().max(), more.into_iter().min()];
        Self { steps: nearest.map(|value| value.map(&change)), ..self }
    }

    /// Both steps lead to the only other value.
    fn either(self, other: Change) -> Self {
        Self { steps: [Some(other.clone()), Some(other)], ..self }
    }
}

/// The heading's label, and the opposite heading.
fn way(heading: Heading) -> (&'static str, Heading) {
    match heading {
        Heading::Left => ("Left", Heading::Right),
        Heading::Right => ("Right", Heading::Left),
    }
}

impl World {
    pub fn guardian_properties(&self, room: &Room, index: usize) -> Vec<Property> {
        let to = |guardian| Change::Guardian(index, guardian);
        match room.guardians[index] {
            Guardian::Patrol(patrol) => {
                let to = |patrol: Patrol| to(Guardian::Patrol(patrol.clamped()));
                let mut list = self.path_properties(patrol, &to);
                if room.sprites.is_none() {
                    list.extend(animation_properties(patrol, &to));
                }
                list
            }
            Guardian::Rope(rope) => rope_properties(rope, |it| to(Guardian::Rope(it))),
            Guardian::Arrow(arrow) => arrow_properties(arrow, |it| to(Guardian::Arrow(it))),
            Guardian::Other(_) => Vec::new(),
        }
    }

    fn path_properties(&self, it: Patrol, to: &impl Fn(Patrol) -> Change) -> Vec<Property> {
        let is_sideways = it.route.is_sideways();
        let (last, step) = if is_sideways { (MAX_X, 8) } else { (MAX_Y, 1) };
        let (xs, ys) = if is_sideways {
            let rows = if self.is_manic_miner() { 8 } else { 1 };
            ((it.min..=it.max + OVERSHOOT).step_by(2), (0..=MAX_Y).step_by(rows))
        } else {
            ((0..=MAX_X).step_by(8), (it.min..=it.max).step_by(1))
        };
        let sign = [["↑", "", "↓"], ["←", "", "→"]][usize::from(is_sideways)];
        let speed =
            format!("{} {}", it.speed.unsigned_abs(), sign[(it.speed.signum() + 1) as usize]);
        let [min, max] = if is_sideways { ["Left end", "Right end"] } else { ["Top", "Bottom"] };
        let mut list = vec![
            Property::new("Across", "Where it starts, in pixels from the left", it.x).among(
                it.x,
                xs,
                |x| to(Patrol { x, ..it }),
            ),
            Property::new("Down", "Where it starts, in pixels from the top", it.y).among(
                it.y,
                ys,
                |y| to(Patrol { y, ..it }),
            ),
            Property::new("Speed", "Pixels in each move, and the way that it sets off", speed)
                .among(it.speed, self.speeds(&it), |speed| to(Patrol { speed, ..it })),
            Property::new(min, "Where it turns round, in pixels", it.min).among(
                it.min,
                (0..=it.max).step_by(step),
                |min| to(Patrol { min, ..it }),
            ),
            Property::new(max, "Where it turns round, in pixels", it.max).among(
                it.max,
                (it.min..=last).step_by(step),
                |max| to(Patrol { max, ..it }),
            ),
        ];
        if is_sideways && self.limits.has_diagonals {
            let slope = if let Route::Diagonal(slope) = it.route { slope } else { 0 };
            let route = |slope| if slope == 0 { Route::Horizontal } else { Route::Diagonal(slope) };
            list.push(
                Property::new("Slope", "Pixels down for each step to the right", slope).among(
                    slope,
                    -4..=4,
                    |slope| to(Patrol { route: route(slope), ..it }),
                ),
            );
        }
        if self.limits.has_wrapping {
            let value = if it.wraps { "Wraps" } else { "Turns" };
            list.push(
                Property::new("At ends", "It turns round, or comes back at the other end", value)
                    .either(to(Patrol { wraps: !it.wraps, ..it })),
            );
        }
        list
    }

    pub fn exit_property(&self, room: &Room, side: Side) -> Option<Property> {
        let to = self.exit(room, side)?;
        let name = self.rooms.get(&to).map_or_else(|| "No room".into(), |it| it.name.text());
        Some(
            Property::new(
                ["←", "→", "↑", "↓"][side as usize],
                "The room that this side leads to",
                format!("{to}  {name}"),
            )
            .among(to, self.rooms.keys().copied(), |to| Change::Exit(side, to)),
        )
    }
}

fn animation_properties(it: Patrol, to: &impl Fn(Patrol) -> Change) -> Vec<Property> {
    let old @ Animation { first, mask, is_quick, .. } = it.animation;
    let to = |animation| to(Patrol { animation, ..it });
    let shown: Vec<u8> = (1..=8).filter(|frame| old.shows(frame - 1)).collect();
    let frames = match shown[..] {
        [low, .., high] if usize::from(high - low) < shown.len() => format!("{low} to {high}"),
        _ => shown.iter().map(u8::to_string).collect::<Vec<_>>().join(" "),
    };
    let present = FRAMES.iter().position(|&it| it == (first, mask)).unwrap_or(0);
    let mut list =
        vec![Property::new("Frames", "Which of its sprite's eight frames it shows", frames).among(
            present,
            0..FRAMES.len(),
            |index| to(Animation { first: FRAMES[index].0, mask: FRAMES[index].1, ..old }),
        )];
    if !it.route.is_sideways() {
        let value = if is_quick { "Quick" } else { "Slow" };
        list.push(
            Property::new("Flicker", "A new frame at every move, or at every other", value)
                .either(to(Animation { is_quick: !is_quick, ..old })),
        );
    }
    list
}

fn rope_properties(it: Rope, to: impl Fn(Rope) -> Change) -> Vec<Property> {
    let (heading, other) = way(it.heading);
    let leans = |swing| (i8::MIN..=i8::MAX).filter(move |&lean| Rope::passes_through(swing, lean));
    vec![
        Property::new("Across", "Where it hangs, in pixels from the left", it.x).among(
            it.x,
            (0..=MAX_X).step_by(8),
            |x| to(Rope { x, ..it }),
        ),
        Property::new("Length", "How many segments it has", it.length).among(
            it.length,
            ROPE_LENGTHS.0..=ROPE_LENGTHS.1,
            |length| to(Rope { length, ..it }),
        ),
        Property::new("Swing", "How far it swings to each side", it.swing).among(
            it.swing,
            (Rope::FAST_LEAN..=54).step_by(2),
            |swing: u8| {
                let lean = leans(swing).min_by_key(|lean| lean.abs_diff(it.lean)).unwrap_or(0);
                to(Rope { swing, lean, ..it })
            },
        ),
        Property::new("Lean", "How far out it is when Willy comes in", it.lean).among(
            it.lean,
            leans(it.swing),
            |lean| to(Rope { lean, ..it }),
        ),
        Property::new("Sets off", "The way that it swings at first", heading)
            .either(to(Rope { heading: other, ..it })),
    ]
}

fn arrow_properties(it: Arrow, to: impl Fn(Arrow) -> Change) -> Vec<Property> {
    // An arrow comes in at column 0 or at column 31.
    let column = |heading, wait: u8| match heading {
        Heading::Right => wait.wrapping_neg(),
        Heading::Left => wait.wrapping_add(31),
    };
    let wait = match it.heading {
        Heading::Right => it.column.wrapping_neg(),
        Heading::Left => it.column.wrapping_sub(31),
    };
    let (heading, other) = way(it.heading);
    let turned = Arrow { column: column(other, wait), ..Arrow::at(it.y, other) };
    vec![
        Property::new("Down", "Where it flies, in pixels from the top", it.y).among(
            it.y,
            (0..128).map(Arrow::nearest_y),
            |y| to(Arrow { y, ..it }),
        ),
        Property::new("Flies", "The way that it crosses the room", heading).either(to(turned)),
        Property::new("Waits", "Moves before it first comes in; it comes again every 256", wait)
            .among(wait, (0..=224).step_by(4), |wait| {
                to(Arrow { column: column(it.heading, wait), ..it })
            }),
    ]
}

impl Room {
    pub fn drive_property(&self) -> Option<Property> {
        let drive = self.conveyor?.drive as usize;
        let name = ["Left", "Right", "Off", "Sticky"][drive];
        // Manic Miner knows only the first two.
        let count = if self.exits.is_some() { Drive::ALL.len() } else { 2 };
        Some(Property::new("Conveyor", "What the conveyor does to Willy", name).among(
            drive,
            0..count,
            |drive| Change::Drive(Drive::ALL[drive]),
        ))
    }

    pub fn air_property(&self) -> Option<Property> {
        let air = self.air?;
        Some(Property::new("Air", "The length of the bar of air", air).among(
            air,
            1..=MAX_AIR,
            Change::Air,
        ))
    }

    pub fn facing_property(&self) -> Option<Property> {
        let (faces, other) = way(self.start?.faces);
        Some(Property::new("Faces", "The way that Willy faces", faces).either(Change::Faces(other)))
    }
}
