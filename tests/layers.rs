//! A module imports from earlier rows, and from its own row without cycles.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

const ROWS: &[&[&str]] = &[
    &["clock", "video", "audio", "input"],
    &["cpu", "media", "chips"],
    &["machine", "system"],
    &["systems"],
    &["state", "rewind", "cheats", "debugger", "games", "steering"],
    &["store", "open"],
    &["command", "emulator", "library"],
    &["headless", "ui", "api"],
    &["desktop", "web", "cli"],
];

/// Up to this row, the same inputs always give the same bytes.
const LAST_PURE_ROW: usize = 4;

/// Besides the hosts, this one file may use the file system.
const FILE_SYSTEM: &str = "store/disk.rs";
const HOSTS: [&str; 3] = ["headless", "desktop", "cli"];

/// Each file of the product, by its path in `src`, without its tests.
fn sources() -> Vec<(String, String)> {
    fn walk(folder: &Path, prefix: &str, sources: &mut Vec<(String, String)>) {
        for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
            let name = format!("{prefix}{}", entry.file_name().display());
            if entry.file_name().to_string_lossy().starts_with("test") {
                continue;
            } else if entry.path().is_dir() {
                walk(&entry.path(), &format!("{name}/"), sources);
            } else if name.ends_with(".rs") {
                let text = fs::read_to_string(entry.path()).unwrap();
                let product = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
                sources.push((name, product.to_owned()));
            }
        }
    }
    let mut sources = Vec::new();
    walk(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), "", &mut sources);
    sources
}

/// Each module's code on one line, without its comments.
fn code() -> Vec<(String, String)> {
    let strip = |(file, text): (String, String)| {
        let lines = text.lines().map(|line| line.split("//").next().unwrap().trim());
        (file, lines.collect::<Vec<_>>().join(" "))
    };
    sources()
        .into_iter()
        .filter(|(file, _)| !["lib.rs", "main.rs"].contains(&&**file))
        .map(strip)
        .collect()
}

/// The names of the folders in a folder of `src`.
fn folders_in(parent: &str) -> BTreeSet<String> {
    let folder = |(file, _): (String, String)| {
        Some(file.strip_prefix(parent)?.split_once('/')?.0.to_owned())
    };
    sources().into_iter().filter_map(folder).collect()
}

type Imports = BTreeMap<String, BTreeSet<String>>;

/// Takes away modules that import nothing that is left, until only circles and what leads to them remain.
fn circles(mut imports: Imports) -> Imports {
    while let Some(leaf) =
        imports.iter().find(|(_, others)| !others.iter().any(|it| imports.contains_key(it)))
    {
        imports.remove(&leaf.0.clone());
    }
    imports
}

/// Which of these files uses which. A module uses those that it declares.
fn imports_among(files: &[(String, String)]) -> Imports {
    let module =
        |file: &str| file.trim_end_matches(".rs").trim_end_matches("/mod").replace('/', "::");
    let modules: BTreeSet<String> = files.iter().map(|(file, _)| module(file)).collect();
    let parent = |path: &str| path.rsplit_once("::").map_or("", |(parent, _)| parent).to_owned();
    let owner = |path: String| {
        let ancestors =
            std::iter::successors(Some(path), |it| (!it.is_empty()).then(|| parent(it)));
        ancestors.into_iter().find(|it| modules.contains(it))
    };
    let imports = |(file, text): &(String, String)| {
        let own = module(file);
        let relative =
            paths_from("super", text).into_iter().filter(|path| !path.is_empty()).map(|path| {
                let up = path.matches("super::").count();
                let base = (0..=up).fold(own.clone(), |base, _| parent(&base));
                format!("{base}::{}", path.trim_start_matches("super::"))
            });
        let children = modules.iter().filter(|other| parent(other) == own).cloned();
        let paths = paths_from("crate", text).into_iter().chain(relative).chain(children);
        let used = paths
            .filter(|path| !path.ends_with("::"))
            .filter_map(owner)
            .filter(|other| *other != own)
            .collect();
        (own, used)
    };
    files.iter().map(imports).collect()
}

/// Every path that starts at `root`, with braces expanded: `std::{fs, io::Read}` gives `fs` and
/// `io::Read`.
fn paths_from(root: &str, text: &str) -> Vec<String> {
    let is_name = |it: char| it.is_alphanumeric() || "_:".contains(it);
    let mut paths = Vec::new();
    for (start, found) in text.match_indices(&format!("{root}::")) {
        if text[..start].ends_with(is_name) {
            continue;
        }
        let (mut prefixes, mut path) = (Vec::new(), String::new());
        for character in text[start + found.len()..].chars() {
            match character {
                _ if is_name(character) => path.push(character),
                '{' if path.is_empty() || path.ends_with("::") => prefixes.push(path.clone()),
                _ => {
                    paths.push(path);
                    prefixes.pop_if(|_| character == '}');
                    let Some(prefix) = prefixes.last() else { break };
                    path = prefix.clone();
                }
            }
        }
    }
    paths
}

fn module_of(path: &str) -> &str {
    path.split(['/', ':', '.']).next().unwrap()
}

fn row_of(module: &str) -> Option<usize> {
    ROWS.iter().position(|row| row.contains(&module))
}

#[test]
fn braces_are_expanded() {
    let paths =
        paths_from("std", "use std::{fs, io::{Read, Write}}; notstd::a; std::time::X::now()");
    for expected in ["fs", "io::Read", "io::Write", "time::X::now"] {
        assert!(paths.iter().any(|path| path == expected), "{expected} in {paths:?}");
    }
    assert!(!paths.iter().any(|path| path == "a"));
}

#[test]
fn imports_go_to_earlier_rows_or_sideways_without_cycles() {
    let mut imports = Imports::new();
    for (file, text) in code() {
        let module = module_of(&file);
        let row = row_of(module).unwrap_or_else(|| panic!("{module} is in no row"));
        for path in paths_from("crate", &text) {
            let other = module_of(&path);
            if let Some(other_row) = row_of(other).filter(|_| other != module) {
                assert!(other_row <= row, "src/{file} imports {path} from a later row");
                imports.entry(module.into()).or_default().insert(other.into());
            }
        }
    }
    assert!(imports["emulator"].contains("machine"), "imports are being found");

    assert_eq!(circles(imports), Imports::new());
}

#[test]
fn a_circle_of_files_is_found() {
    let files = |b: &str| {
        [("open/mod.rs", "mod a; mod b;"), ("open/a.rs", "use super::{b::B};"), ("open/b.rs", b)]
            .map(|(file, text)| (file.to_owned(), text.to_owned()))
    };
    assert!(circles(imports_among(&files("use crate::machine::Machine;"))).is_empty());
    for b in ["use super::a::A;", "use crate::{open::{a::A}};", "use super::Item;"] {
        assert!(circles(imports_among(&files(b))).contains_key("open::b"), "{b}");
    }
}

#[test]
fn the_files_of_open_and_emulator_import_one_another_in_no_circle() {
    for folder in ["open/", "emulator/"] {
        let files: Vec<_> =
            code().into_iter().filter(|(file, _)| file.starts_with(folder)).collect();
        assert!(files.len() > 10, "the files are being found");
        assert_eq!(circles(imports_among(&files)), Imports::new());
    }
}

#[test]
fn no_system_is_named_outside_its_folder_and_the_games() {
    let systems = folders_in("systems/");
    assert!(systems.contains("spectrum") && systems.contains("amiga"));
    let mut mentions = Vec::new();
    for (file, text) in sources() {
        let lines = text.lines().filter(|_| !["systems", "games"].contains(&module_of(&file)));
        let names_one =
            |line: &&str| systems.iter().any(|system| line.to_lowercase().contains(system));
        mentions.extend(lines.filter(names_one).map(|line| format!("src/{file}: {}", line.trim())));
    }
    assert!(mentions.is_empty(), "{mentions:#?}");
}

#[test]
fn processors_and_systems_import_none_of_their_siblings() {
    for parent in ["cpu/", "systems/"] {
        let folders = folders_in(parent);
        for (file, text) in code() {
            let Some((own, _)) = file.strip_prefix(parent).and_then(|it| it.split_once('/')) else {
                continue;
            };
            for path in [paths_from("crate", &text), paths_from("super", &text)].concat() {
                let is_sibling = |part: &str| part != own && folders.contains(part);
                assert!(!path.split("::").any(is_sibling), "src/{file} imports {path}");
                assert!(
                    parent != "cpu/" || module_of(&path) != "media",
                    "src/{file} imports {path}"
                );
            }
        }
    }
}

#[test]
fn only_the_outer_rows_touch_the_outside_world() {
    let outside = ["fs", "thread", "net", "env", "process", "time::Instant", "time::SystemTime"];
    let probes =
        [".exists()", ".is_file()", ".is_dir()", ".read_dir()", ".canonicalize()", ".metadata()"];
    for (file, text) in code() {
        let module = module_of(&file);
        if !HOSTS.contains(&module) && file != FILE_SYSTEM {
            for path in paths_from("std", &text) {
                let is_outside = outside.iter().any(|it| path.starts_with(it));
                assert!(!is_outside, "src/{file} uses std::{path}");
            }
            // Archives have methods with the same names as those of a path.
            let probe =
                probes.iter().find(|probe| text.contains(*probe) && text.contains("path::"));
            assert_eq!(probe, None, "src/{file} goes round the store");
        }
        let is_pure = row_of(module) <= Some(LAST_PURE_ROW);
        assert!(!is_pure || !text.contains("Timestamp::now"), "src/{file} reads the clock");
        for device in ["minifb", "cpal", "gilrs"] {
            let is_named = !paths_from(device, &text).is_empty();
            assert!(module == "desktop" || !is_named, "src/{file} names {device}");
        }
    }
}
