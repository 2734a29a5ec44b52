//! Someone at the mouse: an `orangery` process that takes commands one at a time.

use std::{
    collections::BTreeSet,
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdout, Stdio},
};

use super::screen::{Cell, Place, SIDE, Screen, places};
use crate::common::Sandbox;

/// Takes the pointer off the field, where it would hide cells, and waits for the drawing.
const ASIDE: &str = "mouse 560 440; frames 25";

pub const END: Place = (SIDE - 1, SIDE - 1);

/// The items of the Mines menu, by their height on the screen.
#[derive(Clone, Copy)]
pub enum Item {
    NewGame = 124,
    Scores = 172,
    Quit = 196,
}

pub struct Player<'a> {
    sandbox: &'a Sandbox,
    process: Child,
    answers: BufReader<ChildStdout>,
    pub screen: Screen,
}

impl<'a> Player<'a> {
    pub fn start(sandbox: &'a Sandbox, arguments: &[&str]) -> Self {
        let mut command = sandbox.command();
        command.args(["debug", "mines", "--data-dir", "data"]).args(arguments);
        command.stderr(Stdio::null());
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut answers = BufReader::new(process.stdout.take().unwrap());
        let screen = look(sandbox, &mut process, &mut answers, "until ready; frames 25");
        Self { sandbox, process, answers, screen }
    }

    pub fn act(&mut self, commands: &str) {
        self.screen = look(self.sandbox, &mut self.process, &mut self.answers, commands);
    }

    pub fn pick(&mut self, item: Item) {
        self.act(&format!("{}; frames 90", picking(item)));
    }

    pub fn click(&mut self, cell: Place) {
        let (x, y) = self.screen.middle_of(cell);
        self.act(&format!("mouse {x} {y}; click; {ASIDE}"));
    }

    pub fn shift_click(&mut self, cell: Place) {
        let (x, y) = self.screen.middle_of(cell);
        self.act(&format!("mouse {x} {y}; hold shift; frames 5; click; release shift; {ASIDE}"));
    }

    /// Ends the process as soon as the window has gone, long before the disk is still.
    pub fn quit(mut self) {
        let mut input = self.process.stdin.take().unwrap();
        writeln!(input, "{}; frames 25\nquit", picking(Item::Quit)).unwrap();
        assert!(self.process.wait().unwrap().success());
    }

    /// The cells that are certainly safe, and those that are certainly mines.
    pub fn deduce(&self) -> [BTreeSet<Place>; 2] {
        let [mut safe, mut mines] = [BTreeSet::new(), BTreeSet::new()];
        let field = self.screen.field();
        let cell = |(column, row): Place| field[row * SIDE + column];
        let clues: Vec<(BTreeSet<_>, usize)> = places()
            .filter_map(|place| {
                let hidden =
                    near(place).filter(|&it| !matches!(cell(it), Cell::Seen(_) | Cell::Lit));
                let Cell::Seen(count) = cell(place) else { return None };
                Some((hidden.collect(), count))
            })
            .chain([(BTreeSet::new(), 0)])
            .collect();
        loop {
            let known = &safe | &mines;
            let open = |(cells, count): &(BTreeSet<_>, usize)| {
                (cells - &known, count - (cells & &mines).len())
            };
            let clues: Vec<_> = clues.iter().map(open).collect();
            for (outer, inner) in clues.iter().flat_map(|a| clues.iter().map(move |b| (a, b))) {
                let rest = &outer.0 - &inner.0;
                if inner.0.is_subset(&outer.0) && outer.1 == inner.1 {
                    safe.extend(rest);
                } else if outer.1 == inner.1 + rest.len() {
                    mines.extend(rest);
                }
            }
            if safe.len() + mines.len() == known.len() {
                return [safe, mines];
            }
        }
    }

    /// Walks as far as logic leads. Returns whether that is to End.
    pub fn walk(&mut self) -> bool {
        loop {
            let is_seen = |place| matches!(self.screen.cell(place), Cell::Seen(_));
            if near(END).any(is_seen) {
                self.click(END);
                return true;
            }
            let [safe, _] = self.deduce();
            let Some(step) = safe.into_iter().max_by_key(|(column, row)| column + row) else {
                return false;
            };
            self.click(step);
            let found = self.screen.cell(step);
            assert!(matches!(found, Cell::Seen(_)), "{step:?} should be safe, and is {found:?}");
        }
    }
}

impl Drop for Player<'_> {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

fn picking(item: Item) -> String {
    let open = "mouse 100 50; hold mouse-right; frames 40";
    format!("{open}; mouse 110 {}; frames 15; release mouse-right", item as usize)
}

fn look(
    sandbox: &Sandbox,
    process: &mut Child,
    answers: &mut impl BufRead,
    commands: &str,
) -> Screen {
    // What `peek` prints shows that all before it has been done.
    let input = process.stdin.as_mut().unwrap();
    _ = std::fs::remove_file(sandbox.path("now.png"));
    writeln!(input, "{commands}; screenshot now.png\npeek 0xF80000 3").unwrap();
    let is_answer = |line: &str| line.split(' ').filter(|it| it.parse::<u8>().is_ok()).count() == 3;
    assert!(answers.lines().any(|line| is_answer(&line.unwrap())), "the process has ended");
    Screen::read(sandbox.picture("now.png")).expect("Mines' window is not on the screen")
}

fn near((column, row): Place) -> impl Iterator<Item = Place> {
    places().filter(move |&(x, y)| x.abs_diff(column).max(y.abs_diff(row)) == 1)
}
