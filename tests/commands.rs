//! The command line and the command language, as scripts depend on them.

use std::io::Cursor;

use crate::common::{PLAY_DEMO, Sandbox, tap_block, tap_file, tap_with_code, zip};

const BASIC: &str = r#"until text "1982 Sinclair"; frames 5"#;

/// `JR $`, and a byte to tell tapes apart by.
fn idle_tape(mark: u8) -> Vec<u8> {
    tap_with_code(&[0x18, 0xFE, mark])
}

#[test]
fn commands_and_scripts_run_in_the_order_given_and_only_results_are_printed() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "script",
        "\u{FEFF}# a comment; peek 0\r\nPOKE $8000 2 ; # another\r\n\r\npeek 32768\r\n",
    );
    let arguments =
        ["run", "-e", "poke 0x8000 1; peek 32768", "--script", "script", "-e", "peek 0 3"];
    let outcome = sandbox.orangery(&arguments);
    assert_eq!(outcome.stderr, "");
    assert_eq!(outcome.success(), "1\n2\n243 175 17\n");
}

#[test]
fn a_failed_command_ends_the_script_and_gives_the_exit_status() {
    let sandbox = Sandbox::new();
    for (command, status, words) in [
        ("load absent.tap", 1, "absent.tap: No such file"),
        ("peek 65536", 1, "no address 65536"),
        ("peek 65535 2", 1, "no address 65536"),
        ("peek 8:0", 1, "no address 8:0"),
        ("poke 0 1", 1, "no RAM at 0"),
        ("key f1", 1, "no `f1` key"),
        ("type \"é\"", 1, "cannot type 'é'"),
        ("set mouse none; mouse 1 1", 1, "no mouse"),
        ("tape play", 1, "no tape"),
        ("until tape-stopped", 1, "no tape"),
        ("until replay-ended", 1, "no recording"),
        ("screenshot a.bmp", 1, ".png or .scr"),
        ("save a.bin", 1, ".state, .sna"),
        ("save absent/a.sna", 1, "absent/a.sna: No such file"),
        ("record stop", 1, "nothing is being recorded"),
        ("rewind 1", 1, "only 0 frames"),
        ("slot save 1", 1, "--data-dir"),
        ("set joystick wheel", 1, "kempston"),
        ("model zx81", 1, "plus2a"),
        ("jump", 2, "no command is called \"jump\""),
        ("frames many", 2, "usage: frames N"),
        ("key banana", 2, "no key is called"),
        ("until pc 0x8000 max 3", 3, "gave up after 3 frames"),
        ("until text \"never\" max 3", 3, "gave up after 3 frames"),
    ] {
        let outcome = sandbox.try_run(&[], &format!("peek 0; {command}; peek 1"));
        outcome.fails(status, words);
        assert_eq!(outcome.stdout, "243\n", "{command}");
    }
    sandbox.write("script", "frames 1\n\nframes\n");
    sandbox.orangery(&["run", "--script", "script"]).fails(2, "script:3: ");
}

#[test]
fn wrong_usage_is_status_2() {
    for arguments in [&["run", "--model", "zx81"][..], &["run", "--poke", "1"], &["info"], &["-x"]]
    {
        assert_eq!(Sandbox::new().orangery(arguments).status, Some(2), "{arguments:?}");
    }
}

#[test]
fn a_file_that_cannot_be_used_gets_one_line() {
    let sandbox = Sandbox::new();
    sandbox.run(&[], "save good.sna; save good.z80; save good.szx; save good.state");
    let cut = |name: &str| sandbox.read(name)[..150].to_vec();
    for (name, bytes) in [
        ("empty.tap", Vec::new()),
        ("letter.tzx", b"Dear \x1B[2J reader,\nthis is no tape.\n".to_vec()),
        ("cut.tap", idle_tape(0)[..10].to_vec()),
        ("cut.zip", zip(&[("a.tap", &idle_tape(0))])[..60].to_vec()),
        ("texts.zip", zip(&[("read\x1B[2Jme.txt", b"hello")])),
        ("cut.sna", cut("good.sna")),
        ("cut.z80", cut("good.z80")),
        ("cut.szx", cut("good.szx")),
        ("cut.state", cut("good.state")),
        ("cut.rzx", b"RZX!\0\x0D\0\0\0\0\x30".to_vec()),
        ("cut.adf", [&b"DOS\0"[..], &[0; 5000]].concat()),
    ] {
        sandbox.write(name, bytes);
        for arguments in [&["run", name][..], &["info", name], &["run", "--rom", name]] {
            let outcome = sandbox.orangery(arguments);
            outcome.fails(1, name);
            assert!(!outcome.stderr.trim_end().contains(char::is_control), "{outcome:?}");
        }
    }

    std::fs::File::create(sandbox.path("huge.tap")).unwrap().set_len(1 << 32).unwrap();
    sandbox.orangery(&["run", "huge.tap"]).fails(1, "limit of 64 MB");
}

#[test]
fn a_tape_with_a_damaged_end_loads_with_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("GAME.TZX", [idle_tape(7), vec![0xFF, 0x7F, 1, 2]].concat());
    let outcome = sandbox.try_run(&["GAME.TZX"], "until pc 32768; peek 32770");
    assert!(outcome.stderr.contains("GAME.TZX: "), "{outcome:?}");
    assert_eq!(outcome.success(), "7\n");
}

#[test]
fn typing_reaches_basic_and_text_reads_the_answer() {
    let text = Sandbox::new().run(&[], &format!(r#"{BASIC}; type "p6*7;\"aa;\"\n"; text"#));
    assert_eq!(text.lines().count(), 24);
    assert_eq!(text.lines().next().unwrap().trim_end(), "42aa;");
}

#[test]
fn registers_memory_and_the_screen_come_out_in_their_fixed_forms() {
    let sandbox = Sandbox::new();
    sandbox.write("a.tap", idle_tape(7));
    let arguments = ["a.tap", "--frames", "2", "--screenshot", "a.png"];
    let printed = sandbox.run(
        &arguments,
        "until pc $8000; regs; poke 16384 128; poke 22528 2; dump 16384 6912 a.bin; screenshot a.scr",
    );
    assert!(printed.starts_with("PC=8000 SP=") && printed.contains(" AF="), "{printed}");
    assert_eq!(sandbox.read("a.scr"), sandbox.read("a.bin"));

    let (width, pixels) = sandbox.picture("a.png");
    assert_eq!((width, pixels.len()), (320, 320 * 240));
    let [border, red, black] = pixels[24 * 320 + 31..][..3] else { unreachable!() };
    assert!(border & 0xFF > 0 && red > 0 && red & 0xFFFF == 0 && black == 0);
}

#[test]
fn a_bank_is_reached_whether_or_not_it_is_paged_in() {
    let commands = "poke 3:$C001 33; poke 0:1 44; peek 3:1; peek $C001";
    assert_eq!(Sandbox::new().run(&["--model", "128K"], commands), "33\n44\n");
}

#[test]
fn until_pc_stops_at_once_if_it_is_there_and_no_shortcut_runs_past_it() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run(&[], "until pc 0 max 0; regs").starts_with("PC=0000"));

    // LD-8-BITS is in the ROM's loader, which fast loading leaves out.
    sandbox.write("a.tap", idle_tape(7));
    let printed =
        sandbox.run(&["a.tap"], "until pc $05CA; regs; until pc 32768 max 100; peek 32770");
    assert!(printed.starts_with("PC=05CA") && printed.ends_with("\n7\n"), "{printed}");
}

#[test]
fn the_deck_obeys_its_options_and_commands() {
    let sandbox = Sandbox::new();
    sandbox.write("a.tap", idle_tape(7));
    assert_eq!(sandbox.run(&["a.tap"], "until tape-stopped max 300; peek 32770"), "7\n");
    sandbox.try_run(&["a.tap", "--no-fast-load"], "until pc 32768 max 300").fails(3, "gave up");
    sandbox.try_run(&["a.tap", "--no-autoload"], "until pc 32768 max 300").fails(3, "gave up");

    let list = sandbox.run(&["a.tap", "--no-autoload"], "tape seek 3; tape list");
    let marks: Vec<_> = list.lines().map(|line| line.starts_with('>')).collect();
    assert_eq!(marks, [false, false, true, false], "{list}");
    sandbox.try_run(&["a.tap"], "tape seek 5").fails(1, "only 4 blocks");
}

#[test]
fn an_archives_tapes_can_be_chosen_and_swapped() {
    let sandbox = Sandbox::new();
    let side_b = [idle_tape(2), tap_file(3, "level", [0, 0], &[0])].concat();
    sandbox.write("game.zip", zip(&[("Side B.tap", &side_b), ("Side A.TAP", &idle_tape(1))]));
    let loaded = "until pc 32768; peek 32770";
    assert_eq!(sandbox.run(&["game.zip"], loaded), "1\n");
    assert_eq!(sandbox.run(&["game.zip", "--start", "side b"], loaded), "2\n");
    assert_eq!(sandbox.run(&["game.zip"], &format!("start 2; {loaded}")), "2\n");

    let swapped =
        sandbox.run(&["game.zip"], "until pc 32768; choose 2; peek 32770; choose; tape list");
    assert!(swapped.starts_with("1\n   1  Side A.TAP\n>  2  Side B.tap\n"), "{swapped}");
    assert!(swapped.contains("level"), "{swapped}");
    sandbox.try_run(&["game.zip", "--start", "side"], "").fails(1, "more than one");
}

#[test]
fn a_file_called_demo_wins_over_the_built_in_one() {
    let sandbox = Sandbox::new();
    sandbox.write("demo", idle_tape(9));
    assert_eq!(sandbox.run(&["demo"], "until pc 32768; peek 32770"), "9\n");
}

#[test]
fn save_appends_to_the_users_tape() {
    let sandbox = Sandbox::new();
    let earlier = idle_tape(1);
    sandbox.write("mine.tap", &earlier);
    let save =
        r#"type "s\"x\""; key shift+symbol; type "i30000,2\n"; until text "any key"; key space"#;
    let poke = "poke 30000 5 6; tape record mine.tap";
    sandbox.run(&[], &format!(r#"{BASIC}; {poke}; {save}; until text "0 OK" max 1000"#));

    let tape = sandbox.read("mine.tap");
    assert!(tape.starts_with(&earlier) && tape.ends_with(&tap_block(0xFF, &[5, 6])));
    assert_eq!(tape.len(), earlier.len() + tap_file(3, "x", [0, 0], &[5, 6]).len());

    sandbox.write("letter.tap", "not a tape");
    sandbox.try_run(&[], "tape record letter.tap").fails(1, "letter.tap");
    assert_eq!(sandbox.read("letter.tap"), b"not a tape");
}

#[test]
fn the_wav_covers_the_whole_run_even_one_that_fails() {
    let sandbox = Sandbox::new();
    let commands = "frames 50; record part.wav; frames 25; record stop; until pc $8000 max 25";
    sandbox.try_run(&["--wav", "all.wav"], commands).fails(3, "gave up");
    let seconds = |name| sandbox.sound(name).len() as f64 / 48_000.0;
    let frame = 69_888.0 / 3_500_000.0;
    assert!((seconds("all.wav") - 100.0 * frame).abs() < 0.001);
    assert!((seconds("part.wav") - 25.0 * frame).abs() < 0.001);
}

#[test]
fn a_gif_lasts_as_long_as_the_run_and_ends_on_its_last_picture() {
    let sandbox = Sandbox::new();
    let play = "record a.gif; hold p; frames 100; screenshot a.png";
    sandbox.run(&["demo"], &format!("{PLAY_DEMO}; {play}"));

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(Cursor::new(sandbox.read("a.gif"))).unwrap();
    let (mut canvas, mut hundredths) = (vec![0; 320 * 240], 0);
    while let Some(patch) = decoder.read_next_frame().unwrap() {
        hundredths += patch.delay;
        let [left, top, width] = [patch.left, patch.top, patch.width].map(usize::from);
        for (index, &[red, green, blue, _]) in patch.buffer.as_chunks().0.iter().enumerate() {
            canvas[(top + index / width) * 320 + left + index % width] =
                u32::from_be_bytes([0, red, green, blue]);
        }
    }
    assert_eq!(hundredths, 200);
    assert!(canvas == sandbox.picture("a.png").1);
}

#[test]
fn an_rzx_replays_the_game_without_what_was_rewound() {
    let sandbox = Sandbox::new();
    let mistake = "hold o; frames 30; poke 32774 1; frames 10; rewind 40; release o";
    let play =
        format!("hold p; frames 20; release p; {mistake}; poke 32774 9; key space; frames 20");
    let report = "peek 32774 5";
    let played =
        sandbox.run(&["demo"], &format!("{PLAY_DEMO}; frames 1; record a.rzx; {play}; {report}"));
    assert!(played.starts_with("9 "), "{played}");
    assert_eq!(sandbox.run(&["a.rzx"], &format!("until replay-ended; {report}")), played);
    assert!(sandbox.run(&["a.rzx"], "frames 10; peek 32774").starts_with('5'));
    sandbox.try_run(&["a.rzx"], "until replay-ended max 40").fails(3, "gave up");
    sandbox.run(&["a.rzx"], "until replay-ended max 70");
}

#[test]
fn a_replay_that_loses_step_says_where() {
    let sandbox = Sandbox::new();
    sandbox.run(&["demo"], &format!("{PLAY_DEMO}; record a.rzx; frames 50"));
    // `JR $` in the main loop, so that the keys are never read again.
    let outcome = sandbox.try_run(&["a.rzx"], "frames 20; poke 32771 $18 $FE; until replay-ended");
    assert_eq!(outcome.status, Some(1));
    assert!(outcome.stderr.contains("lost step at frame 2"), "{outcome:?}");
}

#[test]
fn roms_come_from_the_command_line_or_the_data_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("own.rom", [0x76; 0x4000]);
    assert_eq!(sandbox.run(&["--rom", "own.rom"], "peek 0"), "118\n");
    let wrong_size = sandbox.try_run(&["--rom", "own.rom", "--model", "128k"], "");
    wrong_size.fails(1, "32K of ROM, not 16K");

    sandbox.write("data/roms/plus2-0.rom", [1; 0x4000]);
    sandbox.write("data/roms/PLUS2-1.ROM", [2; 0x4000]);
    sandbox.run(&["--data-dir", "data", "--model", "plus2"], "save a.state");
    assert_eq!(sandbox.run(&["a.state"], "peek 0"), "1\n", "a state carries such a ROM");
    sandbox.run(&["a.state"], "save a.szx");
    sandbox.run(&["a.szx"], "peek 7:0");
    let list = sandbox.orangery(&["roms", "--data-dir", "data"]).success();
    assert!(
        list.contains("48k     built in") && list.contains("plus2   found: data/roms/"),
        "{list}"
    );
}

#[test]
fn a_short_or_damaged_amiga_rom_gets_one_line() {
    let sandbox = Sandbox::new();
    let start = [0x11, 0x11, 0x4E, 0xF9, 0, 0xFC, 0, 0xD2];
    sandbox.write("short.rom", [&start[..], &[0; 0x8000 - 8]].concat());
    sandbox.write("blank.rom", vec![0; 512 << 10]);
    sandbox.write("spectrum.rom", [0; 0x4000]);
    for rom in ["short.rom", "blank.rom", "spectrum.rom"] {
        sandbox.orangery(&["run", "--model", "a500", "--rom", rom]).fails(1, rom);
    }
}

#[test]
fn disks_go_in_and_out_of_any_drive() {
    let sandbox = Sandbox::new();
    let disk: Vec<u8> = (0..901_120_u32).map(|index| (index % 251) as u8).collect();
    sandbox.write("disks.zip", zip(&[("one.adf", &disk)]));
    let commands = "disk insert disks.zip 2; disk save out.adf 2; disk eject 2; disk eject 2";
    sandbox.try_run(&["--model", "a500"], commands).fails(1, "no disk in drive 2");
    assert!(sandbox.read("out.adf") == disk);
    sandbox.try_run(&[], "disk insert disks.zip").fails(1, "disks.zip");
}

#[test]
fn options_may_come_before_the_subcommand() {
    let arguments = ["--model", "128k", "run", "-e", "peek 7:0"];
    assert_eq!(Sandbox::new().orangery(&arguments).success(), "0\n");
}

#[test]
fn the_program_describes_itself() {
    let sandbox = Sandbox::new();
    assert!(sandbox.orangery(&["--version"]).success().contains("Amstrad"));
    assert!(sandbox.orangery(&["completions", "bash"]).success().contains("--no-fast-load"));
    assert!(sandbox.orangery(&["man"]).success().contains(".SH \"ORANGERY RUN\""));
    assert!(sandbox.orangery(&["cheats", "demo"]).success().contains("Infinite lives"));
    assert_eq!(sandbox.orangery(&["cheats"]).status, Some(2));
    assert!(sandbox.run(&[], "help rewind").starts_with("rewind N\n"));
    if cfg!(target_os = "linux") {
        sandbox.orangery(&["demo"]).fails(1, "orangery run");
    }
}
