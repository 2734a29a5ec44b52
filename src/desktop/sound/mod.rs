//! The speaker. A thread of its own opens, watches and closes the device, so that the window never
//! waits for one.

mod device;
mod ring;

use std::{
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant},
};

use anyhow::Result;

use self::{device::Finder, ring::Inlet};
use crate::audio::Sample;

/// How often a missing device is looked for.
const RETRY: Duration = Duration::from_secs(2);
/// How often an open device is checked.
const CHECK: Duration = Duration::from_millis(250);
/// After this much silence the device is let go, so that a paused window costs nothing.
const IDLE_TIMEOUT: Duration = Duration::from_secs(2);

pub struct Speaker {
    inlet: Option<Inlet>,
    /// Tells the thread whether a device is wanted, whenever that changes.
    requests: Sender<bool>,
    /// Brings the outcome of each of the thread's attempts to open a device.
    attempts: Receiver<Result<Inlet>>,
    is_wanted: bool,
    has_tried: bool,
    last_played: Instant,
}

impl Speaker {
    pub fn open() -> Self {
        let ((requests, requested), (report, attempts)) = (mpsc::channel(), mpsc::channel());
        // Never joined, since it may be stuck in a device that does not answer.
        thread::spawn(move || keep_device_open(&requested, &report));
        let last_played = Instant::now();
        Self { inlet: None, requests, attempts, is_wanted: true, has_tried: false, last_played }
    }

    /// Takes up a device that has opened. Returns true, once, if there was none at the start.
    pub fn finds_no_device(&mut self) -> bool {
        let Ok(attempt) = self.attempts.try_recv() else { return false };
        let is_first = !std::mem::replace(&mut self.has_tried, true);
        self.inlet = attempt.inspect_err(|error| log::debug!("sound: {error:#}")).ok();
        is_first && self.inlet.is_none()
    }

    pub fn play(&mut self, samples: &[Sample], speed: f64, gain: f32) {
        self.last_played = Instant::now();
        self.want(true);
        if let Some(inlet) = &mut self.inlet {
            log::trace!("sound: {:.1} ms queued", inlet.level() * 1000.0);
            inlet.play(samples, speed, gain);
        }
    }

    /// Called for a frame that has no sound.
    pub fn rest(&mut self) {
        self.inlet.iter_mut().for_each(Inlet::rest);
        self.want(self.last_played.elapsed() < IDLE_TIMEOUT);
    }

    fn want(&mut self, is_wanted: bool) {
        if is_wanted != std::mem::replace(&mut self.is_wanted, is_wanted) {
            self.requests.send(is_wanted).ok();
        }
    }
}

/// Runs until the speaker is dropped.
fn keep_device_open(requests: &Receiver<bool>, report: &Sender<Result<Inlet>>) {
    let (mut finder, mut output, mut is_wanted) = (Finder::default(), None, true);
    let mut next_try = Instant::now();
    loop {
        if is_wanted && output.is_none() && Instant::now() >= next_try {
            let attempt = finder.open().map(|(opened, inlet)| {
                output = Some(opened);
                inlet
            });
            report.send(attempt).ok();
            next_try = Instant::now() + RETRY;
        }
        match requests.recv_timeout(if is_wanted { CHECK } else { Duration::MAX }) {
            Ok(request) => is_wanted = request,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        if let Some(output) = output.take_if(|output| !is_wanted || !output.works()) {
            // Closing waits for the server, for ever if that has already killed the stream.
            thread::spawn(move || drop(output));
        }
    }
}
