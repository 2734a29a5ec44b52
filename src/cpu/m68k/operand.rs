//! Addressing modes.

use super::{
    Bus, M68000, Outcome,
    access::{Order, Space, is_misaligned},
    exception::Fault,
    instruction::{Operand, Register},
    size::{Byte, Width, Word},
};

/// An operand that has been read from memory.
#[derive(Clone, Copy)]
pub struct Loaded {
    pub address: u32,
    pub value: u32,
}

/// How far `(An)+` and `-(An)` move. The stack pointer stays even.
#[inline(always)]
pub fn stride<W: Width>(register: Register) -> u32 {
    if W::IS_BYTE && register == Register::SP { 2 } else { W::BYTES }
}

#[inline(always)]
pub fn displace(base: u32, displacement: u16) -> u32 {
    base.wrapping_add(Word::sign_extend(displacement.into()))
}

impl Operand {
    #[inline(always)]
    pub fn space(self) -> Space {
        match self {
            Self::PcDisplaced | Self::PcIndexed => Space::Program,
            _ => Space::Data,
        }
    }
}

impl M68000 {
    /// Leaves the rest of the register as it is.
    #[inline(always)]
    pub(super) fn set_low<W: Width>(&mut self, register: Register, value: u32) {
        self[register] = self[register] & !W::MASK | value & W::MASK;
    }

    /// An operand's value. The bits above its size are unspecified.
    #[inline(always)]
    pub(super) fn value<W: Width, B: Bus>(
        &mut self,
        bus: &mut B,
        operand: Operand,
    ) -> Outcome<u32> {
        if let Operand::Direct(register) = operand {
            Ok(self[register])
        } else if let Operand::Quick(number) = operand {
            Ok(number as u32)
        } else {
            self.value_from_bus::<W, B>(bus, operand)
        }
    }

    #[inline(never)]
    fn value_from_bus<W: Width, B: Bus>(&mut self, bus: &mut B, operand: Operand) -> Outcome<u32> {
        if operand == Operand::Immediate {
            return Ok(self.immediate::<W, B>(bus));
        }
        Ok(self.load_inline::<W, B>(bus, operand)?.value)
    }

    #[inline(always)]
    fn immediate<W: Width, B: Bus>(&mut self, bus: &mut B) -> u32 {
        let first = u32::from(self.extension(bus));
        if W::IS_LONG { first << 16 | u32::from(self.extension(bus)) } else { first }
    }

    #[inline(never)]
    pub(super) fn load<W: Width, B: Bus>(&mut self, bus: &mut B, from: Operand) -> Outcome<Loaded> {
        self.load_inline::<W, B>(bus, from)
    }

    #[inline(always)]
    fn load_inline<W: Width, B: Bus>(&mut self, bus: &mut B, operand: Operand) -> Outcome<Loaded> {
        let address = match operand {
            Operand::PostIncrement(register) => {
                let address = self[register];
                // A long steps the register between its two reads, so not if the first faults.
                if !(W::IS_LONG && is_misaligned::<W>(address)) {
                    self[register] = address.wrapping_add(stride::<W>(register));
                }
                address
            }
            Operand::PreDecrement(register) => {
                bus.idle(2);
                self[register] = self[register].wrapping_sub(stride::<W>(register));
                self[register]
            }
            _ => self.control_address(bus, operand),
        };
        if is_misaligned::<W>(address) {
            std::hint::cold_path();
            let pc = self.pc_plus(match operand {
                Operand::PreDecrement(_) if !W::IS_LONG => 2,
                Operand::Displaced(_) | Operand::PcDisplaced => -2,
                Operand::Indexed(_) | Operand::PcIndexed => -2,
                _ => 0,
            });
            return Err(self.address_error(bus, Fault::read(address, operand.space(), pc)));
        }
        Ok(Loaded { address, value: self.read::<W, B>(bus, address, operand.space()) })
    }

    /// The address that a mode names without stepping a register.
    #[inline(always)]
    pub(super) fn control_address<B: Bus>(&mut self, bus: &mut B, operand: Operand) -> u32 {
        match operand {
            Operand::Indirect(register) => self[register],
            Operand::Displaced(register) => displace(self[register], self.extension(bus)),
            _ => self.rarer_address(bus, operand),
        }
    }

    #[inline(never)]
    fn rarer_address<B: Bus>(&mut self, bus: &mut B, operand: Operand) -> u32 {
        if operand.is_indexed() {
            bus.idle(2);
        }
        let address = self.address_from_queue(bus, operand);
        self.extension(bus);
        address
    }

    /// The address, for a mode with extension words. The last of them is left in the queue.
    #[inline(always)]
    pub(super) fn address_from_queue<B: Bus>(&mut self, bus: &mut B, operand: Operand) -> u32 {
        match operand {
            Operand::Displaced(register) => displace(self[register], self.queue.next),
            Operand::PcDisplaced => displace(self.queue.address, self.queue.next),
            Operand::Indexed(register) => self.indexed(self[register]),
            Operand::PcIndexed => self.indexed(self.queue.address),
            Operand::AbsoluteLong => {
                u32::from(self.extension(bus)) << 16 | u32::from(self.queue.next)
            }
            _ => displace(0, self.queue.next),
        }
    }

    #[inline(always)]
    fn indexed(&self, base: u32) -> u32 {
        let word = self.queue.next;
        let index = self[Register((word >> 12) as u8)];
        let index = if word & 0x800 != 0 { index } else { Word::sign_extend(index) };
        base.wrapping_add(index).wrapping_add(Byte::sign_extend(word.into()))
    }

    /// How an instruction that changes memory ends: it prefetches, then writes.
    #[inline(never)]
    pub(super) fn write_back<W: Width, B: Bus>(&mut self, bus: &mut B, address: u32, value: u32) {
        self.prefetch(bus);
        self.write::<W, B>(bus, address, value, Order::LowFirst);
    }

    /// Replaces a data register or memory by `change` of it, and ends the instruction. A register
    /// takes `register_clocks` after the prefetch. Memory is always read, even by CLR.
    #[inline(always)]
    pub(super) fn modify<W: Width, B: Bus>(
        &mut self,
        bus: &mut B,
        operand: Operand,
        register_clocks: u32,
        change: impl FnOnce(&mut Self, u32) -> u32,
    ) -> Outcome {
        if let Operand::Direct(register) = operand {
            let result = change(self, self[register]);
            self.set_low::<W>(register, result);
            self.finish(bus, register_clocks);
        } else {
            let Loaded { address, value } = self.load::<W, B>(bus, operand)?;
            let result = change(self, value);
            self.write_back::<W, B>(bus, address, result);
        }
        Ok(())
    }

    /// The last prefetch, and any time that the arithmetic needs after it.
    #[inline(always)]
    pub(super) fn finish<B: Bus>(&mut self, bus: &mut B, clocks: u32) {
        self.prefetch(bus);
        if clocks != 0 {
            bus.idle(clocks);
        }
    }
}
