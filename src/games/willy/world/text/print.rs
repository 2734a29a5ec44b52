//! Writing the text.

use super::{DRIVES, HEADINGS, INK, PAPER, VERSION};
use crate::games::willy::world::{
    Attribute, Cell, CellKind, Edits, Guardian, Kind, Name, Patrol, Room, Route, Side, Spot, Sprite,
};

const GUIDE: &str = "\
# Columns count from 0 to 31 and rows from 0 to 15; x and y are in pixels.
# A colour is ink/paper, perhaps with /bright and /flash.";

pub fn print_room(kind: Kind, room: &Room) -> String {
    let head =
        [format!("orangery room {VERSION}"), GUIDE.into(), format!("engine {}", kind.name())];
    finish(head.into_iter().chain(lines_of(room)))
}

pub fn print_edits(edits: &Edits) -> String {
    let mut lines = vec![format!("orangery edits {VERSION}")];
    lines.extend(
        edits.start.map(|it| format!("game-start room={} {}", it.room, spot(it.position.spot))),
    );
    for (page, sprites) in &edits.sprites {
        lines.extend([String::new(), format!("page {page}")]);
        lines.extend(
            sprites
                .iter()
                .flat_map(|sprite| [vec![String::new()], picture_of(sprite).collect()].concat()),
        );
    }
    for (number, room) in &edits.rooms {
        lines.push(String::new());
        match room {
            Some(room) => lines.extend(
                [vec![format!("room {number}")], lines_of(room), vec!["end".into()]].concat(),
            ),
            None => lines.push(format!("no-room {number}")),
        }
    }
    finish(lines.into_iter())
}

fn finish(lines: impl Iterator<Item = String>) -> String {
    lines.map(|line| line + "\n").collect()
}

fn lines_of(room: &Room) -> Vec<String> {
    let mut lines = vec![format!("name \"{}\"", quoted(&room.name))];
    lines.push(format!("border {}", Attribute::COLOUR_NAMES[usize::from(room.border & 7)]));
    lines.extend(room.exits.map(|exits| {
        format!(
            "exits {}",
            Side::ALL.map(|side| format!("{}={}", side.name(), exits[side as usize])).join(" ")
        )
    }));
    lines.extend(
        room.start
            .map(|it| format!("start {} faces={}", spot(it.spot), HEADINGS[it.faces as usize])),
    );
    lines.extend(room.air.map(|air| format!("air {air}")));
    lines.extend((!room.extras.is_empty()).then(|| format!("extras {}", numbers(&room.extras))));

    let symbols = symbols(room);
    let symbol = |cell: &Cell| symbols.iter().find(|it| it.0 == *cell).map_or('?', |it| it.1);
    lines.extend([String::new(), "cells".into()]);
    lines.extend(room.cells.iter().map(|row| row.iter().map(symbol).collect()));
    lines.push(String::new());
    lines.extend(room.conveyor.map(|it| {
        format!(
            "conveyor {} length={} drive={}",
            spot(it.start),
            it.length,
            DRIVES[it.drive as usize]
        )
    }));
    lines.extend(room.ramp.map(|it| {
        format!("ramp {} length={} rises={}", spot(it.foot), it.length, HEADINGS[it.rises as usize])
    }));
    for item in &room.items {
        let own = item.colour.map(|it| format!(" colour={}", colour(it)));
        lines.push(format!("item {}{}", spot(item.spot), own.unwrap_or_default()));
    }
    lines.extend(room.guardians.iter().map(|it| guardian(it, room.sprites.is_some())));

    let mut add_picture = |title: String, rows: Vec<String>| {
        lines.extend([vec![String::new(), title], rows].concat())
    };
    let small = |pixels: [u8; 8]| pixels.map(|row| dots(row.into(), 8)).to_vec();
    for &(cell, symbol) in &symbols {
        match cell {
            Cell::Tile(index) => {
                let tile = room.tiles[usize::from(index)];
                let heading = tile
                    .heading
                    .map(|it| format!(" heading={}", HEADINGS[it as usize]))
                    .unwrap_or_default();
                let title = format!(
                    "tile {symbol} {} colour={}{heading}",
                    tile.kind.name(),
                    colour(tile.colour)
                );
                add_picture(title, small(tile.pixels));
            }
            Cell::Colour(own) => {
                add_picture(format!("shade {symbol} colour={}", colour(own)), Vec::new())
            }
        }
    }
    add_picture("item-pixels".into(), small(room.item_pixels));
    if let Some(portal) = room.portal {
        let target = portal.leads_to.map(|it| format!(" room={it}")).unwrap_or_default();
        let title =
            format!("portal {} colour={}{target}", spot(portal.spot), colour(portal.colour));
        add_picture(title, picture_of(&portal.sprite).collect());
    }
    for sprite in room.sprites.iter().flatten() {
        add_picture("sprite".into(), picture_of(sprite).collect());
    }
    lines
}

/// Gives each tile a symbol that looks like its kind, or a letter if an earlier tile has that
/// symbol.
fn symbols(room: &Room) -> Vec<(Cell, char)> {
    let mut symbols: Vec<(Cell, char)> = Vec::new();
    for (index, tile) in (0..).zip(&room.tiles) {
        let likeness = match tile.kind {
            CellKind::Air => '.',
            CellKind::Floor => '=',
            CellKind::Wall => '#',
            CellKind::Nasty => '*',
            CellKind::Ramp => '/',
            CellKind::Conveyor => '>',
            CellKind::Crumbling => '-',
            CellKind::Trampoline => '^',
            CellKind::Trap => '!',
        };
        let is_taken = symbols.iter().any(|it| it.1 == likeness);
        symbols.push((
            Cell::Tile(index),
            if is_taken { char::from(b'a' + index % 26) } else { likeness },
        ));
    }
    let mut letters = ('A'..='Z').chain('0'..='9').chain('\u{100}'..);
    for &cell in room.cells.as_flattened() {
        if matches!(cell, Cell::Colour(_)) && symbols.iter().all(|it| it.0 != cell) {
            symbols.extend(letters.next().map(|letter| (cell, letter)));
        }
    }
    symbols
}

fn guardian(guardian: &Guardian, has_own_sprites: bool) -> String {
    match *guardian {
        Guardian::Patrol(Patrol {
            route,
            x,
            y,
            min,
            max,
            speed,
            wraps,
            colour: ink,
            animation,
        }) => {
            let route = match route {
                Route::Horizontal => "horizontal".into(),
                Route::Vertical => "vertical".into(),
                Route::Diagonal(down) => format!("diagonal slope={down}"),
                Route::Falling => "falling".into(),
            };
            let frames = format!(
                "page={} first={} mask={}",
                animation.page, animation.first, animation.mask
            );
            let phase = format!("phase={}", animation.phase);
            let options = [
                (!has_own_sprites, &*frames),
                (animation.phase != 0, &phase),
                (animation.is_quick && !has_own_sprites, "quick"),
                (animation.changes_colour, "changes-colour"),
                (wraps, "wraps"),
            ];
            let options =
                options.iter().filter(|it| it.0).flat_map(|it| [" ", it.1]).collect::<String>();
            format!(
                "guardian {route} x={x} y={y} min={min} max={max} speed={speed} colour={}{options}",
                colour(ink)
            )
        }
        Guardian::Rope(it) => {
            let heading = HEADINGS[it.heading as usize];
            format!(
                "rope x={} length={} swing={} lean={} heading={heading}",
                it.x, it.length, it.swing, it.lean
            )
        }
        Guardian::Arrow(it) => {
            let (heading, pixels) = (HEADINGS[it.heading as usize], dots(it.pixels.into(), 8));
            format!("arrow y={} heading={heading} column={} pixels={pixels}", it.y, it.column)
        }
        Guardian::Other(bytes) => format!("guardian bytes {}", numbers(&bytes)),
    }
}

fn quoted(name: &Name) -> String {
    let spelled = |&code: &u8| match Name::character(code) {
        Some('\\') | None => format!("\\x{code:02X}"),
        Some(character) => character.into(),
    };
    name.0.iter().map(spelled).collect()
}

fn spot(spot: Spot) -> String {
    format!("column={} row={}", spot.column, spot.row)
}

fn colour(colour: Attribute) -> String {
    let [ink, paper] =
        [colour.ink(), colour.paper()].map(|it| Attribute::COLOUR_NAMES[usize::from(it)]);
    let bright = if colour.is_bright() { "/bright" } else { "" };
    format!("{ink}/{paper}{bright}{}", if colour.flashes() { "/flash" } else { "" })
}

fn numbers(bytes: &[u8]) -> String {
    bytes.iter().map(u8::to_string).collect::<Vec<_>>().join(" ")
}

fn picture_of(sprite: &Sprite) -> impl Iterator<Item = String> {
    sprite.iter().map(|&row| dots(row, 16))
}

fn dots(row: u16, width: u32) -> String {
    (0..width).rev().map(|bit| if row >> bit & 1 == 0 { PAPER } else { INK }).collect()
}
