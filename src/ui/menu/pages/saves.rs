//! The slots, and the offer to carry on from last time.

use std::rc::Rc;

use jiff::{Timestamp, tz::TimeZone};

use super::{Context, Page, Row};
use crate::{
    command::{Command, Slot, SlotCommand},
    library::with_monitor_shape,
    ui::{
        Intent,
        menu::page::{Control, Layout},
    },
};

pub fn slots(context: Context) -> Page {
    let mut rows: Vec<Row> = Slot::all().map(|slot| card(slot, context)).collect();
    if let Some(action) = context.emulator.undoable() {
        rows.push(Row::button("↺", format!("Undo the {action}"), Intent::Run(Command::Undo)));
    }
    let subtitle = if rows.iter().any(|row| row.detail.starts_with('⚑')) {
        "A mistake here can be undone.  ⚑ marks a POKE or the practice menu"
    } else {
        "A mistaken load, save or deletion can be undone"
    };
    Page { layout: Layout::Cards, ..Page::new("Saves", subtitle, rows) }
}

fn card(slot: Slot, context: Context) -> Row {
    let kept = context.emulator.slot(slot);
    let load = kept.as_ref().map(|_| load(slot));
    let save = (slot != Slot::Exit).then_some(Intent::Run(Command::Slot(SlotCommand::Save(slot))));
    let label = match slot {
        Slot::Numbered(number) => number.to_string(),
        Slot::Quick => "Quick".to_owned(),
        Slot::Exit => "On exit".to_owned(),
    };
    let sign = if save.is_some() { "+" } else { "" };
    let delete = Intent::Run(Command::Slot(SlotCommand::Delete(slot)));
    let removal = kept.as_ref().map(|_| delete);
    let row = Row { sign, removal, ..Row::new(label, Control::Slot { load, save }) };
    let Some(kept) = kept else { return row.detail("Empty") };
    let Ok(kept) = kept else { return row.detail("Unreadable") };
    let row = Row { picture: Some(Rc::new(with_monitor_shape(kept.thumbnail))), ..row };
    let when = when(kept.saved);
    row.detail(if kept.disqualified { format!("⚑ {when}") } else { when })
}

fn load(slot: Slot) -> Intent {
    Intent::Play(Command::Slot(SlotCommand::Load(slot)))
}

pub fn resume(context: Context) -> Page {
    let kept = context.emulator.slot(Slot::Exit).and_then(Result::ok);
    let left = kept.as_ref().map(|it| when(it.saved));
    let rows = vec![
        Row::button("▶", "Carry on where you left off", load(Slot::Exit))
            .detail(left.unwrap_or_default()),
        Row::button("⟳", "Start afresh", Intent::Close),
    ];
    let picture = kept.map(|it| Rc::new(with_monitor_shape(it.thumbnail)));
    Page { picture, ..Page::new("Welcome back", context.title(), rows) }
}

/// A time, with as much of its date as differs from today's.
pub fn when(time: Timestamp) -> String {
    let [time, now] = [time, Timestamp::now()].map(|it| it.to_zoned_datetime(TimeZone::system()));
    let format = match (time.year() == now.year(), time.date() == now.date()) {
        (_, true) => "%H:%M:%S",
        (true, _) => "%-d %b %H:%M",
        _ => "%-d %b %Y",
    };
    time.strftime(format).to_string()
}
