//! Watching a program once it has started, to tell the user why it ended or shows nothing.

use super::{
    idle::{Activity, IdleCheck},
    report::{self, Missing, Phase, Report},
};
use crate::{machine::Machine, media::text::printable, system::ProgramWatch};

/// How long a program is given to open its window, and then to draw in it.
const MAX_OPENING_FRAMES: u64 = 150;
const DRAWING_FRAMES: u64 = 50;
/// A program that opens a window, and lasts this long without a library, did not need it.
const GIVING_UP_FRAMES: u64 = 500;
/// Programs fall back on English without this library.
const OPTIONAL: &str = "locale.library";

#[derive(Clone, Debug)]
pub struct Watch {
    name: String,
    has_workbench: bool,
    /// The window that was active before the program started, until another one is.
    old_window: Option<Option<u32>>,
    /// The frame from which the user is taken to be playing.
    ready_at: u64,
    /// The libraries and devices that failed to open. A crash may wipe them from the report.
    missing: Vec<Missing>,
    /// If the program ends before this frame, they are the likely cause.
    suspect_until: u64,
    ended_at: Option<u64>,
    /// Until the program has shown something.
    idle_check: Option<IdleCheck>,
}

impl Watch {
    pub fn new(machine: &dyn Machine, name: &str, has_workbench: bool) -> Self {
        Self {
            name: name.to_owned(),
            has_workbench,
            old_window: Report::find(machine).map(Report::active_window),
            ready_at: machine.now().frame + MAX_OPENING_FRAMES,
            missing: Vec::new(),
            suspect_until: 0,
            ended_at: None,
            idle_check: Some(IdleCheck::new(machine)),
        }
    }

    /// Names the missing libraries that may explain why the program stopped. This is more cautious
    /// unless `has_failed`, since the program may simply have finished.
    fn blame(&mut self, has_failed: bool) -> Vec<String> {
        self.suspect_until = 0;
        let is_cause = |it: &&Missing| match has_failed {
            _ if it.name == OPTIONAL => false,
            true => !it.carried_on || self.missing.iter().all(|other| other.carried_on),
            false => !it.carried_on && !it.is_too_old,
        };
        self.missing.iter().filter(is_cause).map(|it| self.lacks(it)).collect()
    }

    fn lacks(&self, Missing { name, is_too_old, .. }: &Missing) -> String {
        let advice = match (is_too_old, self.has_workbench) {
            (true, _) => "is here only in an older version; it may need a later Kickstart",
            (_, true) => "is not in the ROM, your Workbench or its own files; --add FILE adds it",
            _ => "is not in the ROM or its own files; --add FILE or --system DISK supplies it",
        };
        format!("{} asked for {}, which {advice}", self.name, printable(name))
    }

    fn follow(&mut self, report: Report, frame: u64) -> Vec<String> {
        if self.old_window.take_if(|old| *old != report.active_window()).is_some()
            && frame < self.ready_at
        {
            self.ready_at = frame + DRAWING_FRAMES;
        }
        let missing = report.missing();
        // A program may complain in a requester, and end only when the user has read it.
        let is_complaining = frame < self.suspect_until && report.shows_requester();
        if missing.len() > self.missing.len() || is_complaining {
            self.suspect_until = frame + GIVING_UP_FRAMES;
        }
        self.missing = missing;
        match self.ended_at {
            _ if report.phase() != Phase::Ended => self.ended_at = None,
            None => return self.end(report, frame),
            // Some programs hand over to a task of their own, so as to free the shell.
            Some(end) if frame < self.suspect_until.min(end + GIVING_UP_FRAMES) => {
                if report.child_task_has_ended() {
                    return self.blame(false);
                }
            }
            Some(_) => {}
        }
        Vec::new()
    }

    fn check_idle(&mut self, machine: &dyn Machine, report: Report) -> Option<String> {
        let activity = self.idle_check.as_mut()?.check(machine, report);
        self.idle_check.take_if(|_| !matches!(activity, Activity::Undecided));
        let Activity::Idle(words) = activity else { return None };
        report::crash(machine).is_none().then(|| format!("{} {words}", self.name))
    }

    fn end(&mut self, report: Report, frame: u64) -> Vec<String> {
        self.ended_at = Some(frame);
        // Many old programs return whatever was left in a register.
        let code = Some(report.result()).filter(|code| (1..=255).contains(code));
        let never_showed = !report.is_from_shell() && self.old_window.is_some();
        let mut notices = Vec::new();
        if frame < self.suspect_until || self.old_window.is_some() {
            notices = self.blame(code.is_some() || never_showed);
        }
        if notices.is_empty() && never_showed && frame < self.ready_at {
            notices.push(format!(
                "{} ended at once and opened no window: it may need a later Amiga, or --shell",
                self.name
            ));
        }
        notices.extend(code.map(|code| format!("{} ended with return code {code}", self.name)));
        notices
    }
}

impl ProgramWatch for Watch {
    fn is_starting(&self, machine: &dyn Machine) -> bool {
        machine.now().frame < self.ready_at
    }

    fn look(&mut self, machine: &dyn Machine) -> Vec<String> {
        let frame = machine.now().frame;
        let mut notices = Vec::new();
        if let Some(report) = Report::find(machine) {
            notices = self.follow(report, frame);
            notices.extend(self.check_idle(machine, report));
        }
        if frame < self.suspect_until && report::crash(machine).is_some() {
            notices.extend(self.blame(true));
        }
        notices
    }

    fn fork(&self) -> Box<dyn ProgramWatch> {
        Box::new(self.clone())
    }
}
