//! From a source to a game: which part of it, and by which way.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::{
    battery::Battery,
    game::{Arrival, Game, Opened},
    kept::KeptDisk,
    options::Options,
    program::{self, Booting, Launch, Wanted},
    recording,
    setup::{Occasion, Setup},
    sides,
    source::{Source, pick, read_state},
};
use crate::{
    machine::{Action, Machine},
    media::{Medium, text},
    state::State,
    store::Identity,
    system::{Content, Found, Model, System},
    systems,
};

/// Long enough for any ROM to finish clearing the screen.
const FRAMES_TO_START_UP: u32 = 150;

/// How far a file has got towards being played.
pub enum Opening {
    Ready(Game),
    /// It holds several programs, and the user is to choose. The machine has not run.
    Choosing(Game),
    Booting(Booting),
}

impl Opening {
    pub fn game(&self) -> &Game {
        let (Self::Ready(game) | Self::Choosing(game) | Self::Booting(Booting { game, .. })) = self;
        game
    }

    pub fn game_mut(&mut self) -> &mut Game {
        let (Self::Ready(game) | Self::Choosing(game) | Self::Booting(Booting { game, .. })) = self;
        game
    }
}

pub struct Opener<'a> {
    setup: Setup<'a>,
}

impl<'a> Opener<'a> {
    pub fn new(options: &'a Options, occasion: Occasion<'a>) -> Result<Self> {
        Ok(Self { setup: Setup::new(options, occasion)? })
    }

    pub fn bare_machine(&self) -> Result<Game> {
        let model = self.setup.bare_model();
        let mut warnings = Vec::new();
        let machine = self.switch_on(model, &mut warnings)?;
        let game = Identity::new(model.name(), model.spelling().as_bytes());
        Ok(Game { warnings, ..Game::new(machine, game, Arrival::InMemory) })
    }

    fn switch_on(&self, model: Model, warnings: &mut Vec<String>) -> Result<Box<dyn Machine>> {
        let mut machine = self.setup.build(model, &self.setup.rom_images(model)?)?;
        warnings.extend(Battery(self.setup.options.data()).restore(&mut *machine));
        Ok(machine)
    }

    /// `name` is one of the file's parts or programs. `arguments` are for a program.
    pub fn open(
        &self,
        source: &Source,
        name: Option<&str>,
        arguments: &[String],
    ) -> Result<Opening> {
        let (part, program) = select(source, name);
        let open = || {
            if let Some(opening) = self.launch(source, Wanted { part, program, arguments })? {
                return Ok(opening);
            }
            // It was no program's name, so it may yet be a piece of a part's name.
            let part = program.map_or(Ok(part), |name| pick(&source.names(), name))?;
            self.open_part(source, part, name.is_some(), arguments).map(Opening::Ready)
        };
        open().with_context(|| source.name())
    }

    /// Starts the program that has this path in one part of the file.
    pub fn open_program(
        &self,
        source: &Source,
        part: usize,
        path: &str,
        arguments: &[String],
    ) -> Result<Opening> {
        let wanted = Wanted { part, program: Some(path), arguments };
        let opening = (part < source.found.len()).then(|| self.launch(source, wanted)).transpose();
        opening
            .and_then(|it| it.flatten().context("the file has changed"))
            .with_context(|| source.name())
    }

    /// `bytes` are those of `file`.
    pub fn restore(&self, file: &Path, bytes: &[u8]) -> Result<Game> {
        let Setup { options, occasion, .. } = self.setup;
        let State { summary, capture } = read_state(&*options.store, file, bytes)?;
        let model: Model = summary.model.parse()?;
        if let Some(asked) = options.model.filter(|_| occasion.is_first()) {
            ensure!(asked == model, "a state of the {}, not the {}", model.name(), asked.name());
        }
        let mut machine = model.restore(&capture, &summary.picture)?;
        if occasion.is_first() {
            self.setup.set_switches(&mut *machine)?;
        }
        let game = Game::new(machine, Identity::default(), Arrival::Restored);
        Ok(Game { session: summary.session()?, ..game })
    }

    fn launch(&self, source: &Source, wanted: Wanted) -> Result<Option<Opening>> {
        let part = wanted.part;
        let mut opening = match program::launch(&self.setup, source, wanted)? {
            Some(Launch::Choosing(game)) => Opening::Choosing(game),
            Some(Launch::Booting(booting)) => Opening::Booting(booting),
            None => return Ok(None),
        };
        opening.game_mut().opened.sides = sides::of(source, part);
        Ok(Some(opening))
    }

    fn open_part(
        &self,
        source: &Source,
        part: usize,
        was_named: bool,
        arguments: &[String],
    ) -> Result<Game> {
        let found = &recording::completed(source, part, self.setup.occasion)?;
        let mut game = match (&found.content, found.system) {
            (Content::Rom(rom), _) => {
                program::start_rom(&self.setup, (source, part), rom, arguments)?
            }
            _ if !arguments.is_empty() => bail!("only a program takes arguments, and this is none"),
            (Content::Medium(medium), Some(system)) => {
                self.start(found, source.identity(part), system, medium)?
            }
            (Content::BareMachine, Some(system)) => {
                let mut warnings = Vec::new();
                let identity = source.identity(part);
                let (model, _) = self.setup.fit_for(system, found, &identity, &mut warnings)?;
                let machine = self.switch_on(model, &mut warnings)?;
                Game { warnings, ..Game::new(machine, identity, Arrival::InMemory) }
            }
            (Content::State(bytes), _) => self.restore(source.origin.path(), bytes)?,
            (Content::Pokes(_), _) => bail!("a POK file holds only cheats; give it with --pok"),
            _ => {
                let launchers = systems::ALL.iter().filter_map(|system| system.launcher());
                bail!("there is no {} in it", text::joined(launchers.map(|it| it.noun()), "or"))
            }
        };
        game.warnings.extend(source.warnings(part));
        let choices = Some(source.names()).filter(|names| names.len() > 1).unwrap_or_default();
        let sides = sides::of(source, part);
        let is_loose_tape =
            source.own_part.is_some() && matches!(found.medium(), Some(Medium::Tape(_)));
        let is_one_game = self.setup.options.is_interactive && sides.len() == choices.len();
        if !choices.is_empty() && !was_named && !is_loose_tape && !is_one_game {
            game.warnings.push(format!(
                "{}: opened {}, the first of {}; the menu or `choose` changes it",
                source.name(),
                choices[0],
                choices.len()
            ));
        }
        game.trainers.clone_from(&found.pokes);
        match source.cheats_beside() {
            Ok(trainers) => game.trainers.extend(trainers),
            Err(error) => game.warnings.push(format!("{error:#}")),
        }
        game.opened = Opened {
            origin: Some(source.origin.clone()),
            is_save: source.is_save(),
            chosen: (!choices.is_empty()).then_some(part),
            choices,
            sides,
            model_is_guess: game.opened.model_is_guess,
            ..Opened::default()
        };
        Ok(game)
    }

    /// Gives a medium to a machine that suits it, and starts what is on it.
    fn start(
        &self,
        found: &Found,
        identity: Identity,
        system: &dyn System,
        medium: &Medium,
    ) -> Result<Game> {
        let (setup, mut warnings) = (&self.setup, Vec::new());
        let (model, fit) = setup.fit_for(system, found, &identity, &mut warnings)?;
        let mut machine = match (setup.occasion, medium) {
            // The tape stays in the deck, for a game that loads more later.
            (Occasion::Later { running }, Medium::Snapshot(_))
                if running.profile().model == model.spelling() =>
            {
                running.fork()
            }
            _ => self.switch_on(model, &mut warnings)?,
        };
        setup.set_fitted_switches(&mut *machine, &fit)?;
        let is_tape = matches!(medium, Medium::Tape(_));
        let arrival = if is_tape { Arrival::Loading } else { Arrival::InMemory };
        let mut game = Game { warnings, ..Game::new(machine, identity.clone(), arrival) };
        game.opened.model_is_guess = !fit.is_final;
        let Some(drive) = model.profile.drive_for(medium) else {
            return load(&mut *game.machine, medium).map(|()| game);
        };
        let kept =
            KeptDisk::of(&setup.options.data(), system, &identity).filter(|_| medium.is_disk());
        let medium =
            kept.map_or(medium.clone(), |kept| kept.or_original(medium, &mut game.warnings));
        game.session.disks.extend(medium.is_disk().then_some((drive, identity)));
        game.machine.apply(&Action::Insert(drive, medium))?;
        if !setup.options.no_autoload {
            game.machine.apply(&Action::Autoload)?;
        }
        Ok(game)
    }
}

/// The part of the file that `name` means, and `name` again if it may be a program's within that.
fn select<'a>(source: &Source, name: Option<&'a str>) -> (usize, Option<&'a str>) {
    let Some(name) = name else { return (source.own_part.unwrap_or(0), None) };
    let part = match &source.found[..] {
        // A program may well be named like the folder or the archive that it is in.
        [only] => (only.medium().is_some() && only.name.eq_ignore_ascii_case(name)).then_some(0),
        _ => pick(&source.names(), name).ok(),
    };
    let files = || source.found.iter().position(|it| matches!(it.content, Content::Files(_)));
    part.map_or_else(|| (files().unwrap_or(0), Some(name)), |part| (part, None))
}

/// For a medium that goes in no drive.
fn load(machine: &mut dyn Machine, medium: &Medium) -> Result<()> {
    let is_screen = matches!(medium, Medium::Screen(_));
    machine.run_frames(if is_screen { FRAMES_TO_START_UP } else { 0 });
    machine.apply(&Action::Load(medium.clone()))?;
    machine.run_frames(is_screen.into());
    Ok(())
}
