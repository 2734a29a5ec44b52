//! The menu: where the player is in it, and how keys, mouse and gamepad move them about.

mod draw;
mod page;
mod pages;
mod rows;

pub use pages::{
    Context, Dialogue, Folder, Place, Purpose, Question, Section, describe_steering, last_part,
    starting_point, when,
};

use self::page::{Layout, Page, Part};
use super::{Intent, Point, paint::Area};
use crate::{
    input::Key,
    ui::settings::{Button, HostKey},
};

/// What the player does, whatever they do it with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// By this many lines.
    Down(isize),
    Left,
    Right,
    Choose,
    Save,
    Remove,
    Back,
    NextSection(isize),
    Type(char),
    Erase,
    Hover(Point),
    Click(Point),
    Scroll(isize),
}

impl Move {
    pub fn of_key(key: HostKey, character: Option<char>) -> Option<Self> {
        const FAR: isize = 1 << 24;
        Some(match key {
            HostKey::Shared(Key::Up) => Self::Down(-1),
            HostKey::Shared(Key::Down) => Self::Down(1),
            HostKey::Shared(Key::Left) => Self::Left,
            HostKey::Shared(Key::Right) => Self::Right,
            HostKey::Shared(Key::Enter | Key::Keypad('\n')) => Self::Choose,
            HostKey::Shared(Key::Escape) => Self::Back,
            HostKey::Shared(Key::Tab) => Self::NextSection(1),
            HostKey::Shared(Key::Backspace) => Self::Erase,
            HostKey::Shared(Key::Delete) => Self::Remove,
            HostKey::Shared(Key::PageUp) => Self::Down(-10),
            HostKey::Shared(Key::PageDown) => Self::Down(10),
            HostKey::Shared(Key::Home) => Self::Down(-FAR),
            HostKey::Shared(Key::End) => Self::Down(FAR),
            _ => Self::Type(character?),
        })
    }

    pub fn of_button(button: Button) -> Option<Self> {
        Some(match button {
            Button::Up => Self::Down(-1),
            Button::Down => Self::Down(1),
            Button::Left => Self::Left,
            Button::Right => Self::Right,
            Button::South => Self::Choose,
            Button::East => Self::Back,
            Button::West => Self::Save,
            Button::LeftShoulder => Self::NextSection(-1),
            Button::RightShoulder => Self::NextSection(1),
            Button::LeftTrigger => Self::Down(-10),
            Button::RightTrigger => Self::Down(10),
            Button::North => Self::Remove,
            Button::Select | Button::Start => return None,
        })
    }
}

/// Something that can be clicked on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Target {
    Outside,
    Nothing,
    Back,
    Section(Section),
    Row(usize, Part),
}

/// Where going back from the first page leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Exit {
    Sidebar,
    Game,
}

pub struct Menu {
    place: Place,
    /// The pages that led here, each with its selected row.
    trail: Vec<(Place, usize)>,
    page: Page,
    /// `None` while the sidebar has the keys.
    selected: Option<usize>,
    exit: Exit,
    /// The first line of rows on show.
    first_line: usize,
    /// Whether the selected row is to be brought into view.
    follow: bool,
    /// What can be clicked on, from the back to the front, as last drawn.
    targets: Vec<(Area, Target)>,
    /// Whether the window had no room for the sidebar, when last drawn.
    is_narrow: bool,
    /// Hints name the gamepad's buttons while it is in use.
    pub by_gamepad: bool,
}

impl Menu {
    pub fn new(context: Context) -> Self {
        Self { selected: None, exit: Exit::Sidebar, ..Self::at(Section::Game.into(), context) }
    }

    /// Straight to one page, from which going back is back to the game.
    pub fn at(place: Place, context: Context) -> Self {
        let mut menu = Self {
            page: place.page(context),
            place,
            trail: Vec::new(),
            selected: None,
            exit: Exit::Game,
            first_line: 0,
            follow: true,
            targets: Vec::new(),
            is_narrow: false,
            by_gamepad: false,
        };
        menu.select(menu.page.start, 1);
        menu
    }

    /// The section that the sidebar marks. A page outside them all is a dialogue with no sidebar.
    pub fn section(&self) -> Option<Section> {
        match self.trail.first().map_or(&self.place, |(place, _)| place) {
            Place::Section(section) => Some(*section),
            _ => None,
        }
    }

    /// Shows what has changed in the emulator.
    pub fn refresh(&mut self, context: Context) {
        self.page = self.place.page(context);
        if let Some(row) = self.selected {
            self.select(row, 1);
        }
    }

    /// What the page is asking, if it waits for a key to be pressed.
    pub fn question(&self) -> Option<Question> {
        if let Place::Question(question) = self.place { Some(question) } else { None }
    }

    /// A page of the same kind takes the present one's place; any other goes on top of it.
    pub fn go(&mut self, place: Place, context: Context) {
        let keeps_row = matches!((&self.place, &place), (Place::Values(_), Place::Values(_)));
        let from = std::mem::replace(&mut self.place, place);
        if std::mem::discriminant(&from) != std::mem::discriminant(&self.place) {
            self.trail.push((from, self.selected.unwrap_or(0)));
        }
        self.page = self.place.page(context);
        self.first_line = 0;
        self.select(self.selected.filter(|_| keeps_row).unwrap_or(self.page.start), 1);
    }

    /// Leaves a page that was only there to ask something.
    pub fn answered(&mut self, context: Context) {
        if matches!(self.place, Place::Values(_) | Place::Question(_)) {
            self.back(context);
        }
    }

    pub fn make(&mut self, the_move: Move, context: Context) -> Option<Intent> {
        let columns = self.page.layout.columns(self.is_narrow);
        match (the_move, self.selected) {
            (Move::Back, _) => return self.back(context),
            (Move::Click(point), _) => return self.click(point, context),
            (Move::Hover(point), _) => {
                if let Target::Row(row, _) = self.target_at(point) {
                    self.selected = Some(row);
                }
            }
            (Move::Scroll(lines), _) => {
                self.first_line = self.first_line.saturating_add_signed(lines)
            }
            (Move::NextSection(by), _) | (Move::Down(by), None) => {
                self.step_section(by.signum(), context)
            }
            (Move::Choose | Move::Right, None) => self.select(self.page.start, 1),
            (Move::Type(character), None) if self.page.search.is_some() => {
                return self.typed(Some(character), self.page.start, context);
            }
            (_, None) => {}
            (Move::Down(lines), Some(row)) => self.step_lines(row, lines),
            (Move::Left, Some(row)) if row % columns > 0 => self.select(row - 1, -1),
            (Move::Right, Some(row)) if columns > 1 => self.select(row + 1, 1),
            (Move::Left, Some(row)) => match self.intent(row, Part::Less) {
                None if self.section().is_some() => self.leave(context),
                less => return less,
            },
            (Move::Right, Some(row)) => return self.intent(row, Part::More),
            (Move::Choose, Some(row)) => return self.intent(row, Part::Whole),
            (Move::Save, Some(row)) => return self.intent(row, Part::Save),
            (Move::Remove, Some(row)) => return self.intent(row, Part::Remove),
            (Move::Type(character), Some(row)) => return self.typed(Some(character), row, context),
            (Move::Erase, Some(row)) => return self.typed(None, row, context),
        }
        None
    }

    /// `None` is Backspace.
    fn typed(&mut self, character: Option<char>, row: usize, context: Context) -> Option<Intent> {
        if let Some(place) = self.place.after_typing(character, row) {
            return Some(Intent::Go(place));
        }
        match (character, self.page.layout) {
            (None, _) => return self.back(context),
            (Some(' '), _) => return self.intent(row, Part::Whole),
            (Some('s' | 'S'), Layout::Cards) => return self.intent(row, Part::Save),
            (Some(digit @ '1'..='9'), Layout::Cards) => {
                self.select(digit as usize - '1' as usize, 1)
            }
            (Some(initial), _) => {
                let rows = &self.page.rows;
                let starts = |&at: &usize| {
                    let label = rows[at].label.to_lowercase();
                    rows[at].is_selectable() && label.starts_with(initial.to_ascii_lowercase())
                };
                let found = (1..=rows.len()).map(|by| (row + by) % rows.len()).find(starts)?;
                self.select(found, 1);
            }
        }
        None
    }

    fn intent(&self, row: usize, part: Part) -> Option<Intent> {
        self.page.rows.get(row)?.intent(part).cloned()
    }

    fn target_at(&self, point: Point) -> Target {
        let front = self.targets.iter().rev().find(|(area, _)| area.contains(point));
        front.map_or(Target::Nothing, |&(_, target)| target)
    }

    fn click(&mut self, point: Point, context: Context) -> Option<Intent> {
        match self.target_at(point) {
            Target::Outside if self.section().is_some() => return Some(Intent::Close),
            Target::Outside | Target::Nothing => {}
            Target::Back => return self.back(context),
            Target::Section(section) => self.show_section(section, context),
            Target::Row(row, part) => {
                self.selected = Some(row);
                return self.intent(row, part);
            }
        }
        None
    }

    fn back(&mut self, context: Context) -> Option<Intent> {
        if self.trail.is_empty() && (self.selected.is_none() || self.exit == Exit::Game) {
            return Some(Intent::Close);
        }
        self.leave(context);
        None
    }

    /// To the page before, or to the sidebar.
    fn leave(&mut self, context: Context) {
        match self.trail.pop() {
            Some((place, row)) => {
                (self.place, self.selected, self.first_line) = (place, Some(row), 0);
                self.refresh(context);
            }
            None => (self.selected, self.exit) = (None, Exit::Sidebar),
        }
    }

    fn step_section(&mut self, by: isize, context: Context) {
        let Some(present) = self.section() else { return };
        let sections = context.sections();
        let at = sections.iter().position(|&section| section == present).unwrap_or(0);
        let next = (at as isize + by).rem_euclid(sections.len() as isize);
        self.show_section(sections[next as usize], context);
    }

    fn show_section(&mut self, section: Section, context: Context) {
        self.trail.clear();
        (self.place, self.selected, self.exit) = (section.into(), None, Exit::Sidebar);
        self.first_line = 0;
        self.refresh(context);
    }

    /// One step past an end goes round to the other.
    fn step_lines(&mut self, row: usize, lines: isize) {
        let (rows, columns) = (self.page.rows.len(), self.page.layout.columns(self.is_narrow));
        self.select(row.saturating_add_signed(lines * columns as isize), lines.signum());
        if self.selected == Some(row) && lines.abs() == 1 {
            self.select(if lines > 0 { 0 } else { rows }, lines);
        }
    }

    /// Selects the first row that can be, from `row` on in one direction or else in the other.
    fn select(&mut self, row: usize, direction: isize) {
        let rows = &self.page.rows;
        let row = row.min(rows.len().saturating_sub(1));
        let usable = |at: &usize| rows.get(*at).is_some_and(page::Row::is_selectable);
        let (after, before) = ((row..rows.len()).find(usable), (0..=row).rfind(usable));
        let row = if direction < 0 { before.or(after) } else { after.or(before) }.unwrap_or(0);
        self.selected = Some(row);
        self.follow = true;
    }
}
