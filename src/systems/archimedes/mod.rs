//! The Acorn Archimedes.

mod convert;
pub mod formats;
pub mod hardware;
pub mod hostfs;
mod info;
mod launcher;
mod needs;
mod roms;
mod savers;

use formats::disc::{self, Disc};
use hardware::{Archimedes, Model, ROM_SIZE, Switches};

use crate::{
    machine::{Machine, Profile, Refusal, Switch, SwitchTable},
    media::{Blob, FormatError, Written, archive::Container, tree::Tree},
    system::{
        BuiltIn, Content, Detail, Format, Found, Lack, Launcher, ModelChoice, Need, Report,
        RomTable, System,
    },
};

pub struct Family;

fn disc_format(found: &Found) -> Option<disc::Format> {
    found.medium()?.downcast::<Disc>()?.format
}

impl System for Family {
    fn name(&self) -> &'static str {
        "Archimedes"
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
        let rom = roms.first().cloned().unwrap_or_else(|| vec![0; ROM_SIZE].into());
        Ok(Box::new(Archimedes::new(Model::spelled(model), rom)))
    }

    fn formats(&self) -> &'static [Format] {
        formats::ALL
    }

    fn built_in(&self) -> &'static [BuiltIn] {
        &[savers::BUILT_IN]
    }

    fn containers(&self) -> &'static [Container] {
        formats::archives::CONTAINERS
    }

    fn models_for(&self, found: &Found) -> ModelChoice {
        let models = Model::ALL.into_iter().map(Model::spelling);
        ModelChoice {
            best: models.filter(|model| self.suits(model, found)).collect(),
            stand_in: None,
        }
    }

    /// The WD1772 cannot read high density.
    fn suits(&self, model: &str, found: &Found) -> bool {
        model != Model::A3000.spelling() || disc_format(found) != Some(disc::Format::F)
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

    fn export(&self, found: &Found, files: &Tree) -> (Tree, Vec<String>) {
        convert::exported(found, files)
    }

    fn conversions(&self, content: &Content) -> &'static str {
        convert::conversions(content)
    }
}
