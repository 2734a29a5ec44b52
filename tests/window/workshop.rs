//! The workshop in the real window, on our stand-in for the Jet Set Willy engine.

use std::{
    fs::{self, File},
    process::{Command, Stdio},
};

use crate::{
    common::project_file,
    desk::{Desk, Process, wait_until},
    dropping::drop_files,
};

/// In the stand-in.
const ROOM: u32 = 0x8420;
const TITLE: usize = 0x8700;
const CLOCK: u32 = 0x85CB;
/// The last digit of the count of items.
const COLLECTED: u32 = 0x85E1;
/// The first guardian of the room being played, whose low bits are 1 if it goes from side to side.
const GUARDIAN: u32 = 0x8100;
const NAME: &str = "The New Wing";

/// The middle of a cell of the room being edited, in a window of the usual size.
fn cell(column: usize, row: usize) -> (usize, usize) {
    (165 + 24 * column + 12, 78 + 24 * row + 12)
}

/// What Fuse has at these addresses, twenty moves into a game from the tape.
fn played_in_fuse(desk: &Desk, tape: &str, addresses: &[u32]) -> Vec<u32> {
    // Debian's Fuse lacks Sinclair's ROM, and types LOAD "" only if that has its usual name.
    desk.sandbox.run(&[tape], &format!("until ready; dump 0 16384 48.rom; dump {TITLE} 64 title"));
    // Its debugger presses Enter, by changing what `IN A,(254)` has read.
    let reading = desk.sandbox.read("title").windows(2).position(|it| it == [0xDB, 0xFE]);
    let read = TITLE + reading.expect("the title reads the keyboard") + 2;
    let prints: String = addresses.iter().map(|address| format!("print [{address}]\n")).collect();
    let script = format!(
        "breakpoint write {CLOCK} if z80:pc > {TITLE}\nignore 1 20\ncommands 1\n{prints}exit 0\nend\n\
         breakpoint {read}\ncommands 2\nset z80:a 0\ncontinue\nend"
    );
    let mut command = Command::new("fuse-sdl");
    command.args(["--machine", "48", "--no-sound", "--debugger-command", &script, tape]);
    command.current_dir(desk.sandbox.path("")).env("SDL_VIDEODRIVER", "dummy");
    command.stdout(File::create(desk.sandbox.path("fuse")).unwrap()).stderr(Stdio::null());
    let mut fuse = Process(desk.confine(&mut command).spawn().expect("Fuse is installed"));
    wait_until("Fuse has played the game", || fuse.0.try_wait().unwrap().is_some());
    let printed = String::from_utf8(desk.sandbox.read("fuse")).unwrap();
    let value = |line: &str| u32::from_str_radix(line.strip_prefix("0x")?, 16).ok();
    printed.lines().filter_map(value).collect()
}

#[test]
fn a_new_room_is_built_played_saved_and_loaded_in_fuse() {
    let mut desk = Desk::new();
    desk.start(&[&project_file("roms-test/willy/jsw48.tap")]);
    wait_until("the title shows", || desk.ask("text").contains("ENTER to start"));
    desk.keys("backslash n t");
    desk.type_text(NAME);
    desk.keys("Return l 3");
    desk.drag(cell(4, 6), cell(24, 6));
    desk.keys("g");
    desk.drag(cell(8, 5), cell(20, 5));
    desk.keys("i");
    desk.click(cell(12, 14));
    desk.keep_shot("workshop-built");

    desk.point_at(cell(9, 14));
    desk.keys("backslash");
    wait_until("the new room is played", || desk.ask("text").contains(NAME));
    let number = desk.peek(ROOM);
    assert!(number > 4, "room {number} is one of the stand-in's own");
    assert_eq!((desk.peek(GUARDIAN) & 7, desk.peek(COLLECTED)), (1, b'0'));
    wait_until("Willy walks to the item", || {
        desk.keys("p");
        desk.peek(COLLECTED) == b'1'
    });
    // A new game is to start on the item.
    desk.keys("backslash w");
    desk.click(cell(12, 14));
    desk.act("key ctrl+s", ".tap");
    desk.quit();

    let captures = fs::read_dir(desk.sandbox.path("data/captures")).unwrap();
    let tape = captures.map(|it| it.unwrap().path()).next().unwrap();
    let tape = tape.to_str().unwrap();
    let commands = format!("until ready; key enter; frames 100; text; peek {COLLECTED}");
    let shown = desk.sandbox.run(&[tape], &commands);
    assert!(shown.contains(NAME) && shown.trim_end().ends_with("49"), "{shown}");
    let found = played_in_fuse(&desk, tape, &[ROOM, COLLECTED, GUARDIAN]);
    assert_eq!((found[0], found[1], found[2] & 7), (number.into(), b'1'.into(), 1));
}

#[test]
fn a_rooms_text_that_is_dropped_on_the_editor_replaces_the_room() {
    let (mut desk, tape) = (Desk::new(), project_file("roms-test/willy/jsw48.tap"));
    desk.sandbox.run(&[&tape], "until ready; room export 0 room.txt");
    let text = String::from_utf8(desk.sandbox.read("room.txt")).unwrap();
    desk.sandbox.write("room.txt", text.replace("Potting", "Bicycle"));
    desk.start(&[&tape, "-e", "until ready; key enter; frames 20"]);
    // The quick save shows that the key before it has arrived.
    desk.act("key backslash F5", "Saved in the quick slot");
    drop_files(&desk, &["room.txt"]);
    wait_until("the room has its new name", || desk.ask("rooms").contains("Bicycle Shed"));
    desk.quit();
}
