//! The real Sokoban 2.4.2a, from its author's archive, with one command.

use std::{
    fs,
    process::Stdio,
    thread,
    time::{Duration, Instant},
};

use super::pictures::assert_matches;
use crate::common::{Sandbox, corpus_file, utf16};

/// For the three levels of "Make your own levels". Capitals push.
const SOLUTIONS: [&str; 3] = [
    "dddrUdlddrUUlulldRurDrruLLuurDlddlluRdrrddlUrururrdLL",
    "dRRRDuuUrrrddddllLuullluuRDldRuuRRddddrrruuuulLLrrrddlUruLddDrdL",
    "dddlddlluLuRddrruuruuulllDDDllluurRllddrrruURRurDlllddlddrUUllldRRdrrruuLLLLdlU",
];
const NAME_A_PLAYER: &str = r#"until ready; frames 500; type "ann\n"; frames 300"#;
const PLAY_LEVELS_FROM_FILE: &str =
    "mouse 52 10; hold mouse-left; frames 30; mouse 70 44; frames 20; release all; frames 200";
const CHOOSE_THE_LEVELS: &str = r#"type "Mak\n"; frames 100; type "Make\n"; frames 400"#;
/// On System 6, Sokoban may first say that it cannot write to the file (docs/macintosh.md).
const PASS_ANY_ALERT: &str = "key enter; frames 300";
const DIALOG: &str = "(dialog)";

fn sokoban() -> String {
    super::program("sokoban.hqx")
}

/// A user who has given Orangery these files, and no others.
fn user_with(files: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    for file in files {
        sandbox.orangery(&["roms", "add", &corpus_file(&format!("macintosh/{file}"))]).success();
    }
    sandbox
}

fn plus_with_system_6() -> Sandbox {
    user_with(&["roms/plus.rom", "systems/system-6.0.8.img"])
}

/// Nothing may be warned of.
#[track_caller]
fn run(sandbox: &Sandbox, options: &[&str], commands: &str) -> String {
    sandbox.run_quietly(&[&[&*sokoban()], options].concat(), commands)
}

fn play(moves: &str) -> String {
    let key = |step| ["up", "down", "left", "right"]["udlr".find(step).unwrap()];
    moves.to_lowercase().chars().map(|step| format!("key {}; frames 10; ", key(step))).collect()
}

fn dump(name: &str) -> String {
    format!("dump 0 $400000 {name}.ram")
}

/// The titles of the visible windows in such a dump, from the front.
fn windows(sandbox: &Sandbox, name: &str) -> Vec<String> {
    let ram = sandbox.read(&format!("{name}.ram"));
    let pointer =
        |at: usize| u32::from_be_bytes([0, ram[at + 1], ram[at + 2], ram[at + 3]]) as usize;
    let list = std::iter::successors(Some(pointer(0x9D6)), |&window| Some(pointer(window + 144)));
    let title = |window: usize| {
        let text = pointer(pointer(window + 134));
        let title = encoding_rs::MACINTOSH.decode(&ram[text + 1..][..ram[text].into()]).0;
        if ram[window + 109] == 2 { DIALOG.into() } else { title.into_owned() }
    };
    list.take_while(|&window| window != 0)
        .filter(|window| ram[window + 110] != 0)
        .map(title)
        .collect()
}

/// How many sounds there are, with a tenth of a second's silence before each.
fn count_sounds(sound: &[[i16; 2]]) -> usize {
    let loud = (1..sound.len()).filter(|&at| sound[at][0].abs_diff(sound[at - 1][0]) > 300);
    let loud: Vec<_> = loud.collect();
    loud.chunk_by(|one, next| next - one < 4800).count()
}

fn plays_through(sandbox: &Sandbox, system: [u8; 2]) {
    let mut commands = format!(
        "{NAME_A_PLAYER}; peek $15A 2; {}; {PLAY_LEVELS_FROM_FILE}; {CHOOSE_THE_LEVELS}; ",
        dump("named")
    );
    for (level, moves) in SOLUTIONS.iter().enumerate() {
        let (most, last) = moves.split_at(moves.len() - 1);
        commands += &format!(
            "{PASS_ANY_ALERT}; record {level}.wav; {} frames 100; record stop; {}; {} frames 200; {}; ",
            play(most),
            dump(&format!("unsolved{level}")),
            play(last),
            dump(&format!("solved{level}")),
        );
    }
    commands += "key enter; frames 200; key command+q; frames 1500; peek $910 7";
    let original = fs::read(sokoban()).unwrap();
    let told = run(sandbox, &["--data-dir", "data"], &commands);
    assert_eq!(told, format!("{} {}\n6 70 105 110 100 101 114\n", system[0], system[1]), "Finder");

    assert_eq!(windows(sandbox, "named"), ["ann—Level 1"]);
    for (level, moves) in SOLUTIONS.iter().enumerate() {
        let title = format!("—Make your own levels {}", level + 1);
        let [before, after] =
            ["unsolved", "solved"].map(|it| windows(sandbox, &format!("{it}{level}")));
        assert!(matches!(&before[..], [only] if only.contains(&title)), "{before:?}");
        assert!(after[0] == DIALOG && after[1].contains(&title), "{after:?}");
        assert_eq!(count_sounds(&sandbox.sound(&format!("{level}.wav"))), moves.len() - 1);
    }

    let again = format!("until ready; frames 800; {}", dump("again"));
    run(sandbox, &["--data-dir", "data"], &again);
    assert_eq!(windows(sandbox, "again"), ["ann—Level 1"]);
    run(sandbox, &["--data-dir", "another"], &again);
    assert_eq!(windows(sandbox, "again"), [DIALOG]);
    assert!(fs::read(sokoban()).unwrap() == original);
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn it_plays_through_on_the_plus_with_system_6() {
    plays_through(&plus_with_system_6(), [6, 7]);
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn it_plays_through_on_the_plus_with_system_7() {
    plays_through(&user_with(&["roms/plus.rom", "systems/system-7.0.1.image"]), [7, 1]);
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn it_plays_through_on_the_classic_with_no_other_file() {
    plays_through(&user_with(&["roms/classic.rom"]), [6, 3]);
}

#[test]
#[ignore = "needs ORANGERY_CORPUS and ORANGERY_VECTORS"]
fn it_looks_as_it_does_in_the_peers() {
    let sandbox = plus_with_system_6();
    let open = format!("key command+o; frames 200; {CHOOSE_THE_LEVELS}; screenshot file.png");
    run(&sandbox, &[], &format!("{NAME_A_PLAYER}; screenshot level.png; {open}"));
    assert_matches(&sandbox, "level.png", "sokoban-level-1", &[(0..32, 0..32)]);
    assert_matches(&sandbox, "file.png", "sokoban-file", &[(0..32, 0..32)]);
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn a_plus_with_no_system_gives_way_to_the_classic_and_a_version_picks_a_system() {
    let sandbox = user_with(&["roms/plus.rom", "roms/classic.rom"]);
    assert_eq!(run(&sandbox, &[], "peek $15A 2"), "6 3\n");
    sandbox.try_run(&[&sokoban(), "--model", "macplus"], "").fails(1, "needs a Macintosh System");
    sandbox.try_run(&[&sokoban(), "--system", "7"], "").fails(1, "no system disk of version 7");
    sandbox.orangery(&["roms", "add", &corpus_file("macintosh/systems")]).success();
    assert_eq!(run(&sandbox, &[], "peek $15A 2"), "6 7\n");
    assert_eq!(run(&sandbox, &["--system", "7.0"], "peek $15A 2"), "7 1\n");
}

const MY_LEVEL: &str = "; “Mine”\n\"Café\"\n#####\n#@$.#\n#####\n";
const OPEN_MY_LEVELS: &str = r#"type "my\n"; frames 400"#;

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn an_added_level_plays_however_it_was_saved() {
    let sandbox = plus_with_system_6();
    let crlf = MY_LEVEL.replace('\n', "\r\n");

    let commands = format!(
        "{NAME_A_PLAYER}; {PLAY_LEVELS_FROM_FILE}; {OPEN_MY_LEVELS}; {PASS_ANY_ALERT}; key right; frames 200; {}",
        dump("a")
    );
    for saved in [MY_LEVEL.as_bytes(), format!("\u{FEFF}{crlf}").as_bytes(), &utf16(&crlf)] {
        sandbox.write("my-levels.txt", saved);
        run(&sandbox, &["--add", "my-levels.txt"], &commands);
        let shown = windows(&sandbox, "a");
        assert!(shown[0] == DIALOG && shown[1].contains("my-levels.txt 1 “Café”"), "{shown:?}");
        assert_eq!(sandbox.read("my-levels.txt"), saved);
    }
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn with_watch_each_edit_of_a_started_document_is_shown() {
    let sandbox = user_with(&["roms/plus.rom", "systems/system-7.0.1.image"]);
    sandbox.write("mine.txt", MY_LEVEL);
    let commands = format!("until ready; frames 600; {}", dump("a"));
    let options = ["--add", "mine.txt", "--start", "mine.txt", "--watch", "-e", &commands];
    let mut command = sandbox.command();
    let mut child =
        command.args(["run", &sokoban()]).args(options).stderr(Stdio::null()).spawn().unwrap();
    let shows = |title: &str| {
        let began = Instant::now();
        while began.elapsed() < Duration::from_secs(120) {
            if sandbox.path("a.ram").exists() && windows(&sandbox, "a").concat().contains(title) {
                return true;
            }
            thread::sleep(Duration::from_millis(200));
        }
        false
    };
    let first = shows("Café");
    sandbox.write("mine.txt", MY_LEVEL.replace("Café", "Edited"));
    let seen = [first, shows("Edited")];
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(seen, [true; 2]);
}

const STEPS: &str = "key up; frames 30; key left; frames 30";

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn states_slots_rewind_and_recording_work_on_it() {
    let sandbox = plus_with_system_6();
    let commands = format!(
        "{NAME_A_PLAYER}; screenshot start.png; save a.state; slot save 1; record a.gif; {STEPS}; \
         record stop; screenshot moved.png; frames 100; key left; frames 88; rewind 150; screenshot rewound.png"
    );
    run(&sandbox, &["--data-dir", "data"], &commands);
    assert!(sandbox.picture("start.png") != sandbox.picture("moved.png"));
    assert!(sandbox.picture("rewound.png") == sandbox.picture("moved.png"));
    assert!(sandbox.read("a.gif").starts_with(b"GIF89a"));
    let replay = format!("expect screenshot start.png; {STEPS}; expect screenshot moved.png");
    run(&sandbox, &["--data-dir", "data"], &format!("slot load 1; {replay}"));
    // A state needs no ROM or System.
    let bare = Sandbox::new();
    ["a.state", "start.png", "moved.png"]
        .iter()
        .for_each(|name| bare.write(name, sandbox.read(name)));
    bare.run(&["a.state"], &replay);
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn the_finder_pokes_and_the_debugger_work_on_it() {
    let sandbox = plus_with_system_6();
    let clues = "finder is 0; key up; frames 30; finder is 1; key left; frames 30; finder is 2; \
                 frames 90; finder same; key right; frames 30; finder is 3";
    run(&sandbox, &[], &format!("{NAME_A_PLAYER}; save a.state"));
    let listed = sandbox.run(&["a.state"], &format!("{clues}; finder list"));
    // The low byte of the count of moves comes first.
    let address = listed.lines().find_map(|line| line.strip_suffix(" = 3")).unwrap();

    let commands = format!(
        "poke {address} 40; watch {address}; hold up; continue; peek {address}; back; peek {address}"
    );
    let told = sandbox.run(&["a.state"], &commands);
    let numbers: Vec<_> = told.lines().filter(|line| line.parse::<u8>().is_ok()).collect();
    assert_eq!(numbers, ["41", "40"], "{told}");
}
