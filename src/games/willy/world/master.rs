//! A game as it is at the instant that its loader starts it, which is what a new tape is made from.

use super::{
    Edits, Kind, Rigour, Site, World,
    memory::BANK,
    refusal::{Outcome, Part},
    survey::Code,
    tape::{self, Launch},
};
use crate::{
    games::willy::{
        Engine, Pilot,
        pattern::{__, Pattern},
    },
    input::{Input, Key},
    machine::{Action, Machine},
};

/// What is tried on a loader's menu, in turn. "No" comes first, as the answer to an offer of cheats.
const ANSWERS: [Key; 6] =
    [Key::Char('n'), Key::Enter, Key::Char('0'), Key::Char('s'), Key::Char('1'), Key::Char('y')];
const FRAMES_PER_ANSWER: u32 = 40;
const FRAMES_HELD: u32 = 10;
/// A minute without loading, or half an hour with, and no game is coming.
const MOST_IDLE_FRAMES: u32 = 3000;
const MOST_FRAMES: u32 = 90_000;
const MOST_STEPS_IN_FRAME: usize = 20_000;
/// A routine that BASIC calls for a moment has returned by then.
const FRAMES_TO_SETTLE: u32 = 25;
const ROM_END: u32 = 0x4000;

/// Jet Set Willy's way into its title: `XOR A; LD (nn),A; LD (nn),A`, a little before the start is set.
const NEW_GAME: &Pattern = &[0xAF, 0x32, __, __, 0x32];
const NEW_GAME_BYTES: u16 = 48;
const JET_SET_STACK: u16 = 0x5C00;
/// `DI; LD SP,nn`
const COLD_START: &Pattern = &[0xF3, 0x31];

pub struct Master {
    site: Site,
    /// `None` for a snapshot of an engine whose beginning is not known.
    launch: Option<Launch>,
}

impl Master {
    /// Runs `machine` through its loader, if it has one to go through.
    pub fn of(mut machine: Box<dyn Machine>) -> Option<Self> {
        if let Some(site) = running_site(&*machine) {
            return Some(Self { launch: relaunch(&*machine, &site), site });
        }
        machine.act(Action::fast_load(true));
        let mut idle = 0;
        for _ in 0..MOST_FRAMES {
            let mut earlier = machine.fork();
            machine.run_frames(1);
            if running_site(&*machine).is_some() {
                let bank = machine.pc() as usize / BANK;
                for _ in 0..MOST_STEPS_IN_FRAME {
                    if earlier.pc() as usize / BANK == bank {
                        break;
                    }
                    earlier.step(&mut |_| {});
                }
                return Some(Self {
                    site: Site::of(&*earlier, &[])?,
                    launch: Some(Launch::of(&*earlier)),
                });
            }
            idle = if machine.is_loading() { 0 } else { idle + 1 };
            let answer = ANSWERS[(idle / FRAMES_PER_ANSWER) as usize % ANSWERS.len()];
            match FRAMES_PER_ANSWER - idle % FRAMES_PER_ANSWER {
                _ if idle == MOST_IDLE_FRAMES => break,
                FRAMES_HELD => machine.act(Action::Input(Input::Press(answer))),
                FRAMES_PER_ANSWER => machine.act(Action::Input(Input::ReleaseAll)),
                _ => {}
            }
        }
        None
    }

    pub fn site(&self) -> &Site {
        &self.site
    }

    pub fn world(&self) -> &World {
        &self.site.world
    }

    /// A TAP file of the game with these edits.
    pub fn tape(&self, title: &str, edits: &Edits) -> Outcome<Vec<u8>> {
        let launch = self
            .launch
            .ok_or(Part::Whole.refusal("it is not clear where this game's code begins"))?;
        let (memory, _) = self.site.written(&edits.laid_over(self.world()), Rigour::Lenient)?;
        let is_128k = !matches!(self.site.survey.kind, Kind::ManicMiner | Kind::Jsw48)
            || self.site.survey.slots.iter().any(|it| ![0, 2, 5].contains(&(it.record / BANK)));
        Ok(tape::write(title, &memory, &launch, is_128k))
    }
}

/// The game, if its engine rather than a loader is in control.
fn running_site(machine: &dyn Machine) -> Option<Site> {
    (machine.pc() >= ROM_END && !machine.is_busy()).then_some(())?;
    let engine = Engine::recognise(machine)?;
    let home = engine.layout().map_or(2, |it| usize::from(it.main_loop) / BANK);
    (machine.pc() as usize / BANK == home).then_some(())?;
    let mut later = machine.fork();
    later.run_frames(FRAMES_TO_SETTLE);
    (later.pc() >= ROM_END).then(|| Site::of(machine, &[]))?
}

/// For a snapshot that was taken after the game had begun.
fn relaunch(machine: &dyn Machine, site: &Site) -> Option<Launch> {
    let code = Code::of(machine, site.survey.layout);
    let before_start = site.survey.start.into_iter().flat_map(|at| at - NEW_GAME_BYTES..at);
    let new_game = before_start.into_iter().find(|&at| code.image.has(at, NEW_GAME));
    let pc = new_game.or_else(|| code.find(COLD_START))?;
    Some(Launch { pc, sp: JET_SET_STACK, bank: 0, ..Launch::of(machine) })
}
