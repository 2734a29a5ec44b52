//! `until ready` on tapes.

use crate::common::{Sandbox, tap_block, tap_with_code};

#[test]
fn the_demo_has_loaded_at_either_speed() {
    for arguments in [&["demo"][..], &["demo", "--no-fast-load"]] {
        let commands = r#"until ready; until text "ENTER to play" max 25; until ready max 0"#;
        Sandbox::new().run(arguments, commands);
    }
}

#[test]
fn a_pause_between_blocks_is_waited_out_and_a_later_level_is_not() {
    let code = [
        &[0x01, 0x40, 0x01][..],                     // LD BC,320
        &[0xFB, 0x76, 0x0B, 0x78, 0xB1, 0x20, 0xF9], // so many frames pass, and the deck stops
        &[0xDD, 0x21, 0x00, 0x90, 0x11, 1, 0],       // LD IX,$9000 : LD DE,1
        &[0x3E, 0xFF, 0x37, 0xCD, 0x56, 0x05],       // LD A,255 : SCF : CALL LD-BYTES
        &[0x18, 0xFE],                               // JR $
    ];
    let (last_part, level) = (tap_block(0xFF, &[42]), tap_block(0xFF, &[7]));
    let sandbox = Sandbox::new();
    sandbox.write("game.tap", [tap_with_code(&code.concat()), last_part, level].concat());
    assert_eq!(sandbox.run(&["game.tap"], "until ready; peek $9000"), "42\n");
    sandbox.try_run(&["game.tap"], "until ready max 400").fails(3, "gave up after 400 frames");
    assert_eq!(sandbox.run(&["game.tap", "--no-autoload"], "until ready; print frame"), "0 $0\n");
}
