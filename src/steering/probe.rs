//! Holding each key in turn on a copy of the machine.
//!
//! Watching the ports is not enough, since many programs scan the whole keyboard and use five keys.
//! So a key counts as used if it leads to code that few other keys do.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Role, Steering,
    effect::{Effect, Scenery},
    suggestion::{self, UsedKey},
};
use crate::{
    debugger::is_ram,
    input::{Input, Key},
    machine::{Access, AccessKind, Action, Machine, Stop},
    video::Frame,
};

/// For how long each key is held: five moves of a slow game.
const FRAMES: usize = 20;
/// A game may give a whole row of ten and a few more keys one meaning. Code that more keys than
/// this reach is only the keyboard scan.
const MAX_ALIKE: usize = 14;

/// The work is done a key at a time, so that it can share a thread with the game.
pub struct Probe {
    start: Box<dyn Machine>,
    /// The code and scenery of a run with no key held. That run is longer, so that a key which only
    /// speeds the program up finds no new code.
    idle: Option<(BTreeSet<u32>, Scenery)>,
    /// With their rows and columns. The joystick has none.
    untried: Vec<(Key, Option<(usize, usize)>)>,
    trials: Vec<Trial>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Findings {
    /// In the keyboard's order.
    pub keys: Vec<Key>,
    pub reads_joystick: bool,
    /// Empty unless keys for left and right were found.
    pub suggestion: Steering,
    /// Whether those were seen to move something, and are not merely the usual keys.
    pub is_sure: bool,
}

struct Run {
    code: BTreeSet<u32>,
    pictures: Vec<Frame>,
}

struct Trial {
    key: Key,
    place: Option<(usize, usize)>,
    /// The instructions in RAM that the idle run did not reach.
    new_code: Vec<u32>,
    effect: Effect,
}

impl Probe {
    /// `None` for a machine whose programs get their keys from the system software.
    pub fn new(machine: &dyn Machine) -> Option<Self> {
        let mut start = machine.programs_scan_keys().then(|| machine.fork())?;
        start.apply(&Action::Input(Input::ReleaseAll)).ok()?;
        let mut untried: Vec<_> = Role::ALL.map(|role| (role.joystick_key(), None)).into();
        for (row, caps) in machine.key_caps().iter().enumerate().rev() {
            let placed =
                caps.iter().enumerate().map(|(column, cap)| (cap.key, Some((row, column))));
            untried.extend(placed.rev());
        }
        Some(Self { start, idle: None, untried, trials: Vec::new() })
    }

    /// Tries one more key, and gives the findings once that was the last.
    pub fn advance(&mut self) -> Option<Findings> {
        let (idle_code, scenery) = self.idle.get_or_insert_with(|| {
            let Run { code, pictures } = Run::of(&mut *self.start.fork(), 2 * FRAMES);
            (code, Scenery::of(&pictures))
        });
        let Some((key, place)) = self.untried.pop() else { return Some(self.findings()) };
        let mut machine = self.start.fork();
        machine.apply(&Action::Input(Input::Press(key))).ok()?;
        let Run { code, pictures } = Run::of(&mut *machine, FRAMES);
        let new_code = code.difference(idle_code).copied();
        // The ROM decodes every key, whether or not the program then looks at it.
        let is_in_ram = |&pc: &u32| is_ram(&*machine, machine.pin(pc.into()));
        let new_code: Vec<_> = new_code.filter(is_in_ram).collect();
        let effect = scenery.effect_in(&pictures);
        log::debug!("{key}: {effect:?}, {} new instructions", new_code.len());
        self.trials.push(Trial { key, place, new_code, effect });
        None
    }

    pub fn finish(mut self) -> Findings {
        loop {
            if let Some(findings) = self.advance() {
                return findings;
            }
        }
    }

    fn findings(&self) -> Findings {
        let mut keys_reaching = BTreeMap::<u32, usize>::new();
        let new_code = self.trials.iter().flat_map(|trial| &trial.new_code);
        new_code.for_each(|&pc| *keys_reaching.entry(pc).or_default() += 1);
        let has_own_code =
            |trial: &Trial| trial.new_code.iter().any(|pc| keys_reaching[pc] <= MAX_ALIKE);
        // A program in BASIC runs none, and there only the picture can tell.
        let is_machine_code = self.trials.iter().any(has_own_code);
        let is_used = |trial: &&Trial| match is_machine_code {
            true => has_own_code(trial),
            false => matches!(trial.effect, Effect::Move(_) | Effect::Shot),
        };
        let used = || self.trials.iter().filter(is_used);
        let on_keyboard = |&Trial { key, place, effect, .. }| {
            place.map(|(row, column)| UsedKey { key, row, column, effect })
        };
        let keys: Vec<_> = used().filter_map(on_keyboard).collect();
        let (suggestion, is_sure) = suggestion::suggest(&keys).unwrap_or_default();
        Findings {
            keys: keys.iter().map(|used| used.key).collect(),
            reads_joystick: used().any(|trial| trial.place.is_none()),
            suggestion,
            is_sure,
        }
    }
}

impl Run {
    /// Games take random numbers from the Z80's refresh counter, which even an ignored key changes.
    /// So `LD A,R` is made to give the same numbers in every run.
    fn of(machine: &mut dyn Machine, frames: usize) -> Self {
        const LD_A_R: u32 = 0xED5F;
        let (mut is_reached, mut pictures) = (vec![false; 1 << 16], Vec::new());
        let mut random = 0_u8;
        while pictures.len() < frames {
            is_reached[usize::from(machine.pc() as u16)] = true;
            let mut opcode = 0;
            let stop = machine.step(&mut |event| {
                if let Some(Access { kind: AccessKind::Fetch, value, .. }) = event.access() {
                    opcode = opcode << 8 | u32::from(value);
                }
            });
            if opcode == LD_A_R {
                random = random.wrapping_mul(5).wrapping_add(37) & 0x7F;
                set_accumulator(machine, random);
            }
            if stop == Stop::FrameEnd {
                pictures.push(machine.frame().clone());
            }
        }
        let code = (0..).zip(is_reached).filter_map(|(pc, is_reached)| is_reached.then_some(pc));
        Self { code: code.collect(), pictures }
    }
}

fn set_accumulator(machine: &mut dyn Machine, value: u8) {
    let flags = machine.registers().iter().find(|it| it.name == "AF").map(|it| it.value & 0xFF);
    let set = flags.map(|flags| Action::SetRegister("AF", u32::from(value) << 8 | flags));
    if let Some(Err(refusal)) = set.map(|set| machine.apply(&set)) {
        log::debug!("{refusal}");
    }
}
