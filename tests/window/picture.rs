//! Full screen, and the picture's size and look.

use crate::desk::{Desk, wait_until};

#[test]
fn a_managed_window_takes_keys_and_a_new_size() {
    let mut desk = Desk::managed((1280, 1024));
    desk.start(&["demo"]);
    desk.wait_for_title("Orangery");
    desk.resize((700, 500));
    desk.act("key F5", "Saved in the quick slot");
    wait_until("it shows", || desk.shot().count(0x06_110D) > 0);
    desk.quit();
}
