//! The names and rules of an offer's options.
//!
//! An option is only a word, which a general, a skill and a card may all have as their id. The
//! options beside it show which is meant.

use super::narrator::BilingualNarrator;
use crate::base::Name;
use crate::engine::narration::Reference;
use crate::engine::rules::{Rulebook, Topic};
use crate::protocol::{OfferOption, Term};

#[derive(Clone, Copy)]
enum OptionKind {
    General,
    Skill,
    Card,
}

pub(super) struct OptionNamer<'a> {
    narrator: &'a BilingualNarrator,
    /// What all the options are, if that is clear.
    common_kind: Option<OptionKind>,
}

impl<'a> OptionNamer<'a> {
    pub fn new(narrator: &'a BilingualNarrator, topic: Topic, options: &[Name]) -> Self {
        let common_kind = match topic {
            Topic::General => Some(OptionKind::General),
            _ => only_kind(&narrator.book, options),
        };
        OptionNamer {
            narrator,
            common_kind,
        }
    }

    /// A word that is a term, or that could mean several things, gets no rule.
    pub fn option(&self, word: Name) -> OfferOption {
        let narrator = self.narrator;
        let book = &*narrator.book;
        let mut option = OfferOption {
            term: Term::new(word, narrator.word(word).name),
            details: Vec::new(),
        };
        let Some(kind) = self.common_kind.or_else(|| only_kind(book, &[word])) else {
            return option;
        };
        let Some(id) = full_id(book, kind, word) else {
            return option;
        };
        let meant = match kind {
            OptionKind::General => narrator.general(id),
            OptionKind::Skill => narrator.skill(id),
            OptionKind::Card => narrator.title(id),
        };
        option.term.name = meant.name;
        option.term.rule = meant.rule;
        if let OptionKind::General = kind {
            option.details =
                narrator.texts(|narrator| Reference { book, narrator }.general_summary(id));
        }
        option
    }
}

/// The kind of which all the words are ids, if there is just one and no word is a term.
fn only_kind(book: &Rulebook, words: &[Name]) -> Option<OptionKind> {
    let terms = &book.content.terms;
    if words.iter().any(|word| terms.get(*word).is_some()) {
        return None;
    }
    let mut kinds = vec![OptionKind::General, OptionKind::Skill, OptionKind::Card];
    kinds.retain(|kind| {
        words
            .iter()
            .all(|word| full_id(book, *kind, *word).is_some())
    });
    let is_earlier_kind = |kind: &OptionKind| {
        let mut ids = words.iter().filter_map(|word| full_id(book, *kind, *word));
        ids.all(|id| !book.content.scopes.is_later(id))
    };
    if kinds.iter().any(is_earlier_kind) {
        kinds.retain(is_earlier_kind);
    }
    match kinds[..] {
        [only] => Some(only),
        _ => None,
    }
}

fn full_id(book: &Rulebook, kind: OptionKind, word: Name) -> Option<Name> {
    match kind {
        OptionKind::General => book.content.generals.find(word, &[]),
        OptionKind::Skill => {
            let id = book.skills.find(word, &[])?;
            book.is_standalone_skill(id).then_some(id)
        }
        OptionKind::Card => book.content.cards.find(word, &[]),
    }
}
