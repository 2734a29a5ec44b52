//! The list of a game's cheats, as scripts print it and as the window shows it.

use super::{notices::Reply, play::Play};
use crate::{
    cheats::{self, CheatState, Origin},
    games::willy::{BuiltIn, Engine},
    machine::Machine,
    media::text,
};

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
pub fn title(name: &str) -> String {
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
pub fn describe_change(before: &[String], now: &[String]) -> Option<String> {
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

/// Picks the cheat for the infinite-lives key. It prefers one that is on, then the built-in one,
/// then the player's newest, then one called just "Infinite lives", then the first.
fn choose_lives_cheat(cheats: &mut [CheatEntry]) {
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
    choose_lives_cheat(&mut cheats);
    cheats
}

pub fn nearest_name(play: &Play, name: &str) -> Option<String> {
    let likeness = |other: &str| strsim::jaro_winkler(&other.to_lowercase(), &name.to_lowercase());
    let others = list(play).into_iter().map(|entry| entry.name);
    let alike = others.filter(|other| other != name && likeness(other) > 0.8);
    alike.min_by(|a, b| likeness(b).total_cmp(&likeness(a)))
}
