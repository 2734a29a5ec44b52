//! Starting a program that does not boot by itself, on any system that has a launcher.
//!
//! The files become a volume, a program is chosen, the launcher plans the disks, what the program
//! wrote last time is merged into them, and the system is booted, from the cache if it can be.

mod added;
mod booting;
mod by_files;
mod by_image;
mod cache;
mod choose;
mod merge;
mod rom;
mod volume;

use anyhow::Result;
pub use booting::Booting;
pub use rom::start_rom;

use self::volume::Contents;
use super::{
    battery::Battery,
    game::{Arrival, Game, Opened},
    kept::KeptDisk,
    setup::Setup,
    source::Source,
};
use crate::{
    media::{Medium, tree::split_path},
    store::Identity,
    system::{
        Content, DiskBuilder, DiskSource, FormerFloppy, Launcher, Model, Plan, Request, System,
        Volume,
    },
};

#[derive(Clone, Copy)]
pub struct Wanted<'a> {
    /// The index of a part of the source.
    pub part: usize,
    /// A program or a document within that part, as the user spelled it.
    pub program: Option<&'a str>,
    pub arguments: &'a [String],
}

pub enum Launch {
    Choosing(Game),
    Booting(Booting),
}

/// `None` unless the part is one for a launcher.
pub fn launch(setup: &Setup, source: &Source, wanted: Wanted) -> Result<Option<Launch>> {
    let found = &source.found[wanted.part];
    // Files that are no system's can still be shown on the desktop of a model that was asked for.
    let has_desktop =
        |system: &&dyn System| system.launcher().is_some_and(|it| it.desktop().is_some());
    let asked = setup.options.model.filter(|_| matches!(found.content, Content::Files(_)));
    let Some(system) = found.system.or(asked.map(|it| it.system).filter(has_desktop)) else {
        return Ok(None);
    };
    let Some(launcher) = system.launcher() else { return Ok(None) };
    let is_asked = wanted.is_explicit() || !setup.options.program.added.is_empty();
    let Some(mut contents) =
        volume::read(setup.options, (system, launcher), source, wanted.part, is_asked)?
    else {
        return Ok(None);
    };
    wanted.program.inspect(|name| contents.unpack_for(launcher, name));
    let programs = launcher.programs(&contents.volume.files);
    let paths = programs.iter().map(|program| program.path.clone());
    let paths = paths.chain(launcher.desktop().map(String::from));
    let mut opened = Opened {
        origin: Some(source.origin.clone()),
        choices: paths.filter(|_| programs.len() > 1).collect(),
        programs_of: Some(wanted.part),
        ..Opened::default()
    };
    if wanted.program.is_none() && setup.options.is_interactive && choose::is_ambiguous(&programs) {
        let model = setup.model_for(system, found, &mut Vec::new())?;
        let machine = setup.build(model, &setup.rom_images(model)?)?;
        let identity = Identity::new(&contents.identity.title(), b"");
        return Ok(Some(Launch::Choosing(Game {
            opened,
            ..Game::new(machine, identity, Arrival::InMemory)
        })));
    }
    let Contents { volume, warnings, .. } = &mut contents;
    let folder = choose::folder(launcher, &volume.files, &programs, wanted.program);
    added::add(setup.options, system, launcher, (volume, &folder), warnings)?;
    let start = choose::start(launcher, &volume.files, &programs, wanted.program, &folder)?;
    opened.chosen = opened
        .choices
        .iter()
        .position(|path| Some(&**path) == start.as_deref().or(launcher.desktop()));
    // A document is none of the programs, and yet the choice has been made.
    opened.choices.retain(|_| opened.chosen.is_some());
    let job = Job { setup, source, wanted, system, launcher };
    job.boot(contents, start.as_deref(), opened).map(|booting| Some(Launch::Booting(booting)))
}

impl Wanted<'_> {
    /// Whether a program is meant even if its disk would boot.
    fn is_explicit(&self) -> bool {
        self.program.is_some() || !self.arguments.is_empty()
    }
}

struct Job<'a> {
    setup: &'a Setup<'a>,
    source: &'a Source,
    wanted: Wanted<'a>,
    system: &'a dyn System,
    launcher: &'a dyn Launcher,
}

impl Job<'_> {
    fn boot(&self, contents: Contents, start: Option<&str>, opened: Opened) -> Result<Booting> {
        let Contents { volume, identity, mut warnings } = contents;
        let (setup, options) = (self.setup, self.setup.options);
        let name = start.map_or(identity.title(), |path| split_path(path).1.into());
        let program = identity.part(&name, start.unwrap_or_default());
        let found = &self.source.found[self.wanted.part];
        let (model, _) = setup.fit_for(self.system, found, &program, &mut warnings)?;
        let (model, system_volume) = self.choose_system(model, &volume, &mut warnings)?;
        let roms = setup.rom_images(model)?;
        let Plan { disks, boot, warnings: planning } = self.launcher.plan(&Request {
            volume: &volume,
            roms: &roms,
            start,
            arguments: self.wanted.arguments,
            from_shell: options.program.from_shell,
            system: system_volume.as_ref(),
        })?;
        warnings.extend(planning);

        let arrival = if boot.leaves_loading() { Arrival::Loading } else { Arrival::InMemory };
        let mut game = Game::new(setup.build(model, &roms)?, program, arrival);
        if boot.takes_battery() {
            warnings.extend(Battery(options.data()).restore(&mut *game.machine));
        }
        let mut media = Vec::new();
        for (drive, disk) in disks {
            let part = |label: &str, layout: &str| {
                identity
                    .part(&format!("{} {label}", identity.title()), &format!("{label}:{layout}"))
            };
            let (insertion, owner) = match disk {
                DiskSource::Own(disk) => ((drive, disk), Some(identity.clone())),
                DiskSource::Scratch(disk) => ((drive, disk), None),
                DiskSource::Built { builder, label, layout } => {
                    let owner = part(&label, &layout);
                    ((drive, self.build(&*builder, &owner, &mut warnings)?), Some(owner))
                }
                DiskSource::Files { mut volume, label, formerly } => {
                    let (owner, kept) =
                        (part(label, ""), |it: &_| KeptDisk::of(&options.data(), self.system, it));
                    if let Some(own) = kept(&owner) {
                        let former = |it: &FormerFloppy| {
                            Some((kept(&part(&it.label, &it.layout))?, it.extension))
                        };
                        volume.files = by_files::with_kept_writes(
                            &*options.store,
                            &own,
                            &formerly.iter().filter_map(former).collect::<Vec<_>>(),
                            self.launcher,
                            &volume.files,
                            &mut warnings,
                        );
                    }
                    let build = self.launcher.hard_disk_builder().expect("its plan asks for one");
                    ((drive, Medium::HardDisk(build(&volume))), Some(owner))
                }
                DiskSource::Booted { builder, label, restore } => {
                    let owner = part(&label, "");
                    (restore(&self.build(&*builder, &owner, &mut warnings)?)?, Some(owner))
                }
            };
            game.session.disks.extend(owner.map(|owner| (drive, owner)));
            media.push(insertion);
        }
        Ok(Booting::new(Game { opened, warnings, ..game }, boot, media, options))
    }

    /// Builds a disk, with what the program wrote to it last time.
    fn build(
        &self,
        builder: &dyn DiskBuilder,
        owner: &Identity,
        warnings: &mut Vec<String>,
    ) -> Result<Medium> {
        let options = self.setup.options;
        match KeptDisk::of(&options.data(), self.system, owner) {
            Some(kept) => {
                by_image::with_kept_writes(&*options.store, &kept, self.launcher, builder, warnings)
            }
            None => Ok(builder.build(builder.files())?),
        }
    }

    /// Finds the system disk to boot. It prefers the one given, then the files' own (as `None`),
    /// then one in the data folder, then one in a ROM, for which another model may be chosen.
    fn choose_system(
        &self,
        model: Model,
        files: &Volume,
        warnings: &mut Vec<String>,
    ) -> Result<(Model, Option<Volume>)> {
        let (setup, launcher) = (self.setup, self.launcher);
        let given = volume::read_system(setup, self.system, launcher, warnings)?;
        if given.is_some() || launcher.system_title(&files.files).is_some() {
            return Ok((model, given));
        } else if let Some(disk) = setup.system_disk(self.system, "") {
            return Ok((model, Some(disk)));
        }
        let others = self.system.models().into_iter().filter(|_| setup.options.model.is_none());
        let mut models =
            [model].into_iter().chain(others.map(|profile| Model { profile, ..model }));
        let in_rom = |model| {
            let volume =
                setup.rom_images(model).ok()?.iter().find_map(|rom| launcher.system_in_rom(rom));
            Some((model, Some(volume?)))
        };
        Ok(models.find_map(in_rom).unwrap_or((model, None)))
    }
}
