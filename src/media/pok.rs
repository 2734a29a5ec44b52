//! POK files: named lists of POKEs.
//!
//! `N` and a name start a trainer. Each `M` line, and the last `Z` line, holds a bank, an address,
//! a value and the original value. `Y` ends the file.

use std::fmt::Write;

use super::{FormatError, MEGABYTE, text};

const SIZE_LIMIT: usize = MEGABYTE;
/// A bank with this bit set stands for whatever is paged in.
const AS_PAGED: u8 = 8;
const ASK: u32 = 256;

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Trainer {
    /// Printable.
    pub name: String,
    pub pokes: Vec<Poke>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Poke {
    /// `None` for whatever is paged in.
    pub bank: Option<u8>,
    pub address: u16,
    /// `None` where the player is to be asked.
    pub value: Option<u8>,
    /// `None` where the file says 0, which it also does when it does not know.
    pub original: Option<u8>,
}

/// The trainers that have any POKEs. There is at least one.
pub fn parse(bytes: &[u8]) -> Result<Vec<Trainer>, FormatError> {
    if bytes.len() > SIZE_LIMIT {
        return Err(FormatError::new("the POK file is larger than the limit of 1 MB"));
    }
    let text = text::decode(bytes);
    let lines = (1..).zip(text::lines(&text).map(trim)).filter(|(_, line)| !line.is_empty());
    let mut trainers = Vec::new();
    // Files are sometimes joined, and sometimes have remarks after the `Y`.
    let mut count_at_end_mark = None;
    let mut unfinished_line = None;
    for (number, line) in lines {
        unfinished_line = line.starts_with(['M', 'm', 'N', 'n']).then_some(number);
        if line.eq_ignore_ascii_case("Y") {
            count_at_end_mark = Some(trainers.len());
        } else if let Err(cause) = read_line(line, &mut trainers)
            && count_at_end_mark.is_none_or(|count| trainers[count..].iter().any(has_pokes))
        {
            return Err(cause.within(format_args!("line {number}")));
        }
    }
    if let Some(number) = unfinished_line.filter(|_| count_at_end_mark.is_none()) {
        return Err(FormatError(format!("line {number}: the file ends in the middle of a cheat")));
    }
    trainers.retain(has_pokes);
    if trainers.is_empty() {
        Err(FormatError::new("the file holds no POKEs"))
    } else {
        Ok(trainers)
    }
}

fn has_pokes(trainer: &Trainer) -> bool {
    !trainer.pokes.is_empty()
}

/// Also drops the end-of-file marks and padding of old systems.
fn trim(line: &str) -> &str {
    line.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\0' | '\x1A' | '\u{FEFF}'))
}

fn read_line(line: &str, trainers: &mut Vec<Trainer>) -> Result<(), FormatError> {
    if let Some(name) = line.strip_prefix(['N', 'n']) {
        let name = match name.trim() {
            "" => format!("Cheat {}", trainers.len() + 1),
            name => text::printable(name).replace('\u{A0}', " "),
        };
        trainers.push(Trainer { name, pokes: Vec::new() });
    } else if let Some(fields) = line.strip_prefix(['M', 'm', 'Z', 'z']) {
        let poke = read_poke(fields)?;
        let trainer = trainers.last_mut();
        trainer.ok_or(FormatError::new("a POKE comes before any N line"))?.pokes.push(poke);
    } else {
        return Err(FormatError::new("a line of a POK file starts with N, M, Z or Y"));
    }
    Ok(())
}

fn read_poke(fields: &str) -> Result<Poke, FormatError> {
    let mut fields =
        fields.split(|c: char| c.is_whitespace() || c == ',').filter(|f| !f.is_empty());
    let mut number = |what: &str, max: u32| {
        let field = fields.next().ok_or_else(|| FormatError(format!("the {what} is missing")))?;
        field.parse::<u32>().ok().filter(|&number| number <= max).ok_or_else(|| {
            FormatError::new(format!("the {what} is `{field:.20}`, not a number from 0 to {max}"))
        })
    };
    let bank = number("bank", 15)? as u8;
    let address = number("address", 0xFFFF)? as u16;
    let value = number("value", ASK)?;
    let original = number("original value", ASK)?;
    Ok(Poke {
        bank: (bank & AS_PAGED == 0).then_some(bank),
        address,
        value: value.try_into().ok(),
        original: original.try_into().ok().filter(|&original| original != 0),
    })
}

pub fn write(trainers: &[Trainer]) -> String {
    let mut file = String::new();
    for trainer in trainers.iter().filter(|trainer| has_pokes(trainer)) {
        _ = writeln!(file, "N{}", text::printable(&trainer.name));
        for (count, poke) in (1..).zip(&trainer.pokes) {
            _ = writeln!(
                file,
                "{} {:2} {:5} {:3} {:3}",
                if count == trainer.pokes.len() { 'Z' } else { 'M' },
                poke.bank.unwrap_or(AS_PAGED),
                poke.address,
                poke.value.map_or(ASK, u32::from),
                poke.original.unwrap_or(0),
            );
        }
    }
    file + "Y\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILE: &str =
        "NLives £\nM  8 35136   0  53\nZ  3 49152 256   0\nNAir\nZ  8 34800   1   0\nY\n";

    #[test]
    fn banks_questions_and_unknown_originals_are_read_and_written() {
        let trainers = parse(FILE.as_bytes()).unwrap();
        let pokes = vec![
            Poke { bank: None, address: 35136, value: Some(0), original: Some(53) },
            Poke { bank: Some(3), address: 49152, value: None, original: None },
        ];
        assert_eq!(trainers[0], Trainer { name: "Lives £".to_owned(), pokes });
        assert_eq!(write(&trainers), FILE);
    }

    #[test]
    fn files_are_read_as_they_are_found() {
        for variant in [
            FILE.replace('\n', "\r\n").into_bytes(),
            FILE.replace('\n', "\r").into_bytes(),
            FILE.replace('\n', " \n\n\t").replace("  ", "\t").into_bytes(),
            FILE.replace("Y\n", "").into_bytes(),
            FILE.replace("NAir", "Y\nNAir").into_bytes(),
            format!("\u{FEFF}{FILE}Made by me\nNo warranty\n\x1A").into_bytes(),
            FILE.chars().map(|character| character as u8).collect(),
        ] {
            assert_eq!(parse(&variant), parse(FILE.as_bytes()), "{}", variant.escape_ascii());
        }
    }

    #[test]
    fn a_mistake_is_named_with_its_line() {
        for (file, message) in [
            (
                "NA\r\n\r\nZ 8 70000 0 0",
                "line 3: the address is `70000`, not a number from 0 to 65535",
            ),
            ("NA\nZ 8 35136", "line 2: the value is missing"),
            ("Z 8 35136 0 0", "line 1: a POKE comes before any N line"),
            ("NA\nM 8 35136 0 0\n", "line 2: the file ends in the middle of a cheat"),
            ("NA\nY", "the file holds no POKEs"),
        ] {
            assert_eq!(parse(file.as_bytes()).unwrap_err().0, message);
        }
    }

    #[test]
    fn whatever_is_read_can_be_written_and_read_again() {
        for file in crate::media::corruptions(FILE.as_bytes(), 2000) {
            if let Ok(trainers) = parse(&file) {
                assert_eq!(parse(write(&trainers).as_bytes()), Ok(trainers));
            }
        }
    }
}
