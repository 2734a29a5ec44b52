//! A machine at one moment: the stuff of saved states and of rewind checkpoints.

use std::{borrow::Cow, sync::Arc};

use serde::{Serialize, de::DeserializeOwned};

use super::Refusal;

/// Bytes that seldom or never change, so that captures share them.
pub type Blob = Arc<[u8]>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Capture<'a> {
    /// The processor and the other chips, as CBOR with named fields.
    pub chips: Vec<u8>,
    /// The machine lends its own, since a checkpoint keeps only what has changed.
    pub ram: Cow<'a, [u8]>,
    /// ROMs, tapes and disks, in an order that the machine knows.
    pub media: Vec<Blob>,
}

impl<'a> Capture<'a> {
    pub fn new(chips: &impl Serialize, ram: &'a [u8], media: Vec<Blob>) -> Self {
        let mut encoded = Vec::new();
        ciborium::into_writer(chips, &mut encoded).expect("chips hold only plain values");
        Self { chips: encoded, ram: ram.into(), media }
    }

    pub fn into_owned(self) -> Capture<'static> {
        Capture { chips: self.chips, ram: self.ram.into_owned().into(), media: self.media }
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
