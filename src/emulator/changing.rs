//! Changing to another game: opening, loading, choosing among a file's parts, and going back.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::{
    cheat_list, drives,
    exports::Exports,
    finder::FinderState,
    notices::Notices,
    play::Play,
    runner::{Observers, Runner},
    sides,
    slots::{self, Slots},
    stage::{Stage, Start, Step},
    training::Aids,
    undo::{Displaced, Undo},
};
use crate::{
    command::Slot,
    machine::{Action, Export},
    media::Medium,
    open::{
        Arrival, CheatOptions, Game, Occasion, Opener, Opening, Options, Origin, RememberedFit,
        Source, pick, read_cheats,
    },
    store::{self, Identity},
    system::Content,
};

/// The parts of the emulator that changing the game needs.
pub struct Changer<'a> {
    pub options: &'a mut Options,
    pub stage: &'a mut Stage,
    pub observers: &'a mut Observers,
    pub slots: &'a mut Slots,
    pub exports: &'a Exports,
    pub undo: &'a mut Undo,
    pub aids: &'a mut Aids,
    pub finder: &'a mut FinderState,
    pub notices: &'a mut Notices,
}

impl Changer<'_> {
    /// Opens the file that the options were given for. With no file, it starts a bare machine.
    pub fn open_first(&mut self, origin: Option<Origin>) -> Result<()> {
        let Options { store, start, program, cheats, .. } = &*self.options;
        let source = origin.map(|origin| Source::read(store, origin)).transpose()?;
        // `--start` names something inside the given file, so its neighbours are left out.
        let source = source.map(|it| if start.is_none() { it.with_companions() } else { it });
        let opener = Opener::new(self.options, Occasion::First)?;
        let opening = match source {
            Some(source) => opener.open(&source, start.as_deref(), &program.arguments)?,
            None => Opening::Ready(opener.bare_machine()?),
        };
        self.change_to(opening, cheats.clone())
    }

    /// A screen or a POK file is added to the running game; anything else replaces it.
    pub fn load(&mut self, file: &Path) -> Result<()> {
        let source = Source::read(&self.options.store, file.into())?.with_companions();
        let before = self.cheats_on();
        match &source.found[0].content {
            Content::Pokes(trainers) => self.runner()?.cheats().offer(trainers.clone()),
            Content::Medium(screen @ Medium::Screen(_)) => {
                let play = self.stage.playing_mut()?;
                play.apply(Action::Load(screen.clone())).with_context(|| source.name())?;
            }
            _ => {
                let mut opening = self.opener()?.open(&source, None, &[])?;
                if let Opening::Ready(game) = &mut opening
                    && let Some(session) = self.exports.session_of(&game.session.game)
                {
                    (game.session, game.arrival) = (session, Arrival::Restored);
                }
                // A snapshot leaves the disks in their drives, and their writes are still kept.
                if let (Opening::Ready(game), Content::Medium(Medium::Snapshot(_))) =
                    (&mut opening, &source.found[0].content)
                {
                    let mut disks = self.stage.session().disks.clone();
                    disks.retain(|&drive, _| game.machine.export(Export::Disk(drive)).is_some());
                    game.session.disks = disks;
                }
                let pok_files = self.options.cheats.pok_files.clone();
                self.change_to(opening, CheatOptions { pok_files, ..CheatOptions::default() })?;
            }
        }
        let name = file.file_name().map_or(file, Path::new);
        self.confirm_load(&format!("Loaded {}", store::name(name)), before);
        Ok(())
    }

    /// Opens the same file again as the command line asked, after it has been rebuilt. It stays the
    /// same game, with its slots and all else that is kept for it.
    pub fn reopen(&mut self) -> Result<()> {
        let (source, Options { start, program, cheats, .. }) =
            (self.source()?, self.options.clone());
        let mut opening = self.opener()?.open(&source, start.as_deref(), &program.arguments)?;
        let (game, first) = (opening.game_mut(), self.stage.game().clone());
        game.opened.rebuilt_as = Some(std::mem::replace(&mut game.session.game, first));
        self.change_to(opening, cheats)?;
        self.notices.confirm(format!("Reloaded {}", source.name()));
        Ok(())
    }

    pub fn load_slot(&mut self, slot: Slot) -> Result<()> {
        let file = self.slots.filled(self.stage.game(), slot)?;
        let bytes = self.options.store.read(&file)?;
        let mut game = self.opener()?.restore(&file, &bytes).with_context(|| store::name(&file))?;
        // It may have been saved from an earlier build, or before the file was renamed.
        game.session.game = self.stage.game().clone();
        let before = self.cheats_on();
        self.change_to(Opening::Ready(game), CheatOptions::default())?;
        self.confirm_load(&format!("Loaded {}", slots::name(slot)), before);
        Ok(())
    }

    /// A game keeps the model for next time. On a bare machine it applies to what is loaded later.
    pub fn change_model(&mut self, spelling: &str) -> Result<()> {
        let model = spelling.parse()?;
        self.keep_disks()?;
        let options = Options { model: Some(model), ..self.options.clone() };
        let (running, opened) = (self.stage.machine(), self.stage.opened());
        let opener = Opener::new(&options, Occasion::Later { running })?;
        let part = opened.chosen.map(|index| opened.choices[index].as_str());
        let reopen = |_| opener.open(&self.source()?, part, &[]);
        let opening = opened.origin.as_ref().map(reopen).transpose()?;
        let opening = opening.filter(|it| it.game().machine.profile().model == model.spelling());
        let opening = opening.map_or_else(|| opener.bare_machine().map(Opening::Ready), Ok)?;
        if opened.origin.is_none() {
            self.options.model = Some(model);
        } else if opening.game().opened.origin.is_some() {
            RememberedFit::of(self.options, &opening.game().session.game).choose(model.spelling());
        }
        self.change_to(opening, CheatOptions::default())?;
        self.notices.confirm(model.name());
        Ok(())
    }

    /// Changes the tape or disk under the running program; anything else is started.
    pub fn choose(&mut self, choice: &str) -> Result<()> {
        if self.stage.opened().programs_of.is_none() {
            let (source, part) = self.find_part(choice)?;
            if source.found[part]
                .medium()
                .is_some_and(|it| it.is_disk() || matches!(it, Medium::Tape(_)))
            {
                let options = self.options.clone();
                drives::insert(&mut self.runner()?, &options, &source, part, None)?;
                self.stage.playing_mut()?.opened.chosen = Some(part);
                return Ok(());
            }
        }
        self.start(choice)
    }

    /// Starts another of the open file's parts or programs afresh.
    pub fn start(&mut self, choice: &str) -> Result<()> {
        let opened = self.stage.opened().clone();
        let Some(part) = opened.programs_of else {
            let (source, part) = self.find_part(choice)?;
            let opening = self.opener()?.open(&source, Some(&source.found[part].name), &[])?;
            return self.change_to(opening, CheatOptions::default());
        };
        ensure!(!opened.choices.is_empty(), "the open file holds nothing else to choose");
        let (source, path) = (self.source()?, &opened.choices[pick(&opened.choices, choice)?]);
        let cheats =
            self.stage.start.as_ref().map(|start| start.cheats.clone()).unwrap_or_default();
        // The command line's arguments are for the first program that is started.
        let is_first = self.stage.play.is_none();
        let arguments = if is_first { self.options.program.arguments.clone() } else { Vec::new() };
        let opening = self.opener()?.open_program(&source, part, path, &arguments)?;
        self.change_to(opening, cheats)
    }

    /// Undoing can itself be undone.
    pub fn undo(&mut self) -> Result<()> {
        if self.stage.play.is_some() && self.stage.start.take().is_some() {
            self.notices.confirm("Took the load back");
            return Ok(());
        }
        if self.undo.kind() == Some("load") {
            self.keep_disks()?;
        }
        match self.undo.take().context("there is nothing to undo")? {
            Displaced::Game(game) => {
                let before = self.cheats_on();
                self.play(*game);
                self.restore_kept();
                self.confirm_load("Took the load back", before);
            }
            Displaced::File { file, bytes, was_deleted } => {
                if let Err(error) = self.undo.overwrite(&*self.options.store, &file, &bytes) {
                    self.undo.hold(Displaced::File { file, bytes, was_deleted });
                    return Err(error);
                }
                if was_deleted {
                    self.slots.follow_game(self.stage.game());
                }
                let which = if was_deleted { "deleted" } else { "earlier" };
                self.notices.confirm(format!("Brought the {which} save back"));
            }
        }
        Ok(())
    }

    /// Runs one frame of any boot that is under way.
    pub fn advance_boot(&mut self) -> Result<()> {
        let booted = self.stage.advance_boot()?;
        booted.map_or(Ok(()), |(game, cheats)| self.arrive(game, &cheats))
    }

    pub fn finish_boot(&mut self) -> Result<()> {
        while self.stage.booting().is_some() {
            self.advance_boot()?;
        }
        Ok(())
    }

    fn change_to(&mut self, opening: Opening, cheats: CheatOptions) -> Result<()> {
        let step = match opening {
            Opening::Ready(game) => return self.arrive(game, &cheats),
            Opening::Choosing(game) => Step::Waiting(game),
            Opening::Booting(booting) => Step::Booting(booting),
        };
        self.stage.start = Some(Start { step, cheats });
        if self.options.is_interactive { Ok(()) } else { self.finish_boot() }
    }

    fn arrive(&mut self, mut game: Game, wanted: &CheatOptions) -> Result<()> {
        let is_first = self.stage.play.is_none() && self.stage.start.is_none();
        if game.arrival == Arrival::Restored && !is_first && *self.stage.game() == game.session.game
        {
            game.opened = self.stage.opened().clone();
            game.watch =
                self.stage.playing().ok().and_then(|play| Some(play.watch.as_ref()?.fork()));
        }
        if let Some(clock) = self.options.clock.filter(|_| game.arrival != Arrival::Restored) {
            game.machine.apply(&Action::SetClock(clock()))?;
        }
        self.notices.warn_of(game.warnings.drain(..));
        let (arrival, mut trainers) = (game.arrival, std::mem::take(&mut game.trainers));
        self.play(game);
        if arrival == Arrival::Restored && !is_first {
            self.restore_kept();
            return Ok(());
        }
        for file in wanted.pok_files.iter().rev() {
            trainers.splice(..0, read_cheats(&*self.options.store, file)?);
        }
        self.runner()?.cheats().offer(trainers);
        self.restore_kept();
        self.runner()?.cheats().prepare(wanted, arrival == Arrival::Loading)
    }

    /// Gives the game its sides, what it has saved to tape, and the player's own cheats.
    fn restore_kept(&mut self) {
        let Ok(mut runner) = self.runner() else { return };
        let outcomes = [
            sides::follow(runner.play),
            runner.observers.saved_tapes.restore(runner.play),
            runner.cheats().offer_kept(),
        ];
        let errors = outcomes.into_iter().filter_map(Result::err);
        self.notices.warn_of(errors.map(|error| format!("{error:#}")));
    }

    fn cheats_on(&self) -> Option<(Identity, Vec<String>)> {
        let play = self.stage.playing().ok()?;
        Some((play.session().game.clone(), cheat_list::titles_on(play)))
    }

    /// Adds which cheats the load switched on or off, if it is still the same game.
    fn confirm_load(&mut self, text: &str, before: Option<(Identity, Vec<String>)>) {
        let change = before.zip(self.cheats_on()).filter(|(before, now)| before.0 == now.0);
        self.notices.confirm(
            match change.and_then(|(before, now)| cheat_list::describe_change(&before.1, &now.1)) {
                Some(change) => format!("{text}, which turns {change}"),
                None => text.to_owned(),
            },
        );
    }

    /// Puts a game in the place of the running one, which `undo` can bring back.
    fn play(&mut self, game: Game) {
        if self.stage.play.as_ref().is_none_or(|play| play.session().game != game.session.game) {
            (*self.aids, *self.finder) = Default::default();
            self.slots.follow_game(&game.session.game);
        }
        let play = Play::new(game);
        self.observers.kept_disks.follow(&play);
        self.observers.workshop.follow(&play, self.notices);
        self.observers.recorder.follow_new_machine();
        self.stage.start = None;
        if let Some(earlier) = self.stage.play.replace(play) {
            self.undo.hold(Displaced::Game(Box::new(earlier.into_game())));
        }
    }

    /// The running game's disks are kept first, since what is opened may be one of them.
    fn opener(&mut self) -> Result<Opener<'_>> {
        self.keep_disks()?;
        Opener::new(self.options, Occasion::Later { running: self.stage.machine() })
    }

    pub fn keep_disks(&mut self) -> Result<()> {
        let play = self.stage.play.as_ref();
        play.map_or(Ok(()), |play| self.observers.kept_disks.keep_settled(play, self.notices))
    }

    fn source(&self) -> Result<Source> {
        let origin = self.stage.opened().origin.clone().context("no file is open")?;
        Source::read(&self.options.store, origin).map(Source::with_companions)
    }

    fn find_part(&self, choice: &str) -> Result<(Source, usize)> {
        ensure!(
            !self.stage.opened().choices.is_empty(),
            "the open file holds nothing else to choose"
        );
        let source = self.source()?;
        let part = pick(&source.names(), choice)?;
        Ok((source, part))
    }

    fn runner(&mut self) -> Result<Runner<'_>> {
        Ok(Runner {
            play: self.stage.playing_mut()?,
            observers: self.observers,
            notices: self.notices,
        })
    }
}
