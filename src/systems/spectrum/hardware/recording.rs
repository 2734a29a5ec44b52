//! Recording and replaying input, as in an RZX file.
//!
//! A recorded frame is a count of opcode fetches, and the bytes that were read from ports. It ends
//! with an interrupt, if interrupts are enabled.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Spectrum;
use crate::{
    cpu::z80::Last,
    machine::{InputFrame, Output, Refusal, ReplayStatus},
    systems::spectrum::formats::rzx::{Part, Recording},
};

/// A frame with no more fetches than this only marks an interrupt that EI delayed.
const MAX_MARKER_FETCHES: u16 = 2;

#[derive(Clone, Serialize, Deserialize)]
pub enum InputLog {
    Off,
    Recording(Recorder),
    Replaying(Player),
    ReplayEnded,
    ReplayLostStep { frame: u32 },
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Recorder {
    first_fetch: u32,
    #[serde(with = "serde_bytes")]
    inputs: Vec<u8>,
    /// Nothing has run since a frame was closed, so an interrupt now belongs to that one.
    just_closed: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Player {
    #[serde(skip)]
    pub recording: Option<Arc<Recording>>,
    part: usize,
    frame: usize,
    frames_done: u32,
    first_fetch: u32,
    inputs_read: usize,
    interrupt_due: bool,
}

impl Player {
    fn current(&self) -> Option<(u16, &[u8])> {
        match self.recording.as_ref()?.parts().get(self.part)? {
            Part::Input(block) => block.frame(self.frame),
            Part::Snapshot(_) => None,
        }
    }

    pub fn fetches_left(&self, fetches: u32) -> u32 {
        let wanted = self.current().map_or(0, |(wanted, _)| wanted);
        u32::from(wanted).saturating_sub(fetches.wrapping_sub(self.first_fetch))
    }

    pub fn interrupt_due(&self) -> bool {
        self.interrupt_due
    }
}

impl InputLog {
    /// Whether nothing is being recorded or replayed, so that shortcuts may skip port reads.
    #[inline]
    pub fn is_off(&self) -> bool {
        !matches!(self, Self::Recording(_) | Self::Replaying(_))
    }

    /// Records or replaces a port's value. `live` is what the hardware returned.
    #[inline]
    pub fn pass(&mut self, live: u8) -> u8 {
        match self {
            Self::Recording(recorder) => {
                recorder.inputs.push(live);
                live
            }
            Self::Replaying(player) => {
                let recorded =
                    player.current().and_then(|(_, inputs)| inputs.get(player.inputs_read));
                let value = recorded.copied().unwrap_or(live);
                player.inputs_read = player.inputs_read.saturating_add(1);
                value
            }
            _ => live,
        }
    }

    pub fn status(&self) -> Option<ReplayStatus> {
        match *self {
            Self::Off | Self::Recording(_) => None,
            Self::Replaying(Player { frames_done, ref recording, .. }) => {
                Some(ReplayStatus::Playing {
                    frame: frames_done,
                    frames: recording
                        .as_ref()
                        .map_or(0, |recording| recording.frame_count() as u32),
                })
            }
            Self::ReplayEnded => Some(ReplayStatus::Ended),
            Self::ReplayLostStep { frame } => Some(ReplayStatus::LostStep { frame }),
        }
    }
}

impl Spectrum {
    pub(super) fn start_recording(&mut self) {
        let recorder =
            Recorder { first_fetch: self.cpu.fetches, inputs: Vec::new(), just_closed: false };
        self.board.input_log = InputLog::Recording(recorder);
    }

    pub(super) fn stop_recording(&mut self) {
        if let InputLog::Recording(recorder) = &self.board.input_log {
            if recorder.first_fetch != self.cpu.fetches {
                self.close_recorded_frame();
            }
            self.board.input_log = InputLog::Off;
        }
    }

    /// Emulators disagree on an interrupt straight after EI. So a frame that ends there is not
    /// closed until the interrupt is taken.
    pub(super) fn record_frame_end(&mut self) {
        if !self.cpu.iff1 || self.cpu.accepts_interrupt() {
            self.close_recorded_frame();
        }
    }

    fn close_recorded_frame(&mut self) {
        let InputLog::Recording(recorder) = &mut self.board.input_log else { return };
        let fetches =
            self.cpu.fetches.wrapping_sub(recorder.first_fetch).try_into().unwrap_or(u16::MAX);
        (recorder.first_fetch, recorder.just_closed) = (self.cpu.fetches, true);
        let inputs = std::mem::take(&mut recorder.inputs);
        self.send(Output::InputFrame(InputFrame { fetches, inputs }));
    }

    /// Just before an interrupt is taken. Its own fetch is not counted.
    pub(super) fn log_interrupt(&mut self) {
        if let InputLog::Recording(recorder) = &self.board.input_log
            && !(recorder.just_closed && recorder.first_fetch == self.cpu.fetches)
        {
            self.close_recorded_frame();
        }
        let first_fetch = self.cpu.fetches.wrapping_add(1);
        match &mut self.board.input_log {
            InputLog::Recording(recorder) => recorder.first_fetch = first_fetch,
            InputLog::Replaying(player) => {
                (player.first_fetch, player.interrupt_due) = (first_fetch, false)
            }
            _ => {}
        }
    }

    pub(super) fn start_replay(&mut self, recording: &Arc<Recording>) -> Result<(), Refusal> {
        for part in recording.parts() {
            if let Part::Snapshot(snapshot) = part {
                self.check_fits(snapshot)?;
            }
        }
        self.cue(Player { recording: Some(recording.clone()), ..Player::default() });
        Ok(())
    }

    /// After the last fetch of a replayed frame.
    pub(super) fn replay_next_frame(&mut self) {
        let InputLog::Replaying(player) = &self.board.input_log else { return };
        if player.current().is_some_and(|(_, inputs)| inputs.len() != player.inputs_read) {
            let frame = player.frames_done;
            self.board.input_log = InputLog::ReplayLostStep { frame };
            self.send(Output::Notice(format!("the replay lost step at frame {frame}")));
            return;
        }
        self.cue(Player {
            frame: player.frame.saturating_add(1),
            frames_done: player.frames_done.saturating_add(1),
            interrupt_due: self.cpu.iff1,
            ..player.clone()
        });
    }

    /// Goes on to the first frame at or after the player's place, loading any snapshots.
    fn cue(&mut self, mut player: Player) {
        let recording = player.recording.clone();
        let parts = recording.as_ref().map_or(&[][..], |recording| recording.parts());
        while player.current().is_none() {
            match parts.get(player.part) {
                Some(Part::Snapshot(snapshot)) => {
                    self.load_snapshot(snapshot);
                    player.interrupt_due = player.frames_done > 0
                        && recording.as_ref().is_some_and(|it| it.interrupts_after(snapshot));
                }
                Some(Part::Input(_)) => {}
                None => {
                    self.board.input_log = InputLog::ReplayEnded;
                    self.send(Output::Notice("the replay has ended".to_owned()));
                    return;
                }
            }
            (player.part, player.frame) = (player.part + 1, 0);
        }
        let is_marker = player.current().is_some_and(|(fetches, _)| fetches <= MAX_MARKER_FETCHES);
        player.interrupt_due &= !(is_marker && self.cpu.last == Last::Ei);
        (player.first_fetch, player.inputs_read) = (self.cpu.fetches, 0);
        self.board.input_log = InputLog::Replaying(player);
    }
}
