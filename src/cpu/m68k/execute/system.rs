//! The status register, privileged instructions and traps.

use crate::cpu::m68k::{
    Activity, Bus, M68000, Outcome, Vector,
    instruction::{Instruction, Operand, Operation},
    size::Word,
    status::{Flags, OVERFLOW},
};

/// Unlike its successors, the 68000 allows this in user mode.
pub fn move_from_sr<B: Bus>(cpu: &mut M68000, bus: &mut B, i: &Instruction) -> Outcome {
    cpu.modify::<Word, B>(bus, i.destination, 2, |cpu, _| cpu.sr().into())
}

pub fn change_status<B: Bus>(cpu: &mut M68000, bus: &mut B, i: &Instruction) -> Outcome {
    let is_whole = i.destination == Operand::Sr;
    if is_whole {
        cpu.require_supervisor(bus)?;
    }
    let source = cpu.value::<Word, B>(bus, i.source)? as u16;
    let (status, clocks) = match i.operation {
        Operation::AndStatus => (cpu.sr() & source, 8),
        Operation::OrStatus => (cpu.sr() | source, 8),
        Operation::EorStatus => (cpu.sr() ^ source, 8),
        _ => (source, 4),
    };
    if is_whole {
        cpu.set_sr(status);
    } else {
        cpu.flags = Flags::from_bits(status);
    }
    bus.idle(clocks);
    // The queue is read afresh, since the function code may have changed.
    cpu.jump(bus, cpu.pc_plus(0), cpu.pc_plus(0))
}

pub fn move_usp<B: Bus>(cpu: &mut M68000, bus: &mut B, i: &Instruction) -> Outcome {
    cpu.require_supervisor(bus)?;
    if i.source == Operand::Usp {
        cpu[i.destination.register()] = cpu.other_stack_pointer;
    } else {
        cpu.other_stack_pointer = cpu[i.source.register()];
    }
    cpu.prefetch(bus);
    Ok(())
}

pub fn stop<B: Bus>(cpu: &mut M68000, bus: &mut B, _: &Instruction) -> Outcome {
    cpu.require_supervisor(bus)?;
    cpu.set_sr(cpu.queue.next);
    // Nothing is fetched: the exception that ends the wait refills the queue.
    cpu.queue.address = cpu.pc_plus(4);
    cpu.activity = Activity::Stopped;
    cpu.sample_interrupts(bus);
    bus.idle(4);
    Ok(())
}

pub fn reset<B: Bus>(cpu: &mut M68000, bus: &mut B, _: &Instruction) -> Outcome {
    cpu.require_supervisor(bus)?;
    bus.idle(4);
    bus.reset_devices();
    bus.idle(124);
    cpu.prefetch(bus);
    Ok(())
}

pub fn check_bounds<B: Bus>(cpu: &mut M68000, bus: &mut B, i: &Instruction) -> Outcome {
    let bound = cpu.value::<Word, B>(bus, i.source)? as i16;
    let value = cpu[i.destination.register()] as i16;
    cpu.flags.test::<Word>(value as u32);
    if (0..=bound).contains(&value) {
        bus.idle(6);
        cpu.prefetch(bus);
        return Ok(());
    }
    // The upper bound is tried first, and an overflow in that comparison traps as early.
    let (room, overflow) = bound.overflowing_sub(value);
    bus.idle(if room < 0 || overflow { 8 } else { 10 });
    cpu.take_exception(bus, Vector::CHK, cpu.pc_plus(0));
    Ok(())
}

pub fn trap<B: Bus>(cpu: &mut M68000, bus: &mut B, i: &Instruction) -> Outcome {
    bus.idle(4);
    cpu.take_exception(bus, Vector::trap(i.source.number() as u8), cpu.pc_plus(0));
    Ok(())
}

pub fn trap_on_overflow<B: Bus>(cpu: &mut M68000, bus: &mut B, _: &Instruction) -> Outcome {
    if cpu.flags.nzvc & OVERFLOW == 0 {
        cpu.prefetch(bus);
    } else {
        let sr = cpu.enter_supervisor();
        cpu.prefetch(bus);
        cpu.stack_and_enter(bus, Vector::TRAPV, sr, cpu.instruction_address());
    }
    Ok(())
}

pub fn unassigned<B: Bus>(cpu: &mut M68000, bus: &mut B, _: &Instruction) -> Outcome {
    let vector = match cpu.queue.opcode >> 12 {
        0xA => Vector::LINE_A,
        0xF => Vector::LINE_F,
        _ => Vector::ILLEGAL_INSTRUCTION,
    };
    Err(cpu.refuse(bus, vector))
}
