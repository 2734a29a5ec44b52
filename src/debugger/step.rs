//! One step of a machine, and what it reported.

use crate::{
    clock::Moment,
    cpu::Flow,
    machine::{Access, Event, Machine},
};

pub struct Step {
    pub began: Moment,
    pub pc: u32,
    pub accesses: Vec<Access>,
    pub flow: Option<Flow>,
}

/// The methods that take a machine want it as the step left it.
impl Step {
    pub fn new(machine: &dyn Machine) -> Self {
        Self { began: machine.now(), pc: machine.pc(), accesses: Vec::new(), flow: None }
    }

    pub fn begin(&mut self, machine: &dyn Machine) {
        (self.began, self.pc, self.flow) = (machine.now(), machine.pc(), None);
        self.accesses.clear();
    }

    pub fn observe(&mut self, event: Event) {
        match event {
            Event::Access(access) => self.accesses.push(access),
            Event::Flow(flow) => self.flow = Some(flow),
        }
    }

    pub fn cycles(&self, machine: &dyn Machine) -> u32 {
        let now = machine.now();
        let frame_length =
            if now.frame == self.began.frame { 0 } else { machine.pace().cycles_per_frame };
        (frame_length + now.cycle).saturating_sub(self.began.cycle)
    }

    /// Whether the processor only waited for an interrupt, or did nothing while a frame ended.
    pub fn waited(&self, machine: &dyn Machine) -> bool {
        match self.flow {
            Some(flow) => flow == Flow::Wait,
            None => self.accesses.is_empty() && machine.pc() == self.pc,
        }
    }

    pub fn entered_routine(&self) -> bool {
        matches!(self.flow, Some(Flow::Call { .. } | Flow::Interrupt))
    }

    /// Whether an interrupt or a fault took the place of the instruction.
    pub fn was_interrupt(&self) -> bool {
        self.flow == Some(Flow::Interrupt)
    }
}
