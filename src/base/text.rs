//! Words that people read, in English and Chinese.

use serde::{Deserialize, Serialize};

/// A word still counts as a typo of another with one edit for this many of its characters.
const CHARACTERS_PER_TYPO: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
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
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Text {
    pub en: String,
    pub zh: String,
}

/// Formats a [`Text`] from an English and a Chinese template that share their arguments.
macro_rules! text {
    ($en:literal, $zh:literal $(, $($argument:tt)*)?) => {
        $crate::base::Text {
            en: format!($en $(, $($argument)*)?),
            zh: format!($zh $(, $($argument)*)?),
        }
    };
}

impl Text {
    /// A text that reads the same in both languages.
    pub(crate) fn same(words: impl Into<String>) -> Text {
        let en = words.into();
        Text { zh: en.clone(), en }
    }

    /// Builds both versions with one function, for messages that contain other texts.
    pub(crate) fn per_language(write: impl Fn(Lang) -> String) -> Text {
        Text {
            en: write(Lang::En),
            zh: write(Lang::Zh),
        }
    }

    /// Combines the English and the Chinese version of one list, item by item.
    pub(crate) fn from_lists(en: Vec<String>, zh: Vec<String>) -> Vec<Text> {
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
    let max_distance = (length / CHARACTERS_PER_TYPO).max(1);
    let mut near_candidates = Vec::new();
    for candidate in candidates {
        // The distance is at least the difference in length, which is far cheaper to find.
        if candidate.chars().count().abs_diff(length) > max_distance {
            continue;
        }
        let distance = strsim::damerau_levenshtein(&word, &candidate.to_lowercase());
        if distance <= max_distance {
            near_candidates.push((distance, candidate));
        }
    }
    let (_, nearest) = near_candidates.into_iter().min()?;
    Some(text!("did you mean `{nearest}`?", "是否想写 `{nearest}`？"))
}

/// Replaces the characters that a terminal would treat as commands, so that users' text can't
/// control it. Line breaks and tabs stay.
pub fn printable(words: &str) -> String {
    words.replace(controls_terminal, "\u{fffd}")
}

fn controls_terminal(c: char) -> bool {
    match c {
        '\n' | '\t' => false,
        // These change the direction in which the text after them is shown.
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => true,
        _ => c.is_control(),
    }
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
