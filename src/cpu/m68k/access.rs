//! Bus cycles: the prefetch queue, data of each size, and the stack.

use super::{
    ADDRESS_MASK, Bus, FunctionCode, M68000, Outcome,
    exception::Fault,
    instruction::Register,
    size::{Long, Width},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    Data,
    Program,
}

/// Which half of a long goes over the bus first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    HighFirst,
    LowFirst,
}

#[inline(always)]
pub fn is_misaligned<W: Width>(address: u32) -> bool {
    !W::IS_BYTE && address & 1 != 0
}

/// A word cycle has no A0.
const WORD_ADDRESS_MASK: u32 = ADDRESS_MASK & !1;

impl M68000 {
    #[inline(always)]
    pub(super) fn function_code(&self, space: Space) -> FunctionCode {
        match (self.system.supervisor, space) {
            (false, Space::Data) => FunctionCode::UserData,
            (false, Space::Program) => FunctionCode::UserProgram,
            (true, Space::Data) => FunctionCode::SupervisorData,
            (true, Space::Program) => FunctionCode::SupervisorProgram,
        }
    }

    #[inline(always)]
    pub(super) fn fetch<B: Bus>(&self, bus: &mut B, address: u32) -> u16 {
        bus.fetch(address & WORD_ADDRESS_MASK, self.function_code(Space::Program))
    }

    /// Takes the next word of the instruction from the queue, and reads another in its place.
    #[inline(always)]
    pub(super) fn extension<B: Bus>(&mut self, bus: &mut B) -> u16 {
        let word = self.queue.next;
        self.queue.address = self.queue.address.wrapping_add(2);
        self.queue.next = self.fetch(bus, self.queue.address);
        word
    }

    /// The prefetch that every instruction makes, which brings up the next opcode.
    #[inline(always)]
    pub(super) fn prefetch<B: Bus>(&mut self, bus: &mut B) {
        self.sample_interrupts(bus);
        self.queue.opcode = self.extension(bus);
    }

    #[inline(always)]
    pub(super) fn sample_interrupts<B: Bus>(&mut self, bus: &mut B) {
        let level = bus.interrupt_level();
        if level != self.interrupt_level {
            std::hint::cold_path();
            self.interrupt_level = level;
            self.non_maskable_edge = level == 7;
            self.needs_attention = true;
        }
    }

    /// The first of the two fetches that refill the queue. A fault stacks `fault_pc`.
    #[inline(always)]
    pub(super) fn begin_jump<B: Bus>(
        &mut self,
        bus: &mut B,
        target: u32,
        fault_pc: u32,
    ) -> Outcome {
        if target & 1 != 0 {
            return Err(self.address_error(bus, Fault::fetch(target, fault_pc)));
        }
        self.queue.address = target;
        self.queue.next = self.fetch(bus, target);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn jump<B: Bus>(&mut self, bus: &mut B, target: u32, fault_pc: u32) -> Outcome {
        self.begin_jump(bus, target, fault_pc)?;
        self.prefetch(bus);
        Ok(())
    }

    /// The address of the word in the queue, plus `bytes`. The PC that an address error stacks is
    /// within a word of that word's, depending on how far the microcode had come.
    #[inline(always)]
    pub(super) fn pc_plus(&self, bytes: i32) -> u32 {
        self.queue.address.wrapping_add_signed(bytes)
    }

    /// Reads from an address that is known to be aligned.
    #[inline(always)]
    pub(super) fn read<W: Width, B: Bus>(&self, bus: &mut B, address: u32, space: Space) -> u32 {
        let code = self.function_code(space);
        if W::IS_BYTE {
            return bus.read_byte(address & ADDRESS_MASK, code).into();
        }
        let first = u32::from(bus.read_word(address & WORD_ADDRESS_MASK, code));
        if !W::IS_LONG {
            return first;
        }
        first << 16 | u32::from(bus.read_word(address.wrapping_add(2) & WORD_ADDRESS_MASK, code))
    }

    /// Writes to an address that is known to be aligned.
    #[inline(always)]
    pub(super) fn write<W: Width, B: Bus>(&self, bus: &mut B, at: u32, value: u32, order: Order) {
        if W::IS_BYTE {
            bus.write_byte(at & ADDRESS_MASK, value as u8, self.function_code(Space::Data));
        } else if !W::IS_LONG {
            self.write_word(bus, at, value);
        } else if order == Order::HighFirst {
            self.write_word(bus, at, value >> 16);
            self.write_word(bus, at.wrapping_add(2), value);
        } else {
            self.write_word(bus, at.wrapping_add(2), value);
            self.write_word(bus, at, value >> 16);
        }
    }

    #[inline(always)]
    pub(super) fn write_word<B: Bus>(&self, bus: &mut B, address: u32, value: u32) {
        bus.write_word(address & WORD_ADDRESS_MASK, value as u16, self.function_code(Space::Data));
    }

    #[inline(always)]
    pub(super) fn check_read<W: Width, B: Bus>(
        &mut self,
        bus: &mut B,
        address: u32,
        space: Space,
        pc_offset: i32,
    ) -> Outcome {
        if is_misaligned::<W>(address) {
            return Err(
                self.address_error(bus, Fault::read(address, space, self.pc_plus(pc_offset)))
            );
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn check_write<W: Width, B: Bus>(
        &mut self,
        bus: &mut B,
        address: u32,
        pc_offset: i32,
    ) -> Outcome {
        if is_misaligned::<W>(address) {
            return Err(self.address_error(bus, Fault::write(address, self.pc_plus(pc_offset))));
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn push<B: Bus>(&mut self, bus: &mut B, value: u32) -> Outcome {
        let address = self[Register::SP].wrapping_sub(4);
        self[Register::SP] = address;
        self.check_write::<Long, B>(bus, address, 0)?;
        self.write::<Long, B>(bus, address, value, Order::HighFirst);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn pop<W: Width, B: Bus>(&mut self, bus: &mut B) -> Outcome<u32> {
        let address = self[Register::SP];
        self.check_read::<W, B>(bus, address, Space::Data, 0)?;
        self[Register::SP] = address.wrapping_add(W::BYTES);
        Ok(self.read::<W, B>(bus, address, Space::Data))
    }
}
