//! The +3 and the Pentagon with their disks, and with no ROM but the built-in ones and our own.

use crate::common::{Sandbox, assert_has, project_file};

const ROM_128: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/128.rom"));

/// A test tape, the disk that it wants, and its model.
const PLUS_3: [&str; 3] = ["upd765.tap", "upd765.dsk", "plus3"];
const PENTAGON: [&str; 3] = ["beta.tap", "blank.trd", "pentagon"];

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    for name in ["upd765.tap", "upd765.dsk", "beta.tap", "beta.rom"] {
        sandbox.write(
            name,
            std::fs::read(project_file(&format!("roms-test/spectrum/{name}"))).unwrap(),
        );
    }
    sandbox.write("plus3.rom", ROM_128.repeat(2));
    sandbox.write("pentagon.rom", [ROM_128, &sandbox.read("beta.rom")].concat());
    sandbox.write("blank.trd", [0; 4096]);
    sandbox
}

fn run(sandbox: &Sandbox, [tape, disk, model]: [&str; 3], commands: &str) -> String {
    let arguments =
        [tape, "--model", model, "--rom", &format!("{model}.rom"), "--data-dir", "data"];
    sandbox.run(&arguments, &format!("disk insert {disk}; {commands}"))
}

#[test]
fn both_controllers_pass_their_tests() {
    for machine in [PLUS_3, PENTAGON] {
        assert_has(&run(&sandbox(), machine, "frames 1200; text"), "All passed");
    }
}

#[test]
fn writes_are_kept_but_never_in_the_users_file() {
    for (machine @ [_, disk, _], written) in
        [(PLUS_3, [55; 512].as_slice()), (PENTAGON, &[55; 1024])]
    {
        let sandbox = sandbox();
        let original = sandbox.read(disk);
        run(&sandbox, machine, "frames 1200");
        run(&sandbox, machine, &format!("disk save later-{disk}"));
        assert!(
            sandbox.read(&format!("later-{disk}")).windows(written.len()).any(|it| it == written)
        );
        assert!(sandbox.read(disk) == original);
    }
}

#[test]
fn a_state_saved_in_the_middle_of_a_sector_resumes_identically() {
    for machine in [PLUS_3, PENTAGON] {
        let sandbox = sandbox();
        let ending = |name| format!("frames 900; expect text \"All passed\"; save {name}.state");
        // The first sector that is read goes to 0x9000.
        let start = "until text \"disk\"; watch 0x9080; continue; delete all; save middle.state";
        run(&sandbox, machine, &format!("{start}; {}", ending("unbroken")));
        sandbox.run(&["middle.state"], &ending("resumed"));
        let [unbroken, resumed] = ["unbroken", "resumed"].map(|name| {
            let kind = &machine[1][machine[1].len() - 3..];
            let saves = format!("save {name}.szx; disk save {name}.{kind}");
            sandbox.run(&[&format!("{name}.state")], &saves);
            ["szx", kind].map(|extension| sandbox.read(&format!("{name}.{extension}")))
        });
        assert!(unbroken == resumed, "{machine:?}");
    }
}

#[test]
fn a_disk_chooses_its_model_and_names_the_rom_that_is_missing() {
    let sandbox = sandbox();
    sandbox.try_run(&["blank.trd"], "frames 1").fails(1, "TR-DOS's ROM");
    sandbox
        .try_run(&["upd765.dsk", "--model", "128k"], "frames 1")
        .fails(1, "for the ZX Spectrum +3");
    sandbox.write("data/roms/plus3.rom", sandbox.read("plus3.rom"));
    sandbox.run(&["upd765.dsk", "--data-dir", "data"], "save a.szx");
    assert_has(&sandbox.info("a.szx"), "ZX Spectrum +3");
}

#[test]
fn the_pentagon_and_its_snapshots_run_with_no_rom_given() {
    let sandbox = Sandbox::new();
    let script = "frames 100; save a.z80";
    sandbox.run(&["--model", "pentagon"], script);
    assert_has(&sandbox.info("a.z80"), "Pentagon 128");
    sandbox.run(&["a.z80"], "frames 1");
}

#[test]
fn snapshots_keep_trdos_paged_in() {
    let sandbox = sandbox();
    run(&sandbox, PENTAGON, "until pc 0x3D03; save a.szx; save a.sna");
    for name in ["a.szx", "a.sna"] {
        assert_eq!(
            sandbox.run(&[name, "--rom", "pentagon.rom", "--model", "pentagon"], "peek 0x3D0E"),
            "42\n"
        );
        sandbox.try_run(&[name], "frames 1").fails(1, "TR-DOS's ROM");
    }
}

#[test]
fn a_two_sided_disk_turns_over() {
    let sandbox = sandbox();
    let mut disk = sandbox.read("upd765.dsk");
    // One cylinder of two sides, the first of them blank.
    (disk[0x30], disk[0x31], disk[0x35], disk[0x34]) = (1, 2, disk[0x34], 0);
    sandbox.write("flippy.dsk", disk);
    let machine = ["upd765.tap", "flippy.dsk", "plus3"];
    let first_read = "until text \"End of cyl\"; text";
    assert_has(&run(&sandbox, machine, first_read), "0 not  11");
    assert_has(&run(&sandbox, machine, &format!("disk flip; {first_read}")), "11 ok");
}

#[test]
fn disks_are_described_and_converted() {
    let sandbox = sandbox();
    let text = sandbox.info("upd765.dsk");
    assert_has(&text, "DSK disk for the ZX Spectrum +3, 2 cylinders, 1 side");
    assert_has(&text, "1 weak sector");
    sandbox
        .write("misnamed.bin", [&b"SINCLAIR\x01game    B\x0A\0\x0A\0\x01"[..], &[7; 256]].concat());
    for [from, to] in [["misnamed.bin", "a.fdi"], ["a.fdi", "a.trd"], ["a.trd", "a.scl"]] {
        sandbox.orangery(&["convert", from, to]).success();
        assert_has(&sandbox.info(to), "10  game.B  (BASIC)");
    }
    assert!(sandbox.read("a.scl").starts_with(&sandbox.read("misnamed.bin")));
    sandbox.orangery(&["convert", "a.trd", "a.dsk"]).fails(1, "converts to .trd, .scl or .fdi");
}
