//! Starting an application as a double click would.
//!
//! RISC OS boots to its desktop with the HostFS module and two blank discs. That much is the same
//! for every program, and so is cached. Then the program's files go in, with any floppy and a
//! disc that holds `!System`, a scrap folder and the orders that the module's task carries out.

mod boot;
mod orders;
mod programs;
#[cfg(test)]
mod tests;

pub use programs::programs;

use self::{
    boot::DesktopBoot,
    orders::{Home, IN_ROM, Orders, SCRAP},
    programs::{SYSTEM, is_application},
};
use super::{
    formats::{adfs, disc::Disc, files, text},
    hostfs::{self, ORDERS, disc},
};
use crate::{
    machine::{Drive, Refusal},
    media::{
        Blob, FormatError, Medium,
        tree::{BadName, Entry, Tree, addresses, is_within, same_path, split_path},
    },
    system::{
        Confidence, DiskBuilder, DiskSource, Launcher, Plan, Program, Report, Request, SystemTitle,
        Volume,
    },
};

const FILES_DRIVE: Drive = Drive::HardDisk(hostfs::FILES);
const SYSTEM_DRIVE: Drive = Drive::HardDisk(hostfs::SYSTEM);

pub struct Starter;

impl Launcher for Starter {
    fn noun(&self) -> &'static str {
        "RISC OS application"
    }

    fn system_noun(&self) -> &'static str {
        "a disc, archive or folder that holds a !System"
    }

    fn claim(&self, files: &Tree) -> Option<Confidence> {
        let has_programs = || !programs(&files::admit(files).0).is_empty();
        files::has_types(files)
            .then(|| if has_programs() { Confidence::Likely } else { Confidence::Faint })
    }

    fn admit(&self, files: &Tree) -> (Tree, Vec<BadName>) {
        let (mut files, mut left_out) = files::admit(files);
        let is_long = |path: &&str| files::guest_name(path).len() > disc::MAX_PATH;
        for path in
            files.iter().map(|(path, _)| path).filter(is_long).map(String::from).collect::<Vec<_>>()
        {
            files.remove(&path);
            left_out.push(BadName { path, place: "a disc", why: "the path is too long" });
        }
        (files, left_out)
    }

    /// An application is a directory, and its name counts.
    fn enclose(&self, name: &str, files: &Tree) -> Option<Tree> {
        let has = |leaf| files.iter().any(|(path, _)| same_path(without_suffix(path), leaf));
        let is_one = has("!Run") || same_path(name, SYSTEM) && !has(SYSTEM);
        is_one.then(|| files::in_own_folder(&format!("!{}", name.trim_start_matches('!')), files))
    }

    fn lone_program(&self, name: &str, bytes: Blob, _: &dyn Fn(&str) -> Option<Blob>) -> Volume {
        let mut files = Tree::default();
        _ = files.add_file(name, bytes);
        Volume::new(name, self.admit(&files).0)
    }

    /// A disc with no application and no single program counts too, so that it is just put in the
    /// drive and needs no particular ROM.
    fn is_bootable(&self, disk: &Medium) -> bool {
        let has_nothing_to_start = |Volume { files, .. }| {
            let programs = programs(&files);
            programs.len() != 1 && !programs.iter().any(|it| files.has_folder(&it.path))
        };
        disk.downcast::<Disc>().is_some_and(|disc| disc.is_bootable())
            || self.read_volume(disk).is_ok_and(has_nothing_to_start)
    }

    fn read_volume(&self, disk: &Medium) -> Result<Volume, FormatError> {
        if let Medium::HardDisk(disk) = disk {
            return Ok(Volume::new("HostFS", disc::Disc::mount(disk.clone())?.files()?));
        }
        let disc = disk.downcast().ok_or_else(|| FormatError::new("not an ADFS disc"))?;
        adfs::read(&disc)
    }

    fn programs(&self, files: &Tree) -> Vec<Program> {
        programs(files)
    }

    /// A path from `$` is RISC OS's own.
    fn tree_path(&self, typed: &str) -> String {
        match typed.split_once("$.") {
            Some((_, path)) => files::tree_name(&text::encode(path)),
            None => without_suffix(typed).into(),
        }
    }

    fn desktop(&self) -> Option<&'static str> {
        Some("Desktop")
    }

    fn list(&self, what: &str, files: &Tree) -> Report {
        super::info::list(what, &files::admit(files).0)
    }

    fn text_file(&self, text: &str) -> Entry {
        Entry::file(text::encode(text))
    }

    fn system_title(&self, files: &Tree) -> Option<SystemTitle> {
        system_folder(files).map(|_| SystemTitle { preference: 0, name: SYSTEM.into() })
    }

    fn plan(&self, request: &Request) -> Result<Plan, Refusal> {
        let Request { volume, start, arguments, system, .. } = *request;
        let Volume { files, disk, damage, .. } = volume;
        let floppy = disk.clone().filter(|disk| matches!(disk, Medium::Floppy(_)));
        // An application finds its files by its own path, so it can run from their faster copy.
        let is_movable = damage.is_empty() && start.is_some_and(|path| files.has_folder(path));
        let home = match floppy {
            None => Home::HostFs,
            Some(_) if is_movable => Home::CopyOfFloppy,
            Some(_) => Home::Floppy,
        };
        let system = system.map(|volume| &volume.files);
        if system.is_some_and(|files| system_folder(files).is_none()) {
            return Err(Refusal::new("what was given with --system holds no !System"));
        }
        let mut system = system_files(system, files);
        let orders = Orders { home, files, system: &system, start, arguments }.text()?;
        system.add_file(ORDERS, orders).expect("the name is free");
        let mut disks = vec![
            (FILES_DRIVE, built("Files", files.clone(), &[])),
            (SYSTEM_DRIVE, built("System", system, &[ORDERS])),
        ];
        disks.extend(floppy.map(|disk| (Drive::Floppy(0), DiskSource::Own(disk))));
        let is_empty = start.is_none() && programs(files).is_empty();
        let warning = "There is no application in it, so the desktop shows its files";
        let warnings = is_empty.then(|| warning.into()).into_iter().collect();
        Ok(Plan { disks, boot: Box::new(DesktopBoot), warnings })
    }

    /// Takes a path in either spelling, a name that only one program has, with or without its
    /// `!`, or the name of an application in the ROM.
    fn find<'a>(&self, files: &'a Tree, typed: &str) -> Option<&'a str> {
        let wanted = self.tree_path(typed);
        let wanted = wanted.trim_start_matches("./").trim_matches('/');
        let programs = programs(files);
        let is_named = |path: &str| {
            [wanted, &format!("!{wanted}")].iter().any(|it| same_path(it, split_path(path).1))
        };
        let at = |path: &str| {
            let (path, entry) = files.find(path)?;
            (entry.data.is_some() || is_application(path, entry)).then_some(path)
        };
        let mut named = programs.iter().filter(|program| is_named(&program.path));
        let by_name = match (named.next(), named.next()) {
            (Some(only), None) => at(&only.path),
            (Some(major), Some(minor)) if minor.is_minor && !major.is_minor => at(&major.path),
            (Some(_), Some(_)) => None,
            (None, _) => IN_ROM.into_iter().find(|name| is_named(name)),
        };
        at(wanted).or_else(|| at(&files::tree_name(&text::encode(wanted)))).or(by_name)
    }
}

fn without_suffix(path: &str) -> &str {
    addresses::split(path).map_or(path, |(stem, _)| stem)
}

/// The `!System` that is nearest the top.
fn system_folder(files: &Tree) -> Option<&str> {
    let folders = files.iter().filter(|(_, entry)| entry.data.is_none()).map(|(path, _)| path);
    let systems = folders.filter(|path| same_path(split_path(path).1, SYSTEM));
    systems.min_by_key(|path| path.matches('/').count())
}

/// Many programs take `System$Path` for one directory, so the user's `!System` and the program's
/// are merged. The user's files win.
fn system_files(users: Option<&Tree>, programs: &Tree) -> Tree {
    let mut disc = Tree::default();
    for folder in [SCRAP, &format!("{SYSTEM}/Modules")] {
        disc.add_folder(folder).expect("the name is free");
    }
    for files in users.into_iter().chain([programs]) {
        let Some(folder) = system_folder(files) else { continue };
        for (path, entry) in files.iter().filter(|(path, _)| is_within(path, folder)) {
            _ = disc.add(&format!("{SYSTEM}{}", &path[folder.len()..]), entry.clone());
        }
    }
    disc
}

fn built(label: &str, files: Tree, boot_files: &'static [&'static str]) -> DiskSource {
    let builder = Box::new(HostDisc { files, boot_files });
    DiskSource::Built { builder, label: label.into(), layout: String::new() }
}

struct HostDisc {
    files: Tree,
    boot_files: &'static [&'static str],
}

impl DiskBuilder for HostDisc {
    fn files(&self) -> &Tree {
        &self.files
    }

    fn boot_files(&self) -> &[&str] {
        self.boot_files
    }

    fn build(&self, files: &Tree) -> Result<Medium, FormatError> {
        Ok(Medium::HardDisk(disc::write(files)))
    }
}
