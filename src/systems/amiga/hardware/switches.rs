//! What an Amiga's user may set.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::clock::Standard;
use crate::machine::{Caption, Refusal, SwitchRow, SwitchTable};

/// In kilobytes, in the order of each switch's positions.
const CHIP_RAM: [usize; 3] = [512, 1024, 2048];
const SLOW_RAM: [usize; 4] = [512, 0, 1024, 1536];
const FAST_RAM: [usize; 6] = [2048, 0, 512, 1024, 4096, 8192];
/// How much of each side is heard on the other.
const STEREO_BLEND: [f32; 3] = [0.0, 0.3, 0.5];

/// Each number is a position. They are stored by name, so that states outlive changes to the table.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "BTreeMap<String, String>", try_from = "BTreeMap<String, String>")]
pub struct Switches {
    chip_ram: usize,
    slow_ram: usize,
    fast_ram: usize,
    pub standard: Standard,
    external_drives: usize,
    pub hard_disks: bool,
    pub write_protect: bool,
    pub slow_load: bool,
    stereo: usize,
    unshielded: bool,
    pub unpatched: bool,
}

impl SwitchTable for Switches {
    const ROWS: &[SwitchRow<Self>] = &[
        SwitchRow {
            name: "chip-ram",
            about: "Memory that the chip set can reach (restarts)",
            positions: &["512k", "1m", "2m"],
            caption: Caption { name: "Chip memory", positions: &["512 KB", "1 MB", "2 MB"] },
            get: |switches| switches.chip_ram,
            set: |switches, index| switches.chip_ram = index,
        },
        SwitchRow {
            name: "slow-ram",
            about: "Trapdoor memory at $C00000 (restarts)",
            positions: &["512k", "none", "1m", "1.5m"],
            caption: Caption {
                name: "Trapdoor memory",
                positions: &["512 KB", "None", "1 MB", "1.5 MB"],
            },
            get: |switches| switches.slow_ram,
            set: |switches, index| switches.slow_ram = index,
        },
        SwitchRow {
            name: "fast-ram",
            about: "Expansion memory (restarts)",
            positions: &["2m", "none", "512k", "1m", "4m", "8m"],
            caption: Caption {
                name: "Fast memory",
                positions: &["2 MB", "None", "512 KB", "1 MB", "4 MB", "8 MB"],
            },
            get: |switches| switches.fast_ram,
            set: |switches, index| switches.fast_ram = index,
        },
        SwitchRow {
            name: "video",
            about: "A European machine at 50 Hz, or an American one at 60 (restarts)",
            positions: &["pal", "ntsc"],
            caption: Caption {
                name: "Television standard",
                positions: &["PAL, 50 Hz", "NTSC, 60 Hz"],
            },
            get: |switches| switches.standard as usize,
            set: |switches, index| switches.standard = [Standard::Pal, Standard::Ntsc][index],
        },
        SwitchRow {
            name: "drives",
            about: "Floppy drives, which the system counts at a reset",
            positions: &["1", "2", "3", "4"],
            caption: Caption { name: "Floppy drives", positions: &["One", "Two", "Three", "Four"] },
            get: |switches| switches.external_drives,
            set: |switches, index| switches.external_drives = index,
        },
        SwitchRow {
            name: "hard-disks",
            about: "A hard disk controller, which the system finds at a reset",
            positions: &["off", "on"],
            caption: Caption { name: "Hard disk controller", positions: &["Off", "On"] },
            get: |switches| switches.hard_disks.into(),
            set: |switches, index| switches.hard_disks = index == 1,
        },
        SwitchRow::write_protect(
            |switches| switches.write_protect.into(),
            |switches, index| switches.write_protect = index == 1,
        ),
        SwitchRow::fast_load(
            "Full speed while a drive works in silence",
            |switches| switches.slow_load.into(),
            |switches, index| switches.slow_load = index == 1,
        ),
        SwitchRow {
            name: "stereo",
            about: "How far apart left and right sound",
            positions: &["full", "narrow", "mono"],
            caption: Caption { name: "Stereo", positions: &["Full", "Narrow", "Mono"] },
            get: |switches| switches.stereo,
            set: |switches, index| switches.stereo = index,
        },
        SwitchRow {
            name: "interrupt-shield",
            about: "Keep a started program's interrupts out of AROS's own",
            positions: &["on", "off"],
            caption: Caption { name: "Guard AROS's interrupts", positions: &["On", "Off"] },
            get: |switches| switches.unshielded.into(),
            set: |switches, index| switches.unshielded = index == 1,
        },
        SwitchRow {
            name: "aros-patches",
            about: "Mend AROS where it differs from Kickstart, from the next reset",
            positions: &["on", "off"],
            caption: Caption { name: "Make AROS act as Kickstart does", positions: &["On", "Off"] },
            get: |switches| switches.unpatched.into(),
            set: |switches, index| switches.unpatched = index == 1,
        },
    ];
}

impl Switches {
    /// Chip, slow and fast RAM, in bytes.
    pub fn ram_sizes(&self) -> [usize; 3] {
        [CHIP_RAM[self.chip_ram], SLOW_RAM[self.slow_ram], FAST_RAM[self.fast_ram]].map(|k| k << 10)
    }

    pub fn stereo_blend(&self) -> f32 {
        STEREO_BLEND[self.stereo]
    }

    pub fn drives(&self) -> usize {
        1 + self.external_drives
    }

    pub fn connect_drive(&mut self, drive: usize) {
        self.external_drives = self.external_drives.max(drive);
    }
}

impl From<Switches> for BTreeMap<String, String> {
    fn from(switches: Switches) -> Self {
        switches.list().iter().map(|switch| (switch.name.into(), switch.position.into())).collect()
    }
}

impl TryFrom<BTreeMap<String, String>> for Switches {
    type Error = Refusal;

    fn try_from(stored: BTreeMap<String, String>) -> Result<Self, Refusal> {
        let mut switches = Self::default();
        stored.iter().try_for_each(|(name, position)| switches.set(name, position))?;
        Ok(switches)
    }
}
