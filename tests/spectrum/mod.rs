//! The ZX Spectrum as its users run it.

mod controls;
mod corpus;
mod corpus_disks;
mod disks;
mod models;
mod own_programs;
mod pictures;
mod rzx;
mod until_ready;
