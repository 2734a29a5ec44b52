//! One instruction under way: its operands, and the loads and stores between them.

use super::{Bus, Last, Z80};

pub struct Execution<'a, B: ?Sized> {
    pub cpu: &'a mut Z80,
    pub bus: &'a mut B,
    /// Stands in for the processor's, so that it can stay in one of the host's registers.
    pub pc: u16,
    /// The instruction before this one.
    pub previous: Last,
    /// IX or IY, after a prefix.
    pub index: u16,
}

/// Where a byte comes from or goes. The opcode tables pass constants, so each `match` on one of
/// these compiles to a single arm.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Byte {
    A,
    B,
    C,
    D,
    E,
    H,
    L,
    IndexHigh,
    IndexLow,
    Immediate,
    AtHl,
    /// `(IX+d)` or `(IY+d)`.
    AtIndex,
    At(u16),
}

#[derive(Clone, Copy)]
pub enum Word {
    Af,
    Bc,
    De,
    Hl,
    Sp,
    Index,
}

impl Byte {
    /// By the three bits that name it in an opcode.
    #[inline(always)]
    pub fn from_bits(bits: u8) -> Self {
        [Self::B, Self::C, Self::D, Self::E, Self::H, Self::L, Self::AtHl, Self::A]
            [usize::from(bits & 7)]
    }
}

impl Word {
    /// By the two bits that name it in an opcode.
    #[inline(always)]
    pub fn from_bits(bits: u8) -> Self {
        [Self::Bc, Self::De, Self::Hl, Self::Sp][usize::from(bits & 3)]
    }
}

#[inline(always)]
pub fn high(word: u16) -> u8 {
    (word >> 8) as u8
}

#[inline(always)]
pub fn join(high: u8, low: u8) -> u16 {
    u16::from(high) << 8 | u16::from(low)
}

impl<'a, B: Bus + ?Sized> Execution<'a, B> {
    #[inline(always)]
    pub fn new(cpu: &'a mut Z80, bus: &'a mut B, pc: u16) -> Self {
        Self { previous: cpu.last, index: 0, cpu, bus, pc }
    }

    #[inline(always)]
    pub fn refresh_address(&self) -> u16 {
        join(self.cpu.i, self.cpu.r())
    }

    #[inline(always)]
    pub fn fetch(&mut self) -> u8 {
        let refresh = self.refresh_address();
        self.cpu.count_fetches(1);
        let opcode = self.bus.fetch(self.pc, refresh);
        self.pc = self.pc.wrapping_add(1);
        opcode
    }

    #[inline(always)]
    pub fn immediate(&mut self) -> u8 {
        let value = self.bus.read_operand(self.pc);
        self.pc = self.pc.wrapping_add(1);
        value
    }

    #[inline(always)]
    pub fn immediate_word(&mut self) -> u16 {
        let value = self.bus.read_operand_word(self.pc);
        self.pc = self.pc.wrapping_add(2);
        value
    }

    /// Internal work straight after a fetch, which leaves I and R on the address bus.
    #[inline(always)]
    pub fn idle_after_fetch(&mut self, t_states: u32) {
        self.bus.idle_on_refresh(self.refresh_address(), t_states);
    }

    #[inline(always)]
    pub fn idle_after_immediate(&mut self, t_states: u32) {
        self.bus.idle(self.pc.wrapping_sub(1), t_states);
    }

    /// Reads the displacement and adds it to the index register.
    #[inline(always)]
    pub fn displace(&mut self) -> u16 {
        let displacement = self.immediate() as i8;
        self.cpu.memptr = self.index.wrapping_add_signed(displacement.into());
        self.cpu.memptr
    }

    /// The address of an operand that is in memory.
    #[inline(always)]
    fn address(&mut self, operand: Byte) -> u16 {
        match operand {
            Byte::At(address) => address,
            Byte::AtIndex => {
                let address = self.displace();
                self.idle_after_immediate(5);
                address
            }
            _ => self.cpu.hl,
        }
    }

    #[inline(always)]
    pub fn get(&mut self, source: Byte) -> u8 {
        match source {
            Byte::A => self.cpu.a,
            Byte::B => high(self.cpu.bc),
            Byte::C => self.cpu.bc as u8,
            Byte::D => high(self.cpu.de),
            Byte::E => self.cpu.de as u8,
            Byte::H => high(self.cpu.hl),
            Byte::L => self.cpu.hl as u8,
            Byte::IndexHigh => high(self.index),
            Byte::IndexLow => self.index as u8,
            Byte::Immediate => self.immediate(),
            Byte::AtHl | Byte::AtIndex | Byte::At(_) => {
                let address = self.address(source);
                self.bus.read(address)
            }
        }
    }

    #[inline(always)]
    pub fn set(&mut self, target: Byte, value: u8) {
        let cpu = &mut *self.cpu;
        match target {
            Byte::A => cpu.a = value,
            Byte::B => cpu.bc = join(value, cpu.bc as u8),
            Byte::C => cpu.bc = join(high(cpu.bc), value),
            Byte::D => cpu.de = join(value, cpu.de as u8),
            Byte::E => cpu.de = join(high(cpu.de), value),
            Byte::H => cpu.hl = join(value, cpu.hl as u8),
            Byte::L => cpu.hl = join(high(cpu.hl), value),
            Byte::IndexHigh => self.index = join(value, self.index as u8),
            Byte::IndexLow => self.index = join(high(self.index), value),
            Byte::Immediate => unreachable!("no instruction stores into its own operand"),
            Byte::AtHl | Byte::AtIndex | Byte::At(_) => {
                let address = self.address(target);
                self.bus.write(address, value);
            }
        }
    }

    #[inline(always)]
    pub fn word(&self, source: Word) -> u16 {
        match source {
            Word::Af => self.cpu.af(),
            Word::Bc => self.cpu.bc,
            Word::De => self.cpu.de,
            Word::Hl => self.cpu.hl,
            Word::Sp => self.cpu.sp,
            Word::Index => self.index,
        }
    }

    #[inline(always)]
    pub fn set_word(&mut self, target: Word, value: u16) {
        match target {
            Word::Af => self.cpu.set_af(value),
            Word::Bc => self.cpu.bc = value,
            Word::De => self.cpu.de = value,
            Word::Hl => self.cpu.hl = value,
            Word::Sp => self.cpu.sp = value,
            Word::Index => self.index = value,
        }
    }

    /// Reads an operand that is to be worked on, which in memory takes a T-state more, and says
    /// where to put it back.
    #[inline(always)]
    pub fn take(&mut self, operand: Byte) -> (u8, Byte) {
        if !matches!(operand, Byte::AtHl | Byte::AtIndex | Byte::At(_)) {
            return (self.get(operand), operand);
        }
        let address = self.address(operand);
        let value = self.bus.read(address);
        self.bus.idle(address, 1);
        (value, Byte::At(address))
    }

    #[inline(always)]
    pub fn load(&mut self, target: Byte, source: Byte) {
        let value = self.get(source);
        self.set(target, value);
    }

    /// `LD (IX+d),n` adds the displacement while it reads `n`.
    #[inline(always)]
    pub fn store_immediate_at_index(&mut self) {
        let address = self.displace();
        let value = self.immediate();
        self.idle_after_immediate(2);
        self.bus.write(address, value);
    }

    #[inline(always)]
    pub fn load_a(&mut self, address: u16) {
        self.cpu.a = self.bus.read(address);
        self.cpu.memptr = address.wrapping_add(1);
    }

    #[inline(always)]
    pub fn store_a(&mut self, address: u16) {
        self.bus.write(address, self.cpu.a);
        self.cpu.memptr = join(self.cpu.a, address.wrapping_add(1) as u8);
    }

    #[inline(always)]
    pub fn load_a_absolute(&mut self) {
        let address = self.immediate_word();
        self.load_a(address);
    }

    #[inline(always)]
    pub fn store_a_absolute(&mut self) {
        let address = self.immediate_word();
        self.store_a(address);
    }

    #[inline(always)]
    pub fn load_word_immediate(&mut self, target: Word) {
        let value = self.immediate_word();
        self.set_word(target, value);
    }

    #[inline(always)]
    pub fn load_word(&mut self, target: Word) {
        let address = self.immediate_word();
        let value = self.bus.read_word(address);
        self.set_word(target, value);
        self.cpu.memptr = address.wrapping_add(1);
    }

    #[inline(always)]
    pub fn store_word(&mut self, source: Word) {
        let address = self.immediate_word();
        let value = self.word(source);
        self.cpu.memptr = address.wrapping_add(1);
        self.bus.write(address, value as u8);
        self.bus.write(self.cpu.memptr, high(value));
    }

    #[inline(always)]
    pub fn load_sp(&mut self, source: Word) {
        self.idle_after_fetch(2);
        self.cpu.sp = self.word(source);
    }

    #[inline(always)]
    pub fn exchange_af(&mut self) {
        let af = self.cpu.af();
        self.cpu.set_af(self.cpu.af_alt);
        self.cpu.af_alt = af;
    }

    #[inline(always)]
    pub fn exchange_sets(&mut self) {
        let cpu = &mut *self.cpu;
        (cpu.bc, cpu.bc_alt) = (cpu.bc_alt, cpu.bc);
        (cpu.de, cpu.de_alt) = (cpu.de_alt, cpu.de);
        (cpu.hl, cpu.hl_alt) = (cpu.hl_alt, cpu.hl);
    }

    #[inline(always)]
    pub fn exchange_with_stack(&mut self, register: Word) {
        let (low_address, high_address) = (self.cpu.sp, self.cpu.sp.wrapping_add(1));
        let old = self.word(register);
        let new = self.bus.read_word(low_address);
        self.bus.idle(high_address, 1);
        self.bus.write(high_address, high(old));
        self.bus.write(low_address, old as u8);
        self.bus.idle(low_address, 2);
        self.set_word(register, new);
        self.cpu.memptr = new;
    }

    #[inline(always)]
    pub fn input_a(&mut self) {
        let port = join(self.cpu.a, self.immediate());
        if let Some(pc) = self.bus.run_ahead(self.cpu, self.pc, port) {
            self.pc = pc;
            return;
        }
        self.cpu.a = self.bus.input(port);
        self.cpu.memptr = port.wrapping_add(1);
    }

    #[inline(always)]
    pub fn output_a(&mut self) {
        let low = self.immediate();
        self.bus.output(join(self.cpu.a, low), self.cpu.a);
        self.cpu.memptr = join(self.cpu.a, low.wrapping_add(1));
    }

    /// `IN r,(C)`. Where the opcode would name `(HL)`, only the flags are kept.
    #[inline(always)]
    pub fn input(&mut self, target: Byte) {
        if let Some(pc) = self.bus.run_ahead(self.cpu, self.pc, self.cpu.bc) {
            self.pc = pc;
            return;
        }
        self.cpu.memptr = self.cpu.bc.wrapping_add(1);
        let value = self.bus.input(self.cpu.bc);
        self.set_logic_flags_keeping_carry(value);
        if target != Byte::AtHl {
            self.set(target, value);
        }
    }

    /// `OUT (C),r`. Where the opcode would name `(HL)`, an NMOS chip sends 0.
    #[inline(always)]
    pub fn output(&mut self, source: Byte) {
        let value = if source == Byte::AtHl { 0 } else { self.get(source) };
        self.bus.output(self.cpu.bc, value);
        self.cpu.memptr = self.cpu.bc.wrapping_add(1);
    }
}
