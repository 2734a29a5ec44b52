//! Letting time pass: forwards at any speed, backwards, or not at all.

use std::time::Duration;

use anyhow::Result;

use super::Player;
use crate::{audio::Sample, command::Command, emulator::Emulator, ui::settings::Hotkey};

/// Ticks before a gamepad's held direction repeats in the menu, and between repeats.
const REPEAT_DELAY: u32 = 18;
const REPEAT_PERIOD: u32 = 4;
/// Rewinding doubles its speed after each run of this many ticks, three times at most.
const REWIND_STAGE: u32 = 75;

/// With nothing happening for this long, events are looked for less often.
const TICKS_UNTIL_IDLE: u32 = 25;
const IDLE_PERIOD: Duration = Duration::from_millis(50);

/// One frame's sound.
pub struct Sound<'a> {
    pub samples: &'a [Sample],
    /// 1 is the machine's own speed.
    pub speed: f64,
    pub gain: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Motion {
    #[default]
    Still,
    Steady,
    Fast,
    /// Booting or loading.
    FlatOut,
    Backwards,
}

#[derive(Default)]
pub(super) struct Pace {
    pub paused: bool,
    ticks: u32,
    /// Frames asked for one at a time.
    frames_due: u32,
    /// Ticks spent rewinding. A tap that is over between two ticks still gets one.
    rewound: Option<u32>,
    /// How the machine moved in the last tick.
    pub motion: Motion,
}

impl Pace {
    pub fn advance(&mut self, emulator: &Emulator) {
        self.paused = true;
        self.frames_due += emulator.frames_in_step(self.frames_due);
    }

    pub fn has_frame_due(&self) -> bool {
        self.frames_due > 0
    }

    pub fn start_rewinding(&mut self) {
        self.rewound = Some(0);
    }
}

impl Player {
    pub fn set_paused(&mut self, paused: bool) {
        (self.pace.paused, self.idle) = (paused, 0);
    }

    /// Moves on by one showing of the window, and says how long that should last. When running
    /// fast, it stops once `has_time` says no.
    pub fn tick(&mut self, has_time: impl Fn() -> bool) -> Duration {
        self.repeat_move();
        self.tend_workshop(&has_time);
        self.mouse.awake = self.mouse.awake.saturating_sub(1);
        self.pace.motion = self.motion();
        let outcome = match self.pace.motion {
            Motion::Still => Ok(()),
            Motion::Steady => self.run_frame(),
            Motion::Fast => {
                let mut left = self.setup.settings.get().fast_forward.0;
                self.run_while(|_| {
                    left -= 1;
                    left > 0 && has_time()
                })
            }
            Motion::FlatOut => self.run_while(|player| player.emulator.is_busy() && has_time()),
            Motion::Backwards => self.rewind(),
        };
        self.report(outcome);
        self.collect_notices();
        self.look_for_code_screen();
        self.look_for_controls();
        if self.pace.motion == Motion::Steady && self.emulator.misfit().is_some() {
            self.misfit_ticks = self.misfit_ticks.saturating_add(1);
        }
        let slowness = if self.pace.motion == Motion::Steady && !self.pace.paused {
            self.setup.slowness
        } else {
            1
        };
        let frames_per_second = self.emulator.machine().pace().frames_per_second();
        let period = Duration::from_secs_f64(f64::from(slowness) / frames_per_second);
        let is_active = self.tick_library()
            || self.pace.motion != Motion::Still
            || self.repeat.is_some()
            || self.mouse.awake > 0
            || !self.notices.is_empty();
        self.idle = if is_active { 0 } else { self.idle.saturating_add(1) };
        self.notices.age(period);
        if self.is_idle() { IDLE_PERIOD } else { period }
    }

    /// For the host to call between one showing and the next tick.
    pub fn use_spare_time(&mut self, has_time: impl Fn() -> bool) {
        if self.emulator.use_spare_time(has_time) {
            self.idle = 0;
        }
    }

    /// Whether the window need not be shown again until something happens.
    pub(super) fn is_idle(&self) -> bool {
        self.idle > TICKS_UNTIL_IDLE
    }

    /// The sound of the last tick, if it is to be heard.
    pub fn sound(&self) -> Option<Sound<'_>> {
        // The ear hears loudness in ratios.
        let gain = (f32::from(self.setup.settings.get().volume.0) / 100.0).powi(2);
        let is_heard = self.pace.motion == Motion::Steady
            && !self.pace.paused
            && !self.setup.muted
            && self.emulator.has_started();
        let speed = 1.0 / f64::from(self.setup.slowness);
        is_heard.then(|| Sound { samples: self.emulator.machine().samples(), speed, gain })
    }

    /// Recognising a game means searching its memory, so it is not done in every frame.
    fn look_for_code_screen(&mut self) {
        self.pace.ticks = self.pace.ticks.wrapping_add(1);
        if !self.is_idle() && (self.offers_to_skip_codes || self.pace.ticks.is_multiple_of(25)) {
            self.offers_to_skip_codes = self.emulator.game().is_some_and(|game| game.asks_for_code);
        }
    }

    fn motion(&mut self) -> Motion {
        if !self.is_held(Hotkey::Rewind) {
            self.pace.rewound.take_if(|ticks| *ticks > 0);
        }
        if self.is_in_ui() {
            self.pace.rewound = None;
            Motion::Still
        } else if self.pace.rewound.is_some() {
            Motion::Backwards
        } else if self.pace.has_frame_due() {
            self.pace.frames_due -= 1;
            Motion::Steady
        } else if self.pace.paused {
            Motion::Still
        } else if self.emulator.is_busy() {
            Motion::FlatOut
        } else if self.is_held(Hotkey::FastForward) {
            Motion::Fast
        } else {
            Motion::Steady
        }
    }

    fn repeat_move(&mut self) {
        if let Some((the_move, ticks)) = self.repeat {
            self.repeat = Some((the_move, ticks + 1));
            if ticks >= REPEAT_DELAY && ticks % REPEAT_PERIOD == 0 {
                self.make_move(the_move);
            }
        }
    }

    /// Runs at least one frame.
    fn run_while(&mut self, mut goes_on: impl FnMut(&Self) -> bool) -> Result<()> {
        self.run_frame()?;
        while !self.pace.paused && goes_on(self) {
            self.run_frame()?;
        }
        Ok(())
    }

    fn run_frame(&mut self) -> Result<()> {
        if !self.emulator.has_started() {
            self.controls.lose_step();
        } else {
            for input in self.controls.next_frame(self.emulator.machine()) {
                // A key that this machine lacks is no matter for a notice.
                if let Err(error) = self.emulator.execute(&Command::Input(input)) {
                    log::debug!("{error:#}");
                }
            }
        }
        if let Some(hit) = self.emulator.run_frame()? {
            self.pace.paused = true;
            self.emulator.confirm(hit.to_string());
        }
        Ok(())
    }

    /// While paused, a tap goes back one frame, and a held key rewinds only after a delay.
    fn rewind(&mut self) -> Result<()> {
        let ticks = self.pace.rewound.unwrap_or(0);
        self.pace.rewound = Some(ticks + 1);
        if self.pace.paused && (1..REPEAT_DELAY).contains(&ticks) {
            return Ok(());
        }
        self.controls.lose_step();
        if self.emulator.rewind_up_to(1 << (ticks / REWIND_STAGE).min(3))? == 0 {
            self.emulator.confirm("The history begins here");
        }
        Ok(())
    }
}
