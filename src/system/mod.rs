//! What a family of machines offers besides its running machines: formats, ROMs, a way to start
//! programs, and its part of `info` and `convert`.

mod format;
mod glance;
mod launcher;
mod look_ahead;
mod need;
mod recording;
mod report;
mod roms;

use std::{collections::BTreeMap, fmt};

pub use format::{Confidence, Content, Format, Found, Naming, Rank, Reading, RomProgram};
pub use glance::Glance;
pub use launcher::{
    Boot, DiskBuilder, DiskSource, FormerFloppy, Launcher, Plan, Program, ProgramWatch, Request,
    SystemTitle, Volume,
};
pub use look_ahead::{Disturbance, Future, LookAhead, Outlook, Verdict};
pub use need::{Lack, Need};
pub use recording::{FindSnapshot, InputFormat, InputRecorder, TapeWriter};
pub use report::{Detail, Report};
pub use roms::{RomFile, RomSearch, RomSet, RomTable};
use serde::{Deserialize, Serialize};

use crate::{
    input::Key,
    machine::{Capture, Machine, Profile, Refusal, Switch},
    media::{Blob, FormatError, Written, archive::Container, tree::Tree},
    video::Frame,
};

/// A family of machines. Its methods take a model as `--model` spells it, and are only ever given
/// the system's own models.
pub trait System: Sync {
    /// As a sentence would name it.
    fn name(&self) -> &'static str;

    /// The notice that `--version` must print for any ROM that is built in.
    fn copyright(&self) -> Option<&'static str> {
        None
    }

    /// Never empty.
    fn models(&self) -> Vec<Profile>;

    /// The switches of all its models, in their default positions.
    fn switches(&self) -> Vec<Switch>;

    /// What its own keyboard calls keys that have another name in [`Key`], in lower case.
    fn key_names(&self) -> &'static [(&'static str, Key)] {
        &[]
    }

    fn roms(&self) -> &dyn RomTable;

    /// What the user has to supply, if that is why one of its machines could not be started.
    fn need(&self, _lack: Lack) -> Option<Need> {
        None
    }

    /// A machine that has just been switched on. With no ROMs, it is one for a capture to be
    /// restored into.
    fn build(&self, model: &str, roms: &[Blob]) -> Result<Box<dyn Machine>, Refusal>;

    fn formats(&self) -> &'static [Format];

    /// The archive formats that are its own.
    fn containers(&self) -> &'static [Container] {
        &[]
    }

    fn built_in(&self) -> &'static [BuiltIn] {
        &[]
    }

    /// Which of its models run one of its files best.
    fn models_for(&self, found: &Found) -> ModelChoice;

    /// Finds a file's model by running it on spare machines. That takes time, so the outcome is
    /// remembered. It takes precedence over [`models_for`](Self::models_for).
    fn try_out(&self, _found: &Found) -> Option<Fit> {
        None
    }

    /// The model that the user must mean for this file, if they have set this switch so.
    fn model_for_switch(
        &self,
        _found: &Found,
        _name: &str,
        _position: &str,
    ) -> Option<&'static str> {
        None
    }

    /// Whether the model can run one of its files at all.
    fn suits(&self, _model: &str, _found: &Found) -> bool {
        true
    }

    /// For a system whose programs are files that an operating system starts.
    fn launcher(&self) -> Option<&dyn Launcher> {
        None
    }

    /// Without it, a cheat goes in as soon as nothing is loading.
    fn look_ahead(&self) -> Option<&dyn LookAhead> {
        None
    }

    fn input_format(&self) -> Option<&InputFormat> {
        None
    }

    fn tape_writer(&self) -> Option<&TapeWriter> {
        None
    }

    /// What `info` says of a medium or a program that one of its formats has read.
    fn describe(&self, found: &Found, detail: Detail) -> Report;

    fn glance(&self, _found: &Found) -> Glance {
        Glance::default()
    }

    /// Crops a picture for a thumbnail.
    fn without_border(&self, frame: &Frame) -> Frame {
        frame.clone()
    }

    /// The extensions that [`convert`](Self::convert) can write.
    fn outputs(&self) -> &'static [&'static str] {
        &[]
    }

    /// `None` for anything that it cannot turn into that format.
    fn convert(&self, _found: &Found, _extension: &str) -> Result<Option<Written>, FormatError> {
        Ok(None)
    }

    /// Prepares the files of a folder or an archive for writing to another, with a warning for any
    /// that are left out.
    fn export(&self, _found: &Found, files: &Tree) -> (Tree, Vec<String>) {
        (files.clone(), Vec::new())
    }

    /// Tells the user what one of its files can be converted to.
    fn conversions(&self, _content: &Content) -> &'static str {
        "it converts to no other format"
    }
}

impl fmt::Debug for dyn System {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Models for a file, as `--model` spells them.
pub struct ModelChoice {
    /// Never empty. The first whose ROM is at hand is taken.
    pub best: Vec<&'static str>,
    /// Taken, with a warning, when none of those has its ROM.
    pub stand_in: Option<&'static str>,
}

/// The model and switches chosen for one file. The field names are those of a stored file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Fit {
    /// As `--model` spells it.
    pub model: String,
    /// Positions by name.
    pub switches: BTreeMap<String, String>,
    /// No other model is to be offered, because the user chose this one or the other failed.
    pub is_final: bool,
}

/// A program that Orangery carries.
pub struct BuiltIn {
    /// Its file's name, which stands for it on the command line in any letter case.
    pub name: &'static str,
    /// For the menu.
    pub title: &'static str,
    pub about: &'static str,
    /// Empty for a bare machine.
    pub bytes: &'static [u8],
    /// The files that lie beside it, by their whole names: its cheats, its icon.
    pub siblings: &'static [(&'static str, &'static [u8])],
}

/// One model of one system.
#[derive(Clone, Copy, Debug)]
pub struct Model {
    pub system: &'static dyn System,
    pub profile: Profile,
}

impl Model {
    /// As `--model` spells it.
    pub fn spelling(self) -> &'static str {
        self.profile.model
    }

    /// As its maker spelled it.
    pub fn name(self) -> &'static str {
        self.profile.name
    }

    /// The machine that was captured, which needs no ROM but those in the capture.
    pub fn restore(self, capture: &Capture, picture: &Frame) -> Result<Box<dyn Machine>, Refusal> {
        let mut machine = self.system.build(self.spelling(), &[])?;
        machine.restore(capture, Some(picture))?;
        Ok(machine)
    }
}

impl PartialEq for Model {
    fn eq(&self, other: &Self) -> bool {
        self.spelling() == other.spelling()
    }
}
