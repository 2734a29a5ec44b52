//! Choosing a model for a file, and building its machine as the options ask.

use anyhow::{Context, Result, anyhow, bail};

use super::{fits::RememberedFit, options::Options, roms::Roms, system_disks};
use crate::{
    machine::{Action, Machine, Switch},
    media::Blob,
    store::Identity,
    system::{Fit, Found, Model, ModelChoice, System, Volume},
    systems,
};

/// Why a file is being opened, which decides how binding the options are.
#[derive(Clone, Copy)]
pub enum Occasion<'a> {
    /// The options were given for this file, so a model or ROM that does not suit it is an error.
    First,
    /// They were given for an earlier file, and hold only where they suit this one.
    Later { running: &'a dyn Machine },
}

impl Occasion<'_> {
    pub fn is_first(self) -> bool {
        matches!(self, Self::First)
    }
}

pub struct Setup<'a> {
    pub options: &'a Options,
    pub occasion: Occasion<'a>,
    roms: Roms,
}

impl<'a> Setup<'a> {
    pub fn new(options: &'a Options, occasion: Occasion<'a>) -> Result<Self> {
        let folder = options.data_folder.as_deref().or(options.rom_folder.as_deref());
        let roms = Roms::new(&options.store, &options.roms, folder)?;
        Ok(Self { options, occasion, roms })
    }

    pub fn bare_model(&self) -> Model {
        let implied = || self.roms.implied_models().next();
        self.options.model.or_else(implied).unwrap_or_else(systems::default_model)
    }

    /// The one asked for, or else the one whose ROM was given, or else the system's own choice.
    pub fn model_for(
        &self,
        system: &dyn System,
        found: &Found,
        warnings: &mut Vec<String>,
    ) -> Result<Model> {
        let named = self.named_model(system, found)?;
        named.map_or_else(|| self.systems_choice(system, found, warnings), Ok)
    }

    /// Like [`model_for`](Self::model_for), but a remembered model, or else a trial, comes before
    /// the system's choice. Also returns the switches that go with the model.
    pub fn fit_for(
        &self,
        system: &dyn System,
        found: &Found,
        game: &Identity,
        warnings: &mut Vec<String>,
    ) -> Result<(Model, Fit)> {
        let memory = RememberedFit::of(self.options, game);
        let model_of = |fit: &Fit| {
            let model = fit.model.parse::<Model>().ok()?;
            (model.system.name() == system.name() && self.rom_images(model).is_ok())
                .then_some(model)
        };
        let remembered = memory.read().filter(|fit| model_of(fit).is_some());
        if let Some(model) = self.named_model(system, found)? {
            return Ok((model, Fit { is_final: true, ..remembered.unwrap_or_default() }));
        }
        let fit = remembered.or_else(|| system.try_out(found).inspect(|fit| memory.keep(fit)));
        Ok(match fit {
            Some(fit) => (fit.model.parse()?, fit),
            None => (
                self.systems_choice(system, found, warnings)?,
                Fit { is_final: true, ..Fit::default() },
            ),
        })
    }

    /// The one that the options name, or imply by a ROM or a switch.
    fn named_model(&self, system: &dyn System, found: &Found) -> Result<Option<Model>> {
        let is_own = |model: &Model| model.system.name() == system.name();
        let suits = |model: &Model| is_own(model) && system.suits(model.spelling(), found);
        match self.options.model {
            Some(asked) if self.occasion.is_first() && !is_own(&asked) => {
                bail!("it is for the {}, and does not run on the {}", system.name(), asked.name())
            }
            // The machine itself will say why it cannot take the file.
            Some(asked) if self.occasion.is_first() || suits(&asked) => return Ok(Some(asked)),
            _ => {}
        }
        let by_switch = self.options.switches.iter().find_map(|(name, position)| {
            system
                .model_for_switch(found, &name.to_lowercase(), &position.to_lowercase())?
                .parse()
                .ok()
        });
        Ok(self.roms.implied_models().find(suits).or(by_switch))
    }

    fn systems_choice(
        &self,
        system: &dyn System,
        found: &Found,
        warnings: &mut Vec<String>,
    ) -> Result<Model> {
        warnings.extend(self.roms.passed_over(system));
        let ModelChoice { best, stand_in } = system.models_for(found);
        let best = best.iter().map(|it| it.parse()).collect::<Result<Vec<Model>, _>>()?;
        if let ([only], None) = (&best[..], stand_in) {
            return Ok(*only);
        }
        let at_hand = best.iter().copied().find(|&model| self.rom_images(model).is_ok());
        let (None, Some(stand_in)) = (at_hand, stand_in) else {
            return Ok(at_hand.unwrap_or(best[0]));
        };
        let stand_in: Model = stand_in.parse()?;
        let (name, lacking, used) = (&found.name, best[0].name(), stand_in.name());
        warnings.push(format!("{name}: the {lacking}'s ROM was not found, so this is a {used}"));
        Ok(stand_in)
    }

    /// The best of the system's disks that the user has put with their ROMs, among those whose
    /// version begins with `version`.
    pub fn system_disk(&self, system: &dyn System, version: &str) -> Option<Volume> {
        let mut disks = system_disks::in_folders(&self.options.store, self.roms.user_folders());
        disks.retain(|disk| disk.title.name.split(' ').any(|word| word.starts_with(version)));
        disks.into_iter().find(|disk| disk.system.name() == system.name()).map(|disk| disk.volume)
    }

    pub fn rom_images(&self, model: Model) -> Result<Vec<Blob>> {
        let set = match self.roms.find(model) {
            Err(_) if !self.occasion.is_first() => self.roms.without_given().find(model),
            set => set,
        };
        Ok(set?.images)
    }

    /// A machine that has just been switched on.
    pub fn build(&self, model: Model, roms: &[Blob]) -> Result<Box<dyn Machine>> {
        let mut machine = model.system.build(model.spelling(), roms)?;
        self.set_switches(&mut *machine)?;
        Ok(machine)
    }

    /// Sets the switches that a trial found, except those that the options set.
    pub fn set_fitted_switches(&self, machine: &mut dyn Machine, fit: &Fit) -> Result<()> {
        for (name, position) in &fit.switches {
            let is_given = self.options.switches.iter().any(|it| it.0.eq_ignore_ascii_case(name));
            if !is_given && let Ok(action) = switch_action(machine, name, position) {
                machine.apply(&action)?;
            }
        }
        Ok(())
    }

    /// A switch that only another machine has is passed over.
    pub fn set_switches(&self, machine: &mut dyn Machine) -> Result<()> {
        for (name, position) in &self.options.switches {
            let is_named = |switch: &Switch| switch.name.eq_ignore_ascii_case(name);
            let is_anothers = || {
                !machine.switches().iter().any(is_named)
                    && systems::ALL.iter().any(|system| system.switches().iter().any(is_named))
            };
            match switch_action(machine, name, position) {
                Ok(action) => machine.apply(&action)?,
                Err(error) if self.occasion.is_first() && !is_anothers() => return Err(error),
                Err(_) => {}
            }
        }
        Ok(())
    }
}

/// Takes the name and the position in any letter case.
pub fn switch_action(machine: &dyn Machine, name: &str, position: &str) -> Result<Action> {
    let switches = machine.switches();
    let switch =
        switches.iter().find(|it| it.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names: Vec<_> = switches.iter().map(|it| it.name).collect();
            anyhow!(
                "the {} has no switch {name:?}, only {}",
                machine.profile().name,
                names.join(", ")
            )
        })?;
    let known = switch.positions.iter().find(|it| it.eq_ignore_ascii_case(position));
    let wrong = || format!("{} is {}, not {position:?}", switch.name, switch.positions.join("|"));
    Ok(Action::SetSwitch(switch.name, known.with_context(wrong)?))
}
