//! The real games. Addresses are those of SkoolKit's disassemblies, or are found by the code there.

use std::fs;

use super::{Bench, maps::places, with_line, without_lines};
use crate::common::{assert_has, corpus_file};

/// `LD HL,23552; LD DE,22528`: the move is drawn, and its colours are about to be shown.
const SHOW_MOVE: [u8; 6] = [0x21, 0x00, 0x5C, 0x11, 0x00, 0x58];

fn games() -> Vec<String> {
    let files = ["willy", "spectrum/willy"]
        .into_iter()
        .flat_map(|it| fs::read_dir(corpus_file(it)).unwrap());
    let mut games: Vec<_> = files
        .map(|it| it.unwrap().path().display().to_string())
        .filter(|it| !it.ends_with(".pok"))
        .collect();
    games.push(corpus_file("archive/jet-set-willy-2015-bug-fixed-edition.tzx"));
    games.sort();
    assert!(games.len() > 25);
    games
}

/// A game in play, from the tape that it saves, which has no menu to answer.
struct Game {
    bench: Bench,
    is_manic: bool,
    show_move: usize,
}

impl Game {
    fn new(file: &str) -> Self {
        let mut original = Bench::open(file);
        original.run("save @/new.tap");
        let mut bench = Bench::open(original.sandbox.path("new.tap"));
        bench.run("until ready");
        bench.attempt("skip-codes").ok();
        bench.run("frames 100");
        let (is_manic, code) =
            (bench.export(0).contains("engine Manic Miner"), bench.dump("0x8400", 0x1400));
        let show_move = 0x8400 + code.windows(6).position(|it| it == SHOW_MOVE).unwrap();
        bench.run(&format!(
            "hold enter; until pc {show_move} max 3000; release all; save @/playing.state"
        ));
        Self { bench, is_manic, show_move }
    }

    /// Willy is kept out of the picture, by the demonstration's flag or by having him in the toilet.
    fn enter(&mut self, room: u8) {
        let setup = match self.is_manic {
            true => {
                let code = self.bench.dump("0x8400", 0x1400);
                let life_lost = code.windows(2).position(|it| it == [0x35, 0xC3]).unwrap();
                let setup = u16::from_le_bytes([code[life_lost + 2], code[life_lost + 3]]);
                format!("poke 33882 64; poke 33799 {room}; register pc {setup}")
            }
            false => format!(
                "poke 34271 3; poke 34255 0 0 0 0 20 92; poke 33824 {room}; register pc 35090"
            ),
        };
        self.bench.run(&setup);
    }

    /// Says whether nothing has killed Willy, as a guardian that touches the scenery does.
    fn make_moves(&mut self, count: u32) -> bool {
        (0..count).all(|_| {
            let has_moved =
                self.bench.attempt(&format!("step; until pc {} max 50", self.show_move)).is_ok();
            has_moved
                && self.bench.emulator.peek(if self.is_manic { 32875 } else { 34257 }).unwrap()
                    != 255
        })
    }
}

/// What may differ is what a game's code does in one room: Maria, Eugene, the solar beam, a patch, the
/// beat of slow guardians, or an author's trick of overrunning a buffer.
#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn corpus_rooms_are_drawn_as_their_games_draw_them() {
    let (mut compared, mut unlike) = (0, Vec::new());
    for file in games() {
        let mut game = Game::new(&file);
        for room in game.bench.rooms() {
            game.bench.run("load @/playing.state");
            game.enter(room);
            if game.make_moves(3) {
                compared += 1;
                let cells = game.bench.differences_from_game(room, 3).len();
                unlike.extend(
                    (cells > 0).then(|| (file.rsplit('/').next().unwrap().to_owned(), room, cells)),
                );
            }
        }
    }
    println!("{} of {compared} rooms differ: {unlike:?}", unlike.len());
    let original = unlike.iter().filter(|it| it.0 == "jet-set-willy.tap").map(|it| it.1);
    assert_eq!(
        original.collect::<Vec<_>>(),
        [33, 35, 41],
        "the toilet, Maria, and the Attic's stray arrow"
    );
    assert!(compared > 1300 && unlike.len() < compared / 6);
    assert!(unlike.iter().filter(|it| it.2 > 32).count() < compared / 100);
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn corpus_rooms_are_exported_and_imported_without_a_byte_changing() {
    for file in games() {
        let mut bench = Bench::open(&file);
        bench.run("until ready");
        let (before, rooms) = (bench.memory(), bench.rooms());
        for &room in &rooms {
            let text = bench.export(room);
            assert_eq!(bench.import(room, text).err(), None, "{file}");
        }
        assert!(rooms.len() >= 20 && bench.memory() == before, "{file}");
        assert_eq!(bench.run("room edits"), "", "{file}");
    }
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn corpus_rooms_come_back_after_they_have_been_emptied() {
    for file in games() {
        let mut bench = Bench::open(&file);
        bench.run("until ready");
        for room in bench.rooms().into_iter().step_by(15) {
            // A loader that waits at its menu has yet to make its own pokes, which a restored room has.
            bench.run(&format!("room restore {room}"));
            let text = bench.export(room);
            // A known limit, which docs/willy.md states.
            let ropes = text.lines().map(|line| line.starts_with("rope")).collect::<Vec<_>>();
            if ropes.windows(2).any(|pair| pair == [true, true]) {
                continue;
            }
            let emptied =
                without_lines(&text, &["item ", "guardian", "rope", "arrow", "ramp", "conveyor"]);
            assert_eq!(bench.import(room, emptied).err(), None, "{file} {room}");
            bench.run(&format!("room restore {room}"));
            assert_eq!(bench.export(room), text, "{file} {room}");
        }
    }
}

/// Long enough for each to turn at both its bounds.
#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn corpus_engines_move_new_guardians_as_they_were_written() {
    for file in [
        "spectrum/willy/jet-set-willy.tap",
        "spectrum/willy/manic-miner-sp.tzx",
        "willy/j4.zip",
        "willy/party-willy-128.tap",
    ] {
        let mut game = Game::new(&corpus_file(file));
        // Fan games have used every class up.
        for room in game.bench.rooms() {
            let text = without_lines(&game.bench.export(room), &["guardian", "rope", "arrow"]);
            game.bench.import(room, text).unwrap();
        }
        let text = without_lines(
            &game.bench.export(9),
            &["item ", "guardian", "rope", "arrow", "ramp", "conveyor"],
        );
        let text =
            text.replace(&super::cells(&text).join("\n"), &vec![".".repeat(32); 16].join("\n"));
        let mut new = String::from(
            "guardian horizontal x=20 y=40 min=8 max=24 speed=-2 colour=cyan page=157\n\
             guardian vertical x=64 y=30 min=21 max=47 speed=3 colour=green/black/bright page=157 mask=3\n",
        );
        if !game.is_manic {
            new += "rope x=160 swing=30 lean=-24\nguardian vertical x=96 y=8 min=0 max=20 speed=-1 colour=red page=157 quick\n\
                    arrow y=121 heading=left column=31\n";
        }
        let text = with_line(&text, "name", "name \"New\"");
        game.bench.import(9, text + &new).unwrap();
        game.enter(9);
        for moves in 1..60 {
            assert!(game.make_moves(1));
            assert_eq!(game.bench.differences_from_game(9, moves), [], "{file} move {moves}");
        }
    }
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn corpus_jet_set_willy_has_its_sixty_rooms_where_their_exits_put_them() {
    let mut bench = Bench::open(corpus_file("spectrum/willy/jet-set-willy.tap"));
    bench.run("until ready");
    let rooms = bench.rooms();
    assert_eq!(rooms, (0..=60).filter(|&it| it != 47).collect::<Vec<_>>());
    let (places, memory) = (places(&mut bench, &rooms), bench.dump("49152", 16384));
    let exit = |room: u8, side: usize| memory[usize::from(room) * 256 + 233 + side];
    let mut apart = Vec::new();
    for (&from, &(x, y)) in &places {
        for (side, expected) in [(1, (x + 1, y)), (3, (x, y + 1))] {
            let to = exit(from, side);
            if to != from
                && exit(to, side - 1) == from
                && places.get(&to).is_some_and(|it| *it != expected)
            {
                apart.push((from, to));
            }
        }
    }
    assert_eq!(
        apart,
        [(19, 5), (48, 42)],
        "the cellars are shorter than the house, and the roof longer"
    );
    assert_eq!(places[&6], (places[&5].0, places[&5].1 + 1), "Hades is under the Security Guard");
}

#[test]
#[ignore = "needs ORANGERY_CORPUS and SkoolKit"]
fn corpus_saved_tapes_load_in_skoolkit() {
    for (file, machine, room) in [
        ("spectrum/willy/jet-set-willy.tzx", "48", 33),
        ("spectrum/willy/manic-miner-sp.tzx", "48", 0),
        ("willy/party-willy-128.tap", "128", 95),
    ] {
        let mut bench = Bench::open(corpus_file(file));
        let text = with_line(&bench.export(room), "name", &format!("name \"{:^32}\"", "Edited"));
        bench.import(room, &text).unwrap();
        bench.run("save @/new.tap");
        let arguments =
            ["-c", &format!("machine={machine}"), "--start", "33792", "new.tap", "new.z80"];
        let printed = bench.sandbox.tool("tap2sna.py", &arguments);
        assert_has(&String::from_utf8_lossy(&printed), "PC at start address");
        assert_eq!(Bench::open(bench.sandbox.path("new.z80")).export(room), text);
    }
}
