//! Watches Starter until it has launched the application, and then the application until it has
//! drawn something.

use super::{ORDERS_DRIVE, SYSTEM_DRIVE, system::STARTER_NAME};
use crate::{
    machine::{Action, Machine, Refusal},
    media::Medium,
    system::{Boot, ProgramWatch},
    systems::macintosh::globals::{APPL_SCRATCH, CUR_AP_NAME, DS_ERR_CODE},
    video::Frame,
};

/// Starter keeps its phase here, and then any error.
const PHASE: u32 = APPL_SCRATCH;
const ERROR: u32 = PHASE + 4;
const WAITING: [u8; 4] = *b"Wait";
const FAILED: [u8; 4] = *b"Fail";

/// Three minutes, as a memory test and a System with many extensions take two.
const MAX_FRAMES: u32 = 10_800;
/// How long an application is given to draw something, and then to finish drawing it.
const MAX_OPENING_FRAMES: u64 = 600;
const DRAWING_FRAMES: u64 = 30;
/// A move of the pointer changes up to this many pixels, and does not count as drawing.
const POINTER_PIXELS: usize = 2 * 16 * 16;

fn peek<const N: usize>(machine: &dyn Machine, address: u32) -> [u8; N] {
    std::array::from_fn(|index| machine.peek((address + index as u32).into()).unwrap_or(0))
}

fn starter_is_running(machine: &dyn Machine) -> bool {
    let [length, name @ ..] = peek::<32>(machine, CUR_AP_NAME);
    name.get(..length.into()) == Some(STARTER_NAME.as_bytes())
}

pub struct StarterBoot {
    pub system_disk: Medium,
    /// Such as `System 6.0.8`.
    pub system_title: String,
    pub application: String,
}

impl Boot for StarterBoot {
    fn prepare(&mut self, machine: &mut dyn Machine) -> Result<(), Refusal> {
        machine.apply(&Action::Insert(SYSTEM_DRIVE, self.system_disk.clone()))
    }

    fn has_booted(&mut self, machine: &mut dyn Machine, frames: u32) -> Result<bool, Refusal> {
        if frames > MAX_FRAMES {
            let (system, model) = (&self.system_title, machine.profile().name);
            return Err(Refusal(format!(
                "{system} did not start on the {model}: it may be for another model, need more \
                 memory, or have an extension that waits for an answer"
            )));
        }
        Ok(peek(machine, PHASE) == WAITING)
    }

    fn has_loaded(
        &mut self,
        machine: &mut dyn Machine,
        frames: u32,
    ) -> Result<Option<Box<dyn ProgramWatch>>, Refusal> {
        if peek(machine, PHASE) == FAILED {
            return Err(not_launched(i16::from_be_bytes(peek(machine, ERROR))));
        } else if frames > MAX_FRAMES {
            return Err(Refusal::new("the System could not mount the program's disk"));
        } else if starter_is_running(machine) {
            return Ok(None);
        }
        machine.apply(&Action::Eject(ORDERS_DRIVE))?;
        Ok(Some(Box::new(Watch {
            application: self.application.clone(),
            empty_desktop: Some(machine.frame().clone()),
            ready_at: machine.now().frame + MAX_OPENING_FRAMES,
            error: i16::from_be_bytes(peek(machine, DS_ERR_CODE)),
        })))
    }

    /// As System 6 takes.
    fn usual_frames(&self) -> [u32; 2] {
        [400, 40]
    }
}

fn not_launched(error: i16) -> Refusal {
    const MEMORY_FULL: i16 = -108;
    const DISK_FULL: i16 = -34;
    Refusal(match error {
        MEMORY_FULL => "the program does not fit in the Macintosh's memory".into(),
        DISK_FULL => "what the program keeps in the System Folder no longer fits there".into(),
        _ => {
            format!("the System could not start the program, which may be damaged (error {error})")
        }
    })
}

#[derive(Clone)]
struct Watch {
    application: String,
    /// What Starter left on the screen, until something is drawn over it.
    empty_desktop: Option<Frame>,
    ready_at: u64,
    error: i16,
}

impl ProgramWatch for Watch {
    fn is_starting(&self, machine: &dyn Machine) -> bool {
        machine.now().frame < self.ready_at
    }

    fn look(&mut self, machine: &dyn Machine) -> Vec<String> {
        let is_drawn_over = |empty: &mut Frame| {
            let pairs = empty.pixels().iter().zip(machine.frame().pixels());
            machine.now().frame >= self.ready_at
                || pairs.filter(|(old, new)| old != new).count() > POINTER_PIXELS
        };
        if self.empty_desktop.take_if(is_drawn_over).is_some() {
            self.ready_at = self.ready_at.min(machine.now().frame + DRAWING_FRAMES);
        }
        let error = i16::from_be_bytes(peek(machine, DS_ERR_CODE));
        let cause = cause_of(error).filter(|_| error != self.error);
        self.error = error;
        let notice =
            |cause| format!("{} stopped with system error {error}: {cause}", self.application);
        cause.map(notice).into_iter().collect()
    }

    fn fork(&self) -> Box<dyn ProgramWatch> {
        Box::new(self.clone())
    }
}

/// Advice for the errors that a later Macintosh or System might avoid.
fn cause_of(system_error: i16) -> Option<&'static str> {
    match system_error {
        2 | 3 | 10 => Some("it may need System 7 (--system 7), a 68020, or a floating-point unit"),
        12 => Some("it may need System 7 (--system 7), or Color QuickDraw"),
        // System 6 also ends so when a package that it lacks is called.
        25 => Some("it may need System 7 (--system 7), or more memory"),
        _ => None,
    }
}
