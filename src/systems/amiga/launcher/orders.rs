//! The system's disk, and the orders on it that the starter obeys.

use super::{
    Start,
    boot_disk::{BootDisk, ORDERS, VOLUME},
    libraries,
};
use crate::{
    machine::Refusal,
    media::tree::{Entry, Tree, is_within, same_path, split_path},
};

/// The size of the starter's buffer.
const MAX_ORDERS: usize = 4095;
/// At most this many bytes of a disk's own `S` drawer are copied.
const MAX_SETTINGS: usize = 200 << 10;

/// The drawers in which the system looks for things, the most needed first.
pub const ASSIGNS: [&str; 5] = ["Libs", "L", "Devs", "Fonts", "C"];

/// A disk's files, and the name of the device that they are on.
pub struct Place {
    pub device: String,
    pub files: Tree,
}

/// A name for a volume that hides none of the system's own.
pub fn volume_name(wanted: &str) -> String {
    const TAKEN: [&str; 16] = [
        VOLUME,
        "S",
        "T",
        "SYS",
        "ENV",
        "RAM",
        "NIL",
        "CON",
        "RAW",
        "DF0",
        "DF1",
        "DF2",
        "DF3",
        "DH0",
        "DH10",
        "Workbench",
    ];
    let is_taken = TAKEN.iter().chain(&ASSIGNS).any(|taken| same_path(taken, wanted));
    if is_taken { format!("{wanted}-Disk") } else { wanted.to_owned() }
}

/// The boot disk with orders.
pub fn system_disk(
    start: Option<&Start>,
    contents: &Place,
    workbench: Option<&Place>,
    is_aros: bool,
) -> Result<BootDisk, Refusal> {
    let drawer = start.map_or("", |start| split_path(&start.program).0);
    let places =
        Vec::from_iter(workbench.map(|it| (it, "")).into_iter().chain([(contents, drawer)]));
    let mut orders = assigns(&places);
    orders.push(format!("drawer {}:{drawer}", contents.device));
    if let Some(start) = start {
        orders.extend(starting(start, &contents.device));
    }
    let lines: Option<Vec<_>> = orders.iter().map(|order| latin_1_line(order)).collect();
    let text =
        lines.ok_or_else(|| Refusal::new("an Amiga's arguments are printable Latin-1"))?.concat();
    if text.len() > MAX_ORDERS {
        return Err(Refusal::new("the arguments are too long for an Amiga"));
    }
    let mut disk = BootDisk::new(is_aros);
    disk.files.add(ORDERS, Entry::file(text)).expect("the name is legal");
    let sources: Vec<_> = places.iter().map(|&(place, start)| (&place.files, start)).collect();
    // AROS loads libraries faster from a hard disk, so they are left there. Its 2026 build hangs on
    // a library that is on a floppy, unless that is in the assign's first drawer.
    let has_floppy = places.iter().any(|(place, _)| place.device.starts_with("DF"));
    libraries::gather(&sources, !is_aros || has_floppy, &mut disk.files);
    copy_settings(&contents.files, &mut disk.files);
    Ok(disk)
}

fn starting(start: &Start, device: &str) -> Vec<String> {
    let mut orders =
        vec![format!("program {}", split_path(&start.program).1), format!("stack {}", start.stack)];
    if let Some(arguments) = &start.arguments {
        let quoted: Vec<_> = arguments.iter().map(|argument| quote(argument)).collect();
        orders.push(format!("arguments {}", quoted.join(" ")));
    }
    if let Some((drawer, name)) = start.project.as_deref().map(split_path) {
        orders.extend([format!("project-drawer {device}:{drawer}"), format!("project {name}")]);
    }
    orders
}

/// Kickstart 1.3 uses only the first drawer of an assign. That is the one on the system's disk for
/// `Libs` and `Fonts`, and Workbench's for the others.
fn assigns(places: &[(&Place, &str)]) -> Vec<String> {
    let mut orders = Vec::new();
    for name in ASSIGNS {
        let kind = libraries::KINDS.into_iter().find(|kind| kind.drawer == name);
        let mut found = Vec::from_iter(kind.map(|_| format!("DF0:{name}")));
        for &(Place { device, files }, start) in places {
            let drawers = match kind {
                Some(kind) => kind.drawers((files, start)),
                None => beside_or_above(files, start, name),
            };
            found.extend(drawers.iter().map(|path| format!("{device}:{path}")));
        }
        let verbs = std::iter::once("assign").chain(std::iter::repeat("add"));
        orders.extend(verbs.zip(found).map(|(verb, path)| format!("{verb} {name} {path}")));
    }
    orders
}

/// The drawers that have this name, in `start` and in each drawer above it.
fn beside_or_above<'a>(files: &'a Tree, start: &str, name: &str) -> Vec<&'a str> {
    let above = std::iter::successors(Some(start), |it| (!it.is_empty()).then(|| split_path(it).0));
    let found = above.filter_map(|it| files.find(format!("{it}/{name}").trim_start_matches('/')));
    found.filter(|(_, entry)| entry.data.is_none()).map(|(path, _)| path).collect()
}

/// `S:` is on the system's disk, and a program may look there for files that came with it.
fn copy_settings(from: &Tree, to: &mut Tree) {
    let mut total = 0;
    for (path, entry) in from.iter().filter(|(path, _)| is_within(path, "S")) {
        total += entry.data.as_ref().map_or(0, |data| data.len()) + 1024;
        if total <= MAX_SETTINGS && to.find(path).is_none() {
            to.add(path, entry.clone()).unwrap_or_else(|error| log::warn!("{error}"));
        }
    }
}

/// As the Amiga's shell would want it, whose escape character is the asterisk.
fn quote(argument: &str) -> String {
    if !argument.is_empty() && !argument.contains([' ', '"', ';']) {
        return argument.to_owned();
    }
    format!("\"{}\"", argument.replace('*', "**").replace('"', "*\""))
}

fn latin_1_line(text: &str) -> Option<Vec<u8>> {
    let byte = |character: char| u8::try_from(character).ok().filter(|_| !character.is_control());
    text.chars().map(byte).chain([Some(b'\n')]).collect()
}
