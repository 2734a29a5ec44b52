//! Carrying out the debugger's commands.

mod expect;
mod moving;

use std::path::Path;

use anyhow::{Context, Result, ensure};
pub use moving::{go_back_to_hit, step_back};

use super::{
    notices::Reply,
    runner::{Observers, Runner},
};
use crate::{
    command::debug::DebugCommand,
    debugger::{Debugger, Expression, Point, Profile, Stepper, Symbols, View, registers::Part},
    machine::Action,
    media::text::counted,
    store::{self, Store},
};

pub fn execute(runner: &mut Runner, store: &dyn Store, command: &DebugCommand) -> Result<Reply> {
    let view = runner.view();
    match command {
        DebugCommand::Set(point) => drop(set_point(runner, point)?),
        DebugCommand::ListPoints => {
            let points = &runner.observers.debugger.points;
            return Ok(points.describe(view).map(|(_, line)| line).collect());
        }
        DebugCommand::Delete(number) => delete_point(runner, *number)?,
        DebugCommand::Continue { max_frames } => moving::resume(runner, *max_frames)?,
        DebugCommand::Step(0) => {}
        DebugCommand::Step(count) => moving::step(runner, Stepper::steps(*count), Some(u64::MAX))?,
        DebugCommand::Next => moving::step(runner, Stepper::over(), None)?,
        DebugCommand::Out => moving::step(runner, Stepper::out(), None)?,
        DebugCommand::Back(count) => step_back(runner, *count)?,
        DebugCommand::BackTo(point) => return moving::go_back_to(runner, point.as_ref()),
        DebugCommand::Disassemble { start, count } => {
            let start = start.as_ref().map(|place| place.locate(view)).transpose()?;
            return Ok(view.listing(start.unwrap_or(runner.machine().pc().into()), (*count).into()));
        }
        DebugCommand::Memory { start, count } => {
            return Ok(view.memory(start.locate(view)?, (*count).min(1 << 24)));
        }
        DebugCommand::Stack(count) => return Ok(view.stack((*count).into())),
        DebugCommand::Status(name) => return status(runner, *name),
        DebugCommand::Print(expression) => {
            let value = expression.evaluate(view, None)?;
            return Ok(vec![format!("{value} ${:X}", value as u32)]);
        }
        DebugCommand::SetRegister { name, value } => set_register(runner, name, value)?,
        DebugCommand::Trace(file) => {
            let Observers { trace, debugger, .. } = runner.observers;
            trace.start(store, file, debugger, runner.notices)?;
        }
        DebugCommand::StopTrace => {
            let Observers { trace, debugger, .. } = runner.observers;
            ensure!(trace.finish(debugger, runner.notices)?, "no trace is being written");
        }
        DebugCommand::StartProfile => runner.observers.debugger.profile = Profile::started(),
        DebugCommand::StopProfile => runner.observers.debugger.profile.is_running = false,
        DebugCommand::ShowProfile { rows } => {
            let profile = &runner.observers.debugger.profile;
            ensure!(!profile.is_empty(), "nothing has run since a `profile start`");
            return Ok(profile.report(view, *rows));
        }
        DebugCommand::LoadSymbols { file, offset } => {
            load_symbols(runner, store, file, offset.as_ref())?
        }
        DebugCommand::ListSymbols => {
            let line = |(name, value)| format!("{name} = ${value:04X}");
            return Ok(view.symbols.all().map(line).collect());
        }
        DebugCommand::Expect(expectation) => expect::expect(runner, store, expectation)?,
    }
    Ok(Reply::new())
}

/// Returns the point's number.
pub fn set_point(runner: &mut Runner, point: &Point) -> Result<u32> {
    let Debugger { points, symbols, .. } = &mut runner.observers.debugger;
    let view = View { machine: runner.play.machine(), symbols };
    let number = points.add(point, view)?;
    let line = points.describe(view).find(|it| it.0 == number).unwrap_or_default().1;
    runner.notices.confirm(line);
    if runner.observers.debugger.points.breakpoints().any(|pc| runner.machine().shortcut_covers(pc))
    {
        runner.play.apply(Action::fast_load(false))?;
        runner.notices.warn("fast loading is now off, since it would pass that breakpoint");
    }
    Ok(number)
}

fn delete_point(runner: &mut Runner, number: Option<u32>) -> Result<()> {
    let points = &mut runner.observers.debugger.points;
    match number {
        Some(number) => {
            ensure!(points.remove(number), "no breakpoint or watch has number {number}")
        }
        None => points.clear(),
    }
    Ok(())
}

fn status(runner: &Runner, wanted: Option<&str>) -> Result<Reply> {
    let facts = runner.machine().status().into_iter();
    let Some(wanted) = wanted else {
        let now = runner.machine().now();
        let time = ("time", format!("frame {}, cycle {}", now.frame, now.cycle));
        return Ok([time]
            .into_iter()
            .chain(facts)
            .map(|(name, fact)| format!("{name}: {fact}"))
            .collect());
    };
    let found: Reply = facts.filter(|(name, _)| *name == wanted).map(|(_, fact)| fact).collect();
    ensure!(!found.is_empty(), "the {} has no {wanted}", runner.play.machine_name());
    Ok(found)
}

fn set_register(runner: &mut Runner, name: &str, value: &Expression) -> Result<()> {
    let unknown = || format!("the {} has no register {name:?}", runner.play.machine_name());
    let part = Part::find(runner.play.machine(), name).with_context(unknown)?;
    let value = value.evaluate(runner.view(), None)?;
    let max = i64::from(part.mask);
    ensure!((-(max + 1) / 2..=max).contains(&value), "{value} does not fit in {name}");
    runner
        .play
        .apply(Action::SetRegister(part.whole.name, part.whole_with(value as u32 & part.mask)))?;
    runner.play.disqualify();
    Ok(())
}

/// `offset` is where a program that was linked at 0 has been loaded.
pub fn load_symbols(
    runner: &mut Runner,
    store: &dyn Store,
    file: &Path,
    offset: Option<&Expression>,
) -> Result<()> {
    let offset = offset.map_or(Ok(0), |offset| offset.evaluate(runner.view(), None))? as u32;
    let labels = Symbols::parse(&store.read(file)?).with_context(|| store::name(file))?;
    match labels.len() {
        0 => runner.notices.warn(format!("{} holds no labels", store::name(file))),
        count => runner.notices.confirm(format!(
            "Read {} from {}",
            counted(count, "label"),
            store::name(file)
        )),
    }
    let Debugger { points, symbols, .. } = &mut runner.observers.debugger;
    symbols.extend(labels.into_iter().map(|(name, value)| (name, value.wrapping_add(offset))));
    points.follow_labels(View { machine: runner.play.machine(), symbols });
    Ok(())
}
