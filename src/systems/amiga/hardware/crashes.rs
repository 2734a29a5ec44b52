//! Noticing that a program has crashed, which the Amiga may show only by starting again.
//!
//! Nothing here changes the machine, and none of it is in a state.

use super::memory::{Memory, Region};
use crate::{
    cpu::m68k::{ADDRESS_MASK, Vector},
    systems::amiga::exec::List,
};

/// How often the system's own signs are looked for.
const CHECK_FRAMES: u64 = 16;
/// Kickstart's Alert() leaves this at address 0, and its number at $100.
const HELP: u32 = u32::from_be_bytes(*b"HELP");
const ALERT_NUMBER: u32 = 0x100;
/// AROS shows an alert in a window.
const ALERT_TITLES: [&str; 3] = ["Software Failure!", "Recoverable Alert!", "Not Enough Memory!"];

#[derive(Clone, Default)]
pub struct Crashes {
    /// AROS resets the machine once as it boots, before there is an AmigaDOS.
    has_booted: bool,
    /// The first since the system booted. Later ones are usually its consequences.
    cause: Option<String>,
    is_unreported: bool,
}

impl Crashes {
    pub fn cause(&self) -> Option<&str> {
        self.cause.as_deref()
    }

    /// An exception is a crash if it is left to the system. The ROM's own code refuses instructions
    /// on purpose, to enter supervisor mode and to tell one processor from another.
    #[cold]
    pub fn exception(&mut self, memory: &Memory, vector: Vector, pc: u32, in_supervisor: bool) {
        let exec = memory.exec();
        let is_in_rom =
            |address: u32| matches!(memory.locate(address & ADDRESS_MASK).0, Region::Rom);
        let fault = match vector.0 {
            3 => "an address error",
            5 => "a division by zero",
            _ if is_in_rom(pc) => return,
            4 | 10 | 11 => "an instruction that the 68000 does not have",
            6 | 7 => "a number out of range",
            8 => "a privileged instruction",
            _ => "a trap that nothing handles",
        };
        if is_in_rom(exec.number(4 * u32::from(vector.0), 4))
            && exec.trap_handler().is_some_and(|handler| in_supervisor || is_in_rom(handler))
        {
            self.note(format!("crashed with {fault}, near ${:06X}", pc & ADDRESS_MASK));
        }
    }

    /// The processor has run a RESET instruction.
    pub fn restart(&mut self, memory: &Memory) {
        if std::mem::take(&mut self.has_booted) {
            self.note(alert(memory).unwrap_or("restarted by itself, as after a crash".into()));
        }
    }

    /// The user has reset the machine, or put it back to another time.
    pub fn forget(&mut self) {
        *self = Self::default();
    }

    /// Gives what the user should be told at the end of this frame.
    pub fn check(&mut self, memory: &Memory, frame: u64, is_halted: bool) -> Option<String> {
        if frame.is_multiple_of(CHECK_FRAMES) {
            let has_dos = memory.exec().find(List::Libraries, "dos.library").is_some();
            match alert(memory).filter(|_| has_dos) {
                _ if is_halted => self.note("crashed, and its processor has halted".into()),
                Some(alert) => self.note(alert),
                None if has_dos && !self.has_booted => {
                    self.has_booted = true;
                    self.cause.take_if(|_| !self.is_unreported);
                }
                None => {}
            }
        }
        let cause = self.cause.as_ref().filter(|_| std::mem::take(&mut self.is_unreported))?;
        Some(notice(cause, memory))
    }

    fn note(&mut self, cause: String) {
        self.is_unreported |= self.cause.is_none();
        self.cause.get_or_insert(cause);
    }
}

/// Says what the Amiga has done, and what to try.
pub fn notice(cause: &str, memory: &Memory) -> String {
    let advice = if memory.has_aros() {
        "Some programs need Commodore's Kickstart or a newer AROS, which `orangery roms add` \
         takes, or `--set fast-ram=none`"
    } else {
        "Some programs need `--set fast-ram=none`, `--set chip-ram=1m` or another Kickstart"
    };
    format!("The Amiga {cause}. {advice}")
}

fn alert(memory: &Memory) -> Option<String> {
    let exec = memory.exec();
    if exec.number(0, 4) == HELP {
        return Some(format!("crashed with the alert {:08X}", exec.number(ALERT_NUMBER, 4)));
    }
    let title = exec.active_title()?;
    ALERT_TITLES.contains(&&*title).then(|| format!("showed the alert \"{title}\""))
}
