//! Starting an application that is on no bootable disk.
//!
//! The Macintosh boots from a volume made of the user's System, on which Starter stands in for the
//! Finder. That much is the same for every program, and so is cached. Then the program's volume
//! goes in, with a volume of orders. Starter puts back what the program last wrote to the System's
//! volume, such as its preferences, and launches it as the Finder would.

mod boot;
mod orders;
mod programs;
pub mod system;
#[cfg(test)]
mod tests;

pub use programs::programs;

use self::{
    boot::StarterBoot,
    orders::{Kind, Orders},
    programs::Start,
    system::{System, SystemDisk},
};
use super::{
    formats::{
        self,
        application::Application,
        disk,
        finder::{APPLICATION, FinderInfo, TEXT},
        hfs, rom_disk, text,
    },
    needs::NO_SYSTEM,
};
use crate::{
    machine::{Drive, Refusal},
    media::{
        self, Blob, FormatError, HardDisk, MEGABYTE, Medium,
        tree::{BadName, Entry, Tree, split_path},
    },
    system::{
        Confidence, DiskBuilder, DiskSource, Launcher, Plan, Program, Report, Request, SystemTitle,
        Volume,
    },
};

const SYSTEM_DRIVE: Drive = Drive::HardDisk(0);
const PROGRAM_DRIVE: Drive = Drive::HardDisk(1);
const ORDERS_DRIVE: Drive = Drive::HardDisk(2);
/// What is free on the program's volume at each start.
const SPARE: usize = 4 * MEGABYTE;
const TEACH_TEXT: [u8; 4] = *b"ttxt";

pub struct Starter;

impl Launcher for Starter {
    fn noun(&self) -> &'static str {
        "Macintosh application"
    }

    fn system_noun(&self) -> &'static str {
        "a disk, archive or folder that holds a Macintosh System 6 or 7"
    }

    fn claim(&self, files: &Tree) -> Option<Confidence> {
        let confidence = |(_, entry): (_, &Entry)| match Application::of(entry) {
            Some(Application::Ordinary) => Some(Confidence::Likely),
            _ if entry.resource_fork.is_some() || FinderInfo::of(entry).file_type() != [0; 4] => {
                entry.data.as_ref().map(|_| Confidence::Faint)
            }
            _ => None,
        };
        files.iter().filter_map(confidence).max()
    }

    fn admit(&self, files: &Tree) -> (Tree, Vec<BadName>) {
        let mut typed = Tree::default();
        for (path, entry) in files.iter() {
            typed.add(path, self.with_type(entry)).expect("the paths are those of a tree");
        }
        hfs::legal_tree(&typed)
    }

    /// No application is a file with one fork.
    fn lone_program(&self, name: &str, _: Blob, _: &dyn Fn(&str) -> Option<Blob>) -> Volume {
        Volume::new(name, Tree::default())
    }

    /// A protected disk may have no volume that we can read, and yet boot.
    fn is_bootable(&self, disk: &Medium) -> bool {
        read(disk).ok().is_none_or(|volume| {
            volume.is_bootable() || (!volume.boot_blocks.is_empty() && !volume.damage.is_empty())
        })
    }

    fn read_volume(&self, disk: &Medium) -> Result<Volume, FormatError> {
        let formats::volume::Volume { name, files, damage, .. } = read(disk)?;
        Ok(Volume { name, files, damage, disk: Some(disk.clone()) })
    }

    fn programs(&self, files: &Tree) -> Vec<Program> {
        programs(files)
    }

    /// A path with a colon and no slash is the Macintosh's own, from the top of the volume.
    fn tree_path(&self, typed: &str) -> String {
        if typed.contains('/') { typed.to_owned() } else { typed.replace(':', "/") }
    }

    fn desktop(&self) -> Option<&'static str> {
        Some("Finder")
    }

    fn list(&self, what: &str, files: &Tree) -> Report {
        super::info::list(what, files)
    }

    fn text_file(&self, text: &str) -> Entry {
        let attributes = FinderInfo::new(TEXT, TEACH_TEXT).dated(0);
        Entry { attributes, ..Entry::file(text::encode(&text.replace('\n', "\r"), b'?')) }
    }

    fn system_title(&self, files: &Tree) -> Option<SystemTitle> {
        let system = System::find(files).filter(System::runs_on_68000)?;
        // System 6 starts sooner, leaves more memory, and runs more of a 68000's programs.
        let preference = match system.version().map(system::Version::major) {
            Some(6) => 2,
            Some(7) => 1,
            _ => 0,
        };
        Some(SystemTitle { name: system.title(), preference })
    }

    fn system_in_rom(&self, rom: &[u8]) -> Option<Volume> {
        self.read_volume(&Medium::HardDisk(HardDisk::new(rom_disk::read(rom)?))).ok()
    }

    fn plan(&self, request: &Request) -> Result<Plan, Refusal> {
        if !request.arguments.is_empty() {
            return Err(Refusal::new(
                "a Macintosh application takes no arguments; --start takes a document",
            ));
        }
        let start = request.start.map(|path| Start::of(&request.volume.files, path)).transpose()?;
        let mut warnings = Vec::new();
        if start.is_none() && programs(&request.volume.files).is_empty() {
            refuse_power_pc(&request.volume.files)?;
            warnings.push("There is no application in it, so the Finder shows its files".into());
        }
        let own = System::find(&request.volume.files).map(|_| request.volume);
        let (system_disk, system_title) = system_disk(request.system.or(own))?;
        let (name, program_disk) = program_disk(request.volume);
        let starting = starting_orders(&name, start.as_ref(), system_disk.files())?;
        let boot = StarterBoot {
            system_disk: system_disk.build(system_disk.files())?,
            system_title,
            application: start.map_or("Finder", |it| split_path(it.application.0).1).to_owned(),
        };
        let as_booted = SystemDisk::without_open_files(system_disk.files());
        let restore = move |merged: &Medium| {
            let merged = SystemDisk::without_open_files(&read(merged)?.files);
            let orders = Orders::update(system::VOLUME_NAME, &as_booted, &merged)?;
            Ok((ORDERS_DRIVE, orders.into_disk(starting)?))
        };
        let booted = DiskSource::Booted {
            builder: Box::new(system_disk),
            label: "System".into(),
            restore: Box::new(restore),
        };
        let disks = vec![program_disk, (SYSTEM_DRIVE, booted)];
        Ok(Plan { disks, boot: Box::new(boot), warnings })
    }
}

impl Starter {
    /// A file from a host has no type, without which no Open dialog lists it.
    fn with_type(&self, entry: &Entry) -> Entry {
        let mut entry = entry.clone();
        if entry.attributes.finder_info.is_some() {
            return entry;
        }
        let info = match &entry.data {
            Some(_) if Application::of(&entry).is_some() => FinderInfo::new(APPLICATION, *b"????"),
            Some(data) if media::text::is_text(data) => FinderInfo::new(TEXT, TEACH_TEXT),
            _ => return entry,
        };
        entry.attributes.finder_info = Some(info.0);
        entry
    }
}

pub fn read(disk: &Medium) -> Result<formats::volume::Volume, FormatError> {
    formats::volume::Volume::read(&disk::volume(disk).unwrap_or_default())
}

fn refuse_power_pc(files: &Tree) -> Result<(), Refusal> {
    let found = files.iter().find(|(_, it)| Application::of(it) == Some(Application::PowerPcOnly));
    found.map_or(Ok(()), |(path, _)| Err(programs::needs_power_pc(path)))
}

/// The volume to boot from, and the title of its System.
fn system_disk(volume: Option<&Volume>) -> Result<(SystemDisk, String), Refusal> {
    let volume = volume.ok_or(Refusal::new(NO_SYSTEM))?;
    let missing = || Refusal::new("what was given with --system holds no System file");
    let system = System::find(&volume.files).ok_or_else(missing)?;
    let image = volume.disk.as_ref().and_then(disk::volume);
    let own_blocks = image.and_then(|image| formats::volume::boot_blocks(&image));
    Ok((SystemDisk::new(&system, own_blocks)?, system.title()))
}

/// The volume's name, and where it goes. A floppy's files are copied to a hard disk, which is
/// faster and has room, unless the disk itself may matter.
fn program_disk(volume: &Volume) -> (String, (Drive, DiskSource)) {
    let matters = |disk: &&Medium| !volume.damage.is_empty() || Starter.is_bootable(disk);
    if let Some(disk) = volume.disk.as_ref().filter(matters) {
        let drive =
            if matches!(disk, Medium::Floppy(_)) { Drive::Floppy(0) } else { PROGRAM_DRIVE };
        return (volume.name.clone(), (drive, DiskSource::Own(disk.clone())));
    }
    // The File Manager takes a name that begins with a full stop for a driver's.
    let name = volume.name.trim_start_matches('.');
    let name = if name.is_empty() || system::is_reserved(name) { "Program" } else { name };
    let builder = ProgramDisk { name: name.to_owned(), files: volume.files.clone() };
    let source = DiskSource::Built {
        builder: Box::new(builder),
        label: "Disk".into(),
        layout: String::new(),
    };
    (name.to_owned(), (PROGRAM_DRIVE, source))
}

/// With nothing to start, the Finder shows the files.
fn starting_orders(volume: &str, start: Option<&Start>, system: &Tree) -> Result<Orders, Refusal> {
    let (mut orders, nothing) = (Orders::default(), Entry::default());
    orders.push(Kind::Await, volume, "", &nothing)?;
    match system.find(system::FINDER) {
        Some((path, finder)) => orders.push(Kind::SetShell, system::VOLUME_NAME, path, finder)?,
        None if start.is_some() => {}
        None => return Err(Refusal::new("it holds no application, and the System has no Finder")),
    }
    let Some(&Start { application, document }) = start else {
        orders.push(Kind::Quit, volume, "", &nothing)?;
        return Ok(orders);
    };
    if let Some((path, entry)) = document {
        orders.push(Kind::SetDocument, volume, path, entry)?;
    }
    orders.push(Kind::Launch, volume, application.0, application.1)?;
    Ok(orders)
}

struct ProgramDisk {
    name: String,
    files: Tree,
}

impl DiskBuilder for ProgramDisk {
    fn files(&self) -> &Tree {
        &self.files
    }

    fn build(&self, files: &Tree) -> Result<Medium, FormatError> {
        let volume = formats::volume::Volume::new(&self.name, files.clone());
        Ok(Medium::HardDisk(HardDisk::new(hfs::write(&volume, hfs::size_for(files, SPARE))?)))
    }
}
