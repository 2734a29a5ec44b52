//! What the user is told when a program goes wrong, and that they are told nothing otherwise.

use super::programs::{WAIT, make_disk_that_starts, warnings};
use crate::common::Sandbox;

const END: &str = "moveq #0,d0; rts";

fn told(sandbox: &Sandbox, source: &str) -> String {
    warnings(sandbox, source, 4)
}

fn open(library: &str, version: u8) -> String {
    format!(
        "lea 1f(pc),a1; moveq #{version},d0; jsr -552(a6); bra 2f
        1: .asciz \"{library}.library\"; .even; 2:"
    )
}

#[test]
fn a_crash_is_named_once() {
    let sandbox = Sandbox::new();
    for (source, words) in [
        ("illegal", "crashed with an instruction that the 68000 does not have"),
        ("move.w 1.w,d0", "crashed with an address error"),
        ("moveq #0,d0; divu d0,d0", "crashed with a division by zero"),
        ("lea 1f(pc),a5; jsr -30(a6); 1: illegal", "crashed with an instruction"),
        ("move.l #0x01000009,d7; jsr -108(a6)", "the alert \"Recoverable Alert!\""),
        ("jsr -726(a6)", "restarted by itself"),
    ] {
        let told = told(&sandbox, source);
        assert!(told.lines().count() == 1 && told.contains(words), "{source}: {told}");
    }
}

#[test]
fn a_disk_that_boots_is_watched_too_and_a_reset_is_no_crash() {
    let sandbox = Sandbox::new();
    make_disk_that_starts(&sandbox, "illegal");
    sandbox.try_run(&["boot.adf"], "frames 1200").fails(0, "The Amiga crashed with");
    assert_eq!(sandbox.try_run(&["mines"], "until ready; reset; frames 300").stderr, "");
}

#[test]
fn what_a_program_handles_itself_or_kickstart_allows_is_no_crash() {
    let sandbox = Sandbox::new();
    let handler = "1: addq.l #4,sp; addq.l #2,2(sp); rte";
    let own_trap =
        format!("move.l 276(a6),a0; lea 1f(pc),a1; move.l a1,50(a0); illegal; {WAIT}; {handler}");
    let partial_free = format!(
        "moveq #64,d0; moveq #0,d1; jsr -198(a6); move.l d0,a1; lea 32(a1),a1
        moveq #32,d0; jsr -210(a6); {END}"
    );
    for source in [own_trap, partial_free] {
        assert_eq!(told(&sandbox, &source), "");
    }
}

#[test]
fn a_library_is_named_only_if_the_program_gives_up() {
    let sandbox = Sandbox::new();
    let [absent, newer, present] = [open("absent", 0), open("intuition", 99), open("dos", 0)];
    for goes_on in [
        format!("{absent} {WAIT}"),
        format!("{absent} {present} {END}"),
        format!("{newer} {END}"),
        format!("{newer} {} moveq #5,d0; rts", open("intuition", 33)),
    ] {
        assert!(!told(&sandbox, &goes_on).contains("asked for"), "{goes_on}");
    }
    for (gives_up, words) in [
        (format!("{absent} {END}"), "asked for absent.library"),
        (format!("{absent} {present} moveq #20,d0; rts"), "asked for absent.library"),
        (format!("{absent} illegal"), "asked for absent.library"),
        (format!("{newer} moveq #20,d0; rts"), "intuition.library, which is here only in an older"),
    ] {
        assert!(told(&sandbox, &gives_up).contains(words), "{gives_up}");
    }
}

#[test]
fn a_library_is_named_when_a_task_that_was_left_behind_gives_up() {
    let sandbox = Sandbox::new();
    let detaching = |rest| {
        format!(
            "lea dos(pc),a1; jsr -408(a6); move.l 276(a6),a0; move.l d0,a6
            move.l 172(a0),a0; add.l a0,a0; add.l a0,a0; clr.l 60(a0)
            lea dos(pc),a0; move.l a0,d1; moveq #-5,d2; lea child(pc),a0; move.l a0,d3; lsr.l #2,d3
            move.l #8000,d4; jsr -138(a6); {END}
            dos: .asciz \"dos.library\"; .balign 4
            child: .long 0; move.l 4.w,a6; lea dos(pc),a1; jsr -408(a6); move.l d0,a6
            moveq #20,d1; jsr -198(a6); move.l 4.w,a6; {} {rest}",
            open("absent", 0)
        )
    };
    assert!(told(&sandbox, &detaching(END)).contains("asked for absent.library"));
    assert_eq!(told(&sandbox, &detaching(WAIT)), "");
}

#[test]
fn the_interrupt_shield_has_a_switch() {
    let sandbox = Sandbox::new();
    let level_1_handler = |position| {
        let arguments = ["mines", "--set", &format!("interrupt-shield={position}")];
        sandbox.run(&arguments, "disassemble [$65]*65536+[$66]*256+[$67] 1")
    };
    let raises_the_mask = |position| level_1_handler(position).contains("#$2300,SR");
    assert_eq!(["on", "off"].map(raises_the_mask), [true, false]);
}
