//! The floppy that the system boots from, which is made afresh at each start.

use std::sync::Arc;

use super::preferences;
use crate::{
    media::{FormatError, Medium, tree::Tree},
    system::DiskBuilder,
    systems::amiga::formats::{
        amigados::{self, Volume},
        disk::Disk,
    },
};

pub const VOLUME: &str = "Orangery";
pub const ORDERS: &str = "S/Starter-Orders";
const SCRIPT: &str = "S/Startup-Sequence";
const COMMAND: &str = "Starter";
const STARTER: &[u8] = include_bytes!("../guest/Starter");

#[derive(Clone, Debug)]
pub struct BootDisk {
    pub files: Tree,
}

impl BootDisk {
    /// A disk that runs the starter, and has no orders for it yet.
    pub fn new(is_aros: bool) -> Self {
        let mut files = Tree::default();
        files.add_file(SCRIPT, format!("{COMMAND}\n").as_bytes()).expect("the name is legal");
        files.add_file(COMMAND, STARTER).expect("the name is legal");
        if !is_aros {
            files.add_file(preferences::PATH, preferences::file()).expect("the name is legal");
        }
        Self { files }
    }
}

impl DiskBuilder for BootDisk {
    fn files(&self) -> &Tree {
        &self.files
    }

    fn boot_files(&self) -> &[&str] {
        &[SCRIPT, ORDERS, COMMAND]
    }

    fn build(&self, files: &Tree) -> Result<Medium, FormatError> {
        // The shell has the script and `S` open while the disk is changed, so they must not move.
        let mut sectors =
            Volume::new(VOLUME, files.clone()).write_starting_with(&[SCRIPT, ORDERS])?;
        amigados::make_bootable(&mut sectors);
        let disk = Disk::from_sectors(sectors).expect("a volume is the size of a disk");
        Ok(Medium::Floppy(Arc::new(disk)))
    }
}
