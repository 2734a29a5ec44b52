//! Splitting a script into statements, and a statement into words.

use std::path::PathBuf;

use crate::{
    debugger::{
        Place, View,
        number::{self, NumberError},
    },
    machine::{Address, Refusal},
};

/// What is wrong with a command as it was written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SyntaxError(String);

impl SyntaxError {
    pub fn new(cause: impl Into<String>) -> Self {
        Self(cause.into())
    }
}

/// A place in memory as a command names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Location {
    Address(Address),
    /// A label from a symbol file, whatever its spelling, or else `[BANK:]EXPRESSION`.
    Symbolic(String),
}

impl Location {
    pub fn resolve(&self, view: View) -> Result<Address, Refusal> {
        let word = match self {
            Self::Address(address) => return Ok(*address),
            Self::Symbolic(word) => word,
        };
        let unknown = || Refusal(format!("{word:?} is neither an address nor a known label"));
        if let Some(address) = view.symbols.value(word) {
            return Ok(address.into());
        }
        let place = parse_place(word).map_err(|_| unknown())?;
        place.offset.check_names(view, None).map_err(|_| unknown())?;
        place.locate(view)
    }
}

/// The statements of one line, without its comment.
pub fn split(line: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(line);
    std::iter::from_fn(move || {
        let text = rest.take()?.trim_start();
        if text.starts_with('#') {
            return None;
        }
        let (statement, tail) = text.split_at(statement_length(text));
        rest = tail.strip_prefix(';');
        Some(statement.trim_end())
    })
    .filter(|statement| !statement.is_empty())
}

fn statement_length(text: &str) -> usize {
    let (mut quoted, mut escaped) = (false, false);
    for (index, character) in text.char_indices() {
        match character {
            _ if escaped => escaped = false,
            '\\' if quoted => escaped = true,
            '"' => quoted = !quoted,
            ';' if !quoted => return index,
            _ => {}
        }
    }
    text.len()
}

/// Reads a [`number`]; `what` names it in an error.
pub fn parse_number<T: TryFrom<u64>>(text: &str, what: &str) -> Result<T, SyntaxError> {
    number::parse(text).map_err(|error| match error {
        NumberError::Malformed => SyntaxError(format!("{what} must be a number, not {text:?}")),
        NumberError::TooLarge => SyntaxError(format!("{text} is too large for {what}")),
    })
}

fn split_bank(text: &str) -> Result<(Option<u8>, &str), SyntaxError> {
    let Some((bank, offset)) = text.split_once(':') else { return Ok((None, text)) };
    Ok((Some(parse_number(bank, "the bank")?), offset))
}

/// Reads `[BANK:]NUMBER`.
pub fn parse_address(text: &str) -> Result<Address, SyntaxError> {
    let (bank, offset) = split_bank(text)?;
    Ok(Address { bank, offset: parse_number(offset, "the address")? })
}

/// Reads `[BANK:]EXPRESSION`.
pub fn parse_place(text: &str) -> Result<Place, SyntaxError> {
    let (bank, offset) = split_bank(text)?;
    Ok(Place { bank, offset: offset.parse().map_err(|Refusal(cause)| SyntaxError(cause))? })
}

/// What is left of a statement. Each `what` names the expected thing, for messages.
#[derive(Clone, Debug)]
pub struct Words<'a> {
    rest: &'a str,
}

/// What a backslash means between quotes.
#[derive(Clone, Copy, PartialEq)]
enum Escapes {
    Text,
    /// Only `\"` is special, so that Windows paths need no doubling.
    Path,
}

impl<'a> Words<'a> {
    pub fn new(statement: &'a str) -> Self {
        Self { rest: statement.trim() }
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    /// The next word as it is written, quotes and all.
    fn peek(&self) -> Option<&'a str> {
        self.rest.split_whitespace().next()
    }

    /// Takes the next word if it is `keyword`, in any case and unquoted.
    pub fn keyword(&mut self, keyword: &str) -> bool {
        let found = self.peek().is_some_and(|word| word.eq_ignore_ascii_case(keyword));
        if found {
            self.rest = self.rest[keyword.len()..].trim_start();
        }
        found
    }

    /// Takes the next word if it is one of these keywords, and gives that keyword's value.
    pub fn one_of<T: Copy>(&mut self, choices: &[(&str, T)]) -> Option<T> {
        choices.iter().find(|(name, _)| self.keyword(name)).map(|&(_, choice)| choice)
    }

    /// Reads an argument that may be left off the end.
    pub fn optional<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, SyntaxError>,
    ) -> Result<Option<T>, SyntaxError> {
        (!self.is_empty()).then(|| read(self)).transpose()
    }

    /// A word, or a quoted text.
    pub fn word(&mut self, what: &str) -> Result<String, SyntaxError> {
        self.take(what, Escapes::Text)
    }

    pub fn optional_word(&mut self) -> Option<String> {
        self.word("a word").ok()
    }

    pub fn path(&mut self) -> Result<PathBuf, SyntaxError> {
        self.take("a file name", Escapes::Path).map(PathBuf::from)
    }

    pub fn number<T: TryFrom<u64>>(&mut self, what: &str) -> Result<T, SyntaxError> {
        parse_number(&self.word(what)?, what)
    }

    pub fn optional_number<T: TryFrom<u64>>(
        &mut self,
        what: &str,
    ) -> Result<Option<T>, SyntaxError> {
        self.optional(|words| words.number(what))
    }

    /// All that is left, as one or more bytes.
    pub fn bytes(&mut self) -> Result<Vec<u8>, SyntaxError> {
        let mut bytes = vec![self.number("a byte")?];
        while !self.is_empty() {
            bytes.push(self.number("a byte")?);
        }
        Ok(bytes)
    }

    pub fn location(&mut self) -> Result<Location, SyntaxError> {
        let word = self.word("an address")?;
        let may_be_label =
            word.starts_with(|first: char| first.is_alphabetic() || "_.@".contains(first));
        match parse_address(&word) {
            Ok(address) if !may_be_label => Ok(Location::Address(address)),
            Err(error)
                if !may_be_label && (word.starts_with('-') || parse_place(&word).is_err()) =>
            {
                Err(error)
            }
            _ => Ok(Location::Symbolic(word)),
        }
    }

    /// Takes all that is left, as it is written.
    pub fn rest(&mut self) -> &'a str {
        std::mem::take(&mut self.rest)
    }

    fn take(&mut self, what: &str, escapes: Escapes) -> Result<String, SyntaxError> {
        let (word, rest) = match (self.rest.strip_prefix('"'), self.peek()) {
            (Some(quoted), _) => unquote(quoted, escapes)?,
            (None, Some(word)) => (word.to_owned(), &self.rest[word.len()..]),
            (None, None) => return Err(SyntaxError(format!("{what} is missing"))),
        };
        self.rest = rest.trim_start();
        Ok(word)
    }
}

/// The text up to the closing quote, and what follows that.
fn unquote(quoted: &str, escapes: Escapes) -> Result<(String, &str), SyntaxError> {
    let mut text = String::new();
    let mut characters = quoted.chars();
    while let Some(character) = characters.next() {
        match character {
            '"' => return Ok((text, characters.as_str())),
            '\\' => match (characters.next(), escapes) {
                (Some('"'), _) => text.push('"'),
                (Some('\\'), Escapes::Text) => text.push('\\'),
                (Some('n'), Escapes::Text) => text.push('\n'),
                (Some('t'), Escapes::Text) => text.push('\t'),
                (Some(other), _) => text.extend(['\\', other]),
                (None, _) => break,
            },
            _ => text.push(character),
        }
    }
    Err(SyntaxError::new("a closing quote is missing"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn semicolons_and_hashes_are_plain_text_between_quotes() {
        let statements = |line| split(line).collect::<Vec<_>>();
        assert_eq!(statements(r#"type "a;\"; # b" ; regs"#), [r#"type "a;\"; # b""#, "regs"]);
        assert_eq!(statements("regs;; # text; regs"), ["regs"]);
        assert_eq!(statements("  # regs; regs"), [""; 0]);
        assert_eq!(statements("save game#2.sna\r"), ["save game#2.sna"]);
    }

    #[test]
    fn numbers_are_decimal_or_hex_in_any_assemblers_spelling() {
        for text in ["33792", "0x8400", "0X8400", "$8400", "#8400", "8400h", "08400H"] {
            assert_eq!(parse_number(text, "it"), Ok(0x8400_u16));
        }
        for text in
            ["", "$", "-1", "+1", "1.5", "h", "$84h", "84a", "65536", "99999999999999999999999"]
        {
            assert!(parse_number::<u16>(text, "it").is_err(), "{text}");
        }
    }

    #[test]
    fn backslashes_escape_in_text_but_not_in_paths() {
        let mut words = Words::new(r#""a\n\"\\" "C:\new games\x.tap""#);
        assert_eq!(words.word("text").unwrap(), "a\n\"\\");
        assert_eq!(words.path().unwrap(), PathBuf::from(r"C:\new games\x.tap"));
        assert!(words.is_empty());
    }
}
