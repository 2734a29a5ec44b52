//! What sets one Spectrum apart from another.

use serde::{Deserialize, Serialize};

use crate::{
    clock::Pace,
    machine::{Drive, Processor, Profile},
    systems::spectrum::formats::snapshot::{BANK_SIZE, Hardware},
};

const ROM_48: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/48.rom"));
const ROM_128: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/128.rom"));

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Model {
    #[serde(rename = "16k")]
    Spectrum16,
    #[serde(rename = "48k")]
    Spectrum48,
    #[serde(rename = "128k")]
    Spectrum128,
    #[serde(rename = "plus2")]
    Plus2,
    #[serde(rename = "plus2a")]
    Plus2A,
    #[serde(rename = "plus3")]
    Plus3,
    #[serde(rename = "pentagon")]
    Pentagon,
}

pub struct Design {
    spelling: &'static str,
    name: &'static str,
    pub hardware: Hardware,
    rom: Option<&'static [u8]>,
    pub rom_pages: usize,
    pub timing: Timing,
    pub map: MemoryMap,
    /// A bit for each RAM bank that the processor shares with the picture.
    pub contended_banks: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum MemoryMap {
    Fixed16K,
    Fixed48K,
    /// By port 0x7FFD. These models have the sound chip too.
    Paged,
    /// By ports 0x7FFD and 0x1FFD.
    PagedWithAllRam,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum VideoChip {
    /// Ferranti's ULA stops the processor's clock whenever a contended address is on the bus.
    Ula,
    /// Amstrad's gate array asserts WAIT, so it delays only real memory accesses.
    GateArray,
    /// The Pentagon's plain logic gives the picture memory cycles of its own, so nothing waits.
    Discrete,
}

/// In T-states, from the start of the frame's interrupt.
#[derive(Clone, Copy)]
pub struct Timing {
    pub per_second: u32,
    pub line: u32,
    pub frame: u32,
    /// When the beam reaches the paper's top left corner.
    pub first_pixel: u32,
    pub interrupt: u32,
    pub chip: VideoChip,
}

impl Timing {
    pub fn pace(self) -> Pace {
        Pace { cycles_per_second: self.per_second, cycles_per_frame: self.frame }
    }
}

const TIMING_48: Timing = Timing {
    per_second: 3_500_000,
    line: 224,
    frame: 224 * 312,
    first_pixel: 14_336,
    interrupt: 32,
    chip: VideoChip::Ula,
};

const TIMING_128: Timing = Timing {
    per_second: 3_546_900,
    line: 228,
    frame: 228 * 311,
    first_pixel: 14_362,
    interrupt: 36,
    chip: VideoChip::Ula,
};

const SPECTRUM_48: Design = Design {
    spelling: "48k",
    name: "ZX Spectrum 48K",
    hardware: Hardware::Spectrum48,
    rom: Some(ROM_48),
    rom_pages: 1,
    timing: TIMING_48,
    map: MemoryMap::Fixed48K,
    contended_banks: 1 << 5,
};

const SPECTRUM_16: Design = Design {
    spelling: "16k",
    name: "ZX Spectrum 16K",
    hardware: Hardware::Spectrum16,
    map: MemoryMap::Fixed16K,
    ..SPECTRUM_48
};

const SPECTRUM_128: Design = Design {
    spelling: "128k",
    name: "ZX Spectrum 128K",
    hardware: Hardware::Spectrum128,
    rom: Some(ROM_128),
    rom_pages: 2,
    timing: TIMING_128,
    map: MemoryMap::Paged,
    contended_banks: 0b1010_1010,
};

const PLUS_2: Design = Design {
    spelling: "plus2",
    name: "ZX Spectrum +2",
    hardware: Hardware::Plus2,
    rom: None,
    ..SPECTRUM_128
};

const PLUS_2A: Design = Design {
    spelling: "plus2a",
    name: "ZX Spectrum +2A",
    hardware: Hardware::Plus2A,
    rom: None,
    rom_pages: 4,
    timing: Timing { first_pixel: 14_365, interrupt: 32, chip: VideoChip::GateArray, ..TIMING_128 },
    map: MemoryMap::PagedWithAllRam,
    contended_banks: 0b1111_0000,
};

const PLUS_3: Design =
    Design { spelling: "plus3", name: "ZX Spectrum +3", hardware: Hardware::Plus3, ..PLUS_2A };

/// Its own ROMs differ from the 128K's only in the menu. TR-DOS, if at hand, follows them.
const PENTAGON: Design = Design {
    spelling: "pentagon",
    name: "Pentagon 128",
    hardware: Hardware::Pentagon,
    timing: Timing {
        per_second: 3_500_000,
        line: 224,
        frame: 224 * 320,
        first_pixel: 17_988,
        interrupt: 36,
        chip: VideoChip::Discrete,
    },
    contended_banks: 1 << 5 | 1 << 7,
    ..SPECTRUM_128
};

impl Model {
    pub const ALL: [Self; 7] = [
        Self::Spectrum16,
        Self::Spectrum48,
        Self::Spectrum128,
        Self::Plus2,
        Self::Plus2A,
        Self::Plus3,
        Self::Pentagon,
    ];

    /// The inverse of [`spelling`](Self::spelling).
    pub fn spelled(spelling: &str) -> Self {
        Self::ALL.into_iter().find(|it| it.spelling() == spelling).expect("a Spectrum's spelling")
    }

    pub(super) const fn design(self) -> &'static Design {
        match self {
            Self::Spectrum16 => &SPECTRUM_16,
            Self::Spectrum48 => &SPECTRUM_48,
            Self::Spectrum128 => &SPECTRUM_128,
            Self::Plus2 => &PLUS_2,
            Self::Plus2A => &PLUS_2A,
            Self::Plus3 => &PLUS_3,
            Self::Pentagon => &PENTAGON,
        }
    }

    /// As `--model` has it.
    pub fn spelling(self) -> &'static str {
        self.design().spelling
    }

    /// The size of all its ROM pages together.
    pub fn rom_size(self) -> usize {
        self.design().rom_pages * BANK_SIZE
    }

    /// Whether it takes an image of this size. The Pentagon's may have TR-DOS as a last page.
    pub fn takes_rom(self, size: usize) -> bool {
        size == self.rom_size() || self == Self::Pentagon && size == self.rom_size() + BANK_SIZE
    }

    pub fn built_in_rom(self) -> Option<&'static [u8]> {
        self.design().rom
    }

    pub fn has_128k(self) -> bool {
        self.design().map >= MemoryMap::Paged
    }

    pub fn pace(self) -> Pace {
        self.design().timing.pace()
    }

    pub fn profile(self) -> Profile {
        let Design { spelling, name, .. } = self.design();
        let drives: &[Drive] = match self {
            Self::Plus3 | Self::Pentagon => &[Drive::Tape, Drive::Floppy(0), Drive::Floppy(1)],
            _ => &[Drive::Tape],
        };
        Profile { model: spelling, name, processor: Processor::Z80, drives }
    }
}

impl From<Hardware> for Model {
    fn from(hardware: Hardware) -> Self {
        match hardware {
            Hardware::Spectrum16 => Self::Spectrum16,
            Hardware::Spectrum48 => Self::Spectrum48,
            Hardware::Spectrum128 => Self::Spectrum128,
            Hardware::Plus2 => Self::Plus2,
            Hardware::Plus2A => Self::Plus2A,
            Hardware::Plus3 => Self::Plus3,
            Hardware::Pentagon => Self::Pentagon,
        }
    }
}
