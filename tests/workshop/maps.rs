//! Where the map puts each room.

use std::collections::BTreeMap;

use super::{Bench, cells, with_line, without_lines};

const PITCH: (usize, usize) = (288, 168);
const MARGIN: usize = 32;

/// Finds each room's own picture in the map, and gives its column and row.
pub fn places(bench: &mut Bench, rooms: &[u8]) -> BTreeMap<u8, (i32, i32)> {
    bench.run("map @/map.png");
    let (width, map) = bench.sandbox.picture("map.png");
    let place = |&number: &u8| {
        bench.run(&format!("room draw {number} @/room.png"));
        let room = bench.sandbox.picture("room.png").1;
        let mut all = (0..map.len() / width / PITCH.1)
            .flat_map(|y| (0..width / PITCH.0).map(move |x| (x, y)));
        let found = all.find(|(x, y)| {
            let corner = (y * PITCH.1 + MARGIN) * width + x * PITCH.0 + MARGIN;
            room.chunks(256)
                .enumerate()
                .all(|(line, row)| map[corner + line * width..][..256] == *row)
        });
        let (x, y) = found.unwrap_or_else(|| panic!("room {number} is not on the map"));
        (number, (x as i32, y as i32))
    };
    rooms.iter().map(place).collect()
}

/// Open rooms from number 10 on, with these exits left, right, up and down. 0 stands for none.
fn laid_out(exits: &[[u8; 4]]) -> impl Fn(u8, u8) -> (i32, i32) {
    let mut bench = Bench::playing("jsw48");
    let plain = without_lines(&bench.export(0), &["item ", "guardian", "ramp", "conveyor"]);
    let numbers: Vec<u8> = (10..).take(exits.len()).collect();
    for is_linked in [false, true] {
        for (&number, exits) in numbers.iter().zip(exits) {
            let mut rows = vec![".".repeat(32); 16];
            rows[3] = format!("{:.<32}", "=".repeat(number.into()));
            let [left, right, up, down] =
                exits.map(|it| if it == 0 || !is_linked { number } else { it });
            let text = plain.replace(&cells(&plain).join("\n"), &rows.join("\n"));
            let exits = format!("exits left={left} right={right} up={up} down={down}");
            bench.import(number, with_line(&text, "exits", &exits)).unwrap();
        }
    }
    let places = places(&mut bench, &[&numbers[..], &[0, 1, 2, 3, 4]].concat());
    move |from, to| (places[&to].0 - places[&from].0, places[&to].1 - places[&from].1)
}

#[test]
fn rooms_are_where_their_exits_put_them() {
    let offset = laid_out(&[
        [0, 11, 0, 12],
        [10, 0, 0, 13],
        [0, 13, 10, 0],
        [12, 0, 11, 14],
        [0; 4],
        [0; 4],
    ]);
    assert_eq!([offset(10, 11), offset(10, 12), offset(10, 13)], [(1, 0), (0, 1), (1, 1)]);
    assert_eq!(offset(13, 14), (0, 1), "a one-way drop");
    assert_eq!(
        [offset(0, 1), offset(1, 2), offset(1, 3)],
        [(1, 0), (1, 0), (0, 1)],
        "another island"
    );
}

#[test]
fn a_ring_is_cut_and_rooms_that_claim_one_place_are_both_shown() {
    let offset = laid_out(&[[12, 11, 0, 0], [10, 12, 0, 0], [11, 10, 0, 0]]);
    assert!(
        [offset(10, 11), offset(11, 12), offset(12, 10)].iter().filter(|&&it| it == (1, 0)).count()
            == 2
    );
    // Right then down leads to 13, and down then right to 14.
    let offset =
        laid_out(&[[0, 11, 0, 12], [10, 0, 0, 13], [0, 14, 10, 0], [0, 0, 11, 0], [12, 0, 0, 0]]);
    assert_ne!(offset(13, 14), (0, 0));
}

#[test]
fn a_wing_goes_where_most_of_its_exits_put_it() {
    // A cellar of two rooms is under 10 and 11, though its passage comes out beside 16, which is under 13.
    let offset = laid_out(&[
        [0, 11, 0, 14],
        [10, 12, 0, 15],
        [11, 13, 0, 0],
        [12, 17, 0, 16],
        [0, 15, 10, 0],
        [14, 16, 11, 0],
        [15, 18, 13, 0],
        [13, 0, 0, 18],
        [16, 0, 17, 0],
    ]);
    assert_eq!([offset(10, 14), offset(11, 15), offset(13, 16), offset(17, 18)], [(0, 1); 4]);
}

#[test]
fn caverns_are_in_order() {
    let numbers: Vec<u8> = (0..20).collect();
    let places = places(&mut Bench::in_caverns(), &numbers);
    assert!(
        places
            .into_iter()
            .all(|(number, place)| place == (i32::from(number % 4), i32::from(number / 4)))
    );
}

#[test]
fn another_program_has_no_map() {
    let mut bench = Bench::open("basic");
    assert!(bench.attempt("map @/map.png").unwrap_err().contains("not built on Manic Miner"));
    assert!(
        Bench::playing("jsw48").attempt("map @/map.gif").unwrap_err().contains("must end in .png")
    );
}
