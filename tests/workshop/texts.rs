//! The text of a room, as people really write it.

use std::cell::RefCell;

use proptest::{prelude::*, test_runner::TestRunner};

use super::{Bench, cells, stand_ins::layouts, with_line, without_lines};
use crate::common::utf16;

fn runner(cases: u32) -> TestRunner {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    TestRunner::new(ProptestConfig {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    })
}

#[test]
fn a_file_from_another_editor_reads_the_same() {
    let mut bench = Bench::playing("jsw48");
    let text = bench.export(0).replace("The Potting Shed", "The £10 © Shed  ");
    let spaced = text.replace('\n', " \t\n  ").replace("\n  border", "\n\n# A remark.\nBORDER");
    for bytes in [
        format!("\u{FEFF}{}", text.replace('\n', "\r\n")).into_bytes(),
        utf16(&text),
        spaced.into_bytes(),
    ] {
        bench.import(0, bytes).unwrap();
        assert_eq!(bench.export(0), text);
        bench.run("room undo");
    }
}

#[test]
fn a_mistake_is_named_by_its_line_and_changes_nothing() {
    let mut bench = Bench::playing("jsw48");
    let (text, before) = (bench.export(0).replace("Potting", "Pitting"), bench.memory());
    let patrol = |words| format!("guardian {words} colour=red page=171");
    for (beginning, line, reason) in [
        ("border", "border mauve".into(), "`mauve` is not black, blue"),
        ("border", "bordre red".into(), "no line of a room begins with `bordre`"),
        ("name", format!("name \"{}\"", "long".repeat(9)), "at most 32 characters"),
        ("name", "name \"Café\"".into(), "no character `é`"),
        ("exits", "exits left=0 right=1 up=0".into(), "down= is missing"),
        ("exits", "exits left=0 right=33 up=0 down=0".into(), "no room 33 to go right to"),
        ("#..====", "#..====".into(), "row 7 must have 32 cells"),
        ("#..====", format!("{:.<32}", "#.Q"), "no tile has the symbol `Q`, in column 2"),
        ("#..====", format!("{:.<32}", "#./"), "one straight ramp"),
        ("ramp", "ramp column=3 row=2 length=9 rises=right".into(), "run out of the room"),
        ("item ", "item column=32 row=1".into(), "within the room"),
        ("item ", "item column=300 row=1".into(), "`300` is not a number that column can be"),
        ("item ", "item column=3 row=1 shiny".into(), "`shiny` is not expected"),
        ("guardian", patrol("horizontal x=8 y=8 min=16 max=32 speed=2"), "between its bounds"),
        ("guardian", patrol("horizontal x=8 y=8 min=8 max=32 speed=4"), "at speed 2"),
        ("guardian", patrol("vertical x=8 y=100 min=8 max=112 speed=7"), "leave the room"),
        (
            "guardian",
            patrol("diagonal slope=1 x=8 y=8 min=8 max=32 speed=2"),
            "no diagonal guardians",
        ),
        ("guardian", "arrow y=16 heading=left".into(), "top or bottom row"),
        ("guardian", "rope x=128 length=40".into(), "86 at most"),
    ] {
        let number = 1 + text.lines().position(|it| it.starts_with(beginning)).unwrap();
        let refusal = bench.import(0, with_line(&text, beginning, &line)).unwrap_err();
        assert!(
            refusal.contains(&format!("in.txt: line {number}: ")) && refusal.contains(reason),
            "{refusal}"
        );
    }
    let crowded = format!("{text}{}", "arrow y=20 heading=left\n".repeat(8));
    let refusal = bench.import(0, &crowded).unwrap_err();
    assert!(
        refusal.contains(&format!("line {}: a room holds 8", crowded.lines().count())),
        "{refusal}"
    );
    assert!(bench.import(0, "").unwrap_err().contains("line 1: the text must begin with"));
    assert!(
        bench.import(0, text.replace("room 1", "room 2")).unwrap_err().contains("a later Orangery")
    );
    assert!(bench.import(64, &text).unwrap_err().contains("rooms end at 63"));
    assert!(bench.memory() == before);
}

fn guardians() -> impl Strategy<Value = String> {
    let look = (prop::sample::select(&["blue", "red", "white"][..]), any::<bool>(), 0..8, 0..8)
        .prop_map(|(ink, is_bright, first, mask)| {
            format!(
                "colour={ink}/black{} page=171 first={first} mask={mask}",
                if is_bright { "/bright" } else { "" }
            )
        });
    let horizontal = (0..15, 0..15, 0..4, 0..=112, any::<bool>(), look.clone()).prop_map(
        |(left, width, step, y, back, look)| {
            let (min, max, speed) = (8 * left, 8 * (left + width), if back { -2 } else { 2 });
            format!(
                "guardian horizontal x={} y={y} min={min} max={max} speed={speed} {look}",
                max + 2 * step
            )
        },
    );
    let vertical = (0..31, 8..40, 60..100, -7..8, 1..16, look).prop_map(|(column, min, max, speed, phase, look)| {
        format!("guardian vertical x={} y=50 min={min} max={max} speed={speed} {look} phase={phase}", 8 * column)
    });
    let arrow = (0..16, 1..7, any::<u8>()).prop_map(|(row, y, column)| {
        format!("arrow y={} heading=right column={column} pixels=X..X..X.", 8 * row + y)
    });
    prop_oneof![horizontal, vertical, arrow]
}

#[test]
fn any_room_that_is_imported_is_exported_the_same() {
    for layout in layouts() {
        let bench = RefCell::new(Bench::playing(layout));
        let first = without_lines(&bench.borrow_mut().export(0), &["item ", "guardian"]);
        let other = bench.borrow_mut().export(1);
        let rooms = (
            prop::collection::vec("[.=#*]{32}", 16),
            "[!#-\\[a-z][ -\\[a-z]{31}",
            prop::collection::btree_set((0..16, 0..32), 0..20),
            prop::collection::vec(guardians(), 0..=4),
        );
        let outcome = runner(6).run(&rooms, |(rows, name, items, guardians)| {
            let text = first.replace(&cells(&first).join("\n"), &rows.join("\n"));
            let text = with_line(&text, "name", &format!("name \"{name}\""));
            let items =
                items.iter().map(|(row, column)| format!("item column={column} row={row}\n"));
            let listed: String =
                items.chain(guardians.iter().map(|it| format!("{it}\n"))).collect();
            let text = text.replacen("\ntile ", &format!("{listed}\ntile "), 1);
            let mut bench = bench.borrow_mut();
            prop_assert_eq!(bench.import(9, &text).err(), None);
            prop_assert_eq!(bench.export(9), text);
            prop_assert_eq!(&bench.export(1), &other);
            Ok(())
        });
        assert_eq!(outcome.map_err(|it| it.to_string()), Ok(()), "{layout}");
    }
}

#[test]
fn a_damaged_text_is_taken_or_gets_one_line_and_changes_nothing() {
    for bench in [Bench::playing("jsw48"), Bench::playing("jsw64-z"), Bench::in_caverns()] {
        let bench = RefCell::new(bench);
        let text = bench.borrow_mut().export(1);
        let words: Vec<_> = text.split_inclusive([' ', '=', '\n']).collect();
        let damage = (0..words.len().min(250), r#"(-?[0-9]{1,5}|[a-z]{1,5}|é|\x1b|"|\\|/)?[ =\n]"#);
        let outcome = runner(40).run(&prop::collection::vec(damage, 1..3), |damages| {
            let (mut words, mut bench) = (words.clone(), bench.borrow_mut());
            damages.iter().for_each(|(index, word)| words[*index] = word);
            let before = bench.memory();
            match bench.import(1, words.concat()) {
                Ok(_) => _ = bench.run("room draw 1 @/room.png 50"),
                Err(line) => {
                    prop_assert!(
                        line.contains("in.txt: line ") && !line.contains(char::is_control),
                        "{line}"
                    );
                    prop_assert!(bench.memory() == before);
                }
            }
            Ok(())
        });
        assert_eq!(outcome.map_err(|it| it.to_string()), Ok(()));
    }
}
