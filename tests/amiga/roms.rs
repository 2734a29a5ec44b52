//! Getting a ROM into the data folder, and which of those there is chosen.

use crate::common::Sandbox;

/// As far as its header goes.
fn kickstart(version: u8, revision: u8) -> Vec<u8> {
    let mut rom =
        vec![0x11, 0x11, 0x4E, 0xF9, 0, 0xFC, 0, 0xD2, 0, 0, 0, 0, 0, version, 0, revision];
    rom.resize(256 << 10, 0);
    rom
}

fn listing(sandbox: &Sandbox) -> String {
    sandbox.orangery(&["roms", "--data-dir", "data"]).success()
}

#[test]
fn the_best_rom_is_chosen_and_one_for_a_later_amiga_is_passed_over() {
    let sandbox = Sandbox::new();
    sandbox.write("data/roms/a1200.rom", kickstart(40, 68));
    let passed = "a1200.rom: Kickstart 3.1 (40.68) is for a later Amiga";
    assert!(listing(&sandbox).contains("found: AROS 2015") && listing(&sandbox).contains(passed));
    sandbox.try_run(&["mines", "--data-dir", "data"], "").fails(0, passed);
    sandbox.try_run(&["mines", "--rom", "data/roms/a1200.rom"], "").fails(1, "68020");
    for (name, version, revision) in [("a", 33, 180), ("b", 40, 63), ("c", 34, 5)] {
        sandbox.write(&format!("data/roms/{name}.rom"), kickstart(version, revision));
        assert!(listing(&sandbox).contains(&format!("({version}.{revision}), in")));
    }
}

#[test]
fn aros_has_more_chip_ram_unless_the_user_says_otherwise() {
    let sandbox = Sandbox::new();
    sandbox.write("kick.rom", kickstart(34, 5));
    let switches =
        |arguments: &[&str]| sandbox.run(&[&["--model", "a500"], arguments].concat(), "set");
    assert!(switches(&[]).contains("chip-ram=1m"));
    assert!(switches(&["--set", "chip-ram=512k"]).contains("chip-ram=512k"));
    assert!(switches(&["--rom", "kick.rom"]).contains("chip-ram=512k"));
}

#[test]
fn aros_is_taken_from_a_debian_package() {
    let sandbox = Sandbox::new();
    let data = std::fs::read("/usr/share/fs-uae/fs-uae.dat").unwrap();
    sandbox.write("package/usr/share/fs-uae/fs-uae.dat", data);
    let control = "Package: p\nVersion: 1\nArchitecture: all\nMaintainer: m\nDescription: d\n";
    sandbox.write("package/DEBIAN/control", control);
    for packing in ["-Zxz", "-Zzstd"] {
        sandbox.tool("dpkg-deb", &[packing, "-z1", "--build", "package"]);
        let told =
            sandbox.orangery(&["roms", "add", "package.deb", "--data-dir", "data"]).success();
        assert_eq!(told.matches("a ROM for the Amiga 500").count(), 2, "{told}");
    }
    assert!(listing(&sandbox).contains("found: AROS 2015, in data/roms/"));
}
