//! The commands for mapping and editing the rooms of a Willy game.

use std::path::PathBuf;

use super::{Command, SyntaxError, Verb, Words};

#[derive(Clone, Debug, PartialEq)]
pub enum WorkshopCommand {
    Map(PathBuf),
    /// Draws one room as it looks after `moves` moves of the game.
    Draw {
        room: u8,
        file: PathBuf,
        moves: u16,
    },
    Export {
        room: u8,
        file: PathBuf,
    },
    Import {
        room: u8,
        file: PathBuf,
    },
    /// Puts a room back as it is in the game's file.
    Restore(u8),
    Undo,
    Redo,
    /// Lists what differs from the game's file.
    Edits,
}

pub(super) const VERBS: &[Verb] = &[
    Verb {
        name: "map",
        usage: "map FILE.png",
        about: "Draw all the rooms of a Willy game",
        parse: |words| words.path().map(WorkshopCommand::Map).map(Command::Workshop),
    },
    Verb {
        name: "room",
        usage: "room export|import N FILE, room draw N FILE.png [MOVES], room restore N, room undo|redo|edits",
        about: "Write a Willy game's room as text or a picture, change it, or take a change back",
        parse: |words| room(words).map(Command::Workshop),
    },
];

fn room(words: &mut Words) -> Result<WorkshopCommand, SyntaxError> {
    let verb = words.word("what to do")?.to_ascii_lowercase();
    let mut room = || words.number("the room's number");
    Ok(match &*verb {
        "export" => WorkshopCommand::Export { room: room()?, file: words.path()? },
        "import" => WorkshopCommand::Import { room: room()?, file: words.path()? },
        "draw" => WorkshopCommand::Draw {
            room: room()?,
            file: words.path()?,
            moves: words.optional_number("the number of moves")?.unwrap_or(0),
        },
        "restore" => WorkshopCommand::Restore(room()?),
        "undo" => WorkshopCommand::Undo,
        "redo" => WorkshopCommand::Redo,
        "edits" => WorkshopCommand::Edits,
        _ => return Err(SyntaxError::new(format!("{verb:?} is not expected"))),
    })
}
