//! The training aids and frame advance, on our stand-in for the Willy engines.

use crate::{Desk, common::project_file, wait_until};

/// The stand-in counts its moves here.
const CLOCK: u32 = 34251;
/// What marks an item or an exit that is out of reach.
const OUT_OF_REACH: u32 = 0xFF_7A68;

fn in_the_walled_garden(commands: &str) -> Desk {
    let mut desk = Desk::new();
    let tape = project_file("roms-test/willy/jsw48.tap");
    desk.start(&[&tape, "-e", &format!("until ready; practice 1 2 14; {commands}")]);
    desk
}

#[test]
fn reach_is_worked_out_while_the_game_is_paused() {
    let mut desk = in_the_walled_garden("advance; aid reach on");
    desk.keys("End");
    // A warning's sign has that colour too, but far less of it than a ring and a label.
    wait_until("the item that is walled in is marked", || desk.shot().count(OUT_OF_REACH) > 400);
    desk.keep_shot("reach");
    desk.quit();
}

#[test]
fn frame_advance_makes_one_move_of_the_game() {
    let mut desk = in_the_walled_garden("advance");
    let settled = |desk: &Desk| {
        let mut last = None;
        wait_until("the game rests", || {
            let registers = Some(desk.ask("regs"));
            std::mem::replace(&mut last, registers.clone()) == registers
        });
        desk.peek(CLOCK)
    };
    desk.keys("End");
    let before = settled(&desk);
    desk.keys("End End End");
    wait_until("three moves are made", || desk.peek(CLOCK).wrapping_sub(before) >= 3);
    assert_eq!(settled(&desk).wrapping_sub(before), 3);
    desk.quit();
}
