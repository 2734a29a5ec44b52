//! Tapes and disks look after themselves: what a program saves it loads, and it gets its next side.

#[path = "../common/mod.rs"]
mod common;
mod corpus;
mod disks;
mod saving;
mod sides;

use std::{fs::File, io::Write};

use common::{Sandbox, project_file};

/// One of the programs in `roms-test/spectrum`.
fn own_tape(name: &str) -> Vec<u8> {
    std::fs::read(project_file(&format!("roms-test/spectrum/{name}.tap"))).unwrap()
}

fn write_zip(sandbox: &Sandbox, name: &str, files: &[(&str, &[u8])]) {
    let mut zip = zip::ZipWriter::new(File::create(sandbox.path(name)).unwrap());
    let stored =
        zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, bytes) in files {
        zip.start_file(*name, stored).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap();
}

fn until(text: &str) -> String {
    format!("until text {text:?} max 3000")
}
