//! The API's types that are a choice of words, and the unions that are built on them.

use itertools::Itertools;
use serde_json::Value;

use super::translation::translate;
use crate::base::{Keyword, Lang};
use crate::engine::content::{CardType, Color, Element, Gender, Suit};
use crate::engine::lua::{LASTS, SHARED_PLACES, TYPE_GROUPS, ZONE_GROUPS};
use crate::engine::narration::describe_timing;
use crate::engine::rules::{Modifier, Quality, Whose};
use crate::engine::state::{
    EventKind, GeneralPosition, Phase, Reason, SkillState, Timing, Window, Zone,
};

/// One of the words of a type.
pub struct DocumentedWord {
    pub word: &'static str,
    /// The Chinese rules term.
    pub term: &'static str,
    /// Empty for a word that needs no description.
    pub doc: String,
}

impl DocumentedWord {
    fn new(value: impl Keyword, doc: &str) -> DocumentedWord {
        DocumentedWord {
            word: value.word(),
            term: value.zh(),
            doc: doc.into(),
        }
    }
}

pub fn timings(lang: Lang) -> Vec<DocumentedWord> {
    Timing::ALL
        .iter()
        .map(|&timing| DocumentedWord::new(timing, describe_timing(timing, lang)))
        .collect()
}

/// The descriptions are the doc comments of [`Modifier`]'s variants, which its schema carries.
pub fn modifiers(lang: Lang) -> Vec<DocumentedWord> {
    let schema = schemars::schema_for!(Modifier).to_value();
    let mut words = Vec::new();
    for &modifier in Modifier::ALL {
        let english = variant_description(&schema, modifier.word()).unwrap_or("");
        words.push(DocumentedWord::new(modifier, translate(english, lang)));
    }
    words
}

fn variant_description<'a>(schema: &'a Value, word: &str) -> Option<&'a str> {
    let variants = schema["oneOf"].as_array()?;
    let variant = variants.iter().find(|variant| variant["const"] == word)?;
    variant["description"].as_str()
}

/// The name and the words of each type whose words need no description.
pub fn keywords() -> Vec<(&'static str, Vec<DocumentedWord>)> {
    vec![
        ("CardType", undescribed(CardType::ALL)),
        ("Color", undescribed(Color::ALL)),
        ("Element", undescribed(Element::ALL)),
        ("EventKind", undescribed(EventKind::ALL)),
        ("Gender", undescribed(Gender::ALL)),
        ("Phase", undescribed(Phase::ALL)),
        ("Position", undescribed(GeneralPosition::ALL)),
        ("Quality", undescribed(Quality::ALL)),
        ("Reason", undescribed(Reason::ALL)),
        ("SkillState", undescribed(SkillState::ALL)),
        ("Slot", undescribed(&CardType::SLOTS)),
        ("Suit", undescribed(Suit::ALL)),
        ("Whose", undescribed(Whose::ALL)),
        ("Window", undescribed(Window::ALL)),
        ("Zone", undescribed(Zone::ALL)),
    ]
}

fn undescribed(values: &[impl Keyword]) -> Vec<DocumentedWord> {
    values
        .iter()
        .map(|&value| DocumentedWord::new(value, ""))
        .collect()
}

/// The name, the definition and the description of each union.
pub fn unions() -> Vec<(&'static str, String, &'static str)> {
    let type_groups = union_of_words(&TYPE_GROUPS.map(|(word, _)| word));
    let zone_groups = union_of_words(&ZONE_GROUPS.map(|(word, _)| word));
    let shared_places = union_of_words(SHARED_PLACES);
    vec![
        (
            "CardTypes",
            one_or_more(&format!("CardType|{type_groups}")),
            "One or more types of card.",
        ),
        (
            "Destination",
            format!("Player|PlayerPlace|{shared_places}"),
            "Where cards go. A player alone means their hand.",
        ),
        ("Lasts", union_of_words(LASTS), "How long something lasts."),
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
            one_or_more(&format!("Zone|{zone_groups}")),
            "One or more zones. `cards` is hand and equipment, and `zones` adds the judgement \
             zone.",
        ),
    ]
}

fn union_of_words(words: &[&str]) -> String {
    words.iter().map(|word| format!("\"{word}\"")).join("|")
}

/// The type of one value or a list of them.
fn one_or_more(lua_type: &str) -> String {
    format!("{lua_type}|({lua_type})[]")
}
