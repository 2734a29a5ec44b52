//! Mapping, editing and saving Willy games. All but the corpus tests are on stand-ins of our own.

mod corpus;
mod keeping;
mod layouts;
mod maps;
mod stand_ins;
mod texts;

use std::path::Path;

use crate::common::Sandbox;
use orangery::{Emulator, Options};

/// An emulator, and a folder for the files that its commands name as `@/NAME`.
struct Bench {
    emulator: Emulator,
    sandbox: Sandbox,
}

impl Bench {
    fn open(file: impl AsRef<Path>) -> Self {
        Self {
            emulator: Emulator::open(file, Options::default()).unwrap(),
            sandbox: Sandbox::new(),
        }
    }

    fn attempt(&mut self, commands: &str) -> Result<String, String> {
        let folder = self.sandbox.path("").display().to_string().replace('\\', "/");
        let word = |word: &str| match word.strip_prefix("@/") {
            Some(name) => format!("\"{folder}/{name}\""),
            None => word.to_owned(),
        };
        let commands: Vec<_> = commands.replace(';', " ;").split(' ').map(word).collect();
        self.emulator.execute(&commands.join(" ")).map_err(|error| error.to_string())
    }

    #[track_caller]
    fn run(&mut self, commands: &str) -> String {
        self.attempt(commands).unwrap()
    }

    #[track_caller]
    fn export(&mut self, room: u8) -> String {
        self.run(&format!("room export {room} @/out.txt"));
        String::from_utf8(self.sandbox.read("out.txt")).unwrap()
    }

    fn import(&mut self, room: u8, text: impl AsRef<[u8]>) -> Result<String, String> {
        self.sandbox.write("in.txt", text);
        self.attempt(&format!("room import {room} @/in.txt"))
    }

    fn rooms(&mut self) -> Vec<u8> {
        let listed = self.run("rooms");
        listed
            .lines()
            .map(|line| line.split_whitespace().next().unwrap().parse::<u8>().unwrap())
            .collect()
    }

    #[track_caller]
    fn dump(&mut self, start: &str, count: usize) -> Vec<u8> {
        self.run(&format!("dump {start} {count} @/dump"));
        self.sandbox.read("dump")
    }

    /// Every bank that the model has.
    fn memory(&mut self) -> Vec<u8> {
        let bank = |bank| {
            let dumped = self.attempt(&format!("dump {bank}:49152 16384 @/dump"));
            dumped.map(|_| self.sandbox.read("dump")).unwrap_or_default()
        };
        (0..8).flat_map(bank).collect()
    }

    /// The cells in which our picture differs from the move that the game has just drawn in its buffers.
    fn differences_from_game(&mut self, room: u8, moves: u32) -> Vec<(usize, usize)> {
        let (colours, pixels) = (self.dump("0x5C00", 512), self.dump("0x6000", 4096));
        self.run(&format!("room draw {room} @/room.png {moves}"));
        let (ours, text) = (self.sandbox.picture("room.png").1, self.export(room));
        let is_alike = |column: usize, row: usize, attribute: u8| {
            (0..64).all(|index| {
                let (x, y) = (index % 8, index / 8);
                let is_ink =
                    pixels[row / 8 * 2048 + y * 256 + row % 8 * 32 + column] << x & 0x80 != 0;
                let colour = u32::from(if is_ink { attribute & 7 } else { attribute >> 3 & 7 });
                let level = if attribute & 0x40 == 0 { 0xD7 } else { 0xFF };
                let rgb = level * ((colour & 2) << 15 | (colour & 4) << 6 | colour & 1);
                ours[(row * 8 + y) * 256 + column * 8 + x] == rgb
            })
        };
        let differs = |&(column, row): &(usize, usize)| {
            // An item's ink goes by the game's clock.
            let item = format!("item column={column} row={row}");
            let is_item = text.lines().any(|it| it == item || it.starts_with(&format!("{item} ")));
            let attribute = colours[row * 32 + column];
            let inks = (0..8).filter(|&ink| is_item || ink == attribute & 7);
            !inks.into_iter().any(|ink| is_alike(column, row, attribute & !7 | ink))
        };
        (0..512).map(|index| (index % 32, index / 32)).filter(differs).collect()
    }
}

/// The text with its first line that begins so replaced.
#[track_caller]
fn with_line(text: &str, beginning: &str, new: &str) -> String {
    let old = text.lines().find(|line| line.starts_with(beginning)).expect(beginning);
    text.replacen(&format!("\n{old}\n"), &format!("\n{new}\n"), 1)
}

fn without_lines(text: &str, beginnings: &[&str]) -> String {
    let kept = text.lines().filter(|line| !beginnings.iter().any(|it| line.starts_with(it)));
    kept.map(|line| format!("{line}\n")).collect()
}

fn cells(text: &str) -> Vec<&str> {
    text.lines().skip_while(|&line| line != "cells").skip(1).take(16).collect()
}
