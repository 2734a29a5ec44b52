//! The Manic Miner and Jet Set Willy engines, on which hundreds of games are built.

mod buffers;
pub mod edit;
mod engine;
mod pattern;
mod play;
mod practice;
pub mod reach;
mod terrain;
mod tracks;
pub mod world;

use engine::{DECREMENT, Family};
pub use engine::{Engine, Layout};
use pattern::{CALL, JP, NOP};
pub use play::{DeathSearch, ORIGIN, Willy};
pub use practice::{Driver, Entrance};
pub use terrain::{Terrain, empty_room};
pub use tracks::{Track, TrackKind};

use super::GameStatus;
use crate::{
    cheats::{Origin, Patch},
    machine::{Action, Address, Machine},
};

pub const NOT_A_WILLY_GAME: &str = "this program is not built on Manic Miner or Jet Set Willy";
/// The code screen's routines go no deeper than this many words.
const STACK_DEPTH: u16 = 8;

/// A cheat that needs no POK file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuiltIn {
    InfiniteLives,
    SkipCodes,
}

impl BuiltIn {
    pub const ALL: [Self; 2] = [Self::InfiniteLives, Self::SkipCodes];

    pub fn name(self) -> &'static str {
        match self {
            Self::InfiniteLives => "infinite-lives",
            Self::SkipCodes => "skip-codes",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|cheat| cheat.name().eq_ignore_ascii_case(name))
    }

    /// Why it does not apply to a program.
    pub fn refusal(self) -> &'static str {
        match self {
            Self::InfiniteLives => NOT_A_WILLY_GAME,
            Self::SkipCodes => "this program does not ask for Jet Set Willy's colour code",
        }
    }
}

/// The patches that put a built-in cheat into the program in `machine`, or take it out.
pub fn patches_for(origin: &Origin, machine: &dyn Machine) -> Option<Vec<Patch>> {
    let (Origin::BuiltIn(name) | Origin::Undoing(name)) = origin else { return None };
    let changes = Engine::recognise(machine)?.changes(BuiltIn::named(name)?)?;
    let patch = |Change { address, off, on }| {
        let value = if matches!(origin, Origin::Undoing(_)) { off } else { on };
        Patch::new(u32::from(address).into(), value, Some(off))
    };
    Some(changes.into_iter().map(patch).collect())
}

/// A byte, with and without a cheat.
struct Change {
    address: u16,
    off: u8,
    on: u8,
}

impl Engine {
    pub fn status(&self, machine: &dyn Machine) -> GameStatus {
        let engine = match self.family() {
            Family::ManicMiner => "Manic Miner",
            Family::JetSetWilly => "Jet Set Willy",
        };
        GameStatus { engine, asks_for_code: !self.way_past_code(machine).is_empty() }
    }

    /// Whether the cheat is in the program, whoever put it there. `None` if it does not apply.
    pub fn has(&self, cheat: BuiltIn, machine: &dyn Machine) -> Option<bool> {
        match cheat {
            BuiltIn::InfiniteLives => Some(!self.loses_lives()),
            BuiltIn::SkipCodes => Some(byte(machine, self.code_screen()?.calls[0]) == JP),
        }
    }

    /// The actions that go from the code screen to the title, as the right code would. Empty if the
    /// game is not at that screen.
    pub fn way_past_code(&self, machine: &dyn Machine) -> Vec<Action> {
        let Some(screen) = self.code_screen() else { return Vec::new() };
        let stack = machine.registers()[1].value as u16;
        let mut slots = (0..STACK_DEPTH).map(|depth| stack.wrapping_add(2 * depth));
        let returns_to_screen =
            |&slot: &u16| screen.calls.iter().any(|it| it + 3 == word(machine, slot));
        slots.find(returns_to_screen).map_or_else(Vec::new, |slot| {
            vec![
                Action::SetRegister("SP", slot.wrapping_add(2).into()),
                Action::SetRegister("PC", screen.title.into()),
            ]
        })
    }

    fn changes(&self, cheat: BuiltIn) -> Option<Vec<Change>> {
        Some(match cheat {
            BuiltIn::InfiniteLives => {
                let decrements = self.life_losses.iter().map(|loss| loss.decrement);
                decrements.map(|address| Change { address, off: DECREMENT, on: NOP }).collect()
            }
            BuiltIn::SkipCodes => {
                let screen = self.code_screen()?;
                let instruction = |opcode, target: u16| [opcode, target as u8, (target >> 8) as u8];
                let bytes = instruction(CALL, screen.asking_routine)
                    .into_iter()
                    .zip(instruction(JP, screen.title));
                let change = |(address, (off, on))| Change { address, off, on };
                (screen.calls[0]..).zip(bytes).map(change).collect()
            }
        })
    }
}

/// Whether the ROM is running, as it is in a BASIC loader.
pub fn is_in_rom(machine: &dyn Machine) -> bool {
    machine.pc() < buffers::RAM_START.into()
}

fn address(offset: u16) -> Address {
    u32::from(offset).into()
}

fn byte(machine: &dyn Machine, offset: u16) -> u8 {
    machine.peek(address(offset)).unwrap_or_default()
}

fn word(machine: &dyn Machine, offset: u16) -> u16 {
    u16::from_le_bytes([byte(machine, offset), byte(machine, offset.wrapping_add(1))])
}
