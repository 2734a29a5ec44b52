//! The machine's model and switches.

use super::{Context, Page, Place, Row, go};
use crate::{
    command::Command,
    machine::Switch,
    system::Model,
    systems,
    ui::{Intent, controls::Preference},
};

pub fn switches(context: Context) -> Page {
    let machine = context.machine();
    let mut rows = vec![go("", "Model", Place::Models).detail(machine.profile().name)];
    rows.extend(machine.switches().into_iter().map(switch_row));
    if context.emulator.path().is_none() {
        return Page::new("Machine", "These switches are kept for all games", rows);
    }
    if !context.preferences.switches.is_empty() {
        rows.push(Row::button("❐", "Use these switches for all games", Intent::ShareSwitches));
    }
    Page::new("Machine", "The model and the switches are kept with this game", rows)
}

fn switch_row(switch: Switch) -> Row {
    let Switch { name, about, positions, position, caption } = switch;
    let set = |position| Intent::Prefer(Preference::Switch { name, position });
    let row = match (positions, position) {
        (["on", "off"] | ["off", "on"], "on") => Row::toggle(caption.name, true, set("off")),
        (["on", "off"] | ["off", "on"], _) => Row::toggle(caption.name, false, set("on")),
        _ => {
            Row::choice(caption.name, (positions, position), set).detail(switch.position_caption())
        }
    };
    row.about(format!("{}.", about.replace(" (restarts)", ". Changing it restarts the machine")))
}

pub fn models(context: Context) -> Page {
    let (present, system) = (context.machine().profile().model, systems::of(context.machine()));
    let row = |model: Model| {
        let sign = if model.spelling() == present { "●" } else { "○" };
        Row::button(sign, model.name(), Intent::Play(Command::Model(model.spelling().into())))
    };
    let (own, others): (Vec<_>, Vec<_>) =
        systems::models().partition(|model| model.system.name() == system.name());
    let start = own.iter().position(|model| model.spelling() == present).unwrap_or(0);
    let mut rows: Vec<_> = own.into_iter().map(row).collect();
    rows.push(Row::heading("Other machines, with nothing in them"));
    rows.extend(others.into_iter().map(row));
    Page { start, ..Page::new("Model", "The game starts again on the one that you choose", rows) }
}
