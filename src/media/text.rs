//! Text that comes from a file.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// Reads text as a web browser in Western Europe does: by its byte order mark, or as UTF-8, or in
/// the likeliest code page, which is mostly Windows-1252.
pub fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(b"uk"), Utf8Detection::Allow).decode(bytes).0.into_owned()
}

pub fn latin_1(bytes: &[u8]) -> String {
    encoding_rs::mem::decode_latin1(bytes).into_owned()
}

/// Lines may end with LF, CR LF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

/// Whether a file is plain text of one byte or more a character. UTF-16 is not.
pub fn is_text(bytes: &[u8]) -> bool {
    !bytes.is_empty() && bytes.iter().all(|byte| *byte >= b' ' || b"\t\n\x0C\r\x1A".contains(byte))
}

/// One line that can do nothing to a terminal: line ends and tabs become spaces, and other control
/// characters question marks.
pub fn printable(text: &str) -> String {
    let safe = |character| match character {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
        // These change the direction of the text that follows.
        '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => {
            '?'
        }
        _ if character.is_control() => '?',
        _ => character,
    };
    text.chars().map(safe).collect()
}

pub fn printable_bytes(bytes: &[u8]) -> String {
    printable(&decode(bytes))
}

/// `1 byte`, `2 bytes`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `.a, .b or .c`.
pub fn extensions(extensions: &[&str]) -> String {
    joined(extensions.iter().map(|extension| format!(".{extension}")), "or")
}

/// `a, b or c`.
pub fn joined(words: impl IntoIterator<Item = impl Into<String>>, conjunction: &str) -> String {
    let mut words: Vec<String> = words.into_iter().map(Into::into).collect();
    let last = words.pop().unwrap_or_default();
    if words.is_empty() { last } else { format!("{} {conjunction} {last}", words.join(", ")) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        for bytes in [
            "£5™".as_bytes(),
            "\u{FEFF}£5™".as_bytes(),
            b"\xA35\x99",
            b"\xFF\xFE\xA3\x005\x00\x22\x21",
            b"\xFE\xFF\x00\xA3\x005\x21\x22",
        ] {
            assert_eq!(decode(bytes), "£5™");
        }
    }

    #[test]
    fn short_western_texts_stay_in_windows_1252() {
        for text in
            ["£7.95", "© 1984", "Vidas ¡infinitas!", "Año", "Größe", "è", "½ speed", "l’été"]
        {
            assert_eq!(decode(&encoding_rs::WINDOWS_1252.encode(text).0), text);
        }
    }

    #[test]
    fn every_line_end_counts_once() {
        assert_eq!(lines("a\nb\r\n\r\nc\rd\n").collect::<Vec<_>>(), ["a", "b", "", "c", "d"]);
    }

    #[test]
    fn escapes_and_line_ends_do_not_survive() {
        assert_eq!(printable("a\x1B[2J\u{9B}b\nc\u{202E}é"), "a?[2J?b c?é");
    }
}
