//! Cheats that the player types or finds, and those that are for another edition.

use super::{STOP, image, with_game};
use crate::common::{PLAY_DEMO, Sandbox, project_file};

const KEPT: [&str; 3] = ["game.tap", "--data-dir", "data"];

fn game() -> Sandbox {
    with_game(&image(&[(0x8000, STOP), (40000, &[53, 61])]))
}

#[test]
fn a_typed_cheat_is_switched_on_kept_and_removed() {
    let sandbox = game();
    let add = "until ready; add-cheat Infinite lives POKE 40000,0: POKE 40001,183; peek 40000 2";
    assert_eq!(sandbox.run(&KEPT, add), "0 183\n");
    let commands = "until ready; cheat list; cheat Infinite lives on; peek 40000 2;
                    remove-cheat infinite lives; peek 40000 2; cheat list";
    assert_eq!(sandbox.run(&KEPT, commands), "off      Infinite lives\n0 183\n53 61\n");
    assert_eq!(sandbox.run(&KEPT, "cheat list"), "");
    sandbox.try_run(&KEPT, "add-cheat 1000,0").fails(1, "no RAM at 1000");
    sandbox.try_run(&KEPT, "add-cheat 40000,256").fails(2, "256 is too large");
    assert_eq!(sandbox.run(&KEPT, "cheat list"), "");
}

#[test]
fn a_found_cheat_is_there_next_time_and_in_an_older_slot() {
    let (sandbox, demo) = (Sandbox::new(), ["demo", "--data-dir", "data"]);
    sandbox.run(
        &demo,
        &format!(
            "{PLAY_DEMO}; slot save 1; finder is 5;
           hold p; frames 100; release p; frames 60; finder is 4; finder trace"
        ),
    );
    assert_eq!(sandbox.run(&demo, "slot load 1; cheat Found lives on; peek 32789"), "0\n");
}

#[test]
fn stored_cheats_are_read_and_damaged_ones_are_set_aside() {
    let sandbox = game();
    sandbox.run(&KEPT, "add-cheat 40000,1");
    let file = sandbox.kept_named("cheats", "cheats.json");
    std::fs::copy(project_file("tests/fixtures/media-cheats.json"), &file).unwrap();
    let commands = "until ready; cheat Lives on 9; peek 40000 2";
    assert_eq!(sandbox.run(&KEPT, commands), "0 9\n");

    std::fs::write(&file, "[{").unwrap();
    assert!(sandbox.try_run(&KEPT, "add-cheat 40000,2").stderr.contains("damaged-1.json"));
    assert_eq!(std::fs::read(file.with_file_name("damaged-1.json")).unwrap(), b"[{");
    assert_eq!(sandbox.run(&KEPT, "cheat list"), "off      POKE 40000,2\n");
}

#[test]
fn a_cheat_whose_original_bytes_differ_is_warned_of_once() {
    let sandbox = game();
    sandbox.write(
        "game.pok",
        "NRight\nZ 8 40000 0 53\nNOther\nZ 8 40001 0 53\nNUnknown\nZ 8 40002 1 0\nY\n",
    );
    let warnings = |arguments: &[&str], commands| {
        let outcome = sandbox.try_run(&[&["game.tap"], arguments].concat(), commands);
        assert_eq!(outcome.status, Some(0));
        outcome.stderr.matches("may be for another edition").count()
    };
    assert_eq!(warnings(&["--cheat", "Right", "--cheat", "Unknown"], "frames 500"), 0);
    assert_eq!(warnings(&["--cheat", "Other"], "frames 500"), 1);
    assert_eq!(warnings(&[], "until ready; cheat Other on; cheat Right on; frames 50"), 1);
}
