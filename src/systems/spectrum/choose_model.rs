//! The model that a disk, snapshot or recording needs. A tape seldom says, so `trial` runs it.

use super::{
    DEFAULT_MODEL,
    formats::{self, cartridge, disk::Disk, snapshot::Hardware},
    hardware::Model,
};
use crate::system::{Found, ModelChoice};

pub fn choose(found: &Found) -> ModelChoice {
    // A cartridge fits any model.
    let made_on = hardware(found).filter(|_| found.format != cartridge::NAME);
    let best = with_drive_for(found).or(made_on.map(Model::from)).unwrap_or(DEFAULT_MODEL);
    // The +2 differs from the 128K only in its ROM, which is not built in.
    let stand_in = (best == Model::Plus2).then(|| Model::Spectrum128.spelling());
    ModelChoice { best: vec![best.spelling()], stand_in }
}

pub fn suits(model: Model, found: &Found) -> bool {
    if let Some(needed) = with_drive_for(found) {
        return model == needed;
    }
    match hardware(found).map(Model::from) {
        None | Some(Model::Spectrum16) => true,
        Some(Model::Spectrum48) => model != Model::Spectrum16,
        Some(needed) => model.rom_size() >= needed.rom_size(),
    }
}

fn with_drive_for(found: &Found) -> Option<Model> {
    found.medium()?.downcast::<Disk>().map(|disk| Model::for_disk(&disk))
}

/// What a snapshot, or a recording's first snapshot, was taken from.
fn hardware(found: &Found) -> Option<Hardware> {
    Some(formats::first_snapshot(found.medium()?)?.hardware)
}
