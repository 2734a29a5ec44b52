//! Telling a script which keys the program uses.

use anyhow::{Context, Result};

use super::notices::Reply;
use crate::{
    machine::Machine,
    steering::{Findings, Probe},
};

pub fn describe(machine: &dyn Machine) -> Result<Reply> {
    let refusal = || format!("the {}'s programs do not scan its keys", machine.profile().name);
    let Findings { keys, reads_joystick, suggestion, .. } =
        Probe::new(machine).with_context(refusal)?.finish();
    let keys: Vec<_> = keys.iter().map(ToString::to_string).collect();
    let mut lines = vec![
        format!("keys: {}", if keys.is_empty() { "none".into() } else { keys.join(" ") }),
        format!("joystick: {}", if reads_joystick { "yes" } else { "no" }),
    ];
    lines.extend(suggestion.iter().map(|(role, key)| format!("{}: {key}", role.name())));
    Ok(lines)
}
