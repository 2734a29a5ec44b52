//! Reading the text.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    DRIVES, ParseError, Parsed, VERSION,
    fields::{self, Fields, Found, choice, dots, number, shown},
};
use crate::{
    games::willy::world::{
        Animation, Arrow, Attribute, COLUMNS, Cell, CellKind, Conveyor, Drive, Edits, Guardian,
        Heading, Item, NAME_LENGTH, Name, Part, Patrol, Pixels, Portal, ROWS, Ramp, Room, Rope,
        Route, Side, Sprite, Start, StartPosition, Tile,
    },
    media::text,
};

/// More of one kind of line than any engine has a use for.
const MAX_LISTED: usize = 256;
const MAX_TILES: usize = 16;
/// The lines that a room may have many of.
const REPEATED: [&str; 7] = ["item", "guardian", "rope", "arrow", "tile", "shade", "sprite"];

pub fn parse_room(text: &str) -> Result<Parsed, ParseError> {
    let mut lines = Lines::new(text);
    lines.attempt(|lines| lines.version("room"))?;
    lines.room(None)
}

pub fn parse_edits(text: &str) -> Result<Edits, ParseError> {
    let (mut lines, mut edits) = (Lines::new(text), Edits::default());
    lines.attempt(|lines| lines.version("edits"))?;
    while let Some(line) = lines.statement() {
        let mut fields = Fields::new(line);
        let room = lines.attempt(|lines| {
            let (keyword, mut room) = (fields.word("a word")?, None);
            if keyword == "game-start" {
                let position = StartPosition { spot: fields.spot()?, faces: Heading::Right };
                edits.start = Some(Start { room: fields.number("room")?, position });
                return fields.end().map(|()| None);
            }
            let kind = choice(keyword, &["page", "no-room", "room"])?;
            let number: u8 = number(fields.word("the number")?, "this")?;
            match kind {
                0 => _ = edits.sprites.insert(number, lines.several(Lines::sprite)?),
                1 => _ = edits.rooms.insert(number, None),
                _ => room = Some(number),
            }
            fields.end().map(|()| room)
        })?;
        if let Some(number) = room {
            edits.rooms.insert(number, Some(lines.room(Some("end"))?.room));
        }
    }
    Ok(edits)
}

struct Lines<'a> {
    rest: Box<dyn Iterator<Item = &'a str> + 'a>,
    /// The number of the last line that was read.
    number: usize,
}

/// A room so far.
struct Draft<'a> {
    parsed: Parsed,
    rows: Vec<&'a str>,
    symbols: BTreeMap<char, Cell>,
    sprites: Vec<Sprite>,
    seen: BTreeSet<String>,
}

impl<'a> Lines<'a> {
    fn new(text: &'a str) -> Self {
        Self { rest: Box::new(text::lines(text.trim_start_matches('\u{FEFF}'))), number: 0 }
    }

    /// Runs `read`, and blames any error on the last line that was read.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Found<T>) -> Result<T, ParseError> {
        read(self).map_err(|reason| ParseError { line: self.number.max(1), reason })
    }

    fn filled(&mut self) -> Option<&'a str> {
        let number = &mut self.number;
        self.rest.by_ref().inspect(|_| *number += 1).map(str::trim).find(|line| !line.is_empty())
    }

    fn statement(&mut self) -> Option<&'a str> {
        std::iter::from_fn(|| self.filled()).find(|line| !line.starts_with('#'))
    }

    fn version(&mut self, kind: &str) -> Found<()> {
        let words: Vec<_> =
            self.statement().unwrap_or_default().split_whitespace().take(4).collect();
        match words[..] {
            ["orangery", found, version] if found == kind && version.parse() == Ok(VERSION) => {
                Ok(())
            }
            ["orangery", found, _] if found == kind => {
                Err("this was written by a later Orangery".into())
            }
            _ => Err(format!("the text must begin with `orangery {kind} {VERSION}`")),
        }
    }

    fn several<T: Copy + Default, const N: usize>(
        &mut self,
        read: impl Fn(&mut Self) -> Found<T>,
    ) -> Found<[T; N]> {
        let mut all = [T::default(); N];
        for one in &mut all {
            *one = read(self)?;
        }
        Ok(all)
    }

    fn dots(&mut self, width: usize) -> Found<u16> {
        dots(self.filled().ok_or("the text ends within a picture")?, width)
    }

    fn pixels(&mut self) -> Found<Pixels> {
        self.several(|lines| lines.dots(8).map(|row| row as u8))
    }

    fn sprite(&mut self) -> Found<Sprite> {
        self.several(|lines| lines.dots(16))
    }

    fn room(&mut self, end: Option<&str>) -> Result<Parsed, ParseError> {
        let mut draft = Draft::new(self.number);
        loop {
            match self.statement() {
                line if line == end => break,
                line => self.attempt(|lines| {
                    draft.take(line.ok_or("the text ends within a room")?, lines)
                })?,
            }
        }
        draft.finish(self.number)
    }
}

impl<'a> Draft<'a> {
    fn new(line: usize) -> Self {
        let room = Room {
            name: Name([b' '; NAME_LENGTH]),
            cells: [[Cell::Tile(0); COLUMNS]; ROWS],
            tiles: Vec::new(),
            conveyor: None,
            ramp: None,
            items: Vec::new(),
            item_pixels: Pixels::default(),
            guardians: Vec::new(),
            exits: None,
            border: 0,
            portal: None,
            start: None,
            air: None,
            sprites: None,
            extras: Vec::new(),
        };
        let parsed = Parsed { room, engine: None, lines: [(Part::Whole, line)].into() };
        Self {
            parsed,
            rows: Vec::new(),
            symbols: BTreeMap::new(),
            sprites: Vec::new(),
            seen: BTreeSet::new(),
        }
    }

    fn take(&mut self, line: &'a str, lines: &mut Lines<'a>) -> Found<()> {
        let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (keyword, rest, here) = (keyword.to_ascii_lowercase(), rest.trim(), lines.number);
        if !self.seen.insert(keyword.clone()) && !REPEATED.contains(&&*keyword) {
            return Err(format!("a room has only one `{keyword}` line"));
        }
        let (room, mut fields) = (&mut self.parsed.room, Fields::new(rest));
        if room.items.len().max(room.guardians.len()) > MAX_LISTED {
            return Err("no engine holds so many".into());
        }
        let part = match &*keyword {
            "engine" => {
                self.parsed.engine = Some(rest.into());
                return Ok(());
            }
            "name" => return name(rest).map(|name| room.name = name),
            "border" => {
                room.border = choice(fields.word("the colour")?, &Attribute::COLOUR_NAMES)? as u8;
                return fields.end();
            }
            "cells" => return fields.end().and_then(|()| self.take_rows(lines)),
            "item-pixels" => {
                return fields.end().and_then(|()| lines.pixels()).map(|it| room.item_pixels = it);
            }
            "shade" => {
                let symbol = fields.word("the symbol")?;
                return define(&mut self.symbols, symbol, Cell::Colour(fields.colour()?))
                    .and(fields.end());
            }
            "exits" => {
                let [left, right, up, down] = Side::ALL.map(|side| fields.number(side.name()));
                room.exits = Some([left?, right?, up?, down?]);
                Part::Exits
            }
            "start" => {
                room.start =
                    Some(StartPosition { spot: fields.spot()?, faces: fields.heading("faces")? });
                Part::Start
            }
            "air" => {
                room.air = Some(number(fields.word("the amount")?, "the air")?);
                Part::Air
            }
            "extras" => {
                room.extras = fields.bytes()?;
                Part::Extras
            }
            "conveyor" => {
                let drive = Drive::ALL[choice(fields.value("drive")?, &DRIVES)?];
                room.conveyor = Some(Conveyor {
                    start: fields.spot()?,
                    length: fields.number("length")?,
                    drive,
                });
                Part::Conveyor
            }
            "ramp" => {
                let rises = fields.heading("rises")?;
                room.ramp =
                    Some(Ramp { foot: fields.spot()?, length: fields.number("length")?, rises });
                Part::Ramp
            }
            "item" => {
                let colour = fields.optional("colour").map(fields::colour).transpose()?;
                room.items.push(Item { spot: fields.spot()?, colour });
                Part::Item(room.items.len() - 1)
            }
            "guardian" | "rope" | "arrow" => {
                room.guardians.push(guardian(&keyword, &mut fields)?);
                Part::Guardian(room.guardians.len() - 1)
            }
            "tile" if room.tiles.len() == MAX_TILES => {
                return Err("no engine has so many tiles".into());
            }
            "tile" => {
                define(
                    &mut self.symbols,
                    fields.word("the symbol")?,
                    Cell::Tile(room.tiles.len() as u8),
                )?;
                let kind = CellKind::ALL
                    [choice(fields.word("the kind")?, &CellKind::ALL.map(CellKind::name))?];
                let (heading, colour) = (
                    fields.optional("heading").map(fields::heading).transpose()?,
                    fields.colour()?,
                );
                fields.end()?;
                room.tiles.push(Tile { kind, heading, colour, pixels: lines.pixels()? });
                Part::Tile(room.tiles.len() - 1)
            }
            "portal" => {
                let (spot, colour) = (fields.spot()?, fields.colour()?);
                let leads_to = fields.optional("room").map(|it| number(it, "room")).transpose()?;
                fields.end()?;
                room.portal = Some(Portal { spot, colour, sprite: lines.sprite()?, leads_to });
                Part::Portal
            }
            "sprite" if self.sprites.len() == 8 => return Err("a cavern has eight sprites".into()),
            "sprite" => {
                fields.end()?;
                self.sprites.push(lines.sprite()?);
                Part::Sprites
            }
            _ => return Err(format!("no line of a room begins with {}", shown(&keyword))),
        };
        self.parsed.lines.insert(part, here);
        fields.end()
    }

    fn take_rows(&mut self, lines: &mut Lines<'a>) -> Found<()> {
        for row in 0..ROWS {
            let line = lines.filled().ok_or("the text ends within the cells")?;
            let count = line.chars().count();
            if count != COLUMNS {
                return Err(format!(
                    "row {row} must have {COLUMNS} cells, and {} has {count}",
                    shown(line)
                ));
            }
            self.rows.push(line);
            self.parsed.lines.insert(Part::Row(row), lines.number);
        }
        Ok(())
    }

    fn finish(self, last_line: usize) -> Result<Parsed, ParseError> {
        let Self { mut parsed, rows, symbols, sprites, seen } = self;
        let missing =
            ["name", "cells", "tile", "item-pixels"].into_iter().find(|&it| !seen.contains(it));
        if let Some(keyword) = missing {
            return Err(ParseError {
                line: last_line,
                reason: format!("the room has no `{keyword}` line"),
            });
        }
        for (row, text) in rows.into_iter().enumerate() {
            for (column, symbol) in text.chars().enumerate() {
                parsed.room.cells[row][column] =
                    *symbols.get(&symbol).ok_or_else(|| ParseError {
                        line: parsed.lines[&Part::Row(row)],
                        reason: format!(
                            "no tile has the symbol {}, in column {column}",
                            shown(&symbol.to_string())
                        ),
                    })?;
            }
        }
        if let Some(&line) = parsed.lines.get(&Part::Sprites) {
            let too_few = |_| ParseError { line, reason: "a cavern has eight sprites".into() };
            parsed.room.sprites = Some(sprites.try_into().map_err(too_few)?);
        }
        Ok(parsed)
    }
}

fn define(symbols: &mut BTreeMap<char, Cell>, word: &str, cell: Cell) -> Found<()> {
    let symbol =
        word.parse().map_err(|_| format!("{} is not a symbol of one character", shown(word)))?;
    symbols
        .insert(symbol, cell)
        .map_or(Ok(()), |_| Err(format!("two tiles have the symbol {}", shown(word))))
}

/// Parses a quoted name. A short one is centred, unless it begins with a space.
fn name(text: &str) -> Found<Name> {
    let inner = text.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
    let (mut characters, mut codes) =
        (inner.ok_or("the name must be in double quotes")?.chars(), Vec::new());
    while let Some(character) = characters.next() {
        codes.push(if character == '\\' {
            let escape: String = characters.by_ref().take(3).collect();
            let code = escape.strip_prefix('x').and_then(|it| u8::from_str_radix(it, 16).ok());
            code.ok_or("a backslash in a name begins a code, such as \\x5C")?
        } else {
            Name::code(character).ok_or_else(|| {
                format!("the machine has no character {}", shown(&character.to_string()))
            })?
        });
    }
    let spare = NAME_LENGTH.saturating_sub(codes.len());
    Name::indented(&codes, if codes.first() == Some(&b' ') { 0 } else { spare / 2 })
        .ok_or_else(|| format!("a name has at most {NAME_LENGTH} characters"))
}

fn guardian(keyword: &str, fields: &mut Fields) -> Found<Guardian> {
    if keyword == "rope" {
        let usual = Rope::at(fields.number("x")?);
        return Ok(Guardian::Rope(Rope {
            length: fields.number_or("length", usual.length)?,
            swing: fields.number_or("swing", usual.swing)?,
            lean: fields.number_or("lean", usual.lean)?,
            heading: fields.optional("heading").map_or(Ok(usual.heading), fields::heading)?,
            ..usual
        }));
    } else if keyword == "arrow" {
        let usual = Arrow::at(fields.number("y")?, fields.heading("heading")?);
        let pixels =
            fields.optional("pixels").map_or(Ok(usual.pixels.into()), |it| dots(it, 8))? as u8;
        return Ok(Guardian::Arrow(Arrow {
            column: fields.number_or("column", usual.column)?,
            pixels,
            ..usual
        }));
    }
    let route = match choice(
        fields.word("its kind")?,
        &["horizontal", "vertical", "falling", "diagonal", "bytes"],
    )? {
        0 => Route::Horizontal,
        1 => Route::Vertical,
        2 => Route::Falling,
        3 => Route::Diagonal(fields.number("slope")?),
        _ => {
            return fields
                .bytes()?
                .try_into()
                .map(Guardian::Other)
                .map_err(|_| "a guardian has eight bytes".into());
        }
    };
    let mut pixel = |name| {
        fields.number::<i16>(name).and_then(|it| match it.unsigned_abs() < 4096 {
            true => Ok(it),
            false => Err(format!("{name}={it} is far outside the room")),
        })
    };
    Ok(Guardian::Patrol(Patrol {
        route,
        x: pixel("x")?,
        y: pixel("y")?,
        min: pixel("min")?,
        max: pixel("max")?,
        speed: fields.number("speed")?,
        wraps: fields.flag("wraps"),
        colour: fields.colour()?,
        animation: Animation {
            page: fields.number_or("page", 0)?,
            first: fields.number_or("first", 0)?,
            mask: fields.number_or("mask", 7)?,
            phase: fields.number_or("phase", 0)?,
            is_quick: fields.flag("quick"),
            changes_colour: fields.flag("changes-colour"),
        },
    }))
}
