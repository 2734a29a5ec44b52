//! `--gdb PORT`: the 68000 or the ARM, served to one gdb on this computer.

mod link;
mod registers;
mod request;
mod target;

use std::{
    io,
    marker::PhantomData,
    net::{Ipv4Addr, TcpListener, TcpStream},
    thread,
    time::Duration,
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use gdbstub::{
    common::Signal,
    conn::ConnectionExt,
    stub::{
        GdbStub, SingleThreadStopReason,
        run_blocking::{BlockingEventLoop, Event, WaitForStopReasonError},
    },
};
use link::Link;
use registers::{Arm, Layout, M68000};
use target::Debuggee;

use super::{complain, interrupt};
use crate::{
    emulator::{Emulator, Interrupted},
    machine::Processor,
};

/// How often a wait for gdb looks for Ctrl-C.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

type StopReason = SingleThreadStopReason<u32>;

/// Returns when gdb detaches or quits. Port 0 takes any free one.
pub fn serve(emulator: &mut Emulator, port: u16) -> Result<()> {
    let profile = emulator.machine().profile();
    if profile.processor == Processor::M68000 {
        serve_as::<M68000>(emulator, port)
    } else if profile.processor == Processor::ARM {
        serve_as::<Arm>(emulator, port)
    } else {
        bail!(
            "--gdb serves only the 68000 and the ARM; for the {}, use `orangery debug` without it",
            profile.name
        )
    }
}

fn serve_as<L: Layout>(emulator: &mut Emulator, port: u16) -> Result<()> {
    let stream = accept(port).with_context(|| format!("port {port}"))?;
    let mut debuggee = Debuggee::new(emulator);
    let outcome = GdbStub::new(Link::new(stream)?).run_blocking::<Loop<L>>(&mut debuggee);
    debuggee.release();
    match outcome {
        Ok(_) => Ok(()),
        Err(error) if error.is_target_error() => Err(error.into_target_error().context("gdb")?),
        Err(error) => Err(match error.into_connection_error() {
            Some((cause, _)) if cause.kind() == io::ErrorKind::Interrupted => Interrupted.into(),
            Some(_) => anyhow!("the connection to gdb was lost"),
            None => anyhow!("what connected does not speak gdb's protocol"),
        }),
    }
}

/// Loopback only, since whoever connects may read and write the user's files through `monitor`.
fn accept(port: u16) -> Result<TcpStream> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    listener.set_nonblocking(true)?;
    complain(&format!("waiting for gdb on {}", listener.local_addr()?));
    loop {
        match listener.accept() {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => thread::sleep(POLL_INTERVAL),
            accepted => return Ok(accepted?.0),
        }
        ensure!(!interrupt::take(), Interrupted);
    }
}

struct Loop<'a, L>(PhantomData<(&'a (), L)>);

impl<'a, L: Layout> BlockingEventLoop for Loop<'a, L> {
    type Target = Debuggee<'a, L>;
    type Connection = Link;
    type StopReason = StopReason;

    fn wait_for_stop_reason(
        debuggee: &mut Debuggee<'a, L>,
        link: &mut Link,
    ) -> Result<Event<StopReason>, WaitForStopReasonError<anyhow::Error, io::Error>> {
        use WaitForStopReasonError::{Connection, Target};
        loop {
            if let Some(reason) = debuggee.advance().map_err(Target)? {
                return Ok(Event::TargetStopped(reason));
            }
            if link.peek().map_err(Connection)?.is_some() {
                return link.read().map(Event::IncomingData).map_err(Connection);
            }
        }
    }

    fn on_interrupt(_: &mut Debuggee<'a, L>) -> Result<Option<StopReason>> {
        Ok(Some(StopReason::Signal(Signal::SIGINT)))
    }
}
