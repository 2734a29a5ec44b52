//! POKEs as magazines print them.
//!
//! A number too large for a byte is an address, and those after it are for that and the next
//! addresses. `x` or `n` stands for a value that is asked for. Any other words are the cheat's name.

use super::{SyntaxError, parse_number};
use crate::{
    cheats::{Cheat, Poke},
    machine::Address,
    media::text,
};

const MAX_POKES: usize = 1000;

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    Number(u32, &'a str),
    Unknown(&'a str),
    Keyword,
    Word(&'a str),
    /// A comma or an equals sign, after which a value must come.
    Comma,
    /// After a bank, or between statements.
    Colon,
    /// Between the ends of a run of addresses.
    Dash,
}

pub fn parse(typed: &str) -> Result<Cheat, SyntaxError> {
    use Token::*;
    let (mut pokes, mut name) = (Vec::new(), Vec::new());
    let tokens = tokens(typed);
    let mut rest = &tokens[..];
    while let [token, after @ ..] = rest {
        let (bank, statement) = match *rest {
            [Number(bank @ ..=8, _), Colon | Comma, Number(256.., _), ..] => {
                (Some(bank as u8).filter(|&bank| bank != 8), &rest[2..])
            }
            _ => (None, rest),
        };
        rest = match *statement {
            // The number of a line of BASIC.
            [Number(..), Keyword, Number(..), ..] if pokes.is_empty() || is_line(*token) => after,
            [Number(first @ 256.., _), Dash, Number(last @ 256.., _), ref tail @ ..] => {
                let (values, tail) = values(first, tail)?;
                let count = (last.saturating_sub(first) as usize + 1).min(MAX_POKES + 1);
                add(&mut pokes, bank, first, values.into_iter().cycle().take(count));
                tail
            }
            [Number(address @ 256.., _), ref tail @ ..] => {
                let (values, tail) = values(address, tail)?;
                add(&mut pokes, bank, address, values.into_iter());
                tail
            }
            [Number(_, word) | Unknown(word) | Word(word), ..] => {
                name.push(word);
                after
            }
            _ => after,
        };
        if pokes.len() > MAX_POKES {
            return Err(SyntaxError::new(format!("a cheat has at most {MAX_POKES} POKEs")));
        }
    }
    if pokes.is_empty() {
        return Err(SyntaxError::new("an address and a value are missing, as in 35899,0"));
    }
    let mut cheat = Cheat { name: text::printable(&name.join(" ")), pokes, is_own: true };
    if !cheat.name.contains(char::is_alphabetic) {
        cheat.name = cheat.listing();
    }
    Ok(cheat)
}

fn is_line(token: Token) -> bool {
    matches!(token, Token::Number(..=9999, _))
}

/// Those that follow an address, and what is left.
fn values<'t, 'a>(
    address: u32,
    mut rest: &'t [Token<'a>],
) -> Result<(Vec<Option<u8>>, &'t [Token<'a>]), SyntaxError> {
    use Token::*;
    let mut values = Vec::new();
    loop {
        let (value, tail) = match *rest {
            [Comma, value, ref tail @ ..] => (value, tail),
            [value, ref tail @ ..] if values.is_empty() => (value, tail),
            _ => break,
        };
        values.push(match value {
            Number(byte @ ..=255, _) => Some(byte as u8),
            Unknown(_) => None,
            Number(_, text) if values.is_empty() && rest[0] == Comma => {
                return Err(SyntaxError::new(format!("{text} is too large for a byte")));
            }
            _ => break,
        });
        rest = tail;
    }
    if values.is_empty() {
        return Err(SyntaxError::new(format!("the value for {address} is missing")));
    }
    Ok((values, rest))
}

fn add(
    pokes: &mut Vec<Poke>,
    bank: Option<u8>,
    offset: u32,
    values: impl Iterator<Item = Option<u8>>,
) {
    let first = Address { bank, offset };
    let poke = |(value, at)| Poke { address: first.plus(at), value, original: None };
    pokes.extend(values.zip(0..).map(poke));
}

fn tokens(mut text: &str) -> Vec<Token<'_>> {
    let is_of_word = |it: char| it.is_alphanumeric() || "$#&'?".contains(it);
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let is_keyword = text.get(..4).is_some_and(|it| it.eq_ignore_ascii_case("poke"))
            && text[4..].starts_with(|it: char| it.is_ascii_digit());
        let word =
            if is_keyword { 4 } else { text.len() - text.trim_start_matches(is_of_word).len() };
        let (piece, rest) = text.split_at(word.max(first.len_utf8()));
        text = rest;
        tokens.push(match &*piece.to_lowercase() {
            "," | "=" => Token::Comma,
            ":" => Token::Colon,
            "-" | "–" | "to" if matches!(tokens.last(), Some(Token::Number(256.., _))) => {
                Token::Dash
            }
            "poke" | "pokes" | "and" | "&" => Token::Keyword,
            "x" | "n" | "xx" | "nn" | "?" => Token::Unknown(piece),
            _ if word == 0 => continue,
            lower => number(lower).map_or(Token::Word(piece), |it| Token::Number(it, piece)),
        });
    }
    tokens
}

/// Magazines mark hexadecimal with `#` or `&` too.
fn number(word: &str) -> Option<u32> {
    match word.strip_prefix(['#', '&']) {
        Some(digits) => u32::from_str_radix(digits, 16).ok(),
        None => parse_number(word, "a number").ok(),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn the_forms_that_magazines_print_are_read() {
        for (typed, listing) in [
            ("35899,0", "POKE 35899,0"),
            ("poke 35899 , 0", "POKE 35899,0"),
            ("POKE35899,0", "POKE 35899,0"),
            ("35899 0", "POKE 35899,0"),
            ("35899=0", "POKE 35899,0"),
            ("$8C3B,#C9", "POKE 35899,201"),
            ("8C3Bh,0", "POKE 35899,0"),
            ("35899,0:35900,1", "POKE 35899,0: POKE 35900,1"),
            ("35899,0 35900,1", "POKE 35899,0: POKE 35900,1"),
            ("35899,0, 35900,1", "POKE 35899,0: POKE 35900,1"),
            ("35899,0 & 35900,1", "POKE 35899,0: POKE 35900,1"),
            ("10 POKE 35899,0 300 POKE 35900,1", "POKE 35899,0: POKE 35900,1"),
            ("35899,0,1", "POKE 35899,0: POKE 35900,1"),
            ("35899-35900,0", "POKE 35899,0: POKE 35900,0"),
            ("POKE 34269,n", "POKE 34269,n"),
            ("7:49152,0 8,35899,0", "POKE 7:49152,0: POKE 35899,0"),
        ] {
            let cheat = parse(typed).unwrap();
            assert_eq!((&*cheat.listing(), &*cheat.name), (listing, listing), "{typed}");
        }
    }

    #[test]
    fn other_words_name_the_cheat() {
        for (typed, name) in [
            ("Infinite lives: POKE 35899,0", "Infinite lives"),
            ("POKE 35899,0 - 255 lives", "255 lives"),
            ("35899,0 (Walk to the end)", "Walk to the end"),
        ] {
            let cheat = parse(typed).unwrap();
            assert_eq!((&*cheat.listing(), &*cheat.name), ("POKE 35899,0", name));
        }
    }

    #[test]
    fn a_mistake_is_named() {
        for (typed, complaint) in [
            ("35899,300", "300 is too large for a byte"),
            ("POKE 35899", "the value for 35899 is missing"),
            ("lives", "an address and a value are missing, as in 35899,0"),
            ("1000-9000000,0", "a cheat has at most 1000 POKEs"),
        ] {
            assert_eq!(parse(typed).unwrap_err().to_string(), complaint);
        }
    }

    proptest! {
        #![proptest_config(crate::seeded_proptest())]

        #[test]
        fn whatever_is_read_is_listed_so_that_it_reads_the_same(
            typed in "(poke|[ ,:#é=x-]|[0-7]|[0-9]{2,5}){0,12}",
        ) {
            if let Ok(cheat) = parse(&typed) {
                prop_assert_eq!(parse(&cheat.listing()).unwrap().pokes, cheat.pokes);
            }
        }
    }
}
