//! Following each game's own switches and controls, and offering keys for arrows that do nothing.

use super::Player;
use crate::{
    input::Key,
    machine::{Action, Switch},
    steering::{Findings, Probe, Role, Steering},
    ui::{Intent, controls::Preference, menu::Section, settings::Change},
};

/// Ticks between two looks at a game whose arrows are being pressed in vain.
const REST_TICKS: u32 = 50;
/// For how long keys that were found are offered.
const OFFER_TICKS: u32 = 600;

/// The search for a game's own keys, which starts when the player presses an arrow.
#[derive(Default)]
pub(super) enum KeySearch {
    #[default]
    Ready,
    Probing(Box<Probe>),
    /// No keys were found, and no new search starts for this many ticks.
    Resting(u32),
    Offering(Steering, u32),
    /// The joystick works, or the offer has been made.
    Done,
}

impl KeySearch {
    fn after(findings: Findings) -> Self {
        match findings {
            Findings { reads_joystick: true, .. } => Self::Done,
            Findings { is_sure: true, suggestion, .. } => Self::Offering(suggestion, OFFER_TICKS),
            _ => Self::Resting(REST_TICKS),
        }
    }
}

impl Player {
    /// Reads the preferences, if the game is another one.
    pub(super) fn follow_game(&mut self) {
        let read = self.setup.preferences.follow(&self.emulator);
        self.report(read);
    }

    /// Gives a game that has just been opened what was chosen for it.
    pub(super) fn set_up_machine(&mut self) {
        self.follow_game();
        self.key_search = KeySearch::Ready;
        self.set_switches();
    }

    /// Sets the switches, but only on a machine that has not run, as a switch may restart it. The
    /// command line comes first, then the game's preferences, then its file, and then the settings.
    pub(super) fn set_switches(&mut self) {
        if self.emulator.machine().now().frame > 0 {
            return;
        }
        for Switch { name, positions, position, .. } in self.emulator.machine().switches() {
            if self.emulator.options().switches.iter().any(|it| it.0.eq_ignore_ascii_case(name)) {
                continue;
            }
            let own = self.setup.preferences.get().switches.get(name);
            let wanted = match own.and_then(|own| positions.iter().find(|&it| it == own)) {
                Some(&own) => Ok(Some(own)),
                None if position == positions[0] => self.setup.settings.switch(name, positions),
                None => Ok(None),
            };
            let outcome = wanted.and_then(|wanted| match wanted.filter(|&it| it != position) {
                Some(position) => self.emulator.apply(Action::SetSwitch(name, position)),
                None => Ok(()),
            });
            self.report(outcome);
        }
    }

    pub(super) fn prefer(&mut self, preference: Preference) {
        if let Preference::Switch { name, position } = preference {
            let moved = self.emulator.apply(Action::SetSwitch(name, position));
            if !self.report(moved) {
                return;
            }
            if self.emulator.path().is_none() {
                return self.carry_out(Intent::Change(Change::Switch { name, position }));
            }
        }
        if matches!(preference, Preference::Steering(_)) {
            self.key_search = KeySearch::Done;
            self.emulator.confirm("The arrows now steer this game");
        }
        let kept = self.setup.preferences.change(preference, &**self.emulator.store());
        self.report(kept);
    }

    pub(super) fn share_switches(&mut self) {
        for Switch { name, position, .. } in self.emulator.machine().switches() {
            if self.setup.preferences.get().switches.contains_key(name) {
                self.carry_out(Intent::Change(Change::Switch { name, position }));
            }
        }
        self.emulator.confirm("Other games will start with these switches too");
    }

    /// Called for each key that goes down in a game. An arrow may start the search.
    pub(super) fn notice_arrow(&mut self, key: Key) {
        let is_arrow = |role: &Role| [role.cursor_key(), role.joystick_key()].contains(&key);
        if matches!(self.key_search, KeySearch::Ready)
            && Role::ALL[..4].iter().any(is_arrow)
            && self.setup.preferences.get().controls.steering.is_empty()
            && self.emulator.path().is_some()
            && !self.emulator.is_busy()
        {
            let probe = Probe::new(self.emulator.machine());
            self.key_search = probe.map_or(KeySearch::Done, |it| KeySearch::Probing(it.into()));
        }
    }

    /// Moves the search on by one tick.
    pub(super) fn look_for_controls(&mut self) {
        self.key_search = match std::mem::take(&mut self.key_search) {
            KeySearch::Probing(mut probe) => {
                probe.advance().map_or(KeySearch::Probing(probe), KeySearch::after)
            }
            KeySearch::Resting(0) => KeySearch::Ready,
            KeySearch::Resting(ticks) => KeySearch::Resting(ticks - 1),
            KeySearch::Offering(_, 0) => KeySearch::Done,
            KeySearch::Offering(steering, ticks) => KeySearch::Offering(steering, ticks - 1),
            other => other,
        };
        self.probe_for_page();
    }

    /// The Controls page says what the game reads, which is looked into when it is first shown.
    fn probe_for_page(&mut self) {
        let Some(menu) = &mut self.menu else {
            (self.setup.findings, self.page_probe) = (None, None);
            return;
        };
        if menu.section() != Some(Section::Controls) || self.setup.findings.is_some() {
            return;
        }
        self.page_probe = self.page_probe.take().or_else(|| Probe::new(self.emulator.machine()));
        let Some(probe) = &mut self.page_probe else { return };
        (self.setup.findings, self.idle) = (probe.advance(), 0);
        if self.setup.findings.is_some() {
            menu.refresh(self.setup.context(&self.emulator));
        }
    }

    pub(super) fn steering_on_offer(&self) -> Option<&Steering> {
        let KeySearch::Offering(steering, _) = &self.key_search else { return None };
        self.setup.preferences.get().controls.steering.is_empty().then_some(steering)
    }
}
