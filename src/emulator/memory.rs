//! Reading and writing the machine's memory, and listing its switches.

use anyhow::Result;

use super::{notices::Reply, runner::Runner};
use crate::{
    command::Location,
    machine::{Action, Address, Machine, Switch},
};

pub fn locate(runner: &Runner, location: &Location) -> Result<Address> {
    Ok(location.resolve(runner.view())?)
}

pub fn read(runner: &Runner, start: &Location, count: u32) -> Result<Vec<u8>> {
    let start = locate(runner, start)?;
    runner.play.read_byte(start.plus(count.saturating_sub(1)))?;
    (0..count).map(|index| runner.play.read_byte(start.plus(index))).collect()
}

pub fn poke(runner: &mut Runner, start: &Location, bytes: &[u8]) -> Result<()> {
    read(runner, start, bytes.len() as u32)?;
    let start = locate(runner, start)?;
    for (index, &byte) in (0..).zip(bytes) {
        runner.play.apply(Action::Poke(start.plus(index), byte))?;
        runner.play.disqualify();
    }
    Ok(())
}

pub fn decimal(bytes: &[u8]) -> String {
    bytes.iter().map(u8::to_string).collect::<Vec<_>>().join(" ")
}

pub fn list_switches(machine: &dyn Machine) -> Reply {
    let line = |Switch { name, about, positions, position, .. }| {
        format!("{name}={position} ({}): {about}", positions.join("|"))
    };
    machine.switches().into_iter().map(line).collect()
}
