//! What the user is told when a program comes to a standstill, and that one at work is left alone.

use super::programs::{WAIT, open_library, warnings};
use crate::common::Sandbox;

const INTERRUPTS_OFF: &str = "move.w #0x4000,0xDFF09A";
const DISPLAY_OFF: &str = "move.w #0x7FFF,0xDFF096; clr.w 0xDFF180";
const SPIN: &str = "1: nop; bra 1b";

#[test]
fn each_kind_of_standstill_is_named_once() {
    let sandbox = Sandbox::new();
    let lock_intuition = format!("{} moveq #0,d0; jsr -414(a6)", open_library("intuition"));
    for (source, seconds, words) in [
        (format!("{INTERRUPTS_OFF}; 1: bra.s 1b"), 7, "waits with interrupts off"),
        ("jsr -150(a6); stop #0x2700".into(), 7, "waits with interrupts off"),
        (format!("{lock_intuition}; jsr -390(a6)"), 16, "keyboard and mouse are locked out"),
        (format!("{INTERRUPTS_OFF}; {DISPLAY_OFF}; {SPIN}"), 35, "a blank screen for half a"),
        (WAIT.into(), 26, "program has shown nothing, and is only waiting"),
        (SPIN.into(), 66, "program has run for a minute and shown nothing"),
    ] {
        let told = warnings(&sandbox, &source, seconds);
        assert!(told.lines().count() == 1 && told.contains(words), "{source}: {told}");
    }
}

#[test]
fn a_program_that_only_looks_idle_is_left_alone() {
    let sandbox = Sandbox::new();
    let [intuition, graphics] = ["intuition", "graphics"].map(open_library);
    let flashing = "1: addq.w #1,d0; move.w d0,0xDFF180; bra 1b";
    for (source, seconds) in [
        ("1: bra.s 1b".into(), 7),
        (format!("{INTERRUPTS_OFF}; {DISPLAY_OFF}; {flashing}"), 35),
        (format!("{DISPLAY_OFF}; {WAIT}"), 35),
        (format!("{intuition} moveq #0,d0; jsr -414(a6); {graphics} 1: jsr -270(a6); bra 1b"), 16),
    ] {
        assert_eq!(warnings(&sandbox, &source, seconds), "", "{source}");
    }
}
