//! A machine at one moment: what saved states and rewind checkpoints hold.

use std::borrow::Cow;

use serde::{Serialize, de::DeserializeOwned};

use super::Refusal;
use crate::media::{Blob, HardDisk};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Capture<'a> {
    /// The processor and the other chips, as CBOR with named fields.
    pub chips: Vec<u8>,
    /// Borrowed from the machine, since a checkpoint keeps only what has changed.
    pub ram: Cow<'a, [u8]>,
    /// ROMs, tapes and floppies, in an order that the machine knows.
    pub media: Vec<Blob>,
    pub hard_disks: Vec<HardDisk>,
}

impl<'a> Capture<'a> {
    pub fn new(chips: &impl Serialize, ram: &'a [u8], media: Vec<Blob>) -> Self {
        let mut encoded = Vec::new();
        ciborium::into_writer(chips, &mut encoded).expect("chips hold only plain values");
        Self { chips: encoded, ram: ram.into(), media, hard_disks: Vec::new() }
    }

    pub fn into_owned(self) -> Capture<'static> {
        let Self { chips, ram, media, hard_disks } = self;
        Capture { chips, ram: ram.into_owned().into(), media, hard_disks }
    }

    pub fn decode_chips<T: DeserializeOwned>(&self) -> Result<T, Refusal> {
        ciborium::from_reader(&self.chips[..]).map_err(|error| match error {
            ciborium::de::Error::Semantic(_, cause) => {
                Refusal(format!("the chips' state is damaged: {}", cause.escape_debug()))
            }
            _ => Refusal::new("the chips' state is damaged"),
        })
    }
}
