//! Starting a program that is a whole ROM, and so needs no other and no boot.

use anyhow::{Result, bail};

use super::added;
use crate::{
    open::{
        fits::RememberedFit,
        game::{Arrival, Game},
        setup::Setup,
        source::Source,
    },
    system::{Model, RomProgram},
};

pub fn start_rom(
    setup: &Setup,
    (source, part): (&Source, usize),
    program: &RomProgram,
    arguments: &[String],
) -> Result<Game> {
    let options = setup.options;
    let mut identity = source.identity(part);
    for path in &options.program.added {
        // Added files make it another game. Only their names count, so that an edit keeps the slots.
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        identity = identity.part(&identity.title(), &name);
    }
    let remembered = RememberedFit::of(options, &identity).read();
    let wanted = options.model.or_else(|| remembered?.model.parse().ok());
    let suitable = wanted.filter(|wanted| program.models.contains(&wanted.spelling()));
    let model: Model = suitable.map_or_else(|| program.models[0].parse(), Ok)?;
    if let Some(asked) = options.model.filter(|&it| it != model && setup.occasion.is_first()) {
        bail!("it is a ROM for the {}, and does not run on the {}", model.name(), asked.name());
    }
    let (mut files, mut warnings) = (Vec::new(), Vec::new());
    for path in &options.program.added {
        let Some(launcher) = model.system.launcher() else { bail!("it takes no added files") };
        files.push(added::read(options, model.system, launcher, path, &mut warnings)?);
    }
    let image = (program.prepare)(&program.image, &files, arguments)?;
    let machine = setup.build(model, &[image])?;
    Ok(Game { warnings, ..Game::new(machine, identity, Arrival::InMemory) })
}
