//! The types that are a choice of words, and the unions built on them.

use super::translation::translate;
use crate::base::{Keyword, Lang};
use crate::engine::content::{CardType, Color, Element, Gender, Suit};
use crate::engine::lua::{LASTS, SHARED_PLACES, TYPE_GROUPS, ZONE_GROUPS};
use crate::engine::narration::describe_timing;
use crate::engine::rules::{Modifier, Quality, Whose};
use crate::engine::state::{EventKind, Phase, Reason, Timing, Window, Zone};

pub struct DocumentedWord {
    pub word: &'static str,
    /// The Chinese rules term.
    pub term: &'static str,
    pub doc: String,
}

fn described<K: Keyword>(values: &[K], doc: impl Fn(K) -> String) -> Vec<DocumentedWord> {
    values
        .iter()
        .map(|value| DocumentedWord {
            word: value.word(),
            term: value.zh(),
            doc: doc(*value),
        })
        .collect()
}

fn bare<K: Keyword>(values: &[K]) -> Vec<DocumentedWord> {
    described(values, |_| String::new())
}

pub fn timings(lang: Lang) -> Vec<DocumentedWord> {
    described(Timing::ALL, |timing| describe_timing(timing, lang).into())
}

pub fn modifiers(lang: Lang) -> Vec<DocumentedWord> {
    // The derived schema is where the comments on the variants end up.
    let schema = schemars::schema_for!(Modifier).to_value();
    described(Modifier::ALL, |modifier| {
        let variant = schema["oneOf"]
            .as_array()
            .into_iter()
            .flatten()
            .find(|one| one["const"] == modifier.word());
        translate(
            variant
                .and_then(|variant| variant["description"].as_str())
                .unwrap_or_default(),
            lang,
        )
        .into()
    })
}

pub fn keywords() -> Vec<(&'static str, Vec<DocumentedWord>)> {
    vec![
        ("CardType", bare(CardType::ALL)),
        ("Color", bare(Color::ALL)),
        ("Element", bare(Element::ALL)),
        ("EventKind", bare(EventKind::ALL)),
        ("Gender", bare(Gender::ALL)),
        ("Phase", bare(Phase::ALL)),
        ("Quality", bare(Quality::ALL)),
        ("Reason", bare(Reason::ALL)),
        ("Slot", bare(&CardType::SLOTS)),
        ("Suit", bare(Suit::ALL)),
        ("Whose", bare(Whose::ALL)),
        ("Window", bare(Window::ALL)),
        ("Zone", bare(Zone::ALL)),
    ]
}

/// Name, type and meaning.
pub fn unions() -> Vec<(&'static str, String, &'static str)> {
    let quoted = |words: &[&str]| {
        words
            .iter()
            .map(|word| format!("\"{word}\""))
            .collect::<Vec<_>>()
            .join("|")
    };
    let one_or_more = |one: String| format!("{one}|({one})[]");
    vec![
        (
            "CardTypes",
            one_or_more(format!(
                "CardType|{}",
                quoted(&TYPE_GROUPS.map(|(word, _)| word))
            )),
            "One or more types of card.",
        ),
        (
            "Destination",
            format!("Player|PlayerPlace|{}", quoted(SHARED_PLACES)),
            "Where cards go. A player alone means their hand.",
        ),
        ("Lasts", quoted(LASTS), "How long something lasts."),
        (
            "Pattern",
            "string|string[]|PatternTable".into(),
            "A card's name, a list of names, or a description.",
        ),
        (
            "Viewers",
            "boolean|Player|Player[]".into(),
            "Everyone, nobody, or these players.",
        ),
        (
            "Zones",
            one_or_more(format!(
                "Zone|{}",
                quoted(&ZONE_GROUPS.map(|(word, _)| word))
            )),
            "One or more zones. `cards` is hand and equipment, and `zones` adds the judgement zone.",
        ),
    ]
}
