//! Reset, interrupts, traps and faults.

use super::{
    ADDRESS_MASK, Aborted, Activity, Bus, M68000, Outcome, Vector, access::Space,
    instruction::Register, size::Long, status::System,
};
use crate::cpu::Flow;

/// An access to a word at an odd address.
#[derive(Clone, Copy)]
pub struct Fault {
    address: u32,
    /// What is stacked as the program counter.
    pc: u32,
    space: Space,
    is_read: bool,
    /// It struck while an exception was being taken, not during an instruction.
    is_between_instructions: bool,
}

impl Fault {
    #[inline(always)]
    pub fn read(address: u32, space: Space, pc: u32) -> Self {
        Self { address, pc, space, is_read: true, is_between_instructions: false }
    }

    #[inline(always)]
    pub fn fetch(address: u32, pc: u32) -> Self {
        Self::read(address, Space::Program, pc)
    }

    #[inline(always)]
    pub fn write(address: u32, pc: u32) -> Self {
        Self { is_read: false, ..Self::read(address, Space::Data, pc) }
    }
}

/// The cycle that faults never reaches memory, yet takes its four clocks. Eight more follow.
const FAULT_CLOCKS: u32 = 12;

#[inline(always)]
pub(super) fn call_returning_to(address: u32) -> Flow {
    Flow::Call { return_address: address & ADDRESS_MASK }
}

impl M68000 {
    /// Takes the stack pointer and the program counter from the first eight bytes of memory.
    pub fn reset<B: Bus>(&mut self, bus: &mut B) {
        self.enter_supervisor();
        self.system.interrupt_mask = 7;
        self.non_maskable_edge = false;
        self.trace_is_due = false;
        bus.idle(14);
        self[Register::SP] = self.read::<Long, B>(bus, 0, Space::Program);
        let start = self.read::<Long, B>(bus, 4, Space::Program);
        self.start_or_halt(bus, start);
    }

    pub(super) fn take_trace<B: Bus>(&mut self, bus: &mut B) {
        self.trace_is_due = false;
        bus.idle(4);
        self.take_exception(bus, Vector::TRACE, self.instruction_address());
        bus.flow(Flow::Interrupt);
    }

    pub(super) fn take_interrupt<B: Bus>(&mut self, bus: &mut B) {
        let (level, pc) = (self.interrupt_level & 7, self.instruction_address());
        let sr = self.enter_supervisor();
        self.system.interrupt_mask = level;
        self.non_maskable_edge = false;
        bus.idle(6);
        bus.flow(Flow::Interrupt);
        let Ok(frame) = self.begin_frame(bus, pc) else { return };
        let vector = bus.acknowledge(level);
        bus.idle(4);
        self.end_frame(bus, frame, sr, pc);
        self.enter_handler(bus, vector);
    }

    /// Traps an illegal or privileged instruction. It never runs, so it is not traced.
    #[cold]
    pub(super) fn refuse<B: Bus>(&mut self, bus: &mut B, vector: Vector) -> Aborted {
        self.trace_is_due = false;
        bus.idle(4);
        let pc = self.instruction_address();
        self.take_exception(bus, vector, pc);
        // Systems use line A and line F as calls, whose handlers step over the opcode themselves.
        bus.flow(match vector {
            Vector::LINE_A | Vector::LINE_F => call_returning_to(pc.wrapping_add(2)),
            _ => Flow::Interrupt,
        });
        Aborted
    }

    #[inline(always)]
    pub(super) fn require_supervisor<B: Bus>(&mut self, bus: &mut B) -> Outcome {
        if self.system.supervisor {
            Ok(())
        } else {
            Err(self.refuse(bus, Vector::PRIVILEGE_VIOLATION))
        }
    }

    /// Stacks the status register and `pc`, and goes to the handler.
    #[inline(never)]
    pub(super) fn take_exception<B: Bus>(&mut self, bus: &mut B, vector: Vector, pc: u32) {
        let sr = self.enter_supervisor();
        self.stack_and_enter(bus, vector, sr, pc);
    }

    pub(super) fn stack_and_enter<B: Bus>(
        &mut self,
        bus: &mut B,
        vector: Vector,
        sr: u16,
        pc: u32,
    ) {
        bus.exception(vector, pc, System::from_bits(sr).supervisor);
        bus.flow(call_returning_to(pc));
        if let Ok(frame) = self.begin_frame(bus, pc) {
            self.end_frame(bus, frame, sr, pc);
            self.enter_handler(bus, vector);
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn address_error<B: Bus>(&mut self, bus: &mut B, fault: Fault) -> Aborted {
        // The undefined bits of the status word are those of the opcode.
        let status = self.queue.opcode & 0xFFE0
            | u16::from(fault.is_read) << 4
            | u16::from(fault.is_between_instructions) << 3
            | self.function_code(fault.space) as u16;
        let sr = self.enter_supervisor();
        self.trace_is_due = false;
        bus.exception(Vector::ADDRESS_ERROR, fault.pc, System::from_bits(sr).supervisor);
        bus.idle(FAULT_CLOCKS);
        bus.flow(Flow::Interrupt);
        let Ok(frame) = self.begin_frame(bus, fault.pc) else { return Aborted };
        self.end_frame(bus, frame, sr, fault.pc);
        let frame = frame.wrapping_sub(8);
        self[Register::SP] = frame;
        let opcode = self.queue.opcode.into();
        for (offset, word) in
            [(6, opcode), (4, fault.address), (0, status.into()), (2, fault.address >> 16)]
        {
            self.write_word(bus, frame.wrapping_add(offset), word);
        }
        let handler = self.read::<Long, B>(bus, Vector::ADDRESS_ERROR.address(), Space::Data);
        self.start_or_halt(bus, handler);
        Aborted
    }

    /// Returns the status register as it was.
    pub(super) fn enter_supervisor(&mut self) -> u16 {
        let sr = self.sr();
        self.set_system(System { trace: false, supervisor: true, ..self.system });
        self.activity = Activity::Running;
        sr
    }

    /// Makes room for six bytes and writes the last two. On an odd stack the address error could
    /// not be stacked either, which is a double fault.
    fn begin_frame<B: Bus>(&mut self, bus: &mut B, pc: u32) -> Outcome<u32> {
        let frame = self[Register::SP].wrapping_sub(6);
        if frame & 1 != 0 {
            return Err(self.halt());
        }
        self[Register::SP] = frame;
        self.write_word(bus, frame.wrapping_add(4), pc);
        Ok(frame)
    }

    fn end_frame<B: Bus>(&mut self, bus: &mut B, frame: u32, sr: u16, pc: u32) {
        self.write_word(bus, frame, sr.into());
        self.write_word(bus, frame.wrapping_add(2), pc >> 16);
    }

    fn enter_handler<B: Bus>(&mut self, bus: &mut B, vector: Vector) {
        let handler = self.read::<Long, B>(bus, vector.address(), Space::Data);
        if handler & 1 == 0 {
            self.start(bus, handler);
        } else {
            let fault = Fault::fetch(handler, vector.address());
            self.address_error(bus, Fault { is_between_instructions: true, ..fault });
        }
    }

    /// A fault during a reset or an address error is a double fault.
    fn start_or_halt<B: Bus>(&mut self, bus: &mut B, address: u32) {
        if address & 1 == 0 {
            self.start(bus, address);
        } else {
            self.halt();
        }
    }

    fn start<B: Bus>(&mut self, bus: &mut B, address: u32) {
        self.queue.address = address;
        self.queue.next = self.fetch(bus, address);
        bus.idle(2);
        self.prefetch(bus);
    }

    fn halt(&mut self) -> Aborted {
        self.activity = Activity::Halted;
        self.needs_attention = true;
        Aborted
    }
}
