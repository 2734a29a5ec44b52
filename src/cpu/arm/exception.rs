//! Traps and interrupts.

use super::{
    Arm, Bus, Instruction, LINK, Next, PC, PC_MASK, Requests,
    status::{FIQ_DISABLE, IRQ_DISABLE, Mode},
};
use crate::cpu::Flow;

/// Each by the address of its vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exception {
    Reset = 0x00,
    Undefined = 0x04,
    SoftwareInterrupt = 0x08,
    PrefetchAbort = 0x0C,
    DataAbort = 0x10,
    Address = 0x14,
    Irq = 0x18,
    Fiq = 0x1C,
}

impl Arm {
    #[cold]
    #[inline(never)]
    pub(super) fn take<B: Bus>(&mut self, bus: &mut B, exception: Exception) -> Next {
        use Exception::*;
        let (mode, masks) = match exception {
            Reset => (Mode::Supervisor, IRQ_DISABLE | FIQ_DISABLE),
            Fiq => (Mode::Fiq, IRQ_DISABLE | FIQ_DISABLE),
            Irq => (Mode::Irq, IRQ_DISABLE),
            _ => (Mode::Supervisor, IRQ_DISABLE),
        };
        let return_address = match exception {
            DataAbort | Address => self.registers[PC] & PC_MASK,
            _ => self.return_address(),
        };
        bus.flow(match exception {
            Undefined | SoftwareInterrupt => Flow::Call { return_address },
            _ => Flow::Interrupt,
        });
        let link = return_address | self.status.bits();
        self.set_status(self.status.entering(mode, masks));
        self.registers[LINK] = link;
        self.jump(bus, exception as u32)
    }

    #[cold]
    pub(super) fn interrupt<B: Bus>(&mut self, bus: &mut B, requests: Requests) -> Next {
        let is_fast = self.status.admits(Requests(requests.0 & FIQ_DISABLE));
        self.take(bus, if is_fast { Exception::Fiq } else { Exception::Irq })
    }

    /// An aborted fetch comes here too, since it leaves an undefined instruction in the pipeline.
    pub(super) fn undefined<B: Bus>(&mut self, bus: &mut B, _: Instruction) -> Next {
        if self.aborted_fetch == Some(self.pc()) {
            return self.take(bus, Exception::PrefetchAbort);
        }
        // The processor waits a cycle for a coprocessor to claim the instruction.
        bus.idle(1);
        self.take(bus, Exception::Undefined)
    }
}
