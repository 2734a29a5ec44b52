//! Cheats: named sets of pokes that can be switched on and off, on any machine.
//!
//! Nothing here changes a machine. Whatever must be poked is handed back as [`Writes`].

mod finder;
mod loading;
mod placing;
mod remedy;
mod timing;

use std::sync::Arc;

pub use finder::{Clue, Finder};
pub use loading::{may_be_loading, next_load, once_loaded};
use placing::Memory;
pub use remedy::Remedy;
use serde::{Deserialize, Deserializer, Serialize};
pub use timing::BeforeRun;

use crate::{
    clock::Moment,
    machine::{Address, Machine},
    media::{pok, text},
};

/// Bytes to poke, in order.
pub type Writes = Vec<(Address, u8)>;

/// A cheat that is on offer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cheat {
    #[serde(deserialize_with = "printable")]
    pub name: String,
    pub pokes: Vec<Poke>,
    /// The player typed it or found it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_own: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Poke {
    pub address: Address,
    /// `None` where the player is asked.
    pub value: Option<u8>,
    /// What the program has there, if that is known.
    pub original: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CheatState {
    Off,
    /// On as soon as the program has loaded.
    Waiting,
    On,
}

/// All that a state and the rewind history keep about cheats.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Cheats {
    offered: Arc<Vec<Cheat>>,
    /// In the order that they were switched on. Where two poke one byte, the later wins.
    active: Vec<Active>,
    disqualified: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Origin {
    /// A nameless `--poke`.
    Given,
    Offered(#[serde(deserialize_with = "printable")] String),
    /// Its pokes come from recognising the program.
    BuiltIn(#[serde(deserialize_with = "printable")] String),
    /// A built-in cheat that is to be taken out of the program once that has loaded.
    Undoing(#[serde(deserialize_with = "printable")] String),
}

impl Origin {
    pub fn name(&self) -> &str {
        match self {
            Self::Given => "--poke",
            Self::Offered(name) | Self::BuiltIn(name) | Self::Undoing(name) => name,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Active {
    origin: Origin,
    patches: Vec<Patch>,
    due: Due,
    /// After a reset it is not an error if the program is never loaded again.
    #[serde(default)]
    was_reset: bool,
}

/// When an active cheat next needs attention, apart from after a load.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Due {
    /// It is in place.
    Never,
    /// Once nothing is loading, from this frame on.
    Idle(u64),
    /// A loader will have finished with its bytes by then.
    At(Moment),
    /// When its bytes change, which will be the program being unpacked over them.
    OnChange,
    /// What has loaded so far is not a program that it is for.
    NextLoad,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Patch {
    address: Address,
    value: u8,
    known_original: Option<u8>,
    /// Where it goes, once the bank is settled.
    pinned: Option<Address>,
    /// While it is in memory, the byte that it replaced.
    replaced: Option<u8>,
}

impl Patch {
    pub fn new(address: Address, value: u8, known_original: Option<u8>) -> Self {
        Self { address, value, known_original, pinned: None, replaced: None }
    }

    fn target(&self, machine: &dyn Machine) -> Address {
        self.pinned.unwrap_or_else(|| machine.pin(self.address))
    }
}

impl Cheat {
    /// How many values the player must give.
    pub fn asks(&self) -> usize {
        self.pokes.iter().filter(|poke| poke.value.is_none()).count()
    }

    /// As a magazine would print it.
    pub fn listing(&self) -> String {
        let statement = |poke: &Poke| match poke.value {
            Some(value) => format!("POKE {},{value}", poke.address),
            None => format!("POKE {},n", poke.address),
        };
        self.pokes.iter().map(statement).collect::<Vec<_>>().join(": ")
    }

    /// `values` are taken in turn, and the last one serves for any that are left.
    pub fn patches(&self, values: &[u8]) -> Option<Vec<Patch>> {
        let mut answers = values.iter().chain(values.last().into_iter().cycle()).copied();
        let patch = |poke: &Poke| {
            Some(Patch::new(poke.address, poke.value.or_else(|| answers.next())?, poke.original))
        };
        self.pokes.iter().map(patch).collect()
    }

    /// The writes that remove this cheat from a program, such as a snapshot, that already had it.
    pub fn undoing(&self, machine: &dyn Machine) -> Writes {
        let is_in = |poke: &Poke| poke.value.is_some() && machine.peek(poke.address) == poke.value;
        let restore = |poke: &Poke| Some((poke.address, poke.original.filter(|_| is_in(poke))?));
        self.pokes.iter().map(restore).collect::<Option<_>>().unwrap_or_default()
    }
}

impl From<pok::Trainer> for Cheat {
    fn from(trainer: pok::Trainer) -> Self {
        let poke = |poke: pok::Poke| Poke {
            address: Address { bank: poke.bank, offset: poke.address.into() },
            value: poke.value,
            original: poke.original,
        };
        let pokes = trainer.pokes.into_iter().map(poke).collect();
        Self { name: trainer.name, pokes, is_own: false }
    }
}

impl Cheats {
    pub fn offered(&self) -> &[Cheat] {
        &self.offered
    }

    /// Real POK files repeat names, so a different cheat with a taken name gets a number. Returns
    /// the name that it goes by.
    pub fn offer(&mut self, mut cheat: Cheat) -> String {
        let stem = if cheat.name.is_empty() { "Cheat".into() } else { cheat.name.clone() };
        let mut number = 1;
        cheat.name.clone_from(&stem);
        while let Some(namesake) = self.find(&cheat.name) {
            if namesake.pokes == cheat.pokes {
                return namesake.name.clone();
            }
            number += 1;
            cheat.name = format!("{stem} ({number})");
        }
        let name = cheat.name.clone();
        Arc::make_mut(&mut self.offered).push(cheat);
        name
    }

    pub fn withdraw(&mut self, name: &str) {
        Arc::make_mut(&mut self.offered).retain(|cheat| cheat.name != name);
    }

    /// How many are on, or will be once the program has loaded.
    pub fn count_on(&self) -> usize {
        self.active.iter().filter(|it| !matches!(it.origin, Origin::Undoing(_))).count()
    }

    /// The cheats that replaced different bytes from those that their POK file expects.
    pub fn misfits(&self) -> impl Iterator<Item = &str> {
        let differs = |patch: &Patch| {
            patch.replaced.zip(patch.known_original).is_some_and(|(found, known)| found != known)
        };
        self.active.iter().filter_map(move |active| match &active.origin {
            Origin::Offered(name) if active.due == Due::Never => {
                active.patches.iter().any(differs).then_some(&**name)
            }
            _ => None,
        })
    }

    pub fn find(&self, name: &str) -> Option<&Cheat> {
        let fold = |text| str::chars(text).flat_map(char::to_lowercase);
        self.offered.iter().find(|cheat| fold(&cheat.name).eq(fold(name.trim())))
    }

    pub fn state(&self, origin: &Origin) -> CheatState {
        match self.active.iter().find(|active| active.origin == *origin) {
            None => CheatState::Off,
            Some(active) if active.patches.iter().any(|it| it.replaced.is_some()) => CheatState::On,
            Some(_) => CheatState::Waiting,
        }
    }

    /// Whether this game has had more help than the built-in cheats give.
    pub fn is_disqualified(&self) -> bool {
        self.disqualified
    }

    pub fn disqualify(&mut self) {
        self.disqualified = true;
    }

    /// Switches a cheat on, to go in once the program has loaded.
    pub fn request(&mut self, origin: Origin, patches: Vec<Patch>) {
        self.disqualified |= matches!(origin, Origin::Given | Origin::Offered(_));
        self.active.push(Active { origin, patches, due: Due::Idle(0), was_reset: false });
    }

    /// Switches a cheat on at once.
    pub fn insert(&mut self, origin: Origin, patches: Vec<Patch>, machine: &dyn Machine) -> Writes {
        self.request(origin, patches);
        let mut memory = Memory::new(machine);
        self.place(self.active.len() - 1, &mut memory);
        memory.writes
    }

    pub fn remove(&mut self, origin: &Origin, machine: &dyn Machine) -> Writes {
        let mut memory = Memory::new(machine);
        if let Some(index) = self.active.iter().position(|active| active.origin == *origin) {
            self.take_out(index, &mut memory);
            self.active.remove(index);
        }
        memory.writes
    }

    /// What would take every cheat out of memory.
    pub fn undoing(&self, machine: &dyn Machine) -> Writes {
        let (mut cheats, mut memory) = (self.clone(), Memory::new(machine));
        (0..self.active.len()).rev().for_each(|index| cheats.take_out(index, &mut memory));
        memory.writes
    }

    /// Drops a cheat, and leaves its bytes where they are.
    pub fn forget(&mut self, origin: &Origin) {
        self.active.retain(|active| active.origin != *origin);
    }
}

/// Names in a state are untrusted text.
fn printable<'de, D: Deserializer<'de>>(name: D) -> Result<String, D::Error> {
    String::deserialize(name).map(|name| text::printable(&name))
}
