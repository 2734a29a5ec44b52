//! What a Spectrum's user may set.

use serde::{Deserialize, Serialize};

pub use crate::systems::spectrum::formats::snapshot::Joystick;
use crate::{
    machine::{Caption, SwitchRow, SwitchTable},
    systems::spectrum::formats::{basic, tape::Tape},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stereo {
    Mono,
    Abc,
    Acb,
}

impl Stereo {
    /// How loud a channel of the sound chip is on the left and right, in quarters.
    pub fn gains(self, channel: usize) -> [i32; 2] {
        let [left, centre, right] = [[7, 1], [4, 4], [1, 7]];
        match self {
            Self::Mono => centre,
            Self::Abc => [left, centre, right][channel],
            Self::Acb => [left, right, centre][channel],
        }
    }
}

/// Whether a 128K loads its tape from 48 BASIC with paging still allowed, as after `USR 0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Usr0 {
    /// If the tape's BASIC pages memory without updating the ROM's copy of the port.
    Auto,
    On,
    Off,
}

impl Usr0 {
    /// The switch and the position that force it.
    pub const FORCED: (&str, &str) = ("usr0", "on");

    pub fn suits(self, tape: &Tape) -> bool {
        self == Self::On || self == Self::Auto && basic::programs(tape).any(basic::pages_behind_rom)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Switches {
    pub fast_load: bool,
    pub joystick: Joystick,
    pub stereo: Stereo,
    pub issue2_keyboard: bool,
    /// A warm ULA's interrupt is seen one T-state sooner. Time is counted from there, so all else
    /// comes one T-state later, including the interrupt's end.
    pub late_timing: bool,
    pub snow: bool,
    pub usr0: Usr0,
    pub mouse: bool,
    pub ula_plus: bool,
}

impl Default for Switches {
    fn default() -> Self {
        Self {
            fast_load: true,
            joystick: Joystick::Kempston,
            stereo: Stereo::Mono,
            issue2_keyboard: false,
            late_timing: false,
            snow: true,
            usr0: Usr0::Auto,
            mouse: true,
            ula_plus: true,
        }
    }
}

impl SwitchTable for Switches {
    const ROWS: &[SwitchRow<Self>] = &[
        SwitchRow {
            name: "joystick",
            about: "The joystick interface",
            positions: &["kempston", "sinclair1", "sinclair2", "cursor", "none"],
            caption: Caption {
                name: "Joystick",
                positions: &["Kempston", "Sinclair, 6 to 0", "Sinclair, 1 to 5", "Cursor", "None"],
            },
            get: |switches| switches.joystick as usize,
            set: |switches, index| {
                use Joystick::*;
                switches.joystick = [Kempston, Sinclair1, Sinclair2, Cursor, None][index];
            },
        },
        SwitchRow {
            name: "sound",
            about: "Where the sound chip's three channels are heard",
            positions: &["mono", "abc", "acb"],
            caption: Caption {
                name: "Sound chip",
                positions: &["Mono", "Stereo, ABC", "Stereo, ACB"],
            },
            get: |switches| switches.stereo as usize,
            set: |switches, index| {
                switches.stereo = [Stereo::Mono, Stereo::Abc, Stereo::Acb][index]
            },
        },
        SwitchRow::fast_load(
            "Load tapes and disks without the wait",
            |switches| usize::from(!switches.fast_load),
            |switches, index| switches.fast_load = index == 0,
        ),
        SwitchRow {
            name: "keyboard",
            about: "A few early games need an issue 2 board",
            positions: &["issue3", "issue2"],
            caption: Caption { name: "Circuit board", positions: &["Issue 3", "Issue 2"] },
            get: |switches| switches.issue2_keyboard.into(),
            set: |switches, index| switches.issue2_keyboard = index == 1,
        },
        SwitchRow {
            name: "timing",
            about: "A cold ULA is early, a warm one a T-state late",
            positions: &["early", "late"],
            caption: Caption {
                name: "Timing",
                positions: &["Early, as when cold", "Late, as when warm"],
            },
            get: |switches| switches.late_timing.into(),
            set: |switches, index| switches.late_timing = index == 1,
        },
        SwitchRow {
            name: "snow",
            about: "The speckles that show while I is between 64 and 127",
            positions: &["on", "off"],
            caption: Caption { name: "Snow", positions: &["On", "Off"] },
            get: |switches| usize::from(!switches.snow),
            set: |switches, index| switches.snow = index == 0,
        },
        SwitchRow {
            name: Usr0::FORCED.0,
            about: "Load a 128K's tapes from 48 BASIC, as many demos need",
            positions: &["auto", Usr0::FORCED.1, "off"],
            caption: Caption {
                name: "Load from 48 BASIC",
                positions: &["If the tape needs it", "Always", "Never"],
            },
            get: |switches| switches.usr0 as usize,
            set: |switches, index| switches.usr0 = [Usr0::Auto, Usr0::On, Usr0::Off][index],
        },
        SwitchRow {
            name: "mouse",
            about: "The mouse interface",
            positions: &["kempston", "none"],
            caption: Caption { name: "Mouse", positions: &["Kempston", "None"] },
            get: |switches| usize::from(!switches.mouse),
            set: |switches, index| switches.mouse = index == 0,
        },
        SwitchRow {
            name: "ulaplus",
            about: "A palette of 64 colours, for the programs that ask for it",
            positions: &["on", "off"],
            caption: Caption { name: "ULAplus colours", positions: &["On", "Off"] },
            get: |switches| usize::from(!switches.ula_plus),
            set: |switches, index| switches.ula_plus = index == 0,
        },
    ];
}
