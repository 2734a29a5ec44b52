//! Carrying out `map` and `room`.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use super::editing::{Workshop, no_such_room};
use crate::{
    command::workshop::WorkshopCommand,
    emulator::{
        notices::{Notices, Reply},
        play::Play,
    },
    games::willy::world::{Drawing, Edits, Part, Refusal, Rigour, Room, World, text},
    media::{self, png},
    store::{self, Store},
    video::Frame,
};

/// About twenty times the text of the largest room.
const MAX_TEXT_BYTES: u64 = 1 << 20;

/// The parts of the emulator that these commands need.
pub struct WorkshopCommands<'a> {
    pub workshop: &'a mut Workshop,
    pub play: &'a mut Play,
    pub notices: &'a mut Notices,
    pub store: &'a dyn Store,
}

impl WorkshopCommands<'_> {
    pub fn execute(&mut self, command: &WorkshopCommand) -> Result<Reply> {
        let Self { workshop, play, notices, .. } = self;
        match *command {
            WorkshopCommand::Map(ref file) => {
                check_picture(file)?;
                let map_picture =
                    workshop.world(play)?.map_picture(&workshop.progress(play).collected);
                self.save_picture(file, &map_picture)?;
            }
            WorkshopCommand::Draw { room: number, ref file, moves } => {
                check_picture(file)?;
                let (world, collected) =
                    (workshop.world(play)?, &workshop.progress(play).collected);
                let drawing = Drawing { moves: moves.into(), collected };
                self.save_picture(file, &world.draw(number, room(&world, number)?, &drawing))?;
            }
            WorkshopCommand::Export { room: number, ref file } => {
                let world = workshop.world(play)?;
                self.save(
                    file,
                    text::print_room(world.limits.kind, room(&world, number)?).as_bytes(),
                )?;
            }
            WorkshopCommand::Import { room, ref file } => self.import(room, file)?,
            WorkshopCommand::Restore(number) => {
                workshop.restore(play, notices, number)?;
                notices.confirm(format!("Restored room {number}"));
            }
            WorkshopCommand::Undo => {
                workshop.undo(play, notices).map(|_| notices.confirm("Undid an edit"))?
            }
            WorkshopCommand::Redo => {
                workshop.redo(play, notices).map(|_| notices.confirm("Redid an edit"))?
            }
            WorkshopCommand::Edits => {
                let original = workshop.original(play)?;
                let edited = workshop.edits().applied_to(&original);
                return Ok(describe(&Edits::between(&original, &edited), &original));
            }
        }
        Ok(Reply::new())
    }

    fn import(&mut self, number: u8, file: &Path) -> Result<()> {
        let (name, bytes) = (store::name(file), self.store.read_within(file, |_| MAX_TEXT_BYTES)?);
        let text::Parsed { mut room, engine, lines } =
            text::parse_room(&media::text::decode(&bytes))
                .map_err(|error| anyhow!("{name}: {error}"))?;
        let mut world = self.workshop.world(self.play)?;
        // Another engine's extra bytes would mean something else here.
        if room.extras.is_empty() || engine.is_some_and(|it| it != world.limits.kind.name()) {
            let present = world.rooms.get(&number).cloned();
            room.extras = present.unwrap_or_else(|| world.blank_room(number, &room)).extras;
        }
        world.rooms.insert(number, room);
        let edited = self.workshop.edit(self.play, self.notices, &world, Rigour::Strict);
        let has_changed = edited.map_err(|error| match error.downcast::<Refusal>() {
            Ok(Refusal { part, reason }) => {
                let line = lines.get(&part).unwrap_or(&lines[&Part::Whole]);
                anyhow!("{name}: line {line}: {reason}")
            }
            Err(error) => error,
        })?;
        self.notices.confirm(format!(
            "Room {number} {}",
            if has_changed { "changed" } else { "is as it was" }
        ));
        Ok(())
    }

    fn save_picture(&mut self, file: &Path, picture: &Frame) -> Result<()> {
        self.save(file, &png::encode(picture))
    }

    fn save(&mut self, file: &Path, bytes: &[u8]) -> Result<()> {
        self.store.write(file, bytes)?;
        self.notices.confirm(format!("Saved {}", store::name(file)));
        Ok(())
    }
}

fn check_picture(file: &Path) -> Result<()> {
    ensure!(
        store::extension(file) == "png",
        "{}: a picture's name must end in .png",
        store::name(file)
    );
    Ok(())
}

fn room(world: &World, number: u8) -> Result<&Room> {
    world.rooms.get(&number).with_context(|| no_such_room(number))
}

fn describe(edits: &Edits, original: &World) -> Reply {
    let rooms = edits.rooms.iter().map(|(number, room)| match room {
        Some(room) if original.rooms.contains_key(number) => {
            format!("room {number} is changed: {}", room.name.text())
        }
        Some(room) => format!("room {number} is new: {}", room.name.text()),
        None => format!("room {number} is taken away"),
    });
    let pages = edits.sprites.keys().map(|page| format!("the sprites of page {page} are changed"));
    rooms
        .chain(pages)
        .chain(edits.start.map(|it| format!("the start is in room {}", it.room)))
        .collect()
}
