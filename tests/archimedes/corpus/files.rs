//! Archives and discs that RISC OS made, and what RISC OS makes of ours.

use std::{collections::BTreeMap, fs, path::Path};

use super::{COMMAND_LINE, disc, run, typing};
use crate::common::{Sandbox, corpus_file};

/// Every file below a folder, by its path from there.
fn files_in(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        match fs::read(entry.path()) {
            Ok(bytes) => _ = files.insert(name, bytes),
            Err(_) => files.extend(
                files_in(&entry.path())
                    .into_iter()
                    .map(|(path, it)| (format!("{name}/{path}"), it)),
            ),
        }
    }
    files
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn the_eleven_sample_archives_unpack_exactly() {
    let mut samples = files_in(corpus_file("archimedes/samples").as_ref());
    let text = samples.remove("19337.txt").unwrap();
    assert_eq!(samples.len(), 11);
    for (name, bytes) in samples {
        let sandbox = Sandbox::new();
        sandbox.write("sample", bytes);
        sandbox.convert("sample", "out/");
        assert!(files_in(&sandbox.path("out")).values().eq([&text]), "{name}");
    }
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn the_four_sample_discs_list() {
    for name in ["format-l.adl", "format-d.adf", "format-e.adf", "format-f.adf"] {
        let info = Sandbox::new().info_json(&disc(name));
        let paths = info["files"].as_array().unwrap().iter().map(|it| it["path"].as_str().unwrap());
        let top: Vec<_> = paths.filter(|path| !path.contains('/')).collect();
        assert_eq!(top, ["Test1", "Test2", "Test3", "TestDir"]);
        assert_eq!(info["volume"], format!("ADFS{}", name[7..8].to_uppercase()));
        assert_eq!(info["warnings"], serde_json::json!([]));
    }
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn real_programs_are_the_same_after_an_archive_a_zip_a_disc_and_a_folder() {
    let archives = ["black-hole.zip", "gfxtoys", "lander.zip", "popular-demand.arc", "push,ddc"];
    let discs = ["chipo-django.zip", "ide-utilities.zip", "megademo.zip", "paolo-demos.zip"];
    let archives = archives.map(|name| corpus_file(&format!("archimedes/archives/{name}")));
    for original in archives.into_iter().chain(discs.map(disc)) {
        let sandbox = Sandbox::new();
        sandbox.convert(&original, "first/");
        // Black Hole has more than any floppy holds.
        let disc = if original.ends_with("black-hole.zip") { "b.arc" } else { "a.adf" };
        for step in ["first", "a.arc", "a.zip", disc, "last/"].windows(2) {
            sandbox.convert(step[0], step[1]);
        }
        let [first, last] = ["first", "last"].map(|name| files_in(&sandbox.path(name)));
        assert!(first.len() >= 3 && first == last, "{original}");
    }
}

/// The filler puts the files across the two sides of an L disc, and across an F disc's map.
#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn risc_os_checks_reads_and_adds_to_the_discs_that_are_written() {
    let sandbox = Sandbox::new();
    let mut random = fastrand::Rng::with_seed(1);
    let names =
        ["a_b,ffb", "aab", "Big,ff9", "c.d/Empty,1c0", "c.d/e/Code,8000-8004", "One", "Two"];
    for (name, length) in names.into_iter().zip([1, 1024, 70_000, 0, 1025, 300, 400]) {
        let bytes: Vec<_> = (0..length).map(|_| random.u8(..)).collect();
        sandbox.write(&format!("in/Files/{name}"), bytes);
    }
    let prompt = format!("{COMMAND_LINE}; save prompt.state");
    run(&sandbox, "a3010", &[], &prompt);
    let with_disc = |name: &str, lines: &[&str], frames, after: &str| {
        sandbox.run(
            &["prompt.state"],
            &format!("disk insert {name}\n{}{after}", typing(lines, frames)),
        )
    };
    // The last line is the prompt, whose cursor flashes.
    let verdict = |name: &str| {
        with_disc(name, &["CheckMap"], 600, "screenshot map.png");
        sandbox.picture("map.png").1[..640 * 496].to_vec()
    };
    let map_is_good = verdict(&disc("format-e.adf"));

    for (name, filler, kilobytes) in
        [("l.adl", 300, 640), ("d.add", 1, 800), ("e.adf", 1, 800), ("f.adf", 760, 1600)]
    {
        sandbox.write("in/Filler", vec![0; filler << 10]);
        sandbox.convert("in", name);
        assert_eq!(sandbox.read(name).len(), kilobytes << 10);
        with_disc(name, &["Copy Files Copy R~C~V"], 2000, "disk save copied.adf");
        sandbox.convert("copied.adf", &format!("{name}-out/"));
        let copy = files_in(&sandbox.path(&format!("{name}-out/Copy")));
        assert!(copy == files_in(&sandbox.path("in/Files")), "{name}");
        if name.ends_with(".adf") {
            assert!(verdict(name) == map_is_good && verdict("copied.adf") == map_is_good, "{name}");
        }
    }

    // Another disc's root directory does not agree with this map.
    let mut wrong = sandbox.read("e.adf");
    wrong[0x800..0x1000].copy_from_slice(&fs::read(disc("format-e.adf")).unwrap()[0x800..0x1000]);
    sandbox.write("wrong.adf", wrong);
    assert!(verdict("wrong.adf") != map_is_good);
}
