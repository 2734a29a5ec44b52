//! Stepping with all the opcodes compiled into the caller's own loop. That is slower than threaded
//! code but far smaller, and lets the caller look at the registers after every instruction.

use super::{
    Bus, Z80,
    execution::Execution,
    opcodes::{Opcode, Page},
};

impl Z80 {
    /// Runs one instruction, even after a HALT.
    #[inline(always)]
    pub fn step_inlined(&mut self, bus: &mut impl Bus) {
        let pc = self.pc;
        let mut execution = Execution::new(self, bus, pc);
        let mut next = Some(Opcode(Page::Unprefixed, execution.fetch()));
        while let Some(opcode) = next {
            next = execution.execute(opcode);
        }
        self.pc = execution.pc;
    }
}
