//! LDM and STM. One that aborts still makes all its cycles, and still moves its base.

use super::{
    ADDRESS_MASK, Abort, Arm, Bus, Cycle, Exception, Instruction, Next, PC, PC_MASK, Width,
    status::Mode,
};

/// The registers of a list, lowest first, each with its address and its kind of cycle.
struct Transfers {
    list: u32,
    address: u32,
    cycle: Cycle,
}

impl Iterator for Transfers {
    type Item = (usize, u32, Cycle);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if self.list == 0 {
            return None;
        }
        let item = (self.list.trailing_zeros() as usize & 15, self.address & PC_MASK, self.cycle);
        self.list &= self.list - 1;
        (self.address, self.cycle) = (self.address + 4, Cycle::Sequential);
        Some(item)
    }
}

impl Arm {
    /// The transfers, and what the base is to hold afterwards. Only the first address can cause an
    /// address exception; the others wrap.
    #[inline(always)]
    fn plan(&self, instruction: Instruction) -> Option<(Transfers, u32)> {
        let (list, base) = (instruction.register_list(), self.with_status(instruction.rn()));
        let size = 4 * list.count_ones();
        let (lowest, moved) = match instruction.goes_up() {
            true => (base, base.wrapping_add(size)),
            false => (base.wrapping_sub(size), base.wrapping_sub(size)),
        };
        let skips = instruction.is_pre_indexed() == instruction.goes_up();
        let address = lowest.wrapping_add(4 * u32::from(skips));
        let transfers = Transfers { list, address, cycle: Cycle::Nonsequential };
        let after = if instruction.writes_back() { moved } else { base };
        (address <= ADDRESS_MASK).then_some((transfers, after))
    }

    #[inline(always)]
    fn set_base(&mut self, instruction: Instruction, value: u32) {
        if instruction.rn() != PC {
            self.registers[instruction.rn()] = value;
        }
    }

    /// The base is written back after the first store. So its old value is stored only if it is the
    /// first register in the list.
    #[inline(always)]
    pub(super) fn store_block<B: Bus>(&mut self, bus: &mut B, instruction: Instruction) -> Next {
        let Some((mut transfers, base)) = self.plan(instruction) else {
            return self.take(bus, Exception::Address);
        };
        let (mode, privilege) = (self.status.mode(), self.status.privilege());
        let mut aborted = false;
        let mut store = |cpu: &Self, (register, address, cycle)| {
            let value = cpu.read_late(register);
            aborted |= bus.write(address, value, Width::Word, cycle, privilege).is_err();
        };
        if instruction.has_caret() {
            self.switch_bank(mode, Mode::User);
            transfers.for_each(|transfer| store(self, transfer));
            self.switch_bank(Mode::User, mode);
            self.set_base(instruction, base);
        } else if let Some(first) = transfers.next() {
            store(self, first);
            self.set_base(instruction, base);
            for transfer in transfers {
                store(self, transfer);
            }
        }
        if aborted {
            self.take(bus, Exception::DataAbort)
        } else {
            Next::Fetch(Cycle::Nonsequential)
        }
    }

    /// A load into the base beats the write-back. Nothing is loaded after an abort.
    #[inline(always)]
    pub(super) fn load_block<B: Bus>(&mut self, bus: &mut B, instruction: Instruction) -> Next {
        let Some((transfers, base)) = self.plan(instruction) else {
            return self.take(bus, Exception::Address);
        };
        let (mode, privilege) = (self.status.mode(), self.status.privilege());
        let loads_pc = instruction.bit(PC as u32);
        let uses_user_bank = instruction.has_caret() && !loads_pc;
        self.set_base(instruction, base);
        if uses_user_bank {
            self.switch_bank(mode, Mode::User);
        }
        let (mut aborted, mut r15) = (false, 0);
        for (register, address, cycle) in transfers {
            match bus.read(address, Width::Word, cycle, privilege) {
                Err(Abort) => aborted = true,
                Ok(value) if register == PC => r15 = value,
                Ok(value) if !aborted => self.registers[register] = value,
                Ok(_) => {}
            }
        }
        if uses_user_bank {
            self.switch_bank(Mode::User, mode);
        }
        if aborted {
            self.set_base(instruction, base);
            return self.take(bus, Exception::DataAbort);
        } else if !loads_pc {
            return Next::Fetch(Cycle::Merged);
        }
        self.report_jump(bus, true);
        if instruction.has_caret() {
            self.set_status(self.status.written(r15));
        }
        bus.idle(1);
        self.jump(bus, r15)
    }
}
