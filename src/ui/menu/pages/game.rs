//! The first page, and the things that can be kept from a game.

use super::{Context, Page, Place, Row, go};
use crate::{
    command::{Command, TapeCommand},
    machine::Export,
    media::Medium,
    store, systems,
    ui::{Intent, settings::Hotkey},
};

/// A web page cannot quit, and has downloads in place of a folder.
pub const IN_BROWSER: bool = cfg!(target_family = "wasm");

pub fn page(context: Context) -> Page {
    let emulator = context.emulator;
    let mut rows = vec![
        Row::button("▶", "Carry on", Intent::Close),
        context.hotkey_row("⬇", "Quick save", Hotkey::QuickSave),
        context.hotkey_row("⬆", "Quick load", Hotkey::QuickLoad),
    ];
    if let Some(action) = emulator.undoable() {
        rows.push(context.hotkey_row("↺", &format!("Undo the last {action}"), Hotkey::Undo));
    }
    rows.extend([
        context.hotkey_row("⌨", "Keyboard", Hotkey::Keyboard),
        context.hotkey_row("▣", "Screenshot", Hotkey::Screenshot),
        go("●", "Record or export", Place::Captures),
    ]);
    if emulator.is_recording() {
        rows.push(Row::button("■", "Stop recording", Intent::Run(Command::StopRecording(None))));
    }
    rows.push(context.hotkey_row("⟳", "Reset the machine", Hotkey::Reset));
    if !IN_BROWSER {
        let quit = context.hotkey_row("✕", "Quit", Hotkey::Quit);
        rows.push(quit.about("Your place is kept for next time."));
    }
    let subtitle = if emulator.is_disqualified() {
        "A POKE or the practice menu has been used in this game"
    } else {
        "Paused while the menu is open"
    };
    Page::new(context.title(), subtitle, rows)
}

pub fn captures(context: Context) -> Page {
    let row = |sign, label: &str, command, extension: &'static str| {
        Row::button(sign, label, Intent::Capture(command, extension))
            .detail(format!(".{extension}"))
    };
    let machine = context.machine();
    let system = systems::of(machine);
    let mut rows = vec![
        Row::heading("Record"),
        row("●", "Moving picture", Command::Record, "gif"),
        row("♪", "Sound", Command::Record, "wav"),
    ];
    if let Some(format) = system.input_format() {
        let about = "A replay that other emulators can play. Rewinding cuts a mistake out of it.";
        rows.push(row("▶", "Walkthrough", Command::Record, format.extension).about(about));
    }
    if let Some(writer) = system.tape_writer() {
        let record = |file| Command::Tape(TapeCommand::Record(file));
        rows.push(row("✇", "What the program saves to tape", record, writer.extensions[0]));
    }
    rows.push(Row::heading("Export"));
    rows.push(row("⬇", "Everything, for Orangery", Command::Save, "state"));
    if let Some(Medium::Snapshot(snapshot)) = machine.export(Export::Snapshot) {
        let formats = snapshot.extensions().iter().rev();
        rows.extend(formats.enumerate().map(|(index, format)| {
            let about = match index {
                0 => "For other emulators. Of these formats it keeps the most.",
                _ => "For other emulators, old ones too. It keeps less of the machine.",
            };
            let label = format!("{} snapshot", format.to_uppercase());
            row("⬇", &label, Command::Save, format).about(about)
        }));
    }
    let folder = store::name(&context.places.captures);
    let place = if IN_BROWSER { "your downloads" } else { &folder };
    Page::new("Record or export", format!("Into {place}"), rows)
}
