//! What an Archimedes's user may set.

use serde::{Deserialize, Serialize};

use crate::{
    machine::{Caption, SwitchRow, SwitchTable},
    media::MEGABYTE,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ram {
    #[default]
    Four,
    Two,
    One,
}

impl Ram {
    pub fn bytes(self) -> usize {
        (4 * MEGABYTE) >> self as usize
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Monitor {
    #[default]
    Standard,
    Multisync,
    Vga,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Switches {
    pub ram: Ram,
    pub monitor: Monitor,
    pub right_button_is_menu: bool,
    pub leaves_icon: bool,
    #[serde(rename = "loads_slowly")]
    pub slow_load: bool,
}

impl SwitchTable for Switches {
    const ROWS: &[SwitchRow<Self>] = &[
        SwitchRow {
            name: "ram",
            about: "The size of the RAM; changing it restarts the machine",
            positions: &["4m", "2m", "1m"],
            caption: Caption { name: "Memory", positions: &["4 MB", "2 MB", "1 MB"] },
            get: |switches| switches.ram as usize,
            set: |switches, index| switches.ram = [Ram::Four, Ram::Two, Ram::One][index],
        },
        SwitchRow {
            name: "monitor",
            about: "The monitor, which decides the screen modes; changing it restarts the machine",
            positions: &["standard", "multisync", "vga"],
            caption: Caption { name: "Monitor", positions: &["Standard", "Multisync", "VGA"] },
            get: |switches| switches.monitor as usize,
            set: |switches, index| {
                switches.monitor = [Monitor::Standard, Monitor::Multisync, Monitor::Vga][index];
            },
        },
        SwitchRow {
            name: "right-button",
            about: "What the right mouse button is; the middle one is the other",
            positions: &["adjust", "menu"],
            caption: Caption { name: "Right mouse button", positions: &["Adjust", "Menu"] },
            get: |switches| switches.right_button_is_menu.into(),
            set: |switches, index| switches.right_button_is_menu = index == 1,
        },
        SwitchRow {
            name: "click-icon",
            about: "Click the icon of an application that shows nothing else when it is started",
            positions: &["on", "off"],
            caption: Caption { name: "Click the program's icon", positions: &["On", "Off"] },
            get: |switches| switches.leaves_icon.into(),
            set: |switches, index| switches.leaves_icon = index == 1,
        },
        SwitchRow::fast_load(
            "Run flat out while the machine starts or the drive is working",
            |switches| switches.slow_load.into(),
            |switches, index| switches.slow_load = index == 1,
        ),
    ];
}
