//! What controls do.

use anyhow::Result;

use super::{Device, Dialogue, Request, Workshop, kit::Tool, map::Purpose};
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
    /// It cannot be done, for this reason.
    Refuse(String),
    /// These three are dragged on.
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
    /// One step towards the game.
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
            Action::Undo => self.retrace(emulator.undo_edit(), emulator),
            Action::Redo => self.retrace(emulator.redo_edit(), emulator),
            Action::Restore => {
                self.retrace(emulator.restore_room(self.kit.room).map(|()| None), emulator);
            }
            Action::CopyRoom => {
                self.kit.copied_room = Some(Box::new(self.room().clone()));
                emulator.confirm(format!("Copied {}", self.game.name(self.kit.room)));
            }
            Action::CopySprite(bitmap) => self.kit.copied_sprite = Some(bitmap),
            Action::Tool(tool) => self.take_up(tool),
            Action::Brush(tile) => {
                self.kit.brush = tile;
                if !self.kit.tool.paints() {
                    self.take_up(Tool::Pencil);
                }
            }
            Action::Select(index) => self.selected = index,
            Action::Sprite(page, frame) => (self.kit.page, self.kit.frame) = (page, frame),
            Action::Gallery => {
                self.dialogue = (!was_choosing).then_some(Dialogue::Gallery);
                self.point_at_stage();
            }
            Action::Rename => {
                let text = self.room().name.text();
                self.dialogue = Some(Dialogue::Name { text, is_untouched: true });
            }
            Action::ToggleGrid => self.kit.shows_grid ^= true,
            Action::ToggleMotion => self.kit.shows_motion ^= true,
            Action::ToggleReach => {
                self.kit.shows_reach ^= true;
                self.reach_start = self.pointed_spot();
                self.seek_reach(emulator);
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
        match self.game.world.changed(self.kit.room, change) {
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

    /// An engine may keep its guardians in an order of its own.
    fn select_like(&mut self, guardian: Guardian) {
        let guardians = &self.room().guardians;
        let like = guardians.iter().rposition(|&it| it == guardian);
        self.selected = like.or(self.selected).or(guardians.len().checked_sub(1));
    }

    /// One step of the history. Says whether the engine could hold it.
    fn commit(&mut self, world: &World, emulator: &mut Emulator) -> bool {
        if *world == self.game.world {
            return true;
        }
        let outcome = emulator.edit(world).inspect_err(|error| self.refuse(error));
        self.reread(emulator);
        outcome.is_ok()
    }

    /// Shows the room that an undo or a redo has touched.
    fn retrace(&mut self, touched: Result<Option<u8>>, emulator: &mut Emulator) {
        self.reread(emulator);
        match touched {
            Ok(Some(number)) if number != self.kit.room => self.go(number, emulator),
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

    fn take_up(&mut self, tool: Tool) {
        self.kit.tool = tool;
        let room = self.room();
        if let (Tool::Sprites, Some(Guardian::Patrol(patrol))) =
            (tool, self.selected.map(|index| room.guardians[index]))
        {
            let page = Some(patrol.animation.page).filter(|_| room.sprites.is_none());
            let page = page.filter(|page| self.world().sprites.contains_key(page));
            (self.kit.page, self.kit.frame) = (page, patrol.animation.first & 7);
            self.kit.suit(&self.game.world, &self.game.world.rooms[&self.kit.room]);
        }
    }

    /// The mouse stays where it is.
    fn point_at_stage(&mut self) {
        if self.device != Device::Mouse {
            self.point_into_room();
        }
    }

    /// A pointer that is on Willy, or out of his room, lets him carry on as he was.
    fn way_to_play(&self) -> Request {
        let (spot, willy) = (self.pointed_spot(), self.willy());
        let feet = willy.map(|(x, y)| super::drag::spot_at((x, y + 8)));
        if willy.is_some() && (spot.is_none() || spot == feet) {
            Request::Close
        } else {
            Request::Play(self.kit.room, spot)
        }
    }
}
