//! Changing to another game: opening, loading, and choosing among an archive's parts.

use std::{
    mem,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};

use super::{
    CheatOptions, Emulator, Options, Reply, Session,
    opening::{Arrival, Game, Opener, Source, pick},
    program::Pending,
    saving::Undo,
};
use crate::{
    files,
    launch::amiga::Watch,
    machine::{Action, Machine},
    media::{Content, Medium, pok},
    rewind::{History, Timeline},
};

/// The file that the running game came from.
#[derive(Clone, Debug, Default)]
pub(super) struct Opened {
    pub path: Option<PathBuf>,
    pub choices: Vec<String>,
    pub chosen: Option<usize>,
    /// Set when the choices are the Amiga programs in this part of the file.
    pub programs_of: Option<usize>,
    /// What was asked for while there was no program to apply it to.
    pub cheats_for_choice: CheatOptions,
    pub watch: Option<Watch>,
}

impl Emulator {
    /// With no file, a bare machine.
    pub fn open(file: Option<&Path>, options: Options) -> Result<Self> {
        let opener = Opener { options: &options, present: None };
        let mut game = match file {
            Some(file) => opener.open(&Source::read(file)?, options.start.as_deref())?,
            None => opener.bare_machine()?,
        };
        let cheats = options.cheats.clone();
        let mut pending = None;
        if game.launch.is_some() && options.is_watched {
            let idle = Game::new(game.machine.fork(), Default::default(), Arrival::InMemory);
            pending = Some(Pending { game: mem::replace(&mut game, idle), cheats: cheats.clone() });
        }
        game.finish_boot()?;
        let Game { machine, session, opened, arrival, trainers, warnings, .. } = game;
        let mut emulator = Self {
            history: History::new(&*machine),
            session: Timeline::new(machine.now(), session),
            machine,
            standpoints: Vec::new(),
            options,
            opened,
            pending,
            undo: None,
            saved_snapshots: Default::default(),
            kept_disks: Default::default(),
            recordings: Default::default(),
            debugger: Default::default(),
            trace_file: None,
            training: Default::default(),
            notices: Vec::new(),
            monitor: None,
        };
        emulator.note_disks_as_kept();
        warnings.into_iter().for_each(|warning| emulator.notify(warning));
        if emulator.pending.is_none() {
            emulator.set_up_cheats(trainers, arrival, &cheats)?;
        }
        Ok(emulator)
    }

    pub fn path(&self) -> Option<&Path> {
        self.opened.path.as_deref()
    }

    /// The tapes, disks or programs that the open file holds, if there are several.
    pub fn choices(&self) -> &[String] {
        &self.opened.choices
    }

    pub fn chosen(&self) -> Option<usize> {
        self.opened.chosen
    }

    /// Whether nothing runs until one of the choices is made.
    pub fn needs_choice(&self) -> bool {
        self.chosen().is_none() && !self.choices().is_empty() && self.pending.is_none()
    }

    /// If not, an idle machine stands in while a program is chosen or its system boots.
    pub fn has_started(&self) -> bool {
        !self.needs_choice() && self.pending.is_none()
    }

    /// A screen or a POK file is added to the running game; anything else replaces it.
    pub(super) fn load(&mut self, file: &Path) -> Result<()> {
        let source = Source::read(file)?;
        match &source.found[0].content {
            Content::Pokes(trainers) => self.offer_cheats(trainers.clone()),
            Content::Medium(medium @ Medium::Screen(_)) => {
                let insert = Action::Insert { medium: medium.clone(), drive: 0 };
                self.apply(insert).with_context(|| files::name(file))?;
            }
            _ => {
                self.keep_disks()?;
                let mut game = self.opener().open(&source, None)?;
                if let Some(session) = self.session_of_snapshot(&game.session.game) {
                    (game.session, game.arrival) = (session, Arrival::Restored);
                }
                let pok_files = self.options.cheats.pok_files.clone();
                self.change_to(game, &CheatOptions { pok_files, ..CheatOptions::default() })?;
            }
        }
        self.confirm(format!("Loaded {}", files::name(file)));
        Ok(())
    }

    /// Opens the same file again as the command line asked, after it has been rebuilt.
    pub fn reopen(&mut self) -> Result<()> {
        self.keep_disks()?;
        let file = self.path().context("no file is open")?.to_owned();
        let game = self.opener().open(&Source::read(&file)?, self.options.start.as_deref())?;
        self.change_to(game, &self.options.cheats.clone())?;
        self.confirm(format!("Reloaded {}", files::name(&file)));
        Ok(())
    }

    pub(super) fn load_slot(&mut self, file: &Path) -> Result<()> {
        let game = self.opener().restore(&files::read(file)?).with_context(|| files::name(file))?;
        self.change_to(game, &CheatOptions::default())
    }

    /// On a bare machine, the model also holds for what is loaded later.
    pub(super) fn change_model(&mut self, model: &str) -> Result<()> {
        self.keep_disks()?;
        let options = Options { model: Some(model.parse()?), ..self.options.clone() };
        let opener = Opener { options: &options, present: Some(self.machine()) };
        let part = self.chosen().map(|index| self.choices()[index].as_str());
        let mut game = self.path().map(|it| opener.open(&Source::read(it)?, part)).transpose()?;
        game = game.filter(|game| game.machine.profile().model.eq_ignore_ascii_case(model));
        let game = game.map_or_else(|| opener.bare_machine(), Ok)?;
        if self.path().is_none() {
            self.options.model = options.model;
        }
        self.change_to(game, &CheatOptions::default())?;
        self.confirm(self.machine_name());
        Ok(())
    }

    pub(super) fn list_choices(&self) -> Reply {
        let line = |(index, name)| {
            let mark = if self.chosen() == Some(index) { '>' } else { ' ' };
            format!("{mark}{:>3}  {name}", index + 1)
        };
        self.choices().iter().enumerate().map(line).collect()
    }

    /// Changes the tape or disk under the running program; anything else is started.
    pub(super) fn choose(&mut self, choice: &str) -> Result<()> {
        if self.opened.programs_of.is_some() {
            return self.start(choice);
        }
        let (source, index) = self.find_choice(choice)?;
        match source.found[index].content {
            Content::Medium(Medium::Tape(_) | Medium::Disk(_)) => {
                self.insert(&source, index, 0)?;
                self.opened.chosen = Some(index);
                Ok(())
            }
            _ => self.start(choice),
        }
    }

    pub(super) fn start(&mut self, choice: &str) -> Result<()> {
        if let Some(index) = self.opened.programs_of {
            return self.start_program(index, choice);
        }
        self.keep_disks()?;
        let (source, index) = self.find_choice(choice)?;
        let game = self.opener().open(&source, Some(&source.found[index].name))?;
        self.change_to(game, &CheatOptions::default())
    }

    fn find_choice(&self, choice: &str) -> Result<(Source, usize)> {
        ensure!(!self.choices().is_empty(), "the open file holds nothing else to choose");
        let source = Source::read(self.path().context("no file is open")?)?;
        let index = pick(&source.names(), choice)?;
        Ok((source, index))
    }

    fn opener(&self) -> Opener<'_> {
        Opener { options: &self.options, present: Some(self.machine()) }
    }

    pub(super) fn change_to(&mut self, mut game: Game, cheats: &CheatOptions) -> Result<()> {
        if game.launch.is_some() && self.options.is_watched {
            self.pending = Some(Pending { game, cheats: cheats.clone() });
            return Ok(());
        }
        game.finish_boot()?;
        let Game { machine, session, mut opened, arrival, trainers, warnings, .. } = game;
        if arrival == Arrival::Restored && session.game == self.session.present().game {
            opened = self.opened.clone();
        }
        self.take_on(machine, session, opened)?;
        warnings.into_iter().for_each(|warning| self.notify(warning));
        if arrival == Arrival::Restored {
            return Ok(());
        }
        self.set_up_cheats(trainers, arrival, cheats)
    }

    /// Puts another machine in the place of the running one, which `undo` can bring back.
    pub(super) fn take_on(
        &mut self,
        machine: Box<dyn Machine>,
        session: Session,
        opened: Opened,
    ) -> Result<()> {
        self.keep_disks()?;
        if session.game != self.session.present().game {
            self.training = Default::default();
        }
        self.history = History::new(&*machine);
        self.pending = None;
        self.standpoints.clear();
        let session = mem::replace(&mut self.session, Timeline::new(machine.now(), session));
        self.undo = Some(Undo::Load {
            machine: mem::replace(&mut self.machine, machine),
            session: Box::new(session.present().clone()),
            opened: mem::replace(&mut self.opened, opened),
        });
        self.note_disks_as_kept();
        self.record_new_machine()
    }

    fn set_up_cheats(
        &mut self,
        mut trainers: Vec<pok::Trainer>,
        arrival: Arrival,
        wanted: &CheatOptions,
    ) -> Result<()> {
        if self.needs_choice() {
            self.opened.cheats_for_choice = wanted.clone();
            return Ok(());
        }
        for file in wanted.pok_files.iter().rev() {
            trainers.splice(..0, files::read_cheats(file)?);
        }
        if !trainers.is_empty() {
            self.offer_cheats(trainers);
        }
        self.prepare_cheats(wanted, arrival == Arrival::Loading)
    }
}
