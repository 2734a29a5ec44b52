//! The one thing that a key, a button or a click will do for the player just now.

use super::Player;
use crate::{
    command::Command,
    emulator::Offer,
    ui::{Intent, controls::Preference, menu::describe_steering},
};

/// For how long another model is offered.
const MODEL_TICKS: u32 = 1000;

impl Player {
    /// The offer's words, and what taking it does. A program that waits for a tape or a disk comes first.
    pub(super) fn offer(&self) -> Option<(String, Intent)> {
        if let Some(Offer { reason, action, command }) = self.emulator.offer() {
            return Some((format!("{reason}. {action}"), Intent::Play(command)));
        }
        if let Some(steering) = self.steering_on_offer() {
            let keys = describe_steering(steering, self.emulator.machine());
            let take = Intent::Prefer(Preference::Steering(steering.clone()));
            return Some((format!("Steer with the arrows:   {keys}"), take));
        }
        let misfit = self.emulator.misfit().filter(|_| self.misfit_ticks < MODEL_TICKS)?;
        let take = Intent::Play(Command::Model(misfit.model.into()));
        Some((format!("{}. Start again on one", misfit.reason), take))
    }

    /// With nothing on offer, the game's next side or disk goes in.
    pub(super) fn take_offer(&mut self) {
        let next_medium = || Some(Intent::Play(self.emulator.next_medium()?.command));
        if let Some(intent) = self.offer().map(|(_, intent)| intent).or_else(next_medium) {
            self.carry_out(intent);
        }
    }
}
