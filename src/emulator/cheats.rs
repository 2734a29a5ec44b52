//! Switching cheats on and off, and applying them at the right moment.

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::{
    cheat_list::{list, nearest_name, title},
    kept_cheats::KeptCheats,
    notices::Notices,
    play::Play,
};
use crate::{
    cheats::{self, BeforeRun, Cheat, CheatState, Origin, Patch, Writes},
    command::{SyntaxError, cheat::Position, parse_number},
    games::willy::{self, BuiltIn, Engine},
    machine::{Action, Address, Stop},
    media::pok,
    open::CheatOptions,
};

const RESET_ADDRESS: u32 = 0;
/// When a cheat that is switched on goes in.
#[derive(Clone, Copy, PartialEq)]
enum When {
    Now,
    OnceLoaded,
}

pub struct CheatSwitcher<'a> {
    pub play: &'a mut Play,
    pub notices: &'a mut Notices,
    pub kept: &'a KeptCheats,
    /// Errors use a cheat's title in the window, and its name in scripts.
    pub is_interactive: bool,
}

impl CheatSwitcher<'_> {
    pub fn switch(&mut self, name: &str, to: Position, values: &[u8]) -> Result<()> {
        let loading = cheats::may_be_loading(self.play.machine());
        let when = if loading { When::OnceLoaded } else { When::Now };
        let name = self.switch_cheat(name, to, values, when)?;
        if loading {
            self.review()?;
        }
        self.confirm_cheat(&name);
        Ok(())
    }

    pub fn offer(&mut self, trainers: Vec<pok::Trainer>) {
        for trainer in trainers {
            self.play.cheats_mut().0.offer(trainer.into());
        }
    }

    pub fn offer_kept(&mut self) -> Result<()> {
        for cheat in self.kept.read(&self.play.session().game)? {
            self.play.cheats_mut().0.offer(Cheat { is_own: true, ..cheat });
        }
        Ok(())
    }

    /// Offers a cheat of the player's own, from now on. Returns the name that it goes by.
    pub fn keep(&mut self, cheat: Cheat) -> Result<String> {
        self.check_pokeable(cheat.pokes.iter().map(|poke| poke.address))?;
        let name = self.play.cheats_mut().0.offer(cheat.clone());
        let cheat = Cheat { name: name.clone(), ..cheat };
        let kept = self.kept.change(&self.play.session().game, self.notices, |cheats| {
            cheats.retain(|other| other.name != cheat.name);
            cheats.push(cheat);
        });
        self.notices.warn_of(kept.err().map(|error| format!("the cheat was not kept: {error:#}")));
        Ok(name)
    }

    /// It is switched on, unless it asks for a value.
    pub fn add(&mut self, cheat: &Cheat) -> Result<()> {
        let name = self.keep(cheat.clone())?;
        if cheat.asks() > 0 {
            self.notices.confirm(format!("Added {name}, which asks for a value"));
            return Ok(());
        }
        self.switch(&name, Position::On, &[])
    }

    pub fn remove(&mut self, name: &str) -> Result<()> {
        let Cheat { name, is_own, .. } = self.find_cheat(name)?;
        ensure!(is_own, "{name:?} is from a POK file, and can only be switched off");
        let forget = |cheats: &mut Vec<Cheat>| cheats.retain(|cheat| cheat.name != name);
        self.kept.change(&self.play.session().game, self.notices, forget)?;
        self.deactivate(&Origin::Offered(name.clone()))?;
        self.play.cheats_mut().0.withdraw(&name);
        self.notices.confirm(format!("Removed {name}"));
        Ok(())
    }

    pub fn prepare(&mut self, wanted: &CheatOptions, loading: bool) -> Result<()> {
        // A bare machine is about to clear its memory, so the pokes must wait as they do for a
        // loader.
        let is_booting = !loading && self.play.machine().pc() == RESET_ADDRESS;
        let when = if loading || is_booting { When::OnceLoaded } else { When::Now };
        for name in &wanted.names {
            let (name, values) = self.split_values(name)?;
            self.switch_cheat(name, Position::On, &values, when)?;
        }
        for &(address, value) in &wanted.pokes {
            self.check_pokeable([address]).with_context(|| format!("--poke {address},{value}"))?;
            self.activate(Origin::Given, vec![Patch::new(address, value, None)], when)?;
        }
        if is_booting { self.review() } else { Ok(()) }
    }

    /// Puts in at once whatever need not wait.
    fn review(&mut self) -> Result<()> {
        self.update(Stop::Loaded, &self.play.cheats().before_running(self.play.machine()))
    }

    /// `--cheat NAME=VALUE[,VALUE]...` gives the values that a cheat asks for.
    fn split_values<'a>(&self, text: &'a str) -> Result<(&'a str, Vec<u8>)> {
        let Some((name, values)) =
            text.rsplit_once('=').filter(|_| self.play.cheats().find(text).is_none())
        else {
            return Ok((text, Vec::new()));
        };
        let values = values.split(',').map(|it| parse_number::<u8>(it.trim(), "a value"));
        Ok((name, values.collect::<Result<Vec<u8>, SyntaxError>>()?))
    }

    pub fn update(&mut self, stop: Stop, earlier: &BeforeRun) -> Result<()> {
        if !self.play.cheats().needs_update(self.play.machine(), stop, earlier) {
            return Ok(());
        }
        let misfits = self.misfits();
        let (cheats, machine) = self.play.cheats_mut();
        let outcome = cheats.update(machine, stop, earlier, willy::patches_for);
        self.warn_of_misfits(&misfits);
        self.write(outcome.writes)?;
        outcome.unmatched.first().map_or(Ok(()), |origin| Err(self.does_not_apply(origin)))
    }

    fn misfits(&self) -> Vec<String> {
        self.play.cheats().misfits().map(str::to_owned).collect()
    }

    fn warn_of_misfits(&mut self, known: &[String]) {
        for name in self.misfits().into_iter().filter(|name| !known.contains(name)) {
            self.notices.warn(format!(
                "{name} may be for another edition of the game: the bytes that it changes are not \
                 those that its POK file expects"
            ));
        }
    }

    fn does_not_apply(&self, origin: &Origin) -> anyhow::Error {
        match BuiltIn::named(origin.name()).filter(|_| self.is_interactive) {
            Some(cheat) => {
                anyhow!("“{}” does nothing here: {}", title(cheat.name()), cheat.refusal())
            }
            None => does_not_apply(self.play, origin),
        }
    }

    pub fn rearm(&mut self) {
        self.play.cheats_mut().0.await_load();
    }

    /// Returns the name as the list spells it.
    fn switch_cheat(
        &mut self,
        name: &str,
        to: Position,
        values: &[u8],
        when: When,
    ) -> Result<String> {
        if let Some(cheat) = BuiltIn::named(name) {
            ensure!(values.is_empty(), "{} takes no value", cheat.name());
            return self.switch_built_in(cheat, to, when).map(|()| cheat.name().into());
        }
        let cheat = self.find_cheat(name)?;
        self.switch_offered(&cheat, to, values, when).map(|()| cheat.name)
    }

    fn state_of(&self, name: &str) -> CheatState {
        let entry = list(self.play).into_iter().find(|entry| entry.name == name);
        entry.map_or(CheatState::Off, |entry| entry.state)
    }

    fn confirm_cheat(&mut self, name: &str) {
        let title = title(name);
        self.notices.confirm(match self.state_of(name) {
            CheatState::Off => format!("{title} off"),
            CheatState::Waiting => format!("{title} on, once the program has loaded"),
            CheatState::On => format!("{title} on"),
        });
    }

    fn switch_built_in(&mut self, cheat: BuiltIn, to: Position, when: When) -> Result<()> {
        let name = cheat.name().to_owned();
        let on = to.turns_on(self.state_of(&name) != CheatState::Off);
        let (doing, undoing) = (Origin::BuiltIn(name.clone()), Origin::Undoing(name));
        let origin = if on { doing.clone() } else { undoing.clone() };
        let patches = willy::patches_for(&origin, self.play.machine());
        // A loader's menu may be waiting, with the game itself still on the tape.
        let is_pending = self.play.cheats().state(&doing) == CheatState::Waiting;
        if patches.is_none() && when == When::Now && (on || !is_pending) {
            return Err(self.does_not_apply(&origin));
        }
        self.deactivate(&doing)?;
        self.deactivate(&undoing)?;
        self.activate(origin, patches.unwrap_or_default(), when)?;
        if when == When::Now {
            self.play.cheats_mut().0.forget(&undoing);
        }
        if on && cheat == BuiltIn::SkipCodes {
            let engine = Engine::recognise(self.play.machine());
            for action in engine.map(|it| it.way_past_code(self.play.machine())).unwrap_or_default()
            {
                self.play.apply(action)?;
            }
        }
        Ok(())
    }

    fn switch_offered(
        &mut self,
        cheat: &Cheat,
        to: Position,
        values: &[u8],
        when: When,
    ) -> Result<()> {
        let origin = Origin::Offered(cheat.name.clone());
        let was_on = self.play.cheats().state(&origin) != CheatState::Off;
        if !to.turns_on(was_on) {
            let writes = if was_on { Writes::new() } else { cheat.undoing(self.play.machine()) };
            self.deactivate(&origin)?;
            return self.write(writes);
        }
        let name = &cheat.name;
        ensure!(values.len() <= cheat.asks(), "{name:?} asks for {} values", cheat.asks());
        let patches = cheat.patches(values).with_context(|| {
            format!("{name:?} asks for a value: give it as `cheat NAME on VALUE` or `--cheat NAME=VALUE`")
        })?;
        self.check_pokeable(cheat.pokes.iter().map(|poke| poke.address))
            .with_context(|| format!("{name:?} does not apply"))?;
        self.deactivate(&origin)?;
        self.activate(origin, patches, when)
    }

    pub fn switch_on(&mut self, name: &str) -> Result<()> {
        self.switch_cheat(name, Position::On, &[], When::Now)?;
        self.confirm_cheat(name);
        Ok(())
    }

    fn activate(&mut self, origin: Origin, patches: Vec<Patch>, when: When) -> Result<()> {
        let misfits = self.misfits();
        let (cheats, machine) = self.play.cheats_mut();
        if when == When::OnceLoaded {
            cheats.request(origin, patches);
            return Ok(());
        }
        let writes = cheats.insert(origin, patches, machine);
        self.warn_of_misfits(&misfits);
        self.write(writes)
    }

    fn deactivate(&mut self, origin: &Origin) -> Result<()> {
        let (cheats, machine) = self.play.cheats_mut();
        let writes = cheats.remove(origin, machine);
        self.write(writes)
    }

    fn write(&mut self, writes: Writes) -> Result<()> {
        writes
            .into_iter()
            .try_for_each(|(address, value)| self.play.apply(Action::Poke(address, value)))
    }

    /// Tries the addresses on a copy, so that a cheat goes in whole or not at all.
    fn check_pokeable(&self, addresses: impl IntoIterator<Item = Address>) -> Result<()> {
        let mut fork = self.play.machine().fork();
        Ok(addresses.into_iter().try_for_each(|address| fork.apply(&Action::Poke(address, 0)))?)
    }

    fn find_cheat(&self, name: &str) -> Result<Cheat> {
        if let Some(cheat) = self.play.cheats().find(name) {
            return Ok(cheat.clone());
        }
        match nearest_name(self.play, name) {
            Some(guess) => bail!("no cheat is called {name:?}; did you mean {guess:?}?"),
            None => bail!("no cheat is called {name:?}; `cheat list` shows them"),
        }
    }
}

pub fn check_applied(play: &Play) -> Result<()> {
    for origin in play.cheats().unrecognised() {
        if willy::patches_for(origin, &*cheats::once_loaded(play.machine())).is_none() {
            return Err(does_not_apply(play, origin));
        }
    }
    Ok(())
}

fn does_not_apply(play: &Play, origin: &Origin) -> anyhow::Error {
    let name = origin.name();
    let reason = BuiltIn::named(name).map_or("it is unknown", BuiltIn::refusal);
    let hint = nearest_name(play, name).map(|guess| format!(", but it has a cheat {guess:?}"));
    anyhow!("{name} changes nothing: {reason}{}", hint.unwrap_or_default())
}
