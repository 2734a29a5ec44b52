//! The words of one line: some in order, and the rest as `name=value` in any order.

use std::{collections::VecDeque, str::FromStr};

use super::{HEADINGS, INK, PAPER};
use crate::{
    games::willy::world::{Attribute, Heading, Spot},
    media::text::{joined, printable},
};

pub type Found<T> = Result<T, String>;

pub struct Fields<'a>(VecDeque<&'a str>);

impl<'a> Fields<'a> {
    pub fn new(line: &'a str) -> Self {
        Self(line.split_whitespace().collect())
    }

    pub fn word(&mut self, what: &str) -> Found<&'a str> {
        self.0.pop_front().ok_or_else(|| format!("{what} is missing"))
    }

    pub fn flag(&mut self, name: &str) -> bool {
        let index = self.0.iter().position(|word| word.eq_ignore_ascii_case(name));
        index.and_then(|index| self.0.remove(index)).is_some()
    }

    pub fn optional(&mut self, name: &str) -> Option<&'a str> {
        let value =
            |word: &'a str| word.split_once('=').filter(|it| it.0.eq_ignore_ascii_case(name));
        let index = self.0.iter().position(|word| value(word).is_some())?;
        self.0.remove(index).and_then(value).map(|it| it.1)
    }

    pub fn value(&mut self, name: &str) -> Found<&'a str> {
        self.optional(name).ok_or_else(|| format!("{name}= is missing"))
    }

    pub fn number<T: FromStr>(&mut self, name: &str) -> Found<T> {
        number(self.value(name)?, name)
    }

    pub fn number_or<T: FromStr>(&mut self, name: &str, usual: T) -> Found<T> {
        self.optional(name).map_or(Ok(usual), |text| number(text, name))
    }

    pub fn bytes(&mut self) -> Found<Vec<u8>> {
        self.0.drain(..).map(|word| number::<u8>(word, "a byte")).collect()
    }

    pub fn spot(&mut self) -> Found<Spot> {
        Ok(Spot { column: self.number("column")?, row: self.number("row")? })
    }

    pub fn colour(&mut self) -> Found<Attribute> {
        colour(self.value("colour")?)
    }

    pub fn heading(&mut self, name: &str) -> Found<Heading> {
        heading(self.value(name)?)
    }

    pub fn end(&self) -> Found<()> {
        self.0.front().map_or(Ok(()), |word| Err(format!("{} is not expected", shown(word))))
    }
}

/// Quotes a piece of the text for an error message.
pub fn shown(text: &str) -> String {
    format!("`{}`", printable(&text.chars().take(40).collect::<String>()))
}

pub fn number<T: FromStr>(text: &str, what: &str) -> Found<T> {
    text.parse().map_err(|_| format!("{} is not a number that {what} can be", shown(text)))
}

pub fn choice(text: &str, names: &[&str]) -> Found<usize> {
    let index = names.iter().position(|name| name.eq_ignore_ascii_case(text));
    index.ok_or_else(|| format!("{} is not {}", shown(text), joined(names.iter().copied(), "or")))
}

pub fn heading(text: &str) -> Found<Heading> {
    Ok([Heading::Left, Heading::Right][choice(text, &HEADINGS)?])
}

/// The paper may be left out for black.
pub fn colour(text: &str) -> Found<Attribute> {
    let mut attribute = 0;
    for (index, word) in text.split('/').enumerate() {
        attribute |= match (choice(word, &["bright", "flash"]), index) {
            (Ok(effect), 1..) => [Attribute::BRIGHT, Attribute::FLASH][effect],
            (Err(error), 2..) => return Err(error),
            _ => (choice(word, &Attribute::COLOUR_NAMES)? as u8) << (3 * index),
        };
    }
    Ok(Attribute(attribute))
}

pub fn dots(text: &str, width: usize) -> Found<u16> {
    let is_dot = |it: char| it == PAPER || it.eq_ignore_ascii_case(&INK);
    if text.len() != width || !text.chars().all(is_dot) {
        return Err(format!(
            "{} is not a row of {width} pixels, each {PAPER} or {INK}",
            shown(text)
        ));
    }
    Ok(text.chars().fold(0, |row, it| row << 1 | u16::from(it != PAPER)))
}
