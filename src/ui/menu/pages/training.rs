//! Slow motion, the training aids and the practice menu.

use super::{Context, Page, Place, Row, cheats::run, go};
use crate::{
    command::{
        Command,
        cheat::{Aid, CheatCommand, Position},
    },
    ui::{Intent, capitalised, settings::Hotkey},
};

pub fn page(context: Context) -> Page {
    let emulator = context.emulator;
    let speed = match context.slowness {
        1 => "Off".to_owned(),
        slowness => format!("1/{slowness} speed"),
    };
    let slower = Intent::Hotkey(Hotkey::SlowMotion);
    let game = emulator.game();
    let advance = if game.is_some() { "Advance one move" } else { "Advance one frame" };
    let mut rows = vec![
        Row::button("◔", "Slow motion", slower)
            .detail(speed)
            .key(context.keymap().label(Hotkey::SlowMotion)),
        context.hotkey_row("▸", advance, Hotkey::FrameAdvance),
    ];
    let Some(game) = game else {
        rows.push(Row::text(
            "The other aids are for Manic Miner, Jet Set Willy and games like them.",
        ));
        return Page::new("Training", "Take your time", rows);
    };
    let aid = |label, aid| {
        let toggle = run(CheatCommand::Aid { aid, position: Position::Toggle });
        Row::toggle(label, emulator.aid_is_on(aid), toggle)
    };
    rows.extend([
        context.hotkey_row("↺", "Undo the last death", Hotkey::UndoDeath),
        go("⚑", "Practise a room", Place::Rooms)
            .about("By the Trainer's rules this disqualifies a game, and its saves remember that."),
        context.hotkey_row("▦", "The map of all the rooms", Hotkey::Map),
        context.hotkey_row("✎", "Edit this room", Hotkey::Edit),
        Row::heading("Drawn over the picture"),
        aid("Where Willy can get to", Aid::Reach).about(
            "The game's own code tries every walk and jump from where he stands, guardians aside.",
        ),
        aid("Cell types", Aid::Cells)
            .about("The game goes by colours alone, so a cell may not be what it looks like."),
        aid("Guardians' paths", Aid::Paths),
        aid("Chequered grid", Aid::Grid),
        aid("The room's number", Aid::Room),
        aid("The arc of the next jump", Aid::Arc),
    ]);
    Page::new("Training", format!("This game runs on the {} engine", game.engine), rows)
}

pub fn rooms(context: Context) -> Page {
    let mut page = Page::new("Practise a room", "Start in any of them", Vec::new());
    match context.emulator.rooms() {
        Ok(rooms) => {
            page.rows.extend(rooms.into_iter().map(|room| {
                let start = Intent::Play(Command::Cheat(CheatCommand::Practice {
                    room: room.number,
                    at: None,
                }));
                let name = if room.name.is_empty() { "No name".to_owned() } else { room.name };
                Row::button("", name, start).detail(room.number.to_string())
            }));
        }
        Err(error) => page.rows.push(Row::text(capitalised(&format!("{error:#}")))),
    }
    page
}
