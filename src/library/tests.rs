use std::{collections::BTreeMap, fs, io::Write, path::Path, rc::Rc};

use tempfile::TempDir;

use super::{pictures::SPARE_PICTURES, *};
use crate::{
    emulator::Emulator,
    video::{Frame, Rgb},
};

const DEMO: &[u8] = include_bytes!("../../tapes/demo.tap");
const RED: Rgb = 0xD7_0000;

fn block(flag: u8, data: &[u8]) -> Vec<u8> {
    let sum = data.iter().fold(flag, |sum, byte| sum ^ byte);
    [&(data.len() as u16 + 2).to_le_bytes()[..], &[flag], data, &[sum]].concat()
}

fn saved(kind: u8, parameter: u16, data: &[u8]) -> Vec<u8> {
    let words = [data.len() as u16, parameter, data.len() as u16].map(u16::to_le_bytes);
    [block(0, &[&[kind][..], b"test      ", words.as_flattened()].concat()), block(0xFF, data)]
        .concat()
}

/// Eight bands of colour from black to white, three times. The top of each cell is half black.
fn stripes() -> Vec<u8> {
    let bitmap = (0..6144).map(|at| if at & 0x700 == 0 { 0x0F } else { at as u8 });
    bitmap.chain((0..768).map(|cell| (cell >> 2) as u8 & 0x38)).collect()
}

/// With its screen in a block of its own, and nothing that would load it.
pub fn plain_tape() -> Vec<u8> {
    saved(3, 16384, &stripes())
}

/// Its code copies the screen into place, so only running it shows that.
fn packed_tape() -> Vec<u8> {
    // 10 LOAD "" CODE : RANDOMIZE USR VAL "32768"
    let basic = b"\0\x0A\x10\0\xEF\"\"\xAF:\xF9\xC0\xB0\"32768\"\r";
    // LD HL,800Dh : LD DE,4000h : LD BC,6912 : LDIR : JR $
    let code = b"\x21\x0D\x80\x11\x00\x40\x01\x00\x1B\xED\xB0\x18\xFE";
    [saved(0, 10, basic), saved(3, 32768, &[code, &stripes()[..]].concat())].concat()
}

fn zipped(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in members {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

struct Home {
    folder: PathBuf,
    options: Options,
    _guard: TempDir,
}

impl Home {
    fn with(files: &[(&str, &[u8])]) -> Self {
        let guard = tempfile::tempdir().unwrap();
        let folder = guard.path().canonicalize().unwrap();
        let options = Options { data_folder: Some(folder.join("data")), ..Options::default() };
        let home = Self { folder, options, _guard: guard };
        files.iter().for_each(|(name, bytes)| home.write(name, bytes));
        Library::new(&home.options).add_folder(&home.path("")).unwrap();
        home
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.join("games").join(name)
    }

    fn write(&self, name: &str, bytes: &[u8]) {
        self.options.store.keep(&self.path(name), bytes).unwrap();
    }

    /// With the games listed, and none of them read.
    fn listed(&self, recent: &[PathBuf]) -> Library {
        let mut library = Library::new(&self.options);
        library.refresh(recent, None);
        while library.is_scanning() {
            library.jobs().work();
            library.update();
        }
        library
    }

    fn read(&self) -> Library {
        let mut library = self.listed(&[]);
        finish(&mut library);
        library
    }
}

fn finish(library: &mut Library) {
    while library.jobs().work() {}
    library.update();
}

fn titles(library: &Library, places: &[usize]) -> Vec<String> {
    places.iter().map(|&place| library.games()[place].title.clone()).collect()
}

fn shelved(library: &Library) -> Vec<String> {
    titles(library, &library.shelf(Shelf::Folders))
}

fn game<'a>(library: &'a Library, typed: &str) -> &'a Game {
    &library.games()[library.search(typed)[0]]
}

fn picture(library: &mut Library, typed: &str) -> Option<Rc<Frame>> {
    for _ in 0..2 {
        library.set_visible(&library.search(typed)[..1]);
        finish(library);
    }
    library.picture(game(library, typed)).cloned()
}

#[track_caller]
fn assert_shows_stripes(picture: &Frame) {
    assert_eq!(picture.size(), (256, 192));
    // The third row of cells.
    assert_eq!(picture.pixels()[16 * 256..][..8], [RED, RED, RED, RED, 0, 0, 0, 0]);
}

#[test]
fn sides_disks_versions_and_cheats_go_under_their_game() {
    let (tape, cheats) = (&plain_tape()[..], &b"NLives\nZ 8 32774 9 0\nY\n"[..]);
    let archive = zipped(&[("b.tap", tape), ("a.tap", tape), ("a.pok", cheats)]);
    let home = Home::with(&[
        ("gauntlet-side-2.tap", tape),
        ("gauntlet-side-1.tap", tape),
        ("gauntlet-side-1.pok", cheats),
        ("gauntlet-2.tap", tape),
        ("old/Eye, The (1987)(Prism)[a].tap", tape),
        ("old/Eye, The (1987)(Prism).tap.zip", &zipped(&[("x.tap", tape)])),
        ("old/Eye, The (1983)(Other).tap", tape),
        ("two_sides.zip", &archive),
        ("only-cheats.zip", &zipped(&[("a.pok", cheats)])),
        ("notes.txt", b"text"),
        ("README", b"text"),
        (".hidden/secret.tap", tape),
    ]);
    let library = home.read();
    assert_eq!(shelved(&library), ["The Eye", "The Eye", "Gauntlet", "Gauntlet 2", "Two Sides"]);
    for (typed, file, parts, has_cheats) in [
        ("gauntlet", "gauntlet-side-1.tap", 2, true),
        ("gauntlet ii", "gauntlet-2.tap", 1, false),
        ("eye prism", "old/Eye, The (1987)(Prism).tap.zip", 2, false),
        ("sides two", "two_sides.zip", 2, true),
    ] {
        let game = game(&library, typed);
        assert_eq!(
            (game.path(), game.parts(), game.has_cheats()),
            (&*home.path(file), parts, has_cheats)
        );
    }
}

#[test]
fn numbered_disks_are_one_game_and_a_namesake_for_another_system_is_not() {
    let home = Home::with(&[
        ("eon1.adf", b""),
        ("eon2.adf", b""),
        ("eon.tzx", b""),
        ("mm1.tap", b""),
        ("mm2.tap", b""),
    ]);
    assert_eq!(shelved(&home.listed(&[])), ["Eon", "Eon", "MM1", "MM2"]);
}

#[test]
fn a_screen_is_taken_straight_from_the_tape_or_else_by_running_it() {
    let mut random = fastrand::Rng::with_seed(18);
    let noise: Vec<u8> = (0..6912).map(|_| random.u8(..)).collect();
    let encrypted = [packed_tape(), block(0xFF, &noise)].concat();
    let home = Home::with(&[
        ("plain.tap", &plain_tape()),
        ("packed.tap", &packed_tape()),
        ("encrypted.tap", &encrypted),
    ]);
    let mut library = home.read();
    for name in ["plain", "packed", "encrypted"] {
        assert_shows_stripes(&picture(&mut library, name).unwrap());
    }
}

#[test]
fn a_machines_own_menu_is_never_taken_for_a_games_picture() {
    // 10 RANDOMIZE USR VAL "0"
    let home = Home::with(&[("crash-128k.tap", &saved(0, 10, b"\0\x0A\x07\0\xF9\xC0\xB0\"0\"\r"))]);
    // The menu has a rainbow in its corner.
    let shown = picture(&mut home.read(), "crash");
    assert!(shown.is_none_or(|it| !it.pixels().contains(&0xFF_FF00)));
}

#[test]
fn a_tapes_own_title_and_publisher_are_shown_and_searched() {
    let about = b"\x03\x00\x08Jet Fred\x01\x04Acme\x03\x041984";
    let tzx = [
        b"ZXTape!\x1A\x01\x14\x32",
        &[about.len() as u8, 0][..],
        about,
        b"\x10\0\0",
        &block(0xFF, &stripes()),
    ]
    .concat();
    let library = Home::with(&[("JFRED.TZX", &tzx)]).read();
    let game = game(&library, "acme 1984");
    assert_eq!(
        (&*game.title, game.publisher(), game.year()),
        ("Jet Fred", Some("Acme"), Some("1984"))
    );
}

#[test]
fn the_last_save_takes_the_loading_screens_place() {
    let home = Home::with(&[("packed.tap", &packed_tape())]);
    assert!(home.read().last_save(game(&home.read(), "packed")).is_none());
    let mut emulator =
        Emulator::open(Some(home.path("packed.tap").as_path().into()), home.options.clone())
            .unwrap();
    for command in ["until ready", "frames 20", "poke 22528 16", "frames 2", "slot save 3"] {
        emulator.execute(&command.parse().unwrap()).unwrap();
    }
    let mut library = home.read();
    assert_eq!(picture(&mut library, "packed").unwrap().pixels()[0], RED);
    assert!(!library.last_save(game(&library, "packed")).unwrap().can_carry_on);
}

#[test]
fn a_file_is_read_again_only_once_it_has_changed() {
    let home = Home::with(&[("a.tap", &plain_tape()), ("b.tap", &plain_tape())]);
    assert_eq!(home.listed(&[]).unread(), 2);
    home.read();
    assert_eq!(home.listed(&[]).unread(), 0);
    home.write("b.tap", DEMO);
    assert_eq!(home.listed(&[]).unread(), 1);
    assert_shows_stripes(&picture(&mut home.listed(&[]), "a.tap").unwrap());
}

#[test]
fn pictures_are_made_where_no_cache_can_be_written() {
    let home = Home::with(&[("plain.tap", &plain_tape())]);
    fs::write(home.folder.join("data/cache"), "in the way").unwrap();
    assert_shows_stripes(&picture(&mut home.read(), "plain").unwrap());
}

#[test]
fn a_damaged_file_costs_only_its_own_tile() {
    let archive = zipped(&[("x.tap", &plain_tape())]);
    let home =
        Home::with(&[("good.tap", &plain_tape()), ("empty.tzx", b""), ("cut.zip", &archive[..20])]);
    for (number, bytes) in crate::media::corruptions(&archive, 20).enumerate() {
        home.write(&format!("wreck {number}.zip"), &bytes);
    }
    let mut library = home.read();
    assert_eq!(game(&library, "empty").verdict(), &Verdict::Unreadable("the file is empty".into()));
    assert!(matches!(game(&library, "cut").verdict(), Verdict::Unreadable(_)));
    assert_eq!(library.unread(), 0);
    assert_shows_stripes(&picture(&mut library, "good").unwrap());
}

#[test]
fn making_pictures_writes_nothing_but_the_cache() {
    fn contents(folder: &Path, files: &mut BTreeMap<PathBuf, Vec<u8>>) {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            match fs::read(&path) {
                Ok(bytes) => _ = files.insert(path, bytes),
                Err(_) if path.ends_with("data/cache") => {}
                Err(_) => contents(&path, files),
            }
        }
    }
    let home = Home::with(&[("packed.tap", &packed_tape())]);
    let (mut before, mut after) = (BTreeMap::new(), BTreeMap::new());
    contents(&home.folder, &mut before);
    assert!(picture(&mut home.read(), "packed").is_some());
    contents(&home.folder, &mut after);
    assert_eq!(before, after);
}

#[test]
fn a_built_in_program_that_needs_no_rom_has_a_picture() {
    let mut library = Home::with(&[("notes.txt", b"")]).read();
    assert_eq!(library.shelf(Shelf::BuiltIn).len(), crate::open::built_in_programs().count());
    for name in ["demo", "basic", "sokoban"] {
        assert!(picture(&mut library, name).is_some(), "{name}");
    }
}

#[test]
fn a_file_in_the_current_folder_does_not_hide_a_built_in_program() {
    let store = Arc::new(crate::store::Memory::default());
    let options = Options { store, ..Options::default() };
    options.store.keep("demo".as_ref(), b"Not a tape").unwrap();
    let mut library = Library::new(&options);
    library.refresh(&[], None);
    finish(&mut library);
    let demo = game(&library, "demo").path();
    assert!(Emulator::open(Some(demo.into()), options.clone()).unwrap().machine().deck().is_some());
    assert!(Emulator::open(Some(Path::new("demo").into()), options).is_err());
}

#[test]
fn a_folder_that_holds_a_bare_program_is_one_game() {
    let mines = include_bytes!("../../tapes/mines/Mines");
    let home = Home::with(&[
        ("all/Sweeper/Mines", mines),
        ("all/Sweeper/data/More", mines),
        ("all/Notes/README", b"text"),
    ]);
    let library = home.listed(&[]);
    let mut paths: Vec<_> =
        library.games().iter().filter(|it| it.shelf == Shelf::Folders).map(Game::path).collect();
    paths.sort();
    assert_eq!(paths, [home.path("all/Notes"), home.path("all/Sweeper")]);
    assert_eq!(shelved(&library), [""; 0], "neither is known to be a game yet");
}

#[cfg(unix)]
#[test]
fn links_in_a_circle_and_pipes_do_no_harm() {
    let home = Home::with(&[("in/plain.tap", &plain_tape())]);
    std::os::unix::fs::symlink(home.path(""), home.path("in/again")).unwrap();
    assert!(
        std::process::Command::new("mkfifo").arg(home.path("pipe.tap")).status().unwrap().success()
    );
    assert_eq!(shelved(&home.read()), ["Plain"]);
}

#[test]
fn the_last_played_come_first_with_the_side_that_was_played_wherever_they_lie() {
    let home = Home::with(&[
        ("x-side-a.tap", DEMO),
        ("x-side-b.tap", DEMO),
        ("x-ray.tap", DEMO),
        ("../far.tap", DEMO),
    ]);
    let far = home.folder.join("far.tap");
    let library =
        home.listed(&[far, home.path("x-side-b.tap"), "demo".into(), home.path("x-side-a.tap")]);
    assert_eq!(titles(&library, library.recent()), ["Far", "X", "The demo"]);
    assert_eq!(game(&library, "x").path(), home.path("x-side-b.tap"));
    assert_eq!(shelved(&library), ["X", "X-Ray"]);
}

#[test]
fn folders_are_kept_for_all_instances_and_a_damaged_list_is_set_aside() {
    let home = Home::with(&[("a/a.tap", DEMO), ("b/b.tap", DEMO)]);
    let (mut one, mut other) = (home.listed(&[]), home.listed(&[]));
    one.add_folder(&home.path("b/../a")).unwrap();
    other.remove_folder(&home.folder.join("games")).unwrap();
    assert_eq!(shelved(&home.listed(&[])), ["A"]);
    assert!(one.add_folder(&home.path("a/a.tap")).is_err());

    fs::write(home.folder.join("data/library.json"), "{ damaged").unwrap();
    let mut library = home.listed(&[]);
    assert_eq!(library.take_warnings().len(), 1);
    library.add_folder(&home.path("b")).unwrap();
    assert_eq!(fs::read(home.folder.join("data/library-unreadable-1.json")).unwrap(), b"{ damaged");
}

#[test]
fn only_so_many_pictures_stay_in_memory() {
    let home = Home::with(&[("notes.txt", b"")]);
    (0..SPARE_PICTURES + 20).for_each(|number| home.write(&format!("game {number}.tap"), b""));
    let mut library = home.read();
    for place in library.shelf(Shelf::Folders) {
        library.set_visible(&[place]);
    }
    assert_eq!(library.pictures.len(), SPARE_PICTURES + 1);
}

#[test]
fn a_file_that_failed_is_tried_once_more_in_each_run() {
    let home = Home::with(&[("empty.tzx", b"")]);
    home.read();
    let mut library = home.listed(&[]);
    assert_eq!(library.unread(), 1);
    finish(&mut library);
    library.refresh(&[], None);
    finish(&mut library);
    assert_eq!(library.unread(), 0);
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn corpus_tapes_are_each_under_one_game_and_protected_ones_show_their_screens() {
    let archive = Path::new(&std::env::var_os("ORANGERY_CORPUS").unwrap()).join("archive");
    let home = Home::with(&[("notes.txt", b"")]);
    Library::new(&home.options).add_folder(&archive).unwrap();
    let library = home.listed(&[]);
    let games = library.shelf(Shelf::Folders).into_iter().map(|place| &library.games()[place]);
    assert_eq!(games.map(Game::parts).sum::<usize>(), 497);
    for (typed, title, parts) in [
        ("gauntlet", "Gauntlet", 2),
        ("gold bronze", "Gold Silver Bronze", 6),
        ("tai pan", "Tai Pan", 2),
        ("robocop 2", "Robocop 2", 1),
    ] {
        assert_eq!((&*game(&library, typed).title, game(&library, typed).parts()), (title, parts));
    }
    for name in ["combat-school.tzx", "head-over-heels.tzx", "action-force-ii.tzx"] {
        home.write(name, &fs::read(archive.join(name)).unwrap());
        Library::new(&home.options).remove_folder(&archive.canonicalize().unwrap()).unwrap();
        let shown = picture(&mut home.read(), name).unwrap();
        assert!(thumbnail::score(&shown) > thumbnail::GOOD, "{name}");
    }
}

#[test]
fn parts_are_one_game_only_from_the_first_on() {
    let names = ["future-part-2.tap", "future-part-3.tap", "quest-part-1.tap", "quest-part-2.tap"];
    let home = Home::with(&names.map(|name| (name, DEMO)));
    assert_eq!(shelved(&home.listed(&[])), ["Future Part 2", "Future Part 3", "Quest"]);
}
