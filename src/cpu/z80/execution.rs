//! One instruction under way: its operands, and the loads and stores between them.

use super::{Bus, Last, Z80};

pub struct Execution<'a, B: ?Sized> {
    pub cpu: &'a mut Z80,
    pub bus: &'a mut B,
    /// Stands in for the processor's, so that it can stay in one of the host's registers.
    pub pc: u16,
    /// What this instruction is. Until it ends, the processor's tells of the one before.
    pub last: Last,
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

/// A pair's high and low bytes, each loaded by itself. Given the whole word, the compiler would store
/// only the half that changes, and the host would stall at the next load of the pair.
#[inline(always)]
fn halves(pair: &u16) -> (u8, u8) {
    let [first, second] = bytemuck::cast_ref::<_, [u8; 2]>(pair);
    if cfg!(target_endian = "big") { (*first, *second) } else { (*second, *first) }
}

#[inline(always)]
pub fn join(high: u8, low: u8) -> u16 {
    u16::from(high) << 8 | u16::from(low)
}

impl<'a, B: Bus + ?Sized> Execution<'a, B> {
    #[inline(always)]
    pub fn new(cpu: &'a mut Z80, bus: &'a mut B, pc: u16) -> Self {
        Self { last: Last::Other, index: 0, cpu, bus, pc }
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

    /// Reads a displacement, and takes the time to add it.
    #[inline(always)]
    pub fn displacement(&mut self) -> i8 {
        let value = self.bus.read_displacement(self.pc);
        self.pc = self.pc.wrapping_add(1);
        value as i8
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

    #[inline(always)]
    pub fn displace_index(&mut self, displacement: i8) -> u16 {
        self.cpu.memptr = self.index.wrapping_add_signed(displacement.into());
        self.cpu.memptr
    }

    /// The address of an operand that is in memory.
    #[inline(always)]
    fn address(&mut self, operand: Byte) -> u16 {
        match operand {
            Byte::At(address) => address,
            Byte::AtIndex => {
                let displacement = self.displacement();
                self.displace_index(displacement)
            }
            _ => self.cpu.hl,
        }
    }

    #[inline(always)]
    pub fn get(&mut self, source: Byte) -> u8 {
        match source {
            Byte::A => self.cpu.a,
            Byte::B => halves(&self.cpu.bc).0,
            Byte::C => halves(&self.cpu.bc).1,
            Byte::D => halves(&self.cpu.de).0,
            Byte::E => halves(&self.cpu.de).1,
            Byte::H => halves(&self.cpu.hl).0,
            Byte::L => halves(&self.cpu.hl).1,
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
            Byte::B => cpu.bc = join(value, halves(&cpu.bc).1),
            Byte::C => cpu.bc = join(halves(&cpu.bc).0, value),
            Byte::D => cpu.de = join(value, halves(&cpu.de).1),
            Byte::E => cpu.de = join(halves(&cpu.de).0, value),
            Byte::H => cpu.hl = join(value, halves(&cpu.hl).1),
            Byte::L => cpu.hl = join(halves(&cpu.hl).0, value),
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
        let [displacement, value] = self.immediate_word().to_le_bytes();
        let address = self.displace_index(displacement as i8);
        self.idle_after_immediate(2);
        self.bus.write(address, value);
    }

    #[inline(always)]
    pub fn load_a(&mut self, address: u16) {
        self.cpu.memptr = address.wrapping_add(1);
        self.cpu.a = self.bus.read(address);
    }

    #[inline(always)]
    pub fn store_a(&mut self, address: u16) {
        self.cpu.memptr = join(self.cpu.a, address.wrapping_add(1) as u8);
        self.bus.write(address, self.cpu.a);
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
        self.cpu.memptr = address.wrapping_add(1);
        let value = self.bus.read_word(address);
        self.set_word(target, value);
    }

    #[inline(always)]
    pub fn store_word(&mut self, source: Word) {
        let address = self.immediate_word();
        self.cpu.memptr = address.wrapping_add(1);
        self.bus.write_word(address, self.word(source));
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
        let (top, old) = (self.cpu.sp, self.word(register));
        let new = self.bus.read_word(top);
        self.set_word(register, new);
        self.cpu.memptr = new;
        self.bus.idle(top.wrapping_add(1), 1);
        self.bus.push_word(top, old);
        self.bus.idle(top, 2);
    }

    #[inline(always)]
    fn has_run_ahead(&mut self, port: u16) -> bool {
        self.cpu.last = Last::Other;
        let Some(pc) = self.bus.run_ahead(self.cpu, self.pc, port) else { return false };
        (self.pc, self.last) = (pc, self.cpu.last);
        true
    }

    #[inline(always)]
    pub fn input_a(&mut self) {
        let port = join(self.cpu.a, self.immediate());
        if self.has_run_ahead(port) {
            return;
        }
        self.cpu.memptr = port.wrapping_add(1);
        self.cpu.a = self.bus.input(port);
    }

    #[inline(always)]
    pub fn output_a(&mut self) {
        let low = self.immediate();
        self.cpu.memptr = join(self.cpu.a, low.wrapping_add(1));
        self.bus.output(join(self.cpu.a, low), self.cpu.a);
    }

    /// `IN r,(C)`. Where the opcode would name `(HL)`, only the flags are kept.
    #[inline(always)]
    pub fn input(&mut self, target: Byte) {
        if self.has_run_ahead(self.cpu.bc) {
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
