//! The `orangery` program: arguments in, exit status out.

mod arguments;
mod debug;

use std::{env, ffi::OsString, io, process::ExitCode};

use anyhow::Result;
use arguments::{Arguments, Commands, Game, RomsTask, Run, Task};
use clap::{ArgMatches, CommandFactory, FromArgMatches};
use log::LevelFilter;

use crate::{
    api::ErrorKind,
    emulator::{Emulator, Interrupted},
    headless::{
        self, interrupt,
        prompt::Setup,
        run::{Plan, Script},
    },
};

/// Does what the process's arguments ask.
pub fn main() -> ExitCode {
    let matches = parse(env::args_os().collect());
    let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    start_logging(arguments.verbose);
    match perform(arguments, matches.subcommand().map_or(&matches, |(_, matches)| matches)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            headless::complain(&format!("{error:#}"));
            exit_status(&error).into()
        }
    }
}

/// Options that come before a subcommand are taken as its own.
fn parse(mut words: Vec<OsString>) -> ArgMatches {
    let matches = Arguments::command().get_matches_from(&words);
    let Some(name) = matches.subcommand_name() else { return matches };
    match words.iter().skip(1).position(|word| word == name) {
        None | Some(0) => matches,
        Some(words_before) => {
            words[1..=words_before + 1].rotate_right(1);
            Arguments::command().get_matches_from(words)
        }
    }
}

fn exit_status(error: &anyhow::Error) -> u8 {
    match ErrorKind::of(error) {
        _ if error.is::<Interrupted>() => interrupt::EXIT_STATUS,
        ErrorKind::Failed => 1,
        ErrorKind::Syntax => 2,
        ErrorKind::GaveUp => 3,
    }
}

fn start_logging(verbosity: u8) {
    let level = match verbosity {
        0 => LevelFilter::Warn,
        1 => LevelFilter::Info,
        2 => LevelFilter::Debug,
        _ => LevelFilter::Trace,
    };
    env_logger::Builder::new().filter_module("orangery", level).parse_default_env().init();
}

fn perform(arguments: Arguments, matches: &ArgMatches) -> Result<()> {
    match arguments.task {
        None => {
            let Arguments { game, commands, authoring, .. } = &arguments;
            let setup = authoring.setup(game, commands, matches)?;
            play(game, (setup.watch.is_some() || !setup.scripts.is_empty()).then_some(setup))
        }
        Some(Task::Run(arguments)) => run(arguments, matches),
        Some(Task::Debug(arguments)) => debug::debug(&arguments, matches),
        Some(Task::Info { file, json }) => headless::info::run(&file, json),
        Some(Task::Convert { input, output }) => headless::convert::run(&input, &output),
        Some(Task::Cheats(game)) => {
            let mut emulator = Emulator::open(game.origin(), game.options())?;
            let cheats = emulator.list_cheats();
            headless::print_notices(&mut emulator);
            headless::print(&cheats)
        }
        Some(Task::Roms { places, task: None }) => {
            headless::roms::run(&places.rom, places.data_dir.as_deref())
        }
        Some(Task::Roms { places, task: Some(RomsTask::Add { files, data_dir }) }) => {
            headless::roms::add(&files, data_dir.or(places.data_dir).as_deref())
        }
        Some(Task::Completions { shell }) => print_generated(|text| {
            clap_complete::generate(shell, &mut Arguments::command(), "orangery", text);
            Ok(())
        }),
        Some(Task::Man) => print_generated(write_manual),
    }
}

fn local_time() -> jiff::civil::DateTime {
    jiff::Timestamp::now().to_zoned_datetime(jiff::tz::TimeZone::system()).datetime()
}

#[cfg(feature = "desktop")]
fn play(game: &Game, setup: Option<Setup>) -> Result<()> {
    use crate::ui::Player;

    let mut options = game.options();
    options.is_interactive = true;
    options.clock = Some(local_time);
    options.data_folder = options.store.folders(game.places.data_dir.as_deref()).map(|it| it.data);
    let places = crate::desktop::places(game.places.data_dir.as_deref());
    // Commands need a game to work on, and cannot wait for a ROM.
    let player = match setup {
        Some(_) => {
            let origin = game.origin().or_else(|| Player::default_game(&options));
            Player::new(Emulator::open(origin, options)?, places)
        }
        None => Player::start(game.origin(), options, places)?,
    };
    crate::desktop::play(player, setup.map(debug::remote))
}

#[cfg(not(feature = "desktop"))]
fn play(_: &Game, _: Option<Setup>) -> Result<()> {
    anyhow::bail!("this build has no window (the `desktop` feature is off); use `orangery run`")
}

fn run(arguments: Run, matches: &ArgMatches) -> Result<()> {
    let Run { game, commands, authoring, gdb, frames, screenshot, wav } = arguments;
    let scripts = scripts(&commands, matches)?;
    authoring.run(&game, &Plan { scripts, gdb_port: gdb.port, frames, screenshot, wav })
}

/// The `-e` commands and the script files, in the order given.
fn scripts(commands: &Commands, matches: &ArgMatches) -> Result<Vec<Script>> {
    let positions = |option| matches.indices_of(option).into_iter().flatten();
    let inline = commands.execute.iter().map(|text| Ok(Script::inline(text)));
    let files = commands.script.iter().map(|file| Script::read(file));
    let mut scripts: Vec<_> =
        positions("execute").zip(inline).chain(positions("script").zip(files)).collect();
    scripts.sort_by_key(|&(position, _)| position);
    scripts.into_iter().map(|(_, script)| script).collect()
}

/// One page, with the options of `run` after those that it shares.
fn write_manual(text: &mut Vec<u8>) -> io::Result<()> {
    let mut command = Arguments::command().disable_help_subcommand(true);
    command.build();
    let page = clap_mangen::Man::new(command.clone().version(env!("CARGO_PKG_VERSION")));
    page.render_title(text)?;
    page.render_name_section(text)?;
    page.render_synopsis_section(text)?;
    page.render_description_section(text)?;
    page.render_options_section(text)?;
    for task in command.get_subcommands() {
        let mut section = Vec::new();
        let shared = |own: &clap::Arg| {
            command.get_arguments().any(|it| it.get_id() == own.get_id()) && !own.is_positional()
        };
        let own_options = task.clone().mut_args(|it| if shared(&it) { it.hide(true) } else { it });
        let page = clap_mangen::Man::new(own_options);
        page.render_description_section(&mut section)?;
        page.render_options_section(&mut section)?;
        let heading = format!(".SH \"ORANGERY {}\"", task.get_name().to_uppercase());
        let section = String::from_utf8_lossy(&section).replace(".SH OPTIONS\n", "");
        text.extend(section.replace(".SH DESCRIPTION", &heading).into_bytes());
    }
    page.render_extra_section(text)
}

fn print_generated(generate: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> Result<()> {
    let mut text = Vec::new();
    generate(&mut text)?;
    headless::print(&[String::from_utf8_lossy(&text).trim_end().to_owned()])
}
