//! Watches RISC OS boot to its desktop, where the HostFS module's task waits for orders.

use super::{FILES_DRIVE, SYSTEM_DRIVE};
use crate::{
    machine::{Action, Machine, Refusal},
    media::{Medium, tree::Tree},
    system::{Boot, ProgramWatch},
    systems::archimedes::{hardware::AWAITS_ORDERS, hostfs::disc},
};

/// A minute, which is four times what RISC OS 3.10 takes.
const MAX_FRAMES: u32 = 3000;

pub struct DesktopBoot;

impl Boot for DesktopBoot {
    fn takes_battery(&self) -> bool {
        true
    }

    fn leaves_loading(&self) -> bool {
        true
    }

    fn prepare(&mut self, machine: &mut dyn Machine) -> Result<(), Refusal> {
        let blank = Medium::HardDisk(disc::write(&Tree::default()));
        let insert = |drive| machine.apply(&Action::Insert(drive, blank.clone()));
        [FILES_DRIVE, SYSTEM_DRIVE].into_iter().try_for_each(insert)
    }

    fn has_booted(&mut self, machine: &mut dyn Machine, frames: u32) -> Result<bool, Refusal> {
        if frames > MAX_FRAMES {
            return Err(Refusal::new(
                "the ROM did not come to a desktop that takes extension ROMs, as RISC OS 3.1's \
                 does; if it is that, delete the settings in the data folder's battery/",
            ));
        }
        Ok(machine.status().iter().any(|(name, value)| (*name, &**value) == AWAITS_ORDERS))
    }

    /// The program's own `!Run` loads it, and the user sees that happen.
    fn has_loaded(
        &mut self,
        _: &mut dyn Machine,
        _: u32,
    ) -> Result<Option<Box<dyn ProgramWatch>>, Refusal> {
        Ok(Some(Box::new(Unwatched)))
    }

    fn usual_frames(&self) -> [u32; 2] {
        [750, 1]
    }
}

/// The machine itself is busy until the program has started.
struct Unwatched;

impl ProgramWatch for Unwatched {
    fn is_starting(&self, _: &dyn Machine) -> bool {
        false
    }

    fn look(&mut self, _: &dyn Machine) -> Vec<String> {
        Vec::new()
    }

    fn fork(&self) -> Box<dyn ProgramWatch> {
        Box::new(Self)
    }
}
