//! The command line's grammar.

use std::{env, fs, path::PathBuf};

use clap::{ArgAction, Args, Parser, Subcommand, ValueHint, builder::PossibleValuesParser};

use super::debug::{self, Authoring, Gdb};
use crate::{
    command::{SyntaxError, parse_address, parse_number},
    machine::{Address, Switch},
    media::text,
    open::{BootCacheOptions, CheatOptions, Options, Origin, ProgramOptions},
    store,
    system::Model,
    systems,
};

const EXAMPLES: &str = "\
Examples:
  orangery                         Open the library of games; the first time, play the demo
  orangery game.tzx --cheat infinite-lives
  orangery run demo -e 'until text \"ENTER to play\"; key enter' --frames 50 --screenshot demo.png
  orangery run -e help             List the commands

Exit status: 0 done, 1 a file or command failed, 2 wrong usage, 3 an `until` ran out.";

#[derive(Debug, Parser)]
#[command(name = "orangery", version = version(), about = about(), long_about = long_about())]
#[command(after_help = EXAMPLES, args_override_self = true)]
#[command(override_usage = "orangery [FILE] [OPTIONS]\n       orangery <COMMAND> [ARGUMENTS]")]
pub struct Arguments {
    #[command(subcommand)]
    pub task: Option<Task>,
    #[command(flatten)]
    pub game: Game,
    #[command(flatten)]
    pub commands: Commands,
    #[command(flatten)]
    pub authoring: Authoring,
    /// Log more to standard error; repeatable. RUST_LOG also works
    #[arg(short, long, action = ArgAction::Count, global = true)]
    pub verbose: u8,
}

#[derive(Debug, Subcommand)]
pub enum Task {
    /// Run with no window or sound device, as fast as possible
    Run(Run),
    /// Debug at a prompt, with breakpoints and stepping in both directions
    Debug(debug::Debug),
    /// Say what a file is and holds
    Info {
        file: PathBuf,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Convert a tape, snapshot, disk or screen to another format, or unpack files to a folder
    Convert {
        /// The file or folder to read
        #[arg(value_name = "IN")]
        input: PathBuf,
        /// The file to write, whose extension gives the format, or a folder
        #[arg(value_name = "OUT")]
        output: PathBuf,
    },
    /// List the cheats that apply to a file
    #[command(mut_args(|it| if it.get_id() == "file" { it.required(true) } else { it }))]
    Cheats(Game),
    /// Say which ROMs were found, and how to get the others
    Roms {
        #[command(flatten)]
        places: Places,
        #[command(subcommand)]
        task: Option<RomsTask>,
    },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    Man,
}

#[derive(Debug, Subcommand)]
pub enum RomsTask {
    /// Keep ROMs and system disks in the data folder, where they are then found
    Add {
        /// A ROM or a system disk, or an archive or folder that holds some
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
        /// The data folder, if not the usual one
        #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
        data_dir: Option<PathBuf>,
    },
}

#[derive(Debug, Args)]
pub struct Run {
    #[command(flatten)]
    pub game: Game,
    #[command(flatten)]
    pub commands: Commands,
    #[command(flatten)]
    pub authoring: Authoring,
    #[command(flatten)]
    pub gdb: Gdb,
    /// After the commands, run this many frames
    #[arg(long, value_name = "N", value_parser = |text: &str| parse_number::<u64>(text, "N"))]
    pub frames: Option<u64>,
    /// At the end, write the picture, as .png or .scr
    #[arg(long, value_name = "FILE")]
    pub screenshot: Option<PathBuf>,
    /// Write the whole run's sound to a WAV file
    #[arg(long, value_name = "FILE")]
    pub wav: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct Commands {
    /// Run commands, separated by `;`; repeatable. `orangery run -e help` lists them
    #[arg(short, long, value_name = "COMMANDS")]
    pub execute: Vec<String>,
    /// Run a file of commands, or `-` for standard input; repeatable
    #[arg(long, value_name = "FILE")]
    pub script: Vec<PathBuf>,
}

/// What to open, and how.
#[derive(Debug, Args)]
pub struct Game {
    /// A tape, snapshot, state, recording, disk, program, archive or folder, or a built-in program such as `demo`
    #[arg(index = 1, value_hint = ValueHint::AnyPath)]
    pub file: Option<PathBuf>,
    /// The machine to emulate. The default is chosen from the file and the ROMs at hand
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(systems::models().map(Model::spelling)))]
    model: Option<String>,
    #[command(flatten)]
    pub places: Places,
    /// Write a byte once the program has loaded, before it starts; repeatable
    #[arg(long, value_name = "[BANK:]ADDR,VALUE", value_parser = poke)]
    poke: Vec<(Address, u8)>,
    /// Read cheats from a POK file. GAME.pok beside GAME.tzx is read anyway
    #[arg(long, value_name = "FILE")]
    pok: Vec<PathBuf>,
    /// Switch a cheat on once the program has loaded; repeatable. Built in: infinite-lives, skip-codes
    #[arg(long, value_name = "NAME")]
    cheat: Vec<String>,
    /// Which program, tape or disk to start, where FILE holds several
    #[arg(long, value_name = "PATH")]
    start: Option<String>,
    /// Your own system disk, archive or folder, for a program that does not boot by itself; or the
    /// version of one that `roms add` has kept
    #[arg(long, visible_alias = "workbench", value_name = "DISK", value_hint = ValueHint::AnyPath)]
    system: Option<PathBuf>,
    /// Put a file or folder beside the program; repeatable. Text is converted for the machine
    #[arg(long, value_name = "FILE", value_hint = ValueHint::AnyPath)]
    pub add: Vec<PathBuf>,
    /// Start the program from the shell, although it has an icon
    #[arg(long)]
    shell: bool,
    /// Arguments for the program, which is then started from the shell
    #[arg(index = 2, last = true, value_name = "ARGUMENTS")]
    arguments: Vec<String>,
    /// Set one of the machine's switches; repeatable. `orangery run -e set` lists them
    #[arg(long, value_name = "NAME=VALUE", value_parser = setting)]
    set: Vec<(String, String)>,
    /// Insert the tape or disk, but do not start it
    #[arg(long)]
    no_autoload: bool,
    /// Load tapes and disks at their real speed
    #[arg(long)]
    no_fast_load: bool,
}

#[derive(Debug, Args)]
pub struct Places {
    /// Use a ROM of your own; repeatable
    #[arg(long, value_name = "FILE")]
    pub rom: Vec<PathBuf>,
    /// Where settings, slots, disk writes and caches are kept
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub data_dir: Option<PathBuf>,
}

impl Game {
    pub fn origin(&self) -> Option<Origin> {
        self.file.clone().map(Origin::Path)
    }

    pub fn options(&self) -> Options {
        let (name, position) = Switch::NO_FAST_LOAD;
        let slow = self.no_fast_load.then(|| (name.to_owned(), position.to_owned()));
        let store = store::usual();
        let folders = store.folders(self.places.data_dir.as_deref());
        Options {
            store,
            model: self.model.as_deref().and_then(|spelling| spelling.parse().ok()),
            roms: self.places.rom.clone(),
            cheats: CheatOptions {
                pokes: self.poke.clone(),
                pok_files: self.pok.clone(),
                names: self.cheat.clone(),
            },
            switches: self.set.iter().cloned().chain(slow).collect(),
            start: self.start.clone(),
            data_folder: self.places.data_dir.clone(),
            rom_folder: None,
            boot_cache: folders.map(|it| BootCacheOptions { folder: it.cache, build: build() }),
            clock: self.places.data_dir.is_some().then_some(super::local_time),
            no_autoload: self.no_autoload,
            program: ProgramOptions {
                arguments: self.arguments.clone(),
                from_shell: self.shell,
                system: self.system.clone(),
                added: self.add.clone(),
            },
            is_interactive: false,
        }
    }
}

fn version() -> String {
    let copyrights = systems::ALL.iter().filter_map(|system| system.copyright());
    [env!("CARGO_PKG_VERSION")].into_iter().chain(copyrights).collect::<Vec<_>>().join("\n")
}

fn about() -> String {
    let names = text::joined(systems::ALL.iter().map(|system| system.name()), "and");
    format!("Runs {names} programs unchanged, on exact models of their machines")
}

fn long_about() -> String {
    format!("{}.\n\nWith no COMMAND it plays FILE in a window, or opens the library.", about())
}

/// Tells this build of Orangery from any other.
fn build() -> String {
    let program = env::current_exe().and_then(fs::metadata).ok();
    let program = program.map(|file| (file.len(), file.modified().ok()));
    format!("{} {program:?}", env!("CARGO_PKG_VERSION"))
}

fn poke(text: &str) -> Result<(Address, u8), SyntaxError> {
    let (address, value) =
        text.split_once(',').ok_or_else(|| SyntaxError::new("expected [BANK:]ADDR,VALUE"))?;
    Ok((parse_address(address.trim())?, parse_number(value.trim(), "a byte")?))
}

fn setting(text: &str) -> Result<(String, String), SyntaxError> {
    let (name, value) =
        text.split_once('=').ok_or_else(|| SyntaxError::new("expected NAME=VALUE"))?;
    Ok((name.into(), value.into()))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn the_grammar_is_consistent() {
        super::Arguments::command().debug_assert();
    }
}
