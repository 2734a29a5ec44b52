//! Recording an RZX. A poke, a load or a rewind starts a new snapshot, so that replay stays in
//! step.

use std::sync::Arc;

use super::formats::{rzx, snapshot::Snapshot};
use crate::{
    clock::Moment,
    machine::{Action, Export, InputFrame, Machine, Output, Refusal, ReplayStatus},
    media::{Medium, size_text},
    system::{FindSnapshot, InputFormat, InputRecorder},
};

pub const RZX: InputFormat =
    InputFormat { extension: "rzx", begin: || Box::<Recorder>::default(), complete };

fn complete(recording: &Medium, find: FindSnapshot) -> Result<Medium, Refusal> {
    let Some(incomplete) = recording.downcast::<rzx::Incomplete>() else {
        return Ok(recording.clone());
    };
    let name = incomplete.snapshot_name();
    let snapshot =
        find(name).and_then(|medium| medium.downcast::<Snapshot>()).ok_or_else(|| {
            Refusal(match name {
                Some(name) => format!("its snapshot, {name}, is not beside it"),
                None => "it has no snapshot to start from: open that first, then load this".into(),
            })
        })?;
    let whole = incomplete.starting_from(&snapshot).map_err(|cause| Refusal(cause.0))?;
    Ok(Medium::Recording(Arc::new(whole)))
}

#[derive(Default)]
struct Recorder {
    segments: Vec<Segment>,
    /// How many of them belong to machines that have since been replaced.
    sealed: usize,
    /// A machine of the recording's model, for replaying single frames.
    spare: Option<Box<dyn Machine>>,
}

/// A snapshot, and the frames that follow from it by input alone.
struct Segment {
    start: Mark,
    snapshot: Arc<Snapshot>,
    frames: Vec<(Mark, InputFrame)>,
}

/// When a snapshot or frame was recorded, and the recording's unpacked size up to and including it.
#[derive(Clone, Copy)]
struct Mark {
    moment: Moment,
    size: usize,
}

impl Segment {
    fn end(&self) -> Mark {
        self.frames.last().map_or(self.start, |&(mark, _)| mark)
    }
}

impl Recorder {
    /// Refuses to let the recording grow past what the reader accepts.
    fn grow(&self, moment: Moment, bytes: usize) -> Result<Mark, Refusal> {
        let size = self.segments.last().map_or(0, |last| last.end().size) + bytes;
        if size > rzx::SIZE_LIMIT {
            return Err(Refusal(format!(
                "it has reached its limit of {}",
                size_text(rzx::SIZE_LIMIT)
            )));
        }
        Ok(Mark { moment, size })
    }
}

impl InputRecorder for Recorder {
    fn restart(&mut self, machine: &dyn Machine) -> Result<(), Refusal> {
        let name = machine.profile().name;
        let snapshot = snapshot_after_any_interrupt(machine)
            .ok_or_else(|| Refusal(format!("an RZX cannot hold the {name}")))?;
        self.segments.pop_if(|last| last.frames.is_empty());
        self.sealed = self.sealed.min(self.segments.len());
        if self.segments.first().is_some_and(|first| first.snapshot.hardware != snapshot.hardware) {
            return Err(Refusal(format!("an RZX cannot change its model to the {name}")));
        }
        let start = self.grow(machine.now(), rzx::snapshot_size(&snapshot))?;
        if self.segments.is_empty() {
            self.spare = Some(machine.fork());
        }
        self.segments.push(Segment { start, snapshot, frames: Vec::new() });
        Ok(())
    }

    fn add(&mut self, now: Moment, frame: InputFrame) -> Result<(), Refusal> {
        let Some(segment) = self.segments.last() else { return Ok(()) };
        let previous = segment.frames.last().map(|(_, frame)| frame);
        // The interrupt that the snapshot has already taken.
        if previous.is_none() && frame.fetches == 0 {
            return Ok(());
        }
        let mark = self.grow(now, rzx::frame_size(&frame, previous))?;
        let last = self.segments.len() - 1;
        self.segments[last].frames.push((mark, frame));
        Ok(())
    }

    fn seal(&mut self) {
        self.sealed = self.segments.len();
    }

    fn cut(&mut self, now: Moment) -> bool {
        let count = self.segments.len();
        let open = self.segments[self.sealed..].partition_point(|it| it.start.moment <= now);
        self.segments.truncate(self.sealed + open);
        let Some(last) = self.segments[self.sealed..].last_mut() else { return false };
        last.frames.truncate(last.frames.partition_point(|(mark, _)| mark.moment <= now));
        last.end().moment == now && self.segments.len() == count
    }

    fn encode(&self) -> Vec<u8> {
        let mut writer = rzx::Writer::new();
        for (index, segment) in self.segments.iter().enumerate() {
            let mut snapshot = segment.snapshot.clone();
            let mut frames: Vec<_> = segment.frames.iter().map(|(_, it)| it.clone()).collect();
            if index > 0 && frames.is_empty() {
                break;
            }
            // Fuse takes an interrupt after any snapshot but the first, if they are enabled.
            if let Some(spare) =
                self.spare.as_ref().filter(|_| index > 0 && snapshot.registers.iff1)
                && let Some(later) = skip_first_frame(spare.fork(), &snapshot, &mut frames)
            {
                snapshot = later;
            }
            writer.snapshot(&snapshot);
            writer.input(snapshot.t_states.unwrap_or_default(), &frames);
        }
        writer.finish()
    }
}

/// The snapshot just after the interrupt that ends the first frame. If that frame is the only one,
/// an empty one takes its place, in which an interrupt does no harm.
fn skip_first_frame(
    mut machine: Box<dyn Machine>,
    snapshot: &Snapshot,
    frames: &mut Vec<InputFrame>,
) -> Option<Arc<Snapshot>> {
    let mut writer = rzx::Writer::new();
    writer.snapshot(snapshot);
    writer.input(0, frames.get(..1)?);
    let one_frame = rzx::Recording::parse(writer.finish().into()).ok()?;
    machine.apply(&Action::Load(Medium::Recording(Arc::new(one_frame)))).ok()?;
    machine.run_frames(1);
    machine.replay().filter(|&status| status == ReplayStatus::Ended)?;
    if let [only] = &mut frames[..] {
        *only = InputFrame::default();
        return machine.export(Export::Snapshot)?.downcast();
    }
    snapshot_after_any_interrupt(&*machine).inspect(|_| drop(frames.remove(0)))
}

/// Emulators disagree on whether a snapshot may begin with an interrupt, so none does.
fn snapshot_after_any_interrupt(machine: &dyn Machine) -> Option<Arc<Snapshot>> {
    let mut ahead = machine.fork();
    let takes_interrupt = ahead.apply(&Action::StartRecordingInput).is_ok() && {
        ahead.step(&mut |_| {});
        matches!(ahead.take_output(), Some(Output::InputFrame(InputFrame { fetches: 0, .. })))
    };
    if takes_interrupt { &*ahead } else { machine }.export(Export::Snapshot)?.downcast()
}
