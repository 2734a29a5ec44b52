//! The Archimedes's file formats, and how each is told from the others.

pub mod adfs;
pub mod archives;
pub mod disc;
pub mod files;
pub mod text;

use std::sync::Arc;

use disc::Disc;

use super::hostfs;
use crate::{
    media::{HardDisk, Medium},
    system::{Confidence, Content, Format, Naming, Rank, Reading},
};

pub const ALL: &[Format] = &[DISC, HOST_FS, super::savers::FORMAT];

const DISC: Format = Format {
    extensions: &["adf", "add", "adl"],
    rank: Rank::TapeOrDisk,
    // Other systems' discs share both `.adf` and the size of 800K, though none has both.
    sniff: |bytes, naming| match (Disc::has_structure(bytes), Disc::has_size(bytes), naming) {
        (true, ..) | (_, true, Naming::ThisFormat) => Some(Confidence::Likely),
        (_, true, Naming::Nothing) | (.., Naming::ThisFormat) => Some(Confidence::Faint),
        _ => None,
    },
    read: |bytes| Ok(Reading::medium("ADFS", Medium::Floppy(Arc::new(Disc::parse(bytes)?)), &[])),
};

/// What `disk save` writes of a HostFS disc.
const HOST_FS: Format = Format {
    extensions: &["hostfs"],
    rank: Rank::Program,
    sniff: |bytes, _| bytes.starts_with(hostfs::disc::MAGIC).then_some(Confidence::Signature),
    read: |bytes| {
        let files = hostfs::disc::Disc::mount(HardDisk::new(bytes))?.files()?;
        Ok(Reading::new("HostFS", Content::Files(files)))
    },
};
