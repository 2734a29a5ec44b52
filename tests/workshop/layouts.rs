//! Each engine's layout, read and written. The stand-in's own code is the judge of what was written.

use std::fs;

use super::{
    Bench, cells,
    stand_ins::{self, JSW64, ROOM, layouts},
    with_line, without_lines,
};
use crate::common::project_file;

const WALKER: &str = "guardian horizontal x=162 y=24 min=144 max=200 speed=-2 colour=cyan/black/bright page=171 first=0 mask=3";
const BOBBER: &str = "guardian vertical x=48 y=16 min=8 max=32 speed=3 colour=red/black page=171 first=0 mask=1 quick";

/// The first room as its source has it, and as it should be exported.
fn first_room(layout: &str) -> Vec<String> {
    let source = fs::read_to_string(project_file("roms-test/willy/engine/rooms.txt")).unwrap();
    let rows = source.lines().skip_while(|line| !line.starts_with("room 0 ")).skip(1).take(16);
    let runs: &[char] = if layout.starts_with("jsw64") { &[] } else { &['/', '<'] };
    rows.map(|row| row.replace('+', ".").replace(runs, ".")).collect()
}

#[test]
fn every_layout_is_read_as_its_source_has_it() {
    for layout in layouts() {
        let mut bench = Bench::playing(layout);
        let text = bench.export(0);
        let symbol = |kind: &str| {
            let line = text.lines().find(|it| it.starts_with("tile ") && it.contains(kind));
            line.map_or("?", |it| &it[5..6])
        };
        let ramp = text.lines().find(|it| it.contains(" ramp ") && it.ends_with("heading=right"));
        let expected = first_room(layout).into_iter().map(|row| {
            row.replace('/', ramp.map_or("?", |it| &it[5..6])).replace('<', symbol(" conveyor "))
        });
        assert_eq!(cells(&text), expected.collect::<Vec<_>>(), "{layout}");
        for line in [
            "exits left=0 right=1 up=0 down=0",
            "item column=4 row=4",
            "item column=8 row=12",
            "guardian horizontal x=192 y=104 min=184 max=224 speed=2 colour=yellow/black page=171 first=0 mask=3",
        ] {
            assert!(text.contains(line), "{layout}: {line} in {text}");
        }
        assert!(text.contains("The Potting Shed"));
        assert!(bench.export(2).contains(&format!("name \"{:32}\"", "")), "an exit leads to it");
        assert!(bench.attempt("room export 9 @/none.txt").unwrap_err().contains("no room 9"));
    }
}

#[test]
fn exporting_and_importing_changes_no_byte() {
    for mut bench in layouts().map(Bench::playing).chain([Bench::in_caverns()]) {
        let before = bench.memory();
        for room in 0..4 {
            let text = bench.export(room);
            bench.import(room, text).unwrap();
        }
        assert!(bench.memory() == before);
        assert!(bench.run("cheat status").contains("disqualified: no"));
    }
}

#[test]
fn an_edit_shows_in_the_running_room_as_the_engine_would_set_it_up() {
    for layout in layouts() {
        let mut bench = Bench::playing(layout);
        let text = with_line(&bench.export(0), "name", "name \"Changed\"");
        let text = with_line(&text, "#..====", "#..====..........#####.........#");
        let text =
            with_line(&text, "guardian", &format!("{WALKER}\n{BOBBER}\nitem column=15 row=2"));
        let place = bench.dump("0x85CF", 7);
        bench.import(0, &text).unwrap();
        assert_eq!(bench.dump("0x85CF", 7), place, "Willy stays where he is");
        assert!(bench.run("frames 10; text").contains("Changed"), "{layout}");
        let colours = bench.dump("0x5E00", 512);
        assert_eq!(colours[7 * 32 + 17..][..5], [colours[0]; 5], "{layout}");
        let again = bench.export(0);
        assert!(
            [WALKER, BOBBER, "item column=15 row=2"].iter().all(|it| again.contains(it)),
            "{again}"
        );
        assert!(bench.run("cheat status").contains("disqualified: yes"));
        // Its guardians are the cyan and red cells of the move that was last drawn.
        let inks = |bench: &mut Bench, rows: std::ops::Range<usize>, ink| {
            bench.run("screenshot @/now.scr");
            let shown = bench.sandbox.read("now.scr");
            shown[6144..][rows.start * 32..rows.end * 32].iter().filter(|&&it| it == ink).count()
        };
        assert_eq!(inks(&mut bench, 3..5, 0x45), 4, "{layout}");
    }
}

#[test]
fn a_new_room_can_be_walked_into_and_its_item_taken() {
    for layout in layouts() {
        let mut bench = Bench::playing(layout);
        let first = bench.export(0);
        let new =
            with_line(&without_lines(&first, &["item ", "guardian"]), "name", "name \"Annexe\"");
        let flat = [vec![".".repeat(32); 15], vec!["=".repeat(32)]].concat().join("\n");
        let rows = cells(&first).join("\n");
        let new = new.replace(&rows, &flat);
        bench.import(9, format!("{new}item column=2 row=13\n{WALKER}\n")).unwrap();
        let corridor = without_lines(&first, &["guardian", "ramp"]);
        let corridor = with_line(&corridor, "exits", "exits left=0 right=9 up=0 down=0");
        bench.import(0, corridor.replace(&rows, &flat)).unwrap();
        bench.run(r#"hold p; until text "Annexe" max 2000; frames 100; release all"#);
        assert_eq!(bench.emulator.peek(ROOM).unwrap(), 9, "{layout}");
        bench.run("room draw 9 @/taken.png; rewind 100; room draw 9 @/left.png");
        assert_ne!(bench.sandbox.read("taken.png"), bench.sandbox.read("left.png"), "{layout}");
    }
}

#[test]
fn changing_a_guardian_leaves_its_twin_in_another_room_alone() {
    let mut bench = Bench::playing("jsw48");
    let first = bench.export(0);
    bench.import(9, &first).unwrap();
    assert_eq!(bench.dump("0xC0F0", 2), bench.dump("0xC9F0", 2), "they share a class");
    bench.import(9, first.replace("yellow/black page", "green/black page")).unwrap();
    assert_eq!(bench.export(0), first);
    assert!(bench.export(9).contains("green/black page"));
}

#[test]
fn classes_are_used_again_and_run_out_with_a_reason() {
    let mut bench = Bench::playing("jsw48");
    let bare = without_lines(&bench.export(0), &["guardian", "item "]);
    let eight = |first: u32| -> String {
        let one = |it| {
            format!(
                "guardian vertical x=8 y={} min=4 max=100 speed={} colour=red page=171\n",
                4 + it % 90,
                1 + it / 90
            )
        };
        (first..first + 8).map(one).collect()
    };
    for round in 0..20 {
        bench.import(9, format!("{bare}{}", eight(8 * round))).unwrap();
    }
    let refusal = (10..30).find_map(|room| {
        bench.import(room, format!("{bare}{}", eight(8 * u32::from(room) - 80))).err()
    });
    assert!(refusal.unwrap().contains("classes of guardian are in use"));
    assert_eq!(bench.dump("0xA3F8", 1), [255], "the class that ends a list stays");
}

#[test]
fn a_cavern_is_read_and_written_at_the_published_offsets() {
    let mut bench = Bench::in_caverns();
    let text = bench.export(8);
    assert_eq!(cells(&text)[10], "........#->*gA..................");
    for line in [
        "border red",
        "start column=2 row=13 faces=right",
        "air 27",
        "conveyor column=10 row=10 length=1 drive=right",
        "item column=5 row=9 colour=magenta/black",
        "guardian horizontal x=66 y=56 min=32 max=120 speed=-1 colour=yellow/black/bright",
        "guardian vertical x=160 y=8 min=4 max=100 speed=2 colour=magenta/black/bright phase=2",
        "portal column=29 row=13 colour=yellow/blue",
    ] {
        assert!(text.lines().any(|it| it == line), "{line} in {text}");
    }
    assert!(!bench.export(7).contains("vertical") && bench.export(13).contains("guardian falling"));

    let text = with_line(&text, "item ", "item column=30 row=1 colour=cyan");
    let text = with_line(
        &text,
        "guardian horizontal",
        "guardian horizontal x=16 y=104 min=8 max=32 speed=2 colour=red",
    );
    let text = with_line(&text, "portal", "portal column=1 row=2 colour=white/red");
    bench
        .import(
            8,
            text.replace("tile = floor colour=red/black/bright", "tile = floor colour=blue/white"),
        )
        .unwrap();
    let cavern = bench.dump("0xD000", 1024);
    assert_eq!(cavern[15 * 32..512], [0x39; 32], "cells follow their tile's colour");
    assert_eq!(cavern[629..635], [5, 0x3E, 0x5C, 0x60, 255, 255]);
    assert_eq!(cavern[702..710], [2, 0xA2, 0x5D, 0x68, 0, 0xA1, 0xA4, 255]);
    assert_eq!((cavern[655], &cavern[688..692]), (0x17, &[0x41, 0x5C, 0x41, 0x60][..]));
}

#[test]
fn a_cavern_refuses_what_its_engine_cannot_hold() {
    let mut bench = Bench::in_caverns();
    let text = bench.export(0);
    for (changed, reason) in [
        (
            format!("{text}guardian vertical x=8 y=8 min=0 max=50 speed=1 colour=red"),
            "no vertical guardians in cavern 0",
        ),
        (format!("{text}rope x=128"), "no ropes"),
        (format!("{text}ramp column=1 row=9 length=2 rises=right"), "no ramps"),
        (format!("{text}{}", "item column=1 row=1\n".repeat(5)), "5 items"),
        (
            text.replace("wall colour=yellow/red", "wall colour=red/black/bright"),
            "tells cells apart by colour",
        ),
    ] {
        let refusal = bench.import(0, changed).unwrap_err();
        assert!(refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn rooms_are_read_while_a_loader_waits_and_before_it_has_begun() {
    let expected = Bench::playing("jsw48").export(1);
    let mut bench = Bench::open(stand_ins::tape("jsw48"));
    assert_eq!(bench.export(1), expected);
    // A reset leaves BASIC waiting, as a loader's menu would.
    bench.run(r#"until ready; dump 32768 32768 @/game; reset; frames 200; paste "CLEAR 32767\n"; frames 20"#);
    let bytes: Vec<_> = bench.sandbox.read("game").iter().map(u8::to_string).collect();
    bench.run(&format!("poke 32768 {}; poke 0xC180 65", bytes.join(" ")));
    assert!(bench.export(1).contains("name \"A  "));
}

#[test]
fn a_letter_that_the_engine_does_not_bear_out_is_no_jsw64() {
    let mut bench = Bench::playing("jsw128");
    bench.run("poke 0x85C9 86");
    assert!(bench.export(0).contains("engine JSW128"));
    let mut bench = Bench::playing(JSW64[0]);
    let text = bench.export(0);
    bench.run("poke 0x85C9 81");
    let before = bench.memory();
    bench.import(0, text.replace("Potting", "Pitting")).ok();
    assert!(bench.memory() == before, "an unknown variant is left alone");
}

#[test]
fn a_patch_that_packs_six_items_into_a_cavern_is_followed() {
    let mut bench = Bench::in_caverns();
    bench.run("poke 0x8600 6 4 0xFD 0x23 0x10 0xFC");
    let items: String = (1..=6).map(|it| format!("item column={it} row=0 colour=cyan\n")).collect();
    let text = without_lines(&bench.export(1), &["item "]);
    bench.import(1, text + &items).unwrap();
    let expected: Vec<u8> = (1..=6).flat_map(|it| [5, it, 0x5C, 0x60]).chain([255]).collect();
    assert_eq!(bench.dump("0xB675", 25), expected);
}
