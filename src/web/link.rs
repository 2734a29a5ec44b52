//! What a link asks for, as the options of the command line.

use std::path::Path;

use anyhow::{Context, Result};
use jiff::{Timestamp, civil::DateTime, tz::TimeZone};
use serde::Deserialize;

use super::files::Files;
use crate::open::{BootCacheOptions, CheatOptions, Options, Origin};

pub const DATA: &str = "/data";
pub const CACHE: &str = "/cache";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Link {
    /// One of the page's files, or a built-in program.
    pub file: Option<String>,
    model: Option<String>,
    start: Option<String>,
    cheats: Vec<String>,
    /// Each is `NAME=POSITION`.
    switches: Vec<String>,
}

impl Link {
    pub fn from_json(text: &str) -> Result<Self> {
        Ok(serde_json::from_str(text)?)
    }

    pub fn origin(&self) -> Option<Origin> {
        self.file.as_ref().map(|file| Path::new(file).into())
    }

    /// The options that `orangery run` would have.
    pub fn options(&self) -> Result<Options> {
        let switch = |setting: &String| {
            let halves = setting.split_once('=').map(|(name, to)| (name.into(), to.into()));
            halves.with_context(|| format!("{setting:?} is not NAME=POSITION"))
        };
        Ok(Options {
            store: Files::store(),
            model: self.model.as_deref().map(str::parse).transpose()?,
            start: self.start.clone(),
            cheats: CheatOptions { names: self.cheats.clone(), ..CheatOptions::default() },
            switches: self.switches.iter().map(switch).collect::<Result<_>>()?,
            ..Options::default()
        })
    }

    pub fn options_for_playing(&self, build: &str) -> Result<Options> {
        Ok(Options {
            data_folder: Some(DATA.into()),
            boot_cache: Some(BootCacheOptions { folder: CACHE.into(), build: build.into() }),
            clock: Some(local_time),
            is_interactive: true,
            ..self.options()?
        })
    }
}

fn local_time() -> DateTime {
    Timestamp::now().to_zoned_datetime(TimeZone::system()).datetime()
}
