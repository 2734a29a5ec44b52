//! What is in the tape deck and the drives, and what else the open file holds.

use super::{Context, Page, Purpose, Row, Section, files::browse_row, saves::when};
use crate::{
    command::{Command, DiskCommand, TapeCommand},
    machine::{DeckStatus, Drive, Export},
    ui::{Intent, capitalised},
};

pub fn chooser(context: Context) -> Page {
    Page::new("Which program?", context.emulator.title(), choices(context).collect())
}

fn choices(context: Context) -> impl Iterator<Item = Row> {
    let chosen = context.emulator.chosen();
    context.emulator.choices().iter().enumerate().map(move |(index, name)| {
        let sign = if chosen == Some(index) { "●" } else { "○" };
        Row::button(sign, name, Intent::Play(Command::Choose((index + 1).to_string())))
    })
}

pub fn page(context: Context) -> Page {
    let machine = context.machine();
    let mut page = Page::new(Section::Media.name(context).1, context.emulator.title(), Vec::new());
    if context.emulator.choices().len() > 1 {
        page.rows.push(Row::heading("In this file"));
        page.rows.extend(choices(context));
        page.rows.extend(context.emulator.chosen().map(|index| {
            let start = Intent::Play(Command::Start((index + 1).to_string()));
            Row::button("⟳", "Start afresh from the marked one", start)
        }));
    }
    for &drive in machine.profile().drives {
        if drive == Drive::Tape {
            page.rows.push(Row::heading("Deck"));
            page.rows.push(browse_row("✇", "Insert a tape", Purpose::Tape, context));
            page.rows.extend(machine.deck().map(deck_rows).unwrap_or_default());
        } else {
            page.rows.extend(disk_rows(drive, context));
        }
    }
    page
}

fn disk_rows(drive: Drive, context: Context) -> Vec<Row> {
    let run = |command| Intent::Run(Command::Disk(command));
    let disk = context.machine().export(Export::Disk(drive));
    let is_full = disk.is_some();
    let insert = browse_row("◉", "Insert a disk", Purpose::Disk(drive), context);
    let mut rows = vec![
        Row::heading(&capitalised(&drive.to_string())),
        insert.detail(if is_full { "In place of the one there" } else { "Empty" }),
    ];
    rows.extend(is_full.then(|| Row::button("⏏", "Eject", run(DiskCommand::Eject { drive }))));
    let flip = |_| Row::button("⟳", "Turn it over", run(DiskCommand::Flip { drive }));
    rows.extend(disk.and_then(|disk| disk.turned_over()).map(flip));
    let earlier = context.emulator.earlier_disks().into_iter().rev();
    rows.extend(earlier.filter(|copy| copy.drive == drive).map(|copy| {
        let restore = run(DiskCommand::Restore { copy: Some(copy.number) });
        Row::button("↺", "Bring an earlier copy back", restore)
            .detail(when(copy.set_aside))
            .about("It was set aside when an older save, or another Orangery, wrote to this disk.")
    }));
    rows
}

fn deck_rows(deck: DeckStatus) -> Vec<Row> {
    let run = |command| Intent::Run(Command::Tape(command));
    let blocks = deck.tape.block_count();
    let mut rows = vec![
        if deck.playing {
            Row::button("■", "Stop", run(TapeCommand::Stop))
        } else {
            Row::button("▶", "Play", Intent::Play(Command::Tape(TapeCommand::Play)))
                .about("The deck starts and stops by itself when a program wants the tape.")
        },
        Row::button("◀", "Rewind", run(TapeCommand::Rewind)),
        Row::button("⏏", "Eject", run(TapeCommand::Eject)),
        Row::heading(if deck.block < blocks { "Blocks" } else { "Blocks, all played" }),
    ];
    rows.extend((0..blocks).map(|index| {
        let sign = match index.cmp(&deck.block) {
            std::cmp::Ordering::Less => "✓",
            std::cmp::Ordering::Equal => "▶",
            std::cmp::Ordering::Greater => "·",
        };
        let seconds = deck.tape.block_length(index).as_secs_f64().ceil() as u64;
        let block = deck.tape.block_name(index);
        Row::button(sign, format!("{}   {block}", index + 1), run(TapeCommand::Seek(index)))
            .detail(format!("{}:{:02}", seconds / 60, seconds % 60))
    }));
    rows
}
