//! What can be pointed at on a page, and how arrows lead from one thing to the next.

use super::action::Action;
use crate::{
    games::willy::world::Spot,
    ui::{Area, Point},
};

/// The parts of a page, in the order that Tab goes through them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    Stage,
    Choices,
    Details,
    Colours,
    Toolbar,
    Bar,
    Neighbours,
}

#[derive(Clone, Debug)]
pub struct Control {
    /// Empty for a control that is only a keyboard shortcut.
    pub area: Area,
    pub action: Action,
    pub key: &'static str,
    pub about: String,
    pub group: Group,
    /// The columns and rows that the pointer steps through within it.
    pub grid: (u8, u8),
}

pub fn centre(area: Area) -> Point {
    Point { x: (area.left + area.right) / 2, y: (area.top + area.bottom) / 2 }
}

impl Control {
    /// The column and row nearest to a point, with the control divided into so many of each.
    pub fn place_of(&self, point: Point, (columns, rows): (i32, i32)) -> (i32, i32) {
        let along = |offset: i32, count: i32, length: usize| {
            (offset * count / length.max(1) as i32).clamp(0, count - 1)
        };
        let area = self.area;
        (
            along(point.x - area.left, columns, area.width()),
            along(point.y - area.top, rows, area.height()),
        )
    }

    pub fn spot_at(&self, point: Point) -> Spot {
        let (column, row) = self.place_of(point, (self.grid.0.into(), self.grid.1.into()));
        Spot { row: row as u8, column: column as u8 }
    }

    pub fn area_of(&self, Spot { row, column }: Spot) -> Area {
        let x = |at: u8| {
            self.area.left + i32::from(at) * self.area.width() as i32 / i32::from(self.grid.0)
        };
        let y = |at: u8| {
            self.area.top + i32::from(at) * self.area.height() as i32 / i32::from(self.grid.1)
        };
        Area { left: x(column), top: y(row), right: x(column + 1), bottom: y(row + 1) }
    }

    pub fn middle_of(&self, spot: Spot) -> Point {
        centre(self.area_of(spot))
    }

    /// The next place in its grid, unless that is over its edge.
    pub fn step(&self, from: Point, (across, down): (i8, i8)) -> Option<Point> {
        let Spot { row, column } = self.spot_at(from);
        let column = column.checked_add_signed(across).filter(|&it| it < self.grid.0)?;
        let row = row.checked_add_signed(down).filter(|&it| it < self.grid.1)?;
        Some(self.middle_of(Spot { row, column }))
    }

    fn nearest(&self, point: Point) -> Point {
        self.middle_of(self.spot_at(point))
    }
}

/// A page's controls, from the back to the front.
#[derive(Default)]
pub struct Controls(pub Vec<Control>);

impl Controls {
    pub fn find(&self, is_it: impl Fn(&Control) -> bool) -> Option<&Control> {
        self.0.iter().rev().find(|&it| is_it(it))
    }

    pub fn at(&self, point: Point) -> Option<&Control> {
        self.find(|it| it.area.contains(point))
    }

    fn shown(&self) -> impl Iterator<Item = &Control> {
        self.0.iter().filter(|it| !it.area.is_empty())
    }

    /// Where an arrow leads. What is straight ahead comes before what is nearer but to one side.
    pub fn step(&self, from: Point, way: (i8, i8)) -> Option<Point> {
        let present = self.at(from);
        if let Some(within) = present.and_then(|it| it.step(from, way)) {
            return Some(within);
        }
        let dot = Area { left: from.x, top: from.y, right: from.x, bottom: from.y };
        let here = present.map_or(dot, |it| it.area);
        let distance = |there: Area| {
            let ahead = match way {
                (1, _) => there.left - here.right,
                (-1, _) => here.left - there.right,
                (_, 1) => there.top - here.bottom,
                _ => here.top - there.bottom,
            };
            let aside = if way.0 == 0 {
                (there.left - from.x).max(from.x - there.right)
            } else {
                (there.top - from.y).max(from.y - there.bottom)
            };
            (ahead >= -2).then_some(ahead + 4 * aside.max(0))
        };
        let others = self.shown().filter(|it| it.area != here);
        let (_, next) =
            others.filter_map(|it| Some((distance(it.area)?, it))).min_by_key(|it| it.0)?;
        Some(next.nearest(from))
    }

    /// The start of the next group, or of the one before.
    pub fn next_group(&self, from: Point, is_back: bool) -> Option<Point> {
        let mut groups: Vec<Group> = self.shown().map(|it| it.group).collect();
        groups.sort_unstable();
        groups.dedup();
        groups.retain(|&it| it != Group::Neighbours);
        if is_back {
            groups.reverse();
        }
        let present = self.at(from).and_then(|at| groups.iter().position(|&it| it == at.group));
        let group = *groups.get(present.map_or(0, |it| it + 1)).or(groups.first())?;
        let first = self.shown().find(|it| it.group == group)?;
        Some(first.middle_of(Spot { row: first.grid.1 / 2, column: first.grid.0 / 2 }))
    }
}
