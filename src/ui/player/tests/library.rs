//! Starting on the library, working it, and being asked for a ROM.

use super::*;
use crate::library::tests::plain_tape;

const DEMO: &[u8] = include_bytes!("../../../../tapes/demo.tap");

impl Bench {
    /// As the program does, in a folder that is also the home and holds `games`.
    fn start_in(folder: TempDir, file: Option<&Path>) -> Self {
        let place = |name| folder.path().join(name);
        let options = Options { data_folder: Some(place("data")), ..Options::default() };
        let (recent, home) = (Some(place("recent.json")), Some(folder.path().into()));
        let places = Places { recent, home, ..Places::default() };
        let player = Player::start(file.map(Into::into), options, places).unwrap();
        let mut bench = Self { player, screen: Screen::default(), folder };
        bench.listed();
        bench
    }

    fn start_again(self) -> Self {
        self.player.close().unwrap();
        Self::start_in(self.folder, None)
    }

    /// In the library, with forty games that sort by number, and three more.
    fn among_games() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let games = folder.path().join("games");
        fs::create_dir(&games).unwrap();
        for name in ["manic-miner.tap", "zoo-side-1.tap", "zoo-side-2.tap"] {
            fs::write(games.join(name), DEMO).unwrap();
        }
        fs::write(games.join("manic-miner.pok"), "NLives\nZ 8 32774 9 0\nY\n").unwrap();
        (1..=40)
            .for_each(|it| fs::write(games.join(format!("game-{it}.tap")), plain_tape()).unwrap());
        let mut bench = Self::start_in(folder, None);
        bench.send(&[Event::Dropped(vec![games])]).listed().run(30);
        bench
    }

    fn listed(&mut self) -> &mut Self {
        while self.run(1).player.gallery.library.is_scanning() {
            self.player.jobs().work();
        }
        self
    }

    fn type_text(&mut self, text: &str) -> &mut Self {
        self.send(&text.chars().map(Event::Typed).collect::<Vec<_>>()).run(1)
    }

    #[track_caller]
    fn plays(&mut self, name: &str) -> &mut Self {
        let path = self.player.emulator.path();
        assert!(
            path.is_some_and(|it| it.ends_with(name)) && !self.player.gallery.is_open,
            "{path:?}"
        );
        self
    }
}

#[test]
fn the_first_start_plays_the_demo_and_the_next_offers_the_game_last_quit() {
    let mut bench = Bench::among_games();
    bench.type_text("miner manic").keys("enter").plays("manic-miner.tap").command("until ready");
    let mut bench = bench.start_again();
    assert_eq!(bench.player.title(), "Library - Orangery");
    bench.run(60).shows("▶ Carry on Manic Miner");
    assert_eq!(
        (bench.player.emulator.machine().now().frame, bench.player.sound().is_some()),
        (0, false)
    );
    bench.keys("enter").plays("manic-miner.tap").shows("Carry on where you left off");

    Bench::start_in(tempfile::tempdir().unwrap(), None).plays("demo");
}

#[test]
fn a_model_of_another_system_starts_bare_in_place_of_the_demo() {
    for (model, has_tape) in [("128k", true), ("a500", false)] {
        let options = Options { model: Some(model.parse().unwrap()), ..Options::default() };
        let player = Player::start(None, options, Places::default()).unwrap();
        let machine = player.emulator.machine();
        assert_eq!((machine.profile().model, machine.deck().is_some()), (model, has_tape));
    }
}

#[test]
fn with_no_game_nothing_is_saved_and_the_menu_has_no_pages_for_one() {
    let mut bench = Bench::among_games().start_again();
    bench.keys("f5 f3 esc").shows("Open").shows("Settings");
    assert!(!bench.texts().contains(&"Saves") && bench.player.gallery.is_open);
    let bench = bench.start_again();
    assert_eq!(fs::read_dir(bench.folder.path().join("data/slots")).unwrap().count(), 1);
}

#[test]
fn the_game_stands_still_behind_the_library_and_its_own_tile_leads_back() {
    let mut bench = Bench::among_games();
    bench.keys("esc").plays("demo").run(5).keys("f3").listed().shows("Playing now");
    let moment = bench.player.emulator.machine().now();
    bench.run(9).hold("enter");
    assert_eq!(bench.plays("demo").player.emulator.machine().now(), moment);
}

#[test]
fn keys_and_the_gamepad_move_over_the_grid() {
    let mut bench = Bench::among_games();
    // It starts on the folder that was added, in five columns.
    bench.keys("right down enter").plays("game-7.tap").keys("f3").listed();
    bench.keys("end left tab").shows("Side 1").click("Side 2").plays("zoo-side-2.tap");
    bench.keys("f3").listed().buttons(&[Button::RightShoulder; 3]).buttons(&[Button::South]);
    bench.plays("manic-miner.tap");
}

#[test]
fn a_tap_chooses_and_a_drag_only_scrolls() {
    let mut bench = Bench::among_games();
    let (left, at) = (MouseButton::Left, |y| Event::MouseMoved(Point { x: 100, y }));
    assert!(bench.texts().contains(&"Game 2") && !bench.texts().contains(&"Game 22"));
    bench.send(&[at(320), Event::MouseDown(left), at(200), at(50), Event::MouseUp(left)]).run(1);
    assert!(bench.player.gallery.is_open && !bench.texts().contains(&"Game 3"));
    bench.click("Game 23").plays("game-23.tap");
}

#[test]
fn a_folder_is_added_by_its_path_and_removed_again() {
    let mut bench = Bench::among_games();
    bench.click("Folders").click("Remove “games”").keys("esc").listed();
    assert!(!bench.type_text("zoo").texts().contains(&"Zoo"));
    bench.keys("esc").click("Add a folder").type_text("~/games").keys("enter").listed();
    bench.shows("42 games");
}

#[test]
fn the_open_page_finds_a_game_by_words_before_its_cheats_and_takes_a_path() {
    let mut bench = Bench::among_games();
    bench.type_text("~/games/game-1.tap").keys("enter").plays("game-1.tap");
    for typed in ["manic miner", "manic"] {
        bench.keys("esc down").type_text(typed).keys("enter").plays("manic-miner.tap");
        bench.keys("f3").type_text("~/games/zoo 2").keys("enter").plays("zoo-side-2.tap");
        bench.player.menu = None;
    }
}

#[test]
fn the_folder_of_the_game_in_play_is_searched_without_being_added() {
    let mut bench = Bench::among_games();
    bench.click("Folders").click("Remove “games”").keys("esc");
    bench.type_text("~/games/zoo").keys("enter").keys("f3").listed();
    assert!(!bench.texts().contains(&"Game 1"));
    bench.type_text("manic").keys("enter").plays("manic-miner.tap");
}

#[test]
fn a_missing_rom_is_asked_for_and_kept_and_then_the_game_starts() {
    let folder = tempfile::tempdir().unwrap();
    let [disk, rom, other] = ["game.trd", "dos.rom", "notes"].map(|it| folder.path().join(it));
    let mut image = vec![0; 640 << 10];
    image[0x8E1..0x8E8].copy_from_slice(&[0, 1, 0x16, 0, 0xF0, 0x09, 0x10]);
    fs::write(&disk, image).unwrap();
    let mut stand_in = b"\xF3TR-DOS Ver".to_vec();
    stand_in.resize(16 << 10, 0);
    fs::write(&rom, &stand_in).unwrap();
    fs::write(&other, "text").unwrap();

    let mut bench = Bench::start_in(folder, Some(&disk));
    bench.shows("This disk needs TR-DOS").send(&[Event::Dropped(vec![other])]).run(1);
    bench.shows("no ROM or system disk").click("Choose a file…").type_text("~/dos").keys("enter");
    bench.plays("game.trd");
    assert_eq!(fs::read(bench.folder.path().join("data/roms/dos.rom")).unwrap(), stand_in);
}

#[test]
fn every_system_says_what_it_needs_with_no_word_of_the_command_line() {
    for model in crate::systems::models().filter(|it| it.spelling() != "toy") {
        let need = model.system.need(crate::system::Lack::Rom(model.spelling())).unwrap();
        assert!(!need.paragraphs.is_empty() && !need.paragraphs.concat().contains("--"));
    }
}

#[test]
fn no_run_of_events_upsets_the_library_at_any_size() {
    let mut random = fastrand::Rng::with_seed(18);
    let mut bench = Bench::among_games();
    let names = ["up", "down", "left", "right", "home", "end", "page-down", "g", "1", "backspace"];
    for _ in 0..600 {
        let point = Point { x: random.i32(-9..300), y: random.i32(-9..200) };
        let name = names[random.usize(..names.len())];
        match random.u8(..8) {
            0 => bench.send(&[Event::MouseMoved(point), Event::MouseDown(MouseButton::Left)]),
            1 => bench.send(&[Event::MouseMoved(point), Event::Scroll(random.i32(-9..9))]),
            2 => bench.send(&[Event::ButtonDown(Button::LeftShoulder)]),
            _ => bench.hold(name).release(name),
        };
        bench.player.jobs().work();
        bench.player.tick(|| false);
        let size = Size { width: random.usize(1..300), height: random.usize(1..200) };
        bench.player.show(&mut bench.screen, size);
        assert!(bench.player.gallery.is_open && bench.player.menu.is_none());
    }
}
