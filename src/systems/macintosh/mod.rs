//! The Apple Macintosh Plus and Classic.

pub mod formats;
pub mod hardware;
pub mod launcher;
mod needs;
mod report;
mod roms;
mod sokoban;

use hardware::{Macintosh, Model, Switches};

use crate::{
    machine::{Machine, Profile, Refusal, Switch, SwitchTable},
    media::{Blob, FormatError, Written, archive::Container},
    system::{
        BuiltIn, Content, Detail, Format, Found, Lack, Launcher, ModelChoice, Need, Report,
        RomTable, System,
    },
};

pub struct Family;

fn model(spelling: &str) -> Model {
    Model::named(spelling).expect("a system is given only its own models")
}

impl System for Family {
    fn name(&self) -> &'static str {
        "Macintosh"
    }

    fn models(&self) -> Vec<Profile> {
        Model::ALL.map(Model::profile).into()
    }

    fn switches(&self) -> Vec<Switch> {
        Switches::default().list()
    }

    fn roms(&self) -> &dyn RomTable {
        &roms::Table
    }

    fn need(&self, lack: Lack) -> Option<Need> {
        needs::explain(lack)
    }

    fn build(&self, spelling: &str, roms: &[Blob]) -> Result<Box<dyn Machine>, Refusal> {
        Ok(Box::new(match roms.first() {
            Some(rom) => Macintosh::new(model(spelling), rom.clone())?,
            None => Macintosh::without_rom(model(spelling)),
        }))
    }

    fn formats(&self) -> &'static [Format] {
        &[formats::disk::FORMAT, sokoban::FORMAT]
    }

    fn containers(&self) -> &'static [Container] {
        formats::CONTAINERS
    }

    fn built_in(&self) -> &'static [BuiltIn] {
        &[sokoban::BUILT_IN]
    }

    fn models_for(&self, _found: &Found) -> ModelChoice {
        ModelChoice { best: Model::ALL.map(|model| model.profile().model).into(), stand_in: None }
    }

    fn launcher(&self) -> Option<&dyn Launcher> {
        Some(&launcher::Starter)
    }

    fn describe(&self, found: &Found, _detail: Detail) -> Report {
        report::describe(found)
    }

    fn outputs(&self) -> &'static [&'static str] {
        report::OUTPUTS
    }

    fn convert(&self, found: &Found, extension: &str) -> Result<Option<Written>, FormatError> {
        let is_own = found.system.is_some_and(|system| system.name() == self.name());
        if is_own || found.medium().is_none() {
            report::convert(found, extension)
        } else {
            Ok(None)
        }
    }

    fn conversions(&self, content: &Content) -> &'static str {
        match content {
            Content::Rom(_) => "a ROM converts to no other format",
            _ => report::CONVERSIONS,
        }
    }
}
