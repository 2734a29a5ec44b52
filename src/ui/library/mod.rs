//! The library's screen: a grid of pictures, worked by keys, mouse, touch and gamepad.

mod draw;
mod grid;
mod pointer;

use std::{path::PathBuf, rc::Rc};

use self::grid::{Grid, HEADING, Section, Tile};
use super::{
    Area, Intent, Point, browse,
    menu::{Dialogue, Move, Place},
    paint::Rect,
    settings::Hotkey,
};
use crate::{
    library::{Game, Library, Verdict},
    video::Frame,
};

/// Longer than any title, and than any path that is typed before the file browser takes over.
const MAX_TYPED: usize = 100;
/// The share of the remaining distance that scrolling covers in each tick.
const SCROLL_EASING: f32 = 0.35;

/// What is asked of the library, or by it.
#[derive(Clone, Debug)]
pub enum Request {
    /// Open the library, with this typed in its search box.
    Show(String),
    /// Go back to the game that was being played.
    Leave,
    ChooseFolder,
    AddFolder(PathBuf),
    RemoveFolder(PathBuf),
    /// Open the file browser, with this typed in its box.
    Browse(String),
    Ask(Place),
    KeepRom(PathBuf),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Button {
    Folders,
    Browse,
    Menu,
}

const BUTTONS: [Button; 3] = [Button::Folders, Button::Browse, Button::Menu];

/// Something that can be pointed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Target {
    Tile(usize),
    Button(Button),
    /// A hint at the foot, which does what its key does.
    Hint(Move),
    ScrollBar,
}

pub struct Gallery {
    pub library: Library,
    pub is_open: bool,
    /// Hints name the gamepad's buttons while it is in use.
    pub by_gamepad: bool,
    /// The file of the game that there is to go back to, and what that is showing.
    pub in_play: Option<(PathBuf, Rc<Frame>)>,
    typed: String,
    /// Enter was pressed before the folders had been listed.
    awaits_choice: bool,
    grid: Grid,
    tile: usize,
    /// The button in the heading that has the keys, if any.
    button: Option<usize>,
    /// What the selection stays with when tiles come and go.
    anchor: Anchor,
    /// How far the grid is scrolled, and where the scrolling will come to rest.
    scroll: f32,
    goal: f32,
    /// Where the grid was last drawn, and what there was to point at.
    view: Rect,
    targets: Vec<(Area, Target)>,
    units_per_pixel: f32,
    press: Option<pointer::Press>,
    mouse: Option<Point>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Anchor {
    First,
    /// The first game of a folder that has just been added.
    Within(PathBuf),
    Game(Option<Section>, PathBuf),
    Other(Tile),
}

impl Gallery {
    pub fn new(library: Library) -> Self {
        Self {
            library,
            is_open: false,
            by_gamepad: false,
            in_play: None,
            typed: String::new(),
            awaits_choice: false,
            grid: Grid::default(),
            tile: 0,
            button: None,
            anchor: Anchor::First,
            scroll: 0.0,
            goal: 0.0,
            view: Rect::new(0.0, 0.0, 900.0, 500.0),
            targets: Vec::new(),
            units_per_pixel: 1.0,
            press: None,
            mouse: None,
        }
    }

    pub fn open(&mut self, typed: String) {
        (self.is_open, self.press) = (true, None);
        self.retype(typed);
    }

    pub fn close(&mut self) {
        if std::mem::take(&mut self.is_open) {
            self.library.cancel_jobs();
        }
    }

    /// Goes to the games of a folder, once they have been listed.
    pub fn show_folder(&mut self, folder: PathBuf) {
        self.retype(String::new());
        self.anchor = Anchor::Within(folder);
    }

    /// Says whether anything is moving or about to change.
    pub fn tick(&mut self) -> bool {
        if !self.is_open {
            return false;
        }
        let has_reports = self.library.update();
        // Any fact may be what was searched for.
        if self.library.take_new_order() || (has_reports && !self.typed.is_empty()) {
            self.lay_out();
        }
        let way = self.goal - self.scroll;
        // A long way is mostly skipped, so that no pictures are fetched only to fly past.
        let way = way.clamp(-self.view.height, self.view.height) * (1.0 - SCROLL_EASING);
        let earlier = std::mem::replace(
            &mut self.scroll,
            self.goal - if way.abs() < 0.5 { 0.0 } else { way },
        );
        let margin = self.grid.row_height();
        let rows =
            self.grid.rows_between(self.goal - margin, self.goal + self.view.height + margin);
        let tiles = rows.iter().flat_map(|row| &self.grid.tiles[row.tiles.clone()]);
        let games =
            tiles.filter_map(|tile| if let Tile::Game(place) = tile { Some(*place) } else { None });
        self.library.set_visible(&games.collect::<Vec<_>>());
        has_reports || earlier != self.scroll || self.library.is_working()
    }

    pub fn take_late_choice(&mut self) -> Option<Intent> {
        let is_due =
            self.is_open && !self.grid.tiles.is_empty() && std::mem::take(&mut self.awaits_choice);
        is_due.then(|| self.choose())?
    }

    pub fn make(&mut self, the_move: Move) -> Option<Intent> {
        let last = self.grid.tiles.len().saturating_sub(1);
        match (the_move, self.button) {
            (Move::Type(character), _) => return self.type_in(character),
            (Move::Erase, _) => {
                let typed =
                    self.typed.char_indices().next_back().map(|(end, _)| self.typed[..end].into());
                self.retype(typed?);
            }
            (Move::Back, _) if !self.typed.is_empty() => self.retype(String::new()),
            (Move::Back, _) => return Some(Intent::Library(Request::Leave)),
            (Move::Scroll(lines), _) => {
                self.scroll_to(self.goal + lines as f32 * self.grid.row_height() / 3.0)
            }
            (Move::Choose, Some(button)) => return Some(self.press_button(BUTTONS[button])),
            (Move::Choose, None) if self.grid.tiles.is_empty() => self.awaits_choice = true,
            (Move::Choose, None) => return self.choose(),
            (Move::Left, Some(button)) => self.button = Some(button.saturating_sub(1)),
            (Move::Right, Some(button)) => self.button = Some((button + 1).min(BUTTONS.len() - 1)),
            (Move::Down(1..), Some(_)) => self.select(self.tile),
            (_, Some(_)) => {}
            (Move::Left, None) => self.select(self.tile.saturating_sub(1)),
            (Move::Right, None) => self.select(self.tile + 1),
            (Move::Down(-1), None) if self.grid.row_of(self.tile) == 0 => self.button = Some(0),
            (Move::Down(rows @ -1..=1), None) => self.select(self.grid.below(self.tile, rows)),
            (Move::Down(lines @ -10..=10), None) => {
                let page = (self.view.height / self.grid.row_height()).max(1.0) as isize;
                self.select(self.grid.below(self.tile, lines.signum() * page));
            }
            (Move::Down(far), None) => self.select(if far < 0 { 0 } else { last }),
            (Move::NextSection(by), None) if self.by_gamepad => self.select(self.next_letter(by)),
            (Move::NextSection(_) | Move::Save, None) => return self.game().map(files_of),
            _ => {}
        }
        None
    }

    fn game(&self) -> Option<&Game> {
        self.game_at(self.tile)
    }

    fn game_at(&self, tile: usize) -> Option<&Game> {
        let Tile::Game(place) = self.grid.tiles.get(tile)? else { return None };
        self.library.games().get(*place)
    }

    fn choose(&self) -> Option<Intent> {
        Some(match self.grid.tiles.get(self.tile)? {
            Tile::Game(_) => match self.game()? {
                game if matches!(game.verdict(), Verdict::Unreadable(_)) => files_of(game),
                game => Intent::Open(game.path().into()),
            },
            Tile::AddFolder => Intent::Library(Request::ChooseFolder),
            Tile::Browse => Intent::Library(Request::Browse(self.typed.clone())),
        })
    }

    fn press_button(&self, button: Button) -> Intent {
        let folders = self.library.folders();
        match button {
            Button::Folders if folders.is_empty() => Intent::Library(Request::ChooseFolder),
            Button::Folders => ask(Dialogue::Folders(folders.into())),
            Button::Browse => Intent::Library(Request::Browse(String::new())),
            Button::Menu => Intent::Hotkey(Hotkey::Menu),
        }
    }

    fn type_in(&mut self, character: char) -> Option<Intent> {
        let typed = format!("{}{character}", self.typed).trim_start().to_owned();
        if browse::is_path(&typed) {
            self.retype(String::new());
            return Some(Intent::Library(Request::Browse(typed)));
        } else if typed.len() <= MAX_TYPED && typed != self.typed {
            self.retype(typed);
        }
        None
    }

    fn retype(&mut self, typed: String) {
        (self.typed, self.anchor, self.button) = (typed, Anchor::First, None);
        (self.scroll, self.goal, self.awaits_choice) = (0.0, 0.0, false);
        self.lay_out();
    }

    /// The nearest tile, forwards or backwards, that starts a section or a new initial letter.
    fn next_letter(&self, by: isize) -> usize {
        let group = |tile: usize| {
            let section = self.grid.section_of(tile);
            let initial = self.game_at(tile).and_then(|game| game.order().chars().next());
            (section, initial.filter(|_| section == Some(Section::Games)))
        };
        let is_first = |&tile: &usize| tile == 0 || group(tile) != group(tile - 1);
        let (mut before, mut after) = (0..self.tile, self.tile + 1..self.grid.tiles.len());
        if by < 0 { before.rfind(is_first) } else { after.find(is_first) }.unwrap_or(self.tile)
    }

    /// Makes the grid afresh, with the same game selected, in the same place on the screen.
    fn lay_out(&mut self) {
        let top_of =
            |grid: &Grid, tile| grid.rows.get(grid.row_of(tile)).map_or(0.0, |row| row.top);
        let earlier = top_of(&self.grid, self.tile);
        self.grid = Grid::new(&self.library, &self.typed, self.view.width);
        self.targets.retain(|(_, target)| !matches!(target, Target::Tile(_)));
        let path = |tile| self.game_at(tile).map(Game::path);
        let found = (0..self.grid.tiles.len()).find(|&tile| match &self.anchor {
            Anchor::First => true,
            Anchor::Within(folder) => {
                let is_within = path(tile).is_some_and(|it| it.starts_with(folder));
                is_within && self.grid.section_of(tile) == Some(Section::Games)
            }
            Anchor::Game(section, file) => {
                path(tile) == Some(file) && self.grid.section_of(tile) == *section
            }
            Anchor::Other(other) => self.grid.tiles[tile] == *other,
        });
        self.tile = found.unwrap_or(self.tile).min(self.grid.tiles.len().saturating_sub(1));
        match (&self.anchor, found) {
            (Anchor::Within(_), Some(tile)) => {
                self.select(tile);
                self.scroll_to(top_of(&self.grid, tile) - HEADING);
            }
            (Anchor::Game(..) | Anchor::Other(_), Some(tile)) if self.goal > 0.0 => {
                let shift = top_of(&self.grid, tile) - earlier;
                self.scroll += shift;
                self.scroll_to(self.goal + shift);
            }
            _ => self.scroll_to(self.goal),
        }
    }

    /// Selects a tile and brings it into view, with a glimpse of what lies beyond.
    fn select(&mut self, tile: usize) {
        self.point_to(tile);
        if let Some(row) = self.grid.rows.get(self.grid.row_of(self.tile)) {
            let bottom = row.top + self.grid.row_height() + HEADING;
            self.scroll_to(self.goal.max(bottom - self.view.height).min(row.top - HEADING));
        }
    }

    fn point_to(&mut self, tile: usize) {
        (self.tile, self.button) = (tile.min(self.grid.tiles.len().saturating_sub(1)), None);
        self.anchor = match (self.game(), self.grid.tiles.get(self.tile)) {
            (Some(game), _) => Anchor::Game(self.grid.section_of(self.tile), game.path().into()),
            (None, Some(&other)) => Anchor::Other(other),
            (None, None) => Anchor::First,
        };
    }

    fn farthest(&self) -> f32 {
        (self.grid.height + grid::PADDING - self.view.height).max(0.0)
    }

    fn scroll_to(&mut self, goal: f32) {
        self.goal = goal.clamp(0.0, self.farthest());
    }
}

fn ask(dialogue: Dialogue) -> Intent {
    Intent::Library(Request::Ask(Place::Library(dialogue)))
}

fn files_of(game: &Game) -> Intent {
    ask(Dialogue::Files(game.clone().into()))
}
