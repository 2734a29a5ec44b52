//! Tapes, snapshots and recordings as the kinds of media that the rest of Orangery knows.

use std::time::Duration;

use super::{
    rzx::{Incomplete, Recording},
    snapshot::{Format, Snapshot},
    tape::{T_STATES_PER_SECOND, Tape},
};
use crate::media::{self, FormatError, Image, Written};

impl Image for Tape {
    fn memory_used(&self) -> usize {
        self.memory_used()
    }
}

impl media::Tape for Tape {
    fn identity(&self) -> &[u8] {
        self.source()
    }

    fn block_count(&self) -> usize {
        self.blocks().len()
    }

    fn block_name(&self, index: usize) -> String {
        self.blocks()[index].to_string()
    }

    fn block_length(&self, index: usize) -> Duration {
        Duration::from_secs(self.blocks()[index].t_states()) / T_STATES_PER_SECOND
    }

    fn files(&self) -> Vec<media::TapeFile> {
        self.files()
    }
}

impl Image for Snapshot {
    fn memory_used(&self) -> usize {
        self.ram.len()
    }
}

impl media::Snapshot for Snapshot {
    fn extensions(&self) -> &'static [&'static str] {
        &["sna", "z80", "szx"]
    }

    fn to_file(&self, extension: &str) -> Result<Written, FormatError> {
        let unknown = || FormatError(format!("no snapshot is called .{extension}"));
        Ok(self.write(Format::from_extension(extension).ok_or_else(unknown)?))
    }
}

impl Image for Recording {
    fn memory_used(&self) -> usize {
        self.memory_used
    }
}

impl Image for Incomplete {
    fn memory_used(&self) -> usize {
        self.size()
    }
}
