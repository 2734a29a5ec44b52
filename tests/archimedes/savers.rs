//! The built-in savers, which need no ROM of Acorn's.

use std::collections::HashSet;

use crate::common::{Sandbox, project_file};

const NAMES: [&str; 12] = [
    "SpotLight",
    "Stars",
    "Goldfish",
    "Drip",
    "Lines",
    "Mandelbrot",
    "Bouncer",
    "Swarm",
    "Kalido",
    "Puzzle",
    "Rings",
    "Zoomer",
];

/// `show` in `tapes/savers/src/main.c`.
#[derive(Debug)]
struct Show {
    saver: &'static str,
    steps: u32,
    late_steps: u32,
}

/// The show after each of these lists of commands.
fn watch(sandbox: &Sandbox, arguments: &[&str], stages: &[&str]) -> Vec<Show> {
    let script = stages.iter().enumerate();
    let script = script.map(|(number, it)| format!("{it}; dump $2010000 12 {number}.show\n"));
    sandbox.run(&[&["savers"], arguments].concat(), &String::from_iter(script));
    let show = |number| {
        let bytes = sandbox.read(&format!("{number}.show"));
        let [saver, steps, late_steps] =
            [0, 1, 2].map(|word| u32::from_le_bytes(bytes.as_chunks().0[word]));
        Show { saver: NAMES[saver as usize], steps, late_steps }
    };
    (0..stages.len()).map(show).collect()
}

fn names(shows: &[Show]) -> Vec<&str> {
    shows.iter().map(|show| show.saver).collect()
}

#[test]
fn each_saver_moves_in_many_colours_and_keeps_its_pace() {
    let (sandbox, mut seen) = (Sandbox::new(), HashSet::new());
    for name in NAMES {
        let commands = "frames 290; screenshot before.png; frames 10; screenshot after.png";
        let show = &watch(&sandbox, &["--", &name.to_lowercase()], &[commands])[0];
        assert!(show.saver == name && show.steps > 70 && show.late_steps == 0, "{show:?}");
        let (before, after) = (sandbox.picture("before.png"), sandbox.picture("after.png"));
        assert_eq!((after.0, after.1.len()), (640, 640 * 512));
        let colours = HashSet::<&u32>::from_iter(&after.1).len();
        assert!(colours >= 12 && before != after && seen.insert(after), "{name}: {colours}");
    }
}

#[test]
fn keys_and_buttons_change_the_saver() {
    let keys = ["key left", "key space; key right; key enter", "key f9", "click right", "click"];
    let stages = keys.map(|keys| format!("frames 20; {keys}; frames 80"));
    let shows = watch(&Sandbox::new(), &[], &stages.each_ref().map(String::as_str));
    assert_eq!(names(&shows), ["Zoomer", "Goldfish", "Kalido", "Swarm", "Kalido"]);
}

#[test]
fn time_changes_the_saver_unless_it_is_held() {
    let stages = ["frames 1000", "frames 100", "key h; frames 1100", "key h; frames 30"];
    let shows = watch(&Sandbox::new(), &[], &stages);
    assert_eq!(names(&shows), ["SpotLight", "Stars", "Stars", "Goldfish"]);
}

#[test]
fn the_mandelbrot_set_is_where_floating_point_has_it() {
    let sandbox = Sandbox::new();
    sandbox.run(&["savers", "--", "Mandelbrot"], "frames 300; screenshot set.png");
    let (width, pixels) = sandbox.picture("set.png");
    let is_inside = |at: usize| {
        let place = |pixel: usize, middle: f64| ((pixel / 2) as f64 - middle) * 80.0 / 8192.0;
        let (real, imaginary) = (place(at % width, 160.0) - 0.68, place(at / width, 128.0));
        let orbit = std::iter::successors(Some((real, imaginary)), |(x, y)| {
            Some((x * x - y * y + real, 2.0 * x * y + imaginary))
        });
        orbit.take(80).all(|(x, y)| x * x + y * y < 4.0)
    };
    let wrong = pixels.iter().enumerate().filter(|&(at, &pixel)| is_inside(at) != (pixel == 0));
    assert!(wrong.count() < pixels.len() / 200);
}

#[test]
fn kalido_plays_until_it_is_muted() {
    let sandbox = Sandbox::new();
    let commands = "record on.wav; frames 100; record stop; key m; frames 160; record off.wav";
    sandbox.run(&["savers", "--", "kalido"], &format!("{commands}; frames 50"));
    let loudest = |name| sandbox.sound(name).iter().flatten().map(|it| it.unsigned_abs()).max();
    assert!(loudest("on.wav") > Some(2000) && loudest("off.wav") == Some(0));
}

#[test]
fn every_model_and_size_of_memory_shows_the_same_desktop() {
    let sandbox = Sandbox::new();
    let desktop = |model: &str, ram: &str| {
        let arguments = ["savers", "--model", model, "--set", ram];
        sandbox.run(&arguments, "frames 80; screenshot desktop.png; save a.state");
        assert!(sandbox.info("a.state").contains(model));
        sandbox.picture("desktop.png")
    };
    let first = desktop("a3000", "ram=4m");
    assert!(HashSet::<&u32>::from_iter(&first.1).len() > 60);
    assert!(desktop("a3000", "ram=1m") == first && desktop("a3010", "ram=2m") == first);
}

#[test]
fn the_file_is_known_by_its_content_and_mistakes_are_explained() {
    let (sandbox, rom) = (Sandbox::new(), std::fs::read(project_file("tapes/savers/savers.rom")));
    let rom = rom.unwrap();
    sandbox.write("padded.adf", [&rom[..], &[0; 1000]].concat());
    sandbox.write("short.rom", &rom[..rom.len() - 1]);
    assert!(sandbox.info("padded.adf").contains("own screen savers"));
    sandbox.try_run(&["short.rom"], "").fails(1, "cut short");
    sandbox.try_run(&["savers", "--", "toasters"], "").fails(1, &NAMES.join(", "));
    sandbox.try_run(&["savers", "--add", "short.rom"], "").fails(1, "takes no added files");
    sandbox.try_run(&["savers", "--model", "48k"], "").fails(1, "does not run on");
}
