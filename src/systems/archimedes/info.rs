//! What `orangery info` says of a disc or an archive.

use serde_json::json;

use super::{
    formats::{adfs, disc::Disc, files::Info},
    launcher::programs,
};
use crate::{
    media::{Medium, text::printable, tree::Tree},
    system::{Content, Found, Report},
};

pub fn describe(found: &Found) -> Report {
    if let Content::Rom(rom) = &found.content {
        return Report::of_rom("Orangery's own screen savers, a ROM for the Archimedes", rom);
    }
    let disc = found.medium().and_then(Medium::downcast::<Disc>).expect("all else is a disc");
    let is_bootable = disc.is_bootable();
    let kind = disc.format.map_or("disc for the Archimedes, not in an ADFS format".into(), |it| {
        format!("ADFS disc for the Archimedes, format {it:?}, {}K", it.capacity() / 1024)
    });
    let what = format!("{kind}, {}bootable", if is_bootable { "" } else { "not " });
    let mut report = match adfs::read(&disc) {
        Ok(volume) => {
            let what = format!("{what}, named \"{}\"", printable(&volume.name));
            let listing = list(&what, &volume.files);
            let mut report = Report { warnings: volume.damage, ..listing };
            report.json["volume"] = volume.name.into();
            report
        }
        Err(cause) => {
            let warnings = disc.format.map(|_| cause.0).into_iter().collect();
            Report { warnings, ..Report::new(what, Vec::new(), json!({})) }
        }
    };
    report.json["kind"] = "disk".into();
    report.json["file_system"] = disc.format.map(|it| format!("ADFS {it:?}")).into();
    report.json["bootable"] = is_bootable.into();
    report
}

/// With each file's type after its size, or else its load and run addresses after its name.
pub fn list(what: &str, files: &Tree) -> Report {
    let mut report = Report::of_files(what, files, &programs(files));
    for (index, (_, entry)) in files.iter().enumerate() {
        let info = entry.data.as_ref().map(|_| Info::of(&entry.attributes));
        let file_type = info.and_then(Info::file_type).map(|it| format!("{it:03X}"));
        report.insert_after_size(index, &format!("{:5}", file_type.as_deref().unwrap_or_default()));
        let (line, item) = (&mut report.details[index], &mut report.json["files"][index]);
        match (file_type, info) {
            (Some(file_type), _) => item["type"] = file_type.into(),
            (None, Some(Info { load, exec, .. })) => {
                *line += &format!("  (load &{load:X}, run &{exec:X})");
                (item["load"], item["run"]) = (load.into(), exec.into());
            }
            (None, None) => {}
        }
    }
    report
}
