//! The Commodore Amiga 500.

mod convert;
mod exec;
pub mod formats;
pub mod hardware;
mod info;
mod launcher;
mod needs;
mod roms;

use hardware::{Amiga, PROFILE, Switches};

use crate::{
    input::Key,
    machine::{Action, Machine, Profile, Refusal, Switch, SwitchTable},
    media::{Blob, FormatError, Written},
    system::{
        BuiltIn, Content, Detail, Format, Found, Lack, Launcher, ModelChoice, Need, Report,
        RomTable, System,
    },
};

pub struct Family;

impl System for Family {
    fn name(&self) -> &'static str {
        PROFILE.name
    }

    fn models(&self) -> Vec<Profile> {
        vec![PROFILE]
    }

    fn switches(&self) -> Vec<Switch> {
        Switches::default().list()
    }

    fn key_names(&self) -> &'static [(&'static str, Key)] {
        &[("amiga", Key::Meta), ("left-amiga", Key::Meta), ("right-amiga", Key::RightMeta)]
    }

    fn roms(&self) -> &dyn RomTable {
        &roms::Table
    }

    fn need(&self, lack: Lack) -> Option<Need> {
        needs::explain(lack)
    }

    fn build(&self, _model: &str, roms: &[Blob]) -> Result<Box<dyn Machine>, Refusal> {
        let mut amiga = Amiga::with_roms(roms.first_chunk().cloned().unwrap_or_default());
        // AROS takes chip RAM for itself that Kickstart leaves to programs.
        if roms.iter().any(|rom| hardware::is_aros(rom)) {
            amiga.apply(&Action::SetSwitch("chip-ram", "1m"))?;
        }
        Ok(Box::new(amiga))
    }

    fn formats(&self) -> &'static [Format] {
        formats::ALL
    }

    fn built_in(&self) -> &'static [BuiltIn] {
        &[BuiltIn {
            name: "Mines",
            title: "Mines",
            about: "A walk through a minefield",
            bytes: include_bytes!("../../../tapes/mines/Mines"),
            siblings: &[("Mines.info", include_bytes!("../../../tapes/mines/Mines.info"))],
        }]
    }

    fn models_for(&self, _found: &Found) -> ModelChoice {
        ModelChoice { best: vec![PROFILE.model], stand_in: None }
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
