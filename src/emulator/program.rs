//! Opening an Amiga program that needs a system booted for it.

use std::{fs, mem, path::PathBuf, sync::Arc};

use anyhow::{Context, Result, bail, ensure};

use super::{
    CheatOptions, Emulator,
    media::kept_disk,
    open::Opened,
    opening::{Arrival, Game, Opener, Source, pick},
};
use crate::{
    files::{
        self, Identity,
        amiga::{self, BootCache},
        built_in,
    },
    launch::amiga::{Boot, Contents, Floppy, Plan, Request, Step, Watch, settle},
    machine::Machine,
    machines::Model,
    media::{Content, Medium, amigados, disk::Disk},
};

/// How Amiga programs are started.
#[derive(Clone, Debug, Default)]
pub struct ProgramOptions {
    pub arguments: Vec<String>,
    /// Start from the shell even if there is an icon.
    pub from_shell: bool,
    /// The user's own disk or folder, for libraries, commands and fonts.
    pub workbench: Option<PathBuf>,
}

/// A boot under way, for the machine of a [`Game`].
pub(super) struct Launch {
    boot: Boot,
    /// Until the booted machine has been put in it.
    cache: Option<BootCache>,
    name: String,
    has_workbench: bool,
}

/// A game that will take the running one's place when it has booted.
pub(super) struct Pending {
    pub game: Game,
    pub cheats: CheatOptions,
}

/// The files among which a program is, and whose they are.
struct Origin {
    contents: Contents,
    identity: Identity,
    warnings: Vec<String>,
}

impl Opener<'_> {
    /// `None` unless the source, or the part of it that is named, is for the starter to start.
    pub fn open_program(&self, source: &Source, wanted: Option<&str>) -> Result<Option<Game>> {
        let names = source.names();
        let part = match &names[..] {
            [only] => wanted.filter(|it| it.eq_ignore_ascii_case(only)).map(|_| 0),
            _ => wanted.and_then(|wanted| pick(&names, wanted).ok()),
        };
        let is_disk = matches!(source.found[part.unwrap_or(0)].content, Content::Medium(_));
        let start = wanted.filter(|_| part.is_none() || (names.len() == 1 && !is_disk));
        let files = source.found.iter().position(|it| matches!(it.content, Content::Files(_)));
        let index = part.or(start.and(files)).unwrap_or(0);
        let game = self.open_program_in(source, index, start)?;
        let has_arguments = self.present.is_none() && !self.options.program.arguments.is_empty();
        ensure!(game.is_some() || !has_arguments, "only an Amiga program takes arguments");
        Ok(game)
    }

    fn open_program_in(
        &self,
        source: &Source,
        index: usize,
        start: Option<&str>,
    ) -> Result<Option<Game>> {
        let Some(origin) = self.origin(source, index, start.is_some())? else { return Ok(None) };
        if let (Some(model), None) = (self.options.model, self.present) {
            ensure!(model == Model::A500, "an Amiga program does not run on the {}", model.name());
        }
        let programs = origin.contents.programs().into_iter().map(|program| program.path);
        let choices = Some(programs.collect::<Vec<_>>()).filter(|all| all.len() > 1);
        let mut opened = Opened {
            path: Some(source.path.clone()),
            choices: choices.unwrap_or_default(),
            programs_of: Some(index),
            ..Opened::default()
        };
        let game = if start.is_none() && self.options.is_watched && origin.contents.needs_choice() {
            let machine = self.build(&self.roms()?, Model::A500)?;
            Game::new(machine, Identity::new(&origin.identity.title(), b""), Arrival::InMemory)
        } else {
            let (game, path) = self.launch(origin, start)?;
            opened.chosen = opened.choices.iter().position(|it| Some(it) == path.as_ref());
            // A document is none of the programs, and yet the choice has been made.
            opened.choices.retain(|_| opened.chosen.is_some());
            game
        };
        Ok(Some(Game { opened, ..game }))
    }

    fn origin(&self, source: &Source, index: usize, has_start: bool) -> Result<Option<Origin>> {
        let found = &source.found[index];
        let mut identity = source.identity(index);
        let mut warnings = source.warnings(index);
        let name = identity.title();
        let contents = match &found.content {
            Content::AmigaProgram(executable)
                if let Some(own) = built_in::program(&source.path) =>
            {
                // Its scores are to outlast this version of it.
                identity = Identity::new(own.name, own.name.as_bytes());
                Contents::program(own.name, executable, own.icon)
            }
            Content::Files(_) if source.path.is_dir() => {
                // What is in a folder changes, so it is known by its place.
                let place = fs::canonicalize(&source.path).unwrap_or(source.path.clone());
                let name = place.file_name().unwrap_or_default().to_string_lossy();
                identity = Identity::new(&name, place.as_os_str().as_encoded_bytes());
                Contents::files(&name, amiga::read_folder(&source.path, &mut warnings)?)
            }
            Content::AmigaProgram(executable) => {
                let icon = amiga::icon_beside(&source.path);
                Contents::program(&found.name, executable, icon.as_deref())
            }
            Content::Files(entries) => {
                Contents::files(&name, amiga::tree_of(entries, &mut warnings))
            }
            Content::Medium(Medium::Disk(original)) => {
                let is_asked = has_start
                    || self.present.is_none() && !self.options.program.arguments.is_empty();
                let kept = kept_disk(original, &identity, self.options, &mut warnings);
                if !is_asked && (amigados::is_bootable(&kept.sectors) || self.options.no_autoload) {
                    return Ok(None);
                }
                match Contents::disk(kept) {
                    Ok(contents) => contents,
                    Err(error) if is_asked && source.found.len() == 1 => bail!(error),
                    Err(_) => return Ok(None),
                }
            }
            _ => return Ok(None),
        };
        warnings.extend(contents.volume().damage.iter().take(1).cloned());
        Ok(Some(Origin { contents, identity, warnings }))
    }

    /// Returns the game, yet to be booted, and the path of what it starts.
    fn launch(&self, origin: Origin, start: Option<&str>) -> Result<(Game, Option<String>)> {
        let Origin { contents, identity, mut warnings } = origin;
        let options = &self.options.program;
        let workbench =
            options.workbench.as_deref().map(|it| amiga::read_workbench(it, &mut warnings));
        let plan = contents.plan(&Request {
            start: start.map(str::to_owned),
            arguments: options
                .arguments
                .iter()
                .filter(|_| self.present.is_none())
                .cloned()
                .collect(),
            from_shell: options.from_shell,
            workbench: workbench.transpose()?,
        })?;
        let machine = self.build(&self.roms()?, Model::A500)?;
        let name =
            plan.start.as_deref().map_or(identity.title(), |it| amigados::split_path(it).1.into());
        let slots = identity.part(&name, plan.start.as_deref().unwrap_or_default());
        let mut game = Game::new(machine, slots, Arrival::InMemory);
        game.warnings = [warnings, plan.warnings.clone()].concat();
        let disks = self.disks(&plan, &identity, &mut game)?;
        let mut boot = Boot::new(&mut *game.machine, disks)?;
        let cache =
            self.options.cache_folder.as_deref().map(|it| BootCache::new(it, &*game.machine));
        let cache = cache.filter(|cache| {
            cache.read().is_none_or(|booted| boot.skip_to(&mut *game.machine, &booted).is_err())
        });
        game.launch = Some(Launch { boot, cache, name, has_workbench: plan.workbench.is_some() });
        Ok((game, plan.start))
    }

    /// The disks with what was written to them before. The game learns where to keep them.
    fn disks(&self, plan: &Plan, source: &Identity, game: &mut Game) -> Result<Vec<Arc<Disk>>> {
        let mut disks = Vec::new();
        for (drive, floppy) in (0..).zip(&plan.floppies) {
            // Files that are split between disks lie differently for each program.
            let layout = plan.start.as_deref().filter(|_| plan.is_split && drive > 0);
            let title = format!("{} DF{drive}", source.title());
            let identity = match floppy {
                Floppy::Given(..) => source.clone(),
                Floppy::Built(_) => {
                    source.part(&title, &format!("DF{drive}:{}", layout.unwrap_or("")))
                }
            };
            disks.push(match (floppy, &self.options.data_folder) {
                (Floppy::Built(built), Some(folder)) => amiga::with_kept_changes(
                    built,
                    &identity.disk_copy_in(folder),
                    &mut game.warnings,
                )?,
                _ => floppy.disk()?,
            });
            game.session.disks.insert(drive, identity);
        }
        disks.extend(plan.workbench.as_ref().map(Floppy::disk).transpose()?);
        Ok(disks)
    }
}

impl Game {
    /// Runs one frame of the boot, if it has one to finish.
    fn advance_boot(&mut self) -> Result<()> {
        let Some(launch) = &mut self.launch else { return Ok(()) };
        let machine: &mut dyn Machine = &mut *self.machine;
        match launch.boot.advance(machine).with_context(|| launch.name.clone())? {
            Step::Working => {}
            Step::Booted => {
                if let Some(cache) = launch.cache.take() {
                    cache.write(machine);
                }
                // Going on from a capture here too makes a cached boot the same as any other.
                let booted = machine.capture().into_owned();
                machine.restore(&booted, None)?;
            }
            Step::Loaded => {
                self.opened.watch = Some(Watch::new(machine, &launch.name, launch.has_workbench));
                self.launch = None;
            }
        }
        Ok(())
    }

    pub(super) fn finish_boot(&mut self) -> Result<()> {
        while self.launch.is_some() {
            self.advance_boot()?;
        }
        Ok(())
    }
}

impl Emulator {
    /// From 0 to 1 while a system boots for a program; [`run_frame`](Self::run_frame) moves it on.
    pub fn boot_progress(&self) -> Option<f32> {
        Some(self.pending.as_ref()?.game.launch.as_ref()?.boot.progress())
    }

    /// Runs one frame of the boot that is under way. Returns false if there is none.
    pub(super) fn advance_boot(&mut self) -> Result<bool> {
        let Some(mut pending) = self.pending.take() else { return Ok(false) };
        pending.game.advance_boot()?;
        let is_first = self.machine.now().frame == 0;
        self.change_to(pending.game, &pending.cheats)?;
        if is_first {
            self.undo = None;
        }
        Ok(true)
    }

    /// Starts another of the programs in the open file.
    pub(super) fn start_program(&mut self, index: usize, choice: &str) -> Result<()> {
        ensure!(!self.choices().is_empty(), "the open file holds nothing else to choose");
        let program = self.choices()[pick(self.choices(), choice)?].clone();
        self.keep_settled_disks()?;
        let source = Source::read(self.path().context("no file is open")?)?;
        let named = || files::name(&source.path);
        let changed = || format!("{}: the file has changed", named());
        ensure!(index < source.found.len(), changed());
        let present = (!self.needs_choice()).then(|| self.machine());
        let opener = Opener { options: &self.options, present };
        let game = opener.open_program_in(&source, index, Some(&program)).with_context(named)?;
        self.change_to(game.with_context(changed)?, &self.opened.cheats_for_choice.clone())
    }

    /// Keeps the disks as they will be once the writes that are under way are done.
    pub(super) fn keep_settled_disks(&mut self) -> Result<()> {
        if self.data_folder().is_none() || self.session.present().disks.is_empty() {
            return Ok(());
        }
        let mut settled = self.machine.fork();
        settle(&mut *settled);
        let present = mem::replace(&mut self.machine, settled);
        let kept = self.keep_disks();
        self.machine = present;
        self.note_disks_as_kept();
        kept
    }

    pub(super) fn watch_program(&mut self) {
        let notices = self.opened.watch.as_mut().map(|watch| watch.look(&*self.machine));
        notices.into_iter().flatten().for_each(|notice| self.notify(notice));
    }

    pub(super) fn is_starting_program(&self) -> bool {
        self.opened.watch.as_ref().is_some_and(|watch| watch.is_starting(&*self.machine))
    }
}
