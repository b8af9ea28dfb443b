//! Words that people read, in English and Chinese.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Lang {
    #[default]
    En,
    Zh,
}

impl Lang {
    pub fn pick<T>(self, en: T, zh: T) -> T {
        match self {
            Lang::En => en,
            Lang::Zh => zh,
        }
    }
}

/// One message in both languages.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Text {
    pub en: String,
    pub zh: String,
}

/// Formats a [`Text`] from an English and a Chinese template that share their arguments.
macro_rules! text {
    ($en:literal, $zh:literal $(, $($argument:tt)*)?) => {
        $crate::base::Text { en: format!($en $(, $($argument)*)?), zh: format!($zh $(, $($argument)*)?) }
    };
}

impl Text {
    pub(crate) fn same(words: impl Into<String>) -> Text {
        let en = words.into();
        Text { zh: en.clone(), en }
    }

    /// Builds both versions with one function, for messages that contain other texts.
    pub(crate) fn each(write: impl Fn(Lang) -> String) -> Text {
        Text {
            en: write(Lang::En),
            zh: write(Lang::Zh),
        }
    }

    /// The English and the Chinese version of one list.
    pub(crate) fn pair_up(en: Vec<String>, zh: Vec<String>) -> Vec<Text> {
        en.into_iter()
            .zip(zh)
            .map(|(en, zh)| Text { en, zh })
            .collect()
    }

    pub(crate) fn get(&self, lang: Lang) -> &str {
        lang.pick(&self.en, &self.zh)
    }
}

/// Suggests the candidate that `word` is most likely a typo of.
pub fn did_you_mean<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<Text> {
    let word = word.to_lowercase();
    let length = word.chars().count();
    let tolerance = (length / 3).max(1);
    let (_, nearest) = candidates
        .into_iter()
        .filter(|candidate| candidate.chars().count().abs_diff(length) <= tolerance)
        .map(|candidate| {
            (
                strsim::damerau_levenshtein(&word, &candidate.to_lowercase()),
                candidate,
            )
        })
        .filter(|(distance, _)| *distance <= tolerance)
        .min()?;
    Some(text!("did you mean `{nearest}`?", "是否想写 `{nearest}`？"))
}

/// Replaces what a terminal would obey, so that users' text stays text. Line breaks and tabs stay.
pub fn printable(words: &str) -> String {
    let reorders = |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let obeyed = |c: char| (c.is_control() && c != '\n' && c != '\t') || reorders(c);
    words
        .chars()
        .map(|c| {
            if obeyed(c) {
                char::REPLACEMENT_CHARACTER
            } else {
                c
            }
        })
        .collect()
}

/// [`printable`], and on one line.
pub fn one_line(words: &str) -> String {
    printable(words).replace(['\n', '\t'], " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_near_miss_gets_a_suggestion_and_a_far_one_does_not() {
        assert_eq!(
            did_you_mean("drwa", ["draw", "discard"]).unwrap().en,
            "did you mean `draw`?"
        );
        assert_eq!(did_you_mean("teleport", ["draw", "discard"]), None);
    }

    #[test]
    fn escapes_are_not_printable() {
        assert_eq!(printable("杀\x1b[2J\n"), "杀\u{fffd}[2J\n");
    }
}
