//! Files with two forks on the host, and the other programs that read archives and volumes.

use std::{collections::BTreeMap, fs, path::Path};

use crate::common::{Sandbox, project_file};

/// The type and creator, the data fork, and the resource fork.
pub type Forked = (Vec<u8>, Vec<u8>, Vec<u8>);
pub type Files = BTreeMap<String, Forked>;

/// The one application that the repository has.
pub fn application() -> Forked {
    let fork = fs::read(project_file("src/systems/macintosh/guest/starter/Starter.rsrc")).unwrap();
    (b"APPLtest".into(), Vec::new(), fork)
}

/// Writes NAME, and `._NAME` as RFC 1740 gives it.
pub fn write(sandbox: &Sandbox, path: &str, (codes, data, resources): &Forked) {
    let header = [0x0005_1607, 0x0002_0000, 0, 0, 0, 0].map(u32::to_be_bytes).concat();
    let fields = [9, 50, 32, 2, 82, resources.len() as u32].map(u32::to_be_bytes).concat();
    let (folder, name) = path.rsplit_once('/').unwrap();
    sandbox.write(path, data);
    let sidecar = [&header[..], &[0, 2], &fields, codes, &[0; 24], resources].concat();
    sandbox.write(&format!("{folder}/._{name}"), sidecar);
}

/// Every file below a folder, by its path, with whatever its `._NAME` holds.
pub fn read(folder: &Path) -> Files {
    let mut files = Files::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_name().unwrap().to_str().unwrap();
        if path.is_dir() {
            files
                .extend(read(&path).into_iter().map(|(inner, it)| (format!("{name}/{inner}"), it)));
        } else {
            // `unar` writes no file for an empty data fork.
            let name = name.trim_start_matches("._");
            let sidecar = fs::read(folder.join(format!("._{name}"))).unwrap_or_default();
            let codes = field(&sidecar, 9).into_iter().take(8).collect();
            let data = fs::read(folder.join(name));
            if !folder.join(name).is_dir() {
                files.insert(name.into(), (codes, data.unwrap_or_default(), field(&sidecar, 2)));
            }
        }
    }
    files
}

fn field(sidecar: &[u8], id: usize) -> Vec<u8> {
    let long = |at: usize| u32::from_be_bytes(sidecar[at..at + 4].try_into().unwrap()) as usize;
    let mut places =
        (0..sidecar.get(25).copied().unwrap_or(0).into()).map(|it: usize| 26 + 12 * it);
    let place = places.find(|&at| long(at) == id);
    place.map_or(Vec::new(), |at| sidecar[long(at + 4)..][..long(at + 8)].to_vec())
}

/// What `unar` finds in an archive.
pub fn unar(sandbox: &Sandbox, archive: &str) -> Files {
    _ = fs::remove_dir_all(sandbox.path("unar"));
    sandbox.tool("unar", &["-q", "-D", "-k", "hidden", "-o", "unar", archive]);
    read(&sandbox.path("unar"))
}

/// What `orangery convert` finds in an archive or on a disk.
pub fn unpack(sandbox: &Sandbox, file: &str) -> Files {
    _ = fs::remove_dir_all(sandbox.path("unpacked"));
    sandbox.orangery(&["convert", file, "unpacked/"]).success();
    read(&sandbox.path("unpacked"))
}

/// A file of the volume that `hmount` has, by way of MacBinary.
pub fn hcopy(sandbox: &Sandbox, path: &str) -> Forked {
    let bytes = sandbox.tool("hcopy", &["-m", path, "-"]);
    let long = |at: usize| u32::from_be_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
    let resources = &bytes[128 + long(83).next_multiple_of(128)..][..long(87)];
    (bytes[65..73].into(), bytes[128..][..long(83)].into(), resources.into())
}
