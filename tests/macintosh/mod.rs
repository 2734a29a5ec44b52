//! The Macintosh as its users run it.

mod corpus_machines;
mod corpus_programs;
mod corpus_sokoban;
mod files;
mod forks;
mod machines;
mod pictures;
mod sokoban;
mod solver;
mod test_roms;

use crate::common::corpus_file;

fn rom(name: &str) -> String {
    corpus_file(&format!("macintosh/roms/{name}.rom"))
}

fn system(name: &str) -> String {
    corpus_file(&format!("macintosh/systems/system-{name}"))
}

fn program(name: &str) -> String {
    corpus_file(&format!("macintosh/programs/{name}"))
}
