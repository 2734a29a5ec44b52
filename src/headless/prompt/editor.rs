//! Line editing, on a thread of its own, so that the machine need not wait for the keyboard.

use std::{
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
    sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel},
    thread,
    time::Duration,
};

use rustyline::{
    CompletionType, Config, ExternalPrinter, error::ReadlineError, history::FileHistory,
};

use super::{completion::Completion, say, terminal::Mode};
use crate::{emulator::Emulator, headless::interrupt, store};

const PROMPT: &str = "(orangery) ";
const MAX_HISTORY_LINES: usize = 1000;

type Readline = rustyline::Editor<Completion, FileHistory>;

pub enum Event {
    Line(String),
    Interrupt,
    End,
}

pub struct Editor {
    /// Each request is for one line, and carries the labels to complete.
    requests: Sender<Vec<String>>,
    events: Receiver<Event>,
    /// Only at a terminal.
    printer: Option<Box<dyn ExternalPrinter + Send>>,
    /// As it was before the first line was read.
    mode: Option<Mode>,
    is_reading: bool,
}

impl Editor {
    pub fn start(history: Option<PathBuf>) -> Self {
        let ((requests, asked), (answers, events)) = (channel(), channel());
        let mode = Mode::current();
        let mut readline = readline().inspect_err(|error| say(&format!("orangery: {error}"))).ok();
        let printer = readline.as_mut().and_then(|it| it.create_external_printer().ok());
        let history = history.filter(|_| io::stdin().is_terminal());
        if let Some(readline) = readline {
            thread::spawn(move || serve(readline, history.as_deref(), &asked, &answers));
        }
        Self {
            requests,
            events,
            printer: printer.map(|it| Box::new(it) as _),
            mode,
            is_reading: false,
        }
    }

    /// Shows the prompt.
    pub fn ask(&mut self, emulator: &Emulator) {
        let labels = emulator.view().symbols.all().map(|(name, _)| name.to_owned());
        self.is_reading = self.requests.send(labels.collect()).is_ok();
    }

    pub fn next(&mut self, timeout: Duration) -> Option<Event> {
        let event = match self.events.recv_timeout(timeout) {
            Ok(event) => event,
            Err(RecvTimeoutError::Timeout) => return None,
            Err(RecvTimeoutError::Disconnected) => Event::End,
        };
        self.is_reading = false;
        Some(event)
    }

    /// Makes way for other output. [`print_above_prompt`](Self::print_above_prompt) brings the line
    /// back.
    pub fn clear_line(&self) {
        if self.printer.is_some() {
            _ = io::stdout().write_all(b"\r\x1B[K").and_then(|()| io::stdout().flush());
        }
    }

    pub fn print_above_prompt(&mut self, text: &str) {
        if self.printer.as_mut().is_none_or(|printer| printer.print(format!("{text}\n")).is_err()) {
            say(text);
        }
    }
}

impl Drop for Editor {
    /// The terminal is in raw mode until the line is ended, and must not be left so.
    fn drop(&mut self) {
        if !self.is_reading || !io::stdin().is_terminal() {
            return;
        }
        if let Some(mode) = &self.mode {
            mode.restore();
        } else if !interrupt::is_terminating() {
            self.print_above_prompt("The session has ended: press Enter.");
            _ = self.events.recv();
        }
    }
}

fn readline() -> rustyline::Result<Readline> {
    let config = Config::builder()
        .completion_type(CompletionType::List)
        .auto_add_history(true)
        .max_history_size(MAX_HISTORY_LINES)?;
    Readline::with_config(config.build())
}

fn serve(
    mut readline: Readline,
    history: Option<&Path>,
    asked: &Receiver<Vec<String>>,
    answers: &Sender<Event>,
) {
    if !io::stdin().is_terminal() {
        let mut lines = super::piped::Lines::new(io::stdin());
        for _ in asked {
            _ = answers.send(lines.next().map_or(Event::End, Event::Line));
        }
        return;
    }
    // The prompt works as well without its history, so no failure with that is reported.
    if let Some(file) = history {
        _ = store::usual().make_folder_for(file);
        _ = readline.load_history(file);
    }
    for labels in asked {
        readline.set_helper(Some(Completion::new(labels)));
        let event = match readline.readline(PROMPT) {
            Ok(line) => Event::Line(line),
            Err(ReadlineError::Interrupted) => Event::Interrupt,
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                say("orangery: that line is not UTF-8");
                Event::Interrupt
            }
            Err(_) => Event::End,
        };
        if let Some(file) = history {
            _ = readline.append_history(file);
        }
        _ = answers.send(event);
    }
}
