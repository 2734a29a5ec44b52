//! The Willy workshop: a map of the whole game, and an editor of its rooms.
//!
//! Drawing a page also lists its controls, each with its key and its action. The mouse, the keys and
//! the gamepad all move one pointer over those, so whatever one of them can do, the others can.

mod action;
mod art;
mod controls;
mod drag;
mod frame;
mod game;
mod input;
mod map;
mod panels;
mod sheet;
mod sprites;
mod stage;
mod tools;

use std::{rc::Rc, time::Duration};

use anyhow::Result;
pub use input::{Device, Input};
pub use tools::ToolState;

use self::{
    action::Action,
    controls::Controls,
    drag::Drag,
    game::Game,
    map::{MapView, Purpose},
    sheet::Sheet,
    tools::Tool,
};
use super::{
    Point, Size,
    paint::{Rect, Scene},
};
use crate::{
    emulator::Emulator,
    games::willy::{
        edit::Fault,
        reach::Reach,
        world::{Pixel, Room, Spot, World},
    },
    video::Frame,
};

/// About the pace of the games themselves.
const MOVE: Duration = Duration::from_millis(80);
/// Guardians stop moving this long after the last input, so that the window can sleep.
const ANIMATION_TIMEOUT: Duration = Duration::from_secs(12);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Map,
    Editor,
}

/// What the workshop asks of the window round it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Close,
    /// Play in this room, from this cell or else from a safe place.
    Play(u8, Option<Spot>),
    SaveTape,
    SaveMap,
    Export(u8),
    /// From the file that the room was last exported to.
    Import(u8),
}

/// What takes the keys instead of the tool, while it is open.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Dialogue {
    /// The first letter typed takes the place of a name that is untouched.
    Name { text: String, is_untouched: bool },
    /// A sprite for the selected guardian.
    Gallery,
}

pub struct Workshop {
    pub tools: ToolState,
    game: Game,
    /// The game as the drag in progress would leave it.
    draft: Option<World>,
    /// The room being edited, as it is shown.
    picture: Rc<Frame>,
    /// The index of the selected guardian.
    selected: Option<usize>,
    fault: Option<Fault>,
    /// While it is open, it is the page on show.
    map: Option<MapView>,
    dialogue: Option<Dialogue>,
    /// The search for reach, and whether it has more to do.
    reach: Option<(Reach, bool)>,
    /// The cell that the search starts from.
    reach_start: Option<Spot>,
    pointer: Point,
    device: Device,
    drag: Option<Drag>,
    /// As last drawn.
    controls: Controls,
    size: Size,
    /// Why the last thing tried was not done.
    refusal: Option<String>,
    /// The time since the last input, and since the guardians started moving.
    idle: Duration,
    running: Duration,
    /// The name of the hotkey that plays, and comes back.
    play_key: String,
}

impl Workshop {
    /// Opens at Willy's room, with the pointer on him.
    pub fn open(
        page: Page,
        mut tools: ToolState,
        emulator: &mut Emulator,
        size: Size,
        device: Device,
        play_key: String,
    ) -> Result<Self> {
        let game = Game::read(emulator)?;
        tools.room = game.room_to_show(tools.room);
        let mut workshop = Self {
            picture: game.picture(tools.room),
            tools,
            game,
            draft: None,
            selected: None,
            fault: None,
            map: None,
            dialogue: None,
            reach: None,
            reach_start: None,
            pointer: Point::default(),
            device,
            drag: None,
            controls: Controls::default(),
            size,
            refusal: None,
            idle: Duration::ZERO,
            running: Duration::ZERO,
            play_key,
        };
        workshop.enter(workshop.tools.room, emulator);
        workshop.point_into_room();
        if page == Page::Map {
            workshop.open_map(Purpose::Play);
        }
        Ok(workshop)
    }

    pub fn page(&self) -> Page {
        if self.map.is_some() { Page::Map } else { Page::Editor }
    }

    pub fn room_number(&self) -> u8 {
        self.tools.room
    }

    /// Whether every key that has a character is wanted as that.
    pub fn is_typing(&self) -> bool {
        matches!(self.dialogue, Some(Dialogue::Name { .. }))
    }

    /// Reads the game again after it has changed.
    pub fn reread(&mut self, emulator: &mut Emulator) {
        match Game::read(emulator) {
            Ok(game) => self.game = game,
            Err(error) => self.refuse(&error),
        }
        if !self.game.world.rooms.contains_key(&self.tools.room) {
            self.tools.room = self.game.room_to_show(self.tools.room);
        }
        self.refresh(emulator);
    }

    /// Advances the animations and the search. Returns whether more ticks are needed.
    pub fn tick(&mut self, period: Duration, has_time: impl Fn() -> bool) -> bool {
        if let Some(map) = &mut self.map {
            return map.glide();
        }
        let moves = self.moves();
        self.idle += period;
        let has_motion = !self.room().guardians.is_empty() || self.tools.tool == Tool::Sprites;
        let is_animating = self.tools.shows_motion && has_motion && self.idle < ANIMATION_TIMEOUT;
        self.running = if is_animating && self.drag.is_none() {
            self.running + period
        } else {
            Duration::ZERO
        };
        if self.moves() != moves {
            self.redraw_room();
        }
        let Some((reach, has_more @ true)) = &mut self.reach else { return is_animating };
        *has_more = reach.advance();
        while *has_more && has_time() {
            *has_more = reach.advance();
        }
        true
    }

    /// Draws the page, and returns the area where notices are least in the way.
    pub fn draw(&mut self, scene: &mut Scene) -> Rect {
        let window = scene.area(scene.bounds());
        self.size = Size { width: window.width(), height: window.height() };
        let mut sheet = Sheet::new(scene, self.pointer, self.device);
        let stage = match &self.map {
            Some(view) => self.draw_map(&mut sheet, view),
            None => self.draw_editor(&mut sheet),
        };
        self.controls = sheet.finish();
        stage
    }

    /// Rebuilds the list of controls, since several events may arrive between two frames.
    fn lay_out(&mut self) {
        self.draw(&mut Scene::new(self.size));
    }

    fn world(&self) -> &World {
        self.draft.as_ref().unwrap_or(&self.game.world)
    }

    fn room(&self) -> &Room {
        &self.world().rooms[&self.tools.room]
    }

    fn moves(&self) -> usize {
        (self.running.as_millis() / MOVE.as_millis()) as usize
    }

    fn redraw_room(&mut self) {
        self.picture = game::draw(self.world(), self.tools.room, self.moves(), &[]);
    }

    fn enter(&mut self, number: u8, emulator: &Emulator) {
        (self.tools.room, self.selected, self.reach_start) = (number, None, None);
        self.refresh(emulator);
    }

    /// Recomputes everything that depends on the room.
    fn refresh(&mut self, emulator: &Emulator) {
        (self.draft, self.drag, self.running) = (None, None, Duration::ZERO);
        let (world, number) = (&self.game.world, self.tools.room);
        let room = &world.rooms[&number];
        self.tools.fit_to(world, room);
        self.selected = self.selected.filter(|&index| index < room.guardians.len());
        self.fault = world.fault(number, room);
        self.redraw_room();
        self.restart_reach(emulator);
    }

    fn restart_reach(&mut self, emulator: &Emulator) {
        let start = self.reach_start.map(|spot| (spot.column, spot.row));
        self.reach = None;
        match self.tools.shows_reach.then(|| emulator.reach_from(self.tools.room, start)) {
            Some(Ok(reach)) => self.reach = Some((reach, true)),
            Some(Err(error)) => self.refuse(&error),
            None => {}
        }
    }

    /// Willy's top left, if he is in the room being edited.
    fn willy(&self) -> Option<Pixel> {
        self.game.progress.willy.filter(|&(room, _)| room == self.tools.room).map(|(_, at)| at)
    }

    /// The middle of a cell of the room.
    pub fn point_of(&mut self, spot: Spot) -> Point {
        self.lay_out();
        let room = self.controls.find(|it| matches!(it.action, Action::Room));
        room.map_or(self.pointer, |room| room.middle_of(spot))
    }

    fn willys_feet(&self) -> Option<Spot> {
        self.willy().map(|(x, y)| Spot::at((x, y + 8)))
    }

    /// Puts the pointer at Willy's feet, or else in the middle of the room.
    fn point_into_room(&mut self) {
        self.pointer = self.point_of(self.willys_feet().unwrap_or(Spot { row: 7, column: 15 }));
    }

    fn refuse(&mut self, error: &anyhow::Error) {
        self.refusal = Some(super::capitalised(&format!("{error:#}")));
    }
}
