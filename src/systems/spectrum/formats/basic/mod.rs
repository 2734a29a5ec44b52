//! Sinclair BASIC as it is stored: its characters, its keywords, and the programs on a tape.

mod listing;
#[cfg(test)]
mod tests;
mod tokeniser;

pub use listing::list;
pub use tokeniser::tokenise;

use super::tape::{FileKind, Header, Tape};

pub const ENTER: u8 = 0x0D;
pub const SPECTRUM: u8 = 0xA3;
pub const PLAY: u8 = 0xA4;
const FIRST_KEYWORD: u8 = 0xA5;
const VAL: u8 = 0xB0;
const BIN: u8 = 0xC4;
const OUT: u8 = 0xDF;
const REM: u8 = 0xEA;

const KEYWORDS: &str = "RND,INKEY$,PI,FN,POINT,SCREEN$,ATTR,AT,TAB,VAL$,CODE,VAL,LEN,SIN,COS,TAN,\
    ASN,ACS,ATN,LN,EXP,INT,SQR,SGN,ABS,PEEK,IN,USR,STR$,CHR$,NOT,BIN,OR,AND,<=,>=,<>,LINE,THEN,TO,\
    STEP,DEF FN,CAT,FORMAT,MOVE,ERASE,OPEN #,CLOSE #,MERGE,VERIFY,BEEP,CIRCLE,INK,PAPER,FLASH,\
    BRIGHT,INVERSE,OVER,OUT,LPRINT,LLIST,STOP,READ,DATA,RESTORE,NEW,BORDER,CONTINUE,DIM,REM,FOR,\
    GO TO,GO SUB,INPUT,LOAD,LIST,LET,PAUSE,NEXT,POKE,PRINT,PLOT,RUN,SAVE,RANDOMIZE,IF,CLS,DRAW,\
    CLEAR,RETURN,COPY";

/// From 127 on: the copyright sign, the blocks, and the user's own graphics by their letters.
const SYMBOLS: &str = "©\u{A0}▝▘▀▗▐▚▜▖▞▌▛▄▟▙█ⒶⒷⒸⒹⒺⒻⒼⒽⒾⒿⓀⓁⓂⓃⓄⓅⓆⓇⓈⓉⓊ";

pub fn keyword(code: u8) -> Option<&'static str> {
    KEYWORDS.split(',').nth(code.checked_sub(FIRST_KEYWORD)?.into())
}

/// `None` for a control code or a keyword.
pub fn character(code: u8) -> Option<char> {
    match code {
        ..b' ' => None,
        b'`' => Some('£'),
        b' '..127 => Some(code.into()),
        127.. => SYMBOLS.chars().nth(usize::from(code - 127)),
    }
}

/// The Spectrum's code for a character, or for what a word processor has made of one.
pub fn code_of(wanted: char) -> Option<u8> {
    match wanted {
        '\n' => Some(ENTER),
        '\t' | '\u{A0}' => Some(b' '),
        '↑' => Some(b'^'),
        '“' | '”' => Some(b'"'),
        '‘' | '’' => Some(b'\''),
        ' '..='~' => Some(wanted as u8),
        _ => (0..FIRST_KEYWORD).find(|&code| character(code) == Some(wanted)),
    }
}

/// The lines of the program in a block, without its variables, if the header announces one.
pub fn program<'a>(header: &Header, block: &'a [u8]) -> Option<&'a [u8]> {
    let [0xFF, data @ .., _checksum] = block else { return None };
    let length = data.len().min(header.parameters[1].into());
    (header.kind == FileKind::Program).then_some(&data[..length])
}

pub fn programs(tape: &Tape) -> impl Iterator<Item = &[u8]> {
    let pairs = tape.data_blocks().zip(tape.data_blocks().skip(1));
    pairs.filter_map(|(header, block)| program(&Header::parse(header)?, block))
}

/// Whether a program has an `OUT` to this port, written as a number or with `VAL`.
pub fn writes_to(program: &[u8], port: &[u8]) -> bool {
    let names_it = |rest: &[u8]| rest.strip_prefix(&[VAL, b'"']).unwrap_or(rest).starts_with(port);
    program.split(|&code| code == OUT).skip(1).any(names_it)
}

/// Whether it pages memory without updating the ROM's copy of the port, from which the 128K's
/// BASIC puts the old bank back after each statement.
pub fn pages_behind_rom(program: &[u8]) -> bool {
    writes_to(program, b"32765") && !knows_128k_basic(program)
}

/// Whether it names the ROM's copy of the paging port, or has a statement of the 128K's own.
pub fn knows_128k_basic(program: &[u8]) -> bool {
    program.windows(5).any(|text| {
        matches!(text, b"23388" | [b':', SPECTRUM, b':' | ENTER, ..])
            || matches!(text, [b':' | 0, PLAY, b'"', ..] | [b':' | 0, PLAY, b'a'..=b'z', b'$', ..])
    })
}
