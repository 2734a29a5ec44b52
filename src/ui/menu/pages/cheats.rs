//! Cheats and the cheat finder.

use super::{Context, Page, Place, Row, go};
use crate::{
    cheats::{CheatState, Clue},
    command::{
        Command,
        cheat::{CheatCommand, FinderCommand, Position},
    },
    emulator::CheatEntry,
    ui::{Intent, capitalised, menu::page::Control},
};

pub fn run(command: CheatCommand) -> Intent {
    Intent::Run(Command::Cheat(command))
}

fn switch(name: &str, position: Position, values: Vec<u8>) -> Intent {
    run(CheatCommand::Switch { name: name.to_owned(), position, values })
}

pub fn list(context: Context) -> Page {
    let mut rows: Vec<Row> = context.emulator.cheat_list().iter().map(cheat_row).collect();
    if rows.is_empty() {
        rows.push(Row::text("None are known for this program. Open a POK file, or find your own."));
    }
    rows.push(go("⚲", "Find a cheat", Place::Finder));
    Page::new("Cheats", "Switching one off puts everything back as it was", rows)
}

fn cheat_row(cheat: &CheatEntry) -> Row {
    let on = cheat.state != CheatState::Off;
    let intent = match (on, cheat.asks) {
        (true, _) => switch(&cheat.name, Position::Off, Vec::new()),
        (false, 0) => switch(&cheat.name, Position::On, Vec::new()),
        (false, asks) => Values::ask(Some(cheat.name.clone()), asks),
    };
    let is_a_command_word = !cheat.name.contains(|it: char| it == ' ' || it.is_uppercase());
    let label = if is_a_command_word {
        capitalised(&cheat.name.replace('-', " "))
    } else {
        cheat.name.clone()
    };
    Row::toggle(label, on, intent).detail(match cheat.state {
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
            Row::text("3.  Come back and say what became of the number."),
            Row::text("4.  When few places are left, find what lowers it."),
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
    if let Some(found) = status.found {
        let save =
            |file| Command::Cheat(CheatCommand::Finder(FinderCommand::Save { file, name: None }));
        rows.push(
            Row::button("♥", "Keep it as a POK file", Intent::Capture(save, "pok")).detail(found),
        );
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
