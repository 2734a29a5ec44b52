//! The debugger's part of the command line: `orangery debug`, `--symbols`, `--watch` and `--gdb`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{ArgMatches, Args};

use super::{
    arguments::{Commands, Game},
    play, scripts,
};
use crate::{
    emulator::{Emulator, Interrupted},
    headless::{
        self,
        prompt::{self, Prompt, Setup, Watch},
        run::Plan,
    },
    store,
};

#[derive(Debug, Args)]
pub struct Debug {
    #[command(flatten)]
    game: Game,
    #[command(flatten)]
    commands: Commands,
    #[command(flatten)]
    authoring: Authoring,
    #[command(flatten)]
    gdb: Gdb,
    /// Show the machine in a window too, where `continue` plays it in real time
    #[arg(long, conflicts_with = "gdb")]
    window: bool,
}

#[derive(Debug, Args)]
pub struct Authoring {
    /// Read labels from pasmo, sjasmplus or nm; repeatable
    #[arg(long, value_name = "FILE")]
    symbols: Vec<PathBuf>,
    /// When FILE or an added file changes, open it and carry out the commands again
    #[arg(long, requires = "file")]
    watch: bool,
}

#[derive(Debug, Args)]
pub struct Gdb {
    /// After the commands, serve the 68000 or the ARM to gdb on 127.0.0.1 until it leaves; 0 is any
    /// free port
    #[arg(long = "gdb", id = "gdb", value_name = "PORT", conflicts_with = "watch")]
    pub port: Option<u16>,
}

impl Authoring {
    /// With no `--symbols`, it takes those beside the file.
    pub fn setup(&self, game: &Game, commands: &Commands, matches: &ArgMatches) -> Result<Setup> {
        let beside = || game.file.as_deref().and_then(prompt::symbols_beside).into_iter().collect();
        let symbols = if self.symbols.is_empty() { beside() } else { self.symbols.clone() };
        let watch = self.watch(game, &symbols)?;
        Ok(Setup { symbols, scripts: scripts(commands, matches)?, watch, prompt: None })
    }

    fn watch(&self, game: &Game, symbols: &[PathBuf]) -> Result<Option<Watch>> {
        let file = game.file.as_deref().filter(|_| self.watch);
        file.map(|file| Watch::new(file, &game.add, symbols)).transpose()
    }

    /// Follows a plan once, or each time that the file is rebuilt.
    pub fn run(&self, game: &Game, plan: &Plan) -> Result<()> {
        let Some(mut watch) = self.watch(game, &self.symbols)? else {
            return run_once(game, &self.symbols, plan);
        };
        loop {
            match run_once(game, &self.symbols, plan) {
                Ok(()) => headless::complain("done; waiting for the file to change"),
                Err(error) if error.is::<Interrupted>() => return Err(error),
                Err(error) => headless::complain(&format!("{error:#}")),
            }
            watch.wait()?;
        }
    }
}

fn run_once(game: &Game, symbols: &[PathBuf], plan: &Plan) -> Result<()> {
    let mut emulator = Emulator::open(game.origin(), game.options())?;
    symbols.iter().try_for_each(|file| emulator.load_symbols(file))?;
    headless::run::run(&mut emulator, plan)
}

pub fn debug(arguments: &Debug, matches: &ArgMatches) -> Result<()> {
    let Debug { game, commands, authoring, gdb, window } = arguments;
    let setup = authoring.setup(game, commands, matches)?;
    if gdb.port.is_some() {
        let plan = Plan { scripts: setup.scripts, gdb_port: gdb.port, ..Plan::default() };
        return run_once(game, &setup.symbols, &plan);
    }
    let folders = store::usual().folders(game.places.data_dir.as_deref());
    let history = folders.map(|folders| folders.data.join("debug-history"));
    let setup = Setup { prompt: Some(Prompt { history }), ..setup };
    if *window {
        return play(game, Some(setup));
    }
    prompt::run(&mut Emulator::open(game.origin(), game.options())?, setup)
}

/// Lets a session work on the machine that the window runs.
#[cfg(feature = "desktop")]
pub fn remote(setup: Setup) -> crate::desktop::Remote {
    use crate::headless::prompt::{Runner, Session};
    let mut session = Session::new(setup, Runner::Window);
    Box::new(move |emulator| session.poll(emulator, std::time::Duration::ZERO))
}
