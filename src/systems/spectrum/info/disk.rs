//! Describing disks of the +3 and of TR-DOS.

use serde_json::{Map, Value, json};

use crate::{
    media::text::{counted, printable},
    system::Report,
    systems::spectrum::{
        formats::disk::{Disk, plus3dos::Directory, trdos::Catalogue},
        hardware::Model,
    },
};

/// What either filing system says of a disk.
#[derive(Default)]
struct Listing {
    facts: Vec<String>,
    /// Each with its size, and whether it is in BASIC.
    files: Vec<(String, usize, bool)>,
}

pub fn describe(format: &str, disk: &Disk) -> Report {
    let listing = if disk.shape.is_for_plus3() { plus3dos(disk) } else { trdos(disk) };
    let (machine, sides) = (Model::for_disk(disk).profile().name, disk.shape.sides());
    let summary = format!(
        "{format} disk for the {machine}, {}, {}, {}",
        counted(disk.cylinders(), "cylinder"),
        counted(sides, "side"),
        listing.as_ref().map_or("no catalogue".into(), |it| counted(it.files.len(), "file")),
    );
    let Listing { facts: mut details, files } = listing.unwrap_or_default();
    let unusual = disk.unusual_sectors().into_iter().filter(|&(_, count)| count > 0);
    details.extend(unusual.clone().map(|(kind, count)| counted(count, &format!("{kind} sector"))));
    details.extend(files.iter().map(|(name, size, is_basic)| {
        format!("{size:8}  {name}{}", if *is_basic { "  (BASIC)" } else { "" })
    }));
    let file = |(name, size, is_basic)| json!({ "path": name, "bytes": size, "basic": is_basic });
    let odd_sectors: Map<_, _> = unusual.map(|(kind, count)| (kind.into(), count.into())).collect();
    let json = json!({
        "kind": "disk",
        "machine": machine,
        "cylinders": disk.cylinders(),
        "sides": sides,
        "odd_sectors": odd_sectors,
        "files": files.into_iter().map(file).collect::<Vec<Value>>(),
    });
    Report::new(summary, details, json)
}

fn plus3dos(disk: &Disk) -> Option<Listing> {
    let Directory { has_boot_sector, files } = Directory::of(disk)?;
    Some(Listing {
        facts: has_boot_sector.then(|| "It has a boot sector".to_owned()).into_iter().collect(),
        files: files.into_iter().map(|file| (file.name, file.size, file.is_basic)).collect(),
    })
}

fn trdos(disk: &Disk) -> Option<Listing> {
    let text = |bytes: &[u8]| printable(&String::from_utf8_lossy(bytes));
    let catalogue = Catalogue::of(disk)?;
    let free = counted(catalogue.free_sectors.into(), "free sector");
    let files = catalogue.live_files().map(|header| {
        let name = format!("{}.{}", text(header.name()), text(&[header.kind()]));
        (name, header.length().into(), header.kind() == b'B')
    });
    Some(Listing {
        facts: vec![format!("Title \"{}\", {free}", text(catalogue.label.trim_ascii_end()))],
        files: files.collect(),
    })
}
