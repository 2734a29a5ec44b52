//! From text to an expression's tree.

use super::{Node, Operator};
use crate::{debugger::number, machine::Refusal};

/// It bounds the depth of the tree, and so of every recursion over it.
const MAX_TOKENS: usize = 200;

/// From the loosest to the tightest. Unlike C's, `a & 1 == 0` means what it seems to.
const LEVELS: [&[(&str, Operator)]; 9] = {
    use Operator::*;
    [
        &[("||", LogicalOr), ("or", LogicalOr)],
        &[("&&", LogicalAnd), ("and", LogicalAnd)],
        &[
            ("==", Equal),
            ("=", Equal),
            ("!=", Unequal),
            ("<", Less),
            ("<=", AtMost),
            (">", Greater),
            (">=", AtLeast),
        ],
        &[("|", Or)],
        &[("^", Xor)],
        &[("&", And)],
        &[("<<", ShiftLeft), (">>", ShiftRight)],
        &[("+", Add), ("-", Subtract)],
        &[("*", Multiply), ("/", Divide), ("%", Remainder)],
    ]
};

pub fn parse(text: &str) -> Result<Node, Refusal> {
    let tokens: Vec<_> = tokens(text).take(MAX_TOKENS + 1).collect();
    if tokens.len() > MAX_TOKENS {
        return Err(Refusal(format!("an expression may have at most {MAX_TOKENS} parts")));
    }
    let mut parser = Parser { tokens: &tokens };
    let root = parser.binary(0)?;
    match parser.tokens {
        [] => Ok(root),
        [extra, ..] => Err(Refusal(format!("{extra:?} is not expected"))),
    }
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || "_.@?$#'".contains(character)
}

fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        text = text.trim_start();
        let first = text.chars().next()?;
        let is_pair =
            ["||", "&&", "==", "!=", "<=", ">=", "<<", ">>"].iter().any(|it| text.starts_with(it));
        let length = match first {
            _ if is_in_word(first) => text.find(|it| !is_in_word(it)).unwrap_or(text.len()),
            _ if is_pair => 2,
            _ => first.len_utf8(),
        };
        let token;
        (token, text) = text.split_at(length);
        Some(token)
    })
}

fn join(operator: Operator, left: Node, right: Node) -> Node {
    Node::Binary(operator, Box::new(left), Box::new(right))
}

struct Parser<'a> {
    tokens: &'a [&'a str],
}

impl Parser<'_> {
    fn take(&mut self, wanted: &str) -> bool {
        let found = self.tokens.first().is_some_and(|token| token.eq_ignore_ascii_case(wanted));
        self.tokens = &self.tokens[usize::from(found)..];
        found
    }

    fn binary(&mut self, level: usize) -> Result<Node, Refusal> {
        let Some(operators) = LEVELS.get(level) else { return self.operand() };
        let mut left = self.binary(level + 1)?;
        while let Some(&(_, operator)) = operators.iter().find(|(sign, _)| self.take(sign)) {
            left = join(operator, left, self.binary(level + 1)?);
        }
        Ok(left)
    }

    fn operand(&mut self) -> Result<Node, Refusal> {
        let token =
            *self.tokens.split_off_first().ok_or_else(|| Refusal::new("a value is missing"))?;
        Ok(match token {
            "-" => join(Operator::Subtract, Node::Number(0), self.operand()?),
            "!" => join(Operator::Equal, Node::Number(0), self.operand()?),
            "~" => join(Operator::Xor, Node::Number(-1), self.operand()?),
            "(" => self.enclosed(")")?,
            "[" => self.memory(1)?,
            "w" | "W" if self.take("[") => self.memory(2)?,
            "l" | "L" if self.take("[") => self.memory(4)?,
            _ if token.starts_with(|it: char| it.is_ascii_digit() || "$#".contains(it)) => {
                let unreadable = |_| Refusal(format!("{token:?} is not a number of up to 32 bits"));
                Node::Number(number::parse::<u32>(token).map_err(unreadable)?.into())
            }
            _ if token.starts_with(is_in_word) => Node::Name(token.into()),
            _ => return Err(Refusal(format!("{token:?} is not expected"))),
        })
    }

    fn memory(&mut self, bytes: u32) -> Result<Node, Refusal> {
        Ok(Node::Memory { bytes, address: Box::new(self.enclosed("]")?) })
    }

    fn enclosed(&mut self, closing: &str) -> Result<Node, Refusal> {
        let inner = self.binary(0)?;
        if self.take(closing) {
            Ok(inner)
        } else {
            Err(Refusal(format!("a `{closing}` is missing")))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn operators_bind_as_brackets_would() {
        for (plain, bracketed) in [
            ("a & 1 == 0", "(a & 1) = 0"),
            ("1 + 2 * 3 - 4", "(1 + (2 * 3)) - 4"),
            ("a<1||b>=2&&!c", "(a < 1) OR ((b >= 2) and (!c))"),
            ("-w[hl+$10]<<1", "(-(W[hl + 16])) << 0x1"),
        ] {
            assert_eq!(parse(plain).unwrap(), parse(bracketed).unwrap());
        }
    }

    #[test]
    fn any_text_parses_or_gets_one_printable_line() {
        let pieces =
            ["(", ")", "[", "]", "w", "-", "<", "=", "é", "\x1B", "$", "9999999", "a", " "];
        let mut random = fastrand::Rng::with_seed(1);
        let mut texts = vec!["(".repeat(100_000), "(".repeat(MAX_TOKENS)];
        texts.extend(
            (0..20_000)
                .map(|_| (0..random.usize(..9)).filter_map(|_| random.choice(pieces)).collect()),
        );
        for error in texts.iter().filter_map(|text| parse(text).err()) {
            assert!(!error.0.contains(char::is_control), "{error:?}");
        }
    }
}
