//! Following the starter as far as the moment when the program is loaded and about to start.

use super::{
    boot_disk::BootDisk,
    report::{self, Phase, Report},
    watch::Watch,
};
use crate::{
    machine::{Action, Drive, Machine, Refusal},
    system::{Boot, DiskBuilder, ProgramWatch},
};

/// Two minutes for the system, and five to read a program that fills a disk.
const MAX_BOOT_FRAMES: u32 = 6000;
const MAX_LOAD_FRAMES: u32 = 15_000;

pub struct StarterBoot {
    name: String,
    has_workbench: bool,
    is_aros: bool,
    has_ejected: bool,
}

impl StarterBoot {
    pub fn new(name: &str, has_workbench: bool, is_aros: bool) -> Self {
        Self { name: name.to_owned(), has_workbench, is_aros, has_ejected: false }
    }
}

impl Boot for StarterBoot {
    fn prepare(&mut self, machine: &mut dyn Machine) -> Result<(), Refusal> {
        machine.apply(&Action::SetSwitch("drives", "4"))?;
        machine.apply(&Action::SetSwitch("hard-disks", "on"))?;
        let disk = BootDisk::new(self.is_aros);
        machine.apply(&Action::Insert(Drive::Floppy(0), disk.build(disk.files())?))
    }

    fn has_booted(&mut self, machine: &mut dyn Machine, frames: u32) -> Result<bool, Refusal> {
        match Report::find(machine).map(Report::phase) {
            Some(Phase::WantsEject) if !self.has_ejected => {
                machine.apply(&Action::Eject(Drive::Floppy(0)))?;
                self.has_ejected = true;
                Ok(false)
            }
            Some(Phase::WantsDisks) if self.has_ejected => Ok(true),
            _ if frames > MAX_BOOT_FRAMES => Err(Refusal::new(
                "the Amiga did not boot: the ROM may be damaged, or need more memory",
            )),
            _ => Ok(false),
        }
    }

    fn has_loaded(
        &mut self,
        machine: &mut dyn Machine,
        frames: u32,
    ) -> Result<Option<Box<dyn ProgramWatch>>, Refusal> {
        if let Some(order) = Report::find(machine).map(Report::shield_order) {
            machine.apply(&order)?;
        }
        let report = Report::find(machine);
        match report.map(Report::phase) {
            Some(Phase::Running | Phase::Ended) => {
                Ok(Some(Box::new(Watch::new(machine, &self.name, self.has_workbench))))
            }
            Some(Phase::Failed) => Err(not_loaded(report.map(Report::result))),
            _ if let Some(cause) = report::crash(machine) => {
                Err(Refusal(format!("while it loaded the program, the Amiga {cause}")))
            }
            _ if frames > MAX_LOAD_FRAMES => Err(not_loaded(None)),
            _ => Ok(None),
        }
    }

    /// The frames that AROS takes to boot, and then to mount the disks and load a program.
    fn usual_frames(&self) -> [u32; 2] {
        [1200, 250]
    }
}

fn not_loaded(dos_error: Option<i32>) -> Refusal {
    const NO_FREE_STORE: i32 = 103;
    Refusal(match dos_error {
        Some(NO_FREE_STORE) => "the program does not fit in the Amiga's memory".into(),
        Some(code) => {
            format!("AmigaDOS could not load the program, which may be damaged (error {code})")
        }
        None => "AmigaDOS could not read the program's disk".into(),
    })
}
