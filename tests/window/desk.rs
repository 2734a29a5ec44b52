//! A display of the test's own, with the program on it.

use std::{
    env,
    fs::{self, File},
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use crate::{common::Sandbox, shot::Shot};

/// Only a failure waits this long.
const TIMEOUT: Duration = Duration::from_secs(120);

/// In the demo.
const MAIN_LOOP: u32 = 32771;
const LIVES: u32 = 32774;
pub const X: u32 = 32776;

/// Is ended, however the test ends.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

#[track_caller]
pub fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < TIMEOUT, "waited in vain until {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

pub struct Desk {
    orangery: Option<Process>,
    manager: Option<Process>,
    pub server: Process,
    pub display: String,
    pub size: (usize, usize),
    pub window: String,
    pub sandbox: Sandbox,
    /// The keys that make a quick save.
    pub quick_save: &'static str,
}

impl Desk {
    /// With no window manager, and no sound device.
    pub fn new() -> Self {
        Self::bare((1280, 1024))
    }

    /// A display of this size with a window manager, which has no keys of its own.
    pub fn managed(size: (usize, usize)) -> Self {
        let mut desk = Self::bare(size);
        desk.sandbox.write("openbox.xml", r#"<openbox_config xmlns="http://openbox.org/3.4/rc"/>"#);
        let mut openbox = Command::new("openbox");
        openbox.args([
            "--sm-disable",
            "--config-file",
            "openbox.xml",
            "--startup",
            "touch managed",
        ]);
        desk.confine(&mut openbox).current_dir(desk.sandbox.path("")).stderr(Stdio::null());
        desk.manager = Some(Process(openbox.spawn().expect("openbox is installed")));
        wait_until("the window manager runs", || desk.sandbox.path("managed").exists());
        desk
    }

    fn bare(size: (usize, usize)) -> Self {
        let sandbox = Sandbox::new();
        sandbox.write("alsa.conf", "");
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0"])
            .arg(format!("{}x{}x24", size.0, size.1))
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
        Self {
            orangery: None,
            manager: None,
            server,
            display,
            size,
            window: String::new(),
            sandbox,
            quick_save: "key F5",
        }
    }

    /// Lets a program reach only this desk's display and sound servers.
    pub fn confine<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        for name in
            ["PULSE_SERVER", "PULSE_RUNTIME_PATH", "PIPEWIRE_RUNTIME_DIR", "PIPEWIRE_REMOTE"]
        {
            command.env_remove(name);
        }
        for name in ["HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME", "XDG_STATE_HOME"] {
            command.env(name, self.sandbox.path(""));
        }
        let no_bus = format!("unix:path={}", self.sandbox.path("no-bus").display());
        command.env("DBUS_SESSION_BUS_ADDRESS", &no_bus).env("DBUS_SYSTEM_BUS_ADDRESS", no_bus);
        command
            .env("DISPLAY", &self.display)
            .env("ALSA_CONFIG_PATH", self.sandbox.path("alsa.conf"))
    }

    pub fn start(&mut self, arguments: &[&str]) {
        let mut command = self.sandbox.command();
        command.args(["-v", "--data-dir", "data"]).args(arguments);
        self.confine(&mut command);
        command.stderr(File::create(self.sandbox.path("log")).unwrap());
        self.orangery = Some(Process(command.spawn().unwrap()));
        // The first notice is logged once the window listens.
        wait_until("the window opens", || {
            self.said("sound device") + self.said("for the menu") > 0
        });
        self.window = self.xdotool("search --name Orangery").trim().to_owned();
        if self.manager.is_some() {
            self.xdotool(&format!("windowactivate --sync {}", self.window));
        } else {
            self.xdotool(&format!("windowmove {0} 0 0 windowfocus {0}", self.window));
        }
    }

    /// The demo, from the moment that it can be played.
    pub fn playing() -> Self {
        Self::new().with_the_demo_playing()
    }

    pub fn with_the_demo_playing(self) -> Self {
        let mut desk = self;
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

    pub fn xdotool(&self, words: &str) -> String {
        self.run_xdotool(&words.split(' ').collect::<Vec<_>>())
    }

    fn run_xdotool(&self, words: &[&str]) -> String {
        let mut command = Command::new("xdotool");
        let output = command.env("DISPLAY", &self.display).args(words).output();
        let output = output.expect("xdotool is installed");
        assert!(output.status.success(), "{words:?}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// Taps keys by X's names for them, such as `Escape Down alt+Return`.
    pub fn keys(&self, names: &str) {
        self.xdotool(&format!("key {names}"));
    }

    pub fn type_text(&self, text: &str) {
        self.run_xdotool(&["type", "--", text]);
    }

    /// Moves the mouse to a pixel of the window.
    pub fn point_at(&self, (x, y): (usize, usize)) {
        self.xdotool(&format!("mousemove --window {} {x} {y}", self.window));
    }

    /// With the left button.
    pub fn click(&self, at: (usize, usize)) {
        self.point_at(at);
        self.xdotool("click 1");
    }

    pub fn drag(&self, from: (usize, usize), to: (usize, usize)) {
        self.point_at(from);
        self.xdotool("mousedown 1");
        self.point_at(to);
        self.xdotool("mouseup 1");
    }

    pub fn title(&self) -> String {
        self.xdotool(&format!("getwindowname {}", self.window)).trim().to_owned()
    }

    #[track_caller]
    pub fn wait_for_title(&self, words: &str) {
        wait_until(&format!("the title has {words:?}"), || self.title().contains(words));
    }

    pub fn window_size(&self) -> (usize, usize) {
        let lines = self.xdotool(&format!("getwindowgeometry --shell {}", self.window));
        let value = |name| lines.lines().find_map(|it| it.strip_prefix(name)?.parse().ok());
        (value("WIDTH=").unwrap(), value("HEIGHT=").unwrap())
    }

    pub fn resize(&self, size @ (width, height): (usize, usize)) {
        self.xdotool(&format!("windowsize {} {width} {height}", self.window));
        wait_until("the window has its new size", || self.window_size() == size);
    }

    /// The whole display.
    pub fn shot(&self) -> Shot {
        Shot::from_dump(&self.sandbox.read("Xvfb_screen0"), self.size)
    }

    /// Keeps the display as `NAME.png` in the folder that `ORANGERY_SHOTS` names, if it is set.
    pub fn keep_shot(&self, name: &str) {
        if let Some(folder) = env::var_os("ORANGERY_SHOTS") {
            self.shot().save(&Path::new(&folder).join(format!("{name}.png")));
        }
    }

    /// Waits until the log has these words. Every notice is logged.
    #[track_caller]
    pub fn wait_for(&self, words: &str) {
        wait_until(words, || self.said(words) > 0);
    }

    /// How many lines of the log have these words.
    pub fn said(&self, words: &str) -> usize {
        let log = String::from_utf8_lossy(&self.sandbox.read("log")).to_lowercase();
        assert!(!log.contains("panicked"), "{log}");
        log.matches(&words.to_lowercase()).count()
    }

    #[track_caller]
    pub fn act(&self, words: &str, notice: &str) {
        let before = self.said(notice);
        self.xdotool(words);
        wait_until(notice, || self.said(notice) > before);
    }

    /// Of the game that has most lately saved in it.
    pub fn slot(&self, name: &str) -> String {
        let games = fs::read_dir(self.sandbox.path("data/slots")).unwrap();
        let files = games.map(|game| game.unwrap().path().join(format!("{name}.state")));
        let latest = files.max_by_key(|file| file.metadata().and_then(|it| it.modified()).ok());
        latest.unwrap().to_str().unwrap().to_owned()
    }

    /// Runs commands on a quick save of the game.
    pub fn ask(&self, commands: &str) -> String {
        self.act(self.quick_save, "Saved in the quick slot");
        self.sandbox.run(&[&self.slot("quick")], commands)
    }

    pub fn peek(&self, address: u32) -> u8 {
        self.ask(&format!("peek {address}")).trim().parse().unwrap()
    }

    /// Whether the display shows the paused machine's picture at this place and scale. The border
    /// is left out, for the badges and notices that lie over it.
    pub fn shows_the_picture(&self, (left, top): (usize, usize), scale: usize) -> bool {
        let (width, picture) = self.sandbox.picture("picture.png");
        let shot = self.shot();
        let mut pixels =
            (24 * scale..216 * scale).flat_map(|y| (0..width * scale).map(move |x| (x, y)));
        pixels.all(|(x, y)| shot.pixel(left + x, top + y) == picture[y / scale * width + x / scale])
    }

    pub fn set_layout(&self, layout: &str) {
        let status = self.confine(Command::new("setxkbmap").arg(layout)).status();
        assert!(status.expect("setxkbmap is installed").success());
    }

    /// Waits for the program to end, and gives its status.
    pub fn status(&mut self) -> Option<i32> {
        let Process(child) = self.orangery.as_mut().unwrap();
        wait_until("it ends", || child.try_wait().unwrap().is_some());
        child.wait().unwrap().code()
    }

    pub fn quit(&mut self) {
        self.xdotool("key F11+q");
        assert_eq!(self.status(), Some(0));
    }
}
