//! The two models, and Apple's ROMs for them.

use crate::machine::{Drive, Processor, Profile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Model {
    Plus,
    Classic,
}

/// Each ROM's checksum, which is its first long word, with its model and name. The newest come first.
pub const APPLE_ROMS: [(u32, Model, &str); 4] = [
    (0x4D1F_8172, Model::Plus, "Macintosh Plus ROM, version 3"),
    (0x4D1E_EAE1, Model::Plus, "Macintosh Plus ROM, version 2"),
    (0x4D1E_EEE1, Model::Plus, "Macintosh Plus ROM, version 1"),
    (0xA49F_9914, Model::Classic, "Macintosh Classic ROM"),
];

const DRIVES: &[Drive] = &[
    Drive::Floppy(0),
    Drive::Floppy(1),
    Drive::HardDisk(0),
    Drive::HardDisk(1),
    Drive::HardDisk(2),
    Drive::HardDisk(3),
];

impl Model {
    pub const ALL: [Self; 2] = [Self::Plus, Self::Classic];

    /// As `--model` spells it.
    pub fn spelling(self) -> &'static str {
        self.profile().model
    }

    /// The inverse of [`spelling`](Self::spelling).
    pub fn spelled(spelling: &str) -> Self {
        Self::ALL.into_iter().find(|it| it.spelling() == spelling).expect("a Macintosh's spelling")
    }

    pub const fn profile(self) -> Profile {
        let (model, name) = match self {
            Self::Plus => ("macplus", "Macintosh Plus"),
            Self::Classic => ("macclassic", "Macintosh Classic"),
        };
        Profile { model, name, processor: Processor::M68000, drives: DRIVES }
    }

    pub const fn rom_size(self) -> usize {
        match self {
            Self::Plus => 128 << 10,
            Self::Classic => 512 << 10,
        }
    }

    /// The address and the long by which its ROM knows a restart, and skips the memory test.
    pub(super) fn warm_start_mark(self) -> (usize, [u8; 4]) {
        match self {
            Self::Plus => (0x2AE, 0x40_0000_u32.to_be_bytes()),
            Self::Classic => (0xCFC, *b"WLSC"),
        }
    }
}
