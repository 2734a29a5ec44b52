//! What the user may choose about the machine.

use serde::{Deserialize, Serialize};

use crate::machine::{Caption, SwitchRow, SwitchTable};

/// Each is false in its switch's first position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub one_megabyte: bool,
    pub memory_test: bool,
    pub relative_mouse: bool,
    pub write_protect: bool,
    pub slow_load: bool,
}

impl Settings {
    pub fn ram_size(self) -> usize {
        if self.one_megabyte { 1 << 20 } else { 4 << 20 }
    }
}

impl SwitchTable for Settings {
    const ROWS: &[SwitchRow<Self>] = &[
        SwitchRow {
            name: "ram",
            about: "Memory (restarts)",
            positions: &["4m", "1m"],
            caption: Caption { name: "Memory", positions: &["4 MB", "1 MB"] },
            get: |settings| settings.one_megabyte.into(),
            set: |settings, position| settings.one_megabyte = position == 1,
        },
        SwitchRow {
            name: "memory-test",
            about: "Whether the ROM tests the memory before it boots",
            positions: &["off", "on"],
            caption: Caption { name: "Test the memory first", positions: &["Off", "On"] },
            get: |settings| settings.memory_test.into(),
            set: |settings, position| settings.memory_test = position == 1,
        },
        SwitchRow {
            name: "mouse",
            about: "Whether the pointer lands where yours is, or only moves as yours does",
            positions: &["absolute", "relative"],
            caption: Caption {
                name: "Pointer",
                positions: &["Lands where yours is", "Moves as yours does"],
            },
            get: |settings| settings.relative_mouse.into(),
            set: |settings, position| settings.relative_mouse = position == 1,
        },
        SwitchRow {
            name: "write-protect",
            about: "Whether disks are write-protected",
            positions: &["off", "on"],
            caption: Caption { name: "Write-protect disks", positions: &["Off", "On"] },
            get: |settings| settings.write_protect.into(),
            set: |settings, position| settings.write_protect = position == 1,
        },
        SwitchRow::fast_load(
            "Full speed while a drive works in silence",
            |settings: &Self| settings.slow_load.into(),
            |settings, position| settings.slow_load = position == 1,
        ),
    ];
}
