//! One game's controls, set by pressing the keys.

use super::{Context, Page, Place, Row};
use crate::{
    input::Key,
    machine::Machine,
    steering::{Findings, Role, Steering},
    ui::{
        Intent, capitalised,
        controls::{Keystroke, Preference, Trigger, key_name},
        menu::page::Layout,
        settings::{Button, ButtonUse, HostKey, Hotkey},
    },
};

pub fn page(context: Context) -> Page {
    let (keymap, machine) = (context.keymap(), context.machine());
    let mut page = Page::new("Controls", "These are kept with this game", Vec::new());
    if let Some(findings) = context.findings {
        page.subtitle = what_it_reads(findings, machine);
    }
    let all = Question::Steering { role: Role::ALL[0], goes_on: true };
    page.rows.push(
        Row::button("⌨", "Press the game's five keys in turn…", all.ask())
            .about("The arrows, the fire key and a gamepad will then press those keys."),
    );
    page.rows.extend(machine.programs_scan_keys().then(|| suggestion_row(context)));
    page.rows.push(Row::heading("The arrows and the gamepad press"));
    page.rows.extend(Role::ALL.map(|role| {
        let own = match role {
            _ if !machine.has_key(Key::JoyFire) && keymap.mapping.steering.is_empty() => None,
            Role::Fire => keymap.label(Hotkey::Fire),
            _ => Some(key_name(HostKey::Shared(role.cursor_key()))),
        };
        let ask = Question::Steering { role, goes_on: false }.ask();
        let presses = caption(keymap.steered(role.joystick_key()), machine);
        Row::button("", capitalised(role.name()), ask).detail(presses).key(own)
    }));
    page.rows.push(Row::heading("Other keys and buttons"));
    page.rows.extend(keymap.mapping.triggers().map(|(trigger, keys)| {
        let remove = Intent::Prefer(Preference::Trigger(trigger, Vec::new()));
        Row::button("✕", trigger_name(trigger), remove)
            .detail(captions(keys, " + ", machine))
            .about("Choose it to give it back its usual use.")
    }));
    page.rows.push(Row::button("+", "Add one…", Question::Trigger.ask()));
    if *keymap.mapping != Default::default() {
        let usual = Intent::Prefer(Preference::UsualControls);
        page.rows.push(Row::button("⟳", "Go back to the usual controls", usual));
    }
    page
}

/// It is always there, so that the rows do not move when the findings come.
fn suggestion_row(context: Context) -> Row {
    match context.findings.map(|it| &it.suggestion) {
        None => Row::text("Looking for the keys that steer…"),
        Some(steering) if steering.is_empty() => {
            Row::text("No keys that steer were found just now.")
        }
        Some(steering) => {
            let take = Intent::Prefer(Preference::Steering(steering.clone()));
            Row::button("★", "Use the keys that were found", take)
                .detail(describe(steering, context.machine()))
        }
    }
}

fn what_it_reads(
    Findings { keys, reads_joystick, .. }: &Findings,
    machine: &dyn Machine,
) -> String {
    /// More than would fit on the line.
    const MANY: usize = 24;
    let keys = match keys.len() {
        0 => None,
        1..MANY => Some(captions(keys, " ", machine)),
        _ => Some("most of the keys".to_owned()),
    };
    match (keys, reads_joystick) {
        (None, false) => "It reads no keys just now. Come back during play".to_owned(),
        (None, true) => "Just now it reads the joystick".to_owned(),
        (Some(keys), false) => format!("Just now it reads {keys}"),
        (Some(keys), true) => format!("Just now it reads the joystick and {keys}"),
    }
}

/// `← O  → P  fire Space`.
pub fn describe(steering: &Steering, machine: &dyn Machine) -> String {
    let one = |(&role, &key): (&Role, &Key)| {
        let sign = ["←", "→", "↑", "↓", "fire"][role as usize];
        format!("{sign} {}", caption(key, machine))
    };
    steering.iter().map(one).collect::<Vec<_>>().join("   ")
}

fn captions(keys: &[Key], between: &str, machine: &dyn Machine) -> String {
    keys.iter().map(|&key| caption(key, machine)).collect::<Vec<_>>().join(between)
}

/// As it is printed on the machine's keyboard, but not all in capitals.
fn caption(key: Key, machine: &dyn Machine) -> String {
    let caps = machine.key_caps().concat();
    let label = caps.iter().find(|cap| cap.key == key && !cap.label.trim().is_empty());
    match (Role::of_joystick(key), label) {
        (Some(role), _) => format!("Joystick {}", role.name()),
        (None, Some(cap)) => {
            let words = cap.label.split(' ').map(|word| capitalised(&word.to_lowercase()));
            words.collect::<Vec<_>>().join(" ")
        }
        (None, None) => key_name(HostKey::Shared(key)),
    }
}

fn trigger_name(trigger: Trigger) -> String {
    match trigger {
        Trigger::Key(key) => key_name(key),
        Trigger::Button(button) => button.caption().to_owned(),
    }
}

/// A page that waits for a key to be pressed.
#[derive(Clone, Copy, Debug)]
pub enum Question {
    /// Which key of the machine's has this role, and perhaps each later one.
    Steering { role: Role, goes_on: bool },
    /// Which of the player's keys or buttons is to be given a use.
    Trigger,
    /// Which key of the machine's that is to press.
    Use(Trigger),
}

impl Question {
    fn ask(self) -> Intent {
        Intent::Go(Place::Question(self))
    }

    /// The machine's keys are listed too, for a mouse or a gamepad to choose from.
    pub fn page(self, context: Context) -> Page {
        let title = match self {
            Self::Steering { role, .. } => format!("Press the game's key for {}", role.name()),
            Self::Use(trigger) => format!("What should {} press?", trigger_name(trigger)),
            Self::Trigger => {
                let subtitle = "On your own keyboard or gamepad. Esc goes back";
                return Page::new("Press a key or a button", subtitle, Vec::new());
            }
        };
        let machine = context.machine();
        let read = context.findings.map(|it| it.keys.clone()).unwrap_or_default();
        let mut keys: Vec<_> = machine.key_caps().concat().iter().map(|cap| cap.key).collect();
        keys.extend(Role::ALL.map(Role::joystick_key));
        keys.extend([Key::MouseLeft, Key::MouseRight]);
        keys.retain(|&key| machine.has_key(key));
        keys.sort_by_key(|key| !read.contains(key));
        let row = |key| {
            let sign = if read.contains(&key) { "●" } else { " " };
            Row::button(sign, caption(key, machine), self.answered(vec![key]))
        };
        let (mut rows, mut subtitle) = (Vec::new(), "Or choose it below.".to_owned());
        if matches!(self, Self::Steering { .. }) {
            rows.push(Row::button(" ", "None", self.answered(Vec::new())));
            subtitle += " Press F1 for no key.";
        }
        if !read.is_empty() {
            subtitle += " The game reads those with a dot.";
        }
        rows.extend(keys.into_iter().map(row));
        Page { layout: Layout::Table, ..Page::new(title, subtitle, rows) }
    }

    /// What a key means on this page, which takes all but Esc.
    pub fn hear_key(self, stroke: Keystroke, context: Context) -> Option<Intent> {
        let keymap = context.keymap();
        match self {
            Self::Trigger => {
                let is_needed =
                    matches!(keymap.hotkey(stroke, false, true), Some(Hotkey::Host | Hotkey::Menu));
                let name = stroke.names().find(|name| !matches!(name, HostKey::Extra(_)));
                name.filter(|_| !is_needed).map(|name| Self::Use(Trigger::Key(name)).ask())
            }
            Self::Steering { .. } if stroke.place == HostKey::Shared(Key::F(1)) => {
                Some(self.answered(Vec::new()))
            }
            _ => {
                let keys = keymap.meant_by(stroke);
                (!keys.is_empty()).then(|| self.answered(keys))
            }
        }
    }

    /// The button that opens the menu keeps that use.
    pub fn hear_button(self, button: Button, context: Context) -> Option<Intent> {
        let usual = context.settings.get().gamepad.get(&button);
        (matches!(self, Self::Trigger) && usual != Some(&ButtonUse::Hotkey(Hotkey::Menu)))
            .then(|| Self::Use(Trigger::Button(button)).ask())
    }

    fn answered(self, keys: Vec<Key>) -> Intent {
        match self {
            Self::Steering { role, goes_on } => {
                let next = Role::ALL.get(role as usize + 1).filter(|_| goes_on);
                let next = next.map(|&role| Place::Question(Self::Steering { role, goes_on }));
                Intent::Answer(Preference::Steer(role, keys.first().copied()), next)
            }
            Self::Use(trigger) => Intent::Answer(Preference::Trigger(trigger, keys), None),
            Self::Trigger => self.ask(),
        }
    }
}
