//! Carrying out the commands for cheats, and putting them in at the right moment.

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::{
    kept_cheats::KeptCheats,
    notices::{Notices, Reply},
    play::Play,
};
use crate::{
    cheats::{self, Cheat, CheatState, Earlier, Origin, Patch, Writes},
    command::{SyntaxError, cheat::Position, parse_number},
    games::willy::{self, BuiltIn, Engine},
    machine::{Action, Address, Machine, Stop},
    media::{pok, text},
    open::CheatOptions,
};

const RESET_ADDRESS: u32 = 0;
/// What the finder calls the cheats that it makes.
pub const FOUND_NAME: &str = "Found lives";

/// A line of the list of cheats.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CheatEntry {
    /// As commands spell it.
    pub name: String,
    /// In plain words.
    pub title: String,
    /// Its POKEs, unless it is built in.
    pub listing: String,
    /// The player typed it or found it, and can remove it.
    pub is_own: bool,
    /// It is on, but may be for another edition of the game.
    pub is_misfit: bool,
    /// It is the one that the key for infinite lives switches.
    pub is_on_key: bool,
    pub state: CheatState,
    /// How many values must be given to switch it on.
    pub asks: usize,
}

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
    /// If not, errors name cheats as commands do.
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
        // A bare machine is about to clear its memory, which is as bad as any loader.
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
        self.tend(Stop::Loaded, &self.play.cheats().before_running(self.play.machine()))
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

    pub fn tend(&mut self, stop: Stop, earlier: &Earlier) -> Result<()> {
        if !self.play.cheats().needs_tending(self.play.machine(), stop, earlier) {
            return Ok(());
        }
        let misfits = self.misfits();
        let (cheats, machine) = self.play.cheats_mut();
        let tended = cheats.tend(machine, stop, earlier, willy::patches_for);
        self.warn_of_misfits(&misfits);
        self.write(tended.writes)?;
        tended.unmatched.first().map_or(Ok(()), |origin| Err(self.does_not_apply(origin)))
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

pub fn describe(entries: Vec<CheatEntry>) -> Reply {
    let line = |CheatEntry { name, state, asks, .. }| {
        let state = match state {
            CheatState::Off => "off",
            CheatState::Waiting => "waiting",
            CheatState::On => "on",
        };
        format!("{state:<9}{name}{}", if asks > 0 { "  (asks for a value)" } else { "" })
    };
    entries.into_iter().map(line).collect()
}

/// The built-in cheats that apply, then those on offer.
pub fn list(play: &Play) -> Vec<CheatEntry> {
    list_for(play, play.machine())
}

/// A name in plain words.
fn title(name: &str) -> String {
    match BuiltIn::named(name) {
        Some(BuiltIn::InfiniteLives) => "Infinite lives".into(),
        Some(BuiltIn::SkipCodes) => "Skip the colour code".into(),
        None => name.replacen(FOUND_NAME, "Infinite lives that you found", 1),
    }
}

pub fn titles_on(play: &Play) -> Vec<String> {
    list(play).into_iter().filter(|it| it.state != CheatState::Off).map(|it| it.title).collect()
}

/// Such as `Infinite lives off`, from the titles of those that were on and of those that are.
pub fn change(before: &[String], now: &[String]) -> Option<String> {
    let words = |these: &[String], those: &[String], position| {
        let titles: Vec<_> = these.iter().filter(|title| !those.contains(title)).collect();
        match titles.len() {
            0 => None,
            1..=3 => Some(format!("{} {position}", text::joined(titles, "and"))),
            count => Some(format!("{count} cheats {position}")),
        }
    };
    let changes: Vec<_> =
        [words(before, now, "off"), words(now, before, "on")].into_iter().flatten().collect();
    (!changes.is_empty()).then(|| changes.join(", and "))
}

/// The name of the cheat that the key for infinite lives switches.
pub fn for_lives(play: &Play) -> Option<String> {
    let listed = list(play).into_iter().find(|cheat| cheat.is_on_key).map(|cheat| cheat.name);
    // A game on one of the known engines may be on its way.
    let awaited = BuiltIn::InfiniteLives.name();
    listed.or_else(|| cheats::may_be_loading(play.machine()).then(|| awaited.into()))
}

/// Any cheat for lives that is on, or else the built-in one, the player's own newest, or the first
/// and plainest in a POK file.
fn put_on_key(cheats: &mut [CheatEntry]) {
    let is_for_lives = |cheat: &CheatEntry| {
        let title = cheat.title.to_lowercase();
        let is_endless =
            ["infinite", "infinity", "unlimited", "endless"].iter().any(|it| title.contains(it));
        cheat.asks == 0 && (is_endless && title.contains("lives") || title.contains("immortal"))
    };
    let rank = |(at, cheat): &(usize, &mut CheatEntry)| {
        let is_plain = cheat.title.eq_ignore_ascii_case("infinite lives");
        let is_built_in = cheat.listing.is_empty();
        (cheat.state != CheatState::Off, is_built_in, cheat.is_own.then_some(*at), is_plain, !at)
    };
    let candidates = cheats.iter_mut().filter(|cheat| is_for_lives(cheat));
    if let Some((_, cheat)) = candidates.enumerate().max_by_key(rank) {
        cheat.is_on_key = true;
    }
}

pub fn list_once_loaded(play: &Play) -> Vec<CheatEntry> {
    list_for(play, &*cheats::once_loaded(play.machine()))
}

pub fn status(play: &Play) -> Reply {
    let machine = play.machine();
    let engine = Engine::recognise(machine).map_or("unknown", |it| it.status(machine).engine);
    let mark = if play.cheats().is_disqualified() { "yes" } else { "no" };
    vec![format!("engine: {engine}"), format!("disqualified: {mark}")]
}

pub fn check_applied(play: &Play) -> Result<()> {
    for origin in play.cheats().unrecognised() {
        if willy::patches_for(origin, &*cheats::once_loaded(play.machine())).is_none() {
            return Err(does_not_apply(play, origin));
        }
    }
    Ok(())
}

fn list_for(play: &Play, machine: &dyn Machine) -> Vec<CheatEntry> {
    let engine = Engine::recognise(machine);
    let built_in = BuiltIn::ALL.into_iter().filter_map(|cheat| {
        let name = cheat.name().to_owned();
        let is_in = engine.as_ref().and_then(|engine| engine.has(cheat, machine));
        let state = match play.cheats().state(&Origin::BuiltIn(name.clone())) {
            CheatState::Waiting if is_in != Some(true) => CheatState::Waiting,
            _ if is_in? => CheatState::On,
            _ => CheatState::Off,
        };
        let (title, listing) = (title(&name), String::new());
        Some(CheatEntry {
            name,
            title,
            listing,
            is_own: false,
            is_misfit: false,
            is_on_key: false,
            state,
            asks: 0,
        })
    });
    let offered = play.cheats().offered().iter().map(|cheat| CheatEntry {
        name: cheat.name.clone(),
        title: title(&cheat.name),
        listing: cheat.listing(),
        is_own: cheat.is_own,
        is_on_key: false,
        is_misfit: play.cheats().misfits().any(|name| name == cheat.name),
        state: play.cheats().state(&Origin::Offered(cheat.name.clone())),
        asks: cheat.asks(),
    });
    let mut cheats: Vec<_> = built_in.chain(offered).collect();
    put_on_key(&mut cheats);
    cheats
}

fn nearest_name(play: &Play, name: &str) -> Option<String> {
    let likeness = |other: &str| strsim::jaro_winkler(&other.to_lowercase(), &name.to_lowercase());
    let others = list(play).into_iter().map(|entry| entry.name);
    let alike = others.filter(|other| other != name && likeness(other) > 0.8);
    alike.min_by(|a, b| likeness(b).total_cmp(&likeness(a)))
}

fn does_not_apply(play: &Play, origin: &Origin) -> anyhow::Error {
    let name = origin.name();
    let reason = BuiltIn::named(name).map_or("it is unknown", BuiltIn::refusal);
    let hint = nearest_name(play, name).map(|guess| format!(", but it has a cheat {guess:?}"));
    anyhow!("{name} changes nothing: {reason}{}", hint.unwrap_or_default())
}
