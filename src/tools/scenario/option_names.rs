//! The names of options and prompts. Scripts needn't declare these, so a step's word for one
//! can only be compared with what a question offers.

use super::names::{NameResolver, Resolved, fold, is_spelling_of, string_literals};
use crate::base::source::Diagnostic;
use crate::base::{Keyword, Name, Text, did_you_mean};
use crate::engine::content::{Color, Suit};
use crate::engine::rules::{Rulebook, face_down_number};
use crate::engine::state::Zone;

impl NameResolver<'_> {
    /// Fails if nothing that is loaded could offer `written` as an option or a prompt.
    pub fn check_option(&self, written: &str) -> Resolved<()> {
        if self.is_known_option(written) {
            return Ok(());
        }
        let cards = self.book.content.cards.iter();
        let mut candidates: Vec<&str> = cards.map(|(id, _)| id.bare().as_str()).collect();
        candidates.extend(option_words(self.book));
        let message = text!(
            "unknown card, player or option `{written}`",
            "未知的牌、角色或选项 `{written}`"
        );
        Err(Diagnostic::error(message).help(did_you_mean(written, candidates)))
    }

    fn is_known_option(&self, written: &str) -> bool {
        let folded = fold(written);
        written.parse::<i32>().is_ok()
            || face_down_number(written).is_some()
            || option_words(self.book).any(|word| fold(word) == folded)
            || Suit::ALL.iter().any(|suit| suit.zh() == written)
            || self.term(written).is_ok()
            || self.general(written).is_ok()
            || self.script(written).is_ok()
            || self.kingdom(written).is_ok()
    }
}

/// The engine's own options, the ids of terms, and every string that a script quotes.
fn option_words(book: &Rulebook) -> impl Iterator<Item = &str> {
    let mut words: Vec<&str> = vec!["top", "bottom"];
    words.extend(Suit::words());
    words.extend(Color::words());
    words.extend(Zone::words());
    for (id, _) in book.content.terms.iter() {
        words.push(id.bare().as_str());
    }
    let quoted = book.content.packs.iter().flat_map(string_literals);
    words.into_iter().chain(quoted)
}

/// Whether `written` is the id of an option or a prompt, or the words that players see for it.
pub(super) fn is_name_of_option(book: &Rulebook, written: &str, option: Name) -> bool {
    let folded = fold(written);
    if is_spelling_of(&folded, option, &Text::default()) {
        return true;
    }
    let names = display_names(book, option.bare());
    names
        .iter()
        .any(|name| is_spelling_of(&folded, option, name))
}

/// The names of everything that has this bare id, since an option may stand for any of them.
fn display_names(book: &Rulebook, bare_id: Name) -> Vec<Text> {
    let content = &book.content;
    let mut names = Vec::new();
    for id in content.terms.with_bare_id(bare_id) {
        if let Some(term) = content.terms.get(*id) {
            names.push(term.clone());
        }
    }
    for id in content.generals.with_bare_id(bare_id) {
        if let Some(general) = content.generals.get(*id) {
            names.push(general.name.clone());
        }
    }
    if let Some(kingdom) = content.kingdoms.get(&bare_id) {
        names.push(kingdom.name.clone());
    }
    for id in content.cards.with_bare_id(bare_id) {
        names.push(book.title(*id));
    }
    for id in book.skills.with_bare_id(bare_id) {
        names.push(book.skill_title(*id));
    }
    if let Some(suit) = Suit::parse(bare_id.as_str()) {
        names.push(suit.text());
    } else if let Some(color) = Color::parse(bare_id.as_str()) {
        names.push(color.text());
    }
    names
}
