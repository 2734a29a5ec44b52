//! What is in the tape deck and the drives, and what else came with the open file.

use super::{Context, Page, Purpose, Row, Section, files::browse_row, saves::when};
use crate::{
    command::{Command, DiskCommand, TapeCommand},
    machine::{DeckStatus, Drive, Export, SavedTape},
    media::{TapeFile, text},
    ui::{Intent, capitalised, settings::Hotkey},
};

/// No more of the saves on tape are listed.
const NEWEST_SAVES: usize = 50;

pub fn chooser(context: Context) -> Page {
    Page::new("Which program?", context.title(), choices(context).collect())
}

fn choices(context: Context) -> impl Iterator<Item = Row> {
    let emulator = context.emulator;
    emulator.choices().iter().enumerate().map(move |(index, name)| {
        let sign = if emulator.chosen() == Some(index) { "●" } else { "○" };
        let choose = Intent::Play(Command::Choose((index + 1).to_string()));
        match emulator.side(index) {
            Some(side) => Row::button(sign, capitalised(&side.name), choose)
                .detail(side.volume.as_deref().map(text::printable).unwrap_or_default()),
            None => Row::button(sign, name, choose),
        }
    })
}

pub fn page(context: Context) -> Page {
    let (machine, emulator) = (context.machine(), context.emulator);
    let mut page = Page::new(Section::Media.name(context).1, context.title(), Vec::new());
    page.rows.extend(emulator.next_medium().map(|next| {
        Row::button("⇄", next.action, Intent::Play(next.command))
            .key(context.keymap().label(Hotkey::Accept))
    }));
    if emulator.choices().len() > 1 {
        let is_set = (0..emulator.choices().len()).all(|part| emulator.side(part).is_some());
        page.rows.push(Row::heading(if is_set { "This game comes on" } else { "In this file" }));
        page.rows.extend(choices(context));
        page.rows.extend(emulator.chosen().map(|index| {
            let start = Intent::Play(Command::Start((index + 1).to_string()));
            Row::button("⟳", "Start afresh from the marked one", start)
        }));
    }
    let drives = machine.profile().drives;
    let is_full = |&drive: &Drive| machine.export(Export::Disk(drive)).is_some();
    // Of each kind of drive, one that is empty is enough.
    let is_shown = |drive: &&Drive| {
        let mut empty = drives.iter().filter(|other| is_alike(**other, **drive) && !is_full(other));
        is_full(drive) || empty.next() == Some(drive)
    };
    let (decks, disks): (Vec<_>, Vec<_>) =
        drives.iter().filter(is_shown).partition(|&&it| it == Drive::Tape);
    let disk_rows = |drives: &[&Drive]| -> Vec<Row> {
        drives.iter().flat_map(|&&drive| disk_rows(drive, context)).collect()
    };
    let (before, after) = disks.split_at(if machine.has_floppy() { disks.len() } else { 0 });
    page.rows.extend(disk_rows(before));
    if !decks.is_empty() {
        add_tapes(&mut page, context);
    }
    page.rows.extend(disk_rows(after));
    page
}

fn disk_rows(drive: Drive, context: Context) -> Vec<Row> {
    let run = |command| Intent::Run(Command::Disk(command));
    let disk = context.machine().export(Export::Disk(drive));
    let mut rows = vec![Row::heading(&drive_name(drive, context))];
    if disk.is_some() {
        let name = context.emulator.disk_name(drive);
        let state = if context.machine().ejected() == Some(drive) { " (ejected)" } else { "" };
        let eject = run(DiskCommand::Eject { drive });
        rows.push(Row::button("⏏", format!("{name}{state}"), eject).detail("Take it out"));
    }
    let flip = |_| Row::button("⟳", "Turn it over", run(DiskCommand::Flip { drive }));
    rows.extend(disk.as_ref().and_then(|disk| disk.turned_over()).map(flip));
    let label = if disk.is_some() { "Put in another disk" } else { "Put in a disk" };
    rows.push(browse_row("◉", label, Purpose::Disk(drive), context));
    let earlier = context.emulator.earlier_disks().into_iter().rev();
    rows.extend(earlier.filter(|copy| copy.drive == drive).map(|copy| {
        let restore = run(DiskCommand::Restore { copy: Some(copy.number) });
        Row::button("↺", "Bring an earlier copy back", restore)
            .detail(when(copy.set_aside))
            .about("It was set aside when an older save, or another Orangery, wrote to this disk.")
    }));
    rows
}

fn is_alike(one: Drive, other: Drive) -> bool {
    std::mem::discriminant(&one) == std::mem::discriminant(&other)
}

fn drive_name(drive: Drive, context: Context) -> String {
    let (kind, number) = match drive {
        Drive::Tape => return capitalised(&drive.to_string()),
        Drive::Floppy(number) => ("floppy drive", number),
        Drive::HardDisk(number) => ("hard disk", number),
    };
    let drives = context.machine().profile().drives.iter();
    let alike = drives.filter(|&&other| is_alike(other, drive));
    let ordinal = ["first", "second", "third", "fourth"].get(usize::from(number));
    match ordinal.filter(|_| alike.count() > 1) {
        Some(ordinal) => format!("{ordinal} {kind}"),
        None if number == 0 => kind.to_owned(),
        None => drive.to_string(),
    }
}

/// The page opens at the file that is under the head.
fn add_tapes(page: &mut Page, context: Context) {
    let machine = context.machine();
    let deck = machine.deck();
    let label = if deck.is_some() { "Put in another tape" } else { "Put in a tape" };
    page.rows.extend([Row::heading("Deck"), browse_row("✇", label, Purpose::Tape, context)]);
    if let Some(deck) = deck {
        page.rows.extend(deck_rows(deck));
        let files = deck.tape.files();
        let present = files.iter().position(|file| deck.block < file.blocks.end);
        page.rows.push(Row::heading("On this tape"));
        if !machine.has_floppy() {
            page.start = page.rows.len() + present.unwrap_or(files.len());
            page.subtitle = match present {
                Some(at) => format!("At part {} of {}", at + 1, files.len()),
                None => "All of it has been played".to_owned(),
            };
        }
        let numbered = files.iter().enumerate();
        page.rows.extend(numbered.map(|(at, file)| file_row(deck, file, at, present)));
        page.rows.extend(present.is_none().then(|| {
            Row::button("◀", "The end of the tape", run_deck(TapeCommand::Rewind)).detail("Rewind")
        }));
    }
    page.rows.extend(machine.saved_tape().map(saved_rows).unwrap_or_default());
}

fn run_deck(command: TapeCommand) -> Intent {
    Intent::Run(Command::Tape(command))
}

fn deck_rows(deck: DeckStatus) -> [Row; 3] {
    [
        if deck.playing {
            Row::button("■", "Stop", run_deck(TapeCommand::Stop))
        } else {
            Row::button("▶", "Play", Intent::Play(Command::Tape(TapeCommand::Play)))
                .about("The deck starts and stops by itself when a program wants the tape.")
        },
        Row::button("◀", "Rewind", run_deck(TapeCommand::Rewind)),
        Row::button("⏏", "Eject", run_deck(TapeCommand::Eject)),
    ]
}

fn file_row(deck: DeckStatus, file: &TapeFile, at: usize, present: Option<usize>) -> Row {
    let sign = match present {
        Some(present) if at == present => "▶",
        Some(present) if at > present => "·",
        _ => "✓",
    };
    let length: f64 = file.blocks.clone().map(|it| deck.tape.block_length(it).as_secs_f64()).sum();
    let seconds = length.ceil() as u64;
    let label = if file.name.is_empty() { format!("Part {}", at + 1) } else { file.name.clone() };
    Row::button(sign, label, run_deck(TapeCommand::Seek(file.blocks.start)))
        .detail(format!("{}   {}:{:02}", file.description(), seconds / 60, seconds % 60))
        .about("Winds the tape to here.")
}

fn saved_rows(saved: SavedTape) -> Vec<Row> {
    let mut rows = vec![Row::heading("Saved to tape, newest first")];
    let newest = saved.files.iter().enumerate().rev().take(NEWEST_SAVES);
    rows.extend(newest.map(|(at, file)| {
        let sign = if saved.cued == Some(file.blocks.start) { "●" } else { "○" };
        let label =
            if file.name.is_empty() { format!("Save {}", at + 1) } else { file.name.clone() };
        Row::button(sign, label, Intent::Play(Command::Tape(TapeCommand::Saved(Some(at)))))
            .detail(file.description())
            .about("A program finds its newest save by itself. Choose one to load that instead.")
    }));
    let copy = Intent::Capture(|file| Command::Tape(TapeCommand::Save(file)), "tap");
    rows.push(Row::button("✇", "Copy them to a tape file", copy));
    rows
}
