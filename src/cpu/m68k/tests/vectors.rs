//! The SingleStepTests vectors: state, clocks and every bus cycle of one instruction each.
//!
//! Their makers do not vouch for the groups TAS and TRAPV. Those are run all the same.

use std::{collections::BTreeMap, fs, io::Read, path::Path};

use serde::Deserialize;
use serde_json::Value;

use super::{Cycle, Recorder, Transfer};
use crate::cpu::m68k::{Activity, M68000, Queue};

const GROUPS: usize = 127;

#[derive(Deserialize)]
struct Case {
    name: String,
    initial: State,
    #[serde(rename = "final")]
    expected: State,
    transactions: Vec<Vec<Value>>,
    length: u32,
}

#[derive(Deserialize)]
struct State {
    sr: u16,
    pc: u32,
    prefetch: [u16; 2],
    ram: Vec<(u32, u8)>,
    #[serde(flatten)]
    registers: BTreeMap<String, u32>,
}

impl State {
    fn processor(&self) -> M68000 {
        let [opcode, next] = self.prefetch;
        let queue = Queue { opcode, next, address: self.pc.wrapping_sub(2) };
        let mut cpu = M68000 { queue, ..M68000::default() };
        cpu.set_sr(self.sr);
        for (name, &value) in &self.registers {
            assert!(cpu.set_register(&name.to_uppercase(), value, |_| 0));
        }
        cpu
    }
}

/// A cycle that faults never reaches the bus, so it counts as idle time.
fn cycle(transaction: &[Value]) -> Cycle {
    let number = |index: usize| transaction[index].as_u64().unwrap() as u32;
    let transfer = || {
        let (address, bytes, value) = match (number(6), number(7)) {
            (1, 1) => (number(3), 2, number(5)),
            (1, _) => (number(3), 1, number(5) >> 8),
            _ => (number(3) + 1, 1, number(5) & 0xFF),
        };
        Transfer { code: number(2) as u8, address, bytes, value: value as u16 }
    };
    match transaction[0].as_str().unwrap() {
        "r" => Cycle::Read(transfer()),
        "w" => Cycle::Write(transfer()),
        "n" | "re" | "we" => Cycle::Idle(number(1)),
        other => panic!("unknown transaction {other}"),
    }
}

/// The cycles that the vectors can show, with neighbouring idle times merged.
fn visible(cycles: impl Iterator<Item = Cycle>) -> Vec<Cycle> {
    let mut recorder = Recorder::default();
    cycles.filter(|&cycle| cycle != Cycle::ResetDevices).for_each(|cycle| recorder.record(cycle));
    recorder.cycles
}

fn same<T: PartialEq + std::fmt::Debug>(what: &str, ours: T, theirs: T) -> Result<(), String> {
    if ours == theirs { Ok(()) } else { Err(format!("{what} {ours:x?}, not {theirs:x?}")) }
}

fn run(case: &Case) -> Result<(), String> {
    let mut cpu = case.initial.processor();
    let mut bus =
        Recorder { memory: case.initial.ram.iter().copied().collect(), ..Recorder::default() };
    cpu.step(&mut bus);

    let cycles = visible(case.transactions.iter().map(|transaction| cycle(transaction)));
    for (index, (ours, theirs)) in
        visible(bus.cycles.iter().copied()).iter().zip(&cycles).enumerate()
    {
        same(&format!("cycle {index}"), ours, theirs)?;
    }
    same("clocks", bus.clock, case.length)?;
    let mut expected = case.expected.processor();
    if cpu.activity == Activity::Stopped {
        // After STOP the vectors give the next instruction's own address.
        expected.queue.address = expected.queue.address.wrapping_add(4);
    }
    same("queue", cpu.queue, expected.queue)?;
    cpu.registers().zip(expected.registers()).try_for_each(|(a, b)| same("register", a, b))?;
    case.expected
        .ram
        .iter()
        .try_for_each(|&(address, byte)| same("memory", bus.byte(address), byte))
}

fn read_group(path: &Path) -> Vec<Case> {
    let mut json = String::new();
    flate2::read::GzDecoder::new(fs::File::open(path).unwrap()).read_to_string(&mut json).unwrap();
    serde_json::from_str(&json).unwrap()
}

#[test]
#[ignore = "needs ORANGERY_VECTORS"]
fn every_group_passes_in_state_clocks_and_bus_cycles() {
    let folder =
        Path::new(&std::env::var_os("ORANGERY_VECTORS").expect("ORANGERY_VECTORS")).join("m68000");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let groups: Vec<_> = paths.filter(|path| path.extension() == Some("gz".as_ref())).collect();
    assert_eq!(groups.len(), GROUPS);

    let (mut total, mut failed) = (0, 0);
    for path in groups {
        let cases = read_group(&path);
        let failures: Vec<_> = cases
            .iter()
            .filter_map(|case| Some(format!("{}: {}", case.name, run(case).err()?)))
            .collect();
        failures.iter().take(4).for_each(|failure| eprintln!("{failure}"));
        total += cases.len();
        failed += failures.len();
    }
    assert_eq!((total, failed), (25_400, 0));
}
