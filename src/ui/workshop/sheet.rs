//! A page being drawn: its shapes, and the controls among them.

use super::{
    Device,
    action::Action,
    controls::{Control, Controls, Group},
};
use crate::{
    games::willy::edit::Property,
    ui::{
        Area, Point,
        paint::{Align, Rect, Scene, Style},
        theme::*,
    },
};

pub const LABEL: Style = Style::new(15.0, CREAM);
pub const CAPTION: Style = Style::new(13.0, SAGE);
pub const RADIUS: f32 = 8.0;
pub const ROW_HEIGHT: f32 = 28.0;

/// Cuts a row for controls, and the gap below it, from the top of a column.
pub fn row(column: &mut Rect) -> Rect {
    column.cut_top(ROW_HEIGHT + 4.5).cut_top(ROW_HEIGHT)
}

/// A control that has not been given its place yet.
pub struct ControlSpec {
    action: Action,
    key: &'static str,
    about: String,
    is_on: bool,
}

impl Action {
    pub fn about(self, about: impl Into<String>) -> ControlSpec {
        let about = if let Self::Refuse(why) = &self { why.clone() } else { about.into() };
        ControlSpec { action: self, key: "", about, is_on: false }
    }
}

impl ControlSpec {
    pub fn key(self, key: &'static str) -> Self {
        Self { key, ..self }
    }

    pub fn on(self, is_on: bool) -> Self {
        Self { is_on, ..self }
    }
}

pub struct Sheet<'a> {
    pub scene: &'a mut Scene,
    /// The group of the controls that are added next.
    pub group: Group,
    pub pointer: Point,
    pub device: Device,
    controls: Controls,
}

impl<'a> Sheet<'a> {
    pub fn new(scene: &'a mut Scene, pointer: Point, device: Device) -> Self {
        Self { scene, group: Group::Bar, pointer, device, controls: Controls::default() }
    }

    /// Returns the page's controls. If no mouse is in use, it first outlines the one under the
    /// pointer.
    pub fn finish(self) -> Controls {
        let ringed = |it: &&Control| !matches!(it.action, Action::Room | Action::Map);
        if let Some(control) =
            self.pointed().filter(ringed).filter(|_| self.device != Device::Mouse)
        {
            let rect = self.scene.rect(control.area_of(control.spot_at(self.pointer)));
            self.scene.outline(rect.inset(-2.0, -2.0), RADIUS, 2.0, CREAM);
        }
        self.controls
    }

    pub fn pointed(&self) -> Option<&Control> {
        self.controls.at(self.pointer)
    }

    pub fn grid(&mut self, area: Area, grid: (u8, u8), spec: ControlSpec) -> Control {
        let ControlSpec { action, key, about, .. } = spec;
        let control = Control { area, action, key, about, group: self.group, grid };
        self.controls.0.push(control.clone());
        control
    }

    /// Adds a control that the caller draws. Returns whether the pointer is on it.
    pub fn place(&mut self, rect: Rect, spec: ControlSpec) -> bool {
        self.grid(self.scene.area(rect), (1, 1), spec).area.contains(self.pointer)
    }

    pub fn shortcut(&mut self, key: &'static str, action: Action) {
        self.grid(Area::default(), (1, 1), action.about("").key(key));
    }

    /// Draws a blank button, and returns the style for its label.
    fn face(&mut self, rect: Rect, spec: ControlSpec) -> Style {
        let (is_on, is_refused) = (spec.is_on, matches!(spec.action, Action::Refuse(_)));
        let is_pointed = self.place(rect, spec);
        let (ground, style) = match (is_refused, is_on, is_pointed) {
            (true, ..) => (SHADE, LABEL.coloured(MOSS)),
            (_, true, true) => (PEEL, LABEL.bold().coloured(NIGHT)),
            (_, true, false) => (ORANGE, LABEL.bold().coloured(NIGHT)),
            (.., true) => (RIM, LABEL),
            _ => (RAISED, LABEL),
        };
        self.scene.fill(rect, RADIUS, ground);
        style
    }

    pub fn button(&mut self, rect: Rect, label: &str, spec: ControlSpec) {
        let style = self.face(rect, spec).aligned(Align::Centre);
        self.scene.squeeze(rect.inset(3.0, 0.0), label, style);
    }

    /// Equal buttons that fill a row.
    pub fn buttons(&mut self, mut row: Rect, buttons: Vec<(&str, ControlSpec)>) {
        let width = (row.width + 4.0) / buttons.len() as f32;
        for (label, spec) in buttons {
            self.button(row.cut_left(width).cut_left(width - 4.0), label, spec);
        }
    }

    /// One of several pictures to choose from, which its caller puts on it.
    pub fn card(&mut self, rect: Rect, spec: ControlSpec) {
        let is_on = spec.is_on;
        let is_pointed = self.place(rect, spec);
        self.scene.fill(rect, RADIUS, if is_pointed || is_on { RAISED } else { SHADE });
        if is_on {
            self.scene.outline(rect, RADIUS, 2.0, ORANGE);
        }
    }

    /// A value between two arrows, after a name that is `label` wide.
    pub fn stepper(&mut self, mut rect: Rect, label: f32, property: Property) {
        let Property { name, about, value, steps } = property;
        self.scene.squeeze(rect.cut_left(label), name, SMALL);
        self.scene.fill(rect, RADIUS, SHADE);
        let ends = [("‹", rect.cut_left(26.0)), ("›", rect.cut_right(26.0))];
        for ((sign, end), step) in ends.into_iter().zip(steps) {
            let action =
                step.map_or_else(|| Action::refuse("It can go no further"), Action::Change);
            self.button(end, sign, action.about(about));
        }
        self.scene.squeeze(rect.inset(4.0, 0.0), &value, LABEL.aligned(Align::Centre));
    }

    /// Wraps text into `rect`, dropping the lines that do not fit.
    pub fn paragraph(&mut self, mut rect: Rect, text: &str, style: Style) {
        const LINE: f32 = 20.0;
        let lines = self.scene.wrap(text, style, rect.width);
        for line in lines.iter().take((rect.height / LINE) as usize) {
            self.scene.text(rect.cut_top(LINE), line, style);
        }
    }
}
