//! What a machine's user may set, such as the kind of joystick.

use super::{Action, Refusal};

/// Every machine that can hurry its loading has a switch of this name.
const FAST_LOAD: &str = "fast-load";
const ON_OFF: &[&str] = &["on", "off"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Switch {
    /// As commands and settings spell it: `joystick`.
    pub name: &'static str,
    pub about: &'static str,
    /// The first is the default.
    pub positions: &'static [&'static str],
    pub position: &'static str,
    pub caption: Caption,
}

/// What a menu calls a switch, and each of its positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Caption {
    pub name: &'static str,
    pub positions: &'static [&'static str],
}

impl Switch {
    /// The name and position that turn fast loading off.
    pub const NO_FAST_LOAD: (&str, &str) = (FAST_LOAD, ON_OFF[1]);

    /// The caption of the present position.
    pub fn position_caption(&self) -> &'static str {
        let mut pairs = self.positions.iter().zip(self.caption.positions);
        pairs.find(|(it, _)| **it == self.position).map_or(self.position, |(_, caption)| caption)
    }
}

impl Action {
    pub fn fast_load(on: bool) -> Self {
        Self::SetSwitch(FAST_LOAD, ON_OFF[usize::from(!on)])
    }
}

/// How one switch is kept in a machine's own settings: as an index into `positions`.
pub struct SwitchRow<T> {
    pub name: &'static str,
    pub about: &'static str,
    pub positions: &'static [&'static str],
    pub caption: Caption,
    pub get: fn(&T) -> usize,
    pub set: fn(&mut T, usize),
}

impl<T> SwitchRow<T> {
    /// Position 0 is on.
    pub const fn fast_load(
        about: &'static str,
        get: fn(&T) -> usize,
        set: fn(&mut T, usize),
    ) -> Self {
        let caption = Caption { name: "Fast loading", positions: &["On", "Off"] };
        Self { name: FAST_LOAD, about, positions: ON_OFF, caption, get, set }
    }

    /// Position 0 is off.
    pub const fn write_protect(get: fn(&T) -> usize, set: fn(&mut T, usize)) -> Self {
        Self {
            name: "write-protect",
            about: "Whether disks are write-protected",
            positions: &["off", "on"],
            caption: Caption { name: "Write-protect disks", positions: &["Off", "On"] },
            get,
            set,
        }
    }
}

/// A machine's own settings, as switches.
pub trait SwitchTable: Sized + 'static {
    const ROWS: &[SwitchRow<Self>];

    fn list(&self) -> Vec<Switch> {
        let describe = |&SwitchRow { name, about, positions, caption, get, .. }| Switch {
            name,
            about,
            positions,
            position: positions[get(self)],
            caption,
        };
        Self::ROWS.iter().map(describe).collect()
    }

    fn set(&mut self, name: &str, position: &str) -> Result<(), Refusal> {
        let row = Self::ROWS.iter().find(|row| row.name == name);
        let row = row.ok_or_else(|| Refusal(format!("there is no switch {name:?}")))?;
        let index = row.positions.iter().position(|&known| known == position);
        (row.set)(self, index.ok_or_else(|| Refusal(format!("{name} cannot be {position:?}")))?);
        Ok(())
    }
}
