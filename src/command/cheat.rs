//! The commands for cheats and training aids.

use std::path::PathBuf;

use super::{Command, Location, SyntaxError, Verb, Words, pokes};
use crate::{
    cheats::{Cheat, Clue},
    games::willy::{
        BuiltIn,
        reach::{Destination, Way},
        world::Spot,
    },
};

#[derive(Clone, Debug, PartialEq)]
pub enum CheatCommand {
    List,
    /// Prints whether the game has had help that disqualifies.
    Status,
    /// `values` are for a cheat that asks for some.
    Switch {
        name: String,
        position: Position,
        values: Vec<u8>,
    },
    /// One of the player's own, to be kept with the game.
    Add(Cheat),
    Remove(String),
    UndoDeath,
    Aid {
        aid: Aid,
        position: Position,
    },
    /// Prints what the aids that are on would draw.
    ShowAids,
    Rooms,
    Practice {
        room: u8,
        /// The column and row of the cell that is pointed at.
        at: Option<(u8, u8)>,
    },
    /// Prints the commands that take Willy there.
    Route(Destination),
    /// By so many moves of the game.
    Advance(u64),
    Finder(FinderCommand),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    On,
    Off,
    Toggle,
}

impl Position {
    /// Whether a switch that `is_on` will be on afterwards.
    pub fn turns_on(self, is_on: bool) -> bool {
        self == Self::On || self == Self::Toggle && !is_on
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aid {
    Grid,
    Room,
    Arc,
    Reach,
    Cells,
    Paths,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FinderCommand {
    Start,
    Narrow(Clue),
    List,
    /// Makes a cheat for this counter, or for the likeliest candidate, and switches it on.
    Trace(Option<Location>),
    Save {
        file: PathBuf,
        name: Option<String>,
    },
}

const POSITIONS: &[(&str, Position)] =
    &[("on", Position::On), ("off", Position::Off), ("toggle", Position::Toggle)];
const AIDS: &[(&str, Aid)] = &[
    ("grid", Aid::Grid),
    ("room", Aid::Room),
    ("arc", Aid::Arc),
    ("reach", Aid::Reach),
    ("cells", Aid::Cells),
    ("paths", Aid::Paths),
];
const CLUES: &[(&str, Clue)] =
    &[("down", Clue::Down), ("up", Clue::Up), ("same", Clue::Same), ("changed", Clue::Changed)];

pub const VERBS: &[Verb] = &[
    Verb {
        name: "cheat",
        usage: "cheat list|status|NAME on [VALUE]...|NAME off|NAME toggle",
        about: "List the cheats, or switch one",
        parse: |words| cheat(words).map(Command::Cheat),
    },
    Verb {
        name: "add-cheat",
        usage: "add-cheat [NAME] ADDRESS,VALUE...",
        about: "Switch on POKEs as a magazine prints them, and keep them with the game",
        parse: |words| Ok(Command::Cheat(CheatCommand::Add(pokes::parse(words.rest())?))),
    },
    Verb {
        name: "remove-cheat",
        usage: "remove-cheat NAME",
        about: "Remove a cheat that was added or found",
        parse: |words| {
            let first = words.word("the cheat's name")?;
            let name = [first].into_iter().chain(std::iter::from_fn(|| words.optional_word()));
            Ok(Command::Cheat(CheatCommand::Remove(name.collect::<Vec<_>>().join(" "))))
        },
    },
    Verb {
        name: "skip-codes",
        usage: "skip-codes",
        about: "Pass Jet Set Willy's colour code",
        parse: |_| {
            let name = BuiltIn::SkipCodes.name().to_owned();
            let switch = CheatCommand::Switch { name, position: Position::On, values: Vec::new() };
            Ok(Command::Cheat(switch))
        },
    },
    Verb {
        name: "undo-death",
        usage: "undo-death",
        about: "Go back to a safe moment before the last life was lost",
        parse: |_| Ok(Command::Cheat(CheatCommand::UndoDeath)),
    },
    Verb {
        name: "aid",
        usage: "aid grid|room|arc|reach|cells|paths on|off|toggle, or aid show",
        about: "Draw a training aid over a Willy game, or print what the aids show",
        parse: |words| {
            if words.keyword("show") {
                return Ok(Command::Cheat(CheatCommand::ShowAids));
            }
            let aid = words
                .one_of(AIDS)
                .ok_or(SyntaxError::new("grid, room, arc, reach, cells or paths is missing"))?;
            Ok(Command::Cheat(CheatCommand::Aid { aid, position: position(words)? }))
        },
    },
    Verb {
        name: "rooms",
        usage: "rooms",
        about: "List the rooms of a Willy game",
        parse: |_| Ok(Command::Cheat(CheatCommand::Rooms)),
    },
    Verb {
        name: "practice",
        usage: "practice ROOM [COLUMN ROW]",
        about: "Start Willy in the room with this number, somewhere safe or at this cell",
        parse: |words| {
            let room = words.number("the room")?;
            let at = words.optional(cell)?.map(|spot| (spot.column, spot.row));
            Ok(Command::Cheat(CheatCommand::Practice { room, at }))
        },
    },
    Verb {
        name: "route",
        usage: "route COLUMN ROW|left|right|up|down|portal",
        about: "Print a script that takes Willy to an item, a cell or an exit, ignoring guardians",
        parse: |words| {
            let exit = Way::ALL.into_iter().find(|way| words.keyword(way.name()));
            let destination = match exit {
                Some(way) => Destination::Exit(way),
                None => Destination::Cell(cell(words)?),
            };
            Ok(Command::Cheat(CheatCommand::Route(destination)))
        },
    },
    Verb {
        name: "advance",
        usage: "advance [N]",
        about: "Run one move of a Willy game, or N",
        parse: |words| {
            let moves = words.optional_number("the number of moves")?.unwrap_or(1);
            Ok(Command::Cheat(CheatCommand::Advance(moves)))
        },
    },
    Verb {
        name: "finder",
        usage: "finder start|down|up|same|changed|is N|list|trace [ADDR]|save FILE [NAME]",
        about: "Find a game's lives counter, and make a cheat for it",
        parse: |words| finder(words).map(CheatCommand::Finder).map(Command::Cheat),
    },
];

fn cell(words: &mut Words) -> Result<Spot, SyntaxError> {
    let spot = Spot { column: words.number("the column")?, row: words.number("the row")? };
    let outside = SyntaxError::new("a room has the columns 0 to 31 and the rows 0 to 15");
    spot.has_room_for(1).then_some(spot).ok_or(outside)
}

fn position(words: &mut Words) -> Result<Position, SyntaxError> {
    words.one_of(POSITIONS).ok_or(SyntaxError::new("on or off is missing"))
}

/// A name of several words needs no quotes unless one of them is `on`, `off` or `toggle`.
fn cheat(words: &mut Words) -> Result<CheatCommand, SyntaxError> {
    let mut name = words.word("the cheat's name")?;
    if name.eq_ignore_ascii_case("list") && words.is_empty() {
        return Ok(CheatCommand::List);
    }
    if name.eq_ignore_ascii_case("status") && words.is_empty() {
        return Ok(CheatCommand::Status);
    }
    while !words.is_empty() && words.clone().one_of(POSITIONS).is_none() {
        name = format!("{name} {}", words.word("the cheat's name")?);
    }
    let position = position(words)?;
    let mut values = Vec::new();
    while position != Position::Off && !words.is_empty() {
        values.push(words.number("a value")?);
    }
    Ok(CheatCommand::Switch { name, position, values })
}

fn finder(words: &mut Words) -> Result<FinderCommand, SyntaxError> {
    Ok(if let Some(clue) = words.one_of(CLUES) {
        FinderCommand::Narrow(clue)
    } else if words.keyword("is") {
        FinderCommand::Narrow(Clue::Is(words.number("the count")?))
    } else if words.keyword("start") {
        FinderCommand::Start
    } else if words.keyword("list") {
        FinderCommand::List
    } else if words.keyword("trace") {
        FinderCommand::Trace(words.optional(Words::location)?)
    } else if words.keyword("save") {
        let file = words.path()?;
        let name = words.optional(|words| words.word("the cheat's name"))?;
        FinderCommand::Save { file, name }
    } else {
        return Err(SyntaxError::new("what the finder should do is missing"));
    })
}
