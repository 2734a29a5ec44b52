//! Reading what the starter reports, in the machine's memory. `starter.h` has the layout.

use crate::{
    machine::{Action, Machine},
    systems::amiga::exec::{Exec, List},
};

const PORT_NAME: &str = "Orangery starter";

const PHASE: u32 = 34;
const RESULT: u32 = 36;
const UNSHIELDED: u32 = 40;
const IS_FROM_SHELL: u32 = 41;
const MISSING_COUNT: u32 = 42;
const MISSING: u32 = 44;
const MAX_MISSING: u32 = 8;
const MISSING_BYTES: u32 = 42;
const ASKER: u32 = 380;
const RUNNER: u32 = 384;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    Booting,
    WantsEject,
    WantsDisks,
    Loading,
    Running,
    Ended,
    Failed,
}

/// A library or a device that a program asked for in vain.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Missing {
    pub name: String,
    /// It is there, but not in that version.
    pub is_too_old: bool,
    /// The program went on to open another library or device, so it may not need this one.
    pub carried_on: bool,
}

#[derive(Clone, Copy)]
pub struct Report<'a> {
    machine: &'a dyn Machine,
    address: u32,
}

fn exec(machine: &dyn Machine) -> Exec<impl Fn(u32) -> Option<u8>> {
    Exec(|address: u32| machine.peek(address.into()))
}

impl<'a> Report<'a> {
    pub fn find(machine: &'a dyn Machine) -> Option<Self> {
        Some(Self { machine, address: exec(machine).find(List::Ports, PORT_NAME)? })
    }

    pub fn phase(self) -> Phase {
        match self.field(PHASE, 2) {
            1 => Phase::WantsEject,
            2 => Phase::WantsDisks,
            3 => Phase::Loading,
            4 => Phase::Running,
            5 => Phase::Ended,
            6 => Phase::Failed,
            _ => Phase::Booting,
        }
    }

    /// The program's return code once it has ended; AmigaDOS's error once it has failed to load.
    pub fn result(self) -> i32 {
        self.field(RESULT, 4).cast_signed()
    }

    /// A program that Workbench starts has no return code.
    pub fn is_from_shell(self) -> bool {
        self.field(IS_FROM_SHELL, 1) != 0
    }

    /// In the order in which they were asked for.
    pub fn missing(self) -> Vec<Missing> {
        let read = |index| {
            let offset = MISSING + index * MISSING_BYTES;
            Missing {
                is_too_old: self.field(offset, 1) != 0,
                carried_on: self.field(offset + 1, 1) != 0,
                name: exec(self.machine).text(self.address.saturating_add(offset + 2)),
            }
        };
        (0..self.field(MISSING_COUNT, 2).min(MAX_MISSING)).map(read).collect()
    }

    pub fn active_window(self) -> Option<u32> {
        exec(self.machine).active_window()
    }

    pub fn shows_requester(self) -> bool {
        exec(self.machine).active_title().is_some_and(|title| title == "System Request")
    }

    /// Whether the task that runs the program is waiting for something.
    pub fn is_waiting(self) -> bool {
        exec(self.machine).has(List::WaitingTasks, self.field(RUNNER, 4))
    }

    /// Whether the last missing library was asked for by a task that the program left behind it, and
    /// which has now ended too.
    pub fn child_task_has_ended(self) -> bool {
        let asker = self.field(ASKER, 4);
        asker != self.field(RUNNER, 4) && !exec(self.machine).has_task(asker)
    }

    /// A poke that tells the starter whether the switch `interrupt-shield` is off.
    pub fn shield_order(self) -> Action {
        let switches = self.machine.switches();
        let is_off =
            switches.iter().any(|it| (it.name, it.position) == ("interrupt-shield", "off"));
        Action::Poke(self.address.saturating_add(UNSHIELDED).into(), is_off.into())
    }

    fn field(self, offset: u32, bytes: u32) -> u32 {
        exec(self.machine).number(self.address.saturating_add(offset), bytes)
    }
}

/// What went wrong, if the machine has crashed since it last booted.
pub fn crash(machine: &dyn Machine) -> Option<String> {
    machine.status().into_iter().find_map(|(name, cause)| (name == "crash").then_some(cause))
}

pub fn is_using_a_disk(machine: &dyn Machine) -> bool {
    let is_turning =
        |(name, drives): &(_, String)| *name == "drives" && drives.contains("motor on");
    machine.is_busy() || machine.status().iter().any(is_turning)
}
