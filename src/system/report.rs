//! What `orangery info` says of one thing.

use serde_json::{Value, json};

use super::{Program, RomProgram};
use crate::media::{
    text::{counted, printable},
    tree::Tree,
};

/// The digits of a size in a listing.
const SIZE_WIDTH: usize = 8;

/// The JSON of a long tape is large, so it is made only when it is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Text,
    Json,
}

/// A description, both as text and as JSON.
pub struct Report {
    pub summary: String,
    pub details: Vec<String>,
    /// An object.
    pub json: Value,
    pub warnings: Vec<String>,
}

impl Report {
    pub fn new(summary: String, details: Vec<String>, json: Value) -> Self {
        Self { summary, details, json, warnings: Vec::new() }
    }

    pub fn of_rom(summary: &str, rom: &RomProgram) -> Self {
        let json = json!({ "kind": "rom", "model": rom.models[0], "bytes": rom.image.len() });
        Self::new(summary.into(), Vec::new(), json)
    }

    /// Adds a column to one line of a [listing](Self::of_files), between the size and the path.
    pub fn insert_after_size(&mut self, line: usize, column: &str) {
        self.details[line].insert_str(SIZE_WIDTH + 2, column);
    }

    /// A listing, whose summary begins with `what`.
    pub fn of_files(what: &str, tree: &Tree, programs: &[Program]) -> Self {
        let programs: Vec<_> = programs.iter().map(|program| program.path.as_str()).collect();
        let is_program: std::collections::HashSet<_> = programs.iter().collect();
        let (mut details, mut listed) = (Vec::new(), Vec::new());
        for (path, entry) in tree.iter() {
            let bytes = entry.data.as_ref().map(|data| data.len());
            let mut line = match bytes {
                None => format!("{:SIZE_WIDTH$}  {path}/", ""),
                Some(bytes) => format!("{bytes:SIZE_WIDTH$}  {path}"),
            };
            let mut item = json!({ "path": path, "bytes": bytes });
            if let Some(fork) = &entry.resource_fork {
                line += &format!("  (resource fork {})", fork.len());
                item["resource_bytes"] = fork.len().into();
            }
            if is_program.contains(&path) {
                line += "  (program)";
            }
            details.push(printable(&line));
            listed.push(item);
        }
        let count = tree.iter().filter(|(_, entry)| entry.data.is_some()).count();
        let summary =
            format!("{what}, {}, {}", counted(count, "file"), counted(programs.len(), "program"));
        Self::new(
            summary,
            details,
            json!({ "kind": "files", "files": listed, "programs": programs }),
        )
    }
}
