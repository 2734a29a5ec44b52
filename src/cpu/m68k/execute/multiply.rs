//! Multiplication and division, whose time depends on the operands.

use crate::cpu::m68k::{
    Bus, M68000, Outcome, Vector,
    instruction::Instruction,
    size::{Long, Word},
    status::{NEGATIVE, OVERFLOW},
};

pub fn multiply_unsigned<B: Bus>(cpu: &mut M68000, bus: &mut B, i: &Instruction) -> Outcome {
    let source = cpu.value::<Word, B>(bus, i.source)? as u16;
    let product = u32::from(source) * u32::from(cpu[i.destination.register()] as u16);
    end_multiplication(cpu, bus, i, product, source.count_ones());
    Ok(())
}

/// Booth's method adds or subtracts wherever two neighbouring bits differ.
pub fn multiply_signed<B: Bus>(cpu: &mut M68000, bus: &mut B, i: &Instruction) -> Outcome {
    let source = cpu.value::<Word, B>(bus, i.source)? as i16;
    let product = i32::from(source) * i32::from(cpu[i.destination.register()] as i16);
    end_multiplication(cpu, bus, i, product as u32, (source ^ source << 1).count_ones());
    Ok(())
}

#[inline(always)]
fn end_multiplication<B: Bus>(
    cpu: &mut M68000,
    bus: &mut B,
    i: &Instruction,
    product: u32,
    additions: u32,
) {
    cpu[i.destination.register()] = product;
    cpu.flags.test::<Long>(product);
    cpu.finish(bus, 34 + 2 * additions);
}

pub fn divide_unsigned<B: Bus>(cpu: &mut M68000, bus: &mut B, i: &Instruction) -> Outcome {
    let divisor = cpu.value::<Word, B>(bus, i.source)? & 0xFFFF;
    let dividend = cpu[i.destination.register()];
    if divisor == 0 {
        cpu.flags.test::<Word>(dividend >> 16);
        return divide_by_zero(cpu, bus);
    }
    let result = u16::try_from(dividend / divisor).ok().map(|it| (it, (dividend % divisor) as u16));
    end_division(cpu, bus, i, result, unsigned_clocks(dividend, divisor));
    Ok(())
}

pub fn divide_signed<B: Bus>(cpu: &mut M68000, bus: &mut B, i: &Instruction) -> Outcome {
    let divisor = i64::from(cpu.value::<Word, B>(bus, i.source)? as i16);
    let dividend = i64::from(cpu[i.destination.register()] as i32);
    if divisor == 0 {
        cpu.flags.test::<Word>(0);
        return divide_by_zero(cpu, bus);
    }
    let quotient = i16::try_from(dividend / divisor).ok();
    let result = quotient.map(|quotient| (quotient as u16, (dividend % divisor) as u16));
    end_division(cpu, bus, i, result, signed_clocks(dividend, divisor));
    Ok(())
}

fn divide_by_zero<B: Bus>(cpu: &mut M68000, bus: &mut B) -> Outcome {
    bus.idle(8);
    cpu.take_exception(bus, Vector::DIVISION_BY_ZERO, cpu.pc_plus(0));
    Ok(())
}

/// `result` is the quotient and the remainder, or nothing if the quotient does not fit.
fn end_division<B: Bus>(
    cpu: &mut M68000,
    bus: &mut B,
    i: &Instruction,
    result: Option<(u16, u16)>,
    clocks: u32,
) {
    match result {
        Some((quotient, remainder)) => {
            cpu[i.destination.register()] = u32::from(remainder) << 16 | u32::from(quotient);
            cpu.flags.test::<Word>(quotient.into());
        }
        None => cpu.flags.nzvc = NEGATIVE | OVERFLOW,
    }
    bus.idle(clocks);
    cpu.prefetch(bus);
}

/// The chip shifts and subtracts. A round is quickest when a one is shifted out, and slowest
/// when the subtraction has to be undone.
fn unsigned_clocks(dividend: u32, divisor: u32) -> u32 {
    if dividend >> 16 >= divisor {
        return 6;
    }
    let divisor = u64::from(divisor) << 16;
    let mut remainder = u64::from(dividend);
    let mut clocks = 72;
    for _ in 0..15 {
        remainder <<= 1;
        let fits = remainder >= divisor;
        clocks += 2 * u32::from(remainder >> 32 == 0) + 2 * u32::from(!fits);
        remainder -= if fits { divisor } else { 0 };
    }
    clocks
}

/// The chip divides the magnitudes. Each zero in the upper 15 bits of their quotient costs two
/// clocks, and so does each change of sign.
fn signed_clocks(dividend: i64, divisor: i64) -> u32 {
    let Ok(quotient) = u16::try_from(dividend.abs() / divisor.abs()) else {
        return if dividend < 0 { 14 } else { 12 };
    };
    let minimum = match (dividend < 0, divisor < 0) {
        (false, false) => 116,
        (false, true) => 118,
        (true, true) => 120,
        (true, false) => 122,
    };
    minimum + 2 * (quotient | 1).count_zeros()
}
