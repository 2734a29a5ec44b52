//! The real window, on an X server of the test's own, worked by xdotool.

#![cfg(all(feature = "desktop", target_os = "linux"))]

mod common;

use std::{
    fs::{self, File},
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use common::Sandbox;

/// Only a failure waits this long.
const PATIENCE: Duration = Duration::from_secs(120);
const DISPLAY_WIDTH: usize = 1280;
const DISPLAY_HEIGHT: usize = 1024;

/// In the demo.
const MAIN_LOOP: u32 = 32771;
const LIVES: u32 = 32774;
const X: u32 = 32776;

/// Is ended, however the test ends.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

#[track_caller]
fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < PATIENCE, "waited in vain until {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

struct Desk {
    orangery: Option<Process>,
    _server: Process,
    display: String,
    window: String,
    sandbox: Sandbox,
}

impl Desk {
    /// With no sound device.
    fn new() -> Self {
        let sandbox = Sandbox::new();
        sandbox.write("alsa.conf", "");
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0"])
            .arg(format!("{DISPLAY_WIDTH}x{DISPLAY_HEIGHT}x24"))
            .arg("-fbdir")
            .arg(sandbox.path(""))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map(Process)
            .expect("Xvfb is installed");
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let display = format!(":{}", number.trim().parse::<u32>().expect("Xvfb has started"));
        Self { orangery: None, _server: server, display, window: String::new(), sandbox }
    }

    fn start(&mut self, arguments: &[&str]) {
        let mut command = self.sandbox.command();
        command.args(["-v", "--data-dir", "data"]).args(arguments);
        command
            .env("DISPLAY", &self.display)
            .env("ALSA_CONFIG_PATH", self.sandbox.path("alsa.conf"));
        command.stderr(File::create(self.sandbox.path("log")).unwrap());
        self.orangery = Some(Process(command.spawn().unwrap()));
        // The first notice is logged once the window listens.
        wait_until("the window opens", || {
            self.said("sound device") + self.said("for the menu") > 0
        });
        self.window = self.xdotool("search --name Orangery").trim().to_owned();
        self.xdotool(&format!("windowmove {0} 0 0 windowfocus {0}", self.window));
    }

    /// The demo, from the moment that it can be played.
    fn playing() -> Self {
        let mut desk = Self::new();
        desk.start(&[]);
        wait_until("the menu shows", || desk.ask("text").contains("ENTER to play"));
        wait_until("the game starts", || {
            desk.xdotool("key Return");
            !desk.ask("text").contains("ENTER to play")
        });
        wait_until("it can be played", || {
            desk.ask("regs");
            let commands = format!("until pc {MAIN_LOOP} max 2");
            desk.sandbox.try_run(&[&desk.slot("quick")], &commands).status == Some(0)
        });
        assert_eq!((desk.peek(LIVES), desk.peek(X)), (5, 24));
        desk
    }

    fn xdotool(&self, words: &str) -> String {
        let mut command = Command::new("xdotool");
        let output = command.env("DISPLAY", &self.display).args(words.split(' ')).output();
        let output = output.expect("xdotool is installed");
        assert!(output.status.success(), "{words}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// How many lines of the log have these words.
    fn said(&self, words: &str) -> usize {
        let log = String::from_utf8_lossy(&self.sandbox.read("log")).to_lowercase();
        assert!(!log.contains("panicked"), "{log}");
        log.matches(&words.to_lowercase()).count()
    }

    #[track_caller]
    fn act(&self, words: &str, notice: &str) {
        let before = self.said(notice);
        self.xdotool(words);
        wait_until(notice, || self.said(notice) > before);
    }

    fn slot(&self, name: &str) -> String {
        let game = fs::read_dir(self.sandbox.path("data/slots")).unwrap().next().unwrap().unwrap();
        game.path().join(format!("{name}.state")).to_str().unwrap().to_owned()
    }

    /// Runs commands on a quick save of the game.
    fn ask(&self, commands: &str) -> String {
        self.act("key F5", "Saved in the quick slot");
        self.sandbox.run(&[&self.slot("quick")], commands)
    }

    fn peek(&self, address: u32) -> u8 {
        self.ask(&format!("peek {address}")).trim().parse().unwrap()
    }

    /// Whether the display shows the paused machine's picture at this place and scale. The border
    /// is left out, for the badges and notices that lie over it.
    fn shows_the_picture(&self, (left, top): (usize, usize), scale: usize) -> bool {
        let (width, picture) = self.sandbox.picture("picture.png");
        let dump = self.sandbox.read("Xvfb_screen0");
        let display = dump[dump.len() - 4 * DISPLAY_WIDTH * DISPLAY_HEIGHT..].as_chunks::<4>().0;
        let mut pixels =
            (24 * scale..216 * scale).flat_map(|y| (0..width * scale).map(move |x| (x, y)));
        pixels.all(|(x, y)| {
            let shown = u32::from_le_bytes(display[(top + y) * DISPLAY_WIDTH + left + x]);
            shown & 0xFF_FFFF == picture[y / scale * width + x / scale]
        })
    }

    fn quit(&mut self) {
        self.xdotool("key F11+q");
        let Process(child) = self.orangery.as_mut().unwrap();
        wait_until("it quits", || child.try_wait().unwrap().is_some());
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn the_demo_answers_keys_and_is_shown_at_a_whole_scale() {
    let mut desk = Desk::playing();
    desk.xdotool("key --delay 0 Right");
    wait_until("one tap moves the hero", || desk.peek(X) > 24);
    desk.xdotool("key F2");
    desk.ask("screenshot picture.png");
    wait_until("the picture shows", || desk.shows_the_picture((0, 0), 3));
    desk.xdotool(&format!("windowsize {} 700 500", desk.window));
    wait_until("the picture follows the window", || desk.shows_the_picture((30, 10), 2));
    desk.quit();
    assert_eq!((desk.said("no sound device"), desk.said("alsa")), (1, 0));
}

#[test]
fn a_game_is_saved_loaded_cheated_rewound_and_resumed() {
    let mut desk = Desk::playing();
    let walk = |desk: &Desk| {
        desk.xdotool("key p");
        wait_until("the hero moves", || desk.peek(X) > 24);
    };
    desk.act("key Escape Down Down Right 4 Return", "Saved in slot 4");
    desk.xdotool("key F12");
    walk(&desk);
    desk.act("key Escape Down Down Right 4 Return", "Loaded slot 4");
    assert_eq!(desk.peek(X), 24);

    let memory = |desk: &Desk| {
        desk.ask("dump 32768 16384 code");
        desk.sandbox.read("code")
    };
    desk.xdotool("key F2");
    let honest = memory(&desk);
    desk.xdotool("key F4");
    assert!(memory(&desk) != honest, "the cheat changes the game");
    // By the mouse this time: the Cheats page, and its first row.
    desk.act("key Escape mousemove 110 292 click 1 mousemove 500 148 click 1", "lives off");
    assert!(memory(&desk) == honest, "switching it off restores the game");
    desk.xdotool("key F2");

    walk(&desk);
    desk.act("keydown Prior", "The history begins here");
    desk.xdotool("keyup Prior");
    assert_eq!(desk.peek(X), 24);

    walk(&desk);
    desk.quit();
    desk.start(&[]);
    desk.act("key Return", "Loaded the exit slot");
    assert!(desk.peek(X) > 24);
}

#[test]
fn the_command_lines_pokes_reach_the_program_that_is_chosen() {
    let mut desk = Desk::new();
    for name in ["games/One", "games/Two"] {
        desk.sandbox.write(name, include_bytes!("../tapes/mines/Mines"));
    }
    // In an exception vector that nothing uses.
    desk.start(&["games", "--poke", "0x3FF,77"]);
    wait_until("a program has started", || {
        desk.xdotool("key Return F11+F5");
        desk.said("Saved in the quick slot") > 0
    });
    assert_eq!(desk.sandbox.run(&[&desk.slot("quick")], "peek 0x3FF").trim(), "77");
}

#[test]
fn sound_reaches_the_device() {
    let mut desk = Desk::new();
    desk.sandbox
        .write("alsa.conf", r#"pcm.default { type file; slave.pcm { type null }; file "heard" }"#);
    // A square wave, for ever: DI; loop: XOR 16; OUT (254),A; DJNZ $; JR loop
    let code = [0xF3, 0xEE, 0x10, 0xD3, 0xFE, 0x10, 0xFE, 0x18, 0xF8];
    desk.sandbox.write("tone.tap", common::tap_with_code(&code));
    desk.start(&["tone.tap"]);
    wait_until("the tone is heard", || {
        let heard = fs::read(desk.sandbox.path("heard")).unwrap_or_default();
        let left = heard
            .as_chunks::<8>()
            .0
            .iter()
            .map(|it| f32::from_ne_bytes(*it.first_chunk().unwrap()));
        let rises =
            left.clone().zip(left.skip(1)).enumerate().filter(|(_, (a, b))| *a < 0.0 && *b >= 0.0);
        let rises: Vec<usize> = rises.map(|(at, _)| at).collect();
        // Each half takes 3353 T-states at 3.5 MHz, so the whole is 92 samples at 48 kHz.
        rises.windows(2).filter(|pair| (pair[1] - pair[0]).abs_diff(92) <= 1).count() > 200
    });
    assert_eq!(desk.said("no sound device"), 0);
}

#[test]
fn with_no_display_it_names_the_way_to_do_without() {
    Sandbox::new().orangery(&["demo"]).fails(1, "orangery run");
}
