//! Running a copy of a machine ahead, to learn when a cheat can safely go in.

use crate::{
    clock::Moment,
    machine::{Address, Machine},
};

pub trait LookAhead: Sync {
    /// Whether the loading is over.
    fn outlook(&self, machine: &dyn Machine) -> Outlook;

    /// A copy of the machine that has loaded all that it will with no key pressed.
    fn once_loaded(&self, machine: &dyn Machine) -> Box<dyn Machine>;

    /// A verdict for each group of pinned addresses.
    fn judge(&self, machine: &dyn Machine, groups: &[Vec<Address>]) -> Vec<Verdict>;
}

pub enum Outlook {
    /// With no key pressed, more will be loading by this frame.
    LoadsMore {
        by_frame: u64,
    },
    Settles(Box<dyn Future>),
}

/// The program, once it has run for a while.
pub trait Future {
    fn machine(&self) -> &dyn Machine;

    /// The byte that the program mostly sees at `address`, pinned. A loader's last bank may well
    /// be another.
    fn usual_byte_at(&self, address: Address) -> Address;
}

/// What will happen to a group of bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub disturbance: Option<Disturbance>,
    /// Whether an earlier poke would upset the loader, as with a checksum, and not merely be lost.
    pub must_wait: bool,
}

/// A loader will decrypt, unpack, move or checksum the bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Disturbance {
    Until(Moment),
    /// An intro is waiting to unpack the program over them.
    AfterKey,
}
