//! Starting an Amiga program that does not boot by itself.
//!
//! The machine boots from a disk of ours whose one command is the starter (`../guest/starter`).
//! That disk is the same for every program, so the booted machine can be cached. It is then
//! changed for one with orders, and the program's own disk goes in: its floppy, or a hard disk.

mod boot;
mod boot_disk;
mod idle;
mod libraries;
mod orders;
mod preferences;
mod report;
mod start;
#[cfg(test)]
mod tests;
mod watch;

use orders::Place;
use start::Start;

use super::{
    formats::{
        amigados,
        disk::Disk,
        hard_disk::{self, Layout},
    },
    hardware,
};
use crate::{
    machine::{Drive, Refusal},
    media::{
        Blob, FormatError, HardDisk, Medium,
        tree::{BadName, Tree, split_path},
    },
    system::{
        Confidence, DiskSource, FormerFloppy, Launcher, Plan, Program, Request, SystemTitle, Volume,
    },
};

pub struct Starter;

impl Launcher for Starter {
    fn noun(&self) -> &'static str {
        "Amiga program"
    }

    fn system_noun(&self) -> &'static str {
        "an Amiga disk or a folder"
    }

    fn claim(&self, files: &Tree) -> Option<Confidence> {
        let is_hunk_file = |data: &Blob| amigados::is_hunk_file(data);
        let programs = files.iter().filter(|(_, entry)| entry.data.iter().any(is_hunk_file));
        let confidence = |(path, _)| match files.file(&format!("{path}.info")) {
            Some(_) => Confidence::Likely,
            None => Confidence::Plausible,
        };
        programs.map(confidence).max()
    }

    fn admit(&self, files: &Tree) -> (Tree, Vec<BadName>) {
        amigados::admit(files)
    }

    fn lone_program(
        &self,
        name: &str,
        bytes: Blob,
        sibling: &dyn Fn(&str) -> Option<Blob>,
    ) -> Volume {
        /// Leaves room for `.info`.
        const MAX_NAME: usize = 25;
        let name = amigados::legal_name(&name.chars().take(MAX_NAME).collect::<String>());
        let mut files = Tree::default();
        for (ending, data) in [("", Some(bytes)), (".info", sibling(".info"))] {
            if let Some(data) = data {
                files.add_file(&format!("{name}{ending}"), data).expect("the name is legal");
            }
        }
        Volume::new(&name, files)
    }

    fn is_bootable(&self, disk: &Medium) -> bool {
        match disk {
            Medium::HardDisk(disk) => hard_disk::is_bootable(disk),
            _ => disk.downcast::<Disk>().is_some_and(|disk| amigados::is_bootable(&disk.sectors)),
        }
    }

    fn read_volume(&self, disk: &Medium) -> Result<Volume, FormatError> {
        let amigados::Volume { name, files, damage, .. } = match disk {
            Medium::HardDisk(disk) => hard_disk::volume(disk)?,
            _ => amigados::Volume::read(
                &disk.downcast::<Disk>().ok_or(amigados::Error::NotDos)?.sectors,
            )?,
        };
        Ok(Volume { name, files, damage, disk: Some(disk.clone()) })
    }

    fn programs(&self, files: &Tree) -> Vec<Program> {
        amigados::programs(files)
    }

    fn tree_path(&self, typed: &str) -> String {
        typed.rsplit(':').next().unwrap_or(typed).replace('\\', "/")
    }

    fn system_title(&self, files: &Tree) -> Option<SystemTitle> {
        let is_workbench = files.file("C/LoadWB").is_some() && files.has_folder("Libs");
        is_workbench.then(|| SystemTitle { preference: 0, name: "Workbench".into() })
    }

    fn hard_disk_builder(&self) -> Option<fn(&Volume) -> HardDisk> {
        Some(build_hard_disk)
    }

    fn plan(&self, request: &Request) -> Result<Plan, Refusal> {
        let Request { volume, system, .. } = *request;
        let start = request.start.map(|it| Start::new(&volume.files, it, request)).transpose()?;
        let (drive, own) = place(volume, 0);
        let source = match (mountable(volume), request.start) {
            (Some(disk), _) => DiskSource::Own(disk.clone()),
            (None, None) if volume.disk.is_none() => {
                return Err(Refusal::new("there is no Amiga program in it"));
            }
            (None, start) => DiskSource::Files {
                volume: Volume::new(&orders::volume_name(&volume.name), volume.files.clone()),
                label: "DH0",
                formerly: start.map(former_floppies).unwrap_or_default(),
            },
        };
        let workbench = system.map(|system| place(system, 1));
        let is_aros = request.roms.iter().any(|rom| hardware::is_aros(rom));
        let orders =
            orders::system_disk(start.as_ref(), &own, workbench.as_ref().map(|it| &it.1), is_aros)?;
        let (builder, label) = (Box::new(orders), "DF0".into());
        let mut disks = vec![
            (Drive::Floppy(0), DiskSource::Built { builder, label, layout: String::new() }),
            (drive, source),
        ];
        if let Some((system, (drive, _))) = system.zip(workbench) {
            disks.push((drive, DiskSource::Scratch(workbench_disk(system)?)));
        }
        let idle =
            || format!("The disk does not boot and has no program on it; it is in {}", own.device);
        let warnings = Vec::from_iter(start.is_none().then(idle));
        let name = split_path(request.start.unwrap_or(&volume.name)).1;
        let boot = Box::new(boot::StarterBoot::new(name, system.is_some(), is_aros));
        Ok(Plan { disks, boot, warnings })
    }
}

/// The disk that the files came on, unless it is a high-density floppy. AROS mounts one only if it
/// was there at the reset, and Kickstart 1.3 never does.
fn mountable(volume: &Volume) -> Option<&Medium> {
    let is_high = |disk: &Medium| disk.downcast::<Disk>().is_some_and(|it| it.is_high_density());
    volume.disk.as_ref().filter(|disk| !is_high(disk))
}

/// The drive and device for a volume. `number` is 0 for the program's files, and 1 for Workbench's.
fn place(volume: &Volume, number: u8) -> (Drive, Place) {
    let (drive, device) = match mountable(volume) {
        Some(Medium::HardDisk(disk)) => {
            let layout = Layout::of(disk.base());
            let main = layout.main().expect("its volume has been read");
            (Drive::HardDisk(number), layout.device(number, main))
        }
        Some(_) => (Drive::Floppy(number + 1), format!("DF{}", number + 1)),
        None => (Drive::HardDisk(number), hard_disk::unnamed_device(number, 0)),
    };
    (drive, Place { device, files: volume.files.clone() })
}

fn build_hard_disk(volume: &Volume) -> HardDisk {
    HardDisk::new(amigados::Volume::new(&volume.name, volume.files.clone()).write_hard_disk())
}

fn workbench_disk(volume: &Volume) -> Result<Medium, Refusal> {
    let files = &volume.files;
    if !orders::ASSIGNS.iter().any(|drawer| files.has_folder(drawer)) {
        return Err(Refusal::new("the system disk has no Libs, C or Fonts drawer"));
    }
    let built = || Medium::HardDisk(build_hard_disk(&Volume::new("Workbench", files.clone())));
    Ok(mountable(volume).cloned().unwrap_or_else(built))
}

/// Where release 0.1.0 kept a program's writes: on one floppy in DF1, or spread over three drives.
fn former_floppies(program: &str) -> Vec<FormerFloppy> {
    let floppy = |(drive, layout): (u8, &str)| FormerFloppy {
        label: format!("DF{drive}"),
        layout: layout.into(),
        extension: "adf",
    };
    [(1, ""), (1, program), (2, program), (3, program)].map(floppy).into()
}
