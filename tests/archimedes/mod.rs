//! The Archimedes as its users run it.

mod corpus;
mod files;
mod own_rom;
mod savers;
mod test_roms;

const MODELS: [&str; 2] = ["a3000", "a3010"];
