//! A game as it is at the instant that its loader starts it, which is what a new tape is made from.

use super::{
    Edits, GameImage, Kind, Rigour, World,
    format::{claims_to_be_jsw64, code_of},
    refusal::{Outcome, Part},
    tape::{self, EntryState},
};
use crate::{
    games::willy::{
        Driver, Engine,
        buffers::BANK,
        is_in_rom,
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
const MAX_IDLE_FRAMES: u32 = 3000;
const MAX_FRAMES: u32 = 90_000;
const MAX_STEPS_IN_FRAME: usize = 20_000;
/// A routine that BASIC calls for a moment has returned by then.
const FRAMES_TO_SETTLE: u32 = 25;

const USUAL_CODE: u16 = 0x8400;

/// Jet Set Willy's way into its title: `XOR A; LD (nn),A; LD (nn),A`, a little before the start is set.
const NEW_GAME: &Pattern = &[0xAF, 0x32, __, __, 0x32];
const NEW_GAME_BYTES: u16 = 48;
const JET_SET_STACK: u16 = 0x5C00;
/// `DI; LD SP,nn`
const COLD_START: &Pattern = &[0xF3, 0x31];

pub struct Original {
    image: GameImage,
    /// `None` for a snapshot of an engine whose beginning is not known.
    entry: Option<EntryState>,
}

impl Original {
    /// Runs `machine` through its loader, unless the game has already started.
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
        Some(Self { image: GameImage::of(&*started, &[])?, entry: Some(EntryState::of(&*started)) })
    }

    fn of_snapshot(machine: &dyn Machine) -> Option<Self> {
        let image = GameImage::of(machine, &[])?;
        Some(Self { entry: entry_in_snapshot(machine, &image), image })
    }

    pub fn image(&self) -> &GameImage {
        &self.image
    }

    pub fn world(&self) -> &World {
        &self.image.world
    }

    /// A TAP file of the game with these edits.
    pub fn tape(&self, title: &str, edits: &Edits) -> Outcome<Vec<u8>> {
        let entry = self
            .entry
            .ok_or(Part::Whole.refusal("it is not clear where this game's code begins"))?;
        let (memory, _) = self.image.written(&edits.applied_to(self.world()), Rigour::Lenient)?;
        let is_128k = !matches!(self.image.format.kind, Kind::ManicMiner | Kind::Jsw48)
            || self.image.format.slots.iter().any(|it| ![0, 2, 5].contains(&(it.record / BANK)));
        Ok(tape::write(title, &memory, &entry, is_128k))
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

/// Runs until the engine starts, trying the [`ANSWERS`] in turn whenever nothing is loading.
fn load(mut machine: Box<dyn Machine>, first_answer: usize) -> Loaded {
    let (mut idle, mut lost_lives) = (0, None);
    for _ in 0..MAX_FRAMES {
        let mut start = machine.fork();
        machine.run_frames(1);
        if is_in_engine(&*machine) {
            let bank = machine.pc() as usize / BANK;
            for _ in 0..MAX_STEPS_IN_FRAME {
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
            _ if idle == MAX_IDLE_FRAMES => break,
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
    if is_in_rom(machine) || machine.is_busy() && !is_in_usual_bank {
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
        !is_in_rom(&*later) && (later.tape_is_over() || !later.is_loading())
    }
}

/// Finds the game's entry point in a snapshot that was taken after it had begun.
fn entry_in_snapshot(machine: &dyn Machine, image: &GameImage) -> Option<EntryState> {
    let code = code_of(machine, image.format.layout);
    let before_start = image.format.start.into_iter().flat_map(|at| at - NEW_GAME_BYTES..at);
    let new_game = before_start.into_iter().find(|&at| code.has(at, NEW_GAME));
    let pc = new_game.or_else(|| code.find(COLD_START))?;
    Some(EntryState { pc, sp: JET_SET_STACK, bank: 0, ..EntryState::of(machine) })
}
