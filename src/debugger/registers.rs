//! Registers by name.

use crate::machine::{Machine, Register};

/// A whole register, or some bits of one.
pub struct Part {
    pub whole: Register,
    shift: u32,
    pub mask: u32,
}

impl Part {
    /// Besides what the machine lists, the parts that its processor names: `A`, `L`, `IXH`.
    pub fn find(machine: &dyn Machine, name: &str) -> Option<Self> {
        let registers = machine.registers();
        let named = |name| registers.iter().find(|it| it.name.eq_ignore_ascii_case(name)).copied();
        if let Some(whole) = named(name) {
            return Some(Self {
                whole,
                shift: 0,
                mask: u32::MAX >> (32 - 4 * whole.digits.clamp(1, 8)),
            });
        }
        let parts = machine.profile().processor.register_parts;
        let part = parts.iter().find(|it| it.name.eq_ignore_ascii_case(name))?;
        Some(Self { whole: named(part.of)?, shift: part.shift, mask: part.mask })
    }

    pub fn value(&self) -> u32 {
        self.whole.value >> self.shift & self.mask
    }

    /// The whole register, with this part replaced.
    pub fn whole_with(&self, value: u32) -> u32 {
        self.whole.value & !(self.mask << self.shift) | value << self.shift
    }
}

pub fn stack_pointer(machine: &dyn Machine) -> u32 {
    machine.registers().get(1).map_or(0, |sp| sp.value)
}

/// `NAME=HEX` for each, on one line.
pub fn line<'a>(registers: impl IntoIterator<Item = &'a Register>) -> String {
    let pair = |it: &Register| format!("{}={:02$X}", it.name, it.value, it.digits);
    registers.into_iter().map(pair).collect::<Vec<_>>().join(" ")
}

/// The registers that have changed. It leaves out PC, those that nearly always change, and the
/// aliases of SP.
pub fn changes(before: &[Register], machine: &dyn Machine) -> String {
    let (after, processor) = (machine.registers(), machine.profile().processor);
    let sp = after.get(1).map(|sp| sp.value);
    let changed = after.iter().zip(before).filter(|(new, old)| new != old).map(|(new, _)| new);
    let shown = changed
        .filter(|it| it.name != "PC" && !processor.volatile_registers.contains(&it.name))
        .filter(|it| !processor.stack_pointers.contains(&it.name) || Some(it.value) != sp);
    line(shown)
}
