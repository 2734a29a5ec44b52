//! `orangery debug`: commands as they are typed, and the file again when it is rebuilt.

mod completion;
mod editor;
mod piped;
mod terminal;
mod watch;

use std::{
    io::{self, IsTerminal, Write},
    ops::ControlFlow,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::Result;
use editor::{Editor, Event};
pub use watch::Watch;

use super::{complain, interrupt, print, print_notices_with, run::Script};
use crate::{
    clock::Moment,
    command::{self, Command, debug::DebugCommand},
    debugger::registers,
    emulator::Emulator,
    machine::Register,
};

const ABBREVIATIONS: [(&str, &str); 8] = [
    ("b", "break"),
    ("c", "continue"),
    ("d", "disassemble"),
    ("m", "memory"),
    ("n", "next"),
    ("p", "print"),
    ("q", "quit"),
    ("s", "step"),
];

/// What is done to a file when it has been opened, and again when it has been rebuilt.
pub struct Setup {
    pub symbols: Vec<PathBuf>,
    pub scripts: Vec<Script>,
    pub watch: Option<Watch>,
    pub prompt: Option<Prompt>,
}

pub struct Prompt {
    /// Where the lines that were typed are kept.
    pub history: Option<PathBuf>,
}

/// What a session asks of the window that runs the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Nothing,
    Pause,
    Run,
    Quit,
}

/// Who runs the machine after a `continue`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Runner {
    /// Flat out, and the prompt comes back when it stops.
    Session,
    /// In real time, and the prompt is there meanwhile.
    #[cfg(feature = "desktop")]
    Window,
}

pub struct Session {
    setup: Setup,
    runner: Runner,
    has_begun: bool,
    editor: Option<Editor>,
    /// What an empty line does again.
    last_stepping: Option<String>,
    /// The machine as it was last shown.
    shown: (Moment, Vec<Register>),
}

/// The symbol file that an assembler left beside the program.
pub fn symbols_beside(file: &Path) -> Option<PathBuf> {
    let beside = ["sym", "symbols", "SYM"].map(|extension| file.with_extension(extension));
    beside.into_iter().find(|it| it.is_file())
}

/// The prompt, with no window.
pub fn run(emulator: &mut Emulator, setup: Setup) -> Result<()> {
    let mut session = Session::new(setup, Runner::Session);
    while session.poll(emulator, watch::INTERVAL) != Request::Quit {}
    let closed = emulator.close();
    show_notices(emulator);
    closed
}

impl Session {
    pub fn new(setup: Setup, runner: Runner) -> Self {
        Self {
            setup,
            runner,
            has_begun: false,
            editor: None,
            last_stepping: None,
            shown: Default::default(),
        }
    }

    /// Reads the symbols and runs the scripts. A failure is reported, and the session goes on.
    fn prepare(&mut self, emulator: &mut Emulator) -> Request {
        for file in &self.setup.symbols {
            if let Err(error) = emulator.load_symbols(file) {
                complain(&format!("{error:#}"));
            }
        }
        show_notices(emulator);
        for script in &self.setup.scripts {
            match script.run(emulator) {
                Ok(flow) if flow.is_break() => return Request::Quit,
                Ok(_) => {}
                Err(error) => {
                    complain(&format!("{error:#}"));
                    break;
                }
            }
        }
        if show_hit(emulator) { Request::Pause } else { Request::Nothing }
    }

    fn begin(&mut self, emulator: &mut Emulator) -> Request {
        let request = supervised(emulator, |emulator| self.prepare(emulator));
        let Some(Prompt { history }) =
            self.setup.prompt.take().filter(|_| request != Request::Quit)
        else {
            return request;
        };
        if io::stdin().is_terminal() {
            let name = emulator.machine().profile().name;
            say(&format!(
                "{name}, paused. `continue` runs it, Ctrl-C stops it, `help` lists the commands."
            ));
        }
        say(&self.position(emulator));
        self.editor.insert(Editor::start(history)).ask(emulator);
        Request::Pause
    }

    /// Deals with whatever has happened, waiting up to `timeout` for a line.
    pub fn poll(&mut self, emulator: &mut Emulator, timeout: Duration) -> Request {
        if !std::mem::replace(&mut self.has_begun, true) {
            return self.begin(emulator);
        }
        if interrupt::is_terminating() {
            return Request::Quit;
        }
        if let Some(hit) = emulator.debugger_mut().last_hit.take() {
            let position = self.position(emulator);
            self.print_above_prompt(&format!("{hit}\n{position}"));
            return Request::Pause;
        }
        if self.setup.watch.as_mut().is_some_and(Watch::is_due) {
            return self.reload(emulator);
        }
        let event = match &mut self.editor {
            Some(editor) => editor.next(timeout),
            None => {
                std::thread::sleep(timeout);
                None
            }
        };
        let request = match event {
            // At a terminal's prompt, Ctrl-C is a key and not a signal.
            None => return if interrupt::take() { Request::Quit } else { Request::Nothing },
            Some(Event::End) if self.setup.watch.is_some() && !io::stdin().is_terminal() => {
                self.editor = None;
                return Request::Nothing;
            }
            Some(Event::End) => return Request::Quit,
            Some(Event::Interrupt) => {
                self.show_any_move(emulator);
                Request::Pause
            }
            Some(Event::Line(line)) => supervised(emulator, |it| self.carry_out(it, &line)),
        };
        if let Some(editor) = self.editor.as_mut().filter(|_| request != Request::Quit) {
            // A press that came too late to stop the command must not end the session.
            interrupt::take();
            editor.ask(emulator);
        }
        request
    }

    fn carry_out(&mut self, emulator: &mut Emulator, line: &str) -> Request {
        let repeats = line.trim().is_empty() && io::stdin().is_terminal();
        let line = self.last_stepping.take().filter(|_| repeats).unwrap_or_else(|| line.into());
        let (began, mut request) = (emulator.machine().now(), Request::Nothing);
        for statement in command::split(&line) {
            match self.execute(emulator, statement) {
                Ok(Request::Nothing) => {}
                Ok(Request::Quit) => return Request::Quit,
                Ok(latest) => request = latest,
                Err(error) => {
                    complain(&format!("{error:#}"));
                    break;
                }
            }
        }
        if request == Request::Pause {
            self.last_stepping = Some(line);
        }
        if emulator.debugger_mut().last_hit.take().is_some() && request != Request::Run {
            request = Request::Pause;
        }
        if emulator.machine().now() != began {
            self.show_any_move(emulator);
        }
        request
    }

    fn execute(&mut self, emulator: &mut Emulator, statement: &str) -> Result<Request> {
        use DebugCommand::{Back, BackTo, Continue, Next, Out, Step};
        let (verb, rest) = statement.split_once(char::is_whitespace).unwrap_or((statement, ""));
        let long = ABBREVIATIONS.iter().find(|(short, _)| short.eq_ignore_ascii_case(verb));
        let command: Command = format!("{} {rest}", long.map_or(verb, |it| it.1)).parse()?;
        let request = match command {
            Command::Quit => return Ok(Request::Quit),
            Command::Debug(Continue { max_frames: None }) if self.runner != Runner::Session => {
                return Ok(Request::Run);
            }
            Command::Debug(Step(_) | Next | Out | Back(_) | BackTo(_) | Continue { .. }) => {
                Request::Pause
            }
            Command::Until { .. } | Command::Frames(_) | Command::Rewind(_) => Request::Pause,
            _ => Request::Nothing,
        };
        let reply = emulator.execute(&command);
        show_notices(emulator);
        print(&reply?)?;
        Ok(request)
    }

    /// The scripts run as they did the first time, without the breakpoints set since.
    fn reload(&mut self, emulator: &mut Emulator) -> Request {
        self.editor.iter().for_each(Editor::clear_line);
        if let Err(error) = emulator.reopen() {
            self.print_above_prompt(&format!("orangery: {error:#}"));
            return Request::Nothing;
        }
        let debugger = emulator.debugger_mut();
        let earlier = std::mem::take(&mut debugger.points);
        if !self.setup.symbols.is_empty() {
            debugger.symbols = Default::default();
        }
        let request = supervised(emulator, |emulator| self.prepare(emulator));
        emulator.bring_back_points(earlier);
        self.shown = Default::default();
        if self.editor.is_some() {
            let position = self.position(emulator);
            self.print_above_prompt(&position);
        }
        request
    }

    fn show_any_move(&mut self, emulator: &Emulator) {
        if emulator.machine().now() != self.shown.0 {
            say(&self.position(emulator));
        }
    }

    /// The registers that have changed since it was last shown, and the next instruction.
    fn position(&mut self, emulator: &Emulator) -> String {
        let machine = emulator.machine();
        let (_, before) = std::mem::replace(&mut self.shown, (machine.now(), machine.registers()));
        let changes = Some(registers::changes(&before, machine)).filter(|it| !it.is_empty());
        let listing = emulator.view().listing(machine.pc().into(), 1);
        changes
            .map(|it| format!("  {it}"))
            .into_iter()
            .chain(listing)
            .collect::<Vec<_>>()
            .join("\n")
    }

    /// Says something without spoiling what is being typed.
    fn print_above_prompt(&mut self, text: &str) {
        match &mut self.editor {
            Some(editor) => editor.print_above_prompt(text),
            None => say(text),
        }
    }
}

/// Commands show their progress and obey Ctrl-C. The frames that a window runs between them don't.
fn supervised(emulator: &mut Emulator, work: impl FnOnce(&mut Emulator) -> Request) -> Request {
    interrupt::supervise(emulator);
    let request = work(emulator);
    emulator.set_monitor(Box::new(|_| ControlFlow::Continue(())));
    request
}

fn show_hit(emulator: &mut Emulator) -> bool {
    let hit = emulator.debugger_mut().last_hit.take();
    if let Some(hit) = hit.as_ref().filter(|hit| hit.point.is_some()) {
        say(&hit.to_string());
    }
    hit.is_some()
}

fn show_notices(emulator: &mut Emulator) {
    print_notices_with(emulator, say);
}

/// Only results go to standard output.
fn say(text: &str) {
    _ = writeln!(io::stderr(), "{text}");
}
