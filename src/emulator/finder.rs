//! Carrying out the cheat finder's commands.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::{cheat_list::FOUND_NAME, memory, notices::Reply, play::Play, runner::Runner};
use crate::{
    cheats::{Cheat, Clue, Finder, Poke, Remedy},
    command::{Location, cheat::FinderCommand},
    machine::{Address, Goal, Machine},
    media::{pok, text},
    open::read_cheats,
    store::{self, Store},
};

/// No more candidates than this are listed or traced.
const MAX_LISTED: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FinderStatus {
    pub count: usize,
    /// The first few candidates, with their values.
    pub first: Vec<(Address, u8)>,
    /// The name of the cheat that `finder trace` made.
    pub found: Option<String>,
}

#[derive(Default)]
pub struct FinderState {
    finder: Option<Finder>,
    /// The name of the cheat that it made.
    finding: Option<String>,
}

impl FinderState {
    /// `None` until it has been started.
    pub fn status(&self, machine: &dyn Machine) -> Option<FinderStatus> {
        let finder = self.finder.as_ref()?;
        let shown = |(address, value)| (machine.unpin(address), value);
        Some(FinderStatus {
            count: finder.candidates().count(),
            first: finder.candidates().take(MAX_LISTED).map(shown).collect(),
            found: self.finding.clone(),
        })
    }

    pub fn execute(
        &mut self,
        runner: &mut Runner,
        store: &dyn Store,
        command: &FinderCommand,
    ) -> Result<Reply> {
        match command {
            FinderCommand::Start => self.start(runner.machine()),
            FinderCommand::Narrow(clue) => self.narrow(runner, *clue)?,
            FinderCommand::List => return self.list_candidates(runner.machine()),
            FinderCommand::Trace(counter) => {
                return Ok(vec![self.trace(runner, counter.as_ref())?]);
            }
            FinderCommand::Save { file, name } => {
                self.save(runner, store, file, name.as_deref())?
            }
        }
        Ok(Reply::new())
    }

    fn start(&mut self, machine: &dyn Machine) {
        *self = Self { finder: Some(Finder::new(machine)), finding: None };
    }

    fn narrow(&mut self, runner: &mut Runner, clue: Clue) -> Result<()> {
        if self.finder.is_none() && matches!(clue, Clue::Is(_)) {
            self.start(runner.machine());
        }
        let finder = self.finder.as_mut().context("`finder start` must come first")?;
        ensure!(finder.narrow(clue, runner.machine()), "no candidate did that, so all are kept");
        runner.notices.confirm(text::counted(finder.candidates().count(), "place") + " left");
        Ok(())
    }

    fn list_candidates(&self, machine: &dyn Machine) -> Result<Reply> {
        let status = self.status(machine).context("`finder start` must come first")?;
        let lines = status.first.iter().map(|(address, value)| format!("{address} = {value}"));
        Ok([text::counted(status.count, "candidate")].into_iter().chain(lines).collect())
    }

    /// Of several candidates, one that is lowered by a subtraction is the likeliest: the others are
    /// mostly copies for the display.
    fn trace(&mut self, runner: &mut Runner, counter: Option<&Location>) -> Result<String> {
        let counters: Vec<Address> = match (counter, &self.finder) {
            (Some(location), _) => vec![runner.machine().pin(memory::locate(runner, location)?)],
            (None, Some(finder)) => {
                finder.candidates().map(|it| it.0).take(MAX_LISTED + 1).collect()
            }
            (None, None) => bail!("`finder start` must come first"),
        };
        ensure!(
            counters.len() <= MAX_LISTED,
            "more than {MAX_LISTED} candidates are left; give more clues"
        );
        let mut remedies = Vec::new();
        for counter in counters {
            remedies.extend(remedy_for(runner.play, counter)?);
        }
        let best = remedies.into_iter().min_by_key(|remedy| !remedy.subtracts);
        let mut remedy =
            best.context("nothing was seen to lower it; lose a life, then try again")?;

        for poke in &mut remedy.pokes {
            poke.address.bank.take_if(|_| !runner.machine().is_banked(poke.address.offset));
        }
        let pokes: Vec<_> = remedy
            .pokes
            .iter()
            .filter_map(|it| Some(format!("{},{}", it.address, it.value?)))
            .collect();
        let report = format!(
            "the instruction at {} lowers {}; POKE {} stops it",
            remedy.instruction,
            runner.machine().unpin(remedy.counter),
            pokes.join(" and ")
        );
        let cheat = Cheat { name: FOUND_NAME.into(), pokes: remedy.pokes, is_own: true };
        let name = runner.cheats().keep(cheat)?;
        runner.cheats().switch_on(&name)?;
        self.finding = Some(name);
        Ok(report)
    }

    /// Adds to the file, if there is one already.
    fn save(
        &mut self,
        runner: &mut Runner,
        store: &dyn Store,
        file: &Path,
        name: Option<&str>,
    ) -> Result<()> {
        if self.finding.is_none() {
            self.trace(runner, None)?;
        }
        let found = self.finding.as_ref().and_then(|name| runner.play.cheats().find(name));
        let found =
            found.context("the cheat that was found is gone; `finder trace` makes it again")?;
        let poke = |poke: &Poke| {
            let address =
                poke.address.offset.try_into().context("a POK file cannot hold this cheat")?;
            Ok(pok::Poke {
                bank: poke.address.bank,
                address,
                value: poke.value,
                original: poke.original,
            })
        };
        let trainer = pok::Trainer {
            name: text::printable(name.unwrap_or("Infinite lives")),
            pokes: found.pokes.iter().map(poke).collect::<Result<_>>()?,
        };
        let mut trainers = if store.is_file(file) { read_cheats(store, file)? } else { Vec::new() };
        if !trainers.contains(&trainer) {
            trainers.push(trainer);
        }
        store.write(file, pok::write(&trainers).as_bytes())?;
        runner.notices.confirm(format!("Saved {}", store::name(file)));
        Ok(())
    }
}

/// Goes back through the history to the last frame in which the counter fell.
fn remedy_for(play: &Play, counter: Address) -> Result<Option<Remedy>> {
    let fall = play.search_back(|past| {
        let mut fall = None;
        loop {
            let (moment, count) = (past.machine().now(), past.machine().peek(counter));
            if past.run(Goal::default()).is_none() {
                return fall;
            }
            if past.machine().peek(counter) < count {
                fall = Some(moment);
            }
        }
    })?;
    let Some(moment) = fall else { return Ok(None) };
    Ok(Remedy::find(play.replay_from(moment)?.machine(), counter))
}
