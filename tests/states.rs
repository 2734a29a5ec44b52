//! States, slots and rewinding give back exactly what was there.

use crate::common::{PLAY_DEMO, Sandbox, project_file, tap_with_code};

/// A machine that is busy with something, for at least `frames` frames after `lead_in`.
struct Scene<'a> {
    arguments: &'a [&'a str],
    lead_in: &'a str,
    frames: u64,
    /// The most instructions that are run into a frame.
    steps: u32,
}

impl Default for Scene<'_> {
    fn default() -> Self {
        Self { arguments: &[], lead_in: "", frames: 1, steps: 5000 }
    }
}

/// At moments that a seed picks, a state loaded in a new process and a rewind both go on to the
/// same machine, pictures and samples as an unbroken run. Returns whether any of it was audible.
fn check_any_moment(sandbox: &Sandbox, scene: &Scene, cases: u64) -> bool {
    let sequel = |name: &str| {
        format!(
            "screenshot {name}0.png; record {name}.wav; frames 1; screenshot {name}1.png; \
             hold space; frames 12; record stop; regs; save {name}.state"
        )
    };
    let mut audible = false;
    for seed in 0..cases {
        let mut random = fastrand::Rng::with_seed(seed);
        let (frames, steps) = (random.u64(..scene.frames), random.u32(1..=scene.steps));
        let moment = format!("{}; frames {frames}; step {steps}", scene.lead_in);
        let detour = random.u64(1..130);
        let detour = format!(
            "frames {detour}; hold a; poke 40000 1; reset; frames 2; rewind {}",
            detour + 2
        );

        let unbroken = sandbox.run(scene.arguments, &format!("{moment}; {}", sequel("unbroken")));
        let commands = format!("{moment}; save moment.state; {detour}; {}", sequel("rewound"));
        let rewound = sandbox.run(scene.arguments, &commands);
        let loaded = sandbox.run(&["moment.state"], &sequel("loaded"));

        for (name, printed) in [("rewound", rewound), ("loaded", loaded)] {
            assert_eq!(printed.lines().last(), unbroken.lines().last(), "{name} at {moment}");
            for file in ["0.png", "1.png", ".wav", ".state"] {
                let [ours, theirs] =
                    [name, "unbroken"].map(|it| sandbox.read(&format!("{it}{file}")));
                assert!(ours == theirs, "{name}{file} differs at {moment}; {detour}");
            }
        }
        audible |= sandbox.sound("unbroken.wav").iter().any(|[left, _]| left.abs() > 100);
    }
    audible
}

#[test]
fn in_the_middle_of_a_tape() {
    let sandbox = Sandbox::new();
    sandbox.write("a.tap", tap_with_code(&[[0x18, 0xFE]; 500].concat()));
    let scene = Scene {
        arguments: &["a.tap", "--no-fast-load"],
        lead_in: "frames 100",
        frames: 1100,
        ..Scene::default()
    };
    check_any_moment(&sandbox, &scene, 8);
}

#[test]
fn while_a_tape_is_being_started_and_loaded_fast() {
    check_any_moment(
        &Sandbox::new(),
        &Scene { arguments: &["demo"], frames: 150, ..Scene::default() },
        8,
    );
}

#[test]
fn in_the_middle_of_a_tune_with_a_key_held() {
    let lead_in = &format!("{PLAY_DEMO}; hold p");
    assert!(check_any_moment(
        &Sandbox::new(),
        &Scene { arguments: &["demo"], lead_in, frames: 400, ..Scene::default() },
        8
    ));
}

#[test]
fn in_the_middle_of_a_beep() {
    let lead_in = r#"until text "1982"; frames 5; key shift+symbol; key symbol+z; type "9,0\n""#;
    assert!(check_any_moment(
        &Sandbox::new(),
        &Scene { lead_in, frames: 300, ..Scene::default() },
        4
    ));
}

#[test]
fn in_the_middle_of_an_amigas_disk_read_and_of_a_blit() {
    let sandbox = Sandbox::new();
    // Writing DSKLEN starts a disk transfer, and writing BLTSIZE a blit.
    let reach = |register| format!("watch {register}; continue max 400; delete all");
    let reading =
        format!("disk insert mines.adf 2; {}; frames 1; save read.state; status", reach("$DFF024"));
    sandbox.write("files/Mines", std::fs::read(project_file("tapes/mines/Mines")).unwrap());
    sandbox.orangery(&["convert", "files", "mines.adf"]).success();
    assert!(sandbox.run(&["mines.adf"], &reading).contains("motor on"));
    let scene = Scene { arguments: &["read.state"], frames: 8, ..Scene::default() };
    check_any_moment(&sandbox, &scene, 2);

    let blitting = format!("{}; save blit.state; step; status", reach("$DFF058"));
    assert!(sandbox.run(&["mines"], &blitting).contains("blitter: busy"));
    let scene = Scene { arguments: &["blit.state"], steps: 1, ..Scene::default() };
    check_any_moment(&sandbox, &scene, 1);
}

/// Saved from the demo after `PLAY_DEMO; cheat "Infinite lives" on; frames 20; until pc 32771`.
#[test]
fn a_version_1_spectrum_state_still_plays() {
    let fixture = project_file("tests/fixtures/spectrum-v1.state");
    let printed =
        Sandbox::new().run(&[&fixture], "peek 32776; hold p; frames 8; peek 32776; cheat list");
    let x: Vec<u8> = printed.lines().map_while(|line| line.parse::<u8>().ok()).collect();
    assert!(x[0] == 24 && x[1] > 24, "{printed}");
    assert!(
        printed.lines().any(|it| it.starts_with("on") && it.ends_with("Infinite lives")),
        "{printed}"
    );
}

/// Its ROM is a loop that counts in the long at $100 and sets the background to $F80: 256K that
/// begin `11114EF9 00FC0010`, with `13FC0003 00BFE201 13FC0002 00BFE001 52B80100 33FC0F80 00DFF180
/// 60F2` at offset 16. Saved after `frames 5; step 100`.
#[test]
fn a_version_1_amiga_state_still_runs() {
    let sandbox = Sandbox::new();
    let fixture = project_file("tests/fixtures/amiga-v1.state");
    sandbox.run(&[&fixture], "dump $100 4 before; frames 3; dump $100 4 after; screenshot a.png");
    assert!(vec![0; 4] < sandbox.read("before") && sandbox.read("before") < sandbox.read("after"));
    assert_eq!(sandbox.picture("a.png").1[752 * 286 + 376], 0xFF_8800);
}

#[test]
fn a_snapshot_keeps_its_games_cheats_within_a_run() {
    let commands =
        r#"cheat "Infinite lives" on; save a.z80; cheat "Infinite lives" off; load a.z80"#;
    let list = Sandbox::new().run(&["demo"], &format!("{PLAY_DEMO}; {commands}; cheat list"));
    assert!(
        list.lines().any(|it| it.starts_with("on") && it.ends_with("Infinite lives")),
        "{list}"
    );
}

#[test]
fn rewind_is_the_inverse_of_frames_however_it_is_divided() {
    let sandbox = Sandbox::new();
    let lead_in = format!("{PLAY_DEMO}; hold p; frames 9; until pc 32771; poke 32774 7");
    let onward = "frames 60; release p; poke 32774 8; frames 60";
    let back = "rewind 1; ".repeat(120);
    sandbox.run(&["demo"], &format!("{lead_in}; save a.state; {onward}; {back} save b.state"));
    assert!(sandbox.read("a.state") == sandbox.read("b.state"));
}

#[test]
fn ten_minutes_can_be_rewound() {
    let sandbox = Sandbox::new();
    sandbox.run(
        &["demo"],
        &format!("{PLAY_DEMO}; save a.state; frames 30100; rewind 30100; save b.state"),
    );
    assert!(sandbox.read("a.state") == sandbox.read("b.state"));
}

#[test]
fn a_state_saved_on_a_loaders_menu_carries_the_tape() {
    let sandbox = Sandbox::new();
    sandbox.run(&["demo"], r#"until text "ENTER to play"; save menu.state"#);
    assert_eq!(
        sandbox.run(&["menu.state"], "key enter; until pc 32771 max 500; peek 32774"),
        "5\n"
    );
}

#[test]
fn saving_never_disturbs_the_machine() {
    let sandbox = Sandbox::new();
    let run = |saves: &str, name: &str| {
        sandbox.run(&[], &format!("frames 99; step 50; {saves}; frames 9; save {name}"));
        sandbox.read(name)
    };
    assert!(
        run("", "a.state") == run("save x.sna; save x.z80; save x.szx; save x.state", "b.state")
    );
}

#[test]
fn slots_belong_to_a_game_and_outlive_the_process_and_a_new_name() {
    let sandbox = Sandbox::new();
    for (name, mark) in [("one.tap", 1), ("renamed.tap", 1), ("two.tap", 2)] {
        sandbox.write(name, tap_with_code(&[0x18, 0xFE, mark]));
    }
    let on = |tape| [tape, "--data-dir", "data"];
    sandbox
        .run(&on("one.tap"), "until pc 32768; poke 40000 3; slot save 3; poke 40000 4; slot save");
    let both = "slot load 3; peek 40000; slot load quick; peek 40000";
    assert_eq!(sandbox.run(&on("renamed.tap"), both), "3\n4\n");
    assert_eq!(sandbox.run(&on("one.tap"), "slot list").lines().count(), 2);
    sandbox.try_run(&on("two.tap"), "slot load 3").fails(1, "slot 3 is empty");
}

#[test]
fn a_mistaken_load_or_overwrite_can_be_undone() {
    let run = |commands| Sandbox::new().run(&["--data-dir", "data"], commands);
    let load =
        "poke 40000 1; slot save 1; poke 40000 2; slot load 1; undo; peek 40000; undo; peek 40000";
    assert_eq!(run(load), "2\n1\n");
    let overwrite =
        "poke 40000 1; slot save 1; poke 40000 2; slot save 1; undo; slot load 1; peek 40000";
    assert_eq!(run(overwrite), "1\n");
}

#[test]
fn without_a_data_folder_a_run_leaves_nothing_behind() {
    let sandbox = Sandbox::new();
    sandbox.run(&["demo", "--frames", "50"], PLAY_DEMO);
    assert_eq!(sandbox.path("").read_dir().unwrap().count(), 0);
}

#[test]
fn a_damaged_state_or_snapshot_is_refused_and_the_game_goes_on_untouched() {
    let sandbox = Sandbox::new();
    let mut game = orangery::Emulator::open("demo", orangery::Options::default()).unwrap();
    game.execute(PLAY_DEMO).unwrap();
    game.save(sandbox.path("before.state")).unwrap();
    game.save(sandbox.path("good.szx")).unwrap();

    let mut flipped = sandbox.read("before.state");
    flipped[1000] ^= 1;
    for (name, bytes, cause) in [
        ("flipped.state", flipped, "checksum"),
        ("cut.state", sandbox.read("before.state")[..1000].to_vec(), "cut short"),
        ("cut.szx", sandbox.read("good.szx")[..1000].to_vec(), "cut.szx"),
    ] {
        sandbox.write(name, bytes);
        let error =
            game.execute(&format!("load \"{}\"", sandbox.path(name).display())).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    game.save(sandbox.path("after.state")).unwrap();
    assert!(sandbox.read("before.state") == sandbox.read("after.state"));
}
