//! Telling a failure that the user can mend by supplying a ROM or a system disk from any other.

use crate::{
    machine::Refusal,
    system::{Lack, Model, Need},
    systems,
};

/// Reads just as its refusal does.
#[derive(Debug, thiserror::Error)]
#[error("{refusal}")]
pub struct MissingRom {
    pub model: Model,
    pub refusal: Refusal,
}

pub fn need_behind(error: &anyhow::Error) -> Option<Need> {
    if let Some(MissingRom { model, .. }) = error.downcast_ref() {
        return model.system.need(Lack::Rom(model.spelling()));
    }
    let refusal = error.downcast_ref()?;
    systems::ALL.iter().find_map(|system| system.need(Lack::Refused(refusal)))
}
