//! Finding a name by some of its words, in any order, whatever their case, accents and punctuation.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// `I`, `V` and `X` are more often letters.
const NUMERALS: [(&str, &str); 7] =
    [("ii", "2"), ("iii", "3"), ("iv", "4"), ("vi", "6"), ("vii", "7"), ("viii", "8"), ("ix", "9")];

/// How well a name fits what was typed. Better matches sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Match {
    Same,
    /// The name begins with what was typed.
    Start,
    /// Each word begins one of the name's.
    Words,
    /// Each word is somewhere in one of the name's.
    Inside,
}

/// A text, made ready to be searched or searched for.
#[derive(Clone, Debug, Default)]
pub struct Words {
    /// All its letters and digits, with nothing between words.
    letters: String,
    /// Where each word starts.
    starts: Vec<usize>,
}

impl Words {
    pub fn new(text: &str) -> Self {
        let plain = text.nfkd().filter(|&it| !is_combining_mark(it) && !"'’`".contains(it));
        let plain = plain.flat_map(char::to_lowercase).collect::<String>().replace('&', " and ");
        let mut words = Self::default();
        for word in plain.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()) {
            words.starts.push(words.letters.len());
            words.letters.push_str(word);
        }
        words
    }

    /// `None` unless all that was typed is in it.
    pub fn match_with(&self, typed: &Self) -> Option<Match> {
        let each = typed.words().map(|word| self.place_of(word));
        let worst = each.collect::<Option<Vec<_>>>()?.into_iter().max().unwrap_or(Match::Words);
        let mut beginnings = [&self.letters[..], self.after_article()].into_iter();
        Some(if beginnings.clone().any(|it| it == typed.letters) {
            Match::Same
        } else if beginnings.any(|it| it.starts_with(&typed.letters)) {
            Match::Start
        } else {
            worst
        })
    }

    fn place_of(&self, word: &str) -> Option<Match> {
        let is_same_number =
            |own: &str| numeral(own).unwrap_or(own) == numeral(word).unwrap_or(word);
        if self.starts.iter().any(|&start| self.letters[start..].starts_with(word))
            || self.words().any(is_same_number)
        {
            Some(Match::Words)
        } else {
            self.words().any(|own| own.contains(word)).then_some(Match::Inside)
        }
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        let ends = self.starts.iter().skip(1).copied().chain([self.letters.len()]);
        self.starts.iter().zip(ends).map(|(&start, end)| &self.letters[start..end])
    }

    fn after_article(&self) -> &str {
        let start = self.starts.get(1).filter(|_| self.words().next() == Some("the"));
        &self.letters[start.copied().unwrap_or(0)..]
    }

    /// What a list is put in order by: the words after any `The`, with numbers as numbers.
    pub fn order(&self) -> String {
        let has_article = self.after_article().len() < self.letters.len();
        let words = self.words().skip(has_article.into()).map(|word| {
            let word = numeral(word).unwrap_or(word);
            let digits = word.len() - word.trim_start_matches(|it: char| it.is_ascii_digit()).len();
            format!(
                "{}{word}",
                "0".repeat(if digits > 0 { 6_usize.saturating_sub(digits) } else { 0 })
            )
        });
        words.collect::<Vec<_>>().join(" ")
    }
}

/// A key that is the same for two spellings of one title.
pub fn key(title: &str) -> String {
    Words::new(title).words().map(|word| numeral(word).unwrap_or(word)).collect()
}

/// The figure for a Roman numeral in lower case.
pub fn numeral(word: &str) -> Option<&'static str> {
    NUMERALS.iter().find(|(roman, _)| *roman == word).map(|&(_, figure)| figure)
}

#[cfg(test)]
mod tests {
    use super::{Match, Words};

    #[test]
    fn words_are_found_in_any_order_and_spelling() {
        for (name, typed, quality) in [
            ("manic-miner", "Manic Miner", Some(Match::Same)),
            ("The Hobbit", "hobbit", Some(Match::Same)),
            ("Manic Miner", "manic", Some(Match::Start)),
            ("Jet Set Willy", "jetset", Some(Match::Start)),
            ("Manic Miner", "miner man", Some(Match::Words)),
            ("Jet Set Willy II", "willy 2", Some(Match::Words)),
            ("Turrican 2", "turrican ii", Some(Match::Words)),
            ("Sweevo's Whirled", "sweevos", Some(Match::Start)),
            ("La Abadía del Crimen", "abadia", Some(Match::Words)),
            ("North & South", "north and south", Some(Match::Same)),
            ("Bombjack", "jack", Some(Match::Inside)),
            ("Star Trek", "artt", None),
            ("Manic Miner", "manic willy", None),
        ] {
            let found = Words::new(name).match_with(&Words::new(typed));
            assert_eq!(found, quality, "{typed} in {name}");
        }
    }

    #[test]
    fn titles_go_by_their_first_real_word_and_by_number() {
        let sorted = ["3D Tank", "19", "Hobbit II", "Hobbit 10", "The Hulk", "Ikari", "The", "Zub"];
        assert!(sorted.map(|title| Words::new(title).order()).is_sorted());
    }

    #[test]
    fn any_text_is_found_by_any_of_its_own_words() {
        let mut random = fastrand::Rng::with_seed(18);
        let letters: Vec<char> = "aB İß'é1 -&日ﬁ\u{301}\0".chars().collect();
        for _ in 0..3000 {
            let text: String = (0..12).map(|_| letters[random.usize(..letters.len())]).collect();
            let mut typed: Vec<_> = text.split(' ').filter(|_| random.bool()).collect();
            random.shuffle(&mut typed);
            let (name, typed) = (Words::new(&text), Words::new(&typed.join(" ")));
            assert!(name.match_with(&typed).is_some(), "{typed:?} in {text:?}");
        }
    }
}
