//! The Sinclair ZX Spectrum, from the 16K to the +3, and the Pentagon.

mod choose_model;
mod convert;
pub mod formats;
mod glance;
pub mod hardware;
mod info;
mod input_recorder;
mod look_ahead;
mod needs;
mod roms;
mod trial;

use hardware::{Model, Spectrum, Switches, Usr0};

use crate::{
    machine::{Machine, Profile, Refusal, Switch, SwitchTable},
    media::{Blob, FormatError, Medium, Written},
    system::{
        BuiltIn, Content, Detail, Fit, Format, Found, Glance, InputFormat, Lack, LookAhead,
        ModelChoice, Need, Report, RomTable, System, TapeWriter,
    },
    video::Frame,
};

pub const DEFAULT_MODEL: Model = Model::Spectrum48;

pub struct Family;

impl System for Family {
    fn name(&self) -> &'static str {
        "ZX Spectrum"
    }

    fn copyright(&self) -> Option<&'static str> {
        Some(
            "The ZX Spectrum ROMs are copyright Amstrad. Amstrad have kindly given their \
             permission for the redistribution of their copyrighted material but retain that \
             copyright.",
        )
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
        let model = Model::spelled(model);
        let blank = || model.built_in_rom().is_none().then(|| vec![0; model.rom_size()].into());
        Ok(Box::new(Spectrum::new(model, roms.first().cloned().or_else(blank))?))
    }

    fn formats(&self) -> &'static [Format] {
        formats::ALL
    }

    fn built_in(&self) -> &'static [BuiltIn] {
        &[
            BuiltIn {
                name: "demo",
                title: "The demo",
                about: "A platform game",
                bytes: include_bytes!("../../../tapes/demo.tap"),
                siblings: &[("demo.pok", include_bytes!("../../../tapes/demo.pok"))],
            },
            BuiltIn {
                name: "basic",
                title: "BASIC",
                about: "A bare ZX Spectrum",
                bytes: &[],
                siblings: &[],
            },
        ]
    }

    fn models_for(&self, found: &Found) -> ModelChoice {
        choose_model::choose(found)
    }

    fn try_out(&self, found: &Found) -> Option<Fit> {
        trial::fit(&found.medium()?.downcast()?, &found.name).ok()
    }

    fn model_for_switch(&self, found: &Found, name: &str, position: &str) -> Option<&'static str> {
        let is_tape = matches!(found.medium(), Some(Medium::Tape(_)));
        (is_tape && (name, position) == Usr0::FORCED).then(|| Model::Spectrum128.spelling())
    }

    fn suits(&self, model: &str, found: &Found) -> bool {
        choose_model::suits(Model::spelled(model), found)
    }

    fn look_ahead(&self) -> Option<&dyn LookAhead> {
        Some(&look_ahead::TapeLookAhead)
    }

    fn input_format(&self) -> Option<&InputFormat> {
        Some(&input_recorder::RZX)
    }

    fn tape_writer(&self) -> Option<&TapeWriter> {
        Some(&formats::TAPE_WRITER)
    }

    fn describe(&self, found: &Found, detail: Detail) -> Report {
        info::describe(found, detail)
    }

    fn glance(&self, found: &Found) -> Glance {
        glance::glance(found)
    }

    fn without_border(&self, frame: &Frame) -> Frame {
        glance::without_border(frame)
    }

    fn outputs(&self) -> &'static [&'static str] {
        convert::OUTPUTS
    }

    fn convert(&self, found: &Found, extension: &str) -> Result<Option<Written>, FormatError> {
        found.medium().map_or(Ok(None), |medium| convert::convert(medium, extension))
    }

    fn conversions(&self, content: &Content) -> &'static str {
        convert::conversions(content)
    }
}
