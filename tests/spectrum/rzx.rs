//! RZX recordings: whatever is written can be played, here and in Fuse, and so can other programs'.

use crate::common::{Sandbox, zip};

const CREATOR: u8 = 0x10;
const SNAPSHOT: u8 = 0x30;
const INPUT: u8 = 0x80;
const HEADER: &[u8] = b"RZX!\0\x0D\0\0\0\0";

/// Under the ROM's interrupt routine, which counts frames at 23672:
/// `loop: EI : HALT : IN A,(254) : DJNZ $ : JR loop`.
const IDLE: &str = "frames 100; poke $8000 $FB $76 $DB $FE $10 $FE $18 $F8; register pc $8000";
const RESULT: &str = "peek 23672 2; peek $A000";

fn block(id: u8, body: &[u8]) -> Vec<u8> {
    [&[id][..], &(body.len() as u32 + 5).to_le_bytes(), body].concat()
}

fn creator(name: &str) -> Vec<u8> {
    block(CREATOR, &[name.as_bytes(), &vec![0; 24 - name.len()]].concat())
}

fn snapshot(flags: u32, data: &[u8]) -> Vec<u8> {
    let length = (data.len() as u32).to_le_bytes();
    block(SNAPSHOT, &[&flags.to_le_bytes()[..], b"szx\0", &length, data].concat())
}

/// The blocks of a file that have one of these IDs, joined.
fn blocks(file: &[u8], ids: &[u8]) -> Vec<u8> {
    let mut rest = &file[HEADER.len()..];
    let all = std::iter::from_fn(|| {
        let length = u32::from_le_bytes(*rest.get(1..)?.first_chunk()?);
        rest.split_off(..length as usize)
    });
    all.filter(|block| ids.contains(&block[0])).flatten().copied().collect()
}

#[track_caller]
fn replay(sandbox: &Sandbox, file: &str) -> String {
    sandbox.run(&[file], &format!("until replay-ended; {RESULT}"))
}

/// Two takes under one maker's name. Returns what the run ended with.
fn join_takes(sandbox: &Sandbox, maker: &str, between: &str) -> String {
    let second = format!("save middle.szx; record b.rzx; frames 5; {RESULT}");
    let first = "frames 1; record a.rzx; frames 5; record stop";
    let result = sandbox.run(&[], &format!("{IDLE}; {first}; {between}; {second}"));
    let (a, b) = (blocks(&sandbox.read("a.rzx"), &[SNAPSHOT, INPUT]), sandbox.read("b.rzx"));
    let middle = snapshot(0, &sandbox.read("middle.szx"));
    sandbox.write(
        "joined.rzx",
        [HEADER, &creator(maker), &a, &middle, &blocks(&b, &[INPUT])].concat(),
    );
    result
}

#[test]
fn an_interrupt_follows_a_later_snapshot_as_fuses_autosaves_need() {
    let sandbox = Sandbox::new();
    assert_eq!(join_takes(&sandbox, "Fuse", ""), replay(&sandbox, "joined.rzx"));
}

#[test]
fn no_interrupt_follows_a_later_snapshot_in_the_first_releases_recordings() {
    let sandbox = Sandbox::new();
    assert_eq!(join_takes(&sandbox, "Orangery", "until pc $8006"), replay(&sandbox, "joined.rzx"));
}

#[test]
fn a_poke_in_mid_frame_stays_in_step_by_fuses_rule_too() {
    for moment in ["until pc $8006", "until pc $8006; step 20", "until pc $8001", "step", ""] {
        let sandbox = Sandbox::new();
        let take = format!("record own.rzx; frames 5; {moment}; poke $A000 1; frames 5");
        let result = sandbox.run(&[], &format!("{IDLE}; {take}; {RESULT}"));
        let rest = blocks(&sandbox.read("own.rzx"), &[SNAPSHOT, INPUT]);
        sandbox.write("other.rzx", [HEADER, &creator("Other"), &rest].concat());
        assert_eq!(replay(&sandbox, "own.rzx"), result, "{moment}");
        assert_eq!(replay(&sandbox, "other.rzx"), result, "{moment}");
    }
}

#[test]
fn a_poke_in_every_frame_leaves_every_frame() {
    let sandbox = Sandbox::new();
    let pokes: String =
        (1..=9).map(|it| format!("until pc $8006; poke $A000 {it}; frames 1;")).collect();
    let result = sandbox.run(&[], &format!("{IDLE}; record r.rzx; frames 1; {pokes} {RESULT}"));
    assert_eq!(replay(&sandbox, "r.rzx"), result);
    assert!(sandbox.info("r.rzx").contains("10 frames"));
}

#[test]
fn a_snapshot_is_found_beside_the_recording_in_its_archive_or_in_the_running_machine() {
    let sandbox = Sandbox::new();
    let take = "until pc $8006; save Start.szx; record whole.rzx; frames 5";
    let result = sandbox.run(&[], &format!("{IDLE}; {take}; {RESULT}"));
    let input = blocks(&sandbox.read("whole.rzx"), &[INPUT]);
    let named = [HEADER, &snapshot(1, b"\0\0\0\0C:\\games\\START.SZX\0"), &input].concat();
    sandbox.write("named.rzx", &named);
    assert_eq!(replay(&sandbox, "named.rzx"), result);

    let start = sandbox.read("Start.szx");
    sandbox.write("alone/both.zip", zip(&[("a/game.rzx", &named), ("a/start.szx", &start)]));
    assert_eq!(replay(&sandbox, "alone/both.zip"), result);

    sandbox.write("bare.rzx", [HEADER, &input].concat());
    sandbox.run(&["Start.szx"], "load bare.rzx; frames 2; save midway.state");
    assert_eq!(replay(&sandbox, "midway.state"), result);
    assert!(sandbox.info("bare.rzx").contains("5 frames"));

    sandbox.try_run(&["bare.rzx"], "").fails(1, "no snapshot to start from");
    sandbox.write("alone/named.rzx", named);
    sandbox.try_run(&["alone/named.rzx"], "").fails(1, "START.SZX, is not beside it");
}

/// The recording must end early, say why, and play to its end.
fn ends_early(commands: &str, why: &str) {
    let sandbox = Sandbox::new();
    sandbox.write("script", format!("record r.rzx\nframes 5\n{commands}\nframes 5"));
    let outcome = sandbox.orangery(&["run", "demo", "--model", "48k", "--script", "script"]);
    let told = &outcome.stderr;
    assert!(
        told.lines().count() == 1 && told.contains("has ended") && told.contains(why),
        "{told}"
    );
    outcome.success();
    let played = sandbox.try_run(&["r.rzx"], "until replay-ended");
    assert!(!played.stderr.contains("damaged"), "{played:?}");
    played.success();
}

#[test]
fn a_recording_ends_at_a_change_of_model() {
    ends_early("model 128k", "cannot change its model");
}

#[test]
fn a_recording_ends_before_its_snapshots_pass_the_readers_limit() {
    ends_early(&"poke 40000 1; frames 1\n".repeat(520), "64 MB");
}

#[test]
fn a_recording_ends_before_its_frames_pass_the_readers_limit() {
    // The snapshots take most of the room. Then `loop: IN A,(255) : JR loop` reads the floating bus.
    let reading = "poke $8000 $DB $FF $18 $FC; register pc $8000; frames 2000";
    ends_early(&("poke 40000 1; frames 1\n".repeat(480) + reading), "64 MB");
}

#[test]
fn a_state_saved_while_recording_goes_on_as_the_recording_did() {
    let sandbox = Sandbox::new();
    for frames in [150, 1000] {
        let sequel = format!("frames {frames}; regs; tape list");
        let unbroken = sandbox.run(&["demo"], &format!("record r.rzx; save a.state; {sequel}"));
        assert_eq!(sandbox.run(&["a.state"], &sequel), unbroken);
    }
}
