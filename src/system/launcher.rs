//! A system's part in starting a program that does not boot by itself.
//!
//! The pipeline is in `open::program`. A system says only what a program is, how disks are made
//! for it, and how far its boot has come.

use super::{Confidence, Report};
use crate::{
    machine::{Drive, Machine, Refusal},
    media::{
        Blob, FormatError, HardDisk, Medium,
        tree::{BadName, Entry, Tree, same_path, split_path},
    },
};

pub trait Launcher: Sync {
    /// What messages call one of its programs.
    fn noun(&self) -> &'static str;

    /// What `--system` takes, for a message.
    fn system_noun(&self) -> &'static str;

    /// How sure it is that the files are for this system. With `Likely` or more, an archive is
    /// taken whole even if it also holds tapes or disks. `Faint` means that the files are this
    /// system's, but none is a program.
    fn claim(&self, files: &Tree) -> Option<Confidence>;

    /// The files under names that the guest accepts, and the reasons for any that are left out.
    fn admit(&self, files: &Tree) -> (Tree, Vec<BadName>);

    /// For a system whose programs are folders. If the files are the contents of such a program,
    /// this puts them inside a folder of that name.
    fn enclose(&self, _name: &str, _files: &Tree) -> Option<Tree> {
        None
    }

    /// The volume for an executable by itself. `sibling` reads the file beside it that has its
    /// name with this ending.
    fn lone_program(
        &self,
        name: &str,
        bytes: Blob,
        sibling: &dyn Fn(&str) -> Option<Blob>,
    ) -> Volume;

    fn is_bootable(&self, disk: &Medium) -> bool;

    fn read_volume(&self, disk: &Medium) -> Result<Volume, FormatError>;

    /// The likeliest first.
    fn programs(&self, files: &Tree) -> Vec<Program>;

    /// Turns a path in the guest's spelling, perhaps with a drive, into a path in a tree.
    fn tree_path(&self, typed: &str) -> String;

    /// What `--start` takes to show the files on the guest's desktop, with nothing started.
    fn desktop(&self) -> Option<&'static str> {
        None
    }

    /// What `info` says of the files, in a summary that begins with `what`.
    fn list(&self, what: &str, files: &Tree) -> Report {
        Report::of_files(what, files, &self.programs(files))
    }

    /// A text file in the guest's character set, with its line ends and file type. Each line of
    /// `text` ends with a line feed. The default keeps those, and uses Latin-1.
    fn text_file(&self, text: &str) -> Entry {
        Entry::file(text.chars().map(|it| u8::try_from(it).unwrap_or(b'?')).collect::<Vec<u8>>())
    }

    /// `None` unless the files hold a system that programs should be started on unasked.
    fn system_title(&self, _files: &Tree) -> Option<SystemTitle> {
        None
    }

    /// The system disk that a ROM carries.
    fn system_in_rom(&self, _rom: &[u8]) -> Option<Volume> {
        None
    }

    /// What makes a hard disk of [`DiskSource::Files`].
    fn hard_disk_builder(&self) -> Option<fn(&Volume) -> HardDisk> {
        None
    }

    fn plan(&self, request: &Request) -> Result<Plan, Refusal>;

    /// Takes a file's path, or a name or folder that only one program has.
    fn find<'a>(&self, files: &'a Tree, typed: &str) -> Option<&'a str> {
        let wanted = self.tree_path(typed);
        let wanted = wanted.trim_start_matches("./").trim_matches('/');
        let mut matches = self.programs(files).into_iter().map(|it| it.path).filter(|path| {
            let (folder, name) = split_path(path);
            same_path(name, wanted) || same_path(folder, wanted)
        });
        let path = match (files.file(wanted), matches.next(), matches.next()) {
            (Some(_), ..) => wanted.to_owned(),
            (None, Some(only), None) => only,
            _ => return None,
        };
        files.find(&path).map(|(path, _)| path)
    }
}

/// The files among which a program is: a disk's, an archive's or a folder's.
#[derive(Clone, Debug)]
pub struct Volume {
    pub name: String,
    pub files: Tree,
    /// What could not be read, one line each.
    pub damage: Vec<String>,
    /// The disk that they are on, if they came on one.
    pub disk: Option<Medium>,
}

impl Volume {
    pub fn new(name: &str, files: Tree) -> Self {
        Self { name: name.to_owned(), files, damage: Vec::new(), disk: None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    pub path: String,
    /// A helper, such as a shell's command, which is never started unasked beside a real program.
    pub is_minor: bool,
}

/// Of the systems at hand, the greatest is used.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SystemTitle {
    pub preference: u8,
    /// With its version.
    pub name: String,
}

/// What is to be started, and how.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub volume: &'a Volume,
    /// The ROMs of the machine that it will run on.
    pub roms: &'a [Blob],
    /// The path in `volume` of a program or a document. `None` if it holds no program.
    pub start: Option<&'a str>,
    pub arguments: &'a [String],
    /// Start from the shell even if there is an icon. Any argument implies it.
    pub from_shell: bool,
    /// The user's own system disk.
    pub system: Option<&'a Volume>,
}

pub struct Plan {
    /// They go in, in this order, once the system has booted.
    pub disks: Vec<(Drive, DiskSource)>,
    pub boot: Box<dyn Boot>,
    pub warnings: Vec<String>,
}

pub enum DiskSource {
    /// The disk that the program came on. Its writes are kept as they are when it boots.
    Own(Medium),
    /// Made afresh at each start, with the files that the program wrote to the last one.
    Built {
        builder: Box<dyn DiskBuilder>,
        /// Tells it from the other disks that are built for the same files: `DF1`.
        label: String,
        /// Empty, unless the files lie differently for each program; then that program's path.
        layout: String,
    },
    /// A hard disk that is made afresh at each start. Only the files that the program writes are
    /// kept, without forks, so that costs the same however large the others are.
    Files { volume: Volume, label: &'static str, formerly: Vec<FormerFloppy> },
    /// The built disk that [`Boot::prepare`] put in, which stays. The cached boot needs it as it was
    /// first built, so what the program wrote to it last time has to reach the guest another way.
    Booted { builder: Box<dyn DiskBuilder>, label: String, restore: Box<Restore> },
    /// What is written to it is dropped.
    Scratch(Medium),
}

/// A floppy that an earlier release may have [built](DiskSource::Built) for the same files.
pub struct FormerFloppy {
    pub label: String,
    pub layout: String,
    pub extension: &'static str,
}

/// Takes the boot disk with the kept writes merged in. Returns a disk for another drive, from
/// which the guest copies those changes to the disk that it booted from.
type Restore = dyn FnOnce(&Medium) -> Result<(Drive, Medium), FormatError>;

pub trait DiskBuilder {
    /// What is on it when the program has written nothing.
    fn files(&self) -> &Tree;

    /// The files that start the program, which no program may change.
    fn boot_files(&self) -> &[&str] {
        &[]
    }

    fn build(&self, files: &Tree) -> Result<Medium, FormatError>;
}

/// Boots a machine in two stages. The first must not depend on the program, since its end is
/// cached. Each stage's method is called after each frame, with the count of that stage's frames.
pub trait Boot: Send {
    /// Whether the machine starts with the settings that its battery has kept.
    fn takes_battery(&self) -> bool {
        false
    }

    /// Whether the program goes on to load itself after the boot, so that pokes must wait.
    fn leaves_loading(&self) -> bool {
        false
    }

    /// Readies a machine that has not yet run. All that the first stage needs goes in now.
    fn prepare(&mut self, machine: &mut dyn Machine) -> Result<(), Refusal>;

    /// Whether the system has booted, and waits for the program's disks.
    fn has_booted(&mut self, machine: &mut dyn Machine, frames: u32) -> Result<bool, Refusal>;

    /// Returns a watch once the program is loaded and about to start.
    fn has_loaded(
        &mut self,
        machine: &mut dyn Machine,
        frames: u32,
    ) -> Result<Option<Box<dyn ProgramWatch>>, Refusal>;

    /// About how many frames each stage takes, for the progress bar.
    fn usual_frames(&self) -> [u32; 2];
}

/// Watches a program once it has started.
pub trait ProgramWatch: Send {
    /// Whether the program has yet to show itself.
    fn is_starting(&self, machine: &dyn Machine) -> bool;

    /// Called after each frame, and returns what the user should be told.
    fn look(&mut self, machine: &dyn Machine) -> Vec<String>;

    fn fork(&self) -> Box<dyn ProgramWatch>;
}
