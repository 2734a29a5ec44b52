//! Practice and the training aids, on our stand-in for the Willy engines and on the real games.

mod aids;
mod corpus;
mod practice;
mod reach;

use crate::common::{Sandbox, project_file};

/// The stand-in's tapes, each with the number of its last room. Its rooms are drawn in
/// `roms-test/willy/engine/rooms.txt`, from which the tests take what they expect.
const LAYOUTS: [(&str, u8); 8] = [
    ("jsw48", 4),
    ("jsw128", 64),
    ("jsw64-v", 32),
    ("jsw64-w", 32),
    ("jsw64-x", 16),
    ("jsw64-y", 16),
    ("jsw64-z", 16),
    ("jsw64-yy", 16),
];

/// Where the stand-in keeps these, as Jet Set Willy does.
const ROOM: u16 = 33824;
const LIVES: u16 = 34252;
const HEIGHT: u16 = 34255;
const POSITION: u16 = 34259;

/// A game, saved as `game.state` in a sandbox.
struct Game(Sandbox);

impl Game {
    /// As the commands leave it, once its tape has loaded.
    fn of(file: &str, commands: &str) -> Self {
        let sandbox = Sandbox::new();
        sandbox.run(&[file], &format!("until ready; {commands}; save game.state"));
        Self(sandbox)
    }

    fn stand_in(layout: &str, commands: &str) -> Self {
        Self::of(&project_file(&format!("roms-test/willy/{layout}.tap")), commands)
    }

    #[track_caller]
    fn run(&self, commands: &str) -> String {
        self.0.run(&["game.state"], commands)
    }

    #[track_caller]
    fn lines(&self, commands: &str) -> Vec<String> {
        self.run(commands).lines().map(str::to_owned).collect()
    }

    /// Plays the route that is printed for this destination on the whole machine, between the commands.
    #[track_caller]
    fn follow(&self, before: &str, destination: &str, after: &str) -> String {
        self.0.write("route", self.run(&format!("{before}; route {destination}")));
        self.0
            .orangery(&["run", "game.state", "-e", before, "--script", "route", "-e", after])
            .success()
    }

    /// The column and row of Willy's top left cell after the commands.
    fn place_after(&self, commands: &str) -> (u8, u8) {
        let printed = self.lines(&format!("{commands}; peek {POSITION}; peek {HEIGHT}"));
        let [position, height] = [0, 1].map(|line| printed[line].parse::<u8>().unwrap());
        (position % 32, height / 16)
    }
}
