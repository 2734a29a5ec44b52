//! Cheats and the cheat finder.

use super::{Context, Page, Place, Row, go};
use crate::{
    cheats::{Cheat, CheatState, Clue},
    command::{
        Command,
        cheat::{CheatCommand, FinderCommand, Position},
        pokes,
    },
    emulator::CheatEntry,
    ui::{
        Intent, capitalised,
        menu::page::{Control, Field},
        settings::Hotkey,
    },
};

const POKES_IN_A_ROW: usize = 3;
/// The rows for typing and finding a cheat go above a longer list, or they would be out of sight.
const SHORT_LIST: usize = 8;

pub fn run(command: CheatCommand) -> Intent {
    Intent::Run(Command::Cheat(command))
}

fn switch(name: &str, position: Position, values: Vec<u8>) -> Intent {
    run(CheatCommand::Switch { name: name.to_owned(), position, values })
}

/// What has been typed on the page of cheats: words to search for, or a POKE.
#[derive(Clone, Debug, Default)]
pub struct Typed {
    text: String,
    /// The player has asked to type a POKE.
    is_poke: bool,
}

impl Typed {
    /// `None` is Backspace.
    pub fn after_typing(&self, character: Option<char>) -> Option<Place> {
        let mut typed = self.clone();
        match character {
            Some(' ') if typed.text.is_empty() => return None,
            Some(character) => typed.text.push(character),
            None => _ = typed.text.pop()?,
        }
        Some(Place::Cheats(typed))
    }

    pub fn page(&self, context: Context) -> Page {
        let (mut page, hint) = match self.is_poke {
            true => (self.poke_page(), "POKE 35899,0"),
            false => (self.list(context), "Search, or type a POKE"),
        };
        page.search = Some(Field { text: self.text.clone(), hint });
        page
    }

    fn list(&self, context: Context) -> Page {
        let cheats = context.emulator.cheat_list();
        let words = self.text.to_lowercase();
        let matches = |cheat: &&CheatEntry| {
            let text = format!("{} {}", cheat.title, cheat.listing).to_lowercase();
            words.split_whitespace().all(|word| text.contains(word))
        };
        let row = |cheat| cheat_row(cheat, context);
        let mut rows: Vec<Row> = cheats.iter().filter(matches).map(row).collect();
        match pokes::parse(&self.text) {
            Ok(cheat) => rows.push(add_row(cheat)),
            Err(_) if !rows.is_empty() => {}
            Err(_) if self.text.is_empty() => rows.push(Row::text("None are known for this game.")),
            Err(error) if self.text.contains(|it: char| it.is_ascii_digit()) => {
                rows.push(Row::text(capitalised(&error.to_string())));
            }
            Err(_) => rows.push(Row::text("No cheat has those words in its name.")),
        }
        let mut start = 0;
        if self.text.is_empty() {
            let box_for_poke = Place::Cheats(Self { text: String::new(), is_poke: true });
            let own =
                [go("✎", "Type a POKE", box_for_poke), go("⚲", "Find a cheat", Place::Finder)];
            let at = if rows.len() > SHORT_LIST { 0 } else { rows.len() };
            start = if at == 0 { own.len() } else { 0 };
            rows.splice(at..at, own);
        }
        let subtitle = match cheats.iter().filter(|cheat| cheat.state != CheatState::Off).count() {
            0 if cheats.is_empty() => "Type a POKE, or find a cheat".to_owned(),
            0 => "None is on".to_owned(),
            1 => "One is on".to_owned(),
            count => format!("{count} are on"),
        };
        Page { start, ..Page::new("Cheats", subtitle, rows) }
    }

    fn poke_page(&self) -> Page {
        let rows = match pokes::parse(&self.text) {
            Ok(cheat) => {
                [add_row(cheat.clone())].into_iter().chain(whole(&cheat.listing())).collect()
            }
            Err(_) if self.text.is_empty() => vec![
                Row::text("Type it as the magazine prints it, such as:"),
                Row::text("35899,0"),
                Row::text("POKE 35899,0: POKE 36477,1"),
                Row::text("Infinite lives POKE 35899,0"),
            ],
            Err(error) => vec![Row::text(capitalised(&error.to_string()))],
        };
        Page::new("Type a POKE", "It is kept with this game", rows)
    }
}

fn add_row(cheat: Cheat) -> Row {
    let (label, listing) = (format!("Add “{}”", cheat.name), cheat.listing());
    let command = Command::Cheat(CheatCommand::Add(cheat));
    Row::button("+", label, Intent::Play(command)).about(listing)
}

/// A listing over as many rows as it needs.
fn whole(listing: &str) -> Vec<Row> {
    let statements: Vec<_> = listing.split(": ").collect();
    statements.chunks(POKES_IN_A_ROW).map(|some| Row::text(some.join(": "))).collect()
}

fn cheat_row(cheat: &CheatEntry, context: Context) -> Row {
    let on = cheat.state != CheatState::Off;
    let intent = match (on, cheat.asks) {
        (true, _) => switch(&cheat.name, Position::Off, Vec::new()),
        (false, 0) => switch(&cheat.name, Position::On, Vec::new()),
        (false, asks) => Values::ask(Some(cheat.name.clone()), asks),
    };
    let removal = cheat.is_own.then(|| run(CheatCommand::Remove(cheat.name.clone())));
    let row = Row { removal, ..Row::toggle(&cheat.title, on, intent) };
    let key = context.keymap().label(Hotkey::InfiniteLives).filter(|_| cheat.is_on_key);
    row.key(key).about(&cheat.listing).detail(match cheat.state {
        CheatState::On if cheat.is_misfit => "⚠ May be for another edition",
        CheatState::Waiting => "Once it has loaded",
        CheatState::Off if cheat.asks > 0 => "Asks for a value",
        _ => "",
    })
}

pub fn finder(context: Context) -> Page {
    let step = |sign, label, command| Row::button(sign, label, run(CheatCommand::Finder(command)));
    let Some(status) = context.emulator.finder() else {
        let rows = vec![
            Row::text("1.  While the game is being played, start here."),
            Row::text("2.  Go back to the game, and lose a life."),
            Row::text("3.  Come back and say how the number of lives changed."),
            Row::text("4.  When few places are left, find the code that lowers it."),
            Row::button(
                "▶",
                "Start",
                Intent::Play(Command::Cheat(CheatCommand::Finder(FinderCommand::Start))),
            ),
        ];
        return Page::new("Find a cheat", "Narrows down where a game counts its lives", rows);
    };
    let mut rows = vec![
        step("⬇", "It went down", FinderCommand::Narrow(Clue::Down)),
        step("=", "It is the same", FinderCommand::Narrow(Clue::Same)),
        step("⬆", "It went up", FinderCommand::Narrow(Clue::Up)),
        step("≠", "It changed", FinderCommand::Narrow(Clue::Changed)),
        Row::button("#", "It is a number that I can see…", Values::ask(None, 1)),
        step("⚲", "Find what lowers it, and stop that", FinderCommand::Trace(None)),
    ];
    let mut cheats = context.emulator.cheat_list().into_iter();
    if let Some(found) = cheats.find(|cheat| Some(&cheat.name) == status.found.as_ref()) {
        let save =
            |file| Command::Cheat(CheatCommand::Finder(FinderCommand::Save { file, name: None }));
        let mut rows = vec![cheat_row(&found, context).about("Play on, and see whether it works.")];
        rows.extend(whole(&found.listing));
        rows.extend([
            Row::button("♥", "Copy it to a POK file", Intent::Capture(save, "pok")),
            step("⟳", "Look for another", FinderCommand::Start),
        ]);
        return Page::new("Found a cheat", "It is kept with this game", rows);
    }
    rows.push(step("⟳", "Start again", FinderCommand::Start));
    if status.count <= status.first.len() && status.count > 0 {
        let place = |(address, value): &_| Row::text(format!("{address} holds {value}"));
        rows.extend(status.first.iter().map(place));
    }
    let left = crate::media::text::counted(status.count, "place");
    Page::new("Find a cheat", format!("{left} could hold the number"), rows)
}

/// Bytes that are being asked for.
#[derive(Clone, Debug)]
pub struct Values {
    /// The cheat that wants them, or else the finder.
    cheat: Option<String>,
    values: Vec<u8>,
}

impl Values {
    fn ask(cheat: Option<String>, count: usize) -> Intent {
        Intent::Go(Place::Values(Self { cheat, values: vec![0; count] }))
    }

    fn with(&self, index: usize, value: u8) -> Self {
        let mut changed = self.clone();
        changed.values[index] = value;
        changed
    }

    pub fn after_typing(&self, character: Option<char>, row: usize) -> Option<Self> {
        let old = *self.values.get(row)?;
        let Some(character) = character else { return Some(self.with(row, old / 10)) };
        let digit = character.to_digit(10)? as u8;
        Some(
            self.with(
                row,
                old.checked_mul(10).and_then(|it| it.checked_add(digit)).unwrap_or(digit),
            ),
        )
    }

    pub fn page(&self) -> Page {
        let (title, done) = match &self.cheat {
            Some(name) => (name.as_str(), switch(name, Position::On, self.values.clone())),
            None => (
                "What is the number now?",
                run(CheatCommand::Finder(FinderCommand::Narrow(Clue::Is(self.values[0])))),
            ),
        };
        let row = |(index, &value): (usize, &u8)| {
            let to = |value| Intent::Go(Place::Values(self.with(index, value)));
            let (less, more) = (to(value.wrapping_sub(1)), to(value.wrapping_add(1)));
            let is_last = index + 1 == self.values.len();
            let control =
                Control::Stepper { less, more, enter: is_last.then(|| done.clone()), bar: None };
            let label = if self.values.len() == 1 {
                "Value".into()
            } else {
                format!("Value {}", index + 1)
            };
            Row::new(label, control).detail(value.to_string())
        };
        let mut rows: Vec<Row> = self.values.iter().enumerate().map(row).collect();
        rows.push(Row::button("✓", "Done", done));
        Page::new(title, "Type a number from 0 to 255, or step to it", rows)
    }
}
