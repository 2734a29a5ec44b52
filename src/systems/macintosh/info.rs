//! What `orangery info` says of a disk or an archive.

use super::{
    formats::{
        disk,
        finder::FinderInfo,
        text,
        volume::{FileSystem, Volume},
    },
    launcher::{self, system::System},
};
use crate::{
    media::{text::printable, tree::Tree},
    system::{Content, Found, Report},
};

pub fn describe(found: &Found) -> Report {
    if let Content::Rom(rom) = &found.content {
        return Report::of_rom("Orangery's own Sokoban, a ROM for the Plus", rom);
    }
    let image = found.medium().and_then(disk::volume).unwrap_or_default();
    let what = format!("{}, {}K", found.format, image.len() / 1024);
    let mut report = match (FileSystem::of(&image), Volume::read(&image)) {
        (Some(file_system), Ok(volume)) => {
            let (name, is_bootable) = (printable(&volume.name), volume.is_bootable());
            let boots = match System::find(&volume.files).filter(|_| is_bootable) {
                Some(system) => format!(", boots {}", system.title()),
                None => String::new(),
            };
            let what = format!("{what}, {} volume \"{name}\"{boots}", file_system.name());
            let mut report = Report { warnings: volume.damage, ..list(&what, &volume.files) };
            report.json["file_system"] = file_system.name().into();
            report.json["volume"] = volume.name.into();
            report.json["bootable"] = is_bootable.into();
            report
        }
        (_, unread) => {
            let cause = unread.err().map(|cause| format!(": {cause}")).unwrap_or_default();
            Report::new(what + &cause, Vec::new(), serde_json::json!({}))
        }
    };
    report.json["kind"] = "disk".into();
    report.json["bytes"] = image.len().into();
    report
}

/// With each file's type and creator after its size.
pub fn list(what: &str, files: &Tree) -> Report {
    let mut report = Report::of_files(what, files, &launcher::programs(files));
    for (index, (_, entry)) in files.iter().enumerate() {
        let info = FinderInfo::of(entry);
        let [file_type, creator] =
            [info.file_type(), info.creator()].map(|code| text::decode(&code));
        let mut codes = String::new();
        if entry.data.is_some() && info.file_type() != [0; 4] {
            codes = printable(&format!("{file_type} {creator}"));
            report.json["files"][index]["type"] = file_type.into();
            report.json["files"][index]["creator"] = creator.into();
        }
        report.insert_after_size(index, &format!("{codes:9}  "));
    }
    report
}
