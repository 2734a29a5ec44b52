//! The settings that a machine's battery keeps while it is off, in a file for each model.

use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::{
    machine::{Action, Machine},
    store::{self, DataFolder},
};

pub struct Battery(pub DataFolder);

impl Battery {
    fn file(&self, machine: &dyn Machine) -> Option<PathBuf> {
        Some(self.0.path("battery")?.join(format!("{}.bin", machine.profile().model)))
    }

    pub fn keep(&self, machine: &dyn Machine, bytes: &[u8]) -> Result<()> {
        self.file(machine).map_or(Ok(()), |file| self.0.store.keep(&file, bytes))
    }

    /// Gives a machine that has not yet run what was kept for it, or else a warning.
    pub fn restore(&self, machine: &mut dyn Machine) -> Option<String> {
        let file = self.file(machine).filter(|file| self.0.store.exists(file))?;
        let outcome = self.0.store.read(&file).and_then(|bytes| {
            machine.apply(&Action::RestoreBattery(bytes.into())).with_context(|| store::name(&file))
        });
        outcome.err().map(|error| format!("{error:#}; starting with the usual settings"))
    }
}
