//! The Apple Macintosh Plus and Classic.

mod convert;
pub mod formats;
mod globals;
pub mod hardware;
mod info;
mod launcher;
mod needs;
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

    fn build(&self, model: &str, roms: &[Blob]) -> Result<Box<dyn Machine>, Refusal> {
        Ok(Box::new(match roms.first() {
            Some(rom) => Macintosh::new(Model::spelled(model), rom.clone())?,
            None => Macintosh::without_rom(Model::spelled(model)),
        }))
    }

    fn formats(&self) -> &'static [Format] {
        formats::ALL
    }

    fn containers(&self) -> &'static [Container] {
        formats::CONTAINERS
    }

    fn built_in(&self) -> &'static [BuiltIn] {
        &[sokoban::BUILT_IN]
    }

    fn models_for(&self, _found: &Found) -> ModelChoice {
        ModelChoice { best: Model::ALL.map(Model::spelling).into(), stand_in: None }
    }

    fn launcher(&self) -> Option<&dyn Launcher> {
        Some(&launcher::Starter)
    }

    fn describe(&self, found: &Found, _detail: Detail) -> Report {
        info::describe(found)
    }

    fn outputs(&self) -> &'static [&'static str] {
        convert::OUTPUTS
    }

    fn convert(&self, found: &Found, extension: &str) -> Result<Option<Written>, FormatError> {
        convert::convert(found, extension)
    }

    fn conversions(&self, content: &Content) -> &'static str {
        convert::conversions(content)
    }
}
