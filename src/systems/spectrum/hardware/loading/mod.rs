//! Getting programs off tape: starting the load, noticing a loader, and hurrying it along.

mod edge_loop;
mod handover;
mod listener;
mod request;
mod rom_routines;
mod sandbox;
mod saves;
mod skimming;
mod typist;

pub use self::{
    edge_loop::EdgeLoops,
    handover::Handover,
    listener::Listener,
    rom_routines::{LOADER, TAPE_ROUTINES},
    saves::{Progress, Saves},
    skimming::Skimmer,
    typist::Typist,
};
