//! A game gets its next side, and a script that changes sides itself still works.

use super::{own_tape, until};
use crate::common::{Sandbox, zip};

const FIRST: &str = "Game (Side A).tap";
const SECOND: &str = "Game (Side B).tap";

fn sides() -> [Vec<u8>; 2] {
    ["two-sides-side-1", "two-sides-side-2"].map(own_tape)
}

fn loose() -> Sandbox {
    let sandbox = Sandbox::new();
    [FIRST, SECOND].into_iter().zip(sides()).for_each(|(name, tape)| sandbox.write(name, tape));
    sandbox
}

/// It saves a score, and must then find level 1 rather than that.
fn first_side() -> String {
    let [start, save, turn] = ["to start", "any key", "Turn the tape"].map(until);
    format!("{start}; key y; {save}; key enter; {turn}")
}

fn whole_game() -> String {
    let [end, again] = ["The end, with 99", "Round again"].map(until);
    format!("{}; key enter; {end}; key y; {again}", first_side())
}

#[test]
fn the_second_side_goes_in_from_beside_the_first_or_from_their_archive() {
    let (sandbox, [one, two]) = (loose(), sides());
    sandbox.write("sides.zip", zip(&[("game side 2.tap", &two), ("game side 1.tap", &one)]));
    sandbox.write("unmarked.zip", zip(&[("game.tap", &one), ("levels.tap", &two)]));
    sandbox.write("Zipped - Side 1.zip", zip(&[("a.tap", &one)]));
    sandbox.write("Zipped - Side 2.zip", zip(&[("b.tap", &two)]));
    for file in [FIRST, "sides.zip", "unmarked.zip", "Zipped - Side 1.zip"] {
        let listed = sandbox.run(&[file], &format!("{}; choose", whole_game()));
        assert!(listed.contains(">  2"), "{file}: {listed}");
    }
}

#[test]
fn rewinding_takes_the_side_out_again_and_a_slot_knows_its_side() {
    let commands = format!(
        "{}; slot save 1; frames 20; key enter; frames 200; choose; rewind 220; choose; key enter; {end};
         slot load 1; choose; key enter; {end}",
        first_side(),
        end = until("The end")
    );
    let printed = loose().run(&[FIRST, "--data-dir", "data"], &commands);
    let marked: Vec<_> = printed.lines().filter_map(|line| line.strip_prefix(">  ")).collect();
    assert_eq!(marked, [format!("2  {SECOND}"), format!("1  {FIRST}"), format!("1  {FIRST}")]);
}

#[test]
fn a_script_may_change_sides_itself() {
    let insert = format!("tape insert {SECOND:?}");
    for change in [
        format!("{insert}; key enter"),
        format!("key enter; {insert}"),
        "tape next; key enter".to_owned(),
        "choose 2; key enter".to_owned(),
    ] {
        loose().run(&[FIRST], &format!("{}; {change}; {}", first_side(), until("The end")));
    }
}

#[test]
fn a_tape_with_no_other_side_is_rewound() {
    let sandbox = Sandbox::new();
    sandbox.write(FIRST, &sides()[0]);
    sandbox.write("Another game (Side B).tap", &sides()[1]);
    sandbox.try_run(&[FIRST], "tape next").fails(1, "no other side");
    let typed = format!(r#"until ready; reset; {}; paste "LOAD \"\"\n""#, until("1982"));
    let played = format!("{}; {typed}; key x; {}", first_side(), until("to start"));
    sandbox.run(&[FIRST], &played);
}
