//! Enums whose values people write as words.

use super::{Name, Text, did_you_mean};

/// An enum with a word for each value. The `keywords!` macro declares one.
pub trait Keyword: Copy + 'static {
    /// Every value, in the order of declaration.
    const ALL: &'static [Self];

    /// The spelling in files, scripts and JSON.
    fn word(self) -> &'static str;

    /// The Chinese rules term.
    fn zh(self) -> &'static str;

    /// The word, interned.
    fn name(self) -> Name;

    /// What players read.
    fn text(self) -> Text {
        Text {
            en: self.word().replace('_', " "),
            zh: self.zh().into(),
        }
    }

    fn words() -> impl Iterator<Item = &'static str> {
        Self::ALL.iter().map(|value| value.word())
    }

    fn parse(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|value| value.word() == word)
    }

    /// What to write instead of a word that is none of these.
    fn help(word: &str) -> Text {
        if let Some(suggestion) = did_you_mean(word, Self::words()) {
            return suggestion;
        }
        let words = Self::words().collect::<Vec<_>>().join(", ");
        text!("it must be one of: {words}", "只能是以下之一：{words}")
    }
}

/// Declares an enum that implements [`Keyword`] and is serialised as its words.
///
/// Each variant is written `Variant = "word" "中文",`.
macro_rules! keywords {
    ($(#[$meta:meta])* $visibility:vis enum $name:ident {
        $($(#[$variant_meta:meta])* $variant:ident = $word:literal $zh:literal,)+
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        $visibility enum $name {
            $($(#[$variant_meta])* #[serde(rename = $word)] $variant,)+
        }

        impl $crate::base::Keyword for $name {
            const ALL: &'static [Self] = &[$(Self::$variant,)+];

            fn word(self) -> &'static str {
                [$($word,)+][self as usize]
            }

            fn zh(self) -> &'static str {
                [$($zh,)+][self as usize]
            }

            fn name(self) -> $crate::base::Name {
                static NAMES: std::sync::LazyLock<Vec<$crate::base::Name>> =
                    std::sync::LazyLock::new(|| [$($word,)+].map($crate::base::Name::new).into());
                NAMES[self as usize]
            }
        }
    };
}
