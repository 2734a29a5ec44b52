//! Following each game's own model, switches and controls, and offering keys for arrows that do nothing.

use super::Player;
use crate::{
    command::Command,
    input::Key,
    machine::{Action, Switch},
    steering::{Findings, Probe, Role, Steering},
    ui::{Intent, controls::Preference, menu::Section, settings::Change},
};

/// Ticks between two looks at a game whose arrows are being pressed in vain.
const REST_TICKS: u32 = 50;
/// For how long keys that were found are offered.
const OFFER_TICKS: u32 = 600;

/// The watch for arrows that steer nothing.
#[derive(Default)]
pub(super) enum Lookout {
    #[default]
    Ready,
    Probing(Box<Probe>),
    /// For this many more ticks.
    Resting(u32),
    Offering(Steering, u32),
    /// The joystick works, or the offer has been made.
    Done,
}

impl Lookout {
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
        self.lookout = Lookout::Ready;
        let present = self.emulator.machine().profile().model;
        let wanted = self.setup.preferences.get().model.clone();
        if let Some(model) =
            wanted.filter(|it| it != present && self.emulator.options().model.is_none())
        {
            let changed = self.emulator.execute(&Command::Model(model));
            self.report(changed);
        }
        self.set_switches();
    }

    /// Only on a machine that has not run, as a switch may restart it. The command line comes
    /// first, then the game's own, then the file, and then the settings.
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
            self.lookout = Lookout::Done;
            self.emulator.confirm("The arrows now steer this game");
        }
        let kept = self.setup.preferences.change(preference, &**self.emulator.store());
        self.report(kept);
    }

    /// After the player has changed it. Another system's model leaves the game behind.
    pub(super) fn keep_model(&mut self) {
        if self.emulator.path().is_some() {
            self.prefer(Preference::Model(self.emulator.machine().profile().model));
        }
    }

    pub(super) fn share_switches(&mut self) {
        for Switch { name, position, .. } in self.emulator.machine().switches() {
            if self.setup.preferences.get().switches.contains_key(name) {
                self.carry_out(Intent::Change(Change::Switch { name, position }));
            }
        }
        self.emulator.confirm("Other games will start with these switches too");
    }

    /// For each key of the player's that goes down in a game.
    pub(super) fn notice_arrow(&mut self, key: Key) {
        let is_arrow = |role: &Role| [role.cursor_key(), role.joystick_key()].contains(&key);
        if matches!(self.lookout, Lookout::Ready)
            && Role::ALL[..4].iter().any(is_arrow)
            && self.setup.preferences.get().controls.steering.is_empty()
            && self.emulator.path().is_some()
            && !self.emulator.is_busy()
        {
            let probe = Probe::new(self.emulator.machine());
            self.lookout = probe.map_or(Lookout::Done, |it| Lookout::Probing(it.into()));
        }
    }

    /// Once a tick.
    pub(super) fn look_for_controls(&mut self) {
        self.lookout = match std::mem::take(&mut self.lookout) {
            Lookout::Probing(mut probe) => {
                probe.advance().map_or(Lookout::Probing(probe), Lookout::after)
            }
            Lookout::Resting(0) => Lookout::Ready,
            Lookout::Resting(ticks) => Lookout::Resting(ticks - 1),
            Lookout::Offering(_, 0) => Lookout::Done,
            Lookout::Offering(steering, ticks) => Lookout::Offering(steering, ticks - 1),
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
        let Lookout::Offering(steering, _) = &self.lookout else { return None };
        self.setup.preferences.get().controls.steering.is_empty().then_some(steering)
    }
}
