//! The machine's model and switches.

use super::{Context, Page, Place, Row, go};
use crate::{
    command::Command,
    machine::Switch,
    system::Model,
    systems,
    ui::{Intent, capitalised, settings::Change},
};

pub fn switches(context: Context) -> Page {
    let machine = context.machine();
    let mut rows = vec![go("", "Model", Place::Models).detail(machine.profile().name)];
    rows.extend(machine.switches().into_iter().map(switch_row));
    Page::new("Machine", "Switches are kept for next time", rows)
}

fn switch_row(Switch { name, about, positions, position }: Switch) -> Row {
    let label = capitalised(&name.replace("-ram", " RAM").replace('-', " "));
    let set = |position| Intent::Change(Change::Switch { name, position });
    let row = match (positions, position) {
        (["on", "off"] | ["off", "on"], "on") => Row::toggle(label, true, set("off")),
        (["on", "off"] | ["off", "on"], _) => Row::toggle(label, false, set("on")),
        _ => Row::choice(label, (positions, position), set).detail(position_name(position)),
    };
    row.about(capitalised(about))
}

/// `512K`, `Kempston`.
fn position_name(position: &str) -> String {
    let is_size = position.starts_with(|first: char| first.is_ascii_digit());
    if is_size { position.to_uppercase() } else { capitalised(position) }
}

pub fn models(context: Context) -> Page {
    let present = context.machine().profile().model;
    let row = |model: Model| {
        let sign = if model.spelling() == present { "●" } else { "○" };
        Row::button(sign, model.name(), Intent::Play(Command::Model(model.spelling().into())))
    };
    let start = systems::models().position(|model| model.spelling() == present).unwrap_or(0);
    let rows = systems::models().map(row).collect();
    Page { start, ..Page::new("Model", "Starts the same file again", rows) }
}
