//! The actions that controls carry out.

use anyhow::Result;

use super::{Device, Dialogue, Request, Workshop, map::Purpose, tools::Tool};
use crate::{
    emulator::Emulator,
    games::willy::{
        edit::{Art, Bitmap, Change},
        world::{Guardian, Side, World},
    },
    ui::capitalised,
};

#[derive(Clone, Debug)]
pub enum Action {
    /// Shows why the control is disabled.
    Refuse(String),
    /// These three are areas in which a press begins a drag.
    Room,
    Pixels(Art),
    Map,
    Change(Change),
    Undo,
    Redo,
    Restore,
    CopyRoom,
    CopySprite(Bitmap),
    Tool(Tool),
    Brush(u8),
    Select(Option<usize>),
    /// A page and a frame, to be drawn.
    Sprite(Option<u8>, u8),
    Gallery,
    Rename,
    ToggleGrid,
    ToggleMotion,
    ToggleReach,
    /// Edits another room.
    Go(u8),
    /// Makes a new room on this side of that one.
    Build(u8, Side),
    OpenMap(Purpose),
    Zoom(i32),
    WholeMap,
    FindWilly,
    Play,
    /// Closes the gallery, the map or the workshop, whichever is on top.
    Back,
    Ask(Request),
}

impl Action {
    pub fn refuse(why: &str) -> Self {
        Self::Refuse(why.into())
    }

    pub fn or_why_not(action: Result<Self>) -> Self {
        action.unwrap_or_else(|error| Self::Refuse(capitalised(&format!("{error:#}"))))
    }

    pub fn only_if(self, is_possible: bool, why_not: &str) -> Self {
        if is_possible { self } else { Self::refuse(why_not) }
    }
}

impl Workshop {
    pub(super) fn act(&mut self, action: Action, emulator: &mut Emulator) -> Option<Request> {
        let was_choosing = self.dialogue.take() == Some(Dialogue::Gallery);
        match action {
            Action::Refuse(why) => self.refusal = Some(why),
            Action::Room | Action::Pixels(_) | Action::Map => {}
            Action::Change(change) => self.change(&change, emulator),
            Action::Undo => self.show_undone(emulator.undo_edit(), emulator),
            Action::Redo => self.show_undone(emulator.redo_edit(), emulator),
            Action::Restore => {
                self.show_undone(emulator.restore_room(self.tools.room).map(|()| None), emulator);
            }
            Action::CopyRoom => {
                self.tools.copied_room = Some(Box::new(self.room().clone()));
                emulator.confirm(format!("Copied {}", self.game.name(self.tools.room)));
            }
            Action::CopySprite(bitmap) => self.tools.copied_sprite = Some(bitmap),
            Action::Tool(tool) => self.select_tool(tool),
            Action::Brush(tile) => {
                self.tools.brush = tile;
                if !self.tools.tool.paints() {
                    self.select_tool(Tool::Pencil);
                }
            }
            Action::Select(index) => self.selected = index,
            Action::Sprite(page, frame) => (self.tools.page, self.tools.frame) = (page, frame),
            Action::Gallery => {
                self.dialogue = (!was_choosing).then_some(Dialogue::Gallery);
                self.point_at_stage();
            }
            Action::Rename => {
                let text = self.room().name.text();
                self.dialogue = Some(Dialogue::Name { text, is_untouched: true });
            }
            Action::ToggleGrid => self.tools.shows_grid ^= true,
            Action::ToggleMotion => self.tools.shows_motion ^= true,
            Action::ToggleReach => {
                self.tools.shows_reach ^= true;
                self.reach_start = self.pointed_spot();
                self.restart_reach(emulator);
            }
            Action::Go(number) => self.go(number, emulator),
            Action::Build(beside, side) => {
                self.go(beside, emulator);
                let change = self.world().next_number().map(|it| Change::NewRoom(it, Some(side)));
                return self.act(Action::or_why_not(change.map(Action::Change)), emulator);
            }
            Action::OpenMap(purpose) => self.open_map(purpose),
            Action::Zoom(steps) => self.zoom(steps),
            Action::WholeMap => self.show_whole_map(),
            Action::FindWilly => self.find_willy(),
            Action::Play => return Some(self.way_to_play()),
            Action::Back if was_choosing => {}
            Action::Back => match self.map.take() {
                Some(map) if map.purpose != Purpose::Play => self.point_at_stage(),
                _ => return Some(Request::Close),
            },
            Action::Ask(request) => return Some(request),
        }
        None
    }

    fn change(&mut self, change: &Change, emulator: &mut Emulator) {
        if self.map.take().is_some() {
            self.point_at_stage();
        }
        match self.game.world.changed(self.tools.room, change) {
            Ok(world) if self.commit(&world, emulator) => match *change {
                Change::AddGuardian(new) => self.select_like(new),
                Change::Guardian(_, changed) if !self.is_selected(changed) => {
                    self.select_like(changed);
                }
                Change::RemoveGuardian(_) | Change::Clear | Change::Paste(_) => {
                    self.selected = None
                }
                Change::NewRoom(number, _) => self.enter(number, emulator),
                _ => {}
            },
            Ok(_) => {}
            Err(error) => self.refuse(&error),
        }
    }

    fn is_selected(&self, guardian: Guardian) -> bool {
        self.selected.is_some_and(|index| self.room().guardians[index] == guardian)
    }

    /// Selects a guardian by its value, since the engine may have reordered the list.
    fn select_like(&mut self, guardian: Guardian) {
        let guardians = &self.room().guardians;
        let like = guardians.iter().rposition(|&it| it == guardian);
        self.selected = like.or(self.selected).or(guardians.len().checked_sub(1));
    }

    /// Makes the edit as one step for undo. Returns whether the engine could hold it.
    fn commit(&mut self, world: &World, emulator: &mut Emulator) -> bool {
        if *world == self.game.world {
            return true;
        }
        let outcome = emulator.edit(world).inspect_err(|error| self.refuse(error));
        self.reread(emulator);
        outcome.is_ok()
    }

    /// Shows the room that an undo or a redo has touched.
    fn show_undone(&mut self, touched: Result<Option<u8>>, emulator: &mut Emulator) {
        self.reread(emulator);
        match touched {
            Ok(Some(number)) if number != self.tools.room => self.go(number, emulator),
            Ok(_) => {}
            Err(error) => self.refuse(&error),
        }
    }

    fn go(&mut self, number: u8, emulator: &Emulator) {
        if self.game.world.rooms.contains_key(&number) {
            self.enter(number, emulator);
        }
        if self.map.take().is_some() {
            self.point_at_stage();
        }
    }

    fn select_tool(&mut self, tool: Tool) {
        self.tools.tool = tool;
        let room = self.room();
        if let (Tool::Sprites, Some(Guardian::Patrol(patrol))) =
            (tool, self.selected.map(|index| room.guardians[index]))
        {
            let page = Some(patrol.animation.page).filter(|_| room.sprites.is_none());
            let page = page.filter(|page| self.world().sprites.contains_key(page));
            (self.tools.page, self.tools.frame) = (page, patrol.animation.first & 7);
            self.tools.fit_to(&self.game.world, &self.game.world.rooms[&self.tools.room]);
        }
    }

    /// Moves the pointer into the room, unless the mouse is in control of it.
    fn point_at_stage(&mut self) {
        if self.device != Device::Mouse {
            self.point_into_room();
        }
    }

    /// Plays from the pointer. If it is on Willy or outside the room, he carries on as he was.
    fn way_to_play(&self) -> Request {
        let (spot, feet) = (self.pointed_spot(), self.willys_feet());

        if feet.is_some() && (spot.is_none() || spot == feet) {
            Request::Close
        } else {
            Request::Play(self.tools.room, spot)
        }
    }
}
