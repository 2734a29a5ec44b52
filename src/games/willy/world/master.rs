//! A game as it is at the instant that its loader starts it, which is what a new tape is made from.

use super::{
    Edits, Kind, Rigour, Site, World,
    memory::BANK,
    refusal::{Outcome, Part},
    survey::{Code, claims_to_be_jsw64},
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
const USUAL_CODE: u16 = 0x8400;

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
        if is_in_engine(&*machine) {
            return Self::of_snapshot(&*machine);
        }
        machine.act(Action::fast_load(true));
        let mut started = None;
        for first_answer in 0..ANSWERS.len() {
            match load(machine.fork(), first_answer) {
                Loaded::Started(machine) => {
                    started = Some(machine);
                    break;
                }
                Loaded::WithCheat(machine) => started = started.or(Some(machine)),
                Loaded::Abandoned => {}
                Loaded::Nothing => break,
            }
        }
        let Some(started) = started else {
            // A snapshot may have been taken in BASIC, with the game loaded and not yet run.
            return machine.deck().is_none().then(|| Self::of_snapshot(&*machine))?;
        };
        Some(Self { site: Site::of(&*started, &[])?, launch: Some(Launch::of(&*started)) })
    }

    fn of_snapshot(machine: &dyn Machine) -> Option<Self> {
        let site = Site::of(machine, &[])?;
        Some(Self { launch: relaunch(machine, &site), site })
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

enum Loaded {
    /// At the engine's first instruction.
    Started(Box<dyn Machine>),
    /// The same, but an answer has switched infinite lives on.
    WithCheat(Box<dyn Machine>),
    /// The game was in memory, and did not start.
    Abandoned,
    Nothing,
}

/// Keys are pressed whenever nothing is loading.
fn load(mut machine: Box<dyn Machine>, first_answer: usize) -> Loaded {
    let (mut idle, mut lost_lives) = (0, None);
    for _ in 0..MOST_FRAMES {
        let mut start = machine.fork();
        machine.run_frames(1);
        if is_in_engine(&*machine) {
            let bank = machine.pc() as usize / BANK;
            for _ in 0..MOST_STEPS_IN_FRAME {
                if start.pc() as usize / BANK == bank {
                    break;
                }
                start.step(&mut |_| {});
            }
            let is_cheat = lost_lives == Some(true) && loses_lives(&*start) == Some(false);
            return if is_cheat { Loaded::WithCheat(start) } else { Loaded::Started(start) };
        }
        idle = if machine.is_loading() { 0 } else { idle + 1 };
        match FRAMES_PER_ANSWER - idle % FRAMES_PER_ANSWER {
            _ if idle == MOST_IDLE_FRAMES => break,
            FRAMES_HELD => {
                match loses_lives(&*machine) {
                    None if lost_lives.is_some() => break,
                    found => lost_lives = lost_lives.or(found),
                }
                let answer =
                    ANSWERS[(first_answer + (idle / FRAMES_PER_ANSWER) as usize) % ANSWERS.len()];
                machine.act(Action::Input(Input::Press(answer)));
            }
            FRAMES_PER_ANSWER => machine.act(Action::Input(Input::ReleaseAll)),
            _ => {}
        }
    }
    if lost_lives.is_some() { Loaded::Abandoned } else { Loaded::Nothing }
}

fn loses_lives(machine: &dyn Machine) -> Option<bool> {
    Engine::recognise(machine).map(|it| it.loses_lives())
}

/// Whether the engine is in control, rather than a loader. JSW64 may be known only by its rooms.
fn is_in_engine(machine: &dyn Machine) -> bool {
    // A machine stays busy for a while after its last block, by when the game has begun.
    let is_in_usual_bank = machine.pc() as usize / BANK == usize::from(USUAL_CODE) / BANK;
    if machine.pc() < ROM_END || machine.is_busy() && !is_in_usual_bank {
        return false;
    }
    let home = match Engine::recognise(machine) {
        Some(engine) => engine.layout().map_or(USUAL_CODE, |it| it.main_loop),
        None if claims_to_be_jsw64(machine) => USUAL_CODE,
        None => return false,
    };
    machine.pc() as usize / BANK == usize::from(home) / BANK && {
        let mut later = machine.fork();
        later.run_frames(FRAMES_TO_SETTLE);
        later.pc() >= ROM_END && (later.tape_is_over() || !later.is_loading())
    }
}

/// For a snapshot that was taken after the game had begun.
fn relaunch(machine: &dyn Machine, site: &Site) -> Option<Launch> {
    let code = Code::of(machine, site.survey.layout);
    let before_start = site.survey.start.into_iter().flat_map(|at| at - NEW_GAME_BYTES..at);
    let new_game = before_start.into_iter().find(|&at| code.image.has(at, NEW_GAME));
    let pc = new_game.or_else(|| code.find(COLD_START))?;
    Some(Launch { pc, sp: JET_SET_STACK, bank: 0, ..Launch::of(machine) })
}
