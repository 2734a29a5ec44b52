//! Each game's own controls, model and switches.

use super::*;

impl Bench {
    fn with_host_key(&mut self, name: &str) -> &mut Self {
        self.hold("f11").keys(name).release("f11")
    }

    /// How far the gardener goes to the right.
    fn walk(&mut self, press: impl FnOnce(&mut Self) -> &mut Self) -> i32 {
        let start = self.peek(X);
        i32::from(press(self).run(14).peek(X)) - i32::from(start)
    }

    fn switch(&self, name: &str) -> &'static str {
        let switches = self.player.emulator.machine().switches();
        switches.iter().find(|it| it.name == name).unwrap().position
    }
}

#[test]
fn arrows_that_do_nothing_are_offered_the_keys_that_steer() {
    let mut bench = Bench::playing();
    bench.command("set joystick none");
    assert_eq!(bench.walk(|it| it.keys("right")), 0);
    bench.run(50).shows("Steer with the arrows:   ← O   → P").click("Insert");
    assert!(bench.walk(|it| it.keys("right")) > 0);
    assert!(bench.walk(|it| it.buttons(&[Button::Left])) < 0);
}

#[test]
fn nothing_is_offered_to_a_game_that_reads_the_joystick() {
    let mut bench = Bench::playing();
    assert!(!bench.keys("right").run(70).texts().concat().contains("Steer"));
    bench.with_host_key("c").run(50).shows("it reads the joystick and").shows(" O P ");
}

#[test]
fn keys_set_by_pressing_them_are_kept_with_their_game_alone() {
    let mut bench = Bench::playing();
    bench.with_host_key("c").click("Press the game's five keys in turn…").shows("key for left");
    // The wrong way round, so that the joystick cannot be what works.
    bench.keys("p o f1 f1").shows("key for fire").keys("space").click("Add one…");
    bench.keys("tab").shows("What should Tab press?").keys("p").click("Add one…");
    bench.buttons(&[Button::LeftShoulder]).click("O").keys("esc");
    let mut bench = bench.reopen();
    bench.keys("enter");
    assert!(bench.walk(|it| it.keys("left")) > 0);
    assert!(bench.walk(|it| it.keys("tab")) > 0);
    assert!(bench.walk(|it| it.buttons(&[Button::LeftShoulder])) < 0);

    bench.with_host_key("c").keys("end").click("Go back to the usual controls").keys("esc");
    assert!(bench.walk(|it| it.keys("right")) > 0);
    bench.with_host_key("c").click("Left").keys("p esc");
    let mut other = Bench::open_in(bench.folder, None);
    other.with_host_key("c").shows("Joystick left");
}

#[test]
fn a_games_switches_and_model_are_its_own_until_they_are_shared() {
    let mut bench = Bench::playing();
    bench.keys("esc").click("Machine").click("Joystick").shows("Sinclair, 6 to 0");
    bench.click("Model…").click("ZX Spectrum 48K");
    let mut bench = bench.reopen();
    assert_eq!(bench.player.emulator.machine().profile().model, "48k");
    assert_eq!(bench.switch("joystick"), "sinclair1");
    let other = concat!(env!("CARGO_MANIFEST_DIR"), "/roms-test/spectrum/ay.tap");
    bench.player.carry_out(crate::ui::Intent::Open(other.into()));
    assert_eq!(bench.switch("joystick"), "kempston");

    let mut bench = bench.reopen();
    bench.player.open_menu_at(Section::Machine.into());
    bench.keys("end enter").player.carry_out(crate::ui::Intent::Open(other.into()));
    assert_eq!(bench.switch("joystick"), "sinclair1");
}

#[test]
fn preferences_with_a_mistake_are_named_and_left_alone() {
    let mut bench = Bench::playing();
    bench.with_host_key("c").click("Left").keys("p");
    let games = fs::read_dir(bench.folder.path().join("games")).unwrap();
    let file = games.last().unwrap().unwrap().path().join("preferences.toml");
    fs::write(&file, "\nmodle = 1").unwrap();
    bench.click("Right").keys("o").shows("line 2:").keys("esc");
    assert_eq!(fs::read_to_string(file).unwrap(), "\nmodle = 1");
    assert!(bench.walk(|it| it.keys("left")) > 0);
}

#[test]
fn every_position_of_every_switch_has_a_caption() {
    for switch in crate::systems::ALL.iter().flat_map(|system| system.switches()) {
        assert_eq!(switch.caption.positions.len(), switch.positions.len(), "{}", switch.name);
    }
}

#[test]
fn escape_puts_the_keyboards_picture_away() {
    let mut bench = Bench::in_basic();
    bench.with_host_key("k").shows("INKEY$").keys("esc");
    assert!(bench.player.keyboard.is_none() && bench.player.menu.is_none());
}

#[test]
fn alt_and_enter_change_to_full_screen_and_that_is_kept() {
    let mut bench = Bench::playing();
    bench.hold("alt").keys("enter").release("alt");
    assert!(bench.player.wants_full_screen());
    assert!(bench.reopen().player.wants_full_screen());
}

#[test]
fn a_heart_shows_while_a_cheat_is_on() {
    let mut bench = Bench::playing();
    assert!(!bench.texts().contains(&"♥"));
    assert!(bench.keys("f5 f4").texts().contains(&"♥"));
    assert!(!bench.keys("f9").texts().contains(&"♥"));
}
