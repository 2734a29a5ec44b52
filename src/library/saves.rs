//! Each game's latest save.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use jiff::Timestamp;

use super::thumbnail;
use crate::{command::Slot, state::Summary, store::Store, system::Model, video::Frame};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Save {
    pub time: Timestamp,
    /// Whether the game was left with a save to carry on from.
    pub can_carry_on: bool,
    file: PathBuf,
}

/// The saves are keyed by the game's digest, which ends the name of its folder of slots.
pub fn latest(store: &dyn Store, slots: &Path) -> HashMap<u64, Save> {
    let latest = |folder: PathBuf| {
        let digest =
            folder.to_string_lossy().rsplit('-').next().map(|it| u64::from_str_radix(it, 16));
        let slot = |slot: Slot| {
            let file = folder.join(format!("{slot}.state"));
            Some((store.status(&file).ok()?.modified.unwrap_or_default(), file))
        };
        let (time, file) = Slot::all().filter_map(slot).max()?;
        Some((digest?.ok()?, Save { time, can_carry_on: slot(Slot::Exit).is_some(), file }))
    };
    store.paths_in(slots).into_iter().filter_map(latest).collect()
}

impl Save {
    /// `None` for a save that cannot be read, or that shows a blank screen.
    pub(super) fn picture(&self, store: &dyn Store) -> Option<Frame> {
        let summary = Summary::decode(&store.read(&self.file).ok()?).ok()?;
        let picture = summary.model.parse::<Model>().ok()?.system.without_border(&summary.picture);
        (thumbnail::score(&picture) > 0.0).then(|| thumbnail::small(&picture))
    }
}
