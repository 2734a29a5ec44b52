//! The library's public API.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use crate::{
    audio::Sample,
    command::{self, Command, Condition, Location, SyntaxError},
    emulator::{self, GaveUp, NoticeKind},
    open::{self, Origin},
    video::Frame,
};

/// A machine with a program in it.
///
/// It never looks at a clock, so the same calls always give the same pictures and samples.
pub struct Emulator(emulator::Emulator);

/// How a machine is set up. The default is that of `orangery run`.
#[derive(Clone, Debug, Default)]
pub struct Options {
    model: Option<String>,
    rest: open::Options,
}

/// What went wrong, as one line for the user.
#[derive(Debug)]
pub struct Error(anyhow::Error);

/// The kinds of [`Error`] that a caller may want to tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file or a command failed.
    Failed,
    /// A command was wrongly written.
    Syntax,
    /// What was waited for did not happen in time.
    GaveUp,
}

impl Options {
    /// As `--model` spells it, such as `128k` or `a500`. Without it, the file decides.
    #[must_use]
    pub fn model(mut self, model: &str) -> Self {
        self.model = Some(model.into());
        self
    }

    /// Adds a ROM file of your own.
    #[must_use]
    pub fn rom(mut self, file: impl Into<PathBuf>) -> Self {
        self.rest.roms.push(file.into());
        self
    }

    /// Sets one of the machine's switches, such as `fast-load` to `off`.
    #[must_use]
    pub fn set(mut self, switch: &str, position: &str) -> Self {
        self.rest.switches.push((switch.into(), position.into()));
        self
    }

    /// Where slots and disk writes are kept. Without it, none are.
    #[must_use]
    pub fn data_dir(mut self, folder: impl Into<PathBuf>) -> Self {
        self.rest.data_folder = Some(folder.into());
        self
    }
}

impl Emulator {
    /// A machine that has just been switched on, with nothing in it.
    pub fn new(options: Options) -> Result<Self, Error> {
        Self::start(None, options)
    }

    /// Opens any file that `orangery` does, or a built-in program such as `demo`.
    /// A tape or disk then loads by itself as frames are run.
    pub fn open(file: impl AsRef<Path>, options: Options) -> Result<Self, Error> {
        Self::start(Some(file.as_ref().into()), options)
    }

    /// As [`open`](Self::open), from the bytes of a file. Its `name` is for messages, and settles
    /// what the content leaves open.
    ///
    /// ```
    /// # use orangery::{Emulator, Options};
    /// let mut game = Emulator::new(Options::default())?;
    /// game.poke(40_000, 7)?;
    /// for extension in ["state", "z80"] {
    ///     let bytes = game.to_bytes(extension)?;
    ///     assert_eq!(Emulator::from_bytes("saved", &bytes, Options::default())?.peek(40_000)?, 7);
    /// }
    /// # Ok::<(), orangery::Error>(())
    /// ```
    pub fn from_bytes(name: &str, bytes: &[u8], options: Options) -> Result<Self, Error> {
        Self::start(Some(Origin::Bytes { name: name.into(), bytes: bytes.into() }), options)
    }

    /// Runs `count` frames, the first of which may be partly run already.
    pub fn run_frames(&mut self, count: u64) -> Result<(), Error> {
        self.act(Command::Frames(count))
    }

    /// Runs until the instruction at `address` is about to execute.
    pub fn run_until_pc(&mut self, address: u32, max_frames: u64) -> Result<(), Error> {
        let condition = Condition::Pc(Location::Address(address.into()));
        self.act(Command::Until { condition, max_frames: Some(max_frames) })
    }

    /// Carries out commands as a script would, and returns what they print.
    ///
    /// ```
    /// # use orangery::{Emulator, Options};
    /// let mut machine = Emulator::new(Options::default())?;
    /// assert_eq!(machine.execute("poke $8000 42; peek 32768")?, "42\n");
    /// # Ok::<(), orangery::Error>(())
    /// ```
    pub fn execute(&mut self, commands: &str) -> Result<String, Error> {
        execute(&mut self.0, commands).map_err(Error)
    }

    /// The byte that the processor would read there now.
    pub fn peek(&self, address: u32) -> Result<u8, Error> {
        self.0.read_byte(address.into()).map_err(Error)
    }

    /// Writes a byte of RAM.
    pub fn poke(&mut self, address: u32, value: u8) -> Result<(), Error> {
        self.act(Command::Poke { start: Location::Address(address.into()), bytes: vec![value] })
    }

    /// A register, by the name that `regs` prints: `PC`, `HL`, `D0`.
    pub fn register(&self, name: &str) -> Option<u32> {
        let registers = self.0.machine().registers();
        registers.iter().find(|it| it.name.eq_ignore_ascii_case(name)).map(|it| it.value)
    }

    /// The picture, as far as the beam has drawn it.
    pub fn frame(&self) -> &Frame {
        self.0.machine().frame()
    }

    /// The sound of the frame that ended last: left and right, at
    /// [`SAMPLE_RATE`](crate::SAMPLE_RATE).
    pub fn samples(&self) -> &[Sample] {
        self.0.machine().samples()
    }

    /// Writes a `.state`, `.sna`, `.z80` or `.szx`, by the file's extension.
    pub fn save(&mut self, file: impl Into<PathBuf>) -> Result<(), Error> {
        self.act(Command::Save(file.into()))
    }

    /// What [`save`](Self::save) would write to a file with this extension, such as `state`.
    pub fn to_bytes(&mut self, extension: &str) -> Result<Vec<u8>, Error> {
        self.0.export(format!("save.{}", extension.trim_start_matches('.')).as_ref()).map_err(Error)
    }

    /// The warnings since the last call, such as that a tape's end is damaged.
    pub fn take_warnings(&mut self) -> Vec<String> {
        let notices = self.0.take_notices().into_iter();
        notices.filter(|it| it.kind == NoticeKind::Warning).map(|it| it.text).collect()
    }

    /// Finishes any recording and disk write. Dropping does the same, but can only log a failure.
    pub fn close(mut self) -> Result<(), Error> {
        self.0.close().map_err(Error)
    }

    fn start(origin: Option<Origin>, Options { model, rest }: Options) -> Result<Self, Error> {
        let open = || {
            let model = model.map(|spelling| spelling.parse()).transpose()?;
            emulator::Emulator::open(origin, open::Options { model, ..rest })
        };
        open().map(Self).map_err(Error)
    }

    fn act(&mut self, command: Command) -> Result<(), Error> {
        self.0.execute(&command).map(drop).map_err(Error)
    }
}

pub(crate) fn execute(emulator: &mut emulator::Emulator, commands: &str) -> anyhow::Result<String> {
    let mut printed = String::new();
    for statement in commands.lines().flat_map(command::split) {
        let command = statement.parse()?;
        if command == Command::Quit {
            break;
        }
        printed.extend(emulator.execute(&command)?.iter().flat_map(|line| [line, "\n"]));
    }
    Ok(printed)
}

impl Drop for Emulator {
    fn drop(&mut self) {
        if let Err(error) = self.0.close() {
            log::error!("{error:#}");
        }
    }
}

impl fmt::Debug for Emulator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Emulator({:?} on {})", self.0.title(), self.0.machine().profile().model)
    }
}

impl Error {
    /// Which kind of error this is.
    pub fn kind(&self) -> ErrorKind {
        ErrorKind::of(&self.0)
    }
}

impl ErrorKind {
    pub(crate) fn of(error: &anyhow::Error) -> Self {
        if error.is::<SyntaxError>() {
            Self::Syntax
        } else if error.is::<GaveUp>() {
            Self::GaveUp
        } else {
            Self::Failed
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#}", self.0)
    }
}

impl std::error::Error for Error {}
