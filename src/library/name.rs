//! What a file's name says of its game, whether it follows TOSEC's convention, as
//! `Hobbit, The v1.2 (1982)(Melbourne House)(Side A)[a].tzx` does, or is a slug such as
//! `the-hobbit-side-a.tzx`.

use super::search;
use crate::{
    media::{text::printable, tree::addresses},
    open::identify,
};

/// A word that numbers a piece of a game, when a number or a letter follows it.
const PIECES: [&str; 5] = ["side", "disk", "disc", "tape", "part"];
const SMALL_WORDS: [&str; 17] = [
    "a", "an", "and", "at", "by", "de", "for", "from", "in", "into", "n", "of", "on", "or", "the",
    "to", "vs",
];
/// Short words with no vowel that are not initials.
const ABBREVIATIONS: [&str; 5] = ["dr", "jr", "mr", "mrs", "st"];
/// The articles that TOSEC moves to the end of a title.
const ARTICLES: [&str; 12] =
    ["The", "A", "An", "Das", "Der", "Die", "El", "Il", "La", "Las", "Le", "Los"];
/// The longest name that MS-DOS allowed, to which many titles were cut.
const SHORT_NAME: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Name {
    pub title: String,
    pub year: Option<String>,
    pub publisher: Option<String>,
    /// What tells this file from the others of its game: `Side A`, `128K`.
    pub marks: Vec<String>,
    /// How many flags it has in square brackets, each of which says that it is not the original.
    pub flags: usize,
}

impl Name {
    pub fn parse(file_name: &str) -> Self {
        Self::read(file_name, words)
    }

    fn read(file_name: &str, split: fn(&str) -> Vec<String>) -> Self {
        let file_name = printable(file_name);
        let stem = stem(&file_name);
        let opening = stem.match_indices(['(', '[']).map(|(at, _)| at).find(|&at| at > 0);
        let (head, tags) = stem.split_at(opening.unwrap_or(stem.len()));
        let mut words = split(head);
        let mut name = Self::default();
        while let Some((mark, length)) = last_mark(&words).filter(|it| it.1 < words.len()) {
            name.marks.insert(0, mark);
            words.truncate(words.len() - length);
            words.pop_if(|word| word == "-");
        }
        name.read_tags(tags);
        name.title = with_article_first(&cased(words).join(" "));
        if name.title.is_empty() {
            name.title = file_name;
        }
        name
    }

    /// Chooses between this title and `own`, which the file gives itself. `own` wins if it has the
    /// same letters with more punctuation, or if the file's name looks like a shortening of it.
    pub fn title_given(&self, own: &str) -> String {
        let own = own.split(" - Side").next().unwrap_or(own).replace('/', " ");
        // One with an extension is the name of a file in an archive.
        let own = Self::read(&own, if stem(&own) == own { spaced_words } else { words }).title;
        let (short, long) = (search::key(&self.title), search::key(&own));
        let is_cut_from_it = || {
            let mut letters = long.chars();
            let is_whole_word = search::key(own.split(' ').next().unwrap_or_default()) == short;
            (!self.title.contains(' ') && !is_whole_word)
                && (1..=SHORT_NAME).contains(&short.chars().count())
                && long.chars().next() == short.chars().next()
                && short.chars().all(|letter| letters.any(|it| it == letter))
        };
        let marks = |title: &str| title.chars().filter(char::is_ascii_punctuation).count();
        let is_better = match short == long {
            true => marks(&own) > marks(&self.title) || own.eq_ignore_ascii_case(&self.title),
            false => is_cut_from_it(),
        };
        if is_better { own } else { self.title.clone() }
    }

    /// Removes the `1` or `A` that numbers the first of several disks.
    pub fn drop_number(&mut self) {
        let bare =
            self.title.strip_suffix(['1', 'A', 'a']).map(|it| it.trim_end_matches(['0', ' ', '-']));
        if let Some(bare) = bare.filter(|it| !it.is_empty() && self.marks.is_empty()) {
            self.title = bare.to_owned();
        }
    }

    /// Puts `Part N` back in the title. A file with no other part beside it may be a sequel.
    pub fn keep_part(&mut self) {
        if let Some(at) = self.marks.iter().position(|mark| mark.starts_with("Part ")) {
            self.title = format!("{} {}", self.title, self.marks.remove(at));
        }
    }

    fn read_tags(&mut self, tags: &str) {
        let mut follows_year = false;
        for tag in tags.split_inclusive([')', ']']).map(str::trim) {
            let text = tag.trim_matches(['(', ')', '[', ']', ' ', '_', '-']).replace('_', " ");
            let is_publisher = std::mem::take(&mut follows_year);
            if tag.starts_with('[') {
                self.flags += 1;
                self.marks.push(tag.to_owned());
            } else if let Some(year) = year(&text).filter(|_| self.year.is_none()) {
                follows_year = true;
                self.year = year.parse::<u16>().is_ok().then(|| year.to_owned());
            } else if text.is_empty() {
            } else if is_publisher && last_mark(&words(&text)).is_none() {
                self.publisher = Some(with_article_first(&text));
            } else {
                self.marks.push(text);
            }
        }
    }
}

/// A name without its RISC OS file type or any known extensions, such as both of `.tzx.zip`.
pub fn stem(name: &str) -> &str {
    let mut stem = addresses::split(name).map_or(name, |(stem, _)| stem);
    while let Some((before, extension)) = stem.rsplit_once('.')
        && identify::is_known_extension(&extension.to_lowercase())
    {
        stem = before;
    }
    stem
}

/// The year in a date such as `1984`, `198x` or `1984-05-01`.
fn year(tag: &str) -> Option<&str> {
    let year = tag.split('-').next()?;
    let is_digit = |byte: &u8| byte.is_ascii_digit() || *byte == b'x';
    let is_year = matches!(year.as_bytes(), [b'1', b'9', rest @ ..] | [b'2', b'0', rest @ ..]
        if rest.len() == 2 && rest.iter().all(is_digit));
    is_year.then_some(year)
}

/// Where there are no spaces, hyphens and capitals stand for them.
fn words(head: &str) -> Vec<String> {
    let head = head.trim().trim_start_matches('!');
    let mut spaced = head.replace('_', " ");
    if !spaced.contains(' ') {
        let (mut before, has_hyphens) = (' ', spaced.contains('-'));
        let second = head.split('-').nth(1).unwrap_or_default().to_lowercase();
        let is_word = second.starts_with(char::is_alphabetic) && !PIECES.contains(&&*second);
        spaced.clear();
        for (at, letter) in head.chars().enumerate() {
            // As in "R-Type".
            let joins_initial =
                at == 1 && is_word && before.is_alphabetic() && !"aiAI".contains(before);
            if before.is_lowercase() && letter.is_uppercase() && !has_hyphens && at > 3 {
                spaced.push(' ');
            }
            spaced.push(if letter == '-' && !joins_initial { ' ' } else { letter });
            before = letter;
        }
    }
    spaced_words(&spaced)
}

fn spaced_words(text: &str) -> Vec<String> {
    text.split_whitespace().map(String::from).collect()
}

/// The mark that the words end with, and how many of them it takes.
fn last_mark(words: &[String]) -> Option<(String, usize)> {
    let lower: Vec<String> = words.iter().rev().take(4).map(|it| it.to_lowercase()).collect();
    let lower: Vec<&str> = lower.iter().rev().map(String::as_str).collect();
    let is_number = |word: &str| word.len() <= 2 && word.parse::<u8>().is_ok();
    let piece = |piece: &str, label: &str, length: usize| {
        let is_label = is_number(label) || matches!(label.as_bytes(), [b'a'..=b'h']);
        (PIECES.contains(&piece) && is_label)
            .then(|| (format!("{} {}", capitalised(piece), label.to_uppercase()), length))
    };
    let last = *lower.last()?;
    let is_version =
        |number: &str| number.split('.').all(|part| part.parse::<u8>().is_ok()) && number.len() > 1;
    match lower[..] {
        [word, label, "of", count] if is_number(count) => piece(word, label, 4),
        [.., word, label] if PIECES.contains(&word) => piece(word, label, 2),
        [.., "16k" | "48k" | "128k"] => Some((last.to_uppercase(), 1)),
        _ if last.strip_prefix('v').is_some_and(is_version) => Some((last.to_owned(), 1)),
        _ => last.split_at_checked(4).and_then(|(word, label)| piece(word, label, 1)),
    }
}

/// Words that are all in one case get their capitals. Any others have them already.
fn cased(mut words: Vec<String>) -> Vec<String> {
    let has = |case: fn(char) -> bool| words.iter().any(|word| word.chars().any(case));
    if has(char::is_lowercase) && has(char::is_uppercase) {
        return words;
    }
    let (were_capitals, last) = (has(char::is_uppercase), words.len().saturating_sub(1));
    for (at, word) in words.iter_mut().enumerate() {
        let lower = word.to_lowercase();
        let is_initials = lower.len() <= 3
            && (!lower.contains(['a', 'e', 'i', 'o', 'u', 'y']) || (were_capitals && last == 0))
            && !ABBREVIATIONS.contains(&&*lower);
        let is_dotted = lower.matches('.').count() > 1;
        *word = if SMALL_WORDS.contains(&&*lower) && (1..last).contains(&at) {
            lower
        } else if is_initials || is_dotted || search::numeral(&lower).is_some() {
            lower.to_uppercase()
        } else {
            lower.split('-').map(capitalised).collect::<Vec<_>>().join("-")
        };
    }
    words
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `Hobbit, The - Part Two` is `The Hobbit - Part Two`.
fn with_article_first(title: &str) -> String {
    let (main, rest) = title.split_at(title.find(" - ").unwrap_or(title.len()));
    match main.rsplit_once(", ") {
        Some((before, article)) if ARTICLES.contains(&article) => {
            format!("{article} {before}{rest}")
        }
        _ => title.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_give_titles_and_marks() {
        for (file, title, marks) in [
            ("jet-set-willy-ii.tzx", "Jet Set Willy II", ""),
            ("the-way-of-the-tiger-tape-2-side-1.tzx", "The Way of the Tiger", "Tape 2|Side 1"),
            ("3d-deathchase.tzx", "3D Deathchase", ""),
            ("chase-hq-side-b.tzx.zip", "Chase HQ", "Side B"),
            ("winter-games-48k-side-1.tzx", "Winter Games", "48K|Side 1"),
            ("r-type.tap", "R-Type", ""),
            ("q-side-1.tap", "Q", "Side 1"),
            ("dark-side.tzx", "Dark Side", ""),
            ("robocop-2.tzx", "Robocop 2", ""),
            ("dr_jekyll_disk2.adf", "Dr Jekyll", "Disk 2"),
            ("ManicMiner.TZX", "Manic Miner", ""),
            ("KNIGHT LORE.Z80", "Knight Lore", ""),
            ("Gauntlet - Side 1.tzx", "Gauntlet", "Side 1"),
            ("Lotus Disk 1 of 2.adf", "Lotus", "Disk 1"),
            ("Hobbit, The v1.2 (1982)(Melbourne House)[a].tzx", "The Hobbit", "v1.2|[a]"),
            (
                "Eye, The - Final Cut (19xx)(-)(Disk 2 of 3).adf",
                "The Eye - Final Cut",
                "Disk 2 of 3",
            ),
            ("push,ddc", "Push", ""),
            ("!Lander", "Lander", ""),
            ("oclock.sit.hqx", "Oclock", ""),
            ("side-1.tap", "Side 1", ""),
            (".tap", ".tap", ""),
        ] {
            let name = Name::parse(file);
            assert_eq!((&*name.title, &*name.marks.join("|")), (title, marks), "{file}");
        }
    }

    #[test]
    fn a_tosec_name_gives_its_year_and_publisher() {
        let facts = |file| {
            let Name { year, publisher, flags, .. } = Name::parse(file);
            format!("{year:?} {publisher:?} {flags}")
        };
        assert_eq!(
            facts("Eye (demo) (1987-03-01)(Edge, The)[cr][t].z80"),
            r#"Some("1987") Some("The Edge") 2"#
        );
        assert_eq!(facts("Eye (198x)(-)(128K).z80"), "None None 0");
        assert_eq!(facts("Eye (1987)(Side A).tap"), r#"Some("1987") None 0"#);
    }

    #[test]
    fn a_files_own_title_is_taken_only_where_it_is_the_better() {
        for (file, own, title) in [
            ("sweevos-whirled-128k.tzx", "Sweevo's Whirled (128k Version)", "Sweevo's Whirled"),
            ("i-ball-2.tzx", "I, Ball II", "I, Ball II"),
            ("north-and-south.tzx", "North & South", "North & South"),
            ("grand-national.tzx", "GRAND NATIONAL", "Grand National"),
            ("JETSETW.TZX", "Jet Set Willy", "Jet Set Willy"),
            ("JSW.TZX", "Jet Set Willy", "Jet Set Willy"),
            ("academy.tzx", "Academy - Tau Ceti II", "Academy"),
            ("3d-deathchase.tzx", "DEATCHASE", "3D Deathchase"),
            ("action-force-ii.tzx", "Action Force 2", "Action Force II"),
            ("robocop.tzx", "RoboCop - Side A", "RoboCop"),
            ("tai-pan.tzx", "Tai-Pan", "Tai-Pan"),
            ("MANIC1.ZIP", "manic-miner-1.tzx", "Manic Miner 1"),
            ("Mine.tzx", "Untitled", "Mine"),
            ("Ghosts 'n Goblins.tzx", "Ghosts n Goblins", "Ghosts 'n Goblins"),
        ] {
            assert_eq!(Name::parse(file).title_given(own), title);
        }
    }

    #[test]
    fn any_name_gives_a_printable_title() {
        let pieces = [
            "(", ")", "[", "]", " ", "-", "_", ".", ",", ", The", " - ", "side", "disk", "of", "1",
            "a", "1984", "v1.", "é", "İ", "ß", "\u{1B}", "\n", ".tap", ",ffb", "!", "Ab", "日本",
        ];
        let mut random = fastrand::Rng::with_seed(18);
        let mut text = || -> String {
            (0..random.usize(1..9)).map(|_| pieces[random.usize(..pieces.len())]).collect()
        };
        for _ in 0..5000 {
            let (file, own) = (text(), text());
            let mut name = Name::parse(&file);
            let given = name.title_given(&own);
            name.drop_number();
            for title in [name.title, given] {
                assert!(!title.is_empty() && !title.contains(char::is_control), "{file:?} {own:?}");
            }
        }
    }
}
