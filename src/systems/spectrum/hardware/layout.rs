//! The forty keys: where they are, what is printed on them, and how to type with them.

use crate::{input::Key, machine::KeyCap};

/// For each key: its label, its keyword, its meaning with SYMBOL SHIFT, and its meanings in
/// extended mode without and with SYMBOL SHIFT. A digit's keyword is its meaning with CAPS SHIFT.
#[rustfmt::skip]
const ROWS: [[[&str; 5]; 10]; 4] = [
    [
        ["1", "EDIT", "!", "BLUE", "DEF FN"], ["2", "CAPS LOCK", "@", "RED", "FN"],
        ["3", "TRUE VIDEO", "#", "MAGENTA", "LINE"], ["4", "INV VIDEO", "$", "GREEN", "OPEN #"],
        ["5", "←", "%", "CYAN", "CLOSE #"], ["6", "↓", "&", "YELLOW", "MOVE"],
        ["7", "↑", "'", "WHITE", "ERASE"], ["8", "→", "(", "", "POINT"],
        ["9", "GRAPHICS", ")", "", "CAT"], ["0", "DELETE", "_", "BLACK", "FORMAT"],
    ],
    [
        ["Q", "PLOT", "<=", "SIN", "ASN"], ["W", "DRAW", "<>", "COS", "ACS"],
        ["E", "REM", ">=", "TAN", "ATN"], ["R", "RUN", "<", "INT", "VERIFY"],
        ["T", "RAND", ">", "RND", "MERGE"], ["Y", "RETURN", "AND", "STR$", "["],
        ["U", "IF", "OR", "CHR$", "]"], ["I", "INPUT", "AT", "CODE", "IN"],
        ["O", "POKE", ";", "PEEK", "OUT"], ["P", "PRINT", "\"", "TAB", "©"],
    ],
    [
        ["A", "NEW", "STOP", "READ", "~"], ["S", "SAVE", "NOT", "RESTORE", "|"],
        ["D", "DIM", "STEP", "DATA", "\\"], ["F", "FOR", "TO", "SGN", "{"],
        ["G", "GO TO", "THEN", "ABS", "}"], ["H", "GO SUB", "^", "SQR", "CIRCLE"],
        ["J", "LOAD", "-", "VAL", "VAL$"], ["K", "LIST", "+", "LEN", "SCREEN$"],
        ["L", "LET", "=", "USR", "ATTR"], ["ENTER", "", "", "", ""],
    ],
    [
        ["CAPS SHIFT", "", "", "", ""], ["Z", "COPY", ":", "LN", "BEEP"],
        ["X", "CLEAR", "£", "EXP", "INK"], ["C", "CONT", "?", "LPRINT", "PAPER"],
        ["V", "CLS", "/", "LLIST", "FLASH"], ["B", "BORDER", "*", "BIN", "BRIGHT"],
        ["N", "NEXT", ",", "INKEY$", "OVER"], ["M", "PAUSE", ".", "PI", "INVERSE"],
        ["SYMBOL SHIFT", "", "", "", ""], ["SPACE", "BREAK", "", "", ""],
    ],
];
const WITH_SYMBOL: usize = 2;
const EXTENDED_WITH_SYMBOL: usize = 4;

pub const EXTENDED_MODE: [Key; 2] = [Key::Shift, Key::Symbol];

fn key_of(label: &str) -> Key {
    match label {
        "ENTER" => Key::Enter,
        "SPACE" => Key::Space,
        "CAPS SHIFT" => Key::Shift,
        "SYMBOL SHIFT" => Key::Symbol,
        _ => Key::Char(label.as_bytes()[0].to_ascii_lowercase().into()),
    }
}

/// The row and column of a key of the matrix.
pub fn place(key: Key) -> Option<(usize, usize)> {
    let index = ROWS.as_flattened().iter().position(|legends| key_of(legends[0]) == key)?;
    Some((index / 10, index % 10))
}

fn key_with(legend: usize, character: char) -> Option<Key> {
    let found = ROWS.as_flattened().iter().find(|legends| legends[legend].chars().eq([character]));
    found.map(|legends| key_of(legends[0]))
}

/// The keys of the matrix that `key` presses. The later models' extra keys each press two.
pub fn chord(key: Key) -> impl Iterator<Item = Key> {
    let shifted = |digit| [Some(Key::Shift), Some(Key::Char(digit))];
    let keys = match key {
        Key::Left => shifted('5'),
        Key::Down => shifted('6'),
        Key::Up => shifted('7'),
        Key::Right => shifted('8'),
        Key::Backspace | Key::Delete => shifted('0'),
        Key::CapsLock => shifted('2'),
        Key::RightShift => [None, Some(Key::Shift)],
        Key::Control | Key::Alt => [None, Some(Key::Symbol)],
        Key::Keypad('\n') => [None, Some(Key::Enter)],
        Key::Char(character) | Key::Keypad(character) => match key_with(WITH_SYMBOL, character) {
            Some(key) => [Some(Key::Symbol), Some(key)],
            None => [None, Some(Key::Char(character))],
        },
        _ => [None, Some(key)],
    };
    keys.into_iter().flatten().filter(|&key| place(key).is_some())
}

pub fn chords_for(character: char) -> Vec<Vec<Key>> {
    let chord = match character {
        '\n' => vec![Key::Enter],
        ' ' => vec![Key::Space],
        'A'..='Z' => vec![Key::Shift, Key::Char(character.to_ascii_lowercase())],
        _ => chord(Key::Char(character)).collect(),
    };
    match key_with(EXTENDED_WITH_SYMBOL, character) {
        Some(key) => vec![EXTENDED_MODE.to_vec(), vec![Key::Symbol, key]],
        None if chord.is_empty() => Vec::new(),
        None => vec![chord],
    }
}

pub fn chords_for_text(text: &str) -> Vec<Vec<Key>> {
    text.chars().flat_map(chords_for).collect()
}

/// Chooses BASIC on the 128K's menu, waits for it to open, and types a command.
pub fn chords_from_menu(command: &str) -> Vec<Vec<Key>> {
    let basic = vec![vec![Key::Down], vec![Key::Enter], vec![], vec![], vec![]];
    [basic, chords_for_text(command)].concat()
}

pub fn key_caps() -> Vec<Vec<KeyCap>> {
    let cap = |&[label, ref legends @ ..]: &[&'static str; 5]| {
        let key = key_of(label);
        let width = match key {
            Key::Shift => 5,
            Key::Space => 6,
            _ => 4,
        };
        KeyCap { key, label, legends: *legends, width }
    };
    ROWS.iter().map(|row| row.iter().map(cap).collect()).collect()
}
