//! The player's settings, and the list of keys.

use super::{Context, Page, Row};
use crate::{
    input::Key,
    store,
    ui::{
        Intent,
        menu::page::{Control, Layout},
        settings::{Arrows, Change, Hotkey, Letters, Look, Scaling},
    },
};

const ALT_ENTER: &str = "Alt + Enter";
const AUTO: &str = "As the program needs";

pub fn page(context: Context) -> Page {
    let settings = context.settings.get();
    let (volume, times) = (settings.volume.0, settings.fast_forward.0);
    let to = |volume: u8| Intent::Change(Change::Volume(volume.min(100)));
    let (less, more) = (to(volume.saturating_sub(10)), to(volume + 10));
    let bar = Some(f32::from(volume) / 100.0);
    let scalings = [(Scaling::Whole, "Whole pixels"), (Scaling::Fill, "Fill the window")];
    let looks = [(Look::Plain, "Plain"), (Look::Television, "Television")];
    let arrows =
        [(Arrows::Auto, AUTO), (Arrows::Joystick, "Joystick"), (Arrows::Cursor, "Cursor keys")];
    let letters = [
        (Letters::Auto, AUTO),
        (Letters::Label, "Type what they say"),
        (Letters::Place, "Go by their places"),
    ];
    let offer = settings.offer_resume;
    let rows = vec![
        Row::heading("Sound"),
        Row::new("Volume", Control::Stepper { less, more, enter: None, bar })
            .detail(format!("{volume}%")),
        Row::toggle("Mute", context.muted, Intent::Hotkey(Hotkey::Mute))
            .key(context.keymap().label(Hotkey::Mute)),
        Row::heading("Picture"),
        Row::toggle("Full screen", context.full_screen, Intent::Hotkey(Hotkey::FullScreen))
            .key(Some(ALT_ENTER.into())),
        choice("Scaling", &scalings, settings.scaling, Change::Scaling),
        choice("Look", &looks, settings.look, Change::Look),
        Row::toggle("Blend frames", settings.blend, Intent::Change(Change::Blend(!settings.blend)))
            .about("Steadies a program that flickers on purpose, to show more colours or sprites."),
        Row::heading("Play"),
        choice("Arrow keys", &arrows, settings.arrows, Change::Arrows),
        choice("Letter keys", &letters, settings.letters, Change::Letters),
        Row::choice("Fast-forward", (&[2, 3, 5, 10, 25, 100], times), |it| {
            Intent::Change(Change::FastForward(it))
        })
        .detail(format!("{times} times")),
        Row::toggle(
            "Offer to carry on from last time",
            offer,
            Intent::Change(Change::OfferResume(!offer)),
        ),
    ];
    let subtitle = match context.settings.path() {
        Some(path) => format!("Keys and more are in {}", store::name(path)),
        None => "These last until the window closes".to_owned(),
    };
    Page::new("Settings", subtitle, rows)
}

/// A row that steps through a setting's values, each given with its caption.
fn choice<T: Copy + PartialEq>(
    label: &str,
    captions: &[(T, &str)],
    present: T,
    change: fn(T) -> Change,
) -> Row {
    let values: Vec<T> = captions.iter().map(|&(value, _)| value).collect();
    let caption = captions.iter().find(|(value, _)| *value == present).map_or("", |it| it.1);
    Row::choice(label, (&values, present), |it| Intent::Change(change(it))).detail(caption)
}

/// They are shown two to a line.
const HELP: &[(Hotkey, &str)] = &[
    (Hotkey::Menu, "Menu"),
    (Hotkey::Help, "This page"),
    (Hotkey::Open, "Library"),
    (Hotkey::Keyboard, "Keyboard"),
    (Hotkey::QuickSave, "Quick save"),
    (Hotkey::QuickLoad, "Quick load"),
    (Hotkey::Rewind, "Rewind (hold)"),
    (Hotkey::FastForward, "Fast-forward (hold)"),
    (Hotkey::Pause, "Pause"),
    (Hotkey::FrameAdvance, "Advance one frame"),
    (Hotkey::InfiniteLives, "Infinite lives"),
    (Hotkey::UndoDeath, "Undo a death"),
    (Hotkey::TrainingAids, "Training aids"),
    (Hotkey::SlowMotion, "Slow motion"),
    (Hotkey::Map, "Map of the rooms"),
    (Hotkey::Edit, "Edit the room"),
    (Hotkey::FullScreen, "Full screen"),
    (Hotkey::Controls, "This game's controls"),
    (Hotkey::Mute, "Mute"),
    (Hotkey::Screenshot, "Screenshot"),
    (Hotkey::Undo, "Undo a load or save"),
    (Hotkey::Reset, "Reset"),
    (Hotkey::Paste, "Paste into BASIC"),
    (Hotkey::Accept, "Take an offer"),
    (Hotkey::Fire, "Joystick's fire"),
    (Hotkey::Quit, "Quit"),
];

pub fn help(context: Context) -> Page {
    let keymap = context.keymap();
    let row = |&(hotkey, label)| match hotkey {
        Hotkey::FullScreen => Row::text(label).key(Some(ALT_ENTER.into())),
        _ => Row::text(label).key(keymap.label(hotkey)),
    };
    let subtitle = if keymap.arrows_are_joystick() {
        "The arrows are the joystick. All other keys are the machine's"
    } else {
        "All other keys are the machine's, and type what they say"
    };
    let is_willy_game = context.emulator.game().is_some();
    let has_use = |hotkey| match hotkey {
        Hotkey::Quit => !super::game::IN_BROWSER,
        Hotkey::Map | Hotkey::Edit | Hotkey::UndoDeath | Hotkey::TrainingAids => is_willy_game,
        Hotkey::Paste => context.has_tape_deck(),
        Hotkey::Fire => context.machine().has_key(Key::JoyFire) || keymap.arrows_are_joystick(),
        _ => true,
    };
    let keys = HELP.iter().filter(|&&(hotkey, _)| has_use(hotkey));
    Page { layout: Layout::Table, ..Page::new("Keys", subtitle, keys.map(row).collect()) }
}
