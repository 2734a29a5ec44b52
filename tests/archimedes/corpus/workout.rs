//! `!Workout`, our stand-in for Jet Set Willy and DarkHorse, on machines of 1 MB. It uses what their
//! manuals say that they rely on.

use std::ops::Range;

use super::run;
use crate::common::{Sandbox, project_file, rises};

const FOLDER: &str = "tests/archimedes/!Workout";

/// The desktop's colours.
const WHITE: u32 = 0xFF_FFFF;
const YELLOW: u32 = 0xEE_EE00;
const GREEN: u32 = 0x00_CC00;
const RED: u32 = 0xDD_0000;
const BLUE: u32 = 0x00_BBFF;
const BACKDROP: u32 = 0x77_7777;
const POINTER: u32 = 0x00_FFFF;

/// Places on the screen, with a standard monitor.
const EDITOR_CORNER: [usize; 2] = [320, 132];
const IN_DIRECTORY: [usize; 2] = [200, 400];
const FIRST_FILE: &str = "mouse 66 386";

const MENU: [(&str, &[&str]); 6] = [
    ("Mode", &["13", "27", "100", "101"]),
    ("Speed", &["25 fps", "17 fps"]),
    ("Saver", &["None", "Blank", "Drip", "Wrap", "Cycle", "Time"]),
    ("Paint", &[]),
    ("Help", &[]),
    ("Manual", &[]),
];

#[derive(PartialEq)]
struct Picture {
    width: usize,
    pixels: Vec<u32>,
}

impl Picture {
    fn size(&self) -> [usize; 2] {
        [self.width, self.pixels.len() / self.width]
    }

    fn at(&self, [x, y]: [usize; 2]) -> u32 {
        self.pixels[y * self.width + x]
    }

    fn rows(&self, rows: Range<usize>) -> &[u32] {
        &self.pixels[rows.start * self.width..rows.end * self.width]
    }

    fn count(&self, colour: u32) -> usize {
        self.pixels.iter().filter(|&&pixel| pixel == colour).count()
    }

    fn cell(&self, column: usize, row: usize) -> u32 {
        self.at(cell_centre(column, row))
    }

    /// The top left of the game's one square whose bright parts are those of `colour`.
    fn square(&self, colour: u32) -> Option<[usize; 2]> {
        let is_like = |pixel: &&u32| **pixel & 0x80_8080 == colour & 0x80_8080;
        let first = self.pixels.iter().position(|pixel| is_like(&pixel))?;
        assert_eq!(self.pixels.iter().filter(is_like).count(), 32 * 32, "a square is torn");
        Some([first % self.width, first / self.width])
    }
}

fn cell_centre(column: usize, row: usize) -> [usize; 2] {
    [EDITOR_CORNER[0] + 32 * column + 16, EDITOR_CORNER[1] + 32 * row + 16]
}

fn point([x, y]: [usize; 2]) -> String {
    format!("mouse {x} {y}")
}

fn drag_to(place: [usize; 2]) -> String {
    format!("hold mouse-left; frames 30; {}; frames 20; release all; frames 200", point(place))
}

/// The running application. Each step goes on from the state that the last one left.
struct Workout {
    sandbox: Sandbox,
    icon: [usize; 2],
}

impl Workout {
    fn new(monitor: &str) -> Self {
        Self { sandbox: Sandbox::new(), icon: [532, if monitor == "vga" { 450 } else { 482 }] }
    }

    fn start(model: &str, monitor: &str) -> Self {
        let workout = Self::new(monitor);
        let switches = ["--set", &format!("monitor={monitor}"), "--set", "click-icon=off"];
        workout.launch(model, &switches, "save now.state");
        workout
    }

    fn launch(&self, model: &str, more: &[&str], commands: &str) {
        let folder = project_file(FOLDER);
        let more = [&[&folder, "--set", "ram=1m"], more].concat();
        run(&self.sandbox, model, &more, &format!("until ready; frames 300; {commands}"));
    }

    fn picture(&self, name: &str) -> Picture {
        let (width, pixels) = self.sandbox.picture(name);
        Picture { width, pixels }
    }

    fn step(&self, commands: &str) -> Picture {
        self.sandbox
            .run(&["now.state"], &format!("{commands}; screenshot now.png; save now.state"));
        self.picture("now.png")
    }

    /// A picture of each of so many frames.
    fn film(&self, frames: usize) -> Vec<Picture> {
        let shots = (0..frames).map(|frame| format!("frames 1; screenshot {frame}.png"));
        self.step(&shots.collect::<Vec<_>>().join("; "));
        (0..frames).map(|frame| self.picture(&format!("{frame}.png"))).collect()
    }

    fn click_icon(&self, how: &str) -> Picture {
        self.step(&format!("{}; {how}; release all; frames 150", point(self.icon)))
    }

    /// With no `subitem`, it is the item itself that is chosen.
    fn choose(&self, item: &str, subitem: &str) {
        let index = MENU.iter().position(|(name, _)| *name == item).unwrap();
        let y = self.icon[1] - 160 + 22 * index;
        let mut path = vec![[540, y]];
        if let Some(subindex) = MENU[index].1.iter().position(|name| *name == subitem) {
            path.extend([[597, y], [620, y], [620, y + 22 * subindex]]);
        }
        let moves: String = path.into_iter().map(|it| point(it) + "; frames 15; ").collect();
        let icon = point(self.icon);
        self.step(&format!("{icon}; click middle; frames 10; {moves}click; frames 10; {icon}"));
    }

    /// With its top left cell painted red.
    fn open_editor(&self) -> Picture {
        self.click_icon("click right");
        self.step(&format!("{}; click; frames 40; {}", point(cell_centre(0, 0)), point(self.icon)))
    }

    /// In hertz, for the left and the right. A silent side has 0.
    fn pitch(&self, key: &str) -> [f64; 2] {
        self.step(&format!("key {key}; record note.wav; frames 90; record stop; frames 250"));
        let second = &self.sandbox.sound("note.wav")[..48_000];
        [0, 1].map(|side| rises(second, side) as f64)
    }
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn one_command_plays_the_game_from_a_folder_an_archive_or_a_disc() {
    let (workout, folder) = (Workout::new("standard"), project_file(FOLDER));
    for name in ["game.arc", "game.adf"] {
        workout.sandbox.orangery(&["convert", &folder, name]).success();
    }
    for name in [&folder, "game.arc", "game.adf"] {
        run(&workout.sandbox, "a3000", &[name], "until ready; frames 300; screenshot now.png");
        assert_eq!(workout.picture("now.png").square(RED), Some([200, 380]), "{name}");
    }
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn the_icon_tells_select_adjust_and_shift_adjust_apart() {
    let workout = Workout::start("a3000", "standard");
    let shown = |picture: Picture| {
        [picture.at(IN_DIRECTORY), picture.cell(7, 3)].map(|colour| colour != BACKDROP)
    };
    assert_eq!(shown(workout.click_icon("hold shift; click right")), [true, false]);
    let desktop = workout.click_icon("click right");
    assert!(workout.click_icon("click").square(RED).is_some());
    // The change of mode puts the pointer back in the middle, from where it first came to the icon.
    workout.step("key escape; frames 150");
    assert!(workout.step(&format!("{}; frames 20", point(workout.icon))) == desktop);
    assert_eq!(shown(desktop), [true, true]);
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn the_editor_has_clicks_with_keys_double_clicks_drags_and_its_own_pointer() {
    let workout = Workout::start("a3000", "standard");
    workout.open_editor();
    let clicks = ["hold control; click", "hold shift; click", "click; click", "click", "click"];
    for (column, how) in (1..).zip(clicks) {
        workout.step(&format!("{}; {how}; release all; frames 60", point(cell_centre(column, 0))));
    }
    workout.step(&format!("{}; click right; frames 60", point(cell_centre(4, 0))));
    let picture = workout.step(&format!("{}; {}", point(cell_centre(0, 2)), drag_to([470, 250])));
    let top_row = [0, 1, 2, 3, 4, 5].map(|column| picture.cell(column, 0));
    assert_eq!(top_row, [RED, GREEN, BLUE, YELLOW, WHITE, RED]);
    assert_eq!([picture.cell(0, 2), picture.cell(4, 3), picture.cell(5, 3)], [RED, RED, WHITE]);
    assert_eq!(picture.count(POINTER), 12 * 12);
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn a_squashed_room_is_dragged_to_the_filer_and_opened_in_a_new_process() {
    let workout = Workout::new("standard");
    let kept = ["--set", "click-icon=off", "--data-dir", "data"];
    let (icon, cell) = (point(workout.icon), point(cell_centre(2, 1)));
    let directory = format!("{icon}; hold shift; click right; release all; frames 150");
    let paint = format!("click right; frames 50; {cell}; click; frames 40");
    let save =
        format!("mouse 420 286; click; type \"Hall\"; mouse 345 286; {}", drag_to(IN_DIRECTORY));
    workout.launch("a3000", &kept, &format!("{directory}; {paint}; {save}"));
    let open = format!("{FIRST_FILE}; click; click; frames 150; screenshot open.png");
    workout.launch("a3000", &kept, &format!("{directory}; {open}; disk save all.hostfs hd0"));
    let picture = workout.picture("open.png");
    assert_eq!([picture.cell(1, 1), picture.cell(2, 1)], [WHITE, RED]);

    let sandbox = &workout.sandbox;
    sandbox.orangery(&["convert", "all.hostfs", "all/"]).success();
    sandbox.orangery(&["convert", "all/!Workout/Rooms/Hall,1c0", "room/"]).success();
    // Four rows of eight pixels, of four bits each. Red is colour 11.
    assert!(
        sandbox.read("room/Hall,ff9").ends_with(&[0, 0, 0, 0, 0, 11, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0])
    );
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn a_sprite_goes_to_paint_and_comes_back_changed() {
    let workout = Workout::start("a3000", "standard");
    workout.open_editor();
    workout.choose("Paint", "");
    let open = "frames 300; mouse 150 162; click; click; frames 100";
    let draw_and_close = "mouse 114 166; click; frames 20; mouse 130 100; click; frames 30";
    let save_box =
        "mouse 150 162; click middle; frames 20; mouse 255 220; frames 30; mouse 300 222";
    let drag = format!("mouse 332 238; {}", drag_to(workout.icon));
    let picture = workout.step(&[open, draw_and_close, save_box, &drag].join("; "));
    assert_eq!([picture.cell(0, 0), picture.cell(6, 3), picture.cell(7, 3)], [RED, WHITE, BLUE]);
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn interactive_help_follows_the_pointer_and_the_manual_opens() {
    let workout = Workout::start("a3000", "standard");
    workout.choose("Help", "");
    let black_in =
        |picture: Picture, rows| picture.rows(rows).iter().filter(|&&it| it == 0).count();
    // Ours has two lines, and the Pinboard's has three.
    let [second_line, third_line] = [386..402, 406..422];
    let borders = black_in(workout.step("frames 200"), third_line.clone());
    assert!(black_in(workout.step("frames 1"), second_line) > borders + 300);
    assert!(black_in(workout.step("mouse 100 300; frames 100"), third_line) > borders + 100);
    workout.choose("Manual", "");
    assert_eq!(workout.step("frames 300").at([300, 128]), WHITE);
}

/// For each frame, whether the game has moved on a step. It must then have changed banks too.
fn steps(workout: &Workout, frames: usize) -> Vec<bool> {
    let look = |it: &Picture| (it.square(YELLOW).unwrap()[0], it.square(GREEN).is_some());
    let seen: Vec<_> = workout.film(frames + 1).iter().map(look).collect();
    let step = |&[(x, bank), (next_x, next_bank)]: &[(usize, bool); 2]| {
        assert_eq!(next_x, if bank == next_bank { x } else { (x + 4) % 480 });
        bank != next_bank
    };
    seen.array_windows().map(step).collect()
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn two_banks_are_steady_at_25_and_17_frames_a_second_on_a_standard_monitor() {
    let workout = Workout::start("a3000", "standard");
    for (mode, size, speed, frames_a_step) in [
        ("13", [640, 512], "25 fps", 2),
        ("100", [512, 384], "25 fps", 2),
        ("13", [640, 512], "17 fps", 3),
    ] {
        workout.choose("Mode", mode);
        workout.choose("Speed", speed);
        assert_eq!(workout.click_icon("click").size(), size);
        let steps = steps(&workout, 30);
        let has_one_step = |frames: &[bool]| frames.iter().filter(|&&it| it).count() == 1;
        assert!(steps.windows(frames_a_step).all(has_one_step), "mode {mode}: {steps:?}");
        workout.step("key escape; frames 100");
    }
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn two_banks_are_steady_at_25_frames_a_second_on_vga() {
    let workout = Workout::start("a3010", "vga");
    for (mode, size, hertz) in
        [("27", [640, 480], 60), ("101", [640, 480], 60), ("13", [640, 512], 70)]
    {
        workout.choose("Mode", mode);
        workout.click_icon("click");
        assert_eq!(workout.step("frames 100").size(), size);
        let steps = steps(&workout, hertz);
        assert!(steps.iter().filter(|&&it| it).count().abs_diff(25) <= 1, "mode {mode}: {steps:?}");
        assert!(steps.windows(4).all(|frames| frames.contains(&true)), "mode {mode}: {steps:?}");
        workout.step("key escape; frames 150");
    }
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn keys_and_the_joystick_move_the_player() {
    let workout = Workout::start("a3010", "standard");
    let [x, y] = workout.click_icon("click").square(RED).unwrap();
    for [left, right, jump] in [["z", "x", "enter"], ["joy-left", "joy-right", "joy-fire"]] {
        let after = |commands: String| workout.step(&commands).square(RED).unwrap();
        // Ten steps, of four pixels each.
        let walk = |key| after(format!("hold {key}; frames 20; release {key}; frames 10"));
        assert_eq!(walk(left), [x - 40, y]);
        after(format!("hold {jump}; frames 10"));
        assert_eq!(walk(right), [x, y - 100]);
        assert_eq!(after("release all; frames 10".into()), [x, y]);
    }
}

/// The note is 434.8 Hz in Arculator. VIDC's sound runs from its pixel clock, which on an A3010
/// is 25.175 MHz for VGA and otherwise 24 MHz.
#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn each_voice_has_its_side_and_is_sharper_on_vga() {
    let pitches = |monitor| {
        let workout = Workout::start("a3010", monitor);
        workout.click_icon("click; frames 100");
        let ([built_in, right], [left, own]) = (workout.pitch("1"), workout.pitch("2"));
        assert_eq!([left, right], [0.0; 2]);
        [built_in, own]
    };
    for (standard, vga) in pitches("standard").into_iter().zip(pitches("vga")) {
        assert!((standard - 434.8).abs() < 1.5, "{standard} Hz");
        assert!((vga - standard * 25.175 / 24.0).abs() < 2.0, "{vga} Hz");
    }
}

/// Gives `check` the desktop, and the application once the saver has run for a while.
fn with_saver(name: &str, check: impl FnOnce(&Picture, &Workout)) {
    let workout = Workout::start("a3000", "standard");
    workout.open_editor();
    workout.choose("Saver", name);
    let desktop = workout.step("mouse 20 20; frames 20");
    assert!(workout.step("frames 100") == desktop, "it has not been idle for three seconds");
    workout.step("frames 250");
    check(&desktop, &workout);
    assert!(workout.step("key shift; frames 100") == desktop, "a key restores the desktop");
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn the_display_is_blanked_after_idle_time() {
    with_saver("Blank", |_, workout| {
        assert!(workout.film(3).iter().all(|picture| picture.count(0) == 640 * 512));
    });
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn the_blanker_in_the_rom_works_too() {
    let workout = Workout::start("a3000", "standard");
    let desktop = workout.step("key f12; frames 20; type \"BlankTime 5\\n\\n\"; frames 100");
    assert_eq!(desktop.at([0, 0]), BACKDROP);
    assert_eq!(workout.step("frames 250").count(0), 640 * 512);
    assert!(workout.step("key shift; frames 50") == desktop);
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn the_desktops_own_pixels_drip_and_wrap() {
    with_saver("Drip", |desktop, workout| {
        let picture = workout.step("frames 1");
        assert!(picture.rows(132..164) != desktop.rows(132..164));
        assert!(picture.rows(164..400).contains(&RED) && !picture.rows(0..132).contains(&RED));
    });
    with_saver("Wrap", |desktop, workout| {
        // The pointer is at the top, and hidden while the saver runs.
        let is_wrapped = |picture: &Picture| {
            let twice = picture.pixels.repeat(2);
            (1..64).any(|turn| twice[640 * (8 * turn + 60)..].starts_with(desktop.rows(60..512)))
        };
        assert!(workout.film(8).iter().any(is_wrapped));
    });
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn the_palette_cycles_at_every_frame() {
    with_saver("Cycle", |_, workout| {
        let film = workout.film(20);
        let turn = film[0].at([0, 511]) >> 20;
        for (frame, picture) in (0..).zip(&film) {
            for band in 0..16 {
                let red = (turn + frame + band) % 16;
                assert_eq!(picture.at([40 * band as usize, 511]), red * 0x11_0000 + 0xFF);
            }
        }
    });
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn the_time_is_shown_afresh_each_second() {
    with_saver("Time", |_, workout| {
        let pictures: Vec<_> = (0..21).map(|_| workout.step("frames 10")).collect();
        let mut shown: Vec<_> = pictures.iter().filter(|it| it.count(WHITE) > 500).collect();
        shown.dedup();
        assert!((4..=6).contains(&shown.len()), "{} in four seconds", shown.len());
    });
}
