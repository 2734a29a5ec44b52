//! Labels, from the symbol files that assemblers write.

use std::collections::{BTreeMap, HashMap};

use super::number;
use crate::media::{FormatError, text};

/// How far past a label an address may be and still be named after it.
const MAX_OFFSET: u32 = 0x400;

#[derive(Clone, Debug, Default)]
pub struct Symbols {
    values: BTreeMap<String, u32>,
    /// By name in lower case.
    folded: HashMap<String, u32>,
    names: BTreeMap<u32, String>,
}

impl Symbols {
    /// Reads `name EQU 08000H` (pasmo), `name: EQU 0x00008000` (sjasmplus), `name = $8000` and
    /// `00008000 T name` (nm).
    pub fn parse(bytes: &[u8]) -> Result<Vec<(String, u32)>, FormatError> {
        let source = text::decode(bytes);
        let mut labels = Vec::new();
        for (number, line) in (1..).zip(text::lines(&source)) {
            let line = line.split(';').next().unwrap_or_default().replace('=', " = ");
            let words: Vec<_> = line.trim_matches('\u{1A}').split_whitespace().collect();
            let label = match words[..] {
                [] | ["U" | "w", _] => continue,
                [first, ..] if first.starts_with('#') || first.starts_with("//") => continue,
                [name, sign, value] if sign == "=" || sign.eq_ignore_ascii_case("equ") => {
                    Some(name.trim_end_matches(':')).zip(number::parse(value).ok())
                }
                [value, kind, name] if kind.len() == 1 => {
                    Some(name).zip(u32::from_str_radix(value, 16).ok())
                }
                _ => None,
            };
            let (name, value) = label.filter(|(name, _)| !name.is_empty()).ok_or_else(|| {
                FormatError::new(format!("line {number} is not like `name EQU 0x8000`"))
            })?;
            labels.push((text::printable(name), value));
        }
        Ok(labels)
    }

    /// Adds labels, or moves those that it knows.
    pub fn extend(&mut self, labels: impl IntoIterator<Item = (String, u32)>) {
        self.values.extend(labels);
        let all = || self.values.iter().rev();
        self.folded = all().map(|(name, &value)| (name.to_lowercase(), value)).collect();
        self.names = all().map(|(name, &value)| (value, name.clone())).collect();
    }

    /// Letter case matters only between labels that differ in nothing else.
    pub fn value(&self, name: &str) -> Option<u32> {
        self.values.get(name).or_else(|| self.folded.get(&name.to_lowercase())).copied()
    }

    pub fn name(&self, address: u32) -> Option<&str> {
        self.names.get(&address).map(String::as_str)
    }

    /// The last label at or shortly before an address.
    pub fn preceding(&self, address: u32) -> Option<(u32, &str)> {
        let (&start, name) =
            self.names.range(address.saturating_sub(MAX_OFFSET)..=address).next_back()?;
        Some((start, name))
    }

    pub fn all(&self) -> impl Iterator<Item = (&str, u32)> {
        self.values.iter().map(|(name, &value)| (name.as_str(), value))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Symbols {
        let mut symbols = Symbols::default();
        symbols.extend(Symbols::parse(text.as_bytes()).unwrap());
        symbols
    }

    #[test]
    fn each_assemblers_spelling_gives_the_same_label() {
        for text in [
            "main.loop\tEQU 08006H\n",
            "\u{FEFF}; made by sjasmplus\r\n\r\nmain.loop: EQU 0x00008006\r\n",
            "x equ 1\rmain.loop=$8006 ; addr, public",
            "         U missing\n00008006 T main.loop\n",
            "main.loop equ 32774\n\u{1A}",
        ] {
            assert_eq!(read(text).name(0x8006), Some("main.loop"), "{text:?}");
        }
    }

    #[test]
    fn case_matters_only_where_it_tells_labels_apart() {
        let symbols = read("Loop EQU 1\nloop EQU 2\nStart EQU 3");
        let values = ["Loop", "loop", "START", "end"].map(|name| symbols.value(name));
        assert_eq!(values, [Some(1), Some(2), Some(3), None]);
    }

    #[test]
    fn a_line_that_is_not_understood_is_named() {
        for bad in ["ld a,1", "x EQU", "x EQU 0x100000000", "x EQU 80G0H", ": EQU 1"] {
            let error = Symbols::parse(format!("a EQU 1\r\n\r\n{bad}").as_bytes()).unwrap_err();
            assert!(error.to_string().starts_with("line 3 "), "{bad}");
        }
    }

    #[test]
    fn any_file_gives_printable_labels_or_an_error() {
        let pieces =
            ["a", "é", " EQU ", "=", ":", "$", "1", "H", "\n", "\x1B", ";", " ", "\u{202E}"];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let text: String =
                (0..random.usize(..7)).filter_map(|_| random.choice(pieces)).collect();
            for (name, _) in Symbols::parse(text.as_bytes()).unwrap_or_default() {
                assert!(!name.contains(['\x1B', '\u{202E}']));
            }
        }
    }
}
