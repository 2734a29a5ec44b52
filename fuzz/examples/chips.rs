//! The chips of a saved state: a machine that accepts them must be able to run.
//!
//! The first byte picks a machine. Then each four bytes pick one number or flag of its real state,
//! and a new value for that.

#![no_main]

use std::sync::{Arc, LazyLock};

use ciborium::Value;
use orangery::internals::{
    machine::{Action, Capture, DeckCommand, Drive, Goal, Machine, Stop},
    media::Medium,
    system::Model,
    systems::{
        amiga::{formats::disk, hardware::Amiga},
        spectrum::{
            formats::tape::Tape,
            hardware::{self, Spectrum},
        },
    },
    video::Frame,
};
use orangery_fuzz::accepted;

static ORIGINALS: LazyLock<[(Model, Capture<'static>, Frame); 3]> = LazyLock::new(|| {
    let original = |mut machine: Box<dyn Machine>, actions: &[Action]| {
        actions.iter().for_each(|action| machine.apply(action).unwrap());
        run_frame(&mut *machine);
        machine.run(Goal { cycle: Some(20_000), pc: None });
        (
            machine.profile().model.parse().unwrap(),
            machine.capture().into_owned(),
            machine.frame().clone(),
        )
    };
    let spectrum = |model| {
        let tape = Tape::parse(include_bytes!("../../tapes/demo.tap")[..].into()).unwrap();
        let insert = Action::Insert(Drive::Tape, Medium::Tape(Arc::new(tape)));
        let machine = Box::new(Spectrum::new(model, None).unwrap());
        original(machine, &[insert, Action::Deck(DeckCommand::Play)])
    };
    let disk = disk::Disk::from_sectors(vec![0; disk::DISK_BYTES]).unwrap();
    let insert = Action::Insert(Drive::Floppy(0), Medium::Floppy(Arc::new(disk)));
    [
        spectrum(hardware::Model::Spectrum48),
        spectrum(hardware::Model::Spectrum128),
        original(Box::new(Amiga::with_roms(Default::default())), &[insert]),
    ]
});

fn run_frame(machine: &mut dyn Machine) {
    while machine.run(Goal::default()) != Stop::FrameEnd {}
}

fn gather_leaves<'a>(value: &'a mut Value, leaves: &mut Vec<&'a mut Value>) {
    match value {
        // A long table would crowd out all else.
        Value::Array(items) => items.iter_mut().take(32).for_each(|it| gather_leaves(it, leaves)),
        Value::Map(fields) => fields.iter_mut().for_each(|(_, it)| gather_leaves(it, leaves)),
        Value::Integer(_) | Value::Bool(_) => leaves.push(value),
        _ => {}
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&which, changes)) = bytes.split_first() else { return };
    let (model, capture, picture) = &ORIGINALS[usize::from(which) % ORIGINALS.len()];
    let mut chips: Value = capture.decode_chips().unwrap();
    let mut leaves = Vec::new();
    gather_leaves(&mut chips, &mut leaves);
    for &[low, high, size, offset] in changes.as_chunks().0 {
        let index = usize::from(u16::from_le_bytes([low, high])) % leaves.len();
        // Faults lie near the ends of a type's range.
        let power = [0, 1 << 8, 1 << 15, 1 << 16, 1 << 24, 1 << 31, 1 << 32, 1 << 64];
        let number = power[usize::from(size % 8)] + i128::from(offset.cast_signed());
        *leaves[index] = match *leaves[index] {
            Value::Bool(flag) => Value::Bool(!flag),
            _ => Value::Integer(number.try_into().unwrap_or(u64::MAX.into())),
        };
    }
    let changed = Capture::new(&chips, &capture.ram, capture.media.clone());
    if let Some(mut machine) = accepted(model.restore(&changed, picture)) {
        run_frame(&mut *machine);
        run_frame(&mut *machine);
        _ = (machine.status(), machine.capture());
    }
});
