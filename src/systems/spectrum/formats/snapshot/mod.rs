//! ZX Spectrum snapshots.

mod sna;
mod szx;
#[cfg(test)]
mod tests;
mod z80;

use serde::{Deserialize, Serialize};

pub(super) use szx::SIGNATURE as SZX_SIGNATURE;

use super::screen;
use crate::media::{Blob, FormatError, Written};

pub const BANK_SIZE: usize = 0x4000;

/// The banks at 0x4000, 0x8000 and 0xC000 of a machine without paging.
const BANKS_OF_48K: [usize; 3] = [5, 2, 0];

/// Where in the frame to start when a format does not say: just before the interrupt, as in Fuse.
pub const DEFAULT_T_STATES: u32 = 69664;

const HALT: u8 = 0x76;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Sna,
    Z80,
    Szx,
}

impl Format {
    pub fn from_extension(extension: &str) -> Option<Self> {
        [Self::Sna, Self::Z80, Self::Szx]
            .into_iter()
            .find(|format| format.name().eq_ignore_ascii_case(extension))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Sna => "SNA",
            Self::Z80 => "Z80",
            Self::Szx => "SZX",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hardware {
    Spectrum16,
    Spectrum48,
    Spectrum128,
    Plus2,
    Plus2A,
    Plus3,
    Pentagon,
}

impl Hardware {
    pub fn name(self) -> &'static str {
        match self {
            Self::Spectrum16 => "ZX Spectrum 16K",
            Self::Spectrum48 => "ZX Spectrum 48K",
            Self::Spectrum128 => "ZX Spectrum 128K",
            Self::Plus2 => "ZX Spectrum +2",
            Self::Plus2A => "ZX Spectrum +2A",
            Self::Plus3 => "ZX Spectrum +3",
            Self::Pentagon => "Pentagon 128",
        }
    }

    pub fn has_paging(self) -> bool {
        !matches!(self, Self::Spectrum16 | Self::Spectrum48)
    }

    fn has_port_1ffd(self) -> bool {
        matches!(self, Self::Plus2A | Self::Plus3)
    }

    fn banks(self) -> &'static [usize] {
        match self {
            Self::Spectrum16 => &BANKS_OF_48K[..1],
            Self::Spectrum48 => &BANKS_OF_48K,
            _ => &[0, 1, 2, 3, 4, 5, 6, 7],
        }
    }

    fn frame_t_states(self) -> u32 {
        match self {
            Self::Spectrum16 | Self::Spectrum48 => 69888,
            Self::Pentagon => 71680,
            _ => 70908,
        }
    }

    /// Warns that this model stands in for a machine that is not emulated.
    fn in_place_of(self, machine: &str, warnings: &mut Vec<String>) -> Self {
        warnings.push(format!("it was made on a {machine}, and is opened as a {}", self.name()));
        self
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Registers {
    pub af: u16,
    pub bc: u16,
    pub de: u16,
    pub hl: u16,
    pub af_alt: u16,
    pub bc_alt: u16,
    pub de_alt: u16,
    pub hl_alt: u16,
    pub ix: u16,
    pub iy: u16,
    pub sp: u16,
    /// While halted, the address of the HALT itself.
    pub pc: u16,
    pub memptr: u16,
    pub i: u8,
    pub r: u8,
    pub iff1: bool,
    pub iff2: bool,
    /// 0, 1 or 2.
    pub interrupt_mode: u8,
    pub halted: bool,
    /// The last instruction was EI.
    pub after_ei: bool,
    /// The last instruction set the flags.
    pub flags_set: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SoundChip {
    pub selected: u8,
    pub registers: [u8; 16],
}

/// The Pentagon's disk interface, between two commands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Beta {
    /// Whether TR-DOS is paged in.
    pub is_paged: bool,
    pub port_ff: u8,
    /// The controller's track, sector and data registers.
    pub registers: [u8; 3],
}

impl Default for Beta {
    /// As TR-DOS leaves it for the first side of drive A.
    fn default() -> Self {
        Self { is_paged: false, port_ff: 0x3C, registers: [0, 1, 0] }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Joystick {
    Kempston,
    Sinclair1,
    Sinclair2,
    Cursor,
    None,
}

/// The registers of ULAplus.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UlaPlus {
    pub is_on: bool,
    pub register: u8,
    #[serde(with = "serde_bytes")]
    pub palette: [u8; 64],
}

impl Default for UlaPlus {
    fn default() -> Self {
        Self { is_on: false, register: 0, palette: [0; 64] }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RomKind {
    /// In an Interface 2.
    Cartridge,
    /// In the machine's own sockets.
    Custom,
}

/// A ROM that is seen in place of the model's own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rom {
    pub kind: RomKind,
    pub image: Blob,
}

impl Rom {
    /// `DI`, with which nearly every ROM begins.
    pub const FIRST_OPCODE: u8 = 0xF3;
    pub const MAX_SIZE: usize = 4 * BANK_SIZE;

    /// `None` if no such ROM has that size.
    pub fn new(kind: RomKind, image: Blob) -> Option<Self> {
        let max_size = if kind == RomKind::Cartridge { BANK_SIZE } else { Self::MAX_SIZE };
        let fits = image.len().is_power_of_two() && (BANK_SIZE..=max_size).contains(&image.len());
        fits.then_some(Self { kind, image })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    pub hardware: Hardware,
    pub registers: Registers,
    /// Since the frame's interrupt, where the format keeps it.
    pub t_states: Option<u32>,
    /// The eight banks in order. A 48K's memory is banks 5, 2 and 0, and the rest are zero.
    pub ram: Vec<u8>,
    /// The last write to port 0xFE: border, MIC and EAR.
    pub port_fe: u8,
    pub port_7ffd: u8,
    pub port_1ffd: u8,
    pub sound_chip: Option<SoundChip>,
    pub issue2_keyboard: bool,
    pub late_timings: bool,
    /// Only for other emulators. Orangery keeps the joystick that its user chose.
    pub joystick: Joystick,
    pub beta: Option<Beta>,
    pub rom: Option<Rom>,
    pub ula_plus: Option<UlaPlus>,
    /// A Kempston mouse.
    pub has_mouse: bool,
}

impl Snapshot {
    /// The snapshot, and warnings about what in the file is not emulated.
    pub fn read(format: Format, bytes: &[u8]) -> Result<(Self, Vec<String>), FormatError> {
        let mut warnings = Vec::new();
        let snapshot = match format {
            Format::Sna => sna::read(bytes),
            Format::Z80 => z80::read(bytes, &mut warnings),
            Format::Szx => szx::read(bytes, &mut warnings),
        };
        let place = format!("not a usable {} snapshot", format.name());
        Ok((snapshot.map_err(|cause| cause.within(place))?, warnings))
    }

    pub fn write(&self, format: Format) -> Written {
        let mut written = match format {
            Format::Sna => sna::write(self),
            Format::Z80 => z80::write(self).into(),
            Format::Szx => szx::write(self).into(),
        };
        let lost = self.what_is_lost(format).join(", ");
        if !lost.is_empty() {
            written.warnings.push(format!("{} cannot hold {lost}; SZX can", format.name()));
        }
        written
    }

    fn what_is_lost(&self, format: Format) -> Vec<&'static str> {
        let (in_sna, in_both) = (format == Format::Sna, format != Format::Szx);
        let plain_model = matches!(self.hardware, Hardware::Spectrum48 | Hardware::Spectrum128);
        let has_sound = self.sound_chip.is_some_and(|chip| chip != SoundChip::default());
        [
            (in_sna && !plain_model && !self.is_in_trdos(), "the model"),
            (format == Format::Z80 && self.is_in_trdos(), "the paging of TR-DOS"),
            (in_sna && self.port_1ffd != 0, "port 0x1FFD"),
            (in_sna && has_sound, "the sound chip's (AY) registers"),
            (in_sna && self.t_states.is_some_and(|t_states| t_states > 0), "the T-state count"),
            (in_sna && self.registers.iff1 != self.registers.iff2, "IFF1 apart from IFF2"),
            (in_sna && self.issue2_keyboard, "the issue 2 keyboard"),
            (in_both && self.registers.halted, "the halted flag"),
            (in_both && self.registers.after_ei, "the delay after EI"),
            (in_both && self.late_timings, "late timings"),
            (in_both && self.rom.is_some(), "the ROM or cartridge"),
            (in_both && self.ula_plus.is_some(), "the ULAplus palette"),
        ]
        .into_iter()
        .filter_map(|(is_lost, what)| is_lost.then_some(what))
        .collect()
    }

    pub fn is_in_trdos(&self) -> bool {
        self.beta.is_some_and(|beta| beta.is_paged)
    }

    /// The screen that is on show.
    pub fn screen(&self) -> &[u8] {
        let shadow = self.hardware.has_paging() && self.port_7ffd & 0x08 != 0;
        &self.bank(if shadow { 7 } else { 5 })[..screen::SIZE]
    }

    /// A 48K that shows this screen of [`screen::SIZE`] bytes and does nothing else.
    pub fn showing(screen: &[u8], border: u8) -> Self {
        let mut snapshot = Self { port_fe: border & 7, ..Self::blank(Hardware::Spectrum48) };
        snapshot.ram[5 * BANK_SIZE..][..screen.len()].copy_from_slice(screen);
        snapshot.ram[2 * BANK_SIZE] = HALT;
        snapshot.registers.pc = 0x8000;
        snapshot
    }

    /// A 16K, the smallest model, just switched on with this cartridge.
    pub fn with_cartridge(cartridge: Rom) -> Self {
        let registers = Registers { af: 0xFFFF, sp: 0xFFFF, ..Registers::default() };
        Self {
            rom: Some(cartridge),
            registers,
            t_states: Some(0),
            ..Self::blank(Hardware::Spectrum16)
        }
    }

    fn blank(hardware: Hardware) -> Self {
        Self {
            hardware,
            registers: Registers::default(),
            t_states: None,
            ram: vec![0; 8 * BANK_SIZE],
            port_fe: 0,
            port_7ffd: 0,
            port_1ffd: 0,
            sound_chip: None,
            issue2_keyboard: false,
            late_timings: false,
            joystick: Joystick::Kempston,
            beta: None,
            rom: None,
            ula_plus: None,
            has_mouse: false,
        }
    }

    fn bank(&self, bank: usize) -> &[u8] {
        &self.ram[bank * BANK_SIZE..][..BANK_SIZE]
    }

    fn set_bank(&mut self, bank: usize, bytes: &[u8]) {
        self.ram[bank * BANK_SIZE..][..BANK_SIZE].copy_from_slice(bytes);
    }

    /// Where an address lies in `ram`, unless it is in ROM.
    fn ram_index(&self, address: u16) -> Option<usize> {
        const ALL_RAM_MAPS: [[usize; 4]; 4] =
            [[0, 1, 2, 3], [4, 5, 6, 7], [4, 5, 6, 3], [4, 7, 6, 3]];
        let (slot, offset) = (usize::from(address) / BANK_SIZE, usize::from(address) % BANK_SIZE);
        let bank = match slot {
            _ if self.port_1ffd & 1 != 0 => {
                ALL_RAM_MAPS[usize::from(self.port_1ffd >> 1 & 3)][slot]
            }
            3 if self.hardware.has_paging() => usize::from(self.port_7ffd & 7),
            _ => BANKS_OF_48K[slot.checked_sub(1)?],
        };
        Some(bank * BANK_SIZE + offset)
    }

    fn check_banks(&self, found: [bool; 8]) -> Result<(), FormatError> {
        match self.hardware.banks().iter().find(|&&bank| !found[bank]) {
            Some(bank) => Err(FormatError(format!("RAM bank {bank} is missing"))),
            None => Ok(()),
        }
    }
}

fn interrupt_mode(stored: u8) -> Result<u8, FormatError> {
    match stored {
        0..=2 => Ok(stored),
        _ => Err(FormatError(format!("there is no interrupt mode {stored}"))),
    }
}

fn push_words(bytes: &mut Vec<u8>, words: &[u16]) {
    bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()));
}
