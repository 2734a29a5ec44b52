//! The emulator without a window: scripts, and the tools that only read and write files.

pub mod convert;
mod gdb;
pub mod info;
pub mod interrupt;
mod progress;
pub mod prompt;
pub mod roms;
pub mod run;

use std::{
    io::{self, Write},
    ops::ControlFlow,
};

use anyhow::{Context, Result};

use crate::{
    command::{self, Command},
    emulator::{Emulator, NoticeKind},
    media::text::printable,
};

/// Carries out a line's commands and prints what they say. Breaks at `quit`.
pub fn run_line(emulator: &mut Emulator, line: &str) -> Result<ControlFlow<()>> {
    for statement in command::split(line) {
        let command: Command = statement.parse()?;
        if command == Command::Quit {
            return Ok(ControlFlow::Break(()));
        }
        run_command(emulator, &command).map_err(|error| match command {
            // Their own messages would not say which command of a script it was.
            Command::Until { .. } => error.context(printable(statement)),
            _ => error,
        })?;
    }
    Ok(ControlFlow::Continue(()))
}

pub fn run_command(emulator: &mut Emulator, command: &Command) -> Result<()> {
    let reply = emulator.execute(command);
    print_notices(emulator);
    print(&reply?)
}

/// Warnings go to standard error, and confirmations to the log.
pub fn print_notices(emulator: &mut Emulator) {
    print_notices_with(emulator, |text| log::info!("{text}"));
}

fn print_notices_with(emulator: &mut Emulator, confirm: fn(&str)) {
    progress::clear();
    for notice in emulator.take_notices() {
        match notice.kind {
            NoticeKind::Warning => complain(&notice.text),
            NoticeKind::Confirmation => confirm(&notice.text),
        }
    }
}

/// One line on standard error.
pub fn complain(text: &str) {
    // There is nowhere left to report a failure of standard error.
    _ = writeln!(io::stderr(), "orangery: {}", printable(text));
}

/// Prints results. A reader that has stopped reading is no failure.
pub fn print(lines: &[String]) -> Result<()> {
    let text: String = lines.iter().flat_map(|line| [line, "\n"]).collect();
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("standard output"),
    }
}
