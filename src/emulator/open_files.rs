//! Refusing to write a command's output over a file that the game was opened from.

use anyhow::{Result, ensure};

use crate::{
    command::{Command, DiskCommand, TapeCommand, debug::DebugCommand, workshop::WorkshopCommand},
    open::{Opened, Options, Origin},
    store,
};

/// A state or a snapshot may be saved over the one that was opened.
pub fn guard(command: &Command, options: &Options, opened: &Opened) -> Result<()> {
    let (Command::Save(output)
    | Command::Screenshot(output)
    | Command::Record(output)
    | Command::StopRecording(Some(output))
    | Command::Dump { file: output, .. }
    | Command::Disk(DiskCommand::Save { file: output, .. })
    | Command::Workshop(
        WorkshopCommand::Map(output)
        | WorkshopCommand::Draw { file: output, .. }
        | WorkshopCommand::Export { file: output, .. },
    )
    | Command::Tape(TapeCommand::Save(output))
    | Command::Debug(DebugCommand::Trace(output))) = command
    else {
        return Ok(());
    };
    let game = match &opened.origin {
        Some(Origin::Path(path)) if !(opened.is_save && matches!(command, Command::Save(_))) => {
            Some(path)
        }
        _ => None,
    };
    let others =
        options.roms.iter().chain(&options.cheats.pok_files).chain(&options.program.system);
    let is_input = game
        .into_iter()
        .chain(opened.inserted.values())
        .chain(others)
        .chain(&options.program.added)
        .any(|input| options.store.is_same_file(input, output));
    ensure!(!is_input, "{}: this file is open, so it is not written over", store::name(output));
    Ok(())
}
