//! The families of machines, one folder each.

#[cfg(test)]
pub mod tests;

pub mod amiga;
pub mod archimedes;
pub mod macintosh;
pub mod spectrum;

use std::str::FromStr;

use crate::{
    input::{Key, UnknownKey},
    machine::{Machine, Refusal},
    system::{Model, System},
};

/// Where two systems are equally sure of a file or a ROM, the earlier has it.
pub const ALL: &[&dyn System] = &[
    &spectrum::Family,
    &amiga::Family,
    &macintosh::Family,
    &archimedes::Family,
    #[cfg(test)]
    &tests::toy::Family,
];

/// What runs when nothing asks for another.
pub fn default_model() -> Model {
    spectrum::DEFAULT_MODEL.spelling().parse().expect("the system is listed")
}

pub fn models() -> impl Iterator<Item = Model> {
    ALL.iter().flat_map(|&system| {
        system.models().into_iter().map(move |profile| Model { system, profile })
    })
}

pub fn of(machine: &dyn Machine) -> &'static dyn System {
    let spelling = machine.profile().model;
    models().find(|model| model.spelling() == spelling).expect("every system is listed").system
}

/// Finds a key by its usual name, or by any system's name for it.
pub fn key(name: &str) -> Result<Key, UnknownKey> {
    let mut names = ALL.iter().flat_map(|system| system.key_names());
    names
        .find(|(own, _)| own.eq_ignore_ascii_case(name))
        .map_or_else(|| name.parse(), |&(_, key)| Ok(key))
}

impl FromStr for Model {
    type Err = Refusal;

    fn from_str(spelling: &str) -> Result<Self, Refusal> {
        models().find(|it| it.spelling().eq_ignore_ascii_case(spelling)).ok_or_else(|| {
            let known: Vec<_> = models().map(Model::spelling).collect();
            Refusal(format!("no model is called {spelling:?}, only {}", known.join(", ")))
        })
    }
}
