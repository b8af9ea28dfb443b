//! Decks that are too small for the table.

use crate::base::source::Diagnostic;
use crate::base::{MAX_SEATS, Name};
use crate::engine::content::{Content, DefinitionKind};
use crate::engine::rules::GameSetup;

/// An error if a deck can't seat `players`, or by default two; a warning if it can't seat a full table.
pub fn too_small(
    content: &Content,
    packs: &[Name],
    players: Option<usize>,
    errors: &[Diagnostic],
) -> Vec<Diagnostic> {
    let mut problems = Vec::new();
    for (id, deck) in content.decks.iter() {
        let (name, cards, path) = (
            id.bare().as_str(),
            deck.cards.len(),
            &deck.location.file.path,
        );
        let is_own = content.is_written_by(packs, DefinitionKind::Deck, id);
        // An error in its file may be why cards are missing.
        let is_incomplete = errors
            .iter()
            .filter_map(|error| error.location.as_ref())
            .any(|at| at.file.path == *path);
        let too_many = (2..=players.unwrap_or(MAX_SEATS))
            .find(|players| cards < GameSetup::cards_needed(*players));
        let Some(too_many) = too_many.filter(|_| is_own && !deck.is_extended && !is_incomplete)
        else {
            continue;
        };
        let (table, needed) = (
            players.unwrap_or(too_many),
            GameSetup::cards_needed(players.unwrap_or(too_many)),
        );
        let message = text!(
            "the deck `{name}` is too small: it has {cards} cards, and {table} players need at least {needed}",
            "牌堆 `{name}` 太小：只有 {cards} 张牌，而 {table} 名玩家至少需要 {needed} 张"
        );
        let report = if players.is_some() || too_many == 2 {
            Diagnostic::error
        } else {
            Diagnostic::warning
        };
        let help = text!(
            "add cards, or `extends = [\"standard\"]`",
            "请添加卡牌，或写上 `extends = [\"standard\"]`"
        );
        problems.push(report(message).at(deck.location.clone()).help(help));
    }
    problems
}
