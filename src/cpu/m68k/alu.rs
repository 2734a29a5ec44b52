//! Arithmetic, logic and shifts, and what they do to the flags. Each operation is a type, so that
//! one handler serves all that share a timing.

use super::{
    size::{Byte, Width},
    status::Flags,
};

pub trait Binary {
    fn apply<W: Width>(flags: &mut Flags, destination: u32, source: u32) -> u32;
}

pub trait Unary {
    fn apply<W: Width>(flags: &mut Flags, value: u32) -> u32;
}

/// A type for each operation, with the body of its `apply`.
macro_rules! operations {
    ($kind:ident $parameters:tt $($name:ident $body:block)*) => {$(
        pub struct $name;

        impl $kind for $name {
            #[inline(always)]
            fn apply<W: Width> $parameters -> u32 $body
        }
    )*};
}

operations! { Binary (flags: &mut Flags, destination: u32, source: u32)
    Add {
        let (a, b) = (W::raise(destination), W::raise(source));
        let (sum, carry) = a.overflowing_add(b);
        flags.set::<W>(W::lower(sum), (a as i32).overflowing_add(b as i32).1, carry);
        flags.extend = carry;
        W::lower(sum)
    }
    Sub {
        flags.extend = W::raise(destination) < W::raise(source);
        compare::<W>(flags, destination, source)
    }
    And { tested::<W>(flags, destination & source) }
    Or { tested::<W>(flags, destination | source) }
    Eor { tested::<W>(flags, destination ^ source) }
    Addx {
        let sum = wide::<W>(destination) + wide::<W>(source) + u64::from(flags.extend);
        let result = sum as u32;
        let overflow = W::is_negative((destination ^ result) & (source ^ result));
        flags.set_extended::<W>(result, overflow, sum >> W::BITS != 0);
        result
    }
    Subx {
        let taken = wide::<W>(source) + u64::from(flags.extend);
        let result = destination.wrapping_sub(taken as u32);
        let overflow = W::is_negative((destination ^ source) & (destination ^ result));
        flags.set_extended::<W>(result, overflow, taken > wide::<W>(destination));
        result
    }
    // The chip works in binary, then corrects each digit. V says that this changed the top bit.
    Abcd {
        let (a, b, extend) = (destination & 0xFF, source & 0xFF, u32::from(flags.extend));
        let binary = a + b + extend;
        let (half_carry, carry) = ((a & 15) + (b & 15) + extend > 9, binary > 0x99);
        let result = binary + decimal_correction(half_carry, carry);
        flags.set_extended::<W>(result, Byte::is_negative(!binary & result), carry);
        result
    }
    Sbcd {
        let (a, b, extend) = (destination & 0xFF, source & 0xFF, u32::from(flags.extend));
        let binary = a.wrapping_sub(b + extend);
        let (half_borrow, borrow) = (a & 15 < (b & 15) + extend, a < b + extend);
        let result = binary.wrapping_sub(decimal_correction(half_borrow, borrow));
        let borrow = borrow || Byte::is_negative(!binary & result);
        flags.set_extended::<W>(result, Byte::is_negative(binary & !result), borrow);
        result
    }
}

operations! { Unary (flags: &mut Flags, value: u32)
    Neg { Sub::apply::<W>(flags, 0, value) }
    Negx { Subx::apply::<W>(flags, 0, value) }
    Nbcd { Sbcd::apply::<W>(flags, 0, value) }
    Not { tested::<W>(flags, !value) }
    Clr { And::apply::<W>(flags, value, 0) }
}

// The count is below 64.
operations! { Binary (flags: &mut Flags, value: u32, count: u32)
    Asl {
        let raised = W::raise(value) as i32;
        let sign_changed =
            if count < W::BITS { raised << count >> count != raised } else { raised != 0 };
        shift_left::<W>(flags, value, count, sign_changed)
    }
    Lsl { shift_left::<W>(flags, value, count, false) }
    Asr { shift_right::<W>(flags, i64::from(W::sign_extend(value) as i32), count) }
    Lsr { shift_right::<W>(flags, i64::from(value & W::MASK), count) }
    Rol {
        let result = rotate_left(wide::<W>(value), count % W::BITS, W::BITS) as u32;
        flags.set::<W>(result, false, count != 0 && result & 1 != 0);
        result
    }
    Ror {
        let result = rotate_left(wide::<W>(value), W::BITS - count % W::BITS, W::BITS) as u32;
        flags.set::<W>(result, false, count != 0 && W::is_negative(result));
        result
    }
    Roxl { rotate_with_extend::<W>(flags, value, count % (W::BITS + 1)) }
    Roxr { rotate_with_extend::<W>(flags, value, W::BITS + 1 - count % (W::BITS + 1)) }
}

/// Subtracts, leaving X alone.
#[inline(always)]
pub fn compare<W: Width>(flags: &mut Flags, destination: u32, source: u32) -> u32 {
    let (a, b) = (W::raise(destination), W::raise(source));
    let (difference, borrow) = a.overflowing_sub(b);
    flags.set::<W>(W::lower(difference), (a as i32).overflowing_sub(b as i32).1, borrow);
    W::lower(difference)
}

#[inline(always)]
fn tested<W: Width>(flags: &mut Flags, result: u32) -> u32 {
    flags.test::<W>(result);
    result
}

#[inline(always)]
fn wide<W: Width>(value: u32) -> u64 {
    u64::from(value & W::MASK)
}

#[inline(always)]
fn decimal_correction(low_digit: bool, high_digit: bool) -> u32 {
    u32::from(low_digit) * 0x06 + u32::from(high_digit) * 0x60
}

#[inline(always)]
fn shift_left<W: Width>(flags: &mut Flags, value: u32, count: u32, overflow: bool) -> u32 {
    let shifted = wide::<W>(value) << count;
    after_shift::<W>(flags, shifted as u32, count, overflow, shifted >> W::BITS & 1 != 0)
}

#[inline(always)]
fn shift_right<W: Width>(flags: &mut Flags, value: i64, count: u32) -> u32 {
    let with_carry = value << 1 >> count;
    after_shift::<W>(flags, (with_carry >> 1) as u32, count, false, with_carry & 1 != 0)
}

#[inline(always)]
fn after_shift<W: Width>(flags: &mut Flags, result: u32, count: u32, v: bool, c: bool) -> u32 {
    flags.set::<W>(result, v, c);
    if count != 0 {
        flags.extend = c;
    }
    result
}

/// Bits above `width` are unspecified.
#[inline(always)]
fn rotate_left(value: u64, count: u32, width: u32) -> u64 {
    value << count | value >> (width - count)
}

#[inline(always)]
fn rotate_with_extend<W: Width>(flags: &mut Flags, value: u32, left: u32) -> u32 {
    let ring = u64::from(flags.extend) << W::BITS | wide::<W>(value);
    let ring = rotate_left(ring, left, W::BITS + 1);
    flags.extend = ring >> W::BITS & 1 != 0;
    flags.set::<W>(ring as u32, false, flags.extend);
    ring as u32
}
