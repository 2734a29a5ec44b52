mod controls;
mod library;
mod workshop;

use std::{fs, path::Path};

use tempfile::TempDir;

use super::*;
use crate::{
    open::Options,
    ui::{
        Event, MouseButton, Screen,
        menu::Section,
        settings::{Button, HostKey},
    },
};

/// In the demo.
const MAIN_LOOP: &str = "until pc 32771";
const X: u32 = 32776;

/// A player with no window, and a folder of their own.
struct Bench {
    player: Player,
    screen: Screen,
    folder: TempDir,
}

impl Bench {
    fn open_in(folder: TempDir, file: Option<&str>) -> Self {
        let options = Options { data_folder: Some(folder.path().into()), ..Options::default() };
        let emulator = Emulator::open(file.map(|it| Path::new(it).into()), options).unwrap();
        let place = |name| folder.path().join(name);
        let (settings, recent) = (Some(place("settings.toml")), Some(place("recent.json")));
        let player = Player::new(
            emulator,
            Places { settings, recent, captures: place("captures"), home: None },
        );
        let mut bench = Self { player, screen: Screen::default(), folder };
        bench.run(1);
        bench
    }

    fn playing() -> Self {
        let mut bench = Self::open_in(tempfile::tempdir().unwrap(), Some("demo"));
        bench.command("until text \"ENTER to play\"").command("frames 20").keys("enter").run(10);
        bench.command(MAIN_LOOP).run(60);
        bench
    }

    fn in_basic() -> Self {
        let mut bench = Self::open_in(tempfile::tempdir().unwrap(), None);
        bench.run(150);
        bench
    }

    fn command(&mut self, line: &str) -> &mut Self {
        self.player.emulator.execute(&line.parse().unwrap()).unwrap();
        self
    }

    fn run(&mut self, ticks: usize) -> &mut Self {
        (0..ticks).for_each(|_| _ = self.player.tick(|| false));
        self.player.show(&mut self.screen, Size { width: 480, height: 360 });
        self
    }

    fn send(&mut self, events: &[Event]) -> &mut Self {
        events.iter().for_each(|event| self.player.handle(event.clone()));
        self
    }

    fn hold(&mut self, name: &str) -> &mut Self {
        self.send(&[Event::KeyDown(key(name), name.parse().ok())])
    }

    fn release(&mut self, name: &str) -> &mut Self {
        self.send(&[Event::KeyUp(key(name))])
    }

    /// Taps them all within one tick.
    fn keys(&mut self, names: &str) -> &mut Self {
        names.split(' ').for_each(|name| _ = self.hold(name).release(name));
        self.run(1)
    }

    fn buttons(&mut self, buttons: &[Button]) -> &mut Self {
        buttons.iter().for_each(|&it| _ = self.send(&[Event::ButtonDown(it), Event::ButtonUp(it)]));
        self.run(1)
    }

    #[track_caller]
    fn click(&mut self, label: &str) -> &mut Self {
        let found = self.screen.scene().texts().filter(|(text, _)| *text == label).last();
        let (_, point) = found.unwrap_or_else(|| panic!("{label:?} is not in {:?}", self.texts()));
        let left = MouseButton::Left;
        let nearby = Event::MouseMoved(Point { x: point.x + 1, ..point });
        self.send(&[
            nearby,
            Event::MouseMoved(point),
            Event::MouseDown(left),
            Event::MouseUp(left),
        ]);
        self.run(1)
    }

    fn texts(&self) -> Vec<&str> {
        self.screen.scene().texts().map(|(text, _)| text).collect()
    }

    #[track_caller]
    fn shows(&mut self, words: &str) -> &mut Self {
        assert!(self.texts().join(" ").contains(words), "{words:?} is not in {:?}", self.texts());
        self
    }

    fn peek(&self, address: u32) -> u8 {
        self.player.emulator.machine().peek(address.into()).unwrap()
    }

    fn frame(&self) -> u64 {
        self.player.emulator.machine().now().frame
    }

    fn top_line(&self) -> String {
        self.player.emulator.machine().text().unwrap()[0].trim().to_owned()
    }

    fn reopen(self) -> Self {
        self.player.close().unwrap();
        Self::open_in(self.folder, Some("demo"))
    }
}

fn key(name: &str) -> HostKey {
    name.to_owned().try_into().unwrap()
}

#[test]
fn a_line_typed_in_an_instant_reaches_basic_whole() {
    let mut bench = Bench::in_basic();
    let shifted = |bench: &mut Bench, name, character| {
        bench.hold("shift").send(&[Event::KeyDown(key(name), Some(character))]);
        bench.release(name).release("shift");
    };
    bench.keys("p");
    shifted(&mut bench, "'", '"');
    shifted(&mut bench, "h", 'H');
    bench.keys("e l l o , space x backspace [ 1 0 0 ]");
    shifted(&mut bench, "1", '!');
    shifted(&mut bench, "'", '"');
    bench.keys("enter").run(250);
    assert_eq!(bench.top_line(), "Hello, [100]!");
}

#[test]
fn the_arrows_are_cursor_keys_in_basic_and_a_joystick_in_a_game() {
    let mut bench = Bench::in_basic();
    bench.keys("p 1 3 left 2 enter").run(80);
    assert_eq!(bench.top_line(), "123");
    let mut bench = Bench::playing();
    let start = bench.peek(X);
    bench.keys("right").run(10);
    assert!(bench.peek(X) > start);
}

#[test]
fn a_key_does_not_stick_when_the_focus_goes() {
    let mut bench = Bench::playing();
    let x = bench.hold("p").run(8).send(&[Event::FocusLost]).run(3).peek(X);
    assert_eq!(bench.run(10).peek(X), x);
}

#[test]
fn a_key_held_when_a_game_was_saved_is_not_held_when_it_is_loaded() {
    let mut bench = Bench::playing();
    bench.hold("p").run(8).keys("f5").shows("Saved").release("p").run(10);
    let x = bench.keys("f9").run(3).peek(X);
    assert_eq!(bench.run(10).peek(X), x);
}

#[test]
fn time_stops_steps_hurries_slows_and_goes_back() {
    let mut bench = Bench::playing();
    let start = bench.frame();
    assert_eq!(bench.keys("f2").run(5).shows("Paused").frame(), start);
    assert!(bench.player.sound().is_none());
    assert_eq!(bench.keys("end").run(5).frame(), start + 1);
    assert_eq!(bench.keys("`").run(5).frame(), start);
    bench.keys("f2").hold("tab");
    let period = bench.player.tick(|| true);
    assert_eq!(bench.release("tab").frame(), start + 6);
    assert_eq!(bench.hold("page-up").run(20).release("page-up").frame(), start - 14);
    bench.keys("home").shows("1/2 speed");
    assert!((bench.player.tick(|| true).div_duration_f64(period) - 2.0).abs() < 1e-6);
    assert!(bench.player.sound().is_some());
    assert!(bench.keys("f8").player.sound().is_none());
}

#[test]
fn loading_is_silent_and_shows_its_part() {
    let mut bench = Bench::open_in(tempfile::tempdir().unwrap(), Some("demo"));
    assert!(bench.player.sound().is_none());
    bench.command("set fast-load off").command("frames 300").run(1).shows("Part 1 of");
}

#[test]
fn a_played_game_is_offered_next_time_and_outlives_a_mere_look() {
    let mut bench = Bench::playing();
    let x = bench.hold("p").run(12).release("p").run(5).peek(X);
    let mut bench = bench.reopen();
    bench.shows("Welcome back").click("Start afresh").run(5);
    let mut bench = bench.reopen();
    assert_eq!(bench.keys("enter").peek(X), x);
}

#[test]
fn the_mouse_saves_loads_and_undoes() {
    let mut bench = Bench::playing();
    let start = bench.peek(X);
    bench.keys("esc").click("Saves").click("3").shows("Saved in slot 3").keys("esc esc");
    let moved = bench.hold("p").run(12).release("p").run(5).peek(X);
    assert_eq!(bench.keys("esc").click("Saves").click("3").peek(X), start);
    assert_eq!(bench.keys("esc").click("Undo the last load").peek(X), moved);
}

#[test]
fn a_gamepad_plays_and_works_the_menu() {
    use Button::{Down, Left, Right, South, Start, Up};
    let mut bench = Bench::playing();
    let start = bench.peek(X);
    assert!(bench.buttons(&[Right]).run(8).peek(X) > start);
    bench.buttons(&[Start, Up, Up, South, Left, Left]).shows("60%").buttons(&[Down, South, Start]);
    bench.shows("Muted");
    let settings = fs::read_to_string(bench.folder.path().join("settings.toml")).unwrap();
    assert!(settings.lines().any(|line| line == "volume = 60"));
}

#[test]
fn the_keyboards_picture_shows_keywords_and_types_them() {
    let mut bench = Bench::in_basic();
    bench.hold("f11").keys("k").release("f11").shows("INKEY$");
    bench.click("PRINT").click("SYMBOL SHIFT").click("J").click("7").click("ENTER").run(80);
    assert_eq!(bench.top_line(), "-7");
}

#[test]
fn the_browser_finds_a_file_and_a_bad_one_leaves_the_game_alone() {
    let folder = tempfile::tempdir().unwrap();
    let demo = concat!(env!("CARGO_MANIFEST_DIR"), "/tapes/demo.tap");
    let [first, second, bad] =
        ["first.tap", "SECOND.TAP", "bad.tap"].map(|it| folder.path().join(it));
    [&first, &second].into_iter().for_each(|file| _ = fs::copy(demo, file).unwrap());
    fs::write(bad, "nonsense").unwrap();
    let mut bench = Bench::open_in(folder, first.to_str());
    bench.player.setup.settings.change(crate::ui::settings::Change::OfferResume(false)).unwrap();
    bench.keys("esc down right down enter").click("bad.tap").shows("bad.tap:");
    assert_eq!(bench.player.emulator.path(), Some(&*first));
    bench.keys("c o n enter");
    assert!(bench.player.emulator.path().unwrap().ends_with("SECOND.TAP"));
    bench.keys("esc down").shows("Second").shows("First");
}

#[test]
fn a_cheat_asks_for_its_value() {
    let mut bench = Bench::playing();
    let pok = bench.folder.path().join("ask.pok");
    fs::write(&pok, "NSome lives\nZ 8 32774 256 0\nY\n").unwrap();
    bench.player.carry_out(crate::ui::Intent::Open(pok));
    bench.keys("esc").click("Cheats").click("Some lives").keys("4 2 enter").shows("Find a cheat");
    assert_eq!(bench.peek(32774), 42);
}

#[test]
fn a_mistake_in_the_settings_is_shown_with_its_line() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("settings.toml"), "\nvolume = 800\n").unwrap();
    Bench::open_in(folder, None).shows("line 2:");
}

#[test]
fn no_run_of_events_upsets_the_menu_at_any_size() {
    let mut random = fastrand::Rng::with_seed(11);
    let mut bench = Bench::playing();
    let names =
        ["up", "down", "down", "left", "right", "enter", "esc", "tab", "end", "page-up", "s"];
    for _ in 0..400 {
        let name = names[random.usize(..names.len())];
        // These pages lead to files outside the test's folder.
        let section = bench.player.menu.as_ref().and_then(Menu::section);
        if name == "enter" && matches!(section, Some(Section::Open | Section::Media)) {
            continue;
        }
        bench.hold(name).release(name).player.tick(|| false);
        let size = Size { width: random.usize(1..300), height: random.usize(1..200) };
        bench.player.show(&mut bench.screen, size);
        assert_eq!(bench.screen.pixels().len(), size.width * size.height);
    }
}

#[test]
fn a_system_that_the_menu_has_never_heard_of_is_shown_and_saved_in_each_of_its_modes() {
    use crate::systems::tests::toy;
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.toy");
    fs::write(&file, [toy::SIGNATURE, &[0x15; 999]].concat()).unwrap();
    fs::write(folder.path().join("settings.toml"), "scaling = \"whole\"").unwrap();
    let mut bench = Bench::open_in(folder, file.to_str());
    for (width, height, cycles) in toy::MODES {
        let period = bench.player.tick(|| false);
        assert_eq!(period.as_micros(), u128::from(cycles) * 10);
        let frame = bench.run(1).player.emulator.machine().frame().clone();
        assert_eq!(frame.size(), (width, height));
        let scale = 480 / width;
        let shown =
            bench.screen.pixels().iter().filter(|&&pixel| pixel == frame.pixels()[0]).count();
        assert!((1..=width * height * scale * scale).contains(&shown));

        bench.keys("f5 esc");
        for section in Section::ALL {
            bench.player.open_menu_at(section.into());
            assert!(!bench.run(1).texts().is_empty());
        }
        bench.player.open_menu_at(Section::Media.into());
        bench.run(1).shows("Put in another disk").player.open_menu_at(Section::Machine.into());
        bench.run(1).shows("Toy").player.menu = None;
        bench.run(10).command("slot load quick");
        assert!(*bench.player.emulator.machine().frame() == frame);
        bench.run(8);
    }
}

/// As the window opens the built-in Mines, with these settings, once it has booted.
fn mines_with(folder: &Path, settings: &str) -> Player {
    fs::write(folder.join("settings.toml"), settings).unwrap();
    let cache = crate::open::BootCacheOptions { folder: folder.into(), build: String::new() };
    let options = Options { is_interactive: true, boot_cache: Some(cache), ..Options::default() };
    let emulator = Emulator::open(Some(Path::new("mines").into()), options).unwrap();
    let places = Places { settings: Some(folder.join("settings.toml")), ..Places::default() };
    let mut player = Player::new(emulator, places);
    while !player.emulator.has_started() {
        player.tick(|| false);
    }
    player
}

#[test]
fn a_launched_program_gets_the_settings_switches_and_a_boot_is_nothing_to_undo() {
    let folder = tempfile::tempdir().unwrap();
    for _uncached_then_cached in 0..2 {
        let mut player =
            mines_with(folder.path(), "[switches]\nchip-ram = \"1m\"\nsound = \"abc\"");
        assert_eq!(player.emulator.machine().ram()[0].bytes.len(), 1 << 20);
        let refusal = player.emulator.execute(&crate::command::Command::Undo).unwrap_err();
        assert_eq!(refusal.to_string(), "there is nothing to undo");
    }
}

#[test]
fn a_wrong_guess_at_the_model_is_put_right_with_one_key_and_for_good() {
    let folder = tempfile::tempdir().unwrap();
    let tape = folder.path().join("game.tap");
    // A program that is one remark.
    let header = b"\x13\0\0\0aaaaaaaaaa\x06\0\0\0\x06\0\0";
    fs::write(&tape, [&header[..], b"\x08\0\xFF\0\x01\x02\0\xEA\r\x1B"].concat()).unwrap();
    let mut bench = Bench::open_in(folder, tape.to_str());
    assert!(!bench.command("until text \"0 OK\"").run(1).texts().concat().contains("128K"));
    // Turns the sound chip up, and loops.
    bench.command("poke 24000 1 253 255 62 8 237 121 6 191 237 121 24 254");
    bench.player.emulator.apply(Action::SetRegister("PC", 24000)).unwrap();
    assert!(bench.run(2).texts().concat().contains("more sound on a 128K"));
    assert_eq!(bench.keys("insert").player.emulator.machine().profile().model, "128k");
    assert!(!bench.run(300).texts().concat().contains("Start again"));

    let again = Bench::open_in(bench.folder, tape.to_str());
    assert_eq!(again.player.emulator.machine().profile().model, "128k");
}

#[test]
fn the_clipboard_is_asked_for_and_pasted() {
    let mut bench = Bench::in_basic();
    bench.hold("f11").keys("v").release("f11");
    assert!(bench.player.take_paste_request());
    bench.player.paste(Some("PRINT 6*7\n".into()));
    assert_eq!(bench.run(40).player.emulator.machine().text().unwrap()[0], "42");
}
