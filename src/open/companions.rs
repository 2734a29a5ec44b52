//! Telling from their names which tapes and disks belong to one game.

use std::{
    collections::{BTreeMap, HashMap},
    ops::Range,
    path::{Path, PathBuf},
};

use crate::store::{self, Store};

const MAX_FILES: u8 = 20;
/// The words that come before the number or letter of a tape or a disk.
const WORDS: [&str; 8] = ["side", "tape", "cassette", "disk", "disc", "part", "cara", "face"];

/// The games that the files of one folder make up, each as places among `names` in the order of
/// play. Every name is in one at least; two dumps of a first side may share their second.
///
/// `side 1`, `(Tape 2 of 2 Side B)` and the like count in any name. A bare number or letter counts
/// only where `is_disk` says so of the first, since tapes that are numbered so are sequels.
pub fn games(names: &[impl AsRef<str>], is_disk: impl Fn(usize) -> bool) -> Vec<Vec<usize>> {
    let names: Vec<_> = names.iter().map(|name| name.as_ref().to_lowercase()).collect();
    let mut games = by_words(&names);
    let mut is_taken = vec![false; names.len()];
    games.iter().flatten().for_each(|&index| is_taken[index] = true);
    let free: HashMap<_, _> =
        names.iter().map(String::as_str).zip(0..).filter(|it| !is_taken[it.1]).collect();
    for (first, name) in names.iter().enumerate() {
        let others = if is_taken[first] { Vec::new() } else { by_bare_mark(name, &free) };
        if !others.is_empty() && is_disk(first) {
            let game = [vec![first], others].concat();
            game.iter().for_each(|&index| is_taken[index] = true);
            games.push(game);
        }
    }
    games.extend((0..names.len()).filter(|&index| !is_taken[index]).map(|index| vec![index]));
    games.sort();
    games
}

/// In order, the files of the game that `file` belongs to, and its own place among them.
pub fn beside(store: &dyn Store, file: &Path, is_disk: bool) -> Option<(Vec<PathBuf>, usize)> {
    let paths = store.paths_in(store::folder_of(file));
    let own = paths.iter().position(|path| path.file_name() == file.file_name())?;
    let names: Vec<_> =
        paths.iter().map(|path| path.file_name().unwrap_or_default().to_string_lossy()).collect();
    let game = games(&names, |_| is_disk).into_iter().find(|game| game.contains(&own))?;
    let place = game.iter().position(|&index| index == own)?;
    Some((game.into_iter().map(|index| paths[index].clone()).collect(), place))
}

/// What a name says of its place in a game, such as `tape 1, side B`.
pub fn label(name: &str) -> Option<String> {
    let name = name.rsplit('/').next()?.to_lowercase();
    let marks = Marked::read(&name).marks;
    let words: Vec<_> =
        marks.iter().map(|mark| format!("{} {}", mark.word, mark.sign.to_uppercase())).collect();
    (!words.is_empty()).then(|| words.join(", "))
}

/// A name in lower case, taken apart at such words as `side 2`.
struct Marked<'a> {
    title: &'a str,
    marks: Vec<Mark<'a>>,
    /// What follows the last of them.
    remarks: &'a str,
    extension: &'a str,
}

struct Mark<'a> {
    word: &'static str,
    sign: &'a str,
    number: u8,
}

impl<'a> Marked<'a> {
    fn read(name: &'a str) -> Self {
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        let (mut title, mut marks, mut end) = (stem, Vec::new(), 0);
        for (at, _) in stem.char_indices() {
            if at >= end
                && let Some((mark, rest)) = Mark::read(&stem[at..])
            {
                if marks.is_empty() {
                    title = &stem[..at];
                }
                marks.push(mark);
                end = stem.len() - rest.len();
            }
        }
        let remarks = if marks.is_empty() { "" } else { &stem[end..] };
        Self { title: title.trim_end_matches(is_gap), marks, remarks, extension }
    }
}

impl<'a> Mark<'a> {
    /// Gives what follows it too.
    fn read(text: &'a str) -> Option<(Self, &'a str)> {
        let word = WORDS.into_iter().find(|word| text.starts_with(word))?;
        let text = text[word.len()..].trim_start_matches(is_gap);
        let digits = text.len() - text.trim_start_matches(|it: char| it.is_ascii_digit()).len();
        let (sign, rest) = text.split_at_checked(digits.max(1))?;
        let number = match sign.as_bytes() {
            &[letter @ b'a'..=b'h'] if !rest.starts_with(char::is_alphanumeric) => {
                letter - b'a' + 1
            }
            _ => sign.parse().ok()?,
        };
        Some((Self { word, sign, number }, rest))
    }
}

fn is_gap(character: char) -> bool {
    " -_.,#([".contains(character)
}

/// The games of several files whose names have such words.
fn by_words(names: &[String]) -> Vec<Vec<usize>> {
    // By title and extension, then by place, then by remarks.
    let mut titles = HashMap::<_, BTreeMap<Vec<u8>, BTreeMap<&str, usize>>>::new();
    for (index, name) in names.iter().enumerate() {
        let Marked { title, marks, remarks, extension } = Marked::read(name);
        let place = marks.iter().map(|mark| mark.number).collect();
        titles
            .entry((title, extension))
            .or_default()
            .entry(place)
            .or_default()
            .insert(remarks, index);
    }
    let mut games = Vec::new();
    for mut places in titles.into_values() {
        let is_first = |place: &Vec<u8>| place.iter().all(|&number| number <= 1);
        // A name with no mark is the first side only where no other is.
        if places.keys().any(|place| !place.is_empty() && is_first(place)) {
            places.remove(&Vec::new());
        }
        let firsts = places.pop_first().filter(|it| is_first(&it.0) && !places.is_empty());
        for (remarks, first) in firsts.into_iter().flat_map(|it| it.1) {
            let others = places.values().take(usize::from(MAX_FILES) - 1);
            let others = others.filter_map(|dumps| dumps.get(remarks).or(dumps.values().next()));
            games.push([first].into_iter().chain(others.copied()).collect());
        }
    }
    games
}

/// The files that are named as `first` is but for its `1` or `a`, as far as none is missing.
fn by_bare_mark(first: &str, names: &HashMap<&str, usize>) -> Vec<usize> {
    let series = |mark: Range<usize>| {
        let (before, after) = (&first[..mark.start], &first[mark.end..]);
        let find = |number: u8| {
            let label = match first[mark.clone()].ends_with('a') {
                true => char::from(b'a' + number - 1).to_string(),
                false => format!("{number:0width$}", width = mark.len()),
            };
            names.get(&*format!("{before}{label}{after}")).copied()
        };
        (2..=MAX_FILES).map_while(find).collect::<Vec<_>>()
    };
    bare_marks(first).into_iter().rev().map(series).find(|it| !it.is_empty()).unwrap_or_default()
}

/// Where a name in lower case may say that it is the first of a series, the likeliest last.
fn bare_marks(name: &str) -> Vec<Range<usize>> {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let is_mark = |at: usize| {
        let (before, after) = (&stem[..at], &stem[at + 1..]);
        match &stem[at..=at] {
            "1" => {
                let is_digit = |it: char| it.is_ascii_digit();
                !before.trim_end_matches('0').ends_with(is_digit) && !after.starts_with(is_digit)
            }
            _ => {
                !before.ends_with(char::is_alphabetic) && !after.starts_with(char::is_alphanumeric)
            }
        }
    };
    let places = stem.match_indices(['1', 'a']).map(|(at, _)| at).filter(|&at| is_mark(at));
    places.map(|at| stem[..at].trim_end_matches('0').len()..at + 1).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Those of more than one file.
    fn sets(names: &str) -> Vec<Vec<usize>> {
        let names: Vec<_> = names.split('|').collect();
        let mut games = games(&names, |index| names[index].ends_with("adf"));
        games.retain(|game| game.len() > 1);
        games
    }

    #[test]
    fn sides_and_disks_are_gathered_in_order() {
        for (names, expected) in [
            ("eon4.adf|eon2.adf|eon2.dms|eon1.adf", &[3, 1][..]),
            ("é 03.adf|é 02.adf|é 01.adf", &[2, 1, 0]),
            ("f1-a.adf|f2-a.adf|f1-b.adf", &[0, 2]),
            ("diska.adf|diskb.adf", &[0, 1]),
            ("x (disk 1 of 2)[a].adf|x (disk 2 of 2).txt|x (disk 2 of 2)(data).adf", &[0, 2]),
            ("G - Side 2.tzx|g - side 1.TZX|G 3 - Side 1.tzx|G.tzx", &[1, 0]),
            ("G (Side B).tap|G.tap", &[1, 0]),
            ("g-tape-2-side-a.tzx|g-tape-1-side-b.tzx|g-tape-1-side-a.tzx", &[2, 1, 0]),
            ("GameSide1.tap|GameSide2.tap", &[0, 1]),
        ] {
            assert_eq!(sets(names), [expected], "{names}");
        }
    }

    #[test]
    fn each_edition_keeps_its_own_sides() {
        let names = "g side 1.tzx|g side 1 (erbe).tzx|g side 2 (erbe).tzx|g side 2.tzx";
        assert_eq!(sets(names), [[0, 3], [1, 2]]);
    }

    #[test]
    fn sequels_and_chance_likenesses_stay_apart() {
        let names = "fish-41.adf|fish-42.adf|fish-2.adf|fish-3.adf|saga.adf|sagb.adf|dizzy1.tap|\
                     dizzy2.tap|future part 2.tzx|future part 3.tzx|dark-side.tzx|dark.tzx";
        assert_eq!(sets(names), [[0; 0]; 0]);
    }

    #[test]
    fn a_place_is_put_in_words() {
        assert_eq!(label("a/North-Tape-1-side-b.tzx").unwrap(), "tape 1, side B");
        assert_eq!(label("dark-side.tzx"), None);
    }

    proptest! {
        #![proptest_config(crate::seeded_proptest())]

        #[test]
        fn no_name_is_left_out(names in prop::collection::vec("(side|disk|[ .(é012ab]){0,5}", 0..12)) {
            let games = games(&names, |_| true).concat();
            prop_assert!((0..names.len()).all(|index| games.contains(&index)));
        }
    }
}
