//! How files are opened.

use std::{path::PathBuf, sync::Arc};

use crate::{
    machine::Address,
    store::{self, DataFolder, Store},
    system::Model,
};

#[derive(Clone, Debug)]
pub struct Options {
    pub store: Arc<dyn Store>,
    /// Without it, the file decides.
    pub model: Option<Model>,
    pub roms: Vec<PathBuf>,
    pub cheats: CheatOptions,
    /// Names and positions of switches, for every machine that has them.
    pub switches: Vec<(String, String)>,
    /// Which of a file's tapes, disks or programs to start.
    pub start: Option<String>,
    /// Without it, no slots or disk writes are read or kept.
    pub data_folder: Option<PathBuf>,
    /// With no data folder, one in which only ROMs and system disks are looked for.
    pub rom_folder: Option<PathBuf>,
    /// Without it, every bare program waits for a whole boot.
    pub boot_cache: Option<BootCacheOptions>,
    /// Gives the local time. Without it, a machine's clock starts at a fixed date.
    pub clock: Option<fn() -> jiff::civil::DateTime>,
    pub no_autoload: bool,
    pub program: ProgramOptions,
    /// Someone is there to choose among programs, and to see a boot's progress frame by frame.
    pub is_interactive: bool,
}

impl Options {
    pub fn data(&self) -> DataFolder {
        DataFolder::new(self.store.clone(), self.data_folder.as_deref())
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            store: store::usual(),
            model: None,
            roms: Vec::new(),
            cheats: CheatOptions::default(),
            switches: Vec::new(),
            start: None,
            data_folder: None,
            rom_folder: None,
            boot_cache: None,
            clock: None,
            no_autoload: false,
            program: ProgramOptions::default(),
            is_interactive: false,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct CheatOptions {
    pub pokes: Vec<(Address, u8)>,
    pub pok_files: Vec<PathBuf>,
    pub names: Vec<String>,
}

/// How bare programs are started.
#[derive(Clone, Debug, Default)]
pub struct ProgramOptions {
    pub arguments: Vec<String>,
    /// Start from the shell even if there is an icon.
    pub from_shell: bool,
    /// The user's own system disk, archive or folder.
    pub system: Option<PathBuf>,
    /// The user's files and folders that go beside the program.
    pub added: Vec<PathBuf>,
}

#[derive(Clone, Debug)]
pub struct BootCacheOptions {
    pub folder: PathBuf,
    /// Tells builds of Orangery apart, as another might have booted differently.
    pub build: String,
}
