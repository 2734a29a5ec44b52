//! The map and the editor, on our stand-in for the Jet Set Willy engine.

use super::*;
use crate::games::willy::world::{
    Cell, CellKind, Guardian, Patrol, Room, Route, Side, Spot, World,
};

const STAND_IN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/roms-test/willy/jsw48.tap");
const WALL: Cell = Cell::Tile(2);

fn spot(column: u8, row: u8) -> Spot {
    Spot { row, column }
}

impl Bench {
    fn in_stand_in() -> Self {
        let mut bench = Self::open_in(tempfile::tempdir().unwrap(), Some(STAND_IN));
        bench.command("until ready").command("key enter").command("frames 20").run(1);
        bench
    }

    /// In a new room, which has only a floor.
    fn editing() -> Self {
        let mut bench = Self::in_stand_in();
        bench.keys("\\ n");
        bench
    }

    fn world(&mut self) -> World {
        self.player.emulator.world().unwrap()
    }

    fn edited_number(&self) -> u8 {
        self.player.workshop.open.as_ref().expect("the workshop is open").room_number()
    }

    fn edited(&mut self) -> Room {
        let number = self.edited_number();
        self.world().rooms[&number].clone()
    }

    fn count(&mut self, cell: Cell) -> usize {
        self.edited().cells.as_flattened().iter().filter(|&&it| it == cell).count()
    }

    fn patrol(&mut self) -> Patrol {
        match self.edited().guardians[..] {
            [Guardian::Patrol(patrol)] => patrol,
            ref others => panic!("{others:?}"),
        }
    }

    /// Willy's room, and the cell at his top left.
    fn willy(&mut self) -> (u8, Spot) {
        let (room, (x, y)) = self.player.emulator.progress().willy.expect("a game is being played");
        (room, spot(x as u8 / 8, y as u8 / 8))
    }

    fn point_at_cell(&mut self, (column, row): (u8, u8)) -> &mut Self {
        let point = self.player.workshop.open.as_mut().unwrap().point_of(spot(column, row));
        self.send(&[Event::MouseMoved(Point { x: point.x + 1, ..point }), Event::MouseMoved(point)])
    }

    fn stroke(&mut self, button: MouseButton, cells: &[(u8, u8)]) -> &mut Self {
        self.point_at_cell(cells[0]).send(&[Event::MouseDown(button)]);
        cells[1..].iter().for_each(|&cell| _ = self.point_at_cell(cell));
        self.send(&[Event::MouseUp(button)]).run(1)
    }

    fn drag(&mut self, cells: &[(u8, u8)]) -> &mut Self {
        self.stroke(MouseButton::Left, cells)
    }

    fn with(&mut self, modifier: &str, keys: &str) -> &mut Self {
        self.hold(modifier).keys(keys).release(modifier)
    }
}

#[test]
fn a_stroke_is_one_step_to_undo_and_to_redo() {
    let mut bench = Bench::editing();
    bench.keys("3").drag(&[(2, 2), (9, 2), (9, 5)]);
    assert_eq!(bench.count(WALL), 8 + 3);
    bench.keys("b").drag(&[(20, 9), (25, 1), (22, 6)]);
    assert_eq!(bench.count(WALL), 11 + 3 * 4);
    assert_eq!(bench.with("ctrl", "z").count(WALL), 11);
    assert_eq!(bench.with("ctrl", "z").count(WALL), 0);
    assert_eq!(bench.with("ctrl", "y y").count(WALL), 23);
    bench.keys("f").stroke(MouseButton::Right, &[(21, 7)]);
    assert_eq!(bench.count(WALL), 11);
}

#[test]
fn the_keys_alone_and_the_gamepad_alone_draw_a_line() {
    let mut bench = Bench::editing();
    bench.keys("l 3 up up space right right right");
    assert_eq!(bench.count(WALL), 0);
    assert_eq!(bench.keys("space").count(WALL), 4);
    assert_eq!(bench.keys("up space left left esc").count(WALL), 4);
    bench.buttons(&[Button::South, Button::Up, Button::South]);
    assert_eq!(bench.count(WALL), 6);
    // Into the panel, and along to the second kind of cell.
    bench.keys("tab right space").shows("jumps up through it");
}

#[test]
fn a_conveyor_and_a_ramp_are_single_runs() {
    let mut bench = Bench::editing();
    let key = |bench: &mut Bench, kind| (bench.edited().tile_of(kind).unwrap() + 1).to_string();
    let (conveyor, ramp) = (key(&mut bench, CellKind::Conveyor), key(&mut bench, CellKind::Ramp));
    bench.keys(&conveyor).drag(&[(3, 3), (5, 3)]).drag(&[(10, 8), (19, 9)]);
    bench.keys(&ramp).drag(&[(24, 10), (28, 13)]);
    bench.stroke(MouseButton::Right, &[(12, 8)]);
    let room = bench.edited();
    let spots: Vec<Spot> = room.conveyor.unwrap().spots().collect();
    assert_eq!(spots, (13..=19).map(|column| spot(column, 8)).collect::<Vec<_>>());
    let spots: Vec<Spot> = room.ramp.unwrap().spots().collect();
    assert_eq!(spots, (0..5).map(|step| spot(28 - step, 14 - step)).collect::<Vec<_>>());
}

#[test]
fn items_are_added_moved_and_removed() {
    let mut bench = Bench::editing();
    bench.keys("i").drag(&[(4, 4)]).drag(&[(8, 4)]).drag(&[(4, 4), (6, 9)]).drag(&[(8, 4)]);
    assert_eq!(bench.edited().items.iter().map(|it| it.spot).collect::<Vec<_>>(), [spot(6, 9)]);
}

#[test]
fn a_guardian_is_drawn_and_dragged_by_its_handles() {
    let mut bench = Bench::editing();
    let patrol = bench.keys("g").drag(&[(10, 3), (10, 9)]).patrol();
    assert_eq!((patrol.route, patrol.x, patrol.min, patrol.max), (Route::Vertical, 72, 16, 64));
    let patrol = bench.drag(&[(10, 10), (10, 12)]).patrol();
    assert_eq!((patrol.min, patrol.max), (16, 80));
    let patrol = bench.drag(&[(10, 7), (20, 8)]).patrol();
    assert_eq!((patrol.x, patrol.min, patrol.max, patrol.speed), (152, 24, 88, 2));
    // The handle for its speed is beside it, and a little ahead.
    assert_eq!(bench.drag(&[(18, 6), (18, 7)]).patrol().speed, 4);
    assert!(!bench.texts().join(" ").contains("scenery"));
    bench.keys("l 3").drag(&[(15, 8), (25, 8)]).shows("Guardian 1 runs into the scenery");
    assert_eq!(bench.keys("g delete").edited().guardians, []);
}

#[test]
fn guardians_that_meet_are_pointed_out() {
    let mut bench = Bench::editing();
    bench.keys("g").drag(&[(5, 5), (12, 5)]).drag(&[(18, 5), (11, 5)]);
    bench.shows("Guardian 2 runs into guardian 1");
}

#[test]
fn what_the_engine_cannot_hold_is_refused_with_the_reason() {
    let mut bench = Bench::editing();
    bench.keys("g h u h u h u h u h").shows("A room holds only 8 guardians");
    assert_eq!(bench.edited().guardians.len(), 8);
    bench.keys("t").send(&[Event::Typed('é')]).run(1).shows("The Spectrum has no letter é");
    bench.keys("a \\ b enter");
    assert_eq!(bench.edited().name.text(), "a\\b");
}

#[test]
fn a_sprite_is_redrawn_and_said_to_be_shared() {
    let mut bench = Bench::in_stand_in();
    let before = bench.world().sprites;
    bench.keys("\\ g 1 s").shows("shared with The Walled Garden").click("Invert");
    let (page, after) = (bench.patrol().animation.page, bench.world().sprites);
    let first = usize::from(bench.patrol().animation.first);
    assert_eq!(after[&page][first], before[&page][first].map(|row| !row));
}

#[test]
fn one_key_plays_from_the_pointer_and_comes_back() {
    let mut bench = Bench::editing();
    let (number, frame) = (bench.edited_number(), bench.frame());
    assert_eq!(bench.run(5).frame(), frame);
    bench.point_at_cell((20, 14)).keys("\\").run(20);
    assert_eq!(bench.willy(), (number, spot(20, 13)));
    assert_eq!(bench.keys("\\").edited_number(), number);
    let frame = bench.frame();
    assert!(bench.keys("esc").run(5).frame() > frame && bench.player.menu.is_none());
}

#[test]
fn a_room_is_copied_cleared_restored_and_given_a_neighbour() {
    let mut bench = Bench::in_stand_in();
    let shed = bench.keys("\\ r").edited();
    bench.with("ctrl", "c").click("Clear");
    assert_eq!((bench.count(WALL), bench.edited().items.len()), (0, 0));
    assert_eq!(bench.click("Restore").edited(), shed);
    // The last of these buttons is that of the way down.
    let cellar = bench.click("New").edited_number();
    let world = bench.world();
    assert_eq!(world.exit(&world.rooms[&0], Side::Down), Some(cellar));
    assert_eq!(world.exit(&world.rooms[&cellar], Side::Up), Some(0));
    let copy = bench.with("ctrl", "v").edited();
    assert_eq!((copy.cells, copy.exits), (shed.cells, world.rooms[&cellar].exits));
}

#[test]
fn a_rooms_text_is_saved_and_read_back() {
    let mut bench = Bench::in_stand_in();
    bench.keys("\\ r").click("Save as text");
    let file = fs::read_dir(bench.folder.path().join("captures")).unwrap().next().unwrap();
    let file = file.unwrap().path();
    fs::write(&file, fs::read_to_string(&file).unwrap().replace("Potting", "Bicycle")).unwrap();
    bench.click("Read it back").shows("The Bicycle Shed");
}

#[test]
fn the_map_puts_willy_in_a_room_or_edits_it() {
    let mut bench = Bench::in_stand_in();
    bench.with("f11", "w").shows("5 rooms").keys("right").shows("1  The Walled Garden");
    assert_eq!(bench.keys("enter").run(20).willy().0, 1);
    assert_eq!(bench.with("f11", "w").keys("down e").edited_number(), 3);
    // The way up from there is to lead to the first room.
    bench.keys("r").click("Choose").keys("up left enter");
    let well = bench.edited();
    assert_eq!(bench.world().exit(&well, Side::Down), Some(0));
}

#[test]
fn a_click_on_the_map_puts_willy_on_that_spot_and_a_drag_does_not() {
    let mut bench = Bench::in_stand_in();
    let (left, at) = (MouseButton::Left, |x, y| Event::MouseMoved(Point { x, y }));
    // Willy's room is in the middle, at three quarters of its size, and is dragged 20 pixels left.
    bench.with("f11", "w").send(&[at(0, 0), at(260, 180), Event::MouseDown(left), at(240, 180)]);
    bench.send(&[Event::MouseUp(left)]).run(1).shows("5 rooms");
    bench.send(&[at(220 - 96 + 7 * 6 + 3, 183 - 48 + 14 * 6 + 3), Event::MouseDown(left)]);
    assert_eq!(bench.send(&[Event::MouseUp(left)]).run(10).willy(), (0, spot(7, 13)));
}

#[test]
fn the_editor_comes_to_rest() {
    let mut bench = Bench::in_stand_in();
    bench.keys("\\").run(100);
    assert!(!bench.player.is_idle());
    assert!(bench.run(700).player.is_idle());
}

#[test]
fn another_program_keeps_the_editors_key() {
    let mut bench = Bench::in_basic();
    bench.keys("\\");
    assert!(bench.player.workshop.open.is_none() && !bench.texts().join(" ").contains("Willy"));
    bench.with("f11", "e").shows("Jet Set Willy");
}

#[test]
fn no_run_of_events_upsets_the_workshop() {
    let keys = "up down left right space space x q tab esc p l b f i g s w r m n e d h u j k 1 2 5 6 \
                delete page-up t enter";
    let keys: Vec<&str> = keys.split(' ').collect();
    let (mut bench, mut random) = (Bench::editing(), fastrand::Rng::with_seed(19));
    for _ in 0..600 {
        if bench.player.workshop.open.is_none() {
            bench.with("f11", "e");
        }
        let button = [MouseButton::Left, MouseButton::Right][random.usize(..5) / 4];
        let point = Point { x: random.i32(-20..500), y: random.i32(-20..380) };
        match random.u8(..12) {
            0..4 => bench.keys(keys[random.usize(..keys.len())]),
            4..8 => bench.send(&[Event::MouseMoved(point)]),
            8 => bench.send(&[Event::MouseDown(button), Event::MouseUp(button)]),
            9 => bench.send(&[[Event::MouseDown, Event::MouseUp][random.usize(..2)](button)]),
            10 => bench.send(&[Event::Scroll(random.i32(-3..=3))]),
            _ => bench.with("ctrl", ["z", "y", "c", "v"][random.usize(..4)]),
        };
    }
    assert!(bench.player.emulator.can_undo_edit());
}
