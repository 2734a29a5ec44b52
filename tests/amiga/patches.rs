//! The patches that make AROS behave as Kickstart does, on a disk that boots by itself.

use super::programs::{WAIT, builds, make_disk_that_starts, open_library, with};
use crate::common::Sandbox;

/// What the program has left at 240 with the patches, and without them.
fn results(build: &[String], source: &str) -> [String; 2] {
    let sandbox = Sandbox::new();
    make_disk_that_starts(&sandbox, &format!("clr.l 240.w; {source}; {WAIT}"));
    ["aros-patches=on", "aros-patches=off"].map(|switch| {
        let arguments = with(build, &["boot.adf", "--set", switch]);
        sandbox.try_run(&arguments, "frames 1200; peek 240 4").stdout.trim().to_owned()
    })
}

fn patches_hold(build: &[String]) {
    let [intuition, graphics] = ["intuition", "graphics"].map(open_library);
    let remake = format!("{intuition} jsr -210(a6); jsr -384(a6); st 243.w");
    assert_eq!(results(build, &remake), ["0 0 0 255", "0 0 0 0"]);

    // Kickstart's pen 1 is red, and its pen 31 white.
    let colours = format!(
        "{graphics} moveq #32,d0; jsr -570(a6); move.l d0,a0; move.l 4(a0),a0
        move.w 2(a0),240.w; move.w 62(a0),242.w"
    );
    assert_eq!(results(build, &colours), ["15 0 15 255", "0 0 0 0"]);

    // Drops the second plane of the Workbench screen, and sees whether no chip RAM has come free.
    let chip_ram = "move.l 4.w,a6; moveq #2,d1; jsr -216(a6)";
    let drop_plane = format!(
        "{intuition} jsr -210(a6); move.l 60(a6),a2; move.l 88(a2),a3; {chip_ram}; move.l d0,d7
        {graphics} move.b #1,5(a3); move.l 12(a3),a0; movem.w 12(a2),d0-d1; jsr -498(a6)
        {chip_ram}; cmp.l d0,d7; seq 243.w"
    );
    assert_eq!(results(build, &drop_plane), ["0 0 0 255", "0 0 0 0"]);

    // Runs the servers of the vertical blank as Kickstart's handler does, and looks at the request.
    let serve = "move.l 4.w,a6; jsr -120(a6); move.w #0x8020,0xDFF09C; lea 0xDFF000,a0
        movem.l 144(a6),a1/a5; jsr (a5); btst #5,0xDFF01F; seq 243.w; move.l 4.w,a6; jsr -126(a6)";
    assert_eq!(results(build, serve), ["0 0 0 255", "0 0 0 0"]);
}

#[test]
fn debians_aros_is_patched_unless_the_switch_is_off() {
    patches_hold(&[]);
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn corpus_aros_of_2026_is_patched_too() {
    patches_hold(&builds()[1]);
}
