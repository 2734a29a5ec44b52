//! Drags in the room or on a picture's pixels, and the changes that they make.

use anyhow::Result;

use super::{
    Device, Request, Workshop, action::Action, controls::Control, input::PointerButton, tools::Tool,
};
use crate::{
    emulator::Emulator,
    games::willy::{
        edit::{self, Art, Change, Handle, Shape},
        world::{Cell, HEIGHT, Pixel, Spot, WIDTH},
    },
    ui::Point,
};

/// How near to a handle a press must be, in the room's pixels. The keys move the pointer a cell at
/// a time, so this must be over half a cell.
const GRAB_RADIUS: i16 = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    Paint(u8),
    /// Holds whether the cell already had an item.
    Item(bool),
    Guardian(usize, Handle),
    NewPatrol,
    Start,
    Portal,
    /// Holds whether the pixels become ink.
    Pixels(Art, bool),
    Pan(PointerButton),
}

pub struct Drag {
    pub control: Control,
    pub gesture: Gesture,
    /// Every place that the pointer has been.
    pub trail: Vec<Point>,
    is_shifted: bool,
    /// The drag was begun by tapping a key, and lasts until the key is pressed again.
    pub is_latched: bool,
}

impl Control {
    /// The pixel of the room at a point in the window.
    pub fn pixel_at(&self, point: Point) -> Pixel {
        let (x, y) = self.place_of(point, (WIDTH as i32, HEIGHT as i32));
        (x as i16, y as i16)
    }
}

impl Drag {
    pub fn ends(&self) -> [Point; 2] {
        [self.trail[0], self.trail[self.trail.len() - 1]]
    }

    fn spots(&self) -> Vec<Spot> {
        let mut spots: Vec<_> = self.trail.iter().map(|&it| self.control.spot_at(it)).collect();
        spots.dedup();
        spots
    }
}

impl Workshop {
    /// The cell of the room that the pointer is on.
    pub(super) fn pointed_spot(&self) -> Option<Spot> {
        let room = self.controls.at(self.pointer).filter(|it| matches!(it.action, Action::Room))?;
        Some(room.spot_at(self.pointer))
    }

    /// A handle of the selected guardian, or else the smallest guardian there.
    pub(super) fn guardian_at(&self, (x, y): Pixel) -> Option<(usize, Handle)> {
        let guardians = &self.room().guardians;
        let handle = self.selected.and_then(|index| {
            let distance = |(_, at): &(Handle, Pixel)| (at.0 - x).abs().max((at.1 - y).abs());
            let nearest = edit::handles(&guardians[index]).into_iter().min_by_key(distance);
            nearest.filter(|it| distance(it) <= GRAB_RADIUS).map(|(handle, _)| (index, handle))
        });
        let size = |(index, guardian)| {
            let [(left, top), (right, bottom)] = edit::bounding_box(guardian)?;
            let is_there = (left..=right).contains(&x) && (top..=bottom).contains(&y);
            is_there.then_some((i32::from(right - left) * i32::from(bottom - top), index))
        };
        let smallest = guardians.iter().enumerate().filter_map(size).min();
        handle.or(smallest.map(|(_, index)| (index, Handle::Whole)))
    }

    pub(super) fn press(
        &mut self,
        button: PointerButton,
        device: Device,
        emulator: &mut Emulator,
    ) -> Option<Request> {
        if let Some(drag) = &self.drag {
            return if drag.is_latched { self.end_drag(emulator) } else { None };
        }
        let control = self.controls.at(self.pointer)?.clone();
        let gesture = match control.action {
            Action::Room => self.gesture_in_room(&control, button),
            Action::Pixels(art) => {
                let is_ink =
                    art.bitmap(self.world(), self.room()).has(control.spot_at(self.pointer));
                Ok(Gesture::Pixels(art, button == PointerButton::Use && !is_ink))
            }
            Action::Map if device == Device::Mouse => Ok(Gesture::Pan(button)),
            Action::Map => Err(self.action_on_map(button)),
            ref action => Err((button == PointerButton::Use).then(|| action.clone())),
        };
        match gesture {
            Ok(gesture) => {
                if let Gesture::Guardian(index, _) = gesture {
                    self.selected = Some(index);
                }
                let trail = vec![self.pointer];
                self.drag =
                    Some(Drag { control, gesture, trail, is_shifted: false, is_latched: false });
                self.preview();
                None
            }
            Err(action) => self.act(action?, emulator),
        }
    }

    /// The stroke that a press begins, or else what it does at once.
    fn gesture_in_room(
        &self,
        control: &Control,
        button: PointerButton,
    ) -> Result<Gesture, Option<Action>> {
        let (room, spot) = (self.room(), control.spot_at(self.pointer));
        let change = |change| Err(Some(Action::Change(change)));
        match (self.tools.tool, button) {
            (_, PointerButton::Pick) => {
                match self.world().cells_with_runs(room).as_flattened()[spot.index()] {
                    Cell::Tile(tile) => Err(Some(Action::Brush(tile))),
                    Cell::Colour(_) => {
                        Err(Some(Action::refuse("That cell is none of this room's kinds")))
                    }
                }
            }
            (tool, PointerButton::Use) if tool.paints() => Ok(Gesture::Paint(self.tools.brush)),
            (tool, _) if tool.paints() => Ok(Gesture::Paint(room.air_tile())),
            (Tool::Items, PointerButton::Use) => {
                Ok(Gesture::Item(room.items.iter().any(|it| it.spot == spot)))
            }
            (Tool::Items, _) => change(Change::Item { from: Some(spot), to: None }),
            (Tool::Guardians, _) => {
                match (self.guardian_at(control.pixel_at(self.pointer)), button) {
                    (Some((index, handle)), PointerButton::Use) => {
                        Ok(Gesture::Guardian(index, handle))
                    }
                    (Some((index, _)), _) => change(Change::RemoveGuardian(index)),
                    (None, PointerButton::Use) => Ok(Gesture::NewPatrol),
                    (None, _) => Err(None),
                }
            }
            (Tool::Start, PointerButton::Use) => Ok(Gesture::Start),
            (Tool::Portal, PointerButton::Use) => Ok(Gesture::Portal),
            _ => Err(None),
        }
    }

    pub(super) fn point_at(&mut self, point: Point, is_shifted: bool) {
        let earlier = std::mem::replace(&mut self.pointer, point);
        let Some(drag) = &mut self.drag else {
            let area = |point| self.controls.at(point).map(|it| it.area);
            self.refusal.take_if(|_| area(earlier) != area(point));
            return;
        };
        drag.trail.push(point);
        drag.is_shifted = is_shifted;
        match &mut self.map {
            Some(map) => map.pan(earlier, point),
            None => self.preview(),
        }
    }

    pub(super) fn release(&mut self, device: Device, emulator: &mut Emulator) -> Option<Request> {
        let (tool, world) = (self.tools.tool, &self.game.world);
        let drag = self.drag.as_mut()?;
        let has_two_ends = match drag.gesture {
            Gesture::Paint(tile) => matches!(tool, Tool::Line | Tool::Box) || world.is_run(tile),
            Gesture::Guardian(..) | Gesture::NewPatrol => true,
            _ => false,
        };
        drag.is_latched |= device != Device::Mouse && has_two_ends && drag.trail.len() == 1;
        if drag.is_latched { None } else { self.end_drag(emulator) }
    }

    pub(super) fn cancel_drag(&mut self) {
        (self.drag, self.draft) = (None, None);
        self.redraw_room();
    }

    fn end_drag(&mut self, emulator: &mut Emulator) -> Option<Request> {
        let drag = self.drag.take()?;
        self.cancel_drag();
        let [from, to] = drag.ends();
        let is_click =
            drag.trail.iter().all(|it| it.x.abs_diff(from.x) + it.y.abs_diff(from.y) < 6);
        let action = match (drag.gesture, self.change_made_by(&drag)) {
            (Gesture::Pan(button), _) => self.action_on_map(button).filter(|_| is_click)?,
            (Gesture::Item(true), _) if drag.spots().len() == 1 => {
                Action::Change(Change::Item { from: Some(drag.control.spot_at(to)), to: None })
            }
            (Gesture::Guardian(..), _) if is_click => return None,
            (_, Some(change)) => Action::or_why_not(change.map(Action::Change)),
            (_, None) => Action::Select(None),
        };
        self.act(action, emulator)
    }

    fn preview(&mut self) {
        let Some(change) = self.drag.as_ref().and_then(|it| self.change_made_by(it)) else {
            self.draft = None;
            return self.redraw_room();
        };
        let draft = change.and_then(|change| self.game.world.changed(self.tools.room, &change));
        self.draft = draft.inspect_err(|error| self.refuse(error)).ok();
        self.running = std::time::Duration::ZERO;
        self.redraw_room();
    }

    fn change_made_by(&self, drag: &Drag) -> Option<Result<Change>> {
        let (world, number) = (&self.game.world, self.tools.room);
        let room = &world.rooms[&number];
        let [from, to] = drag.ends().map(|point| drag.control.spot_at(point));
        let pixels = drag.ends().map(|point| drag.control.pixel_at(point));

        Some(Ok(match drag.gesture {
            Gesture::Paint(tile) => Change::Paint {
                tile,
                shape: match self.tools.tool {
                    Tool::Line => Shape::Polyline(vec![from, to]),
                    Tool::Box if drag.is_shifted => Shape::Frame(from, to),
                    Tool::Box => Shape::Box(from, to),
                    Tool::Fill => Shape::Fill(to),
                    _ => Shape::Polyline(drag.spots()),
                },
            },
            Gesture::Item(was_there) => {
                Change::Item { from: was_there.then_some(from), to: Some(to) }
            }
            Gesture::Guardian(index, handle) => {
                let by = (pixels[1].0 - pixels[0].0, pixels[1].1 - pixels[0].1);
                Change::Guardian(index, world.dragged(room.guardians[index], handle, by))
            }
            Gesture::NewPatrol => {
                let (kind, ends) = edit::drawn_patrol(pixels[0], pixels[1])?;
                let guardian = world.new_guardian(number, room, kind, Some(ends));
                return Some(guardian.map(Change::AddGuardian));
            }
            Gesture::Start => Change::Start(to),
            Gesture::Portal => Change::Portal(to),
            Gesture::Pixels(art, is_ink) => {
                let (mut bitmap, spots) = (art.bitmap(world, room), drag.spots());
                edit::polyline(&spots).for_each(|spot| bitmap.set(spot, is_ink));
                Change::Bitmap(art, bitmap)
            }
            Gesture::Pan(_) => return None,
        }))
    }
}
