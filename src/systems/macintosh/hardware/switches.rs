//! What a Macintosh's user may set.

use serde::{Deserialize, Serialize};

use crate::machine::{Caption, SwitchRow, SwitchTable};

/// Each is false in its switch's first position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Switches {
    pub one_megabyte: bool,
    pub memory_test: bool,
    pub relative_mouse: bool,
    pub write_protect: bool,
    pub slow_load: bool,
}

impl Switches {
    pub fn ram_size(self) -> usize {
        if self.one_megabyte { 1 << 20 } else { 4 << 20 }
    }
}

impl SwitchTable for Switches {
    const ROWS: &[SwitchRow<Self>] = &[
        SwitchRow {
            name: "ram",
            about: "Memory (restarts)",
            positions: &["4m", "1m"],
            caption: Caption { name: "Memory", positions: &["4 MB", "1 MB"] },
            get: |switches| switches.one_megabyte.into(),
            set: |switches, index| switches.one_megabyte = index == 1,
        },
        SwitchRow {
            name: "memory-test",
            about: "Whether the ROM tests the memory before it boots",
            positions: &["off", "on"],
            caption: Caption { name: "Test the memory first", positions: &["Off", "On"] },
            get: |switches| switches.memory_test.into(),
            set: |switches, index| switches.memory_test = index == 1,
        },
        SwitchRow {
            name: "mouse",
            about: "Whether the pointer lands where yours is, or only moves as yours does",
            positions: &["absolute", "relative"],
            caption: Caption {
                name: "Pointer",
                positions: &["Lands where yours is", "Moves as yours does"],
            },
            get: |switches| switches.relative_mouse.into(),
            set: |switches, index| switches.relative_mouse = index == 1,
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
    ];
}
