//! The mouse, or a finger: a tap chooses, and a drag scrolls.

use super::{BUTTONS, Gallery, Target};
use crate::ui::{Intent, MouseButton, Point, menu::Move};

/// How far a tap may slip, in layout units.
const TAP_SLOP: f32 = 10.0;

pub(super) struct Press {
    from: Point,
    target: Option<Target>,
    /// As it was then.
    scroll: f32,
    is_drag: bool,
}

impl Gallery {
    pub fn mouse_moved(&mut self, point: Point) {
        // The first report says only where the mouse happens to lie.
        let has_moved = self.mouse.replace(point).is_some_and(|earlier| earlier != point);
        let Some(press) = &mut self.press else {
            return self
                .target_at(point)
                .filter(|_| has_moved)
                .into_iter()
                .for_each(|it| self.hover(it));
        };
        let way = (press.from.y - point.y) as f32 * self.units_per_pixel;
        press.is_drag |= way.abs() > TAP_SLOP;
        match *press {
            Press { target: Some(Target::ScrollBar), .. } => self.drag_bar(point),
            Press { is_drag: true, scroll, .. } => {
                self.scroll_to(scroll + way);
                self.scroll = self.goal;
            }
            _ => {}
        }
    }

    /// Notes where the mouse is while something else has it.
    pub fn lose_mouse(&mut self, at: Option<Point>) {
        (self.mouse, self.press) = (at, None);
    }

    pub fn mouse_down(&mut self, button: MouseButton) -> Option<Intent> {
        let from = self.mouse?;
        let target = self.target_at(from);
        self.by_gamepad = false;
        target.into_iter().for_each(|target| self.hover(target));
        match (button, target) {
            (MouseButton::Left, _) => {
                self.press = Some(Press { from, target, scroll: self.scroll, is_drag: false });
                self.mouse_moved(from);
                None
            }
            (_, Some(Target::Tile(_))) => self.make(Move::Save),
            _ => None,
        }
    }

    pub fn mouse_up(&mut self) -> Option<Intent> {
        match self.press.take().filter(|press| !press.is_drag)?.target? {
            Target::Tile(_) | Target::Button(_) => self.make(Move::Choose),
            Target::Hint(the_move) => self.make(the_move),
            Target::ScrollBar => None,
        }
    }

    fn target_at(&self, point: Point) -> Option<Target> {
        self.targets.iter().rfind(|(area, _)| area.contains(point)).map(|&(_, target)| target)
    }

    fn hover(&mut self, target: Target) {
        match target {
            Target::Tile(tile) => self.point_to(tile),
            Target::Button(button) => self.button = BUTTONS.iter().position(|&it| it == button),
            Target::Hint(_) | Target::ScrollBar => {}
        }
    }

    fn drag_bar(&mut self, point: Point) {
        let thumb = self.thumb_height();
        let along = (point.y as f32 * self.units_per_pixel - self.view.y - thumb / 2.0)
            / (self.view.height - thumb);
        self.scroll_to(along * self.farthest());
        self.scroll = self.goal;
    }

    pub(super) fn thumb_height(&self) -> f32 {
        (self.view.height * self.view.height / self.grid.height)
            .max(48.0)
            .min(self.view.height - 1.0)
    }
}
