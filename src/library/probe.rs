//! Reading one file, to learn what it is and to get its picture.
//!
//! Its machine is given no data folder, so it can neither read nor write anything that the player
//! has kept.

use std::{
    ops::ControlFlow::{self, Break, Continue},
    panic::{AssertUnwindSafe, catch_unwind},
    path::Path,
    sync::Arc,
};

use anyhow::{Result, anyhow};

use super::{
    cache::{Facts, Verdict},
    preview::{Preview, keep_better},
    thumbnail::{self, POOR},
    walk::{Category, File},
};
use crate::{
    media::MEGABYTE,
    open::{Booting, Occasion, Opener, Opening, Options, Source, missing, roms},
    store,
    system::{Confidence, Content, Glance, Rank},
    systems,
    video::Frame,
};

/// Nothing larger is read, which keeps memory within bounds.
const MAX_SIZE: u64 = 16 * MEGABYTE as u64;
/// Two minutes, in which any system boots.
const MAX_BOOT_FRAMES: u32 = 6000;

pub struct Probe {
    options: Arc<Options>,
    pub file: File,
    facts: Facts,
    best: Option<(f32, Frame)>,
    source: Option<Source>,
    /// The models still to be tried, the next one last. `None` is whichever the system chooses.
    models: Vec<Option<&'static str>>,
    stage: Stage,
}

enum Stage {
    Unread,
    Off,
    Booting(Box<Booting>, u32),
    Preview(Box<Preview>),
}

/// The player's options, less all that belongs to one game or would write to the data folder.
pub fn probe_options(options: &Options) -> Options {
    Options {
        store: options.store.clone(),
        roms: options.roms.clone(),
        rom_folder: options.data_folder.clone(),
        boot_cache: options.boot_cache.clone(),
        is_interactive: true,
        ..Options::default()
    }
}

impl Probe {
    pub fn new(options: Arc<Options>, file: File) -> Self {
        let (facts, models) = (Facts::default(), Vec::new());
        Self { options, file, facts, best: None, source: None, models, stage: Stage::Unread }
    }

    /// Does a slice of the work.
    pub fn step(&mut self) -> ControlFlow<(Facts, Option<Frame>)> {
        let outcome = catch_unwind(AssertUnwindSafe(|| self.advance()));
        match outcome.unwrap_or_else(|_| Err(anyhow!("Orangery failed on it"))) {
            Ok(Continue(())) => return Continue(()),
            Ok(Break(())) => {}
            Err(error) => self.facts.verdict = self.verdict_on(&error),
        }
        let picture = self.best.take().map(|(_, picture)| thumbnail::small(&picture));
        Break((Facts { has_picture: picture.is_some(), ..self.facts.clone() }.tidied(), picture))
    }

    fn verdict_on(&self, error: &anyhow::Error) -> Verdict {
        let is_rom = || {
            let bytes = self.options.store.read(&self.file.path).unwrap_or_default();
            matches!(&*store::extension(&self.file.path), "rom" | "bin")
                && roms::verdict(&bytes).is_some()
        };
        match missing::need_behind(error) {
            Some(need) => Verdict::Needs(format!("Needs {}", need.what)),
            None if self.file.category == Category::Unknown || is_rom() => Verdict::NoGame,
            None => Verdict::Unreadable(without_name(&format!("{error:#}"), &self.file.path)),
        }
    }

    fn advance(&mut self) -> Result<ControlFlow<()>> {
        self.stage = match std::mem::replace(&mut self.stage, Stage::Off) {
            Stage::Unread => return self.read(),
            Stage::Off if self.best.as_ref().is_some_and(|(score, _)| *score > POOR) => {
                return Ok(Break(()));
            }
            Stage::Off => match self.models.pop() {
                Some(model) => self.switch_on(model)?,
                None => return Ok(Break(())),
            },
            Stage::Booting(_, MAX_BOOT_FRAMES..) => Stage::Off,
            // A program that fails to start may yet do so with the player's switches.
            Stage::Booting(mut booting, frames) => match booting.advance() {
                Ok(true) => Stage::Preview(Preview::new(booting.game).into()),
                Ok(false) => Stage::Booting(booting, frames + 1),
                Err(_) => Stage::Off,
            },
            Stage::Preview(mut preview) => match preview.step() {
                Continue(()) => Stage::Preview(preview),
                Break(best) => {
                    best.into_iter()
                        .for_each(|(score, picture)| keep_better(&mut self.best, score, picture));
                    Stage::Off
                }
            },
        };
        Ok(Continue(()))
    }

    fn read(&mut self) -> Result<ControlFlow<()>> {
        let is_unknown = self.file.category == Category::Unknown;
        if self.file.stamp.size > MAX_SIZE {
            self.facts.verdict = if is_unknown { Verdict::NoGame } else { Verdict::Playable };
            return Ok(Break(()));
        }
        let source = Source::read(&self.options.store, self.file.path.as_path().into())?;
        let found = &source.found[0];
        let is_state = matches!(found.content, Content::State(_));
        let holds_program = match (&found.content, found.system.and_then(|it| it.launcher())) {
            (Content::Files(files), Some(launcher)) => {
                let enclosed = launcher.enclose(&found.name, files);
                launcher.claim(enclosed.as_ref().unwrap_or(files)) > Some(Confidence::Faint)
            }
            _ => found.rank <= Rank::Program && (found.system.is_some() || is_state),
        };
        if !holds_program && self.file.category != Category::Played {
            self.facts.verdict = Verdict::NoGame;
            return Ok(Break(()));
        }
        let Glance { title, publisher, year, screens, models } =
            found.system.map(|system| system.glance(found)).unwrap_or_default();
        let member = Path::new(&found.name).file_name().filter(|&it| it != source.file_name());
        self.facts = Facts {
            system: found.system.map(|system| system.name().into()),
            title: title.or(member.map(|name| name.to_string_lossy().into())),
            publisher,
            year,
            parts: source.found.iter().filter(|it| it.rank == Rank::TapeOrDisk).count(),
            has_cheats: !found.pokes.is_empty(),
            game: Some(source.identity(0).digest()),
            ..Facts::default()
        };
        let screens = screens.iter().zip(found.system.iter().cycle());
        let screens = screens.map(|(screen, system)| system.without_border(screen));
        self.best = screens.map(|it| (thumbnail::score(&it), it)).find(|(score, _)| *score > POOR);
        self.models = models.into_iter().rev().map(Some).collect();
        self.models.resize(self.models.len().max(1), None);
        self.source = Some(source);
        Ok(Continue(()))
    }

    fn switch_on(&mut self, model: Option<&str>) -> Result<Stage> {
        let source = self.source.as_ref().expect("it has been read");
        let options =
            Options { model: model.map(str::parse).transpose()?, ..(*self.options).clone() };
        let opener = Opener::new(&options, Occasion::First)?;
        let mut opening = opener.open(source, None, &[])?;
        if let Opening::Choosing(game) = &opening
            && let Some(likeliest) = game.opened.choices.first()
        {
            opening = opener.open_program(source, 0, likeliest, &[])?;
        }
        let game = opening.game();
        self.facts.game = Some(game.session.game.digest());
        self.facts.system = Some(systems::of(&*game.machine).name().into());
        Ok(match opening {
            Opening::Ready(game) => Stage::Preview(Preview::new(game).into()),
            Opening::Booting(booting) => Stage::Booting(booting.into(), 0),
            Opening::Choosing(_) => Stage::Off,
        })
    }
}

/// A tile names its file already.
fn without_name(message: &str, path: &Path) -> String {
    message.strip_prefix(&format!("{}: ", store::name(path))).unwrap_or(message).to_owned()
}
