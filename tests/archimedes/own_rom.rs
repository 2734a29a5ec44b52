//! What needs no RISC OS: ROMs, discs and the debugger, with a few instructions for a ROM.

use crate::common::Sandbox;

const ROM: [&str; 2] = ["--rom", "own.rom"];

fn with_rom() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("own.rom", crate::common::counting_arm_rom());
    sandbox
}

fn e_disc() -> Vec<u8> {
    let mut disc = vec![0; 800 << 10];
    disc[4..8].copy_from_slice(&[10, 5, 2, 2]);
    disc
}

#[test]
fn with_no_rom_the_message_says_what_is_needed() {
    let outcome = Sandbox::new().try_run(&["--model", "a3010"], "frames 1");
    outcome.fails(1, "needs RISC OS 3.1");
    outcome.fails(1, "ROO311 and ArcLibre");
}

#[test]
fn a_disc_is_known_by_its_content_and_high_density_chooses_the_a3010() {
    let sandbox = with_rom();
    let mut high_density = vec![0; 1600 << 10];
    high_density[0xDC0..0xDC4].copy_from_slice(&[10, 10, 2, 4]);
    for (disc, format, model) in
        [(e_disc(), "E, 800K", "a3000"), (high_density, "F, 1600K", "a3010")]
    {
        sandbox.write("misnamed.dsk", &disc);
        let info = sandbox.info("misnamed.dsk");
        assert!(info.contains(&format!("Archimedes, format {format}")), "{info}");
        sandbox.run(&[&["misnamed.dsk"], &ROM[..]].concat(), "disk save copy.adf; save a.state");
        assert!(sandbox.read("copy.adf") == disc);
        let state = sandbox.info("a.state");
        assert!(state.contains(&format!("model {model}")), "{state}");
    }
}

#[test]
fn the_debugger_steps_over_and_out_of_calls_that_push_nothing() {
    let printed = with_rom().run(
        &ROM,
        "until pc $3800010; disassemble pc 1; next; print pc; print r0
         until pc $3800018; out; print pc; back write $2001000; print pc",
    );
    for expected in ["BL $3800018", "$3800014", "1 $1", "wrote"] {
        assert!(printed.contains(expected), "{expected:?} is not in {printed}");
    }
}
